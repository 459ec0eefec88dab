//! Working a machine from outside it.

use std::mem::take;

use leveret_core::prelude::*;
use leveret_core::reflect::DataError;

use super::driver::{Driver, MOST_STACKED};
use super::modes::{self, GameModes};
use super::{AddedStates, MachineRun, MachineStatus, State, StateChoice, StateKind, StateMachine, status};
use crate::scripts::{Lender, ScriptContext};

/// Asks something of an entity's machine, which answers a change with [`StateChanged`](super::StateChanged). What is
/// refused is logged.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub enum ControlMachine {
    /// As [`WorldStates::change_state`].
    Change(StateChoice),
    /// As [`WorldStates::remove_state`].
    Remove,
    /// As [`WorldStates::clear_states`].
    Clear,
    /// As [`WorldStates::pause_state`].
    Pause,
    /// As [`WorldStates::resume_state`].
    Resume,
}

impl ControlMachine {
    /// Changes to `S`, as the machine lists it.
    pub fn change_to<S: State>() -> Self {
        Self::Change(StateChoice::of::<S>())
    }

    /// Says whether it had any effect. The machine's two components are taken out meanwhile, since hooks may write the
    /// entity's others.
    pub(crate) fn carry_out(self, world: &mut World, entity: Entity) -> Result<bool, MachineError> {
        let added = world.resource::<AddedStates>().cloned().ok_or(MachineError::NoMachine)?;
        let mut run = world.get_mut::<MachineRun>(entity).map(take).ok_or(MachineError::NoMachine)?;
        let machine = world.get_mut::<StateMachine>(entity).map(take).unwrap_or_default();
        let outcome = drive(world, entity, (&machine, &mut run, &added), |driver| driver.control(self));
        world.get_mut(entity).into_iter().zip([run]).for_each(|(place, run)| *place = run);
        world.get_mut(entity).into_iter().zip([machine]).for_each(|(place, machine)| *place = machine);
        status::publish(world, entity);
        outcome
    }
}

/// Why a machine refused. No hook has run, and nothing has changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MachineError {
    /// The entity is gone or has no machine, or the game lacks the module.
    #[error("there is no such machine. The entity needs a `StateMachine`, and the game the `StateMachines` module")]
    NoMachine,
    /// The first of its [faults](StateMachine::faults).
    #[error("it cannot start: {0}")]
    Unsound(DataError),
    /// The game has not added the state.
    #[error("the state `{0}` is not in the game. Call `add_state::<{0}>()`")]
    NotAdded(StateKind),
    /// The machine lists other states.
    #[error("`{0}` is not among its `states`")]
    NotAllowed(StateKind),
    /// The state is not listed or given, and has a field with no default.
    #[error("`{0}` needs parameters: {1}")]
    NoDefault(StateKind, DataError),
    /// Its stack is as deep as it may be.
    #[error("it holds {MOST_STACKED} states already. In a stack each change adds one, so remove those that are done")]
    Full,
}

/// Machines for whoever holds the whole world. These take effect at once, with all that the hooks ask for in turn.
pub trait WorldStates: leveret_core::__macros::Sealed {
    /// Changes to a state, which in a stack goes on top. Returns the state that is current then.
    fn change_state(
        &mut self,
        machine: Entity,
        state: impl Into<StateChoice>,
    ) -> Result<Option<StateKind>, MachineError>;

    /// Removes the current state, if there is one. Returns the state that is current then.
    fn remove_state(&mut self, machine: Entity) -> Result<Option<StateKind>, MachineError>;

    /// Removes every state, from the top down, and resumes none.
    fn clear_states(&mut self, machine: Entity) -> Result<(), MachineError>;

    /// Pauses the current state. Says whether it was playing.
    fn pause_state(&mut self, machine: Entity) -> Result<bool, MachineError>;

    /// Resumes the current state. Says whether it was paused.
    fn resume_state(&mut self, machine: Entity) -> Result<bool, MachineError>;
}

impl WorldStates for World {
    fn change_state(
        &mut self,
        machine: Entity,
        state: impl Into<StateChoice>,
    ) -> Result<Option<StateKind>, MachineError> {
        ControlMachine::Change(state.into()).carry_out(self, machine)?;
        Ok(self.get(machine).and_then(MachineRun::current))
    }

    fn remove_state(&mut self, machine: Entity) -> Result<Option<StateKind>, MachineError> {
        ControlMachine::Remove.carry_out(self, machine)?;
        Ok(self.get(machine).and_then(MachineRun::current))
    }

    fn clear_states(&mut self, machine: Entity) -> Result<(), MachineError> {
        ControlMachine::Clear.carry_out(self, machine).map(drop)
    }

    fn pause_state(&mut self, machine: Entity) -> Result<bool, MachineError> {
        ControlMachine::Pause.carry_out(self, machine)
    }

    fn resume_state(&mut self, machine: Entity) -> Result<bool, MachineError> {
        ControlMachine::Resume.carry_out(self, machine)
    }
}

fn drive<R>(
    world: &mut World,
    entity: Entity,
    (machine, run, added): (&StateMachine, &mut MachineRun, &AddedStates),
    work: impl FnOnce(&mut Driver<'_, '_>) -> R,
) -> R {
    let (frame, is_modes) = (world.time().frame() + u64::from(!world.is_in_frame()), world.has::<GameModes>(entity));
    world.act_as(entity, |acting, cx| {
        let script = ScriptContext::new(cx, Lender::World(acting.reborrow()));
        work(&mut Driver { machine, run, added, script, frame, is_modes })
    })
}

/// A component's hook has no other components, so the states are cleared by a command. That waits one round more, for the
/// command that keeps the variables.
pub(super) fn abandon(run: &mut MachineRun, hook: &mut Hook<'_>) {
    let (mut run, entity) = (take(run), hook.entity());
    hook.defer(move |world| {
        run.notes.listening.catch_up(false).apply(world, entity);
        modes::publish(world, entity, &MachineStatus::default());
        if let Some(added) = world.resource::<AddedStates>().cloned().filter(|_| !run.notes.stack.is_empty()) {
            let machine = StateMachine::default();
            let clear = move |world: &mut World| drive(world, entity, (&machine, &mut run, &added), |it| it.clear());
            world.act_as(entity, |_, cx| cx.defer(clear));
        }
    });
}
