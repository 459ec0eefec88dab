//! The bow that plays Yarn.

use std::collections::BTreeMap;
use std::sync::Arc;

use leveret_core::reflect::{DataError, Value};
use leveret_core::{Component, Data, Entity, Random, World};

use super::bookmark::Bookmark;
use super::import::YarnStart;
use super::runner::YarnRunner;
use crate::narrative::script::{self, Budget, Resumed, Runner, ScriptBow, ScriptProgress};
use crate::narrative::{Arrow, Bow, ScriptLinks, ScriptValue, Shot};

/// Plays the Yarn nodes of its fletcher, and is busy until the dialogue ends.
#[derive(Component, Default)]
#[component(requires(ScriptLinks), owns(ScriptProgress))]
pub struct YarnBow {
    /// What its scripts have set, by names without their `$`. These last from one conversation to the next, and
    /// take the place of the scripts' defaults. A linked flag takes the place of both.
    pub variables: BTreeMap<String, ScriptValue>,
    #[data(internal)]
    place: Option<Place>,
}

leveret_core::brief_debug!(YarnBow { variables });

/// All that it takes to go on with a conversation.
#[derive(Data)]
struct Place {
    node: String,
    bookmarks: Vec<Bookmark>,
    random: Random,
}

impl Bow for YarnBow {
    type Payload = Arc<YarnStart>;

    fn parse(arrow: &Arrow, _: &[&str]) -> Result<Self::Payload, DataError> {
        arrow.script().ok_or_else(|| DataError::new("a `YarnBow` can only play Yarn"))
    }

    fn send(world: &mut World, shot: &Shot, start: &Self::Payload) {
        let runner = YarnRunner::new(Arc::clone(&start.script), &start.title, Random::new(world.random().u64()));
        script::start::<Self>(world, shot.fletcher, runner);
    }

    fn abort(world: &mut World, fletcher: Entity) {
        script::stop::<Self>(world, fletcher);
    }

    fn remember(&self) -> Option<Value> {
        Some(Value::of(&self.variables))
    }

    fn recall(&mut self, memory: &Value) -> Result<(), DataError> {
        self.variables = memory.to()?;
        Ok(())
    }
}

impl ScriptBow for YarnBow {
    type Runner = YarnRunner;

    const IS_TYPED: bool = true;

    fn resume(world: &mut World, fletcher: Entity) -> Result<(YarnRunner, Resumed), String> {
        let start = script::playing::<Self>(world, fletcher);
        let place = world.get::<Self>(fletcher).and_then(|bow| bow.place.as_ref());
        let (place, start) = place.zip(start).ok_or("the dialogue that was playing is gone")?;
        let mut runner = YarnRunner::new(Arc::clone(&start.script), &place.node, place.random.clone())?;
        if runner.go_to(&place.bookmarks) {
            return Ok((runner, Resumed::InPlace));
        }
        world.report(format_args!("{}: the node was edited, so it starts again from the top", runner.place("")));
        Ok((runner, Resumed::Moved(None)))
    }

    fn wake(&self, runner: &mut YarnRunner) {
        runner.budget = Budget::default();
        self.variables.iter().for_each(|(name, value)| runner.set(name, value.clone()));
    }

    fn keep(&mut self, runner: &mut YarnRunner) {
        self.variables.extend(std::mem::take(&mut runner.written));
        let (node, bookmarks, random) = (runner.title.clone(), runner.bookmarks(), runner.random.clone());
        self.place = Some(Place { node, bookmarks, random });
    }

    fn forget(&mut self) {
        self.place = None;
    }
}
