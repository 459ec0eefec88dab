//! A game with physics that logs contacts, and fails on any fault that a test did not ask for.

#[path = "../shared/harness.rs"]
mod harness;

pub use harness::*;
pub use leveret_core::prelude::*;
pub use leveret_physics::prelude::*;

#[derive(Default, Resource)]
struct Log {
    began: Vec<(Entity, ContactBegan)>,
    ended: Vec<(Entity, ContactEnded)>,
}

#[system]
mod log_contacts {
    use super::*;

    struct Inputs {
        _anything: Required<Transform>,
    }

    struct Outputs {
        log: Res<Log>,
    }

    fn on_began(outputs: &mut Outputs, contact: &ContactBegan, cx: &mut Context) {
        outputs.log.began.push((cx.entity(), *contact));
    }

    fn on_ended(outputs: &mut Outputs, contact: &ContactEnded, cx: &mut Context) {
        outputs.log.ended.push((cx.entity(), *contact));
    }
}

pub type Rig = Harness;

impl Rig {
    pub fn new() -> Self {
        Self::with_threads(1)
    }

    pub fn with_threads(threads: usize) -> Self {
        Self::with_settings(Settings::default().with_threads(threads))
    }

    pub fn with_settings(settings: Settings) -> Self {
        let mut rig = Self::with_physics(settings);
        rig.insert_resource(Log::default());
        rig.game.add_system(log_contacts);
        rig
    }

    pub fn weightless() -> Self {
        let mut rig = Self::new();
        rig.insert_resource(Gravity(Vec3::ZERO));
        rig
    }

    /// A static slab whose top is at zero.
    pub fn floor(&mut self) -> Entity {
        self.spawn((Body::STATIC, Collider::cuboid(Vec3::new(100.0, 2.0, 100.0)), Transform::from_xyz(0.0, -1.0, 0.0)))
    }

    /// A dynamic ball one metre wide.
    pub fn ball(&mut self, x: f32, y: f32) -> Entity {
        self.spawn((Body::DYNAMIC, Collider::sphere(0.5), Transform::from_xyz(x, y, 0.0)))
    }

    /// A dynamic cube one metre wide.
    pub fn cube(&mut self, x: f32, y: f32) -> Entity {
        self.spawn((Body::DYNAMIC, Collider::cuboid(Vec3::ONE), Transform::from_xyz(x, y, 0.0)))
    }

    pub fn velocity(&self, entity: Entity) -> Vec3 {
        self.get::<Velocity>(entity).unwrap().linear
    }

    pub fn transform(&mut self, entity: Entity) -> &mut Transform {
        self.get_mut(entity).unwrap()
    }

    pub fn began(&self, entity: Entity) -> Vec<ContactBegan> {
        heard_by(entity, &self.resource::<Log>().unwrap().began)
    }

    pub fn ended(&self, entity: Entity) -> Vec<ContactEnded> {
        heard_by(entity, &self.resource::<Log>().unwrap().ended)
    }
}

fn heard_by<E: Copy>(entity: Entity, log: &[(Entity, E)]) -> Vec<E> {
    log.iter().filter(|(hearer, _)| *hearer == entity).map(|(_, event)| *event).collect()
}

/// The hull of the box between two corners.
pub fn box_hull(min: Vec3, max: Vec3) -> Hull {
    let pick = |corner: u32, axis: usize| if corner >> axis & 1 == 0 { min[axis] } else { max[axis] };
    Hull::new((0..8).map(|corner| Vec3::new(pick(corner, 0), pick(corner, 1), pick(corner, 2))))
}
