//! The Behaviour panel: the selected entity's tree as it runs, beside its variables and errors.

use std::collections::BTreeMap;

use egui::{Align, Color32, Layout, Rect, RichText, ScrollArea, Sense, Shape, Stroke, Ui, UiBuilder, pos2, vec2};
use leveret_core::prelude::*;
use leveret_systems::behaviour::{BehaviourTree, BranchOutline, BranchState, RestartTree, TreeRun};
use leveret_systems::states::{Variable, Variables};

use crate::look::{self, ACCENT, FAULT, GOOD, LINK, TEXT, WARNING};
use crate::panel::Panel;
use crate::{Desk, Mode};

const ROW: f32 = 22.0;
const INDENT: f32 = 18.0;
const SIDE: f32 = 240.0;
const DIM: Color32 = Color32::from_rgb(0x8a, 0x90, 0x9a);
/// How many trees it offers while none is selected.
const MOST_OFFERED: usize = 40;

#[derive(Default)]
pub(crate) struct BehaviourPanel {
    shown: Option<Entity>,
    /// Those that were folded or opened by hand, by position in the outline.
    folded: BTreeMap<usize, bool>,
    only_running: bool,
    /// The running branch that it last scrolled to.
    followed: Option<usize>,
    /// How far it is scrolled.
    scrolled: f32,
}

impl Panel for BehaviourPanel {
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        // A click in the view selects a part of a character, whose tree is above it.
        let owner =
            desk.selected().and_then(|entity| desk.world().provider::<BehaviourTree, FromSelfOrParents>(entity));
        let Some(entity) = owner else { return offer(ui, desk) };
        if self.shown.replace(entity) != Some(entity) {
            self.folded.clear();
        }
        let rows = TreeRun::outline(desk.world(), entity);
        ui.horizontal(|ui| self.header(ui, desk, entity, &rows));
        ui.separator();

        let whole = ui.available_rect_before_wrap();
        let (main, side) = match whole.width() > 2.5 * SIDE {
            true => whole.split_left_right_at_x(whole.right() - SIDE),
            false => whole.split_top_bottom_at_fraction(0.7),
        };
        let mut part = |salt: &str, area: Rect| ui.new_child(UiBuilder::new().id_salt(salt).max_rect(area));
        let (main, details) = (&mut part("branches", main), &mut part("details", side.shrink2(vec2(8.0, 4.0))));
        errors(main, desk.world(), entity);
        self.branches(main, &rows);
        ui.painter().rect_filled(side, 4, look::DEEP);
        ScrollArea::both().auto_shrink(false).show(details, |ui| variables(ui, desk, entity));
    }
}

impl BehaviourPanel {
    fn header(&mut self, ui: &mut Ui, desk: &mut Desk, entity: Entity, rows: &[BranchOutline]) {
        let world = desk.world();
        let is_enabled =
            world.is_enabled(entity) && world.get::<BehaviourTree>(entity).is_some_and(|tree| tree.enabled);
        let running = rows.iter().filter(|row| row.state == BranchState::Running);
        let doing = Vec::from_iter(running.filter_map(|row| row.name.as_deref())).join(" › ");
        ui.label(RichText::new(look::name_of(world, entity)).strong());
        match desk.mode() {
            _ if !is_enabled => ui.colored_label(WARNING, "Disabled"),
            Mode::Stopped => ui.colored_label(DIM, "Play the game to see it run"),
            _ => ui.colored_label(ACCENT, doing),
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let restart = ui.add_enabled(is_enabled && desk.mode() != Mode::Stopped, egui::Button::new("Restart tree"));
            if restart.on_hover_text("Cancels what it is doing, and forgets its cooldowns and errors").clicked() {
                desk.game.world_mut().send(entity, RestartTree);
            }
            if ui.checkbox(&mut self.only_running, "Fold what is not running").changed() {
                self.folded.clear();
            }
        });
    }

    fn branches(&mut self, ui: &mut Ui, rows: &[BranchOutline]) {
        let is_folded = |index: usize| {
            let row = &rows[index];
            *self
                .folded
                .get(&index)
                .unwrap_or(&(self.only_running && row.depth > 0 && row.state != BranchState::Running))
        };
        let (mut listed, mut hidden_below) = (Vec::new(), usize::MAX);
        for (index, row) in rows.iter().enumerate() {
            if row.depth <= hidden_below {
                let fold = rows.get(index + 1).is_some_and(|next| next.depth > row.depth).then(|| is_folded(index));
                hidden_below = if fold == Some(true) { row.depth } else { usize::MAX };
                listed.push((index, fold));
            }
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll =
            self.follow(rows, &listed, ui).into_iter().fold(ScrollArea::both(), ScrollArea::vertical_scroll_offset);
        let shown = scroll.auto_shrink(false).show_rows(ui, ROW, listed.len(), |ui, range| {
            for &(index, fold) in &listed[range] {
                if ui.push_id(index, |ui| branch(ui, &rows[index], fold)).inner {
                    self.folded.insert(index, fold == Some(false));
                }
            }
        });
        self.scrolled = shown.state.offset.y;
    }

    /// Where to scroll to if another branch has begun to run out of sight, unless the pointer is at work here.
    fn follow(&mut self, rows: &[BranchOutline], listed: &[(usize, Option<bool>)], ui: &Ui) -> Option<f32> {
        let place =
            listed.iter().position(|&(index, fold)| rows[index].state == BranchState::Running && fold != Some(false));
        let running = place.map(|place| listed[place].0);
        let is_news =
            std::mem::replace(&mut self.followed, running) != running && !ui.rect_contains_pointer(ui.max_rect());
        let top = place.filter(|_| is_news)? as f32 * ROW;
        Some(self.scrolled.max(top + 2.0 * ROW - ui.available_height()).min(top - ROW).max(0.0))
    }
}

fn offer(ui: &mut Ui, desk: &mut Desk) {
    let world = desk.world();
    let all = Vec::from_iter(
        world.query::<&BehaviourTree>().take(MOST_OFFERED).map(|(entity, _)| (entity, world.path(entity))),
    );
    look::hint(ui, "Select an entity that has a BehaviourTree.");
    ScrollArea::vertical().show(ui, |ui| {
        ui.vertical_centered(|ui| {
            all.into_iter().filter(|(_, path)| ui.link(path).clicked()).for_each(|(it, _)| desk.select([it]))
        });
    });
}

fn word_and_colour(state: BranchState) -> (&'static str, Color32) {
    match state {
        BranchState::Running => ("running", ACCENT),
        BranchState::Succeeded => ("succeeded", GOOD),
        BranchState::Failed => ("failed", FAULT),
        BranchState::Interrupted => ("interrupted", WARNING),
        BranchState::Refused => ("passed over", DIM),
        _ => ("not reached", DIM),
    }
}

/// `fold` says whether it is folded, if it has anything below it. Returns whether that was clicked.
fn branch(ui: &mut Ui, row: &BranchOutline, fold: Option<bool>) -> bool {
    let (word, colour) = word_and_colour(row.state);
    let area = Rect::from_x_y_ranges(ui.clip_rect().x_range(), ui.cursor().top()..=ui.cursor().top() + ROW);
    let is_running = row.state == BranchState::Running;
    if is_running {
        ui.painter().rect_filled(area, 0, ACCENT.gamma_multiply(if fold.is_none() { 0.22 } else { 0.07 }));
    }
    for level in 0..row.depth {
        let x = ui.cursor().left() + (level as f32 + 0.5) * INDENT;
        ui.painter().vline(x, area.y_range(), ui.visuals().widgets.noninteractive.bg_stroke);
    }
    let contents = |ui: &mut Ui| {
        ui.set_height(ROW);
        ui.add_space(row.depth as f32 * INDENT);
        let (place, marker) = ui.allocate_exact_size(vec2(INDENT, ROW), Sense::click());
        look::label(&marker, &format!("{}: {word}", row.name.as_deref().unwrap_or(row.deed)));
        ui.painter().add(mark(place, fold, colour, row.state));
        words(ui, row, is_running);
        match row.age.map(|age| age.as_secs_f32()) {
            Some(age) if is_running => _ = ui.colored_label(colour, format!("{age:.1} s")),
            Some(age) if row.state != BranchState::Refused => {
                let when = if age < 1.0 { "just now".to_owned() } else { format!("{age:.0} s ago") };
                let why = row.why.map(|why| format!(": {why}")).unwrap_or_default();
                ui.colored_label(
                    colour.gamma_multiply(if age < 2.0 { 1.0 } else { 0.7 }),
                    format!("{word} {when}{why}"),
                );
            }
            _ => {}
        }
        marker.on_hover_text(word).clicked() && fold.is_some()
    };
    ui.allocate_ui_with_layout(vec2(0.0, ROW), Layout::left_to_right(Align::Center), contents).inner
}

/// An arrow for what folds, and otherwise a dot, which is hollow until the leaf has run.
fn mark(place: Rect, fold: Option<bool>, colour: Color32, state: BranchState) -> Shape {
    let arrow = |corners: [(f32, f32); 3]| {
        let corners = corners.map(|(x, y)| pos2(place.center().x + x, place.center().y + y));
        Shape::convex_polygon(corners.to_vec(), colour, Stroke::NONE)
    };
    match (fold, state) {
        (Some(true), _) => arrow([(-3.0, -5.0), (5.0, 0.0), (-3.0, 5.0)]),
        (Some(false), _) => arrow([(-5.0, -3.0), (5.0, -3.0), (0.0, 5.0)]),
        (None, BranchState::Idle | BranchState::Refused) => Shape::circle_stroke(place.center(), 3.5, (1.0, colour)),
        (None, _) => Shape::circle_filled(place.center(), 4.0, colour),
    }
}

fn words(ui: &mut Ui, row: &BranchOutline, is_running: bool) {
    let bright = if is_running { Color32::WHITE } else { TEXT };
    let name = |ui: &mut Ui, text: String| _ = ui.label(RichText::new(text).italics().color(bright));
    row.name.iter().filter(|_| row.deed != "run").for_each(|text| name(ui, format!("{text}:")));
    let deed = ui.colored_label(if row.deed.starts_with(char::is_lowercase) { LINK } else { bright }, row.deed);
    row.name.iter().filter(|_| row.deed == "run").for_each(|text| name(ui, text.clone()));
    if !row.doc.is_empty() {
        deed.on_hover_text(row.doc);
    }
    if !row.parameters.is_empty() {
        let brief = String::from_iter(row.parameters.chars().take(60).map(|it| if it.is_control() { ' ' } else { it }));
        let more = if row.parameters.chars().nth(60).is_some() { "…" } else { "" };
        ui.colored_label(DIM, brief + more).on_hover_text(&row.parameters);
    }
    for (condition, answer) in &row.conditions {
        match answer {
            Some(true) => chip(ui, format!("✔ {condition}"), GOOD).on_hover_text("It held when it was last asked"),
            Some(false) => {
                chip(ui, format!("✖ {condition}"), FAULT).on_hover_text("It did not hold when it was last asked")
            }
            None => chip(ui, condition.clone(), TEXT).on_hover_text("It has not been asked"),
        };
    }
    row.decorators.iter().for_each(|decorator| _ = chip(ui, decorator.clone(), TEXT));
}

fn chip(ui: &mut Ui, text: String, colour: Color32) -> egui::Response {
    let words = ui.painter().layout_no_wrap(text.clone(), egui::FontId::proportional(12.0), colour);
    let (place, response) = ui.allocate_exact_size(words.size() + vec2(10.0, 3.0), Sense::hover());
    ui.painter().rect_filled(place, 4, colour.gamma_multiply(0.13));
    ui.painter().galley(place.center() - words.size() / 2.0, words, colour);
    look::label(&response, &text);
    response
}

fn errors(ui: &mut Ui, world: &World, entity: Entity) {
    let faults = world.get::<BehaviourTree>(entity).map(BehaviourTree::faults).unwrap_or_default();
    let errors =
        world.get::<TreeRun>(entity).into_iter().flat_map(TreeRun::errors).filter(|error| error.step.is_some());
    let all = Vec::from_iter(faults.iter().map(ToString::to_string).chain(errors.map(ToString::to_string)));
    if !all.is_empty() {
        ScrollArea::vertical().id_salt("errors").max_height(3.0 * ROW).show(ui, |ui| {
            all.iter().for_each(|error| _ = ui.colored_label(FAULT, format!("⚠ {error}")));
        });
    }
}

fn variables(ui: &mut Ui, desk: &mut Desk, entity: Entity) {
    let world = desk.world();
    let store = world.get::<BehaviourTree>(entity).and_then(|tree| tree.variables).unwrap_or(entity);
    let owner = if store == entity { String::new() } else { format!(" of {}", look::name_of(world, store)) };
    ui.label(RichText::new(format!("Variables{owner}")).strong());
    let Some(all) = world.get::<Variables>(store).filter(|all| all.names().next().is_some()) else {
        ui.colored_label(DIM, "There are none.");
        return;
    };
    let mut chosen = None;
    egui::Grid::new("variables").spacing(vec2(16.0, 2.0)).show(ui, |ui| {
        let mut values = all.iter().peekable();
        for name in all.names() {
            ui.colored_label(DIM, name);
            if values.peek().is_none_or(|&(other, _)| other != name) {
                ui.colored_label(DIM, "not set");
            }
            while let Some((_, value)) = values.next_if(|&(other, _)| other == name) {
                chosen = variable(ui, world, value).or(chosen);
            }
            ui.end_row();
        }
    });
    chosen.into_iter().for_each(|entity| desk.select([entity]));
}

/// Returns an entity that was clicked.
fn variable(ui: &mut Ui, world: &World, value: &Variable) -> Option<Entity> {
    ui.label(match *value {
        Variable::Entity(entity) if world.contains(entity) => {
            return ui.link(look::name_of(world, entity)).clicked().then_some(entity);
        }
        Variable::Entity(entity) => (if entity == Entity::NONE { "nobody" } else { "gone" }).to_owned(),
        Variable::Bool(flag) => flag.to_string(),
        Variable::Integer(whole) => whole.to_string(),
        Variable::Number(number) => format!("{number:.2}"),
        Variable::Text(ref text) => format!("\"{text:.60}\""),
        Variable::Vector(Vec3 { x, y, z }) => format!("{x:.1}, {y:.1}, {z:.1}"),
        ref other => format!("{other:?}"),
    });
    None
}
