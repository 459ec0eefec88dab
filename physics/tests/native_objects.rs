//! PhysX's counts are for the whole process, so this one test has a process to itself.

use leveret_core::prelude::*;
use leveret_physics::NativeCounts;
use leveret_physics::prelude::*;

/// Scenes, bodies, shapes, materials and hulls.
fn counts() -> [usize; 5] {
    let now = NativeCounts::now();
    [now.scenes, now.bodies, now.shapes, now.materials, now.hulls]
}

fn step(game: &mut Game) {
    game.frame(Time::DEFAULT_STEP).unwrap();
    assert_eq!(game.world_mut().take_faults(), [""; 0]);
}

fn tetrahedron() -> Collider {
    Collider::convex(Hull::new([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z]))
}

/// A game with four bodies in a row, at different scales.
fn game_of(collider: &Collider) -> (Game, [Entity; 4]) {
    let mut game = Game::new();
    game.add_module(Physics);
    let bodies = [1.0, 2.0, 3.0, 4.0].map(|size| {
        let place = Transform::from_xyz(size * 10.0, 0.0, 0.0).with_scale(Vec3::splat(size));
        game.world_mut().spawn((Body::DYNAMIC, collider.clone(), place))
    });
    step(&mut game);
    (game, bodies)
}

fn two_worlds_are_dropped_in_either_order() {
    for first_to_go in [0, 1] {
        let collider = tetrahedron();
        let mut games = vec![game_of(&collider), game_of(&collider)];
        drop(collider);
        assert_eq!(counts(), [2, 8, 8, 2, 1]);
        games.remove(first_to_go);
        assert_eq!(counts(), [1, 4, 4, 1, 1]);

        let (mut game, [body, ..]) = games.remove(0);
        let before = game.world().get::<Transform>(body).unwrap().translation.y;
        step(&mut game);
        assert!(game.world().get::<Transform>(body).unwrap().translation.y < before);
        drop(game);
        assert_eq!(counts(), [0; 5]);
    }
}

fn every_way_of_leaving_releases() {
    let (mut game, [despawned, disabled, bare, bodiless]) = game_of(&tetrahedron());
    let world = game.world_mut();
    world.despawn(despawned).unwrap();
    world.set_enabled(disabled, false).unwrap();
    world.remove::<Collider>(bare).unwrap();
    world.remove::<Collider>(bodiless).unwrap();
    world.remove::<Body>(bodiless).unwrap();
    step(&mut game);
    assert_eq!(counts(), [1, 1, 0, 0, 1]);

    game.world_mut().set_enabled(disabled, true).unwrap();
    step(&mut game);
    assert_eq!(counts(), [1, 2, 1, 1, 1]);

    game.world_mut().despawn(disabled).unwrap();
    game.world_mut().despawn(bare).unwrap();
    step(&mut game);
    assert_eq!(counts(), [1, 0, 0, 0, 0]);
}

fn counts_follow_random_changes() {
    let (mut game, bodies) = game_of(&tetrahedron());
    let (mut entities, mut random) = (bodies.to_vec(), Random::new(7));
    for _ in 0..1500 {
        let world = game.world_mut();
        for _ in 0..random.below(4) {
            let [entity, other] = [(); 2].map(|()| random.pick(&entities).copied().unwrap_or(Entity::NONE));
            let body = [Body::STATIC, Body::DYNAMIC, Body::KINEMATIC][random.below(3)].clone();
            let collider = Collider::sphere(1.0).with_friction(random.f32());
            // Some of these are refused, for a dead entity or a cycle.
            match random.below(9) {
                0 | 1 => entities.push(world.spawn((body, collider, Transform::from_translation(random.direction())))),
                2 => _ = world.despawn(entity),
                3 => _ = world.set_enabled(entity, random.chance(0.6)),
                4 => _ = world.reparent(entity, Some(other), Keep::World),
                5 => _ = world.remove::<Body>(entity),
                6 => _ = world.remove::<Collider>(entity),
                7 => _ = world.insert(entity, body),
                _ => _ = world.insert(entity, collider),
            }
        }
        entities.retain(|&entity| world.contains(entity));
        game.frame(Time::DEFAULT_STEP).unwrap();

        let faults = game.world_mut().take_faults();
        assert!(faults.iter().all(|fault| fault.contains("no Body")), "{faults:?}");
        let world = game.world();
        let has_body = |entity| world.provider::<Body, FromSelfOrParents>(entity).is_some();
        let shapes = world.query::<&Collider>().filter(|(entity, _)| has_body(*entity)).count();
        assert_eq!(counts()[1..3], [world.query::<&Body>().count(), shapes]);
    }
}

#[test]
fn each_native_object_is_released_once() {
    two_worlds_are_dropped_in_either_order();
    every_way_of_leaving_releases();
    counts_follow_random_changes();
    assert_eq!(counts(), [0; 5]);
}
