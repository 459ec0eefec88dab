//! The table of workloads.

use crate::components::FACTIONS;
use crate::contender::{Entry, Side};
use crate::measure::LeftOut;
use crate::narrative::Barks;
use crate::ours::Leveret;
use crate::physics::{self, Piles};
use crate::render::{self, Swarm};
use crate::scene::{Change, Company, Crowd, Flat, Loop, Motion, ROUNDS, Scene, Teams, Volley};

/// One row of the comparison.
pub struct Workload {
    /// Its name on the command line and in reports.
    pub name: &'static str,
    /// The best peer's time over ours that we aim for, if there is an aim.
    pub reach: Option<f64>,
    work: Work,
}

enum Work {
    /// Written once for every framework.
    Scene(fn(Scale) -> Scene),
    /// This many falling boxes.
    Piles(usize),
    /// This many moving meshes.
    Swarm(usize),
    /// This many arrows to choose among.
    Barks(usize),
}

/// A multiplier on every count of entities.
#[derive(Clone, Copy)]
pub struct Scale(pub f64);

impl Scale {
    fn of(self, count: usize) -> usize {
        ((count as f64 * self.0).round() as usize).max(2)
    }
}

impl Workload {
    const fn new(name: &'static str, reach: f64, scene: fn(Scale) -> Scene) -> Self {
        Self { name, reach: Some(reach), work: Work::Scene(scene) }
    }

    const fn without_aim(name: &'static str, scene: fn(Scale) -> Scene) -> Self {
        Self { name, reach: None, work: Work::Scene(scene) }
    }

    /// Looks a workload up in [`WORKLOADS`].
    pub fn named(name: &str) -> Option<&'static Self> {
        WORKLOADS.iter().find(|workload| workload.name == name)
    }

    /// Leveret's entry, with `scale` times the standard number of entities.
    pub fn ours(&self, scale: f64, threads: usize) -> Entry {
        let scale = Scale(scale);
        match self.work {
            Work::Scene(scene) => {
                Entry::new(Side::Ours, "", move || scene(scale).run_on(move || Leveret::new(threads)))
            }
            Work::Piles(boxes) => physics::ours(Piles(scale.of(boxes)), threads),
            Work::Swarm(meshes) => render::ours(Swarm(scale.of(meshes)), threads),
            Work::Barks(arrows) => Barks(scale.of(arrows)).ours(threads),
        }
    }

    /// The floor's entry.
    pub fn floor(&self, scale: f64) -> Entry {
        let scale = Scale(scale);
        match self.work {
            Work::Scene(scene) => Entry::new(Side::Floor, "", move || crate::floor::build(scene(scale))),
            Work::Piles(boxes) => physics::floor(Piles(scale.of(boxes))),
            Work::Swarm(meshes) => render::floor(Swarm(scale.of(meshes))),
            Work::Barks(arrows) => Barks(scale.of(arrows)).floor(),
        }
    }

    /// Every mode of every peer, and the peers that cannot do this work. Without the `peers`
    /// feature there are only baselines.
    pub fn peers(&self, scale: f64, threads: usize) -> (Vec<Entry>, Vec<LeftOut>) {
        let scale = Scale(scale);
        match self.work {
            #[cfg(feature = "peers")]
            Work::Scene(scene) => crate::peers::entries(self.name, scene(scale), threads),
            #[cfg(not(feature = "peers"))]
            Work::Scene(_) => (Vec::new(), Vec::new()),
            Work::Piles(boxes) => (physics::baselines(Piles(scale.of(boxes)), threads), Vec::new()),
            Work::Swarm(meshes) => (vec![render::baseline(Swarm(scale.of(meshes)))], Vec::new()),
            Work::Barks(arrows) => (vec![Barks(scale.of(arrows)).baseline(threads)], Vec::new()),
        }
    }

    /// How far the first numbers of a result may be from the floor's, if the work is chaotic.
    pub(crate) fn tolerances(&self, scale: f64) -> Vec<f32> {
        match self.work {
            Work::Scene(_) | Work::Swarm(_) | Work::Barks(_) => Vec::new(),
            Work::Piles(boxes) => Piles(Scale(scale).of(boxes)).tolerances().into(),
        }
    }
}

/// The row in which Bevy's bones hold their root's id, which the game must keep up by hand.
pub const STORED_ROOT: &str = "inherit-stored-root";

/// Every workload, in the order of the published table.
pub static WORKLOADS: &[Workload] = &[
    Workload::new("inherit", 15.0, |scale| Scene::Crowd(inherit(scale))),
    Workload::new("inherit-aged", 10.0, |scale| aged(inherit(scale))),
    Workload::new("propagate", 6.0, |scale| Scene::Crowd(propagate(scale, Motion::All))),
    Workload::new("propagate-aged", 4.0, |scale| aged(propagate(scale, Motion::All))),
    Workload::new("propagate-one-root", 4.0, |scale| one_root(propagate(scale, Motion::All))),
    Workload::new("propagate-few", 5.0, |scale| Scene::Crowd(propagate(scale, Motion::Few))),
    Workload::new("propagate-few-one-root", 5.0, |scale| one_root(propagate(scale, Motion::Few))),
    Workload::new("propagate-none", 20.0, |scale| Scene::Crowd(propagate(scale, Motion::Still))),
    Workload::new("reparent", 4.0, |scale| Scene::Crowd(restructure(scale, Change::Reparent))),
    Workload::new("reparent-one-root", 4.0, |scale| one_root(restructure(scale, Change::Reparent))),
    Workload::new("spawn-trees", 5.0, |scale| Scene::Crowd(restructure(scale, Change::Respawn))),
    Workload::new("events", 1.5, |scale| Scene::Events(Volley(scale.of(100_000)))),
    Workload::new("small-systems", 1.0, |scale| looped(Loop::MultiplyAdd { rounds: ROUNDS }, scale.of(100))),
    Workload::new("iterate", 1.0, |scale| looped(Loop::Iterate, scale.of(100_000))),
    Workload::new("suite-insert", 1.0, |scale| Scene::Flat(Flat::Insert(scale.of(10_000)))),
    Workload::new("suite-iter", 1.0, |scale| looped(Loop::IterateBodies, scale.of(10_000))),
    Workload::new("suite-fragmented", 1.0, |scale| looped(Loop::Fragmented, scale.of(20))),
    Workload::new("suite-schedule", 1.0, |scale| looped(Loop::Swaps, scale.of(10_000))),
    Workload::new("suite-heavy", 1.0, |scale| looped(Loop::Heavy, scale.of(1_000))),
    Workload::new("suite-add-remove", 1.0, |scale| Scene::Flat(Flat::AddRemove(scale.of(10_000)))),
    Workload::new("game-frame", 5.0, |scale| Scene::Crowd(game_frame(scale))),
    Workload::without_aim(STORED_ROOT, |scale| Scene::Crowd(inherit(scale))),
    Workload::without_aim("inherit-constant", |scale| {
        Scene::Crowd(Crowd { teams: Some(Teams::Constant), ..inherit(scale) })
    }),
    Workload { name: "render-prepare", reach: Some(0.7), work: Work::Swarm(100_000) },
    Workload { name: "narrative", reach: Some(20.0), work: Work::Barks(10_000) },
    // Last, so that criterion, which has one process, starts PhysX after it has timed the others.
    Workload { name: "physics", reach: Some(1.0), work: Work::Piles(4_000) },
];

fn inherit(scale: Scale) -> Crowd {
    Crowd { teams: Some(Teams::Changing), ..Crowd::new(scale.of(2_000)) }
}

pub fn propagate(scale: Scale, motion: Motion) -> Crowd {
    Crowd { motion: Some(motion), ..Crowd::new(scale.of(2_000)) }
}

/// Both inherited inputs and world transforms are in use, so that no repair can be put off.
pub fn restructure(scale: Scale, change: Change) -> Crowd {
    Crowd { motion: Some(Motion::Still), change, ..inherit(scale) }
}

pub fn game_frame(scale: Scale) -> Crowd {
    Crowd {
        one_root: true,
        teams: Some(Teams::Constant),
        factions: FACTIONS,
        change: Change::Replace,
        company: Some(Company { entities_per_system: scale.of(10_000), volley: Volley(scale.of(5_000)) }),
        ..propagate(scale, Motion::All)
    }
}

fn aged(crowd: Crowd) -> Scene {
    Scene::Crowd(Crowd { aged: true, ..crowd })
}

fn one_root(crowd: Crowd) -> Scene {
    Scene::Crowd(Crowd { one_root: true, ..crowd })
}

fn looped(work: Loop, entities: usize) -> Scene {
    Scene::Flat(Flat::Loop(work, entities))
}
