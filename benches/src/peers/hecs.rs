//! hecs. It has no scheduler, so its frame is a bare list of loops.

use hecs::{Archetype, Entity, PreparedQuery, Query, World};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::loops::{self, Kernel, Loops, zip_read, zip_write};
use crate::components::{Body, Shared};
use crate::contender::{Entry, Side};
use crate::ecs::Ecs;
use crate::scene::{Flat, Loop};

#[derive(Clone, Copy)]
enum Mode {
    PreparedQueries,
    /// Slices of each archetype's columns, which vectorise best.
    Columns,
    /// The same slices, shared among this many of rayon's threads.
    SplitColumns(usize),
}

pub fn entries(flat: Flat, threads: usize) -> Vec<Entry> {
    let modes = match flat {
        Flat::Insert(_) | Flat::AddRemove(_) => vec![("", Mode::PreparedQueries)],
        Flat::Loop(..) => vec![
            ("prepared queries", Mode::PreparedQueries),
            ("columns", Mode::Columns),
            ("columns on rayon", Mode::SplitColumns(threads)),
        ],
    };
    let entry = |(name, mode)| Entry::new(Side::Hecs, name, move || flat.run_on(move || Hecs::new(mode)));
    modes.into_iter().map(entry).collect()
}

/// Kept apart from [`ColumnLoop`] because a prepared query cannot go to another thread.
type QueryLoop = Box<dyn FnMut(&mut World)>;
type ColumnLoop = Box<dyn Fn(&World) + Sync>;

struct Hecs {
    world: World,
    query_loops: Vec<QueryLoop>,
    column_loops: Vec<ColumnLoop>,
    mode: Mode,
    pool: Option<ThreadPool>,
}

impl Hecs {
    fn new(mode: Mode) -> Self {
        let pool = match mode {
            Mode::PreparedQueries | Mode::Columns => None,
            Mode::SplitColumns(threads) => {
                Some(ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can start"))
            }
        };
        Self { world: World::new(), query_loops: Vec::new(), column_loops: Vec::new(), mode, pool }
    }

    fn add_query<Q: Query + 'static>(&mut self, body: impl Fn(Q::Item<'_>) + Kernel) {
        let mut query = PreparedQuery::<Q>::new();
        self.query_loops.push(Box::new(move |world| query.query_mut(world).for_each(body)));
    }

    /// Matches archetypes once, as no scene makes more after adding its systems.
    fn add_columns<Q: Query>(&mut self, body: impl Fn(&Archetype) + Kernel) {
        let archetypes = self.world.archetypes().enumerate();
        let matched: Vec<usize> =
            archetypes.filter_map(|(index, archetype)| archetype.satisfies::<Q>().then_some(index)).collect();
        self.column_loops.push(Box::new(move |world| {
            matched.iter().filter_map(|&index| world.archetypes().nth(index)).for_each(body);
        }));
    }
}

const MATCHED: &str = "the archetype matched";

/// A few pieces for each thread, so that one which starts late still gets a share.
fn piece(archetype: &Archetype, threads: usize) -> usize {
    (archetype.len() as usize).div_ceil(4 * threads).max(1)
}

impl Loops for Hecs {
    fn write<Out: Shared>(&mut self, body: impl Fn(&mut Out) + Kernel) {
        match self.mode {
            Mode::PreparedQueries => self.add_query::<&mut Out>(move |out| body(out)),
            Mode::Columns => self.add_columns::<&Out>(move |table| {
                table.get::<&mut Out>().expect(MATCHED).iter_mut().for_each(body);
            }),
            Mode::SplitColumns(threads) => self.add_columns::<&Out>(move |table| {
                let mut outs = table.get::<&mut Out>().expect(MATCHED);
                outs.par_chunks_mut(piece(table, threads)).for_each(|outs| outs.iter_mut().for_each(body));
            }),
        }
    }

    fn write_and_read<Out: Shared, In: Shared>(&mut self, body: impl Fn(&mut Out, &In) + Kernel) {
        if let Mode::PreparedQueries = self.mode {
            return self.add_query::<(&mut Out, &In)>(move |(out, input)| body(out, input));
        }
        let mode = self.mode;
        self.add_columns::<(&Out, &In)>(move |table| {
            let mut outs = table.get::<&mut Out>().expect(MATCHED);
            let ins = table.get::<&In>().expect(MATCHED);
            let Mode::SplitColumns(threads) = mode else {
                return zip_read(&mut outs, &ins, body);
            };
            let piece = piece(table, threads);
            let pieces = outs.par_chunks_mut(piece).zip(ins.par_chunks(piece));
            pieces.for_each(|(outs, ins)| zip_read(outs, ins, body));
        });
    }

    fn write_both<First: Shared, Second: Shared>(&mut self, body: impl Fn(&mut First, &mut Second) + Kernel) {
        if let Mode::PreparedQueries = self.mode {
            return self.add_query::<(&mut First, &mut Second)>(move |(first, second)| body(first, second));
        }
        let mode = self.mode;
        self.add_columns::<(&First, &Second)>(move |table| {
            let mut firsts = table.get::<&mut First>().expect(MATCHED);
            let mut seconds = table.get::<&mut Second>().expect(MATCHED);
            let Mode::SplitColumns(threads) = mode else {
                return zip_write(&mut firsts, &mut seconds, body);
            };
            let piece = piece(table, threads);
            let pieces = firsts.par_chunks_mut(piece).zip(seconds.par_chunks_mut(piece));
            pieces.for_each(|(firsts, seconds)| zip_write(firsts, seconds, body));
        });
    }
}

impl Ecs for Hecs {
    type Entity = Entity;

    fn spawn<T: Shared>(&mut self, component: T) -> Entity {
        self.world.spawn((component,))
    }

    fn spawn_bodies(&mut self, body: Body, count: usize) {
        self.world.spawn_batch(std::iter::repeat_n(body, count));
    }

    fn insert<T: Shared>(&mut self, entity: Entity, component: T) {
        self.world.insert_one(entity, component).expect("the entity is alive");
    }

    fn remove<T: Shared>(&mut self, entity: Entity) {
        self.world.remove_one::<T>(entity).expect("it has the component");
    }

    fn all<T: Shared>(&mut self) -> Vec<T> {
        self.world.query_mut::<&T>().into_iter().copied().collect()
    }

    fn add_loop(&mut self, work: Loop) {
        loops::add(self, work);
    }

    fn frame(&mut self) {
        self.query_loops.iter_mut().for_each(|system| system(&mut self.world));
        let run = || self.column_loops.iter().for_each(|system| system(&self.world));
        match &self.pool {
            Some(pool) => pool.install(run),
            None => run(),
        }
    }
}
