use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use leveret_core::Moment;

use super::*;

#[derive(Component)]
#[component(tracked)]
struct Fuel(u32);

/// Having a `Changed`, it moves the world's ticks on, as world transforms do in any game.
#[system]
mod burn {
    use super::*;

    struct Inputs {
        team: Changed<Required<Team>>,
    }

    struct Outputs {
        fuel: Required<Fuel>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.fuel.0 = inputs.team.0;
    }
}

fn tanks() -> (Game, Vec<Entity>) {
    let mut game = Game::with_settings(Settings::default().with_threads(4));
    game.add_system(burn);
    let tanks = game.world_mut().spawn_batch((0..150).map(|number| (Fuel(0), Team(number)))).to_vec();
    frame(&mut game);
    (game, tanks)
}

fn changes(game: &Game, since: Moment) -> Vec<Entity> {
    let (fuel, mut by_bits) = (game.world().reader::<Fuel>(), Vec::new());
    for chunk in fuel.chunks() {
        let rows = (0..64).filter(|row| chunk.changes(since) >> row & 1 == 1);
        by_bits.extend(rows.map(|row| chunk.entities()[row]));
    }
    assert!(fuel.changes(since).filter(|&entity| game.world().is_enabled(entity)).eq(by_bits));
    let changes = Vec::from_iter(fuel.changes(since));
    assert!(game.world().entities().all(|entity| fuel.has_changed(entity, since) == changes.contains(&entity)));
    changes
}

#[test]
fn chunks_hold_what_a_query_does_and_other_threads_can_read_them() {
    let (mut game, tanks) = tanks();
    let world = game.world_mut();
    world.insert(tanks[3], Marker).unwrap();
    world.set_enabled(tanks[4], false).unwrap();
    world.despawn(tanks[5]).unwrap();
    let (fuel, teams, markers) = (world.reader::<Fuel>(), world.reader::<Team>(), world.reader::<Marker>());
    let entities = fuel.chunks().flat_map(|chunk| chunk.entities());
    assert!(entities.copied().eq(world.query::<&Fuel>().map(|(entity, _)| entity)));
    let ids: Vec<_> = fuel.chunks().map(|chunk| chunk.id()).collect();
    assert!(ids.is_sorted());
    assert_eq!(ids.iter().map(|&id| markers.chunk(id).is_some()).collect::<Vec<_>>(), [false, false, false, true]);
    let total = AtomicU32::new(0);
    world.pool().share(&|worker| {
        for &id in ids.iter().skip(worker).step_by(4) {
            total.fetch_add(teams.chunk(id).unwrap().values().iter().map(|team| team.0).sum(), Relaxed);
        }
    });
    assert_eq!(total.into_inner(), (0..150).sum::<u32>() - 4 - 5);
    assert_eq!([4, 5].map(|tank| fuel.get(tanks[tank]).map(|fuel| fuel.0)), [Some(4), None]);
    assert_eq!(world.reader::<Count>().chunks().count(), 0);
    assert!(Game::new().world().reader::<Fuel>().chunk(ids[3]).is_none());
}

#[test]
fn changes_are_those_of_systems_and_of_the_world_since_a_moment() {
    let (mut game, tanks) = tanks();
    let before = game.world().moment();
    frame(&mut game);
    assert_eq!(changes(&game, before), []);
    game.world_mut().get_mut::<Fuel>(tanks[63]).unwrap().0 = 1;
    game.world_mut().get_mut::<Team>(tanks[64]).unwrap().0 = 1;
    frame(&mut game);
    assert_eq!(changes(&game, before), [tanks[63], tanks[64]]);

    let before = game.world().moment();
    game.world_mut().insert(tanks[149], Fuel(2)).unwrap();
    assert!(!game.world().regrouped_since(before));
    game.world_mut().set_enabled(tanks[149], false).unwrap();
    assert!(game.world().regrouped_since(before));
    assert_eq!(changes(&game, before), [tanks[149]], "a change goes with its entity");
}

#[test]
fn removals_and_new_parents_are_told_apart_from_spawns_and_despawns() {
    let (mut game, tanks) = tanks();
    let (before, world) = (game.world().moment(), game.world_mut());
    let ask = |world: &World, since| (world.reader::<Fuel>().removed_since(since), world.reparented_since(since));
    world.spawn_child(tanks[0], Fuel(0)).unwrap();
    world.despawn(tanks[0]).unwrap();
    assert_eq!(ask(world, before), (false, false));
    world.remove::<Fuel>(tanks[1]).unwrap();
    assert_eq!(ask(world, before), (true, false));
    world.reparent(tanks[2], Some(tanks[3]), Keep::Local).unwrap();
    assert_eq!(ask(world, before), (true, true));
    frame(&mut game);
    assert_eq!(ask(game.world(), game.world().moment()), (false, false));
}

#[test]
fn everything_has_changed_where_nothing_is_known() {
    let (mut game, _) = tanks();
    let (snapshot, before) = (game.snapshot().unwrap(), game.world().moment());
    game.restore(&snapshot).unwrap();
    for since in [before, Moment::default(), tanks().0.world().moment()] {
        assert_eq!(changes(&game, since).len(), 150);
        assert!(game.world().regrouped_since(since) && game.world().reparented_since(since));
    }
    let untracked = game.world_mut().spawn(Count(0));
    frame(&mut game);
    assert!(game.world().reader::<Count>().changes(game.world().moment()).eq([untracked]));
}

#[test]
fn no_change_is_lost_when_ticks_are_renumbered() {
    let mut game = game();
    game.add_system(burn);
    let tank = game.world_mut().spawn(Fuel(0));
    for _ in 0..200 {
        let before = game.world().moment();
        game.world_mut().get_mut::<Fuel>(tank).unwrap().0 += 1;
        frame(&mut game);
        assert_eq!(changes(&game, before), [tank]);
    }
}
