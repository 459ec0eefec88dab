use crate::stage::*;

const SHIP: (&str, &str) = (
    "ship.yaml",
    "
Health: {current: 1, max: 10}
Spin: 1
Diary:
events: Wake
children:
  turret:
    Spin: 2
    children: {barrel: {Label: short}}
  hull:",
);

#[test]
fn later_bases_win_and_a_diamond_applies_once() {
    let (mut stage, root) = Stage::spawned(&[
        ("both.yaml", "from: [tough.yaml, quick.yaml]"),
        ("tough.yaml", "from: ship.yaml\nHealth: {max: 50}\nSpin: 5\nremove: hull"),
        ("quick.yaml", "from: ship.yaml\nSpin: 9"),
        SHIP,
    ]);
    assert_eq!((stage.get(root, ""), stage.get(root, "")), (&health(1, 50), &Spin(9.0)));
    assert_eq!(stage.outline(root), "both(turret(barrel))");
    stage.frame();
    assert_eq!(stage.get::<Diary>(root, "").lines, ["wake", "update"]);
}

#[test]
fn a_diamond_through_a_child_applies_once_too() {
    let (stage, root) = Stage::spawned(&[
        ("b.yaml", "from: a.yaml\nchildren: {boat: {from: quick.yaml}, other: {from: quick.yaml}}"),
        ("a.yaml", "children: {boat: {from: ship.yaml, Health: {max: 7}}}"),
        ("quick.yaml", "from: ship.yaml\nSpin: 9"),
        SHIP,
    ]);
    assert_eq!((stage.get(root, "boat"), stage.get(root, "boat")), (&health(1, 7), &Spin(9.0)));
    assert_eq!(stage.get::<Health>(root, "other"), &health(1, 10));
}

#[test]
fn maps_merge_deeply_and_lists_replace() {
    let (stage, root) = Stage::spawned(&[
        ("b.yaml", "from: a.yaml\nGuard: {bag: {b: 5, c: 6}, route: [7], badge: ~, order: {Patrol: {posts: [.]}}}"),
        ("a.yaml", "Guard: {bag: {a: 1, b: 2}, route: [1, 2], badge: x, armed: true, order: {Patrol: {speed: 4}}}"),
    ]);
    let bag = [("a", 1), ("b", 5), ("c", 6)].map(|(item, count)| (item.to_owned(), count)).into();
    let order = Order::Patrol { speed: 4.0, posts: vec![root] };
    let expected = Guard { bag, order, route: vec![Vec2::splat(7.0)], armed: true, ..Guard::default() };
    assert_eq!(*stage.get::<Guard>(root, ""), expected);
}

#[test]
fn children_merge_by_name_and_keep_their_order() {
    let text = "from: ship.yaml\nchildren: {mast: , turret: {Player: , children: {sight: }}, anchor: }";
    let (stage, root) = Stage::spawned(&[("a.yaml", text), SHIP]);
    assert_eq!(stage.outline(root), "a(turret(barrel sight) hull mast anchor)");
    assert!(stage.maybe::<Player>(root, "turret").is_some() && stage.get::<Spin>(root, "turret").0 == 2.0);
}

#[test]
fn what_is_removed_can_be_given_afresh() {
    let text = "from: ship.yaml\nHealth: {current: 3}\nremove: [Health, Spin, Wake, turret]\nchildren: {turret: }";
    let (mut stage, root) = Stage::spawned(&[("a.yaml", text), SHIP]);
    assert_eq!(stage.outline(root), "a(hull turret)");
    assert_eq!((stage.get(root, ""), stage.maybe::<Spin>(root, "")), (&health(3, 100), None));
    stage.frame();
    assert_eq!(stage.get::<Diary>(root, "").lines, ["update"]);
}

#[test]
fn overrides_and_removals_reach_any_depth() {
    let text = "
overrides:
  left/turret/barrel: {Label: long, children: {tip: }}
  tip: {Spin: 3}
  right: {remove: barrel, overrides: {turret: {remove: Spin, enabled: false}}}
children: {left: {from: ship.yaml}, right: {from: ship.yaml}}";
    let (mut stage, root) = Stage::spawned(&[("a.yaml", text), SHIP]);
    assert_eq!(stage.outline(root), "a(left(turret(barrel(tip)) hull) right(turret hull))");
    assert_eq!(stage.get::<Label>(root, "left/turret/barrel").0, "long");
    assert_eq!(stage.get::<Spin>(root, "left/turret/barrel/tip").0, 3.0);
    let turret = stage.find(root, "right/turret");
    assert!(!stage.world().has::<Spin>(turret) && !stage.world().is_enabled(turret));
}

#[test]
fn an_override_means_the_same_beside_any_other_base() {
    let files = |top| {
        [
            ("a.yaml", top),
            ("long.yaml", "from: ship.yaml\noverrides: {barrel: {Label: long}}"),
            ("cask.yaml", "from: ship.yaml\nchildren: {hull: {children: {barrel: {Label: rum}}}}"),
            ("bare.yaml", "from: ship.yaml\nremove: turret"),
            SHIP,
        ]
    };
    let (stage, root) = Stage::spawned(&files("from: [cask.yaml, long.yaml]"));
    assert_eq!(["turret/barrel", "hull/barrel"].map(|path| &stage.get::<Label>(root, path).0), ["long", "rum"]);
    let (stage, root) = Stage::spawned(&files("from: [bare.yaml, long.yaml]"));
    assert_eq!(stage.outline(root), "a(hull)");
}

#[test]
fn a_partial_file_is_matched_against_what_it_is_laid_over() {
    let mut stage = Stage::new(&[
        ("a.yaml", "from: [ship.yaml, upgrade.yaml]"),
        ("b.yaml", "from: upgrade.yaml"),
        ("upgrade.yaml", "partial: true\nremove: [Spin, hull, mast]\noverrides: {barrel: {Target: ~/turret}}"),
        SHIP,
    ]);
    let root = stage.spawn("a.yaml");
    assert_eq!((stage.outline(root), stage.maybe::<Spin>(root, "")), ("a(turret(barrel))".into(), None));
    assert_eq!(stage.get::<Target>(root, "turret/barrel").0, stage.find(root, "turret"));
    assert_lines(&stage.faults("b.yaml"), &["upgrade.yaml:3:13: the override `barrel` matches nothing"]);
}

#[test]
fn events_replace_inherited_ones_of_their_type() {
    let (mut stage, root) = Stage::spawned(&[
        ("b.yaml", "from: a.yaml\nevents: [Give: {item: axe}, Give: {item: bow}]"),
        ("a.yaml", "Diary:\nevents: {Give: {item: club}, Wake: }"),
    ]);
    stage.frame();
    assert_eq!(stage.get::<Diary>(root, "").lines, ["wake", "axe", "bow", "update"]);
}
