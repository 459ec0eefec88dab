//! Playing Yarn.

use std::fs;

use leveret_assets::prelude::*;
use leveret_core::Game;
use leveret_systems::narrative::*;

use crate::theatre::{Theatre, arrows_in, assert_same_in_another_process, corpus, folder_of, seeded};

/// Its arrow is `talk_Start`, and `body` starts on line 4.
fn source(body: &str) -> String {
    format!("title: Start\nflags:\n---\n{body}\n===\n")
}

fn talk(body: &str) -> Theatre {
    Theatre::new(YarnBow::default(), &[("talk.yarn", &source(body))])
}

#[test]
fn a_default_does_not_overwrite_a_flag() {
    let mut theatre = talk("<<declare $hp = 20>>\n{$hp}\n<<set $hp += 1>>");
    assert_eq!(theatre.set("Hp", 4).play("talk_Start", &[]), ["4"]);
    assert_eq!(theatre.flag("Hp"), 5.into());
}

fn answered(then: &str) -> Theatre {
    let answers = "===\ntitle: A\npriority_value: 2\nflags: Concept = hurt, Speaker = Ann\nhow_to_handle_busy: QUEUE\n---\nA\n\
        ===\ntitle: B\npriority_value: 3\nflags: Concept = hurt, Speaker = Bo\nhow_to_handle_busy: QUEUE\n---\nB";
    let mut theatre = talk(&format!("<<then {then}>>\nOuch!\n{answers}"));
    theatre.partition(&["Concept", "Speaker"]);
    theatre
}

#[test]
fn then_asks_for_a_follow_up_in_the_next_frame() {
    for (then, answer) in [("hurt any", "B"), ("hurt ann", "A")] {
        let mut theatre = answered(then);
        let fletcher = theatre.fletcher;
        theatre.set("Concept", "idle").fire("talk_Start");
        assert_eq!((&*theatre.line().text, theatre.game.world().queued(fletcher).len()), ("Ouch!", 0));
        theatre.frame();
        assert_eq!(theatre.world().queued(fletcher).len(), 1);
        assert_eq!(theatre.finish(&[]), ["Ouch!", answer]);
    }
    answered("hurt").assert_fails("talk_Start", "talk.yarn:4", "[Concept, Speaker], but has 1");
}

#[test]
fn flags_are_live_when_types_match() {
    let body = "<<declare $who = \"\">>\n<<declare $met = 1>>\n<<declare $hp = 0>>\n\
        <<set $who = \"MCCOY\">>\n{$who} {$met}\n<<set $met = 2>>\n{$hp}\n===\ntitle: Other\nflags: Who = McCoy\n---\nHi";
    let mut theatre = talk(body);
    theatre.set("Who", "Ann").set("Met", true).set("Hp", 1).fire("talk_Start");
    theatre.assert_reported("talk.yarn:", "`met` is not of the same type");
    assert_eq!(theatre.set("Hp", 9).finish(&[]), ["McCoy 1", "9"]);
    assert_eq!(theatre.flag("Met"), true.into());
    assert!(theatre.fire("talk_Other"));
}

#[test]
fn other_variables_and_visits_last_between_conversations() {
    let mut theatre = talk("<<declare $n = 0>>\n<<set $n += 1>>\n{$n} {visited(\"Start\")}");
    assert_eq!([theatre.play("talk_Start", &[]), theatre.play("talk_Start", &[])], [["1 False"], ["2 True"]]);
    let fletcher = theatre.fletcher;
    theatre.world().get_mut::<YarnBow>(fletcher).unwrap().variables.insert("n".into(), 10.0.into());
    assert_eq!(theatre.play("talk_Start", &[]), ["11 True"]);
}

#[test]
fn a_narrative_only_save_keeps_the_variables() {
    let mut theatre = talk("<<declare $n = 0>>\n<<set $n += 1>>\n{$n}");
    let fletcher = theatre.fletcher;
    theatre.world().insert(fletcher, Constellation::default()).unwrap();
    theatre.play("talk_Start", &[]);
    let save = theatre.world().save_narrative(fletcher).unwrap();
    theatre.fire("talk_Start");
    theatre.world().load_narrative(fletcher, &save).unwrap();
    assert_eq!(theatre.play("talk_Start", &[]), ["2", "2"]);
}

#[test]
fn an_option_that_is_not_available_cannot_be_picked() {
    let mut theatre = talk("-> Fly <<if false>> #wings\n    Whee\n-> Walk {1 + 1}\n    Plod");
    theatre.fire("talk_Start");
    assert_eq!(theatre.tell(PickChoice(0)).dialogue().choices[0].tags, ["wings"]);
    assert_eq!(theatre.finish(&[1]), ["-> Fly [disabled]", "-> Walk 2", "Plod"]);
}

#[test]
fn commands_are_events_and_some_are_waited_for() {
    let mut theatre = talk("<<give \"red key\" {1 + 1}>>\n<<walk door>>\n<<wait 0.1>>\nThere.");
    let mut links = ScriptLinks::default();
    links.waits_for.push("walk".into());
    let fletcher = theatre.fletcher;
    theatre.world().insert(fletcher, links).unwrap();
    theatre.fire("talk_Start");
    assert_eq!(theatre.tell(NextLine).heard(), ["<<give red key 2>>", "<<walk door>>"]);
    theatre.tell(ScriptCommandDone);
    let frames = (1..20).find(|_| theatre.tell(NextLine).dialogue().line.is_some());
    assert!(matches!(frames, Some(5 | 6)), "{frames:?}");
}

#[test]
fn the_game_supplies_functions() {
    let mut theatre = talk("<<set $hp = 3>>\n<<if is_below(5)>>\nLow, says {name()}.\n<<endif>>\n<<call fail()>>");
    theatre.set("Hp", 9).functions().add("name", |_, _, _| Ok(Some("Ann".into())));
    theatre.functions().add("fail", |_, _, _| Err("out of luck".into())).add("is_below", |world, fletcher, limit| {
        let Some(FlagValue::Number(hp)) = world.flag(fletcher, "Hp") else { return Err("no Hp".into()) };
        Ok(Some((Some(hp) < limit[0].as_number()).into()))
    });
    theatre.fire("talk_Start");
    assert_eq!(theatre.finish_by(|_| 0), ["Low, says Ann."]);
    theatre.assert_reported("talk.yarn:8", "`fail` failed: out of luck");
}

#[test]
fn a_function_may_interrupt_or_despawn_its_own_bow() {
    let body = "<<call act()>>\nNever.\n===\ntitle: Other\nhow_to_handle_busy: INTERRUPT\n---\nOne.\nTwo.";
    let mut theatre = talk(body);
    theatre.functions().add("act", |world, fletcher, _| {
        Ok(Some(world.fire(fletcher, "talk_Other", &Attempt::default()).is_accepted().into()))
    });
    assert_eq!(theatre.play("talk_Start", &[]), ["One.", "Two."]);
    theatre.functions().add("act", |world, fletcher, _| Ok(Some(world.despawn(fletcher).is_ok().into())));
    theatre.fire("talk_Start");
    assert_eq!(theatre.heard(), [""; 0]);
}

#[test]
fn a_line_has_its_speaker_tags_and_markup() {
    let mut theatre = talk(
        "Zoë: Café [wave size={-1.5}]olé[/wave], [plural value={2} one=\"% cup\" other=\"% cups\"/] #line:a1 #sad",
    );
    theatre.fire("talk_Start");
    let line = theatre.line();
    assert_eq!((line.name.as_deref(), &*line.text), (Some("Zoë"), "Café olé, 2 cups"));
    assert_eq!(line.tags, ["line:a1", "sad"]);
    let wave = &line.markup[0];
    assert_eq!((&*wave.name, &line.text[wave.range.clone()], &*wave.properties["size"]), ("wave", "olé", "-1.5"));
}

#[test]
fn a_value_stays_text() {
    let mut theatre =
        talk("<<declare $name = \"\">>\n{$name} {7} [select value={$name == \"\"} true=\"x\" false=\"{$name}\"/]");
    theatre.set("Name", "[b] {1}: \"007\"").fire("talk_Start");
    assert_eq!((&theatre.line().name, &*theatre.line().text), (&None, "[b] {1}: \"007\" 7 [b] {1}: \"007\""));
}

#[test]
fn chance_follows_the_games_seed_at_any_thread_count_and_in_any_process() {
    let body = "{dice(3)} {random_range(4, 5)} {random() < 1} {random_range(0.25, 0.5)}\n\
        <<if visited_count(\"Start\") < 29>>\n<<jump Start>>\n<<endif>>";
    let folder = folder_of(&[("talk.yarn", &source(body))]);
    let run = |seed, threads| {
        let mut theatre = Theatre::open(seeded(seed, threads), YarnBow::default(), folder.path(), "talk.yarn");
        (theatre.play("talk_Start", &[]), theatre.world().state_hash())
    };
    let first = run(1, 1);
    let column = |at| std::collections::BTreeSet::from_iter(first.0.iter().flat_map(|line| line.split(' ').nth(at)));
    assert_eq!([column(0), column(1), column(2)], [["1", "2", "3"].into(), ["4", "5"].into(), ["True"].into()]);
    assert!(column(3).iter().all(|number| (0.25..0.5).contains(&number.parse::<f32>().unwrap())));
    assert_eq!([run(1, 2), run(1, 8)], [first.clone(), first.clone()]);
    assert_same_in_another_process(&format!("{first:?}"));
    assert_ne!(run(2, 1).0, first.0);
}

#[test]
fn a_save_resumes_exactly_at_every_step() {
    let body = "<<declare $gold = 0>>\n<<set $gold += 10>>\nSame.\n<<wait 0.02>>\nSame.\n<<if $gold > 5>>\n\
        -> Fly <<if false>>\n-> Roll {dice(1000)}\n    <<set $gold += dice(1000)>>\n    -> Deeper\n    -> Deeper\n        \
        Deep {$gold}.\n    Out.\n<<else>>\nNever.\n<<endif>>\n<<ring>>\n<<jump Next>>\n===\ntitle: Next\n---\n\
        {$gold} {dice(1000)} {visited_count(\"Start\")}\n-> Stay\n-> Leave";
    let mut theatre = talk(body);
    theatre.fire("talk_Start");
    let mut copies = Vec::new();
    while theatre.is_playing() {
        let mut copy = talk(body);
        theatre.heard();
        copy.game.load_from_bytes(&theatre.game.save_to_bytes().unwrap()).unwrap();
        copies.push(copy);
        let step = |it: &mut Theatre| {
            let is_choosing = !it.dialogue().choices.is_empty();
            let heard = if is_choosing { it.tell(PickChoice(1)) } else { it.tell(NextLine) }.heard();
            (heard, it.world().take_faults(), it.world().state_hash())
        };
        let expected = step(&mut theatre);
        copies.iter_mut().for_each(|copy| assert_eq!(step(copy), expected));
    }
    assert!(copies.len() >= 6, "{}", copies.len());
}

#[test]
fn a_save_keeps_its_place_through_edits_or_else_starts_its_node_again() {
    let body =
        "<<set $n = 7>>\nFirst.\n<<jump Next>>\n===\ntitle: Next\n---\nSecond {$n}.\nThird.\n-> A\n    a\n-> B\n    b";
    let edited = |old: &str, new: &str| talk(&body.replace(old, new));
    let mut theatre = talk(body);
    theatre.fire("talk_Start");
    theatre.tell(NextLine).tell(NextLine);
    let mut moved = theatre.saved_into(edited("Second {$n}.\nThird.", "Third.\nNew {$n}."));
    assert_eq!(moved.finish(&[0]), ["New 7.", "-> A", "-> B", "a"]);

    for new in ["Reworded.", "Third.\nThird."] {
        let mut restarted = theatre.saved_into(edited("Third.", new));
        restarted.assert_reported("talk.yarn:10", "starts again from the top");
        assert_eq!(restarted.line().text, "Second 7.");
    }
    let mut renamed = theatre.saved_into(edited("Next", "Later"));
    assert!(!renamed.is_playing());
    renamed.assert_reported("", "no node `Next`");

    theatre.tell(NextLine);
    assert_eq!(theatre.saved_into(edited("-> A", "-> New\n-> A")).finish(&[1]), ["b"]);
}

#[test]
fn a_statement_of_yarn_3_gets_a_warning() {
    talk("Hi.\n<<detour Start>>").assert_reported("talk.yarn:5", "Yarn 2 has no `detour`");
}

#[test]
fn an_edit_is_used_from_the_next_conversation_on() {
    let mut theatre = talk("One.\nTwo.");
    theatre.fire("talk_Start");
    theatre.edit("talk.yarn", &source("New."));
    assert_eq!(theatre.finish(&[]), ["One.", "Two."]);
    assert_eq!(theatre.play("talk_Start", &[]), ["New."]);
}

#[test]
fn a_scene_can_hold_a_bow_and_its_links() {
    let scene = "children:\n  ann:\n    FlagBundle: {Hp: 4}\n  barks:\n    Fletcher: {source: talk.yarn#Start}\n    \
        YarnBow: {variables: {mood: {Text: glad}}}\n    ScriptLinks: {flags: ~/ann}\n    ReadingPace:\n";
    let script = "title: Start\n---\n<<declare $mood = \"\">>\n{$mood} {$hp + 0}\n===\n";
    let mut theatre = Theatre::new(YarnBow::default(), &[("talk.yarn", script), ("scene.yaml", scene)]);
    let scene = theatre.world().load_now("scene.yaml").unwrap();
    theatre.world().load_scene(&scene);
    theatre.frame();
    theatre.fletcher = theatre.world().find("scene/barks").unwrap();
    assert!(theatre.fire("talk_Start"));
    (0..120).for_each(|_| theatre.frame());
    assert!(!theatre.is_playing());
    assert_eq!(theatre.finish(&[]), ["glad 4"]);
}

#[test]
fn a_script_that_fails_is_reported_and_frees_the_bow() {
    for (body, line, cause) in [
        ("Hi\n<<jump {\"Lost\" + \"!\"}>>", 5, "no node `Lost!`"),
        ("Hi\n<<call nobody(1)>>", 5, "no function `nobody`"),
        ("Hi\n{number(\"x\")}", 5, "`number` failed"),
        ("Hi\nAn [open marker", 5, ""),
        ("Hi\n[select value=1 two=\"2\"/]", 5, "no replacement"),
        ("Hi\n<<wait soon>>", 5, "number of seconds"),
        ("Hi\n-> No <<if false>>", 5, "none of these"),
        ("<<jump Start>>", 4, "loop for ever"),
        ("<<poke>><<jump Start>>", 4, "loop for ever"),
        ("<<declare $s = \"ab\">>\n<<set $s = $s + $s>>\n<<jump Start>>", 5, "grown past"),
    ] {
        talk(body).assert_fails("talk_Start", &format!("talk.yarn:{line}:"), cause);
    }
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn the_corpus_examples_have_their_arrows_and_answer_one_another() {
    let base = arrows_in(&corpus("yarn"), "BaseBowExample.yarn").unwrap();
    assert_eq!(base, ["BaseBowExample_Start 4 [location = restaurant] QUEUE"]);
    assert_eq!(arrows_in(&corpus("yarn"), "ThenCommandExample.yarn").unwrap().len(), 5);

    let mut theatre = Theatre::open(Game::new(), YarnBow::default(), &corpus("yarn"), "ThenCommandExample.yarn");
    theatre.partition(&["concept", "speaker"]);
    theatre.set("casey_health", 4).set("target", "casey").set("target_health", 20);
    theatre.set("dahliaIsBeingDamaged", false).set("ericIsBeingDamaged", false);
    let hurt = Attempt::default().with("concept", "critically_hurt").with("speaker", "casey");
    assert!(theatre.fire_with("ThenCommandExample_CaseyHurt", &hurt));
    for _ in 0..6 {
        theatre.tell(NextLine);
    }
    assert!(!theatre.is_playing());
    assert_eq!(theatre.finish(&[]), ["Casey: Ugh... Why...", "Dahlia: Honey, you good over there!?"]);
    assert_eq!([theatre.flag("target"), theatre.flag("target_health")], ["dahlia".into(), 20.into()]);
}

/// What a test plan expects to hear, and what it picks.
fn read_plan(plan: &str) -> (Vec<String>, Vec<usize>) {
    let (mut heard, mut picks) = (Vec::new(), Vec::new());
    for (kind, rest) in plan.trim_start_matches('\u{feff}').lines().filter_map(|line| line.split_once(':')) {
        match (kind, rest.trim()) {
            ("line", text) => heard.push(text.to_owned()),
            ("option", text) => heard.push(format!("-> {text}")),
            ("command", text) => heard.push(format!("<<{text}>>")),
            ("select", number) => picks.push(number.parse::<usize>().unwrap() - 1),
            _ => assert!(kind == "stop" || kind.starts_with('#'), "{kind}"),
        }
    }
    (heard, picks)
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn all_21_test_plans_run_through_the_bow() {
    let mut plans = Vec::from_iter(fs::read_dir(corpus("yarn-suite")).unwrap().map(|entry| entry.unwrap().path()));
    plans.retain(|path| path.extension().is_some_and(|extension| extension == "testplan"));
    assert_eq!(plans.len(), 21);
    for plan in plans {
        let stem = plan.file_stem().unwrap().to_str().unwrap();
        let file = format!("{stem}.yarn#Start");
        let mut theatre = Theatre::open(Game::new(), YarnBow::default(), &corpus("yarn-suite"), &file);
        theatre
            .functions()
            .add(
                "assert",
                |_, _, holds| if holds == [true.into()] { Ok(Some(true.into())) } else { Err("false".into()) },
            )
            .add("add_three_operands", |_, _, terms| {
                Ok(Some(terms.iter().flat_map(ScriptValue::as_number).sum::<f32>().into()))
            })
            .add("dummy_bool", |_, _, _| Ok(Some(true.into())))
            .add("dummy_number", |_, _, _| Ok(Some(1.0.into())))
            .add("dummy_string", |_, _, _| Ok(Some("string".into())));
        let (heard, picks) = read_plan(&fs::read_to_string(&plan).unwrap());
        assert_eq!(theatre.play(&format!("{}_Start", stem.replace('-', "_")), &picks), heard, "{stem}");
    }
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn the_suites_bad_files_are_refused_with_their_lines() {
    for (name, lines) in [
        ("DuplicateLineTags", &[10][..]),
        ("ParseFailures/IncorrectIndentation-IndentedLinesFollowingOptionsMustHaveContent", &[4]),
        ("ParseFailures/Inference-FunctionsAndVarsCannotBeSolelyImplicit", &[4]),
        ("ParseFailures/Inference-FunctionsCannotChangeType", &[9]),
        ("ParseFailures/Jumps-ExpressionsMustBeStrings", &[5]),
        ("ParseFailures/Nodes-MustHaveNodeBody", &[1]),
        ("ParseFailures/Nodes-MustHaveUniqueNames", &[1, 5]),
        ("ParseFailures/OptionConditions-MustHaveExpressions", &[4]),
        ("ParseFailures/Variables-MustBeAbleToInferDefinition", &[5]),
    ] {
        let error = arrows_in(&corpus("yarn-suite"), &format!("{name}.yarn")).unwrap_err();
        println!("{error}");
        let fault = &error.faults()[0];
        assert!(fault.file() == format!("{name}.yarn") && lines.contains(&fault.line().unwrap()), "{error}");
    }
}
