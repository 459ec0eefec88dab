//! What the scenes are built and measured with.

pub use leveret_assets::{Handle, HeightMap, Mesh, Vertex};
pub use leveret_physics::Hit;

pub use crate::rig::*;

pub const DOWN: Vec3 = Vec3::NEG_Y;

pub fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

pub fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

pub fn ball(radius: f32) -> Shape {
    Shape::Sphere { radius }
}

/// Each shape that has a volume, one metre from its centre to its top and to its bottom.
pub fn solids() -> [Shape; 6] {
    [
        ball(1.0),
        Shape::Capsule { radius: 0.6, height: 2.0 },
        Shape::Cuboid { size: Vec3::splat(2.0) },
        Shape::Cylinder { radius: 1.0, height: 2.0 },
        Shape::Convex(box_hull(-Vec3::ONE, Vec3::ONE)),
        Shape::MeshHull(Mesh::cuboid(Vec3::splat(2.0)).into()),
    ]
}

/// Each shape that has none, level at a height of zero.
pub fn grounds() -> [Shape; 3] {
    let level = HeightMap::from_fn(4, 6, |_, _| 0.0).unwrap();
    [
        Shape::Plane,
        Shape::Mesh(Mesh::plane(Vec2::splat(20.0)).into()),
        Shape::HeightField { map: Handle::new(level), size: v(20.0, 1.0, 20.0) },
    ]
}

/// A collider of each shape, whose top is at a height of zero.
pub fn platforms() -> impl Iterator<Item = Collider> {
    solids().map(|shape| Collider::new(shape).with_offset(DOWN)).into_iter().chain(grounds().map(Collider::new))
}

impl Rig {
    pub fn fixture(&mut self, collider: Collider, place: Transform) -> Entity {
        self.spawn((Body::STATIC, collider, place))
    }

    pub fn collider(&mut self, entity: Entity) -> &mut Collider {
        self.get_mut(entity).unwrap()
    }

    pub fn ray(&self, from: Vec3, direction: Vec3) -> Option<Hit> {
        self.space().first(&Probe::ray(from, direction, 100.0))
    }

    /// The colliders that a probe finds, nearest first.
    pub fn found(&self, probe: &Probe) -> Vec<Entity> {
        self.space().all(probe).iter().map(|hit| hit.collider).collect()
    }

    /// The height of the highest thing at a place.
    #[track_caller]
    pub fn top(&self, x: f32, z: f32) -> f32 {
        self.ray(v(x, 20.0, z), DOWN).expect("nothing is there").point.y
    }

    pub fn is_asleep(&self, body: Entity) -> bool {
        self.space().body(body).unwrap().is_asleep
    }

    /// Runs some steps, which must report one fault that has all of `words`.
    #[track_caller]
    pub fn refuses(&mut self, words: &[&str]) {
        assert_one(&self.faults_in(3), words);
    }
}
