//! Tells of the faults that a game survives, without flooding the terminal.

use std::collections::HashSet;
use std::io::Write;

use leveret_core::{LogEntry, LogLevel};

/// A fault that returns in every frame is printed once, and only this many different ones are.
const MAX_SHOWN: usize = 20;
/// After so many frames with no fault all is forgotten, so that a designer sees the error of every broken edit.
const QUIET_FRAMES: u32 = 120;

#[derive(Default)]
pub(crate) struct FaultLog {
    shown: HashSet<String>,
    hidden: u64,
    quiet_frames: u32,
}

pub(crate) fn level_name(level: LogLevel) -> &'static str {
    match level {
        LogLevel::Info => "info",
        LogLevel::Error => "error",
        _ => "warning",
    }
}

/// Each line is marked, since a load error has one for each fault.
pub(crate) fn print(level: &str, message: &str, out: &mut impl Write) {
    message.split('\n').for_each(|line| _ = writeln!(out, "{level}: {line}"));
}

// A closed stream is no reason to stop the game, so failed writes are ignored.
impl FaultLog {
    pub(crate) fn frame(&mut self, faults: Vec<LogEntry>, out: &mut impl Write) {
        self.quiet_frames = if faults.is_empty() { self.quiet_frames.saturating_add(1) } else { 0 };
        if self.quiet_frames == QUIET_FRAMES {
            self.shown.clear();
        }
        faults.into_iter().for_each(|LogEntry { level, message, .. }| self.add(level, message, out));
    }

    pub(crate) fn add(&mut self, level: LogLevel, fault: String, out: &mut impl Write) {
        if self.shown.len() == MAX_SHOWN || self.shown.contains(&fault) {
            self.hidden += 1;
        } else {
            print(level_name(level), &fault, out);
            self.shown.insert(fault);
        }
    }

    pub(crate) fn finish(&self, out: &mut impl Write) {
        if self.hidden > 0 {
            _ = writeln!(out, "warning: {} more not shown, counting repeats", self.hidden);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(faults: impl IntoIterator<Item = String>) -> String {
        let (mut log, mut out) = (FaultLog::default(), Vec::new());
        faults.into_iter().for_each(|fault| log.add(LogLevel::Warning, fault, &mut out));
        log.finish(&mut out);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_repeated_fault_is_printed_once_and_counted() {
        let text = printed(["a", "b", "a", "a"].map(String::from));
        assert_eq!(text, "warning: a\nwarning: b\nwarning: 2 more not shown, counting repeats\n");
    }

    #[test]
    fn a_fault_is_news_again_after_a_quiet_while() {
        let (mut log, mut out) = (FaultLog::default(), Vec::new());
        for quiet in [QUIET_FRAMES - 1, QUIET_FRAMES, 0] {
            log.frame(vec![LogEntry::new(LogLevel::Warning, "a")], &mut out);
            (0..quiet).for_each(|_| log.frame(Vec::new(), &mut out));
        }
        assert_eq!(out, b"warning: a\nwarning: a\n");
    }

    #[test]
    fn ever_new_faults_are_cut_off() {
        let text = printed((0..1000).map(|number| number.to_string()));
        assert_eq!(text.lines().count(), MAX_SHOWN + 1);
    }
}
