//! Layers and masks decide what meets what.

use crate::kit::*;

const GHOST: Layer = Layer::new("ghost");
const WALL: Layer = Layer::new("wall");

#[test]
fn two_colliders_meet_only_if_each_is_in_the_mask_of_the_other() {
    let masks = |layer: Layer| {
        [
            (Mask::All, true),
            (Mask::only([layer.clone()]), true),
            (Mask::except([Layer::DEFAULT]), true),
            (Mask::except([layer]), false),
            (Mask::only([Layer::DEFAULT]), false),
            (Mask::only([]), false),
        ]
    };
    for (floors, floor_meets) in masks(GHOST) {
        for (balls, ball_meets) in masks(WALL) {
            let mut rig = Rig::new().with_diary();
            rig.insert_resource(Layers::new([GHOST, WALL]));
            rig.fixture(Collider::plane().with_layer(WALL).with_mask(floors.clone()), at(0.0, 0.0, 0.0));
            let zone = Collider::sphere(1.0).into_trigger().with_layer(WALL).with_mask(floors.clone());
            let zone = rig.fixture(zone, at(0.0, 0.0, 0.0));
            let ball = Collider::sphere(0.5).with_layer(GHOST).with_mask(balls);
            let ball = rig.spawn((Body::DYNAMIC, ball, at(0.0, 0.5, 0.0)));
            rig.run(20);
            let meets = floor_meets && ball_meets;
            assert_eq!((rig.position(ball).y > 0.45, rig.news(zone).len()), (meets, usize::from(meets)));
        }
    }
}

#[test]
fn a_change_of_layer_or_mask_drops_what_sleeps_on_it() {
    let changes: [fn(&mut Rig, Entity, Entity); 3] = [
        |rig, _, cube| rig.collider(cube).layer = GHOST,
        |rig, _, cube| rig.collider(cube).mask = Mask::only([GHOST]),
        |rig, floor, _| rig.collider(floor).mask = Mask::only([GHOST]),
    ];
    for change in changes {
        let mut rig = Rig::new();
        rig.insert_resource(Layers::new([GHOST]));
        let (floor, cube) = (rig.floor(), rig.cube(0.0, 0.5));
        rig.collider(floor).mask = Mask::except([GHOST]);
        rig.run(60);
        assert!(rig.is_asleep(cube));
        change(&mut rig, floor, cube);
        rig.run(30);
        assert!(rig.position(cube).y < -0.5);
        assert_eq!((rig.began(cube).len(), rig.ended(cube).len()), (1, 1));
    }
}

#[test]
fn a_wall_that_a_sleeper_can_now_meet_pushes_it_out() {
    for wall in platforms() {
        for body in [Body::STATIC, Body::KINEMATIC] {
            let mut rig = Rig::weightless();
            let (wall, ball) = (rig.spawn((body, wall.clone().with_mask(Mask::only([])))), rig.ball(0.0, 0.3));
            rig.run(60);
            assert!(rig.is_asleep(ball));
            rig.collider(wall).mask = Mask::All;
            rig.run(10);
            assert!(rig.position(ball).y > 0.49 && rig.began(ball).len() == 1);
        }
    }
}

#[test]
fn reordering_the_layers_changes_nothing() {
    let mut rig = Rig::new();
    rig.insert_resource(Layers::new([GHOST, WALL]));
    let floor = rig.fixture(Collider::plane().with_layer(WALL), at(0.0, 0.0, 0.0));
    let cube = rig.spawn((Body::DYNAMIC, Collider::default().with_mask(Mask::only([WALL])), at(0.0, 0.5, 0.0)));
    rig.run(60);
    rig.insert_resource(Layers::new([WALL, GHOST]));
    rig.run(30);
    assert_close(rig.position(cube).y, 0.5, 0.01);
    assert_eq!((rig.began(cube).len(), rig.ended(cube).len()), (1, 0));
    assert_eq!(rig.found(&Probe::ray(Vec3::Y * 5.0, DOWN, 9.0).with_mask(Mask::only([WALL]))), [floor]);
}

#[test]
fn an_unknown_layer_is_refused_until_it_is_declared() {
    for collider in [Collider::plane().with_layer(WALL), Collider::plane().with_mask(Mask::except([WALL]))] {
        let mut rig = Rig::new();
        rig.insert_resource(Layers::new([GHOST]));
        rig.spawn((Name::new("land"), Body::STATIC, collider));
        rig.refuses(&["Collider of `/land`", "no layer `wall`", "`default`, `ghost`"]);
        assert_eq!(rig.ray(Vec3::Y, DOWN), None);
        rig.resource_mut::<Layers>().unwrap().0.push(WALL);
        rig.run(1);
        assert_close(rig.top(0.0, 0.0), 0.0, 1e-4);
    }
}

#[test]
fn there_is_room_for_63_layers() {
    let (mut rig, layer) = (Rig::new(), |number: u8| Layer::from(format!("l{number}")));
    rig.insert_resource(Layers::new((1..=64).map(layer)));
    rig.fixture(Collider::plane().with_mask(Mask::only([31, 32, 63].map(layer))), at(0.0, 0.0, 0.0));
    let balls = Vec::from_iter((1..=63).map(|number| {
        let collider = Collider::sphere(0.5).with_layer(layer(number));
        (number, rig.spawn((Body::DYNAMIC, collider, at(f32::from(number) * 2.0, 0.5, 0.0))))
    }));
    rig.run(20);
    let borne = balls.iter().filter(|(_, ball)| rig.position(*ball).y > 0.45).map(|(number, _)| *number);
    assert_eq!(Vec::from_iter(borne), [31, 32, 63]);
    assert_eq!(rig.found(&Probe::overlap(ball(500.0), Vec3::ZERO).with_mask(Mask::only([layer(63)]))), [balls[62].1]);

    rig.fixture(Collider::sphere(1.0).with_layer(layer(64)), at(0.0, 0.0, 0.0));
    rig.refuses(&["`l64`", "63"]);
}
