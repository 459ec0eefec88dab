//! What is drawn over a game, with [`egui`]: the components of [`GameUi`], such as a HUD and menus, and windows that
//! any system draws through [`Gui`]. Nothing here needs a GPU or a window: an app feeds [`Gui`] its input, and hands
//! its [`GuiOutput`] to a renderer.

#![warn(missing_debug_implementations)]

mod buttons;
mod canvas;
mod dialogue;
mod fade;
mod font;
mod frame_times;
mod game_ui;
mod gui;
mod hud;
mod images;
mod labels;
mod language;
mod loading;
mod menu;
mod navigation;
mod pass;
mod place;
mod scroll;
mod speech;
mod subtitles;
mod text;
mod textures;
mod theme;
mod wording;

pub use dialogue::DialogueBox;
pub use egui;
pub use fade::{FadeFinished, ScreenFade, StartFade};
pub use font::Font;
pub use frame_times::{FrameTimes, FrameTimesOverlay};
pub use game_ui::GameUi;
pub use gui::{Gui, GuiDrawing, GuiOutput};
pub use hud::{Hud, HudBar, HudImage, HudText};
pub use images::gui_texture;
pub use labels::WorldLabel;
pub use language::{Language, Messages, Translations, Translator};
pub use loading::LoadingScreen;
pub use menu::{Menu, MenuAction, MenuControl, MenuItem, MenuUsed, QuitChosen, Setting, WorkMenu};
pub use place::{Anchor, ShownIn};
pub use subtitles::Subtitles;
pub use text::{EntityField, Readout, Text};
pub use theme::{Theme, UiTheme};

/// What [`GameUi`] gives microscenes and behaviour trees.
pub mod nodes {
    pub use crate::fade::FadeScreen;
}
