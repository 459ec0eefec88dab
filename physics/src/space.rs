//! The simulation, as systems see it.

use leveret_core::math::Mat3;
use leveret_core::prelude::*;

use crate::native::Shareable;
use crate::refusal::MAX_SPEED;
use crate::simulation::Simulation;
use crate::state::PhysicsState;
use crate::{BodyKind, Gravity, Hit, Probe, Velocity};

/// The resource that answers questions about the physical world. Any number of systems can ask at once.
///
/// It holds things as the last step left them, and the bodies that were spawned since.
#[derive(Resource)]
#[data(transient)]
pub struct Space(Option<Shareable>);

leveret_core::brief_debug!(Space);

/// What the simulation knows of a [`Body`](crate::Body). All of it is in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// What moves it.
    pub kind: BodyKind,
    /// Where its origin is.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// Where it balances. For a body that is not dynamic, its origin.
    pub center_of_mass: Vec3,
    /// How it is moving.
    pub velocity: Velocity,
    /// Kilograms. Infinite unless it is dynamic.
    pub mass: f32,
    /// Takes an angular impulse to the change of spin that it makes. Zero unless it is dynamic.
    pub inverse_inertia: Mat3,
    /// Whether it is dynamic, and asleep.
    pub is_asleep: bool,
}

impl BodyState {
    /// The velocity of the part of it that is at `point`.
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity.at(point - self.center_of_mass)
    }

    /// The mass that a push at `point`, along the unit vector `direction`, seems to meet.
    pub fn mass_at(&self, point: Vec3, direction: Vec3) -> f32 {
        let lever = (point - self.center_of_mass).cross(direction);
        (self.mass.recip() + lever.dot(self.inverse_inertia * lever)).recip()
    }
}

/// What the simulation knows of a [`Joint`](crate::Joint).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointState {
    /// Where its near end is from its far end. X is along its axis.
    pub offset: Vec3,
    /// How far it has turned about its axis, from -π to π.
    pub angle: f32,
    /// The newtons that it bore in the last step, in world space.
    pub force: Vec3,
    /// The newton-metres that it bore in the last step, in world space.
    pub torque: Vec3,
}

impl Space {
    /// The nearest thing that a probe finds. Of those that it starts inside, the one it is deepest in.
    /// Of several that are equally near it gives any, but the same in each run.
    ///
    /// A probe that makes no sense, such as one with a NaN, finds nothing, and the next step reports it.
    pub fn first(&self, probe: &Probe) -> Option<Hit> {
        self.simulation()?.first_hit(probe)
    }

    /// All that a probe finds, nearest first, with one hit for each collider.
    pub fn all(&self, probe: &Probe) -> Vec<Hit> {
        self.simulation().map_or_else(Vec::new, |simulation| simulation.all_hits(probe))
    }

    /// The state of the body on this entity, if that is being simulated.
    pub fn body(&self, entity: Entity) -> Option<BodyState> {
        self.simulation()?.body_state(entity)
    }

    /// The state of the joint on this entity, if that is holding.
    pub fn joint(&self, entity: Entity) -> Option<JointState> {
        self.simulation()?.joint_state(entity)
    }

    /// The strength of gravity in the coming step: that of `wanted`, or the last good one if that will be refused.
    pub(crate) fn gravity(&self, wanted: Option<&Gravity>) -> f32 {
        let strength = wanted.map_or(0.0, |gravity| gravity.0.length());
        if strength <= MAX_SPEED { strength } else { self.simulation().map_or(0.0, |last| last.gravity().length()) }
    }

    pub(crate) fn new(simulation: Simulation) -> Self {
        Self(Some(Shareable::new(simulation)))
    }

    pub(crate) fn simulation(&self) -> Option<&Simulation> {
        self.0.as_deref()
    }

    pub(crate) fn simulation_mut(&mut self) -> Option<&mut Simulation> {
        self.0.as_deref_mut()
    }

    /// Lends the simulation together with the world that holds it. `change` must run none of the game's code.
    /// Nothing happens in a game without physics, or while a save is being loaded.
    pub(crate) fn edit(world: &mut World, change: impl FnOnce(&mut Simulation, &mut World)) {
        if !world.resource::<PhysicsState>().is_some_and(|state| state.is_simulated) {
            return;
        }
        let Some(mut simulation) = world.resource_mut::<Self>().and_then(|space| space.0.take()) else { return };
        change(&mut simulation, world);
        simulation.report_faults(world);
        if let Some(space) = world.resource_mut::<Self>() {
            space.0 = Some(simulation);
        }
    }
}
