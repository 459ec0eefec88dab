//! Colours: a swatch with a picker, and the text that a file would have.

use egui::color_picker::{Alpha, color_picker_hsva_2d, show_color_at};
use egui::ecolor::{Hsva, gamma_u8_from_linear_f32, linear_u8_from_linear_f32};
use egui::{Color32, Popup, PopupCloseBehavior, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use leveret_assets::Color;
use leveret_core::reflect::{Data, Limit, Value};

use super::number::{Dial, brief};
use super::path::Place;
use super::row::{GAP, HEIGHT, cell};
use super::typing::text_field;
use super::walk::Form;

/// What the picker last made. Grey and black would otherwise lose their hue.
#[derive(Clone, Copy)]
struct Picked(Color, Hsva, f32);

/// As near as can be shown, since code may have set any numbers.
pub(super) fn colour_of(value: &Value) -> Color {
    let part =
        |name| value.get(name).and_then(Value::as_f64).filter(|part| *part > 0.0).unwrap_or(0.0).min(1e30) as f32;
    Color::linear(part("r"), part("g"), part("b")).with_alpha(part("a").min(1.0))
}

/// How many times brighter it is than a screen can show.
fn intensity(colour: Color) -> f32 {
    colour.r.max(colour.g).max(colour.b).max(1.0)
}

fn bytes(colour: Color) -> [u8; 4] {
    let [r, g, b] = [colour.r, colour.g, colour.b].map(|light| gamma_u8_from_linear_f32(light / intensity(colour)));
    [r, g, b, linear_u8_from_linear_f32(colour.a)]
}

pub(super) fn shown(colour: Color) -> Color32 {
    let [r, g, b, a] = bytes(colour);
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

impl Form<'_> {
    pub(super) fn colour(&self, ui: &mut Ui, at: &Place, value: &Value) -> Option<Value> {
        let colour = colour_of(value);
        let has_room = ui.available_width() > 110.0;
        let width = ui.available_width() - if has_room { 78.0 + GAP } else { 0.0 };
        let (_, rect) = ui.allocate_space(vec2(width, HEIGHT));
        let swatch = ui.interact(rect, at.id.with("swatch"), Sense::click());
        swatch
            .widget_info(|| WidgetInfo::labeled(WidgetType::ColorButton, ui.is_enabled(), format!("Pick {}", at.name)));
        show_color_at(ui.painter(), shown(colour), rect.shrink(1.0));
        let edge = if swatch.hovered() { Color32::WHITE } else { crate::look::DEEP };
        ui.painter().rect_stroke(rect, 3, (1.5, edge), StrokeKind::Inside);
        if intensity(colour) > 1.0 {
            let (text, font) = (format!("×{}", brief(intensity(colour).into(), 1)), egui::FontId::proportional(11.0));
            ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, text, font, Color32::BLACK);
        }
        let typed = if has_room { self.hex(ui, at, colour) } else { None };
        let popup = Popup::menu(&swatch).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let picked = popup.show(|ui| self.colour_picker(ui, at, colour)).and_then(|shown| shown.inner);
        typed.or(picked).map(|colour| Value::of(&colour))
    }

    fn hex(&self, ui: &mut Ui, at: &Place, colour: Color) -> Option<Color> {
        let text = match bytes(colour) {
            [r, g, b, 255] => format!("#{r:02x}{g:02x}{b:02x}"),
            [r, g, b, a] => format!("#{r:02x}{g:02x}{b:02x}{a:02x}"),
        };
        let typed = text_field(ui, at.id.with("hex"), &at.name, &text)?;
        let read = Color::try_from(format!("#{}", typed.trim().trim_start_matches('#')));
        read.map_err(|reason| self.complain(ui, at, reason.to_string())).ok().map(|typed| typed * intensity(colour))
    }

    fn colour_picker(&self, ui: &mut Ui, at: &Place, colour: Color) -> Option<Color> {
        let kept = ui.data(|data| data.get_temp::<Picked>(at.id)).filter(|picked| picked.0 == colour);
        let Picked(_, before, mut factor) = kept.unwrap_or_else(|| {
            let Color { r, g, b, a } = colour * intensity(colour).recip();
            Picked(colour, Hsva::from_rgba_unmultiplied(r, g, b, a), intensity(colour))
        });
        let mut hsva = before;
        ui.spacing_mut().slider_width = 240.0;
        ui.set_max_width(240.0);
        color_picker_hsva_2d(ui, &mut hsva, Alpha::OnlyBlend);
        // The picker's own conversions move a colour a little.
        let moves = [hsva.h - before.h, hsva.s - before.s, hsva.v - before.v, hsva.a - before.a];
        let mut is_changed = moves.iter().any(|by| by.abs() > 1e-5);
        let at_factor = Place { id: at.id.with("intensity"), limit: Limit::Range(1.0, 1e6), ..at.clone() };
        let entered = cell(ui, 240.0, |ui| {
            ui.label("Intensity");
            self.dial(ui, &at_factor.named("Intensity"), Dial::of(f32::SHAPE), &Value::Float(factor.into()))
        });
        if let Some(number) = entered.and_then(|entered| entered.as_f64()) {
            (factor, is_changed) = (number as f32, true);
        }
        is_changed.then(|| {
            let [r, g, b] = hsva.to_rgb().map(|light| light.max(0.0));
            let picked = Color::linear(r, g, b).with_alpha(hsva.a.clamp(0.0, 1.0)) * factor;
            ui.data_mut(|data| data.insert_temp(at.id, Picked(picked, hsva, factor)));
            picked
        })
    }
}
