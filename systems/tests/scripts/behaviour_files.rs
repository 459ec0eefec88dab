//! Trees in files: the manual's, edits while they run, and faults.

use leveret_systems::behaviour::*;

use crate::behaviour::{expect, once, set, trace, tree};
use crate::stage::*;

const MANUAL: &str = include_str!("../../../docs/behaviour.md");

fn manuals(file: &str) -> String {
    let heading = format!("# {file}\n");
    heading.clone() + MANUAL.replace('\r', "").split(&heading).nth(1).unwrap().split("```").next().unwrap()
}

#[test]
fn the_manuals_dog_does_as_it_says() {
    let mut stage = Stage::new();
    ["dog.yaml", "kennel.yaml"].iter().for_each(|file| stage.write(file, &manuals(file)));
    stage.spawn("from: kennel.yaml\noverrides: {rex: {Transform: }}");
    stage.world().check_assets().outcome.unwrap();
    expect(&mut stage, "Woof!||||Chomp. Woof!||||Woof!");
    let (rex, cat) = (stage.find("rex"), stage.find("cat"));
    assert_eq!(stage.get::<Transform>(rex).translation.x, 4.0);
    stage.world().despawn(cat).unwrap();
    expect(&mut stage, "Snore.|");
    set(&mut stage, rex, "hp", 1);
    expect(&mut stage, "Whimper.||||||||Snore.");
}

#[test]
fn the_manuals_faults_are_what_the_check_says() {
    for (right, wrong) in [("run: fight", "run: figth"), ("hp < 2", "hp =< 2")] {
        let mut stage = Stage::new();
        stage.write("dog.yaml", &manuals("dog.yaml").replace(right, wrong));
        stage.write("rex.yaml", "from: dog.yaml");
        let fault = stage.world().check_assets().outcome.unwrap_err().to_string();
        assert!(MANUAL.contains(&fault), "{fault}");
    }
}

#[test]
fn an_edit_keeps_what_progress_it_can() {
    let before = "[Job: a0, Job: b4, Job: c0]";
    let edits = [
        ("[Job: a0, Job: b4, Job: c0] ", "||c yes"),
        ("[Job: a0, Job: b3, Job: c0]", "~b|c yes"),
        ("[Print: x, Job: a0, Print: y, Job: b4, Print: z, Job: c0]", "||z c yes"),
        ("[Job: b4, Job: a0, Job: c0]", "||a c yes"),
        ("[Job: a0, Job: c0]", "-b c yes"),
        ("[Job: a0, Wait: 0.25, Job: c0]", "-b|c yes"),
        ("[Job: a0, {Job: b4, timeout: 0.75}, Job: c0]", "|-b no"),
        ("[Job: a0, {Job: b4, while: never}, Job: c0]", "-b no"),
        ("{select: [Job: d0]}", "-b d yes"),
    ];
    for (after, expected) in edits {
        let mut stage = Stage::new();
        stage.spawn(&once(before));
        expect(&mut stage, "a b|");
        stage.edit("scene.yaml", &once(after));
        assert_eq!(trace(&mut stage, expected.split('|').count()), expected, "{after}");
    }
}

#[test]
fn an_edit_of_a_shared_file_reaches_named_branches_and_a_faulty_one_nothing() {
    let mut stage = Stage::new();
    let file = |first: &str, job| {
        format!(
            "partial: true\nBehaviourTree: {{root: {{select: [{first} run: work]}}, branches: {{work: {{Job: {job}}}}}}}"
        )
    };
    stage.write("worker.yaml", &file("", "a99"));
    stage.spawn("children: {one: {from: worker.yaml}, two: {from: worker.yaml}}");
    expect(&mut stage, "a a|");
    stage.edit("worker.yaml", &file("", "a98"));
    expect(&mut stage, "~a ~a|");
    stage.edit("worker.yaml", &file("run: rest,", "a98"));
    assert!(!trace(&mut stage, 2).contains("-a"));
    stage.edit("worker.yaml", &file("{when: true, Job: b9},", "a98"));
    expect(&mut stage, "-a b -a b|");
}

#[test]
fn a_faulty_file_is_refused_with_its_line_and_cause() {
    let slips = [
        ("{}", "it does nothing"),
        ("{sequence: []}", "it lists no branch"),
        ("{selector: [Empty]}", "unknown field `selector`. Did you mean `select`?"),
        ("{Wiat: 1}", "unknown node `Wiat`. Did you mean `Wait`?"),
        ("{Wait: 1, select: [Empty]}", "this has `Wait` and `select`"),
        ("{Move: }", "Move: give it exactly one of"),
        ("ShowVisit", "only a microscene has"),
        ("{Wait: , with: {secs: pause}}", "Wait: it has no parameter `secs`. Did you mean `seconds`?"),
        ("{select: [Empty], with: {a: b}}", "only a node has parameters"),
        ("{Empty: , policy: Any}", "only a `parallel` has a policy"),
        ("{parallel: [Empty], policy: {AtLeast: 2}}", "it must be from 1 to 1"),
        ("{Empty: , weight: 2}", "only a branch that a `random` lists"),
        ("{random: [{Empty: , weight: .inf}]}", "it must be a number, zero or more"),
        ("{Empty: , repeat: 0}", "it must be 1 or more"),
        ("{Empty: , repeat: forever}", "Did you mean `Forever`?"),
        ("{Empty: , timeout: 0}", "it must be above zero"),
        ("{Empty: , cooldown: -1}", "zero or more"),
        ("{until: done}", "nothing to do until then"),
        ("{run: loop}", "there is no branch `loop`"),
        ("{if: {}}", "it asks nothing"),
        ("{if: hp 3}", "but found `hp 3`"),
        ("{if: a and}", "but found nothing"),
        ("{if: hp = 3}", "but found `=`"),
        ("{if: hp < limit}", "write `$` before its name"),
        ("{if: 3 < hp}", "but found `3`"),
        ("{if: a == 'é}", "a quote is never closed"),
        ("{if: (a or b) and c}", "`(a` is not understood"),
        ("{if: a && b}", "`&&` is not understood"),
        ("{if: Abvoe}", "there is no condition `Abvoe`. Did you mean `Above`?"),
        ("{if: InState}", "`InState` needs parameters"),
        ("{if: {Chance: 2}}", "from 0 to 1"),
    ];
    let mut stage = Stage::new();
    for (slip, cause) in slips {
        let error = stage.try_spawn(&format!("BehaviourTree:\n  root:\n    - Empty\n    - {slip}\n")).unwrap_err();
        assert!(error.contains(".yaml:4:") && error.contains(cause), "{slip}: {error}");
    }
    let error =
        stage.try_spawn("BehaviourTree:\n  root: {run: a}\n  branches:\n    a: {run: b}\n    b: [run: a]").unwrap_err();
    assert!(error.contains(".yaml:5:") && error.contains("runs itself: `a` -> `b` -> `a`"), "{error}");
}

#[test]
fn the_limits_are_as_stated() {
    let mut stage = Stage::new();
    let nested = |depth: usize| tree(&format!("{}Job: a9{}", "{select: [".repeat(depth - 1), "]}".repeat(depth - 1)));
    let entity = stage.spawn(&nested(BehaviourTree::MAX_DEPTH));
    expect(&mut stage, "a");
    stage.save_and_load();
    assert_eq!(TreeRun::outline(stage.world(), entity).len(), 32);
    assert!(stage.try_spawn(&nested(33)).unwrap_err().contains("at most 32 deep"));
    let doubting = tree(&format!("{{if: {}on{}}}", "{not: ".repeat(32), "}".repeat(32)));
    assert!(stage.try_spawn(&doubting).unwrap_err().contains("conditions may lie at most 32 deep"));

    let chain = |links: usize, link: fn(usize) -> String| {
        let named = String::from_iter((0..links).map(|at| format!("    b{at}: {}\n", link(at + 1))));
        format!("BehaviourTree:\n  root: {{run: b0}}\n  branches:\n{named}    b{links}: Empty")
    };
    let error = stage.try_spawn(&chain(500, |next| format!("{{run: b{next}}}"))).unwrap_err();
    assert!(error.contains("at most 32 deep"), "{error}");
    let error = stage.try_spawn(&chain(14, |next| format!("[{}]", format!("run: b{next}, ").repeat(9)))).unwrap_err();
    assert!(error.contains("at most 10000 branches"), "{error}");
}

#[test]
fn a_tree_made_faulty_in_code_stops_until_it_is_mended() {
    let mut stage = Stage::new();
    let entity = stage.spawn("BehaviourTree: {root: {run: work}, branches: {work: {Job: a99}}}");
    expect(&mut stage, "a");
    let work = std::mem::replace(
        stage.world().get_mut::<BehaviourTree>(entity).unwrap().branches.get_mut("work").unwrap(),
        Branch::run("work"),
    );
    expect(&mut stage, "error -a|");
    stage.world().get_mut::<BehaviourTree>(entity).unwrap().branches.insert("work".into(), work);
    expect(&mut stage, "a|");
    assert_eq!(stage.get::<TreeRun>(entity).errors(), []);
}

#[derive(Condition)]
struct Unheard;

impl Condition for Unheard {
    fn holds(&self, _: &mut ConditionContext) -> Outcome<bool> {
        Ok(true)
    }
}

#[test]
fn the_check_finds_what_loading_cannot() {
    let slips = [
        ("{if: Unheard}", "Call `add_condition::<Unheard>()`"),
        ("[{Empty: , repeat: Forever}, Empty]", "never runs, since the branch before it never succeeds"),
        ("{select: [{Empty: , result: Succeed}, Empty]}", "never runs, since the branch before it never fails"),
    ];
    for (slip, cause) in slips {
        let mut stage = Stage::new();
        stage.spawn(&tree(slip));
        let error = stage.world().check_assets().outcome.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let mut stage = Stage::new();
    stage.spawn(&(tree("[Set: {hp: 1}, if: hp and foe and alramed]") + "Variables: {foe: , alarmed: false}"));
    let checked = stage.world().check_assets();
    checked.outcome.unwrap();
    let warnings = Vec::from_iter(checked.warnings.iter().map(ToString::to_string));
    assert!(
        matches!(&warnings[..], [only] if only.contains("no variable `alramed`. Did you mean `alarmed`?")),
        "{warnings:?}"
    );
}

#[test]
fn a_check_warns_of_comparisons_that_cannot_hold() {
    for (branch, hint) in [
        ("if: hp == limit", "For the variable, write `$limit`"),
        ("if: alarmed == False", "Write `false`"),
        ("if: mood < 3", "`mood` is compared with another kind of value"),
        ("Set: {hp: $limit}", "copies no variable"),
    ] {
        let mut stage = Stage::new();
        let sound = "if: hp < 2.5 and mood == limit and hp < $limit";
        stage.spawn(
            &(tree(&format!("[{sound}, {branch}]")) + "Variables: {hp: 1, limit: 2, alarmed: true, mood: calm}"),
        );
        let warnings = Vec::from_iter(stage.world().check_assets().warnings.iter().map(ToString::to_string));
        assert!(matches!(&warnings[..], [only] if only.contains(hint)), "{warnings:?}");
    }
}

#[test]
fn the_outline_says_what_each_branch_is_doing() {
    let mut stage = Stage::new();
    let branches = "{select: [{if: [a or b, not: {Above: 1}], Set: {hp: 3}}, Job: a0!, {name: rest, Wait: 2, repeat: 3, timeout: 5}, Empty]}";
    let entity = stage.spawn(&tree(branches));
    expect(&mut stage, "a||");
    let rows = TreeRun::outline(stage.world(), entity).into_iter().map(|row| {
        format!(
            "{} {} ({}) {:?} {:?} {:?} {:?}",
            row.depth, row.deed, row.parameters, row.state, row.conditions, row.decorators, row.why
        )
    });
    let expected = [
        "0 select () Running [] [] None",
        r#"1 Set (hp: 3) Refused [("if (a or b) and not Above 1.0", Some(false))] [] None"#,
        r#"1 Job (name: a, ticks: 0, fails: true) Failed [] [] Some("it was told to")"#,
        r#"1 Wait (2 s) Running [] ["repeat 1/3", "timeout 4.5/5 s"] None"#,
        "1 Empty () Idle [] [] None",
    ];
    assert_eq!(Vec::from_iter(rows), expected);
}
