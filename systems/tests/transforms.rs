//! World transforms.

use leveret_core::prelude::*;
use leveret_systems::Transforms;

fn game() -> Game {
    let mut game = Game::with_settings(Settings::default().with_threads(4).with_stress(true));
    game.add_module(Transforms);
    game
}

fn at(x: f32) -> Transform {
    Transform::from_xyz(x, 0.0, 0.0)
}

fn placed(game: &mut Game, entity: Entity) -> Affine3A {
    game.frame(Time::DEFAULT_STEP).unwrap();
    game.world().audit();
    game.world().get::<WorldTransform>(entity).unwrap().affine()
}

fn x(game: &mut Game, entity: Entity) -> f32 {
    placed(game, entity).translation.x
}

#[test]
fn detaching_keeps_the_local_transform_and_reattaching_in_one_frame_is_no_change() {
    let mut game = game();
    let parent = game.world_mut().spawn(at(10.0));
    let child = game.world_mut().spawn_child(parent, at(1.0)).unwrap();
    assert_eq!(x(&mut game, child), 11.0);
    game.world_mut().reparent(child, None, Keep::Local).unwrap();
    game.world_mut().reparent(child, Some(parent), Keep::Local).unwrap();
    assert_eq!(x(&mut game, child), 11.0);
    game.world_mut().reparent(child, None, Keep::Local).unwrap();
    assert_eq!(x(&mut game, child), 1.0);
}

#[test]
fn a_transform_passes_through_entities_without_one() {
    let mut game = game();
    let top = game.world_mut().spawn(at(10.0));
    let groups = (0..20).fold(top, |parent, _| game.world_mut().spawn_child(parent, ()).unwrap());
    let leaf = game.world_mut().spawn_child(groups, at(1.0)).unwrap();
    assert_eq!(x(&mut game, leaf), 11.0);
    *game.world_mut().get_mut(top).unwrap() = at(20.0);
    assert_eq!(x(&mut game, leaf), 21.0);
    game.world_mut().insert(groups, at(100.0)).unwrap();
    assert_eq!(x(&mut game, leaf), 121.0);
    game.world_mut().remove::<Transform>(groups).unwrap();
    assert_eq!(x(&mut game, leaf), 21.0);
}

#[test]
fn keeping_the_world_transform_uses_this_frames_moves_and_reaches_through_groups() {
    let mut game = game();
    let turned = |x, angle, scale| at(x).with_rotation(Quat::from_rotation_y(angle)).with_scale(Vec3::splat(scale));
    let world = game.world_mut();
    let (old, new) = (world.spawn(turned(10.0, 1.0, 2.0)), world.spawn(at(0.0)));
    let group = world.spawn_child(old, ()).unwrap();
    let child = world.spawn_child(group, turned(1.0, 0.3, 0.5)).unwrap();
    let grandchild = world.spawn_child(child, at(3.0)).unwrap();
    let before = placed(&mut game, grandchild);
    *game.world_mut().get_mut(new).unwrap() = turned(-5.0, 2.0, 3.0);
    for (moved, parent) in [(group, Some(new)), (child, None)] {
        game.world_mut().reparent(moved, parent, Keep::World).unwrap();
        assert!(placed(&mut game, grandchild).abs_diff_eq(before, 1e-4));
    }
    *game.world_mut().get_mut(new).unwrap() = turned(7.0, 0.0, 0.0);
    game.world_mut().reparent(child, Some(new), Keep::World).unwrap();
    assert_eq!(x(&mut game, grandchild), 7.0, "a zero scale must not make NaN");
}

#[test]
fn a_subtree_catches_up_when_it_is_enabled() {
    let mut game = game();
    let parent = game.world_mut().spawn(at(10.0));
    let child = game.world_mut().spawn_child(parent, at(1.0)).unwrap();
    assert_eq!(x(&mut game, child), 11.0);
    game.world_mut().set_enabled(child, false).unwrap();
    *game.world_mut().get_mut(parent).unwrap() = at(20.0);
    assert_eq!(x(&mut game, child), 11.0);
    game.world_mut().set_enabled(child, true).unwrap();
    assert_eq!(x(&mut game, child), 21.0);
}

#[derive(Resource, Default)]
struct Sightings(Vec<f32>);

#[system]
mod spawn_far_away {
    use super::*;

    fn update(world: &mut World) {
        world.spawn(at(50.0));
    }
}

#[system]
mod walk_and_watch {
    use super::*;

    pub struct Inputs {
        place: Required<WorldTransform>,
    }

    pub struct Outputs {
        transform: Required<Transform>,
        sightings: Res<Sightings>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.sightings.0.push(inputs.place.translation().x);
        outputs.transform.translation.x += 1.0;
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.sightings.0.push(inputs.place.translation().x);
    }
}

#[test]
fn no_system_sees_a_world_transform_that_was_never_computed_or_lags_a_phase() {
    let mut game = game();
    game.add_system(spawn_far_away).add_system(walk_and_watch).world_mut().insert_resource(Sightings::default());
    game.frame(Time::DEFAULT_STEP).unwrap();
    assert_eq!(game.world().resource::<Sightings>().unwrap().0, [50.0, 51.0]);
}

#[system]
mod note_arrival {
    use super::*;

    pub struct Inputs {
        place: Required<WorldTransform>,
    }

    pub struct Outputs {
        sightings: Res<Sightings>,
    }

    fn on_match(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.sightings.0.push(inputs.place.translation().x);
    }
}

#[test]
fn on_match_sees_where_a_new_entity_is() {
    let mut game = game();
    game.add_system(note_arrival).world_mut().insert_resource(Sightings::default());
    game.world_mut().spawn(at(3.0));
    game.settle().unwrap();
    assert_eq!(game.world().resource::<Sightings>().unwrap().0, [3.0]);
}
