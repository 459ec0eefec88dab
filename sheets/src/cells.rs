//! The priority and the busy policy.

use std::fmt;
use std::str::FromStr;

use crate::Rule;
use crate::fault::{Invalid, quoted};
use crate::name::{is_space, trim};

/// A priority as written: blank, a whole number, `COND`, `N + COND` or `COND + N`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Priority {
    base: u32,
    counts_criteria: bool,
}

impl Priority {
    /// The priority of an arrow with this rule, where `COND` is the number of its criteria.
    pub fn of(self, rule: &Rule) -> u32 {
        let criteria = if self.counts_criteria { rule.criteria().len() } else { 0 };
        self.base.saturating_add(criteria.try_into().unwrap_or(u32::MAX))
    }
}

impl FromStr for Priority {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let is_cond = |term: &str| term.eq_ignore_ascii_case("COND");
        let terms: Vec<&str> = text.split('+').map(trim).collect();
        let (base, counts_criteria) = match terms[..] {
            [""] => (Some(0), false),
            [term] if is_cond(term) => (Some(0), true),
            [number] | ["", number] => (whole_number(number), false),
            [number, term] | [term, number] if is_cond(term) => (whole_number(number), true),
            _ => (None, false),
        };
        base.map(|base| Self { base, counts_criteria }).ok_or_else(|| {
            let (text, most) = (quoted(trim(text)), u32::MAX);
            Invalid(format!("{text} is not a priority: write a whole number from 0 to {most}, `COND` or `1 + COND`"))
        })
    }
}

/// A number format may show 3 as `3.00` or `3,0`. With three zeros it could be thousands, so that is refused.
fn whole_number(text: &str) -> Option<u32> {
    match text.split_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole.parse().ok(),
        _ => text.parse().ok(),
    }
}

/// What becomes of an arrow whose bow is still presenting another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Busy {
    /// It is refused, and stays with its archer.
    #[default]
    Cancel,
    /// It waits at the back of the queue.
    Queue,
    /// It waits at the front of the queue.
    FrontOfQueue,
    /// It cuts the other short. The queue stays.
    Interrupt,
    /// It cuts the other short, and queued arrows go back to their archers.
    InterruptClearQueue,
    /// It is used up and never played.
    Delete,
}

impl Busy {
    const ALL: [Self; 6] =
        [Self::Cancel, Self::Queue, Self::FrontOfQueue, Self::Interrupt, Self::InterruptClearQueue, Self::Delete];

    fn keyword(self) -> &'static str {
        match self {
            Self::Cancel => "CANCEL",
            Self::Queue => "QUEUE",
            Self::FrontOfQueue => "FRONT_OF_QUEUE",
            Self::Interrupt => "INTERRUPT",
            Self::InterruptClearQueue => "INTERRUPT_CLEAR_QUEUE",
            Self::Delete => "DELETE",
        }
    }
}

impl FromStr for Busy {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let words: Vec<&str> = text.split(is_space).filter(|word| !word.is_empty()).collect();
        if words.is_empty() {
            return Ok(Self::default());
        }
        let keyword = words.join("_");
        Self::ALL.into_iter().find(|busy| busy.keyword().eq_ignore_ascii_case(&keyword)).ok_or_else(|| {
            let known = Self::ALL.map(Self::keyword).join(", ");
            Invalid(format!("{} is not a way to handle busy: write one of {known}", quoted(trim(text))))
        })
    }
}

impl fmt::Display for Busy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.keyword())
    }
}
