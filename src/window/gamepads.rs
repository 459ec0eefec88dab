//! Translates gilrs's events into Leveret's.

use std::collections::BTreeMap;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, Button, EventType, Filter, GamepadId, Gilrs, GilrsBuilder};
use leveret_core::math::Vec2;
use leveret_systems::input::{GamepadButton, InputEvent, Stick};

pub(super) struct Gamepads {
    gilrs: Gilrs,
    translator: Translator,
}

impl Gamepads {
    /// Tells `hear` of those that are there already. Fails with a warning.
    pub(super) fn open(hear: impl FnMut(InputEvent)) -> Result<Self, String> {
        // Dead zones belong to bindings, so gilrs must not apply its own first.
        let builder =
            GilrsBuilder::new().with_default_filters(false).with_force_feedback(false).set_update_state(false);
        let gilrs = builder.build().map_err(|cause| format!("gamepads will not work: {cause}"))?;
        gilrs.gamepads().map(|(id, _)| InputEvent::GamepadPlugged(number(id))).for_each(hear);
        Ok(Self { gilrs, translator: Translator::default() })
    }

    pub(super) fn poll(&mut self, is_focused: bool, mut hear: impl FnMut(InputEvent)) {
        while let Some(event) = self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs) {
            self.gilrs.update(&event);
            self.translator.translate(number(event.id), event.event, is_focused).into_iter().for_each(&mut hear);
        }
    }
}

fn number(id: GamepadId) -> u32 {
    usize::from(id) as u32
}

/// gilrs tells of a stick one direction at a time.
#[derive(Default)]
struct Translator(BTreeMap<u32, [Vec2; 2]>);

impl Translator {
    /// Unlike keys, a gamepad is heard by every program, so it is ignored while another has the focus.
    fn translate(&mut self, number: u32, event: EventType, is_focused: bool) -> Option<InputEvent> {
        let input = match event {
            EventType::Connected => return Some(InputEvent::GamepadPlugged(number)),
            EventType::Disconnected => {
                self.0.remove(&number);
                return Some(InputEvent::GamepadUnplugged(number));
            }
            // One of these comes with every press and release too.
            EventType::ButtonChanged(theirs, amount, _) => InputEvent::GamepadPushed(number, button(theirs)?, amount),
            EventType::AxisChanged(axis, amount, _) => {
                let (stick, direction) = match axis {
                    Axis::LeftStickX => (Stick::Left, 0),
                    Axis::LeftStickY => (Stick::Left, 1),
                    Axis::RightStickX => (Stick::Right, 0),
                    Axis::RightStickY => (Stick::Right, 1),
                    _ => return None,
                };
                let position = &mut self.0.entry(number).or_default()[stick as usize];
                position[direction] = amount;
                InputEvent::StickMoved(number, stick, *position)
            }
            _ => return None,
        };
        is_focused.then_some(input)
    }
}

fn button(theirs: Button) -> Option<GamepadButton> {
    Some(match theirs {
        Button::South => GamepadButton::South,
        Button::East => GamepadButton::East,
        Button::West => GamepadButton::West,
        Button::North => GamepadButton::North,
        Button::LeftTrigger => GamepadButton::LeftBumper,
        Button::RightTrigger => GamepadButton::RightBumper,
        Button::LeftTrigger2 => GamepadButton::LeftTrigger,
        Button::RightTrigger2 => GamepadButton::RightTrigger,
        Button::Select => GamepadButton::Select,
        Button::Start => GamepadButton::Start,
        Button::LeftThumb => GamepadButton::LeftStickClick,
        Button::RightThumb => GamepadButton::RightStickClick,
        Button::DPadUp => GamepadButton::Up,
        Button::DPadDown => GamepadButton::Down,
        Button::DPadLeft => GamepadButton::Left,
        Button::DPadRight => GamepadButton::Right,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use EventType::{AxisChanged, ButtonChanged, Disconnected};
    use InputEvent::{GamepadPushed, GamepadUnplugged, StickMoved};

    use super::*;

    #[test]
    fn each_gamepads_sticks_are_put_together_and_only_plugs_are_heard_without_focus() {
        let (mut translator, code) = (Translator::default(), Button::South.to_nec().unwrap());
        let left = |number, x, y| Some(StickMoved(number, Stick::Left, Vec2::new(x, y)));
        let trigger = Some(GamepadPushed(1, GamepadButton::LeftTrigger, 0.3));
        for (number, event, is_focused, expected) in [
            (0, AxisChanged(Axis::LeftStickX, 0.5, code), false, None),
            (1, AxisChanged(Axis::LeftStickY, 0.2, code), true, left(1, 0.0, 0.2)),
            (0, AxisChanged(Axis::LeftStickY, -1.0, code), true, left(0, 0.5, -1.0)),
            (0, Disconnected, false, Some(GamepadUnplugged(0))),
            (0, AxisChanged(Axis::LeftStickY, 0.1, code), true, left(0, 0.0, 0.1)),
            (1, ButtonChanged(Button::LeftTrigger2, 0.3, code), true, trigger),
            (1, ButtonChanged(Button::Unknown, 1.0, code), true, None),
        ] {
            assert_eq!(translator.translate(number, event, is_focused), expected, "{event:?}");
        }
    }
}
