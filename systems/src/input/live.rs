//! Turns what the player did since the last frame into the signals of actions.

use leveret_core::prelude::*;

use super::frame::InputFrame;
use super::hardware::{Hardware, Press};
use super::layout::Layout;
use super::rebinding::{Listening, Rebound};
use super::{Axis, Binding, Button, Control, Device, GamepadButton, InputEvent, Modifiers, MouseButton};

/// A nudge of the desk should not change the prompts.
const PIXELS_OF_USE: f32 = 3.0;

#[derive(Clone, Default)]
pub(super) struct Live {
    pub layout: Layout,
    pub hardware: Hardware,
    pub events: Vec<InputEvent>,
    pub last_device: Device,
    pub listening: Option<Listening>,
    pub rebound: Option<Rebound>,
    /// What a touchpad has scrolled towards a whole notch.
    part_notch: f32,
}

impl Live {
    pub fn fill(&mut self, frame: &mut InputFrame) {
        self.follow_buttons(frame);
        for position in 0..self.events.len() {
            self.hear(self.events[position], frame);
        }
        self.events.clear();
        for (name, action) in &self.layout.actions {
            let is_heard = action.since.is_some() && self.listening.is_none();
            frame.signal(name).level = if is_heard { self.level(&action.bindings) } else { Vec2::ZERO };
        }
    }

    /// Two keys for one direction are no faster than one.
    fn level(&self, bindings: &[Binding]) -> Vec2 {
        let (mut sum, mut most) = (Vec2::ZERO, 0.0_f32);
        for binding in bindings {
            let level = self.hardware.level(binding);
            if level != Vec2::ZERO {
                sum += level * binding.factor();
                most = most.max(binding.usable_scale().abs());
            }
        }
        sum.clamp_length_max(most)
    }

    fn hear(&mut self, event: InputEvent, frame: &mut InputFrame) {
        match event {
            InputEvent::Pressed(Button::Gamepad(button)) => self.hear(InputEvent::GamepadPushed(0, button, 1.0), frame),
            InputEvent::Released(Button::Gamepad(button)) => {
                self.hear(InputEvent::GamepadPushed(0, button, 0.0), frame)
            }
            InputEvent::Pressed(button) => self.set(button, true, frame),
            InputEvent::Released(button) => self.set(button, false, frame),
            InputEvent::MouseMoved(pixels) if pixels.is_finite() => self.move_mouse(pixels, frame),
            InputEvent::WheelTurned(notches) if notches.is_finite() => self.turn_wheel(notches, frame),
            InputEvent::CursorAt(position) => frame.cursor = position.filter(|position| position.is_finite()),
            InputEvent::Resized(size) => frame.window_size = size,
            InputEvent::GamepadPushed(number, button, amount) if amount.is_finite() => {
                self.hardware.gamepad(number).pushed[button as usize] = amount;
                self.follow_gamepads(frame);
            }
            InputEvent::StickMoved(number, stick, position) if position.is_finite() => {
                self.hardware.gamepad(number).sticks[stick as usize] = position.clamp(Vec2::NEG_ONE, Vec2::ONE);
                self.follow_gamepads(frame);
            }
            InputEvent::GamepadPlugged(number) => _ = self.hardware.gamepad(number),
            InputEvent::GamepadUnplugged(number) => {
                self.hardware.gamepads.retain(|gamepad| gamepad.number != number);
                self.follow_gamepads(frame);
            }
            InputEvent::FocusLost => {
                self.hardware.release_all();
                self.listening = None;
                self.follow_buttons(frame);
            }
            InputEvent::MouseMoved(_)
            | InputEvent::WheelTurned(_)
            | InputEvent::GamepadPushed(..)
            | InputEvent::StickMoved(..) => {}
        }
    }

    fn follow_gamepads(&mut self, frame: &mut InputFrame) {
        for &button in GamepadButton::ALL {
            self.set(button.into(), self.hardware.is_pushed(button), frame);
        }
    }

    fn set(&mut self, button: Button, is_down: bool, frame: &mut InputFrame) {
        if self.hardware.press_of(button).is_some() == is_down {
            return;
        }
        if is_down {
            let works = |control: Control| control.buttons().any(|own| own == button);
            let chord = self.listening.is_none().then(|| self.chord(works));
            self.offer_press(button);
            self.hardware.down.push(Press { button, serial: self.hardware.presses, chord });
            self.hardware.presses += 1;
            self.last_device = button.device();
        } else {
            self.hardware.down.retain(|press| press.button != button);
            self.offer_release(button);
        }
        self.follow_buttons(frame);
    }

    /// Of the bindings in force that a control works, those that ask for the most of the modifiers now held win.
    fn chord(&self, works: impl Fn(Control) -> bool) -> Modifiers {
        let held = self.hardware.modifiers();
        let bindings = self.layout.in_force().filter(|(_, binding)| works(binding.control));
        let chords = bindings.map(|(_, binding)| binding.modifiers).filter(|&chord| held.contains(chord));
        chords.max_by_key(|chord| chord.count()).unwrap_or_default()
    }

    fn follow_buttons(&self, frame: &mut InputFrame) {
        for (name, action) in &self.layout.actions {
            let holds = |since| action.bindings.iter().any(|binding| self.hardware.holds(binding, since));
            frame.signal(name).hold(action.since.is_some_and(holds));
        }
        for (_, signal) in frame.signals.iter_mut().filter(|(name, _)| !self.layout.actions.contains_key(*name)) {
            signal.hold(false);
            signal.level = Vec2::ZERO;
        }
    }

    fn move_mouse(&mut self, pixels: Vec2, frame: &mut InputFrame) {
        if pixels.length() >= PIXELS_OF_USE {
            self.last_device = Device::KeyboardAndMouse;
        }
        self.travel(frame, |axis| match axis {
            Axis::MouseX => Some(Vec2::new(pixels.x, 0.0)),
            Axis::MouseY => Some(Vec2::new(pixels.y, 0.0)),
            Axis::Mouse => Some(Vec2::new(pixels.x, -pixels.y)),
            _ => None,
        });
        self.offer_motion(pixels);
    }

    fn turn_wheel(&mut self, notches: f32, frame: &mut InputFrame) {
        self.travel(frame, |axis| (axis == Axis::Wheel).then_some(Vec2::new(notches, 0.0)));
        self.part_notch = if self.part_notch * notches < 0.0 { notches } else { self.part_notch + notches };
        if self.part_notch.abs() >= 1.0 {
            let button = if notches > 0.0 { MouseButton::WheelUp } else { MouseButton::WheelDown };
            self.part_notch = 0.0;
            self.set(button.into(), true, frame);
            self.set(button.into(), false, frame);
        }
    }

    fn travel(&self, frame: &mut InputFrame, along: impl Fn(Axis) -> Option<Vec2>) {
        let distance = |control| if let Control::Axis(axis) = control { along(axis) } else { None };
        let chord = self.listening.is_none().then(|| self.chord(|control| distance(control).is_some()));
        for (name, binding) in self.layout.in_force().filter(|(_, binding)| Some(binding.modifiers) == chord) {
            if let Some(distance) = distance(binding.control) {
                frame.signal(name).tally.travel += distance * binding.factor();
            }
        }
    }
}
