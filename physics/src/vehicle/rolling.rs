//! The step of one wheel: it finds the ground, and pushes that and the chassis apart.

use std::f32::consts::TAU;

use leveret_core::prelude::*;

use super::layout::{Layout, Present};
use super::suspension::Suspension;
use super::tyre::Tyre;
use super::{Vehicle, VehicleControls, VehicleState, Wheel, WheelState};
use crate::refusal::{Cause, accepts};
use crate::{Body, BodyKind, BodyState, Collider, Force, Gravity, Hit, Layers, Probe, Space, Wake};

/// The cosine of the steepest ground that a wheel stands on, seen from the wheel.
const STEEPEST: f32 = 0.25;
/// Metres a second below which a vehicle is at rest.
const STILL: f32 = 0.02;
/// A change in a wheel's load by this part wakes its vehicle.
const NOTICED_LOAD: f32 = 0.05;
/// Litter that took a whole wheel's load would be shot away.
const MOST_GROUND_ACCELERATION: f32 = 200.0;
/// How fast a wheel in the air takes up the speed that the controls ask for, per second.
const FREE_SPIN_RATE: f32 = 1.5;

#[system(stage = Last)]
pub(crate) mod roll_wheels {
    use super::*;

    struct Inputs {
        wheel: Required<Wheel>,
        placement: Required<WorldTransform>,
        vehicle: Optional<Vehicle, FromParentWith<Body>>,
        controls: Optional<VehicleControls, FromParentWith<Body>>,
        chassis: Optional<VehicleState, FromParentWith<Body>>,
        chassis_placement: Optional<WorldTransform, FromParentWith<Body>>,
        colliders: Lookup<Collider>,
        space: Res<Space>,
        gravity: Option<Res<Gravity>>,
        layers: Option<Res<Layers>>,
    }

    struct Outputs {
        state: Required<WheelState>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let mut state = *outputs.state;
        let axes = inputs.placement.affine().matrix3;
        let scale = Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        let verdict = (inputs.wheel.check(inputs.placement.translation(), scale, inputs.layers))
            .and(inputs.vehicle.map(|_| ()).ok_or(Cause::NoVehicle));
        if !accepts("Wheel", verdict, &mut state.is_refused, cx) {
            state = WheelState { drop: state.drop, is_refused: true, ..WheelState::default() };
        } else if let Some(corner) = corner(inputs, scale.y, cx.dt()) {
            let ground = corner.find_ground(inputs.space, &mut state).and_then(|hit| {
                let friction = inputs.colliders.get(hit.collider)?.friction;
                // A friction that physics has refused gives no grip.
                let friction = if (0.0..=1e3).contains(&friction) { friction } else { 0.0 };
                Some(Ground { hit, friction, body: inputs.space.body(hit.body)? })
            });
            let (&Wheel { steered, driven, .. }, forward) = (inputs.wheel, corner.chassis.rotation * Vec3::NEG_Z);
            let speed = ground.as_ref().map(|ground| corner.velocity_over(ground, ground.hit.point).dot(forward));
            cx.send(corner.body, Present { mount: corner.mount, steered, driven, speed });
            match ground {
                Some(ground) => corner.stand_on(&ground, &mut state, cx),
                None => corner.hang(&mut state, cx),
            }
            state.roll_angle = (state.roll_angle + state.spin * cx.dt()) % TAU;
        }
        outputs.state.set_if_different(state);
    }

    fn corner<'a>(inputs: &'a Inputs, scale: f32, dt: f32) -> Option<Corner<'a>> {
        let state = inputs.chassis?;
        let (body, chassis) = (state.body?, inputs.space.body(state.body?)?);
        // By way of the chassis, since `Space` has not yet seen a transform that the game has just written.
        let (_, rotation, origin) = inputs.chassis_placement?.affine().to_scale_rotation_translation();
        let mount = rotation.inverse() * (inputs.placement.translation() - origin);
        let axis = |axis| chassis.rotation * rotation.inverse() * inputs.placement.affine().transform_vector3(axis);
        let (vehicle, controls) = match state.is_refused {
            true => Default::default(),
            false => (*inputs.vehicle?, inputs.controls?.clamped()),
        };
        let corner = Corner {
            wheel: inputs.wheel,
            vehicle,
            controls,
            layout: state.layout,
            steer_angle: state.steer_angle,
            speed: state.speed,
            body,
            chassis,
            mount,
            up: axis(Vec3::Y).try_normalize()?,
            forward: axis(Vec3::NEG_Z).try_normalize()?,
            scale,
            gravity: inputs.space.gravity(inputs.gravity),
            dt,
        };
        mount.is_finite().then_some(corner)
    }
}

/// A wheel, with all that it inherits.
struct Corner<'a> {
    wheel: &'a Wheel,
    vehicle: Vehicle,
    controls: VehicleControls,
    layout: Layout,
    steer_angle: f32,
    speed: f32,
    body: Entity,
    chassis: BodyState,
    mount: Vec3,
    up: Vec3,
    forward: Vec3,
    scale: f32,
    gravity: f32,
    dt: f32,
}

struct Ground {
    hit: Hit,
    body: BodyState,
    friction: f32,
}

impl Corner<'_> {
    fn radius(&self) -> f32 {
        self.wheel.radius * self.scale
    }

    fn travel(&self) -> f32 {
        self.wheel.travel * self.scale
    }

    fn is_locked(&self) -> bool {
        self.controls.handbrake && (!self.wheel.steered || self.layout.fixed == 0)
    }

    fn throttle(&self) -> f32 {
        if self.wheel.driven { self.controls.throttle } else { 0.0 }
    }

    fn velocity_over(&self, ground: &Ground, point: Vec3) -> Vec3 {
        self.chassis.velocity_at(point) - ground.body.velocity_at(ground.hit.point)
    }

    /// This wheel's share of the mass that a push between the chassis at `point` and the ground meets.
    fn pair_mass(&self, ground: &Ground, point: Vec3, direction: Vec3) -> f32 {
        let masses = [self.chassis.mass_at(point, direction), ground.body.mass_at(ground.hit.point, direction)];
        (masses[0].recip() + masses[1].recip()).recip() / self.layout.wheels as f32
    }

    fn find_ground(&self, space: &Space, state: &mut WheelState) -> Option<Hit> {
        let steer_angle = self.layout.steer_angle_at(self.mount, self.steer_angle);
        state.steer_angle = if self.wheel.steered { steer_angle } else { 0.0 };
        let origin = self.chassis.position + self.chassis.rotation * self.mount;
        let ray = Probe::ray(origin, -self.up, self.travel() + self.radius());
        let hit = space.first(&ray.ignoring(self.body).with_mask(self.wheel.mask.clone()));
        hit.filter(|hit| hit.normal.dot(self.up) > STEEPEST)
    }

    fn hang(&self, state: &mut WheelState, cx: &mut Context) {
        if state.ground.is_some() || self.throttle() != 0.0 {
            cx.send(self.body, Wake);
        }
        let free_spin = self.vehicle.speed_limit(self.throttle()) * self.throttle().abs() / self.radius();
        let spin = state.spin + (free_spin - state.spin) * (FREE_SPIN_RATE * self.dt).min(1.0);
        state.spin = if self.is_locked() || self.controls.brake > 0.0 || spin.abs() < STILL { 0.0 } else { spin };
        (state.ground, state.load, state.drop) = (None, 0.0, self.wheel.travel);
        (state.strain, state.is_skidding) = (Vec2::ZERO, false);
    }

    fn stand_on(&self, ground: &Ground, state: &mut WheelState, cx: &mut Context) {
        let (Hit { point, normal, distance, .. }, before) = (ground.hit, *state);
        let heading = Quat::from_axis_angle(self.up, -state.steer_angle) * self.forward;
        let ahead = heading.reject_from_normalized(normal).normalize_or_zero();
        let right = ahead.cross(normal);
        // Tyres push from above the ground, which tips the chassis less.
        let height = (self.chassis.center_of_mass - point).dot(normal).max(0.0);
        let push_point = point + normal * height * (1.0 - self.vehicle.lean);
        let velocity = self.velocity_over(ground, push_point);
        let slip = Vec2::new(velocity.dot(right), velocity.dot(ahead));
        let (drop, closing_speed) = (distance - self.radius(), -velocity.dot(normal) / normal.dot(self.up));

        state.ground = Some(ground.hit);
        // It is seen after the step, so it is shown where it will be by then.
        state.drop = ((drop - closing_speed * self.dt) / self.scale).clamp(0.0, self.wheel.travel);
        state.spin = if self.is_locked() { 0.0 } else { slip.y / self.radius() };
        if self.chassis.kind != BodyKind::Dynamic || self.layout.wheels == 0 {
            return;
        }

        state.load = self.suspension(ground).load(drop, closing_speed, self.dt);
        let mass = self.pair_mass(ground, push_point, right).min(self.pair_mass(ground, push_point, ahead));
        let traction = self.tyre(slip, mass, state.load, ground.friction).traction(state.strain, self.dt);
        (state.strain, state.is_skidding) = (traction.strain, traction.is_skidding);

        let ground_speed = ground.body.velocity_at(point).length();
        let is_parked = self.controls.throttle == 0.0
            && !state.is_skidding
            && velocity.length() < STILL
            && ground_speed <= if ground.body.kind == BodyKind::Dynamic { STILL } else { 0.0 }
            && (state.load - before.load).abs() <= NOTICED_LOAD * before.load;
        if is_parked && self.chassis.is_asleep {
            // Compared with how it fell asleep, even a slow change is noticed in the end.
            *state = WheelState { spin: 0.0, ..before };
        }

        let force = normal * state.load + right * traction.force.x + ahead * traction.force.y;
        cx.send(self.body, push(&self.chassis, force, push_point, is_parked));
        if ground.body.kind == BodyKind::Dynamic {
            let reaction = -force.clamp_length_max(MOST_GROUND_ACCELERATION * ground.body.mass);
            cx.send(ground.hit.body, push(&ground.body, reaction, point, is_parked));
        }
    }

    fn suspension(&self, ground: &Ground) -> Suspension {
        let (Hit { point, normal, .. }, wheels) = (ground.hit, self.layout.wheels as f32);
        Suspension {
            travel: self.travel(),
            stiffness: self.wheel.stiffness,
            damping_ratio: self.wheel.damping,
            gravity: self.gravity,
            carried_mass: self.chassis.mass / wheels,
            corner_mass: self.chassis.mass_at(point, normal) / wheels,
            pair_mass: self.pair_mass(ground, point, normal),
        }
    }

    fn tyre(&self, slip: Vec2, mass: f32, load: f32, friction: f32) -> Tyre {
        let braking = self.vehicle.braking(self.chassis.mass, self.controls.brake) / self.layout.wheels as f32;
        Tyre {
            slip,
            mass,
            fresh_tread: 1.5 * self.radius(),
            grip: self.wheel.grip * friction * load,
            thrust: self.vehicle.thrust(self.chassis.mass, self.throttle(), self.speed)
                / self.layout.driven.max(1) as f32,
            resistance: (!self.is_locked()).then_some(braking + self.wheel.rolling_resistance * load),
        }
    }
}

/// A force at a point, as a push and a twist. Those stay right if the body is teleported before they act.
fn push(body: &BodyState, force: Vec3, point: Vec3, gentle: bool) -> Force {
    let mut push = Force::linear(force);
    (push.angular, push.gentle) = ((point - body.center_of_mass).cross(force), gentle);
    push
}
