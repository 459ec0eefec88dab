//! One step of a character's own movement.

use leveret_core::prelude::*;

use super::capsule::Capsule;
use super::footing::Load;
use super::ground::Ground;
use super::push::push;
use super::slide::{Barriers, Obstacle, without_climbing};
use super::{Bumped, Footing, Jumped, Landed, flat};
use crate::BodyKind;

pub(super) struct Stride<'a> {
    pub(super) capsule: Capsule<'a>,
    pub(super) footing: &'a mut Footing,
    /// The level velocity that it wants.
    pub(super) wanted: Vec3,
    /// The strength of gravity, before the character's scale.
    pub(super) gravity: f32,
}

impl Stride<'_> {
    /// Gives where its feet end up.
    pub(super) fn take(mut self, cx: &mut Context) -> Vec3 {
        self.capsule.depenetrate();
        self.jump(cx);
        if self.footing.velocity.y > 0.0 && self.footing.is_grounded() {
            self.leave_ground(self.footing.drift.y.max(0.0), 0.0);
        }
        self.steer(cx.dt());
        match self.footing.ground {
            Some(ground) => self.walk(&ground, cx),
            None => self.fly(cx),
        }
        self.weigh(cx);
        self.capsule.feet
    }

    fn jump(&mut self, cx: &mut Context) {
        let Some((jump, waited)) = self.footing.jump.take() else { return };
        let character = self.capsule.character;
        if self.footing.is_grounded() || self.footing.grace > 0.0 {
            self.footing.velocity.y = jump.speed_under(self.gravity * character.gravity_scale);
            self.footing.grace = 0.0;
            cx.send(To::Itself, Jumped);
        } else if waited < character.jump_buffer {
            self.footing.jump = Some((jump, waited + cx.dt()));
        }
    }

    fn leave_ground(&mut self, lift: f32, grace: f32) {
        let footing = &mut *self.footing;
        footing.velocity.y += lift;
        (footing.ground, footing.drift.y, footing.grace) = (None, 0.0, grace);
    }

    fn steer(&mut self, dt: f32) {
        let (character, footing) = (self.capsule.character, &mut *self.footing);
        let acceleration = if footing.is_grounded() { character.acceleration } else { character.air_acceleration };
        let change = (self.wanted - flat(footing.velocity)).clamp_length_max(acceleration * dt);
        // Steering into a steep slope would let it hang there.
        let downhill = std::mem::take(&mut footing.downhill);
        footing.velocity += change - downhill * change.dot(downhill).min(0.0);
    }

    fn walk(&mut self, ground: &Ground, cx: &mut Context) {
        self.footing.velocity.y = 0.0;
        self.footing.ground = self.capsule.walk(self.footing.velocity * cx.dt(), ground);
        self.meet_obstacles(cx);
        if !self.footing.is_grounded() {
            // Nothing will carry it in this step.
            self.capsule.ride(flat(self.footing.drift) * cx.dt());
            self.leave_ground(self.footing.drift.y, self.capsule.character.coyote_time);
        }
    }

    fn fly(&mut self, cx: &mut Context) {
        let (character, dt) = (self.capsule.character, cx.dt());
        let before = self.footing.velocity.y;
        let after = (before - self.gravity * character.gravity_scale * dt).max(-character.max_fall_speed);
        self.footing.velocity.y = after;
        self.footing.grace = (self.footing.grace - dt).max(0.0);
        // The mean of the two makes a jump as high at any length of step.
        let motion = (self.footing.velocity + self.footing.drift).with_y((before + after) / 2.0) * dt;
        let met_floor = self.capsule.fly(motion);
        self.meet_obstacles(cx);
        let reach = self.capsule.skin / 2.0 + if met_floor { flat(motion).length() } else { 0.0 };
        if after > 0.0 {
            return;
        }
        match self.capsule.settle(reach) {
            Some(ground) => self.land(ground, after, cx),
            None => self.footing.downhill = flat(self.capsule.steep_slope.unwrap_or_default()).normalize_or_zero(),
        }
    }

    fn land(&mut self, ground: Ground, rise: f32, cx: &mut Context) {
        let body = self.capsule.around.space.body(ground.body);
        let speed = (body.map_or(0.0, |body| body.velocity_at(ground.point).y) - rise).max(0.0);
        cx.send(To::Itself, Landed { other: ground.collider, other_body: ground.body, speed });
        let footing = &mut *self.footing;
        (footing.ground, footing.has_just_landed) = (Some(ground), true);
        (footing.velocity.y, footing.load) = (0.0, Load { newtons: 0.0, rise });
    }

    /// Tells of them, pushes them, and loses the speed that they leave no room for.
    fn meet_obstacles(&mut self, cx: &mut Context) {
        let (obstacles, footing) = (&self.capsule.obstacles, &mut *self.footing);
        let arrival = footing.velocity + footing.drift;
        let mut strength = self.capsule.character.push_force * cx.dt();
        let mut barriers = Barriers::default();
        for (index, &Obstacle { hit, barrier }) in obstacles.iter().enumerate() {
            let Some(body) = self.capsule.around.space.body(hit.body) else { continue };
            let motion = body.velocity_at(hit.point);
            if obstacles[..index].iter().all(|earlier| earlier.hit.collider != hit.collider) {
                let (point, normal, speed) = (hit.point, hit.normal, (motion - arrival).dot(hit.normal).max(0.0));
                cx.send(To::Itself, Bumped { other: hit.collider, other_body: hit.body, point, normal, speed });
                // Pushing the raft that it stands on would be sailing by blowing.
                if footing.ground() != Some(hit.body)
                    && let Some(impulse) = push(&body, &hit, arrival, strength)
                {
                    strength -= impulse.linear.length();
                    cx.send(hit.body, impulse);
                }
            }
            if !footing.is_grounded() {
                footing.velocity += std::mem::take(&mut footing.drift);
                footing.velocity = without_climbing(barrier, footing.velocity);
            }
            // It keeps up with what is giving way, or it would stop and start behind a crate.
            match (motion - footing.drift).dot(barrier) {
                retreat if retreat < -1e-3 && body.kind != BodyKind::Static => {
                    footing.velocity += barrier * (retreat - footing.velocity.dot(barrier)).max(0.0);
                }
                _ => barriers.add(barrier),
            }
        }
        footing.velocity = barriers.clip(footing.velocity);
    }

    fn weigh(&mut self, cx: &mut Context) {
        let Some(ground) = self.footing.ground else { return };
        match self.capsule.around.space.body(ground.body).filter(|body| body.kind == BodyKind::Dynamic) {
            Some(body) => {
                let weight =
                    self.footing.load.press(self.capsule.character, &body, ground.point, self.gravity, cx.dt());
                cx.send(ground.body, weight);
            }
            None => self.footing.load = Load::default(),
        }
    }
}
