//! The `leveret` command.

mod narrative;
mod view;

use std::process::ExitCode;

use leveret::clap::{self, Parser};

/// Tools for Leveret games.
#[derive(Parser)]
#[command(name = "leveret", version)]
enum Command {
    /// Show a glTF or GLB model, and play its animation.
    #[command(after_help = view::CONTROLS)]
    View(Box<view::Options>),
    /// List the arrows of a sheet, Ink or Yarn file, explain a choice, or play a story.
    Narrative(narrative::Options),
}

fn main() -> ExitCode {
    match Command::parse() {
        Command::View(options) => view::run(*options),
        Command::Narrative(options) => narrative::run(&options),
    }
}
