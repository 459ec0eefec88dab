//! Choosing and delivering, case by case.

use crate::stage::*;

fn plain(rows: &[&str]) -> Stage {
    Stage::new(rows, Archer::default())
}

#[test]
fn the_highest_priority_wins_and_ties_follow_the_archer() {
    let rows = ["A,1", "B,3", "C,3", "D,0"];
    assert_eq!(plain(&rows).play(5), "B C A D -");
    assert_eq!(Stage::new(&rows, Archer::default().with_ties(Ties::Stack)).play(5), "C B A D -");
}

#[test]
fn random_ties_stay_within_the_highest_priority() {
    let archer = Archer::default().with_ties(Ties::Random).with_discard(false);
    let played = Stage::new(&["A,2", "B,2", "C,1"], archer).play(200);
    assert!(played.matches('A').count() > 70 && played.matches('B').count() > 70 && !played.contains(['C', '-']));
}

#[test]
fn the_general_pool_is_drawn_evenly_whatever_the_ties_and_follows_its_seed() {
    let play = |seed| Stage::new(&["A", "B", "C"], Archer::default().with_discard(false).with_seed(seed)).play(600);
    let played = play(1);
    assert!(['A', 'B', 'C'].iter().all(|&id| (160..240).contains(&played.matches(id).count())), "{played}");
    assert_eq!(played, play(1));
    assert_ne!(played, play(2));
}

#[test]
fn cond_counts_criteria() {
    let mut stage = plain(&["A,COND,\"P, !Q, Who = Ann\"", "B,1 + COND,\"P, !Q, Who = Ann\"", "C,3"]);
    assert_eq!(stage.play_with(3, &Attempt::default().with("p", true).with("Q", false).with("WHO", "ann")), "B A C");
}

#[test]
fn strict_bounds_leave_their_ends_out() {
    let mut stage = plain(&["Over,,X>10", "Down,,8 >= X >0", "Up,,0<X <= 8", "Not,,X != 8", "Is,,X = 0"]);
    let mut passing = |x: f32| {
        stage.set("X", x);
        let ids = ["Over", "Down", "Up", "Not", "Is"].into_iter();
        Vec::from_iter(ids.filter(|id| stage.fire(id).is_accepted())).join(" ")
    };
    let expected = ["Not", "Over Not", "Down Up", "Not Is", "Over Not", ""];
    assert_eq!([10.0, 10.5, 8.0, 0.0, f32::INFINITY, f32::NAN].map(&mut passing), expected);
}

#[test]
fn a_repeated_flag_keeps_its_last_criterion_with_a_warning() {
    let mut stage = plain(&["A,COND,\"Hp < 2, HP <= 7\"", "B,2"]);
    stage.set("Hp", 7);
    assert_eq!(stage.play(2), "B A");
    assert_eq!(stage.world().take_faults().len(), 1);
}

#[test]
fn bad_rows_are_reported_and_the_others_load() {
    let mut stage = plain(&["A,,1 < X > 2", "B,,P", "C,,P > 2", "END"]);
    assert_eq!(stage.held(), "B");
    let faults = stage.world().take_faults();
    assert_eq!(Vec::from_iter(faults.iter().map(|fault| &fault[..14])), ["barks.csv:2:3:", "barks.csv:4:3:"]);
}

#[test]
fn a_missing_flag_fails_even_when_negated_unless_it_is_in_all() {
    let mut stage = plain(&["A,1,!Q"]);
    assert_eq!(stage.attempt(&Attempt::default()), Delivery::NothingFits);
    assert_eq!(stage.attempt(&Attempt::default().with("Q", 0)), Delivery::NothingFits);
    assert_eq!(stage.attempt(&Attempt::default().with_all("q")), Delivery::Sent);
}

#[test]
fn a_global_bundle_hides_an_imported_one() {
    let mut stage = plain(&["A,1,Hp < 5"]);
    let [global, imported] = [9, 1].map(|hp| stage.world().spawn(FlagBundle::default().with("Hp", hp)));
    stage.world().resource_mut::<Goddess>().unwrap().globals.push(global);
    assert_eq!(stage.play_with(1, &Attempt::default().import(imported).with("Hp", 1)), "-");
    stage.world().despawn(global).unwrap();
    assert_eq!(stage.play_with(1, &Attempt::default().import(imported)), "A");
}

#[test]
fn a_busy_bow_refuses_cancel_and_swallows_delete() {
    let mut stage = plain(&["A,2,,CANCEL", "B,1,,QUEUE"]).busy();
    assert_eq!((stage.attempt(&Attempt::default()), stage.held()), (Delivery::Refused, "A B".into()));

    let mut stage = plain(&["A,2,,DELETE", "B,1,,QUEUE"]).busy();
    assert_eq!((stage.play(1), stage.held()), (String::new(), "B".into()));
    stage.end();
    assert_eq!(stage.notes(), "");
}

#[test]
fn the_queue_survives_an_interruption() {
    let mut stage = plain(&["A,,,QUEUE", "B,,,QUEUE", "C,,,FRONT_OF_QUEUE", "D,,,INTERRUPT"]).busy();
    assert!(["A", "B", "C", "D"].iter().all(|id| stage.fire(id).is_accepted()));
    (0..3).for_each(|_| stage.end());
    assert_eq!(stage.notes(), "abort D C A B");
}

#[test]
fn a_queued_arrow_that_no_longer_fits_returns_first_among_its_equals() {
    for (ties, rows, rest) in [
        (Ties::Queue, ["A,1,P,QUEUE", "B,1,,QUEUE", "C,1"], "A C"),
        (Ties::Stack, ["C,1", "B,1,,QUEUE", "A,1,P,QUEUE"], "A C"),
    ] {
        let mut stage = Stage::new(&rows, Archer::default().with_ties(ties)).busy();
        stage.set("P", true);
        assert_eq!(stage.play(2), "");
        stage.set("P", false);
        stage.bow().is_slow = false;
        stage.end();
        assert_eq!(stage.notes(), "B");
        stage.set("P", true);
        assert_eq!(stage.play(2), rest);
    }
}

#[test]
fn a_queued_arrow_keeps_its_attempts_flags_and_is_not_returned_without_discard() {
    let mut stage = Stage::new(&["A,1,\"P, Q, R\",QUEUE"], Archer::default().with_discard(false)).busy();
    stage.set("P", true);
    stage.play_with(2, &Attempt::default().with("Q", true).with_all("R"));
    stage.end();
    stage.set("P", false);
    stage.end();
    assert_eq!((stage.notes(), stage.held()), ("A".into(), "A".into()));
}

#[test]
fn clearing_the_queue_returns_its_arrows() {
    for is_slow in [true, false] {
        let mut stage = plain(&["A,2,,QUEUE", "C,1,,INTERRUPT_CLEAR_QUEUE"]).busy();
        stage.bow().is_slow = is_slow;
        assert_eq!((stage.play(2), stage.held()), ("abort C".into(), "A".into()));
        assert!(stage.game.world().queued(stage.barks).is_empty());
    }
}

#[test]
fn a_loop_refills_with_the_pool_or_with_everything() {
    let looping = Archer::default().with_loops(true);
    assert_eq!(Stage::new(&["A,1", "B,0"], looping.clone()).play(4), "A B B B");
    let with_all = looping.with_include_higher_priorities(true);
    assert_eq!(Stage::new(&["A,1", "B,0"], with_all.clone()).play(4), "A B A B");
    assert_eq!(Stage::new(&["A,1", "B,0,Never"], with_all).play(3), "A - -");
}

#[test]
fn a_refill_replays_or_erases_the_history() {
    for (include_bundles, expected) in [(true, "C A C A"), (false, "C A B A")] {
        let arrows = ArrowBundle::new(["A", "barks/b"]);
        let archer = Archer::default()
            .with_arrows(arrows)
            .with_loops(true)
            .with_include_bundles(include_bundles)
            .with_include_higher_priorities(true);
        let mut stage = Stage::new(&["A,1", "B,2", "C,3"], archer);
        stage.game.world_mut().dump_arrows(stage.barks, &ArrowBundle::new(["C"]));
        stage.game.world_mut().drop_arrows(stage.barks, &ArrowBundle::new(["B"]));
        assert_eq!(stage.play(4), expected);
    }
}

#[test]
fn partitions_keep_arrows_that_lack_the_flag() {
    for partitions in [vec![Word::new("Who")], Vec::new()] {
        let mut stage =
            Stage::new(&["A,1,Who = Ann", "B,2,Who = Bo", "C,3"], Archer::default().with_partitions(partitions));
        stage.set("Who", "Ann");
        assert_eq!(stage.play(3), "C A -");
        stage.game.world_mut().restart_archer(stage.barks);
        assert_eq!(stage.play_with(3, &Attempt::default().with_all("Who")), "C B A");
    }
}

#[test]
fn a_narrative_save_brings_back_what_was_left() {
    let mut stage = plain(&["A,3", "B,2", "C,1"]);
    assert_eq!(stage.play(1), "A");
    let save = stage.game.world_mut().save_narrative(stage.barks).unwrap();
    assert_eq!(stage.play(1), "B");
    stage.game.world_mut().load_narrative(stage.barks, &save).unwrap();
    assert_eq!((stage.play(3), stage.faults()), ("B C -".into(), String::new()));
}
