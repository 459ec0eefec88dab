//! The components that say where walkers can go.

use leveret_core::Encounter;
use leveret_core::prelude::*;
use leveret_physics::{Character, Mask};

/// The ground that walkers of one size can stand on, baked from the world's static colliders.
///
/// For each other size, put one on another entity.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Transform))]
#[non_exhaustive]
pub struct NavMesh {
    /// How far a walker's middle keeps from walls and drops.
    #[data(range(0.01, 100.0))]
    pub radius: f32,
    /// The headroom that a walker needs.
    #[data(range(0.02, 1e3))]
    pub height: f32,
    /// The highest step that it takes, up or down.
    #[data(range(0.0, 100.0))]
    pub step_height: f32,
    /// The steepest ground that it walks on, in radians.
    #[data(range(0.0, 1.5))]
    pub max_slope: f32,
    /// The width of the cells that the level is measured in. Without this it is a third of `radius`.
    #[data(range(0.001, 100.0))]
    pub cell_size: Option<f32>,
    /// The size of a box, centred on this entity and along the world's axes, outside which nothing is baked.
    #[data(positive)]
    pub bounds: Option<Vec3>,
    /// The layers that it is baked from.
    pub mask: Mask,
    /// Whether it is baked again when static colliders change. Without this, only [`BakeNavMesh`] does that.
    pub follows_edits: bool,
}

/// For the default [`Character`].
impl Default for NavMesh {
    fn default() -> Self {
        Self::fitting(&Character::default())
    }
}

impl NavMesh {
    /// For walkers of this radius and height, that otherwise are people.
    pub fn new(radius: f32, height: f32) -> Self {
        Self::fitting(&Character::new(radius, height))
    }

    /// For a character's size, step, slope and mask.
    pub fn fitting(character: &Character) -> Self {
        Self {
            radius: character.radius,
            height: character.height,
            step_height: character.step_height,
            max_slope: character.max_slope,
            cell_size: None,
            bounds: None,
            mask: character.mask.clone(),
            follows_edits: true,
        }
    }

    /// Sets [`bounds`](Self::bounds).
    #[must_use]
    pub fn with_bounds(self, size: Vec3) -> Self {
        Self { bounds: Some(size), ..self }
    }

    /// Sets [`cell_size`](Self::cell_size).
    #[must_use]
    pub fn with_cell_size(self, metres: f32) -> Self {
        Self { cell_size: Some(metres), ..self }
    }

    pub(super) fn cell(&self) -> f32 {
        self.cell_size.unwrap_or(self.radius / 3.0)
    }
}

/// An event that has a [`NavMesh`] baked from the level as it is now, if that has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Event)]
pub struct BakeNavMesh;

/// A [`NavMesh`] has new ground. It goes to its entity and those above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Event)]
#[non_exhaustive]
pub struct NavMeshBaked;

/// A box of ground that can be closed to walkers while the game runs, such as a doorway. It is open while disabled.
///
/// Closing and opening it is cheap. Moving it, or changing its size, needs a bake.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[component(requires(Transform))]
#[non_exhaustive]
pub struct NavArea {
    /// Its full size, centred on the entity, which places, turns and scales it.
    #[data(positive)]
    pub size: Vec3,
    /// Whether walkers keep out of it. One that is inside may still leave.
    pub closed: bool,
}

impl Default for NavArea {
    fn default() -> Self {
        Self::new(Vec3::ONE)
    }
}

impl NavArea {
    /// An open one of this size.
    pub const fn new(size: Vec3) -> Self {
        Self { size, closed: false }
    }
}

/// A way for walkers from this entity's place to another, where the ground does not lead: a jump, a door, a ladder.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[component(requires(Transform))]
#[non_exhaustive]
pub struct NavLink {
    /// Its far end, in the entity's space.
    pub to: Vec3,
    /// Whether it only leads to its far end, and not back.
    pub one_way: bool,
    /// Whether paths leave it out.
    pub closed: bool,
    /// The metres that a walker would rather go round than use it.
    #[data(range(0.0, 1e6))]
    pub cost: f32,
    /// The radius of the widest navmesh that has it. Without this all do.
    #[data(positive)]
    pub max_radius: Option<f32>,
    /// How a [`Navigator`](super::Navigator) gets across.
    pub crossing: Crossing,
}

impl Default for NavLink {
    fn default() -> Self {
        Self::new(Vec3::NEG_Z)
    }
}

impl NavLink {
    /// One that leads both ways, between its entity and this place in the entity's space.
    pub const fn new(to: Vec3) -> Self {
        Self { to, one_way: false, closed: false, cost: 0.0, max_radius: None, crossing: Crossing::Auto }
    }

    /// Sets [`one_way`](Self::one_way).
    #[must_use]
    pub const fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// Sets [`cost`](Self::cost).
    #[must_use]
    pub const fn with_cost(self, cost: f32) -> Self {
        Self { cost, ..self }
    }

    /// Sets [`crossing`](Self::crossing).
    #[must_use]
    pub const fn with_crossing(self, crossing: Crossing) -> Self {
        Self { crossing, ..self }
    }
}

/// How a [`NavLink`] is crossed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Crossing {
    /// `Walk` if level ground leads across it, and otherwise, as over a gap or a fence, `Jump`.
    #[default]
    Auto,
    /// In a straight line, through whatever opens for it.
    Walk,
    /// In an arc.
    Jump,
    /// At once.
    Teleport,
    /// The walker stands still until it is sent [`FinishCrossing`]. The game moves it meanwhile.
    Manual,
}

/// A [`Navigator`](super::Navigator) is starting across a [`NavLink`]. It goes to both.
#[derive(Clone, Copy, Debug, PartialEq, Event)]
#[non_exhaustive]
pub struct LinkReached {
    /// Who is crossing.
    pub agent: Entity,
    /// The link, which a handler's `Other` inputs are read from.
    pub link: Entity,
    /// The end that it starts at.
    pub from: Vec3,
    /// The other.
    pub to: Vec3,
    /// How it crosses, which is never `Auto`.
    pub crossing: Crossing,
}

impl Encounter for LinkReached {
    fn other(&self) -> Option<Entity> {
        Some(self.link)
    }
}

/// A [`Navigator`](super::Navigator) is done with a [`NavLink`]. It goes to both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Event)]
#[non_exhaustive]
pub struct LinkLeft {
    /// Who crossed.
    pub agent: Entity,
    /// The link, which a handler's `Other` inputs are read from.
    pub link: Entity,
}

impl Encounter for LinkLeft {
    fn other(&self) -> Option<Entity> {
        Some(self.link)
    }
}

/// An event that tells a [`Navigator`](super::Navigator) that it is across its link, and may go on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Event)]
pub struct FinishCrossing;
