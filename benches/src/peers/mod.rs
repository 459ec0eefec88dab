//! The other frameworks, and the modes in which each enters each workload. A peer's best counts.

mod bevy;
mod flecs;
mod hecs;
mod loops;

use flecs_ecs::core::{ComponentId, ComponentType, DataComponent, Struct};

use crate::contender::{Entry, Side};
use crate::measure::LeftOut;
use crate::scene::Scene;

/// What the peers ask of a component. For hecs, any type will do.
pub trait PeerComponent:
    bevy_ecs::component::Component<Mutability = bevy_ecs::component::Mutable>
    + ComponentId<UnderlyingType = Self>
    + ComponentType<Struct>
    + DataComponent
{
}

impl<T> PeerComponent for T where
    T: bevy_ecs::component::Component<Mutability = bevy_ecs::component::Mutable>
        + ComponentId<UnderlyingType = Self>
        + ComponentType<Struct>
        + DataComponent
{
}

pub fn entries(workload: &str, scene: Scene, threads: usize) -> (Vec<Entry>, Vec<LeftOut>) {
    let mut entries = bevy::entries(workload, scene, threads);
    if bevy::extra_idiom(workload, scene).is_some() {
        return (entries, Vec::new());
    }
    entries.extend(flecs::entries(scene, threads));
    let lacks = match scene {
        Scene::Flat(flat) => {
            entries.extend(hecs::entries(flat, threads));
            None
        }
        Scene::Events(_) => Some("has no events"),
        Scene::Crowd(_) => Some("has no hierarchy"),
    };
    let left_out = lacks.map(|reason| LeftOut { side: Side::Hecs, reason: reason.into() });
    (entries, left_out.into_iter().collect())
}
