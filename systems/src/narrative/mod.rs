//! Chooses the story beat that best fits the state of the world. `docs/narrative.md` is the manual.
//!
//! | Name | Is |
//! |---|---|
//! | Flag | A named fact: a boolean, a number or a word. A [`FlagBundle`] holds an entity's |
//! | [`Arrow`] | One beat, with a rule about flags that says when it fits. A [`Quiver`] has those of one file |
//! | [`Fletcher`] | Brings in a file's arrows, and queues them for its bow |
//! | [`Archer`] | Holds arrows, and on each [`Attempt`] picks the best that fits |
//! | [`Bow`] | Presents the arrow that was picked |
//! | [`Goddess`] | Knows every flag and symbol, and the bundles that are global |
//! | [`Constellation`] | Names what a narrative-only save keeps |
//!
//! Choosing and delivering take the whole world, through [`WorldNarrative`]. A parallel handler asks by event.

mod archer;
mod arrow;
mod attempt;
mod bow;
mod bows;
mod bundle;
mod check;
mod codec;
mod constellation;
mod dialogue;
mod explain;
mod feeds;
mod fletcher;
mod goddess;
mod hand;
mod index;
#[cfg(feature = "ink")]
mod ink;
mod library;
pub mod nodes;
mod quiver;
mod renames;
mod requests;
mod scope;
#[cfg(any(feature = "ink", feature = "yarn"))]
mod script;
mod shares;
mod value;
mod word;
mod world;
#[cfg(feature = "yarn")]
mod yarn;

use leveret_assets::{AssetServer, WorldAssets, receive_assets};
use leveret_core::prelude::*;

pub use archer::{Archer, Ties};
pub use arrow::{Arrow, ArrowBundle, ArrowId, ArrowName};
pub use attempt::{
    ArrowAbandoned, ArrowEnded, ArrowSent, Attempt, Attempted, Delivery, DropArrows, DumpArrows, EndArrow, FireArrow,
    RestartArcher, Shot,
};
pub use bow::{Bow, GameNarrative};
pub use bows::{LogBow, LogMessage, SubtitleBow};
pub use bundle::{FlagBundle, FlagChanged, SeenFlags, SetFlag};
pub use constellation::{Constellation, ConstellationError};
pub use dialogue::{
    ChoicesShown, Dialogue, DialogueChoice, DialogueLine, DialogueMarkup, LineShown, NextLine, PickChoice, ReadingPace,
};
pub use explain::{ArrowReport, ArrowVerdict, AttemptLog, AttemptReport, WinReason};
pub use feeds::FlagFeeds;
pub use fletcher::Fletcher;
pub use goddess::Goddess;
#[cfg(feature = "ink")]
pub use ink::InkBow;
#[doc(hidden)]
pub use leveret_sheets::Test;
pub use leveret_sheets::{Busy, FlagType, Invalid, Rule};
pub use quiver::{ArrowRow, Quiver};
#[cfg(any(feature = "ink", feature = "yarn"))]
pub use script::{ScriptCommand, ScriptCommandDone, ScriptFunctions, ScriptLinks, ScriptValue, ScriptVariableChanged};
pub use value::FlagValue;
pub use word::{Flag, Word};
pub use world::WorldNarrative;
#[cfg(feature = "yarn")]
pub use yarn::YarnBow;

/// The module that runs flags, archers, fletchers and the built-in bows, and gives microscenes its [`nodes`].
///
/// It adds a default [`AssetServer`] if the game has none yet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Narrative;

impl Module for Narrative {
    fn build(self, game: &mut Game) {
        let world = game.add_module(AssetServer::default()).world_mut();
        world.assets().add_check::<check::StoryCheck>();
        world.insert_resource(library::ArrowLibrary::default());
        world.insert_resource(requests::NarrativeRequests::default());
        if world.resource::<Goddess>().is_none() {
            world.insert_resource(Goddess::default());
        }
        game.add_system(import_arrows).add_system(archer::follow_archers);
        game.add_system(requests::serve_narrative).add_system(library::notice_fletchers);
        game.add_system(feeds::feed_flags).add_system(bundle::watch_flags).add_system(shares::watch_shares);
        game.add_system(dialogue::time_lines).add_system(bows::time_logs).add_system(bows::end_subtitles);
        nodes::add_all(game);
        bow::add::<LogBow>(game.world_mut());
        bow::add::<SubtitleBow>(game.world_mut());
        #[cfg(feature = "ink")]
        script::add_bow::<InkBow>(game);
        #[cfg(feature = "yarn")]
        script::add_bow::<YarnBow>(game);
        #[cfg(any(feature = "ink", feature = "yarn"))]
        game.add_system(script::resume_scripts);
    }
}

#[system(stage = First, after = receive_assets)]
mod import_arrows {
    use super::*;

    fn frame_start(world: &mut World) {
        library::review(world);
    }

    fn after_load(world: &mut World) {
        library::review(world);
        renames::follow(world);
    }
}

/// Tells everyone, unless nobody would hear. Who will is not known before the game starts.
fn announce<E: Event>(world: &mut World, event: impl FnOnce() -> E) {
    if world.is_handled::<E>() || !world.is_handled::<Attempt>() {
        world.send(To::Everyone, event());
    }
}
