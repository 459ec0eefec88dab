//! Runs the `playground` binary as a player would.

use std::sync::LazyLock;

use leveret::prelude::*;

use crate::{command, stdout_of};

#[track_caller]
fn run(flags: &str, last: Option<&std::path::Path>) -> String {
    stdout_of(command(env!("CARGO_BIN_EXE_playground"), flags).args(last).output())
}

/// The frames only turn a tour that is stuck into a failure.
const WHOLE_TOUR: &str = "--headless --tour-only --frames 4000 --state-hash";

static TOUR: LazyLock<String> = LazyLock::new(|| run(&format!("{WHOLE_TOUR} --threads 1"), None));

/// The numbers on the summary's line about `topic`.
#[track_caller]
fn numbers<const N: usize>(summary: &str, topic: &str) -> [f32; N] {
    let line = summary.lines().find_map(|line| line.strip_prefix(topic)).unwrap_or_else(|| panic!("{summary}"));
    let numbers: Vec<f32> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
    numbers.try_into().unwrap_or_else(|_| panic!("{summary}"))
}

#[track_caller]
fn assert_everything_happened(summary: &str) {
    let [done, legs] = numbers(summary, "tour:");
    assert!(done == legs && summary.contains("ending on foot"), "{summary}");
    assert_eq!(numbers(summary, "coins:"), [9.0, 0.0], "{summary}");
    assert!(matches!(numbers(summary, "ferry:"), [4.5..5.5]), "{summary}");
    assert_eq!(numbers(summary, "pad:"), [1.0], "{summary}");
    let moved: [f32; 3] = numbers(summary, "moved:");
    assert!(moved.iter().all(|metres| *metres < 30.0), "{summary}");
    assert!(matches!(numbers(summary, "car:"), [70.0..110.0, 8.0..12.0]), "{summary}");
    assert!(matches!(numbers(summary, "bridge:"), [0.0, 1.0..5.0]), "{summary}");
    assert_eq!(numbers(summary, "river:"), [1.0], "{summary}");
}

#[test]
fn the_controls_are_printed_and_the_tour_shows_everything() {
    assert!(TOUR.starts_with("W A S D"), "{}", *TOUR);
    assert_everything_happened(&TOUR);
}

#[test]
fn the_tour_is_the_same_at_any_thread_count() {
    assert!(TOUR.contains("state-hash: "));
    for threads in [2, 8] {
        assert_eq!(run(&format!("{WHOLE_TOUR} --threads {threads}"), None), *TOUR, "on {threads} threads");
    }
}

#[test]
fn the_tour_goes_on_from_a_save_made_while_driving() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("tour.save");
    assert!(run("--headless --threads 1 --frames 1750 --save", Some(&save)).contains("ending in the car"));
    assert_everything_happened(&run(&format!("{WHOLE_TOUR} --threads 1 --load"), Some(&save)));
}

#[test]
fn nothing_moves_or_breaks_by_itself() {
    let summary = run("--headless --frames 240", None);
    assert!(summary.contains("moved: nothing"), "{summary}");
    assert_eq!([numbers(&summary, "bridge:"), numbers(&summary, "car:")], [[0.0; 2]; 2]);
}

#[test]
fn the_level_has_no_faults() {
    assert!(run("--check", None).ends_with("no faults\n"));
}

#[test]
fn the_picture_shows_the_level_and_a_flag_adds_lines() {
    let folder = tempfile::tempdir().unwrap();
    let [plain, lined] = ["", "--lines"].map(|flag| {
        let path = folder.path().join("out.png");
        run(&format!("--headless --frames 30 --size 480x270 --overview --validate {flag} --screenshot"), Some(&path));
        let picture = Texture::load(path).unwrap();
        (0..480 * 270).map(|index| picture.pixel(index % 480, index / 480).map(i32::from)).collect::<Vec<_>>()
    });
    let count = |test: fn([i32; 4]) -> bool| plain.iter().filter(|pixel| test(**pixel)).count();
    assert!(count(|[r, g, b, _]| g > r + 15 && g > b + 30) > 50_000, "no grass");
    assert!(count(|[r, g, b, _]| r > g + 70 && r > b + 70) > 40, "no car");
    assert!(plain.iter().zip(&lined).filter(|(plain, lined)| plain != lined).count() > 3000, "no lines");
}
