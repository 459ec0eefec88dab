use leveret_sheets::{Busy, Name, Priority, Rule, Test};

use crate::read_rows;

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn test(text: &str) -> Test {
    rule(text).criteria()[0].test.clone()
}

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

#[test]
fn cond_counts_criteria() {
    let rule = rule("P, !Q, Who = Ann");
    for (text, expected) in [("COND", 3), ("1 + COND", 4), ("cond+1", 4), ("", 0), (" 7 ", 7), ("7.0", 7), ("7,00", 7)]
    {
        assert_eq!(text.parse::<Priority>().unwrap().of(&rule), expected, "{text}");
    }
    assert_eq!("4294967295 + COND".parse::<Priority>().unwrap().of(&rule), u32::MAX);
}

#[test]
fn strict_comparisons_are_strict() {
    assert!(!test("X>10").passes_float(10.0) && test("X>10").passes_float(10.5));
    for range in ["8 >= X >0", "0<X <= 8"] {
        assert_eq!([0.0, 0.1, 8.0, 8.1].map(|x| test(range).passes_float(x)), [false, true, true, false], "{range}");
    }
}

#[test]
fn a_repeated_flag_keeps_its_last_criterion() {
    let sheet = read_rows("A,COND,\"Hp < 2, HP <= 7\"");
    assert_eq!(sheet.rows[0].priority, 1);
    assert!(sheet.rows[0].rule.criteria()[0].test.passes_float(7.0));
    assert_eq!(crate::places(&sheet.warnings), [(2, 3)]);
    assert!(sheet.warnings[0].cause.contains("`Hp < 2` is ignored"));
}

#[test]
fn mistyped_priorities_and_policies_are_refused() {
    for text in ["-1", "1.5", "1,000", "1.000", "high", "COND + COND", "1 + 2", "1 +", "+", "COND - 1", "4294967296"] {
        assert!(text.parse::<Priority>().unwrap_err().to_string().contains("is not a priority"), "{text}");
    }
    assert!("QUEU".parse::<Busy>().unwrap_err().to_string().contains("FRONT_OF_QUEUE"));
}

#[test]
fn policies_ignore_case() {
    let policies = [
        ("", Busy::Cancel),
        ("Cancel", Busy::Cancel),
        (" queue\u{a0}", Busy::Queue),
        ("Front of queue", Busy::FrontOfQueue),
        ("interrupt", Busy::Interrupt),
        ("interrupt_clear_queue", Busy::InterruptClearQueue),
        ("DELETE", Busy::Delete),
    ];
    for (text, policy) in policies {
        assert_eq!((text.parse(), policy.to_string().parse()), (Ok(policy), Ok(policy)));
    }
}

#[test]
fn what_writers_type_has_its_obvious_meaning() {
    let spellings = [
        ("X == 5", "X = 5"),
        ("5 = X", "X = 5"),
        ("X<>+5.", "X != 5"),
        ("X ≠ Ann", "X != Ann"),
        ("5 < X", "X > 5"),
        ("-.5 >= X", "X <= -0.5"),
        ("X\u{a0}≥\u{202f}−2.5", "X >= -2.5"),
        ("–3 ≤ X ≤ - 1", "-3 <= X <= -1"),
        ("9 > Hp >= 2", "2 <= Hp < 9"),
        ("X = TRUE, Y == false, Z != true, ! W", "X, !Y, !Z, !W"),
        ("X<2,5<Y", "X < 2, Y > 5"),
        ("P,\nQ,", "P, Q"),
        ("体力＜5，！会った", "体力 < 5, !会った"),
        ("X = inf, Y = NaN", "X = inf, Y = NaN"),
        (" ", ""),
    ];
    for (typed, meant) in spellings {
        assert_eq!(rule(typed).to_string(), meant);
        assert_eq!(rule(typed), rule(meant));
    }
}

#[test]
fn a_rule_that_cannot_be_read_says_why() {
    let too_large = format!("X < {}", "9".repeat(40));
    let too_long = "P,".repeat(10_001);
    let faults = [
        ("Hp < 2,5", "`Hp < 2,5` has a comma in a number"),
        ("P, 0,5 < Hp", "`0,5 < Hp` has a comma in a number"),
        ("0,5 < Hp < 1,5", "comma in a number"),
        ("Gold > 1,000.5", "comma in a number"),
        ("1 < X > 2", "point the same way"),
        ("1 = X = 2", "point the same way"),
        ("P or Q", "no OR"),
        ("X < 1 || X > 5", "no OR"),
        ("P && Q", "comma between criteria"),
        ("P; Q", "comma between criteria"),
        ("not P", "`!X`"),
        ("X => 5", "the comparisons are"),
        ("X < Y", "with a number"),
        ("X <", "missing"),
        ("!", "missing"),
        ("1 < 2", "no flag"),
        ("!X = 5", "`!=`"),
        ("X < 1e3", "neither a number"),
        ("X < 1.2.3", "neither a number"),
        ("In Danger", "in place of a space"),
        ("_x", "start it with a letter"),
        ("Who = Ann-Marie", "not `-`"),
        (&too_large, "too large"),
        (&too_long, "at most 10000"),
    ];
    for (text, cause) in faults {
        let error = text.parse::<Rule>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn nan_and_values_of_another_type_fail() {
    for text in ["X = 1", "X != 1", "X < 1", "X >= 1", "0 < X < 1"] {
        assert!(!test(text).passes_float(f32::NAN), "{text}");
    }
    assert!(test("X = 0.1").passes_float(0.1) && test("X != 1").passes_float(2.0));
    assert!(!test("!X").passes_float(0.0) && !test("X != Ann").passes_float(0.0));
}

#[test]
fn names_ignore_case_in_any_script() {
    let pairs = [
        ("Größe", "GRÖSSE"),
        ("Здоровье", "зДОРОВЬЕ"),
        ("ΟΔΟΣ", "οδος"),
        ("Café", "CAFE\u{301}"),
        ("İyi", "iyi"),
        ("स्वास्थ्य_2", "स्वास्थ्य_2"),
    ];
    for (one, other) in pairs {
        assert_eq!(name(one), name(other));
        assert_eq!(name(one).as_str(), one);
    }
    assert_ne!(name("Café"), name("Cafe"));
}
