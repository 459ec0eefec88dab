//! Which systems run on an entity, where their inputs come from, and why the others do not.

use egui::{Align, Id, Label, Layout, RichText, Ui};
use leveret_core::{Entity, Explanation, FieldExplanation};

use super::card::Card;
use crate::{Desk, fields, look};

/// Explaining walks to the root for each input of each system, so its answers are kept for this many frames.
const FRESH_FOR: u64 = 15;

#[derive(Default)]
pub(super) struct Systems {
    pub query: String,
    /// Those that run, in order, and then those that nearly do.
    explained: Vec<Explanation>,
    about: Option<Entity>,
    stale_at: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Runs,
    /// It finds as much of what it needs here as it lacks.
    NearMiss,
    Miss,
    Global,
}

impl Standing {
    fn of(explanation: &Explanation) -> Self {
        let needs = |field: &&FieldExplanation| !field.is_optional;
        let found = explanation.fields.iter().filter(needs).filter(|field| field.satisfied && field.provider.is_some());
        match &explanation.obstacles[..] {
            [] => Self::Runs,
            _ if explanation.is_global => Self::Global,
            obstacles if found.count() >= obstacles.len() => Self::NearMiss,
            _ => Self::Miss,
        }
    }
}

fn short_name(explanation: &Explanation) -> &str {
    let name = explanation.system.as_str();
    name.split('<').next().and_then(|path| path.rfind("::")).map_or(name, |colons| &name[colons + 2..])
}

impl Systems {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, entity: Entity) {
        let frame = ui.ctx().cumulative_frame_nr();
        if self.about != Some(entity) || frame >= self.stale_at {
            match desk.game.explain_all(entity) {
                Ok(explained) => self.explained = explained,
                Err(error) => return fields::fault(ui, &error.to_string()),
            }
            self.explained.sort_by_key(|explanation| (Standing::of(explanation), explanation.obstacles.len()));
            (self.about, self.stale_at) = (Some(entity), frame + FRESH_FOR);
        }
        let fits = |it: &&Explanation| {
            let mut declarations = it.fields.iter().map(|field| &field.declaration);
            fields::matches(&it.system, &self.query) || declarations.any(|text| fields::matches(text, &self.query))
        };
        let groups = [
            (Standing::Runs, "Runs here"),
            (Standing::NearMiss, "Nearly runs here"),
            (Standing::Miss, "Does not run here"),
            (Standing::Global, "Runs once, on no entity"),
        ];
        for (standing, heading) in groups {
            let all = Vec::from_iter(self.explained.iter().filter(|it| Standing::of(it) == standing).filter(fits));
            if !all.is_empty() || standing == Standing::Runs {
                ui.add_space(4.0);
                ui.label(RichText::new(format!("{heading} ({})", all.len())).strong());
            }
            all.into_iter().for_each(|explanation| system(ui, desk, entity, explanation, standing));
        }
    }
}

/// An obstacle as a sentence, without the name of the field that meets it.
fn sentence(explanation: &Explanation, obstacle: &str) -> String {
    let mut failed = explanation.fields.iter().filter(|field| field.is_component && !field.satisfied);
    let field = failed.find(|field| obstacle.ends_with(&field.outcome));
    field.map_or_else(|| obstacle.to_owned(), |field| format!("It {}", field.outcome)).replace('`', "")
}

fn system(ui: &mut Ui, desk: &mut Desk, entity: Entity, explanation: &Explanation, standing: Standing) {
    let inherits = |field: &FieldExplanation| field.provider.is_some_and(|provider| provider != entity);
    let card = Card {
        colour: if explanation.runs() { look::GOOD } else { look::TEXT },
        has_body: !explanation.fields.is_empty(),
        is_open_at_first: explanation.runs() && explanation.fields.iter().any(inherits),
        doc: &explanation.system,
        ..Card::new(Id::new(("system", &explanation.system)), short_name(explanation))
    };
    let ((), is_open) = card.bar(ui, |_| ());
    let obstacles = if standing == Standing::Global { &[] } else { &explanation.obstacles[..] };
    if !is_open && obstacles.is_empty() {
        return;
    }
    card.body(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let colour = if standing == Standing::NearMiss { look::WARNING } else { ui.visuals().weak_text_color() };
        for obstacle in obstacles {
            ui.add(Label::new(RichText::new(sentence(explanation, obstacle)).color(colour)).wrap());
        }
        explanation.fields.iter().filter(|_| is_open).for_each(|field| input(ui, desk, entity, field));
    });
}

fn input(ui: &mut Ui, desk: &mut Desk, entity: Entity, field: &FieldExplanation) {
    let name = fields::readable(field.name);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            match field.provider {
                Some(provider) if provider != entity => {
                    let whose = look::name_of(desk.world(), provider);
                    let text = format!("{} {whose:.24}", if field.satisfied { "from" } else { "found on" });
                    let link = ui.link(text).on_hover_text(field.outcome.replace('`', ""));
                    look::label(&link, &format!("{name} from {whose}"));
                    if link.clicked() {
                        desk.select([provider]);
                    }
                }
                Some(_) => _ = ui.label("its own"),
                None if field.is_found => {}
                None => _ = ui.weak("none"),
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let colour = if field.satisfied { look::TEXT } else { look::FAULT };
                ui.add(Label::new(RichText::new(&name).color(colour)).truncate());
                ui.add(Label::new(RichText::new(&field.declaration).size(11.5).weak()).truncate());
            });
        });
    });
}
