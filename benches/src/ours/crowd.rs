//! The crowd's hierarchy and systems.

use leveret_core::math::Affine3A;
use leveret_core::prelude::*;
use leveret_systems::Transforms;

use super::Leveret;
use crate::components::*;
use crate::ecs::Hierarchy;
use crate::scene::{Crowd, Motion, Pose, TURN, Teams};

#[system]
mod turn_all {
    use super::*;

    pub struct Outputs {
        transform: Required<Transform>,
    }

    fn update(outputs: &mut Outputs) {
        outputs.transform.rotation *= TURN;
    }
}

#[system]
mod turn_few {
    use super::*;

    pub struct Outputs {
        countdown: Required<Countdown>,
        transform: Required<Transform>,
    }

    fn update(outputs: &mut Outputs) {
        if outputs.countdown.tick() {
            outputs.transform.rotation *= TURN;
        }
    }
}

#[system]
mod change_teams {
    use super::*;

    pub struct Outputs {
        team: Required<Team0>,
    }

    fn update(outputs: &mut Outputs) {
        outputs.team.0 += 1.0;
    }
}

macro_rules! inherit_systems {
    ($($number:literal $name:ident $team:ident $score:ident),*) => {
        $(
            #[system]
            mod $name {
                use super::*;

                pub struct Inputs {
                    team: Required<$team, FromSelfOrParents>,
                }

                pub struct Outputs {
                    score: Required<$score>,
                }

                fn update(inputs: &Inputs, outputs: &mut Outputs) {
                    gain(&mut *outputs.score, inputs.team);
                }
            }
        )*

        fn add_inherit_systems(game: &mut Game, factions: usize) {
            $(if $number < factions {
                game.add_system($name);
            })*
        }
    };
}
with_factions!(inherit_systems);

fn transform(pose: &Pose) -> Transform {
    Transform { translation: pose.translation, rotation: pose.rotation, scale: pose.scale }
}

impl Hierarchy for Leveret {
    const REPLACEMENTS_PER_FRAME: usize = 1;

    fn spawn_scene_root(&mut self) -> Entity {
        self.game.world_mut().spawn(Transform::IDENTITY)
    }

    fn spawn_root<Team: Float, Score: Float>(
        &mut self,
        parent: Option<Entity>,
        pose: &Pose,
        (team, score): (Team, Score),
    ) -> Entity {
        match parent {
            Some(parent) => self.spawn_bone(parent, pose, (team, score)),
            None => self.game.world_mut().spawn((transform(pose), team, score)),
        }
    }

    fn spawn_bone<Kind: Float, Score: Float>(
        &mut self,
        parent: Entity,
        pose: &Pose,
        (kind, score): (Kind, Score),
    ) -> Entity {
        let bone = (transform(pose), kind, score);
        self.game.world_mut().spawn_child(parent, bone).expect("the parent is alive")
    }

    fn despawn_tree(&mut self, root: Entity) {
        self.game.world_mut().despawn(root).expect("the root is alive");
    }

    fn reparent(&mut self, child: Entity, parent: Entity) {
        let world = self.game.world_mut();
        world.reparent(child, Some(parent), Keep::Local).expect("limbs hang only from spines");
    }

    fn set_pose(&mut self, entity: Entity, pose: &Pose) {
        *self.game.world_mut().get_mut(entity).expect("it is a bone") = transform(pose);
    }

    fn get<T: Shared>(&self, entity: Entity) -> T {
        *self.game.world().get(entity).expect("it has the component")
    }

    fn world_transform(&self, entity: Entity) -> Affine3A {
        self.game.world().get::<WorldTransform>(entity).expect("it is a bone").affine()
    }

    fn add_crowd_systems(&mut self, crowd: &Crowd) {
        self.dt = Time::DEFAULT_STEP;
        let game = &mut self.game;
        if crowd.motion.is_some() {
            game.add_module(Transforms);
        }
        if crowd.motion == Some(Motion::All) {
            game.add_system(turn_all);
        }
        if crowd.motion == Some(Motion::Few) {
            game.add_system(turn_few);
        }
        if crowd.teams == Some(Teams::Changing) {
            game.add_system(change_teams);
        }
        if crowd.teams.is_some() {
            add_inherit_systems(game, crowd.factions);
        }
    }
}
