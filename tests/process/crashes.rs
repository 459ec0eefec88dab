//! The log of a crash.

use crate::launch::{Outcome, Site};

crate::tests! {
    a_panic_leaves_its_message_backtrace_frame_and_the_last_warnings,
    a_panic_on_another_thread_of_a_headless_run_is_logged_among_temporary_files,
    only_the_newest_logs_are_kept,
    #[cfg(target_os = "linux")]
    a_failure_to_start_is_logged_only_for_a_player_who_typed_nothing,
}

/// The log that the run said it had left.
#[track_caller]
fn log(site: &Site, outcome: &Outcome) -> String {
    let paths =
        Vec::from_iter(outcome.err.lines().filter_map(|line| line.strip_prefix("note: there is a log of this in ")));
    assert_eq!(paths.len(), 1, "{}", outcome.err);
    site.text(paths[0])
}

fn a_panic_leaves_its_message_backtrace_frame_and_the_last_warnings() {
    let site = Site::new();
    let outcome = site.play("2 tap jupm\n7 tap panic", "--user-folder me");
    let log = log(&site, &outcome);
    for words in [
        "Fountains, on Leveret",
        "frame 2: warning: ",
        "In frame 7",
        "a handler's bug",
        "controls::obey",
        "system `obey`",
    ] {
        assert!(log.contains(words), "{words}: {log}");
    }
    assert_eq!((outcome.code, site.list("me/crashes").len()), (Some(1), 1));
}

fn a_panic_on_another_thread_of_a_headless_run_is_logged_among_temporary_files() {
    let site = Site::new();
    let outcome = site.play("3 tap stray", "");
    assert!(log(&site, &outcome).contains("a thread's bug"));
    assert!(site.list("")[0].starts_with("crash-") && !site.path("home").exists());
}

fn only_the_newest_logs_are_kept() {
    let site = Site::new();
    (10..30).for_each(|time| site.write(&format!("me/crashes/crash-00000000000{time}-a.log"), ""));
    site.write("me/crashes/notes.txt", "");
    site.play("1 tap stray", "--user-folder me");
    let names = site.list("me/crashes");
    assert_eq!((&*names[0], names.len(), &*names[10]), ("crash-0000000000021-a.log", 11, "notes.txt"));
}

#[cfg(target_os = "linux")]
fn a_failure_to_start_is_logged_only_for_a_player_who_typed_nothing() {
    let site = Site::new();
    for flags in ["--replay typo", "--load typo", "--hold a --save nowhere/a"] {
        assert_eq!(site.run(&format!("--headless --user-folder me {flags}")).failure().lines().count(), 1);
    }
    site.write("data/level.yaml", "[");
    site.play("1 end", "--user-folder me").failure();
    assert!(!site.path("me").exists());
    let outcome = Outcome::of(&mut site.command(std::env::current_exe().unwrap()));
    assert!(log(&site, &outcome).contains("Before the first frame:\nThe run failed: level.yaml:"));
}
