//! A third-person camera that keeps out of walls.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use leveret_core::StepMotion;
use leveret_core::prelude::*;

use crate::refusal::{Cause, accepts, check_length, check_range};
use crate::{Layers, Mask, Probe, Shape, Space};

/// A target that moves further than this in one frame, and further than the camera is from it, has been teleported.
const LONGEST_GLIDE: f32 = 3.0;

/// Places its entity behind a target, looking at it, and brings it in whenever something is between them.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Transform))]
#[non_exhaustive]
pub struct FollowCamera {
    /// What it follows. While that is dead or has no transform, it watches where it last was.
    pub target: Entity,
    /// From the target to the point that it looks at. It turns with `yaw`, so X looks over a shoulder.
    pub offset: Vec3,
    /// How far back it is when nothing is in the way.
    #[data(range(0.0, 1e4))]
    pub distance: f32,
    /// Radians to the left of looking along -Z.
    pub yaw: f32,
    /// Radians above looking level.
    pub pitch: f32,
    /// The least `pitch` that [`orbit`](Self::orbit) goes to.
    #[data(range(-FRAC_PI_2, FRAC_PI_2))]
    pub min_pitch: f32,
    /// The greatest `pitch` that [`orbit`](Self::orbit) goes to.
    #[data(range(-FRAC_PI_2, FRAC_PI_2))]
    pub max_pitch: f32,
    /// How far it keeps from walls. It should reach the corners of the near plane.
    #[data(range(0.01, 100.0))]
    pub radius: f32,
    /// The seconds by which it trails the target, which smooths stairs and jumps.
    #[data(range(0.0, 100.0))]
    pub smoothing: f32,
    /// The seconds in which it goes about two thirds of the way back out, once nothing is in the way.
    #[data(range(0.0, 100.0))]
    pub recovery: f32,
    /// The layers that it keeps out of.
    pub mask: Mask,
    #[data(internal)]
    trail: Option<Trail>,
    /// A target that is not itself moved in steps, and the nearest entity above it that is.
    #[data(internal)]
    mount: Option<(Entity, Entity)>,
    #[data(skip)]
    is_refused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Data)]
struct Trail {
    /// Where the target was last drawn.
    target: Vec3,
    /// From there to where the camera has followed it to.
    lag: Vec3,
    /// How much nearer than `distance` it is.
    shortfall: f32,
}

impl Default for FollowCamera {
    fn default() -> Self {
        Self::new(Entity::NONE)
    }
}

impl FollowCamera {
    /// A camera five metres behind the head of a person whose origin is at their feet.
    pub const fn new(target: Entity) -> Self {
        Self {
            target,
            offset: Vec3::new(0.0, 1.5, 0.0),
            distance: 5.0,
            yaw: 0.0,
            pitch: -0.3,
            min_pitch: -1.4,
            max_pitch: 1.0,
            radius: 0.25,
            smoothing: 0.08,
            recovery: 0.3,
            mask: Mask::All,
            trail: None,
            mount: None,
            is_refused: false,
        }
    }

    /// Turns its view left and up by so many radians, as far as its limits allow. A turn that is not finite is ignored.
    pub fn orbit(&mut self, left: f32, up: f32) {
        let [left, up] = [left, up].map(|angle| if angle.is_finite() { angle } else { 0.0 });
        self.yaw = (self.yaw + left + PI).rem_euclid(TAU) - PI;
        self.pitch = (self.pitch + up).max(self.min_pitch).min(self.max_pitch);
    }

    /// The level direction in which it looks: where "forward" on a stick should walk.
    pub fn forward(&self) -> Vec3 {
        Quat::from_rotation_y(self.yaw) * Vec3::NEG_Z
    }

    /// The level direction to its right.
    pub fn right(&self) -> Vec3 {
        Quat::from_rotation_y(self.yaw) * Vec3::X
    }

    /// Has it take its place in the next frame with no smoothing.
    pub fn cut(&mut self) {
        self.trail = None;
    }

    fn check(&self, layers: Option<&Layers>) -> Result<(), Cause> {
        check_length("offset's length", self.offset, 1e4)?;
        check_range("distance", self.distance, 0.0..=1e4)?;
        check_range("yaw", self.yaw, -1e6..=1e6)?;
        check_range("pitch", self.pitch, -1e6..=1e6)?;
        check_range("radius", self.radius, 0.01..=100.0)?;
        check_range("smoothing", self.smoothing, 0.0..=100.0)?;
        check_range("recovery", self.recovery, 0.0..=100.0)?;
        Layers::check(layers, &self.mask)
    }

    /// Follows a target that is now at `target`, and gives the camera's place in the world.
    fn follow(&mut self, target: Vec3, body: Entity, space: &Space, dt: f32) -> Affine3A {
        let glides = |trail: &Trail| trail.target.distance(target) <= self.distance.max(LONGEST_GLIDE);
        let mut trail = self.trail.filter(glides).unwrap_or(Trail { target, lag: Vec3::ZERO, shortfall: 0.0 });
        // Exact for a target that moved evenly through the frame, so it trails as far at any frame rate.
        let kept = left_after(dt, self.smoothing);
        let lost = if dt > 0.0 { (1.0 - kept) * self.smoothing / dt } else { kept };
        trail.lag = trail.lag * kept - (target - trail.target) * lost;

        let heading = Quat::from_rotation_y(self.yaw);
        let rotation = heading * Quat::from_rotation_x(self.pitch);
        let ball = Probe::overlap(Shape::Sphere { radius: self.radius }, target + Vec3::Y * self.offset.y);
        let mut ball = Ball { probe: ball.with_mask(self.mask.clone()).ignoring(body), space };
        ball.get_clear();
        // Trailing, or looking over a shoulder, must not take the point that it looks at into a wall either.
        let (aside, length) = (trail.lag + heading * self.offset.with_y(0.0)).normalize_and_length();
        let room = ball.room(aside, length);
        ball.probe.origin += aside * room;
        let back = rotation * Vec3::Z;
        let needed = self.distance - ball.room(back, self.distance);
        let eased = needed + (trail.shortfall - needed).max(0.0) * left_after(dt, self.recovery);
        trail.shortfall = eased.min(self.distance);

        self.trail = Some(Trail { target, ..trail });
        Affine3A::from_rotation_translation(rotation, ball.probe.origin + back * (self.distance - trail.shortfall))
    }
}

/// The share of a gap that is left after `dt` of closing it with this time constant.
fn left_after(dt: f32, seconds: f32) -> f32 {
    if seconds > 0.0 { (-dt / seconds).exp() } else { 0.0 }
}

/// The room that the camera takes up.
struct Ball<'a> {
    probe: Probe,
    space: &'a Space,
}

impl Ball<'_> {
    /// Kept from what it meets, so that the next sweep does not start in contact.
    const GAP: f32 = 0.005;

    fn get_clear(&mut self) {
        for _ in 0..3 {
            let Some(hit) = self.space.first(&self.probe) else { break };
            self.probe.origin += hit.normal * (hit.depth + Self::GAP);
        }
    }

    /// How much of `distance` it could go.
    fn room(&mut self, direction: Vec3, distance: f32) -> f32 {
        if distance < 1e-5 {
            return 0.0;
        }
        (self.probe.direction, self.probe.distance) = (direction, distance + Self::GAP);
        self.space.first(&self.probe).map_or(distance, |hit| (hit.distance - Self::GAP).max(0.0))
    }
}

/// Places each follow camera, once all that it could follow has moved.
#[system(stage = Presentation)]
pub mod follow_targets {
    use super::*;

    struct Inputs {
        parent: Optional<WorldTransform, FromParents>,
        carried: Optional<StepMotion, FromParents>,
        carrier: Optional<WorldTransform, FromParentWith<StepMotion>>,
        placements: Lookup<WorldTransform>,
        motions: Lookup<StepMotion>,
        space: Res<Space>,
        layers: Option<Res<Layers>>,
    }

    struct Outputs {
        camera: Required<FollowCamera>,
        transform: Required<Transform>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (camera, time) = (&mut *outputs.camera, cx.time());
        if !accepts("FollowCamera", camera.check(inputs.layers), &mut camera.is_refused, cx) {
            return;
        }
        let drawn = |placement: &WorldTransform, mover: Option<(&StepMotion, &WorldTransform)>| {
            mover.map_or(Affine3A::IDENTITY, |(motion, mover)| motion.correction(mover, time)) * placement.affine()
        };
        let mover = camera.mount.filter(|(target, _)| *target == camera.target).map_or(camera.target, |mount| mount.1);
        let target = (inputs.placements.get(camera.target))
            .map(|target| drawn(target, inputs.motions.get(mover).zip(inputs.placements.get(mover))).translation.into())
            .filter(|target: &Vec3| target.is_finite());
        let Some(target) = target.or(camera.trail.map(|trail| trail.target)) else { return };

        // Real time, so that it can still be turned about a paused game.
        let placement = camera.follow(target, mover, inputs.space, time.real_dt());
        let parent = inputs.parent.map(|parent| drawn(parent, inputs.carried.zip(inputs.carrier)));
        let local = parent.map_or(placement, |parent| parent.inverse() * placement);
        if local.is_finite() {
            outputs.transform.set_if_different(Transform::from_affine(local));
        }
    }

    /// A system cannot see another entity's ancestors, so a command looks for them, in time for `late_update`.
    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let target = outputs.camera.target;
        if inputs.motions.get(target).is_none() || outputs.camera.mount.is_some() {
            cx.apply(cx.entity(), move |world, entity| {
                let mover = world.provider::<StepMotion, FromSelfOrParents>(target).filter(|&mover| mover != target);
                if let Some(camera) = world.get_mut::<FollowCamera>(entity) {
                    camera.mount = mover.map(|mover| (target, mover));
                }
            });
        }
    }
}
