//! Playing Ink.

use leveret_core::{Game, Random, Resource, system};
use leveret_systems::narrative::*;

use crate::theatre::{Theatre, arrows_in, assert_same_in_another_process, corpus, folder_of, seeded};

fn story(text: &str) -> Theatre {
    Theatre::new(InkBow::default(), &[("tale.ink", text)])
}

#[test]
fn a_story_sets_the_flag_that_its_rule_tests() {
    let mut theatre = story("VAR begun = false\n# flags: !begun\n~ begun = true\nOnce.\n");
    theatre.set("Begun", false);
    assert_eq!(theatre.play("tale", &[]), ["Once."]);
    assert_eq!(theatre.flag("Begun"), true.into());
    assert!(!theatre.fire("tale"));
}

#[test]
fn lines_and_choices_come_with_their_tags() {
    let mut theatre = story(
        "# priority value: 2\nShe said: \"007\" # speaker: Ann # sad\n* [Stay # brave] Good.\n* [Go] Bye.\n- -> END\n",
    );
    theatre.fire("tale");
    assert_eq!((theatre.line().name.as_deref(), &*theatre.line().text), (Some("Ann"), "She said: \"007\""));
    assert_eq!(theatre.line().tags, ["speaker: Ann", "sad"]);

    theatre.tell(PickChoice(0));
    assert!(theatre.dialogue().choices.is_empty());
    theatre.tell(NextLine).tell(NextLine).tell(PickChoice(2));
    assert_eq!(theatre.dialogue().choices[0].tags, ["brave"]);
    assert_eq!(theatre.finish(&[1])[1..], ["-> Stay", "-> Go", "Bye."]);
}

#[test]
fn glue_joins_text_of_any_script() {
    let mut theatre =
        story("VAR who = \"\"\n“Café…” <>\n{who}\n<>{who == \"Zoë\":!} # né\n* [Olé]\n~ who += \"é\"\n-> END\n");
    theatre.set("Who", "Zoë").fire("tale");
    assert_eq!(theatre.line().tags, ["né"]);
    assert_eq!(theatre.finish(&[0]), ["“Café…” Zoë!", "-> Olé"]);
    assert_eq!(theatre.flag("Who"), "Zoëé".into());
}

#[test]
fn sequences_nest() {
    let text = "VAR n = 0\n-> say\n== say\n~ n++\n{&a|{&b|{c|d}}!{e|f}}\n{n < 8: -> say}\n-> END\n";
    assert_eq!(story(text).play("tale", &[]), ["a", "b!e", "a", "c!f", "a", "b!f", "a", "d!f"]);
}

#[test]
fn each_delivery_is_a_fresh_story() {
    let mut theatre = story("VAR count = 0\n~ count++\n{count} {first|second}\n");
    assert_eq!([theatre.play("tale", &[]), theatre.play("tale", &[])], [["1 first"], ["1 first"]]);
}

#[test]
fn flags_cross_both_ways_at_each_line() {
    let mut theatre = story("VAR hp = 20\nVAR pace = 1.0\n{hp / 2} {pace / 2}\n~ hp += 1\n{hp}\n~ hp = 0\nDone.\n");
    theatre.set("HP", 5).set("Pace", 3).fire("tale");
    assert_eq!((&*theatre.line().text, theatre.flag("hp")), ("2 1.5", 5.into()));
    theatre.set("HP", 1.5).tell(NextLine);
    assert_eq!((&*theatre.line().text, theatre.flag("hp")), ("2.5", 2.5.into()));
}

#[test]
fn an_exact_name_is_linked_first_and_an_ambiguous_one_warns() {
    let text = "VAR they = 1\nVAR They = 2\n{they} {They}\n";
    assert_eq!(story(text).set("they", 7).play("tale", &[]), ["7 2"]);
    assert_eq!(story(text).set("They", 7).play("tale", &[]), ["1 7"]);
    let mut theatre = story(text);
    theatre.set("THEY", 7).fire("tale");
    theatre.assert_reported("tale.ink:", "ambiguous between `They` and `they`");
}

#[test]
fn symbols_cross_in_their_first_spelling_and_an_unknown_word_matches_nothing() {
    let mut theatre = story("VAR who = \"\"\n# flags: who = McCoy\n{who}\n~ who = \"no one\"\n");
    assert_eq!(theatre.set("Who", "MCCOY").play("tale", &[]), ["McCoy"]);
    assert!(!theatre.fire("tale"));
}

#[derive(Resource, Default)]
struct Kept(Vec<(String, ScriptValue)>);

#[system]
mod keep_variables {
    use leveret_core::Res;

    use super::*;

    pub struct Outputs {
        kept: Res<Kept>,
    }

    fn on_change(outputs: &mut Outputs, change: &ScriptVariableChanged) {
        outputs.kept.0.push((change.name.clone(), change.value.clone()));
    }
}

#[test]
fn hooks_preserve_variables_that_are_not_linked() {
    let folder = folder_of(&[("tale.ink", "VAR count = 0\n~ count++\n{count}\n")]);
    let mut game = Game::new();
    game.add_system(keep_variables).world_mut().insert_resource(Kept::default());
    let mut theatre = Theatre::open(game, InkBow::default(), folder.path(), "tale.ink");
    theatre.functions().on_ink_setup(|world, _| world.resource::<Kept>().unwrap().0.clone());
    assert_eq!([theatre.play("tale", &[]), theatre.play("tale", &[])], [["1"], ["2"]]);
}

const EXTERNALS: &str = "EXTERNAL pay(sum)\nEXTERNAL spare()\nEXTERNAL shake(how)\nVAR gold = 0\n# uses: 9\n\
    First.\n~ gold -= 1\nPaid {pay(2) + 1}, left {gold}, {spare()}.\n~ shake(\"hard\")\nLast.\n\
    === function spare()\n~ return \"fallback\"\n=== function pay(sum)\n~ return 0\n";

fn with_externals() -> Theatre {
    let mut theatre = story(EXTERNALS);
    theatre.set("Gold", 10).functions().add("pay", |world, fletcher, arguments| {
        let Some(FlagValue::Number(gold)) = world.flag(fletcher, "Gold") else { return Err("no gold".into()) };
        world.set_flag(fletcher, "Gold", gold - arguments[0].as_number().unwrap());
        Ok(Some(arguments[0].clone()))
    });
    theatre
}

#[test]
fn an_external_is_the_games_function_or_its_fallback_or_a_command() {
    let heard = with_externals().play("tale", &[]);
    assert_eq!(heard, ["First.", "Paid 3, left 7, fallback.", "<<shake hard>>", "Last."]);
}

#[test]
fn loading_calls_no_function_again() {
    let mut theatre = with_externals();
    theatre.fire("tale");
    let mut loaded = theatre.tell(NextLine).saved_into(with_externals());
    assert_eq!(loaded.finish(&[]), ["<<shake hard>>", "Last."]);
    assert_eq!(loaded.flag("Gold"), 7.into());
}

#[test]
fn a_tag_asks_for_a_follow_up() {
    let files = [
        ("all.inkproject", "{}"),
        ("cry.ink", "# flags: Concept = cry\nOuch! # then: hurt any\n"),
        ("ann.ink", "# flags: Concept = hurt, Speaker = Ann\n# priority value: 2\nAnn here.\n"),
        ("bo.ink", "# flags: Concept = hurt, Speaker = Bo\n# priority value: 3\nBo here.\n"),
    ];
    let mut theatre = Theatre::new(InkBow::default(), &files);
    theatre.partition(&["Concept", "Speaker"]);
    theatre.fire_with("cry", &Attempt::default().with("Concept", "cry"));
    assert!(theatre.line().tags.is_empty());
    theatre.tell(NextLine).frame();
    assert_eq!(theatre.finish(&[]), ["Ouch!", "Bo here."]);
}

#[test]
fn an_interruption_starts_the_other_story() {
    let files =
        [("all.inkproject", "{}"), ("a.ink", "A1\nA2\n"), ("b.ink", "# how to handle busy: interrupt\nB1\nB2\n")];
    let mut theatre = Theatre::new(InkBow::default(), &files);
    assert!(theatre.fire("a") && !theatre.fire("a"));
    assert_eq!(theatre.play("b", &[]), ["A1", "B1", "B2"]);
}

const CHANCE: &str = "LIST pets = (cat), (dog)\nLIST tools = (axe), (saw)\nVAR all = ()\nVAR n = 0\n~ all = pets + tools\n-> again\n\
    == again\n{RANDOM(1, 1000)} {~a|b|c|d} {LIST_RANDOM(all)} {LIST_MIN(all)} {LIST_MAX(all)}\n~ n++\n{n < 6: -> again}\n-> END\n";

#[test]
fn chance_follows_the_games_seed_at_any_thread_count_and_in_any_process() {
    let folder = folder_of(&[("tale.ink", CHANCE)]);
    let run = |seed, threads| {
        let mut theatre = Theatre::open(seeded(seed, threads), InkBow::default(), folder.path(), "tale.ink");
        theatre.fire("tale");
        let hash = theatre.tell(NextLine).tell(NextLine).world().state_hash();
        (hash, theatre.finish(&[]))
    };
    let first = run(1, 1);
    assert!(first.1.len() == 6 && first.1.iter().all(|line| line.ends_with(" cat saw")), "{first:?}");
    assert_eq!([run(1, 2), run(1, 8)], [first.clone(), first.clone()]);
    assert_same_in_another_process(&format!("{first:?}"));
    assert_ne!(run(2, 1).1, first.1);
}

const WALK: &str = "One.\n* [Left] Two.\n* [Right] Wrong.\n* -> END\n- Three.\nFour {RANDOM(4, 4)}.\n* [Up] Five.\n* -> END\n- -> END\n";

/// Saves while `Three.` shows, and loads with an edited script.
fn resumed_with(edited: &str) -> Theatre {
    let mut theatre = story(WALK);
    theatre.fire("tale");
    theatre.tell(NextLine).tell(PickChoice(0)).tell(NextLine).saved_into(story(edited))
}

#[test]
fn a_save_resumes_exactly_at_every_step() {
    let (mut theatre, mut loaded) = (story(WALK), story(WALK));
    theatre.fire("tale");
    while theatre.is_playing() {
        loaded.game.load_from_bytes(&theatre.game.save_to_bytes().unwrap()).unwrap();
        for each in [&mut theatre, &mut loaded] {
            if each.dialogue().choices.is_empty() {
                each.tell(NextLine)
            } else {
                each.tell(PickChoice(0))
            };
        }
        assert_eq!(loaded.world().state_hash(), theatre.world().state_hash());
    }
    assert_eq!(loaded.heard(), ["One.", "-> Left", "-> Right", "Two.", "Three.", "Four 4.", "-> Up", "Five."]);
}

#[test]
fn a_save_keeps_its_place_when_lines_and_choices_are_added_or_removed() {
    let rest = ["Three.", "Four 4.", "-> Up", "Five."];
    assert_eq!(resumed_with(&format!("New.\n{WALK}")).finish(&[0]), rest);
    assert_eq!(resumed_with(&WALK.replace("- Three.", "- New.\nThree.")).finish(&[0]), rest);
    assert_eq!(resumed_with(&WALK.replace("* [Left] Two.", "* [New] New.\n* [Left]")).finish(&[0]), rest);
}

#[test]
fn a_save_whose_place_is_gone_goes_back_to_the_last_that_is_left() {
    let mut reworded = resumed_with(&WALK.replace("Three.", "Third."));
    reworded.assert_reported("tale.ink:", "goes back");
    assert_eq!(reworded.finish(&[0])[..2], ["Two.", "Third."]);

    let mut no_choice = resumed_with(&WALK.replace("[Left]", "[West]"));
    no_choice.assert_reported("tale.ink:", "goes back");
    assert_eq!(no_choice.finish(&[0, 0])[..3], ["-> West", "-> Right", "Two."]);
}

#[test]
fn editing_an_include_changes_the_story_that_is_playing() {
    let mut theatre =
        Theatre::new(InkBow::default(), &[("tale.ink", "INCLUDE part.ink\n"), ("part.ink", "One.\nTwo.\n")]);
    theatre.fire("tale");
    theatre.edit("part.ink", "One.\nChanged.\n");
    assert_eq!(theatre.finish(&[]), ["One.", "One.", "Changed."]);
}

#[test]
fn a_choices_brackets_add_and_drop_nothing() {
    for (choice, offered, said) in [
        ("\"Hi[.\"],\" I said.", "\"Hi.\"", "\"Hi,\" I said."),
        ("\"Stop[!\"]\" he said.", "\"Stop!\"", "\"Stop\" he said."),
        ("Hello [back!] right back!", "Hello back!", "Hello right back!"),
        ("Walk[ home]ed.", "Walk home", "Walked."),
        ("The café[]'s shut.", "The café", "The café's shut."),
        ("(go) {true} He[] (quietly) left. # sad", "He", "He (quietly) left."),
        ("I have {1 + 1}[.]{true:0}. -> END", "I have 2.", "I have 20."),
        ("Go[ north] # far", "Go north", "Go"),
        ("Hello <> -> on\n- (on) there.", "Hello", "Hello there."),
        ("Hel<>\n  lo.", "Hel", "Hello."),
    ] {
        let heard = story(&format!("* {choice}\n- -> END\n")).play("tale", &[0]);
        assert_eq!(heard, [&format!("-> {offered}"), said]);
    }
}

#[test]
fn a_branch_keeps_the_space_at_its_end_and_may_open_a_gather() {
    for (text, said) in [
        ("A {true:very }big dog.", "A very big dog."),
        ("A {false:small |very }big {&old |new }dog.", "A very big old dog."),
        ("{true:A {true:b }c }d", "A b c d"),
        ("{false:A |}b {true: -> END } c", "b"),
        ("- {true: Again!} Hello.", "Again! Hello."),
        ("- (top) {false: Again!} {top} {true:time }so far.", "1 time so far."),
        ("- {false: Again!} -> end\n- (end) Bye.", "Bye."),
    ] {
        assert_eq!(story(text).play("tale", &[]), [said], "{text}");
    }
}

#[test]
fn notes_of_what_to_do_are_not_said() {
    let mut theatre = story("TODO: all\nTODOs. # priority value: 2\n* [Go]\n  TODO mend {this\n  Gone.\n- -> END\n");
    assert_eq!(theatre.play("tale", &[0]), ["TODOs.", "-> Go", "Gone."]);
}

#[test]
fn a_story_with_no_way_in_or_out_of_a_knot_says_so() {
    story("VAR a = 1\n== function f\n~ return\n== start\nHi. -> END\n").assert_reported("tale.ink:4", "`-> start`");
    let mut theatre = story("-> start\n== start\nOne.\nTwo.\n");
    theatre.fire("tale");
    assert_eq!(theatre.finish_by(|_| 0), ["One.", "Two."]);
    theatre.assert_reported("tale.ink:2", "ran out of content");
}

#[test]
fn a_story_that_was_saved_while_disabled_goes_on_when_enabled() {
    let mut theatre = story("One.\nTwo.\n");
    let fletcher = theatre.fletcher;
    theatre.fire("tale");
    theatre.world().set_enabled(fletcher, false).unwrap();
    theatre.frame();
    let mut loaded = theatre.saved_into(story("One.\nTwo.\n"));
    loaded.world().set_enabled(fletcher, true).unwrap();
    assert_eq!(loaded.finish(&[]), ["Two."]);
}

#[test]
fn a_story_that_fails_is_reported_and_frees_the_bow() {
    for (text, place, cause) in [
        ("VAR n = 0\nHello.\n-> sums\n== sums\nThere.\n{1 / n}\n-> END\n", "tale.ink:4", "zero"),
        ("Hello.\n-> open\n== open\nNo end.\n", "tale.ink:", "ran out of content"),
        ("Hello.\n* [Go]\n- {nothing}\n", "tale.ink:3", "nothing"),
        ("Hello.\n* [Go] -> spin\n== spin\n-> spin\n", "tale.ink:3", "loop for ever"),
        ("EXTERNAL poke()\nHello.\n* [Go] -> spin\n== spin\n~ poke()\n-> spin\n", "tale.ink:4", "loop for ever"),
        ("VAR s = \"ab\"\nHello.\n* [Go] -> grow\n== grow\n~ s = s + s\n-> grow\n", "tale.ink:4", "grown past"),
        ("Hello.\n* [Go] {f(1)}\n== function f(n)\n~ return f(n + 1)\n", "tale.ink:3", "for ever"),
    ] {
        let mut theatre = story(text);
        theatre.world().take_faults();
        theatre.assert_fails("tale", place, cause);
    }
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn the_corpus_has_three_beginnings_and_an_include() {
    for (name, rule) in [("0", "!game_begun"), ("1", "!game_begun"), ("2", "!game_begun, game_started > 0")] {
        let file = format!("Beginning{name}.ink");
        assert_eq!(arrows_in(&corpus("ink"), &file).unwrap(), [format!("Beginning{name} 1000 [{rule}] DELETE")]);

        let mut theatre = Theatre::open(Game::new(), InkBow::default(), &corpus("ink"), &file);
        theatre.set("Game_Begun", false).set("game_started", 1).set("They", "nobody");
        assert!(!theatre.play(&format!("Beginning{name}"), &[0, 0]).is_empty());
        assert_eq!([theatre.flag("game_begun"), theatre.flag("game_started")], [true.into(), 2.into()]);
        let FlagValue::Symbol(they) = theatre.flag("They") else { panic!("it is no longer a symbol") };
        assert!(["He", "She", "They"].contains(&they.as_str()), "{they}");
    }
    assert_eq!(arrows_in(&corpus("ink"), "Globals.ink").unwrap(), [""; 0]);
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn the_intercept_plays_to_its_end() {
    let mut theatre = Theatre::open(Game::new(), InkBow::default(), &corpus("ink"), "TheIntercept.ink");
    for seed in 0..20 {
        let mut random = Random::new(seed);
        assert!(theatre.fire("TheIntercept"));
        for _ in 0..40 {
            match theatre.dialogue().choices.len() {
                0 => theatre.tell(NextLine),
                count => theatre.tell(PickChoice(random.below(count))),
            };
        }
        let midway = theatre.game.snapshot().unwrap();
        let mut again = random.clone();
        let heard = theatre.finish_by(|count| random.below(count));
        assert!(heard.iter().filter(|line| !line.starts_with("->")).count() > 50, "{heard:?}");
        if seed < 3 {
            theatre.game.restore(&midway).unwrap();
            assert_eq!(theatre.finish_by(|count| again.below(count)), heard);
        }
        assert_eq!(theatre.world().take_faults(), [""; 0]);
    }
}
