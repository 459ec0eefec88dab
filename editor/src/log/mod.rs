//! The Log panel: the game's messages, below the faults that still stand in its files.

mod files;
mod messages;

use std::collections::BTreeSet;
use std::rc::Rc;

use egui::{Color32, Frame, Label, Margin, RichText, ScrollArea, Ui};
use leveret_assets::LoadFault;
use leveret_core::{LogEntry, LogLevel};

use self::messages::{Message, Messages};
use crate::panel::Panel;
use crate::table::{self, Column, Search, Table, grouped};
use crate::{Desk, look};

const COLUMNS: &[Column] =
    &[Column::number("Frame", 48.0), Column::share("Message", 1.0), Column::number("Times", 64.0)];
const LEVELS: [(LogLevel, &str); 3] =
    [(LogLevel::Info, "Info"), (LogLevel::Warning, "Warnings"), (LogLevel::Error, "Errors")];
/// Of one message in the list. A click shows all of it.
const MOST_LINES: usize = 4;

#[derive(Default)]
pub(crate) struct LogPanel {
    messages: Messages,
    /// The turn of the messages when the panel last showed.
    seen: u64,
    hidden: BTreeSet<LogLevel>,
    search: Search,
    chosen: Option<(LogLevel, Rc<str>)>,
}

fn color(level: LogLevel) -> Color32 {
    match level {
        LogLevel::Info => look::TEXT,
        LogLevel::Error => look::FAULT,
        _ => look::WARNING,
    }
}

fn as_text(faults: &[LoadFault], messages: &[&Message]) -> String {
    let messages = messages.iter().map(|Message { level, text, last_frame, count, .. }| {
        let times = if *count > 1 { format!(", {count} times") } else { String::new() };
        format!("{level:?} in frame {last_frame}{times}: {text}\n")
    });
    faults.iter().map(|fault| format!("Standing: {fault}\n")).chain(messages).collect()
}

impl LogPanel {
    /// Called with each frame's log, also while the editor is closed.
    pub fn add(&mut self, frame: u64, messages: &[LogEntry]) {
        messages.iter().for_each(|entry| self.messages.add(frame, entry.level, &entry.message));
    }

    /// How many different warnings and errors have come since the panel last showed.
    pub fn unseen_faults(&self) -> usize {
        self.messages.faults_since(self.seen)
    }

    /// Says whether a copy was asked for.
    fn show_tools(&mut self, ui: &mut Ui) -> bool {
        let tools = ui.horizontal(|ui| {
            for (level, name) in LEVELS {
                let (is_shown, count) = (!self.hidden.contains(&level), self.messages.count(level));
                let text = RichText::new(format!("{name} {count}"));
                let text = if count > 0 && is_shown { text.color(color(level)) } else { text };
                if ui.checkbox(&mut { is_shown }, text).clicked() && !self.hidden.remove(&level) {
                    self.hidden.insert(level);
                }
            }
            ui.separator();
            if ui.button("Clear").clicked() {
                self.messages.clear();
            }
            let copies = ui.button("Copy").on_hover_text("Copies all that the list shows").clicked();
            self.search.show(ui, "Search the log");
            copies
        });
        tools.inner
    }

    fn show_chosen(&self, ui: &mut Ui) {
        let Some(message) = self.chosen.as_ref().and_then(|(level, text)| self.messages.find(*level, text)) else {
            return;
        };
        let panel = egui::Panel::bottom("chosen message").resizable(true).default_size(96.0);
        panel.frame(Frame::NONE.inner_margin(Margin { top: 6, ..Margin::ZERO })).show(ui, |ui| {
            ui.horizontal(|ui| {
                if ui.button("Copy message").clicked() {
                    ui.ctx().copy_text(message.text.to_string());
                }
                let Message { first_frame, last_frame, count, .. } = *message;
                ui.weak(match count {
                    1 => format!("In frame {last_frame}"),
                    _ => format!("{} times, from frame {first_frame} to frame {last_frame}", grouped(count)),
                });
            });
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
                ui.add(Label::new(RichText::new(&*message.text).monospace()).wrap().selectable(true));
            });
        });
    }
}

/// A row for each line, so that all rows are equally high.
fn show_list(ui: &mut Ui, messages: &[&Message], chosen: &mut Option<(LogLevel, Rc<str>)>) {
    let lines_of = |message: &Message| message.text.lines().take(MOST_LINES + 1).count().max(1);
    let rows = Vec::from_iter(messages.iter().flat_map(|&message| (0..lines_of(message)).map(move |at| (message, at))));
    Table::new("log", COLUMNS).following_end().rows(ui, rows.len(), |row, index| {
        let (message, at) = rows[index];
        let is_chosen = chosen.as_ref().is_some_and(|(level, text)| (*level, text) == (message.level, &message.text));
        if is_chosen {
            row.fill(look::SELECTED.gamma_multiply(0.35));
        }
        let mut lines = message.text.lines().skip(at);
        let line = lines.next().unwrap_or_default();
        let text = match if at == MOST_LINES { lines.count() } else { 0 } {
            0 => RichText::new(line).color(color(message.level)),
            more => RichText::new(format!("and {} more lines", more + 1)).weak(),
        };
        row.text(RichText::new(if at == 0 { message.last_frame.to_string() } else { String::new() }).weak());
        row.marked(if at == 0 { color(message.level) } else { Color32::TRANSPARENT }, text);
        if at == 0 && message.count > 1 {
            row.cell(|ui| table::line(ui, format!("×{}", grouped(message.count))));
        }
        if row.response.clicked() {
            *chosen = (!is_chosen).then(|| (message.level, message.text.clone()));
        }
    });
}

impl Panel for LogPanel {
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.seen = self.messages.turn();
        let copies = self.show_tools(ui);
        let mut faults = files::standing(desk.world());
        faults.retain(|fault| self.search.passes(|| fault.to_string()));
        if !faults.is_empty() {
            files::show(ui, &faults);
        }
        self.show_chosen(ui);
        let passes = |it: &Message| !self.hidden.contains(&it.level) && self.search.passes(|| it.text.to_string());
        let messages = self.messages.list(passes);
        if copies {
            ui.ctx().copy_text(as_text(&faults, &messages));
        }
        match (messages.is_empty(), LEVELS.iter().all(|&(level, _)| self.messages.count(level) == 0)) {
            (true, true) => look::hint(ui, "The log is empty."),
            (true, false) => look::hint(ui, "No message matches."),
            (false, _) => show_list(ui, &messages, &mut self.chosen),
        }
    }
}
