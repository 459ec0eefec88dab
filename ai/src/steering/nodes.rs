//! Nodes that steer their own entity.

use std::time::Duration;

use leveret_core::prelude::*;
use leveret_systems::microscenes::{GameMicroscenes, Listing, Node, NodeContext, Progress};
use leveret_systems::scripts::{Access, Outcome};

use super::lent::Ticket;
use super::{Facing, Goal, Steering, SteeringState, Target};

/// The seconds for which an agent may be stuck before its node fails.
const PATIENCE: f32 = 5.0;
const NO_STEERING: &str = "its entity has no `Steering`";
const NOWHERE: Progress = Progress::Failed("its target is nowhere");

pub(super) fn add_all(game: &mut Game) {
    game.add_node::<Chase>().add_node::<Follow>().add_node::<Flee>().add_node::<Wander>().add_node::<Face>();
}

fn check_in(world: &World, entity: Entity) -> Outcome {
    if world.has::<Steering>(entity) { Ok(()) } else { Err(NO_STEERING.into()) }
}

fn steering<'a>(cx: &'a mut NodeContext) -> Outcome<&'a mut Steering> {
    Ok(cx.get_mut::<Steering>().ok_or(NO_STEERING)?)
}

/// A goal that a node has given its agent.
#[derive(Clone, Debug, Data)]
struct Lease {
    goal: Goal,
    pace: Ticket,
}

impl Lease {
    fn take(goal: Goal, pace: Option<f32>, cx: &mut NodeContext) -> Outcome<Self> {
        let steering = steering(cx)?;
        steering.goal = goal.clone();
        Ok(Self { goal, pace: steering.lent_pace.lend(&mut steering.pace, pace) })
    }

    /// Stops the agent, unless something else has given it a goal since.
    fn end(self, cx: &mut NodeContext) {
        if let Some(steering) = cx.get_mut::<Steering>() {
            steering.lent_pace.take_back(&mut steering.pace, self.pace);
            if steering.goal == self.goal && steering.lent_pace.is_held_by(self.pace) {
                steering.goal = Goal::Stop;
            }
        }
    }
}

/// Defines a node that gives its agent a goal for as long as it runs. Each has the methods `goal` and `judge`.
macro_rules! goal_node {
    ($(#[$attribute:meta])* $name:ident($icon:literal) { $($own:tt)* }) => {
        #[derive(Node, Clone, Debug)]
        $(#[$attribute])*
        pub struct $name {
            $($own)*
            /// The share of its top speed at which it goes. Without this it keeps its pace.
            #[data(range(0.0, 1.0))]
            pub pace: Option<f32>,
            #[data(internal)]
            lease: Option<Lease>,
        }

        impl $name {
            fn progress(&self, cx: &NodeContext) -> Outcome<Progress> {
                let (steering, state) = cx.get::<Steering>().zip(cx.get::<SteeringState>()).ok_or(NO_STEERING)?;
                Ok(match &self.lease {
                    Some(lease) if lease.goal != steering.goal => Progress::Failed("something else has taken over its steering"),
                    Some(lease) if lease.goal == state.goal => self.judge(state, cx.elapsed()),
                    _ => Progress::Running,
                })
            }
        }

        impl Node for $name {
            fn listing() -> Listing {
                Listing::new("Steering", $icon)
            }

            fn declare(access: &mut Access) {
                access.write::<Steering>().read::<SteeringState>();
            }

            fn check_in(&self, world: &World, graph: Entity) -> Outcome {
                check_in(world, graph)
            }

            fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
                self.edited(cx).map(|()| Progress::Running)
            }

            fn edited(&mut self, cx: &mut NodeContext) -> Outcome {
                // A variable may move its target before every update, and it must still be able to end.
                if self.progress(cx)? == Progress::Running {
                    self.lease = Some(Lease::take(self.goal(), self.pace, cx)?);
                }
                Ok(())
            }

            fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
                let progress = self.progress(cx)?;
                if progress != Progress::Running {
                    self.cancel(cx)?;
                }
                Ok(progress)
            }

            fn cancel(&mut self, cx: &mut NodeContext) -> Outcome {
                self.lease.take().into_iter().for_each(|lease| lease.end(cx));
                Ok(())
            }
        }
    };
}

/// Lets a file write a node as just its target.
macro_rules! from_target {
    ($($name:ident)*) => {$(
        impl From<Target> for $name {
            fn from(target: Target) -> Self {
                Self::new(target)
            }
        }

        impl From<[f32; 3]> for $name {
            fn from(place: [f32; 3]) -> Self {
                Self::new(place)
            }
        }
    )*};
}
from_target!(Chase Follow Flee Face);

fn unless_stuck(state: &SteeringState) -> Progress {
    if state.stuck_for > PATIENCE { Progress::Failed("it is stuck") } else { Progress::Running }
}

goal_node! {
    /// Goes after a target until it has caught up. It fails if the target is nowhere, or it is stuck.
    #[data(from([f32; 3], Target))]
    Chase('🏃') {
        /// What it goes after. The default is what it has noticed.
        pub target: Target,
        /// How near it must come.
        #[data(default = 1.0, positive_or_zero)]
        pub distance: f32,
    }
}

impl Chase {
    /// One that comes within a metre.
    pub fn new(target: impl Into<Target>) -> Self {
        Self { target: target.into(), distance: 1.0, pace: None, lease: None }
    }

    fn goal(&self) -> Goal {
        Goal::follow(self.target.clone(), self.distance)
    }

    fn judge(&self, state: &SteeringState, _: Duration) -> Progress {
        match state.mark {
            None => NOWHERE,
            Some(_) if state.has_arrived => Progress::Finished,
            Some(_) => unless_stuck(state),
        }
    }
}

goal_node! {
    /// Keeps up with a target, and never finishes. It fails if the target is nowhere.
    #[data(from([f32; 3], Target))]
    Follow('👣') {
        /// What it follows. The default is what it has noticed.
        pub target: Target,
        /// How near it comes.
        #[data(default = 2.0, positive_or_zero)]
        pub distance: f32,
    }
}

impl Follow {
    /// One that comes within two metres.
    pub fn new(target: impl Into<Target>) -> Self {
        Self { target: target.into(), distance: 2.0, pace: None, lease: None }
    }

    fn goal(&self) -> Goal {
        Goal::follow(self.target.clone(), self.distance)
    }

    fn judge(&self, state: &SteeringState, _: Duration) -> Progress {
        state.mark.map_or(NOWHERE, |_| Progress::Running)
    }
}

goal_node! {
    /// Runs from a target until that is far enough away, or nowhere. It fails if it is cornered.
    #[data(from([f32; 3], Target))]
    Flee('💨') {
        /// What it runs from. The default is what it has noticed.
        pub target: Target,
        /// How far is far enough.
        #[data(default = 10.0, positive_or_zero)]
        pub distance: f32,
    }
}

impl Flee {
    /// One that gets ten metres away.
    pub fn new(target: impl Into<Target>) -> Self {
        Self { target: target.into(), distance: 10.0, pace: None, lease: None }
    }

    fn goal(&self) -> Goal {
        Goal::flee(self.target.clone(), self.distance)
    }

    fn judge(&self, state: &SteeringState, _: Duration) -> Progress {
        if state.has_arrived || state.mark.is_none() { Progress::Finished } else { unless_stuck(state) }
    }
}

goal_node! {
    /// Steers along a course that drifts at random, with no destination. To go to a random place, use `Roam`.
    Wander('🎲') {
        /// What it stays near. The default is where it starts.
        pub around: Option<Target>,
        /// How far it strays.
        #[data(default = 10.0, positive)]
        pub radius: f32,
        /// For how long. Without this it never finishes.
        pub seconds: Option<Duration>,
    }
}

impl Wander {
    /// One that stays so near to where it starts, and never finishes.
    pub const fn new(radius: f32) -> Self {
        Self { around: None, radius, seconds: None, pace: None, lease: None }
    }

    fn goal(&self) -> Goal {
        Goal::Wander { around: self.around.clone(), radius: self.radius }
    }

    fn judge(&self, _: &SteeringState, elapsed: Duration) -> Progress {
        Progress::finished_if(self.seconds.is_some_and(|seconds| elapsed >= seconds))
    }
}

/// Turns until it faces a target, whichever way it is going. It fails if the target is nowhere.
#[derive(Node, Clone, Debug)]
#[data(from([f32; 3], Target))]
pub struct Face {
    /// What it faces. The default is what it has noticed.
    pub target: Target,
    /// Whether it goes on facing it, and never finishes.
    pub hold: bool,
    /// With the step in which it began.
    #[data(internal)]
    loan: Option<(Ticket, u64)>,
}

impl Face {
    /// One that finishes when it has turned.
    pub fn new(target: impl Into<Target>) -> Self {
        Self { target: target.into(), hold: false, loan: None }
    }
}

impl Node for Face {
    fn listing() -> Listing {
        Listing::new("Steering", '👀')
    }

    fn declare(access: &mut Access) {
        access.write::<Steering>().read::<SteeringState>();
    }

    fn check_in(&self, world: &World, graph: Entity) -> Outcome {
        check_in(world, graph)
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        self.edited(cx).map(|()| Progress::Running)
    }

    fn edited(&mut self, cx: &mut NodeContext) -> Outcome {
        let (began, steering) = (self.loan.map_or(cx.time().fixed_steps(), |(_, step)| step), steering(cx)?);
        let ticket = steering.lent_facing.lend(&mut steering.facing, Some(Facing::Toward(self.target.clone())));
        self.loan = Some((ticket, began));
        Ok(())
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let progress = match cx.get::<SteeringState>().ok_or(NO_STEERING)?.is_facing {
            _ if self.loan.is_some_and(|(_, step)| step == cx.time().fixed_steps()) => Progress::Running,
            Some(is_facing) => Progress::finished_if(is_facing && !self.hold),
            None => NOWHERE,
        };
        if progress != Progress::Running {
            self.cancel(cx)?;
        }
        Ok(progress)
    }

    fn cancel(&mut self, cx: &mut NodeContext) -> Outcome {
        if let Some(((ticket, _), steering)) = self.loan.take().zip(cx.get_mut::<Steering>()) {
            steering.lent_facing.take_back(&mut steering.facing, ticket);
        }
        Ok(())
    }
}
