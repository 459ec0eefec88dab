//! Each shape of probe against each shape of collider, whose top is at a height of zero.

use crate::kit::*;

/// Fails with all the pairs whose hit does not face up, at the expected distance and depth.
#[track_caller]
fn assert_each_pair(probe: impl Fn(Shape) -> Probe, expected: Option<(f32, f32)>) {
    let mut wrong = Vec::new();
    for (row, platform) in platforms().enumerate() {
        let mut rig = Rig::new();
        rig.fixture(platform, at(0.0, 0.0, 0.0));
        rig.run(1);
        for (column, probe) in solids().map(&probe).iter().enumerate() {
            // PhysX stops a shape with flat faces up to five millimetres short.
            let slack = if column >= 2 && probe.shape.is_some() && expected.is_some_and(|(distance, _)| distance > 0.0)
            {
                6e-3
            } else {
                2e-3
            };
            let is_right = |hit: Option<Hit>| match (hit, expected) {
                (Some(hit), Some((distance, depth))) => {
                    Vec2::new(hit.distance, hit.depth).abs_diff_eq(Vec2::new(distance, depth), slack)
                        && hit.normal.abs_diff_eq(Vec3::Y, 0.02)
                        && if depth > 0.0 { hit.point == probe.origin } else { hit.point.y.abs() < 5e-3 }
                }
                _ => hit.is_none() && expected.is_none(),
            };
            let (first, all) = (rig.space().first(probe), rig.space().all(probe));
            if !(is_right(first) && is_right(all.first().copied()) && all.len() < 2) {
                wrong.push(format!("platform {row}, probe {column}: {first:?}, of {}", all.len()));
            }
        }
        rig.run(1);
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_sweep_stops_where_it_touches() {
    assert_each_pair(|shape| Probe::sweep(shape, Vec3::Y * 4.0, DOWN, 10.0), Some((3.0, 0.0)));
}

#[test]
fn an_endless_sweep_is_as_exact() {
    assert_each_pair(|shape| Probe::sweep(shape, Vec3::Y * 4.0, DOWN, f32::INFINITY), Some((3.0, 0.0)));
}

#[test]
fn a_sweep_that_falls_short_or_goes_away_finds_nothing() {
    assert_each_pair(|shape| Probe::sweep(shape, Vec3::Y * 4.0, DOWN, 2.98), None);
    assert_each_pair(|shape| Probe::sweep(shape, Vec3::Y * 1.1, v(1.0, 1.0, 0.0), f32::INFINITY), None);
}

#[test]
fn an_overlap_tells_the_way_out() {
    assert_each_pair(|shape| Probe::overlap(shape, Vec3::Y * 0.8), Some((0.0, 0.2)));
    assert_each_pair(|shape| Probe::overlap(shape, Vec3::Y * 1.02), None);
}

#[test]
fn a_sweep_that_starts_inside_tells_the_way_out() {
    for direction in [DOWN, Vec3::X, Vec3::Y] {
        assert_each_pair(|shape| Probe::sweep(shape, Vec3::Y * 0.8, direction, 5.0), Some((0.0, 0.2)));
    }
}

#[test]
fn a_ray_of_any_length_finds_each_shape() {
    for distance in [4.01, f32::INFINITY] {
        assert_each_pair(|_| Probe::ray(Vec3::Y * 4.0, DOWN * 1e-30, distance), Some((4.0, 0.0)));
    }
    assert_each_pair(|_| Probe::ray(Vec3::Y * 4.0, DOWN, 3.99), None);
}

#[test]
fn a_ray_or_a_point_inside_a_solid_finds_it_at_once() {
    for platform in platforms().take(7) {
        let (mut rig, inside) = (Rig::new(), v(0.0, -0.25, 0.0));
        rig.fixture(platform.clone(), at(0.0, 0.0, 0.0));
        rig.run(1);
        for direction in [Vec3::X, Vec3::Y, DOWN] {
            let hit = rig.ray(inside, direction).unwrap_or_else(|| panic!("{direction} in {:?}", platform.shape));
            assert_eq!((hit.distance, hit.depth, hit.point, hit.normal), (0.0, 0.0, inside, -direction));
        }
        let hit = rig.space().first(&Probe::ray(inside, Vec3::ZERO, 0.0)).unwrap();
        assert_near(hit.normal * hit.depth, [0.0, 0.25, 0.0], 2e-3);
    }
}

#[test]
fn a_ball_that_is_deep_in_a_stretched_hull_tells_the_way_out_whichever_is_the_probe() {
    let (slab, centre) = (Shape::Convex(box_hull(v(-4.0, -3.0, -5.0), v(4.0, 0.0, 5.0))), v(1.0, -0.5, 2.0));
    for (collider, place, probe, origin, up) in
        [(slab.clone(), Vec3::ZERO, ball(0.25), centre, 0.75), (ball(0.25), centre, slab, Vec3::ZERO, -0.75)]
    {
        let mut rig = Rig::new();
        rig.fixture(Collider::new(collider), Transform::from_translation(place));
        rig.run(1);
        for probe in [Probe::overlap(probe.clone(), origin), Probe::sweep(probe, origin, Vec3::X, 1.0)] {
            let hit = rig.space().first(&probe).unwrap();
            assert_near(hit.normal * hit.depth, [0.0, up, 0.0], 2e-3);
        }
        rig.run(1);
    }
}

#[test]
fn a_probe_is_turned_about_its_origin_even_if_its_hull_is_not_centred() {
    let mut rig = Rig::new();
    rig.floor();
    rig.run(1);
    let (arm, origin) = (Shape::Convex(box_hull(v(1.0, -0.5, -0.5), v(3.0, 0.5, 0.5))), v(1.0, 2.75, 2.0));
    let lowered = Quat::from_rotation_z(-std::f32::consts::FRAC_PI_2);
    assert_eq!(rig.found(&Probe::overlap(arm.clone(), origin)), []);
    let hit = rig.space().first(&Probe::overlap(arm, origin).with_rotation(lowered)).unwrap();
    assert_near(hit.normal * hit.depth, [0.0, 0.25, 0.0], 2e-3);
    assert_eq!(hit.point, origin);

    let lying = Probe::sweep(Shape::Capsule { radius: 0.5, height: 4.0 }, origin, DOWN, 9.0).with_rotation(lowered);
    assert_close(rig.space().first(&lying).unwrap().distance, 2.25, 1e-3);
}

/// Things on a grid share centres, faces and edges, which is where geometry divides by zero.
#[test]
fn probes_that_line_up_exactly_with_a_collider_get_sound_answers() {
    let mut random = Random::new(2);
    for (row, platform) in platforms().enumerate() {
        let mut rig = Rig::new();
        rig.fixture(platform, at(0.0, 1.0, 0.0));
        rig.run(1);
        for (column, shape) in solids().into_iter().enumerate() {
            if row < 6 {
                let hit = rig.space().first(&Probe::overlap(shape.clone(), Vec3::ZERO)).unwrap();
                assert!((1.19..2.01).contains(&hit.depth), "platform {row}, probe {column}: {hit:?}");
            }
            for _ in 0..300 {
                let mut on_grid =
                    || Vec3::from([(); 3].map(|()| *random.pick(&[0.0, 0.0, 0.0, 1.0, -1.0, 2.0]).unwrap()));
                let (origin, direction) = (on_grid(), on_grid());
                let turn = Quat::from_scaled_axis(on_grid() * std::f32::consts::FRAC_PI_2);
                let probe = Probe::sweep(shape.clone(), origin, direction, direction.length()).with_rotation(turn);
                for hit in rig.space().all(&probe).into_iter().chain(rig.space().first(&probe)) {
                    let is_sound =
                        hit.point.is_finite() && hit.normal.is_normalized() && hit.distance + hit.depth < 5.0;
                    assert!(is_sound, "platform {row}, probe {column} at {origin} along {direction}: {hit:?}");
                }
            }
        }
        rig.run(1);
    }
}
