//! Does what the tutorial's blocks say to the template, and leaves the game of each step in a folder of that number.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

const PAGE: &str = "../tutorial.md";
const TEMPLATE: &str = "../../cli/template";

type Files = BTreeMap<PathBuf, String>;
type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    println!("cargo::rerun-if-changed={PAGE}");
    println!("cargo::rerun-if-changed={TEMPLATE}");
    let steps = PathBuf::from(env::var("OUT_DIR")?).join("steps");
    if steps.exists() {
        fs::remove_dir_all(&steps)?;
    }

    let mut files = read_template()?;
    let mut game = PathBuf::new();
    for section in fs::read_to_string(PAGE)?.split("\n## ").skip(1) {
        let title = section.lines().next().unwrap_or_default();
        for block in section.split("\n```").skip(1).step_by(2) {
            follow(block, &mut files).map_err(|cause| format!("docs/tutorial.md, under \"{title}\": {cause}"))?;
        }
        game = steps.join(title.split('.').next().unwrap_or_default());
        write(&files, &game)?;
    }

    // `include!` refuses a file's own doc comment.
    fs::write(game.join("src/main.rs"), files[Path::new("src/main.rs")].replace("//!", "//"))?;
    // This is also where `asset_folder!` looks.
    println!("cargo::rustc-env=CARGO_MANIFEST_DIR={}", game.display());
    Ok(())
}

fn read_template() -> Result<Files, Box<dyn Error>> {
    let mut files = Files::new();
    for folder in ["src", "assets"].map(Path::new) {
        for entry in fs::read_dir(Path::new(TEMPLATE).join(folder))? {
            let entry = entry?;
            files.insert(folder.join(entry.file_name()), fs::read_to_string(entry.path())?);
        }
    }
    Ok(files)
}

fn write(files: &Files, game: &Path) -> Outcome {
    for folder in ["src", "assets"] {
        fs::create_dir_all(game.join(folder))?;
    }
    Ok(files.iter().try_for_each(|(path, text)| fs::write(game.join(path), text))?)
}

/// A block is its language, a line that says where it goes, and the rest.
fn follow(block: &str, files: &mut Files) -> Outcome {
    let (language, text) = block.split_once('\n').ok_or("a block is empty")?;
    if language == "sh" {
        return Ok(());
    }
    let (heading, rest) = text.split_once('\n').ok_or("a block has only one line")?;
    let path = Path::new(heading.rsplit(' ').next().unwrap_or_default());
    let is_addition = heading.contains("At the end of");
    match files.get_mut(path) {
        Some(file) if language == "diff" => rest.split("\n@@\n").try_for_each(|hunk| add_lines(hunk, file))?,
        Some(file) if is_addition => file.extend([text, "\n"]),
        None if language != "diff" && !is_addition => _ = files.insert(path.into(), format!("{text}\n")),
        Some(_) => Err(format!("{} exists already", path.display()))?,
        None => Err(format!("there is no {}", path.display()))?,
    }
    Ok(())
}

/// Only the last step's code is compiled, so no step may take a line away.
fn add_lines(hunk: &str, file: &mut String) -> Outcome {
    let (mut before, mut after) = (String::from("\n"), String::from("\n"));
    for line in hunk.lines() {
        match line.split_at_checked(1) {
            Some((" ", kept)) => [&mut before, &mut after].into_iter().for_each(|text| text.extend([kept, "\n"])),
            Some(("+", added)) => after.extend([added, "\n"]),
            _ => Err(format!("`{line}` is neither kept nor added"))?,
        }
    }
    match file.matches(&before).count() {
        1 => *file = file.replace(&before, &after),
        count => Err(format!("`{}` is in its file {count} times, and not once", before.trim()))?,
    }
    Ok(())
}
