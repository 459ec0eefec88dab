//! Nodes for state machines, and for the game's modes.

use leveret_core::Overheard;
use leveret_core::prelude::*;

use crate::microscenes::{Node, NodeContext, Progress};
use crate::scripts::{Access, Outcome};
use crate::states::modes::GameMode;
use crate::states::{ControlMachine, MachineStatus, StateChanged, StateChoice, StateKind};

fn ask(machine: Entity, request: ControlMachine, cx: &mut NodeContext) -> Outcome<Progress> {
    cx.act_on(machine, |world, machine| Ok(request.carry_out(world, machine).map(drop)?));
    Ok(Progress::Finished)
}

fn modes(cx: &NodeContext) -> Outcome<Entity> {
    let root = cx.resource::<GameMode>().map(GameMode::root).filter(|&root| root != Entity::NONE);
    Ok(root.ok_or("the game has no modes. Give its root entity `GameModes`")?)
}

/// Changes a state machine to a state, which in a stack goes on top.
#[derive(Node, Clone, Debug)]
#[non_exhaustive]
pub struct ChangeState {
    /// The machine's entity.
    pub target: Option<Entity>,
    /// The state's name, or its name and its parameters.
    pub state: StateChoice,
}

impl ChangeState {
    /// Changes `target`'s machine.
    pub fn new(target: Entity, state: impl Into<StateChoice>) -> Self {
        Self { target: Some(target), state: state.into() }
    }
}

impl Node for ChangeState {
    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        ask(self.target.unwrap_or(cx.entity()), ControlMachine::Change(self.state.clone()), cx)
    }
}

/// Removes a state machine's current state.
#[derive(Node, Clone, Copy, Debug, Default)]
pub struct RemoveState(pub Option<Entity>);

impl Node for RemoveState {
    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        ask(self.0.unwrap_or(cx.entity()), ControlMachine::Remove, cx)
    }
}

/// Waits until a state is a machine's current one, however briefly.
#[derive(Node, Clone, Copy, Debug)]
pub struct WaitForState {
    /// The machine's entity.
    pub target: Option<Entity>,
    /// The state's name.
    pub state: StateKind,
    #[data(internal)]
    has_been: bool,
}

impl WaitForState {
    /// Waits for `target`'s machine.
    pub fn new(target: Entity, state: StateKind) -> Self {
        Self { target: Some(target), state, has_been: false }
    }
}

impl Node for WaitForState {
    fn declare(access: &mut Access) {
        access.lookup::<MachineStatus>();
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        self.edited(cx).map(|()| Progress::Running)
    }

    fn edited(&mut self, cx: &mut NodeContext) -> Outcome {
        cx.stop_listening();
        cx.listen::<StateChanged>(self.target.unwrap_or(cx.entity()));
        Ok(())
    }

    fn hear(&mut self, _: &mut NodeContext, heard: &Overheard) -> Outcome {
        // It also hears of the machines below its target.
        let is_awaited = |changed: &StateChanged| changed.machine == heard.at && changed.to == Some(self.state);
        self.has_been |= heard.event.get().is_some_and(is_awaited);
        Ok(())
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let current = cx.lookup(self.target.unwrap_or(cx.entity())).map(MachineStatus::current);
        if current.is_none() && !self.has_been {
            cx.complain("its target is missing, or has no `StateMachine`");
        }
        Ok(Progress::finished_if(self.has_been || current.is_none_or(|current| current == Some(self.state))))
    }
}

/// Puts a mode on top of the game's modes.
#[derive(Node, Clone, Debug)]
pub struct ChangeMode(pub StateChoice);

impl Node for ChangeMode {
    fn declare(access: &mut Access) {
        access.resource::<GameMode>();
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        ask(modes(cx)?, ControlMachine::Change(self.0.clone()), cx)
    }
}

/// Removes the game's current mode.
#[derive(Node, Clone, Copy, Debug, Default)]
pub struct RemoveMode;

impl Node for RemoveMode {
    fn declare(access: &mut Access) {
        access.resource::<GameMode>();
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        ask(modes(cx)?, ControlMachine::Remove, cx)
    }
}

/// Waits until the game is in a mode.
#[derive(Node, Clone, Copy, Debug)]
pub struct WaitForMode(pub StateKind);

impl Node for WaitForMode {
    fn declare(access: &mut Access) {
        access.resource::<GameMode>();
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        Ok(Progress::finished_if(cx.resource::<GameMode>().is_some_and(|mode| mode.current() == Some(self.0))))
    }
}
