//! Finding the way: navmeshes, paths, and the navigators that follow them.
//!
//! At the start of each `update`, [`keep_up_navigation()`] brings [`Navigation`] up to date, and then requests for paths are
//! worked on. In each `fixed_update`, [`follow_paths()`] gives steering its goals.

mod bake;
mod crossing;
mod draw;
mod errand;
mod follow;
mod frontier;
mod ground;
mod navigator;
mod navmesh;
pub(crate) mod nodes;
mod path;
mod requests;
mod traveller;
mod trip;
mod upkeep;

use leveret_core::prelude::*;

pub use bake::NavMeshCache;
pub use follow::follow_paths;
pub(crate) use frontier::Frontier;
pub use ground::Ground;
pub use navigator::{DestinationReached, NavigationFailed, Navigator, NavigatorStuck, Travel};
pub use navmesh::{
    BakeNavMesh, Crossing, FinishCrossing, LinkLeft, LinkReached, NavArea, NavLink, NavMesh, NavMeshBaked,
};
pub use path::{FindPath, NoPath, Path, PathFailed, PathFound, PathPoint};
pub use requests::PathBudget;
pub use upkeep::keep_up_navigation;

use crate::flight::Airways;

pub(crate) fn add_to(game: &mut Game) {
    let world = game.world_mut();
    crate::provide::<NavMeshCache>(world);
    crate::provide::<PathBudget>(world);
    crate::provide::<Navigation>(world);
    crate::provide::<requests::PathRequests>(world);
    upkeep::add_to(game);
    game.add_system(requests::hear_path_requests).add_system(requests::answer_path_requests);
    game.add_system(follow_paths).add_system(crossing::cross_links);
    game.add_system(draw::draw_navigation).add_system(draw::draw_paths);
    nodes::add_all(game);
}

/// The resource that has what was baked for each [`NavMesh`]. Any number of systems can ask it at once.
#[derive(Default, Resource)]
#[data(internal)]
pub struct Navigation {
    records: Vec<upkeep::Record>,
    /// In order of entity, each with what takes a cube of one metre to its box.
    areas: Vec<(Entity, Affine3A)>,
    airways: Airways,
    /// It changes whenever any ground does.
    ground_revision: u32,
    is_awaiting_files: bool,
}

leveret_core::brief_debug!(Navigation);

impl Navigation {
    /// What was baked for the [`NavMesh`] on this entity.
    pub fn ground(&self, navmesh: Entity) -> Option<&Ground> {
        self.grounds().find(|ground| ground.navmesh == navmesh)
    }

    /// The ground for a walker of this radius: of those that are wide enough, the narrowest that covers `place`, or else the nearest.
    pub fn ground_for(&self, radius: f32, place: Vec3) -> Option<&Ground> {
        let rank = |ground: &Ground| [ground.distance_from_bounds(place), ground.radius];
        let wide_enough = self.grounds().filter(|ground| ground.radius >= radius - 1e-4);
        wide_enough.min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal))
    }

    fn grounds(&self) -> impl Iterator<Item = &Ground> {
        self.records.iter().filter_map(|record| record.ground.as_ref())
    }

    fn choose(&self, navmesh: Option<Entity>, radius: f32, place: Vec3) -> Option<&Ground> {
        navmesh.map_or_else(|| self.ground_for(radius, place), |navmesh| self.ground(navmesh))
    }

    /// A path that was found at another revision may be closed, or no longer the shortest.
    fn revision(&self, flies: bool) -> u32 {
        if flies { self.airways.revision } else { self.ground_revision }
    }
}
