//! Limits, lists of arrows, and edits while the game runs.

use crate::stage::*;

fn limited(rows: &[&str], archer: Archer) -> Stage {
    Stage::of_sheet(&format!("{HEADER},Cool-down,USES\n{}", rows.join("\n")), archer)
}

fn looping() -> Archer {
    Archer::default().with_loops(true).with_include_higher_priorities(true)
}

#[test]
fn an_arrow_rests_for_its_cool_down_even_when_fired_alone() {
    let mut stage = limited(&["A,2,,,\"1,5\"", "B,1"], Archer::default().with_discard(false));
    assert_eq!(stage.play(2), "A B");
    stage.run(1.0);
    assert_eq!((stage.play(1), stage.fire("A")), ("B".into(), Delivery::NothingFits));
    stage.run(0.5);
    assert_eq!(stage.play(2), "A B");
}

#[test]
fn a_use_limit_holds_across_loops_and_queues_and_never_blocks_a_refill() {
    assert_eq!(limited(&["A,2,,,,2", "B,1"], looping()).play(6), "A B A B B B");

    let mut stage = limited(&["A,2,,,,1", "B,1"], looping());
    assert_eq!(stage.held(), "A B");
    stage.fire("A");
    assert_eq!(stage.play(2), "A B B");

    let mut stage = limited(&["A,1,,QUEUE,,1"], Archer::default().with_discard(false)).busy();
    stage.play(3);
    (0..3).for_each(|_| stage.end());
    assert_eq!(stage.notes(), "A");
}

#[test]
fn bad_limits_reject_their_rows() {
    let mut stage = limited(&["A,,,,soon", "B,,,,,-1", "C,,,,\"1,000\"", "D,,,,inf", "E,,,,2,3"], Archer::default());
    assert_eq!(stage.held(), "E");
    let faults = stage.world().take_faults();
    assert_eq!(Vec::from_iter(faults.iter().map(|fault| &fault[10..13])), ["2:5", "3:6", "4:5", "5:5"]);
}

#[test]
fn a_column_that_only_looks_like_a_limit_gets_one_warning() {
    let text = format!("{HEADER},Causes,Cooldown (ms),Max uses\nA,,,,,500,1\nB\n");
    let mut stage = Stage::of_sheet(&text, Archer::default());
    assert_eq!(stage.held(), "A B");
    let expected = [
        "barks.csv:2:6: the column `Cooldown (ms)` sets no limit. Did you mean `Cooldown`?",
        "barks.csv:2:7: the column `Max uses` sets no limit. Did you mean `Uses`?",
    ];
    assert_eq!(stage.world().take_faults(), expected);
}

#[test]
fn a_loop_avoids_its_last_few_unless_nothing_else_fits() {
    let played = Stage::new(&["A", "B", "C", "D"], looping().with_avoid_last(2)).play(200).replace(' ', "");
    assert!(played.as_bytes().windows(3).all(|it| it[0] != it[1] && it[0] != it[2]), "{played}");
    assert!(played.as_bytes().windows(5).any(|it| it[0] != it[4]), "it is still drawn by lot");
    assert_eq!(Stage::new(&["A,2", "B,1"], looping().with_avoid_last(u32::MAX)).play(5), "A B A B A");
}

#[test]
fn dumps_allow_copies_drops_take_one_and_a_restart_forgets_both() {
    let archer = Archer::default().with_arrows(ArrowBundle::new(["hurt_*"]));
    let mut stage = Stage::new(&["Hurt_1,1", "Greet,1", "Hurt_2,1"], archer);
    let (barks, world) = (stage.barks, stage.game.world_mut());
    world.dump_arrows(barks, &ArrowBundle::new(["barks/*", "Gret", "other/A"]));
    world.drop_arrows(barks, &ArrowBundle::new(["Hurt_2"]));
    assert_eq!(stage.held(), "Hurt_1 Hurt_1 Greet Hurt_2");
    let expected = "the archer `/barks`: there is no arrow `Gret`. Did you mean `Greet`?\n\
                    the archer `/barks`: the arrow `other/A` has no fletcher";
    assert_eq!(stage.faults(), expected);
    stage.world().restart_archer(barks);
    assert_eq!(stage.held(), "Hurt_1 Hurt_2");
}

#[test]
fn an_edited_sheet_keeps_progress_even_through_a_broken_row() {
    let mut stage = Stage::new(&["A,9", "B,5", "C,4", "D,3"], Archer::default());
    assert_eq!(stage.play(1), "A");
    stage.write("barks.csv", sheet(&["New,1", "D,6", "A,oops", "B,oops"]));
    stage.run(0.1);
    assert_eq!((stage.held(), stage.world().take_faults().len()), ("D New".into(), 2));
    stage.write("barks.csv", sheet(&["New,1", "D,6", "A,9", "B,5"]));
    stage.run(0.1);
    assert_eq!(stage.play(4), "D B New -");
}

#[test]
fn an_edited_archer_keeps_progress() {
    let archer = Archer::default().with_arrows(ArrowBundle::new(["A", "B", "C"]));
    let mut stage = Stage::new(&["A,1", "B,1", "C,1", "D,1"], archer);
    assert_eq!(stage.play(1), "A");
    let archer = stage.game.world_mut().get_mut::<Archer>(stage.barks).unwrap();
    (archer.arrows, archer.ties) = (ArrowBundle::new(["A", "C", "D"]), Ties::Stack);
    stage.run(0.1);
    assert_eq!(stage.play(3), "D C -");
}

#[test]
fn arrows_come_and_go_with_their_fletcher() {
    let mut stage = Stage::new(&["A,1"], Archer::default().with_arrows(ArrowBundle::new(["*", "more/*"])));
    assert_eq!(stage.held(), "A");
    stage.write("more.csv", sheet(&["X,3", "Y,2"]));
    let fletcher = Fletcher::new(stage.world().assets().load::<Quiver>("more.csv"));
    let more = stage.world().spawn((fletcher, NotingBow::default()));
    stage.run(0.1);
    stage.play(1);
    assert_eq!(stage.held(), "A Y");
    for (is_enabled, held) in [(false, "A"), (true, "A Y")] {
        stage.world().set_enabled(more, is_enabled).unwrap();
        stage.run(0.1);
        assert_eq!(stage.held(), held);
    }
    assert_eq!(stage.faults(), "");
}

#[test]
fn fletchers_must_differ_in_name_and_agree_on_types() {
    let mut stage = Stage::new(&["A,1,Hp > 1"], Archer::default().with_arrows(ArrowBundle::new(["more/*"])));
    let row = |id: &str, rule: &str| ArrowRow::new(id, rule);
    for name in ["more", "MORE"] {
        stage.world().spawn(Fletcher::new(Quiver::from_rows([row("X", "!Hp"), row("Y", "")])).named(name));
    }
    assert_eq!(stage.held(), "Y");
    let faults = stage.faults();
    assert!(
        faults.contains("is called `MORE` too") && faults.contains("rows:1:3: `Hp` is used as a boolean"),
        "{faults}"
    );
    assert_eq!(stage.attempt(&Attempt::default()), Delivery::NoBow);
    assert_eq!(stage.held(), "Y");
}

#[test]
fn asking_the_wrong_entity_is_reported() {
    let mut stage = Stage::new(&["A"], Archer::default());
    let rock = stage.world().spawn(Name::new("rock"));
    assert_eq!(stage.world().attempt(rock, &Attempt::default()), Delivery::NothingFits);
    assert_eq!(stage.world().fire(rock, "A", &Attempt::default()), Delivery::NothingFits);
    assert_eq!(stage.world().attempt(Entity::NONE, &Attempt::default().by(Entity::NONE)), Delivery::NothingFits);
    assert_eq!(stage.world().fire(Entity::NONE, "barks/A", &Attempt::default()), Delivery::Sent);
    assert_eq!(
        stage.faults(),
        "`/rock` was asked for arrows, but has no `Archer`\n`/rock`: the arrow `A` has no fletcher"
    );
}
