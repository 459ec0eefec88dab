//! What a scene asks of a framework. Each answers in its own best idiom.

use leveret_core::math::Affine3A;

use crate::components::{Body, Float, Shared};
use crate::scene::{Crowd, Loop, Pose};

/// A world and its schedule.
pub trait Ecs: 'static {
    type Entity: Copy + 'static;

    fn spawn<T: Shared>(&mut self, component: T) -> Self::Entity;
    /// Spawns `count` copies of `body` in one batch.
    fn spawn_bodies(&mut self, body: Body, count: usize);
    fn insert<T: Shared>(&mut self, entity: Self::Entity, component: T);
    fn remove<T: Shared>(&mut self, entity: Self::Entity);
    /// Every `T` in the world, in any order.
    fn all<T: Shared>(&mut self) -> Vec<T>;
    fn add_loop(&mut self, work: Loop);
    fn frame(&mut self);
}

/// A framework with events.
pub trait Events: Ecs {
    /// Makes `sender` hit `target` every frame.
    fn aim(&mut self, sender: Self::Entity, target: Self::Entity, damage: f32);
    /// Adds what sends those hits, and what takes each from its target's `Health`.
    fn add_hit_systems(&mut self);
}

/// A framework with parents and children.
pub trait Hierarchy: Events {
    /// How many skeletons are replaced between frames while the crowd ages. Frames repair caches
    /// but move no rows, so a peer that is given fewer is spared minutes and is no worse off.
    const REPLACEMENTS_PER_FRAME: usize;

    /// Spawns a parentless entity that has only a transform.
    fn spawn_scene_root(&mut self) -> Self::Entity;
    fn spawn_root<Team: Float, Score: Float>(
        &mut self,
        parent: Option<Self::Entity>,
        pose: &Pose,
        components: (Team, Score),
    ) -> Self::Entity;
    fn spawn_bone<Kind: Float, Score: Float>(
        &mut self,
        parent: Self::Entity,
        pose: &Pose,
        components: (Kind, Score),
    ) -> Self::Entity;
    fn despawn_tree(&mut self, root: Self::Entity);
    /// Keeps the local transform.
    fn reparent(&mut self, child: Self::Entity, parent: Self::Entity);
    fn set_pose(&mut self, entity: Self::Entity, pose: &Pose);
    fn set_team<Team: Float>(&mut self, root: Self::Entity, team: Team) {
        self.insert(root, team);
    }
    fn get<T: Shared>(&self, entity: Self::Entity) -> T;
    fn world_transform(&self, entity: Self::Entity) -> Affine3A;
    /// Adds the systems for the crowd's motion, teams and world transforms.
    fn add_crowd_systems(&mut self, crowd: &Crowd);
}
