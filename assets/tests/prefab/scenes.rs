use crate::stage::*;

const DAY: (&str, &str) = (
    "day.yaml",
    "
resources: {Rules: {par: 3, hero: hero}}
children:
  hero: {MeshRenderer: {mesh: {Sphere: {radius: 1}}, material: {}}}
  nest: {Spawner: {prefab: bird.yaml}}",
);
const NIGHT: (&str, &str) = ("night.yaml", "resources: {Rules: {lives: 9}}\nchildren: {owl: {from: bird.yaml}}");
const BIRD: (&str, &str) = ("bird.yaml", "Spawner: {prefab: bird.yaml}");

fn rules(stage: &Stage) -> (u32, u32, Entity) {
    let rules = stage.game.world().resource::<Rules>().unwrap();
    (rules.par, rules.lives, rules.hero)
}

#[test]
fn scenes_set_resources_and_take_them_back() {
    let mut stage = Stage::new(&[DAY, BIRD, ("rain.yaml", "resources: {Rules: {par: 5}}")]);
    let (day, rain) = (stage.load("day.yaml"), stage.ask("rain.yaml"));
    stage.world().spawn_prefab(&day, ());
    assert!(stage.world().resource::<Rules>().is_none(), "only a scene sets them");
    stage.world().insert_resource(Rules { lives: 2, ..Rules::default() });
    let (day, rain) = (stage.world().load_scene(&day), stage.world().load_scene(&rain));
    let hero = stage.find(day, "hero");
    assert_eq!(rules(&stage), (3, 2, hero));
    assert!(stage.frame().is_empty());
    assert_eq!(rules(&stage), (5, 2, hero));
    stage.world().unload_scene(rain).unwrap();
    assert_eq!(rules(&stage), (3, 2, hero));
    stage.world().unload_scene(day).unwrap();
    assert_eq!((rules(&stage), stage.world().len()), ((0, 2, Entity::NONE), 3));
}

#[test]
fn the_old_scene_stays_until_the_new_one_arrives() {
    let mut stage = Stage::new(&[DAY, NIGHT, BIRD]);
    let (day, night) = (stage.load("day.yaml"), stage.ask("night.yaml"));
    let (bystander, day) = (stage.world().spawn(Player), stage.world().load_scene(&day));
    let night = stage.world().swap_scene(&night);
    assert_eq!([day, night].map(|root| stage.outline(root)), ["day(hero nest)", "?"]);
    assert!(stage.frame().is_empty());
    assert!(!stage.world().contains(day) && stage.world().contains(bystander));
    assert_eq!((stage.outline(night), rules(&stage)), ("night(owl)".into(), (0, 9, Entity::NONE)));
}

#[test]
fn the_old_scene_stays_if_the_new_one_fails() {
    let mut stage = Stage::new(&[DAY, BIRD, ("night.yaml", "children: {owl: {from: owl.yaml}}")]);
    let (day, night) = (stage.load("day.yaml"), stage.ask("night.yaml"));
    let day = stage.world().load_scene(&day);
    stage.world().swap_scene(&night);
    assert_lines(&stage.frame(), &["night.yaml:1:24: ", "night.yaml was not spawned"]);
    assert_eq!((stage.outline(day), stage.world().len(), rules(&stage).0), ("day(hero nest)".into(), 3, 3));
}

#[test]
fn of_two_swaps_the_later_counts() {
    let mut stage = Stage::new(&[DAY, NIGHT, BIRD]);
    let [_, night] = [stage.ask("day.yaml"), stage.ask("night.yaml")].map(|scene| stage.world().swap_scene(&scene));
    assert!(stage.frame().is_empty());
    assert_eq!(Vec::from_iter(stage.world().roots()), [night]);
}

/// Goes from day to night and back, five frames each.
#[system]
mod pass_time {
    use super::*;

    pub struct Inputs {
        _scene: Required<Scene>,
        name: Required<Name>,
        assets: Res<Assets>,
    }

    fn update(inputs: &Inputs, cx: &mut Context) {
        if cx.time().frame() % 5 == 2 {
            cx.swap_scene(&inputs.assets.load(if inputs.name.as_str() == "day" { "night.yaml" } else { "day.yaml" }));
        }
    }
}

#[test]
fn many_swaps_leak_no_entity_id_or_asset() {
    let mut stage = Stage::new(&[DAY, NIGHT, BIRD]);
    stage.game.add_system(pass_time);
    let day = stage.ask("day.yaml");
    stage.world().load_scene(&day);
    drop(day);
    let (mut meshes, mut prefabs) = (Vec::new(), Vec::new());
    for round in 0..200 {
        assert!(stage.frame().is_empty());
        let world = stage.world();
        assert_eq!(world.len(), if round % 2 == 0 { 3 } else { 2 });
        assert!(world.entities().all(|entity| entity.index() <= 8), "ids are reused");
        meshes.extend(world.query::<&MeshRenderer>().map(|(_, drawn)| drawn.mesh.get().unwrap().downgrade()));
        prefabs.extend(world.query::<&Spawner>().map(|(_, spawner)| spawner.prefab.get().unwrap().downgrade()));
        assert_eq!(meshes.iter().filter(|mesh| mesh.is_alive()).count(), 1 - round % 2);
        (0..4).for_each(|_| assert!(stage.frame().is_empty()));
    }
    Vec::from_iter(stage.world().roots()).into_iter().for_each(|root| stage.world().unload_scene(root).unwrap());
    assert!(stage.frame().is_empty() && stage.frame().is_empty() && stage.world().is_empty());
    assert_eq!((meshes.len(), prefabs.len()), (100, 200));
    assert!(!meshes.iter().any(|mesh| mesh.is_alive()) && !prefabs.iter().any(|prefab| prefab.is_alive()));
}

#[derive(Resource)]
struct Music {
    next: Handle<Prefab>,
}

/// Loads what the music names beside the scene, and unloads the scene.
#[system]
mod move_on {
    use super::*;

    pub struct Inputs {
        _scene: Required<Scene>,
        music: Option<Res<Music>>,
    }

    fn update(inputs: &Inputs, cx: &mut Context) {
        if let Some(music) = inputs.music {
            cx.load_scene(&music.next);
            cx.unload_scene(cx.entity());
        }
    }
}

#[test]
fn loaded_scenes_change_at_once_and_a_resource_with_no_default_goes_with_its_own() {
    let mut stage = Stage::new(&[DAY, NIGHT, BIRD, ("dusk.yaml", "resources: {Music: {next: night.yaml}}")]);
    stage.game.add_system(move_on);
    let (day, dusk) = (stage.load("day.yaml"), stage.load("dusk.yaml"));
    stage.world().load_scene(&day);
    let dusk = stage.world().swap_scene(&dusk);
    assert_eq!(Vec::from_iter(stage.world().entities()), [dusk]);
    assert!(stage.frame().is_empty() && stage.world().resource::<Music>().is_none());
    let roots = Vec::from_iter(stage.game.world().roots().map(|root| stage.outline(root)));
    assert_eq!((roots, rules(&stage)), (vec!["night(owl)".into()], (0, 9, Entity::NONE)));
}

#[test]
fn the_later_scene_wins_whichever_arrives_first() {
    let files = [("a.yaml", "resources: {Rules: {par: 1, lives: 3}}"), ("b.yaml", "resources: {Rules: {par: 2}}")];
    let mut stage = Stage::new(&files);
    let (later, earlier) = (stage.load("b.yaml"), stage.ask("a.yaml"));
    [earlier, later].iter().for_each(|scene| _ = stage.world().load_scene(scene));
    assert!(stage.frame().is_empty());
    assert_eq!(rules(&stage), (2, 3, Entity::NONE));
}

#[test]
fn an_edit_keeps_a_scene_s_place_among_the_others() {
    let files = [("a.yaml", "resources: {Rules: {par: 1, lives: 3}}"), ("b.yaml", "resources: {Rules: {par: 2}}")];
    let mut stage = Stage::new(&files);
    files.map(|(path, _)| stage.load(path)).iter().for_each(|scene| _ = stage.world().load_scene(scene));
    for (path, given, par, lives) in [
        ("a.yaml", "par: 5, lives: 4", 2, 4),
        ("b.yaml", "lives: 0", 5, 0),
        ("a.yaml", "par: 6, lives: 9", 6, 0),
        ("b.yaml", "", 6, 9),
    ] {
        assert!(stage.edit(path, format!("resources: {{Rules: {{{given}}}}}")).is_empty());
        assert_eq!(rules(&stage), (par, lives, Entity::NONE), "{path}: {given}");
    }
}
