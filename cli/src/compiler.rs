//! Which C++ compiler PhysX's build calls.

use std::env;
use std::path::{Path, PathBuf};

use toml_edit::Item;

use crate::{Outcome, files};

const TARGET: &str = env!("TARGET");

/// A command, perhaps with arguments, and who chose it.
pub struct Choice {
    pub command: String,
    /// None if it is PhysX's default.
    pub chosen_by: Option<String>,
}

/// The variables that name a compiler. The first that is set counts.
fn variables() -> [String; 3] {
    [format!("CXX_{TARGET}"), format!("CXX_{}", TARGET.replace('-', "_")), "CXX".into()]
}

/// The one for a build in this folder or, outside any crate, for a game made there.
pub fn for_folder(folder: &Path) -> Outcome<Choice> {
    if !folder.ancestors().any(|folder| folder.join("Cargo.toml").is_file()) {
        return Ok(for_new_game());
    }
    let configs = cargo_configs(folder)?;
    for name in variables() {
        let in_config = configs.iter().find_map(|(path, config)| Some((path, config.get("env")?.get(&name)?)));
        let is_forced = in_config.is_some_and(|(_, setting)| is_set(setting, "force"));
        if let Some(choice) = from_variable(&name).filter(|_| !is_forced) {
            return Ok(choice);
        }
        if let Some((path, setting)) = in_config {
            let value = setting.get("value").unwrap_or(setting).as_str();
            let value = value.ok_or_else(|| format!("{}: `env.{name}` is not text", path.display()))?;
            let base = path.ancestors().nth(2).filter(|_| is_set(setting, "relative"));
            let command = base.map_or(value.into(), |base| base.join(value).display().to_string());
            return Ok(Choice { command, chosen_by: Some(path.display().to_string()) });
        }
    }
    Ok(by_default())
}

/// The one that `leveret new` leaves a game with.
pub fn for_new_game() -> Choice {
    let is_in_template = ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"].contains(&TARGET);
    match variables().iter().find_map(|name| from_variable(name)) {
        Some(choice) => choice,
        None if is_in_template => Choice { command: "g++".into(), chosen_by: Some("`leveret new`".into()) },
        None => by_default(),
    }
}

fn from_variable(name: &str) -> Option<Choice> {
    let command = env::var(name).ok().filter(|command| !command.trim().is_empty())?;
    Some(Choice { command, chosen_by: Some(format!("the variable {name}")) })
}

fn by_default() -> Choice {
    let command = match TARGET {
        _ if TARGET.ends_with("-msvc") => "cl.exe",
        _ if TARGET.contains("-windows-") => "g++",
        _ if TARGET.contains("-linux-") || TARGET == "x86_64-apple-darwin" => "clang++",
        _ => "c++",
    };
    Choice { command: command.into(), chosen_by: None }
}

fn is_set(setting: &Item, key: &str) -> bool {
    setting.get(key).and_then(Item::as_bool) == Some(true)
}

/// Cargo's configuration files, the nearest first.
fn cargo_configs(folder: &Path) -> Outcome<Vec<(PathBuf, Item)>> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let folders = folder.ancestors().map(|folder| folder.join(".cargo")).chain(home);
    let config_in = |folder: PathBuf| ["config", "config.toml"].map(|name| folder.join(name));
    let paths = folders.filter_map(|folder| config_in(folder).into_iter().find(|path| path.is_file()));
    paths.map(|path| files::read_toml(&path).map(|config| (path, config))).collect()
}
