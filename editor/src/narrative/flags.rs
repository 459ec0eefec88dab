//! The flags of every bundle, to watch and to edit.

use std::collections::BTreeSet;

use egui::{Align, Id, Key, Layout, Popup, PopupCloseBehavior, RichText, TextEdit, Ui};
use leveret_core::{Entity, World};
use leveret_systems::narrative::{FlagBundle, FlagFeeds, FlagType, Goddess};

use super::typed;
use super::watch::{Change, Watch, Watched};
use super::writing::{Fields, write};
use crate::table::{self, Column, Mention, Row, Search, Table};
use crate::{Desk, Mode, look};

const COLUMNS: &[Column] = &[Column::share("Flag", 1.0), Column::fixed("Value", 92.0), Column::share("Note", 1.3)];
/// For how many seconds of game time a change is marked.
const MARKED_FOR: f64 = 4.0;

#[derive(Clone, Copy)]
enum Line {
    Bundle(Entity),
    /// By its position in the watched bundle.
    Flag(Entity, usize),
}

#[derive(Default)]
pub(super) struct Flags {
    watch: Watch,
    lines: Vec<Line>,
    /// As they were when the lines were made.
    globals: Vec<Entity>,
    folded: BTreeSet<Entity>,
    search: Search,
    is_stale: bool,
    fields: Fields,
    /// What is typed to add a flag.
    addition: String,
}

impl Flags {
    /// Keeps only what the user has set.
    pub fn forget(&mut self) {
        (self.watch, self.lines, self.fields) = Default::default();
    }

    /// Global bundles come first, as they do in an attempt.
    fn list(&mut self, world: &World) {
        let rank = |entity| self.globals.iter().position(|&global| global == entity).unwrap_or(usize::MAX);
        let mut bundles = Vec::from_iter(self.watch.bundles.keys().map(|&it| (rank(it), world.path(it), it)));
        bundles.sort();
        self.lines.clear();
        for (_, path, entity) in bundles {
            let (flags, name) = (&self.watch.bundles[&entity].flags, look::name_of(world, entity));
            let passes = |&position: &usize| self.search.passes(|| format!("{name} {}", flags[position].name));
            let mut positions = Vec::from_iter((0..flags.len()).filter(passes));
            positions.sort_by_cached_key(|&position| flags[position].name.as_str().to_lowercase());
            if !positions.is_empty() || flags.is_empty() && self.search.passes(|| path) {
                self.lines.push(Line::Bundle(entity));
            }
            if !self.folded.contains(&entity) {
                self.lines.extend(positions.into_iter().map(|position| Line::Flag(entity, position)));
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let world = desk.world();
        let globals = world.resource::<Goddess>().map_or(&[][..], |goddess| &goddess.globals);
        self.is_stale |= self.search.show(ui, "Search flags") | self.watch.follow(world) | (self.globals != globals);
        if std::mem::take(&mut self.is_stale) {
            self.globals = globals.to_vec();
            self.list(world);
        }
        match (self.watch.bundles.is_empty(), self.lines.is_empty()) {
            (true, _) => return look::hint(ui, "No entity has a FlagBundle."),
            (_, true) => return look::hint(ui, "No flag matches."),
            _ => {}
        }
        if desk.mode() == Mode::Stopped {
            table::line(ui, RichText::new("Edits here are not saved. Those in the Inspector are.").weak());
        }
        Table::new("flags", COLUMNS).rows(ui, self.lines.len(), |row, index| match self.lines[index] {
            Line::Bundle(entity) => self.show_bundle(row, desk, entity),
            Line::Flag(entity, position) => {
                show_flag(row, desk, &mut self.fields, entity, &self.watch.bundles[&entity].flags[position]);
            }
        });
    }

    fn show_bundle(&mut self, row: &mut Row, desk: &mut Desk, entity: Entity) {
        row.id = Id::new(("bundle", entity));
        row.fill(look::RAISED);
        if row.response.clicked() {
            self.is_stale = self.folded.remove(&entity) || self.folded.insert(entity);
        }
        row.span(COLUMNS.len(), |ui| {
            let mention = Mention::of(desk.world(), entity);
            ui.weak(if self.folded.contains(&entity) { "⏵" } else { "⏷" });
            mention.show(ui, desk);
            let world = desk.world();
            let note = match (self.globals.contains(&entity), world.parent(entity)) {
                (true, _) => RichText::new("global").color(look::ACCENT),
                (_, parent) => {
                    RichText::new(parent.map_or(String::new(), |it| format!("in {}", look::name_of(world, it)))).weak()
                }
            };
            table::line(ui, note);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let button = ui.small_button("+").on_hover_text("Add a flag");
                look::label(&button, &format!("Add a flag to {}", mention.name));
                let popup = Popup::from_toggle_button_response(&button).width(240.0);
                let popup = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside);
                popup.show(|ui| self.show_addition(ui, desk, entity));
            });
        });
    }

    fn show_addition(&mut self, ui: &mut Ui, desk: &mut Desk, bundle: Entity) {
        let field = ui.add(TextEdit::singleline(&mut self.addition).hint_text("Hp = 4, Who = Ann, Met, !Lost"));
        look::label(&field, "New flags");
        match typed::flags(desk.world(), &self.addition) {
            Ok(flags) if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) => {
                flags.into_iter().for_each(|(name, value)| write(desk, bundle, &name, Some(value)));
                self.addition.clear();
                return ui.close();
            }
            Ok(_) => ui.weak("Enter adds them."),
            Err(refusal) => ui.colored_label(look::FAULT, refusal.to_string()),
        };
        if !field.has_focus() {
            field.request_focus();
        }
    }
}

/// The most telling thing that there is to say of a flag.
fn note(world: &World, entity: Entity, flag: &Watched, change: Option<&Change>) -> RichText {
    let goddess = world.resource::<Goddess>();
    let wanted = goddess.and_then(|it| it.flag_type(&flag.name)).filter(|&wanted| wanted != flag.value.flag_type());
    let mut earlier = goddess.into_iter().flat_map(|it| &it.globals).take_while(|&&global| global != entity);
    let hider =
        earlier.find(|&&global| world.get::<FlagBundle>(global).is_some_and(|it| it.value(&flag.name).is_some()));
    let home = world.get::<FlagBundle>(entity).and_then(|bundle| bundle.shared_with(&flag.name));
    let field = world.get::<FlagFeeds>(entity).and_then(|feeds| feeds.field(&flag.name));
    if let Some(wanted) = wanted {
        RichText::new(format!("should be a {wanted}")).color(look::FAULT)
    } else if let Some(&global) = hider.filter(|&&global| Some(global) != home) {
        RichText::new(format!("hidden by {}", look::name_of(world, global))).color(look::WARNING)
    } else if let Some(field) = field {
        RichText::new(format!("follows {field}")).weak()
    } else if let Some(Change { old, .. }) = change {
        RichText::new(old.as_ref().map_or("new".to_owned(), |old| format!("was {old}"))).color(look::ACCENT)
    } else {
        RichText::new(home.map_or(String::new(), |home| format!("shared with {}", look::name_of(world, home)))).weak()
    }
}

fn show_flag(row: &mut Row, desk: &mut Desk, fields: &mut Fields, entity: Entity, flag: &Watched) {
    let (world, name) = (desk.world(), &flag.name);
    row.id = Id::new(("flag", entity, name));
    let is_fed = world.get::<FlagFeeds>(entity).is_some_and(|feeds| feeds.field(name).is_some());
    let freshness = |change: &Change| 1.0 - (world.time().elapsed().as_secs_f64() - change.at) / MARKED_FOR;
    // A number that follows a component may change in every frame, and would never stop glowing.
    let is_news = !is_fed || flag.value.flag_type() != FlagType::Number;
    let change = flag.change.as_ref().filter(|change| is_news && (0.0..=1.0).contains(&freshness(change)));
    if let Some(change) = change {
        row.fill(look::ACCENT.gamma_multiply(0.2 * freshness(change) as f32));
    }
    row.cell(|ui| {
        ui.add_space(16.0);
        table::line(ui, name.as_str());
    });
    let edited = row.cell(|ui| ui.add_enabled_ui(!is_fed, |ui| fields.show(ui, world, name, &flag.value)).inner);
    row.text(note(world, entity, flag, change));
    let is_own = world.get::<FlagBundle>(entity).is_some_and(|bundle| bundle.shared_with(name).is_none());
    if edited.is_some() {
        write(desk, entity, name, edited);
    }
    if is_own && !is_fed {
        row.response.context_menu(|ui| {
            if ui.button(format!("Remove {name}")).clicked() {
                write(desk, entity, name, None);
            }
        });
    }
}
