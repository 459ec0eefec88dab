//! Finds the `extras` of nodes and scenes in the text, so that a fault in one can be given a place.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::Extras;
use crate::error::{At, Fault};

pub(super) struct AllExtras {
    pub nodes: Vec<Option<Extras>>,
    pub scenes: Vec<Option<Extras>>,
}

#[derive(Deserialize)]
struct Outline<'a> {
    #[serde(borrow, default)]
    nodes: Vec<Holder<'a>>,
    #[serde(borrow, default)]
    scenes: Vec<Holder<'a>>,
}

#[derive(Deserialize)]
struct Holder<'a> {
    #[serde(borrow, default)]
    extras: Option<&'a RawValue>,
}

impl AllExtras {
    pub fn find(text: &str) -> Result<Self, Fault> {
        let outline: Outline = serde_json::from_str(text).at("invalid JSON")?;
        Ok(Self { nodes: place(text, &outline.nodes), scenes: place(text, &outline.scenes) })
    }
}

/// `holders` borrow from `text`, in its order, so one pass places them all.
fn place(text: &str, holders: &[Holder]) -> Vec<Option<Extras>> {
    let (mut passed, mut line, mut column) = (0, 1, 1);
    let place = |holder: &Holder| {
        let json = holder.extras?.get();
        let start = json.as_ptr().addr() - text.as_ptr().addr();
        for character in text[passed..start].chars() {
            (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        passed = start;
        Some(Extras { json: json.into(), line, column })
    };
    holders.iter().map(place).collect()
}
