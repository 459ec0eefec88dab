use std::fs;

use leveret_sheets::generate_ids;

use crate::HEADER;

#[test]
fn constants_come_from_all_the_sheets_and_outlast_a_bad_row() {
    let folder = tempfile::tempdir().unwrap();
    let [one, other, out] = ["one.csv", "other.csv", "ids.rs"].map(|name| folder.path().join(name));
    fs::write(&one, format!("{HEADER}A,,\"WhoDying = Ann, NPCCount > 1\"\nB,,Lost <")).unwrap();
    fs::write(&other, format!("{HEADER}A,,\"whodying = ANN, Who_Dying, Self\"")).unwrap();
    generate_ids([one, other], &out).unwrap();
    let source = fs::read_to_string(out).unwrap();
    let constants: Vec<&str> = source.lines().filter_map(|line| line.trim().strip_prefix("pub const ")).collect();
    let expected = [
        r#"NPC_COUNT: Flag<f32> = Flag::spelt("NPCCount", "npccount");"#,
        r#"SELF: Flag<bool> = Flag::spelt("Self", "self");"#,
        r#"WHO_DYING: Flag<bool> = Flag::spelt("Who_Dying", "who_dying");"#,
        r#"WHO_DYING_: Flag<Word> = Flag::spelt("WhoDying", "whodying");"#,
        r#"ANN: Word = Word::spelt("Ann", "ann");"#,
    ];
    assert_eq!(constants, expected);
}

#[test]
fn a_sheet_that_cannot_be_read_fails_the_build() {
    let folder = tempfile::tempdir().unwrap();
    let [sheet, out] = ["barks.csv", "ids.rs"].map(|name| folder.path().join(name));
    assert!(generate_ids([&sheet], &out).unwrap_err().to_string().contains("barks.csv"));
    fs::write(&sheet, [0; 8]).unwrap();
    assert!(generate_ids([&sheet], &out).unwrap_err().to_string().contains("barks.csv: this is not a sheet"));
    assert!(!out.exists());
}
