//! Messages that wait for the app, or a test, to take them.

use std::fmt::Display;

use super::World;

/// Of each level. A game that never takes them does not fill its memory.
const MOST_KEPT: usize = 256;

/// How much a message matters.
#[derive(leveret_codegen::Data, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum LogLevel {
    /// Nothing is wrong.
    #[default]
    Info,
    /// A fault that the game can run on from.
    Warning,
    /// Something was asked for and not done. The game runs on.
    Error,
}

/// A message that was [logged](World::log).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogEntry {
    /// How much it matters.
    pub level: LogLevel,
    /// What it says.
    pub message: String,
}

impl LogEntry {
    /// An entry as [`World::log`] makes it.
    pub fn new(level: LogLevel, message: impl Display) -> Self {
        Self { level, message: message.to_string() }
    }
}

#[derive(Default)]
pub(super) struct Log {
    messages: Vec<LogEntry>,
    counts: [usize; 3],
}

impl World {
    /// Records a message. At most 256 of each level are kept until they are taken, which the app does in each frame.
    pub fn log(&mut self, level: LogLevel, message: impl Display) {
        let count = &mut self.log.counts[level as usize];
        if *count < MOST_KEPT {
            *count += 1;
            self.log.messages.push(LogEntry::new(level, message));
        }
    }

    /// [Logs](Self::log) a warning: a fault that the game can run on from.
    pub fn report(&mut self, fault: impl Display) {
        self.log(LogLevel::Warning, fault);
    }

    /// Takes the messages logged so far, oldest first.
    pub fn take_log(&mut self) -> Vec<LogEntry> {
        std::mem::take(&mut self.log).messages
    }

    /// Takes the warnings and errors logged so far, oldest first.
    pub fn take_faults(&mut self) -> Vec<String> {
        self.log.counts[LogLevel::Warning as usize..].fill(0);
        self.log.messages.extract_if(.., |entry| entry.level != LogLevel::Info).map(|entry| entry.message).collect()
    }
}
