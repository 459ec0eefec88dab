//! A story cannot be sent between threads, and its own saves break when its script is edited. So the game's state is a
//! journal of what the story was told and what it said, from which the story is made again.

use leveret_core::Data;
use leveret_core::reflect::fingerprint;

use super::engine::Engine;
use crate::narrative::script::{Beat, Budget, ScriptValue};

/// How many new lines in a row an edited script may say before the place counts as lost.
const MOST_NEW_BEATS: usize = 1_000;

#[derive(Data, Clone, Debug, PartialEq)]
pub(super) enum Entry {
    /// A beat, by its [`mark`].
    Reached(u64),
    Set(String, ScriptValue),
    Answered(Option<ScriptValue>),
    Chose(usize, String),
}

/// A story that notes all that happens to it.
pub(super) struct Recorder {
    pub engine: Engine,
    pub journal: Vec<Entry>,
}

pub(super) struct Replayed {
    pub recorder: Recorder,
    /// The beat that the story stands at, unless that has been answered.
    pub beat: Option<Beat>,
    /// False if the script was edited so that the end of the journal cannot be reached.
    pub is_whole: bool,
}

impl Recorder {
    pub fn new(engine: Engine) -> Self {
        Self { engine, journal: Vec::new() }
    }

    pub fn next(&mut self) -> Result<Beat, String> {
        let beat = self.engine.next()?;
        self.journal.push(Entry::Reached(mark(&beat)));
        Ok(beat)
    }

    pub fn set(&mut self, name: &str, value: ScriptValue) {
        self.engine.set(name, &value);
        self.journal.push(Entry::Set(name.to_owned(), value));
    }

    pub fn answer(&mut self, result: Option<ScriptValue>) {
        self.engine.answer(result.clone());
        self.journal.push(Entry::Answered(result));
    }

    pub fn choose(&mut self, index: usize) -> Result<(), String> {
        let text = self.engine.offered().get(index).cloned().unwrap_or_default();
        self.engine.choose(index)?;
        self.journal.push(Entry::Chose(index, text));
        Ok(())
    }

    /// Brings a fresh story to the end of a journal, or else to the last of its entries that the script still has.
    pub fn replay(fresh: impl Fn() -> Result<Engine, String>, journal: &[Entry]) -> Result<Replayed, String> {
        let mut first = Replayed { recorder: Self::new(fresh()?), beat: None, is_whole: true };
        let Err(sure) = first.follow(journal) else { return Ok(first) };
        // Looking for the lost entry took the story too far.
        let mut second = Replayed { recorder: Self::new(fresh()?), beat: None, is_whole: false };
        let followed = second.follow(&first.recorder.journal[..sure]);
        followed.map(|()| second).map_err(|_| "the story cannot be brought back to its place".into())
    }
}

impl Replayed {
    /// Passes over lines that are new, and entries for lines that are gone. Fails with how much of the new journal
    /// leads to the last entry that was found.
    fn follow(&mut self, mut rest: &[Entry]) -> Result<(), usize> {
        while let Some(entry) = rest.first() {
            let sure = self.recorder.journal.len();
            let mut followed = 1;
            match entry {
                Entry::Reached(_) => followed = self.reach_one_of(rest).ok_or(sure)?,
                Entry::Set(name, value) => self.recorder.set(name, value.clone()),
                Entry::Answered(result) => {
                    self.recorder.answer(result.clone());
                    self.beat = None;
                }
                Entry::Chose(index, text) => {
                    let offered = self.recorder.engine.offered();
                    let unmoved = Some(*index).filter(|&index| offered.get(index) == Some(text));
                    let index = unmoved.or_else(|| offered.iter().position(|choice| choice == text)).ok_or(sure)?;
                    self.recorder.choose(index).map_err(|_| sure)?;
                    self.beat = None;
                }
            }
            rest = &rest[followed..];
        }
        Ok(())
    }

    /// Runs to a beat that `entries` have before their next choice. Returns how many of them that accounts for.
    fn reach_one_of(&mut self, entries: &[Entry]) -> Option<usize> {
        for _ in 0..MOST_NEW_BEATS {
            self.recorder.engine.budget = Budget::default();
            let beat = self.recorder.next().ok()?;
            let reached = Entry::Reached(mark(&beat));
            let mut before_choice = entries.iter().take_while(|entry| !matches!(entry, Entry::Chose(..)));
            if let Some(skipped) = before_choice.position(|entry| *entry == reached) {
                for entry in &entries[..skipped] {
                    if let Entry::Set(name, value) = entry {
                        self.recorder.set(name, value.clone());
                    }
                }
                self.beat = Some(beat);
                return Some(skipped + 1);
            }
            if !matches!(beat, Beat::Line(_) | Beat::Command(_)) {
                break;
            }
        }
        None
    }
}

/// What tells a beat from its neighbours, and survives edits around it.
fn mark(beat: &Beat) -> u64 {
    fingerprint(&match beat {
        Beat::Line(line) => format!("line {}", line.text),
        Beat::Command(command) => format!("command {}", command.name),
        Beat::Call { name, .. } => format!("call {name}"),
        Beat::Choices(_) => "choices".into(),
        Beat::Pause | Beat::End => "end".into(),
    })
}
