use crate::stage::*;

#[test]
fn paths_start_at_the_holder_or_at_the_root_of_their_file() {
    let turret = "
children:
  barrel:
    Guard: {order: {Patrol: {posts: [., .., ../sight, ~/, ~/sight, tip, ../../hull, ~, '../a\\/b']}}}
    children: {tip: }
  sight:
  a/b:";
    let ship = "children: {left: {from: turret.yaml}, right: {from: turret.yaml}, hull: }";
    let mut stage = Stage::new(&[("ship.yaml", ship), ("turret.yaml", turret)]);
    for root in [stage.spawn("ship.yaml"), stage.spawn("ship.yaml")] {
        for turret in ["left", "right"].map(|name| stage.find(root, name)) {
            let at = |path| stage.find(turret, path);
            let mut posts = ["barrel", "", "sight", "", "sight", "barrel/tip", "../hull"].map(at).to_vec();
            posts.extend([Entity::NONE, at(r"a\/b")]);
            assert_eq!(stage.get::<Guard>(turret, "barrel").order, Order::Patrol { speed: 2.0, posts });
        }
    }
}

#[test]
fn paths_that_leave_the_prefab_are_resolved_at_spawn() {
    let text = "Target: ..\nchildren:\n  a: {Target: ../../mast}\n  b: {Target: /sea/ship}\n  c: {Target: /moon}";
    for is_loaded in [true, false] {
        let mut stage = Stage::new(&[("gun.yaml", text)]);
        let gun = if is_loaded { stage.load("gun.yaml") } else { stage.ask("gun.yaml") };
        let world = stage.world();
        let sea = world.spawn(Name::new("sea"));
        let ship = world.spawn_child(sea, Name::new("ship")).unwrap();
        let mast = world.spawn_child(ship, Name::new("mast")).unwrap();
        let root = world.spawn_prefab_child(ship, &gun, ()).unwrap();
        assert_lines(&stage.frame(), &["gun.yaml:5:15: no entity is at `/moon`…/sea/ship/gun"]);
        let targets = ["", "a", "b", "c"].map(|path| stage.get::<Target>(root, path).0);
        assert_eq!(targets, [ship, mast, ship, Entity::NONE]);
    }
}

#[test]
fn a_root_s_siblings_are_the_other_roots() {
    let mut stage = Stage::new(&[("a.yaml", "Target: ../sea")]);
    let sea = stage.world().spawn(Name::new("sea"));
    let root = stage.spawn("a.yaml");
    assert_eq!(stage.get::<Target>(root, "").0, sea);
}

#[test]
fn a_reference_to_what_a_derived_file_removes_must_be_overridden() {
    let base = ("base.yaml", "Target: gun\nchildren: {gun: }");
    assert_lines(
        &faults(&[("a.yaml", "from: base.yaml\nremove: gun"), base]),
        &["a.yaml:2:9: `gun` is removed, but base.yaml:1:9 refers to it"],
    );
    let (stage, root) = Stage::spawned(&[("a.yaml", "from: base.yaml\nremove: gun\nTarget: null"), base]);
    assert_eq!(stage.get::<Target>(root, "").0, Entity::NONE);
}
