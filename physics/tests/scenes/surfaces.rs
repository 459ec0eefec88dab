//! Friction and bounce, and how those of two colliders combine.

use leveret_physics::Combine::{self, Average, Max, Min, Multiply};

use crate::kit::*;

/// The modes of a surface of 0.2 and one of 0.8, and what they come to.
const COMBINED: [(Combine, Combine, f32); 6] = [
    (Average, Average, 0.5),
    (Min, Average, 0.2),
    (Average, Multiply, 0.16),
    (Multiply, Min, 0.16),
    (Max, Multiply, 0.8),
    (Min, Max, 0.8),
];

fn slab() -> Collider {
    Collider::cuboid(v(1.0, 0.2, 1.0))
}

#[test]
fn friction_combines_by_the_later_mode() {
    for (below, above, friction) in COMBINED {
        let mut rig = Rig::new();
        rig.fixture(Collider::plane().with_friction(0.2).with_combine(below, Average), at(0.0, 0.0, 0.0));
        let collider = slab().with_friction(0.8).with_combine(above, Average);
        let sled = rig.spawn((Body::DYNAMIC, collider, at(0.0, 0.1, 0.0), Velocity::linear(Vec3::X * 10.0)));
        rig.run(30);
        assert_close((10.0 - rig.velocity(sled).x) / (9.81 * 0.5), friction, 0.01);
    }
}

#[test]
fn bounce_combines_by_the_later_mode() {
    for (below, above, bounce) in COMBINED {
        let mut rig = Rig::weightless();
        rig.fixture(Collider::plane().with_restitution(0.2).with_combine(Average, below), at(0.0, 0.0, 0.0));
        let collider = Collider::sphere(0.5).with_restitution(0.8).with_combine(Average, above);
        let ball = rig.spawn((Body::DYNAMIC, collider, at(0.0, 1.0, 0.0), Velocity::linear(DOWN * 5.0)));
        rig.run(20);
        assert_close(rig.velocity(ball).y / 5.0, bounce, 0.01);
    }
}

#[test]
fn static_friction_holds_what_sliding_friction_cannot() {
    let speed_after_a_second = |slope: f32, push: f32| {
        let (mut rig, mut collider) = (Rig::new(), slab().with_friction(0.2).with_combine(Max, Average));
        collider.static_friction = Some(0.6);
        rig.insert_resource(Gravity(v(slope, -1.0, 0.0) * 10.0));
        rig.fixture(Collider::plane().with_friction(0.0), at(0.0, 0.0, 0.0));
        let sled = rig.spawn((Body::DYNAMIC, collider, at(0.0, 0.1, 0.0), Velocity::linear(Vec3::X * push)));
        rig.run(60);
        rig.velocity(sled).x
    };
    // The solver gives way at about half of the grip that static friction adds.
    assert_close(speed_after_a_second(0.4, 0.0), 0.0, 0.01);
    assert_close(speed_after_a_second(0.5, 1.0), 4.0, 0.1);
    assert_close(speed_after_a_second(0.7, 0.0), 5.0, 0.2);
}
