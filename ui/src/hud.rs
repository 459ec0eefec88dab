//! Text, images and bars that are fixed to the picture.

use egui::{Align, Rect, pos2, vec2};
use leveret_assets::{Color, Handle, Texture};
use leveret_core::prelude::*;
use leveret_core::reflect::{DataError, Review};

use crate::canvas::{Canvas, Face};
use crate::place::shown;
use crate::wording::Wording;
use crate::{Anchor, Readout, Text};

const GAP: f32 = 10.0;
const PANEL_PADDING: egui::Vec2 = vec2(16.0, 9.0);

/// Places this entity's [`HudImage`], [`HudText`] and [`HudBar`] on the picture, in a row in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Component)]
#[non_exhaustive]
pub struct Hud {
    /// Where it sits, within the theme's margin.
    pub anchor: Anchor,
    /// From there, to the right and down. It never leaves the picture.
    pub offset: Vec2,
    /// A higher one is drawn over a lower.
    pub order: i32,
    /// Whether it has a panel behind it.
    pub panel: bool,
}

impl Hud {
    /// At `offset` from `anchor`.
    pub fn at(anchor: Anchor, offset: Vec2) -> Self {
        Self { anchor, offset, ..Self::default() }
    }
}

/// Words on the picture, placed by the entity's [`Hud`].
#[derive(Clone, Debug, Default, PartialEq, Component)]
#[component(requires(Hud))]
#[data(from(String))]
#[non_exhaustive]
pub struct HudText {
    /// The words.
    pub text: Text,
    /// Their height. The default is the theme's.
    #[data(positive)]
    pub size: Option<f32>,
    /// Their colour. The default is the theme's.
    pub color: Option<Color>,
    /// Whether they are in the theme's title font.
    pub title: bool,
}

impl HudText {
    /// In the theme's size and colour.
    pub fn new(text: impl Into<Text>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

impl From<String> for HudText {
    fn from(plain: String) -> Self {
        Self::new(plain)
    }
}

/// An image on the picture, placed by the entity's [`Hud`].
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Hud))]
#[data(from(Handle<Texture>))]
#[non_exhaustive]
pub struct HudImage {
    /// The image, which may be a camera's render target.
    pub texture: Handle<Texture>,
    /// The default is a unit for each pixel.
    #[data(positive)]
    pub size: Option<Vec2>,
    /// What it is multiplied by.
    pub color: Color,
}

impl HudImage {
    /// Takes a handle, or a texture to make a new handle of.
    pub fn new(texture: impl Into<Handle<Texture>>) -> Self {
        Self { texture: texture.into(), size: None, color: Color::WHITE }
    }

    fn size(&self) -> egui::Vec2 {
        let size = self.size.or_else(|| Some(self.texture.get()?.size().as_vec2()));
        size.unwrap_or_default().to_array().into()
    }
}

impl From<Handle<Texture>> for HudImage {
    fn from(texture: Handle<Texture>) -> Self {
        Self::new(texture)
    }
}

/// A bar on the picture, placed by the entity's [`Hud`].
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Hud))]
#[data(review = Self::review)]
#[non_exhaustive]
pub struct HudBar {
    /// How full it is.
    pub value: Readout,
    /// The value at which it is full.
    pub max: Readout,
    /// Its width and height.
    #[data(positive)]
    pub size: Vec2,
    /// The default is the theme's accent.
    pub color: Option<Color>,
}

impl Default for HudBar {
    fn default() -> Self {
        Self::new(1.0, 1.0)
    }
}

impl HudBar {
    /// One that shows `value` out of `max`.
    pub fn new(value: impl Into<Readout>, max: impl Into<Readout>) -> Self {
        Self { value: value.into(), max: max.into(), size: Vec2::new(180.0, 14.0), color: None }
    }

    fn review(&self, review: &mut Review) {
        for (name, readout) in [("value", &self.value), ("max", &self.max)] {
            if matches!(readout, Readout::Plain(_) | Readout::Message(_) | Readout::Binding(_)) {
                let cause = "a bar needs a number, such as `3`, `{Field: Health.current}` or `{Flag: Gold}`";
                review.faults.push(DataError::new(cause).within(name));
            }
        }
    }
}

/// Returns where its pieces are.
pub(crate) fn draw(canvas: &Canvas, wording: Wording) -> Vec<Rect> {
    let mut all = Vec::from_iter(shown::<Hud>(wording.world));
    all.sort_by_key(|(_, hud)| hud.order);
    all.into_iter().filter_map(|(entity, hud)| draw_row(canvas, wording, entity, hud)).collect()
}

fn draw_row(canvas: &Canvas, wording: Wording, entity: Entity, hud: &Hud) -> Option<Rect> {
    let (world, theme, area) = (wording.world, canvas.theme, canvas.safe_area());
    let padding = if hud.panel { PANEL_PADDING } else { egui::Vec2::ZERO };
    let image = world.get::<HudImage>(entity).map(|image| (image, image.size()));
    let bar = world.get::<HudBar>(entity).map(|bar| (bar, vec2(bar.size.x, bar.size.y)));
    let fixed = [image.map(|(_, size)| size), bar.map(|(_, size)| size)];
    // One at a side leaves the other side free.
    let width = if hud.anchor.align().x() == Align::Center { area.width() } else { area.width() / 2.0 };
    let room = width - 2.0 * padding.x - fixed.iter().flatten().map(|size| size.x + GAP).sum::<f32>();
    let text = world.get::<HudText>(entity).and_then(|text| {
        let words = Some(wording.text(entity, &text.text)).filter(|words| !words.is_empty())?;
        let face = match text.title {
            true => Face::Title(text.size.unwrap_or(theme.title_size)),
            false => Face::Text(text.size.unwrap_or(theme.text_size)),
        };
        Some((text, canvas.lay(&words, face, room.max(area.width() / 3.0), hud.anchor.align().x())))
    });
    let sizes = fixed.into_iter().chain([text.as_ref().map(|(_, laid)| laid.size)]).flatten();
    let size = sizes.reduce(|row, next| vec2(row.x + GAP + next.x, row.y.max(next.y)))?;
    let rect = hud.anchor.place(size + 2.0 * padding, hud.offset, area);
    if !rect.is_finite() {
        return None;
    }
    if hud.panel {
        canvas.panel(rect);
    }
    let mut left = rect.left() + padding.x;
    let mut next = |size: egui::Vec2| {
        let corner = pos2(left, rect.center().y - size.y / 2.0);
        left += size.x + GAP;
        Rect::from_min_size(corner, size)
    };
    if let Some((image, size)) = image {
        canvas.image(next(size), &image.texture, image.color);
    }
    if let Some((text, laid)) = text {
        let draw = if hud.panel { Canvas::text } else { Canvas::outlined_text };
        draw(canvas, next(laid.size).min, &laid, text.color.unwrap_or(theme.text));
    }
    if let Some((bar, size)) = bar {
        let [value, max] = [&bar.value, &bar.max].map(|readout| wording.number(entity, readout).unwrap_or(0.0));
        let part = if max > 0.0 { (value / max) as f32 } else { 0.0 };
        let rect = next(size);
        canvas.bar(rect, part, Color::BLACK.with_alpha(0.55), bar.color.unwrap_or(theme.accent));
        canvas.outline(rect.expand(1.0), theme.corner_radius.min(size.y / 2.0 + 1.0), theme.border);
    }
    Some(rect)
}
