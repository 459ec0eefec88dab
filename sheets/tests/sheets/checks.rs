use leveret_sheets::{FlagTypes, Rule};

fn near_duplicates(rules: &[&str]) -> Vec<String> {
    let mut types = FlagTypes::default();
    rules.iter().for_each(|rule| types.admit(&mut rule.parse().unwrap()).unwrap());
    types.near_duplicates()
}

#[test]
fn an_empty_range_can_never_pass() {
    let never = |text: &str| text.parse::<Rule>().unwrap().never_passes();
    assert_eq!(never("P, 5 < X < 2").unwrap(), "`5 < X < 2` can never pass: no number is in that range");
    for text in ["2 > X > 5", "2 < X <= 2", "2 <= X < 2", "16777216 < X < 16777218"] {
        assert!(never(text).is_some(), "{text}");
    }
    for text in ["", "2 <= X <= 2", "0 < X < 0.001", "X > 5", "X < -5", "X != 1"] {
        assert_eq!(never(text), None, "{text}");
    }
}

#[test]
fn slips_of_the_keys_are_near_duplicates() {
    let slips = [
        ["InDanger", "In_Danger"],
        ["Health", "Helth"],
        ["Health", "Haelth"],
        ["Health", "Heelth"],
        ["Enemy", "Enemys"],
        ["Door_1", "Door1"],
        ["Здоровье", "Здаровье"],
    ];
    for pair in slips {
        let found = near_duplicates(&pair);
        assert!(found.len() == 1 && pair.iter().all(|name| found[0].contains(name)), "{pair:?}: {found:?}");
    }
    assert_eq!(
        near_duplicates(&["Who = Marcus", "Who = Markus", "Foe = Marcos"]),
        ["the symbols `Marcus` and `Markus` of `Who` are nearly the same: is one misspelt?"]
    );
}

#[test]
fn series_and_short_names_are_not() {
    let names = "Door, Door1, Door2, Door12, TrueA, TrueB, TrueB_1, gate_a, gate_b, Lever, LeverB, Hp, Mp, Hurt, Hunt";
    assert_eq!(near_duplicates(&[names]), [""; 0]);
}
