//! Narrative for those who hold the whole world, and get their answers at once.

use std::sync::Arc;
use std::time::Duration;

use leveret_core::prelude::*;

use super::fletcher::FletcherState;
use super::hand::Change;
use super::{
    Arrow, ArrowBundle, ArrowId, ArrowName, Attempt, AttemptReport, Bow, ConstellationError, Delivery, DialogueChoice,
    DialogueLine, Flag, FlagBundle, FlagValue, Shot, Word, archer, attempt, constellation, dialogue, explain, fletcher,
    library, scope,
};

/// What can be done with narrative by whoever holds the whole world. A name or an entity that is wrong is
/// [reported](World::report).
///
/// # Panics
/// Those that concern arrows do if the game lacks the [`Narrative`](super::Narrative) module, which every `App` has.
pub trait WorldNarrative: leveret_core::__macros::Sealed {
    /// Has an archer fire the arrow that fits best.
    fn attempt(&mut self, archer: Entity, attempt: &Attempt) -> Delivery;

    /// Makes an attempt at the start of the next frame, as a follow-up does.
    fn attempt_next_frame(&mut self, archer: Entity, attempt: Attempt);

    /// What [`Self::attempt`] would do now, and why. It plays nothing and draws no random number.
    fn explain_attempt(&mut self, archer: Entity, attempt: &Attempt) -> AttemptReport;

    /// As [`Self::explain_attempt`], for tools that only watch: it leaves the state hash as it is, so feeds and sheets
    /// count as the last frame read them. The arrows that the archer has spent come last. `None` if it is no archer.
    fn survey_archer(&self, archer: Entity, attempt: &Attempt) -> Option<AttemptReport>;

    /// An arrow that is imported, with the entity of its fletcher.
    fn find_arrow(&self, id: &ArrowId) -> Option<(Entity, &Arrow)>;

    /// Fires one arrow with no archer, if its rule passes. A bare name is of the nearest fletcher at or above `from`.
    fn fire(&mut self, from: Entity, arrow: impl Into<ArrowName>, attempt: &Attempt) -> Delivery;

    /// Adds arrows to an archer, even those that it holds already.
    fn dump_arrows(&mut self, archer: Entity, arrows: &ArrowBundle);

    /// Takes one copy of each arrow from an archer.
    fn drop_arrows(&mut self, archer: Entity, arrows: &ArrowBundle);

    /// Gives an archer its default list again, and clears its history.
    fn restart_archer(&mut self, archer: Entity);

    /// The arrows that an archer has left, earliest added first.
    fn held_arrows(&mut self, archer: Entity) -> Vec<ArrowId>;

    /// A flag as a speaker's attempts see it: in the global bundles, its own, or its ancestors'.
    fn flag(&self, speaker: Entity, name: impl Into<Word>) -> Option<FlagValue>;

    /// Writes a flag where [`Self::flag`] finds it. A new one goes in the speaker's nearest bundle, or gives it one.
    fn set_flag<T: Into<FlagValue>>(&mut self, speaker: Entity, flag: impl Into<Flag<T>>, value: T);

    /// The flags of one entity's bundle, shared ones included.
    fn bundle_flags(&self, bundle: Entity) -> Vec<(Word, FlagValue)>;

    /// Writes a flag of one entity's bundle, or where that shares it from.
    fn set_bundle_flag<T: Into<FlagValue>>(&mut self, bundle: Entity, flag: impl Into<Flag<T>>, value: T);

    /// What a fletcher's bow was sent and has not ended.
    fn playing(&self, fletcher: Entity) -> Option<&Shot>;

    /// Whether a fletcher's script is held up by a command, such as `wait`. Its `Dialogue` is empty meanwhile.
    fn awaits_command(&self, fletcher: Entity) -> bool;

    /// What waits for a fletcher's bow, front first.
    fn queued(&self, fletcher: Entity) -> Vec<Shot>;

    /// What a bow made of one of its fletcher's arrows.
    fn payload<B: Bow>(&mut self, fletcher: Entity, id: &Word) -> Option<Arc<B::Payload>>;

    /// A bow's report that it has finished. The first of the queue whose rule still passes is sent next.
    fn end_arrow(&mut self, fletcher: Entity);

    /// Puts a line in a fletcher's [`Dialogue`](super::Dialogue) in place of all that it shows, and tells everyone.
    fn show_line(&mut self, fletcher: Entity, line: DialogueLine);

    /// Puts choices below the line in a fletcher's [`Dialogue`](super::Dialogue), and tells everyone.
    fn show_choices(&mut self, fletcher: Entity, choices: Vec<DialogueChoice>);

    /// The state of the story that an entity's [`Constellation`](super::Constellation) names.
    fn save_narrative(&mut self, constellation: Entity) -> Result<Vec<u8>, ConstellationError>;

    /// Takes back what [`Self::save_narrative`] gave. Unknown names are reported, and an error changes nothing.
    fn load_narrative(&mut self, constellation: Entity, save: &[u8]) -> Result<(), ConstellationError>;
}

impl WorldNarrative for World {
    fn attempt(&mut self, archer: Entity, attempt: &Attempt) -> Delivery {
        archer::attempt(self, archer, attempt, None).delivery
    }

    fn attempt_next_frame(&mut self, archer: Entity, attempt: Attempt) {
        self.send_after(Duration::ZERO, archer, attempt);
    }

    fn explain_attempt(&mut self, archer: Entity, attempt: &Attempt) -> AttemptReport {
        archer::rehearse(self, archer, attempt)
    }

    fn survey_archer(&self, archer: Entity, attempt: &Attempt) -> Option<AttemptReport> {
        explain::survey(self, archer, attempt)
    }

    fn find_arrow(&self, id: &ArrowId) -> Option<(Entity, &Arrow)> {
        let imported = self.resource::<library::ArrowLibrary>()?.get(id)?;
        Some((imported.fletcher, imported.arrow()))
    }

    fn fire(&mut self, from: Entity, arrow: impl Into<ArrowName>, attempt: &Attempt) -> Delivery {
        attempt::fire(self, from, &arrow.into(), attempt, None).delivery
    }

    fn dump_arrows(&mut self, archer: Entity, arrows: &ArrowBundle) {
        archer::change(self, archer, arrows, Change::Dump);
    }

    fn drop_arrows(&mut self, archer: Entity, arrows: &ArrowBundle) {
        archer::change(self, archer, arrows, Change::Drop);
    }

    fn restart_archer(&mut self, archer: Entity) {
        archer::restart(self, archer);
    }

    fn held_arrows(&mut self, archer: Entity) -> Vec<ArrowId> {
        archer::held(self, archer)
    }

    fn flag(&self, speaker: Entity, name: impl Into<Word>) -> Option<FlagValue> {
        Some(scope::seen_by(self, speaker, &name.into())?.0.clone())
    }

    fn set_flag<T: Into<FlagValue>>(&mut self, speaker: Entity, flag: impl Into<Flag<T>>, value: T) {
        scope::set_seen_by(self, speaker, flag.into().into(), value.into());
    }

    fn bundle_flags(&self, bundle: Entity) -> Vec<(Word, FlagValue)> {
        let names = self.get::<FlagBundle>(bundle).into_iter().flat_map(FlagBundle::names);
        names.filter_map(|name| Some((name.clone(), scope::in_bundle(self, bundle, name)?.0.clone()))).collect()
    }

    fn set_bundle_flag<T: Into<FlagValue>>(&mut self, bundle: Entity, flag: impl Into<Flag<T>>, value: T) {
        scope::set_in_bundle(self, bundle, flag.into().into(), value.into());
    }

    fn playing(&self, fletcher: Entity) -> Option<&Shot> {
        self.get::<FletcherState>(fletcher)?.playing.as_ref()
    }

    #[cfg(any(feature = "ink", feature = "yarn"))]
    fn awaits_command(&self, fletcher: Entity) -> bool {
        self.playing(fletcher).and(self.get(fletcher)).is_some_and(super::script::ScriptProgress::awaits_command)
    }

    #[cfg(not(any(feature = "ink", feature = "yarn")))]
    fn awaits_command(&self, _: Entity) -> bool {
        false
    }

    fn queued(&self, fletcher: Entity) -> Vec<Shot> {
        let queue = self.get::<FletcherState>(fletcher).into_iter().flat_map(|state| &state.queue);
        queue.map(|waiting| waiting.shot.clone()).collect()
    }

    fn payload<B: Bow>(&mut self, fletcher: Entity, id: &Word) -> Option<Arc<B::Payload>> {
        library::refresh(self);
        let imported = library::read(self).find(self, fletcher, &id.clone().into()).ok()?;
        imported.bow.as_ref()?.1.clone().downcast().ok()
    }

    fn end_arrow(&mut self, fletcher: Entity) {
        fletcher::end(self, fletcher);
    }

    fn show_line(&mut self, fletcher: Entity, line: DialogueLine) {
        dialogue::show_line(self, fletcher, line);
    }

    fn show_choices(&mut self, fletcher: Entity, choices: Vec<DialogueChoice>) {
        dialogue::show_choices(self, fletcher, choices);
    }

    fn save_narrative(&mut self, constellation: Entity) -> Result<Vec<u8>, ConstellationError> {
        constellation::save(self, constellation)
    }

    fn load_narrative(&mut self, constellation: Entity, save: &[u8]) -> Result<(), ConstellationError> {
        constellation::load(self, constellation, save)
    }
}
