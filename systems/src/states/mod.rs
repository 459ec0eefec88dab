//! One state machine for every behaviour, and the game's [`modes`].
//!
//! A [`StateMachine`] is the settings, its [`MachineRun`] holds the states, and its [`MachineStatus`] is what other
//! entities may read of that. [`run_machines()`] and its two companions call the hooks of each frame.

mod added;
mod call;
mod check;
mod control;
mod driver;
mod machine;
pub mod modes;
mod run;
mod state;
mod status;
mod system;
mod variables;

use std::fmt::Display;

use leveret_assets::{AssetServer, WorldAssets};
use leveret_core::prelude::*;

pub(crate) use check::not_added;
pub use control::{ControlMachine, MachineError, WorldStates};
pub use leveret_core::__macros::State;
pub use machine::{MachineMode, StateChoice, StateMachine};
pub use run::{MachineRun, StateError};
pub use state::{AnyState, State, StateContext, StateKind};
pub use status::{MachineStatus, StateChanged};
pub use system::{run_machines, run_machines_fixed, run_machines_late};
pub use variables::{SetVariable, Variable, VariableType, Variables};

use self::added::AddedStates;
use crate::scripts::{Access, log_error};

/// The module that runs each [`StateMachine`], and keeps the [`CurrentMode`](modes::CurrentMode).
///
/// It adds a default [`AssetServer`] if the game has none yet.
#[derive(Clone, Copy, Debug, Default)]
pub struct StateMachines;

impl Module for StateMachines {
    fn build(self, game: &mut Game) {
        game.add_module(AssetServer::default());
        game.world().assets().add_check::<check::AllAdded>();
        game.add_system(system::notice_settings).add_system(run_machines);
        game.add_system(run_machines_fixed).add_system(run_machines_late);
        game.add_system(system::resume_machines).add_system(variables::set_variables);
        game.add_system(variables::forget_departed).world_mut().insert_resource(variables::Departed::default());
        modes::add_all(game);
    }
}

fn log(world: &mut World, entity: Entity, error: impl Display) {
    log_error(world, "state machine", entity, error);
}

/// Adds a game's own states.
pub trait GameStates: leveret_core::__macros::Sealed {
    /// Lets machines run `S`. Adding it again does nothing.
    ///
    /// # Panics
    /// If it declares any access, and the game has already run.
    fn add_state<S: State>(&mut self) -> &mut Self;
}

impl GameStates for Game {
    fn add_state<S: State>(&mut self) -> &mut Self {
        let mut added = self.world().resource::<AddedStates>().cloned().unwrap_or_default();
        let kind = state::kind_of::<S>();
        if added.registry.get(kind.position()).is_none() {
            added.registry.insert(
                kind.position(),
                Access::for_states(self, kind.name()).gather(|access| {
                    S::declare(access.lookup::<Variables>().resource::<variables::Departed>());
                }),
            );
            self.world_mut().insert_resource(added);
        }
        self
    }
}
