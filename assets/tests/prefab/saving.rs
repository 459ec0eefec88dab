use crate::stage::*;

const FILES: [(&str, &str); 3] = [
    ("day.yaml", "children: {hero: {Health: , MeshRenderer: {mesh: Sphere, material: {}}}}"),
    ("night.yaml", "resources: {Rules: {hero: owl}}\nchildren: {owl: {Diary: , events: Wake}}"),
    ("hat.yaml", "children: {hat: }"),
];

/// A new game, with the other's state.
fn reborn(stage: &mut Stage) -> Stage {
    let (mut reborn, folder) = (Stage::new(&FILES), tempfile::tempdir().unwrap());
    stage.game.save(folder.path().join("save")).unwrap();
    reborn.game.load(folder.path().join("save")).unwrap();
    reborn
}

#[test]
fn what_was_waiting_for_a_file_goes_on_after_a_load() {
    let mut stage = Stage::new(&FILES);
    let (day, night, hat) = (stage.load("day.yaml"), stage.ask("night.yaml"), stage.ask("hat.yaml"));
    stage.world().load_scene(&day);
    let night = stage.world().swap_scene(&night);
    stage.world().apply_prefab(night, &hat).unwrap();
    let mut loaded = reborn(&mut stage);
    for stage in [&mut stage, &mut loaded] {
        assert!(stage.frame().is_empty());
        assert_eq!((stage.outline(night), stage.world().len()), ("night(owl hat)".into(), 3));
        assert_eq!(stage.get::<Diary>(night, "owl").lines, ["wake", "update"]);
    }
    assert_eq!(stage.world().state_hash(), loaded.world().state_hash());
}

#[test]
fn a_loaded_instance_still_follows_its_file() {
    let (mut stage, root) = Stage::spawned(&FILES);
    let hero = stage.find(root, "hero");
    stage.world().insert(hero, health(3, 100)).unwrap();
    let mut loaded = reborn(&mut stage);
    assert!(loaded.frame().is_empty());
    assert!(loaded.edit("day.yaml", "children: {hero: {Health: {max: 7}}}").is_empty());
    assert_eq!((loaded.get(hero, ""), loaded.maybe::<MeshRenderer>(hero, "").is_some()), (&health(3, 7), false));
}

#[test]
fn a_disabled_root_is_filled_after_a_load_though_nothing_arrives() {
    let (mut stage, folder) = (Stage::new(&FILES), tempfile::tempdir().unwrap());
    let hat = stage.ask("hat.yaml");
    let root = stage.world().spawn_prefab(&hat, ());
    stage.world().set_enabled(root, false).unwrap();
    stage.game.save(folder.path().join("save")).unwrap();
    for _ in 0..2 {
        assert!(stage.frame().is_empty());
        assert_eq!(stage.outline(root), "hat(hat)");
        stage.game.load(folder.path().join("save")).unwrap();
    }
}
