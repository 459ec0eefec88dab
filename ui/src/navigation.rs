//! What the player does to a menu or dialogue, on any device.

use egui::{Event, MouseWheelUnit, PointerButton, Pos2};
use leveret_core::math::{IVec2, Vec2};
use leveret_systems::input::GamepadButton::{self, LeftStickDown, LeftStickLeft, LeftStickRight, LeftStickUp};
use leveret_systems::input::{Actions, Key};

use crate::Gui;

const UP: &str = "menu_up";
const DOWN: &str = "menu_down";
const LEFT: &str = "menu_left";
const RIGHT: &str = "menu_right";
const CONFIRM: &str = "menu_confirm";
const BACK: &str = "menu_back";
pub(crate) const CLEAR: &str = "menu_clear";

const DEFAULTS: [(&str, &[Key], &[GamepadButton]); 7] = [
    (UP, &[Key::ArrowUp, Key::W], &[GamepadButton::Up, LeftStickUp]),
    (DOWN, &[Key::ArrowDown, Key::S], &[GamepadButton::Down, LeftStickDown]),
    (LEFT, &[Key::ArrowLeft, Key::A], &[GamepadButton::Left, LeftStickLeft]),
    (RIGHT, &[Key::ArrowRight, Key::D], &[GamepadButton::Right, LeftStickRight]),
    (CONFIRM, &[Key::Enter, Key::Space, Key::NumpadEnter], &[GamepadButton::South]),
    (BACK, &[Key::Escape, Key::Backspace], &[GamepadButton::East, GamepadButton::Start]),
    (CLEAR, &[Key::Delete], &[GamepadButton::West]),
];
const DIRECTIONS: [(&str, IVec2); 4] = [(UP, IVec2::NEG_Y), (DOWN, IVec2::Y), (LEFT, IVec2::NEG_X), (RIGHT, IVec2::X)];

/// In seconds: until a held direction first repeats, and between its repeats.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_PERIOD: f32 = 0.09;
const POINTS_PER_NOTCH: f32 = 40.0;

pub(crate) fn is_menu_action(name: &str) -> bool {
    DEFAULTS.iter().any(|(own, ..)| *own == name)
}

/// From the next frame, only the menu's actions work, and those that it `passes`.
pub(crate) fn take_input(actions: &mut Actions, passes: &[String]) {
    for (name, keys, pad) in DEFAULTS {
        if actions.names().all(|known| known != name) {
            keys.iter().for_each(|&key| _ = actions.bind(name, key));
            pad.iter().for_each(|&button| _ = actions.bind(name, button));
        }
    }
    actions.suspend_all_but(DEFAULTS.iter().map(|(name, ..)| *name).chain(passes.iter().map(String::as_str)));
}

/// What was done in one frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Controls {
    /// To the right and down.
    pub step: IVec2,
    pub is_repeat: bool,
    pub confirm: bool,
    pub back: bool,
    pub clear: bool,
    pub pointer: Pointer,
}

/// In units. It is nowhere while it is over one of egui's windows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pointer {
    pub place: Option<Pos2>,
    pub has_moved: bool,
    /// Where the main button went down.
    pub click: Option<Pos2>,
    pub is_down: bool,
    /// Notches away from the player.
    pub wheel: f32,
}

/// The direction that is held, and the seconds until it repeats.
#[derive(Default)]
pub(crate) struct Repeat(Option<((&'static str, IVec2), f32)>);

impl Controls {
    pub fn read(actions: &Actions, pointer: Pointer, Repeat(held): &mut Repeat, dt: f32) -> Self {
        let pressed = DIRECTIONS.into_iter().find(|(name, _)| actions.pressed(name));
        held.take_if(|((name, _), _)| !actions.held(name));
        let step = match (pressed, held.as_mut()) {
            (Some(direction), _) => held.insert((direction, REPEAT_DELAY)).0.1,
            (None, Some(((_, way), left))) => {
                *left -= dt;
                let is_due = *left <= 0.0;
                *left = if is_due { REPEAT_PERIOD } else { *left };
                *way * i32::from(is_due)
            }
            (None, None) => IVec2::ZERO,
        };
        let [confirm, back, clear] = [CONFIRM, BACK, CLEAR].map(|name| actions.pressed(name));
        Self { step, is_repeat: pressed.is_none(), confirm, back, clear, pointer }
    }
}

impl Pointer {
    pub fn read(gui: &Gui, context: &egui::Context, unit: f32) -> Self {
        let mut pointer = Self::default();
        context.input(|input| {
            (pointer.place, pointer.is_down) = (input.pointer.hover_pos(), input.pointer.primary_down());
            for event in &input.events {
                match *event {
                    Event::PointerMoved(_) => pointer.has_moved = true,
                    Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                        pointer.click = pointer.click.or(Some(pos));
                    }
                    Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => {
                        pointer.wheel += delta.y / POINTS_PER_NOTCH;
                    }
                    Event::MouseWheel { delta, .. } => pointer.wheel += delta.y,
                    _ => {}
                }
            }
        });
        let is_free = |point: &Pos2| !gui.covers(Vec2::new(point.x, point.y) * context.pixels_per_point());
        let [place, click] = [pointer.place, pointer.click].map(|point| Some(point.filter(is_free)? / unit));
        Self { place, click, ..pointer }
    }
}
