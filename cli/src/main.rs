//! The `leveret` command.

mod view;

use std::process::ExitCode;

use leveret::clap::{self, Parser};

/// Tools for Leveret games.
#[derive(Parser)]
#[command(name = "leveret", version)]
enum Command {
    /// Show a glTF or GLB model, and play its animation.
    #[command(after_help = view::CONTROLS)]
    View(view::Options),
}

fn main() -> ExitCode {
    match Command::parse() {
        Command::View(options) => view::run(options),
    }
}
