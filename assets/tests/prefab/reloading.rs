use crate::stage::*;

#[test]
fn only_edited_fields_change() {
    let old = "Health: {current: 5, max: 10}\nGuard: {nerve: 0.5, armed: true, bag: {a: 1, b: 2, c: 3}}\nSpin: 1";
    let new = "Health: {current: 5, max: 20}\nGuard: {armed: true, bag: {a: 1, b: 7, d: 4}}\nSpin: 1";
    let (mut stage, root) = Stage::spawned(&[("a.yaml", old)]);
    let (other, world) = (stage.spawn("a.yaml"), stage.world());
    world.insert(root, (health(2, 10), Spin(8.0), Player)).unwrap();
    let guard = world.get_mut::<Guard>(root).unwrap();
    (guard.armed, guard.memory) = (false, 42);
    guard.bag.extend([("a".into(), 0), ("loot".into(), 9)]);
    assert!(stage.edit("a.yaml", new).is_empty());

    assert_eq!((stage.get(root, ""), stage.get(root, "")), (&health(2, 20), &Spin(8.0)));
    let bag = [("a", 0), ("b", 7), ("d", 4), ("loot", 9)].map(|(item, count)| (item.to_owned(), count)).into();
    assert_eq!(*stage.get::<Guard>(root, ""), Guard { bag, memory: 42, ..Guard::default() });
    assert!(stage.maybe::<Player>(root, "").is_some());
    assert_eq!(stage.get::<Health>(other, ""), &health(5, 20));
}

#[test]
fn components_and_children_come_and_go_and_the_rest_keep_their_ids() {
    let old = "Spin: 1\nDiary:\nevents: Wake\nTarget: a\nchildren: {a: , b: {children: {c: }}, shot: {Spin: 1}, d: }";
    let new = "
name: renamed
Player:
Diary:
events: Wake
Target: new/inner
children:
  d: {enabled: false}
  new: {Target: ../a, children: {inner: {Diary: , events: Wake}}}
  a:
  shot: {Spin: 2, children: {smoke: }}";
    let (mut stage, root) = Stage::spawned(&[("a.yaml", old)]);
    let [a, shot, d] = ["a", "shot", "d"].map(|path| stage.find(root, path));
    stage.world().despawn(shot).unwrap();
    stage.world().spawn_child(a, Name::new("picked up")).unwrap();
    stage.frame();
    assert!(stage.edit("a.yaml", new).is_empty());

    assert_eq!(stage.outline(root), "renamed(d new(inner) a(picked up))");
    assert_eq!((["a", "d"].map(|path| stage.find(root, path)), stage.world().len()), ([a, d], 6));
    assert!(stage.maybe::<Spin>(root, "").is_none() && stage.maybe::<Player>(root, "").is_some());
    assert_eq!(["", "new"].map(|path| stage.get::<Target>(root, path).0), [stage.find(root, "new/inner"), a]);
    for path in ["", "new/inner"] {
        assert_eq!(stage.get::<Diary>(root, path).lines, ["wake", "update"]);
    }
    assert!(!stage.world().is_enabled(d));
}

#[test]
fn a_reference_that_was_not_edited_keeps_what_the_game_made_of_it() {
    let (mut stage, root) = Stage::spawned(&[("a.yaml", "Target: b\nchildren: {b: }")]);
    stage.world().insert(root, Target(root)).unwrap();
    assert!(stage.edit("a.yaml", "Target: b\nchildren: {a: , b: }").is_empty());
    assert_eq!(stage.get::<Target>(root, "").0, root);
}

#[test]
fn a_root_that_was_placed_does_not_jump() {
    let (mut stage, free) = Stage::spawned(&[("a.yaml", "Transform: {rotation: {yaw: 90}}\nCamera:")]);
    let prefab = stage.load("a.yaml");
    let placed = stage.world().spawn_prefab(&prefab, Transform::IDENTITY);
    let moved = Transform::from_xyz(7.0, 0.0, 0.0).with_rotation(Quat::from_rotation_x(1.0));
    stage.world().insert(free, moved).unwrap();
    assert!(stage.edit("a.yaml", "Transform: {translation: [0, 5, 0]}\nCamera:").is_empty());
    assert_eq!(
        (stage.get(placed, ""), stage.get(free, "")),
        (&Transform::IDENTITY, &Transform::from_xyz(7.0, 5.0, 0.0))
    );

    stage.world().insert(placed, moved).unwrap();
    assert!(stage.edit("a.yaml", "Camera:").is_empty());
    assert_eq!((stage.get(placed, ""), stage.get(free, "")), (&moved, &Transform::IDENTITY));
}

#[test]
fn an_edit_to_a_base_reaches_what_is_derived_unless_that_overrides_it() {
    let (mut stage, root) = Stage::spawned(&[
        ("level.yaml", "children: {a: {from: orc.yaml}, b: {from: orc.yaml, Spin: 7, enabled: false}}"),
        ("orc.yaml", "from: base.yaml"),
        ("base.yaml", "Spin: 1"),
    ]);
    stage.world().set_enabled(root, false).unwrap();
    assert!(stage.edit("base.yaml", "Spin: 2\nchildren: {club: }").is_empty());
    assert_eq!(stage.outline(root), "level(a(club) b(club))");
    assert_eq!(["a", "b"].map(|path| stage.get::<Spin>(root, path).0), [2.0, 7.0]);
}

#[test]
fn a_broken_edit_changes_nothing_and_the_next_good_one_counts() {
    let (mut stage, root) = Stage::spawned(&[("a.yaml", "from: b.yaml"), ("b.yaml", "Spin: 1\nchildren: {x: }")]);
    for broken in ["Spin: 2\nHelth:", "Spin: [", "Spin: 2\nfrom: a.yaml", "Spin: 2\nSpawner: {prefab: no.yaml}"] {
        assert_lines(&stage.edit("b.yaml", broken), &["b.yaml:"]);
        let another = stage.spawn("a.yaml");
        for root in [root, another] {
            assert_eq!((stage.outline(root), stage.get(root, "")), ("a(x)".into(), &Spin(1.0)));
        }
    }
    assert!(stage.edit("b.yaml", "Spin: 3").is_empty());
    assert_eq!((stage.outline(root), stage.get(root, "")), ("a".into(), &Spin(3.0)));
}

#[test]
fn an_inline_material_is_replaced_only_when_it_is_edited() {
    let text = |rest| format!("MeshRenderer: {{mesh: {{Sphere: {{radius: 1}}}}, material: {{{rest}}}}}");
    let (mut stage, root) = Stage::spawned(&[("a.yaml", &text(""))]);
    let mesh = stage.get::<MeshRenderer>(root, "").mesh.clone();
    assert!(stage.edit("a.yaml", text("roughness: 0.25")).is_empty());
    let drawn = stage.get::<MeshRenderer>(root, "");
    assert_eq!((&drawn.mesh, drawn.material.get().unwrap().roughness), (&mesh, 0.25));
}

#[test]
fn a_scene_s_resources_follow_its_edits() {
    let mut stage = Stage::new(&[("a.yaml", "resources: {Rules: {par: 1, lives: 3}}")]);
    let scene = stage.load("a.yaml");
    stage.world().load_scene(&scene);
    stage.world().resource_mut::<Rules>().unwrap().lives = 1;
    assert!(stage.edit("a.yaml", "resources: {Rules: {par: 2, lives: 3}}").is_empty());
    assert_eq!(stage.world().resource(), Some(&Rules { par: 2, lives: 1, hero: Entity::NONE }));
    assert!(stage.edit("a.yaml", "").is_empty());
    assert_eq!(stage.world().resource(), Some(&Rules::default()));
}
