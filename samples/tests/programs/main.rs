//! Runs the samples' programs as a player would.

mod banter;
mod crowd;
mod cutscene;
#[cfg(target_os = "linux")]
#[path = "../../../tests/support/desktop.rs"]
mod desktop;
mod inn;
mod lanterns;
mod patrol;
mod playground;
mod sandbox;

use std::process::{Command, Output};

/// A program with these flags, and no display to find.
fn command(program: &str, flags: &str) -> Command {
    let mut command = Command::new(program);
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
