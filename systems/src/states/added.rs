//! The states that a game has added, and which hooks of each frame they turn out to have.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use leveret_core::prelude::*;

use super::StateKind;
use super::state::Phase;
use crate::scripts::Registry;

/// Beside the bits of [`Phase`]: a state of this type has been current.
const USED: u8 = 1 << 7;

#[derive(Resource, Clone)]
#[data(transient)]
pub(super) struct AddedStates {
    pub registry: Registry,
    /// For each type, the phases whose hooks are known to be empty. It only saves calls that would do nothing, so the
    /// order in which threads learn it cannot show.
    known: Arc<[AtomicU8]>,
}

impl Default for AddedStates {
    fn default() -> Self {
        Self { registry: Registry::default(), known: StateKind::all().map(|_| AtomicU8::new(0)).collect() }
    }
}

impl AddedStates {
    /// Notes that such a state is current, and returns the phases in which it is known to do nothing.
    pub fn use_kind(&self, kind: StateKind) -> u8 {
        self.learn(kind, USED) & !USED
    }

    /// Returns all that is known of it.
    #[cold]
    pub fn learn(&self, kind: StateKind, bits: u8) -> u8 {
        let known = &self.known[kind.position()];
        // Reading first keeps threads from fighting over the line.
        match known.load(Relaxed) {
            all if all & bits == bits => all,
            _ => known.fetch_or(bits, Relaxed) | bits,
        }
    }

    /// Whether any state that has been current may have this hook.
    pub fn any_has(&self, phase: Phase) -> bool {
        self.known.iter().any(|known| known.load(Relaxed) & (USED | phase as u8) == USED)
    }
}
