//! The `leveret` command.

mod child;
mod compiler;
mod doctor;
mod files;
mod narrative;
mod new;
mod package;
mod view;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use leveret::clap::{self, Parser};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Tools for Leveret games.
#[derive(Parser)]
#[command(name = "leveret", version)]
enum Command {
    /// Make a small game to start from.
    New(new::Options),
    /// Check that this machine can build and run games, and say how to fix it.
    Doctor(doctor::Options),
    /// Make a folder for players, with the game, its data and licence notices.
    Package(package::Options),
    /// Show a glTF or GLB model, and play its animation.
    #[command(after_help = view::CONTROLS)]
    View(Box<view::Options>),
    /// List the arrows of a sheet, Ink or Yarn file, explain a choice, or play a story.
    Narrative(narrative::Options),
}

fn main() -> ExitCode {
    match Command::parse() {
        Command::New(options) => finish(new::run(&options)),
        Command::Doctor(options) => doctor::run(&options),
        Command::Package(options) => finish(package::run(&options)),
        Command::View(options) => view::run(*options),
        Command::Narrative(options) => narrative::run(&options),
    }
}

/// Prints what a command did, or why it could not.
fn finish(outcome: Outcome<String>) -> ExitCode {
    match outcome {
        Ok(summary) => {
            _ = writeln!(io::stdout(), "{summary}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}
