//! The colours, sizes and fonts of the game's UI.

use leveret_assets::{Asset, Color, Handle, LoadError, Loading};
use leveret_core::prelude::*;
use leveret_core::reflect::DataError;

use crate::Font;

const VERSION: u32 = 1;

/// How the HUD, menus and dialogue look. Its files end in `.theme.yaml`.
///
/// Lengths are in units, of which a picture has 1280 by 720 at a UI scale of 1.
#[derive(Clone, Debug, PartialEq, Data)]
#[non_exhaustive]
pub struct Theme {
    /// Each character comes from the first of these that has it, or else from egui's fonts.
    pub fonts: Vec<Handle<Font>>,
    /// For titles and speakers' names, ahead of `fonts`.
    pub title_fonts: Vec<Handle<Font>>,
    /// The height of text.
    #[data(range(4.0, 200.0))]
    pub text_size: f32,
    /// The height of a menu's title.
    #[data(range(4.0, 200.0))]
    pub title_size: f32,
    /// The colour of text.
    pub text: Color,
    /// That of hints, and of what is unavailable.
    pub muted: Color,
    /// That of titles, names, bars and the focus.
    pub accent: Color,
    /// That of text on the accent.
    pub on_accent: Color,
    /// What panels are filled with.
    pub panel: Color,
    /// The line around them.
    pub border: Color,
    /// What is laid over the picture behind a menu.
    pub backdrop: Color,
    /// How round corners are.
    #[data(range(0.0, 64.0))]
    pub corner_radius: f32,
    /// The space that is left at the picture's edges.
    #[data(range(0.0, 100.0))]
    pub margin: f32,
    /// How fast the dialogue box types. With 0 a line shows at once.
    #[data(positive_or_zero)]
    pub letters_per_second: f32,
    /// With `false`, a unit is one of the display's points, however large the window is.
    pub grows_with_window: bool,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            fonts: Vec::new(),
            title_fonts: Vec::new(),
            text_size: 24.0,
            title_size: 40.0,
            text: Color::hex(0xf6f1e7),
            muted: Color::hex(0x98a0b3),
            accent: Color::hex(0xf4bd5a),
            on_accent: Color::hex(0x1d1a20),
            panel: Color::hex(0x161b2a).with_alpha(0.94),
            border: Color::hex(0x4d5876),
            backdrop: Color::hex(0x05070d).with_alpha(0.55),
            corner_radius: 12.0,
            margin: 24.0,
            letters_per_second: 60.0,
            grows_with_window: true,
        }
    }
}

impl Asset for Theme {
    type Content = Self;

    const EXTENSIONS: &'static [&'static str] = &["theme.yaml"];

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        cx.yaml(VERSION)
    }

    fn to_content(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn from_content(theme: Self) -> Result<Self, DataError> {
        Ok(theme)
    }
}

/// The [`Theme`] in use. Without this resource, or until its file arrives, that is the default one.
#[derive(Clone, Debug, PartialEq, Resource)]
pub struct UiTheme(pub Handle<Theme>);
