//! The deepest and widest trees. Anything quadratic here would take hours, and any recursion would overflow
//! the small stack.

use leveret_core::prelude::*;
use leveret_systems::Transforms;

#[derive(Component)]
struct Team(u32);

#[derive(Component, Default)]
struct Heard(u32);

#[derive(Event)]
struct Call;

#[system]
mod listen {
    use super::*;

    pub struct Inputs {
        team: Required<Team, FromParents>,
    }

    pub struct Outputs {
        heard: Required<Heard>,
    }

    fn on_call(inputs: &Inputs, outputs: &mut Outputs, _: &Call) {
        outputs.heard.0 += inputs.team.0;
    }
}

const DEEP: usize = 100_000;
const WIDE: usize = 1_000_000;

/// Gives `test` a game with two teams, the second at y = 1.
fn on_small_stack(test: fn(&mut Game, [Entity; 2])) {
    let run = move || {
        let mut game = Game::with_settings(Settings::default().with_threads(2));
        game.add_module(Transforms).add_system(listen).start().unwrap();
        let teams = [(1, 0.0), (10, 1.0)]
            .map(|(team, y)| game.world_mut().spawn((Team(team), Transform::from_xyz(0.0, y, 0.0))));
        test(&mut game, teams);
        game.settle().unwrap();
        game.world().audit();
        assert_eq!(game.world().len(), 2);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap();
}

fn link() -> (Transform, Heard) {
    (Transform::from_xyz(1.0, 0.0, 0.0), Heard(0))
}

fn chain(world: &mut World, mut parent: Entity) -> Vec<Entity> {
    let mut extend = |_| {
        parent = world.spawn_child(parent, link()).unwrap();
        parent
    };
    (0..DEEP).map(&mut extend).collect()
}

/// An entity's position, and what it has heard.
fn settled(game: &mut Game, entity: Entity) -> ([f32; 3], u32) {
    game.settle().unwrap();
    let world = game.world();
    (world.get::<WorldTransform>(entity).unwrap().translation().into(), world.get::<Heard>(entity).unwrap().0)
}

#[test]
fn a_deep_chain_as_a_whole() {
    on_small_stack(|game, [first, second]| {
        let links = chain(game.world_mut(), first);
        let (top, tip) = (links[0], links[DEEP - 1]);
        game.world_mut().send(To::Descendants.of(first), Call);
        assert_eq!(settled(game, tip), ([DEEP as f32, 0.0, 0.0], 1));
        assert!(game.world_mut().reparent(top, Some(tip), Keep::Local).is_err());
        game.world_mut().reparent(top, Some(second), Keep::Local).unwrap();
        game.world_mut().send(To::Ancestors.of(tip), Call);
        assert_eq!(settled(game, top), ([1.0, 1.0, 0.0], 11));
        for enabled in [false, true] {
            game.world_mut().set_enabled(top, enabled).unwrap();
        }
        game.world_mut().get_mut::<Transform>(top).unwrap().translation.z = 2.0;
        assert_eq!(settled(game, tip), ([DEEP as f32, 1.0, 2.0], 1));
        assert_eq!(game.world().find(&game.world().path(tip)), Some(tip));
        game.world_mut().despawn(top).unwrap();
    });
}

#[test]
fn a_deep_chain_one_link_at_a_time() {
    on_small_stack(|game, [first, second]| {
        let (links, mut parent) = (chain(game.world_mut(), first), second);
        for &link in links.iter().rev() {
            game.world_mut().reparent(link, Some(std::mem::replace(&mut parent, link)), Keep::Local).unwrap();
        }
        assert_eq!(settled(game, links[0]), ([DEEP as f32, 1.0, 0.0], 0));
        links.iter().for_each(|&link| game.world_mut().despawn(link).unwrap());
    });
}

#[test]
fn leaves_inherit_through_a_deep_chain_that_no_system_runs_on() {
    on_small_stack(|game, [first, _]| {
        let (world, mut parent) = (game.world_mut(), first);
        for _ in 0..DEEP {
            parent = world.spawn_child(parent, ()).unwrap();
        }
        let bare: Vec<_> = world.descendants(first).collect();
        let leaves: Vec<_> = bare.iter().rev().map(|&parent| world.spawn_child(parent, link()).unwrap()).collect();
        world.insert(bare[5], Team(7)).unwrap();
        world.send(leaves[0], Call);
        assert_eq!(settled(game, leaves[0]), ([1.0, 0.0, 0.0], 7));
        game.world_mut().get_mut::<Transform>(first).unwrap().translation.z = 2.0;
        assert_eq!(settled(game, leaves[0]), ([1.0, 0.0, 2.0], 7));
        game.world_mut().despawn(bare[0]).unwrap();
    });
}

#[test]
fn a_wide_family_as_a_whole_and_one_child_at_a_time() {
    on_small_stack(|game, [first, second]| {
        let parent = game.world_mut().spawn_child(first, link()).unwrap();
        let children: Vec<_> = (0..WIDE).map(|_| game.world_mut().spawn_child(parent, link()).unwrap()).collect();
        let last = children[WIDE - 1];
        game.world_mut().send(To::Descendants.of(parent), Call);
        assert_eq!(settled(game, last), ([2.0, 0.0, 0.0], 1));
        game.world_mut().reparent(parent, Some(second), Keep::Local).unwrap();
        assert_eq!(settled(game, last), ([2.0, 1.0, 0.0], 1));

        // From the middle outwards, where neither end of a list is near.
        let shuffled =
            || children[WIDE / 2..].iter().zip(children[..WIDE / 2].iter().rev()).flat_map(|(&a, &b)| [a, b]);
        let foster = game.world_mut().spawn_child(first, ()).unwrap();
        shuffled().for_each(|child| game.world_mut().reparent(child, Some(foster), Keep::Local).unwrap());
        assert_eq!(settled(game, last), ([1.0, 0.0, 0.0], 1));
        children[..WIDE / 2].iter().for_each(|&child| game.world_mut().despawn(child).unwrap());
        [foster, parent].into_iter().for_each(|entity| game.world_mut().despawn(entity).unwrap());
    });
}
