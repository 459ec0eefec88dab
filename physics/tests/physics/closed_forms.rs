//! Results against what mechanics says, with the default settings and step.

use std::f32::consts::TAU;

use leveret_physics::Combine;

use crate::rig::*;

const G: f32 = 9.81;
const STEP: f32 = 1.0 / 60.0;

#[track_caller]
fn assert_within(what: &str, actual: f32, expected: f32, share: f32) {
    println!("{what}: {actual} against {expected}");
    assert!((actual / expected - 1.0).abs() <= share, "{what} is {actual}, not within {share} of {expected}");
}

#[test]
fn free_fall_is_half_g_t_squared() {
    let mut rig = Rig::new();
    let ball = rig.ball(0.0, 0.0);
    rig.run(120);
    assert_within("the drop", -rig.position(ball).y, G * 2.0, 0.01);
    // Stepping adds half a step's worth of the final speed.
    assert_within("the stepped drop", -rig.position(ball).y, G * (2.0 + STEP), 1e-4);
    assert_within("the speed", -rig.velocity(ball).y, G * 2.0, 1e-4);
}

#[test]
fn a_bounce_reaches_the_height_times_restitution_squared() {
    for restitution in [0.5, 0.7, 0.9] {
        let mut rig = Rig::new();
        rig.floor();
        let ball = Collider::sphere(0.5).with_restitution(restitution).with_combine(Combine::Average, Combine::Max);
        let ball = rig.spawn((Body::DYNAMIC, ball, Transform::from_xyz(0.0, 20.5, 0.0)));
        rig.run(130);
        while rig.velocity(ball).y > 0.0 {
            rig.run(1);
        }
        assert_within("the bounce", rig.position(ball).y - 0.5, 20.0 * restitution * restitution, 0.05);
    }
}

#[test]
fn a_block_slides_beyond_the_friction_angle_and_not_before() {
    let speed_after_two_seconds = |friction: f32, angle: f32| {
        let mut rig = Rig::new();
        let slope = rig.spawn(Transform::from_rotation(Quat::from_rotation_z(angle)));
        rig.spawn_child(slope, (Body::STATIC, Collider::plane().with_friction(friction))).unwrap();
        let block = Collider::cuboid(Vec3::new(2.0, 0.2, 2.0)).with_friction(friction);
        let block = rig.spawn_child(slope, (Body::DYNAMIC, block, Transform::from_xyz(0.0, 0.1, 0.0))).unwrap();
        rig.run(120);
        rig.velocity(block).length()
    };
    for friction in [0.2_f32, 0.5, 0.9] {
        let (limit, degree) = (friction.atan(), 1.0_f32.to_radians());
        let held = speed_after_two_seconds(friction, limit - degree);
        assert!(held < 1e-3, "with a friction of {friction} it slides at {held}");
        for angle in [limit + degree, limit + 10.0 * degree] {
            let expected = G * (angle.sin() - friction * angle.cos()) * 2.0;
            assert_within("the slide", speed_after_two_seconds(friction, angle), expected, 0.02);
        }
    }
}

#[test]
fn a_pendulum_has_the_period_of_its_length() {
    let (length, radius, swing) = (2.0_f32, 0.1_f32, 0.1_f32);
    let pivot = Vec3::Y * length;
    let joints = [
        Joint::revolute(Vec3::Z).at(pivot),
        Joint::spherical().at(pivot),
        Joint::distance(length, length).with_far_anchor(Vec3::ZERO),
    ];
    for joint in joints {
        let mut rig = Rig::new();
        let turned = Quat::from_rotation_z(swing);
        let start = Transform::from_translation(turned * -pivot).with_rotation(turned);
        let body = Body::DYNAMIC.with_damping(0.0, 0.0).without_sleep();
        let bob = rig.spawn((body, Collider::sphere(radius), start, joint.to_world()));
        let mut crossings = Vec::new();
        for step in 0..900 {
            let before = rig.position(bob).x;
            rig.run(1);
            let after = rig.position(bob).x;
            crossings.extend((before > 0.0 && after <= 0.0).then(|| (step as f32 + before / (before - after)) * STEP));
        }
        let period = TAU * ((length + 0.4 * radius * radius / length) / G).sqrt() * (1.0 + swing * swing / 16.0);
        assert_within("the period", (crossings[4] - crossings[0]) / 4.0, period, 0.002);
    }
}

#[test]
fn a_collision_keeps_momentum() {
    for restitution in [0.0, 0.5, 1.0] {
        let mut rig = Rig::weightless();
        let [light, heavy] = [(2.0, -2.0, 6.0), (5.0, 2.0, -1.0)].map(|(mass, x, speed)| {
            let ball = (Body::DYNAMIC.with_mass(mass), Collider::sphere(0.5).with_restitution(restitution));
            rig.spawn((ball, Transform::from_xyz(x, 0.0, 0.0), Velocity::linear(Vec3::X * speed)))
        });
        rig.run(60);
        let [light, heavy] = [light, heavy].map(|ball| rig.velocity(ball).x);
        assert_within("the momentum", 2.0 * light + 5.0 * heavy, 7.0, 1e-5);
        assert!((heavy - light - 7.0 * restitution).abs() < 0.035, "they part at {}", heavy - light);
    }
}

#[test]
fn a_fast_bullet_stops_at_a_thin_wall_if_it_is_continuous() {
    for wall in [Body::STATIC, Body::KINEMATIC] {
        for (bullet, is_stopped) in [(Body::DYNAMIC.continuous(), true), (Body::DYNAMIC, false)] {
            let mut rig = Rig::weightless();
            let thin = Collider::cuboid(Vec3::new(0.01, 4.0, 4.0));
            let wall = rig.spawn((wall.clone(), thin, Transform::from_xyz(20.0, 0.0, 0.0)));
            let bullet =
                rig.spawn((bullet.with_mass(0.01), Collider::sphere(0.005), Velocity::linear(Vec3::X * 900.0)));
            rig.run(30);
            let x = rig.position(bullet).x;
            assert!(if is_stopped { (19.9..20.0).contains(&x) } else { x > 400.0 }, "it is at {x}");
            assert_eq!(rig.began(wall).len(), usize::from(is_stopped));
        }
    }
}

#[test]
fn a_stack_of_twenty_boxes_stands_for_a_minute() {
    // Carelessly laid boxes are up to 2 cm off centre and 6° askew.
    let cases = [(0.0, Body::DYNAMIC), (0.02, Body::DYNAMIC), (0.02, Body::DYNAMIC.without_sleep())];
    for ((carelessness, body), seed) in cases.iter().flat_map(|case| [(case, 1), (case, 2)]) {
        let (mut rig, mut random) = (Rig::new(), Random::new(seed));
        rig.floor();
        let lay = |level| {
            let Vec3 { x, y: turn, z } = random.direction() * *carelessness;
            let at = Transform::from_xyz(x, 0.5 + f32::from(level), z).with_rotation(Quat::from_rotation_y(turn * 5.0));
            (rig.spawn((body.clone(), Collider::default(), at)), at.translation)
        };
        let boxes: Vec<_> = (0..20_u8).map(lay).collect();
        rig.run(3600);
        let moved = boxes.iter().map(|&(cube, start)| (rig.position(cube) - start).abs()).fold(Vec3::ZERO, Vec3::max);
        println!("a box of the stack moved {moved}");
        assert_near(moved.with_y(0.0), [0.0; 3], 0.4);
        assert!(moved.y < 0.03, "a box sank {}", moved.y);
    }
}
