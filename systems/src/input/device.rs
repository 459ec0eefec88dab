//! What a player can press and move.

use leveret_core::prelude::*;

macro_rules! keys {
    ($($key:ident)*) => {
        /// A place on the keyboard, named for what it holds in the US layout.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Data)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The ", stringify!($key), " key.")] $key,)*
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

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Data)]
#[non_exhaustive]
pub enum MouseButton {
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
}

/// Anything that is either down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Data)]
#[non_exhaustive]
pub enum Button {
    /// On the keyboard.
    Key(Key),
    /// On the mouse.
    Mouse(MouseButton),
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

/// Anything that gives a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Axis {
    /// -1 while the first is held and 1 while the second is.
    Buttons(Button, Button),
    /// Pixels that the cursor moved to the right.
    MouseX,
    /// Pixels that the cursor moved down.
    MouseY,
    /// Notches that the wheel turned away from the player.
    Wheel,
}

impl Axis {
    /// A pair of keys or mouse buttons.
    pub fn buttons(negative: impl Into<Button>, positive: impl Into<Button>) -> Self {
        Self::Buttons(negative.into(), positive.into())
    }
}

/// Something the player did. A window feeds these to [`Actions`](super::Actions), and so can a test.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A button went down. Repeats are ignored.
    Pressed(Button),
    /// A button came up.
    Released(Button),
    /// The cursor moved by this many pixels.
    MouseMoved(Vec2),
    /// The wheel turned by this many notches.
    WheelTurned(f32),
    /// The window will not hear of releases, so everything counts as released.
    FocusLost,
}
