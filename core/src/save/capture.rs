//! Copying a game's state into an image.
#![allow(unsafe_code, reason = "reads change marks")]

use rustc_hash::FxHashMap;

use super::image::{Frame, Image, Runs, Table, TypeNumber};
use super::{SaveError, Snapshot, systems};
use crate::mail::Letter;
use crate::reflect::{Packed, StateType, Writer};
use crate::storage::{KindId, Storage, TableId, Tick};
use crate::{Game, World};

#[derive(Default)]
struct Catalogue {
    types: Vec<StateType>,
    numbers: FxHashMap<StateType, TypeNumber>,
}

impl Catalogue {
    fn pack(&mut self, of: StateType, write: impl FnOnce(&mut Writer)) -> Result<(TypeNumber, Packed), SaveError> {
        let number = *self.numbers.entry(of).or_insert_with(|| {
            self.types.push(of);
            self.types.len() as TypeNumber - 1
        });
        Ok((number, Packed::of(write).map_err(|error| SaveError::unfit(error.within(of)))?))
    }
}

pub(super) fn capture(game: &mut Game) -> Result<Snapshot, SaveError> {
    let (systems, watchers, ranking) = systems::capture(game);
    let natives = game.world.native_standings();
    let (world, mut catalogue) = (&game.world, Catalogue::default());
    let storage = &world.storage;
    let mut tables = Vec::new();
    for (id, table) in (0..).zip(&storage.tables).skip(1) {
        let mut columns = Vec::new();
        for &kind in &table.by_name {
            let (of, values) = catalogue.pack(storage.state_type(kind), |out| storage.write_column(kind, id, out))?;
            columns.push((of, values, marks(storage, kind, id, &ranking)));
        }
        let rebound = watchers.iter().map(|&(system, kind)| (system, marks(storage, kind, id, &ranking)));
        let rebound = rebound.filter(|(_, runs)| !runs.is_empty()).collect();
        let entities = table.entities.iter().map(|entity| entity.index).collect();
        tables.push(Table { enabled: table.enabled, entities, columns, rebound });
    }
    let resources = world.resources.state().into_iter();
    let resources =
        resources.map(|(of, value)| catalogue.pack(of, |out| value.write(out))).collect::<Result<_, _>>()?;

    let mut events = Vec::new();
    let mut pack = |Letter { postmark, event, payload }: Letter<'_>| {
        let endless = || SaveError::unfit("commands keep causing more commands, so the world never stands still");
        let packed = event.ok_or_else(endless).and_then(|of| catalogue.pack(of, |out| payload.write(out)));
        events.push(packed.map(|(of, payload)| (of, postmark, payload)));
    };
    world.mail.each_waiting(&mut pack);
    world.delayed.each_waiting(&mut pack);
    let events = events.into_iter().collect::<Result<_, _>>()?;

    let number_of = |kind| catalogue.numbers[&storage.state_type(kind)];
    let natives = natives.into_iter().map(|((entity, kind), standing)| (number_of(kind), entity.index, standing));
    let frame = Frame {
        seed: world.seed,
        time: world.time.clone(),
        random: world.random.clone(),
        hooks_called: world.hooks_called,
        serial: game.settling.serial,
        dropped_messages: world.dropped,
        generations: storage.slots.all.iter().map(|slot| slot.generation).collect(),
        free: storage.slots.free.clone(),
        family: family(world),
        tick: ranking.rank(storage.tick),
        systems,
        must_settle: world.must_settle || world.natives.need_attention(),
        natives: natives.collect(),
    };
    Ok(Snapshot { types: catalogue.types, image: Image { frame, tables, resources, events }, is_from_file: false })
}

fn family(world: &World) -> Vec<u32> {
    let mut pairs = Vec::new();
    for parent in 1..world.storage.slots.all.len() as u32 {
        world.tree.children(parent).for_each(|child| pairs.extend([child, parent]));
    }
    pairs
}

fn marks(storage: &Storage, kind: KindId, table: TableId, ranking: &crate::schedule::Ranking) -> Runs {
    let (column, mut runs) = (storage.column(kind, table), Runs::new());
    if column.is_tracked() {
        // SAFETY: tracked, with this many rows, and nothing marks while the storage is borrowed.
        let rows: &[Tick] = unsafe { column.marks(storage.rows(table)) }.rows;
        for same in rows.chunk_by(|a, b| a == b) {
            match (ranking.rank(same[0]), runs.last_mut()) {
                (rank, Some((length, last))) if rank == *last => *length += same.len() as u32,
                (rank, _) => runs.push((same.len() as u32, rank)),
            }
        }
    }
    runs
}
