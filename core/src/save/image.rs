//! Game state with its values left as payloads. The fields of these types, in order, are the save format.

use leveret_codegen::Data;

use super::SaveError;
use crate::mail::Postmark;
use crate::native::Standing;
use crate::storage::Tick;
use crate::{Entity, Random, Time};

/// A position in a list of types that comes with the image.
pub(super) type TypeNumber = u32;

/// Change marks, as runs of rows that have one tick. Rows that it does not cover count as just changed.
pub(super) type Runs = Vec<(u32, Tick)>;

#[derive(Data, Clone)]
pub(super) struct Image<P> {
    pub frame: Frame,
    /// In the order they were made, empty ones too, since that is the order of entities to come.
    pub tables: Vec<Table<P>>,
    pub resources: Vec<(TypeNumber, P)>,
    /// In the order they will be sent.
    pub events: Vec<(TypeNumber, Postmark, P)>,
}

/// All that does not depend on the game's types.
#[derive(Data, Clone)]
pub(super) struct Frame {
    pub seed: u64,
    pub time: Time,
    pub random: Random,
    /// These two key the random streams of hooks and event handlers.
    pub hooks_called: u64,
    pub serial: u64,
    pub dropped_messages: u64,
    /// By entity index.
    pub generations: Vec<u32>,
    pub free: Vec<u32>,
    /// Pairs of an entity and its parent, elder siblings first.
    pub family: Vec<u32>,
    /// Ticks are ranks among the systems' last runs, and this is the highest.
    pub tick: Tick,
    pub systems: Vec<System>,
    /// Whether the world settles after the next exclusive system.
    pub must_settle: bool,
    /// Components that own native objects, with their entities' indices, in the order they are created.
    pub natives: Vec<(TypeNumber, u32, Standing)>,
}

#[derive(Data, Clone)]
pub(super) struct Table<P> {
    pub enabled: bool,
    pub entities: Vec<u32>,
    pub columns: Vec<(TypeNumber, P, Runs)>,
    /// For systems, by position: when each row began to match or was bound anew.
    pub rebound: Vec<(u32, Runs)>,
}

/// A system that has a `Changed` filter or match hooks.
#[derive(Data, Clone)]
pub(super) struct System {
    pub name: String,
    /// Each handler's name, and the tick of its last run.
    pub last_runs: Vec<(String, Tick)>,
    /// If it has match hooks: the entities that they are yet to look at, and whether each was last seen to match.
    pub unsettled: Option<Vec<(Entity, bool)>>,
}

impl<P> Image<P> {
    /// Replaces each payload, given its type and how many values it holds, or drops it.
    pub fn convert<Q>(
        self,
        mut convert: impl FnMut(TypeNumber, usize, P) -> Result<Option<(TypeNumber, Q)>, SaveError>,
    ) -> Result<Image<Q>, SaveError> {
        let mut image = Image { frame: self.frame, tables: Vec::new(), resources: Vec::new(), events: Vec::new() };
        for Table { enabled, entities, columns: old, rebound } in self.tables {
            let mut columns = Vec::new();
            for (of, payload, marks) in old {
                columns.extend(convert(of, entities.len(), payload)?.map(|(of, payload)| (of, payload, marks)));
            }
            image.tables.push(Table { enabled, entities, columns, rebound });
        }
        for (of, payload) in self.resources {
            image.resources.extend(convert(of, 1, payload)?);
        }
        for (of, postmark, payload) in self.events {
            image.events.extend(convert(of, 1, payload)?.map(|(of, payload)| (of, postmark, payload)));
        }
        Ok(image)
    }
}

pub(super) fn no_such_type() -> SaveError {
    SaveError::damaged("a value has no type")
}
