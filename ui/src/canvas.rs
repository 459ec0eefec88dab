//! Painting in a theme's units and colours.
//!
//! The game's UI has a scale of its own, so that windows drawn with egui keep theirs.

use std::sync::Arc;

use egui::epaint::{RectShape, TextShape};
use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, Galley, Id, LayerId, Order, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use leveret_assets::{Color, Handle, Texture};

use crate::font::Families;
use crate::{Theme, gui_texture};

/// The long and short sides of the picture that a unit is a pixel of.
const DESIGNED_FOR: Vec2 = vec2(1280.0, 720.0);
/// So many units stay in view at any scale, so that the player can always turn it down again.
const LEAST_IN_VIEW: Vec2 = vec2(480.0, 300.0);
/// In points. Below this, text would be too small to read.
const LEAST_UNIT: f32 = 0.7;
/// In pixels. The glyphs must fit egui's atlas.
const MOST_TEXT_HEIGHT: f32 = 400.0;

/// The space between a panel's edge and what is in it.
pub(crate) const PADDING: f32 = 22.0;

/// A kind of lettering, with its height.
#[derive(Clone, Copy)]
pub(crate) enum Face {
    Text(f32),
    Title(f32),
}

/// Text that has been broken into rows.
#[derive(Clone)]
pub(crate) struct Laid {
    pub galley: Arc<Galley>,
    pub size: Vec2,
    /// In points.
    weight: f32,
}

#[derive(Clone)]
pub(crate) struct Canvas<'a> {
    pub theme: &'a Theme,
    pub screen: Rect,
    /// How many of egui's points a unit is.
    pub unit: f32,
    families: Families,
    painter: Painter,
}

/// The colour as egui takes it.
pub(crate) fn tint(color: Color) -> Color32 {
    let [r, g, b] = [color.r, color.g, color.b].map(egui::ecolor::gamma_u8_from_linear_f32);
    Color32::from_rgba_unmultiplied(r, g, b, (color.a * 255.0).round() as u8)
}

fn unit(points: Vec2, theme: &Theme, scale: f32) -> f32 {
    let fit = |sides: Vec2| (points.max_elem() / sides.x).min(points.min_elem() / sides.y);
    let plain = if theme.grows_with_window { fit(DESIGNED_FOR).max(LEAST_UNIT) } else { 1.0 };
    let scale = if scale.is_finite() { scale.max(0.25) } else { 1.0 };
    // Rows are wide whichever way the picture is held.
    (plain * scale).min(points.x / LEAST_IN_VIEW.x).min(points.y / LEAST_IN_VIEW.y)
}

impl<'a> Canvas<'a> {
    pub fn new(context: &egui::Context, theme: &'a Theme, scale: f32) -> Self {
        let whole = context.viewport_rect();
        let unit = unit(whole.size(), theme, scale);
        let painter = Painter::new(context.clone(), LayerId::new(Order::Background, Id::new("leveret game")), whole);
        Self { theme, screen: whole / unit, unit, families: Families::of(theme, context), painter }
    }

    /// The picture less its margin, which narrows when there is little room.
    pub fn safe_area(&self) -> Rect {
        self.screen.shrink(self.theme.margin * (self.screen.size().min_elem() / DESIGNED_FOR.y).min(1.0))
    }

    pub fn clipped(&self, rect: Rect) -> Self {
        Self { painter: self.painter.with_clip_rect(rect * self.unit), ..self.clone() }
    }

    pub fn faded(&self, opacity: f32) -> Self {
        let mut faded = self.clone();
        faded.painter.multiply_opacity(opacity);
        faded
    }

    /// Nothing in `text` is markup.
    pub fn lay(&self, text: &str, face: Face, width: f32, align: Align) -> Laid {
        let (family, size, boldness) = match face {
            Face::Text(size) => (&self.families.text, size, 0.02),
            Face::Title(size) => (&self.families.title, size, 0.04),
        };
        // Whole pixels, or dragging a window's edge would fill the atlas with sizes.
        let per_point = self.painter.pixels_per_point();
        let pixels = (size * self.unit * per_point).round();
        let size = if pixels >= 1.0 { pixels.min(MOST_TEXT_HEIGHT) } else { 1.0 } / per_point;
        let text = text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "");
        let font = FontId::new(size, family.clone());
        let mut job = LayoutJob::simple(text, font, Color32::PLACEHOLDER, width.max(1.0) * self.unit);
        job.halign = align;
        let galley = self.painter.layout_job(job);
        // egui's own font is too light to read over a scene.
        let weight = if *family == egui::FontFamily::Proportional { size * boldness } else { 0.0 };
        Laid { size: galley.size() / self.unit, galley, weight }
    }

    /// As [`Self::lay`], but made smaller rather than broken, down to a point.
    pub fn lay_to_fit(&self, text: &str, size: f32, width: f32) -> Laid {
        let natural = self.lay(text, Face::Text(size), f32::INFINITY, Align::Center).size.x;
        let shrink = if natural > width { (0.95 * width / natural).max(0.6) } else { 1.0 };
        self.lay(text, Face::Text(size * shrink), width, Align::Center)
    }

    pub fn text(&self, corner: Pos2, laid: &Laid, color: Color) {
        if laid.weight > 0.0 {
            self.stamp(corner * self.unit, laid, tint(color.with_alpha(color.a * 0.6)));
        }
        // Text is placed on whole pixels, so less than one cannot widen it.
        let pixel = self.painter.pixels_per_point().recip();
        for step in 0..=(laid.weight / pixel + 0.25) as usize {
            self.stamp(corner * self.unit + Vec2::X * pixel * step as f32, laid, tint(color));
        }
    }

    /// Text that can be read against any scene.
    pub fn outlined_text(&self, corner: Pos2, laid: &Laid, color: Color) {
        let reach = (1.3 * self.unit).max(self.painter.pixels_per_point().recip());
        let shade = if color.r.max(color.g).max(color.b) < 0.15 { Color::WHITE } else { Color::BLACK };
        let shade = tint(shade.with_alpha(color.a * self.painter.opacity() * 0.67));
        let weight = if laid.weight > 0.0 { laid.weight.max(0.6 * self.unit) * 1.4 } else { 0.0 };
        for step in 0..8 {
            let around = Vec2::angled(step as f32 * std::f32::consts::FRAC_PI_4) * reach;
            self.stamp(
                corner * self.unit + around * vec2(1.0 + weight / reach / 2.0, 1.0) + Vec2::X * weight / 2.0,
                laid,
                shade,
            );
        }
        self.text(corner, &Laid { weight, ..laid.clone() }, color);
    }

    fn stamp(&self, corner: Pos2, laid: &Laid, color: Color32) {
        // The painter's opacity would miss the colour that stands for the placeholder.
        let (mut painter, color) = (self.painter.clone(), color.gamma_multiply(self.painter.opacity()));
        painter.set_opacity(1.0);
        painter.add(TextShape::new(corner - laid.galley.rect.min.to_vec2(), Arc::clone(&laid.galley), color));
    }

    pub fn fill(&self, rect: Rect, radius: f32, color: Color) {
        self.painter.rect_filled(rect * self.unit, radius * self.unit, tint(color));
    }

    /// Fills the whole picture, with no soft edge.
    pub fn cover(&self, color: Color) {
        self.fill(self.screen.expand(8.0), 0.0, color);
    }

    pub fn outline(&self, rect: Rect, radius: f32, color: Color) {
        self.painter.rect_stroke(rect * self.unit, radius * self.unit, self.stroke(1.5, color), StrokeKind::Inside);
    }

    pub fn panel(&self, rect: Rect) {
        let Theme { panel, border, corner_radius, .. } = *self.theme;
        let shade = Color32::from_black_alpha((panel.a * 110.0) as u8);
        let shadow = RectShape::filled(rect.translate(vec2(0.0, 5.0)) * self.unit, corner_radius * self.unit, shade);
        self.painter.add(shadow.with_blur_width(rect.size().min_elem().min(60.0) / 3.0 * self.unit));
        self.fill(rect, corner_radius, panel);
        self.outline(rect, corner_radius, border);
    }

    /// A track that is filled from the left.
    pub fn bar(&self, rect: Rect, part: f32, track: Color, color: Color) {
        let radius = self.theme.corner_radius.min(rect.height() / 2.0);
        self.fill(rect, radius, track);
        if part > 0.0 {
            let end = if part < 1.0 { rect.left() + rect.width() * part } else { rect.right() + 1.0 };
            self.clipped(rect.expand(1.0).with_max_x(end)).fill(rect, radius, color);
        }
    }

    pub fn disc(&self, centre: Pos2, radius: f32, color: Color) {
        self.painter.circle_filled(centre * self.unit, radius * self.unit, tint(color));
    }

    /// An arrowhead, which points along `toward` and is as large.
    pub fn chevron(&self, centre: Pos2, toward: Vec2, color: Color) {
        let corners = [toward.rot90() - toward / 2.0, toward / 2.0, -toward.rot90() - toward / 2.0];
        self.painter.line(corners.map(|corner| (centre + corner) * self.unit).into(), self.stroke(2.4, color));
    }

    pub fn image(&self, rect: Rect, texture: &Handle<Texture>, color: Color) {
        if texture.is_ready() {
            let (id, whole) =
                (gui_texture(self.painter.ctx(), texture).id, Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0));
            self.painter.image(id, rect * self.unit, whole, tint(color));
        }
    }

    fn stroke(&self, width: f32, color: Color) -> Stroke {
        Stroke::new(width * self.unit, tint(color))
    }
}
