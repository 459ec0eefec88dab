//! What subtitles and the dialogue box share: which lines are whose, and how they read.

use std::collections::BTreeMap;

use leveret_core::prelude::*;
use leveret_systems::narrative::{Dialogue, DialogueLine, ReadingPace};

use crate::Text;
use crate::wording::Wording;

/// Whether it shows a line that moves on by itself.
pub(crate) fn is_timed(world: &World, fletcher: Entity, dialogue: &Dialogue) -> bool {
    let is_paced = |line: &DialogueLine| line.seconds.is_some() || world.has::<ReadingPace>(fletcher);
    dialogue.choices.is_empty() && dialogue.line.as_ref().is_some_and(is_paced)
}

/// The text as it was written, unless a tag names a message to show in its place.
pub(crate) fn words(wording: Wording, fletcher: Entity, text: &str, tags: &[String]) -> String {
    let id =
        tags.iter().filter_map(|tag| tag.split_once(':')).find(|(key, _)| key.trim().eq_ignore_ascii_case("message"));
    id.map_or_else(|| text.into(), |(_, id)| wording.line(fletcher, id.trim(), text))
}

pub(crate) fn speaker(
    wording: Wording,
    on: Entity,
    names: &BTreeMap<String, Text>,
    line: &DialogueLine,
) -> Option<String> {
    let name = line.name.as_ref()?;
    Some(names.get(name).map_or_else(|| name.clone(), |text| wording.text(on, text))).filter(|name| !name.is_empty())
}
