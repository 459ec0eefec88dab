//! Nodes that start a tween on their target.

use std::time::Duration;

use leveret_core::prelude::*;
use leveret_core::reflect::ComponentField;

use super::Wait;
use crate::microscenes::{Node, NodeContext, Progress};
use crate::scripts::Outcome;
use crate::tweens::{self, Easing, Literal};

/// Defines a node with the fields and hooks that all three share. Each has a method `goal`.
macro_rules! tween_node {
    ($(#[$attribute:meta])* $name:ident { $($own:tt)* }) => {
        $(#[$attribute])*
        #[derive(Node, Clone, Debug)]
        pub struct $name {
            /// What changes.
            pub target: Option<Entity>,
            $($own)*
            /// How long it takes. With no time, it happens at once.
            pub seconds: Duration,
            /// How it gathers and loses speed.
            pub easing: Easing,
            /// Whether the node lasts as long. If so, cancelling the node stops the change where it is.
            #[data(default = true)]
            pub wait: bool,
            #[data(internal)]
            started: Option<(Entity, tweens::Tween, Duration)>,
        }

        impl $name {
            /// Sets [`Self::seconds`].
            #[must_use]
            pub fn over(self, duration: Duration) -> Self {
                Self { seconds: duration, ..self }
            }

            /// Sets [`Self::easing`].
            #[must_use]
            pub fn eased(self, easing: Easing) -> Self {
                Self { easing, ..self }
            }
        }

        impl Node for $name {
            fn check(&self) -> Outcome {
                Ok(self.goal()?.check()?)
            }

            fn check_in(&self, world: &World, graph: Entity) -> Outcome {
                Ok(self.goal()?.check_on(world, self.target.unwrap_or(graph))?)
            }

            fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
                let (target, tween) = (self.target.unwrap_or(cx.entity()), self.goal()?.over(self.seconds).eased(self.easing));
                if cx.misses(target) {
                    return Ok(Progress::Finished);
                }
                cx.watch(target);
                self.started = Some((target, tween.clone(), self.seconds));
                cx.act_on(target, move |world, target| Ok(tween.start(world, target)?));
                Ok(Progress::finished_if(!self.wait))
            }

            // An edit does not reach a tween that is under way, so the node waits for that one.
            fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
                match self.started {
                    Some((target, _, seconds)) if !cx.misses(target) => Wait::new(seconds).update(cx),
                    _ => Ok(Progress::Finished),
                }
            }

            fn cancel(&mut self, cx: &mut NodeContext) -> Outcome {
                if let Some((target, tween, _)) = self.started.take() {
                    let started = cx.time().elapsed() - cx.elapsed();
                    cx.defer(move |world| tween.stop_if_started_at(started, world, target));
                }
                Ok(())
            }
        }
    };
}

/// A node on `target` with these fields, which takes no time.
macro_rules! instant {
    ($target:ident, $($own:tt)*) => {
        Self { target: Some($target), $($own)*, seconds: Duration::ZERO, easing: Easing::Linear, wait: true, started: None }
    };
}

fn only_one(goals: [Option<tweens::Tween>; 3], names: &str) -> Outcome<tweens::Tween> {
    let mut given = goals.into_iter().flatten();
    given.next().filter(|_| given.next().is_none()).ok_or_else(|| format!("give it exactly one of {names}").into())
}

tween_node! {
    /// Moves an entity.
    Move {
        /// A place in its parent's space.
        pub to: Option<Vec3>,
        /// An offset in its parent's space.
        pub by: Option<Vec3>,
        /// An entity whose place it takes.
        pub onto: Option<Entity>,
    }
}

impl Move {
    /// Moves `target` to a place in its parent's space.
    pub fn to(target: Entity, translation: Vec3) -> Self {
        instant!(target, to: Some(translation), by: None, onto: None)
    }

    /// Moves `target` by an offset in its parent's space.
    pub fn by(target: Entity, offset: Vec3) -> Self {
        instant!(target, to: None, by: Some(offset), onto: None)
    }

    /// Moves `target` to where `mark` is.
    pub fn onto(target: Entity, mark: Entity) -> Self {
        instant!(target, to: None, by: None, onto: Some(mark))
    }

    fn goal(&self) -> Outcome<tweens::Tween> {
        use tweens::Tween;
        only_one(
            [self.to.map(Tween::move_to), self.by.map(Tween::move_by), self.onto.map(Tween::move_onto)],
            "`to`, `by` and `onto`",
        )
    }
}

tween_node! {
    /// Turns an entity.
    Turn {
        /// A rotation in its parent's space, which it takes the short way to.
        pub to: Option<Quat>,
        /// Angles about its own axes, which may be many whole turns.
        pub by: Option<Degrees>,
        /// An entity to face.
        pub toward: Option<Entity>,
    }
}

/// What a [`Turn`] turns by. A file may also write `[pitch, yaw, roll]`.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
#[data(from([f32; 3]))]
pub struct Degrees {
    /// About X.
    pub pitch: f32,
    /// About Y.
    pub yaw: f32,
    /// About Z.
    pub roll: f32,
}

impl From<[f32; 3]> for Degrees {
    fn from([pitch, yaw, roll]: [f32; 3]) -> Self {
        Self { pitch, yaw, roll }
    }
}

impl Turn {
    /// Turns `target` to a rotation in its parent's space.
    pub fn to(target: Entity, rotation: Quat) -> Self {
        instant!(target, to: Some(rotation), by: None, toward: None)
    }

    /// Turns `target` by degrees of pitch, yaw and roll.
    pub fn by(target: Entity, degrees: Vec3) -> Self {
        instant!(target, to: None, by: Some(degrees.to_array().into()), toward: None)
    }

    /// Turns `target` to face `mark`.
    pub fn toward(target: Entity, mark: Entity) -> Self {
        instant!(target, to: None, by: None, toward: Some(mark))
    }

    fn goal(&self) -> Outcome<tweens::Tween> {
        use tweens::Tween;
        let by = self
            .by
            .map(|Degrees { pitch, yaw, roll }| Tween::turn_by(Vec3::new(pitch, yaw, roll).map(f32::to_radians)));
        only_one([self.to.map(Tween::turn_to), by, self.toward.map(Tween::turn_toward)], "`to`, `by` and `toward`")
    }
}

tween_node! {
    /// Changes any field of any component. Numbers change smoothly, and anything else at the end.
    Tween {
        /// The component and its field, such as `PointLight.intensity`.
        pub field: ComponentField,
        /// Its new value.
        pub to: Literal,
    }
}

impl Tween {
    /// Changes a field of `target`.
    pub fn new(target: Entity, field: ComponentField, to: impl Into<Literal>) -> Self {
        instant!(target, field, to: to.into())
    }

    fn goal(&self) -> Outcome<tweens::Tween> {
        Ok(tweens::Tween::field(self.field.clone(), self.to.clone()))
    }
}
