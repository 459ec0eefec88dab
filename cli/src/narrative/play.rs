//! A story in the terminal.

use std::io::{self, BufRead, IsTerminal, Write};
use std::time::Duration;

use leveret::prelude::*;
use leveret::systems::narrative::{
    Arrow, Attempt, Dialogue, DialogueChoice, InkBow, LineShown, NextLine, PickChoice, ScriptCommand, Word,
    WorldNarrative, YarnBow,
};

use super::story::{Format, Story};
use super::{Options, Outcome};

/// Nobody waits for game time here.
const FRAME: Duration = Duration::from_millis(100);
/// An hour of game time.
const MOST_SILENT_FRAMES: u32 = 36_000;
/// Where Yarn stories start by custom.
const FIRST_NODE: &str = "Start";

/// What was said and is not yet printed.
#[derive(Component, Default)]
struct Transcript(Vec<String>);

#[system]
mod transcribe {
    use super::*;

    struct Outputs {
        transcript: Required<Transcript>,
    }

    fn on_line(outputs: &mut Outputs, shown: &LineShown) {
        let speaker = shown.line.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        outputs.transcript.0.push(speaker + &shown.line.text);
    }

    fn on_command(outputs: &mut Outputs, command: &ScriptCommand) {
        let arguments: String = command.arguments.iter().map(|argument| format!(" {argument}")).collect();
        outputs.transcript.0.push(format!("<<{}{arguments}>>", command.name));
    }
}

pub fn play(story: &mut Story, arrows: Vec<Arrow>, options: &Options, out: &mut impl Write) -> Outcome {
    let teller = story.teller;
    let world = story.game.add_system(transcribe).world_mut();
    match story.format {
        Format::Ink => world.insert(teller, (InkBow::default(), Transcript::default()))?,
        Format::Yarn => world.insert(teller, (YarnBow::default(), Transcript::default()))?,
        Format::Sheet => return Err("a sheet is no story to play: use --set to see which arrow would be chosen".into()),
    }
    begin(story, arrows, options)?;

    let mut silent_frames = 0;
    while silent_frames < MOST_SILENT_FRAMES {
        // One frame after the end gives a follow-up its turn.
        let had_ended = story.game.world().playing(teller).is_none();
        story.game.frame(FRAME)?;
        let world = story.game.world_mut();
        let said = world.get_mut::<Transcript>(teller).map(|said| std::mem::take(&mut said.0)).unwrap_or_default();
        said.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        out.flush()?;
        for fault in world.take_faults() {
            story.log.error(&fault);
            if fault.contains("`then`") && options.partitions.is_empty() {
                story.log.warning("name the flags that `then` sets with --partitions");
            }
        }
        if had_ended && said.is_empty() && world.playing(teller).is_none() {
            return Ok(());
        }
        silent_frames = if said.is_empty() { silent_frames + 1 } else { 0 };

        let choices = world.get::<Dialogue>(teller).map_or(&[][..], |dialogue| &dialogue.choices);
        if choices.is_empty() {
            world.send(teller, NextLine);
        } else {
            let Some(choice) = ask(choices, out)? else { return Ok(()) };
            world.send(teller, PickChoice(choice));
        }
    }
    Err("the story has waited for an hour of game time with nothing to say".into())
}

/// Fires the arrow that was named, or else the one that fits best. With no flags set, the first will do.
fn begin(story: &mut Story, arrows: Vec<Arrow>, options: &Options) -> Outcome {
    let is_yarn = story.format == Format::Yarn;
    let first = match &options.start {
        Some(name) => match find(&arrows, name) {
            Some(arrow) => Some(arrow.clone()),
            None if is_yarn => story.load(Some(name))?.pop(),
            None => return Err(format!("there is no arrow `{name}`").into()),
        },
        None if arrows.is_empty() && is_yarn && !story.log.has_errors() => {
            story.load(Some(FIRST_NODE)).map_err(|error| format!("{error}; name one with --start"))?.pop()
        }
        None => {
            story.game.start()?;
            let world = story.game.world_mut();
            let report = world.explain_attempt(story.teller, &Attempt::default());
            if world.attempt(story.teller, &Attempt::default()).is_accepted() {
                return Ok(());
            }
            if !options.set.is_empty() {
                return Err(report.to_string().into());
            }
            arrows.into_iter().next()
        }
    };
    let first = first.ok_or("the file has no arrow to play")?;
    let flags = first.rule().criteria().iter().map(|criterion| criterion.flag.as_str());
    story.game.start()?;
    story.game.world_mut().fire(story.teller, first.id().clone(), &flags.fold(Attempt::default(), Attempt::with_all));
    Ok(())
}

/// By its ID, or by the node that its ID ends with.
fn find<'a>(arrows: &'a [Arrow], name: &str) -> Option<&'a Arrow> {
    let ending = format!("_{name}");
    let by_node = arrows.iter().filter(|arrow| arrow.id().as_str().ends_with(&ending));
    let by_id = arrows.iter().find(|arrow| *arrow.id() == Word::from(name));
    by_id.or_else(|| by_node.min_by_key(|arrow| arrow.id().as_str().len()))
}

/// The index of the player's choice, or `None` at the end of their input.
fn ask(choices: &[DialogueChoice], out: &mut impl Write) -> io::Result<Option<usize>> {
    for (choice, number) in choices.iter().zip(1..) {
        writeln!(out, "  {number}. {}{}", choice.text, if choice.available { "" } else { " (unavailable)" })?;
    }
    let mut input = io::stdin().lock();
    loop {
        if input.is_terminal() {
            write!(out, "> ")?;
        }
        out.flush()?;
        let mut typed = Vec::new();
        if input.read_until(b'\n', &mut typed)? == 0 {
            return Ok(None);
        }
        let number = String::from_utf8_lossy(&typed).trim_start_matches('\u{feff}').trim().parse::<usize>();
        match number.ok().and_then(|number| number.checked_sub(1)) {
            Some(index) if choices.get(index).is_some_and(|choice| choice.available) => return Ok(Some(index)),
            _ => _ = writeln!(io::stderr(), "type the number of an available choice, from 1 to {}", choices.len()),
        }
    }
}
