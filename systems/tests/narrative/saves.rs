//! Saves of the whole game and of the story alone, across edits.

use leveret_core::reflect::{DataError, Value};

use crate::stage::*;

const BEFORE: [&str; 5] = ["A,9", "B,8,,QUEUE", "C,7,,QUEUE", "D,5", "E,5"];
const AFTER: [&str; 5] = ["New,5", "E,5", "D,5", "B,8,,QUEUE", "A,9"];

/// A plays, B waits, and the rest are held.
fn midway() -> Stage {
    let mut stage = Stage::new(&BEFORE, Archer::default());
    stage.bow().is_slow = true;
    assert_eq!(stage.play(2), "A");
    stage
}

fn save(stage: &mut Stage) -> Vec<u8> {
    stage.game.world_mut().save_narrative(stage.barks).unwrap()
}

fn load(stage: &mut Stage, save: &[u8]) -> Result<(), ConstellationError> {
    stage.game.world_mut().load_narrative(stage.barks, save)
}

#[test]
fn a_whole_save_keeps_the_queue_and_what_plays_after_rows_are_added_removed_and_reordered() {
    let bytes = midway().game.save_to_bytes().unwrap();
    let mut stage = Stage::new(&AFTER, Archer::default());
    stage.game.load_from_bytes(&bytes).unwrap();
    assert_eq!(stage.game.world().playing(stage.barks).unwrap().arrow.to_string(), "barks/A");
    stage.bow().is_slow = false;
    stage.end();
    assert_eq!(stage.play(4), "B D E New -");
    assert_eq!(stage.faults(), "the archer `/barks`: the save has the arrow `barks/C`, which is gone");
}

#[test]
fn a_narrative_save_returns_the_queue_and_loads_after_the_same_edits() {
    let mut stage = midway();
    let bytes = save(&mut stage);
    assert_eq!(stage.held(), "C D E");
    load(&mut stage, &bytes).unwrap();
    assert_eq!((stage.notes(), stage.held()), ("abort".into(), "B C D E".into()));
    assert!(stage.game.world().queued(stage.barks).is_empty());

    let mut stage = Stage::new(&AFTER, Archer::default());
    load(&mut stage, &bytes).unwrap();
    assert_eq!(stage.faults(), "the archer `/barks`: the save has the arrow `barks/C`, which is gone");
    assert_eq!(stage.play(5), "B D E New -");
}

#[test]
fn the_order_of_rows_and_of_importing_leaves_no_trace_in_the_state() {
    let hash = |rows: &[&str]| {
        let mut stage = Stage::new(rows, Archer::default().with_arrows(ArrowBundle::new(["A", "B", "C"])));
        stage.set("Who", "Bo");
        assert_eq!(stage.play(1), "B");
        stage.world().state_hash()
    };
    assert_eq!(
        hash(&["A,1,Who = Ann", "B,1,Who = Bo", "C,1,P"]),
        hash(&["Z,1,Q", "C,1,P", "B,1,Who = Bo", "A,1,Who = Ann"])
    );
}

#[test]
fn a_narrative_save_keeps_history_limits_and_the_random_stream() {
    let text = format!("{HEADER},Cooldown,Uses\nA\nB\nC\nD\nOnce,2,,,,1\nRests,1,,,10");
    let archer = Archer::default().with_loops(true).with_include_bundles(true).with_include_higher_priorities(true);
    let mut stage = Stage::of_sheet(&text, archer.clone());
    stage.game.world_mut().drop_arrows(stage.barks, &ArrowBundle::new(["D"]));
    stage.run(100.0);
    stage.play(4);
    stage.run(4.0);

    let mut resumed = Stage::of_sheet(&text, archer.with_seed(7));
    load(&mut resumed, &save(&mut stage)).unwrap();
    let [expected, played] = [stage, resumed].map(|mut stage| {
        let early = stage.play(5);
        stage.run(6.5);
        (early, stage.play(5))
    });
    assert!(!expected.0.contains(['D', 'O', 'R']) && expected.1.starts_with("Rests"), "{expected:?}");
    assert_eq!(played, expected);
}

#[test]
fn loading_restores_flags_and_leaves_those_that_are_newer_than_the_save() {
    let mut stage = Stage::new(&["A,1,\"Met, Hp > 1, Door\""], Archer::default());
    [("Hp", FlagValue::from(4)), ("Door", true.into()), ("Odd", "one".into())]
        .into_iter()
        .for_each(|(it, to)| stage.set(it, to));
    let bytes = save(&mut stage);

    let mut stage = Stage::new(&["A,1,\"Met, Hp > 1, Door > 2, Added\""], Archer::default());
    [("Met", FlagValue::from(true)), ("Added", true.into()), ("Door", 3.into())]
        .into_iter()
        .for_each(|(it, to)| stage.set(it, to));
    load(&mut stage, &bytes).unwrap();
    let flags = FlagBundle::default().with("Hp", 4).with("Door", 3).with("Added", true).with("Odd", "one");
    assert_eq!(stage.game.world().get(stage.barks), Some(&flags));
    let faults = stage.faults();
    assert!(
        faults.contains("`Door` as a boolean, but it is a number now") && faults.contains("`Odd`, which"),
        "{faults}"
    );
}

#[test]
fn both_kinds_of_save_follow_former_names() {
    let scene = |flags: &str, goddess: &str| {
        let barks = format!("{{Fletcher: {{source: a.csv}}, NotingBow: , Constellation: , FlagBundle: {flags}}}");
        format!("resources: {{Goddess: {goddess}}}\nchildren: {{barks: {barks}}}")
    };
    let before =
        [("scene.yaml", scene("{Health: 4, Who: Anne}", "{}")), ("a.csv", sheet(&["A,,\"Health = 4, Who = Anne\""]))];
    let former = "{former_flags: {Hp: [Life], Life: [Health]}, former_symbols: {Ann: [Anne]}}";
    let after = [("scene.yaml", scene("{Hp: 9, Who: Bo}", former)), ("a.csv", sheet(&["A,,\"Hp = 4, Who = Ann\""]))];
    let new =
        |files: &[(&str, String); 2]| Stage::of_scene(&files.each_ref().map(|(file, text)| (*file, text.as_str())));

    let mut stage = new(&after);
    load(&mut stage, &save(&mut new(&before))).unwrap();
    assert_eq!((stage.fire("A"), stage.faults()), (Delivery::Sent, String::new()));

    let mut stage = new(&after);
    stage.game.load_from_bytes(&new(&before).game.save_to_bytes().unwrap()).unwrap();
    assert_eq!(stage.fire("A"), Delivery::Sent);
}

#[test]
fn a_damaged_save_changes_nothing() {
    let mut stage = midway();
    let bytes = save(&mut stage);
    stage.end();
    let hash = stage.world().state_hash();
    for position in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[position] ^= 0x10;
        let expected =
            if (13..17).contains(&position) { ConstellationError::TooNew } else { ConstellationError::Damaged };
        assert_eq!(load(&mut stage, &damaged), Err(expected));
        assert_eq!(load(&mut stage, &bytes[..position]), Err(ConstellationError::Damaged));
    }
    assert_eq!(stage.world().state_hash(), hash);
}

#[derive(Component)]
struct CountingBow(u32);

impl Bow for CountingBow {
    type Payload = ();

    fn parse(_: &Arrow, _: &[&str]) -> Result<(), DataError> {
        Ok(())
    }

    fn send(world: &mut World, shot: &Shot, (): &()) {
        world.get_mut::<Self>(shot.fletcher).unwrap().0 += 1;
    }

    fn remember(&self) -> Option<Value> {
        Some(Value::of(&self.0))
    }

    fn recall(&mut self, memory: &Value) -> Result<(), DataError> {
        memory.to().map(|count| self.0 = count)
    }
}

#[test]
fn a_constellation_keeps_its_members_chosen_flags_and_bows_memories_by_name() {
    let mut stage = Stage::new(&["A"], Archer::default());
    let world = stage.game.add_bow::<CountingBow>().world_mut();
    let flags = FlagBundle::default().with("Kept", 1).with("Loose", 1);
    let inn = world.spawn((flags.clone(), Fletcher::new(Quiver::default()), CountingBow(3)));
    let gone = world.spawn((Name::new("gone"), flags));
    let story = world.spawn(Constellation::new([inn, gone], ["Kept".into()]));
    assert!(world.save_narrative(story).unwrap_err().to_string().contains("needs a `Name`"));
    assert!(world.save_narrative(inn).unwrap_err().to_string().contains("has no `Constellation`"));
    world.insert(inn, Name::new("inn")).unwrap();
    let bytes = world.save_narrative(story).unwrap();

    world.insert(inn, (FlagBundle::default().with("Kept", 2).with("Loose", 2), CountingBow(9))).unwrap();
    world.despawn(gone).unwrap();
    world.load_narrative(story, &bytes).unwrap();
    assert_eq!(world.get(inn), Some(&FlagBundle::default().with("Kept", 1).with("Loose", 2)));
    assert_eq!(world.get::<CountingBow>(inn).unwrap().0, 3);
    assert_eq!(stage.faults(), "the narrative save has `/gone`, which is not in the constellation");
}
