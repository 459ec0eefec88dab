//! Runs the `sandbox` binary as a player would.

mod command_line;
mod level;
mod pictures;
#[cfg(target_os = "linux")]
mod window;

use std::process::Command;

use crate::{command, stdout_of};

fn sandbox(flags: &str) -> Command {
    command(env!("CARGO_BIN_EXE_sandbox"), flags)
}

/// Checks that a run exits with 1, and prints only one line, which holds `words`.
#[track_caller]
fn assert_fails(command: &mut Command, words: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), message.lines().count(), output.stdout.len()), (Some(1), 1, 0), "{output:?}");
    assert!(message.starts_with("error: ") && message.contains(words), "{message}");
}
