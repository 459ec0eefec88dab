//! Ink that its compiler would misread, left to itself.

use leveret_systems::narrative::*;

use crate::theatre::{Theatre, assert_refused};

const KNOTS: &str =
    "\n== home\nhome.\n-> END\n== nap\nZzz.\n->->\n== function yes()\n~ return(true)\nVAR n = 2\n== far\n-> END\n";

#[track_caller]
fn told(text: &str, picks: &[usize]) -> String {
    Theatre::new(InkBow::default(), &[("tale.ink", &format!("{text}{KNOTS}"))]).play("tale", picks).join(" / ")
}

#[test]
fn a_divert_carries_on_the_line_that_it_is_on() {
    assert_eq!(told("* Walk -> home", &[0]), "-> Walk / Walk home.");
    assert_eq!(told("* Walk[.] back -> home", &[0]), "-> Walk. / Walk back home.");
    assert_eq!(told("* [Walk] I go -> home", &[0]), "-> Walk / I go home.");
    assert_eq!(told("* [Walk] I go.\n  -> home", &[0]), "-> Walk / I go. / home.");
    assert_eq!(told("At last,-> home", &[]), "At last, home.");
}

#[test]
fn tunnels_and_threads_may_follow_text_and_choices() {
    assert_eq!(told("* Rest -> nap -> home", &[0]), "-> Rest / Rest Zzz. / home.");
    assert_eq!(told("* [Rest] -> nap ->\n  Up.\n- -> END", &[0]), "-> Rest / Zzz. / Up.");
    assert_eq!(told("Tired. -> nap -> home", &[]), "Tired. Zzz. / home.");
    assert_eq!(told("-> inn -> home\n== inn\n* Go ->->", &[0]), "-> Go / Go home.");
    assert_eq!(told("* Hum <- tune\n- -> END\n== tune\nla.\n-> DONE", &[0]), "-> Hum / Hum la.");
}

#[test]
fn a_choice_may_have_its_text_under_its_label_or_conditions() {
    let text = "* {n > 5}\n  [Fly]\n* (row)\n  Row[.] on\n* {n > 1}\n  {yes()}\nSwim\n- -> END";
    assert_eq!(told(text, &[0]), "-> Row. / -> Swim / Row on");
    assert_eq!(told("Hm.\n* {n > 1} ->\n  No choice.\n- -> END", &[]), "Hm. / No choice.");
}

#[test]
fn a_gather_may_have_a_choice_logic_or_nothing_on_its_line() {
    assert_eq!(told("- * Row[.] on\n- ~ n = 7\n{n}", &[0]), "-> Row. / Row on / 7");
    assert_eq!(
        told("- (top) Hi.\n* Row[.] on\n{n > 1: far|near}\n-\nBye.", &[0]),
        "Hi. / -> Row. / Row on / far / Bye."
    );
    assert_eq!(told("- (top) Hi.\n* [Row]\n* [Swim]\n- -> last\n- (last) Bye.", &[0]), "Hi. / -> Row / -> Swim / Bye.");
}

#[test]
fn branches_are_found_however_they_are_spaced() {
    assert_eq!(told("{n > 1:\nMany.\n-else :\nFew.\n}", &[]), "Many.");
    assert_eq!(told("{n:\n// How many?\n\n- 1: One.\n- 2: Two.\n}", &[]), "Two.");
    assert_eq!(told("{n > 5:\nMany.\n- else: ~ n = 9\n}\n{n}", &[]), "9");
    assert_eq!(told("* {not yes()} [Fly]\n* {n > 1 && yes()} [Row]\n- Bye.", &[0]), "-> Row / Bye.");
}

#[test]
fn a_variable_may_start_with_list_items() {
    let text = "LIST Kit = oar,\n  (map) = 3, net\n  VAR one = (oar)\nVAR two = (map, net)\nVAR full = Kit.net\n\
        {one}; {two}; {full}; {Kit}; {LIST_VALUE(two)}";
    assert_eq!(told(text, &[]), "oar; map, net; net; map; 4");
}

#[test]
fn escapes_work_in_choices_and_before_arrows() {
    assert_eq!(told("Dock \\-> sea\n* Berth \\#1\n- -> END", &[0]), "Dock -> sea / -> Berth #1 / Berth #1");
}

#[test]
fn what_would_be_misread_is_refused_at_its_line() {
    let refused = [
        ("{true or true and false}", "add brackets"),
        ("* {true || true && false} Row", "add brackets"),
        ("~ temp n = 2 * (3 + 4) / 4", "add brackets"),
        ("{true: {8 / 7 mod 4}}", "add brackets"),
        ("== inn(cost, ref gold)", "only a function"),
        ("* [] Row", "offers no text"),
        ("* * Swim", "skips this one's level"),
    ];
    for (line, cause) in refused {
        let text = format!("* Row -> END\n* * * Dive -> END\n{line}\n");
        assert_refused(&[("tale.ink", &text)], "tale.ink:3:", cause);
    }
    let text = "{(2 * 7) / 4} {8 / 2 * 3} {2 * 3 + 8 / 4} {false and true or true} {this or that and more|no}";
    assert_eq!(told(text, &[]), "3 12 8 true this or that and more");
}
