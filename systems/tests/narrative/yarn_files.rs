//! Reading Yarn.

use std::fs;

use leveret_systems::narrative::YarnBow;

use crate::theatre::{Theatre, arrows, arrows_in, as_editors_save, assert_refused, folder_of};

const NODES: &str = "title: Plain\n---\nHello.\n===\n// Greets.\ntitle: Greet\npriority_value: COND\nflags: !met\n\
    Flags: who = Zoë\nhow_to_handle_busy: queue\n---\nflags: not a header\n===\n";
const GREET: &str = "talk_Greet 2 [!met, who = Zoë] QUEUE";

#[test]
fn arrows_are_the_listed_nodes_or_else_those_with_headers() {
    let folder = folder_of(&[("talk.yarn", NODES), ("game.yarnproject", r#"{"startNodes": ["Plain"]}"#)]);
    assert_eq!(arrows_in(folder.path(), "talk.yarn").unwrap(), [GREET]);
    assert_eq!(arrows_in(folder.path(), "talk.yarn#Greet,Plain").unwrap(), [GREET, "talk_Plain 0 [] CANCEL"]);
    assert_eq!(arrows_in(folder.path(), "game.yarnproject").unwrap(), ["game_Plain 0 [] CANCEL"]);
    assert!(arrows_in(folder.path(), "talk.yarn#Lost").unwrap_err().to_string().contains("no node `Lost`"));
    assert_eq!(arrows(&[("talk.yarn", "// Nothing yet.\n")]).unwrap(), [""; 0]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved_or_starts() {
    let texts = ["\n", "// A comment\n\n", "  \n#tag\n// More\n  "].map(|start| format!("{start}{NODES}").into_bytes());
    for bytes in as_editors_save(NODES)
        .into_iter()
        .chain(texts)
        .chain([NODES.trim_end().into(), NODES.replace('\n', " \n").into()])
    {
        let folder = folder_of(&[]);
        fs::write(folder.path().join("talk.yarn"), bytes).unwrap();
        assert_eq!(arrows_in(folder.path(), "talk.yarn").unwrap(), [GREET]);
    }
}

#[test]
fn a_projects_files_share_nodes_and_variables() {
    let project =
        r#"{"projectFileVersion": 2, "sourceFiles": ["**/*.yarn"], "excludeFiles": ["old/**"], "baseLanguage": "pl"}"#;
    let mut files = [
        ("game.yarnproject", project),
        ("a.yarn", "title: A\nflags:\n---\n{$n}\n<<jump B>>\n===\n"),
        ("more/b.yarn", "title: B\n---\n<<declare $n = 3>>\n[plural value={$n} few=\"koty\" other=\"?\"/]\n===\n"),
        ("old/a.yarn", "title: A\n---\nOld.\n===\n"),
    ];
    assert_eq!(Theatre::new(YarnBow::default(), &files).play("game_A", &[]), ["3", "koty"]);
    files.swap(0, 1);
    assert_eq!(Theatre::new(YarnBow::default(), &files).play("a_A", &[]), ["3", "koty"]);
}

#[test]
fn a_bad_project_is_refused() {
    for (project, cause) in [
        ("{\n,", "game.yarnproject:2:"),
        ("[]", "a JSON object"),
        (r#"{"projectFileVersion": 9}"#, "version 9"),
        (r#"{"sourceFiles": "a.yarn"}"#, "a list of strings"),
        (r#"{"sourceFiles": ["gone.yarn"]}"#, "gone.yarn"),
        (r#"{"sourceFiles": ["none/*"]}"#, "match no"),
        (r#"{"baseLanguage": "not one"}"#, "not a language"),
    ] {
        assert_refused(&[("game.yarnproject", project), ("a.yarn", NODES)], "", cause);
    }
}

#[test]
fn a_mistake_keeps_its_true_line() {
    for mistake in [
        "<<set $a = >>",
        "{$unknown}",
        "<<set $a = 1 + true>>",
        "<<endif>>",
        "<<if>>",
        "{",
        "<<declare $a = null>>",
        "<<declare $a = 1 + $b>>",
        "A \\q",
    ] {
        let text = format!("// Comment\n\ntitle: A\n---\nFine.\n{mistake}\nFine.\n===\n");
        assert_refused(&[("a.yarn", &text)], "a.yarn:6:", "");
    }
    let found = arrows(&[("a.yarn", "\n\ntitle: A\nflags: a >\n---\nHi\n===\n")]).unwrap();
    assert!(matches!(&found[..], [fault] if fault.starts_with("a.yarn:4:")), "{found:?}");
}

#[test]
fn what_is_too_deep_or_long_is_refused() {
    for (body, cause) in [
        ("<<if true>>\n".repeat(33), "nested more than 32"),
        ((0..33).map(|depth| format!("{}-> A\n", " ".repeat(depth))).collect(), "nested more than 32"),
        (format!("{{{}", "(".repeat(33)), "nested more than 32"),
        ("a".repeat(5_001), "at most 5000 characters"),
        ("a\n".repeat(5_001), "at most 5000 lines"),
    ] {
        assert_refused(&[("a.yarn", &format!("title: A\n---\n{body}\n===\n"))], "a.yarn:", cause);
    }
}
