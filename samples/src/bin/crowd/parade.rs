//! Rings of figures. In two of each three they walk, and in the third they stand and now and then wave.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use leveret::prelude::*;

use crate::figure::Figure;
use crate::moves::{self, WALKING_SPEED};

const FIRST_RING: f32 = 2.6;
/// Metres between rings, and between neighbours in one.
const SPACING: f32 = 1.25;
const COLORS: [u32; 8] = [0xff6b57, 0xffa53d, 0xffdc52, 0x8fd95a, 0x45d0c2, 0x5aa5ff, 0xa887ff, 0xff8fc4];

/// Goes round the middle of the square.
#[derive(Component)]
pub struct Walker {
    /// A negative one goes the other way.
    radians_a_second: f32,
}

#[derive(Component)]
pub struct Onlooker {
    is_waving: bool,
    /// Seconds until it changes its mind.
    patience: f32,
}

#[derive(Clone, Resource)]
pub struct Gestures {
    idle: Handle<Clip>,
    wave: Handle<Clip>,
}

/// Returns the radius of the last ring.
pub fn spawn(world: &mut World, count: u32) -> Result<f32, SetupError> {
    let (figure, walk) = (Figure::new()?, Handle::new(moves::walk()?));
    let gestures = Gestures { idle: Handle::new(moves::idle()?), wave: Handle::new(moves::wave()?) };
    world.insert_resource(gestures.clone());
    let mut random = Random::new(world.random().u64());
    let mut outermost = FIRST_RING;
    for (ring, radius, angle) in places().take(count as usize) {
        let (size, start) = (random.range(0.85..1.15), random.f32());
        let around = Quat::from_rotation_y(angle + random.range(-0.25..0.25) / radius);
        let position = around * Vec3::Z * (radius + random.range(-0.25..0.25));
        let place = |turn| {
            let transform = Transform::from_translation(position).with_scale(Vec3::splat(size));
            transform.with_rotation(around * Quat::from_rotation_y(turn))
        };
        let root = if ring % 3 == 0 {
            let onlooker = Onlooker { is_waving: random.chance(0.5), patience: random.range(0.0..4.0) };
            let motion = gestures.motion(&onlooker).with_start(start);
            world.spawn((onlooker, Animator::new(motion), place(PI + random.range(-0.6..0.6))))
        } else {
            let way = if ring % 3 == 1 { 1.0 } else { -1.0 };
            // Short legs take more steps to keep up.
            let motion = Motion::new(walk.clone()).with_start(start).with_speed(size.recip());
            let walker = Walker { radians_a_second: way * WALKING_SPEED / radius };
            world.spawn((walker, Animator::new(motion), place(-way * FRAC_PI_2)))
        };
        let color = Color::hex(COLORS[random.below(COLORS.len())]).lerp(Color::WHITE, random.range(0.0..0.15));
        figure.dress(world, root, color)?;
        outermost = radius;
    }
    Ok(outermost)
}

/// Each place's ring, radius and angle, from the middle outward. Each ring starts where the camera does.
fn places() -> impl Iterator<Item = (u32, f32, f32)> {
    (0..).flat_map(|ring| {
        let radius = FIRST_RING + ring as f32 * SPACING;
        let room = (TAU * radius / SPACING) as u32;
        let steps = (0..room).map(|place| place.div_ceil(2) as f32 * if place % 2 == 0 { 1.0 } else { -1.0 });
        steps.map(move |step| (ring, radius, step * TAU / room as f32))
    })
}

impl Gestures {
    fn motion(&self, onlooker: &Onlooker) -> Motion {
        Motion::new(if onlooker.is_waving { &self.wave } else { &self.idle }.clone())
    }
}

#[system]
pub mod walk {
    use super::*;

    pub struct Inputs {
        walker: Required<Walker>,
    }

    pub struct Outputs {
        transform: Required<Transform>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (turn, transform) =
            (Quat::from_rotation_y(inputs.walker.radians_a_second * cx.dt()), &mut *outputs.transform);
        transform.translation = turn * transform.translation;
        transform.rotation = (turn * transform.rotation).normalize();
    }
}

#[system]
pub mod watch {
    use super::*;

    pub struct Inputs {
        gestures: Res<Gestures>,
    }

    pub struct Outputs {
        onlooker: Required<Onlooker>,
        animator: Required<Animator>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let onlooker = &mut *outputs.onlooker;
        onlooker.patience -= cx.dt();
        if onlooker.patience < 0.0 {
            *onlooker = Onlooker { is_waving: !onlooker.is_waving, patience: cx.random().range(2.0..6.0) };
            outputs.animator.base_mut().cross_fade(inputs.gestures.motion(onlooker), 0.4);
        }
    }
}
