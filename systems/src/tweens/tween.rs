//! What a tween is to do.

use std::time::Duration;

use leveret_core::math::{DQuat, EulerRot, Mat3};
use leveret_core::prelude::*;
use leveret_core::reflect::{ComponentField, DataError};

use super::running::{Course, Running, RunningTweens, numbers_in};
use super::{Easing, Literal};

/// A smooth change to an entity. It takes no time until it is given some with [`Self::over`].
///
/// Starting one ends any other that changes the same field of that entity, or a part or the whole of it.
#[derive(Data, Clone, Debug, PartialEq)]
pub struct Tween {
    pub(super) goal: Goal,
    pub(super) duration: Duration,
    pub(super) easing: Easing,
}

#[derive(Data, Clone, Debug, PartialEq)]
pub(super) enum Goal {
    MoveTo(Vec3),
    MoveBy(Vec3),
    MoveOnto(Entity),
    TurnTo(Quat),
    TurnBy(Vec3),
    TurnToward(Entity),
    Field(ComponentField, Literal),
}

impl Tween {
    fn new(goal: Goal) -> Self {
        Self { goal, duration: Duration::ZERO, easing: Easing::Linear }
    }

    /// Moves it to a place in its parent's space.
    pub fn move_to(translation: Vec3) -> Self {
        Self::new(Goal::MoveTo(translation))
    }

    /// Moves it by an offset in its parent's space.
    pub fn move_by(offset: Vec3) -> Self {
        Self::new(Goal::MoveBy(offset))
    }

    /// Moves it to where another entity is as the tween starts.
    pub fn move_onto(mark: Entity) -> Self {
        Self::new(Goal::MoveOnto(mark))
    }

    /// Turns it the short way to a rotation in its parent's space.
    pub fn turn_to(rotation: Quat) -> Self {
        Self::new(Goal::TurnTo(rotation))
    }

    /// Turns it about its own axes by pitch, yaw and roll in radians, which may be many whole turns.
    pub fn turn_by(angles: Vec3) -> Self {
        Self::new(Goal::TurnBy(angles))
    }

    /// Turns its front, -Z, to where another entity is as the tween starts.
    pub fn turn_toward(mark: Entity) -> Self {
        Self::new(Goal::TurnToward(mark))
    }

    /// Changes a field. Numbers, and all that is made of them, change smoothly. Anything else changes at the end.
    pub fn field(field: ComponentField, to: impl Into<Literal>) -> Self {
        Self::new(Goal::Field(field, to.into()))
    }

    /// Has it take this much game time.
    #[must_use]
    pub fn over(self, duration: Duration) -> Self {
        Self { duration, ..self }
    }

    /// Has it gather and lose speed.
    #[must_use]
    pub fn eased(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// Starts it now. A handler does so by command, with `cx.apply`.
    ///
    /// # Errors
    /// If the target lacks what is to change, or the goal does not fit it.
    pub fn start(self, world: &mut World, target: Entity) -> Result<(), DataError> {
        let running = Running { course: self.plot(world, target)?, started: world.time().elapsed(), tween: self };
        if let Some(others) = world.get_mut::<RunningTweens>(target) {
            others.0.retain(|other| !other.field().overlaps(running.field()));
        }
        if running.tween.duration.is_zero() {
            return running.finish(world, target);
        }
        match world.get_mut::<RunningTweens>(target) {
            Some(others) => others.0.push(running),
            None => world.insert(target, RunningTweens(vec![running])).map_err(DataError::new)?,
        }
        Ok(())
    }

    /// Stops it where it is, if it is running on `target`.
    pub fn stop(&self, world: &mut World, target: Entity) {
        if let Some(all) = world.get_mut::<RunningTweens>(target) {
            all.0.retain(|running| running.tween != *self);
        }
    }

    /// As [`Self::stop`], but spares an equal one that has taken its place since.
    pub(crate) fn stop_if_started_at(&self, started: Duration, world: &mut World, target: Entity) {
        let is_running = |all: &RunningTweens| all.0.iter().any(|it| it.tween == *self && it.started == started);
        if world.get(target).is_some_and(is_running) {
            self.stop(world, target);
        }
    }

    /// Finds what is wrong with it, whatever its target.
    pub(crate) fn check(&self) -> Result<(), DataError> {
        match &self.goal {
            Goal::Field(field, _) if !field.is_writable() => Err(DataError::new("it can only be read").within(field)),
            Goal::Field(field, _) if is_within_rotation(field) => {
                Err(DataError::new("a rotation's parts are not angles. Tween the whole of it, or use `Turn`")
                    .within(field))
            }
            Goal::Field(field, to) => {
                field.path().convert(&to.to_value()).map(drop).map_err(|error| error.within(field))
            }
            Goal::MoveTo(numbers) | Goal::MoveBy(numbers) | Goal::TurnBy(numbers) if !numbers.is_finite() => {
                Err(DataError::new("its numbers must be finite"))
            }
            Goal::TurnTo(rotation) if !rotation.is_normalized() => Err(DataError::new("a rotation has a length of 1")),
            _ => Ok(()),
        }
    }

    /// Finds what would keep it from starting now.
    pub(crate) fn check_on(&self, world: &World, target: Entity) -> Result<(), DataError> {
        self.plot(world, target).map(drop)
    }

    fn plot(&self, world: &World, target: Entity) -> Result<Course, DataError> {
        self.check()?;
        if let Goal::Field(field, _) = &self.goal {
            return Ok(Course::Field(numbers_in(field.get(world, target)?)));
        }
        let lacks = || DataError::new(format_args!("`{}` has no `Transform`", world.path(target)));
        let Transform { translation, rotation, .. } = *world.get(target).ok_or_else(lacks)?;
        Ok(match self.goal {
            Goal::MoveTo(to) => Course::Move(translation, to),
            Goal::MoveBy(offset) if !(translation + offset).is_finite() => {
                return Err(DataError::new("that is too far"));
            }
            Goal::MoveBy(offset) => Course::Move(translation, translation + offset),
            Goal::MoveOnto(mark) => Course::Move(translation, seen_by_parent(world, target, mark)?.0),
            Goal::TurnTo(to) => Course::Turn(rotation, to),
            Goal::TurnBy(angles) => Course::Spin(rotation, angles),
            Goal::TurnToward(mark) => {
                let (there, up) = seen_by_parent(world, target, mark)?;
                Course::Turn(rotation, facing(there - translation, up).unwrap_or(rotation))
            }
            Goal::Field(..) => unreachable!("it has returned"),
        })
    }
}

fn is_within_rotation(field: &ComponentField) -> bool {
    let whole = field.to_string().rsplit_once('.').and_then(|(whole, _)| ComponentField::new(whole).ok());
    whole.is_some_and(|whole| [Quat::SHAPE.id, DQuat::SHAPE.id].contains(&whole.path().shape().id))
}

/// From the transforms as they are now, since world transforms may not have caught up with this frame's changes.
fn placement(world: &World, lineage: impl Iterator<Item = Entity>) -> Affine3A {
    lineage.filter_map(|entity| world.get::<Transform>(entity)).fold(Affine3A::IDENTITY, |all, it| it.to_affine() * all)
}

/// Where `mark` is, and which way is up, in the space of the target's parent.
fn seen_by_parent(world: &World, target: Entity, mark: Entity) -> Result<(Vec3, Vec3), DataError> {
    let there = placement(world, [mark].into_iter().chain(world.ancestors(mark))).translation;
    let inward = placement(world, world.ancestors(target)).inverse();
    match inward.transform_point3(there.into()) {
        _ if !world.contains(mark) => Err(DataError::new("the entity that it makes for is missing")),
        there if there.is_finite() => Ok((there, inward.transform_vector3(Vec3::Y))),
        _ => Err(DataError::new(format_args!("the parent of `{}` is scaled to nothing", world.path(target)))),
    }
}

fn facing(direction: Vec3, up: Vec3) -> Option<Quat> {
    let back = -direction.try_normalize()?;
    let right = up.cross(back).try_normalize().unwrap_or_else(|| back.any_orthonormal_vector());
    Some(Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)))
}

pub(super) fn spun(from: Quat, angles: Vec3) -> Quat {
    (from * Quat::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z)).normalize()
}
