//! Values that cannot be simulated are refused by name, once, and harm nothing.

use crate::rig::*;

#[track_caller]
fn assert_refused(rig: &mut Rig, subject: &str, reason: &str) {
    let faults = rig.faults_in(10);
    let [fault] = &faults[..] else { panic!("expected one fault about {reason}, got {faults:?}") };
    assert!(fault.starts_with(&format!("physics refused the {subject}")) && fault.contains(reason), "{fault}");
}

#[test]
fn a_bad_collider_is_refused_and_can_be_mended() {
    let hull = |points: &[Vec3]| Collider::convex(Hull::new(points.iter().copied()));
    let cases = [
        (Collider::cuboid(Vec3::new(1.0, 0.0, 1.0)), "size is 0"),
        (Collider::cuboid(Vec3::new(1.0, 1.0, f32::NAN)), "size is NaN"),
        (Collider::cuboid(Vec3::splat(1e30)), "size"),
        (Collider::sphere(-1.0), "radius is -1"),
        (Collider::sphere(f32::INFINITY), "radius is inf"),
        (Collider::sphere(1.0).with_density(0.0), "density is 0"),
        (Collider::sphere(1.0).with_friction(f32::NAN), "friction is NaN"),
        (Collider::sphere(1.0).with_restitution(2.0), "restitution is 2"),
        (hull(&[]), "flat"),
        (hull(&[Vec3::ONE; 9]), "flat"),
        (hull(&[Vec3::X, Vec3::Y, Vec3::Z, Vec3::new(1.0, 1.0, -1.0)]), "flat"),
        (hull(&[Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z, Vec3::NAN]), "finite"),
    ];
    for (collider, reason) in cases {
        let mut rig = Rig::new();
        rig.floor();
        let cart = rig.spawn((Name::new("cart"), Body::DYNAMIC, Transform::from_xyz(0.0, 2.0, 0.0)));
        let wheel = rig.spawn_child(cart, (Name::new("wheel"), collider)).unwrap();
        assert_refused(&mut rig, "Collider of `/cart/wheel`", reason);
        rig.insert(wheel, Collider::sphere(0.5)).unwrap();
        rig.run(120);
        assert_near(rig.position(cart), [0.0, 0.5, 0.0], 0.01);
    }
}

#[test]
fn a_bad_body_is_refused_and_can_be_mended() {
    let cases = [
        (Body::DYNAMIC, Transform::from_xyz(f32::NAN, 0.0, 0.0), "Transform", "distance from the origin is NaN"),
        (Body::STATIC, Transform::from_scale(Vec3::ZERO), "Transform", "scale is 0"),
        (Body::KINEMATIC, Transform::from_rotation(Quat::NAN), "Transform", "NaN"),
        (Body::DYNAMIC.with_center_of_mass(Vec3::NAN), Transform::IDENTITY, "Body", "centre of mass"),
    ];
    for (body, transform, subject, reason) in cases {
        let mut rig = Rig::new();
        rig.floor();
        let ball = rig.spawn((Name::new("ball"), body, transform, Collider::sphere(0.5)));
        assert_refused(&mut rig, &format!("{subject} of `/ball`"), reason);
        rig.insert(ball, (Body::DYNAMIC, Transform::from_xyz(0.0, 2.0, 0.0))).unwrap();
        rig.run(120);
        assert_near(rig.position(ball), [0.0, 0.5, 0.0], 0.01);
    }
}

#[test]
fn a_bad_edit_leaves_a_living_body_as_it_was() {
    type Edit = fn(&mut Rig, Entity);
    let cases: [(&str, Edit); 7] = [
        ("Transform", |rig, cube| rig.transform(cube).translation.x = f32::INFINITY),
        ("Velocity", |rig, cube| rig.insert(cube, Velocity::linear(Vec3::NAN)).unwrap()),
        ("Collider", |rig, cube| rig.insert(cube, Collider::sphere(0.0)).unwrap()),
        ("Body", |rig, cube| rig.insert(cube, Body::STATIC.with_damping(0.0, f32::NAN)).unwrap()),
        ("Impulse", |rig, cube| rig.send(cube, Impulse::linear(Vec3::NAN))),
        ("Impulse", |rig, cube| rig.send(cube, Impulse::linear(Vec3::splat(1e18)))),
        ("Gravity", |rig, _| _ = rig.insert_resource(Gravity(Vec3::NAN))),
    ];
    for (subject, edit) in cases {
        let mut rig = Rig::new();
        rig.floor();
        let cube = rig.cube(0.0, 2.0);
        rig.run(2);
        edit(&mut rig, cube);
        assert_refused(&mut rig, subject, "must be from");
        rig.run(120);
        assert_near(rig.position(cube), [0.0, 0.5, 0.0], 0.01);
    }
}

#[test]
fn a_collider_needs_a_body() {
    let mut rig = Rig::new();
    rig.spawn((Name::new("rock"), Collider::sphere(1.0)));
    assert_refused(&mut rig, "Collider of `/rock`", "Body::STATIC");
}

#[test]
fn the_extremes_that_are_accepted_stay_finite() {
    for (size, density) in [(2e-4, 1e-3), (9e4, 1e6)] {
        let mut rig = Rig::new();
        rig.floor();
        let hull = box_hull(Vec3::ZERO, Vec3::splat(size));
        let shapes = [Collider::cuboid(Vec3::splat(size)), Collider::sphere(size), Collider::convex(hull)];
        let velocity = Velocity { linear: Vec3::NEG_Y * 9e4, angular: Vec3::X * 9e4 };
        let bodies = shapes.map(|shape| rig.spawn((Body::DYNAMIC, shape.with_density(density), velocity)));
        rig.run(30);
        assert!(bodies.iter().all(|&body| rig.position(body).is_finite() && rig.velocity(body).is_finite()));
    }
}
