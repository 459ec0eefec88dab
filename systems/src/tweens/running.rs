//! Tweens under way.

use std::sync::LazyLock;
use std::time::Duration;

use leveret_core::math::DQuat;
use leveret_core::prelude::*;
use leveret_core::reflect::{ComponentField, DataError, Value};

use super::tween::{Goal, spun};
use super::{Literal, Tween};

#[derive(Component, Default)]
#[data(internal)]
pub(super) struct RunningTweens(pub Vec<Running>);

#[derive(Data, Clone)]
pub(super) struct Running {
    pub tween: Tween,
    pub course: Course,
    pub started: Duration,
}

/// Where a tween started from, and for a transform where it ends.
#[derive(Data, Clone)]
pub(super) enum Course {
    Move(Vec3, Vec3),
    Turn(Quat, Quat),
    Spin(Quat, Vec3),
    Field(Vec<f64>),
}

impl Running {
    /// What it changes.
    pub fn field(&self) -> &ComponentField {
        static PARTS: LazyLock<[ComponentField; 2]> = LazyLock::new(|| {
            ["translation", "rotation"].map(|name| ComponentField::of::<Transform>(name).expect("a transform has it"))
        });
        match (&self.tween.goal, &self.course) {
            (Goal::Field(field, _), _) => field,
            (_, Course::Move(..)) => &PARTS[0],
            _ => &PARTS[1],
        }
    }

    pub fn finish(&self, world: &mut World, target: Entity) -> Result<(), DataError> {
        if let Goal::Field(field, to) = &self.tween.goal {
            return field.set(world, target, field.path().convert(&to.to_value())?);
        }
        world.get_mut(target).into_iter().for_each(|transform| self.place(transform, 1.0));
        Ok(())
    }

    fn place(&self, transform: &mut Transform, way: f32) {
        match self.course {
            Course::Move(_, to) if way == 1.0 => transform.translation = to,
            Course::Move(from, to) => transform.translation = from * (1.0 - way) + to * way,
            Course::Turn(_, to) if way == 1.0 => transform.rotation = to,
            Course::Turn(from, to) => transform.rotation = from.slerp(to, way).normalize(),
            Course::Spin(from, angles) => transform.rotation = spun(from, angles * way),
            Course::Field(_) => {}
        }
    }
}

/// In the order of the fields' names.
pub(super) fn numbers_in(mut value: Value) -> Vec<f64> {
    let mut numbers = Vec::new();
    value.walk_mut(&mut |part| numbers.extend(part.as_f64()));
    numbers
}

/// `None` if the two ends are not made of the same numbers, as when only one is an empty option.
fn between(field: &ComponentField, from: &[f64], to: &Literal, way: f64) -> Option<Value> {
    let mut value = field.path().convert(&to.to_value()).ok()?;
    let shape = field.path().shape().id;
    match (from, &numbers_in(value.clone())[..]) {
        (from, to) if from.len() != to.len() || from.is_empty() => return None,
        (&[w, x, y, z], &[to_w, to_x, to_y, to_z]) if shape == Quat::SHAPE.id || shape == DQuat::SHAPE.id => {
            let to = DQuat::from_xyzw(to_x, to_y, to_z, to_w);
            return Some(Value::of(&DQuat::from_xyzw(x, y, z, w).slerp(to, way).normalize()));
        }
        (&[nanoseconds, seconds], &[to_nanoseconds, to_seconds]) if shape == Duration::SHAPE.id => {
            let (from, to) = (seconds + nanoseconds * 1e-9, to_seconds + to_nanoseconds * 1e-9);
            return Some(Value::of(&Duration::try_from_secs_f64(from + (to - from) * way).ok()?));
        }
        _ => {}
    }
    let mut from = from.iter();
    let mut blend = |to: f64| from.next().map_or(to, |from| from + (to - from) * way);
    value.walk_mut(&mut |part| match part {
        Value::Float(number) => *number = blend(*number),
        Value::Int(number) => *number = blend(*number as f64).round() as i128,
        _ => {}
    });
    Some(value)
}

/// Advances each [`Tween`]. A transform changes here, and any other field when the world next settles.
#[system(stage = Animation)]
pub mod run_tweens {
    use super::*;

    struct Outputs {
        tweens: Required<RunningTweens>,
        transform: Optional<Transform>,
    }

    fn update(outputs: &mut Outputs, cx: &mut Context) {
        if outputs.tweens.0.is_empty() {
            return;
        }
        outputs.tweens.0.retain(|running| {
            let (elapsed, tween) = (cx.time().elapsed().saturating_sub(running.started), &running.tween);
            let is_over = elapsed >= tween.duration;
            let way = if is_over { 1.0 } else { tween.easing.at(elapsed.div_duration_f32(tween.duration)) };
            match (&tween.goal, &running.course, &mut outputs.transform) {
                (Goal::Field(..), ..) if is_over => finish_later(running.clone(), cx),
                (Goal::Field(field, to), Course::Field(from), _) => {
                    if let Some((value, field)) = between(field, from, to, way.into()).zip(Some(field.clone())) {
                        // An easing that overshoots may leave the field's limits for a while. The end is reported.
                        cx.apply(cx.entity(), move |world, target| _ = field.set(world, target, value));
                    }
                }
                (.., Some(transform)) => running.place(transform, way),
                _ => {}
            }
            !is_over
        });
    }

    fn finish_later(running: Running, cx: &mut Context) {
        cx.apply(cx.entity(), move |world, target| {
            if let Err(error) = running.finish(world, target) {
                world.report(format!("a tween of `{}` could not finish: {error}", world.path(target)));
            }
        });
    }
}
