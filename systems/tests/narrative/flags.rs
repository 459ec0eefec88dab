//! Where flags are found, and who hears of them.

use crate::stage::*;

const HP: Flag<f32> = Flag::new("Hp");

const SQUAD: &str = "
FlagBundle: {Place: Docks, Hp: 100, Night: true}
resources:
  Goddess: {globals: [story]}
children:
  story: {FlagBundle: {Night: false}}
  barks:
    Fletcher: {source: [{id: A, rule: 'Hp < 5, Alarm, Place = docks, !Night'}]}
    NotingBow:
  squad:
    FlagBundle: {Alarm: false, Hp: 50}
    children:
      ann: {FlagBundle: {Hp: 4}, children: {mouth: {Watcher: }}}
  spy: {FlagBundle: {Alarm: {SharedWith: ../squad}, Ring: {SharedWith: .}}, Watcher: }
";

/// Reads flags in parallel, and notes those that change.
#[derive(Default, Component)]
struct Watcher {
    sees: String,
    heard: Vec<String>,
}

#[system]
mod watch {
    use super::*;

    struct Inputs {
        nearest: Optional<SeenFlags, FromSelfOrParents>,
        all: Lookup<SeenFlags>,
        goddess: Res<Goddess>,
    }

    struct Outputs {
        watcher: Required<Watcher>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        let read = |name: &str| inputs.goddess.read(name, inputs.nearest, |entity| inputs.all.get(entity));
        outputs.watcher.sees = ["hp", "alarm", "place", "night"].map(|name| show(read(name))).join(" ");
    }

    fn on_change(outputs: &mut Outputs, change: &FlagChanged) {
        let (old, new) = (show(change.old.as_ref()), show(change.new.as_ref()));
        outputs.watcher.heard.push(format!("{} {old}>{new}", change.name));
    }
}

fn show(value: Option<&FlagValue>) -> String {
    value.map_or("none".into(), ToString::to_string)
}

fn squad() -> (Stage, [Entity; 3]) {
    let mut stage = Stage::of_scene(&[("scene.yaml", SQUAD)]);
    stage.game.add_system(watch);
    let entities = ["squad/ann/mouth", "squad", "spy"].map(|path| stage.find(path));
    (stage, entities)
}

#[test]
fn a_speaker_sees_the_globals_and_then_its_nearest_flags() {
    let (mut stage, [mouth, squad, spy]) = squad();
    let (barks, world) = (stage.barks, stage.game.world_mut());
    assert_eq!(world.fire(barks, "A", &Attempt::default().by(mouth)), Delivery::NothingFits);
    world.set_flag(spy, "ALARM", true);
    assert_eq!(world.get::<FlagBundle>(squad).unwrap().get("Alarm"), Some(true));
    assert_eq!(world.fire(barks, "A", &Attempt::default().by(mouth)), Delivery::Sent);
    assert_eq!(world.fire(barks, "A", &Attempt::default().by(squad)), Delivery::NothingFits);
    assert_eq!(world.fire(barks, "A", &Attempt::default().by(mouth).import(squad)), Delivery::NothingFits);
    assert_eq!(world.fire(barks, "A", &Attempt::default().by(mouth).import(squad).with(HP, 1.0)), Delivery::Sent);
    assert_eq!(world.bundle_flags(spy), [("alarm".into(), true.into())]);
    assert_eq!(world.flag(spy, "Ring"), None);
}

#[test]
fn parallel_handlers_read_the_same_and_follow_the_tree() {
    let (mut stage, [mouth, squad, spy]) = squad();
    let sees = |stage: &mut Stage| {
        stage.run(0.1);
        [mouth, spy].map(|entity| stage.game.world().get::<Watcher>(entity).unwrap().sees.clone())
    };
    assert_eq!(sees(&mut stage), ["4 false Docks false", "100 false Docks false"]);
    let ann = stage.find("squad/ann");
    stage.world().remove::<FlagBundle>(ann).unwrap();
    stage.world().send(mouth, SetFlag::new("Alarm", true));
    assert_eq!(sees(&mut stage), ["50 true Docks false", "100 true Docks false"]);
    stage.world().reparent(squad, None, Keep::Local).unwrap();
    assert_eq!(sees(&mut stage), ["50 true none false", "100 true Docks false"]);
}

#[test]
fn those_who_see_a_bundle_hear_of_each_real_change_once() {
    let (mut stage, [mouth, squad, spy]) = squad();
    stage.run(0.1);
    for _ in 0..2 {
        stage.world().set_flag(mouth, HP, f32::NAN);
        stage.world().set_flag(mouth, "Night", true);
        stage.world().set_flag(mouth, "Place", "docks");
        stage.world().get_mut::<FlagBundle>(squad).unwrap().remove(HP);
        stage.run(0.1);
    }
    let heard = [mouth, spy].map(|entity| {
        let mut heard = stage.world().get::<Watcher>(entity).unwrap().heard.clone();
        heard.sort();
        heard.join(", ")
    });
    assert_eq!(heard, ["Hp 4>NaN, Hp 50>none, Night false>true", "Night false>true"]);
}

#[derive(Component)]
struct Vitals {
    current: u32,
    mood: Mood,
    target: Option<String>,
}

#[derive(Data)]
enum Mood {
    Calm,
    Angry { at: f32 },
}

#[derive(Component)]
struct Asleep;

#[test]
fn fields_feed_flags_at_each_attempt_and_each_frame() {
    let mut stage = Stage::new(&["A,1,\"Hp < 5, Mood = angry, !Asleep, Target = Bo\""], Archer::default());
    let fields = [("Hp", "Vitals.current"), ("Mood", "Vitals.mood"), ("Asleep", "Asleep"), ("Target", "Vitals.target")];
    let feeds = fields.into_iter().fold(FlagFeeds::default(), |feeds, (flag, field)| feeds.with(flag, field).unwrap());
    let barks = stage.barks;
    stage.world().insert(barks, (feeds, Vitals { current: 9, mood: Mood::Calm, target: None })).unwrap();
    assert_eq!(stage.play(1), "-");
    stage
        .world()
        .insert(barks, Vitals { current: 4, mood: Mood::Angry { at: 1.0 }, target: Some("bo".into()) })
        .unwrap();
    assert_eq!(stage.play(1), "A");

    stage.world().remove::<Vitals>(barks).unwrap();
    stage.world().insert(barks, Asleep).unwrap();
    stage.run(0.1);
    assert_eq!(stage.world().bundle_flags(barks), [("Asleep".into(), true.into())]);
    let slip = FlagFeeds::default().with(HP, "Vitals.curent").unwrap_err();
    assert_eq!(slip.to_string(), "there is no field `curent`. Did you mean `current`?");
}

#[test]
fn names_ignore_case_in_any_script() {
    let mut stage = Stage::new(&["Größe,1,Straße = Ωmega"], Archer::default());
    const STREET: Flag<Word> = Flag::spelt("Straße", "strasse");
    stage.game.world_mut().set_flag(stage.barks, STREET, Word::from("ωMEGA"));
    assert_eq!(stage.fire("GRÖSSE"), Delivery::Sent);
}

#[test]
fn the_goddess_prunes_what_no_sheet_uses_but_for_her_keep_list() {
    let mut stage =
        Stage::new(&["A,,\"Met, Who = Ann\"", "B,,\"Hp > 1, who = ANN\"", "C,,Who = Bo"], Archer::default());
    stage.world().resource_mut::<Goddess>().unwrap().keep = vec!["met".into(), "bo".into()];
    stage.run(0.1);
    let goddess = stage.game.world().resource::<Goddess>().unwrap();
    assert_eq!((goddess.flag_type(HP), goddess.symbol("ann").unwrap().as_str()), (Some(FlagType::Number), "Ann"));

    stage.write("barks.csv", sheet(&["A,,!Hp"]));
    stage.run(0.1);
    let goddess = stage.game.world().resource::<Goddess>().unwrap();
    assert_eq!(
        ["Hp", "Met", "Who"].map(|name| goddess.flag_type(name)),
        [Some(FlagType::Bool), Some(FlagType::Bool), None]
    );
    assert_eq!(Vec::from_iter(goddess.symbols().map(Word::as_str)), ["Bo"]);
}

#[test]
fn editing_a_scenes_flag_leaves_the_others_as_the_game_set_them() {
    let scene = |hp| format!("children: {{barks: {{FlagBundle: {{Hp: {hp}, Who: Ann}}}}}}");
    let mut stage = Stage::of_scene(&[("scene.yaml", &scene(1))]);
    stage.set("WHO", "Bo");
    stage.write("scene.yaml", scene(2));
    stage.run(0.1);
    assert_eq!(stage.game.world().get(stage.barks), Some(&FlagBundle::default().with(HP, 2.0).with("Who", "Bo")));
    assert!(leveret_assets::prefab_schema(&stage.world().types()).contains("SharedWith"));
}

#[test]
fn those_who_share_a_flag_hear_of_its_changes() {
    let (mut stage, [mouth, squad, spy]) = squad();
    stage.run(0.1);
    stage.world().set_flag(mouth, "Alarm", true);
    stage.run(0.1);
    stage.world().despawn(squad).unwrap();
    (0..2).for_each(|_| stage.run(0.1));
    assert_eq!(stage.world().get::<Watcher>(spy).unwrap().heard, ["Alarm false>true", "Alarm true>none"]);
}

#[derive(Component, Default)]
struct Pack {
    owner: Option<Entity>,
    labels: std::collections::BTreeMap<String, char>,
    sheet: Option<Handle<Quiver>>,
    moods: Vec<Mood>,
    weights: [i16; 3],
    initial: char,
}

#[test]
fn feeds_reach_any_depth_and_allocate_nothing_while_numbers_change() {
    let mut stage = Stage::new(&[], Archer::default());
    let fields = [
        "Pack.moods.1.at",
        "Pack.moods.1",
        "Pack.weights.2",
        "Pack.initial",
        "Asleep",
        "Pack.moods.0.at",
        "Pack.moods.2",
    ];
    let names = ["A", "B", "C", "D", "E", "F", "G"];
    let feeds = names.iter().zip(fields).try_fold(FlagFeeds::default(), |all, (name, field)| all.with(*name, field));
    let (barks, moods) = (stage.barks, vec![Mood::Calm, Mood::Angry { at: 1.5 }]);
    let (labels, sheet) = ([("é".into(), 'ß')].into(), Some(stage.world().load_now("barks.csv").unwrap()));
    let pack = Pack { owner: Some(barks), labels, sheet, moods, weights: [1, 2, 0], initial: 'Ω' };
    stage.world().insert(barks, (feeds.unwrap(), pack)).unwrap();
    let mut frames = || {
        for _ in 0..4 {
            stage.world().get_mut::<Pack>(barks).unwrap().weights[2] -= 1;
            stage.run(0.1);
        }
    };
    frames();
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
    let seen = names.map(|name| show(stage.world().flag(barks, name).as_ref()));
    assert_eq!(seen.join(" "), "1.5 Angry -8 Ω false none none");
}
