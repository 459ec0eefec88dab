//! Reading Ink.

use std::fs;

use leveret_core::Game;
use leveret_systems::narrative::InkBow;

use crate::theatre::{Theatre, arrows, arrows_in, as_editors_save, assert_refused, folder_of};

const TAGGED: &str = "#Priority Value: 1 + COND\n#FLAGS: !met, -5 < hp <= 3\n# flags: x <-2\n#how to\u{a0}handle busy: queue\n\
    -> start\n== start\nGrüß dich.\nLater. # priority value: 9\n-> END\n";
const ARROW: &str = "tale 4 [!met, -5 < hp <= 3, x < -2] QUEUE";

#[test]
fn metadata_comes_from_the_tags_of_the_first_line() {
    assert_eq!(arrows(&[("tale.ink", TAGGED)]).unwrap(), [ARROW]);
    assert_eq!(arrows(&[("my tale-2.ink", "Hello. # priority value: 3")]).unwrap(), ["my_tale_2 3 [] CANCEL"]);
    assert_eq!(arrows(&[("empty.ink", "")]).unwrap(), ["empty 0 [] CANCEL"]);
    for first_line in ["{name() + \"!\"}", "{1 / zero}", "-> spin\n== spin\n-> spin", "* [Go] -> END"] {
        let text = format!("EXTERNAL name()\nVAR zero = 0\n# flags: ready\n{first_line}\n");
        assert_eq!(arrows(&[("tale.ink", &text)]).unwrap(), ["tale 0 [ready] CANCEL"], "{first_line}");
    }
}

#[test]
fn bad_metadata_names_its_line() {
    let found = arrows(&[("tale.ink", "VAR a = 1\n\n# flags: a >\nHello.\n")]).unwrap();
    assert!(matches!(&found[..], [fault] if fault.starts_with("tale.ink:3:")), "{found:?}");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for bytes in as_editors_save(TAGGED) {
        let folder = folder_of(&[("tale.ink", "INCLUDE part.ink")]);
        fs::write(folder.path().join("part.ink"), bytes).unwrap();
        assert_eq!(arrows_in(folder.path(), "tale.ink").unwrap(), [ARROW]);
    }
}

#[test]
fn compiled_json_plays() {
    let json = r##"{"inkVersion":21,"root":[["#","^priority value: 7","/#","^Sum: ","ev",1,2,"+","out","/ev","\n",
        "done",null],"done",null],"listDefs":{}}"##;
    for bytes in as_editors_save(json) {
        let folder = folder_of(&[]);
        fs::write(folder.path().join("tale.ink.json"), bytes).unwrap();
        assert_eq!(arrows_in(folder.path(), "tale.ink.json").unwrap(), ["tale 7 [] CANCEL"]);
        let mut theatre = Theatre::open(Game::new(), InkBow::default(), folder.path(), "tale.ink.json");
        assert_eq!(theatre.play("tale", &[]), ["Sum: 3"]);
    }
}

#[test]
fn bad_json_is_refused() {
    let looping = r#"{"inkVersion":21,"root":["done",{"global decl":[{"->":"global decl"},null]}],"listDefs":{}}"#;
    for (json, cause) in [
        ("{\n\"root\": [,", "tale.json:2:"),
        ("[]", "not a compiled Ink story"),
        (r#"{"inkVersion":99,"root":[null],"listDefs":{}}"#, "ersion"),
        (r#"{"inkVersion":21,"root":[{"what":1},null],"listDefs":{}}"#, "tale.json"),
        (looping, "must start as a constant"),
        (&"[".repeat(100_000), "too deep"),
    ] {
        assert_refused(&[("tale.json", json)], "", cause);
    }
}

#[test]
fn includes_are_found_beside_their_file_or_the_main_one_and_read_once() {
    let files = [
        ("act/tale.ink", "INCLUDE parts/a.ink // first\n/*\nINCLUDE gone.ink\n*/\nINCLUDE parts\\b.ink\n{b}{c}\n"),
        ("act/parts/a.ink", "INCLUDE b.ink\nINCLUDE parts/c.ink\n== unused\n-> END\n"),
        ("act/parts/b.ink", "VAR b = 1"),
        ("act/parts/c.ink", "VAR c = 2"),
    ];
    assert_eq!(Theatre::new(InkBow::default(), &files).play("tale", &[]), ["12"]);
}

#[test]
fn a_file_that_another_includes_is_no_arrow() {
    let folder = folder_of(&[
        ("all.inkproject", r#"{"excludeFiles": ["drafts/*"]}"#),
        ("b.ink", "INCLUDE lib/part.ink\n-> part\n== home\n-> END\n"),
        ("a.ink", "Hello."),
        ("lib/part.ink", "== part\n-> home\n"),
        ("drafts/c.ink", "-> nowhere"),
    ]);
    assert_eq!(arrows_in(folder.path(), "all.inkproject").unwrap(), ["a 0 [] CANCEL", "b 0 [] CANCEL"]);
    assert_eq!(arrows_in(folder.path(), "lib/part.ink").unwrap(), [""; 0]);
}

#[test]
fn a_missing_include_and_a_cycle_are_refused() {
    assert_refused(&[("a.ink", "\nINCLUDE gone.ink")], "a.ink:2:", "gone.ink");
    let cycle = [("a.ink", "INCLUDE b.ink"), ("b.ink", "\n\nINCLUDE a.ink")];
    assert_refused(&cycle, "b.ink:3:", "a.ink -> b.ink -> a.ink");
}

#[test]
fn a_mistake_names_its_file_and_line() {
    for (text, line, cause) in [
        ("Hello.\nVAR = \n", 2, ""),
        ("Go nowhere.\n\n-> nowhere\n", 3, "nowhere"),
        ("VAR a = 1\nHello.\n== function f(a)\n~ return 1\n", 3, "already"),
        ("Hello.\n~ lost(1)\n", 2, "no function `lost`"),
        ("Hello.\nVAR x = f()\n== function f()\n~ return 1\n", 2, "must start as a constant"),
        ("Hello.\n== function f()\nText.\n* Choice\n", 2, "may not contain choices"),
        ("Hello.\n~ x = (1 +\n", 2, ""),
        ("Hello.\n/* open\n", 2, "never closed"),
        ("== a\nOne.\n=== a ===\nTwo.\n", 3, "already used at b.ink:2"),
        ("== a\n= x\nOne.\n== b\n= x\nTwo.\n= x\nThree.\n", 7, "already used at b.ink:6"),
    ] {
        let included = format!("INCLUDE empty.ink\n{text}");
        let files = [("a.ink", "Top.\nINCLUDE b.ink\n"), ("b.ink", &included), ("empty.ink", "")];
        assert_refused(&files, &format!("b.ink:{}:", line + 1), cause);
    }
}

#[test]
fn what_is_too_deep_or_long_is_refused() {
    for (text, cause) in [
        ("{true:".repeat(33), "nested more than 32"),
        ("{true:\n".repeat(33), "nested more than 32"),
        (format!("~ x = {}", "(".repeat(33)), "nested more than 32"),
        ("* ".repeat(33), "nested more than 32"),
        ("* a\n- b\n".repeat(100), "split this knot"),
        ("a".repeat(5_001), "at most 5000 characters"),
        ("a\n".repeat(5_001), "at most 5000 lines"),
    ] {
        assert_refused(&[("a.ink", &text)], "a.ink:", cause);
    }
}

#[test]
fn the_longest_chain_that_the_limits_allow_does_not_overflow_the_stack() {
    let sum = format!("{{1{}}}", "+1".repeat(2_490));
    assert_eq!(Theatre::new(InkBow::default(), &[("a.ink", &sum)]).play("a", &[]), ["2491"]);
}
