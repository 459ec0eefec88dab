//! Keeps the player's preferences between runs.

mod json;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use leveret_assets::decode_text;
use leveret_systems::Preferences;

use self::json::{Document, VERSION};

const MOST_BYTES: u64 = 1 << 20;
/// A slider that is being dragged is written once, when it has come to rest.
const PAUSE: Duration = Duration::from_millis(500);

pub(crate) struct SettingsFile {
    path: PathBuf,
    /// Only what differs from this is put into the file.
    written: Preferences,
    latest: Preferences,
    changed: Option<Instant>,
}

enum Fault {
    Damaged(String),
    /// It may be sound, so it must be left as it is.
    Unusable(String),
}

impl SettingsFile {
    /// Lays the file over `preferences`. There is no file to keep up if it must be left alone.
    pub(crate) fn open(path: PathBuf, preferences: &mut Preferences, warn: impl FnOnce(&str)) -> Option<Self> {
        let (file, defaults) = (path.display(), "The default settings are used");
        let fault = read(&path, preferences).err().map(|fault| match fault {
            Fault::Unusable(cause) => (cause, None),
            Fault::Damaged(cause) => (cause, set_aside(&path).ok()),
        });
        match fault {
            None => {}
            Some((cause, Some(aside))) => {
                warn(&format!("{file} is damaged: {cause}. {defaults}, and the file is now {}", aside.display()));
            }
            Some((cause, None)) => {
                warn(&format!("cannot use {file}: {cause}. {defaults}, and changes will not be kept"));
                return None;
            }
        }
        Some(Self { path, written: preferences.clone(), latest: preferences.clone(), changed: None })
    }

    /// What the game's set-up changed was not the player's choice.
    pub(crate) fn start_from(&mut self, preferences: &Preferences) {
        self.written.clone_from(preferences);
        self.latest.clone_from(preferences);
    }

    /// Writes what has changed, once that has stopped or `at_once`. Fails with a message.
    pub(crate) fn follow(&mut self, preferences: &Preferences, at_once: bool) -> Result<(), String> {
        if *preferences != self.latest {
            self.latest.clone_from(preferences);
            self.changed = Some(Instant::now());
        }
        if self.changed.take_if(|changed| at_once || changed.elapsed() >= PAUSE).is_none() {
            return Ok(());
        }
        self.write().map_err(|cause| format!("the settings cannot be written to {}: {cause}", self.path.display()))
    }

    /// Tries once more after a write that failed, and was warned of.
    pub(crate) fn retry(&mut self) {
        _ = self.write();
    }

    /// The file is read afresh, since another copy of the game, or the player's editor, may have changed it.
    fn write(&mut self) -> Result<(), String> {
        if self.latest == self.written {
            return Ok(());
        }
        let before = match read(&self.path, &mut Preferences::default()) {
            Ok(document) => document,
            Err(Fault::Damaged(cause) | Fault::Unusable(cause)) => return Err(cause),
        };
        let mut document = before.clone();
        json::write_changes(&self.written, &self.latest, &mut document);
        if document != before {
            document.insert("version".into(), VERSION.into());
            replace(&self.path, &document).map_err(|cause| cause.to_string())?;
        }
        self.written.clone_from(&self.latest);
        Ok(())
    }
}

fn read(path: &Path, preferences: &mut Preferences) -> Result<Document, Fault> {
    let mut bytes = Vec::new();
    let outcome = fs::metadata(path).and_then(|metadata| match metadata.is_file() {
        true => File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes),
        false => Err(io::Error::other("it is not a file")),
    });
    match outcome {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Document::new()),
        Err(cause) => return Err(Fault::Unusable(cause.to_string())),
        Ok(length) if length as u64 > MOST_BYTES => return Err(Fault::Damaged("it is larger than 1 MiB".into())),
        Ok(_) => {}
    }
    let text = decode_text(bytes).map_err(|(line, _)| Fault::Damaged(format!("line {line} is not text")))?;
    let document: Document = serde_json::from_str(&text).map_err(|cause| Fault::Damaged(cause.to_string()))?;
    match document.get("version").map_or(Some(VERSION), json::whole) {
        Some(1..=VERSION) => {}
        None | Some(0) => return Err(Fault::Damaged("`version` should be a whole number from 1".into())),
        Some(newer) => {
            return Err(Fault::Unusable(format!("it is of version {newer}, from a newer build of the game")));
        }
    }
    let mut changed = preferences.clone();
    json::read(&document, &mut changed).map_err(Fault::Damaged)?;
    *preferences = changed;
    Ok(document)
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut number = 1_u64;
    loop {
        let aside = path.with_extension(format!("damaged-{number}.json"));
        // Making the file claims its name, which a rename alone would take from an earlier one.
        match File::create_new(&aside).map(drop) {
            Ok(()) => return fs::rename(path, &aside).inspect_err(|_| _ = fs::remove_file(&aside)).map(|()| aside),
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(cause) => return Err(cause),
        }
    }
}

/// Whenever the process is killed, the file is either as it was or complete.
fn replace(path: &Path, document: &Document) -> io::Result<()> {
    // A link stays a link, and what it names is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    let mut partial = tempfile::Builder::new().prefix(".settings.").suffix(".partial").tempfile_in(folder)?;
    partial.write_all((serde_json::to_string_pretty(document)? + "\n").as_bytes())?;
    partial.as_file().sync_all()?;
    partial.persist(&path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn open(path: &Path) -> (SettingsFile, Preferences) {
        let mut preferences = Preferences::default();
        (SettingsFile::open(path.to_owned(), &mut preferences, |warning| panic!("{warning}")).unwrap(), preferences)
    }

    fn content(path: &Path) -> Value {
        serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
    }

    #[test]
    fn two_copies_of_a_game_keep_each_others_changes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        for ((mut file, mut preferences), bus) in [open(&path), open(&path)].into_iter().zip(["music", "voices"]) {
            preferences.set_volume(bus, 0.5);
            file.follow(&preferences, true).unwrap();
        }
        assert_eq!(content(&path), json!({"version": 1, "volumes": {"music": 0.5, "voices": 0.5}}));
    }

    #[test]
    fn a_games_own_numbers_keep_their_digits() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        let (mut file, mut preferences) = open(&path);
        preferences.set("best", 16_777_217);
        preferences.set("shake", 0.1_f32);
        file.follow(&preferences, true).unwrap();
        assert_eq!(content(&path)["values"], json!({"best": 16_777_217.0, "shake": 0.1}));
        assert_eq!(["best", "shake"].map(|name| open(&path).1.number(name)), [Some(16_777_217.0), Some(0.1)]);
    }

    #[test]
    fn a_half_made_edit_is_not_written_over_and_the_change_waits_for_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        let (mut file, mut preferences) = open(&path);
        fs::write(&path, "{\"vsync\": fa").unwrap();
        preferences.subtitles = false;
        assert!(file.follow(&preferences, true).unwrap_err().contains("line 1"));
        assert_eq!(fs::read(&path).unwrap(), b"{\"vsync\": fa");
        fs::write(&path, "{\"vsync\": false}").unwrap();
        file.retry();
        assert_eq!(content(&path), json!({"version": 1, "vsync": false, "subtitles": false}));
    }
}
