//! Scrolling, and the focus in a list of rows. Neither is game state.

use std::ops::Range;

use egui::{Pos2, Rect};

use crate::canvas::Canvas;
use crate::navigation::Controls;

/// In units.
const NOTCH: f32 = 48.0;
const BAR_WIDTH: f32 = 5.0;
/// From the right of what scrolls to its bar.
const BAR_GAP: f32 = 8.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Scroll {
    pub offset: f32,
    pub is_dragged: bool,
}

impl Scroll {
    /// Follows the wheel and a drag of the bar, for something `height` tall that shows in `view`.
    pub fn work(&mut self, controls: &Controls, view: Rect, height: f32) {
        let pointer = controls.pointer;
        if pointer.place.is_some_and(|place| view.expand(2.0 * BAR_GAP).contains(place)) {
            self.offset -= pointer.wheel * NOTCH;
        }
        let grip = track(view).expand2(egui::vec2(BAR_GAP, 0.0));
        self.is_dragged = pointer.click.map_or(self.is_dragged && pointer.is_down, |click| grip.contains(click));
        if let Some(place) = pointer.place.filter(|_| self.is_dragged) {
            self.offset = (place.y - view.top()) / view.height() * height - view.height() / 2.0;
        }
        self.offset = self.offset.min(height - view.height()).max(0.0);
    }

    /// Moves as little as brings this part into a view so tall.
    pub fn reveal(&mut self, part: Range<f32>, view: f32) {
        self.offset = self.offset.max(part.end - view).min(part.start);
    }

    pub fn draw(&self, canvas: &Canvas, view: Rect, height: f32) {
        if height > view.height() + 0.5 {
            let (track, length) = (track(view), (view.height().powi(2) / height).max(4.0 * BAR_WIDTH));
            let top = track.top() + (track.height() - length) * self.offset / (height - view.height());
            canvas.fill(track, BAR_WIDTH / 2.0, canvas.theme.border.with_alpha(0.4));
            canvas.fill(track.with_min_y(top).with_max_y(top + length), BAR_WIDTH / 2.0, canvas.theme.muted);
        }
    }
}

fn track(view: Rect) -> Rect {
    view.with_min_x(view.right() + BAR_GAP).with_max_x(view.right() + BAR_GAP + BAR_WIDTH)
}

/// A row's height, and whether it can have the focus.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub height: f32,
    pub takes_focus: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct List {
    pub focus: Option<usize>,
    pub scroll: Scroll,
    /// The heights of the rows and of the view, when the focus was last brought into it.
    fitted: [f32; 2],
}

impl List {
    pub fn height(slots: &[Slot]) -> f32 {
        slots.iter().map(|slot| slot.height).sum()
    }

    /// Moves the focus and scrolls. Returns where the focused row was clicked, if it was.
    pub fn work(&mut self, controls: &Controls, view: Rect, slots: &[Slot]) -> Option<Pos2> {
        let (before, count, height) = (self.focus, slots.len(), Self::height(slots));
        let takes_focus = |index: &usize| slots[*index].takes_focus;
        let from = before.unwrap_or(0).min(count);
        self.focus = (from..count).chain((0..from).rev()).find(takes_focus);
        if let Some(from) = self.focus.filter(|_| controls.step.y != 0) {
            // A held direction stops at the end, and a new press goes round.
            let round = |index: &usize| !controls.is_repeat || (*index > from) == (controls.step.y > 0);
            let mut others = (from + 1..count).chain(0..from).filter(takes_focus).filter(round);
            self.focus = if controls.step.y > 0 { others.next() } else { others.next_back() }.or(self.focus);
        }
        let is_refitted = std::mem::replace(&mut self.fitted, [height, view.height()]) != self.fitted;
        if let Some(focus) = self.focus.filter(|_| self.focus != before || controls.step.y != 0 || is_refitted) {
            // With its neighbours, so that headings and unavailable rows can be read too.
            let first = (0..focus).rfind(takes_focus).unwrap_or(0);
            let last = (focus + 1..count).find(takes_focus).unwrap_or(count - 1);
            for rows in [first..last + 1, focus..focus + 1] {
                self.scroll.reveal(Self::height(&slots[..rows.start])..Self::height(&slots[..rows.end]), view.height());
            }
        }
        self.scroll.work(controls, view, height);

        let pointer = controls.pointer;
        let place = pointer.click.or(pointer.place.filter(|_| pointer.has_moved && !pointer.is_down))?;
        let hit = self.rects(view, slots).position(|rect| rect.intersect(view).contains(place)).filter(takes_focus)?;
        self.focus = Some(hit);
        pointer.click
    }

    pub fn rects<'a>(&self, view: Rect, slots: &'a [Slot]) -> impl Iterator<Item = Rect> + use<'a> {
        slots.iter().scan(view.top() - self.scroll.offset, move |top, slot| {
            *top += slot.height;
            Some(Rect::from_x_y_ranges(view.x_range(), *top - slot.height..=*top))
        })
    }
}
