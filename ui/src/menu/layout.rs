//! Where the parts of a page go.

use egui::{Align, Rect, vec2};

use super::page::{Page, Widget};
use crate::canvas::{Canvas, Face, Laid, PADDING};
use crate::scroll::{List, Slot};
use crate::wording::Wording;

/// Within a row.
pub(super) const INSET: egui::Vec2 = vec2(16.0, 8.0);
pub(super) const HINT_SIZE: f32 = 0.75;
const GAP: f32 = 16.0;
/// In heights of text: the room for a slider's number.
const FIGURE_WIDTH: f32 = 3.0;

pub(super) struct Layout {
    pub panel: Rect,
    pub title: Option<(Laid, Rect)>,
    pub view: Rect,
    pub hint: Rect,
    pub labels: Vec<Laid>,
    pub slots: Vec<Slot>,
    /// How the title and hints are set.
    pub align: Align,
    pub button_align: Align,
    /// The share of a row that its label has, if it is split.
    label_share: f32,
    text_size: f32,
}

impl Layout {
    pub fn new(canvas: &Canvas, wording: Wording, page: &Page) -> Self {
        let (menu, area, text_size) = (page.menu, canvas.safe_area(), canvas.theme.text_size);
        let columns = page.rows.iter().map(|row| match &row.widget {
            Widget::Columns(titles) => titles.len(),
            other => usize::from(other.is_split()),
        });
        let columns = columns.max().unwrap_or(0);
        let natural = text_size * [16.0, 27.0, 31.0, 38.0, 44.0][columns.min(4)];
        let inner = menu.width.unwrap_or(natural).min(area.width()) - 2.0 * PADDING;
        let label_share = if columns > 1 { 0.7 / columns as f32 } else { 0.52 };
        let align = if menu.panel { Align::Center } else { menu.anchor.align().x() };
        let button_align = if columns > 0 { Align::Min } else { align };

        let labels = Vec::from_iter(page.rows.iter().map(|row| {
            let room = inner - 2.0 * INSET.x;
            match &row.widget {
                Widget::Heading => canvas.lay(&row.label, Face::Title(text_size * 0.8), room, Align::Min),
                Widget::Button => canvas.lay(&row.label, Face::Text(text_size), room, button_align),
                _ => canvas.lay(&row.label, Face::Text(text_size), room * label_share - INSET.y, Align::Min),
            }
        }));
        let slots = Vec::from_iter(page.rows.iter().zip(&labels).map(|(row, label)| {
            let is_titles = matches!(row.widget, Widget::Columns(_));
            Slot { height: label.size.y + if is_titles { 0.0 } else { 2.0 * INSET.y }, takes_focus: row.takes_focus() }
        }));

        // A low picture has its room for the rows.
        let title_size = canvas.theme.title_size.min((area.height() / 11.0).max(text_size));
        let title =
            page.title.as_ref().map(|title| canvas.lay(title, Face::Title(title_size), inner - 2.0 * INSET.x, align));
        let head = title.as_ref().map_or(0.0, |title| title.size.y + 1.5 * GAP);
        // There is room for the longest hint, so that the rows hold still.
        let hints = page.rows.iter().filter_map(|row| page.hint(wording, row, 0));
        let hints = hints.map(|hint| canvas.lay(&hint, Face::Text(text_size * HINT_SIZE), inner, align).size.y + GAP);
        let foot = hints.fold(0.0, f32::max).min(area.height() / 4.0);
        let rows = List::height(&slots).min(area.height() - 2.0 * PADDING - head - foot).max(0.0);

        let panel =
            menu.anchor.place(vec2(inner, head + rows + foot) + egui::Vec2::splat(2.0 * PADDING), menu.offset, area);
        let content = panel.shrink(PADDING);
        let view = Rect::from_min_size(content.min + vec2(0.0, head), vec2(inner, rows));
        let title = title.map(|title| (title, content.with_max_y(view.top() - 1.5 * GAP)));
        let hint = content.with_min_y(view.bottom() + GAP).with_max_y(panel.bottom());
        Self { panel, title, view, hint, labels, slots, align, button_align, label_share, text_size }
    }

    /// The part of a row that is to the right of its label.
    pub fn control(&self, row: Rect) -> Rect {
        let inside = row.shrink2(vec2(INSET.x, 0.0));
        inside.with_min_x(inside.left() + inside.width() * self.label_share)
    }

    pub fn track(&self, row: Rect) -> Rect {
        let control = self.control(row);
        let ends = control.left() + INSET.y..=control.right() - FIGURE_WIDTH * self.text_size - INSET.y;
        Rect::from_x_y_ranges(ends, row.center().y - 3.0..=row.center().y + 3.0)
    }

    pub fn cell(&self, row: Rect, column: usize, count: usize) -> Rect {
        let all = self.control(row).with_max_x(row.right() - 2.0);
        let width = all.width() / count as f32;
        Rect::from_min_size(all.min + vec2(width * column as f32, 0.0), vec2(width, all.height()))
    }
}
