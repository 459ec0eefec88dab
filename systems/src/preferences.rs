//! The player's settings.

use std::collections::BTreeMap;

use leveret_core::prelude::*;

use crate::input::Binding;

/// The player's settings. Menus edit them, the window, sound and UI obey them, and an app keeps them between runs.
///
/// They are not game state, and no save or replay holds them. One that affects play must enter the game through
/// [`Actions::pick`](crate::input::Actions::pick).
#[derive(Clone, Debug, PartialEq, Resource)]
#[data(transient)]
#[non_exhaustive]
pub struct Preferences {
    /// Whether the window covers its display.
    pub fullscreen: bool,
    /// Whether frames wait for the display. It is on by default.
    pub vsync: bool,
    /// The most frames in a second. 0 is no cap, and any other below 10 counts as 10.
    pub frame_cap: Option<u32>,
    /// Whether the game goes on while its window is minimised.
    pub runs_minimised: bool,
    /// The size of the UI, on top of the display's own scale. The default is 1.
    pub ui_scale: f32,
    /// A tag such as `pt-BR`. Empty means the game's own language.
    pub language: String,
    /// Whether spoken lines are shown as text. It is on by default.
    pub subtitles: bool,
    /// From 0 to 1, by the name of a sound bus. A bus that is not here is at 1.
    pub volumes: BTreeMap<String, f32>,
    /// The game's own settings, by name.
    pub values: BTreeMap<String, Preference>,
    /// The actions that the player has rebound. [`Actions`](crate::input::Actions) writes and obeys this.
    pub bindings: BTreeMap<String, Vec<Binding>>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            fullscreen: false,
            vsync: true,
            frame_cap: None,
            runs_minimised: false,
            ui_scale: 1.0,
            language: String::new(),
            subtitles: true,
            volumes: BTreeMap::new(),
            values: BTreeMap::new(),
            bindings: BTreeMap::new(),
        }
    }
}

impl Preferences {
    /// The bus that all sound passes through.
    pub const MASTER: &str = "master";

    /// One bus's own volume from 0 to 1, not counting [`Self::MASTER`]'s.
    pub fn volume(&self, bus: &str) -> f32 {
        self.volumes.get(bus).filter(|volume| !volume.is_nan()).map_or(1.0, |volume| volume.clamp(0.0, 1.0))
    }

    /// Sets one bus's volume, from 0 to 1.
    pub fn set_volume(&mut self, bus: &str, volume: f32) {
        self.volumes.insert(bus.to_owned(), volume.clamp(0.0, 1.0));
    }

    /// Sets one of the game's own settings to a `bool`, a number or text.
    pub fn set(&mut self, name: &str, value: impl Into<Preference>) {
        self.values.insert(name.to_owned(), value.into());
    }

    /// One of the game's own settings, if it is set and is true or false.
    pub fn bool(&self, name: &str) -> Option<bool> {
        if let Preference::Bool(flag) = self.values.get(name)? { Some(*flag) } else { None }
    }

    /// One of the game's own settings, if it is set and is a number.
    pub fn number(&self, name: &str) -> Option<f64> {
        if let Preference::Number(number) = self.values.get(name)? { Some(*number) } else { None }
    }

    /// One of the game's own settings, if it is set and is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Preference::Text(text) = self.values.get(name)? { Some(text) } else { None }
    }
}

/// The value of one of a game's own settings.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Preference {
    /// On or off.
    Bool(bool),
    /// An amount.
    Number(f64),
    /// A name, or a choice among several.
    Text(String),
}

impl From<bool> for Preference {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<f64> for Preference {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

/// By way of its decimal digits, so that 0.1 is kept as 0.1.
impl From<f32> for Preference {
    fn from(number: f32) -> Self {
        Self::Number(number.to_string().parse().unwrap_or(number.into()))
    }
}

impl From<i32> for Preference {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<u32> for Preference {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<&str> for Preference {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Preference {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}
