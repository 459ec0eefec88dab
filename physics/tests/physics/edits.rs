//! Changes that come together in one step, or that are made to another entity than the one they affect.

use leveret_physics::{JoinedTo, Sleep};

use crate::rig::*;

#[test]
fn a_body_that_is_moved_and_then_joined_is_held_where_it_was_put() {
    let place = Vec3::new(0.0, 7.0, 0.0);
    let moves: [fn(&mut Rig, Entity, Vec3); 4] = [
        |rig, item, place| rig.transform(item).translation = place,
        |rig, item, place| rig.send(item, Teleport::to(place)),
        |rig, item, place| {
            let group = rig.parent(item).unwrap();
            rig.transform(group).translation = place - Vec3::X * 5.0;
        },
        |rig, item, place| {
            rig.remove::<Body>(item).unwrap();
            rig.remove::<Collider>(item).unwrap();
            rig.run(1);
            rig.transform(item).translation = place;
            rig.insert(item, Body::DYNAMIC).unwrap();
        },
    ];
    for put in moves {
        let mut rig = Rig::weightless();
        let (hand, group, item) = (rig.spawn(Body::KINEMATIC), rig.spawn(Transform::IDENTITY), rig.ball(5.0, 0.0));
        rig.reparent(item, Some(group), Keep::Local).unwrap();
        rig.run(2);
        put(&mut rig, item, place);
        rig.insert(item, Joint::fixed().to(hand)).unwrap();
        rig.run(30);
        assert_near(rig.position(item), place.into(), 1e-3);
    }
}

#[test]
fn a_teleport_allows_for_one_of_an_ancestor_in_the_same_step() {
    let mut rig = Rig::weightless();
    let (cart, rider) = (rig.cube(1.0, 0.0), rig.ball(1.0, 3.0));
    rig.reparent(rider, Some(cart), Keep::World).unwrap();
    rig.run(1);
    rig.send(cart, Teleport::to(Vec3::X * 20.0));
    rig.send(rider, Teleport::to(Vec3::Z * 5.0));
    rig.run(1);
    assert_near(rig.position(rider), [0.0, 0.0, 5.0], 1e-4);
}

#[test]
fn moving_a_group_below_a_kinematic_body_teleports_what_is_in_it() {
    let mut rig = Rig::weightless();
    let ship = rig.spawn(Body::KINEMATIC);
    let cargo = rig.spawn_child(ship, Transform::IDENTITY).unwrap();
    let barrel = rig.spawn_child(cargo, (Body::DYNAMIC, Collider::default())).unwrap();
    rig.run(2);
    rig.transform(cargo).translation.x = 4.0;
    rig.run(1);
    assert_near(rig.position(barrel), [4.0, 0.0, 0.0], 1e-4);
    rig.transform(ship).translation.y = 1.0;
    rig.run(1);
    assert_near(rig.position(barrel), [4.0, 0.0, 0.0], 1e-4);
}

#[test]
fn a_body_that_is_made_static_has_no_velocity() {
    let mut rig = Rig::new();
    let ball = rig.ball(0.0, 0.0);
    rig.run(10);
    rig.get_mut::<Body>(ball).unwrap().kind = BodyKind::Static;
    rig.run(1);
    assert_eq!(rig.velocity(ball), Vec3::ZERO);
}

/// A sleeping ball that is welded to a hook on a crane, and a second crane.
fn hooked() -> (Rig, [Entity; 4]) {
    let mut rig = Rig::new();
    let [first, second] = [(); 2].map(|()| rig.spawn(Body::KINEMATIC));
    let hook = rig.spawn_child(first, Transform::IDENTITY).unwrap();
    let ball = rig.ball(0.0, -2.0);
    rig.insert(ball, Joint::fixed().to(hook)).unwrap();
    rig.run(60);
    assert!(rig.space().body(ball).unwrap().is_asleep);
    (rig, [first, second, hook, ball])
}

#[test]
fn a_sleeping_joint_follows_the_entity_that_it_names_to_another_body() {
    for gains_a_body in [false, true] {
        let (mut rig, [_, second, hook, ball]) = hooked();
        match gains_a_body {
            true => rig.insert(hook, Body::KINEMATIC).unwrap(),
            false => rig.reparent(hook, Some(second), Keep::World).unwrap(),
        }
        rig.run(1);
        for _ in 0..20 {
            rig.transform(if gains_a_body { hook } else { second }).translation.x += 0.05;
            rig.run(1);
        }
        assert_near(rig.position(ball), [1.0, -2.0, 0.0], 0.06);
    }
}

#[test]
fn a_sleeping_joint_lets_go_when_the_entity_that_it_names_is_despawned() {
    let (mut rig, [_, _, hook, ball]) = hooked();
    rig.despawn(hook).unwrap();
    rig.run(30);
    assert!(rig.position(ball).y < -3.0);
}

#[test]
fn a_joint_that_is_turned_to_a_disabled_body_lets_go_of_the_old_one() {
    let (mut rig, [_, second, _, ball]) = hooked();
    rig.set_enabled(second, false).unwrap();
    rig.get_mut::<Joint>(ball).unwrap().to = JoinedTo::Body(second);
    rig.run(1);
    assert_eq!(rig.space().joint(ball), None);
}

#[test]
fn a_sleeping_joint_on_a_child_follows_its_body_to_another_ancestor() {
    let (mut rig, [first, second, ..]) = hooked();
    let load = rig.spawn_child(first, (Body::DYNAMIC, Transform::from_xyz(0.0, 5.0, 0.0))).unwrap();
    rig.spawn_child(load, Joint::fixed()).unwrap();
    rig.run(60);
    rig.reparent(load, Some(second), Keep::World).unwrap();
    rig.run(1);
    for _ in 0..20 {
        rig.transform(second).translation.x += 0.05;
        rig.run(1);
    }
    assert_near(rig.position(load), [1.0, 5.0, 0.0], 0.06);
}

#[test]
fn a_body_that_is_told_to_sleep_is_still_written_when_a_neighbour_drags_it() {
    let mut rig = Rig::new();
    let (sleeper, other) = (rig.ball(0.0, 0.0), rig.ball(2.0, 0.0));
    rig.insert(sleeper, Joint::fixed().to(other)).unwrap();
    rig.run(5);
    rig.send(sleeper, Sleep);
    rig.run(30);
    assert_near(rig.position(sleeper), rig.space().body(sleeper).unwrap().position.into(), 1e-4);
    assert!(rig.position(sleeper).y < -1.0);
}

#[test]
fn bodies_that_are_all_told_to_sleep_stop_whatever_else_they_are_sent() {
    let mut rig = Rig::new();
    let bodies = [rig.ball(0.0, 0.0), rig.ball(2.0, 0.0)];
    rig.insert(bodies[0], Joint::fixed().to(bodies[1])).unwrap();
    rig.run(5);
    let before = rig.position(bodies[0]);
    for body in bodies {
        rig.send(body, Force::linear(Vec3::X));
        rig.send(body, Force::linear(Vec3::X).gently());
        rig.send(body, Impulse::linear(Vec3::X).gently());
        rig.send(body, Sleep);
    }
    rig.run(30);
    assert_near(rig.position(bodies[0]), before.into(), 1e-6);
    assert_eq!(rig.velocity(bodies[0]), Vec3::ZERO);
}

#[test]
fn a_center_of_mass_that_scaling_puts_too_far_is_refused() {
    let mut rig = Rig::new();
    let dense = Collider::cuboid(Vec3::splat(0.09)).with_density(1e6);
    rig.spawn((Body::DYNAMIC.with_center_of_mass(Vec3::X * 1e5), dense, Transform::from_scale(Vec3::splat(1e6))));
    let faults = rig.faults_in(3);
    assert!(matches!(&faults[..], [fault] if fault.contains("refused the centre of mass")), "{faults:?}");
}
