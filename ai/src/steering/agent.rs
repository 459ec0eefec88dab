//! The components of an agent that steers.

use leveret_core::StepMotion;
use leveret_core::prelude::*;
use leveret_physics::Mask;

use super::lent::Lent;
use super::{Facing, Goal};

/// Moves its entity towards a [`Goal`], within limits, and round walls and other agents.
///
/// It drives the entity's `Character`, `Vehicle` or `Body`, or else its `Transform`. On the ground its origin is at its
/// feet, and heights are ignored. In the air its origin is at its centre.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Transform, StepMotion), owns(SteeringState), on_remove = super::drive::let_go)]
#[non_exhaustive]
pub struct Steering {
    /// What it is trying to do. It holds until it is written again.
    pub goal: Goal,
    /// Which way it turns.
    pub facing: Facing,
    /// Metres a second.
    #[data(range(0.0, 1e4))]
    pub max_speed: f32,
    /// The share of its top speed at which it pursues its goal.
    #[data(range(0.0, 1.0))]
    pub pace: f32,
    /// How fast it gains and loses speed, in metres a second each second.
    #[data(range(0.01, 1e6))]
    pub acceleration: f32,
    /// How fast it turns, in radians a second.
    #[data(range(0.01, 1e3))]
    pub turn_speed: f32,
    /// Whether it can move a way that it does not face. A person can, and a fish or a tank cannot.
    pub sidesteps: bool,
    /// Whether it also moves up and down.
    pub flies: bool,
    /// How near to its goal counts as there.
    #[data(range(0.001, 1e4))]
    pub tolerance: f32,
    /// Half of its width. Without this it is that of its `Character` or `Collider`, or else of a person.
    #[data(range(0.01, 1e3))]
    pub radius: Option<f32>,
    /// How many seconds ahead it looks for walls and other agents. With zero it avoids nothing.
    #[data(range(0.0, 10.0))]
    pub foresight: f32,
    /// Whether it steps aside, while it stands, for an agent that cannot get past.
    pub gives_way: bool,
    /// The layers that it takes for walls and ground.
    pub walls: Mask,
    /// Whether it moves its entity. Clear this to do that yourself, from [`SteeringState::velocity`].
    pub drives: bool,
    #[data(internal)]
    pub(crate) lent_pace: Lent<f32>,
    #[data(internal)]
    pub(super) lent_facing: Lent<Facing>,
}

/// A person who stands still.
impl Default for Steering {
    fn default() -> Self {
        Self {
            goal: Goal::Stop,
            facing: Facing::Motion,
            max_speed: 3.0,
            pace: 1.0,
            acceleration: 10.0,
            turn_speed: 8.0,
            sidesteps: true,
            flies: false,
            tolerance: 0.1,
            radius: None,
            foresight: 1.5,
            gives_way: true,
            walls: Mask::All,
            drives: true,
            lent_pace: Lent::default(),
            lent_facing: Lent::default(),
        }
    }
}

impl Steering {
    /// A person with this goal.
    pub fn new(goal: Goal) -> Self {
        Self { goal, ..Self::default() }
    }

    /// Sets [`flies`](Self::flies).
    #[must_use]
    pub fn flying(self) -> Self {
        Self { flies: true, ..self }
    }

    /// Sets [`max_speed`](Self::max_speed).
    #[must_use]
    pub fn with_max_speed(self, max_speed: f32) -> Self {
        Self { max_speed, ..self }
    }

    /// Sets [`acceleration`](Self::acceleration).
    #[must_use]
    pub fn with_acceleration(self, acceleration: f32) -> Self {
        Self { acceleration, ..self }
    }

    /// Sets [`turn_speed`](Self::turn_speed).
    #[must_use]
    pub fn with_turn_speed(self, turn_speed: f32) -> Self {
        Self { turn_speed, ..self }
    }

    /// Sets [`tolerance`](Self::tolerance).
    #[must_use]
    pub fn with_tolerance(self, tolerance: f32) -> Self {
        Self { tolerance, ..self }
    }

    /// Sets [`radius`](Self::radius).
    #[must_use]
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// `vector` without what is out of its plane, unless it flies.
    pub(super) fn level(&self, vector: Vec3) -> Vec3 {
        if self.flies { vector } else { vector.with_y(0.0) }
    }

    /// The first number that is outside its range, with its name and the ends of that range.
    pub(super) fn flaw(&self) -> Option<(&'static str, f32, f32, f32)> {
        let numbers = [
            ("max_speed", self.max_speed, 0.0, 1e4),
            ("pace", self.pace, 0.0, 1.0),
            ("acceleration", self.acceleration, 0.01, 1e6),
            ("turn_speed", self.turn_speed, 0.01, 1e3),
            ("tolerance", self.tolerance, 0.001, 1e4),
            ("radius", self.radius.unwrap_or(1.0), 0.01, 1e3),
            ("foresight", self.foresight, 0.0, 10.0),
        ];
        numbers.into_iter().find(|&(_, value, least, most)| !(least..=most).contains(&value))
    }
}

/// How a [`Steering`] agent is getting on. Each step writes it.
#[derive(Clone, Debug, Default, PartialEq, Component)]
#[data(internal)]
pub struct SteeringState {
    /// The velocity that it wants, in world space, after avoidance and limits.
    #[data(read_only)]
    pub velocity: Vec3,
    /// The seconds for which it has tried to move, and has not got on by its own radius.
    #[data(read_only)]
    pub stuck_for: f32,
    /// The turn that it wants in this step: an axis in world space, scaled by radians.
    pub(super) turn: Vec3,
    /// How far the ground lifts it in this step, where no physics does that.
    pub(super) rise: f32,
    /// The way that it would go if nothing were in it.
    pub(super) intent: Vec3,
    /// The goal that the rest of this is about.
    pub(super) goal: Goal,
    pub(super) has_arrived: bool,
    /// Whether it faces the target of its [`Facing`], if that is anywhere.
    pub(super) is_facing: Option<bool>,
    /// Where its goal's target was.
    pub(super) mark: Option<Vec3>,
    /// How that is moving, smoothed.
    pub(super) mark_velocity: Vec3,
    /// Where it was when it took this goal.
    pub(super) home: Vec3,
    /// The way that it wanders, and how fast that is changing.
    pub(super) roaming: [Vec3; 2],
    /// The axis about which a wanderer is turning from a wall. Otherwise zero.
    pub(super) veer: Vec3,
    /// Where it last made progress.
    pub(super) foothold: Vec3,
    /// The way that it is going along a wall that is in its way. Otherwise zero.
    pub(super) detour: Vec3,
    /// The way that it is getting out of another's, and the seconds for which it still will.
    pub(super) retreat: (Vec3, f32),
    /// The seconds for which a vehicle has pushed in vain, and those for which it will still back away.
    pub(super) stalled_for: f32,
    pub(super) reversing_for: f32,
    /// This keeps a fault from being reported in every step.
    #[data(skip)]
    pub(super) is_refused: bool,
    /// A copy of [`Steering::walls`] to lend to probes, so that a step allocates none.
    #[data(skip)]
    pub(super) mask: Mask,
}

impl SteeringState {
    /// Whether the last step pursued this goal, and found it met. For a goal that was only just set, it is false.
    pub fn has_reached(&self, goal: &Goal) -> bool {
        self.has_arrived && self.goal == *goal
    }
}

/// An agent has met its [`Goal`]: it is there, has caught up, or has got away. It goes to the agent's entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Event)]
#[non_exhaustive]
pub struct GoalReached;

/// Has agents go round an entity that does not steer, such as a crate or the player's car. A `Character` needs none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Component)]
#[component(requires(Transform))]
#[non_exhaustive]
pub struct Avoided {
    /// Half of its width. Without this it is that of its `Collider`, or else of a person.
    #[data(range(0.01, 1e3))]
    pub radius: Option<f32>,
}

impl Avoided {
    /// One of this radius.
    pub const fn new(radius: f32) -> Self {
        Self { radius: Some(radius) }
    }
}

/// Lines near an agent that avoidance must not take its origin across, such as the brink of a drop. Each is two ends in
/// world space. Walls need none.
#[derive(Clone, Debug, Default, PartialEq, Component)]
#[data(internal)]
pub struct NearbyEdges(pub Vec<[Vec3; 2]>);
