//! The tree, names and paths.

use leveret_core::WorldError;

use super::*;

#[test]
fn an_entity_cannot_be_put_under_itself_or_a_descendant() {
    let mut game = game();
    let [a, b, c] = chain(&mut game);
    let before = game.world().state_hash();
    for (parent, path) in [(b, "/a/b"), (c, "/a/b/c")] {
        let refusal = game.world_mut().reparent(b, Some(parent), Keep::World);
        assert!(matches!(refusal, Err(WorldError::Cycle { child, parent, .. }) if child == "/a/b" && parent == path));
    }
    assert_eq!(game.world().state_hash(), before);
    assert!(game.world().descendants(a).eq([b, c]));
}

#[test]
fn children_keep_the_order_they_are_given() {
    let mut game = game();
    let world = game.world_mut();
    let root = world.spawn(());
    let [a, b, c] = [(); 3].map(|()| world.spawn_child(root, ()).unwrap());
    world.move_before(c, Some(a)).unwrap();
    world.move_before(a, None).unwrap();
    assert!(world.children(root).eq([c, b, a]));
    assert!(matches!(world.move_before(a, Some(root)), Err(WorldError::NotSiblings { .. })));
}

#[test]
fn a_descendant_that_was_itself_disabled_stays_so() {
    let mut game = game();
    let all @ [a, b, c, _] = chain(&mut game);
    let world = game.world_mut();
    world.set_enabled(c, false).unwrap();
    world.set_enabled(a, false).unwrap();
    let born_asleep = world.spawn_child(b, ()).unwrap();
    assert!(!all.iter().chain([&born_asleep]).any(|&entity| world.is_enabled(entity)));
    world.set_enabled(a, true).unwrap();
    assert_eq!(all.map(|entity| world.is_enabled(entity)), [true, true, false, false]);
    assert!(world.is_enabled(born_asleep));
}

#[test]
fn paths_go_down_up_and_from_the_top() {
    let mut game = game();
    let [a, b, c] = chain(&mut game);
    let world = game.world();
    assert_eq!([world.find("a/b/c"), world.find("/a/b/"), world.find("a/./b/..")], [Some(c), Some(b), Some(a)]);
    assert_eq!([world.find_from(c, "../.."), world.find_from(c, "/a"), world.find_from(a, "../a")], [Some(a); 3]);
    assert_eq!(["", "b", "a/c", "..", "a/..", "a\\"].map(|path| world.find(path)), [None; 6]);
}

#[test]
fn any_name_survives_a_path() {
    let mut game = game();
    let world = game.world_mut();
    let root = world.spawn(());
    for name in ["", "a/b", r"a\", r"\/", ".", "..", "#2", "two words", "Lièvre ❤", "line\nbreak"] {
        let entity = world.spawn_child(root, Name::new(name)).unwrap();
        assert_eq!(world.find(&world.path(entity)), Some(entity), "{name:?} as {}", world.path(entity));
    }
    assert_eq!(world.path(world.children(root).nth(1).unwrap()), r"/#1/a\/b");
}

#[test]
fn a_dead_handle_is_an_error_everywhere_even_when_its_index_is_reused() {
    let mut game = game();
    let world = game.world_mut();
    let (dead, living) = (world.spawn(Count(0)), world.spawn(()));
    world.despawn(dead).unwrap();
    let heir = world.spawn(Count(1));
    world.spawn_child(heir, ()).unwrap();
    let outcomes = [
        world.despawn(dead),
        world.insert(dead, Marker),
        world.remove::<Count>(dead).map(drop),
        world.spawn_child(dead, ()).map(drop),
        world.reparent(dead, None, Keep::Local),
        world.reparent(living, Some(dead), Keep::Local),
        world.set_enabled(dead, false),
        world.move_before(dead, None),
    ];
    assert!(outcomes.iter().all(|outcome| *outcome == Err(WorldError::Dead(dead))));
    assert!(world.get::<Count>(dead).is_none() && world.children(dead).next().is_none());
}
