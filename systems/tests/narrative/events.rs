//! Parallel handlers ask by event, and are answered by event.

use crate::stage::*;

#[derive(Default, Component)]
struct Asker {
    /// What it sends in its next update.
    wants: Vec<Attempt>,
    heard: Vec<String>,
}

#[system]
mod ask {
    use super::*;

    struct Outputs {
        asker: Required<Asker>,
    }

    fn update(outputs: &mut Outputs, cx: &mut Context) {
        outputs.asker.wants.drain(..).for_each(|attempt| cx.send(To::Ancestors, attempt));
    }

    fn on_answer(outputs: &mut Outputs, answer: &Attempted) {
        outputs.asker.heard.push(format!("{:?} {}", answer.delivery, answer.tag));
    }

    fn on_sent(outputs: &mut Outputs, ArrowSent(shot): &ArrowSent) {
        outputs.asker.heard.push(format!("sent {}", shot.arrow.id));
    }

    fn on_ended(outputs: &mut Outputs, ArrowEnded(shot): &ArrowEnded, cx: &mut Context) {
        let whose = if shot.asker == Some(cx.entity()) { "mine" } else { "other" };
        outputs.asker.heard.push(format!("ended {whose} {}", shot.tag));
    }

    fn on_abandoned(outputs: &mut Outputs, ArrowAbandoned(shot): &ArrowAbandoned) {
        outputs.asker.heard.push(format!("abandoned {}", shot.arrow.id));
    }
}

fn asking(rows: &[&str], attempts: u64) -> (Stage, Entity) {
    let mut stage = Stage::new(rows, Archer::default());
    stage.bow().is_slow = true;
    let wants = (1..=attempts).map(|tag| Attempt::default().with_tag(tag)).collect();
    let asker = stage.game.add_system(ask).world_mut().spawn_child(stage.barks, Asker { wants, heard: Vec::new() });
    (stage, asker.unwrap())
}

fn heard(stage: &mut Stage, asker: Entity) -> String {
    stage.run(0.1);
    std::mem::take(&mut stage.world().get_mut::<Asker>(asker).unwrap().heard).join(", ")
}

#[test]
fn an_asker_learns_what_became_of_each_attempt_and_when_it_is_over() {
    let (mut stage, asker) = asking(&["A,3", "B,2,,QUEUE", "C,1,,INTERRUPT"], 4);
    let expected = "sent A, Sent 1, Queued 2, abandoned A, sent C, Sent 3, NothingFits 4";
    assert_eq!(heard(&mut stage, asker), expected);
    stage.game.world_mut().send(stage.barks, EndArrow);
    assert_eq!(heard(&mut stage, asker), "ended mine 3, sent B");
}

#[test]
fn a_follow_up_waits_for_the_next_frame_and_set_up_is_heard() {
    let (mut stage, asker) = asking(&["A,2", "B,1,Concept = Reply,QUEUE"], 0);
    stage.attempt(&Attempt::default());
    stage.game.world_mut().attempt_next_frame(stage.barks, Attempt::default().with("Concept", "reply"));
    stage.game.settle().unwrap();
    assert_eq!(stage.held(), "B");
    assert_eq!(heard(&mut stage, asker), "sent A, Queued 0");
}

#[test]
fn a_fletcher_that_goes_abandons_its_arrows_and_returns_its_queue() {
    let (mut stage, asker) = asking(&["A,2", "B,1,,QUEUE"], 2);
    heard(&mut stage, asker);
    let (barks, fletcher) = (stage.barks, stage.game.world().get::<Fletcher>(stage.barks).unwrap().clone());
    stage.world().remove::<Fletcher>(barks).unwrap();
    assert_eq!(heard(&mut stage, asker), "abandoned A, abandoned B");
    stage.world().insert(barks, fletcher).unwrap();
    assert_eq!(stage.held(), "B");
}

#[test]
fn a_scene_can_dump_drop_set_and_attempt() {
    let scene = "
children:
  barks:
    Fletcher: {source: a.csv}
    NotingBow:
    Archer: {arrows: [A], ties: STACK, partitions: [Who]}
    events:
      - DumpArrows: [B, C]
      - DropArrows: [C]
      - SetFlag: {name: Who, value: Ann}
      - Attempt: {flags: {Hp: 2}}
";
    let rows = sheet(&["A,1", "B,1,\"Who = Ann, Hp = 2\"", "C,1"]);
    let mut stage = Stage::of_scene(&[("scene.yaml", scene), ("a.csv", &rows)]);
    stage.run(0.1);
    assert_eq!((stage.notes(), stage.faults()), ("B".into(), String::new()));
    stage.game.world_mut().send(stage.barks, RestartArcher);
    stage.run(0.1);
    assert_eq!(stage.play(2), "A -");
}

#[derive(Component)]
struct Chatty;

#[system]
mod chatter {
    use super::*;

    struct Inputs {
        _chatty: Required<Chatty>,
    }

    struct Outputs {
        flags: Required<FlagBundle>,
    }

    fn update(outputs: &mut Outputs, cx: &mut Context) {
        outputs.flags.set("Hp", cx.random().range(0.0..10.0));
        if cx.random().chance(0.1) {
            let alarm = SetFlag::new("Alarm", cx.random().chance(0.5));
            cx.send(To::Itself, alarm);
            cx.send(To::Itself, Attempt::default());
        }
    }
}

#[test]
fn a_crowd_says_the_same_at_any_thread_count_and_across_a_save() {
    let rows = (0..24).map(|row| {
        let busy = ["QUEUE", "CANCEL", "INTERRUPT", "FRONT_OF_QUEUE", "DELETE", "INTERRUPT_CLEAR_QUEUE"][row % 6];
        format!(
            "A{row},{},\"{} < Hp < {}, Alarm = {}\",{busy},Line {row},,0.05,{}\n",
            row % 5,
            row % 7,
            row % 7 + 3,
            row % 2 == 0,
            row % 2
        )
    });
    let stage = Stage::bare(&[("a.csv", &format!("{HEADER},Line,Who,Seconds,Cooldown\n{}", String::from_iter(rows)))]);
    let new = |threads| {
        let mut game = new_game(stage.folder.path(), Settings::default().with_threads(threads).with_stress(true));
        game.add_system(chatter);
        game
    };
    let run = |game: &mut Game| {
        let mut lines = std::collections::BTreeSet::new();
        for _ in 0..30 {
            game.frame(Time::DEFAULT_STEP).unwrap();
            lines.extend(game.world().query::<&Dialogue>().filter_map(|(_, it)| Some(it.line.clone()?.text)));
        }
        assert!(lines.len() >= 3, "{lines:?}");
        (game.world().state_hash(), lines)
    };
    let outcomes = [1, 2, 8].map(|threads| {
        let mut game = new(threads);
        let world = game.world_mut();
        let fletcher = Fletcher::new(world.load_now::<Quiver>("a.csv").unwrap());
        let level = world.spawn((fletcher, SubtitleBow, FlagBundle::default().with("Alarm", false)));
        for index in 0..70 {
            let ties = [Ties::Queue, Ties::Stack, Ties::Random][index % 3];
            let archer = Archer::default().with_ties(ties).with_loops(true).with_avoid_last(2);
            world.spawn_child(level, (Chatty, archer, FlagBundle::default())).unwrap();
        }
        run(&mut game);
        let mut resumed = new(3 - threads.min(2));
        resumed.load_from_bytes(&game.save_to_bytes().unwrap()).unwrap();
        assert_eq!(resumed.world().state_hash(), game.world().state_hash());
        let outcome = run(&mut game);
        assert_eq!(run(&mut resumed), outcome);
        outcome
    });
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]));
}

#[test]
fn a_queued_arrow_outlives_its_speaker_unless_its_rule_needs_that_speakers_flags() {
    let mut stage = Stage::new(&["Hurt,2,Hp < 5,QUEUE", "Argh,1,,QUEUE"], Archer::default()).busy();
    let ann = stage.world().spawn(FlagBundle::default().with("Hp", 1));
    assert_eq!(stage.play_with(2, &Attempt::default().by(ann)), "");
    stage.world().despawn(ann).unwrap();
    stage.end();
    assert_eq!([stage.notes(), stage.held(), stage.faults()], ["Argh", "Hurt", ""]);
}
