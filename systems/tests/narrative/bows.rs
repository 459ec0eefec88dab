//! The built-in bows, and what a game's own may do.

use leveret_core::reflect::DataError;
use leveret_core::{LogEntry, LogLevel};

use crate::stage::*;

const SUBTITLES: &str = "ID,Priority,Flags,Busy,Uses,Line,Speaker,Seconds
Hello,3,,QUEUE,,Hello.,Ann,2
Reply,2,,QUEUE,,Ten chars.
Mute,9
Ouch,,Hurt,INTERRUPT,,Ouch!,,1";

fn subtitled() -> Stage {
    let scene = "children:\n  barks: {Fletcher: {source: a.csv}, SubtitleBow: , Archer: }";
    Stage::of_scene(&[("scene.yaml", scene), ("a.csv", SUBTITLES)])
}

fn shown(stage: &Stage) -> String {
    let line = stage.game.world().get::<Dialogue>(stage.barks).unwrap().line.as_ref();
    line.map(|line| format!("{}: {}", line.name.as_deref().unwrap(), line.text)).unwrap_or_default()
}

#[test]
fn subtitles_show_for_their_time_or_at_a_reading_pace() {
    let mut stage = subtitled();
    assert_eq!([(); 2].map(|()| stage.attempt(&Attempt::default())), [Delivery::Sent, Delivery::Queued]);
    assert_eq!(stage.faults(), "a.csv:4:5: `Mute`: a subtitle needs words in its first payload cell");
    let timeline = [1.9, 0.2, 1.4, 0.2].map(|seconds| {
        stage.run(seconds);
        shown(&stage)
    });
    assert_eq!(timeline, ["Ann: Hello.", "barks: Ten chars.", "barks: Ten chars.", ""]);
    assert!(stage.game.world().playing(stage.barks).is_none());
}

#[test]
fn a_subtitle_can_be_skipped_and_an_interruption_gets_its_whole_time() {
    let mut stage = subtitled();
    stage.fire("Reply");
    stage.fire("Hello");
    stage.game.world_mut().send(stage.barks, NextLine);
    stage.run(0.0);
    assert_eq!(shown(&stage), "Ann: Hello.");
    stage.run(1.9);
    let attempt = Attempt::default().with("Hurt", true);
    stage.game.world_mut().send(stage.barks, FireArrow::new("Ouch", attempt));
    stage.run(0.5);
    assert_eq!(shown(&stage), "barks: Ouch!");
}

#[test]
fn a_log_is_busy_for_its_seconds() {
    let rows =
        "[{id: A, payload: [one, warning, 1]}, {id: B, busy: QUEUE, payload: [two]}, {id: C, payload: [x, LOUD]}]";
    let mut stage =
        Stage::of_scene(&[("scene.yaml", &format!("children:\n  barks: {{Fletcher: {{source: {rows}}}, LogBow: }}"))]);
    assert_eq!((stage.fire("A"), stage.fire("B")), (Delivery::Sent, Delivery::Queued));
    let barks = stage.barks;
    assert_eq!(stage.world().payload::<LogBow>(barks, &"a".into()).unwrap().text, "one");
    let log = stage.world().take_log();
    assert!(log[0].message.contains("`LOUD` is no log type"), "{log:?}");
    assert_eq!(log[1..], [LogEntry::new(LogLevel::Warning, "one")]);
    stage.run(0.9);
    assert_eq!(stage.world().queued(barks).len(), 1);
    stage.run(0.2);
    assert!(stage.world().queued(barks).is_empty() && stage.world().playing(barks).is_none());
    assert_eq!(stage.world().take_log(), [LogEntry::new(LogLevel::Info, "two")]);
}

/// Its one cell names an arrow to dump.
#[derive(Default, Component)]
struct Unlocker {
    imports: u32,
}

impl Bow for Unlocker {
    type Payload = ArrowBundle;

    const CELLS: usize = 1;

    fn parse(_: &Arrow, cells: &[&str]) -> Result<ArrowBundle, DataError> {
        assert_eq!(cells.len(), 1);
        Ok(ArrowBundle::new(cells[0].split_whitespace()))
    }

    fn imported(world: &mut World, fletcher: Entity) {
        world.get_mut::<Self>(fletcher).unwrap().imports += 1;
    }

    fn send(world: &mut World, shot: &Shot, unlocked: &ArrowBundle) {
        world.dump_arrows(shot.archer.unwrap(), unlocked);
        world.end_arrow(shot.fletcher);
    }
}

#[test]
fn a_bow_may_dump_and_end_while_it_is_sent_and_hears_of_each_import() {
    let archer = Archer::default().with_arrows(ArrowBundle::new(["A"])).with_loops(true);
    let mut stage = Stage::new(&["A,,,,B C,surplus", "B,2", "C,1"], archer);
    let barks = stage.barks;
    stage.game.add_bow::<Unlocker>().world_mut().remove::<NotingBow>(barks).unwrap();
    stage.world().insert(barks, Unlocker::default()).unwrap();
    let held = [(); 3].map(|()| stage.attempt(&Attempt::default()).is_accepted().then(|| stage.held()).unwrap());
    assert_eq!(held, ["B C", "C", "A"]);

    stage.run(0.1);
    assert_eq!(stage.world().get::<Unlocker>(barks).unwrap().imports, 1);
    stage.write("barks.csv", sheet(&["A"]));
    stage.run(0.1);
    assert_eq!(stage.world().get::<Unlocker>(barks).unwrap().imports, 2);
}

#[test]
fn a_long_queue_of_instant_arrows_plays_without_recursion() {
    let mut stage = Stage::new(&["A,1,,QUEUE"], Archer::default().with_discard(false)).busy();
    stage.play(20_000);
    stage.bow().is_slow = false;
    stage.end();
    assert_eq!(stage.bow().notes.len(), 20_000);
}

#[test]
fn a_queue_goes_back_to_its_archers_when_the_bow_is_taken_away() {
    let mut stage = Stage::new(&["A,2,,QUEUE", "B,1,,QUEUE"], Archer::default());
    stage.bow().is_slow = true;
    assert_eq!(stage.play(2), "A");
    stage.game.world_mut().remove::<NotingBow>(stage.barks).unwrap();
    stage.run(0.1);
    assert_eq!(stage.held(), "B");
    assert!(stage.game.world().playing(stage.barks).is_none());
}
