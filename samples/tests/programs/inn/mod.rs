//! Runs the `inn` binary as a player would.

#[cfg(target_os = "linux")]
mod window;

use std::process::Command;

use leveret::prelude::*;

use crate::{command, stdout_of};

const TOUR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/inn/tour.replay");

fn inn(flags: &str) -> Command {
    command(env!("CARGO_BIN_EXE_inn"), flags)
}

fn tour(flags: &str) -> String {
    stdout_of(inn(flags).args(["--headless", "--replay", TOUR]).output())
}

#[test]
fn its_files_have_no_faults_and_its_translation_lacks_nothing() {
    assert!(stdout_of(inn("--check").output()).ends_with("no faults\n"));
}

#[test]
fn check_warns_of_a_bus_that_no_file_has() {
    let folder = tempfile::tempdir().unwrap();
    let scene = "
resources: {SoundBuses: {rain: }}
SoundBus: rain
children:
  room: {children: {hearth: }}
  roof: {SoundBus: rian}
  row: {MenuItem: {Setting: {Volume: musik}}}";
    for (name, text) in [("inn.yaml", scene), ("controls.input.yaml", "version: 1")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let output = inn("--check").env("LEVERET_ASSETS", folder.path()).output().unwrap();
    let expected = [("roof", "rian"), ("row", "musik")].map(|(entity, bus)| {
        let all = "effects, master, menus, music, rain, voices";
        format!("warning: inn.yaml: `~/{entity}`: there is no bus `{bus}`. `SoundBuses` has {all}\n")
    });
    assert_eq!(String::from_utf8_lossy(&output.stderr), expected.concat());
}

#[test]
fn the_tour_buys_a_bed_and_a_song_and_ends_alike_at_any_size_scale_and_language() {
    assert_eq!(tour("--frames 570"), "mode: Paused, coins: 1\n");
    let plain = tour("--state-hash --threads 1");
    assert!(plain.starts_with("mode: Title\nstate-hash: "), "{plain}");
    assert_eq!(tour("--state-hash --threads 4 --size 360x640 --ui-scale 2 --language es"), plain);
}

#[test]
fn the_focused_choice_is_drawn_in_the_themes_accent() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = inn("--headless --validate --frames 410 --size 640x360 --screenshot shot.png");
    stdout_of(command.args(["--replay", TOUR]).current_dir(&folder).output());
    assert_eq!(Texture::load(folder.path().join("shot.png")).unwrap().pixel(560, 232), [0xf0, 0xb4, 0x5a, 0xff]);
}
