//! How bodies move, and how that reaches their transforms.

use crate::rig::*;

#[test]
fn velocity_can_be_set_at_spawn_and_later() {
    let mut rig = Rig::weightless();
    let ball = rig.spawn((Body::DYNAMIC, Collider::sphere(0.5), Velocity::linear(Vec3::X * 2.0)));
    rig.run(60);
    *rig.get_mut(ball).unwrap() = Velocity::linear(Vec3::Z);
    rig.run(60);
    assert_near(rig.position(ball), [2.0, 0.0, 1.0], 1e-3);
}

#[test]
fn an_impulse_acts_once_on_the_mass_of_all_colliders() {
    let mut rig = Rig::weightless();
    let body = rig.spawn((Body::DYNAMIC, Collider::cuboid(Vec3::ONE).with_density(2.0)));
    let heavy = Collider::cuboid(Vec3::ONE).with_density(1.0);
    let heavy = rig.spawn_child(body, (heavy, Transform::from_scale(Vec3::splat(2.0)))).unwrap();
    rig.send(body, Impulse::linear(Vec3::X * 30.0));
    rig.run(3);
    assert_near(rig.velocity(body), [3.0, 0.0, 0.0], 1e-4);

    rig.despawn(heavy).unwrap();
    rig.send(body, Impulse::linear(Vec3::X * 2.0));
    rig.run(3);
    assert_near(rig.velocity(body), [4.0, 0.0, 0.0], 1e-4);
}

#[test]
fn a_body_under_a_scaled_parent_keeps_its_local_transform() {
    let mut rig = Rig::weightless();
    let parent = rig.spawn(Transform::from_scale(Vec3::splat(1.1)));
    let local = Transform::from_xyz(-100.0, 0.0, 0.0);
    let body = rig.spawn_child(parent, (Body::DYNAMIC, Collider::sphere(0.5), local)).unwrap();
    rig.run(10);
    assert_near(rig.position(body), [-110.0, 0.0, 0.0], 1e-4);
    assert_eq!(*rig.transform(body), local);
}

#[derive(Default, Resource)]
struct Writes(u32);

#[system]
mod count_writes {
    use super::*;

    struct Inputs {
        _transform: Changed<Required<Transform>>,
        _velocity: Changed<Required<Velocity>>,
    }

    struct Outputs {
        writes: Res<Writes>,
    }

    fn update(outputs: &mut Outputs) {
        outputs.writes.0 += 1;
    }
}

#[test]
fn a_body_under_any_parent_comes_to_rest_and_is_then_left_alone() {
    for scale in [Vec3::splat(2.0), Vec3::new(-2.0, 2.0, 2.0), Vec3::new(2.0, -2.0, -2.0)] {
        let mut rig = Rig::new();
        rig.insert_resource(Writes::default());
        rig.game.add_system(count_writes);
        rig.floor();
        let rotation = Quat::from_scaled_axis(Vec3::new(0.3, 1.0, 0.2));
        let parent = rig.spawn(Transform { translation: Vec3::Y * 4.0, rotation, scale });
        let cube = rig.spawn_child(parent, (Body::DYNAMIC, Collider::cuboid(Vec3::ONE))).unwrap();
        rig.run(400);

        let placement = rig.get::<WorldTransform>(cube).unwrap().affine();
        assert!((placement.translation.y - 1.0).abs() < 0.01, "{placement} under {scale}");
        let up_in_cube = placement.inverse().transform_vector3(Vec3::Y).normalize();
        assert!(up_in_cube.abs().max_element() > 0.999, "{placement} does not lie flat");
        assert_eq!(rig.transform(cube).scale, Vec3::ONE);
        assert_eq!(rig.get(cube), Some(&Velocity::ZERO));

        rig.run(1);
        rig.insert_resource(Writes::default());
        rig.run(10);
        assert_eq!(rig.resource::<Writes>().unwrap().0, 0);
    }
}

#[test]
fn a_ball_rolls_straight_under_an_unevenly_scaled_parent() {
    let mut rig = Rig::new();
    rig.floor();
    let parent = rig.spawn(Transform::from_scale(Vec3::new(1.0, 2.0, 0.5)));
    let ball = (Body::DYNAMIC, Collider::sphere(0.25), Transform::from_xyz(0.0, 0.25, 2.0));
    let ball = rig.spawn_child(parent, (ball, Velocity::linear(Vec3::X * 2.0))).unwrap();
    rig.run(120);
    let position = rig.position(ball);
    assert!(position.x > 2.0, "{position}");
    assert_near(position, [position.x, 0.5, 1.0], 0.01);
    assert_eq!(rig.began(ball).len(), 1);
}

#[test]
fn writing_a_transform_or_an_ancestors_teleports_a_sleeping_body() {
    let mut rig = Rig::new();
    rig.floor();
    let (parent, cube) = (rig.spawn(Transform::IDENTITY), rig.cube(0.0, 0.5));
    rig.reparent(cube, Some(parent), Keep::Local).unwrap();
    rig.run(120);
    rig.transform(cube).translation = Vec3::new(5.0, 2.0, 0.0);
    rig.run(120);
    assert_near(rig.position(cube), [5.0, 0.5, 0.0], 0.01);
    rig.transform(parent).translation = Vec3::new(0.0, 2.0, 7.0);
    rig.run(120);
    assert_near(rig.position(cube), [5.0, 0.5, 7.0], 0.01);
}

#[test]
fn a_dynamic_child_is_not_dragged_by_its_dynamic_parent() {
    let mut rig = Rig::weightless();
    let drifting = Velocity { linear: Vec3::X, angular: Vec3::Y };
    let parent = rig.spawn((Body::DYNAMIC, Collider::sphere(0.5), drifting));
    let (still, rising) = (rig.ball(0.0, -3.0), rig.ball(2.0, 3.0));
    rig.insert(rising, Velocity::linear(Vec3::Y)).unwrap();
    let between = rig.spawn_child(parent, Transform::from_xyz(0.0, 0.0, 1.0)).unwrap();
    rig.reparent(still, Some(between), Keep::Local).unwrap();
    rig.reparent(rising, Some(parent), Keep::Local).unwrap();
    rig.run(120);
    assert_near(rig.position(parent), [2.0, 0.0, 0.0], 1e-3);
    assert_near(rig.position(still), [0.0, -3.0, 1.0], 1e-3);
    assert_near(rig.position(rising), [2.0, 5.0, 0.0], 1e-3);
}

#[test]
fn a_kinematic_body_follows_its_ancestor_and_pushes() {
    let mut rig = Rig::weightless();
    let carriage = rig.spawn(Transform::IDENTITY);
    let paddle = rig.spawn_child(carriage, (Body::KINEMATIC, Collider::cuboid(Vec3::ONE))).unwrap();
    let ball = rig.ball(3.0, 0.0);
    for _ in 0..90 {
        rig.transform(carriage).translation.x += 0.05;
        rig.run(1);
    }
    assert!(rig.velocity(ball).x > 2.9, "{}", rig.velocity(ball));
    assert_eq!(*rig.transform(paddle), Transform::IDENTITY);
    assert_eq!(rig.began(paddle)[0].other, ball);
}

#[test]
fn a_body_can_change_kind() {
    let mut rig = Rig::new();
    rig.floor();
    let cube = rig.cube(0.0, 3.0);
    rig.insert(cube, Body::STATIC).unwrap();
    rig.run(60);
    assert_eq!(rig.position(cube).y, 3.0);
    *rig.get_mut(cube).unwrap() = Body::DYNAMIC;
    rig.run(120);
    assert_near(rig.position(cube), [0.0, 0.5, 0.0], 0.01);
}

#[test]
fn a_sleeping_body_wakes_when_its_floor_or_gravity_changes() {
    let changes: [fn(&mut Rig, Entity); 5] = [
        |rig, floor| rig.despawn(floor).unwrap(),
        |rig, floor| rig.set_enabled(floor, false).unwrap(),
        |rig, floor| assert!(rig.remove::<Collider>(floor).unwrap()),
        |rig, floor| rig.transform(floor).translation.y = -50.0,
        |rig, _| _ = rig.insert_resource(Gravity(Vec3::Y * 9.81)),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut rig = Rig::new();
        let (floor, cube) = (rig.floor(), rig.cube(0.0, 0.5));
        rig.run(120);
        change(&mut rig, floor);
        rig.run(60);
        assert!(rig.position(cube).y.abs() > 4.0, "after change {index}");
        assert_eq!(rig.ended(cube).len(), 1, "after change {index}");
    }
}

#[test]
fn a_disabled_body_resumes_where_it_left_off() {
    let mut rig = Rig::weightless();
    let ball = rig.spawn((Body::DYNAMIC, Collider::sphere(0.5), Velocity::linear(Vec3::X)));
    for enabled in [true, false, true] {
        rig.set_enabled(ball, enabled).unwrap();
        rig.run(60);
    }
    assert_near(rig.position(ball), [2.0, 0.0, 0.0], 1e-3);
}

#[test]
fn a_fast_spin_is_not_capped() {
    let mut rig = Rig::weightless();
    let spin = Velocity { angular: Vec3::Y * 500.0, ..Velocity::ZERO };
    let wheel = rig.spawn((Body::DYNAMIC.with_damping(0.0, 0.0), Collider::sphere(0.1), spin));
    rig.run(10);
    assert_near(rig.get::<Velocity>(wheel).unwrap().angular, [0.0, 500.0, 0.0], 0.1);
}
