//! Hooks, required components, queries and the state hash.

use super::*;

#[derive(Component)]
#[component(requires(Count, Transform), on_add = Self::arrive, on_remove = Self::leave)]
struct Guest(&'static str);

impl Guest {
    fn arrive(&mut self, hook: &mut Hook) {
        self.sign("+", hook);
    }

    fn leave(&mut self, hook: &mut Hook) {
        self.sign("-", hook);
    }

    fn sign(&self, sign: &str, hook: &mut Hook) {
        let line = format!("{sign}{} {:?}", self.0, hook.cause());
        hook.resource_mut::<Log>().unwrap().0.push(line);
    }
}

#[test]
fn hooks_see_each_value_come_and_go_and_children_go_first() {
    let mut game = game();
    let world = game.world_mut();
    let parent = world.spawn(Guest("parent"));
    let child = world.spawn_child(parent, Guest("old")).unwrap();
    world.insert(child, (Marker, Guest("new"))).unwrap();
    world.remove::<Guest>(child).unwrap();
    world.insert(child, Guest("child")).unwrap();
    world.despawn(parent).unwrap();
    assert_eq!(
        logged(&mut game).join(", "),
        "+parent Added, +old Added, -old Replaced, +new Replaced, -new Removed, +child Added, \
         -child Despawned, -parent Despawned"
    );
}

#[test]
fn a_hook_can_be_added_to_a_type_already_in_use_and_give_commands() {
    let mut game = game();
    game.world_mut().spawn(Team(0));
    game.world_mut().set_up::<Team>().on_add(|team, hook| {
        let parent = hook.entity();
        hook.spawn_child(parent, Count(team.0));
    });
    let teams = game.world_mut().spawn_batch([Team(1), Team(2)]).to_vec();
    frame(&mut game);
    let counts = teams.iter().flat_map(|&team| game.world().children(team)).map(|child| count(&game, child));
    assert!(counts.eq([1, 2]));
}

#[test]
fn required_components_are_added_in_turn_and_never_replace_given_ones() {
    let mut game = game();
    let bare = game.world_mut().spawn(Guest("bare"));
    let counted = game.world_mut().spawn(Count(5));
    game.world_mut().insert(counted, Guest("counted")).unwrap();
    assert!(game.world().has::<WorldTransform>(bare));
    assert_eq!([count(&game, bare), count(&game, counted)], [0, 5]);
}

#[test]
fn queries_go_in_entity_order_and_skip_the_disabled() {
    let mut game = game();
    let world = game.world_mut();
    let [a, b, c, d] = [1, 2, 3, 4].map(|number| world.spawn(Count(number)));
    world.insert(a, Team(10)).unwrap();
    world.set_enabled(c, false).unwrap();
    for (_, (count, team)) in world.query_mut::<(&mut Count, Option<&Team>)>() {
        count.0 += team.map_or(0, |team| team.0);
    }
    assert!(world.query::<&Count>().eq([(d, &Count(4)), (b, &Count(2)), (a, &Count(11))]));
}

#[test]
fn values_of_any_size_and_alignment_survive_moves() {
    #[derive(Component, Clone, Copy, Debug, PartialEq)]
    struct Bytes<const N: usize>([u8; N]);
    #[derive(Component)]
    #[repr(align(256))]
    struct Aligned(u8);

    fn check<const N: usize>() {
        let (mut game, bytes) = (game(), |seed: usize| Bytes::<N>(std::array::from_fn(|at| (seed + at) as u8)));
        let world = game.world_mut();
        // No size hint, so the table grows while it is being filled.
        let all = world.spawn_batch((0..40).filter(|_| true).map(|seed| (bytes(seed), Aligned(7)))).to_vec();
        all.iter().step_by(3).for_each(|&entity| world.insert(entity, Marker).unwrap());
        for (seed, &entity) in all.iter().enumerate() {
            let aligned = world.get::<Aligned>(entity).unwrap();
            assert!(std::ptr::from_ref(aligned).is_aligned() && aligned.0 == 7);
            assert_eq!(world.get(entity), Some(&bytes(seed)));
        }
    }
    [check::<0>, check::<3>, check::<4>, check::<7>, check::<9>, check::<17>, check::<33>, check::<64>, check::<65>]
        .iter()
        .for_each(|check| check());
}

#[test]
fn the_state_hash_covers_fields_and_hierarchy_but_not_skipped_fields() {
    #[derive(Component)]
    #[expect(dead_code, reason = "the last field is only there to be skipped")]
    struct Padded(u8, u64, #[data(skip)] u32);

    let hash = |small, skipped, child_first: bool| {
        let mut game = game();
        let world = game.world_mut();
        let root = world.spawn(Padded(small, 2, skipped));
        let [first, second] = [(); 2].map(|()| world.spawn_child(root, ()).unwrap());
        world.move_before(second, child_first.then_some(first)).unwrap();
        world.state_hash()
    };
    assert_eq!(hash(1, 0, false), hash(1, 9, false));
    assert_ne!(hash(1, 0, false), hash(2, 0, false));
    assert_ne!(hash(1, 0, false), hash(1, 0, true));
}
