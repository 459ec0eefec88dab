//! Runs the `lanterns` binary as a player would.

use std::ops::Range;
use std::path::Path;

use leveret::prelude::*;

use crate::{command, stdout_of};

#[track_caller]
fn lanterns(flags: &str, last: Option<&Path>) -> String {
    stdout_of(command(env!("CARGO_BIN_EXE_lanterns"), flags).args(last).output())
}

#[test]
fn the_files_are_sound_and_show_a_fire_and_a_lake_that_mirrors_the_gate() {
    assert!(lanterns("--check", None).contains("no faults"));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    let printed = lanterns("--headless --frames 3 --size 320x180 --validate --screenshot", Some(&path));
    let lights: u32 = printed.strip_prefix("point lights: ").unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(lights > 200, "{printed}");

    let picture = Texture::load(path).unwrap();
    let count = |xs: Range<u32>, ys: Range<u32>, wanted: fn([i32; 4]) -> bool| {
        let places = ys.flat_map(|y| xs.clone().map(move |x| (x, y)));
        places.filter(|&(x, y)| wanted(picture.pixel(x, y).map(i32::from))).count()
    };
    assert!(count(0..80, 0..15, |[r, _, b, _]| b > r + 10) > 600, "no blue sky");
    assert!(count(60..85, 125..150, |[r, g, ..]| r > 230 && g > 170) > 20, "no fire");
    assert!(count(140..152, 126..134, |[r, g, ..]| r > 50 && r > 2 * g) > 10, "no reflection of the gate");
}
