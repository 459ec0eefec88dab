//! The crowd on `ChildOf`, with Bevy's own transform systems and three ways to inherit.

use bevy_app::{self as propagate, Propagate};
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::components::{GlobalTransform, Transform};
use bevy_transform::systems::{
    StaticTransformOptimizations, mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms,
};
use leveret_core::math::Affine3A;

use super::Bevy;
use super::loops::{for_each_slice, unmarked};
use super::modes::Inherit;
use crate::components::*;
use crate::ecs::Hierarchy;
use crate::peers::loops::zip_read;
use crate::scene::{self, Crowd, Motion, Pose, Teams};

const TURN: Quat = Quat::from_array(scene::TURN.to_array());

#[derive(Component, Clone, Copy)]
struct StoredRoot(Entity);

/// The systems that write transforms and teams, which run before those that read them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Writes {
    Transforms,
    Teams,
}

fn transform(pose: &Pose) -> Transform {
    Transform {
        translation: Vec3::from_array(pose.translation.to_array()),
        rotation: Quat::from_array(pose.rotation.to_array()),
        scale: Vec3::from_array(pose.scale.to_array()),
    }
}

fn turn_few(mut roots: Query<(&mut Countdown, &mut Transform)>) {
    roots.iter_mut().for_each(|(mut countdown, mut transform)| {
        if countdown.tick() {
            transform.rotation *= TURN;
        }
    });
}

/// One lookup for each ancestor, which fetches its team and its parent together.
#[inline]
fn nearest<Team: Float>(ancestors: &Query<(Option<&Team>, Option<&ChildOf>)>, mut entity: Entity) -> Option<Team> {
    loop {
        match ancestors.get(entity).ok()? {
            (Some(team), _) => return Some(*team),
            (None, child_of) => entity = child_of?.parent(),
        }
    }
}

impl Bevy {
    fn add_transform_systems(&mut self, motion: Motion) {
        let split = self.mode.split_bones;
        let turn_all = move |mut bones: Query<&mut Transform>| {
            for_each_slice(&mut bones, split, |mut transforms| {
                transforms.iter_mut().for_each(|transform| transform.rotation *= TURN);
            });
        };
        match motion {
            Motion::Still => &mut self.schedule,
            Motion::Few => self.schedule.add_systems(turn_few.in_set(Writes::Transforms)),
            Motion::All => self.schedule.add_systems(turn_all.in_set(Writes::Transforms)),
        };
        self.world.insert_resource(if self.mode.skip_static_trees {
            StaticTransformOptimizations::Enabled
        } else {
            StaticTransformOptimizations::Disabled
        });
        // As `TransformPlugin` adds them.
        let systems = (mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms);
        self.schedule.add_systems(systems.chain().after(Writes::Transforms));
    }

    fn add_team_changes(&mut self) {
        let change = |mut teams: Query<&mut Team0>| teams.iter_mut().for_each(|mut team| team.0 += 1.0);
        let change_sources =
            |mut teams: Query<&mut Propagate<Team0>>| teams.iter_mut().for_each(|mut team| team.0.0 += 1.0);
        if self.mode.inherit == Inherit::Propagate {
            self.schedule.add_systems(change_sources.in_set(Writes::Teams));
        } else {
            self.schedule.add_systems(change.in_set(Writes::Teams));
        }
    }

    fn add_inherit<Team: Float, Score: Float>(&mut self) {
        match self.mode.inherit {
            Inherit::AncestorWalk => self.add_ancestor_walk::<Team, Score>(),
            Inherit::Propagate => self.add_propagate::<Team, Score>(),
            Inherit::StoredRoot => self.add_stored_root::<Team, Score>(),
        }
    }

    fn add_ancestor_walk<Team: Float, Score: Float>(&mut self) {
        let split = self.mode.split_bones;
        let system = move |mut bones: Query<(&mut Score, Option<&Team>, Option<&ChildOf>)>,
                           ancestors: Query<(Option<&Team>, Option<&ChildOf>)>| {
            for_each_slice(&mut bones, split, |(scores, teams, parents)| match (teams, parents) {
                (Some(teams), _) => zip_read(unmarked(scores), teams, gain),
                (None, Some(parents)) => zip_read(unmarked(scores), parents, |score, child_of| {
                    if let Some(team) = nearest(&ancestors, child_of.parent()) {
                        gain(score, &team);
                    }
                }),
                (None, None) => {}
            });
        };
        self.schedule.add_systems(system.after(Writes::Teams));
    }

    fn add_propagate<Team: Float, Score: Float>(&mut self) {
        let split = self.mode.split_bones;
        let system = move |mut bones: Query<(&mut Score, &Team)>| {
            for_each_slice(&mut bones, split, |(scores, teams)| zip_read(unmarked(scores), teams, gain));
        };
        // As `HierarchyPropagatePlugin` adds them.
        let systems = (
            propagate::update_source::<Team, (), ChildOf>,
            propagate::update_removed_limit::<Team, (), ChildOf>,
            propagate::propagate_inherited::<Team, (), ChildOf>,
            propagate::propagate_output::<Team, ()>,
            system,
        );
        self.schedule.add_systems(systems.chain().after(Writes::Teams));
        self.world.add_observer(propagate::on_r_inserted::<Team, (), ChildOf>);
        self.world.add_observer(propagate::on_r_removed::<Team, (), ChildOf>);
    }

    fn add_stored_root<Team: Float, Score: Float>(&mut self) {
        let split = self.mode.split_bones;
        let system = move |mut bones: Query<(&mut Score, &StoredRoot)>, teams: Query<&Team>| {
            for_each_slice(&mut bones, split, |(scores, roots)| {
                zip_read(unmarked(scores), roots, |score, root| {
                    if let Ok(team) = teams.get(root.0) {
                        gain(score, team);
                    }
                });
            });
        };
        self.schedule.add_systems(system.after(Writes::Teams));
    }

    fn spawn_under(&mut self, parent: Option<Entity>, bundle: impl Bundle) -> Entity {
        match parent {
            Some(parent) => self.world.spawn((bundle, ChildOf(parent))).id(),
            None => self.world.spawn(bundle).id(),
        }
    }
}

impl Hierarchy for Bevy {
    const REPLACEMENTS_PER_FRAME: usize = 200;

    fn spawn_scene_root(&mut self) -> Entity {
        self.world.spawn(Transform::IDENTITY).id()
    }

    fn spawn_root<Team: Float, Score: Float>(
        &mut self,
        parent: Option<Entity>,
        pose: &Pose,
        (team, score): (Team, Score),
    ) -> Entity {
        let root = if self.mode.inherit == Inherit::Propagate {
            self.spawn_under(parent, (transform(pose), Propagate(team), score))
        } else {
            self.spawn_under(parent, (transform(pose), team, score))
        };
        if self.mode.inherit == Inherit::StoredRoot {
            self.world.entity_mut(root).insert(StoredRoot(root));
        }
        root
    }

    fn spawn_bone<Kind: Float, Score: Float>(
        &mut self,
        parent: Entity,
        pose: &Pose,
        (kind, score): (Kind, Score),
    ) -> Entity {
        let bone = self.spawn_under(Some(parent), (transform(pose), kind, score));
        if self.mode.inherit == Inherit::StoredRoot {
            let root = *self.world.get::<StoredRoot>(parent).expect("the parent is a bone");
            self.world.entity_mut(bone).insert(root);
        }
        bone
    }

    fn despawn_tree(&mut self, root: Entity) {
        self.world.despawn(root);
    }

    fn reparent(&mut self, child: Entity, parent: Entity) {
        self.world.entity_mut(child).insert(ChildOf(parent));
    }

    fn set_pose(&mut self, entity: Entity, pose: &Pose) {
        self.world.entity_mut(entity).insert(transform(pose));
    }

    fn set_team<Team: Float>(&mut self, root: Entity, team: Team) {
        if self.mode.inherit == Inherit::Propagate {
            self.world.entity_mut(root).insert(Propagate(team));
        } else {
            self.world.entity_mut(root).insert(team);
        }
    }

    fn get<T: Shared>(&self, entity: Entity) -> T {
        *self.world.get(entity).expect("it has the component")
    }

    fn world_transform(&self, entity: Entity) -> Affine3A {
        let global = self.world.get::<GlobalTransform>(entity).expect("it is a bone");
        Affine3A::from_cols_array(&global.affine().to_cols_array())
    }

    fn add_crowd_systems(&mut self, crowd: &Crowd) {
        macro_rules! adders {
            ($($number:literal $module:ident $team:ident $score:ident),*) => {
                [$(Self::add_inherit::<$team, $score>),*]
            };
        }
        if let Some(motion) = crowd.motion {
            self.add_transform_systems(motion);
        }
        if crowd.teams == Some(Teams::Changing) {
            self.add_team_changes();
        }
        if crowd.teams.is_some() {
            with_factions!(adders).into_iter().take(crowd.factions).for_each(|add| add(self));
        }
    }
}
