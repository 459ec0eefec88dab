use leveret_sheets::{FlagType, FlagTypes, Name, Sheet};

use crate::{HEADER, arrows, ids, places, read, read_rows};

#[test]
fn a_row_has_four_cells_and_a_payload() {
    let sheet = read_rows("Greet_1,1 + COND,\"Who = Ann, !Met, 9 > Hp >= 2\",QUEUE,Hello,,2,,\nBare");
    assert_eq!(
        arrows(&sheet),
        [r#"Greet_1 | 4 | Who = Ann, !Met, 2 <= Hp < 9 | QUEUE | ["Hello", "", "2"]"#, "Bare | 0 |  | CANCEL | []"]
    );
    assert_eq!(*sheet.rows[0].titles, ["Line"]);
}

#[test]
fn bad_rows_are_rejected_and_the_others_load() {
    let sheet = read_rows("A,,1 < X > 2\nB,,P\nC,,P > 2\nEND");
    assert_eq!(ids(&sheet), ["B"]);
    assert_eq!(places(&sheet.faults), [(2, 3), (4, 3)]);
    assert_eq!(
        sheet.faults[1].to_string(),
        "row 4, column 3 (C): `P` is used as a number here, but its first use made it a boolean"
    );
}

#[test]
fn each_cell_has_its_faults() {
    let sheet = read_rows("A\na\n,1\n1st\nB,high\nC,,,LATER\nend,x\nD");
    assert_eq!(ids(&sheet), ["A", "D"]);
    assert_eq!(places(&sheet.faults), [(3, 1), (4, 1), (5, 1), (6, 2), (7, 4)]);
    assert!(sheet.faults[0].cause.contains("row 2 has it"));
    assert!(sheet.rows[0].fault(28, "no").to_string().contains("column 28 (AB)"));
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_numbers_them() {
    let sheet = read(format!("sep=,\nBarks\n\n{HEADER}A,,,,\"two\nlines\"\n\n,,,\nB,?"));
    assert_eq!((sheet.rows[0].number, places(&sheet.faults)), (4, vec![(7, 2)]));
}

#[test]
fn a_rejected_row_fixes_no_type_and_takes_no_id() {
    let sheet = read_rows("A,,P\nB,,\"Q, P > 1\"\nC,,R,LATER\nB,,\"Q > 1, R > 1\"");
    assert_eq!((ids(&sheet), places(&sheet.faults)), (vec!["A", "B"], vec![(3, 3), (4, 4)]));
}

#[test]
fn a_flag_cannot_have_two_types_in_one_rule() {
    assert_eq!(places(&read_rows("A,,\"P, P > 1\"").faults), [(2, 3)]);
}

#[test]
fn types_and_spellings_carry_over_to_the_next_file() {
    let mut types = FlagTypes::default();
    Sheet::read(format!("{HEADER}A,,\"Who = Ann, Hp > 1\"").as_bytes(), &mut types);
    let second = Sheet::read(format!("{HEADER}A,,WHO = ANN\nB,,hp").as_bytes(), &mut types);
    assert_eq!((second.rows[0].rule.to_string().as_str(), places(&second.faults)), ("Who = Ann", vec![(3, 3)]));
    assert_eq!(types.get(&Name::unchecked("hp")), Some(FlagType::Number));
    assert!(types.declare(&Name::unchecked("who"), FlagType::Bool).is_err());
}

#[test]
fn with_no_header_the_first_row_is_taken_for_it() {
    for text in ["Name,Rank\nA,1", "Name;Rank\nA;1;P, Q", "\nName\tRank\nA\t1"] {
        let sheet = read(text);
        assert_eq!((ids(&sheet), sheet.faults.len()), (vec!["A"], 0));
        assert!(sheet.warnings[0].cause.ends_with("`Name, Rank`"));
    }
    assert_eq!(read("\n,,\n").warnings[0].cause, "the sheet is empty");
}

#[test]
fn a_decimal_comma_is_a_fault_of_the_rule_however_the_file_is_separated() {
    for text in ["ID;P\nA;1;Hp < 2,5;QUEUE", "ID,P\nA,1,\"Hp < 2,5\",QUEUE", "ID,P\nA,1,Hp < 2,5,QUEUE"] {
        let sheet = read(text);
        assert_eq!((sheet.rows.len(), places(&sheet.faults)), (0, vec![(2, 3)]));
        assert!(sheet.faults[0].cause.contains("write decimals with a dot"));
    }
}

#[test]
fn a_quote_left_open_costs_only_its_own_row() {
    for below in ["B,1,P\nC", "B,1,\"P, Q\"\nC", "B,1,,,\"Hi\"\nC,1,,,\"Say \"\"hi\"\"\""] {
        let sheet = read_rows(&format!("A,1,,QUEUE,\"Hello\n{below}"));
        assert_eq!((ids(&sheet), places(&sheet.faults)), (vec!["B", "C"], vec![(2, 5)]), "{below}");
    }
    let sheet = read_rows("A,1,\"P, Q,QUEUE,\"Hello\"\nB");
    assert_eq!((ids(&sheet), places(&sheet.faults)), (vec!["B"], vec![(2, 3)]));
}

#[test]
fn rows_that_two_stray_quotes_enclose_get_a_warning() {
    let sheet = read_rows("A,1,,,\"Hello\nB,1,,,Bye\"\nC");
    assert_eq!((ids(&sheet), places(&sheet.warnings)), (vec!["A", "C"], vec![(2, 5)]));
}

#[test]
fn quotes_typed_by_hand_are_kept() {
    let sheet = read_rows("A,,,,\"Run!\" she said,a 5\" nail,\"Well,\" he said, \" kept \" ");
    assert_eq!(sheet.rows[0].payload, ["\"Run!\" she said", "a 5\" nail", "\"Well,\" he said", " kept "]);
}

#[test]
fn a_table_that_starts_further_right_is_told_to_move() {
    let sheet = read("Barks\n;ID;Priority\n;A;1");
    assert_eq!((sheet.rows.len(), places(&sheet.faults)), (0, vec![(2, 2)]));
    assert!(sheet.faults[0].cause.contains("delete the columns to its left"));
}

#[test]
fn a_common_slip_in_a_rule_gets_its_own_advice() {
    for (row, advice) in [
        ("A,1,Who = “Ann”", "without quotes"),
        ("A,1,Who == 'Ann'", "without quotes"),
        ("A,1,!$met", "without `$`"),
        ("A,1,Hp < 5, Met,QUEUE,Hello", "put that in quotes"),
        ("A,1,Met, Hp < 5", "put that in quotes"),
        ("A,1,Met,Queu,Hello", "write one of CANCEL"),
    ] {
        let faults = read_rows(row).faults;
        assert!(matches!(&faults[..], [fault] if fault.cause.contains(advice)), "{row}: {faults:?}");
    }
    let sheet = read_rows("A,1,TRUE\nB,1,Met = TRUE");
    assert_eq!((ids(&sheet), places(&sheet.warnings)), (vec!["A", "B"], vec![(2, 3)]));
}
