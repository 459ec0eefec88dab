//! flecs, through its built-in pipeline.

mod crowd;
mod events;

use flecs_ecs::prelude::*;

use super::loops::{self, Kernel, Loops, zip_read, zip_write};
use crate::components::{B, Body, Shared};
use crate::contender::{Entry, Side};
use crate::ecs::Ecs;
use crate::scene::{Change, Flat, Loop, Motion, Scene};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Serial,
    /// Every system that can be is shared among this many threads.
    Threaded(usize),
    /// The component that comes and goes moves no entity between tables.
    DontFragment,
    /// Tables whose transforms have not changed are skipped.
    DetectChanges,
}

pub fn entries(scene: Scene, threads: usize) -> Vec<Entry> {
    let (serial, threaded) = (("single-threaded", Mode::Serial), ("multi-threaded", Mode::Threaded(threads)));
    let modes = match scene {
        Scene::Flat(Flat::Insert(_)) => vec![("bulk", Mode::Serial)],
        Scene::Flat(Flat::AddRemove(_)) => vec![("tables", Mode::Serial), ("DontFragment", Mode::DontFragment)],
        Scene::Flat(Flat::Loop(..)) => vec![serial, threaded],
        Scene::Events(_) => vec![("observer", Mode::Serial)],
        Scene::Crowd(crowd) => match crowd.motion {
            None => vec![("up", Mode::Serial), ("up, multi-threaded", Mode::Threaded(threads))],
            // Changes are noted by table, and all roots share one: a few moving marks them all.
            Some(Motion::Still) if crowd.teams.is_none() => vec![("cascade, change detection", Mode::DetectChanges)],
            Some(_) => vec![("cascade", Mode::Serial)],
        },
    };
    let entry = |(name, mode)| {
        let mut entry = Entry::new(Side::Flecs, name, move || scene.run_on(move || Flecs::new(mode)));
        entry.slow = slowness(scene);
        entry
    };
    modes.into_iter().map(entry).collect()
}

fn slowness(scene: Scene) -> Option<&'static str> {
    match scene {
        Scene::Crowd(crowd) if crowd.aged => Some("despawns too slowly to age the crowd in every run"),
        Scene::Crowd(crowd) if crowd.change == Change::Respawn => Some("takes seconds to despawn the crowd"),
        Scene::Crowd(crowd) if crowd.change == Change::Reparent => Some("takes half a second a frame to reparent"),
        _ => None,
    }
}

struct Flecs {
    world: World,
    pipeline: Entity,
    mode: Mode,
}

impl Flecs {
    fn new(mode: Mode) -> Self {
        let world = World::new();
        match mode {
            Mode::Serial | Mode::DetectChanges => {}
            Mode::Threaded(threads) => world.set_threads(threads as i32),
            Mode::DontFragment => {
                world.component::<B>().add_trait::<flecs::DontFragment>();
            }
        }
        let pipeline = world.get_pipeline().id();
        Self { world, pipeline, mode }
    }

    fn view(&self, entity: Entity) -> EntityView<'_> {
        self.world.entity_from_id(entity)
    }

    /// Finishes a system that calls `body` on each table.
    fn run_on_tables<Terms: QueryTuple>(&self, system: &mut SystemBuilder<Terms>, body: impl Fn(&TableIter) + Kernel) {
        let run = move |mut tables: TableIter| {
            while tables.next() {
                body(&tables);
            }
        };
        match self.mode {
            Mode::Threaded(_) => system.par_run(run),
            _ => system.run(run),
        };
    }
}

impl Loops for Flecs {
    fn write<Out: Shared>(&mut self, body: impl Fn(&mut Out) + Kernel) {
        self.run_on_tables(&mut self.world.system::<&mut Out>(), move |table| {
            table.field_mut::<Out>(0).as_mut_slice().iter_mut().for_each(body);
        });
    }

    fn write_and_read<Out: Shared, In: Shared>(&mut self, body: impl Fn(&mut Out, &In) + Kernel) {
        self.run_on_tables(&mut self.world.system::<(&mut Out, &In)>(), move |table| {
            zip_read(table.field_mut::<Out>(0).as_mut_slice(), table.field::<In>(1).as_slice(), body);
        });
    }

    fn write_both<First: Shared, Second: Shared>(&mut self, body: impl Fn(&mut First, &mut Second) + Kernel) {
        self.run_on_tables(&mut self.world.system::<(&mut First, &mut Second)>(), move |table| {
            let (mut firsts, mut seconds) = (table.field_mut::<First>(0), table.field_mut::<Second>(1));
            zip_write(firsts.as_mut_slice(), seconds.as_mut_slice(), body);
        });
    }
}

impl Ecs for Flecs {
    type Entity = Entity;

    fn spawn<T: Shared>(&mut self, component: T) -> Entity {
        self.world.entity().set(component).id()
    }

    fn spawn_bodies(&mut self, body: Body, count: usize) {
        let (matrices, positions) = (vec![body.0; count], vec![body.1; count]);
        let (rotations, velocities) = (vec![body.2; count], vec![body.3; count]);
        let mut bulk = self.world.entity_bulk(count as u32);
        bulk.set(&matrices).set(&positions).set(&rotations).set(&velocities).build();
    }

    fn insert<T: Shared>(&mut self, entity: Entity, component: T) {
        self.view(entity).set(component);
    }

    fn remove<T: Shared>(&mut self, entity: Entity) {
        self.view(entity).remove(T::id());
    }

    fn all<T: Shared>(&mut self) -> Vec<T> {
        let mut all = Vec::new();
        self.world.each::<&T>(|component| all.push(*component));
        all
    }

    fn add_loop(&mut self, work: Loop) {
        loops::add(self, work);
    }

    /// Only the pipeline, without the time-keeping that `progress` adds.
    fn frame(&mut self) {
        self.world.run_pipeline_time(self.pipeline, 1.0 / 60.0);
    }
}
