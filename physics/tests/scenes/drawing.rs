//! The debug lines of shapes, contacts and joints.

use std::time::Duration;

use leveret_assets::{Aabb, Color, DebugLines};
use leveret_physics::PhysicsDebug;

use crate::kit::*;

fn show(rig: &mut Rig, choose: fn(&mut PhysicsDebug) -> &mut bool) {
    let mut debug = PhysicsDebug::default();
    *choose(&mut debug) = true;
    rig.insert_resource(debug);
}

fn ends(rig: &Rig) -> Vec<Vec3> {
    rig.resource::<DebugLines>().unwrap().lines().iter().flat_map(|line| [line.from, line.to]).collect()
}

#[test]
fn each_shape_is_outlined_where_it_is() {
    let reaches = [1.0, 0.6, 1.0, 1.0, 1.0, 1.0].map(|across| v(across, 1.0, across));
    let grounds = grounds().into_iter().zip([25.0, 10.0, 10.0].map(|across| v(across, 0.0, across)));
    for (shape, reach) in solids().into_iter().zip(reaches).chain(grounds) {
        let (mut rig, middle) = (Rig::new(), v(3.0, 4.0, 5.0));
        show(&mut rig, |debug| &mut debug.shapes);
        rig.fixture(Collider::new(shape), Transform::from_translation(middle).with_scale(Vec3::splat(2.0)));
        rig.run(1);
        let Aabb { min, max } = Aabb::around(ends(&rig));
        assert_near(min, (middle - reach * 2.0).into(), 0.03);
        assert_near(max, (middle + reach * 2.0).into(), 0.03);
    }
}

#[test]
fn the_colour_tells_what_moves_a_shape() {
    let cases = [
        (Body::STATIC, Collider::default(), Color::WHITE),
        (Body::KINEMATIC, Collider::default(), Color::hex(0x00_ffff)),
        (Body::DYNAMIC.without_sleep(), Collider::default(), Color::hex(0xff_00ff)),
        (Body::DYNAMIC, Collider::default(), Color::hex(0x20_40ff)),
        (Body::KINEMATIC, Collider::default().into_trigger(), Color::hex(0xff_ff00)),
        (Body::STATIC, Collider::plane(), Color::WHITE.with_alpha(0.2)),
    ];
    for (body, collider, color) in cases {
        let mut rig = Rig::weightless();
        show(&mut rig, |debug| &mut debug.shapes);
        rig.spawn((body, collider));
        rig.run(60);
        let lines = rig.resource::<DebugLines>().unwrap().lines();
        assert!(lines.len() >= 12 && lines.iter().all(|line| line.color == color), "{lines:?} against {color:?}");
    }
}

#[test]
fn a_fine_height_field_is_a_coarse_grid_on_its_surface() {
    let mut rig = Rig::new();
    show(&mut rig, |debug| &mut debug.shapes);
    let map = HeightMap::from_fn(700, 300, |x, z| ((x as f32 * 0.01).sin() + z as f32 * 0.003) / 2.0).unwrap();
    rig.fixture(Collider::height_field(Handle::new(map), v(70.0, 5.0, 30.0)), at(0.0, 0.0, 0.0));
    rig.run(1);
    let ends = ends(&rig);
    assert!((1000..40_000).contains(&ends.len()), "{}", ends.len());
    for end in ends.into_iter().step_by(97) {
        assert_close(rig.top(end.x * 0.9999, end.z * 0.9999), end.y, 0.01);
    }
}

#[test]
fn an_outline_keeps_with_its_body_as_that_is_drawn_between_steps() {
    let mut rig = Rig::new();
    show(&mut rig, |debug| &mut debug.shapes);
    let cube = rig.cube(0.0, 0.0);
    rig.run(60);
    rig.game.frame(Time::DEFAULT_STEP / 3).unwrap();
    let Aabb { min, max } = Aabb::around(ends(&rig));
    assert_near(min.midpoint(max), rig.drawn_transform(cube).unwrap().translation().into(), 1e-4);
}

/// A ball that rests at (5, 0, 0), and a weight that hangs from (-5, 3, 0).
fn playground() -> Rig {
    let mut rig = Rig::new();
    rig.floor();
    rig.spawn((Body::DYNAMIC.without_sleep(), Collider::sphere(0.5), at(5.0, 0.5, 0.0)));
    rig.spawn((
        Body::DYNAMIC,
        Collider::sphere(0.5),
        at(-5.0, 2.0, 0.0),
        Joint::revolute(Vec3::Z).to_world().at(Vec3::Y),
    ));
    rig
}

#[test]
fn contacts_and_joints_are_drawn_where_they_are() {
    let mut rig = playground();
    let mut assert_drawn_at = |choose, place: Vec3| {
        show(&mut rig, choose);
        rig.run(3);
        let ends = ends(&rig);
        assert!(!ends.is_empty() && ends.iter().all(|end| end.distance(place) < 0.4), "{ends:?} for {place}");
    };
    assert_drawn_at(|debug| &mut debug.contacts, v(5.0, 0.0, 0.0));
    assert_drawn_at(|debug| &mut debug.joints, v(-5.0, 3.0, 0.0));
}

#[test]
fn lines_last_through_a_frame_with_no_step_and_go_when_turned_off() {
    let mut rig = playground();
    rig.run(2);
    assert_eq!(ends(&rig), []);
    rig.insert_resource(PhysicsDebug::ALL);
    rig.run(1);
    let drawn = ends(&rig);
    rig.game.frame(Duration::from_millis(1)).unwrap();
    assert!(drawn.len() > 100 && ends(&rig).len() == drawn.len());
    rig.insert_resource(PhysicsDebug::default());
    rig.run(1);
    assert_eq!(ends(&rig), []);
}
