//! One way to work an action.

use leveret_core::prelude::*;

use super::{Axis, Button, Device, GamepadButton, Key, MouseButton};

pub(super) const DEFAULT_DEAD_ZONE: f32 = 0.15;

/// What a binding listens to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Control {
    /// It holds the action down.
    Button(Button),
    /// It moves the action's axis.
    Axis(Axis),
}

impl Control {
    pub(super) fn buttons(self) -> impl Iterator<Item = Button> {
        let buttons = match self {
            Self::Button(only) => [Some(only), None, None, None],
            Self::Axis(Axis::Buttons(negative, positive)) => [Some(negative), Some(positive), None, None],
            Self::Axis(Axis::Cross(all)) => all.map(Some),
            Self::Axis(_) => [None; 4],
        };
        buttons.into_iter().flatten()
    }

    /// Whether the player cannot work `other` without working this.
    pub(super) fn overlaps(self, other: Self) -> bool {
        let has = |whole: Self, button| whole.buttons().any(|own| own == button) || whole.sweeps(button);
        let is_part = |whole, part| match (whole, part) {
            (Self::Axis(Axis::Mouse), Self::Axis(Axis::MouseX | Axis::MouseY)) => true,
            (Self::Axis(Axis::Stick(stick)), Self::Axis(Axis::StickX(same) | Axis::StickY(same))) => stick == same,
            _ => Self::buttons(part).any(|button| has(whole, button)),
        };
        self == other || is_part(self, other) || is_part(other, self)
    }

    /// Whether `button` is one direction of this wheel or stick.
    fn sweeps(self, button: Button) -> bool {
        let direction = if let Button::Gamepad(button) = button { button.direction() } else { None };
        match (self, direction) {
            (Self::Axis(Axis::Wheel), _) => {
                matches!(button, Button::Mouse(MouseButton::WheelUp | MouseButton::WheelDown))
            }
            (Self::Axis(Axis::Stick(stick)), Some((same, _))) => stick == same,
            (Self::Axis(Axis::StickX(stick)), Some((same, way))) => stick == same && way.x != 0.0,
            (Self::Axis(Axis::StickY(stick)), Some((same, way))) => stick == same && way.y != 0.0,
            _ => false,
        }
    }
}

/// Keys that must be down before a binding's button is pressed. Either side's counts. Mix them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
pub struct Modifiers(u8);

impl Modifiers {
    /// No key.
    pub const NONE: Self = Self(0);
    /// Control.
    pub const CTRL: Self = Self(1);
    /// Shift.
    pub const SHIFT: Self = Self(2);
    /// Alt, or Option.
    pub const ALT: Self = Self(4);
    /// The Windows key, or Command.
    pub const SUPER: Self = Self(8);

    /// Whether this has all of `other`.
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub(super) fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub(super) fn of(button: Button) -> Self {
        match button {
            Button::Key(Key::ControlLeft | Key::ControlRight) => Self::CTRL,
            Button::Key(Key::ShiftLeft | Key::ShiftRight) => Self::SHIFT,
            Button::Key(Key::AltLeft | Key::AltRight) => Self::ALT,
            Button::Key(Key::SuperLeft | Key::SuperRight) => Self::SUPER,
            _ => Self::NONE,
        }
    }
}

impl std::ops::BitOr for Modifiers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// One way to work an action. Make it from a button or an [`Axis`], or parse what a file would say: `Ctrl+S`.
///
/// It displays as a name fit to show, such as `Left mouse button`.
#[derive(Clone, Copy, Debug, PartialEq, Data)]
#[data(stored = String)]
#[non_exhaustive]
pub struct Binding {
    /// What it listens to.
    pub control: Control,
    /// What must be held first.
    pub modifiers: Modifiers,
    /// Multiplies what it gives the axis.
    pub scale: f32,
    /// Reverses it. Of two directions, only up and down are reversed.
    pub invert: bool,
    /// The share of a stick's or trigger's travel that counts for nothing. The default is 0.15.
    pub dead_zone: f32,
}

impl Binding {
    /// The same, with these modifiers.
    #[must_use]
    pub fn with(self, modifiers: Modifiers) -> Self {
        Self { modifiers, ..self }
    }

    /// What it is on.
    pub fn device(&self) -> Device {
        match self.control {
            Control::Axis(Axis::Stick(_) | Axis::StickX(_) | Axis::StickY(_)) => Device::Gamepad,
            control => control.buttons().next().map_or(Device::KeyboardAndMouse, Button::device),
        }
    }

    pub(super) fn factor(&self) -> Vec2 {
        let is_2d = matches!(self.control, Control::Axis(axis) if axis.is_2d());
        let sign = if self.invert { -1.0 } else { 1.0 };
        Vec2::new(if is_2d { 1.0 } else { sign }, sign) * self.usable_scale()
    }

    pub(super) fn usable_scale(&self) -> f32 {
        if self.scale.is_finite() { self.scale } else { 0.0 }
    }

    pub(super) fn usable_dead_zone(&self) -> f32 {
        if self.dead_zone.is_nan() { DEFAULT_DEAD_ZONE } else { self.dead_zone.clamp(0.0, 0.95) }
    }
}

impl From<Control> for Binding {
    fn from(control: Control) -> Self {
        Self { control, modifiers: Modifiers::NONE, scale: 1.0, invert: false, dead_zone: DEFAULT_DEAD_ZONE }
    }
}

impl From<Axis> for Binding {
    fn from(axis: Axis) -> Self {
        Control::Axis(axis).into()
    }
}

macro_rules! from_buttons {
    ($($button:ty),*) => {$(
        impl From<$button> for Binding {
            fn from(button: $button) -> Self {
                Control::Button(Into::into(button)).into()
            }
        }
    )*};
}
from_buttons!(Button, Key, MouseButton, GamepadButton);
