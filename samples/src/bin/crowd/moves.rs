//! The figure's clips, each a loop sampled from a few sine waves.

use std::f32::consts::{PI, TAU};

use leveret::assets::{Channel, ClipError};
use leveret::prelude::*;

use crate::figure::HIPS;

/// Metres a second, at which the feet do not slide.
pub const WALKING_SPEED: f32 = 0.85;
const KEYS: u32 = 16;
/// The ending of each side's bones, and the sign of its X.
const SIDES: [(&str, f32); 2] = [("l", -1.0), ("r", 1.0)];

/// The channels of a clip, each a function of an angle that goes round once.
struct Cycle {
    seconds: f32,
    channels: Vec<Channel>,
}

impl Cycle {
    fn new(seconds: f32, hips: impl Fn(f32) -> Vec3) -> Self {
        let channels = vec![Channel::translation("hips", keys(seconds, |phase| HIPS + hips(phase)))];
        Self { seconds, channels }
    }

    /// The angles are about X, which swings a limb forward, then Y and Z.
    fn turn(&mut self, bone: &str, angles: impl Fn(f32) -> [f32; 3]) {
        let rotation =
            |[x, y, z]: [f32; 3]| Quat::from_rotation_z(z) * Quat::from_rotation_y(y) * Quat::from_rotation_x(x);
        self.channels.push(Channel::rotation(bone, keys(self.seconds, |phase| rotation(angles(phase)))));
    }

    fn rest_arm(&mut self, (side, x): (&str, f32)) {
        self.turn(&format!("arm.{side}"), |phase| [0.05 * phase.sin(), 0.0, x * (0.2 + 0.03 * (2.0 * phase).sin())]);
        self.turn(&format!("forearm.{side}"), |_| [0.25, 0.0, 0.0]);
    }
}

fn keys<T>(seconds: f32, value: impl Fn(f32) -> T) -> impl Iterator<Item = (f32, T)> {
    (0..=KEYS).map(|key| key as f32 / KEYS as f32).map(move |share| (share * seconds, value(share * TAU)))
}

pub fn walk() -> Result<Clip, ClipError> {
    let mut cycle = Cycle::new(1.0, |phase| Vec3::Y * 0.022 * ((2.0 * phase).cos() - 1.0));
    cycle.turn("chest", |phase| [-0.08, 0.18 * phase.sin(), 0.0]);
    cycle.turn("head", |phase| [0.08, -0.14 * phase.sin(), 0.04 * phase.cos()]);
    for ((side, x), lag) in SIDES.into_iter().zip([0.0, PI]) {
        let swing = |phase: f32| (phase + lag).sin();
        let lift = |phase: f32| (phase + lag + 0.4).cos().max(0.0);
        cycle.turn(&format!("thigh.{side}"), |phase| [0.5 * swing(phase) + 0.25 * lift(phase), 0.0, 0.0]);
        cycle.turn(&format!("shin.{side}"), |phase| [-lift(phase), 0.0, 0.0]);
        cycle.turn(&format!("foot.{side}"), |phase| [0.3 * lift(phase) - 0.2 * swing(phase), 0.0, 0.0]);
        cycle.turn(&format!("arm.{side}"), |phase| [-0.6 * swing(phase), 0.0, x * 0.2]);
        cycle.turn(&format!("forearm.{side}"), |phase| [0.5 - 0.3 * swing(phase), 0.0, 0.0]);
    }
    Clip::new(cycle.channels)
}

pub fn idle() -> Result<Clip, ClipError> {
    let mut cycle = Cycle::new(4.0, |phase| Vec3::X * 0.012 * phase.sin());
    cycle.turn("chest", |phase| [0.03 * (2.0 * phase).sin(), 0.1 * phase.cos(), 0.04 * phase.sin()]);
    cycle.turn("head", |phase| [0.06 * (2.0 * phase).cos(), 0.5 * phase.cos(), 0.0]);
    SIDES.into_iter().for_each(|side| cycle.rest_arm(side));
    Clip::new(cycle.channels)
}

pub fn wave() -> Result<Clip, ClipError> {
    let mut cycle = Cycle::new(0.7, |phase| Vec3::X * 0.01 * phase.sin());
    cycle.turn("chest", |phase| [0.05, 0.0, 0.14 + 0.04 * phase.sin()]);
    cycle.turn("head", |phase| [0.15, 0.0, 0.12 - 0.05 * phase.sin()]);
    cycle.turn("arm.r", |phase| [0.2, 0.0, 2.05 + 0.15 * phase.sin()]);
    cycle.turn("forearm.r", |phase| [0.0, 0.0, 0.4 + 0.5 * (phase - 0.6).sin()]);
    cycle.rest_arm(SIDES[0]);
    Clip::new(cycle.channels)
}
