//! `leveret narrative`: a writer's file, as a game would read it.

mod list;
mod play;
mod story;

use std::error::Error;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use leveret::clap;
use leveret::systems::narrative::{Attempt, FlagValue, Word, WorldNarrative};
use leveret_sheets::{Name, Rule, Test};

use self::story::Story;
use crate::Outcome;

#[derive(clap::Args)]
pub struct Options {
    /// A sheet (.csv, .tsv, .xlsx), an Ink file (.ink, .json, .inkproject) or a Yarn file (.yarn, .yarnproject).
    file: PathBuf,

    /// Print a line of JSON for each arrow.
    #[arg(long, conflicts_with = "play")]
    json: bool,

    /// Give a flag a value, and explain which arrow would be chosen. Repeat it for more flags.
    #[arg(long, value_name = "FLAG=VALUE", value_parser = setting)]
    set: Vec<(Word, FlagValue)>,

    /// Play an Ink or Yarn story, reading the numbers of choices from standard input.
    #[arg(long)]
    play: bool,

    /// Play this arrow or Yarn node, whatever its rule.
    #[arg(long, value_name = "NAME", requires = "play")]
    start: Option<String>,

    /// The flags that the words of a `then` command stand for.
    #[arg(long, value_name = "FLAG,FLAG", value_delimiter = ',', requires = "play")]
    partitions: Vec<Name>,

    /// The seed of all that is random.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

/// A value is written as in a rule.
fn setting(text: &str) -> Result<(Word, FlagValue), String> {
    const FORM: &str = "write one flag and its value, such as `Hp=2.5`, `Who=Ann` or `Met=true`";
    let rule = text.parse::<Rule>().map_err(|cause| cause.to_string())?;
    let [criterion] = rule.criteria() else { return Err(FORM.into()) };
    let value = match &criterion.test {
        _ if !text.contains('=') || text.contains("!=") => return Err(FORM.into()),
        Test::Bool(truth) => FlagValue::Bool(*truth),
        Test::Equal(number) => FlagValue::Number(*number),
        Test::Symbol(symbol) => FlagValue::Symbol(symbol.as_str().into()),
        _ => return Err(FORM.into()),
    };
    Ok((criterion.flag.as_str().into(), value))
}

pub fn run(options: &Options) -> ExitCode {
    let mut story = Story::new(options);
    let mut out = BufWriter::new(io::stdout().lock());
    let outcome = serve(&mut story, options, &mut out);
    // A reader that has seen enough, such as `head`, is no fault.
    let is_closed = |error: &(dyn Error + 'static)| {
        error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    match outcome.and(out.flush().map_err(Into::into)) {
        Err(error) if !is_closed(&*error) => story.log.error(&error.to_string()),
        _ => {}
    }
    if story.log.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn serve(story: &mut Story, options: &Options, out: &mut impl Write) -> Outcome {
    // The asset server would speak of an asset folder.
    let file = options.file.display();
    if fs::metadata(&options.file).map_err(|error| format!("cannot read {file}: {error}"))?.is_dir() {
        return Err(format!("{file} is a folder, not a file").into());
    }
    let arrows = story.load(None)?;
    if options.play {
        return play::play(story, arrows, options, out);
    }
    if options.set.is_empty() {
        return Ok(if options.json {
            list::json(&arrows, &story.payloads()?, out)
        } else {
            list::table(&arrows, out)
        }?);
    }
    story.doubt_settings(&arrows, &options.set);
    let report = story.game.world_mut().explain_attempt(story.teller, &Attempt::default());
    if options.json {
        let chosen = arrows.iter().filter(|arrow| report.winner().is_some_and(|won| won.arrow.id == *arrow.id()));
        list::json(chosen, &story.payloads()?, out)?;
    } else {
        write!(out, "{report}")?;
    }
    Ok(())
}
