//! The state of each action.
//!
//! A frame has one `update` and any number of fixed steps, so each of the two keeps its own tally
//! of what it has not yet seen. A phase begins by making its tally the visible one.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use leveret_core::prelude::*;

use super::{Axis, Button, InputEvent};

/// What happened to an action over some time.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    pressed: bool,
    released: bool,
    travel: f32,
}

#[derive(Clone, Debug, Default)]
struct Action {
    buttons: Vec<Button>,
    axes: Vec<Axis>,
    held: bool,
    /// Where its pairs of buttons point, from -1 to 1.
    level: f32,
    visible: Tally,
    unseen_by_step: Tally,
    unseen_by_update: Tally,
}

impl Action {
    fn record(&mut self, change: impl Fn(&mut Tally)) {
        change(&mut self.unseen_by_step);
        change(&mut self.unseen_by_update);
    }

    fn follow(&mut self, down: &BTreeSet<Button>) {
        let held = self.buttons.iter().any(|button| down.contains(button));
        match (self.held, held) {
            (false, true) => self.record(|tally| tally.pressed = true),
            (true, false) => self.record(|tally| tally.released = true),
            _ => {}
        }
        self.held = held;
        let pull = |button| f32::from(down.contains(button));
        let levels = self.axes.iter().map(|axis| match axis {
            Axis::Buttons(negative, positive) => pull(positive) - pull(negative),
            _ => 0.0,
        });
        self.level = levels.sum::<f32>().clamp(-1.0, 1.0);
    }
}

/// The player's intent, by name. Bind buttons and axes to names, and read the names in systems.
///
/// A press is seen by exactly one `update` (and its `late_update`) and by exactly one
/// `fixed_update`, however short it was and however many steps the frame has. A name with
/// nothing bound to it is never pressed.
///
/// It is transient: loading a save changes neither the bindings nor what is held.
///
/// ```
/// use leveret_systems::input::{Actions, Axis, Key, MouseButton};
///
/// let mut actions = Actions::default();
/// actions
///     .bind("fire", Key::Space)
///     .bind("fire", MouseButton::Left)
///     .bind_axis("steer", Axis::buttons(Key::A, Key::D));
/// assert!(!actions.held("fire"));
/// ```
#[derive(Clone, Debug, Default, Resource)]
#[data(transient)]
pub struct Actions {
    by_name: BTreeMap<String, Action>,
    down: BTreeSet<Button>,
}

impl Actions {
    /// Adds a button to an action, which is held while any of its buttons is.
    pub fn bind(&mut self, name: &str, button: impl Into<Button>) -> &mut Self {
        self.by_name.entry(name.to_owned()).or_default().buttons.push(button.into());
        self
    }

    /// Adds a source to an axis.
    pub fn bind_axis(&mut self, name: &str, axis: Axis) -> &mut Self {
        self.by_name.entry(name.to_owned()).or_default().axes.push(axis);
        self
    }

    /// Whether the action is down now.
    pub fn held(&self, name: &str) -> bool {
        self.by_name.get(name).is_some_and(|action| action.held)
    }

    /// Whether the action went down since this phase last ran.
    pub fn pressed(&self, name: &str) -> bool {
        self.by_name.get(name).is_some_and(|action| action.visible.pressed)
    }

    /// Whether the action came up since this phase last ran.
    pub fn released(&self, name: &str) -> bool {
        self.by_name.get(name).is_some_and(|action| action.visible.released)
    }

    /// Where the axis's buttons point, from -1 to 1, plus how far its mouse or wheel moved since
    /// this phase last ran.
    pub fn axis(&self, name: &str) -> f32 {
        self.by_name.get(name).map_or(0.0, |action| action.level + action.visible.travel)
    }

    /// Takes in something that the player did, between frames.
    pub fn feed(&mut self, event: InputEvent) {
        match event {
            InputEvent::Pressed(button) => _ = self.down.insert(button),
            InputEvent::Released(button) => _ = self.down.remove(&button),
            InputEvent::FocusLost => self.down.clear(),
            InputEvent::WheelTurned(notches) => self.travel(Axis::Wheel, notches),
            InputEvent::MouseMoved(pixels) => {
                self.travel(Axis::MouseX, pixels.x);
                self.travel(Axis::MouseY, pixels.y);
            }
        }
        for action in self.by_name.values_mut() {
            action.follow(&self.down);
        }
    }

    fn travel(&mut self, axis: Axis, distance: f32) {
        for action in self.by_name.values_mut().filter(|action| action.axes.contains(&axis)) {
            action.record(|tally| tally.travel += distance);
        }
    }

    pub(super) fn begin_step(&mut self) {
        for action in self.by_name.values_mut() {
            action.visible = take(&mut action.unseen_by_step);
        }
    }

    pub(super) fn begin_update(&mut self) {
        for action in self.by_name.values_mut() {
            action.visible = take(&mut action.unseen_by_update);
        }
    }
}
