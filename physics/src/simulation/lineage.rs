//! What a body takes from the entities above it.

use std::iter::once;

use leveret_core::prelude::*;
use rustc_hash::FxHashMap;

use super::Simulation;
use crate::{Body, BodyKind};

/// Remembers what walks up the tree found, so that a chain of bodies is walked once and not once for each.
#[derive(Default)]
pub(super) struct Walks<T>(FxHashMap<Entity, T>);

impl<T: Copy + Default> Walks<T> {
    /// The first answer that `ask` has for an ancestor of `entity`.
    pub(super) fn above(&mut self, world: &World, entity: Entity, ask: impl Fn(Entity) -> Option<T>) -> T {
        let mut passed = 0;
        let found = world.ancestors(entity).find_map(|above| {
            let answer = self.0.get(&above).copied().or_else(|| ask(above));
            passed += usize::from(answer.is_none());
            answer
        });
        let found = found.unwrap_or_default();
        self.0.extend(world.ancestors(entity).take(passed).map(|above| (above, found)));
        found
    }

    pub(super) fn forget(&mut self) {
        self.0.clear();
    }
}

/// What lies between a body and the one above it.
#[derive(PartialEq)]
pub(super) struct Mount {
    parent: Option<Entity>,
    /// The body above and the parent's place in it, if the parent is not that body itself.
    within: Option<Box<(Entity, Affine3A)>>,
}

impl Mount {
    pub(super) fn of(world: &World, entity: Entity) -> Self {
        let parent = world.parent(entity);
        let within = parent.filter(|&parent| !world.has::<Body>(parent)).and_then(|parent| {
            let body = world.provider::<Body, FromParents>(parent)?;
            Some(Box::new((body, transform_within(world, parent, Some(body)))))
        });
        Self { parent, within }
    }
}

impl Simulation {
    /// Whether it is a dynamic body that only seems to have moved, because a kinematic one above it travels.
    pub(super) fn is_left_behind(&mut self, world: &World, entity: Entity) -> bool {
        let travels = |body: Entity| {
            let Some(record) = self.bodies.get(&body) else { return world.has::<Body>(body).then_some(false) };
            let is_untouched = || world.get(body) == Some(&record.local) && Mount::of(world, body) == record.mount;
            match record.body.kind {
                _ if record.jumped == self.steps || self.teleported.contains(&body) => Some(false),
                BodyKind::Kinematic => Some(true),
                BodyKind::Dynamic if is_untouched() => None,
                _ => Some(false),
            }
        };
        travels(entity).is_none() && self.travellers.above(world, entity, travels)
    }
}

/// An entity's world transform, even if it was spawned since those were computed.
pub(super) fn placement(world: &World, entity: Entity) -> Option<Affine3A> {
    let computed = world.get::<WorldTransform>(entity)?.affine();
    Some(if computed == Affine3A::IDENTITY { transform_within(world, entity, None) } else { computed })
}

/// Multiplies local transforms up to `body`: unlike a ratio of world ones, that stays exact as the body moves.
pub(super) fn transform_within(world: &World, entity: Entity, body: Option<Entity>) -> Affine3A {
    once(entity)
        .chain(world.ancestors(entity))
        .take_while(|&above| Some(above) != body)
        .filter_map(|above| world.get::<Transform>(above))
        .fold(Affine3A::IDENTITY, |below, transform| transform.to_affine() * below)
}
