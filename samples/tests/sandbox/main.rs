//! Runs the `sandbox` binary as a player would.

mod command_line;
#[cfg(target_os = "linux")]
#[path = "../../../tests/support/desktop.rs"]
mod desktop;
mod level;
mod pictures;
#[cfg(target_os = "linux")]
mod window;

use std::process::{Command, Output};

/// The sandbox with these flags, and no display to find.
fn sandbox(flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sandbox"));
    command.args(flags.split_whitespace());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    // Mesa complains on stderr if this is unset, as it is in containers.
    command.env("XDG_RUNTIME_DIR", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// What a run printed, given that it succeeded without a warning.
#[track_caller]
fn stdout_of(output: std::io::Result<Output>) -> String {
    let output = output.unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Checks that a run exits with 1, and prints only one line, which holds `words`.
#[track_caller]
fn assert_fails(command: &mut Command, words: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), message.lines().count(), output.stdout.len()), (Some(1), 1, 0), "{output:?}");
    assert!(message.starts_with("error: ") && message.contains(words), "{message}");
}
