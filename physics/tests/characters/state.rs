//! Spawning, saving, teleporting, refusing and threads.

use leveret_assets::prelude::*;

use crate::course::*;

/// The height of the top of whatever is at `x`.
fn top_at(course: &Course, x: f32) -> f32 {
    let ray = Probe::ray(Vec3::new(x, 9.0, 0.0), Vec3::NEG_Y, 20.0);
    course.resource::<Space>().unwrap().first(&ray).unwrap().point.y
}

#[test]
fn rays_and_triggers_meet_it_at_the_size_it_has_now() {
    let mut course = Course::new();
    let hero = course.hero([0.0; 3]);
    assert_close(top_at(&course, 0.0), 1.78, 0.001);
    course.get_mut::<Character>(hero).unwrap().height = 1.0;
    course.run(1);
    assert_close(top_at(&course, 0.0), 0.98, 0.001);

    let [low, _high] = [0.5, 1.7]
        .map(|y| course.spawn((Body::STATIC, Collider::default().into_trigger(), Transform::from_xyz(3.0, y, 0.0))));
    course.walk(hero, 4.0, 0.0);
    assert!(course.grounded_path(hero, 90)[89].x > 5.0);
    assert_eq!(course.log().triggers, [low]);
}

#[test]
fn under_a_turned_and_scaled_parent_it_walks_in_world_space() {
    let mut course = Course::of(Build::Boxes, &[([4.0, 0.0, -5.0], [5.0, 9.0, 5.0])]);
    let turned = Transform::from_xyz(0.0, 1.0, 0.0).with_rotation(Quat::from_rotation_y(1.0));
    let parent = course.spawn(turned.with_scale(Vec3::splat(2.0)));
    let hero = course.spawn_child(parent, Character::default()).unwrap();
    course.walk(hero, 4.0, 0.0);
    course.run(120);
    assert_near(course.position(hero), [4.0 - 2.0 * RADIUS, 0.0, 0.0], 0.002);
    assert_close(top_at(&course, 3.3), 3.56, 0.002);
}

#[test]
fn a_prefab_needs_only_the_component() {
    let folder = tempfile::tempdir().unwrap();
    let text = "children:\n  hero:\n    Character: {height: 1.2}\n    Walk: {velocity: [2, 0, 0]}\n  camera:\n    FollowCamera: {target: ../hero}\n";
    std::fs::write(folder.path().join("level.yaml"), text).unwrap();
    let mut course = Course::new();
    course.game.add_module(AssetServer::new(folder.path())).add_module(Prefabs);
    let level = course.load_now("level.yaml").unwrap();
    course.spawn_prefab(&level, ());
    course.run(60);
    let [hero, camera] = ["level/hero", "level/camera"].map(|path| course.position(course.find(path).unwrap()));
    assert_near(hero, [1.95, 0.0, 0.0], 0.02);
    assert_close(top_at(&course, hero.x), 1.18, 0.001);
    assert_close(camera.x, hero.x, 0.2);
}

#[test]
fn a_save_in_the_middle_of_a_jump_from_a_platform_goes_on_the_same() {
    let mut saved = Course::new();
    let platform = saved.solid(Body::KINEMATIC, [-4.0, 1.0, -4.0], [4.0, 2.0, 4.0]);
    let hero = saved.hero([0.0, 2.0, 0.0]);
    saved.insert(platform, Motor(Vec3::X * 3.0, 0.3)).unwrap();
    saved.walk(hero, 0.0, 2.0);
    saved.run(20);
    saved.send(hero, Jump::new(5.0));
    saved.run(20);
    let mut loaded = Course::new();
    loaded.game.load_from_bytes(&saved.game.save_to_bytes().unwrap()).unwrap();
    for (loaded, saved) in loaded.path(hero, 240).into_iter().zip(saved.path(hero, 240)) {
        assert_near(loaded, saved.into(), 0.001);
    }
    assert_eq!((loaded.log().landings.len(), loaded.entities().count()), (3, saved.entities().count()));
}

#[test]
fn a_teleport_passes_walls_and_leaves_its_speed_and_its_platform_behind() {
    for (teleport, speed) in [
        (Teleport::to(Vec3::new(20.0, 5.0, 0.0)), 0.0),
        (Teleport::to(Vec3::new(20.0, 5.0, 0.0)).keeping_velocity(), 3.0),
    ] {
        let mut course = Course::of(Build::Boxes, &[([10.0, 0.0, -9.0], [11.0, 9.0, 9.0])]);
        let platform = course.solid(Body::KINEMATIC, [-4.0, 1.0, -4.0], [4.0, 2.0, 4.0]);
        let hero = course.hero([0.0, 2.0, 0.0]);
        course.get_mut::<Character>(hero).unwrap().air_acceleration = 0.0;
        course.insert(platform, Motor(Vec3::Z * 3.0, 0.0)).unwrap();
        course.run(10);
        course.send(hero, teleport);
        let path = course.path(hero, 31);
        assert_near(path[0], [20.0, 5.0, 0.0], 0.0001);
        assert_near(path[30], [20.0, 5.0 - 9.81 / 8.0, speed / 2.0], 0.002);
    }
}

#[test]
fn what_is_invalid_is_refused_once_by_name_and_can_be_mended() {
    type Spoil = fn(&mut World, Entity);
    let cases: [(Spoil, &str); 6] = [
        (|world, hero| world.get_mut::<Walk>(hero).unwrap().velocity.x = f32::NAN, "Walk of `/hero`: its speed is NaN"),
        (|world, hero| world.get_mut::<Character>(hero).unwrap().radius = 0.0, "Character of `/hero`: its radius is 0"),
        (|world, hero| world.get_mut::<Character>(hero).unwrap().max_slope = 45.0, "in radians, is 45"),
        (|world, hero| world.get_mut::<Character>(hero).unwrap().layer = Layer::new("heros"), "no layer `heros`"),
        (|world, hero| world.get_mut::<Footing>(hero).unwrap().velocity.y = f32::INFINITY, "Footing of `/hero`"),
        (|world, hero| world.send(hero, Jump::to_height(-1.0)), "Jump of `/hero`: its height is -1"),
    ];
    for ((spoil, message), steps_before) in cases.into_iter().flat_map(|case| [(case, 0), (case, 5)]) {
        let mut course = Course::new();
        let hero = course.spawn((Name::new("hero"), Character::default()));
        course.run(steps_before);
        spoil(&mut course, hero);
        let faults = course.faults_in(10);
        assert!(faults.len() == 1 && faults[0].contains(message), "{faults:?}");
        assert_near(course.position(hero), [0.0; 3], 0.001);
        course.insert(hero, (Character::default(), Walk::new(Vec3::X))).unwrap();
        assert_near(course.path(hero, 60)[59], [1.0, 0.0, 0.0], 0.05);
    }
}

fn crowd_hashes(threads: usize) -> Vec<u64> {
    let mut course = Course::empty(Settings::default().with_threads(threads).with_stress(true));
    course.block([-50.0, -2.0, -50.0], [50.0, 0.0, 50.0]);
    course.block([3.0, 0.0, -9.0], [9.0, 0.3, 9.0]);
    let table = course.solid(Body::KINEMATIC, [-6.0, 0.0, -3.0], [0.0, 0.2, 3.0]);
    course.insert(table, Motor(Vec3::ZERO, 1.0)).unwrap();
    let crowd: Vec<_> = (0..48)
        .map(|index| {
            let (x, z) = ((index % 8) as f32 * 2.0 - 8.0, (index / 8) as f32 * 2.0 - 6.0);
            course.solid(Body::DYNAMIC.with_mass(10.0), [x + 0.7, 0.5, z + 0.7], [x + 1.3, 1.1, z + 1.3]);
            let hero = course.spawn((Character::default(), Transform::from_xyz(x, 0.5, z)));
            course.spawn(FollowCamera::new(hero));
            hero
        })
        .collect();
    let hashes = (0..8).map(|_| {
        for &hero in &crowd {
            let way = course.random().direction() * 5.0;
            course.walk(hero, way.x, way.z);
            if way.y > 3.0 {
                course.send(hero, Jump::new(way.y));
            }
        }
        course.run(20);
        course.state_hash()
    });
    let hashes = hashes.collect();
    assert!(course.log().bumps.len() > 100 && course.log().jumps > 10);
    hashes
}

#[test]
fn a_crowd_is_the_same_at_any_thread_count() {
    let serial = crowd_hashes(1);
    for threads in [2, 8] {
        assert_eq!(crowd_hashes(threads), serial, "on {threads} threads");
    }
}
