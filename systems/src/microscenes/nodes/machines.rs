//! Nodes for state machines, and for the game's modes.

use std::time::Duration;

use leveret_core::Overheard;
use leveret_core::prelude::*;

use super::component_of;
use crate::microscenes::{Listing, Node, NodeContext, NodeTitle, Progress};
use crate::scripts::{Access, Outcome};
use crate::states::modes::{CurrentMode, GameModes};
use crate::states::{ControlMachine, MachineError, MachineStatus, StateChanged, StateChoice, StateKind, StateMachine};

/// The node finishes in the next tick, so that those after it see the change.
fn ask(machine: Entity, request: ControlMachine, cx: &mut NodeContext) -> Outcome<Progress> {
    cx.act_on(machine, |world, machine| Ok(request.carry_out(world, machine).map(drop)?));
    Ok(Progress::Sleeping(Duration::ZERO))
}

fn check_state(world: &World, machine: Entity, state: StateKind) -> Outcome {
    let is_allowed = component_of::<StateMachine>(world, machine)?.allows(state);
    if is_allowed { Ok(()) } else { Err(MachineError::NotAllowed(state).into()) }
}

const NO_MODES: &str = "the game has no modes. Give its root entity `GameModes`";

fn check_mode(world: &World, mode: StateKind) -> Outcome {
    check_state(world, world.query::<&GameModes>().next().ok_or(NO_MODES)?.0, mode)
}

fn modes(cx: &NodeContext) -> Outcome<Entity> {
    let root = cx.resource::<CurrentMode>().map(CurrentMode::root).filter(|&root| root != Entity::NONE);
    Ok(root.ok_or(NO_MODES)?)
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
    fn listing() -> Listing {
        Listing::new("States", '🔀')
    }

    fn title(&self, title: &mut NodeTitle) {
        title.text("Change").entity(self.target).text("to").value(self.state.kind());
    }

    fn check_in(&self, world: &World, graph: Entity) -> Outcome {
        check_state(world, self.target.unwrap_or(graph), self.state.kind())
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        ask(self.target.unwrap_or(cx.entity()), ControlMachine::Change(self.state.clone()), cx)
    }
}

target_node! {
    /// Removes a state machine's current state.
    RemoveState
}

impl Node for RemoveState {
    fn listing() -> Listing {
        Listing::new("States", '↩')
    }

    fn title(&self, title: &mut NodeTitle) {
        title.text("Remove the state of").entity(self.target);
    }

    fn check_in(&self, world: &World, graph: Entity) -> Outcome {
        component_of::<StateMachine>(world, self.target.unwrap_or(graph)).map(drop)
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        ask(self.target.unwrap_or(cx.entity()), ControlMachine::Remove, cx)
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
    fn listing() -> Listing {
        Listing::new("States", '⏳')
    }

    fn title(&self, title: &mut NodeTitle) {
        title.text("Wait for state").value(self.state);
        if self.target.is_some() {
            title.text("of").entity(self.target);
        }
    }

    fn declare(access: &mut Access) {
        access.lookup::<MachineStatus>();
    }

    fn check_in(&self, world: &World, graph: Entity) -> Outcome {
        check_state(world, self.target.unwrap_or(graph), self.state)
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
#[non_exhaustive]
pub struct ChangeMode(pub StateChoice);

impl From<StateChoice> for ChangeMode {
    fn from(mode: StateChoice) -> Self {
        Self(mode)
    }
}

impl Node for ChangeMode {
    fn listing() -> Listing {
        Listing::new("States/Modes", '🔀')
    }

    fn title(&self, title: &mut NodeTitle) {
        title.text("Change mode to").value(self.0.kind());
    }

    fn declare(access: &mut Access) {
        access.resource::<CurrentMode>();
    }

    fn check_in(&self, world: &World, _: Entity) -> Outcome {
        check_mode(world, self.0.kind())
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        ask(modes(cx)?, ControlMachine::Change(self.0.clone()), cx)
    }
}

macro_rules! removing_nodes {
    ($($(#[$doc:meta])* $name:ident $request:ident)*) => {$(
        $(#[$doc])*
        #[derive(Node, Clone, Copy, Debug, Default)]
        #[non_exhaustive]
        pub struct $name;

        impl Node for $name {
            fn listing() -> Listing {
                Listing::new("States/Modes", '↩')
            }

            fn declare(access: &mut Access) {
                access.resource::<CurrentMode>();
            }

            fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
                ask(modes(cx)?, ControlMachine::$request, cx)
            }
        }
    )*};
}
removing_nodes! {
    /// Removes the game's current mode.
    RemoveMode Remove
    /// Removes all of the game's modes.
    ClearModes Clear
}

/// Waits until the game is in a mode, however briefly.
#[derive(Node, Clone, Copy, Debug)]
#[data(from(StateKind))]
pub struct WaitForMode {
    /// The mode's name.
    pub mode: StateKind,
    #[data(internal)]
    wait: Option<WaitForState>,
}

impl From<StateKind> for WaitForMode {
    fn from(mode: StateKind) -> Self {
        Self { mode, wait: None }
    }
}

impl Node for WaitForMode {
    fn listing() -> Listing {
        Listing::new("States/Modes", '⏳')
    }

    fn title(&self, title: &mut NodeTitle) {
        title.text("Wait for mode").value(self.mode);
    }

    fn declare(access: &mut Access) {
        WaitForState::declare(access.resource::<CurrentMode>());
    }

    fn check_in(&self, world: &World, _: Entity) -> Outcome {
        check_mode(world, self.mode)
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        self.wait.insert(WaitForState::new(modes(cx)?, self.mode)).start(cx)
    }

    fn edited(&mut self, cx: &mut NodeContext) -> Outcome {
        self.start(cx).map(drop)
    }

    fn hear(&mut self, cx: &mut NodeContext, heard: &Overheard) -> Outcome {
        self.wait.iter_mut().try_for_each(|wait| wait.hear(cx, heard))
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        self.wait.as_mut().map_or(Ok(Progress::Finished), |wait| wait.update(cx))
    }
}
