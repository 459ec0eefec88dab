use leveret_assets::prelude::*;

use crate::fixture::*;

const RING: &[(&str, &str)] = &[
    ("a.note", "say a\nlink b.note\nlink a.note"),
    ("b.note", "say b\nlink a.note\nneed c.note"),
    ("c.note", "say c"),
];

#[test]
fn an_asset_is_freed_at_the_first_frame_with_no_handle() {
    let mut site = Site::new(&[("a.note", "signal read again")]);
    let watch = note(&site.load_now("a.note")).downgrade();
    let again = site.load("a.note");
    assert!(again.is_ready(), "nothing changes within a frame");
    site.frame();
    assert!(watch.is_alive());

    drop(again);
    site.frame();
    assert!(!watch.is_alive());
    let again = site.load("a.note");
    assert!(!again.is_ready());
    site.frame();
    assert_eq!((again.is_ready(), signals("read again")), (true, 2));
}

#[test]
fn assets_that_name_each_other_load_and_are_freed() {
    let mut site = Site::new(RING);
    let a = site.load_now("a.note");
    let watches = ["a.note", "b.note", "c.note"].map(|path| note(&site.load(path)).downgrade());
    site.frame();
    assert_eq!((text(&note(&a).links[0]).as_str(), &note(&a).links[1]), ("bc", &a));
    drop(a);
    site.frame();
    assert!(watches.iter().all(|watch| !watch.is_alive()));
}

#[test]
fn a_handle_cloned_out_of_an_asset_keeps_what_it_names() {
    let mut site = Site::new(RING);
    let b = note(&site.load_now("a.note")).links[0].clone();
    (0..3).for_each(|_| site.frame());
    assert_eq!(text(&note(&b).links[0]), "a");
    let watch = note(&b).downgrade();
    drop(b);
    site.frame();
    assert!(!watch.is_alive());
}

#[test]
fn a_handle_outlives_the_asset_that_it_came_from() {
    let mut site = Site::new(&[("a.note", "link b.note"), ("b.note", "say b")]);
    let a = note(&site.load_now("a.note"));
    let (b, watch) = (a.links[0].clone(), a.downgrade());
    drop(a);
    (0..2).for_each(|_| site.frame());
    assert_eq!((watch.is_alive(), text(&b).as_str()), (false, "b"));
    let watch = note(&b).downgrade();
    drop(b);
    site.frame();
    assert!(!watch.is_alive());
}

#[test]
fn a_version_that_is_held_keeps_what_it_names() {
    let mut site = Site::new(RING);
    let a = note(&site.load_now("a.note"));
    (0..3).for_each(|_| site.frame());
    assert_eq!(text(&a.links[0]), "bc");
    let watch = a.downgrade();
    drop(a);
    site.frame();
    assert!(!watch.is_alive());
}

#[test]
fn an_edit_frees_the_old_version_and_what_only_it_named() {
    let mut site = Site::new(RING);
    let a = site.load_now("a.note");
    let watches = [note(&a).downgrade(), note(&note(&a).links[0]).downgrade()];
    site.edit("a.note", "say alone");
    assert!(watches.iter().all(|watch| watch.is_alive()), "systems may compare old and new for a frame");
    site.frame();
    assert!(watches.iter().all(|watch| !watch.is_alive()));
}

#[test]
fn an_asset_that_nobody_waited_for_never_arrives() {
    let mut site = Site::new(RING);
    site.load("a.note");
    site.frame();
    assert_eq!((site.arrived().len(), site.load("a.note").is_ready()), (0, false));
}

#[test]
fn a_cycle_goes_with_its_game() {
    let mut site = Site::new(RING);
    let watch = note(&site.load_now("a.note")).downgrade();
    let c: Handle<Note> = site.load("c.note");
    drop(site);
    assert_eq!((watch.is_alive(), text(&c).as_str()), (false, "c"));
}

#[test]
fn a_frame_with_nothing_to_load_or_free_allocates_nothing() {
    let mut site = Site::new(RING);
    site.assets().set_watching(true).unwrap();
    let _loans = (note(&site.load_now("a.note")).links[0].clone(), site.load("c.note#held"));
    (0..3).for_each(|_| site.frame());
    let counted = allocation_counter::measure(|| {
        site.frame();
        assert!(site.assets().changes::<Note>().is_empty());
    });
    assert_eq!(counted.count_total, 0);
}

#[derive(leveret_core::Component)]
struct Splits {
    into: Handle<Prefab>,
}

#[test]
fn a_prefab_that_names_its_own_heir_goes_with_its_last_entity() {
    let mut site = Site::new(&[("slime.yaml", "Splits: {into: small.yaml}"), ("small.yaml", "from: slime.yaml")]);
    let world = site.game.add_module(Prefabs).world_mut();
    let slime = world.load_now::<Prefab>("slime.yaml").unwrap();
    let entity = world.spawn_prefab(&slime, ());
    let small = world.get::<Splits>(entity).unwrap().into.clone();
    let watches = [slime, small].map(|prefab| prefab.get().unwrap().downgrade());
    site.frame();
    assert!(watches.iter().all(|watch| watch.is_alive()));
    site.game.world_mut().despawn(entity).unwrap();
    site.frame();
    assert!(watches.iter().all(|watch| !watch.is_alive()));
}
