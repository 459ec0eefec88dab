//! Where shapes end up, found by dropping things on them.

use crate::rig::*;

/// The height of what a small cube comes to rest on at `x`, and the body of that.
fn probe(rig: &mut Rig, x: f32) -> (f32, Entity) {
    let cube = rig.spawn((Body::DYNAMIC, Collider::cuboid(Vec3::splat(0.1)), Transform::from_xyz(x, 3.0, 0.0)));
    rig.get_mut::<Body>(cube).unwrap().linear_damping = 3.0;
    rig.run(150);
    let found = (rig.position(cube).y - 0.05, rig.began(cube)[0].other_body);
    rig.despawn(cube).unwrap();
    found
}

#[track_caller]
fn assert_surface(rig: &mut Rig, x: f32, height: f32, body: Entity) {
    let found = probe(rig, x);
    assert!((found.0 - height).abs() < 0.01 && found.1 == body, "found {found:?} at {x}, not {:?}", (height, body));
}

#[test]
fn a_child_collider_takes_its_parents_scale() {
    let mut rig = Rig::new();
    let floor = rig.floor();
    let parent = rig.spawn((Body::STATIC, Transform::from_scale(Vec3::splat(2.0))));
    rig.spawn_child(parent, (Collider::cuboid(Vec3::ONE), Transform::from_xyz(1.0, 0.0, 0.0))).unwrap();
    for (x, height, body) in [(0.85, 0.0, floor), (1.1, 1.0, parent), (2.9, 1.0, parent), (3.15, 0.0, floor)] {
        assert_surface(&mut rig, x, height, body);
    }
}

#[test]
fn each_shape_rests_at_its_scaled_size() {
    let tiny = box_hull(Vec3::splat(-5e-4), Vec3::splat(5e-4));
    let shapes = [
        (Collider::cuboid(Vec3::ONE), Vec3::new(2.0, 3.0, 2.0), 1.5),
        (Collider::sphere(0.5), Vec3::new(1.0, 1.0, 3.0), 1.5),
        (Collider::convex(box_hull(Vec3::new(-1.0, 1.0, -1.0), Vec3::new(1.0, 2.0, 1.0))), Vec3::splat(2.0), -2.0),
        (Collider::convex(tiny), Vec3::splat(1000.0), 0.5),
    ];
    for (collider, scale, height) in shapes {
        let mut rig = Rig::new();
        rig.floor();
        let body = rig.spawn((Body::DYNAMIC, collider, Transform::from_xyz(0.0, height + 0.5, 0.0).with_scale(scale)));
        rig.run(120);
        assert_near(rig.position(body), [0.0, height, 0.0], 0.01);
    }
}

#[test]
fn a_hull_of_very_many_corners_is_approximated() {
    let mut rig = Rig::new();
    rig.floor();
    let hull = Hull::new((0..5000).map(|_| rig.random().direction()));
    let boulder = rig.spawn((Body::DYNAMIC, Collider::convex(hull), Transform::from_xyz(0.0, 2.0, 0.0)));
    rig.run(120);
    assert!((rig.position(boulder).y - 1.0).abs() < 0.08, "{}", rig.position(boulder));
}

#[test]
fn a_mirrored_hull_is_mirrored() {
    // A table whose top reaches out to +X from a foot at the origin.
    let top = [(0.0, -1.0), (0.0, 1.0), (3.0, 0.5), (3.0, -0.5)].map(|(x, z)| Vec3::new(x, 1.0, z));
    let mut rig = Rig::new();
    let floor = rig.floor();
    let table = Collider::convex(Hull::new(top.into_iter().chain([Vec3::ZERO])));
    let table = rig.spawn((Body::STATIC, table, Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0))));
    assert_surface(&mut rig, -2.5, 1.0, table);
    assert_surface(&mut rig, 0.5, 0.0, floor);

    let slider = rig.spawn((Body::DYNAMIC, Collider::sphere(0.1), Transform::from_xyz(-2.5, 0.1, 0.0)));
    rig.run(10);
    assert!(rig.began(slider).iter().all(|contact| contact.other == floor), "the foot is on the wrong side");
}

#[test]
fn a_collider_follows_edits_to_itself_and_its_ancestors() {
    for body in [Body::STATIC, Body::KINEMATIC] {
        let mut rig = Rig::new();
        let floor = rig.floor();
        let body = rig.spawn(body);
        let group = rig.spawn_child(body, Transform::IDENTITY).unwrap();
        let block = rig.spawn_child(group, Collider::cuboid(Vec3::ONE)).unwrap();
        assert_surface(&mut rig, 0.0, 0.5, body);
        rig.transform(group).translation.x = 4.0;
        assert_surface(&mut rig, 0.0, 0.0, floor);
        assert_surface(&mut rig, 4.0, 0.5, body);
        rig.transform(body).scale.y = 3.0;
        assert_surface(&mut rig, 4.0, 1.5, body);
        rig.insert(block, Collider::cuboid(Vec3::splat(0.5))).unwrap();
        assert_surface(&mut rig, 4.0, 0.75, body);
    }
}

#[test]
fn a_collider_belongs_to_the_nearest_body_as_that_changes() {
    let mut rig = Rig::new();
    let (outer, elsewhere) = (rig.spawn(Body::STATIC), rig.spawn(Body::STATIC));
    let inner = rig.spawn_child(outer, Body::STATIC).unwrap();
    let block = rig.spawn_child(inner, Collider::cuboid(Vec3::ONE)).unwrap();
    assert_surface(&mut rig, 0.0, 0.5, inner);
    rig.remove::<Body>(inner).unwrap();
    assert_surface(&mut rig, 0.0, 0.5, outer);
    rig.reparent(inner, Some(elsewhere), Keep::Local).unwrap();
    assert_surface(&mut rig, 0.0, 0.5, elsewhere);
    rig.insert(block, Body::STATIC).unwrap();
    assert_surface(&mut rig, 0.0, 0.5, block);
    rig.remove::<Body>(block).unwrap();
    assert_surface(&mut rig, 0.0, 0.5, elsewhere);
}

#[test]
fn friction_and_restitution_are_averaged_with_the_floors() {
    let mut rig = Rig::new();
    rig.floor();
    let sled = Collider::cuboid(Vec3::new(2.0, 0.2, 2.0)).with_friction(0.1);
    let sled = rig.spawn((Body::DYNAMIC, sled, Transform::from_xyz(5.0, 0.1, 0.0), Velocity::linear(Vec3::X * 6.0)));
    let ball = Collider::sphere(0.5).with_restitution(1.0);
    let ball = rig.spawn((Body::DYNAMIC, ball, Transform::from_xyz(0.0, 5.405, 0.0)));
    rig.run(63);
    assert_near(rig.velocity(sled), [6.0 - 0.3 * 9.81 * 1.05, 0.0, 0.0], 0.1);
    assert_near(rig.velocity(ball), [0.0, 0.5 * 9.81, 0.0], 0.5);
}
