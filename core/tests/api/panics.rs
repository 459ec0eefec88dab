//! Game code that panics, wherever it can.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::*;

#[system]
mod fragile {
    use super::*;

    pub struct Inputs {
        _above: Optional<Count, FromParents>,
        cursed: Optional<Marker>,
    }

    pub struct Outputs {
        count: Required<Count>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        outputs.count.0 += 1;
        cx.spawn(Team(0));
        assert!(inputs.cursed.is_none(), "cursed");
    }

    fn on_poke(poke: &Poke, cx: &mut Context) {
        assert_eq!(poke.0, 0, "poked");
        cx.spawn(Team(1));
        cx.apply(cx.entity(), |_, _| panic!("applied"));
        cx.spawn(Team(2));
    }
}

#[test]
fn a_panic_names_the_system_and_the_entity_and_the_game_can_go_on() {
    for threads in [1, 2, 8] {
        let mut game = Game::with_settings(Settings::default().with_threads(threads).with_stress(true));
        let [root, _, cursed] = chain(game.add_system(fragile));
        (0..100).for_each(|_| _ = game.world_mut().spawn_child(root, Count(0)));
        game.world_mut().insert(cursed, Marker).unwrap();
        assert_eq!(
            failure(&mut game),
            "system `fragile` (core/tests/api/panics.rs:N) panicked on entity `/a/b/c`: cursed"
        );
        game.world().audit();
        game.world_mut().remove::<Marker>(cursed).unwrap();
        frame(&mut game);
        assert_eq!(game.world().query::<&Team>().count(), 103, "the failed frame's spawns are dropped");
        assert_eq!(count(&game, root), 2);
    }
}

#[test]
fn a_panic_in_an_event_handler_or_a_command_names_its_system() {
    let mut game = game();
    let [_, b] = chain(game.add_system(fragile));
    game.world_mut().send(b, Poke(1));
    assert!(failure(&mut game).contains("`fragile` (core/tests/api/panics.rs:N) panicked on entity `/a/b`: assertion"));
    game.world_mut().send(b, Poke(0));
    assert_eq!(
        failure(&mut game),
        "a command from system `fragile` (core/tests/api/panics.rs:N) panicked on entity `/a/b`: applied"
    );
    assert!(game.world().query::<&Team>().map(|(_, team)| team.0).eq([1, 2]));
    game.world().audit();
}

/// Holds a share of a counter, so that a leak or a second drop shows in its count.
#[derive(Component)]
struct Bomb {
    live: bool,
    #[data(skip)]
    _share: Arc<()>,
}

impl Drop for Bomb {
    fn drop(&mut self) {
        assert!(!self.live, "bang");
    }
}

#[derive(Event)]
struct Parcel(Bomb);

fn panics<T>(action: impl FnOnce() -> T) -> bool {
    catch_unwind(AssertUnwindSafe(action)).is_err()
}

#[test]
fn a_destructor_that_panics_leaves_the_change_complete_and_drops_nothing_twice() {
    let (mut game, shares) = (game(), Arc::new(()));
    let bomb = |live| Bomb { live, _share: shares.clone() };
    let all @ [a, b, c, d] = chain(game.add_system(fragile));
    frame(&mut game);
    let world = game.world_mut();
    all.into_iter().for_each(|entity| world.insert(entity, bomb(true)).unwrap());

    assert!(panics(|| world.insert(a, (bomb(false), Team(1)))));
    assert!(!world.get::<Bomb>(a).unwrap().live && world.has::<Team>(a));
    assert!(panics(|| world.remove::<Bomb>(b)) && !world.has::<Bomb>(b));
    assert!(panics(|| world.despawn(b)));
    assert!(![b, c, d].iter().any(|&entity| world.contains(entity)));
    assert_eq!(Arc::strong_count(&shares), 2);
    frame(&mut game);

    (0..2).for_each(|_| game.world_mut().send(a, Parcel(bomb(true))));
    assert_eq!(failure(&mut game), "an event or a command panicked: bang");
    frame(&mut game);

    game.world_mut().spawn_batch([bomb(true), bomb(true)]);
    game.world_mut().send(a, Parcel(bomb(true)));
    assert!(panics(|| drop(game)));
    assert_eq!(Arc::strong_count(&shares), 1);
}

#[test]
fn a_hook_an_iterator_or_a_default_that_panics_leaves_the_world_whole() {
    #[derive(Component)]
    struct Unmakeable;
    impl Default for Unmakeable {
        fn default() -> Self {
            panic!("no default")
        }
    }
    #[derive(Component)]
    #[component(requires(Unmakeable))]
    struct Needy;

    let mut game = game();
    let world = game.world_mut();
    world.set_up::<Team>().on_add(|_, _| panic!("added")).on_remove(|_, _| panic!("removed"));
    let entity = world.spawn(Name::new("survivor"));
    assert!(panics(|| world.insert(entity, Team(0))) && world.has::<Team>(entity));
    assert!(panics(|| world.remove::<Team>(entity)) && !world.has::<Team>(entity));
    assert!(panics(|| world.insert(entity, (Name::new("other"), Needy))) && panics(|| world.spawn(Needy)));
    assert!(panics(|| world.spawn_batch((0..9).map(|number| Count(10 / (3 - number)))).len()));
    assert_eq!((world.len(), world.path(entity).as_str()), (4, "/survivor"));
    frame(&mut game);
}

#[test]
fn a_panic_whose_payload_panics_too_drops_nothing_twice() {
    struct Spiteful;
    impl Drop for Spiteful {
        fn drop(&mut self) {
            panic!("again")
        }
    }
    #[derive(Component)]
    struct Thrower(#[data(skip)] Arc<()>);
    impl Drop for Thrower {
        fn drop(&mut self) {
            assert!(Arc::strong_count(&self.0) > 1);
            std::panic::panic_any(Spiteful)
        }
    }
    #[derive(Event)]
    struct Thrown(Thrower);

    let (mut game, shares) = (game(), Arc::new(()));
    let all = chain::<3>(&mut game);
    for entity in all {
        game.world_mut().insert(entity, Thrower(shares.clone())).unwrap();
        game.world_mut().send(entity, Thrown(Thrower(shares.clone())));
    }
    assert_eq!(failure(&mut game), "an event or a command panicked: (no message)");
    let payload = catch_unwind(AssertUnwindSafe(|| game.world_mut().despawn(all[0]))).unwrap_err();
    assert!(panics(|| drop(payload)) && game.world().is_empty());
    assert_eq!(Arc::strong_count(&shares), 1);
    frame(&mut game);
}

#[system]
mod welcome {
    use super::*;

    pub struct Outputs {
        count: Required<Count>,
    }

    fn on_match(outputs: &mut Outputs, cx: &mut Context) {
        outputs.count.0 += 1;
        assert_ne!(cx.entity().index(), 2, "unwelcome");
    }
}

#[test]
fn a_panic_in_a_match_hook_costs_no_other_entity_its_call() {
    let mut game = game();
    let all = chain::<3>(game.add_system(welcome));
    assert!(failure(&mut game).contains("on entity `/a/b`"));
    frame(&mut game);
    assert_eq!(all.map(|entity| count(&game, entity)), [1; 3]);
}
