use leveret_assets::prelude::*;
use leveret_core::Game;

use crate::fixture::*;

#[test]
fn paths_start_at_the_file_that_names_them() {
    let mut site = Site::new(&[
        ("levels/one.note", "need near.note\nneed ..\\größe 1\\far.note\nneed /near.note"),
        ("levels/near.note", "say 1"),
        ("größe 1/far.note", "read ./two.txt"),
        ("größe 1/two.txt", "2"),
        ("near.note", "say 3"),
    ]);
    assert_eq!(text(&site.load_now("levels/one.note")), "123");
}

#[test]
fn every_spelling_gives_one_handle_with_a_portable_fingerprint() {
    let (site, moved) = (Site::new(&[("a/b.note", "")]), Site::new(&[]));
    let absolute = site.folder.path().join("a/b.note");
    let handle = site.load("a/b.note");
    for spelling in ["/a/b.note", "a\\b.note", "./a/../a//b.note", absolute.to_str().unwrap()] {
        assert_eq!(site.load(spelling), handle);
    }
    assert_eq!((handle.path(), handle.fingerprint()), (Some("a/b.note"), moved.load("a/b.note").fingerprint()));
    assert_ne!(handle.fingerprint(), site.load("a/c.note").fingerprint());
}

#[test]
fn a_file_outside_the_folder_loads_with_its_neighbours() {
    let outside = Site::new(&[("a.note", "need b.note\nneed /b.note"), ("b.note", "say out")]);
    let mut site = Site::new(&[("b.note", "say in")]);
    let path = outside.folder.path().join("a.note");
    let handle = site.game.world_mut().load_now(&path).unwrap();
    assert_eq!((text(&handle).as_str(), handle.path()), ("outin", path.to_str()));
}

#[test]
fn a_missing_file_is_answered_with_what_may_have_been_meant() {
    let mut site = Site::new(&[("rooms/Hall.note", ""), ("rooms/cellar.note", ""), ("props/lamp.note", "")]);
    for (asked, answer) in [
        ("rooms/celar.note", "there is no such file; did you mean `rooms/cellar.note`?"),
        ("room/cellar.txt", "there is no such file; did you mean `rooms/cellar.note`?"),
        ("rooms/lamp.note", "there is no such file; did you mean `props/lamp.note`?"),
        ("Rooms/hall.note", "the letter case differs from `rooms/Hall.note`, and matters on some systems"),
        ("rooms", "it is a folder, not a file"),
    ] {
        assert_eq!(site.error_of(asked), format!("cannot load {asked}: {answer}"));
    }
    assert!(site.error_of("rooms/wall.png").contains("there is no such file in "), "a note is no picture");
}

#[test]
fn a_missing_folder_is_named() {
    let mut game = Game::new();
    game.add_module(AssetServer::new("no such folder"));
    let error = game.world_mut().load_now::<Note>("a.note").unwrap_err().to_string();
    assert!(error.contains("there is no asset folder at") && error.contains("no such folder"), "{error}");
}

#[test]
fn a_texture_has_no_parts() {
    let error = Site::new(&[]).game.world_mut().load_now::<Texture>("atlas.png#door").unwrap_err();
    assert_eq!(error.to_string(), "cannot load atlas.png: a Texture is a whole file, so leave out `#door`");
}
