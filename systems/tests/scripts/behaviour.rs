//! What each kind of branch, decorator and condition does.

use leveret_systems::behaviour::*;

use crate::probes::{Knock, say};
use crate::stage::*;

pub fn add_all(game: &mut Game) {
    game.add_module(BehaviourTrees).add_node::<Job>().add_condition::<Above>();
}

/// Says its name, and ends so many ticks later. When cancelled it says `-name`, and when edited `~name`.
#[derive(Node)]
#[data(from(String))]
pub struct Job {
    name: String,
    #[data(default = 1)]
    ticks: u32,
    fails: bool,
}

/// `a` takes a tick, `a3` three, and `a3!` then fails.
impl From<String> for Job {
    fn from(text: String) -> Self {
        Self {
            name: text[..1].into(),
            ticks: text[1..].trim_end_matches('!').parse().unwrap_or(1),
            fails: text.ends_with('!'),
        }
    }
}

impl Node for Job {
    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        say(cx, &self.name);
        Ok(Progress::Running)
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        Ok(match (TICK * self.ticks).saturating_sub(cx.elapsed()) {
            left if !left.is_zero() => Progress::Sleeping(left),
            _ if self.fails => Progress::Failed("it was told to"),
            _ => Progress::Finished,
        })
    }

    fn edited(&mut self, cx: &mut NodeContext) -> Outcome {
        say(cx, format_args!("~{}", self.name));
        Ok(())
    }

    fn cancel(&mut self, cx: &mut NodeContext) -> Outcome {
        say(cx, format_args!("-{}", self.name));
        Ok(())
    }
}

#[derive(Condition)]
pub struct Above(f32);

impl Condition for Above {
    fn declare(access: &mut Access) {
        access.read::<Transform>();
    }

    fn holds(&self, cx: &mut ConditionContext) -> Outcome<bool> {
        Ok(cx.get::<Transform>().ok_or("it is nowhere")?.translation.y > self.0)
    }
}

pub fn tree(root: &str) -> String {
    format!("BehaviourTree: {{root: {root}}}\n")
}

/// Runs a branch once, and then says `yes` or `no`.
pub fn once(branch: &str) -> String {
    tree(&format!("[select: [[{branch}, Print: yes], Print: no], Wait: 999]"))
}

pub fn set(stage: &mut Stage, entity: Entity, name: &str, value: impl Into<Variable>) {
    stage.world().get_mut::<Variables>(entity).unwrap().set(name, value);
}

/// What so many ticks log, with bars between them.
pub fn trace(stage: &mut Stage, ticks: usize) -> String {
    Vec::from_iter((0..ticks).map(|_| stage.tick())).join("|")
}

#[track_caller]
pub fn expect(stage: &mut Stage, expected: &str) {
    assert_eq!(trace(stage, expected.split('|').count()), expected);
}

const RUNS: &[(&str, &str)] = &[
    ("[Job: a, Job: b0, Job: c2]", "a|b c||yes|"),
    ("[Job: a!, Job: b]", "a|no|"),
    ("{select: [Job: a!, Job: b, Job: c]}", "a|b|yes|"),
    ("{select: [Job: a0!, Job: b!]}", "a b|no|"),
    ("{parallel: [Job: a, Job: b2]}", "a b||yes"),
    ("{parallel: [Job: a3, Job: b!]}", "a b|-a no"),
    ("{parallel: [Job: a!, Job: b2, Job: c9], policy: Any}", "a b c||-c yes"),
    ("{parallel: [Job: a!, Job: b2!], policy: Any}", "a b||no"),
    ("{parallel: [Job: a, Job: b2!, Job: c3, Job: d9], policy: {AtLeast: 2}}", "a b c d|||-d yes"),
    ("{parallel: [Job: a!, Job: b2!, Job: c9], policy: {AtLeast: 2}}", "a b c||-c no"),
    ("{parallel: [Job: a3, Job: b!], policy: Race}", "a b|-a no"),
    ("{parallel: [Job: a0, Job: b], policy: Race}", "a yes"),
    ("{parallel: [Job: a2, Job: b!, Job: c9], policy: Main}", "a b c||-c yes"),
    ("{random: [{Job: a, weight: 0}, {Job: b!, weight: 1e30}, {Job: c, weight: 1e-30}]}", "b|c|yes"),
    ("{random: [{Job: a, weight: 0}]}", "no"),
    ("{Job: a, result: Invert}", "a|no"),
    ("{Job: a!, result: Invert}", "a|yes"),
    ("{Job: a, result: Fail}", "a|no"),
    ("{Job: a, if: absent, result: Succeed}", "yes"),
    ("{Job: a2, repeat: 2}", "a||a||yes"),
    ("{Job: a0, repeat: 3}", "a|a|a yes"),
    ("{Job: a!, repeat: Forever, result: Invert}", "a|yes"),
    ("{Job: a!, retry: 2}", "a|a|a|no"),
    ("{sequence: [Add: {n: 1}, Job: a0, if: n == 3], retry: Forever}", "a|a|a yes"),
    ("{Job: a9, timeout: 0.5}", "a||-a no"),
    ("{Job: a, timeout: 0.5}", "a|yes||"),
    ("{Job: a2, repeat: Forever, timeout: 0.75, result: Succeed}", "a||a|-a yes"),
    ("{sequence: [Job: a0, Add: {n: 1}], repeat: Forever, until: n >= 2}", "a|a|yes"),
    ("{sequence: [{Job: a0, cooldown: 0.5, result: Succeed}], repeat: 5}", "a||a||a yes"),
    ("[Set: {on: true}, if: on, Unset: on, if: not on]", "yes"),
    ("{select: [Fail: {panics: true}, Job: a], repeat: 3}", "error a|a|a|yes"),
];

#[test]
fn each_branch_runs_as_the_manual_says() {
    let mut stage = Stage::new();
    for (branch, expected) in RUNS {
        let entity = stage.spawn(&once(branch));
        assert_eq!(trace(&mut stage, expected.split('|').count()), *expected, "{branch}");
        stage.world().despawn(entity).unwrap();
    }
}

#[test]
fn a_save_at_any_tick_changes_nothing() {
    let spawn_all = |stage: &mut Stage| RUNS.iter().for_each(|(branch, _)| _ = stage.spawn(&once(branch)));
    let (mut steady, mut saved) = (Stage::new(), Stage::new());
    [&mut steady, &mut saved].into_iter().for_each(spawn_all);
    for _ in 0..6 {
        assert_eq!(saved.tick(), steady.tick());
        saved.save_and_load();
        assert_eq!(saved.world().state_hash(), steady.world().state_hash());
    }
}

#[test]
fn the_root_starts_again_but_not_in_a_pause() {
    let mut stage = Stage::new();
    stage.spawn(&tree("[Job: a0, Job: b2]"));
    stage.spawn(&tree("{Job: c0}"));
    expect(&mut stage, "a b c|c|a b c");
    stage.world().time_mut().set_paused(true);
    expect(&mut stage, "|");
}

#[test]
fn conditions_interrupt_as_their_keys_say() {
    let cases = [
        ("{if: on, Job: a9}", "||", "|"),
        ("{when: on, Job: a9}", "-z a||", "|"),
        ("{while: on, Job: a9}", "-z a||", "-a z|"),
        ("{run: named}", "-z a||", "-a z|"),
        ("{select: [{if: never, Job: b}, [{while: on, Job: a9}]]}", "-z a||", "-a z|"),
        ("{if: never, run: named}", "||", "|"),
        ("[Job: b0!, {while: on, Job: a9}]", "||", "|"),
        // A branch that has failed does not keep interrupting, unless it has a cooldown.
        ("{while: on, Job: a!}", "-z a|z|||", "|"),
        ("{while: on, Job: a!, cooldown: 0.5}", "-z a|z||-z a|z", "||"),
    ];
    let mut stage = Stage::new();
    for (first, on, off) in cases {
        let fields = format!("root: {{select: [{first}, Job: z99]}}, branches: {{named: {{while: on, Job: a9}}}}");
        let entity = stage.spawn(&format!("BehaviourTree: {{{fields}}}"));
        assert!(trace(&mut stage, 3).ends_with("z||"), "{first}");
        for (value, expected) in [(true, on), (false, off)] {
            set(&mut stage, entity, "on", value);
            assert_eq!(trace(&mut stage, expected.split('|').count()), expected, "{first}");
        }
        stage.world().despawn(entity).unwrap();
        assert!(stage.log().starts_with('-'), "{first}");
    }
}

#[test]
fn each_way_to_write_a_condition_reads_as_it_should() {
    let variables = "Variables: {hp: 3, speed: 1.5, mood: very calm, word: calm, on: true, off: false, zero: 0, none: , \
        post: [0, 0, 0], me: {Entity: .}, nobody: {Entity: null}, Big: 1}\nTransform: {translation: [0, 2, 0]}\n\
        StateMachine: {start: Counting}\n";
    let holding = "on; hp; post; me; not off; not not on; $Big; hp == 3; hp==3.0; hp<4; hp >= 3; hp > $speed; speed <= 1.5; \
        speed > -1; word == calm; mood == 'very calm'; none != 1; off == false; me != $nobody; off or on; off and off or on; true; \
        Above; {Above: 1}; [on, hp > 1]; {any: [off, Above: 1]}; {not: {Above: 3}}; {Chance: 1}; {InState: Counting}";
    let failing = "off; zero; none; absent; nobody; hp != 3; hp < 3; not hp == 3; word == 3; none < 1; hp > $none; on and off; \
        off and on or off; not Above; [on, off]; {any: [off]}; {Chance: 0}; {InState: A}; {Above: 1, not: on}";
    let mut stage = Stage::new();
    for (tests, answer) in [(holding, "yes"), (failing, "no")] {
        for test in tests.split("; ") {
            stage.spawn(&format!("{variables}{}", once(&format!("{{if: {test}}}"))));
            assert_eq!(stage.tick(), answer, "{test}");
        }
    }
}

#[test]
fn a_games_own_condition_interrupts_and_its_error_is_logged_once() {
    let mut stage = Stage::new();
    let entity = stage.spawn(&tree("{select: [{while: {Above: 1}, Job: a9}, Job: z99]}"));
    expect(&mut stage, "error z||");
    assert_eq!(stage.get::<TreeRun>(entity).errors()[0].to_string(), "step `root`: Above: it is nowhere");
    for (height, expected) in [(2.0, "-z a||"), (0.0, "-a z|")] {
        stage.world().insert(entity, Transform::from_xyz(0.0, height, 0.0)).unwrap();
        expect(&mut stage, expected);
    }
}

#[test]
fn luck_that_takes_over_is_not_tried_twice() {
    let mut stage = Stage::new();
    stage.spawn(&tree("{select: [{when: {Chance: 0.3}, Job: a}, Job: z99]}"));
    let log = trace(&mut stage, 60);
    assert!(log.matches("-z a").count() > 5 && !log.contains("-z z"), "{log}");
}

#[test]
fn weights_decide_how_often_at_any_thread_count() {
    at_every_thread_count(|stage| {
        let one = stage.spawn(&tree("{random: [{Add: {a: 1}, weight: 3}, Add: {b: 1}]}"));
        let tree = stage.get::<BehaviourTree>(one).clone();
        (0..49).for_each(|_| _ = stage.world().spawn(tree.clone()));
        expect(stage, &"|".repeat(19));
        let mut total =
            |name| stage.world().query::<&Variables>().filter_map(|(_, all)| all.get::<i64>(name)).sum::<i64>();
        let (a, b) = (total("a"), total("b"));
        assert!(a + b == 1000 && (700..800).contains(&a), "{a} and {b}");
    });
}

#[test]
fn a_leaf_aims_at_the_entity_in_a_variable() {
    let mut stage = Stage::new();
    let children = "Transform:\nchildren: {mark: {Transform: {translation: [1, 2, 3]}}}";
    let entity = stage.spawn(&(tree("{select: [{Despawn: , with: {target: foe}}, {Job: z0}]}") + children));
    expect(&mut stage, "z");
    let mark = stage.find("mark");
    set(&mut stage, entity, "foe", mark);
    expect(&mut stage, "|z");
    assert!(stage.world().contains(entity) && !stage.world().contains(mark));
}

#[test]
fn variables_fill_parameters_of_any_type_and_are_followed() {
    let mut stage = Stage::new();
    let leaves = "{parallel: [[{Wait: , with: {seconds: pause}}, {Move: , with: {to: post}}], \
        {SendEvent: {event: Knock}, with: {event.who: who}}, {WaitForEvent: {event: Knock, with: {who: a}}}, \
        {Job: x9, with: {name: who}}]}";
    let entity = stage.spawn(&(once(leaves) + "Transform:\nVariables: {pause: 0.5, post: [1, 2, 3], who: a}"));
    expect(&mut stage, "a|||");
    assert_eq!(stage.get::<Transform>(entity).translation, Vec3::new(1.0, 2.0, 3.0));
    let states = Vec::from_iter(TreeRun::outline(stage.world(), entity).into_iter().map(|row| (row.deed, row.state)));
    assert!(states.contains(&("WaitForEvent", BranchState::Succeeded)), "{states:?}");
    set(&mut stage, entity, "who", "b");
    expect(&mut stage, "~b|");
    stage.world().get_mut::<Variables>(entity).unwrap().remove("who");
    expect(&mut stage, "-b no");

    stage.spawn(&(once("{Wait: , with: {seconds: pause}}") + "Variables: {pause: long}"));
    assert!(stage.tick_for_faults()[0].contains("Wait: `pause` cannot fill `seconds`"));
}

#[test]
fn trees_and_machines_share_a_store() {
    let mut stage = Stage::new();
    stage.spawn(
        "Variables: {hp: 1}\nchildren:
          tree: {BehaviourTree: {variables: .., root: {select: [{when: hp == 7, sequence: [Set: {hp: 8}, Job: a9]}, Job: z99]}}}
          machine: {StateMachine: {variables: ..}}",
    );
    expect(&mut stage, "z||");
    let (machine, mut setter) = (stage.find("machine"), crate::probes::A::default());
    setter.script.asks.push(("enter".into(), crate::probes::Ask::Set(7)));
    stage.world().change_state(machine, setter).unwrap();
    expect(&mut stage, "A.init A.enter -z a");
    let store = stage.world().find("scene").unwrap();
    assert_eq!(stage.get::<Variables>(store).get("hp"), Some(8i64));
}

#[test]
fn setting_keeps_one_value_and_a_numbers_type() {
    let mut stage = Stage::new();
    let leaves = "[Set: {speed: 2, hp: 0.5, mood: 1}, Add: {speed: 1, fresh: 0.25}, if: speed == 3 and hp == 0.5]";
    let entity = stage.spawn(&(once(leaves) + "Variables: {speed: 1.5, hp: 3, mood: calm}"));
    expect(&mut stage, "yes");
    let expected = Variables::default().with("speed", 3.0f32).with("hp", 0.5f32).with("mood", 1).with("fresh", 0.25f32);
    assert_eq!(*stage.get::<Variables>(entity), expected);
}

#[test]
fn a_failure_is_silent_in_a_tree_and_an_error_in_a_graph() {
    let mut stage = Stage::new();
    stage.spawn(&(once("{WaitForEvent: {event: Knock, target: door}}") + "children: {door: }"));
    expect(&mut stage, "||");
    let door = stage.find("door");
    stage.world().despawn(door).unwrap();
    expect(&mut stage, "no");

    let graph = stage.spawn("Variables:\nMicroscene: [Job: a0!, Set: {done: true}]");
    assert!(stage.tick_for_faults()[0].ends_with("step `Job`: it was told to"));
    assert_eq!(stage.get::<Variables>(graph).get("done"), Some(true));
}

#[test]
fn a_sleeping_leaf_hears_across_a_save_and_a_spell_disabled() {
    let mut stage = Stage::new();
    let entity = stage.spawn(&once("{Doze: {seconds: 99}}"));
    expect(&mut stage, "||");
    stage.save_and_load();
    for (enabled, expected) in [(true, "up|"), (false, "|"), (true, "up|")] {
        stage.world().set_enabled(entity, enabled).unwrap();
        expect(&mut stage, "");
        stage.world().send(entity, Knock { loud: true, who: String::new() });
        expect(&mut stage, expected);
    }
}

#[test]
fn restarting_disabling_and_removing_cancel_the_leaves() {
    let mut stage = Stage::new();
    let entity = stage.spawn(&tree("[{Job: a0, cooldown: 99, result: Succeed}, Job: b99]"));
    expect(&mut stage, "a b||");
    stage.world().send(entity, RestartTree);
    expect(&mut stage, "-b a b|");
    for (enabled, expected) in [(false, "-b|"), (true, "a b|")] {
        stage.world().get_mut::<BehaviourTree>(entity).unwrap().enabled = enabled;
        expect(&mut stage, expected);
    }
    _ = stage.world().remove::<BehaviourTree>(entity);
    expect(&mut stage, "-b|");
}

#[test]
fn a_thousand_that_sleep_or_loop_allocate_nothing() {
    let mut game = Game::with_settings(Settings::default().with_threads(1));
    let world = game.add_module(BehaviourTrees).world_mut();
    let wait = |ticks: u32| Branch::leaf(leveret_systems::microscenes::nodes::Wait::new(TICK * ticks));
    for ticks in [1, 1000].repeat(500) {
        let alarm = wait(1).and(|branch| branch.r#while = Some("alarmed and hp < 3".parse().unwrap()));
        world.spawn(BehaviourTree::new(Branch::select([alarm, Branch::random([wait(ticks)])])));
    }
    (0..4).for_each(|_| game.frame(TICK / 2).unwrap());
    assert_eq!(allocation_counter::measure(|| (0..8).for_each(|_| game.frame(TICK / 2).unwrap())).count_total, 0);
    let world = game.world();
    let is_waiting =
        |&entity: &Entity| TreeRun::outline(world, entity).pop().is_some_and(|row| row.state == BranchState::Running);
    assert_eq!(world.entities().filter(is_waiting).count(), 1000);
}
