//! What probes choose to find, in what order, and what is made of bad ones.

use crate::kit::*;

fn along_x() -> [Probe; 3] {
    [
        Probe::ray(Vec3::ZERO, Vec3::X, f32::INFINITY),
        Probe::sweep(ball(0.2), Vec3::ZERO, Vec3::X, 1000.0),
        Probe::overlap(ball(1000.0), Vec3::ZERO),
    ]
}

#[test]
fn any_number_of_hits_come_nearest_first() {
    for count in [1, 31, 32, 33, 256, 300] {
        let mut rig = Rig::new();
        let place = |number: u16| at(f32::from(number) * 2.0, 0.0, 0.0);
        let mut row = Vec::from_iter((1..=count).rev().map(|number| rig.fixture(Collider::sphere(0.5), place(number))));
        row.reverse();
        rig.run(1);
        for probe in along_x() {
            assert_eq!(rig.found(&probe), row);
            assert_eq!(rig.space().first(&probe).unwrap().collider, row[0]);
        }
    }
}

#[test]
fn hits_that_are_equally_near_come_in_the_order_of_their_entities() {
    let mut rig = Rig::new();
    let twins = [(); 9].map(|()| rig.fixture(Collider::default(), at(3.0, 0.0, 0.0)));
    rig.run(1);
    for probe in along_x() {
        assert_eq!(rig.found(&probe), twins);
        assert_close(rig.space().first(&probe).unwrap().distance, rig.space().all(&probe)[0].distance, 1e-5);
    }
}

#[test]
fn a_ray_through_a_mesh_finds_its_near_side_once() {
    let mut rig = Rig::new();
    let corners = [5.0, 2.0, 7.0].map(|x| [v(x, -1.0, -1.0), v(x, -1.0, 1.0), v(x, 1.0, 0.0)].map(Vertex::at));
    rig.fixture(Collider::mesh(Mesh::new(corners.concat(), (0..9).collect()).unwrap()), at(0.0, 0.0, 0.0));
    rig.run(1);
    assert_eq!(Vec::from_iter(rig.space().all(&along_x()[0]).iter().map(|hit| hit.distance)), [2.0]);
    assert_eq!(rig.ray(Vec3::X * 9.0, -Vec3::X), None);
}

#[test]
fn a_probe_finds_only_what_it_asks_for() {
    const GLASS: Layer = Layer::new("glass");
    let mut rig = Rig::weightless();
    rig.insert_resource(Layers::new([GLASS]));
    let zone = rig.fixture(Collider::sphere(0.5).into_trigger(), at(2.0, 0.0, 0.0));
    let cart = rig.ball(4.0, 0.0);
    let wheel = rig.spawn_child(cart, (Collider::sphere(0.5), at(2.0, 0.0, 0.0))).unwrap();
    let pane = rig.spawn((Body::KINEMATIC, Collider::sphere(0.5).with_layer(GLASS), at(8.0, 0.0, 0.0)));
    rig.run(1);
    for probe in along_x() {
        for (probe, expected) in [
            (probe.clone(), &[cart, wheel, pane][..]),
            (probe.clone().with_triggers(), &[zone, cart, wheel, pane]),
            (probe.clone().without_dynamic(), &[pane]),
            (probe.clone().ignoring(cart), &[pane]),
            (probe.clone().ignoring(wheel), &[cart, pane]),
            (probe.clone().with_mask(Mask::only([GLASS])), &[pane]),
            (probe.clone().with_mask(Mask::except([GLASS])), &[cart, wheel]),
            (probe.clone().with_mask(Mask::only([])), &[]),
        ] {
            assert_eq!(rig.found(&probe), expected);
            assert_eq!(rig.space().first(&probe).map(|hit| hit.collider), expected.first().copied());
        }
        assert_eq!(Vec::from_iter(rig.space().all(&probe).iter().map(|hit| hit.body)), [cart, cart, pane]);
    }
}

#[test]
fn dynamic_and_kinematic_bodies_are_each_found_or_passed_through() {
    let mut rig = Rig::new();
    let [dynamic, kinematic, fixed] =
        [(Body::DYNAMIC.without_gravity(), 2.0), (Body::KINEMATIC, 4.0), (Body::STATIC, 6.0)]
            .map(|(body, x)| rig.spawn((body, Collider::sphere(0.5), at(x, 0.0, 0.0))));
    rig.run(1);
    for mut probe in along_x() {
        assert_eq!(rig.found(&probe), [dynamic, kinematic, fixed]);
        assert_eq!(rig.found(&probe.clone().without_dynamic()), [kinematic, fixed]);
        assert_eq!(rig.found(&probe.clone().only_static()), [fixed]);
        probe.finds_kinematic = false;
        assert_eq!(rig.found(&probe), [dynamic, fixed]);
    }
}

#[test]
fn a_body_is_found_once_the_world_settles_and_is_gone_with_its_entity() {
    let mut rig = Rig::new();
    let cart = rig.spawn((Body::DYNAMIC, at(4.0, 0.0, 0.0)));
    let wheel = rig.spawn_child(cart, (Collider::sphere(0.5), at(2.0, 0.0, 0.0))).unwrap();
    rig.game.settle().unwrap();
    let hit = rig.ray(Vec3::ZERO, Vec3::X).unwrap();
    assert_eq!((hit.collider, hit.body, hit.distance), (wheel, cart, 5.5));
    rig.despawn(cart).unwrap();
    rig.game.settle().unwrap();
    assert_eq!(rig.ray(Vec3::ZERO, Vec3::X), None);
    rig.run(1);
}

#[test]
fn a_body_is_found_where_the_last_step_left_it() {
    let mut rig = Rig::new();
    let (ball, lift) = (rig.ball(0.0, 0.0), rig.spawn((Body::KINEMATIC, Collider::default(), at(5.0, 0.0, 0.0))));
    for _ in 0..20 {
        rig.transform(lift).translation.y += 0.3;
        rig.run(1);
        assert_close(rig.top(0.0, 0.0), rig.position(ball).y + 0.5, 1e-3);
        assert_close(rig.top(5.0, 0.0), rig.position(lift).y + 0.5, 1e-3);
    }
}

#[test]
fn a_bad_probe_finds_nothing_and_is_reported_once() {
    let ray = || Probe::ray(Vec3::Y, DOWN, 9.0);
    for (probe, reason) in [
        (Probe::ray(Vec3::NAN, DOWN, 9.0), "distance from the origin is NaN"),
        (Probe::ray(Vec3::Y, Vec3::ZERO, 9.0), "direction"),
        (Probe::ray(Vec3::Y, v(0.0, f32::NEG_INFINITY, 0.0), 9.0), "direction"),
        (Probe::ray(Vec3::Y, DOWN, -1.0), "distance is -1"),
        (Probe::ray(Vec3::Y, DOWN, f32::NAN), "distance is NaN"),
        (ray().with_rotation(Quat::from_xyzw(0.0, 0.0, 0.0, 0.0)), "rotation"),
        (ray().with_mask(Mask::except([Layer::new("walls")])), "no layer `walls`"),
        (Probe::overlap(ball(0.0), Vec3::ZERO), "radius"),
        (Probe::overlap(Shape::Plane, Vec3::ZERO), "cannot be a probe"),
        (Probe::overlap(Shape::Convex(Hull::new(Vec3::AXES)), Vec3::ZERO), "flat"),
    ] {
        let mut rig = Rig::new();
        rig.floor();
        rig.run(1);
        let mut faults = Vec::new();
        for _ in 0..3 {
            assert_eq!((rig.space().first(&probe), rig.found(&probe)), (None, vec![]));
            faults.extend(rig.faults_in(1));
        }
        assert_one(&faults, &["Probe", reason]);
    }
}
