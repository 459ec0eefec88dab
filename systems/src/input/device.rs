//! What a player can press and move.

use leveret_core::math::UVec2;
use leveret_core::prelude::*;

macro_rules! keys {
    ($($key:ident)*) => {
        /// A place on the keyboard, named for what it holds in the US layout.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Data)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The ", stringify!($key), " key.")] $key,)*
        }

        impl Key {
            pub(super) const ALL: &[Self] = &[$(Self::$key),*];
        }
    };
}

keys! {
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    ArrowLeft ArrowRight ArrowUp ArrowDown Home End PageUp PageDown Insert Delete
    Space Enter Escape Tab Backspace CapsLock Pause
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight
    Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
}

macro_rules! buttons {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $button:ident,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Data)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* $button,)*
        }

        impl $name {
            pub(super) const ALL: &[Self] = &[$(Self::$button),*];
        }
    };
}

buttons! {
    /// A button of the mouse.
    MouseButton {
        /// The main button.
        Left,
        /// The secondary button.
        Right,
        /// The wheel, pressed.
        Middle,
        /// The rear thumb button.
        Back,
        /// The front thumb button.
        Forward,
        /// A notch of the wheel away from the player, as a tap.
        WheelUp,
        /// A notch of the wheel towards the player, as a tap.
        WheelDown,
    }
}

buttons! {
    /// A place on a gamepad. Triggers and the directions of sticks also say how far they are pushed.
    GamepadButton {
        /// The lowest face button: A, or the cross.
        South,
        /// The right face button: B, or the circle.
        East,
        /// The left face button: X, or the square.
        West,
        /// The top face button: Y, or the triangle.
        North,
        /// The upper left shoulder button.
        LeftBumper,
        /// The upper right shoulder button.
        RightBumper,
        /// The left trigger.
        LeftTrigger,
        /// The right trigger.
        RightTrigger,
        /// The left of the middle buttons.
        Select,
        /// The right of the middle buttons.
        Start,
        /// Up on the directional pad.
        Up,
        /// Down on the directional pad.
        Down,
        /// Left on the directional pad.
        Left,
        /// Right on the directional pad.
        Right,
        /// The left stick, pressed in.
        LeftStickClick,
        /// The left stick, pushed up.
        LeftStickUp,
        /// The left stick, pushed down.
        LeftStickDown,
        /// The left stick, pushed left.
        LeftStickLeft,
        /// The left stick, pushed right.
        LeftStickRight,
        /// The right stick, pressed in.
        RightStickClick,
        /// The right stick, pushed up.
        RightStickUp,
        /// The right stick, pushed down.
        RightStickDown,
        /// The right stick, pushed left.
        RightStickLeft,
        /// The right stick, pushed right.
        RightStickRight,
    }
}

impl GamepadButton {
    /// The stick that it is a direction of, and which.
    pub(super) fn direction(self) -> Option<(Stick, Vec2)> {
        Some(match self {
            Self::LeftStickUp => (Stick::Left, Vec2::Y),
            Self::LeftStickDown => (Stick::Left, Vec2::NEG_Y),
            Self::LeftStickLeft => (Stick::Left, Vec2::NEG_X),
            Self::LeftStickRight => (Stick::Left, Vec2::X),
            Self::RightStickUp => (Stick::Right, Vec2::Y),
            Self::RightStickDown => (Stick::Right, Vec2::NEG_Y),
            Self::RightStickLeft => (Stick::Right, Vec2::NEG_X),
            Self::RightStickRight => (Stick::Right, Vec2::X),
            _ => return None,
        })
    }
}

/// One of a gamepad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Data)]
pub enum Stick {
    /// The one that usually moves.
    Left,
    /// The one that usually looks.
    Right,
}

/// Anything that is either down or up. It displays as a name fit to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Data)]
#[non_exhaustive]
pub enum Button {
    /// On the keyboard.
    Key(Key),
    /// On the mouse.
    Mouse(MouseButton),
    /// On any gamepad.
    Gamepad(GamepadButton),
}

impl Button {
    /// What it is on.
    pub fn device(self) -> Device {
        if let Self::Gamepad(_) = self { Device::Gamepad } else { Device::KeyboardAndMouse }
    }
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<GamepadButton> for Button {
    fn from(button: GamepadButton) -> Self {
        Self::Gamepad(button)
    }
}

/// Anything that gives a number, or two. It displays as a name fit to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Axis {
    /// -1 while the first is held and 1 while the second is.
    Buttons(Button, Button),
    /// Up, left, down and right, as a direction that is at most one long.
    Cross([Button; 4]),
    /// Pixels that the mouse moved to the right.
    MouseX,
    /// Pixels that the mouse moved down.
    MouseY,
    /// Pixels that the mouse moved to the right and up, which are a stick's directions too.
    Mouse,
    /// Notches that the wheel turned away from the player.
    Wheel,
    /// How far a stick is to the right.
    StickX(Stick),
    /// How far a stick is up.
    StickY(Stick),
    /// How far a stick is to the right and up.
    Stick(Stick),
}

impl Axis {
    /// A pair of buttons.
    pub fn buttons(negative: impl Into<Button>, positive: impl Into<Button>) -> Self {
        Self::Buttons(negative.into(), positive.into())
    }

    /// Four buttons, in the order of W, A, S and D.
    pub fn cross<B: Into<Button>>(up: B, left: B, down: B, right: B) -> Self {
        Self::Cross([up, left, down, right].map(Into::into))
    }

    /// Whether it gives a distance moved, and not a position.
    pub(super) fn is_motion(self) -> bool {
        matches!(self, Self::MouseX | Self::MouseY | Self::Mouse | Self::Wheel)
    }

    pub(super) fn is_2d(self) -> bool {
        matches!(self, Self::Cross(_) | Self::Mouse | Self::Stick(_))
    }
}

/// A kind of device, for choosing which prompts to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// Either of the two.
    #[default]
    KeyboardAndMouse,
    /// Any gamepad.
    Gamepad,
}

/// Something the player did. A window feeds these to [`Actions`](super::Actions), and so can a test.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A button went down. Repeats are ignored. A gamepad's counts as gamepad 0's, pushed all the way.
    Pressed(Button),
    /// A button came up.
    Released(Button),
    /// The mouse moved by this many pixels, to the right and down.
    MouseMoved(Vec2),
    /// The wheel turned by this many notches.
    WheelTurned(f32),
    /// The cursor is at this pixel of the window, or is gone from it.
    CursorAt(Option<Vec2>),
    /// The window has this size in pixels.
    Resized(UVec2),
    /// On the gamepad with this number, a button is pushed this far, from 0 to 1.
    GamepadPushed(u32, GamepadButton, f32),
    /// On the gamepad with this number, a stick is this far to the right and up, before any dead zone.
    StickMoved(u32, Stick, Vec2),
    /// The gamepad with this number is there.
    GamepadPlugged(u32),
    /// The gamepad with this number is gone, and all that it held is released.
    GamepadUnplugged(u32),
    /// The window will not hear of releases, so everything counts as released.
    FocusLost,
}
