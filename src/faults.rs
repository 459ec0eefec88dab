//! Tells of the faults that a game survives, without flooding the terminal.

use std::collections::HashSet;
use std::io::Write;

/// A fault that returns in every frame is printed once, and only this many different ones are.
const MAX_SHOWN: usize = 20;

#[derive(Default)]
pub(crate) struct FaultLog {
    shown: HashSet<String>,
    hidden: u64,
}

// A closed stream is no reason to stop the game, so failed writes are ignored.
impl FaultLog {
    pub(crate) fn add(&mut self, fault: String, out: &mut impl Write) {
        if self.shown.len() == MAX_SHOWN || self.shown.contains(&fault) {
            self.hidden += 1;
        } else {
            _ = writeln!(out, "warning: {fault}");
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
        faults.into_iter().for_each(|fault| log.add(fault, &mut out));
        log.finish(&mut out);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_repeated_fault_is_printed_once_and_counted() {
        let text = printed(["a", "b", "a", "a"].map(String::from));
        assert_eq!(text, "warning: a\nwarning: b\nwarning: 2 more not shown, counting repeats\n");
    }

    #[test]
    fn ever_new_faults_are_cut_off() {
        let text = printed((0..1000).map(|number| number.to_string()));
        assert_eq!(text.lines().count(), MAX_SHOWN + 1);
    }
}
