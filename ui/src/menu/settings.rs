//! Ready-made items for the player's preferences.

use leveret_core::prelude::*;
use leveret_systems::Preferences;

use super::page::Widget;
use crate::{Text, Translator, buttons};

const FRAME_CAPS: [u32; 6] = [30, 60, 90, 120, 144, 240];
/// In hundredths.
const UI_SCALES: [u32; 7] = [75, 90, 100, 125, 150, 175, 200];

/// One of the player's [`Preferences`], as a menu's item.
#[derive(Clone, Debug, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Setting {
    /// Whether the window covers its display.
    Fullscreen,
    /// Whether frames wait for the display.
    Vsync,
    /// The most frames in a second.
    FrameCap,
    /// Whether the game goes on while minimised.
    RunsMinimised,
    /// The size of the UI.
    UiScale,
    /// One of the game's `Translations`.
    Language,
    /// Whether subtitles show.
    Subtitles,
    /// The volume of the sound bus of this name. All sound passes through `master`.
    Volume(String),
}

/// The usual values, with the player's own among them.
fn with_own(usual: &[u32], own: Option<u32>) -> Vec<u32> {
    std::collections::BTreeSet::from_iter(usual.iter().copied().chain(own)).into_iter().collect()
}

fn hundredths(share: f32) -> u32 {
    (share * 100.0).round() as u32
}

impl Setting {
    pub(super) fn label(&self, translator: &Translator) -> String {
        translator.word(match self {
            Self::Fullscreen => "leveret-fullscreen",
            Self::Vsync => "leveret-vsync",
            Self::FrameCap => "leveret-frame-cap",
            Self::RunsMinimised => "leveret-runs-minimised",
            Self::UiScale => "leveret-ui-scale",
            Self::Language => "leveret-language",
            Self::Subtitles => "leveret-subtitles",
            Self::Volume(bus) if bus == Preferences::MASTER => "leveret-volume",
            Self::Volume(bus) => {
                return translator.find(&format!("leveret-bus-{bus}")).unwrap_or_else(|| buttons::in_words(bus));
            }
        })
    }

    pub(super) fn widget(&self, preferences: &Preferences, translator: &Translator) -> Widget {
        let percent = |percent: u32| translator.translate(&Text::message("leveret-percent").with("percent", percent));
        match self {
            Self::Fullscreen => Widget::toggle(preferences.fullscreen, translator),
            Self::Vsync => Widget::toggle(preferences.vsync, translator),
            Self::RunsMinimised => Widget::toggle(preferences.runs_minimised, translator),
            Self::Subtitles => Widget::toggle(preferences.subtitles, translator),
            Self::FrameCap => {
                let caps = with_own(&FRAME_CAPS, preferences.frame_cap);
                let index = caps.iter().position(|&cap| Some(cap) == preferences.frame_cap).unwrap_or(caps.len());
                let words = caps.get(index).map_or_else(|| translator.word("leveret-no-cap"), u32::to_string);
                Widget::Choice { index, count: caps.len() + 1, words }
            }
            Self::UiScale => {
                let own = hundredths(preferences.ui_scale);
                let scales = with_own(&UI_SCALES, Some(own));
                let index = scales.partition_point(|&scale| scale < own);
                Widget::Choice { index, count: scales.len(), words: percent(own) }
            }
            Self::Language => {
                let mut languages = Vec::from_iter(translator.languages());
                let index = languages.iter().position(|(language, _)| *language == translator.language());
                let count = languages.len();
                let words = index.map_or_else(|| translator.word("leveret-language-name"), |at| languages.remove(at).1);
                Widget::Choice { index: index.unwrap_or(0), count, words }
            }
            Self::Volume(bus) => {
                let value = preferences.volume(bus);
                Widget::Slider { value, min: 0.0, max: 1.0, step: 0.05, words: percent(hundredths(value)) }
            }
        }
    }

    /// `value` is as its widget counts.
    pub(super) fn set(&self, preferences: &mut Preferences, translator: &Translator, value: f32) {
        let (is_on, index) = (value != 0.0, value as usize);
        match self {
            Self::Fullscreen => preferences.fullscreen = is_on,
            Self::Vsync => preferences.vsync = is_on,
            Self::RunsMinimised => preferences.runs_minimised = is_on,
            Self::Subtitles => preferences.subtitles = is_on,
            Self::FrameCap => preferences.frame_cap = with_own(&FRAME_CAPS, preferences.frame_cap).get(index).copied(),
            Self::UiScale => {
                let scales = with_own(&UI_SCALES, Some(hundredths(preferences.ui_scale)));
                preferences.ui_scale = scales.get(index).map_or(1.0, |&scale| scale as f32 / 100.0);
            }
            Self::Language => {
                preferences.language =
                    translator.languages().nth(index).map_or(String::new(), |(tag, _)| tag.to_string());
            }
            Self::Volume(bus) => preferences.set_volume(bus, value),
        }
    }
}
