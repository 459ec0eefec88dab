//! A game's own fonts, and handing them to egui.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use egui::{FontData, FontDefinitions, FontFamily, FontTweak};
use leveret_assets::{Asset, AssetRef, Handle, LoadError, Loading};
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::Metrics;
use skrifa::{FontRef, MetadataProvider};

use crate::Theme;

/// What the names of our fonts and families start with, among egui's.
const PREFIX: &str = "leveret ";
/// In ems. egui panics at a glyph that is wider than its atlas.
const MOST_EXTENT: f32 = 10.0;

/// A TrueType or OpenType font, for a [`Theme`].
pub struct Font {
    name: String,
    data: Arc<FontData>,
}

leveret_core::brief_debug!(Font { name });

impl Asset for Font {
    type Content = ();

    const EXTENSIONS: &'static [&'static str] = &["ttf", "otf"];

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        let bytes = cx.bytes(cx.path())?;
        let metrics = measure(&bytes).map_err(|cause| cx.error(cause))?;
        let tweak = FontTweak { y_offset_factor: drop_to_centre(&metrics), ..FontTweak::default() };
        let name = format!("{PREFIX}{:x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(&bytes));
        Ok(Self { name, data: Arc::new(FontData::from_owned(bytes).tweak(tweak)) })
    }
}

/// In ems. Many fonts have their spare room below the letters, which would then sit high on a button.
fn drop_to_centre(metrics: &Metrics) -> f32 {
    let em = f32::from(metrics.units_per_em);
    let capitals = metrics.cap_height.filter(|&height| height > 0.0).unwrap_or(0.7 * em);
    ((capitals + metrics.leading - metrics.ascent - metrics.descent) / 2.0 / em).clamp(-0.3, 0.3)
}

/// Refuses what egui would panic at, or draw nothing of.
fn measure(bytes: &[u8]) -> Result<Metrics, String> {
    if bytes.starts_with(b"wOF") {
        return Err("it is a web font; convert it to TrueType or OpenType".into());
    }
    let font = FontRef::from_index(bytes, 0).map_err(|_| "it is neither a TrueType nor an OpenType font")?;
    let mut tables = font.table_directory.table_records().iter().filter(|table| table.length() > 0);
    if let Some(table) = tables.find(|table| font.table_data(table.tag()).is_none()) {
        return Err(format!("the font is cut short, in its `{}` table", table.tag()));
    }
    if !font.charmap().has_map() || font.outline_glyphs().format().is_none() {
        return Err("the font has no outlines for characters, and fonts of pictures are not drawn".into());
    }
    let metrics = font.metrics(Size::unscaled(), LocationRef::default());
    let width = metrics.bounds.map_or(0.0, |bounds| bounds.x_max - bounds.x_min);
    let fits = |extent: f32| extent > 0.0 && extent <= MOST_EXTENT * f32::from(metrics.units_per_em);
    match fits(width) && fits(metrics.ascent - metrics.descent) {
        true => Ok(metrics),
        false => Err(format!("the font's letters have no size, or are over {MOST_EXTENT} times their stated size")),
    }
}

/// egui's names for the fonts of a theme.
#[derive(Clone)]
pub(crate) struct Families {
    pub text: FontFamily,
    pub title: FontFamily,
}

impl Families {
    /// egui takes new fonts as its next pass begins. Until then its own stand in.
    pub fn of(theme: &Theme, context: &egui::Context) -> Self {
        let arrived = |first: &[Handle<Font>]| Vec::from_iter(first.iter().chain(&theme.fonts).filter_map(Handle::get));
        let stacks = [arrived(&[]), arrived(&theme.title_fonts)];
        let wanted = stacks.each_ref().map(|stack| family(stack));
        let known = |family: &FontFamily| context.fonts(|fonts| fonts.definitions().families.contains_key(family));
        if !wanted.iter().all(known) {
            context.set_fonts(with_stacks(context.fonts(|fonts| fonts.definitions().clone()), &stacks));
        }
        let [text, title] = wanted.map(|family| if known(&family) { family } else { FontFamily::Proportional });
        Self { text, title }
    }
}

fn family(stack: &[AssetRef<Font>]) -> FontFamily {
    match stack {
        [] => FontFamily::Proportional,
        _ => FontFamily::Name(String::from_iter(stack.iter().map(|font| font.name.as_str())).into()),
    }
}

/// Keeps what the game gave egui itself, and drops the fonts of an earlier theme.
fn with_stacks(mut fonts: FontDefinitions, stacks: &[Vec<AssetRef<Font>>]) -> FontDefinitions {
    fonts.font_data.retain(|name, _| !name.starts_with(PREFIX));
    fonts.families.retain(|family, _| !matches!(family, FontFamily::Name(name) if name.starts_with(PREFIX)));
    let fallback = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for stack in stacks {
        fonts.font_data.extend(stack.iter().map(|font| (font.name.clone(), Arc::clone(&font.data))));
        let names = stack.iter().map(|font| &font.name).chain(&fallback).cloned();
        fonts.families.insert(family(stack), names.collect());
    }
    fonts
}
