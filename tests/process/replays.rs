//! `--record` and `--replay`.

use crate::launch::Site;

crate::tests! {
    a_typed_replay_can_be_recorded_and_then_checks_every_frame,
    a_recording_keeps_the_save_that_it_started_from,
    a_replay_has_the_players_saves_as_they_were_and_leaves_them_alone,
    a_run_that_aborts_leaves_the_input_that_did_it,
    a_divergence_names_the_games_own_flags_if_they_differ,
    a_run_that_fails_to_start_leaves_the_earlier_recording_whole,
    #[cfg(unix)]
    a_second_copy_cannot_record_to_the_same_file,
    quitting_before_a_recordings_end_is_a_warning,
    bad_files_and_flags_are_refused,
    #[cfg(target_os = "linux")]
    a_full_disk_fails_the_recording,
}

const REPLAY: &str = "--controls --headless --state-hash --replay run.replay";

fn a_typed_replay_can_be_recorded_and_then_checks_every_frame() {
    let site = Site::new();
    let typed = "seed 3\n2 tap jump\n+55 tap jump\n60 tap tell";
    let recorded = site.play(typed, "--record run.replay --state-hash").success();
    assert!(recorded.starts_with("2 Space"), "{recorded}");
    assert_eq!(site.run(&format!("{REPLAY} --seed 9 --size 9x9 --threads 8")).success(), recorded);

    site.write("run.replay", site.text("run.replay").replace("57 press jump\n", ""));
    assert!(site.run(REPLAY).failure().contains(": the replay diverged in frame 57: "));
    site.play(typed, "--record run.replay --hash-every 25").success();
    assert_eq!(site.text("run.replay").matches(" hash ").count(), 3);
}

fn a_recording_keeps_the_save_that_it_started_from() {
    let site = Site::new();
    site.run("--controls --headless --frames 50 --seed 4 --save run.save").success();
    let flags = "--controls --headless --frames 9 --state-hash --load run.save --save run.save --record run.replay";
    assert_eq!(site.run(flags).success(), site.run(REPLAY).success());
}

fn a_replay_has_the_players_saves_as_they_were_and_leaves_them_alone() {
    let site = Site::new();
    site.play("1 tap jump\n2 tap save", "--user-folder me").success();
    let session = "1 tap load\n2 tap jump\n3 tap save\n4 tap tell";
    let recorded = site.play(session, "--user-folder me --record run.replay --state-hash").success();
    assert!(recorded.starts_with("2 "), "{recorded}");
    site.play(session, "--user-folder me").success();
    let save = site.read("me/saves/quick.save");

    assert_eq!(site.run(&format!("{REPLAY} --user-folder me")).success(), recorded);
    assert_eq!(site.read("me/saves/quick.save"), save);
    assert!(site.play(session, "").success().starts_with("1 "));
    assert_eq!(site.list(""), ["data", "me", "run.replay", "run.replay.start-saves", "typed.replay"]);
}

fn a_run_that_aborts_leaves_the_input_that_did_it() {
    let site = Site::new();
    assert_ne!(site.play("4 tap abort\n9 end", "--record run.replay").code, Some(0));
    assert!(site.text("run.replay").ends_with("4 press abort\n4 release abort\n4 time 0.016666667\n"));
    site.write("run.replay", site.text("run.replay").replace("abort", "tell"));
    assert!(site.run(REPLAY).success().starts_with("0 Space"));
}

fn a_divergence_names_the_games_own_flags_if_they_differ() {
    let site = Site::new();
    site.play("2 tap jump", "--record run.replay --hold=mote.yaml --seed 2").success();
    site.run(&format!("--hold mote.yaml {REPLAY}")).success();
    let said = site.run("--headless --replay run.replay").failure();
    let hint = ". It was recorded with `--hold mote.yaml --controls`, and this run has none of the game's own flags\n";
    assert!(said.contains("diverged in frame 1: ") && said.ends_with(hint), "{said}");

    site.write("run.replay", site.text("run.replay") + "2 move look 1");
    let said = site.run(&format!("--hold mote.yaml {REPLAY}")).failure();
    assert!(said.contains("diverged in frame 2: ") && !said.contains("recorded with"), "{said}");
}

fn a_run_that_fails_to_start_leaves_the_earlier_recording_whole() {
    let site = Site::new();
    site.play("1 tap jump\n2 tap save", "--user-folder me --save a.save").success();
    site.play("load a.save\n1 tap load\n20 end", "--user-folder me --record run.replay").success();
    let kept = || ["", ".start-save", ".start-saves/quick.save"].map(|end| site.read(&format!("run.replay{end}")));
    let before = kept();
    site.play("1 tap save", "--user-folder me --save a.save").success();
    site.run("--headless --user-folder me --record run.replay --load typo.save").failure();
    assert!(kept() == before);

    site.play("1 end", "--record run.replay").success();
    assert_eq!(site.text("run.replay").matches(" time ").count(), 1);
}

#[cfg(unix)]
fn a_second_copy_cannot_record_to_the_same_file() {
    let site = Site::new();
    let mut first = site.start("--headless --threads 1 --autosave auto.save --record run.replay");
    first.await_line("saved");
    let said = site.run("--headless --frames 1 --seed 5 --record run.replay").failure();
    assert_eq!(said, "error: run.replay: cannot record: another run is recording to it\n");
    drop(first);
    assert!(site.text("run.replay").contains("\nseed 0\n"));
}

fn quitting_before_a_recordings_end_is_a_warning() {
    let site = Site::new();
    site.play("5 end", "--record run.replay --hash-every 9").success();
    site.write("run.replay", site.text("run.replay") + "2 tap quit\n");
    assert_eq!(site.run(REPLAY).err, "warning: the game quit in frame 2, before the end of the recording\n");
}

fn bad_files_and_flags_are_refused() {
    let site = Site::new();
    assert!(site.run(REPLAY).failure().starts_with("error: run.replay: "));
    assert!(site.play("1 tap jump\n2 jump", "").failure().starts_with("error: typed.replay:2: "));
    assert!(site.play("load gone.save\n1 end", "").failure().contains("gone.save"));
    for flag in ["--record", "--save", "--trace"] {
        assert!(site.play("1 end", &format!("{flag} ./typed.replay")).failure().contains("name the same file"));
    }
    assert_eq!(site.text("typed.replay"), "1 end");
    for flags in ["--load a", "--check", "--hash-every 2"] {
        assert_eq!(site.play("1 end", flags).code, Some(2));
    }
}

/// The limit on a file's size stands for the disk.
#[cfg(target_os = "linux")]
fn a_full_disk_fails_the_recording() {
    let site = Site::new();
    let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" --controls --headless --frames 90 --record run.replay";
    let mut command = site.command("sh");
    let said = crate::launch::Outcome::of(command.args(["-c", script]).arg(std::env::current_exe().unwrap())).failure();
    assert!(said.contains("goes on unrecorded\nerror: run.replay: cannot record"), "{said}");
    assert_eq!(site.run(REPLAY).code, Some(0));
}
