//! A baked navmesh with its links and areas as they are now, and all that can be asked of it.

mod draw;
mod outline;
mod point;
mod polygons;
mod queries;
mod reach;
mod search;
mod view;

use std::sync::Arc;

use leveret_core::prelude::*;

pub(super) use outline::{Face, Outline};
pub(super) use polygons::{Polygons, Spot};
pub(super) use search::Search;

use super::NavLink;
use super::bake::Level;

/// How many metres the end of a link may be from the ground, besides a walker's radius.
const LINK_REACH: f32 = 0.5;

/// What was baked for one [`NavMesh`](super::NavMesh). [`Navigation`](super::Navigation) has each.
#[derive(Clone, Data)]
pub struct Ground {
    pub(super) navmesh: Entity,
    pub(super) radius: f32,
    pub(super) height: f32,
    pub(super) step_height: f32,
    /// The least and the greatest corner of the level that it was baked from.
    bounds: [Vec3; 2],
    polygons: Arc<Polygons>,
    /// The entity of each area that the polygons name, and whether it is closed.
    areas: Vec<(Entity, bool)>,
    /// The links that `passages` were made from.
    links: Vec<PlacedLink>,
    /// In order of the polygon that they start in.
    passages: Vec<Passage>,
    /// For each polygon, a number that it shares with all that can be walked to: now, and with every area open.
    islands: Vec<u32>,
    open_islands: Vec<u32>,
}

leveret_core::brief_debug!(Ground { navmesh, radius, height, bounds });

/// A link with its ends in world space.
#[derive(Clone, Copy, PartialEq, Data)]
pub(super) struct PlacedLink {
    pub(super) entity: Entity,
    pub(super) ends: [Vec3; 2],
    pub(super) link: NavLink,
}

/// One way across a link.
#[derive(Clone, Copy, Data)]
struct Passage {
    link: Entity,
    from: Spot,
    to: Spot,
    /// In units.
    cost: i64,
    is_closed: bool,
}

impl Ground {
    pub(super) fn new(navmesh: Entity, level: &Level, polygons: Polygons) -> Self {
        let settings = &level.settings;
        let mut ground = Self {
            navmesh,
            radius: settings.radius,
            height: settings.height,
            step_height: settings.step_height,
            bounds: [level.bounds.min, level.bounds.max],
            polygons: Arc::new(polygons),
            areas: level.area_entities.iter().map(|&area| (area, false)).collect(),
            links: Vec::new(),
            passages: Vec::new(),
            islands: Vec::new(),
            open_islands: Vec::new(),
        };
        ground.open_islands = ground.find_islands();
        ground.islands = ground.open_islands.clone();
        ground
    }

    /// The entity that has its [`NavMesh`](super::NavMesh).
    pub fn navmesh(&self) -> Entity {
        self.navmesh
    }

    /// The radius of the walkers that it was baked for.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Its whole surface in world space, closed areas included.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let triangles = self.polygons.all.iter().flat_map(|polygon| &polygon.triangles);
        triangles.map(|triangle| triangle.map(|corner| corner + self.polygons.origin))
    }

    pub(super) fn distance_from_bounds(&self, place: Vec3) -> f32 {
        (self.bounds[0] - place).max(place - self.bounds[1]).max(Vec3::ZERO).length()
    }

    /// Takes the entities that the same areas now belong to, as after a level is spawned again.
    pub(super) fn rename_areas(&mut self, entities: &[Entity]) {
        self.areas.iter_mut().zip(entities).for_each(|(area, &entity)| area.0 = entity);
    }

    /// Says whether that changed anything.
    pub(super) fn close_areas(&mut self, is_closed: impl Fn(Entity) -> bool) -> bool {
        let mut has_changed = false;
        for (entity, closed) in &mut self.areas {
            has_changed |= std::mem::replace(closed, is_closed(*entity)) != *closed;
        }
        if has_changed {
            self.islands = self.find_islands();
        }
        has_changed
    }

    pub(super) fn links(&self) -> &[PlacedLink] {
        &self.links
    }

    pub(super) fn set_links(&mut self, links: Vec<PlacedLink>) {
        self.passages = links.iter().filter_map(|link| self.passages_of(link)).flatten().flatten().collect();
        self.passages.sort_by_key(|passage| passage.from.polygon);
        self.links = links;
    }

    fn passages_of(&self, &PlacedLink { entity, ends, link }: &PlacedLink) -> Option<[Option<Passage>; 2]> {
        if link.max_radius.is_some_and(|most| self.radius > most) {
            return None;
        }
        let [from, to] = ends.map(|end| self.nearest_where(end, self.radius + LINK_REACH, |_| true));
        let ((from, start), (to, end)) = from.zip(to)?;
        let cost = (f64::from(start.distance(end) + link.cost.clamp(0.0, 1e6)) / self.polygons.unit).ceil() as i64;
        let there = Passage { link: entity, from, to, cost, is_closed: link.closed };
        Some([Some(there), (!link.one_way).then_some(Passage { from: to, to: from, ..there })])
    }

    pub(super) fn has_link(&self, link: Entity) -> bool {
        self.passages.iter().any(|passage| passage.link == link)
    }

    fn is_closed(&self, area: u32) -> bool {
        self.areas.get(area as usize).is_some_and(|&(_, closed)| closed)
    }

    fn is_open(&self, polygon: u32) -> bool {
        !self.polygons.all[polygon as usize].areas.iter().any(|&area| self.is_closed(area))
    }
}
