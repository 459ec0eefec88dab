//! Bevy's idioms, and which of them enter each scene.

use super::{Bevy, sparse};
use crate::contender::{Entry, Side};
use crate::scene::{Change, Crowd, Flat, Motion, Scene, Teams};
use crate::workloads::STORED_ROOT;

#[derive(Clone, Copy)]
pub struct Mode {
    /// Use the multi-threaded executor.
    pub overlap_systems: bool,
    /// Share each flat loop among the threads.
    pub split_loops: bool,
    /// Share each loop over bones among the threads.
    pub split_bones: bool,
    pub inherit: Inherit,
    pub skip_static_trees: bool,
    /// Use observers for events, in place of messages.
    pub observers: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Inherit {
    AncestorWalk,
    Propagate,
    StoredRoot,
}

const SERIAL: Mode = Mode {
    overlap_systems: false,
    split_loops: false,
    split_bones: false,
    inherit: Inherit::AncestorWalk,
    skip_static_trees: false,
    observers: false,
};
const BONES: Mode = Mode { split_bones: true, ..SERIAL };
const PROPAGATE: Mode = Mode { inherit: Inherit::Propagate, ..SERIAL };

/// The idiom that a row exists to show, for the two rows that only Bevy enters.
pub fn extra_idiom(workload: &str, scene: Scene) -> Option<Inherit> {
    match scene {
        _ if workload == STORED_ROOT => Some(Inherit::StoredRoot),
        Scene::Crowd(Crowd { teams: Some(Teams::Constant), motion: None, .. }) => Some(Inherit::Propagate),
        _ => None,
    }
}

pub fn entries(workload: &str, scene: Scene, threads: usize) -> Vec<Entry> {
    let entry = |(name, mode): (_, Mode)| {
        let mut entry = Entry::new(Side::Bevy, name, move || scene.run_on(move || Bevy::new(mode, threads)));
        if mode.inherit == Inherit::Propagate && matches!(scene, Scene::Crowd(Crowd { aged: true, .. })) {
            entry.slow = Some("with `Propagate` takes seconds to age the crowd");
        }
        entry
    };
    let mut entries: Vec<_> = modes(workload, scene).into_iter().map(entry).collect();
    if let Scene::Flat(Flat::AddRemove(count)) = scene {
        entries.push(Entry::new(Side::Bevy, "sparse set", move || Box::new(sparse::AddRemove::new(count))));
    }
    entries
}

fn modes(workload: &str, scene: Scene) -> Vec<(&'static str, Mode)> {
    match (extra_idiom(workload, scene), scene) {
        (Some(Inherit::Propagate), _) => {
            vec![("Propagate", PROPAGATE), ("Propagate, split", Mode { split_bones: true, ..PROPAGATE })]
        }
        (Some(inherit), _) => {
            vec![("stored root", Mode { inherit, ..SERIAL }), ("stored root, split", Mode { inherit, ..BONES })]
        }
        (None, Scene::Flat(Flat::Insert(_) | Flat::AddRemove(_))) => vec![("tables", SERIAL)],
        (None, Scene::Flat(Flat::Loop(..))) => vec![
            ("single-threaded", SERIAL),
            ("multi-threaded", Mode { overlap_systems: true, ..SERIAL }),
            ("split loops", Mode { split_loops: true, ..SERIAL }),
        ],
        (None, Scene::Events(_)) => vec![("messages", SERIAL), ("observers", Mode { observers: true, ..SERIAL })],
        (None, Scene::Crowd(crowd)) => crowd_modes(&crowd),
    }
}

fn crowd_modes(crowd: &Crowd) -> Vec<(&'static str, Mode)> {
    let skipping = |mode| Mode { skip_static_trees: true, ..mode };
    let overlapping = |mode| Mode { overlap_systems: true, ..mode };
    match (crowd.teams, crowd.motion) {
        (_, None) => vec![("ancestor walk", SERIAL), ("ancestor walk, split", BONES), ("Propagate", PROPAGATE)],
        (None, Some(Motion::All)) => vec![("static trees off", BONES), ("static trees on", skipping(BONES))],
        (None, Some(_)) => vec![("static trees on", skipping(SERIAL))],
        // Not `Propagate`: a limb that moves in the frame its new team changes gets the old value.
        (Some(_), Some(_)) if crowd.change == Change::Reparent => vec![
            ("ancestor walk, static trees on", skipping(BONES)),
            ("ancestor walk, static trees on, multi-threaded", overlapping(skipping(BONES))),
        ],
        (Some(_), Some(_)) if crowd.change == Change::Respawn => vec![("ancestor walk, static trees off", BONES)],
        (Some(_), Some(_)) => vec![
            ("ancestor walk", BONES),
            ("ancestor walk, multi-threaded", overlapping(BONES)),
            ("Propagate", PROPAGATE),
            ("Propagate, multi-threaded", overlapping(PROPAGATE)),
        ],
    }
}
