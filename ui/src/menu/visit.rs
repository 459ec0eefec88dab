//! Following the player through menus. What comes of it is a pick, a preference or a binding, and never a write to
//! the game.

use egui::{Pos2, Rect};
use leveret_core::prelude::*;
use leveret_systems::Preferences;
use leveret_systems::input::Actions;

use super::controls::{Cell, Rebinding};
use super::item::snap;
use super::layout::Layout;
use super::page::{Page, Row, Widget};
use super::{Menu, MenuControl, MenuItem, Setting, WorkMenu, paint};
use crate::Translator;
use crate::canvas::Canvas;
use crate::navigation::Controls;
use crate::scroll::List;
use crate::wording::Wording;

/// The place that the player has in each open page, the top one first.
#[derive(Default)]
pub(crate) struct Visits {
    pages: Vec<(Entity, Visit)>,
    rebinding: Option<Rebinding>,
}

#[derive(Default)]
pub(super) struct Visit {
    pub list: List,
    pub column: usize,
    is_sliding: bool,
}

/// What the player did in a frame.
pub(crate) struct Deed(Change);

enum Change {
    Pick(Entity, WorkMenu),
    Setting(Setting, f32),
    Flag(String, bool),
    Number(String, f32),
    Listen(String, Cell),
    Clear(String, Cell),
    ResetControls,
}

impl Visits {
    /// Works and draws the last menu of `trail`.
    pub fn show(
        &mut self,
        canvas: &Canvas,
        wording: Wording,
        trail: &[(Entity, &Menu)],
        controls: &Controls,
    ) -> Option<Deed> {
        let kept = self.pages.iter().zip(trail).take_while(|(old, new)| old.0 == new.0).count();
        self.pages.truncate(kept);
        self.pages.extend(trail[kept..].iter().map(|&(menu, _)| (menu, Visit::default())));
        let (&(entity, menu), (_, visit)) = trail.last().zip(self.pages.last_mut())?;

        let page = Page::new(wording, entity, menu);
        let layout = Layout::new(canvas, wording, &page);
        // What is pressed for a binding, even in the frame that ends the wait, is not meant for the menu.
        let change =
            visit.work(&page, &layout, &if self.rebinding.is_some() { Controls::default() } else { *controls });
        let hint = visit.list.focus.and_then(|focus| page.hint(wording, &page.rows[focus], visit.column));
        let is_listening = wording.world.resource::<Actions>().is_some_and(|actions| actions.listening().is_some());
        paint::page(canvas, &page, &layout, visit, hint, is_listening);
        change.map(Deed)
    }

    /// For a frame in which no menu shows.
    pub fn end(&mut self, actions: Option<&mut Actions>) {
        self.pages.clear();
        if let Some((_, actions)) = self.rebinding.take().zip(actions) {
            actions.cancel_listening();
        }
    }

    pub fn carry_out(&mut self, deed: Option<Deed>, world: &mut World, translator: &Translator) {
        let (change, dt) = (deed.map(|Deed(change)| change), world.time().real_dt());
        match (&change, world.resource_mut::<Preferences>()) {
            (Some(Change::Setting(setting, value)), Some(preferences)) => setting.set(preferences, translator, *value),
            (Some(Change::Flag(name, is_on)), Some(preferences)) => preferences.set(name, *is_on),
            (Some(Change::Number(name, value)), Some(preferences)) => preferences.set(name, *value),
            _ => {}
        }
        let Some(actions) = world.resource_mut::<Actions>() else { return };
        self.rebinding.take_if(|rebinding| !rebinding.follow(actions, dt));
        match change {
            Some(Change::Pick(entity, work)) => actions.pick(entity, work),
            Some(Change::Listen(action, cell)) => self.rebinding = Some(cell.listen(actions, action)),
            Some(Change::Clear(action, cell)) => cell.clear(actions, &action),
            Some(Change::ResetControls) => actions.reset_all(),
            _ => {}
        }
    }
}

impl Visit {
    fn work(&mut self, page: &Page, layout: &Layout, controls: &Controls) -> Option<Change> {
        let click = self.list.work(controls, layout.view, &layout.slots);
        if controls.back {
            return Some(Change::Pick(page.entity, WorkMenu::Back));
        }
        self.is_sliding &= controls.pointer.is_down && controls.step.y == 0;
        let (row, rect) = page.rows.iter().zip(self.list.rects(layout.view, &layout.slots)).nth(self.list.focus?)?;
        let (is_pressed, step) = (controls.confirm || click.is_some(), controls.step.x);
        match &row.widget {
            Widget::Button if is_pressed && matches!(row.item.control, MenuControl::ResetControls) => {
                Some(Change::ResetControls)
            }
            Widget::Button if is_pressed => Some(Change::Pick(row.entity, WorkMenu::Press)),
            Widget::Toggle { is_on, .. } if is_pressed || step != 0 && !controls.is_repeat => {
                Some(set(row, (!is_on).into()))
            }
            &Widget::Slider { value, min, max, step: size, .. } => {
                let aimed = self.slide(controls, click, layout.track(rect)).map(|part| min + part * (max - min));
                let to = snap(aimed.or((step != 0).then_some(value + step as f32 * size))?, min, max, size);
                (to != value).then(|| set(row, to))
            }
            &Widget::Choice { index, count: count @ 2.., .. } => {
                let control = layout.control(rect);
                let is_on_left = |click: Pos2| (control.left() - 16.0..control.center().x).contains(&click.x);
                let step = if click.is_some_and(is_on_left) {
                    -1
                } else if is_pressed {
                    1
                } else {
                    step
                };
                let to = index as i32 + step;
                let to = if controls.is_repeat && !is_pressed {
                    to.clamp(0, count as i32 - 1)
                } else {
                    to.rem_euclid(count as i32)
                };
                (to != index as i32).then(|| set(row, to as f32))
            }
            Widget::Bindings { action, cells } => {
                let under =
                    |place| (0..cells.len()).find(|&column| layout.cell(rect, column, cells.len()).contains(place));
                let pointed = click.or(controls.pointer.place.filter(|_| controls.pointer.has_moved)).and_then(under);
                self.column = pointed.unwrap_or(self.column.saturating_add_signed(step as isize)).min(cells.len() - 1);
                let change = if is_pressed { Change::Listen } else { Change::Clear };
                (is_pressed || controls.clear).then(|| change(action.clone(), cells[self.column].clone()))
            }
            _ => None,
        }
    }

    /// How far along the track the mouse holds it.
    fn slide(&mut self, controls: &Controls, click: Option<Pos2>, track: Rect) -> Option<f32> {
        self.is_sliding |= click.is_some_and(|click| track.x_range().expand(14.0).contains(click.x));
        let place =
            controls.pointer.place.filter(|_| controls.pointer.is_down).or(click).filter(|_| self.is_sliding)?;
        Some((place.x - track.left()) / track.width())
    }
}

fn set(row: &Row, value: f32) -> Change {
    match row.item {
        MenuItem { control: MenuControl::Setting(setting), .. } => Change::Setting(setting.clone(), value),
        MenuItem { control: MenuControl::Toggle(_), preference: Some(name), .. } => {
            Change::Flag(name.clone(), value != 0.0)
        }
        MenuItem { preference: Some(name), .. } => Change::Number(name.clone(), value),
        _ => Change::Pick(row.entity, WorkMenu::Set(value)),
    }
}
