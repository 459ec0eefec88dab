//! A game with ground and a car, which fails on any fault that a test did not ask for.

#[path = "../shared/harness.rs"]
mod harness;

use std::ops::{Deref, DerefMut};

pub use harness::*;
pub use leveret_core::prelude::*;
pub use leveret_physics::Combine;
pub use leveret_physics::prelude::*;

pub const G: f32 = 9.81;
pub const MASS: f32 = 1000.0;
pub const WHEELBASE: f32 = 2.6;
/// Of a chassis whose springs are slack: the default wheel's radius and travel.
pub const FREE_HEIGHT: f32 = 0.65;
/// The default spring gives up a third of its travel.
pub const RIDE_HEIGHT: f32 = 0.55;

pub struct Track {
    harness: Harness,
    pub ground: Entity,
    pub car: Entity,
    /// Front left, front right, rear left, rear right.
    pub wheels: Vec<Entity>,
}

impl Track {
    /// Level ground, and a car of `MASS` with default wheels.
    pub fn new() -> Self {
        Self::with(MASS, Wheel::default())
    }

    pub fn with(mass: f32, wheel: Wheel) -> Self {
        let mut track = Self::empty(Settings::default().with_threads(1));
        track.add_car(mass, wheel, Vec3::Y * RIDE_HEIGHT);
        track
    }

    pub fn empty(settings: Settings) -> Self {
        let mut harness = Harness::with_physics(settings);
        let ground = harness.spawn(Body::STATIC);
        let slab = Collider::cuboid(Vec3::new(1000.0, 2.0, 1000.0));
        harness.spawn_child(ground, (Name::new("slab"), slab, Transform::from_xyz(0.0, -1.0, 0.0))).unwrap();
        Self { harness, ground, car: Entity::NONE, wheels: Vec::new() }
    }

    pub fn add_car(&mut self, mass: f32, wheel: Wheel, at: Vec3) {
        let body = (Body::DYNAMIC.with_mass(mass), Collider::cuboid(Vec3::new(1.8, 0.5, 4.0)));
        self.car = self.spawn((Name::new("car"), Vehicle::default(), body, Transform::from_translation(at)));
        self.wheels.clear();
        self.add_axle("front", -WHEELBASE / 2.0, wheel.clone().steered());
        self.add_axle("rear", WHEELBASE / 2.0, wheel);
    }

    pub fn add_axle(&mut self, name: &'static str, z: f32, wheel: Wheel) {
        let world = &mut self.harness;
        let axle = world.spawn_child(self.car, (Name::new(name), Transform::from_xyz(0.0, 0.0, z))).unwrap();
        for (name, x) in [("left", -0.8), ("right", 0.8)] {
            let wheel = (Name::new(name), wheel.clone(), Transform::from_xyz(x, 0.0, 0.0));
            self.wheels.push(world.spawn_child(axle, wheel).unwrap());
        }
    }

    pub fn set_friction(&mut self, friction: f32) {
        let slab = self.find_from(self.ground, "slab").unwrap();
        self.edit::<Collider>(slab).friction = friction;
    }

    /// Turns the ground and the car together.
    pub fn tilt(&mut self, rotation: Quat) {
        for entity in [self.ground, self.car] {
            let transform = self.edit::<Transform>(entity);
            (transform.translation, transform.rotation) = (rotation * transform.translation, rotation);
        }
    }

    /// Lets the springs settle, and then sends the car forward.
    pub fn launch(&mut self, speed: f32) {
        self.run(60);
        let car = self.car;
        self.edit::<Velocity>(car).linear = Vec3::NEG_Z * speed;
        self.run(1);
    }

    pub fn edit<T: Component>(&mut self, entity: Entity) -> &mut T {
        self.get_mut(entity).unwrap()
    }

    pub fn controls(&mut self) -> &mut VehicleControls {
        self.edit(self.car)
    }

    pub fn vehicle(&mut self) -> &mut Vehicle {
        self.edit(self.car)
    }

    pub fn wheel(&self, index: usize) -> WheelState {
        *self.get(self.wheels[index]).unwrap()
    }

    pub fn state(&self) -> &VehicleState {
        self.get(self.car).unwrap()
    }

    pub fn place(&self, entity: Entity) -> Vec3 {
        self.harness.position(entity)
    }

    pub fn position(&self) -> Vec3 {
        self.place(self.car)
    }

    pub fn velocity(&self) -> Velocity {
        *self.get(self.car).unwrap()
    }

    /// The cosine of its tilt.
    pub fn uprightness(&self) -> f32 {
        (self.get::<Transform>(self.car).unwrap().rotation * Vec3::Y).y
    }

    pub fn is_asleep(&self) -> bool {
        self.space().body(self.car).unwrap().is_asleep
    }
}

impl Deref for Track {
    type Target = Harness;

    fn deref(&self) -> &Harness {
        &self.harness
    }
}

impl DerefMut for Track {
    fn deref_mut(&mut self) -> &mut Harness {
        &mut self.harness
    }
}

#[track_caller]
pub fn assert_within_percent(actual: f32, expected: f32, percent: f32) {
    assert_close(actual, expected, expected.abs() * percent / 100.0);
}
