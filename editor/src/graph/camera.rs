//! Which part of a graph shows.

use egui::emath::TSTransform;
use egui::{Pos2, Rect, Vec2, vec2};
use leveret_systems::microscenes::Microscene;

use super::parts::{saved_at, shown_at};
use super::sheet::Sheet;

const LEAST_ZOOM: f32 = 0.05;
const MOST_ZOOM: f32 = 2.0;
/// A graph opens no smaller than this, so that it can be read.
const LEAST_OPENING_ZOOM: f32 = 0.6;
const MARGIN: f32 = 24.0;

#[derive(Clone, Copy)]
pub(super) struct Camera {
    pub centre: Pos2,
    pub zoom: f32,
}

impl Camera {
    /// As it was saved, or else on the whole graph, or on as much as can be read from Entry on.
    pub fn opening(sheet: &Sheet, room: Vec2) -> Self {
        if let Some(canvas) = &sheet.graph.canvas
            && let Some(centre) = canvas.center
        {
            let zoom = canvas.zoom.filter(|zoom| zoom.is_finite()).unwrap_or(1.0);
            return Self { centre: shown_at(centre), zoom: zoom.clamp(LEAST_ZOOM, MOST_ZOOM) };
        }
        let all = sheet.bounds();
        let Self { mut centre, zoom } = Self::framing(all, room);
        let zoom = zoom.max(LEAST_OPENING_ZOOM);
        let (half, entry) = ((room / 2.0 - Vec2::splat(MARGIN)) / zoom, sheet.cards[0].rect);
        // What is added next goes to the right.
        centre.x = if all.width() > 2.0 * half.x + 1.0 { entry.left() } else { all.left() } + half.x;
        if all.height() > 2.0 * half.y + 1.0 {
            centre.y = entry.center().y.max(all.top() + half.y);
        }
        Self { centre, zoom }
    }

    pub fn framing(rect: Rect, room: Vec2) -> Self {
        let zoom = ((room - Vec2::splat(2.0 * MARGIN)) / rect.size().max(vec2(1.0, 1.0))).min_elem();
        Self { centre: rect.center(), zoom: zoom.clamp(LEAST_ZOOM, 1.0) }
    }

    pub fn to_screen(self, screen: Rect) -> TSTransform {
        TSTransform::new((screen.center() - self.zoom * self.centre).round(), self.zoom)
    }

    /// What is at `fixed`, a point of the graph, stays where it is on the screen.
    pub fn zoom_by(&mut self, factor: f32, fixed: Pos2) {
        let zoom = (self.zoom * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
        *self = Self { centre: fixed + (self.centre - fixed) * (self.zoom / zoom), zoom };
    }

    pub fn save(self, graph: &mut Microscene) {
        let canvas = graph.canvas.get_or_insert_default();
        let zoom = (self.zoom * 100.0).round() / 100.0;
        (canvas.center, canvas.zoom) = (Some(saved_at(self.centre)), Some(zoom).filter(|&zoom| zoom != 1.0));
    }
}
