use crate::{clean, corpus, run, run_on};

const DOOR: (&str, &str) = (
    "door.ink",
    "VAR hp = 9\nA door. Hp {hp}. # flags: hp > 0\n* [Knock] Nobody comes.\n* [Leave] You leave.\n- The end.\n-> END\n",
);

const CAMP: (&str, &str) = (
    "camp.yarn",
    "title: Hurt\nflags: concept = hurt\n---\nAnn: Ow.\n<<shake hard>>\n<<wait 30>>\n<<then help>>\n===\n\
     title: Help\nflags: concept = help\nhow_to_handle_busy: QUEUE\n---\nBo: Coming.\n===\n\
     title: Aside\n---\nQuiet.\n-> Sleep <<if false>>\n-> Watch\n    Stars.\n===\n",
);

#[test]
fn a_story_takes_its_choices_from_standard_input() {
    let expected = "A door. Hp 9.\n  1. Knock\n  2. Leave\nYou leave.\nThe end.\n";
    assert_eq!(clean(run(DOOR, "--play", "2\r\n")), expected);
}

#[test]
fn it_ends_cleanly_with_its_input() {
    assert!(clean(run(DOOR, "--play", "")).ends_with("  2. Leave\n"));
}

#[test]
fn a_choice_that_is_not_offered_is_asked_for_again() {
    let (code, out, errors) = run(CAMP, "--play --start Aside", "0\n1\n3\nx\n2");
    assert_eq!((code, out.as_str()), (0, "Quiet.\n  1. Sleep (unavailable)\n  2. Watch\nStars.\n"));
    assert_eq!(errors.lines().count(), 4, "{errors}");
}

#[test]
fn flags_reach_the_story_and_must_fit_its_rule() {
    assert!(clean(run(DOOR, "--play --set Hp=3", "1\n")).starts_with("A door. Hp 3."));
    let (code, _, errors) = run(DOOR, "--play --set Hp=0", "");
    assert!(code == 1 && errors.contains("fails `hp > 0`"), "{errors}");
}

#[test]
fn commands_are_shown_and_follow_ups_played() {
    for flags in ["", "--start Hurt", "--start CAMP_HURT", "--set concept=hurt"] {
        let out = clean(run(CAMP, &format!("--play --partitions concept {flags}"), ""));
        assert_eq!(out, "Ann: Ow.\n<<shake hard>>\nBo: Coming.\n", "{flags}");
    }
}

#[test]
fn plain_yarn_begins_at_start() {
    assert_eq!(
        clean(run(("a.yarn", "title: B\n---\nNo.\n===\ntitle: Start\n---\nYes.\n===\n"), "--play", "")),
        "Yes.\n"
    );
}

#[test]
fn what_cannot_be_played_exits_with_1() {
    let outcomes = [
        (run(("a.yarn", "title: B\n---\nNo.\n===\n"), "--play", ""), "--start"),
        (run(DOOR, "--play --start window", ""), "`window`"),
        (run(CAMP, "--play", ""), "--partitions"),
        (run(("a.csv", "ID\nA"), "--play", ""), "--set"),
    ];
    for ((code, _, errors), named) in outcomes {
        assert!(code == 1 && errors.contains(named), "{errors}");
    }
}

#[test]
fn the_seed_decides_what_is_random() {
    let roll =
        |seed: u32| clean(run(("a.ink", "{RANDOM(1, 1000000)}\n-> END\n"), &format!("--play --seed {seed}"), ""));
    assert_eq!(roll(1), roll(1));
    assert_ne!(roll(1), roll(2));
}

#[test]
#[ignore = "needs the corpus"]
fn the_intercept_plays_to_its_end() {
    let out = clean(run_on(&corpus("ink/TheIntercept.ink"), "--play", &"1\n".repeat(1000)));
    assert!(out.lines().count() > 86 && !out.lines().last().unwrap().starts_with("  "), "{out}");
}
