//! Where a game keeps what belongs to its player.

use std::path::PathBuf;

use crate::Flags;

/// Keeps a game away from the settings of another program of its name.
const PARENT: &str = "leveret-games";
const SETTINGS_FILE: &str = "settings.json";

/// A run that is not the player's own has none, unless `--user-folder` gives it them.
#[derive(Debug, Default)]
pub(crate) struct UserFolders {
    pub(crate) settings_file: Option<PathBuf>,
    pub(crate) saves: Option<PathBuf>,
    pub(crate) crashes: Option<PathBuf>,
    #[cfg_attr(not(feature = "ai"), expect(dead_code, reason = "only AI has navmeshes"))]
    pub(crate) navmeshes: Option<PathBuf>,
}

impl UserFolders {
    pub(crate) fn find(game: &str, flags: &Flags) -> Self {
        let [config, data, local, cache] = match &flags.user_folder {
            _ if flags.runs_no_frame() => return Self::default(),
            Some(folder) => [(); 4].map(|()| Some(folder.clone())),
            None if flags.headless || flags.replay.is_some() => return Self::default(),
            None => [dirs::config_dir(), dirs::data_dir(), dirs::data_local_dir(), dirs::cache_dir()]
                .map(|folder| Some(folder?.join(PARENT).join(folder_name(game)))),
        };
        Self {
            settings_file: config.map(|folder| folder.join(SETTINGS_FILE)),
            saves: data.map(|folder| folder.join("saves")),
            crashes: local.map(|folder| folder.join("crashes")),
            navmeshes: cache.map(|folder| folder.join("navmeshes")),
        }
    }
}

/// One name that every system takes: `Hare & Hound: II` is `hare-hound-ii`.
fn folder_name(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = Vec::from_iter(words).join("-").to_lowercase().chars().take(48).collect();
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    // Windows keeps these for devices.
    match name.is_empty() || ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem) {
        true => format!("game{name}"),
        false => name,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_title_makes_one_plain_name() {
        let names = ["Hare & Hound: II", "../..", "COM1", "Übermut"].map(super::folder_name);
        assert_eq!(names, ["hare-hound-ii", "game", "gamecom1", "übermut"]);
    }
}
