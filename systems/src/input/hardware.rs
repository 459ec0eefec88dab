//! What is down on the player's devices, and what that makes of a binding.

use leveret_core::prelude::*;

use super::{Axis, Binding, Button, Control, GamepadButton, Modifiers, Stick};

/// A trigger or stick goes down beyond the first and up below the second, so that a tremble is not many presses.
const PRESSED_ABOVE: f32 = 0.55;
const RELEASED_BELOW: f32 = 0.4;

/// A button that is down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    pub button: Button,
    /// How many presses came before it.
    pub serial: u64,
    /// The modifiers of the bindings that it works, as decided when it went down. With `None` it works none.
    pub chord: Option<Modifiers>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Gamepad {
    pub number: u32,
    pub pushed: [f32; GamepadButton::ALL.len()],
    pub sticks: [Vec2; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Hardware {
    pub down: Vec<Press>,
    pub presses: u64,
    pub gamepads: Vec<Gamepad>,
}

impl Hardware {
    pub fn gamepad(&mut self, number: u32) -> &mut Gamepad {
        let position = self.gamepads.iter().position(|gamepad| gamepad.number == number).unwrap_or_else(|| {
            self.gamepads.push(Gamepad { number, ..Gamepad::default() });
            self.gamepads.len() - 1
        });
        &mut self.gamepads[position]
    }

    pub fn release_all(&mut self) {
        self.down.clear();
        self.gamepads
            .iter_mut()
            .for_each(|gamepad| *gamepad = Gamepad { number: gamepad.number, ..Gamepad::default() });
    }

    pub fn press_of(&self, button: Button) -> Option<&Press> {
        self.down.iter().find(|press| press.button == button)
    }

    pub fn modifiers(&self) -> Modifiers {
        self.down.iter().fold(Modifiers::NONE, |all, press| all | Modifiers::of(press.button))
    }

    /// Whether a gamepad's button should now count as down.
    pub fn is_pushed(&self, button: GamepadButton) -> bool {
        let threshold = if self.press_of(button.into()).is_some() { RELEASED_BELOW } else { PRESSED_ABOVE };
        self.push(button, 0.0) > threshold
    }

    /// Of all gamepads, the one that is pushed furthest counts. The dead zone is round, and the rest is stretched
    /// so that the stick still starts from 0.
    fn stick(&self, stick: Stick, dead_zone: f32) -> Vec2 {
        let positions = self.gamepads.iter().map(|gamepad| gamepad.sticks[stick as usize]);
        let position = positions.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default();
        position.normalize_or_zero() * beyond(position.length(), dead_zone)
    }

    fn push(&self, button: GamepadButton, dead_zone: f32) -> f32 {
        let pushed = self.gamepads.iter().map(|gamepad| gamepad.pushed[button as usize]).fold(0.0, f32::max);
        let leant = button.direction().map_or(0.0, |(stick, way)| self.stick(stick, dead_zone).dot(way));
        beyond(pushed, dead_zone).max(leant)
    }

    /// Whether a press that came no earlier than `since` holds the binding down.
    pub fn holds(&self, binding: &Binding, since: u64) -> bool {
        let Control::Button(button) = binding.control else { return false };
        self.press_of(button).is_some_and(|press| press.serial >= since && press.chord == Some(binding.modifiers))
    }

    /// Where the binding points, before its scale.
    pub fn level(&self, binding: &Binding) -> Vec2 {
        let (dead_zone, has_modifiers) = (binding.usable_dead_zone(), self.modifiers().contains(binding.modifiers));
        let amount = |button| match (self.press_of(button), button) {
            (Some(press), _) if press.chord != Some(binding.modifiers) => 0.0,
            (_, Button::Gamepad(button)) if has_modifiers => self.push(button, dead_zone),
            (press, _) => f32::from(press.is_some()),
        };
        let stick = |stick| if has_modifiers { self.stick(stick, dead_zone) } else { Vec2::ZERO };
        match binding.control {
            Control::Button(button) => Vec2::new(amount(button), 0.0),
            Control::Axis(Axis::Buttons(negative, positive)) => Vec2::new(amount(positive) - amount(negative), 0.0),
            Control::Axis(Axis::Cross(buttons)) => {
                let [up, left, down, right] = buttons.map(amount);
                Vec2::new(right - left, up - down).clamp_length_max(1.0)
            }
            Control::Axis(Axis::Stick(which)) => stick(which),
            Control::Axis(Axis::StickX(which)) => Vec2::new(stick(which).x, 0.0),
            Control::Axis(Axis::StickY(which)) => Vec2::new(stick(which).y, 0.0),
            Control::Axis(Axis::MouseX | Axis::MouseY | Axis::Mouse | Axis::Wheel) => Vec2::ZERO,
        }
    }
}

fn beyond(amount: f32, dead_zone: f32) -> f32 {
    ((amount - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}
