//! What `--check` finds only by knowing the game: states that it has not added, and machines that were built in code.

use leveret_assets::{Checking, GameCheck, Prefab};
use leveret_core::World;

use super::{AddedStates, MachineError, StateChoice, StateKind, StateMachine};
use crate::scripts::{check_prefab, check_world};

#[derive(Default)]
pub(super) struct AllAdded;

impl GameCheck for AllAdded {
    fn prefab(&mut self, prefab: &Prefab, cx: &mut Checking<'_>) {
        check_prefab(prefab, cx, strangers);
    }

    fn finish(&mut self, cx: &mut Checking<'_>) {
        check_world(cx, strangers);
    }
}

/// What to say, if the game lacks the state.
pub(crate) fn not_added(kind: StateKind, world: &World) -> Option<String> {
    let is_added = world.resource::<AddedStates>().is_some_and(|added| added.registry.get(kind.position()).is_some());
    (!is_added).then(|| MachineError::NotAdded(kind).to_string())
}

fn strangers(machine: &StateMachine, world: &World) -> Vec<String> {
    let kinds = machine.states.iter().map(|state| state.of()).chain(machine.start.iter().map(StateChoice::kind));
    kinds.filter_map(|kind| not_added(kind, world)).collect()
}
