//! One frame's input after binding: all that a game sees of the player, and all that a replay holds.

use std::collections::BTreeMap;

use leveret_core::math::UVec2;
use leveret_core::prelude::*;
use leveret_core::{AnyEvent, Route};

use super::replay::Writer;

/// What happened to an action over some time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub pressed: bool,
    pub released: bool,
    pub travel: Vec2,
}

impl Tally {
    pub fn add(&mut self, later: Self) {
        self.pressed |= later.pressed;
        self.released |= later.released;
        self.travel += later.travel;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Signal {
    pub held: bool,
    /// Where its buttons and sticks point.
    pub level: Vec2,
    /// Since the frame before.
    pub tally: Tally,
}

impl Signal {
    pub fn hold(&mut self, held: bool) {
        self.tally.pressed |= held && !self.held;
        self.tally.released |= self.held && !held;
        self.held = held;
    }
}

#[derive(Clone, Debug)]
pub(super) struct InputFrame {
    pub signals: BTreeMap<String, Signal>,
    pub cursor: Option<Vec2>,
    pub window_size: UVec2,
    pub picks: Vec<(Route, AnyEvent)>,
}

impl Default for InputFrame {
    fn default() -> Self {
        Self { signals: BTreeMap::new(), cursor: None, window_size: UVec2::new(1280, 720), picks: Vec::new() }
    }
}

impl InputFrame {
    pub fn signal(&mut self, name: &str) -> &mut Signal {
        entry(&mut self.signals, name)
    }
}

/// Allocates only for a new name.
pub(super) fn entry<'a, T: Default>(map: &'a mut BTreeMap<String, T>, name: &str) -> &'a mut T {
    if !map.contains_key(name) {
        map.insert(name.to_owned(), T::default());
    }
    map.get_mut(name).expect("it is there by now")
}

/// Carries input from the devices or a replay to [`Actions`](super::Actions). It is apart from those, so that a game
/// that replaces them does not break a recording.
#[derive(Default, Resource)]
#[data(transient)]
pub(super) struct Tape {
    pub frame: InputFrame,
    /// A replay has filled the coming frame, so the devices must not.
    pub is_played: bool,
    pub writer: Option<Writer>,
}
