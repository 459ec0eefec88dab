//! The files of a new game.

use toml_edit::{DocumentMut, Item, Table, value};

use super::source::Source;
use crate::{Outcome, compiler};

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../template/", $name))
    };
}

macro_rules! as_they_are {
    ($($name:literal),*) => {
        [$(($name, template!($name).to_owned())),*]
    };
}

/// Each file's path in the game's folder, and its text.
pub fn files(name: &str, source: &Source) -> Outcome<Vec<(&'static str, String)>> {
    let mut files = vec![
        ("Cargo.toml", manifest(name, source)?),
        (".cargo/config.toml", cargo_config()?),
        (".gitignore", template!("gitignore.in").into()),
        ("README.md", template!("README.md.in").replacen("# game", &format!("# {name}"), 1)),
    ];
    files.extend(as_they_are!["src/main.rs", "src/gems.rs", "src/hero.rs", "src/tests.rs"]);
    files.extend(as_they_are!["assets/level.yaml", "assets/controls.input.yaml"]);
    files.extend(as_they_are!["assets/block.yaml", "assets/gem.yaml", "assets/hero.yaml"]);
    files.extend(third_parties(&source.lock()).map(|lock| ("Cargo.lock", lock)));
    Ok(files)
}

fn manifest(name: &str, source: &Source) -> Outcome<String> {
    let mut manifest: DocumentMut = template!("Cargo.toml.in").parse()?;
    manifest["package"]["name"] = value(name);
    manifest["dependencies"]["leveret"] = value(source.dependency());
    Ok(manifest.to_string())
}

/// Its settings outrank a plain `CXX`, so they take up the compiler that the user has chosen.
fn cargo_config() -> Outcome<String> {
    let mut config: DocumentMut = template!("config.toml.in").parse()?;
    if let Some(settings) = config["env"].as_table_mut().filter(|_| cfg!(target_os = "linux")) {
        let command = compiler::for_new_game().command;
        settings.iter_mut().for_each(|(_, setting)| *setting = value(&command));
    }
    Ok(config.to_string())
}

/// A lock file without Leveret's own crates. Cargo keeps the versions in it, adds the rest and drops what is not used.
fn third_parties(lock: &str) -> Option<String> {
    let mut lock: DocumentMut = lock.parse().ok()?;
    let is_ours = |package: &Table| {
        let name = package.get("name").and_then(Item::as_str).unwrap_or_default();
        name.starts_with("leveret") || !package.contains_key("source")
    };
    lock.get_mut("package")?.as_array_of_tables_mut()?.retain(|package| !is_ours(package));
    lock.remove("patch");
    Some(lock.to_string())
}
