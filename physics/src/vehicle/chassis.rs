//! The body that wheels carry: its engine, brakes and steering.

use leveret_core::prelude::*;

use super::layout::{Layout, Present};
use crate::refusal::{Cause, MAX_FORCE, MAX_SPEED, accepts, check_range};
use crate::{Body, Space, Wake};

/// Makes a dynamic [`Body`] the chassis of the [`Wheel`](super::Wheel)s below it. Its forward is -Z.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[component(requires(Body, VehicleControls), owns(VehicleState))]
#[non_exhaustive]
pub struct Vehicle {
    /// Newtons at full throttle, shared by the driven wheels. Without this it is 5 for each kilogram.
    #[data(positive_or_zero)]
    pub engine_force: Option<f32>,
    /// Newtons at full brake, shared by all wheels. Without this it is 15 for each kilogram.
    #[data(positive_or_zero)]
    pub brake_force: Option<f32>,
    /// Metres a second. The engine fades over the last tenth.
    #[data(positive)]
    pub top_speed: f32,
    /// The same, backwards.
    #[data(positive)]
    pub reverse_speed: f32,
    /// Radians at full lock, for a wheel on the centre line.
    #[data(range(0.0, 1.5))]
    pub max_steer: f32,
    /// Radians a second that the steering turns.
    #[data(positive)]
    pub steer_speed: f32,
    /// The sideways acceleration that full lock asks for. At speed, the lock is narrowed to keep within it.
    #[data(positive)]
    pub max_cornering: f32,
    /// How much its tyres tip it: 1 as in life, and 0 not at all.
    #[data(range(0.0, 1.0))]
    pub lean: f32,
}

impl Default for Vehicle {
    fn default() -> Self {
        Self {
            engine_force: None,
            brake_force: None,
            top_speed: 30.0,
            reverse_speed: 8.0,
            max_steer: 0.6,
            steer_speed: 2.5,
            max_cornering: 8.0,
            lean: 0.4,
        }
    }
}

impl Vehicle {
    /// Sets [`engine_force`](Self::engine_force).
    #[must_use]
    pub const fn with_engine_force(self, newtons: f32) -> Self {
        Self { engine_force: Some(newtons), ..self }
    }

    /// Sets [`brake_force`](Self::brake_force).
    #[must_use]
    pub const fn with_brake_force(self, newtons: f32) -> Self {
        Self { brake_force: Some(newtons), ..self }
    }

    /// Sets [`top_speed`](Self::top_speed).
    #[must_use]
    pub const fn with_top_speed(self, top_speed: f32) -> Self {
        Self { top_speed, ..self }
    }

    /// The newtons that the engine gives while the vehicle goes forward at `speed`.
    pub(super) fn thrust(&self, mass: f32, throttle: f32, speed: f32) -> f32 {
        let headroom = 1.0 - speed / self.speed_limit(throttle);
        self.engine_force.unwrap_or(5.0 * mass) * throttle * (10.0 * headroom).clamp(0.0, 1.0)
    }

    /// Negative in reverse.
    pub(super) fn speed_limit(&self, throttle: f32) -> f32 {
        if throttle < 0.0 { -self.reverse_speed } else { self.top_speed }
    }

    pub(super) fn braking(&self, mass: f32, brake: f32) -> f32 {
        self.brake_force.unwrap_or(15.0 * mass) * brake
    }

    fn lock_at(&self, speed: f32, wheelbase: f32) -> f32 {
        self.max_steer.min((self.max_cornering * wheelbase).atan2(speed * speed))
    }

    fn check(&self) -> Result<(), Cause> {
        check_range("engine force", self.engine_force.unwrap_or_default(), 0.0..=MAX_FORCE)?;
        check_range("brake force", self.brake_force.unwrap_or_default(), 0.0..=MAX_FORCE)?;
        check_range("top speed", self.top_speed, 1e-3..=MAX_SPEED)?;
        check_range("reverse speed", self.reverse_speed, 1e-3..=MAX_SPEED)?;
        check_range("most steer", self.max_steer, 0.0..=1.5)?;
        check_range("steering speed", self.steer_speed, 1e-3..=1e6)?;
        check_range("most cornering", self.max_cornering, 1e-3..=1e6)?;
        check_range("lean", self.lean, 0.0..=1.0)
    }
}

/// What the driver of a [`Vehicle`] is doing. It holds until it is written again, and is clamped to its ranges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Component)]
#[non_exhaustive]
pub struct VehicleControls {
    /// From -1, full reverse, to 1.
    pub throttle: f32,
    /// From 0 to 1. The wheels keep turning, and so keep steering.
    pub brake: f32,
    /// From -1, full left, to 1.
    pub steer: f32,
    /// Locks the wheels that do not steer.
    pub handbrake: bool,
}

impl VehicleControls {
    pub(super) fn clamped(self) -> Self {
        let (throttle, steer) = (self.throttle.clamp(-1.0, 1.0), self.steer.clamp(-1.0, 1.0));
        Self { throttle, steer, brake: self.brake.clamp(0.0, 1.0), ..self }
    }

    fn check(&self) -> Result<(), Cause> {
        check_range("throttle", self.throttle, -1.0..=1.0)?;
        check_range("brake", self.brake, 0.0..=1.0)?;
        check_range("steer", self.steer, -1.0..=1.0)
    }
}

/// How a [`Vehicle`] is going. Each step writes it.
#[derive(Clone, Debug, Default, PartialEq, Component)]
#[data(internal)]
pub struct VehicleState {
    /// Metres a second over the ground, negative in reverse.
    #[data(read_only)]
    pub speed: f32,
    /// Radians to the right, for a wheel on the centre line.
    #[data(read_only)]
    pub steer_angle: f32,
    /// How many of its wheels are on the ground.
    #[data(read_only)]
    pub grounded_wheels: u32,
    pub(super) body: Option<Entity>,
    pub(super) layout: Layout,
    #[data(skip)]
    pub(super) is_refused: bool,
    roll_call: Vec<Present>,
    last_controls: VehicleControls,
}

#[system(stage = Last)]
pub(crate) mod steer_vehicles {
    use super::*;

    struct Inputs {
        vehicle: Required<Vehicle>,
        controls: Required<VehicleControls>,
        space: Res<Space>,
    }

    struct Outputs {
        state: Required<VehicleState>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (vehicle, controls, state) = (inputs.vehicle, inputs.controls.clamped(), &mut *outputs.state);
        let layout = Layout::of(&state.roll_call);
        let rolling_speeds = || state.roll_call.iter().filter_map(|wheel| wheel.speed);
        state.grounded_wheels = rolling_speeds().count() as u32;
        state.speed = match (state.grounded_wheels, inputs.space.body(cx.entity())) {
            (0, body) => body.map_or(0.0, |body| body.velocity.linear.dot(body.rotation * Vec3::NEG_Z)),
            (wheels, _) => rolling_speeds().sum::<f32>() / wheels as f32,
        };
        state.roll_call.clear();
        state.body = Some(cx.entity());

        // The game can write it, and a NaN would stay.
        if !state.steer_angle.is_finite() {
            state.steer_angle = 0.0;
        }
        let (name, verdict) = match vehicle.check() {
            Ok(()) => ("VehicleControls", controls.check()),
            refused => ("Vehicle", refused),
        };
        let controls = if accepts(name, verdict, &mut state.is_refused, cx) {
            let wanted = controls.steer * vehicle.lock_at(state.speed, layout.wheelbase);
            let reach = vehicle.steer_speed * cx.dt();
            state.steer_angle += (wanted - state.steer_angle).clamp(-reach, reach);
            controls
        } else {
            VehicleControls::default()
        };

        // A parked vehicle must notice that its brake is off, or that a wheel has gone.
        if controls != state.last_controls || layout.wheels < state.layout.wheels {
            cx.send(To::Itself, Wake);
        }
        (state.last_controls, state.layout) = (controls, layout);
    }

    fn on_present(outputs: &mut Outputs, wheel: &Present) {
        outputs.state.roll_call.push(*wheel);
    }
}
