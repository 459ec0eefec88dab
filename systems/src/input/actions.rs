//! The state of each action.
//!
//! A frame has one `update` and any number of fixed steps, so each of the two keeps its own tally
//! of what it has not yet seen. A phase begins by making its tally the visible one.

use std::collections::BTreeMap;
use std::fmt;
use std::mem::take;

use leveret_assets::Handle;
use leveret_core::math::UVec2;
use leveret_core::prelude::*;
use leveret_core::{AnyEvent, Route};

use super::frame::{InputFrame, Tally, entry};
use super::live::Live;
use super::{Axis, Binding, Device, InputEvent, InputMap};

#[derive(Clone, Copy, Debug, Default)]
struct Shown {
    held: bool,
    level: Vec2,
    visible: Tally,
    unseen_by_step: Tally,
    unseen_by_update: Tally,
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
/// use leveret_systems::input::{Actions, Axis, GamepadButton, Key};
///
/// let mut actions = Actions::default();
/// actions
///     .bind("fire", Key::Space)
///     .bind("fire", GamepadButton::South)
///     .bind_axis("steer", Axis::buttons(Key::A, Key::D));
/// assert!(!actions.held("fire"));
/// ```
#[derive(Clone, Default, Resource)]
#[data(transient)]
pub struct Actions {
    pub(super) live: Live,
    pub(super) picks: Vec<(Route, AnyEvent)>,
    shown: BTreeMap<String, Shown>,
    cursor: Option<Vec2>,
    window_size: UVec2,
    captures_cursor: bool,
}

impl fmt::Debug for Actions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Actions").field("bound", &self.live.layout.actions).field("shown", &self.shown).finish()
    }
}

/// Setting up.
impl Actions {
    /// Takes actions from a file, and follows its edits. Where it and [`bind`](Self::bind) name one action, it wins.
    pub fn use_map(&mut self, map: Handle<InputMap>) -> &mut Self {
        self.live.layout.file = Some(map);
        self.live.layout.rebuild();
        self
    }

    /// Adds a binding to an action, which is held while any of its buttons is.
    pub fn bind(&mut self, name: &str, binding: impl Into<Binding>) -> &mut Self {
        let (bindings, binding) = (&mut entry(&mut self.live.layout.coded, name).bindings, binding.into());
        if !bindings.contains(&binding) {
            bindings.push(binding);
            self.live.layout.rebuild();
        }
        self
    }

    /// Adds a source to an axis.
    pub fn bind_axis(&mut self, name: &str, axis: Axis) -> &mut Self {
        self.bind(name, axis)
    }

    /// Puts an action that is bound in code into a [context](super::InputContexts).
    pub fn put_in_context(&mut self, name: &str, context: &str) -> &mut Self {
        entry(&mut self.live.layout.coded, name).context = Some(context.to_owned());
        self.live.layout.rebuild();
        self
    }
}

/// What the game sees. A replay gives all of it again.
impl Actions {
    /// Whether the action is down now.
    pub fn held(&self, name: &str) -> bool {
        self.shown.get(name).is_some_and(|action| action.held)
    }

    /// Whether the action went down since this phase last ran.
    pub fn pressed(&self, name: &str) -> bool {
        self.shown.get(name).is_some_and(|action| action.visible.pressed)
    }

    /// Whether the action came up since this phase last ran.
    pub fn released(&self, name: &str) -> bool {
        self.shown.get(name).is_some_and(|action| action.visible.released)
    }

    /// Where the axis's buttons and sticks point, from -1 to 1 unless they are scaled, plus how far its mouse or
    /// wheel moved since this phase last ran.
    pub fn axis(&self, name: &str) -> f32 {
        self.vector(name).x
    }

    /// As [`axis`](Self::axis), to the right and up.
    pub fn vector(&self, name: &str) -> Vec2 {
        self.motion(name, 1.0)
    }

    /// How far to turn or move in `dt` seconds: a mouse gives a distance, while a stick or a key gives a speed.
    pub fn motion(&self, name: &str, dt: f32) -> Vec2 {
        self.shown.get(name).map_or(Vec2::ZERO, |action| action.level * dt + action.visible.travel)
    }

    /// The cursor's pixel from the window's top left, unless it is outside or captured.
    pub fn cursor(&self) -> Option<Vec2> {
        self.cursor
    }

    /// The size in pixels of the window that the player has, or had when a replay was recorded.
    pub fn window_size(&self) -> UVec2 {
        self.window_size
    }

    /// Sends an event at the start of the next frame, as part of the player's input. This is how a choice made in a
    /// menu enters the game: a recording holds it, and a replay sends the recorded ones in place of any new one.
    ///
    /// There is no sender, so name an entity or use [`To::Everyone`].
    ///
    /// # Panics
    /// If the event's type is generic, since a replay could not name it.
    pub fn pick(&mut self, to: impl Into<Route>, event: impl Event) {
        self.picks.push((to.into(), AnyEvent::new(event)));
    }
}

/// The devices. No replay holds this, so it is for what is shown and never for play.
impl Actions {
    /// What the player last pressed or moved.
    pub fn last_device(&self) -> Device {
        self.live.last_device
    }

    /// How many gamepads are plugged in. All of them work the same actions.
    pub fn gamepads(&self) -> usize {
        self.live.hardware.gamepads.len()
    }

    /// Hides the cursor and keeps it in the window, so that the mouse can move without end.
    pub fn capture_cursor(&mut self, is_captured: bool) {
        self.captures_cursor = is_captured;
    }

    /// Whether [`capture_cursor`](Self::capture_cursor), or a context in force, asks for the cursor.
    pub fn captures_cursor(&self) -> bool {
        self.live.layout.spared.is_none() && (self.captures_cursor || self.live.layout.captures_cursor)
    }

    /// From the next frame until [`resume`](Self::resume), every other action is as if its context were off, and the
    /// cursor is free. Menus and dialogue do this while they show.
    pub fn suspend_all_but<'a>(&mut self, spared: impl IntoIterator<Item = &'a str>) {
        self.live.layout.spared = Some(spared.into_iter().map(str::to_owned).collect());
    }

    /// Ends [`suspend_all_but`](Self::suspend_all_but).
    pub fn resume(&mut self) {
        self.live.layout.spared = None;
    }

    /// Takes in something that the player did. It counts from the start of the next frame.
    pub fn feed(&mut self, event: InputEvent) {
        self.live.events.push(event);
    }
}

impl Actions {
    pub(super) fn begin_frame(&mut self, frame: &mut InputFrame, is_paused: bool) {
        (self.cursor, self.window_size) = (frame.cursor, frame.window_size);
        for (name, signal) in &mut frame.signals {
            let (action, tally) = (entry(&mut self.shown, name), take(&mut signal.tally));
            (action.held, action.level, action.visible) = (signal.held, signal.level, Tally::default());
            action.unseen_by_update.add(tally);
            // What is done in a pause is not saved up for the first step after it, but that must hear of releases.
            action.unseen_by_step.add(if is_paused {
                Tally { released: tally.released, ..Tally::default() }
            } else {
                tally
            });
        }
    }

    pub(super) fn begin_step(&mut self) {
        for action in self.shown.values_mut() {
            action.visible = take(&mut action.unseen_by_step);
        }
    }

    pub(super) fn begin_update(&mut self) {
        for action in self.shown.values_mut() {
            action.visible = take(&mut action.unseen_by_update);
        }
    }
}
