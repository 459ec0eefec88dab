//! Navigation, steering and perception for Leveret.
//!
//! Add the [`Ai`] module. A [`Navigator`] finds an agent's way, [`Steering`] moves it, and [`Sight`] and [`Hearing`] fill
//! its [`Awareness`]. The [`nodes`] do all of that from microscenes and behaviour trees.

#![warn(missing_debug_implementations)]

mod debug;
mod flight;
mod navigation;
mod perception;
mod steering;

use leveret_core::prelude::*;
use leveret_physics::Physics;

pub use debug::AiDebug;
pub use flight::Waypoint;
pub use navigation::{
    BakeNavMesh, Crossing, DestinationReached, FindPath, FinishCrossing, Ground, LinkLeft, LinkReached, NavArea,
    NavLink, NavMesh, NavMeshBaked, NavMeshCache, Navigation, NavigationFailed, Navigator, NavigatorStuck, NoPath,
    Path, PathBudget, PathFailed, PathFound, PathPoint, Travel, follow_paths, keep_up_navigation,
};
pub use perception::{
    Awareness, Forgotten, Hearing, Inform, LostSight, Memory, Noise, Noticeable, Noticed, Perception, Relation, Sense,
    Sight, Sighted, Team, Teams, perceive,
};
pub use steering::{
    Avoided, Facing, Goal, GoalReached, NearbyEdges, Steering, SteeringAgents, SteeringState, Target, steer_agents,
};

/// Nodes for microscenes and behaviour trees.
pub mod nodes {
    pub use crate::navigation::nodes::{GoTo, Patrol, Roam};
    pub use crate::perception::nodes::{Forget, MakeNoise, WaitToNotice};
    pub use crate::steering::nodes::{Chase, Face, Flee, Follow, Wander};
}

/// What most games with AI need.
pub mod prelude {
    pub use crate::{
        Ai, AiDebug, Avoided, Awareness, Crossing, DestinationReached, Facing, FindPath, FinishCrossing, Forgotten,
        Goal, GoalReached, Hearing, LinkLeft, LinkReached, LostSight, NavArea, NavLink, NavMesh, Navigation,
        NavigationFailed, Navigator, NavigatorStuck, NoPath, Noise, Noticeable, Noticed, PathFailed, PathFound, Sight,
        Sighted, Steering, SteeringState, Target, Team, Teams, Travel, Waypoint,
    };
}

/// The module that adds navigation, steering and perception, their nodes, and the physics that they rest on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ai;

impl Module for Ai {
    fn build(self, game: &mut Game) {
        game.add_module(Physics).add_module(SteeringAgents).add_module(Perception);
        navigation::add_to(game);
    }
}

fn provide<R: Resource + Default>(world: &mut World) {
    if world.resource::<R>().is_none() {
        world.insert_resource(R::default());
    }
}
