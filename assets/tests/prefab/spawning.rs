use leveret_assets::PrefabInstance;

use crate::stage::*;

const SHOT: (&str, &str) = (
    "shot.yaml",
    "
Transform: {translation: [9, 9, 9]}
Health: {current: 1}
Target: trail
Diary:
events: Wake
children:
  trail:
    Diary:
    events: {Give: {item: smoke, by: ..}}
  spark: {enabled: false}",
);

#[derive(Event)]
struct Fired(Entity);

/// Fires once, and remembers at what.
#[system]
mod fire {
    use super::*;

    pub struct Inputs {
        spawner: Required<Spawner>,
    }

    pub struct Outputs {
        target: Required<Target>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        if outputs.target.0 == Entity::NONE {
            let shot = cx.spawn_prefab_child(cx.entity(), &inputs.spawner.prefab, Transform::from_xyz(1.0, 2.0, 3.0));
            cx.insert(shot, Spin(4.0));
            cx.send(To::Itself, Fired(shot));
        }
    }

    fn on_fired(outputs: &mut Outputs, fired: &Fired) {
        outputs.target.0 = fired.0;
    }
}

#[track_caller]
fn assert_is_shot(stage: &Stage, shot: Entity) {
    assert_eq!(stage.outline(shot), "shot(trail spark)");
    assert_eq!(stage.get::<Target>(shot, "").0, stage.find(shot, "trail"));
    assert_eq!(stage.get::<Diary>(shot, "").lines, ["wake", "update"]);
    let trail = stage.get::<Diary>(shot, "trail");
    assert_eq!((&trail.lines[..], trail.giver), (&["smoke".to_owned(), "update".to_owned()][..], shot));
    assert!(!stage.game.world().is_enabled(stage.find(shot, "spark")));
    assert_eq!(stage.get::<PrefabInstance>(shot, "").prefab().path(), Some("shot.yaml"));
}

#[test]
fn a_handler_spawns_with_a_parent_and_a_transform() {
    let mut stage = Stage::new(&[SHOT, ("gun.yaml", "Spawner: {prefab: shot.yaml}\nTarget:")]);
    stage.game.add_system(fire);
    let gun = stage.spawn("gun.yaml");
    assert!(stage.frame().is_empty() && stage.frame().is_empty());
    let shot = stage.get::<Target>(gun, "").0;
    assert_is_shot(&stage, shot);
    assert_eq!((stage.world().parent(shot), stage.world().len()), (Some(gun), 4));
    assert_eq!((stage.get(shot, ""), stage.get(shot, "")), (&Transform::from_xyz(1.0, 2.0, 3.0), &Spin(4.0)));
}

#[test]
fn a_prefab_on_its_way_gives_a_root_at_once_and_ends_up_the_same() {
    for is_loaded in [true, false] {
        let mut stage = Stage::new(&[SHOT]);
        let prefab = if is_loaded { stage.load("shot.yaml") } else { stage.ask("shot.yaml") };
        // A camera brings a transform with it, which must not count as given.
        let free = stage.world().spawn_prefab(&prefab, (Health::default(), Camera::default()));
        let placed = stage.world().spawn_prefab(&prefab, (Player, (Transform::IDENTITY,)));
        assert_eq!(stage.world().len(), if is_loaded { 6 } else { 2 });
        drop(prefab);
        assert!(stage.frame().is_empty());
        [free, placed].into_iter().for_each(|shot| assert_is_shot(&stage, shot));
        assert_eq!(
            (stage.get(free, ""), stage.get(free, "")),
            (&Health::default(), &Transform::from_xyz(9.0, 9.0, 9.0))
        );
        assert_eq!((stage.get(placed, ""), stage.get(placed, "")), (&health(1, 100), &Transform::IDENTITY));
    }
}

#[test]
fn a_root_that_waits_while_disabled_is_filled_and_one_that_is_gone_is_not() {
    let mut stage = Stage::new(&[SHOT]);
    let prefab = stage.ask("shot.yaml");
    let [disabled, gone] = [(); 2].map(|()| stage.world().spawn_prefab(&prefab, ()));
    stage.world().set_enabled(disabled, false).unwrap();
    stage.world().despawn(gone).unwrap();
    assert!(stage.frame().is_empty());
    assert_eq!((stage.outline(disabled), stage.world().len()), ("shot(trail spark)".into(), 3));
    let trail = stage.find(disabled, "trail");
    assert!(!stage.world().is_enabled(trail));
}

#[test]
fn a_broken_prefab_spawns_nothing_until_it_is_mended() {
    let mut stage = Stage::new(&[("shot.yaml", "Spin: 1\nchildren: {good: , bad: {Spin: fast}}")]);
    let prefab = stage.ask("shot.yaml");
    let root = stage.world().spawn_prefab(&prefab, Player);
    assert_lines(&stage.frame(), &["shot.yaml:2:32: Spin", "shot.yaml was not spawned at …shot.yaml:2:32"]);
    assert!(stage.frame().is_empty());
    assert_eq!((stage.world().len(), stage.maybe::<Spin>(root, "")), (1, None));
    assert!(stage.edit("shot.yaml", SHOT.1).is_empty());
    assert_is_shot(&stage, root);
}

#[test]
fn a_partial_prefab_or_a_dead_parent_spawns_nothing() {
    let mut stage = Stage::new(&[SHOT, ("part.yaml", "partial: true\nchildren: {a: }")]);
    let (root, shot) = (stage.spawn("part.yaml"), stage.load("shot.yaml"));
    assert_lines(&stage.frame(), &["part.yaml was not spawned…`partial`"]);
    assert_eq!(stage.world().len(), 1);
    stage.world().despawn(root).unwrap();
    assert!(stage.world().spawn_prefab_child(root, &shot, ()).is_err() && stage.world().is_empty());
}

#[test]
fn a_file_that_many_use_is_read_once() {
    let files = [("a.yaml", "from: base.yaml"), ("b.yaml", "from: base.yaml"), ("base.yaml", "Spin: 1")];
    let (mut stage, _) = Stage::spawned(&files);
    stage.write("base.yaml", "Spin: 2");
    let root = stage.spawn("b.yaml");
    assert_eq!(stage.get::<Spin>(root, "").0, 1.0);
}

#[test]
fn spawning_allocates_nothing_once_the_world_has_room() {
    let text = "Health:\nTarget: a/b\nchildren: {a: {Transform: , children: {b: {MeshRenderer: {mesh: Cuboid, material: {}}}}}}";
    let mut stage = Stage::new(&[("a.yaml", text)]);
    let prefab = stage.load("a.yaml");
    let mut round = || {
        let root = stage.world().spawn_prefab(&prefab, Transform::IDENTITY);
        assert_eq!(stage.world().len(), 3);
        stage.world().despawn(root).unwrap();
    };
    (0..3).for_each(|_| round());
    assert_eq!(allocation_counter::measure(|| (0..100).for_each(|_| round())).count_total, 0);
}

#[system(stage = First)]
mod fire_at_once {
    use super::*;

    fn fixed_update(world: &mut World) {
        let prefab = world.load_now("shot.yaml").unwrap();
        world.spawn_prefab(&prefab, ());
    }
}

#[test]
fn events_come_before_an_update_in_the_phase_of_an_exclusive_spawner() {
    let mut stage = Stage::new(&[SHOT]);
    stage.game.add_system(fire_at_once);
    assert!(stage.frame().is_empty());
    let shot = stage.world().find("shot").unwrap();
    assert_is_shot(&stage, shot);
}

#[test]
fn a_failure_is_reported_for_a_disabled_root_too() {
    let mut stage = Stage::new(&[("a.yaml", "Helth:")]);
    let prefab = stage.ask("a.yaml");
    let root = stage.world().spawn_prefab(&prefab, ());
    stage.world().set_enabled(root, false).unwrap();
    assert_lines(&stage.frame(), &["a.yaml:1:1: ", "a.yaml was not spawned"]);
}
