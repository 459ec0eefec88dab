//! Runs the `crowd` binary as a player would.

use std::process::Output;

use leveret::prelude::*;

use crate::{command, stdout_of};

fn crowd(flags: &str, last: Option<&std::path::Path>) -> Output {
    command(env!("CARGO_BIN_EXE_crowd"), &format!("--headless {flags}")).args(last).output().unwrap()
}

#[track_caller]
fn printed(output: Output) -> String {
    stdout_of(Ok(output))
}

#[test]
fn there_are_a_thousand_figures_unless_a_flag_says_otherwise() {
    assert!(printed(crowd("--frames 1", None)).starts_with("figures: 1000 "));
    assert!(printed(crowd("--frames 1 --count 7", None)).starts_with("figures: 7 "));
    assert_eq!(["0", "100001"].map(|count| crowd(&format!("--count {count}"), None).status.code()), [Some(2); 2]);
}

#[test]
fn the_parade_is_the_same_at_any_thread_count_and_after_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("half.save");
    let hash = |flags, last| {
        let printed = printed(crowd(&format!("--count 40 --state-hash {flags}"), last));
        printed.rsplit_once("state-hash: ").unwrap().1.to_owned()
    };
    let whole = hash("--frames 60 --threads 1", None);
    assert_ne!(hash("--frames 30 --threads 4 --save", Some(&save)), whole);
    assert_eq!(hash("--frames 30 --threads 4 --load", Some(&save)), whole);
}

#[test]
fn more_figures_take_no_more_draw_calls_and_the_picture_has_them_and_the_overlay() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    let [few, many] = [5, 80].map(|count| {
        let flags = format!("--count {count} --frames 3 --size 480x270 --validate --screenshot");
        let printed = printed(crowd(&flags, Some(&path)));
        printed.rsplit_once("triangles in ").unwrap().1.to_owned()
    });
    assert_eq!(few, many);

    let picture = Texture::load(path).unwrap();
    let pixels = picture.pixels().as_chunks::<4>().0.iter().map(|pixel| pixel.map(i32::from));
    assert!(pixels.filter(|&[r, g, b, _]| r > g + 50 && r > b + 50).count() > 200, "no red figures");
    assert!(picture.pixel(468, 20)[..3].iter().all(|&channel| channel < 70), "no overlay");
}
