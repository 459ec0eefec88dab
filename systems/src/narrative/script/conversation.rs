//! Takes a script from one thing that it waits for to the next.

use std::collections::BTreeMap;
use std::sync::Arc;

use leveret_core::prelude::*;

use super::links::{Linked, follow_up};
use super::{Beat, Command, Runner, ScriptFunctions, ScriptLinks};
use crate::narrative::{Bow, Dialogue, NextLine, PickChoice, WorldNarrative, bow, dialogue, library};

/// Something that a script asks the game to do, sent to everyone.
#[derive(Event, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScriptCommand {
    /// Whose bow is playing the script.
    pub fletcher: Entity,
    /// Its first word.
    pub name: String,
    /// Its other words.
    pub arguments: Vec<String>,
}

/// Send it to a fletcher whose script waits for a command in [`ScriptLinks::waits_for`].
#[derive(Event, Clone, Copy, Debug, Default)]
pub struct ScriptCommandDone;

/// What a bow's script is waiting for.
#[derive(Component, Default)]
#[data(internal)]
pub(crate) struct ScriptProgress {
    waiting: Waiting,
    /// Counts starts and stops, since one of the game's functions may replace the conversation that called it.
    turn: u64,
}

impl ScriptProgress {
    pub(crate) fn awaits_command(&self) -> bool {
        matches!(self.waiting, Waiting::Command | Waiting::Seconds(_))
    }
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum Waiting {
    #[default]
    Nothing,
    NextLine,
    Choice,
    Command,
    Seconds(f32),
}

/// A bow whose component holds enough to make its runner again after a load.
pub(crate) trait ScriptBow: Bow {
    type Runner: Runner + 'static;

    /// Whether a variable keeps the type that it was declared with.
    const IS_TYPED: bool;

    fn resume(world: &mut World, fletcher: Entity) -> Result<(Self::Runner, Resumed), String>;

    /// Comes before the script runs on, after it has waited.
    fn wake(&self, runner: &mut Self::Runner);

    /// Comes after it has run.
    fn keep(&mut self, runner: &mut Self::Runner);

    /// Comes when the conversation is over.
    fn forget(&mut self);
}

pub(crate) enum Resumed {
    /// It is waiting as it was.
    InPlace,
    /// It is somewhere else: at this beat, or ready for the next.
    Moved(Option<Beat>),
}

/// The scripts that are waiting, by fletcher. They are no game state.
struct Runners<B: ScriptBow>(BTreeMap<Entity, B::Runner>);

fn runners<B: ScriptBow>(world: &mut World) -> &mut BTreeMap<Entity, B::Runner> {
    if world.thread_bound::<Runners<B>>().is_none() {
        world.insert_thread_bound(Runners::<B>(BTreeMap::new()));
    }
    &mut world.thread_bound_mut::<Runners<B>>().expect("it was just inserted").0
}

/// The script of the arrow that is playing, unless an edit has removed it.
pub(crate) fn playing<B: ScriptBow>(world: &mut World, fletcher: Entity) -> Option<Arc<B::Payload>> {
    let id = world.playing(fletcher)?.arrow.id.clone();
    world.payload::<B>(fletcher, &id)
}

pub(crate) fn start<B: ScriptBow>(world: &mut World, fletcher: Entity, runner: Result<B::Runner, String>) {
    let mut runner = match runner {
        Ok(runner) => runner,
        Err(cause) => return fail::<B>(world, fletcher, cause),
    };
    for warning in Linked::copy_in(world, fletcher, &mut runner, B::IS_TYPED).warnings {
        world.report(format_args!("{}: {warning}", runner.place(&warning)));
    }
    run::<B>(world, fletcher, runner, None);
}

/// Makes the runner again, if the bow is playing.
pub(crate) fn resume<B: ScriptBow>(world: &mut World, fletcher: Entity) {
    if world.playing(fletcher).is_none() {
        return;
    }
    match B::resume(world, fletcher) {
        Ok((runner, Resumed::InPlace)) => _ = runners::<B>(world).insert(fletcher, runner),
        Ok((runner, Resumed::Moved(beat))) => run::<B>(world, fletcher, runner, beat),
        Err(cause) => fail::<B>(world, fletcher, cause),
    }
}

/// A fletcher that was disabled when its save was loaded has no runner until it is enabled.
fn resume_if_late<B: ScriptBow>(world: &mut World, fletcher: Entity) {
    let is_waiting = world.get::<ScriptProgress>(fletcher).is_some_and(|now| now.waiting != Waiting::Nothing);
    if is_waiting && world.is_enabled(fletcher) && !runners::<B>(world).contains_key(&fletcher) {
        library::review(world);
        if !runners::<B>(world).contains_key(&fletcher) {
            resume::<B>(world, fletcher);
        }
    }
}

pub(crate) fn stop<B: ScriptBow>(world: &mut World, fletcher: Entity) {
    runners::<B>(world).remove(&fletcher);
    if let Some(progress) = world.get_mut::<ScriptProgress>(fletcher) {
        *progress = ScriptProgress { waiting: Waiting::Nothing, turn: progress.turn.wrapping_add(1) };
    }
    if let Some(bow) = world.get_mut::<B>(fletcher) {
        bow.forget();
    }
}

fn fail<B: ScriptBow>(world: &mut World, fletcher: Entity, cause: String) {
    world.report(format_args!("{cause}; the conversation of `{}` has ended", world.path(fletcher)));
    stop::<B>(world, fletcher);
    world.end_arrow(fletcher);
}

/// Runs on if the script is waiting for `reply`, with the `choice` that came with it.
fn go_on<B: ScriptBow>(world: &mut World, fletcher: Entity, reply: Waiting, choice: Option<usize>) {
    resume_if_late::<B>(world, fletcher);
    let is_available = |index: usize| {
        let choice = world.get::<Dialogue>(fletcher).and_then(|dialogue| dialogue.choices.get(index));
        choice.is_some_and(|choice| choice.available)
    };
    let is_awaited = world.get::<ScriptProgress>(fletcher).is_some_and(|progress| progress.waiting == reply);
    if !is_awaited || !choice.is_none_or(is_available) || world.playing(fletcher).is_none() {
        return;
    }
    let Some(mut runner) = runners::<B>(world).remove(&fletcher) else { return };
    match choice.map_or(Ok(()), |index| runner.choose(index)) {
        Ok(()) => run::<B>(world, fletcher, runner, None),
        Err(cause) => fail::<B>(world, fletcher, format!("{}: {cause}", runner.place(&cause))),
    }
}

fn run<B: ScriptBow>(world: &mut World, fletcher: Entity, mut runner: B::Runner, mut beat: Option<Beat>) {
    let turn = |world: &World| world.get::<B>(fletcher).and(world.get::<ScriptProgress>(fletcher)).map(|now| now.turn);
    let own_turn = turn(world);
    world.get::<B>(fletcher).inspect(|bow| bow.wake(&mut runner));
    let outcome = loop {
        let next = beat.take().map_or_else(|| next_beat::<B>(world, fletcher, &mut runner), Ok);
        let outcome = next.and_then(|beat| present(world, fletcher, &mut runner, beat));
        if turn(world) != own_turn {
            return;
        }
        if let Some(outcome) = outcome.transpose() {
            break outcome;
        }
    };
    match outcome {
        Ok(Waiting::Nothing) => {
            stop::<B>(world, fletcher);
            world.end_arrow(fletcher);
        }
        Ok(waiting) => {
            if let Some(progress) = world.get_mut::<ScriptProgress>(fletcher) {
                progress.waiting = waiting;
            }
            keep::<B>(world, fletcher, &mut runner);
            runners::<B>(world).insert(fletcher, runner);
        }
        Err(cause) => fail::<B>(world, fletcher, format!("{}: {cause}", runner.place(&cause))),
    }
}

fn keep<B: ScriptBow>(world: &mut World, fletcher: Entity, runner: &mut B::Runner) {
    if let Some(bow) = world.get_mut::<B>(fletcher) {
        bow.keep(runner);
    }
}

fn next_beat<B: ScriptBow>(world: &mut World, fletcher: Entity, runner: &mut B::Runner) -> Result<Beat, String> {
    let linked = Linked::copy_in(world, fletcher, runner, B::IS_TYPED);
    let beat = runner.next()?;
    linked.copy_out(world, fletcher, runner)?;
    keep::<B>(world, fletcher, runner);
    Ok(beat)
}

/// `None` if the script can go straight on.
fn present(
    world: &mut World,
    fletcher: Entity,
    runner: &mut impl Runner,
    beat: Beat,
) -> Result<Option<Waiting>, String> {
    match beat {
        Beat::Line(line) => {
            world.show_line(fletcher, line);
            Ok(Some(Waiting::NextLine))
        }
        Beat::Choices(choices) if choices.iter().any(|choice| choice.available) => {
            world.show_choices(fletcher, choices);
            Ok(Some(Waiting::Choice))
        }
        Beat::Choices(_) => Err("none of these options is available".into()),
        Beat::Command(command) => {
            let waiting = obey(world, fletcher, command)?;
            if waiting.is_some() {
                dialogue::clear(world, fletcher);
            }
            Ok(waiting)
        }
        Beat::Call { name, arguments } => {
            let function = ScriptFunctions::find(world, &name)
                .ok_or_else(|| format!("there is no function `{name}`; add it to `ScriptFunctions`"))?;
            runner.answer(function(world, fletcher, &arguments).map_err(|cause| format!("`{name}` failed: {cause}"))?);
            Ok(None)
        }
        Beat::Pause => Ok(None),
        Beat::End => Ok(Some(Waiting::Nothing)),
    }
}

fn obey(world: &mut World, fletcher: Entity, Command { name, arguments }: Command) -> Result<Option<Waiting>, String> {
    match (name.as_str(), arguments.as_slice()) {
        ("then", words) => follow_up(world, fletcher, words).map(|()| None),
        ("wait", words) => match words.join(" ").parse() {
            Ok(seconds) if (0.0..f32::INFINITY).contains(&seconds) => Ok(Some(Waiting::Seconds(seconds))),
            _ => Err("`wait` needs a number of seconds".into()),
        },
        _ => {
            let waits = world.get::<ScriptLinks>(fletcher).is_some_and(|links| links.waits_for.contains(&name));
            world.send(To::Everyone, ScriptCommand { fletcher, name, arguments });
            Ok(waits.then_some(Waiting::Command))
        }
    }
}

pub(crate) fn add_bow<B: ScriptBow>(game: &mut Game) {
    bow::add::<B>(game.world_mut());
    if game.world().resource::<ScriptFunctions>().is_none() {
        game.world_mut().insert_resource(ScriptFunctions::default());
    }
    game.add_system(play_scripts::<B>);
}

/// Passes on what a script is waiting for.
#[system(stage = Decision)]
mod play_scripts {
    use super::*;

    pub struct Inputs<B: ScriptBow> {
        _bow: Required<B>,
    }

    pub struct Outputs {
        progress: Required<ScriptProgress>,
    }

    fn update<B: ScriptBow>(outputs: &mut Outputs, cx: &mut Context) {
        if let Waiting::Seconds(left) = outputs.progress.waiting {
            outputs.progress.waiting = Waiting::Seconds((left - cx.dt()).max(0.0));
            if left <= cx.dt() {
                reply::<B>(cx, Waiting::Seconds(0.0), None);
            }
        }
    }

    fn on_next_line<B: ScriptBow>(_: &NextLine, cx: &mut Context) {
        reply::<B>(cx, Waiting::NextLine, None);
    }

    fn on_pick_choice<B: ScriptBow>(pick: &PickChoice, cx: &mut Context) {
        reply::<B>(cx, Waiting::Choice, Some(pick.0));
    }

    fn on_command_done<B: ScriptBow>(_: &ScriptCommandDone, cx: &mut Context) {
        reply::<B>(cx, Waiting::Command, None);
    }

    fn on_match<B: ScriptBow>(cx: &mut Context) {
        cx.apply(cx.entity(), resume_if_late::<B>);
    }

    fn on_unmatch<B: ScriptBow>(hook: &mut Hook) {
        let fletcher = hook.entity();
        hook.defer(move |world| {
            if !world.has::<B>(fletcher) {
                runners::<B>(world).remove(&fletcher);
            }
        });
    }
}

fn reply<B: ScriptBow>(cx: &mut Context, reply: Waiting, choice: Option<usize>) {
    cx.apply(cx.entity(), move |world, fletcher| go_on::<B>(world, fletcher, reply, choice));
}

/// Brings back the conversations of a save.
#[system(stage = Last)]
pub(crate) mod resume_scripts {
    use super::*;

    fn after_load(world: &mut World) {
        #[cfg(feature = "ink")]
        resume_all::<crate::narrative::InkBow>(world);
        #[cfg(feature = "yarn")]
        resume_all::<crate::narrative::YarnBow>(world);
    }
}

fn resume_all<B: ScriptBow>(world: &mut World) {
    runners::<B>(world).clear();
    for fletcher in Vec::from_iter(world.query::<&B>().map(|(fletcher, _)| fletcher)) {
        resume::<B>(world, fletcher);
    }
}
