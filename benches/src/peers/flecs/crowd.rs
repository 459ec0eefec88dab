//! The crowd on `ChildOf`, with `up` for teams and `cascade` for transforms.

use flecs_ecs::prelude::*;
use leveret_core::math::Affine3A;

use super::{Flecs, Mode};
use crate::components::*;
use crate::ecs::Hierarchy;
use crate::peers::loops::zip_read;
use crate::scene::{Crowd, Motion, Pose, TURN, Teams};

#[derive(Component, Clone, Copy)]
struct Global(Affine3A);

impl Flecs {
    /// Never threaded, since flecs's workers do not wait for each other between depths.
    fn add_transform_systems(&mut self, motion: Motion) {
        match motion {
            Motion::Still => {}
            Motion::Few => {
                self.world.system::<(&mut Countdown, &mut Pose)>().each(|(countdown, pose)| {
                    if countdown.tick() {
                        pose.rotation *= TURN;
                    }
                });
            }
            Motion::All => {
                self.world.system::<&mut Pose>().each(|pose| pose.rotation *= TURN);
            }
        }

        let detect_changes = self.mode == Mode::DetectChanges;
        let mut system = self.world.system::<()>();
        system.with(Global::id()).set_out();
        system.with(Pose::id()).set_in();
        system.with(Global::id()).set_in().optional().parent().cascade();
        if detect_changes {
            system.detect_changes();
        }
        system.run(move |mut table| {
            while table.next() {
                if detect_changes && !table.is_changed() {
                    table.skip();
                    continue;
                }
                let parent = table.get_field::<Global>(2).map_or(Affine3A::IDENTITY, |parent| parent[0].0);
                let (mut globals, poses) = (table.field_mut::<Global>(0), table.field::<Pose>(1));
                zip_read(globals.as_mut_slice(), poses.as_slice(), |global, pose| global.0 = parent * pose.affine());
            }
        });
    }

    fn add_inherit<Team: Float, Score: Float>(&mut self) {
        let mut system = self.world.system::<(&mut Score, &Team)>();
        self.run_on_tables(system.term_at(1).self_().up(), |table| {
            let (mut scores, teams) = (table.field_mut::<Score>(0), table.field::<Team>(1));
            if table.is_self(1) {
                zip_read(scores.as_mut_slice(), teams.as_slice(), gain);
            } else {
                scores.as_mut_slice().iter_mut().for_each(|score| gain(score, &teams[0]));
            }
        });
    }

    /// Through a reference, because `EntityView::get` crashes in a build without safety locks.
    fn read<T: ComponentId + Copy>(&self, entity: Entity) -> T {
        CachedRef::<T>::new(&self.world, entity, T::id()).get(|component| *component)
    }

    fn spawn_posed(&self, pose: &Pose) -> EntityView<'_> {
        self.world.entity().set(*pose).set(Global(Affine3A::IDENTITY))
    }
}

// The parent is set last, or each parent would get a table for every stage of its child's making.
impl Hierarchy for Flecs {
    const REPLACEMENTS_PER_FRAME: usize = 200;

    fn spawn_scene_root(&mut self) -> Entity {
        self.spawn_posed(&Pose::IDENTITY).id()
    }

    fn spawn_root<Team: Float, Score: Float>(
        &mut self,
        parent: Option<Entity>,
        pose: &Pose,
        (team, score): (Team, Score),
    ) -> Entity {
        let root = self.spawn_posed(pose).set(team).set(score);
        parent.map_or(root, |parent| root.child_of(parent)).id()
    }

    fn spawn_bone<Kind: Float, Score: Float>(
        &mut self,
        parent: Entity,
        pose: &Pose,
        (kind, score): (Kind, Score),
    ) -> Entity {
        self.spawn_root(Some(parent), pose, (kind, score))
    }

    fn despawn_tree(&mut self, root: Entity) {
        self.view(root).destruct();
    }

    fn reparent(&mut self, child: Entity, parent: Entity) {
        self.view(child).child_of(parent);
    }

    fn set_pose(&mut self, entity: Entity, pose: &Pose) {
        self.view(entity).set(*pose);
    }

    fn get<T: Shared>(&self, entity: Entity) -> T {
        self.read(entity)
    }

    fn world_transform(&self, entity: Entity) -> Affine3A {
        self.read::<Global>(entity).0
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
            // One thread writes all the teams, so that the workers find them finished.
            self.world.system::<&mut Team0>().each(|team| team.0 += 1.0);
        }
        if crowd.teams.is_some() {
            with_factions!(adders).into_iter().take(crowd.factions).for_each(|add| add(self));
        }
    }
}
