//! Logic inside Ink's strings.

use std::collections::BTreeSet;

use leveret_systems::narrative::*;

use crate::theatre::{Theatre, assert_refused, corpus, seeded};

/// What `body` says in each of four rounds, which `n` counts from 1.
#[track_caller]
fn rounds(body: &str) -> String {
    let text = format!(
        "CONST MOST = 3\nCONST TITLE = \"Dr: Who\"\nVAR n = 0\nVAR s = \"\"\n-> round(\"Bo\")\n== round(who)\n~ n++\n{body}\n\
         {{n < 4: -> round(who)}}\n-> END\n== function same(x)\n~ return x\n== function bump()\n~ n += 10\n\
         == say(x)\n{{x}}\n->->\n"
    );
    Theatre::new(InkBow::default(), &[("tale.ink", &text)]).play("tale", &[]).join(" / ")
}

#[test]
fn sequences_conditions_and_constants_are_worked_out() {
    let strings = [
        ("{a|b|c}", "a / b / c / c"),
        ("<{&a|b|c}>", "<a> / <b> / <c> / <a>"),
        ("x{!a|b}", "xa / xb / x / x"),
        ("{cycle:a|b}", "a / b / a / b"),
        ("{n > 2:big|small} {who}", "small Bo / small Bo / big Bo / big Bo"),
        ("x{n == 1 || n == MOST: {who}, é!}", "x Bo, é! / x / x Bo, é! / x"),
        ("{&a|{n == 2:{b|c}|{same(\"{d|e}\")}}}", "a / b / a / d"),
        ("{n > 9:{bump()}|{MOST - n}} {TITLE}", "2 Dr: Who / 1 Dr: Who / 0 Dr: Who / -1 Dr: Who"),
        ("\\{a\\|b\\} \\\"{n}\\\"", "{a|b} \"1\" / {a|b} \"2\" / {a|b} \"3\" / {a|b} \"4\""),
    ];
    for (string, expected) in strings {
        assert_eq!(rounds(&format!("~ s = \"{string}\"\n{{s}}")), expected, "{string}");
    }
}

#[test]
fn strings_have_logic_wherever_they_are_and_quotes_in_prose_are_no_strings() {
    let bodies = [
        "~ temp t = \"{&a|b}\"\n{t}",
        "{same(\"{&a|b}\")}",
        "{same(\"{n % 2:a|b}\")}",
        "{\"{&x|y}\" == \"x\":a|b}",
        "{true:{same(\"{&a|b}\")}}",
        "-> say(\"{&a|b}\") ->",
        "{\n- \"{&x|y}\" == \"x\": a\n- else: b\n}",
        "{\"{&x|y}\" == \"x\":\na\n- else:\nb\n}",
    ];
    for body in bodies {
        assert_eq!(rounds(body), "a / b / a / b", "{body}");
    }
    assert_eq!(rounds("\"{&Hi|Ho}: {n}\" {same(\"a:b|c\")}").split(" / ").nth(1), Some("\"Ho: 2\" a:b|c"));
}

#[test]
fn so_have_choices_and_tags() {
    let text = "CONST FEE = 2\nVAR n = 2\nVAR s = \"a:b\"\nHi # size: {n > 1:big|small} # fee: {FEE}\n\
        * {s == \"a:b\"} [Take {n > 1:\"both\"|one}] Taken.\n* (pay) {n} Pay {FEE}{n > 5: gladly}[.], {n > 1:then|now}.\n\
        * Go {n > 1:{&on|off}|back} -> END\n- -> END\n";
    let mut theatre = Theatre::new(InkBow::default(), &[("tale.ink", text)]);
    theatre.fire("tale");
    assert_eq!(theatre.line().tags, ["size: big", "fee: 2"]);
    assert_eq!(theatre.finish(&[1]), ["Hi", "-> Take \"both\"", "-> Pay 2.", "-> Go on", "Pay 2, then."]);
    assert_eq!(theatre.play("tale", &[2]).last().unwrap(), "Go on");
}

#[test]
fn a_shuffle_deals_each_branch_once() {
    let dealt = rounds("~ s = \"{~a|b|c|d}\"\n{s}");
    assert_eq!(BTreeSet::from_iter(dealt.split(" / ")), BTreeSet::from(["a", "b", "c", "d"]));
}

#[test]
fn logic_that_cannot_be_read_is_a_fault_at_its_line() {
    assert_refused(&[("tale.ink", "VAR s = \"\"\nHello.\n~ s = \"{1 +}\"\n{s}\n")], "tale.ink:3:", "in braces");
    assert_refused(&[("tale.ink", "VAR n = 1\nVAR s = \"{~a|b}\"\n{s}\n")], "tale.ink:2:", "must start as a constant");
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn the_roommate_of_the_corpus_gets_a_name() {
    let names = BTreeSet::from_iter((0..8).map(|seed| {
        let mut theatre = Theatre::open(seeded(seed, 1), InkBow::default(), &corpus("ink"), "Beginning1.ink");
        theatre.set("game_begun", false).play("Beginning1", &[]).concat()
    }));
    assert!(names.len() > 2 && names.iter().all(|name| name.chars().all(char::is_alphabetic)), "{names:?}");
}
