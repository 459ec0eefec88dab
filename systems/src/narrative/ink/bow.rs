//! The bow that plays Ink.

use std::sync::Arc;

use leveret_core::reflect::DataError;
use leveret_core::{Component, Data, Entity, World};

use super::engine::Engine;
use super::import::InkScript;
use super::journal::{Entry, Recorder};
use crate::narrative::script::{self, Beat, Budget, Resumed, Runner, ScriptBow, ScriptProgress};
use crate::narrative::{Arrow, Bow, ScriptFunctions, ScriptLinks, ScriptValue, Shot};

/// Plays the Ink stories of its fletcher. Each delivery is a fresh story, and the bow is busy until it ends.
#[derive(Component, Default)]
#[component(requires(ScriptLinks), owns(ScriptProgress))]
pub struct InkBow {
    #[data(internal)]
    telling: Option<Telling>,
}

leveret_core::brief_debug!(InkBow);

/// All that it takes to make a story again.
#[derive(Data)]
struct Telling {
    seed: u32,
    /// The fingerprint of the program that the journal was written by.
    program: u64,
    journal: Vec<Entry>,
}

pub(crate) struct InkRunner {
    script: Arc<InkScript>,
    recorder: Recorder,
}

impl InkScript {
    fn engine(&self, world: &World, seed: u32) -> Result<Engine, String> {
        let engine = Engine::new(&self.program, seed, |name| ScriptFunctions::find(world, name).is_some());
        engine.map_err(|cause| format!("{}: {cause}", self.place("", &cause)))
    }
}

impl Bow for InkBow {
    type Payload = Arc<InkScript>;

    fn parse(arrow: &Arrow, _: &[&str]) -> Result<Self::Payload, DataError> {
        arrow.script().ok_or_else(|| DataError::new("an `InkBow` can only play Ink"))
    }

    fn imported(world: &mut World, fletcher: Entity) {
        let told = world.get::<Self>(fletcher).and_then(|bow| bow.telling.as_ref()).map(|telling| telling.program);
        if told
            .zip(script::playing::<Self>(world, fletcher))
            .is_some_and(|(told, script)| told != script.program.fingerprint)
        {
            script::resume::<Self>(world, fletcher);
        }
    }

    fn send(world: &mut World, shot: &Shot, script: &Self::Payload) {
        let seed = world.random().u64() as u32;
        let setups = world.resource::<ScriptFunctions>().map(|functions| functions.ink_setups.clone());
        let presets = Vec::from_iter(setups.iter().flatten().flat_map(|setup| setup(world, shot.fletcher)));
        let Some(bow) = world.get_mut::<Self>(shot.fletcher) else { return };
        bow.telling = Some(Telling { seed, program: script.program.fingerprint, journal: Vec::new() });
        let runner = script.engine(world, seed).map(|engine| {
            let mut recorder = Recorder::new(engine);
            presets.into_iter().for_each(|(name, value)| recorder.set(&name, value));
            InkRunner { script: Arc::clone(script), recorder }
        });
        script::start::<Self>(world, shot.fletcher, runner);
    }

    fn abort(world: &mut World, fletcher: Entity) {
        script::stop::<Self>(world, fletcher);
    }
}

impl ScriptBow for InkBow {
    type Runner = InkRunner;

    const IS_TYPED: bool = false;

    fn resume(world: &mut World, fletcher: Entity) -> Result<(InkRunner, Resumed), String> {
        let script = script::playing::<Self>(world, fletcher);
        let told = world.get::<Self>(fletcher).and_then(|bow| bow.telling.as_ref());
        let (told, script) = told.zip(script).ok_or("the story that was playing is gone")?;
        let mut replayed = Recorder::replay(|| script.engine(world, told.seed), &told.journal)?;
        let journal = std::mem::take(&mut replayed.recorder.journal);
        let (seed, program) = (told.seed, script.program.fingerprint);
        let is_unchanged = program == told.program && journal == told.journal;
        if !replayed.is_whole {
            let place = script.place(&replayed.recorder.engine.path, "");
            world.report(format_args!("{place}: the story was edited, so it goes back to the last place it still has"));
        }
        if let Some(bow) = world.get_mut::<Self>(fletcher).filter(|_| !is_unchanged) {
            bow.telling = Some(Telling { seed, program, journal });
        }
        // A command has been obeyed already.
        let beat = replayed.beat.filter(|beat| !matches!(beat, Beat::Command(_)));
        let is_in_place = is_unchanged || (replayed.is_whole && beat.is_none());
        let resumed = if is_in_place { Resumed::InPlace } else { Resumed::Moved(beat) };
        Ok((InkRunner { script: Arc::clone(&script), recorder: replayed.recorder }, resumed))
    }

    fn wake(&self, runner: &mut InkRunner) {
        runner.recorder.engine.budget = Budget::default();
    }

    fn keep(&mut self, runner: &mut InkRunner) {
        if let Some(telling) = &mut self.telling {
            telling.journal.append(&mut runner.recorder.journal);
        }
    }

    fn forget(&mut self) {
        self.telling = None;
    }
}

impl Runner for InkRunner {
    fn next(&mut self) -> Result<Beat, String> {
        self.recorder.next()
    }

    fn choose(&mut self, index: usize) -> Result<(), String> {
        self.recorder.choose(index)
    }

    fn answer(&mut self, result: Option<ScriptValue>) {
        self.recorder.answer(result);
    }

    fn variables(&self) -> Vec<(String, ScriptValue)> {
        self.recorder.engine.variables()
    }

    fn set(&mut self, name: &str, value: ScriptValue) {
        self.recorder.set(name, value);
    }

    fn place(&self, cause: &str) -> String {
        self.script.place(&self.recorder.engine.path, cause)
    }
}
