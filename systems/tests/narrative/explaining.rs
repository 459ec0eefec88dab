//! An attempt's account of itself.

use crate::stage::*;

fn explain(stage: &mut Stage, attempt: &Attempt) -> AttemptReport {
    stage.game.world_mut().explain_attempt(stage.barks, attempt)
}

#[test]
fn a_report_gives_each_arrows_fate() {
    let rows = "Low,1\nHurt,5,\"Met, 0 < Hp <= 2\"\nLost,5,!Home\nRests,4,,,10\nSpent,4,,,,1\nFirst,2,,QUEUE\nSecond,2";
    let mut stage = Stage::of_sheet(&format!("{HEADER},Cooldown,Uses\n{rows}"), Archer::default());
    stage.fire("Rests");
    stage.fire("Spent");
    stage.run(2.5);
    let mut stage = stage.busy();
    let expected = "barks/First is chosen, and waits for its bow
  Hurt (priority 5): fails `0 < Hp <= 2`: Hp is 4.5
  Lost (priority 5): fails `!Home`: Home is missing
  Rests (priority 4): cools down for 7.5 s more
  Spent (priority 4): is used up
  First (priority 2): wins, as the earliest added of 2 equals
  Second (priority 2): fits, but loses
  Low (priority 1): fits, but loses
";
    assert_eq!(
        explain(&mut stage, &Attempt::default().with("Hp", FlagValue::parse(" 4.5")).with_all("Met")).to_string(),
        expected
    );
    let report = explain(&mut stage, &Attempt::default().with("Home", FlagValue::parse("FALSE")));
    assert_eq!(report.winner().unwrap().verdict, ArrowVerdict::Won(WinReason::HighestPriority));
}

#[test]
fn explaining_foretells_a_draw_without_making_it() {
    let mut stage = Stage::new(&["A", "B", "C", "D"], Archer::default().with_discard(false));
    for _ in 0..20 {
        let winner = explain(&mut stage, &Attempt::default()).winner().unwrap().clone();
        assert_eq!(
            (stage.play(1), winner.verdict),
            (winner.arrow.id.to_string(), ArrowVerdict::Won(WinReason::Drawn(4)))
        );
    }
}

#[test]
fn a_log_keeps_the_latest_and_is_no_state() {
    let [(logged, log), (unlogged, _)] = [true, false].map(|is_on| {
        let mut stage = Stage::new(&["A,3", "B,2", "C,1,Never"], Archer::default());
        if is_on {
            stage.world().insert_resource(AttemptLog::new(3));
        }
        stage.play(3);
        stage.fire("A");
        (stage.world().state_hash(), stage.world().remove_resource::<AttemptLog>())
    });
    let summary = |report: &AttemptReport| (report.winner().map(|it| it.arrow.id.to_string()), report.arrows.len());
    let reports = Vec::from_iter(log.unwrap().reports().map(summary));
    assert_eq!(reports, [(Some("B".into()), 2), (None, 1), (Some("A".into()), 1)]);
    assert_eq!(logged, unlogged);
}

#[test]
fn a_survey_changes_no_state_and_lists_what_is_spent() {
    let mut stage = Stage::new(&["A,3", "B,2", "C,1"], Archer::default().with_arrows(ArrowBundle::new(["A", "B"])));
    let (barks, attempt) = (stage.barks, Attempt::default());
    stage.run(0.1);
    let before = stage.world().state_hash();
    let survey = stage.world().survey_archer(barks, &attempt);
    assert_eq!(stage.world().state_hash(), before);
    assert_eq!(survey, Some(explain(&mut stage, &attempt)));

    stage.world().dump_arrows(barks, &ArrowBundle::new(["A", "C"]));
    stage.world().drop_arrows(barks, &ArrowBundle::new(["C"]));
    stage.play(2);
    let expected = "barks/B is chosen
  B (priority 2): wins, as no other fits
  A (priority 3): is spent
  C (priority 1): is spent
";
    assert_eq!(stage.world().survey_archer(barks, &attempt).unwrap().to_string(), expected);
    assert_eq!(stage.world().survey_archer(Entity::NONE, &attempt), None);
}
