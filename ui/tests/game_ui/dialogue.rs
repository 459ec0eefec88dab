use leveret_core::prelude::*;
use leveret_systems::input::{GamepadButton, InputEvent, Key};
use leveret_systems::narrative::{Attempt, WorldNarrative};
use leveret_systems::states::{WorldStates, modes};
use leveret_ui::egui::{Color32, pos2};
use leveret_ui::{Anchor, DialogueBox, Hud, HudText};

use crate::menus::{Heard, with_hero};
use crate::player::Player;

pub fn talking(file: &str, script: &str, more: &str, files: &[(&str, &str)]) -> Player {
    let bow = if file.ends_with("ink") { "InkBow" } else { "YarnBow" };
    let scene = format!(
        "{more}
children:
  box: {{DialogueBox: , Subtitles: }}
  pause: {{Menu: {{title: Paused}}, ShownIn: Paused}}
  Ann: {{Fletcher: {{source: {file}}}, {bow}: , Archer: , FlagBundle: {{Gold: 1}}}}"
    );
    let mut player = with_hero(&[&[(file, script)], files].concat()).start(&scene);
    ask(&mut player, "Ann");
    player
}

fn ask(player: &mut Player, who: &str) {
    let archer = player.entity(who);
    assert!(player.world().attempt(archer, &Attempt::default()).is_accepted(), "{}", player.faults());
    player.frames(2);
}

/// The default theme's.
const PANEL: Color32 = Color32::from_rgba_unmultiplied_const(0x16, 0x1b, 0x2a, 240);

const TOLL: &str = "
Halt, and pay the toll of two pennies. # speaker: Ann
* [Pay] Thank you.
* [Run] Come back!
- -> END
";

#[test]
fn an_ink_line_is_typed_then_left_and_a_choice_is_taken_without_a_jump() {
    let mut player = talking("toll.ink", TOLL, "", &[]);
    let line = "Halt, and pay the toll of two pennies.";
    player.wait(0.2);
    assert_eq!((player.find(line).visible.as_str(), player.sees("Ann")), ("Halt, and pay ", true));
    player.tap(Key::Space);
    assert_eq!((player.find(line).visible.as_str(), player.sees("Pay")), (line, false));
    player.tap(Key::Space);
    assert_eq!((player.find(line).visible.as_str(), player.focus().as_str()), (line, "Pay"));
    player.tap(GamepadButton::Down);
    player.tap(GamepadButton::South);
    player.wait(1.0);
    assert_eq!(player.texts(), ["Come back!"]);
    player.feed(InputEvent::Pressed(Key::Space.into()));
    player.frames(5);
    assert_eq!((player.texts().len(), player.resource::<Heard>().jumps), (0, 0));
    player.tap(GamepadButton::South);
    assert_eq!((player.resource::<Heard>().jumps, player.faults()), (1, String::new()));
}

#[test]
fn a_yarn_option_that_is_unavailable_shows_but_cannot_be_picked() {
    let script = "title: Shop\npriority_value: 1\n---\n<<declare $gold = 0>>\nAnn: Pie?\nAnn: Pie?
-> Buy <<if $gold > 5>>\n    Ann: Sold.\n-> Beg\n    Ann: No.\n-> Go\n    Ann: Bye.\n===";
    let mut player = talking("shop.yarn", script, "", &[]);
    player.wait(1.0);
    player.click_at(pos2(5.0, 5.0));
    assert_eq!(player.find("Pie?").visible, "P", "the same line again is typed again");
    player.wait(1.0);
    player.tap(Key::Enter);
    assert_eq!(player.focus(), "Beg");
    assert!(player.find("Buy").color.a() < 200);
    player.click("Buy");
    player.click_at(pos2(5.0, 5.0));
    player.tap(Key::ArrowUp);
    assert_eq!(player.focus(), "Go");
    player.click("Beg");
    player.wait(1.0);
    assert_eq!((player.texts(), player.resource::<Heard>().jumps), (vec!["Ann".into(), "No.".into()], 0));
}

#[test]
fn dialogue_is_shown_as_text() {
    let mut player =
        talking("odd.ink", "leveret-back\n\\{ $gold \\} \\{$gold\\} <b>*bold*</b> [red]x[/red] %s\n-> END", "", &[]);
    player.wait(1.0);
    assert_eq!(player.texts(), ["leveret-back"]);
    player.tap(Key::Enter);
    player.wait(1.0);
    assert_eq!(player.texts(), ["{ $gold } {$gold} <b>*bold*</b> [red]x[/red] %s"]);
}

pub fn long_story() -> String {
    let words = String::from_iter((0..300).map(|index| format!("w{index} ")));
    let choices = String::from_iter((0..30).map(|index| format!("* [choice {index}] took {index}\n")));
    format!("{words}# speaker: Ann\n{choices}- -> END")
}

#[test]
fn every_word_of_a_long_line_and_every_one_of_many_choices_can_be_reached() {
    let mut player = talking("long.ink", &long_story(), "", &[]);
    player.resize([640, 360], 1.0);
    let (mut read, mut pages) = (String::new(), 0);
    while !player.sees("choice 0") {
        player.wait(30.0);
        read += &format!("{} ", player.words().pop().unwrap().visible);
        player.tap(Key::Enter);
        pages += 1;
        assert!(pages < 20);
    }
    assert!(pages > 2 && (0..300).all(|index| read.contains(&format!("w{index} "))), "{read}");

    for index in 0..29 {
        assert_eq!(player.focus(), format!("choice {index}"));
        player.tap(Key::ArrowDown);
    }
    assert!(!player.sees("choice 0"));
    player.tap(Key::Enter);
    player.wait(1.0);
    assert_eq!(player.texts(), ["took 29"]);
}

#[test]
fn a_menu_takes_over_from_a_conversation_which_then_goes_on() {
    let mut player = talking("toll.ink", TOLL, "GameModes:\nStateMachine: {start: Playing}", &[]);
    player.wait(1.0);
    player.tap(Key::Enter);
    player.tap(Key::ArrowDown);
    player.feed(InputEvent::Pressed(Key::Escape.into()));
    player.frames(1);
    assert!(player.resource::<leveret_systems::input::Actions>().pressed("pause"));
    let root = player.scene;
    player.world().change_state(root, modes::Paused).unwrap();
    player.tap(Key::Enter);
    player.tap(Key::Enter);
    assert_eq!(player.texts(), ["Paused"]);
    player.world().remove_state(root).unwrap();
    player.frames(1);
    assert_eq!(player.focus(), "Run");
}

const BARKS: &str = "ID,Priority Value,Flags,How to handle busy,Line,Speaker,Seconds\nHello,1,,QUEUE,Evening.,,2";

#[test]
fn subtitles_name_their_speakers_obey_the_preference_and_take_no_input() {
    let scene = "
children:
  box: {DialogueBox: , Subtitles: {names: {Bo: Old Bo}}}
  Ann: {Fletcher: {source: barks.csv}, SubtitleBow: , Archer: }
  Bo: {Fletcher: {source: bo.ink}, InkBow: , ReadingPace: {seconds: 9}, Archer: }";
    let mut player = with_hero(&[("barks.csv", BARKS), ("bo.ink", "Hm. # speaker: Bo\n-> END")]).start(scene);
    ask(&mut player, "Ann");
    ask(&mut player, "Bo");
    assert_eq!(player.texts(), ["Ann", "Evening.", "Old Bo", "Hm."]);
    assert!(player.find("Hm.").rect.bottom() < player.find("Ann").rect.top());
    player.tap(Key::Space);
    assert_eq!(player.resource::<Heard>().jumps, 1);

    player.preferences().subtitles = false;
    player.frames(1);
    assert!(player.texts().is_empty());
    player.preferences().subtitles = true;
    player.wait(2.0);
    assert_eq!(player.texts(), ["Old Bo", "Hm."]);
}

#[test]
fn a_subtitle_stands_above_the_box_or_else_gives_way() {
    let script = TOLL.replace("* [Run]", "* [Beg]\n* [Sing]\n* [Run]");
    let mut player =
        talking("toll.ink", &script, "Fletcher: {source: barks.csv}\nSubtitleBow:\nArcher:", &[("barks.csv", BARKS)]);
    player.tap(Key::Enter);
    player.tap(Key::Enter);
    ask(&mut player, ".");
    assert!(player.find("Evening.").rect.bottom() < player.find("Ann").rect.top());
    player.preferences().ui_scale = 2.0;
    player.resize([640, 360], 1.0);
    assert!(player.sees("Pay") && !player.sees("Evening."));
}

#[test]
fn a_script_that_waits_keeps_the_input_unless_the_box_lets_it_go() {
    for keeps_input in [true, false] {
        let script = "title: Think\npriority_value: 1\n---\nWell.\n<<wait 2>>\nNo.\n===";
        let mut player = talking("think.yarn", script, "", &[]);
        player.get::<DialogueBox>("box").keeps_input = keeps_input;
        player.wait(1.0);
        player.tap(Key::Space);
        let file = player.folder.path().join("waiting.save");
        player.game.save(&file).unwrap();
        player.game.load(&file).unwrap();
        player.tap(Key::Space);
        assert_eq!((player.texts().len(), player.resource::<Heard>().jumps), (0, u32::from(!keeps_input)));
        player.wait(2.0);
        assert_eq!(player.texts(), ["No."]);
        player.tap(Key::Space);
        player.tap(Key::Space);
        assert_eq!(player.resource::<Heard>().jumps, 1 + u32::from(!keeps_input));
    }
}

#[test]
fn the_game_has_its_input_back_however_a_conversation_is_cut_off() {
    let ways: [fn(&mut Player, Entity); 4] = [
        |player, ann| _ = player.world().despawn(ann),
        |player, _| player.set_enabled("Ann", false),
        |player, _| player.set_enabled("box", false),
        |player, _| player.game.load(player.folder.path().join("before.save")).map(drop).unwrap(),
    ];
    for (way, script) in ways.into_iter().flat_map(|way| [(way, "Well."), (way, "<<wait 9>>")]) {
        let script = format!("title: Think\npriority_value: 1\n---\n{script}\n===");
        let scene = "children: {box: {DialogueBox: }, Ann: {Fletcher: {source: a.yarn}, YarnBow: , Archer: }}";
        let mut player = with_hero(&[("a.yarn", &script)]).start(scene);
        player.game.save(player.folder.path().join("before.save")).unwrap();
        ask(&mut player, "Ann");
        player.tap(Key::W);
        let ann = player.entity("Ann");
        way(&mut player, ann);
        player.frames(1);
        player.tap(Key::W);
        assert_eq!((player.texts().len(), player.resource::<Heard>().frames_walked), (0, 1));
    }
}

#[test]
fn the_box_keeps_clear_of_the_hud_while_it_has_room() {
    let mut player = talking("long.ink", &long_story(), "", &[]);
    for (words, anchor) in [("health of the hero", Anchor::BottomLeft), ("aim", Anchor::Top), ("+", Anchor::Center)] {
        player.world().spawn((HudText::new(words), Hud::at(anchor, Vec2::ZERO)));
    }
    while !player.sees("choice 0") {
        player.tap(Key::Enter);
    }
    let is_clear = |player: &mut Player| {
        let panel = player.fills(PANEL)[0].union(player.find("Ann").rect);
        ["health of the hero", "aim"].map(|words| !player.find(words).rect.intersects(panel))
    };
    for size in [[1280, 720], [640, 360], [360, 640]] {
        player.resize(size, 1.0);
        assert_eq!(is_clear(&mut player), [true; 2], "{size:?}");
    }
    player.preferences().ui_scale = 2.0;
    player.resize([640, 360], 1.0);
    assert!(is_clear(&mut player) != [true; 2] && player.sees("choice 0"));
}

#[test]
fn a_translated_line_has_the_flags_of_the_messages_that_it_names() {
    let words = "toll = You have { purse }.\npurse = { $Gold } gold";
    let more = "resources: {Translations: {default: en, languages: {en: [en.ftl]}}}";
    let mut player = talking("toll.ink", "Pay. # message: toll\n-> END", more, &[("en.ftl", words)]);
    assert_eq!((player.texts(), player.faults()), (vec!["You have 1 gold.".into()], String::new()));
}

#[test]
fn a_save_made_at_a_question_asks_it_again() {
    let mut player = talking("toll.ink", TOLL, "", &[]);
    (0..2).for_each(|_| player.tap(Key::Enter));
    let file = player.folder.path().join("asked.save");
    player.game.save(&file).unwrap();
    for (choice, answer) in [("Pay", "Thank you."), ("Run", "Come back!")] {
        player.game.load(&file).unwrap();
        player.frames(2);
        player.click(choice);
        assert_eq!(player.texts(), [answer]);
    }
}
