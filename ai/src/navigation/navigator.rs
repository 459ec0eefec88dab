//! The component that finds an agent's way, and what it tells.

use leveret_core::prelude::*;

use super::crossing::Crosser;
use super::{NoPath, PathPoint};
use crate::steering::lent::Lent;
use crate::steering::{Goal, NearbyEdges, Steering, Target};

/// Takes a [`Steering`] agent to a destination: over a navmesh, or if it flies by way of waypoints.
///
/// It sets the agent's goal only while it is on its way. At all times it keeps avoidance from pushing a walker off the navmesh.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Steering), owns(NearbyEdges), on_remove = Self::removed)]
#[non_exhaustive]
pub struct Navigator {
    /// Where it goes. It may move.
    pub destination: Option<Target>,
    /// How many metres short of that it stops, by its path. The agent's own `tolerance` counts too.
    #[data(range(0.0, 1e6))]
    pub within: f32,
    /// Whether it goes on after it has arrived or failed: when its destination moves away, or a way opens.
    pub keeps_up: bool,
    /// The seconds without headway after which it is stuck.
    #[data(range(0.1, 1e6))]
    pub patience: f32,
    /// The navmesh that it walks on. Without this it is the narrowest that is wide enough.
    pub navmesh: Option<Entity>,
    #[data(internal)]
    pub(super) trip: Option<Trip>,
    #[data(internal)]
    pub(super) crosser: Option<Crosser>,
    /// The goal that it last set, if that may still hold.
    #[data(internal)]
    pub(super) goal: Option<Goal>,
    /// How many paths it has asked for.
    #[data(internal)]
    pub(super) requests: u32,
    /// It asks for one at a time, so that a destination that keeps changing cannot flood the queue.
    #[data(internal)]
    pub(super) is_awaiting: bool,
    #[data(internal)]
    pub(super) lent_manner: Lent<Manner>,
    /// This keeps the lack of a navmesh from being reported for every destination.
    #[data(skip)]
    pub(super) is_warned: bool,
}

/// A navigator's `within` and `keeps_up`.
type Manner = (f32, bool);

/// How a [`Navigator`] is getting on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Travel {
    /// It has no destination.
    #[default]
    Idle,
    /// It waits for its first path.
    Planning,
    /// It is on its way.
    Moving,
    /// It is there.
    Arrived,
    /// It cannot get there.
    Failed(NoPath),
}

/// The way to one destination.
#[derive(Clone, Debug, Default, PartialEq, Data)]
pub(super) struct Trip {
    pub(super) destination: Target,
    pub(super) travel: Travel,
    /// What is left of its path. It is making for the first.
    pub(super) ahead: Vec<PathPoint>,
    /// Where its destination was for the last answer, or when it last saw the way there.
    pub(super) mark: Option<Vec3>,
    /// Where its destination was for the request that is not answered yet.
    pub(super) asked: Option<Vec3>,
    /// The revision of the ground or the waypoints when it was last answered.
    pub(super) revision: u32,
    /// The revision at which `ahead` was found.
    pub(super) path_revision: u32,
    pub(super) wants_path: bool,
    /// Whether it has been given another destination since it asked.
    pub(super) is_redirected: bool,
    /// Seconds: since it asked, since it last saw the point that it is making for, and since it left `foothold`.
    pub(super) since_asking: f32,
    pub(super) lost_for: f32,
    pub(super) stalled_for: f32,
    pub(super) foothold: Vec3,
    /// How often it has been stuck there, and how often it has failed to cross a link.
    pub(super) strikes: u8,
    pub(super) falls: u8,
}

impl Default for Navigator {
    fn default() -> Self {
        Self {
            destination: None,
            within: 0.0,
            keeps_up: false,
            patience: 3.0,
            navmesh: None,
            trip: None,
            crosser: None,
            goal: None,
            requests: 0,
            is_awaiting: false,
            lent_manner: Lent::default(),
            is_warned: false,
        }
    }
}

impl Navigator {
    /// One that goes to a place or an entity.
    pub fn to(destination: impl Into<Target>) -> Self {
        Self { destination: Some(destination.into()), ..Self::default() }
    }

    /// Sets [`within`](Self::within).
    #[must_use]
    pub fn within(self, metres: f32) -> Self {
        Self { within: metres, ..self }
    }

    /// Sets [`keeps_up`](Self::keeps_up).
    #[must_use]
    pub fn keeping_up(self) -> Self {
        Self { keeps_up: true, ..self }
    }

    /// Sets its destination. If it has arrived or failed there before, it sets out again.
    pub fn go_to(&mut self, destination: impl Into<Target>) {
        self.destination = Some(destination.into());
        self.trip.take_if(|trip| matches!(trip.travel, Travel::Arrived | Travel::Failed(_)));
    }

    /// Clears its destination. A link that it is on is crossed first.
    pub fn stop(&mut self) {
        self.destination = None;
    }

    /// How it is getting on with the destination that it has now.
    pub fn travel(&self) -> Travel {
        let fresh = if self.destination.is_some() { Travel::Planning } else { Travel::Idle };
        self.current().map_or(fresh, |trip| trip.travel)
    }

    /// What is left of its path, from the point that it is making for.
    pub fn ahead(&self) -> &[PathPoint] {
        self.current().map_or(&[], |trip| &trip.ahead)
    }

    /// The link that it is crossing.
    pub fn link(&self) -> Option<Entity> {
        self.crosser.as_ref().map(|crosser| crosser.link)
    }

    pub(super) fn current(&self) -> Option<&Trip> {
        self.trip.as_ref().filter(|trip| Some(&trip.destination) == self.destination.as_ref())
    }

    pub(super) fn with_manner<T>(&mut self, change: impl FnOnce(&mut Lent<Manner>, &mut Manner) -> T) -> T {
        let mut manner = (self.within, self.keeps_up);
        let outcome = change(&mut self.lent_manner, &mut manner);
        (self.within, self.keeps_up) = manner;
        outcome
    }

    /// The tag of its latest request.
    pub(super) fn tag(&self) -> u64 {
        1 << 63 | u64::from(self.requests)
    }

    /// Stops the agent, unless something else has given it a goal since.
    pub(super) fn let_go(&mut self, steering: &mut Steering) {
        if self.goal.take().is_some_and(|goal| goal == steering.goal) {
            steering.goal = Goal::Stop;
        }
    }

    fn removed(&mut self, hook: &mut Hook) {
        let (entity, mut old) =
            (hook.entity(), Self { crosser: self.crosser, goal: self.goal.take(), ..Self::default() });
        if old.goal.is_some() {
            hook.apply(entity, move |world, entity| {
                let Some(steering) = world.get_mut::<Steering>(entity) else { return };
                steering.drives |= old.crosser.is_some_and(|crosser| crosser.was_driven);
                old.let_go(steering);
            });
        }
    }
}

/// A [`Navigator`] has come to its destination. It goes to its entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Event)]
#[non_exhaustive]
pub struct DestinationReached;

/// A [`Navigator`] cannot reach its destination, and has stopped. It goes to its entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Event)]
#[non_exhaustive]
pub struct NavigationFailed {
    /// Why.
    pub why: NoPath,
}

/// A [`Navigator`] has run out of patience, and is looking for a new path. The third time in one place, it fails instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Event)]
#[non_exhaustive]
pub struct NavigatorStuck;
