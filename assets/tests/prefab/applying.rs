use crate::stage::*;

const HERO: (&str, &str) = (
    "hero.yaml",
    "
Health: {current: 5, max: 10}
Guard: {bag: {rope: 1}}
Spin: 1
Diary:
children:
  arm: {Transform: {scale: 2}, Camera: , children: {hand: {Spin: 2}}}
  hat:",
);

fn apply(stage: &mut Stage, entity: Entity, path: &str) -> Vec<String> {
    let prefab = stage.load(path);
    stage.world().apply_prefab(entity, &prefab).unwrap();
    stage.frame()
}

#[test]
fn applying_sets_only_what_the_prefab_gives() {
    let text = "
Health: {max: 20}
Guard: {bag: {key: 2}}
Target: cape
events: Wake
children: {arm: {Player: }, cape: {Target: ../arm}}";
    let (mut stage, hero) = Stage::spawned(&[HERO, ("buff.yaml", text)]);
    let arm = stage.find(hero, "arm");
    stage.world().get_mut::<Guard>(hero).unwrap().memory = 7;
    for _ in 0..2 {
        assert!(apply(&mut stage, hero, "buff.yaml").is_empty());
        assert_eq!(stage.outline(hero), "hero(arm(hand) hat cape)");
    }
    let guard = stage.get::<Guard>(hero, "");
    assert_eq!((guard.bag["rope"], guard.bag["key"], guard.memory), (1, 2, 7));
    assert_eq!((stage.get(hero, ""), stage.get(hero, "")), (&health(5, 20), &Target(stage.find(hero, "cape"))));
    assert!(stage.get::<Target>(hero, "cape").0 == arm && stage.maybe::<Player>(arm, "").is_some());
    assert_eq!(stage.get::<Diary>(hero, "").lines, ["wake", "update", "wake", "update"]);
}

#[test]
fn a_partial_prefab_removes_from_and_overrides_the_live_tree() {
    let text = "
partial: true
remove: [Spin, Health, hat, Player, boots]
Health: {max: 3}
overrides:
  hand: {children: {sword: {Target: ../../..}}}
  arm: {remove: Transform}";
    let (mut stage, hero) = Stage::spawned(&[HERO, ("arm.yaml", text)]);
    assert!(apply(&mut stage, hero, "arm.yaml").is_empty());
    assert_eq!(stage.outline(hero), "hero(arm(hand(sword)))");
    assert_eq!((stage.get(hero, ""), stage.maybe::<Spin>(hero, "")), (&health(100, 3), None));
    assert_eq!(stage.get::<Target>(hero, "arm/hand/sword").0, hero);
    assert_eq!(stage.get::<Transform>(hero, "arm"), &Transform::IDENTITY, "the camera requires one");
}

#[test]
fn a_derived_prefab_turns_an_instance_of_its_base_into_itself() {
    let (mut stage, hero) = Stage::spawned(&[HERO, ("hurt.yaml", "from: hero.yaml\nremove: [hand, Spin]")]);
    assert!(apply(&mut stage, hero, "hurt.yaml").is_empty());
    assert_eq!((stage.outline(hero), stage.maybe::<Spin>(hero, "")), ("hero(arm hat)".into(), None));
}

#[test]
fn what_does_not_fit_changes_nothing() {
    for (rest, cause) in [
        ("overrides: {tail: }", "the override `tail` matches 0"),
        ("overrides: {hat: }", "the override `hat` matches 0"),
        ("overrides: {hand: {Guard: {squad: 13}}}", "squad 13"),
        ("overrides: {hand: {Spawner: }}", "must be given"),
    ] {
        let text = format!("partial: true\nSpin: 9\nremove: hat\nchildren: {{cape: }}\n{rest}");
        let (mut stage, hero) = Stage::spawned(&[HERO, ("bad.yaml", &text)]);
        assert_lines(&apply(&mut stage, hero, "bad.yaml"), &[&format!("bad.yaml was not applied to `/hero`…{cause}")]);
        assert_eq!((stage.outline(hero), stage.get(hero, "")), ("hero(arm(hand) hat)".into(), &Spin(1.0)));
    }
}

#[system]
mod dress {
    use super::*;

    pub struct Inputs {
        spawner: Required<Spawner>,
    }

    fn on_match(inputs: &Inputs, cx: &mut Context) {
        cx.apply_prefab(cx.entity(), &inputs.spawner.prefab);
    }
}

#[test]
fn a_handler_can_apply_one() {
    let (mut stage, root) = Stage::spawned(&[("a.yaml", "Spawner: {prefab: hero.yaml}"), HERO]);
    stage.game.add_system(dress);
    assert!(stage.frame().is_empty());
    assert_eq!(stage.outline(root), "a(arm(hand) hat)");
}

#[test]
fn prefabs_on_their_way_are_applied_in_the_order_asked() {
    let mut stage = Stage::new(&[HERO, ("a.yaml", "Spin: 2\nHealth: {max: 7}"), ("b.yaml", "Spin: 3")]);
    let [b, hero, a, lost] = [stage.load("b.yaml"), stage.ask("hero.yaml"), stage.ask("a.yaml"), stage.ask("x.yaml")];
    let root = stage.world().spawn_prefab(&hero, ());
    [a, lost, b].iter().for_each(|prefab| stage.world().apply_prefab(root, prefab).unwrap());
    assert_lines(&stage.frame(), &["…x.yaml", "x.yaml was not applied"]);
    assert_eq!((stage.get(root, ""), stage.get(root, "")), (&health(5, 7), &Spin(3.0)));
}

#[test]
fn overrides_of_one_entity_merge() {
    let (mut stage, hero) = Stage::spawned(&[
        HERO,
        ("armed.yaml", "partial: true\noverrides: {hand: {children: {sword: {Spin: 1}, ring: }}}"),
        ("keen.yaml", "partial: true\noverrides: {arm/hand: {children: {sword: {Health: {max: 4}}}}}"),
        ("a.yaml", "partial: true\nfrom: [armed.yaml, keen.yaml]\noverrides: {hand: {remove: ring}}"),
    ]);
    assert!(apply(&mut stage, hero, "a.yaml").is_empty());
    assert_eq!(stage.outline(hero), "hero(arm(hand(sword)) hat)");
    let sword = stage.find(hero, "arm/hand/sword");
    assert_eq!((stage.get(sword, ""), stage.get(sword, "")), (&Spin(1.0), &health(100, 4)));
}

#[test]
fn a_whole_base_s_override_is_not_looked_for_again() {
    let (mut stage, hero) = Stage::spawned(&[
        HERO,
        ("bald.yaml", "from: hero.yaml\nremove: hat"),
        ("fancy.yaml", "from: hero.yaml\nSpin: 7\noverrides: {hat: {Spin: 1}}"),
        ("a.yaml", "partial: true\nfrom: [bald.yaml, fancy.yaml]"),
    ]);
    assert!(apply(&mut stage, hero, "a.yaml").is_empty());
    assert_eq!((stage.outline(hero), stage.get(hero, "")), ("hero(arm(hand))".into(), &Spin(7.0)));
}

#[test]
fn the_order_asked_holds_across_entities() {
    let mut stage = Stage::new(&[("a.yaml", "Spin: 2"), ("b.yaml", "children: {arm: {Spin: 3}}")]);
    let root = stage.world().spawn(());
    let arm = stage.world().spawn_child(root, Name::new("arm")).unwrap();
    let other = stage.world().spawn(());
    let [a, b] = [stage.ask("a.yaml"), stage.ask("b.yaml")];
    for (entity, prefab) in [(other, &a), (arm, &a), (root, &b)] {
        stage.world().apply_prefab(entity, prefab).unwrap();
    }
    assert!(stage.frame().is_empty());
    assert_eq!(stage.get::<Spin>(arm, "").0, 3.0);
}
