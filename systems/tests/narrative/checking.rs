//! What `--check` says of a story.

use crate::stage::*;

const SCENE: &str = "
FlagBundle: {Helth: 4, Met: 1}
resources: {Goddess: {keep: [ByCode]}}
children:
  barks:
    Fletcher: {source: barks.csv}
    LogBow:
    FlagFeeds: {Height: Transform.translation.y}
    Archer: {arrows: [Greeet, barks/Never*, absent/A], partitions: [Concept]}
    events: [{SetFlag: {name: Begun, value: true}}]
";

fn check(mut stage: Stage) -> (Vec<String>, Vec<String>, usize) {
    let checked = stage.world().check_assets();
    let errors = checked.outcome.err().into_iter().flat_map(|error| error.faults().to_vec());
    (errors.map(|fault| fault.to_string()).collect(), checked.warnings, checked.files)
}

fn assert_each_once(found: &[String], expected: &[&str]) {
    let once = |part: &&str| found.iter().filter(|line| line.contains(part)).count() == 1;
    assert!(found.len() == expected.len() && expected.iter().all(once), "{found:#?}");
}

#[test]
fn a_check_sees_sheets_and_scenes_together_and_says_each_thing_once() {
    let barks = sheet(&[
        "Greet,1,\"Met, ByCode, Begun, Concept = Hi, Height > 1\"",
        "Never,1,5 < Health < 2",
        "Bad,soon",
        "Loud,1,Health > 1,,text,LOUD",
    ]);
    let later = sheet(&["A,1,Begun > 2"]);
    let files = [("scene.yaml", SCENE), ("barks.csv", &barks), ("later.csv", &later), ("orcs.csv", "ID,Name\n1,Ugluk")];
    for stage in [Stage::bare(&files), Stage::of_scene(&files)] {
        let (errors, warnings, files) = check(stage);
        let expected = [
            "barks.csv:4:2: `soon`",
            "barks.csv:5:5: `Loud`: `LOUD` is no log type",
            "later.csv:2:3: `Begun` is used as a number",
            "barks.csv:3:3: `5 < Health < 2` can never pass",
            "scene.yaml:9:23: `~/barks`: there is no arrow `Greeet`. Did you mean `Greet`?",
        ];
        assert_each_once(&errors, &expected);
        let expected = [
            "barks.csv:3:3: nothing sets the flag `Health`",
            "the flags `Health` and `Helth` are nearly the same",
            "scene.yaml:2:24: `~/`: `Met` is a number here",
            "no fletcher is called `absent`",
        ];
        assert_each_once(&warnings, &expected);
        assert_eq!(files, 3);
    }
}

#[test]
fn a_sound_story_that_is_set_up_in_code_passes() {
    let mut stage = Stage::of_sheet("ID,Rank,When,Busy\nA,1,Hp > 1", Archer::default());
    stage.set("Hp", 1);
    assert_eq!(check(stage), (Vec::new(), Vec::new(), 0));

    let (errors, warnings, _) = check(Stage::of_sheet("ID,Rank,When,Busy\nA,1,Hp > 1\nB,x", Archer::default()));
    assert_eq!((errors.len(), warnings.len()), (1, 1));
}

#[test]
#[cfg(feature = "yarn")]
fn scripts_are_checked_with_their_project_and_count_as_setting_flags() {
    let files = [
        ("a.yarn", "title: A\nflags: Met, Lost\n---\n<<set $met = true>>\n<<jump B>>\n===\n"),
        ("b.yarn", "title: B\n---\nHello.\n===\n"),
        ("game.yarnproject", r#"{"projectFileVersion": 2, "sourceFiles": ["*.yarn"]}"#),
        ("settings.json", "{}"),
    ];
    let (errors, warnings, _) = check(Stage::bare(&files));
    assert_each_once(&errors, &[]);
    assert_each_once(&warnings, &["nothing sets the flag `Lost`"]);
}

#[test]
fn a_bad_row_in_a_scene_is_a_fault_at_its_line_and_one_in_code_spoils_no_save() {
    let scene = "LogBow:\nFletcher:\n  source:\n    - {id: A}\n    - {id: B, busy: LATER}";
    let (errors, ..) = check(Stage::bare(&[("scene.yaml", scene)]));
    assert!(
        matches!(&errors[..], [error] if error.starts_with("scene.yaml:5:") && error.contains("LATER")),
        "{errors:?}"
    );

    let mut stage = Stage::bare(&[]);
    let rows = ["A", "not a name"].map(|id| ArrowRow::new(id, ""));
    stage.barks = stage.world().spawn((Fletcher::new(Quiver::from_rows(rows)), Archer::default()));
    let bytes = stage.game.save_to_bytes().unwrap();
    stage.game.load_from_bytes(&bytes).unwrap();
    assert_eq!(stage.held(), "A");
}

#[test]
fn nodes_set_flags_and_their_slips_have_lines() {
    let scene = "Fletcher: {source: barks.csv}
LogBow:
Archer:
Microscene:
  - SetFlag: {name: Mood, value: Glum}
  - SetFlag: {name: Door, value: Open}
  - WaitForFlag: Door = Open
  - AttemptDelivery: {flags: {Concept: Greeet}}
  - WaitForFlag: Mood = Glam, Lost
  - WaitForFlag: Concept > 2
  - WaitForArrow: Ho
";
    let barks = sheet(&["Hi,1,\"Mood = Glum, Concept = Greet\",,Hello"]);
    let (errors, warnings, _) = check(Stage::of_scene(&[("scene.yaml", scene), ("barks.csv", &barks)]));
    assert_each_once(&errors, &["`Concept` is used as a number", "scene.yaml:11:19: `~/`: there is no arrow `Ho`"]);
    let expected = [
        "scene.yaml:8:40: `~/`: nothing else knows the symbol `Greeet`. Did you mean `Greet`?",
        "scene.yaml:9:25: `~/`: nothing else knows the symbol `Glam`. Did you mean `Glum`?",
        "scene.yaml:9:31: `~/`: nothing sets the flag `Lost`",
    ];
    assert_each_once(&warnings, &expected);
}

#[test]
fn a_bad_rule_or_feed_and_what_only_the_game_may_set_are_faults_at_their_lines() {
    let slips = [
        ("Microscene:\n  - Empty:\n  - WaitForFlag: 5 < Hp < 2", "can never pass"),
        ("Microscene:\n  - Empty:\n  - WaitForFlag: {rule: 'Hp > 1, Hp < 5'}", "write a range"),
        ("Microscene:\n  - Empty:\n  - WaitForFlag: A or B", "OR"),
        ("Microscene:\n  - Empty:\n  - WaitForFlag:", "needs a rule"),
        ("FlagFeeds:\n  A: Transform.scale.x\n  B: Transform.position", "no field `position`"),
        ("FlagFeeds:\n  A: Transform.scale.x\n  B: Transform.scale", "is no number"),
        ("Archer:\nLogBow:\n  seconds_left: 2", "seconds_left"),
        ("Archer:\nLogBow:\nFletcherState:", "FletcherState"),
    ];
    for (scene, cause) in slips {
        let (errors, ..) = check(Stage::bare(&[("scene.yaml", scene)]));
        assert!(matches!(&errors[..], [it] if it.starts_with("scene.yaml:3:") && it.contains(cause)), "{errors:?}");
    }
    let schema = leveret_assets::prefab_schema(&Stage::bare(&[]).world().types());
    let private = ["ArcherState", "FletcherState", "ScriptProgress", "SeenFlags", "AwaitedShots", "SharedFlags"];
    for name in private.into_iter().chain(["Dialogue", "seconds_left", "telling", "quiet_ticks"]) {
        assert!(!schema.contains(&format!("\"{name}\"")), "{name}");
    }
}
