//! A file of a later version is refused as that, and not misread. Those of version 1000 stand for all.

use std::fs;

use leveret::SaveErrorKind;
use leveret::assets::Asset;
use leveret::prelude::*;
use leveret::systems::input::{InputMap, Replay};
use leveret::systems::narrative::{ConstellationError, Quiver};
use leveret::ui::Theme;

use crate::game::{Play, first_game, new_game};
use crate::{first, player};

/// A fixture's text, with the number after `key` raised.
fn raised(file: &str, key: &str) -> String {
    let text = fs::read_to_string(first(file)).unwrap();
    let (before, after) = text.split_once(key).unwrap();
    format!("{before}{key}1000{}", after.trim_start_matches(|it: char| it.is_ascii_digit()))
}

fn assert_refused<T: Asset>(file: &str, key: &str) {
    let (folder, name) = (tempfile::tempdir().unwrap(), file.rsplit('/').next().unwrap());
    fs::write(folder.path().join(name), raised(&format!("assets/{file}"), key)).unwrap();
    let Err(error) = new_game(folder.path()).world_mut().load_now::<T>(name) else { panic!("{file} was read") };
    assert!(error.faults().len() == 1 && error.faults()[0].cause().contains("version 1000"), "{error}");
}

#[test]
fn newer_data_files_are_refused_by_their_version() {
    assert_refused::<Prefab>("prefabs/ship.yaml", "version: ");
    assert_refused::<AnimationGraph>("arm.animation.yaml", "version: ");
    assert_refused::<InputMap>("controls.input.yaml", "version: ");
    assert_refused::<Theme>("paper.theme.yaml", "version: ");
    assert_refused::<Quiver>("story/road.inkproject", "\"projectFileVersion\": ");
    assert_refused::<Quiver>("story/river.yarnproject", "\"projectFileVersion\": ");
}

#[test]
fn a_newer_replay_is_refused_by_its_version() {
    let error = Replay::parse(&raised("replays/windowed.replay", "leveret-replay ")).unwrap_err();
    assert!(error.to_string().contains("1000"), "{error}");
}

#[test]
fn newer_settings_are_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, raised("settings.json", "\"version\": ")).unwrap();
    assert_eq!(player::preferences(file.path()), Preferences::default());
}

#[test]
fn a_newer_narrative_save_is_refused_by_its_version() {
    let (mut game, mut save) = (first_game(), fs::read(first("village.story")).unwrap());
    assert_eq!(save[..17], *b"LeveretStory\n\x01\0\0\0");
    save[13..17].copy_from_slice(&1000_u32.to_le_bytes());
    game.open_scene("village.yaml");
    let village = game.entity("village");
    assert_eq!(game.world_mut().load_narrative(village, &save), Err(ConstellationError::TooNew));
}

/// A newer format is tested in the core, which can give it a checksum.
#[test]
fn a_save_states_its_format_and_is_refused_by_an_older_game() {
    let save = fs::read(first("world.save")).unwrap();
    assert_eq!((&save[..12], &save[28..32]), (&b"LeveretSave\n"[..], &[1, 0, 0, 0][..]));
    let newer = Game::new().add_migration(1000, |_| Ok(())).save_to_bytes().unwrap();
    assert_eq!(first_game().load_from_bytes(&newer).unwrap_err().kind(), SaveErrorKind::TooNew);
}
