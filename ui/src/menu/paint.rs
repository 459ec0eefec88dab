//! Drawing a page.

use egui::{Align, Align2, Pos2, Rect, pos2, vec2};
use leveret_assets::Color;

use super::layout::{HINT_SIZE, INSET, Layout};
use super::page::{Page, Widget};
use super::visit::Visit;
use crate::canvas::{Canvas, Face, Laid};
use crate::scroll::List;

const SWITCH: egui::Vec2 = vec2(48.0, 24.0);

pub(super) fn page(
    canvas: &Canvas,
    page: &Page,
    layout: &Layout,
    visit: &Visit,
    hint: Option<String>,
    is_listening: bool,
) {
    let (theme, menu) = (canvas.theme, page.menu);
    if menu.dims {
        canvas.cover(theme.backdrop);
    }
    if menu.panel {
        canvas.panel(layout.panel);
    }
    let plain = Pen { canvas, color: theme.text, detail: theme.accent, ground: theme.border, is_outlined: !menu.panel };
    if let Some((title, rect)) = &layout.title {
        Pen { color: theme.accent, ..plain }.text(rect.shrink2(vec2(INSET.x, 0.0)), layout.align, title);
        let middle = (rect.bottom() + layout.view.top()) / 2.0;
        let rule = Rect::from_x_y_ranges(rect.x_range(), middle - 0.75..=middle + 0.75);
        canvas.fill(rule, 0.0, if menu.panel { theme.border } else { theme.accent.with_alpha(0.5) });
    }
    let list = &canvas.clipped(layout.view);
    for (index, rect) in visit.list.rects(layout.view, &layout.slots).enumerate() {
        let (row, is_focused) = (&page.rows[index], visit.list.focus == Some(index));
        if !rect.intersects(layout.view) {
            continue;
        }
        let mut pen = Pen { canvas: list, ..plain };
        let radius = theme.corner_radius * 0.6;
        if !row.item.available {
            let faint = theme.muted.with_alpha(theme.muted.a * 0.55);
            (pen.color, pen.detail) = (faint, faint);
        } else if is_focused && matches!(row.widget, Widget::Bindings { .. }) {
            list.fill(rect, radius, theme.accent.with_alpha(0.14));
        } else if is_focused {
            list.fill(rect.shrink2(vec2(0.0, 1.0)), radius, theme.accent);
            pen = pen.on_accent();
        }
        let (label, inside) = (&layout.labels[index], rect.shrink2(vec2(INSET.x, 0.0)));
        match row.widget {
            Widget::Heading => {
                Pen { color: theme.accent, ..pen }.text(inside.with_min_y(inside.top() + INSET.y), Align::Min, label)
            }
            Widget::Button => pen.text(inside, layout.button_align, label),
            _ => pen.text(inside, Align::Min, label),
        }
        if row.has_submenu && layout.button_align == Align::Min {
            list.chevron(inside.right_center() - vec2(5.0, 0.0), vec2(7.0, 0.0), pen.detail);
        }
        pen.widget(&row.widget, layout, rect, is_focused.then_some((visit.column, is_listening)));
    }
    visit.list.scroll.draw(canvas, layout.view, List::height(&layout.slots));
    if let Some(hint) = hint {
        let hint = canvas.lay(&hint, Face::Text(theme.text_size * HINT_SIZE), layout.hint.width(), layout.align);
        let color = if is_listening {
            theme.accent
        } else if menu.panel {
            theme.muted
        } else {
            theme.text
        };
        let room = layout.hint.with_max_y(layout.hint.top() + hint.size.y);
        Pen { canvas: &canvas.clipped(layout.hint.expand(2.0)), color, ..plain }.text(room, layout.align, &hint);
    }
}

/// The colours of one row.
#[derive(Clone, Copy)]
struct Pen<'a> {
    canvas: &'a Canvas<'a>,
    color: Color,
    detail: Color,
    /// For tracks.
    ground: Color,
    is_outlined: bool,
}

impl Pen<'_> {
    fn on_accent(self) -> Self {
        let color = self.canvas.theme.on_accent;
        Self { color, detail: color, ground: color.with_alpha(0.3), is_outlined: false, ..self }
    }

    fn text(self, within: Rect, align: Align, laid: &Laid) {
        let corner = Align2([align, Align::Center]).align_size_within_rect(laid.size, within).min;
        let draw = if self.is_outlined { Canvas::outlined_text } else { Canvas::text };
        draw(self.canvas, corner, laid, self.color);
    }

    /// `size` is a share of the theme's.
    fn words(self, within: Rect, align: Align, words: &str, size: f32) {
        let laid = self.canvas.lay_to_fit(words, self.canvas.theme.text_size * size, within.width());
        Pen { canvas: &self.canvas.clipped(within.expand(2.0)), ..self }.text(within, align, &laid);
    }

    /// `focus` is the column that has it, and whether that waits for a button.
    fn widget(self, widget: &Widget, layout: &Layout, row: Rect, focus: Option<(usize, bool)>) {
        let (canvas, theme, control) = (self.canvas, self.canvas.theme, layout.control(row));
        match widget {
            Widget::Heading | Widget::Button => {}
            Widget::Toggle { is_on, words } => {
                let switch = Align2::RIGHT_CENTER.align_size_within_rect(SWITCH, control);
                let radius = SWITCH.y / 2.0;
                canvas.fill(switch, radius, if *is_on { self.detail } else { self.ground });
                let (x, knob) = match (is_on, focus) {
                    (true, Some(_)) => (switch.right() - radius, theme.accent),
                    (true, None) => (switch.right() - radius, theme.on_accent),
                    (false, _) => (switch.left() + radius, self.color),
                };
                canvas.disc(pos2(x, switch.center().y), radius - 4.0, knob);
                self.words(control.with_max_x(switch.left() - INSET.x), Align::Max, words, 0.9);
            }
            Widget::Slider { value, min, max, words, .. } => {
                let (track, part) = (layout.track(row), ((value - min) / (max - min)).min(1.0));
                canvas.bar(track, part, self.ground, self.detail);
                canvas.disc(track.lerp_inside([part.max(0.0), 0.5]), 9.0, self.detail);
                self.words(control.with_min_x(track.right() + INSET.x), Align::Max, words, 0.9);
            }
            Widget::Choice { words, count, .. } => {
                let arrow =
                    |at: Pos2, way: f32| canvas.chevron(at - vec2(way * 5.0, 0.0), vec2(way * 7.0, 0.0), self.detail);
                if *count > 1 {
                    arrow(control.left_center(), -1.0);
                    arrow(control.right_center(), 1.0);
                }
                self.words(control.shrink2(vec2(INSET.x, 0.0)), Align::Center, words, 0.9);
            }
            Widget::Columns(titles) => {
                for (column, title) in titles.iter().enumerate() {
                    let cell = layout.cell(row, column, titles.len());
                    Pen { color: theme.muted, ..self }.words(cell, Align::Center, title, HINT_SIZE);
                }
            }
            Widget::Bindings { cells, .. } => {
                for (column, cell) in cells.iter().enumerate() {
                    let rect = layout.cell(row, column, cells.len()).shrink(4.0);
                    let (focus, radius) = (focus.filter(|focus| focus.0 == column), theme.corner_radius * 0.5);
                    canvas.fill(
                        rect,
                        radius,
                        if focus.is_some() { theme.accent } else { theme.border.with_alpha(0.35) },
                    );
                    let pen = if focus.is_some() { self.on_accent() } else { self };
                    if cell.conflict.is_some() {
                        canvas.outline(rect, radius, theme.accent);
                        pen.words(rect.shrink2(vec2(6.0, 0.0)), Align::Min, "!", 0.85);
                    }
                    let words =
                        if focus.is_some_and(|focus| focus.1) { "…" } else { cell.words.as_deref().unwrap_or("–") };
                    pen.words(
                        rect.shrink2(vec2(if cell.conflict.is_some() { 14.0 } else { 6.0 }, 0.0)),
                        Align::Center,
                        words,
                        0.85,
                    );
                }
            }
        }
    }
}
