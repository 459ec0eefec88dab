use std::path::Path;

use serde_json::{Value, json};

use crate::{clean, command, corpus, run, run_on};

const BARKS: (&str, &str) = (
    "barks.csv",
    "ID,Priority,Flags,Busy,Line,Seconds\n\
     Greet,1 + COND,\"Who = Ann, !Met\",queue,\"Say \"\"hi\"\"\",2,,\n\
     Hurt,5,Hp < 2.5,INTERRUPT,,1\n\
     Idle\n",
);

fn lines(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_sheet_is_listed_as_a_table() {
    let expected = "\
ID     Priority  Rule             Busy       Payload
Greet  3         Who = Ann, !Met  QUEUE      Say \"hi\" | 2
Hurt   5         Hp < 2.5         INTERRUPT   | 1
Idle   0                          CANCEL
3 arrows
";
    assert_eq!(clean(run(BARKS, "", "")), expected);
}

#[test]
fn json_has_a_line_for_each_arrow() {
    let expected = [
        json!({"id": "Greet", "priority": 3, "rule": "Who = Ann, !Met", "busy": "QUEUE", "payload": ["Say \"hi\"", "2"]}),
        json!({"id": "Hurt", "priority": 5, "rule": "Hp < 2.5", "busy": "INTERRUPT", "payload": ["", "1"]}),
        json!({"id": "Idle", "priority": 0, "rule": "", "busy": "CANCEL", "payload": []}),
    ];
    assert_eq!(lines(&clean(run(BARKS, "--json", ""))), expected);
}

#[test]
fn limits_are_listed_and_their_cells_stay_in_the_payload() {
    let sheet = ("a.csv", "ID,P,F,B,Line,Cooldown,Uses\nA,,,,Hi,0.5,2\nB,,,,Ho,,,x\nC,,,,,,2.0");
    let arrows = lines(&clean(run(sheet, "--json", "")));
    assert_eq!(
        [&arrows[0]["payload"], &arrows[0]["cooldown"], &arrows[0]["uses"]],
        [&json!(["Hi", "0.5", "2"]), &json!(0.5), &json!(2)]
    );
    assert_eq!([&arrows[1]["payload"], &arrows[2]["payload"]], [&json!(["Ho", "", "", "x"]), &json!(["", "", "2.0"])]);
    assert!(clean(run(sheet, "", "")).contains("cooldown 0.5 s, uses 2"));
}

#[test]
fn workbooks_ink_and_yarn_are_listed() {
    let workbook = ("Barks.XLSX", include_bytes!("../../../sheets/tests/sheets/barks.xlsx"));
    assert_eq!(lines(&clean(run(workbook, "--json", ""))).len(), 3);
    let ink = ("hello.ink", "Hello. # priority value: 2 # flags: !Met # how to handle busy: DELETE\n-> END\n");
    let expected = json!({"id": "hello", "priority": 2, "rule": "!Met", "busy": "DELETE", "payload": []});
    assert_eq!(lines(&clean(run(ink, "--json", ""))), [expected]);
    let yarn = ("talk.yarn", "title: Hi\npriority_value: COND\nflags: Hp > 1\n---\nHello.\n===\n");
    let expected = json!({"id": "talk_Hi", "priority": 1, "rule": "Hp > 1", "busy": "CANCEL", "payload": []});
    assert_eq!(lines(&clean(run(yarn, "--json", ""))), [expected]);
}

#[test]
fn faults_exit_with_1_and_the_other_rows_are_listed() {
    let (code, out, errors) = run(("a.csv", "ID;P\nA;;Hp < 2,5\nB;;Hp > 1, Hp < 5"), "--json", "");
    assert_eq!((code, lines(&out).len()), (1, 1));
    let errors: Vec<&str> = errors.lines().collect();
    assert!(errors[0].starts_with("error: a.csv: row 2, column 3: `Hp < 2,5` has a comma"), "{errors:?}");
    assert!(errors[1].starts_with("warning: a.csv: row 3, column 3: `Hp > 1` is ignored") && errors.len() == 2);
}

#[test]
fn a_warning_is_no_fault() {
    let (code, _, errors) = run(("a.csv", "Name,Rank\nA,1"), "", "");
    assert!(code == 0 && errors.starts_with("warning: "), "{errors}");
    let (code, _, errors) = run(("a.csv", "ID,Rank\nA,1,5 < Hp < 2"), "", "");
    assert!(code == 0 && errors.starts_with("warning: a.csv: `A`: `5 < Hp < 2` can never pass"), "{errors}");
}

#[test]
fn a_file_that_cannot_be_read_exits_with_1() {
    let outcomes = [
        (run_on(Path::new("nowhere/missing.csv"), "", ""), "cannot read nowhere/missing.csv"),
        (run_on(Path::new("."), "", ""), "folder"),
        (run(("a.xlsx", "PK\x03\x04"), "", ""), "a.xlsx"),
        (run(("a.yarn", "title: A\n---\n<<if>>\n===\n"), "", ""), "a.yarn:3"),
    ];
    for ((code, out, errors), named) in outcomes {
        assert_eq!((code, out.as_str()), (1, ""));
        assert!(errors.starts_with("error: ") && errors.contains(named), "{errors}");
    }
}

#[test]
fn set_explains_the_choice() {
    let out = clean(run(BARKS, "--set who=ann --set Met=FALSE --set Hp=4", ""));
    assert!(out.starts_with("barks/Greet is chosen\n"), "{out}");
    assert!(out.contains("fails `Hp < 2.5`: Hp is 4") && out.contains("Idle (priority 0): fits"), "{out}");
    let chosen = lines(&clean(run(BARKS, "--json --set Hp=-1", "")));
    assert_eq!((chosen.len(), &chosen[0]["id"]), (1, &json!("Hurt")));
}

#[test]
fn a_mistyped_setting_is_pointed_out() {
    let (code, _, errors) = run(BARKS, "--set Hpp=1 --set Met=1", "");
    let expected = "warning: no rule asks about `Hpp`\nwarning: the rules use `Met` as a boolean, which `1` is not\n";
    assert_eq!((code, errors.as_str()), (0, expected));
    for flags in ["--set Hp", "--set Hp=", "--set =1", "--set Hp=2,5", "--set Hp>=2", "--json --play", "--start A"] {
        assert_eq!(run(BARKS, flags, "").0, 2, "{flags}");
    }
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(BARKS.0);
    std::fs::write(&file, BARKS.1).unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(&file, "--json").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_has_its_known_arrows() {
    let counts = [
        ("sheets/Artemis Debug Scrappy Example.csv", 4),
        ("sheets/Artemis Debug Large Example.csv", 32),
        ("ink/Beginning0.ink", 1),
        ("ink/Globals.ink", 0),
        ("yarn/BaseBowExample.yarn", 1),
        ("yarn/ThenCommandExample.yarn", 5),
    ];
    for (file, count) in counts {
        let (code, out, errors) = run_on(&corpus(file), "--json", "");
        assert_eq!((code, lines(&out).len()), (0, count), "{file}: {errors}");
    }
}

#[test]
fn a_scripts_faulty_or_misnamed_metadata_is_pointed_out_at_its_own_line() {
    let ink = ("a.ink", "# flags: Met\n# priority: 2\n# how to handle busy: SOON\nHello.\n");
    let yarn = ("a.yarn", "flags: Met\npriority: 2\nhow_to_handle_busy: SOON\ntitle: A\n---\nHello.\n===\n");
    for file in [ink, yarn] {
        let (code, _, errors) = run(file, "", "");
        let expected =
            [":3:1: `SOON` is not a way", ":2:1: `priority` has no effect on the arrow. Did you mean `priority"];
        assert!(code == 1 && expected.iter().all(|it| errors.contains(&format!("{}{it}", file.0))), "{errors}");
    }
}
