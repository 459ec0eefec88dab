//! What a menu of controls needs: listing, listening, conflicts and defaults.

use leveret_core::prelude::*;

use super::layout::Layout;
use super::live::Live;
use super::{Actions, Axis, Binding, Button, Control, Key, Modifiers, MouseButton};

/// How far the mouse must go before it is taken as meant.
const PIXELS_TO_CHOOSE: f32 = 100.0;

/// A binding that waits for the player to choose it.
#[derive(Clone, Debug)]
pub struct Listening {
    action: String,
    index: usize,
    /// What is replaced, or else the action's first binding. It says whether an axis is wanted.
    model: Option<Binding>,
    chosen: Vec<Button>,
    /// A modifier that is down. It is the choice itself if it comes up before another button goes down.
    lone_modifier: Option<Button>,
    moved: Vec2,
}

impl Listening {
    /// The action's name.
    pub fn action(&self) -> &str {
        &self.action
    }

    /// The place among the action's bindings.
    pub fn index(&self) -> usize {
        self.index
    }

    /// For an axis, what the next button will stand for: `negative` then `positive`, or `up`, `left`, `down`, `right`.
    pub fn direction(&self) -> Option<&'static str> {
        let directions: &[_] =
            if self.axis()?.is_2d() { &["up", "left", "down", "right"] } else { &["negative", "positive"] };
        directions.get(self.chosen.len()).copied()
    }

    fn axis(&self) -> Option<Axis> {
        if let Control::Axis(axis) = self.model?.control { Some(axis) } else { None }
    }

    /// The axis that `button` completes. One push of a stick, or turn of the wheel, chooses all of it.
    fn add_to_axis(&mut self, button: Button, is_2d: bool) -> Option<Axis> {
        let direction = if let Button::Gamepad(button) = button { button.direction() } else { None };
        match (direction, button) {
            (Some((stick, _)), _) if is_2d => return Some(Axis::Stick(stick)),
            (Some((stick, way)), _) => {
                return Some(if way.x == 0.0 { Axis::StickY(stick) } else { Axis::StickX(stick) });
            }
            (_, Button::Mouse(MouseButton::WheelUp | MouseButton::WheelDown)) => {
                return (!is_2d).then_some(Axis::Wheel);
            }
            _ if self.chosen.contains(&button) => {}
            _ => self.chosen.push(button),
        }
        match self.chosen[..] {
            [negative, positive] if !is_2d => Some(Axis::Buttons(negative, positive)),
            [up, left, down, right] => Some(Axis::Cross([up, left, down, right])),
            _ => None,
        }
    }
}

/// The player has chosen a binding, and it is in force.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rebound {
    /// The action's name.
    pub action: String,
    /// What was chosen.
    pub binding: Binding,
    /// The other actions that it works too. They keep their bindings.
    pub conflicts: Vec<String>,
}

impl Live {
    pub fn offer_press(&mut self, button: Button) {
        let Some(listening) = &mut self.listening else { return };
        match listening.axis() {
            _ if button == Key::Escape.into() => self.listening = None,
            Some(axis) => {
                if let Some(axis) = listening.add_to_axis(button, axis.is_2d()) {
                    self.choose(axis.into());
                }
            }
            None if Modifiers::of(button) != Modifiers::NONE => listening.lone_modifier = Some(button),
            None => self.choose(Binding::from(button).with(self.hardware.modifiers())),
        }
    }

    pub fn offer_release(&mut self, button: Button) {
        if self.listening.as_ref().is_some_and(|listening| listening.lone_modifier == Some(button)) {
            self.choose(button.into());
        }
    }

    /// The mouse can only take the place of the mouse, since it moves by accident.
    pub fn offer_motion(&mut self, pixels: Vec2) {
        let Some(listening) = &mut self.listening else { return };
        listening.moved += pixels;
        match listening.axis().filter(|_| listening.moved.length() >= PIXELS_TO_CHOOSE) {
            Some(Axis::Mouse) => self.choose(Axis::Mouse.into()),
            Some(Axis::MouseX | Axis::MouseY) => {
                let is_sideways = listening.moved.x.abs() > listening.moved.y.abs();
                self.choose(if is_sideways { Axis::MouseX } else { Axis::MouseY }.into());
            }
            _ => {}
        }
    }

    fn choose(&mut self, chosen: Binding) {
        let Some(Listening { action, index, model, .. }) = self.listening.take() else { return };
        // A scale for pixels would make no sense for a stick.
        let is_motion = |binding: &Binding| matches!(binding.control, Control::Axis(axis) if axis.is_motion());
        let model = model.filter(|model| is_motion(model) == is_motion(&chosen)).unwrap_or(chosen);
        let binding = Binding { control: chosen.control, modifiers: chosen.modifiers, ..model };
        let mut bindings = self.layout.bindings(&action).to_vec();
        if index < bindings.len() {
            bindings[index] = binding;
        } else if !bindings.contains(&binding) {
            bindings.push(binding);
        }
        let is_in_force = self.layout.actions.get(&action).is_some_and(|action| action.since.is_some());
        self.layout.set_bindings(&action, bindings);
        // It may be pressed again within this frame.
        if let Some(action) = self.layout.actions.get_mut(&action).filter(|_| is_in_force) {
            action.since.get_or_insert(self.hardware.presses);
        }
        let conflicts = self.layout.conflicts(&action, binding).map(str::to_owned).collect();
        self.rebound = Some(Rebound { action, binding, conflicts });
    }
}

impl Layout {
    fn bindings(&self, name: &str) -> &[Binding] {
        self.actions.get(name).map_or(&[], |action| &action.bindings)
    }

    fn set_bindings(&mut self, name: &str, bindings: Vec<Binding>) {
        match bindings == self.defaults(name) {
            true => self.rebound.remove(name),
            false => self.rebound.insert(name.to_owned(), bindings),
        };
        self.is_rebound = true;
        self.rebuild();
    }

    fn conflicts(&self, name: &str, binding: Binding) -> impl Iterator<Item = &str> {
        let context = self.actions.get(name).and_then(|action| action.context.as_ref());
        let clashes =
            move |other: &Binding| other.modifiers == binding.modifiers && other.control.overlaps(binding.control);
        let others = self.actions.iter().filter(move |(other, action)| {
            let can_meet = context.is_none() || action.context.is_none() || context == action.context.as_ref();
            *other != name && can_meet && action.bindings.iter().any(clashes)
        });
        others.map(|(other, _)| other.as_str())
    }
}

/// Changing bindings while playing. None of it is game state.
impl Actions {
    /// Every action, in the order of the alphabet.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.live.layout.actions.keys().map(String::as_str)
    }

    /// The context that an action is in.
    pub fn context_of(&self, name: &str) -> Option<&str> {
        self.live.layout.actions.get(name)?.context.as_deref()
    }

    /// What works an action now.
    pub fn bindings(&self, name: &str) -> &[Binding] {
        self.live.layout.bindings(name)
    }

    /// The binding to name in a prompt: the first on the [device last used](Self::last_device), or else the first.
    pub fn prompt(&self, name: &str) -> Option<&Binding> {
        let bindings = self.bindings(name);
        bindings.iter().find(|binding| binding.device() == self.last_device()).or(bindings.first())
    }

    /// The other actions that `binding` works, but for those in a different context from `name`'s.
    pub fn conflicts(&self, name: &str, binding: Binding) -> impl Iterator<Item = &str> {
        self.live.layout.conflicts(name, binding)
    }

    /// Replaces an action's bindings with the player's own, which [`Preferences`](crate::Preferences) then keeps.
    pub fn set_bindings(&mut self, name: &str, bindings: impl IntoIterator<Item = Binding>) {
        self.live.layout.set_bindings(name, bindings.into_iter().collect());
    }

    /// Gives an action the game's own bindings again.
    pub fn reset(&mut self, name: &str) {
        self.set_bindings(name, self.live.layout.defaults(name));
    }

    /// Gives every action the game's own bindings again.
    pub fn reset_all(&mut self) {
        let layout = &mut self.live.layout;
        layout.rebound.clear();
        layout.is_rebound = true;
        layout.rebuild();
    }

    /// Has what the player next presses or moves replace an action's binding at `index`, or join them if there is
    /// none there. Until then nothing is pressed. Escape, or losing focus, cancels.
    pub fn listen(&mut self, name: &str, index: usize) {
        let (bindings, defaults) = (self.bindings(name), self.live.layout.defaults(name));
        let model = bindings.get(index).or(bindings.first()).or(defaults.first()).copied();
        let (chosen, lone_modifier, moved) = Default::default();
        self.live.listening = Some(Listening { action: name.to_owned(), index, model, chosen, lone_modifier, moved });
        self.live.rebound = None;
    }

    /// What is being listened for, if anything is.
    pub fn listening(&self) -> Option<&Listening> {
        self.live.listening.as_ref()
    }

    /// Stops listening, and changes nothing.
    pub fn cancel_listening(&mut self) {
        self.live.listening = None;
    }

    /// What the last [`listen`](Self::listen) ended in, once.
    pub fn take_rebound(&mut self) -> Option<Rebound> {
        self.live.rebound.take()
    }
}
