//! The bow that plays Yarn.

use std::collections::BTreeMap;
use std::sync::Arc;

use leveret_core::reflect::{DataError, Value};
use leveret_core::{Component, Entity, World};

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
    /// The node that is playing.
    #[data(internal)]
    node: String,
}

impl Bow for YarnBow {
    type Payload = Arc<YarnStart>;

    fn parse(arrow: &Arrow, _: &[&str]) -> Result<Self::Payload, String> {
        arrow.script().ok_or_else(|| "a `YarnBow` can only play Yarn".into())
    }

    fn send(world: &mut World, shot: &Shot, start: &Self::Payload) {
        let runner = YarnRunner::new(Arc::clone(&start.script), &start.title, world.random().u64());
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
        let start = script::playing::<Self>(world, fletcher).ok_or("the dialogue that was playing is gone")?;
        let node = world.get::<Self>(fletcher).map(|bow| bow.node.clone()).unwrap_or_default();
        Ok((YarnRunner::new(Arc::clone(&start.script), &node, world.random().u64())?, Resumed::Moved(None)))
    }

    fn wake(&self, runner: &mut YarnRunner) {
        runner.budget = Budget::default();
        self.variables.iter().for_each(|(name, value)| runner.set(name, value.clone()));
    }

    fn keep(&mut self, runner: &mut YarnRunner) {
        self.variables.extend(std::mem::take(&mut runner.written));
        self.node.clone_from(&runner.title);
    }

    fn forget(&mut self) {
        self.node.clear();
    }
}
