//! The built game, from its title to its ending.

use std::process::{Child, Command, Stdio};

use super::*;

fn burrow(flags: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_burrow"));
    command.args(flags).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// What a run printed, given that it succeeded without a warning.
#[track_caller]
fn printed(run: Child) -> String {
    let output = run.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn its_files_have_no_faults_or_warnings() {
    assert!(printed(burrow(&["--check"])).ends_with("no faults\n"));
}

#[test]
fn the_playthrough_reaches_the_ending_with_one_hash_at_any_thread_count() {
    let folder = tempfile::tempdir().unwrap();
    let save = |threads| folder.path().join(format!("{threads}.save"));
    let replay = concat!(env!("CARGO_MANIFEST_DIR"), "/playthrough.replay");
    let runs = ["1", "2", "8"].map(|threads| {
        let save = save(threads);
        burrow(&[
            "--headless",
            "--state-hash",
            "--replay",
            replay,
            "--threads",
            threads,
            "--save",
            save.to_str().unwrap(),
        ])
    });
    let [one, two, eight] = runs.map(printed);
    assert!(one.starts_with("Bramble is home.\nstate-hash: "), "{one}");
    assert_eq!([&two, &eight], [&one; 2]);

    let mut ended = Session::new();
    ended.0.load(save("1")).unwrap();
    assert_eq!(ended.mode(), "Ending");
    assert_eq!(["Clover", "Dunkings", "Arrests"].map(|name| ended.flag(name)), [10.into(), 1.into(), 1.into()]);

    ended.play("1 pick WorkMenu(Press) to @\"game/adventure/hud/ending/Back to the title\"\n90 end");
    assert_eq!(ended.mode(), "Title");
    assert_eq!(ended.0.world().find("game/adventure"), None);
}
