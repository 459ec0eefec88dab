//! The game's modes, such as title, playing and paused: a stack machine on the game's root entity.
//!
//! Any [`State`] can be a mode. Limit a system to one with `run_if = in_mode::<Playing>`.

use std::ops::Deref;

use leveret_assets::Assets;
use leveret_core::prelude::*;

use super::{GameStates, MachineRun, MachineStatus, State, StateChoice, StateContext, StateMachine, status};
use crate::scripts::{Access, Outcome};

pub(super) fn add_all(game: &mut Game) {
    game.world_mut().insert_resource(CurrentMode::default());
    game.add_state::<Title>().add_state::<Playing>().add_state::<Paused>().add_state::<Loading>();
}

/// Makes this entity's [`StateMachine`] the game's modes, whose states always stack. Give it to one entity only.
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(requires(StateMachine), on_add = Self::changed, on_remove = Self::changed)]
pub struct GameModes;

impl GameModes {
    /// What to spawn on the root.
    pub fn starting_in(mode: impl Into<StateChoice>) -> (Self, StateMachine) {
        (Self, StateMachine::stack().starting_in(mode))
    }

    fn changed(&mut self, hook: &mut Hook) {
        status::publish_later(hook);
    }
}

/// The status of the machine that has [`GameModes`], as it was when the world last settled.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
#[data(internal)]
pub struct CurrentMode {
    root: Entity,
    status: MachineStatus,
}

impl CurrentMode {
    /// The entity to send a [`ControlMachine`](super::ControlMachine) to, or [`Entity::NONE`] if the game has no modes.
    pub fn root(&self) -> Entity {
        self.root
    }
}

impl Deref for CurrentMode {
    type Target = MachineStatus;

    fn deref(&self) -> &MachineStatus {
        &self.status
    }
}

/// A run condition: `#[system(run_if = in_mode::<Playing>)]` runs only while that mode is on top.
pub fn in_mode<S: State>(mode: &CurrentMode) -> bool {
    mode.is_in::<S>()
}

pub(super) fn publish(world: &mut World, entity: Entity, status: &MachineStatus) {
    let is_root = world.has::<GameModes>(entity);
    let Some(mode) = world.resource_mut::<CurrentMode>() else { return };
    if is_root {
        *mode = CurrentMode { root: entity, status: status.clone() };
    } else if mode.root == entity {
        *mode = CurrentMode::default();
    }
}

/// The mode of a title screen. It does nothing itself.
#[derive(State, Clone, Copy, Debug, Default)]
pub struct Title;

impl State for Title {}

/// The mode of play. It does nothing itself.
#[derive(State, Clone, Copy, Debug, Default)]
pub struct Playing;

impl State for Playing {}

/// A mode that stops game time for as long as it is in the stack.
#[derive(State, Clone, Copy, Debug, Default)]
pub struct Paused;

impl State for Paused {
    fn enter(&mut self, cx: &mut StateContext) -> Outcome {
        follow_stack(cx)
    }

    fn exit(&mut self, cx: &mut StateContext) -> Outcome {
        follow_stack(cx)
    }
}

/// By the stack as it is once all changes are made, since it may hold `Paused` many times.
fn follow_stack(cx: &mut StateContext) -> Outcome {
    let machine = cx.entity();
    cx.defer(move |world| {
        let holds_one = |run: &MachineRun| run.stack().any(|state| state.get::<Paused>().is_some());
        let is_paused = world.get(machine).is_some_and(holds_one);
        world.time_mut().set_paused(is_paused);
    });
    Ok(())
}

/// A mode that removes itself once every file that was asked for has arrived.
#[derive(State, Clone, Debug, Default)]
pub struct Loading {
    /// The mode to go on to. Without it, the one beneath resumes.
    pub then: Option<StateChoice>,
    #[data(internal)]
    entered_in: u64,
}

impl Loading {
    /// One that goes on to `mode`.
    pub fn then(mode: impl Into<StateChoice>) -> Self {
        Self { then: Some(mode.into()), entered_in: 0 }
    }
}

impl State for Loading {
    fn declare(access: &mut Access) {
        access.resource::<Assets>();
    }

    fn enter(&mut self, cx: &mut StateContext) -> Outcome {
        self.entered_in = cx.time().frame();
        Ok(())
    }

    fn update(&mut self, cx: &mut StateContext) -> Outcome {
        // Progress is as of the start of the frame, so it does not yet count what this frame asked for.
        let is_done = |assets: &Assets| assets.progress().fraction() >= 1.0;
        if cx.time().frame() > self.entered_in && cx.resource().is_none_or(is_done) {
            cx.remove_state();
            self.then.iter().for_each(|mode| cx.change(mode.clone()));
        }
        Ok(())
    }
}
