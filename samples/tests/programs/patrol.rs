//! Runs the `patrol` binary as a player would.

use std::path::Path;

use crate::{command, stdout_of};

#[track_caller]
fn patrol(flags: &str, last: Option<&Path>) -> String {
    stdout_of(command(env!("CARGO_BIN_EXE_patrol"), flags).args(last).output())
}

#[test]
fn walkers_and_flyers_play_the_same_at_any_thread_count() {
    assert!(patrol("--check", None).ends_with("no faults\n"));
    let play = |threads| patrol(&format!("--headless --frames 1800 --state-hash --threads {threads}"), None);
    let printed = play(1);
    for deed in [
        "glim flies through the west window",
        "sentry hears the bell",
        "porter finds the way closed",
        "captain sees the thief",
        "The thief gets away.",
        "porter gives up on the bell",
        "state-hash: ",
    ] {
        assert!(printed.contains(deed), "no `{deed}` in {printed}");
    }
    assert_eq!([play(2), play(8)], [&*printed; 2]);
}

#[test]
fn it_goes_on_from_a_save_made_as_the_guards_run_to_the_bell() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("alarm.save");
    assert!(patrol("--headless --frames 300 --save", Some(&save)).ends_with("hears the bell\n"));
    let rest = patrol("--headless --frames 250 --load", Some(&save));
    assert!(rest.contains("finds the way closed") && rest.contains("The thief gets away."), "{rest}");
}
