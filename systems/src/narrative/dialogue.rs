//! What a bow is showing, for whatever draws it.

use std::collections::BTreeMap;
use std::ops::Range;

use leveret_core::prelude::*;

use super::announce;

/// What the bow on this entity is showing. Every fletcher has one, which empties when its arrow ends.
#[derive(Clone, Debug, Default, PartialEq, Component)]
#[data(internal)]
pub struct Dialogue {
    /// The latest line.
    pub line: Option<DialogueLine>,
    /// What the player may answer with a [`PickChoice`].
    pub choices: Vec<DialogueChoice>,
    /// Until the line moves on by itself.
    #[data(internal)]
    seconds_left: Option<f32>,
}

/// Something that is said.
#[derive(Clone, Debug, Default, PartialEq, Data)]
#[non_exhaustive]
pub struct DialogueLine {
    /// The words.
    pub text: String,
    /// Who says them, as it is to be shown.
    pub name: Option<String>,
    /// What the writer marked it with.
    pub tags: Vec<String>,
    /// What Yarn's markup says of parts of the text, in the order that they open.
    pub markup: Vec<DialogueMarkup>,
    /// For how long it shows. With `None` that is up to the [`ReadingPace`], or else to the player.
    pub seconds: Option<f32>,
}

impl DialogueLine {
    /// A line of just these words.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

/// A marked part of a line, such as `[wave size=2]hello[/wave]`.
#[derive(Clone, Debug, PartialEq, Eq, Data)]
#[non_exhaustive]
pub struct DialogueMarkup {
    /// `wave`, in the example.
    pub name: String,
    /// The bytes of the line's text that it covers.
    pub range: Range<usize>,
    /// `size`, in the example.
    pub properties: BTreeMap<String, String>,
}

/// Something that the player may answer.
#[derive(Clone, Debug, PartialEq, Eq, Data)]
#[non_exhaustive]
pub struct DialogueChoice {
    /// The words.
    pub text: String,
    /// What the writer marked it with.
    pub tags: Vec<String>,
    /// Whether it can be picked.
    pub available: bool,
}

impl DialogueChoice {
    /// An available choice of just these words.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), tags: Vec::new(), available: true }
    }
}

/// Has the lines of the bow on this entity move on by themselves, after a time that grows with their length.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[non_exhaustive]
pub struct ReadingPace {
    /// For any line.
    #[data(positive_or_zero)]
    pub seconds: f32,
    /// Added for each character.
    #[data(positive_or_zero)]
    pub seconds_per_character: f32,
}

impl Default for ReadingPace {
    fn default() -> Self {
        Self { seconds: 1.0, seconds_per_character: 0.05 }
    }
}

/// A bow has shown a line. It goes to everyone.
#[derive(Clone, Debug, PartialEq, Event)]
#[non_exhaustive]
pub struct LineShown {
    /// The bow's entity.
    pub fletcher: Entity,
    /// The line.
    pub line: DialogueLine,
}

/// A bow waits for a [`PickChoice`]. It goes to everyone.
#[derive(Clone, Debug, PartialEq, Eq, Event)]
#[non_exhaustive]
pub struct ChoicesShown {
    /// The bow's entity.
    pub fletcher: Entity,
    /// The choices.
    pub choices: Vec<DialogueChoice>,
}

/// Has the bow that it is sent to go on from its line.
#[derive(Clone, Copy, Debug, Default, Event)]
pub struct NextLine;

/// Gives the bow that it is sent to the player's answer: a position in [`Dialogue::choices`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Event)]
pub struct PickChoice(pub usize);

pub(super) fn show_line(world: &mut World, fletcher: Entity, line: DialogueLine) {
    let paced = |pace: &ReadingPace| pace.seconds + pace.seconds_per_character * line.text.chars().count() as f32;
    let seconds_left = line.seconds.or_else(|| world.get(fletcher).map(paced));
    announce(world, || LineShown { fletcher, line: line.clone() });
    if let Some(dialogue) = world.get_mut(fletcher) {
        *dialogue = Dialogue { line: Some(line), choices: Vec::new(), seconds_left };
    }
}

pub(super) fn show_choices(world: &mut World, fletcher: Entity, choices: Vec<DialogueChoice>) {
    announce(world, || ChoicesShown { fletcher, choices: choices.clone() });
    if let Some(dialogue) = world.get_mut::<Dialogue>(fletcher) {
        (dialogue.choices, dialogue.seconds_left) = (choices, None);
    }
}

pub(super) fn clear(world: &mut World, fletcher: Entity) {
    if world.get::<Dialogue>(fletcher).is_some_and(|dialogue| *dialogue != Dialogue::default()) {
        world.get_mut(fletcher).into_iter().for_each(|dialogue| *dialogue = Dialogue::default());
    }
}

/// What is left of a wait after `dt`, unless it is over. NaN is over.
pub(super) fn count_down(seconds: f32, dt: f32) -> Option<f32> {
    Some(seconds - dt).filter(|&left| left > 0.0)
}

#[system(stage = Presentation)]
pub(super) mod time_lines {
    use super::*;

    struct Outputs {
        dialogue: Required<Dialogue>,
    }

    /// Late, so that an arrow which interrupts in the same frame does not have its line skipped.
    fn late_update(outputs: &mut Outputs, cx: &mut Context) {
        let Some(seconds) = outputs.dialogue.seconds_left else { return };
        outputs.dialogue.seconds_left = count_down(seconds, cx.dt());
        if outputs.dialogue.seconds_left.is_none() {
            cx.send(To::Itself, NextLine);
        }
    }
}
