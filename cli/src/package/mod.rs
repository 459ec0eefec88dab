//! `leveret package`: a folder that runs on a player's machine.

mod cargo;
mod folder;
mod licences;
mod notices;

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use leveret::clap;

use self::cargo::Game;
use self::folder::Draft;
use crate::Outcome;
use crate::child::run_within;
use crate::files::cannot;

/// A program that ignores `--check` would otherwise run for ever.
const LONGEST_CHECK: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Options {
    /// The game's folder, or one inside it.
    #[arg(default_value = ".")]
    game: PathBuf,

    /// The folder to make. The default is dist/PROGRAM, in the game's folder.
    #[arg(long, short, value_name = "FOLDER")]
    out: Option<PathBuf>,

    /// The game's crate, in a workspace of several.
    #[arg(long, short, value_name = "CRATE")]
    package: Option<String>,

    /// The program, in a crate of several.
    #[arg(long, value_name = "PROGRAM")]
    bin: Option<String>,

    /// Features of the game's, besides its default ones. Of those, `editor` is left out unless it is given here.
    #[arg(long, short = 'F', value_name = "FEATURE,FEATURE", value_delimiter = ',')]
    features: Vec<String>,
}

pub fn run(options: &Options) -> Outcome<String> {
    let game = Game::find(options)?;
    let out = options.out.clone().unwrap_or_else(|| game.folder.join("dist").join(&game.program));
    let out = folder::replaceable(&out)?;
    let built = game.build()?;
    if built.crates.iter().any(|linked| linked.name == "leveret-editor") {
        warn("players will have the editor. To leave it out, ask for it only by a feature `editor` of the game's");
    }

    let (data, warnings) = check(&built.program, &game.folder)?;
    _ = write!(io::stderr(), "{warnings}");
    let data = Some(data).filter(|data| data.is_dir());
    if let Some(data) = data.as_ref().filter(|data| dunce::canonicalize(data).is_ok_and(|data| out.starts_with(data))) {
        return Err(
            format!("{} is inside the game's data, {}. Choose another --out", out.display(), data.display()).into()
        );
    }
    let mut draft = Draft::beside(&out)?;
    let program = Path::new(built.program.file_name().unwrap_or_default());
    draft.copy(&built.program, program)?;
    let data_name = data.as_ref().map(|data| name_in_package(data, &built.program, &game.folder));
    if let Some((data, name)) = data.as_ref().zip(data_name) {
        draft.copy_folder(data, name)?;
    }
    let own = notices::add_own(&mut draft, &game)?;
    notices::add(&mut draft, &game, &built.crates)?;
    check_draft(&draft, program, data_name)?;

    let megabytes = draft.finish()? as f64 / 1e6;
    let data = data_name.map_or("no data".into(), |name| format!("its data in {}", name.display()));
    let (out, program, crates) = (out.display(), program.display(), built.crates.len());
    let own = String::from_iter(own.iter().map(|name| format!("{name}, ")));
    Ok(format!("Made {out}, of {megabytes:.1} MB: {program}, {data}, {own}and the notices of {crates} crates."))
}

fn warn(warning: &str) {
    _ = writeln!(io::stderr(), "warning: {warning}");
}

/// Where a shipped game looks for the folder that it now finds at `data`.
fn name_in_package<'a>(data: &'a Path, program: &Path, game: &Path) -> &'a Path {
    let below = program.parent().into_iter().chain([game]).find_map(|folder| data.strip_prefix(folder).ok());
    let stays_inside = |name: &&Path| name.components().all(|part| matches!(part, Component::Normal(_)));
    below.filter(stays_inside).unwrap_or_else(|| data.file_name().unwrap_or_default().as_ref())
}

/// Runs the game's `--check`, and returns the asset folder that it says it read, and its warnings.
fn check(program: &Path, working_folder: &Path) -> Outcome<(PathBuf, String)> {
    let mut command = Command::new(program);
    command.arg("--check").current_dir(working_folder).env_remove("LEVERET_ASSETS").env_remove("CARGO_MANIFEST_DIR");
    let ended = run_within(&mut command, LONGEST_CHECK).map_err(cannot("check", program))?;
    let shown = program.display();
    if !ended.status.success() {
        return Err(format!("`{shown} --check` failed, with {}:\n{}", ended.status, ended.errors.trim_end()).into());
    }
    let folder_in = |line: &str| {
        let (_count, folder) = line.strip_prefix("checked ")?.strip_suffix(": no faults")?.split_once(" in ")?;
        Some(PathBuf::from(folder))
    };
    let folder = ended.out.lines().rev().find_map(folder_in);
    let folder = folder.ok_or_else(|| format!("`{shown} --check` checked nothing. It must run a Leveret `App`"))?;
    Ok((folder, ended.errors))
}

/// A game falls back on the folder that it was built from, so passing is not enough: it must have read the copy.
fn check_draft(draft: &Draft, program: &Path, data_name: Option<&Path>) -> Outcome {
    let elsewhere = tempfile::tempdir()?;
    let fix = "Keep the data inside the game's folder, and name it with `with_assets(asset_folder!(\"NAME\"))`";
    let lack = "the copy lacks something, such as a hidden file or one outside its data";
    let (read, _) =
        check(&draft.path().join(program), elsewhere.path()).map_err(|cause| format!("{lack}. {fix}\n{cause}"))?;
    let copy = data_name.and_then(|name| fs::canonicalize(draft.path().join(name)).ok());
    if fs::canonicalize(&read).ok() == copy {
        return Ok(());
    }
    Err(format!("the copy would run only here, since it looks for its data in {}. {fix}", read.display()).into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn data_keeps_its_name_and_never_leaves_the_package() {
        let name = |data: &'static str| super::name_in_package(data.as_ref(), "/g/target/g".as_ref(), "/g".as_ref());
        let names = ["/g/data/caves", "/g/target/assets", "/shared/art", "/g/../../art"].map(name);
        assert_eq!(names, ["data/caves", "assets", "art", "art"]);
    }
}
