//! Structural changes asked for by handlers.

use std::collections::BTreeMap;

use super::*;

#[derive(Data)]
enum Link {
    To { entity: Entity },
}

#[derive(Component)]
struct Wired(BTreeMap<u8, Vec<Option<Link>>>);

#[derive(Component, Default)]
struct Nest {
    eggs: Vec<Entity>,
    stale: Entity,
}

#[system]
mod lay {
    use super::*;

    pub struct Inputs {
        doomed: Optional<Marker>,
    }

    pub struct Outputs {
        nest: Required<Nest>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        if inputs.doomed.is_some() {
            cx.despawn(cx.entity());
        }
        // Last frame's handle must not be taken for this frame's.
        cx.insert(outputs.nest.stale, Team(0));
        let egg = cx.spawn_child(cx.entity(), Count(0));
        cx.spawn_child(egg, Wired([(0, vec![Some(Link::To { entity: egg })])].into()));
        cx.notify_spawned(egg);
        outputs.nest.stale = egg;
    }

    fn on_spawned(outputs: &mut Outputs, spawned: &Spawned) {
        outputs.nest.eggs.push(spawned.0);
    }
}

#[test]
fn provisional_handles_become_real_as_parents_targets_and_fields() {
    let mut game = game();
    let nests = game.add_system(lay).world_mut().spawn_batch((0..20).map(|_| Nest::default())).to_vec();
    (0..2).for_each(|_| frame(&mut game));
    let world = game.world();
    for (number, &nest) in (0..).zip(&nests) {
        let Nest { eggs, stale } = world.get(nest).unwrap();
        assert!(stale.is_provisional() && !world.contains(*stale));
        assert_eq!(*eggs, Vec::from_iter(world.children(nest)));
        assert_eq!(eggs.iter().map(|egg| egg.index()).collect::<Vec<_>>(), [21 + 2 * number, 61 + 2 * number]);
        for &egg in eggs {
            let wired = world.get::<Wired>(world.children(egg).next().unwrap()).unwrap();
            assert!(matches!(wired.0[&0][0], Some(Link::To { entity }) if entity == egg));
        }
    }
    assert_eq!(world.query::<&Team>().count(), 0);
}

#[system(after = lay)]
mod raid {
    use super::*;

    pub struct Inputs {
        _nest: Required<Nest>,
    }

    fn update(cx: &mut Context) {
        cx.despawn(cx.entity());
    }
}

#[test]
fn an_emitter_despawned_in_the_frame_that_it_spawns_leaves_no_orphans() {
    let mut game = game();
    game.add_system(lay).add_system(raid).world_mut().spawn(Nest::default());
    game.world_mut().spawn((Nest::default(), Marker));
    frame(&mut game);
    assert!(game.world().is_empty());
    assert_eq!(game.world_mut().take_faults(), [""; 0]);
}

#[system]
mod tangle {
    use super::*;

    pub struct Inputs {
        _team: Required<Team>,
    }

    fn update(cx: &mut Context) {
        let child = cx.spawn_child(cx.entity(), Name::new("child"));
        cx.reparent(cx.entity(), Some(child), Keep::World);
    }
}

#[test]
fn a_command_that_would_make_a_cycle_is_reported_and_changes_nothing() {
    let mut game = game();
    let root = game.add_system(tangle).world_mut().spawn((Team(0), Name::new("root")));
    frame(&mut game);
    let faults = game.world_mut().take_faults();
    assert!(
        faults[0].contains("system `tangle`") && faults[0].contains("cannot make `/root` a child of `/root/child`")
    );
    assert_eq!((faults.len(), game.world().parent(root)), (1, None));
}

#[system]
mod reuse_handles {
    use super::*;

    pub struct Inputs {
        above: Optional<Nest, FromParents>,
    }

    pub struct Outputs {
        nest: Required<Nest>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        outputs.nest.stale = cx.spawn(Count(0));
        inputs.above.iter().for_each(|above| cx.despawn(above.stale));
    }

    fn update(outputs: &mut Outputs, cx: &mut Context) {
        cx.spawn(Count(0));
        cx.despawn(outputs.nest.stale);
    }
}

#[test]
fn a_provisional_handle_names_nothing_in_any_other_call() {
    let mut game = game();
    for entity in chain::<3>(game.add_system(reuse_handles)) {
        game.world_mut().insert(entity, Nest::default()).unwrap();
    }
    frame(&mut game);
    assert_eq!((game.world().len(), game.world().dropped_messages()), (9, 5));
}
