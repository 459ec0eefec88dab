//! Runs the `cutscene` binary as a player would.

use std::path::Path;

use crate::{command, stdout_of};

#[track_caller]
fn cutscene(flags: &str, last: Option<&Path>) -> String {
    stdout_of(command(env!("CARGO_BIN_EXE_cutscene"), flags).args(last).output())
}

#[test]
fn left_alone_it_plays_the_same_at_any_thread_count() {
    assert!(cutscene("--check", None).ends_with("no faults\n"));
    let play = |threads| cutscene(&format!("--headless --frames 1100 --state-hash --threads {threads}"), None);
    let printed = play(1);
    assert!(printed.contains("[guard: Patrol > Challenge > Hop]\n"), "{printed}");
    assert!(
        printed.contains("Sulk if you like, Bramble.") && printed.contains("[guard: Patrol]\nstate-hash"),
        "{printed}"
    );
    assert_eq!([play(2), play(8)], [&*printed; 2]);
}

#[test]
fn it_goes_on_from_a_save_made_in_the_race() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("race.save");
    assert!(cutscene("--headless --frames 500 --save", Some(&save)).ends_with("Press E to give your name\n"));
    assert!(cutscene("--headless --frames 200 --load", Some(&save)).contains("Sulk if you like, Bramble."));
}
