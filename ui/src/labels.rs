//! Words that are anchored in the world.

use std::cmp::Reverse;

use egui::{Align, Align2, Pos2, Rect, vec2};
use leveret_assets::{Camera, Color, RenderLayers, RenderTarget, Viewport};
use leveret_core::prelude::*;

use crate::Text;
use crate::canvas::{Canvas, Face};
use crate::place::shown;
use crate::wording::Wording;

const MOST_WIDTH: f32 = 360.0;
const PANEL_PADDING: egui::Vec2 = vec2(12.0, 6.0);

/// Words that stand above a point of the world, at a fixed size. Nothing in the scene hides them.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Transform))]
#[data(from(String))]
#[non_exhaustive]
pub struct WorldLabel {
    /// The words.
    pub text: Text,
    /// From the entity to that point, along the world's axes.
    pub offset: Vec3,
    /// It is gone at this distance from the camera.
    #[data(positive)]
    pub range: f32,
    /// It fades over so many metres before that.
    #[data(positive_or_zero)]
    pub fade: f32,
    /// The height of the words. The default is a little under the theme's.
    #[data(positive)]
    pub size: Option<f32>,
    /// Their colour. The default is the theme's.
    pub color: Option<Color>,
    /// Whether they have a panel behind them.
    pub panel: bool,
}

impl Default for WorldLabel {
    fn default() -> Self {
        Self::new(Text::default())
    }
}

impl WorldLabel {
    /// At the entity's origin, and seen from up to 30 metres away.
    pub fn new(text: impl Into<Text>) -> Self {
        Self { text: text.into(), offset: Vec3::ZERO, range: 30.0, fade: 5.0, size: None, color: None, panel: false }
    }
}

impl From<String> for WorldLabel {
    fn from(plain: String) -> Self {
        Self::new(plain)
    }
}

/// A camera that draws to the screen.
struct View {
    camera: Camera,
    eye: Vec3,
    forward: Vec3,
    up: Vec3,
    rect: Rect,
}

impl View {
    /// In the order that the renderer draws them.
    fn all(world: &World, screen: Rect) -> Vec<Self> {
        let cameras =
            world.query::<(&Camera, Option<&Viewport>)>().filter(|&(entity, _)| !world.has::<RenderTarget>(entity));
        let (whole, parts): (Vec<_>, Vec<_>) = cameras.partition(|(_, (_, viewport))| viewport.is_none());
        let main = whole.into_iter().min_by_key(|(_, (camera, _))| Reverse(camera.priority));
        let mut views = Vec::from_iter(main.into_iter().chain(parts).filter_map(|(entity, (&camera, viewport))| {
            let transform = world.drawn_transform(entity)?.affine();
            let forward = transform.transform_vector3(Vec3::NEG_Z).try_normalize()?;
            let up = transform.transform_vector3(Vec3::Y).reject_from(forward).try_normalize()?;
            let Viewport { min, max, .. } = viewport.copied().unwrap_or_default();
            let [min, max] = [min, max].map(|corner| screen.lerp_inside(corner.to_array()));
            Some(Self { camera, eye: transform.translation.into(), forward, up, rect: Rect { min, max } })
        }));
        views.sort_by_key(|view| view.camera.priority);
        views
    }

    /// `None` if the point is behind it or beyond its far plane.
    fn project(&self, point: Vec3) -> Option<Pos2> {
        let (Camera { vertical_fov, near, far, orthographic_height, .. }, way) = (self.camera, point - self.eye);
        let depth = way.dot(self.forward);
        let height = orthographic_height.unwrap_or_else(|| 2.0 * depth * (vertical_fov / 2.0).tan());
        let across = vec2(way.dot(self.forward.cross(self.up)), -way.dot(self.up));
        let place = self.rect.center() + across / height * self.rect.height();
        (depth >= near && far.is_none_or(|far| depth <= far) && place.is_finite()).then_some(place)
    }
}

pub(crate) fn draw(canvas: &Canvas, wording: Wording) {
    let world = wording.world;
    let anchored = |(entity, label): (Entity, &WorldLabel)| {
        Some((entity, world.drawn_transform(entity)?.translation() + label.offset))
    };
    let labels = Vec::from_iter(shown::<WorldLabel>(world).filter_map(|shown| Some((anchored(shown)?, shown.1))));
    let views = View::all(world, canvas.screen);
    for (index, view) in views.iter().enumerate() {
        let mut seen = Vec::from_iter(labels.iter().filter_map(|&((entity, point), label)| {
            let distance = point.distance(view.eye);
            let place = view.project(point).filter(|_| distance < label.range)?;
            let layers = world.provider::<RenderLayers, FromSelfOrParents>(entity).and_then(|holder| world.get(holder));
            let is_seen = view.camera.layers.overlaps(layers.copied().unwrap_or_default())
                && view.rect.expand(MOST_WIDTH / 2.0).contains(place)
                && !views[index + 1..].iter().any(|over| over.rect.contains(place));
            is_seen.then_some((distance, place, entity, label))
        }));
        seen.sort_by(|one, other| other.0.total_cmp(&one.0));
        for (distance, place, entity, label) in seen {
            let opacity = ((label.range - distance) / label.fade).min(1.0);
            draw_label(&canvas.clipped(view.rect).faded(opacity), place, label, &wording.text(entity, &label.text));
        }
    }
}

fn draw_label(canvas: &Canvas, place: Pos2, label: &WorldLabel, words: &str) {
    let face = Face::Text(label.size.unwrap_or(canvas.theme.text_size * 0.85));
    let (laid, color) = (canvas.lay(words, face, MOST_WIDTH, Align::Center), label.color.unwrap_or(canvas.theme.text));
    if label.panel && !words.is_empty() {
        let rect = Align2::CENTER_BOTTOM.anchor_size(place, laid.size + 2.0 * PANEL_PADDING);
        canvas.panel(rect);
        canvas.text(rect.min + PANEL_PADDING, &laid, color);
    } else {
        canvas.outlined_text(Align2::CENTER_BOTTOM.anchor_size(place, laid.size).min, &laid, color);
    }
}
