//! Translates winit's events into Leveret's.

use leveret_core::math::Vec2;
use leveret_systems::input::{Button, InputEvent, Key, MouseButton};
use winit::event::{self, ElementState, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

/// Touchpads scroll in pixels, and wheels in notches.
const PIXELS_PER_NOTCH: f32 = 40.0;

#[derive(Default)]
pub(super) struct InputTranslator {
    pub(super) cursor: Option<Vec2>,
}

impl InputTranslator {
    pub(super) fn translate(&mut self, event: &WindowEvent) -> [Option<InputEvent>; 2] {
        let before = self.cursor;
        [self.deed(event), (self.cursor != before).then_some(InputEvent::CursorAt(self.cursor))]
    }

    fn deed(&mut self, event: &WindowEvent) -> Option<InputEvent> {
        Some(match *event {
            // Synthetic presses are keys that were already down in another window.
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } if !event.repeat => {
                let PhysicalKey::Code(code) = event.physical_key else { return None };
                button_event(key(code)?.into(), event.state)
            }
            WindowEvent::MouseInput { button, state, .. } => button_event(mouse_button(button)?.into(), state),
            WindowEvent::CursorMoved { position, .. } => {
                let position = Vec2::new(position.x as f32, position.y as f32);
                InputEvent::MouseMoved(position - self.cursor.replace(position)?)
            }
            WindowEvent::CursorLeft { .. } => {
                self.cursor = None;
                return None;
            }
            WindowEvent::MouseWheel { delta, .. } => InputEvent::WheelTurned(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches,
                MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
            }),
            WindowEvent::Focused(false) => InputEvent::FocusLost,
            _ => return None,
        })
    }
}

fn button_event(button: Button, state: ElementState) -> InputEvent {
    match state {
        ElementState::Pressed => InputEvent::Pressed(button),
        ElementState::Released => InputEvent::Released(button),
    }
}

fn mouse_button(button: event::MouseButton) -> Option<MouseButton> {
    Some(match button {
        event::MouseButton::Left => MouseButton::Left,
        event::MouseButton::Right => MouseButton::Right,
        event::MouseButton::Middle => MouseButton::Middle,
        event::MouseButton::Back => MouseButton::Back,
        event::MouseButton::Forward => MouseButton::Forward,
        event::MouseButton::Other(_) => return None,
    })
}

fn key(code: KeyCode) -> Option<Key> {
    macro_rules! translate {
        (renamed: $($theirs:ident $ours:ident)*; same: $($same:ident)*) => {
            match code {
                $(KeyCode::$theirs => Some(Key::$ours),)*
                $(KeyCode::$same => Some(Key::$same),)*
                _ => None,
            }
        };
    }
    translate! {
        renamed:
        KeyA A KeyB B KeyC C KeyD D KeyE E KeyF F KeyG G KeyH H KeyI I KeyJ J KeyK K KeyL L KeyM M
        KeyN N KeyO O KeyP P KeyQ Q KeyR R KeyS S KeyT T KeyU U KeyV V KeyW W KeyX X KeyY Y KeyZ Z;
        same:
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        ArrowLeft ArrowRight ArrowUp ArrowDown Home End PageUp PageDown Insert Delete
        Space Enter Escape Tab Backspace CapsLock Pause
        ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight
        Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
        Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
        NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
    }
}
