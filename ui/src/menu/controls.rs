//! The rows in which the player changes bindings.

use leveret_systems::input::{Actions, Binding, Device};

use crate::navigation::{self, is_menu_action};
use crate::wording::Wording;
use crate::{Readout, Text, buttons};

/// For each device.
const MOST_COLUMNS: usize = 2;
/// In seconds. A gamepad has no Escape to give up with.
const PATIENCE: f32 = 8.0;

/// A device, and which of an action's bindings on it.
#[derive(Clone, Copy)]
pub(super) struct Column(Device, usize);

#[derive(Clone)]
pub(super) struct Cell {
    pub words: Option<String>,
    /// Another action that it works too.
    pub conflict: Option<String>,
    device: Device,
    /// Among the action's bindings, or just past them.
    index: usize,
}

pub(super) fn game_actions(actions: &Actions) -> impl Iterator<Item = &str> {
    actions.names().filter(|name| !is_menu_action(name))
}

pub(super) fn columns(actions: &Actions, names: &[&str]) -> Vec<Column> {
    let columns = [Device::KeyboardAndMouse, Device::Gamepad].into_iter().flat_map(|device| {
        let count = |name: &&str| actions.bindings(name).iter().filter(|binding| binding.device() == device).count();
        (0..names.iter().map(count).max().unwrap_or(0).clamp(1, MOST_COLUMNS)).map(move |nth| Column(device, nth))
    });
    columns.collect()
}

impl Column {
    pub fn title(self, wording: Wording) -> String {
        wording.translator.word(if self.0 == Device::Gamepad { "leveret-gamepad" } else { "leveret-keyboard" })
    }

    pub fn cell(self, wording: Wording, actions: &Actions, action: &str) -> Cell {
        let (Self(device, nth), bindings) = (self, actions.bindings(action));
        let found = bindings.iter().enumerate().filter(|(_, binding)| binding.device() == device).nth(nth);
        // The game's actions and a menu's are never in force together.
        let can_meet = |other: &&str| is_menu_action(other) == is_menu_action(action);
        Cell {
            words: found.map(|(_, binding)| buttons::binding_name(wording.translator, binding)),
            conflict: found.and_then(|(_, &binding)| actions.conflicts(action, binding).find(can_meet)).map(Into::into),
            device,
            index: found.map_or(bindings.len(), |(index, _)| index),
        }
    }
}

impl Cell {
    /// `label` gives what the page calls an action.
    pub fn hint(&self, wording: Wording, action: &str, label: impl Fn(&str) -> String) -> Text {
        let listening = wording.world.resource::<Actions>().and_then(Actions::listening);
        match (listening.map(|listening| listening.direction()), &self.conflict) {
            (Some(Some(way)), _) => {
                Text::message("leveret-listening-direction").with("action", label(action)).with("direction", way)
            }
            (Some(None), _) => Text::message("leveret-listening").with("action", label(action)),
            (None, Some(other)) => Text::message("leveret-conflict").with("action", label(other)),
            (None, None) => {
                Text::message("leveret-rebind-hint").with("clear", Readout::Binding(navigation::CLEAR.into()))
            }
        }
    }

    pub fn clear(&self, actions: &mut Actions, action: &str) {
        let others = actions.bindings(action).iter().enumerate().filter(|(index, _)| *index != self.index);
        let others = Vec::from_iter(others.map(|(_, &binding)| binding));
        // The player would be shut in, in this run and all later ones.
        if !is_menu_action(action) || others.iter().any(|binding| binding.device() == self.device) {
            actions.set_bindings(action, others);
        }
    }

    pub fn listen(&self, actions: &mut Actions, action: String) -> Rebinding {
        actions.listen(&action, self.index);
        Rebinding { before: actions.bindings(&action).to_vec(), action, device: self.device, seconds_left: PATIENCE }
    }
}

/// A cell that waits for the player's button.
pub(super) struct Rebinding {
    action: String,
    before: Vec<Binding>,
    device: Device,
    seconds_left: f32,
}

impl Rebinding {
    /// Returns whether it goes on. A button of the other device gives up, rather than take this one's place.
    pub fn follow(&mut self, actions: &mut Actions, dt: f32) -> bool {
        if actions.take_rebound().is_some_and(|rebound| rebound.binding.device() != self.device) {
            actions.set_bindings(&self.action, self.before.iter().copied());
        }
        self.seconds_left -= dt;
        // One of several directions may take its time.
        if self.seconds_left <= 0.0 && actions.listening().is_some_and(|listening| is_first(listening.direction())) {
            actions.cancel_listening();
        }
        actions.listening().is_some()
    }
}

fn is_first(direction: Option<&str>) -> bool {
    matches!(direction, None | Some("up" | "negative"))
}
