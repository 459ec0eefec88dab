//! Nodes that start a tween on their target.

use std::time::Duration;

use leveret_assets::DebugLines;
use leveret_core::math::EulerRot;
use leveret_core::prelude::*;
use leveret_core::reflect::ComponentField;

use super::{Wait, marks};
use crate::microscenes::{Listing, Node, NodeContext, NodeTitle, Progress};
use crate::scripts::Outcome;
use crate::tweens::{self, Easing, Literal};

/// Defines a node with the fields and hooks that all three share. Each has the methods `goal`, `describe` and `destination`.
macro_rules! tween_node {
    ($(#[$attribute:meta])* $name:ident $icon:literal { $($own:tt)* }) => {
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
            fn listing() -> Listing {
                Listing::new("Animation", $icon)
            }

            fn title(&self, title: &mut NodeTitle) {
                self.describe(title.text(stringify!($name)).entity(self.target));
                if !self.seconds.is_zero() {
                    title.text("in").seconds(self.seconds);
                }
            }

            fn draw(&self, world: &World, graph: Entity, lines: &mut DebugLines) {
                let target = self.target.unwrap_or(graph);
                marks::way(lines, marks::place_of(world, target), self.destination(world, target));
            }

            fn check(&self) -> Outcome {
                Ok(self.goal()?.check()?)
            }

            fn check_in(&self, world: &World, graph: Entity) -> Outcome {
                Ok(self.goal()?.check_on(world, self.target.unwrap_or(graph))?)
            }

            fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
                let (target, tween) = (self.target.unwrap_or(cx.entity()), self.goal()?.over(self.seconds).eased(self.easing));
                if cx.complain_if_gone(target) {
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
                    Some((target, _, seconds)) if !cx.complain_if_gone(target) => Wait::new(seconds).update(cx),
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
    Move '➡' {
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

    fn describe(&self, title: &mut NodeTitle<'_>) {
        match (self.to, self.by) {
            (Some(to), _) => title.text("to").value(to),
            (_, Some(by)) => title.text("by").value(by),
            _ => title.text("onto").entity(self.onto),
        };
    }

    fn destination(&self, world: &World, target: Entity) -> Option<Vec3> {
        let space = marks::space_of(world, world.parent(target));
        match (self.to, self.by) {
            (Some(to), _) => Some(space.transform_point3(to)),
            (_, Some(by)) => Some(marks::place_of(world, target)? + space.transform_vector3(by)),
            _ => marks::place_of(world, self.onto?),
        }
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
    Turn '⟳' {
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

impl Degrees {
    fn describe(self, title: &mut NodeTitle<'_>) {
        let angles = [("pitch", self.pitch), ("yaw", self.yaw), ("roll", self.roll)];
        let angles = angles.map(|(axis, angle)| (axis, (angle * 10.0).round() / 10.0));
        for (axis, angle) in angles.into_iter().filter(|&(_, angle)| angle != 0.0) {
            title.value(format_args!("{axis} {angle}°"));
        }
        if angles.iter().all(|&(_, angle)| angle == 0.0) {
            title.value("0°");
        }
    }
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
    pub fn by(target: Entity, degrees: Degrees) -> Self {
        instant!(target, to: None, by: Some(degrees), toward: None)
    }

    /// Turns `target` to face `mark`.
    pub fn toward(target: Entity, mark: Entity) -> Self {
        instant!(target, to: None, by: None, toward: Some(mark))
    }

    fn describe(&self, title: &mut NodeTitle<'_>) {
        match (self.to.map(|to| to.to_euler(EulerRot::YXZ)), self.by) {
            (Some((yaw, pitch, roll)), _) => {
                Degrees::from([pitch, yaw, roll].map(f32::to_degrees)).describe(title.text("to"));
            }
            (_, Some(by)) => by.describe(title.text("by")),
            _ => _ = title.text("toward").entity(self.toward),
        }
    }

    /// What it will face.
    fn destination(&self, world: &World, target: Entity) -> Option<Vec3> {
        let Some(to) = self.to else { return marks::place_of(world, self.toward?) };
        let ahead = marks::space_of(world, world.parent(target)).transform_vector3(to * Vec3::NEG_Z);
        Some(marks::place_of(world, target)? + ahead)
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
    Tween '📈' {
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

    fn describe(&self, title: &mut NodeTitle<'_>) {
        title.text(&self.field).text("to");
        match &self.to {
            Literal::Number(number) => title.value(*number as f32),
            Literal::Numbers(all) => title
                .value(format_args!("[{}]", Vec::from_iter(all.iter().map(|&it| (it as f32).to_string())).join(", "))),
            Literal::Bool(flag) => title.value(flag),
            Literal::Text(text) => title.value(text),
        };
    }

    /// It only marks its target.
    fn destination(&self, world: &World, target: Entity) -> Option<Vec3> {
        marks::place_of(world, target).filter(|_| self.target.is_some())
    }

    fn goal(&self) -> Outcome<tweens::Tween> {
        Ok(tweens::Tween::field(self.field.clone(), self.to.clone()))
    }
}
