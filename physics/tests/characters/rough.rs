//! Ground that was not laid out with a character in mind.

use crate::course::*;

/// Wanders and jumps about the origin, and never ends a step inside anything, leaps sideways or hangs in the air.
fn wander(course: &mut Course, mut random: Random, label: &str) {
    let hero = course.hero([0.0, 3.0, 0.0]);
    let (mut last, mut flight) = (course.position(hero), 0);
    for step in 0..4000 {
        if step % 30 == 0 {
            let way = (random.direction() - last / 8.0).with_y(0.0).normalize() * random.range(0.5..8.0);
            course.walk(hero, way.x, way.z);
        }
        if step % 130 == 0 {
            course.send(hero, Jump::to_height(1.0));
        }
        let at = course.path(hero, 1)[0];
        let core = Probe::overlap(Shape::Capsule { radius: RADIUS - 0.025, height: 1.75 }, at + Vec3::Y * 0.9);
        assert_eq!(course.resource::<Space>().unwrap().first(&core.ignoring(hero)), None, "{label}, step {step}");
        assert!((at - last).with_y(0.0).length() < 0.2, "{label}, step {step}: from {last} to {at}");
        flight = if course.footing(hero).is_grounded() { 0 } else { flight + 1 };
        assert!(flight < 150, "{label}, step {step}: it hangs at {at}");
        last = at;
    }
}

const SEEDS: u64 = 2;

#[test]
fn it_wanders_over_rubble() {
    for (build, seed) in BUILDS.into_iter().flat_map(|build| (0..SEEDS).map(move |seed| (build, seed))) {
        let mut random = Random::new(seed);
        let rubble = (0..80).map(|_| Transform {
            translation: Vec3::new(random.range(-7.0..7.0), random.range(-0.3..0.6), random.range(-7.0..7.0)),
            rotation: Quat::from_axis_angle(random.direction(), random.range(0.0..3.0)),
            scale: Vec3::new(random.range(0.3..2.5), random.range(0.3..1.5), random.range(0.3..2.5)),
        });
        wander(&mut Course::of_solids(build, rubble), random, &format!("{build:?} {seed}"));
    }
}

#[test]
fn it_wanders_over_jagged_terrain() {
    for seed in 0..SEEDS {
        let mut random = Random::new(seed);
        let map = HeightMap::from_fn(65, 65, |_, _| random.range(0.0..1.0)).unwrap();
        let mut course = Course::empty(Settings::default().with_threads(1));
        course.spawn((Body::STATIC, Collider::height_field(map, Vec3::new(64.0, 1.8, 64.0))));
        wander(&mut course, random, &format!("terrain {seed}"));
    }
}

#[test]
fn it_climbs_a_kerb_with_a_sloping_face() {
    for (lean, speed) in [0.03, 0.15].into_iter().flat_map(|lean| [(lean, 0.5), (lean, 4.0)]) {
        let mut course = Course::new();
        let profile = [(1.0, 0.0), (1.0 + lean, 0.25), (20.0, 0.25), (20.0, 0.0)];
        let corners = profile.into_iter().flat_map(|(x, y)| [-3.0, 3.0].map(|z| Vec3::new(x, y, z)));
        course.spawn((Body::STATIC, Collider::convex(Hull::new(corners))));
        let hero = course.hero([0.0; 3]);
        course.walk(hero, speed, 0.0);
        assert_near(course.grounded_path(hero, 180)[179], [3.0 * speed, 0.25, 0.0], 0.2);
        assert_close(course.position(hero).y, 0.25, 0.002);
    }
}

#[test]
fn it_does_not_catch_on_the_seams_of_tiles_even_far_from_the_origin() {
    for (build, start) in BUILDS.into_iter().flat_map(|build| [(build, 0.0), (build, 2000.0)]) {
        let tiles = (0..30)
            .map(|index| start + index as f32)
            .flat_map(|x| [([x, 0.0, -1.0], [x + 1.0, 1.0, 1.0]), ([x, 1.0, 1.0], [x + 1.0, 4.0, 2.0])]);
        let mut course = Course::of(build, &tiles.collect::<Vec<_>>());
        let hero = course.hero([start + 0.5, 1.0, 0.0]);
        course.walk(hero, 3.75, 2.0);
        let path = course.grounded_path(hero, 400);
        path[40..].windows(2).for_each(|pair| assert_near(pair[1] - pair[0], [0.0625, 0.0, 0.0], 0.002));
    }
}

#[test]
fn it_passes_a_gap_of_its_width_and_is_still_before_a_narrower_one() {
    for (build, half) in BUILDS.into_iter().flat_map(|build| [(build, 0.355), (build, 0.3)]) {
        let mut course =
            Course::of(build, &[([1.0, 0.0, half], [3.0, 3.0, 5.0]), ([1.0, 0.0, -5.0], [3.0, 3.0, -half])]);
        let hero = course.hero([0.0, 0.0, 0.1]);
        course.walk(hero, 3.0, 0.0);
        let path = course.grounded_path(hero, 120);
        assert_eq!(path[119].x > 5.0, half > RADIUS, "{build:?}: {}", path[119]);
        assert!(half > RADIUS || spread(&path[90..]).length() < 0.001, "{build:?}: {:?}", &path[90..]);
    }
}

#[test]
fn it_stands_on_another_character_and_under_a_crate() {
    let mut course = Course::new();
    let (below, above) = (course.hero([0.0; 3]), course.hero([0.0, 2.5, 0.0]));
    course.solid(Body::DYNAMIC.with_mass(50.0), [-0.3, 6.0, -0.3], [0.3, 6.6, 0.3]);
    course.run(90);
    assert_near(course.position(below), [0.0; 3], 0.001);
    assert_near(course.position(above), [0.0, 1.78, 0.0], 0.005);
    assert_eq!(course.footing(above).ground(), Some(below));
}

#[test]
fn it_wades_through_debris_without_flinging_it_or_being_flung() {
    let mut course = Course::new();
    let debris: Vec<_> = (0..60)
        .map(|index| {
            let size = course.random().range(0.05..0.4);
            let collider =
                if index % 2 == 0 { Collider::sphere(size / 2.0) } else { Collider::cuboid(Vec3::splat(size)) };
            let at = Transform::from_xyz(1.0 + (index / 3) as f32 * 0.45, size / 2.0, (index % 3) as f32 * 0.41 - 0.4);
            course.spawn((Body::DYNAMIC.with_mass(500.0 * size.powi(3) / 8.0), collider, at))
        })
        .collect();
    let hero = course.hero([0.0; 3]);
    course.walk(hero, 3.0, 0.0);
    for _ in 0..360 {
        let at = course.path(hero, 1)[0];
        let fastest =
            debris.iter().map(|&bit| course.get::<Velocity>(bit).unwrap().linear.length()).fold(0.0, f32::max);
        // It may tread on the largest piece, and step up from there.
        assert!(at.y < 0.75 && fastest < 8.0, "at {at}, something does {fastest} m/s");
    }
    assert!(course.position(hero).x > 11.0, "{}", course.position(hero));
}

#[test]
fn it_stands_in_a_pit_of_three_steep_sides() {
    for build in BUILDS {
        let side =
            |third: f32| Affine3A::from_rotation_y(third * std::f32::consts::TAU / 3.0) * ramp(-1.0, 75.0).to_affine();
        let mut course = Course::of_solids(build, [0.0, 1.0, 2.0].map(|third| Transform::from_affine(side(third))));
        let hero = course.hero([0.2, 8.0, 0.1]);
        course.run(90);
        assert_near(spread(&course.grounded_path(hero, 30)), [0.0; 3], 0.001);
        assert!(course.position(hero).y > 3.0);
    }
}
