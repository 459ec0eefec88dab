//! Flags, output and failures.

use std::fs;

use super::{assert_fails, sandbox, stdout_of};

fn state_hash(flags: &str) -> String {
    let printed = stdout_of(sandbox(&format!("--headless --state-hash {flags}")).output());
    printed.lines().last().unwrap().strip_prefix("state-hash: ").unwrap().to_owned()
}

#[test]
fn the_state_hash_depends_on_the_seed_and_not_on_the_threads() {
    let serial = state_hash("--frames 240 --threads 1");
    assert_eq!(state_hash("--frames 240 --threads 2"), serial);
    assert_eq!(state_hash("--frames 240 --threads 8"), serial);
    assert_ne!(state_hash("--frames 1 --seed 1"), state_hash("--frames 1"));
}

#[test]
fn the_summary_shows_that_every_machine_was_hit() {
    let printed = stdout_of(sandbox("--headless --frames 300 --threads 2").output());
    let [entities, contacts, frames] = printed.lines().collect::<Vec<_>>()[..] else { panic!("{printed}") };
    let numbers = |line: &str| -> Vec<u32> { line.split([' ', '(', ')', ',']).flat_map(str::parse).collect() };
    assert!(entities.starts_with("entities: ") && numbers(entities)[1] > 300, "{entities}");
    let counts = numbers(contacts);
    assert!(counts.len() == 5 && counts[0] > 300 && !counts.contains(&0), "{contacts}");
    assert!(frames.starts_with("frames: 300 at ") && frames.contains("2 threads"), "{frames}");
}

#[test]
fn a_trace_names_the_systems() {
    let folder = tempfile::tempdir().unwrap();
    stdout_of(sandbox("--headless --frames 3 --trace trace.json").current_dir(&folder).output());
    let trace = fs::read_to_string(folder.path().join("trace.json")).unwrap();
    assert!(trace.contains("move_joints") && trace.contains("step_physics"), "{trace}");
}

#[test]
fn help_lists_the_games_flags_and_the_standard_ones() {
    let help = stdout_of(sandbox("--help").output());
    assert!(help.contains("--model") && help.contains("--state-hash"), "{help}");
}

#[test]
fn a_bad_flag_exits_with_2_and_is_named() {
    let cases = [
        "--frames many",
        "--frames 0",
        "--threads 0",
        "--threads 1000000",
        "--seed 1.5",
        "--size 640",
        "--size 0x480",
        "--size 99999x1",
        "--screenshot",
        "--fullscream",
    ];
    for flags in cases {
        let output = sandbox(flags).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{flags}: {message}");
        assert!(message.contains(flags.split(' ').next().unwrap()), "{flags}: {message}");
    }
}

#[test]
fn a_missing_broken_or_empty_model_is_named() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cut.glb"), b"glTF\x02\0\0\0\xff\xff\0\0").unwrap();
    fs::write(folder.path().join("prose.gltf"), "not a model").unwrap();
    fs::write(folder.path().join("empty.gltf"), r#"{"asset":{"version":"2.0"},"scenes":[{"nodes":[]}]}"#).unwrap();
    for model in ["missing.glb", "cut.glb", "prose.gltf", "empty.gltf"] {
        assert_fails(sandbox("--headless --frames 1 --model").arg(model).current_dir(&folder), model);
    }
}

#[test]
fn an_output_that_cannot_be_written_fails_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    for flag in ["--screenshot", "--trace"] {
        assert_fails(sandbox("--headless").args([flag, "nowhere/out"]).current_dir(&folder), "nowhere/out");
    }
}

#[test]
fn only_a_picture_or_validation_needs_a_vulkan_driver() {
    let folder = tempfile::tempdir().unwrap();
    let no_driver = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, folder.path().join("none.json")));
    let mut command = sandbox("--headless --frames 1");
    command.envs(no_driver).current_dir(&folder);
    stdout_of(command.output());
    assert_fails(command.args(["--screenshot", "out.png"]), "Vulkan driver");
    let no_driver = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, folder.path().join("none.json")));
    assert_fails(sandbox("--headless --frames 1 --validate").envs(no_driver), "Vulkan driver");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_message_suggests_headless() {
    let folder = tempfile::tempdir().unwrap();
    let output = sandbox("--frames 1 --user-folder").arg(folder.path()).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(message.starts_with("error: ") && message.ends_with("--headless\n"), "{message}");
}

#[test]
fn a_closed_pipe_is_not_a_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    stdout_of(sandbox("--headless --frames 1 --state-hash").stdout(writer).output());
}

#[cfg(target_os = "linux")]
#[test]
fn kill_ends_an_endless_run_and_keeps_its_trace() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = sandbox("--headless --trace trace.json");
    let mut run = command.current_dir(&folder).stdout(std::process::Stdio::null()).spawn().unwrap();
    const SIGTERM: u32 = 15;
    let status = format!("/proc/{}/status", run.id());
    let is_listening = || {
        let status = fs::read_to_string(&status).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & (1 << (SIGTERM - 1)) != 0
    };
    while !is_listening() {
        assert_eq!(run.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let kill = format!("kill {}", run.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert!(fs::read_to_string(folder.path().join("trace.json")).unwrap().contains("step_physics"));
}
