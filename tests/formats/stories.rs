//! Sheets, Ink, Yarn and narrative-only saves.

use std::fs;
use std::path::Path;

use leveret::prelude::*;
use leveret::systems::narrative::{Arrow, Busy, Delivery, Quiver, ScriptValue, Word, YarnBow};

use crate::first;
use crate::game::{Play, first_game, new_game};

/// The ID, priority, number of criteria, busy policy, cool-down and uses.
type Terms = (String, u32, usize, Busy, Option<f32>, Option<u32>);

fn terms(game: &mut Game, file: &str) -> Vec<Terms> {
    let quiver = game.asset::<Quiver>(file).get().unwrap();
    assert!(quiver.faults().is_empty() && quiver.warnings().is_empty(), "{file}: {:?}", quiver.warnings());
    let terms = |it: &Arrow| {
        (it.id().as_str().to_owned(), it.priority(), it.rule().criteria().len(), it.busy(), it.cooldown(), it.uses())
    };
    quiver.arrows().iter().map(terms).collect()
}

#[test]
fn a_sheet_gives_the_same_arrows_in_each_of_its_forms() {
    let mut game = first_game();
    let expected = [
        ("Hurt".into(), 4, 2, Busy::Queue, None, Some(1)),
        ("Hello".into(), 1, 1, Busy::Queue, None, None),
        ("Rain".into(), 5, 2, Busy::Interrupt, Some(30.0), None),
        ("Idle".into(), 0, 1, Busy::Cancel, None, None),
    ];
    for file in ["story/barks.csv", "story/barks.tsv", "story/barks.xlsx"] {
        assert_eq!(terms(&mut game, file), expected, "{file}");
        let quiver = game.asset::<Quiver>(file).get().unwrap();
        assert_eq!(quiver.arrows()[0].cells()[..3], ["Help, I am \"hurt\"!", "Ann", "1"], "{file}");
    }
}

#[test]
fn a_sheets_rules_choose_its_lines() {
    let mut game = first_game();
    let barks = game.asset::<Quiver>("story/barks.csv");
    let mut archer = Archer::default();
    archer.discard = false;
    let ann = game.world_mut().spawn((Name::new("ann"), Fletcher::new(barks), SubtitleBow, archer));
    let cases = [
        ("Greet", 0.0, false, "Evening."),
        ("Greet", 5.5, false, "Evening."),
        ("Greet", 5.0, false, "Help, I am \"hurt\"!"),
        // That had only one use.
        ("Greet", 5.0, false, "Evening."),
        ("Idle", 5.0, true, "Hm."),
        ("Idle", 5.0, false, "It pours."),
        // That is cooling down.
        ("Idle", 5.0, false, "Hm."),
    ];
    for (concept, hp, dry, line) in cases {
        let attempt = Attempt::default().with("Concept", concept).with("Hp", hp as f32).with("Dry", dry);
        assert_eq!(game.world_mut().attempt(ann, &attempt), Delivery::Sent);
        assert_eq!(game.line("ann"), Some(line));
        game.tell("ann", NextLine);
    }
}

#[test]
fn ink_tags_and_a_project_give_an_arrow_that_plays() {
    let mut game = first_game();
    assert_eq!(terms(&mut game, "story/road.inkproject"), [("toll".into(), 2, 1, Busy::Queue, Some(30.0), Some(2))]);
    game.open_scene("village.yaml");
    game.tell("village/bo", Attempt::default());
    let line = game.the::<Dialogue>("village/bo").line.as_ref().unwrap();
    assert_eq!((line.name.as_deref(), line.text.as_str()), (Some("Bo"), "A new face."));
    assert_eq!(game.world().flag(game.entity("village"), "Met"), Some(true.into()));
}

#[test]
fn yarn_headers_and_a_project_give_an_arrow_that_plays() {
    let mut game = first_game();
    let crossing = |id: &str| [(id.to_owned(), 3, 1, Busy::FrontOfQueue, Some(10.0), Some(4))];
    assert_eq!(terms(&mut game, "story/river.yarnproject"), crossing("river_Crossing"));
    assert_eq!(terms(&mut game, "story/ferry.yarn"), crossing("ferry_Crossing"));
    game.open_scene("village.yaml");
    game.tell("village/cy", Attempt::default());
    game.tell("village/cy", NextLine);
    let line = game.the::<Dialogue>("village/cy").line.as_ref().unwrap();
    assert_eq!((line.name.as_deref(), line.text.as_str()), (Some("Cy"), "Mind the swell."));
    assert_eq!((line.markup[0].name.as_str(), &line.text[line.markup[0].range.clone()]), ("wave", "swell"));
    assert!(line.tags.contains(&"calm".into()));
}

/// It was made while Ann said one line and had another queued, and Bo and Cy were talking.
pub fn check_save(assets: &Path, save: &Path) {
    let mut game = new_game(assets);
    game.open_scene("village.yaml");
    let [village, ann, cy] = ["village", "village/ann", "village/cy"].map(|path| game.entity(path));
    let world = game.world_mut();
    world.set_flag(village, "Gold", 99);
    world.set_flag(village, "Season", "Winter");
    world.load_narrative(village, &fs::read(save).unwrap()).unwrap();
    game.play(1);

    let world = game.world_mut();
    let flags = ["Gold", "Met", "Season"].map(|name| world.flag(ann, name).unwrap());
    assert_eq!(flags, [5.into(), true.into(), Word::new("Spring").into()]);
    let mut held = Vec::from_iter(world.held_arrows(ann).iter().map(|arrow| arrow.id.as_str().to_owned()));
    held.sort();
    assert_eq!(held, ["Hello", "Idle", "Rain"]);
    let variables = &world.get::<YarnBow>(cy).unwrap().variables;
    assert_eq!(Vec::from_iter(variables.values().filter_map(ScriptValue::as_number)), [1.0]);

    // Given all their arrows again, one is used up and one is still cooling down.
    world.restart_archer(ann);
    world.attempt(ann, &Attempt::default().with("Concept", "Greet"));
    world.restart_archer(cy);
    assert_eq!(world.attempt(cy, &Attempt::default()), Delivery::NothingFits);
    assert_eq!(game.line("village/ann"), Some("Evening."));
}

#[test]
fn a_narrative_save_brings_back_flags_archers_and_bows() {
    check_save(&first("assets"), &first("village.story"));
}
