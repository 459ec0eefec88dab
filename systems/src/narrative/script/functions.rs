//! The game's side of a script's function calls.

use std::collections::BTreeMap;
use std::sync::Arc;

use leveret_core::{Entity, Resource, World};

use super::ScriptValue;
use crate::scripts::Outcome;

type Function = dyn Fn(&mut World, Entity, &[ScriptValue]) -> Outcome<Option<ScriptValue>> + Send + Sync;
#[cfg(feature = "ink")]
type Setup = dyn Fn(&mut World, Entity) -> Vec<(String, ScriptValue)> + Send + Sync;

/// The functions that Ink and Yarn scripts can call. Each is given the world, the fletcher and the arguments.
///
/// An error ends the conversation, and is reported with the script's line.
#[derive(Resource, Default)]
#[data(transient)]
pub struct ScriptFunctions {
    functions: BTreeMap<String, Arc<Function>>,
    #[cfg(feature = "ink")]
    pub(crate) ink_setups: Vec<Arc<Setup>>,
}

leveret_core::brief_debug!(ScriptFunctions);

impl ScriptFunctions {
    /// Adds a function, or replaces the one of that name.
    pub fn add(
        &mut self,
        name: impl Into<String>,
        function: impl Fn(&mut World, Entity, &[ScriptValue]) -> Outcome<Option<ScriptValue>> + Send + Sync + 'static,
    ) -> &mut Self {
        self.functions.insert(name.into(), Arc::new(function));
        self
    }

    /// Calls `setup` with the fletcher before each Ink story starts. It returns values for the story's globals.
    /// Linked flags take precedence, and names that the story lacks are ignored.
    #[cfg(feature = "ink")]
    pub fn on_ink_setup(
        &mut self,
        setup: impl Fn(&mut World, Entity) -> Vec<(String, ScriptValue)> + Send + Sync + 'static,
    ) -> &mut Self {
        self.ink_setups.push(Arc::new(setup));
        self
    }

    pub(crate) fn find(world: &World, name: &str) -> Option<Arc<Function>> {
        world.resource::<Self>()?.functions.get(name).cloned()
    }
}
