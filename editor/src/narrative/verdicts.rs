//! How each arrow fared in an attempt, or would now.

use egui::{Color32, RichText, Ui};
use leveret_core::World;
use leveret_systems::narrative::{
    Arrow, ArrowReport, ArrowVerdict, AttemptReport, Delivery, FlagValue, WinReason, WorldNarrative,
};

use crate::look;
use crate::table::{self, Column, Search, Table, grouped};

const COLUMNS: &[Column] = &[
    Column::share("Arrow", 1.1),
    Column::number("Priority", 44.0),
    Column::share("Verdict", 2.2),
    Column::share("Rule", 1.6),
];
const FAILS: Color32 = Color32::from_rgb(0x8c, 0x91, 0x9b);
/// In the order that they are listed, each with its colour and its meaning.
const KINDS: [(&str, Color32, &str); 4] = [
    ("Fit", look::GOOD, "Arrows that can be chosen"),
    ("Rest", look::WARNING, "Arrows that cool down, or were played lately"),
    ("Fail", FAILS, "Arrows whose rules do not pass"),
    ("Spent", look::FAULT, "Arrows that the archer has given up, or that are used up"),
];

fn kind(verdict: &ArrowVerdict) -> usize {
    match verdict {
        ArrowVerdict::Won(_) | ArrowVerdict::Lost => 0,
        ArrowVerdict::Cooling(_) | ArrowVerdict::Recent => 1,
        ArrowVerdict::UsedUp | ArrowVerdict::Spent => 3,
        _ => 2,
    }
}

/// The colour and the words for what came of an attempt.
pub(super) fn outcome(report: &AttemptReport) -> (Color32, String) {
    let Some(ArrowReport { arrow, .. }) = report.winner() else { return (FAILS, "nothing fits".to_owned()) };
    let (color, fate) = match report.delivery {
        Delivery::Sent => (look::GOOD, ""),
        Delivery::Queued => (look::LINK, ", queued"),
        Delivery::Deleted => (look::WARNING, ", deleted as its bow is busy"),
        Delivery::NoBow => (look::FAULT, ", which has no bow"),
        _ => (look::WARNING, ", refused as its bow is busy"),
    };
    (color, format!("{}{fate}", arrow.id))
}

/// Shorter than its report's words, where those would not fit a column.
fn show_verdict(ui: &mut Ui, verdict: &ArrowVerdict, color: Color32) {
    match verdict {
        ArrowVerdict::Failed { flag, value: None, .. } => table::line(ui, format!("fails: {flag} is missing")),
        ArrowVerdict::Failed { criterion, flag, value: Some(value), .. } => {
            let demand = match (criterion.strip_prefix(&format!("{flag} = ")), value) {
                (Some(wanted), _) => format!(", not {wanted}"),
                (None, FlagValue::Bool(_)) => String::new(),
                (None, _) => format!(", needs {criterion}"),
            };
            table::line(ui, format!("fails: {flag} is {value}{demand}"));
        }
        ArrowVerdict::Won(WinReason::HighestPriority) => {
            table::line(ui, RichText::new("wins by priority").color(color))
        }
        _ => table::line(ui, RichText::new(verdict.to_string()).color(color)),
    }
}

fn payload(arrow: &Arrow) -> String {
    Vec::from_iter(arrow.cells().iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())).join(" | ")
}

fn words(world: &World, report: &ArrowReport) -> String {
    let written = world.find_arrow(&report.arrow).map(|(_, arrow)| format!("{} {}", arrow.rule(), payload(arrow)));
    format!("{} {} {}", report.arrow, report.verdict, written.unwrap_or_default())
}

#[derive(Default)]
pub(super) struct Verdicts {
    search: Search,
    /// A position in [`KINDS`].
    only: Option<usize>,
    /// Positions in the report.
    listed: Vec<usize>,
    counts: [u64; KINDS.len()],
}

impl Verdicts {
    /// Must be called for each report that is to be shown.
    pub fn list(&mut self, world: &World, report: &AttemptReport) {
        self.counts = Default::default();
        self.listed.clear();
        for (position, arrow) in report.arrows.iter().enumerate() {
            if self.search.passes(|| words(world, arrow)) {
                self.counts[kind(&arrow.verdict)] += 1;
                self.listed.extend(self.only.is_none_or(|only| only == kind(&arrow.verdict)).then_some(position));
            }
        }
        let verdict = |position: usize| &report.arrows[position].verdict;
        self.listed.sort_by_key(|&at| (kind(verdict(at)), !matches!(verdict(at), ArrowVerdict::Won(_))));
    }

    pub fn show(&mut self, ui: &mut Ui, world: &World, report: &AttemptReport) {
        let tools = ui.horizontal(|ui| {
            let before = self.only;
            for (kind, (name, color, meaning)) in KINDS.into_iter().enumerate() {
                let text = RichText::new(format!("{name} {}", grouped(self.counts[kind]))).color(color);
                if ui.selectable_label(before == Some(kind), text).on_hover_text(meaning).clicked() {
                    self.only = (before != Some(kind)).then_some(kind);
                }
            }
            self.search.show(ui, "Search arrows") || self.only != before
        });
        if tools.inner {
            self.list(world, report);
        }
        if self.listed.is_empty() {
            return look::hint(ui, if report.arrows.is_empty() { "It has no arrows." } else { "No arrow matches." });
        }
        Table::new("arrows", COLUMNS).header(ui).rows(ui, self.listed.len(), |row, index| {
            let ArrowReport { arrow: id, priority, verdict, .. } = &report.arrows[self.listed[index]];
            let (color, arrow) = (KINDS[kind(verdict)].1, world.find_arrow(id).map(|(_, arrow)| arrow));
            if matches!(verdict, ArrowVerdict::Won(_)) {
                row.fill(look::GOOD.gamma_multiply(0.14));
            }
            row.marked(color, id.id.as_str());
            row.text(priority.to_string());
            row.cell(|ui| show_verdict(ui, verdict, color));
            row.text(RichText::new(arrow.map_or(String::new(), |arrow| arrow.rule().to_string())).weak());
            row.response.clone().on_hover_ui_at_pointer(|ui| {
                ui.set_max_width(360.0);
                ui.strong(id.to_string());
                if let Some(payload) = arrow.map(payload).filter(|payload| !payload.is_empty()) {
                    ui.label(payload);
                }
            });
        });
    }
}
