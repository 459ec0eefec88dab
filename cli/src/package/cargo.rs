//! What Cargo knows of a game, and building it.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use toml_edit::Item;

use super::Options;
use crate::Outcome;
use crate::child::rust_tool;
use crate::files::{cannot, package_key, read_toml};

/// One program of one crate.
pub struct Game {
    pub folder: PathBuf,
    pub program: String,
    id: String,
    has_default_features: bool,
    features: Vec<String>,
}

pub struct Built {
    pub program: PathBuf,
    /// All that are linked in, but for the game's own.
    pub crates: Vec<Crate>,
}

pub struct Crate {
    pub name: String,
    pub version: String,
    /// As its manifest declares it. This and `repository` may be empty.
    pub licence: String,
    pub repository: String,
    pub folder: PathBuf,
    pub manifest: Item,
}

impl Game {
    pub fn find(options: &Options) -> Outcome<Self> {
        let start = dunce::canonicalize(&options.game).map_err(cannot("find", &options.game))?;
        let here = start.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
        let here = here.ok_or_else(|| format!("there is no Cargo.toml in {}, or above it", start.display()))?;
        let metadata: Value = serde_json::from_str(&output(cargo(here).args(METADATA))?)?;

        let package = choose_package(list(&metadata["packages"]), here, options)?;
        let programs = programs(package);
        let program = match (options.bin.as_deref().or(package["default_run"].as_str()), programs.as_slice()) {
            (Some(wanted), _) if programs.contains(&wanted) => wanted,
            (None, &[only]) => only,
            _ => return Err(format!("choose a program with --bin: {}", programs.join(", ")).into()),
        };

        // Cargo cannot turn one default feature off, so the others are asked for by name.
        let defaults = list(&package["features"]["default"]).iter().map(text);
        let (editors, others): (Vec<_>, Vec<_>) = defaults.partition(|name| name.rsplit('/').next() == Some("editor"));
        let others = if editors.is_empty() { Vec::new() } else { others };
        if let Some(nameless) = others.iter().find(|name| name.starts_with("dep:")) {
            let fix = "Move it into a feature of its own";
            return Err(format!("the default `{nameless}` cannot be had without the editor. {fix}").into());
        }
        let features = others.into_iter().map(String::from).chain(options.features.iter().cloned()).collect();
        Ok(Self {
            folder: folder_of(package).into(),
            program: program.into(),
            id: text(&package["id"]).into(),
            has_default_features: editors.is_empty(),
            features,
        })
    }

    pub fn build(&self) -> Outcome<Built> {
        let tree = output(self.cargo("tree").args(TREE))?;
        if !tree.lines().any(|line| line.contains("\tleveret v")) {
            return Err(format!("the crate in {} does not depend on Leveret", self.folder.display()).into());
        }
        let flags = ["--release", "--message-format=json-render-diagnostics", "--bin", &self.program];
        let messages = output(self.cargo("build").args(flags))?;
        let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let artifacts = Vec::from_iter(messages.filter(|message| message["reason"] == "compiler-artifact"));

        let program = artifacts.iter().find_map(|artifact| artifact["executable"].as_str());
        let program = program.ok_or("Cargo built no program")?.into();
        Ok(Built { program, crates: linked_crates(&tree, &artifacts, &self.folder)? })
    }

    fn cargo(&self, action: &str) -> Command {
        let mut command = cargo(&self.folder);
        command.args([action, "--features", &self.features.join(",")]);
        command.args((!self.has_default_features).then_some("--no-default-features"));
        // A workspace's `default-members` would otherwise count at its root.
        command.arg("--package").arg(&self.id);
        command
    }
}

const METADATA: [&str; 3] = ["metadata", "--no-deps", "--format-version=1"];
/// Build scripts and macros run on this machine, and are not in the program.
const TREE: [&str; 4] = ["--edges=normal,no-proc-macro", "--prefix=none", "--color=never", "--format={l}\t{r}\t{p}"];

/// It runs in `folder`, since that is where it looks for the compiler's setting.
fn cargo(folder: &Path) -> Command {
    let mut command = rust_tool("cargo");
    for name in ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"] {
        command.envs(env::var_os(name).and_then(|path| std::path::absolute(path).ok()).map(|path| (name, path)));
    }
    command.current_dir(folder).stderr(Stdio::inherit());
    command
}

fn output(cargo: &mut Command) -> Outcome<String> {
    let output = cargo.output().map_err(|cause| format!("cannot run cargo: {cause}. Try `leveret doctor`"))?;
    if !output.status.success() {
        let action = cargo.get_args().next().unwrap_or_default().display();
        return Err(
            format!("`cargo {action}` failed. If this machine lacks something, `leveret doctor` will say").into()
        );
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The one that is asked for, else the one in this folder, else the only one with a program.
fn choose_package<'a>(packages: &'a [Value], here: &Path, options: &Options) -> Outcome<&'a Value> {
    let games = Vec::from_iter(packages.iter().filter(|package| !programs(package).is_empty()));
    let has_the_program = |game: &&Value| options.bin.as_deref().is_none_or(|bin| programs(game).contains(&bin));
    let fitting = Vec::from_iter(games.iter().copied().filter(has_the_program));
    let chosen = match (&options.package, fitting.as_slice()) {
        (Some(name), _) => games.iter().find(|game| game["name"] == **name),
        (None, [only]) => Some(only),
        (None, []) => games.iter().find(|game| folder_of(game) == here),
        (None, several) => several.iter().find(|game| folder_of(game) == here),
    };
    let names = Vec::from_iter(games.iter().map(|game| text(&game["name"])));
    match chosen {
        Some(game) => Ok(game),
        None if games.is_empty() => Err(format!("there is no program to package in {}", here.display()).into()),
        None => Err(format!("choose a crate with --package: {}", names.join(", ")).into()),
    }
}

/// `cargo tree` says which crates are linked, and the build says where they lie.
fn linked_crates(tree: &str, artifacts: &[Value], game: &Path) -> Outcome<Vec<Crate>> {
    let mut linked = BTreeMap::new();
    for line in tree.lines() {
        let [licence, repository, package] = *Vec::from_iter(line.splitn(3, '\t')) else { continue };
        let mut words = package.split(' ');
        let (name, version) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        linked.insert((name, version.trim_start_matches('v')), (licence, repository));
    }

    let (mut crates, mut unseen) = (Vec::new(), BTreeSet::from_iter(linked.keys().copied()));
    let places = artifacts.iter().map(|artifact| (text(&artifact["package_id"]), folder_of(artifact)));
    for (id, folder) in BTreeMap::from_iter(places) {
        let manifest = read_toml(&folder.join("Cargo.toml"))?;
        let name = package_key(&manifest, "name").and_then(Item::as_str).unwrap_or_default().to_owned();
        let version = id.rsplit(['#', '@']).next().unwrap_or_default();
        let Some((key, (licence, repository))) = linked.iter().find(|(key, _)| **key == (&name, version)) else {
            continue;
        };
        unseen.remove(key);
        if folder != game {
            let [version, licence, repository] = [version, licence, repository].map(String::from);
            crates.push(Crate { name, version, licence, repository, folder: folder.into(), manifest });
        }
    }
    if let Some((name, version)) = unseen.first() {
        return Err(format!("Cargo did not say where {name} {version} is, so its licence cannot be read").into());
    }
    crates.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(crates)
}

fn programs(package: &Value) -> Vec<&str> {
    let is_program = |target: &&Value| target["kind"][0] == "bin";
    list(&package["targets"]).iter().filter(is_program).map(|target| text(&target["name"])).collect()
}

fn folder_of(package: &Value) -> &Path {
    Path::new(text(&package["manifest_path"])).parent().unwrap_or(Path::new(""))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
