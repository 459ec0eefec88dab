//! Groups of actions that are in force only at times.

use std::collections::BTreeMap;

use leveret_core::prelude::*;

/// Switches contexts on and off by name, from the next frame. It is game state, so saves hold it.
///
/// An action in a context that is off is never pressed. One that was held is released as its context goes off, and
/// a button that is already down as its context comes on must be pressed again.
#[derive(Resource, Clone, Debug, Default)]
#[data(internal)]
pub struct InputContexts(BTreeMap<String, bool>);

impl InputContexts {
    /// Switches a context on or off. One that names game modes is in force only if it is also in one of them.
    pub fn set(&mut self, context: &str, is_on: bool) {
        *super::frame::entry(&mut self.0, context) = is_on;
    }

    /// What it was last [set](Self::set) to. Until then it is on, unless its file says otherwise.
    pub fn get(&self, context: &str) -> Option<bool> {
        self.0.get(context).copied()
    }
}
