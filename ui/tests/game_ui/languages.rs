use leveret_assets::prelude::*;
use leveret_systems::input::Key;
use leveret_ui::{Messages, Text, Translator};

use crate::dialogue::talking;
use crate::player::{Player, Stats};

const TRANSLATIONS: &str =
    "resources: {Translations: {default: en, languages: {en: [en.ftl], pt: [pt.ftl], pt-BR: [br.ftl], pl: [pl.ftl]}}}";

const EN: &str = "
-inn = The Lantern
bus = bus
    .many = buses
tea = tea
rain = rain at { -inn }
hello = Hello, { $name }!
weight = { NUMBER($kilos, minimumFractionDigits: 1, maximumFractionDigits: 1) } kg
coins = { $count ->
    [one] one coin
   *[other] { $count } coins
}
";
const PT: &str = "
leveret-language-name = Português
leveret-back = Voltar
leveret-button-space = Espaço
bus = autocarro
tea = chá
";
const PL: &str = "coins = { $count ->\n [one] moneta\n [few] { $count } monety\n *[many] { $count } monet\n}";
const FILES: [(&str, &str); 4] = [("en.ftl", EN), ("pt.ftl", PT), ("br.ftl", "bus = ônibus"), ("pl.ftl", PL)];

fn translated(scene: &str) -> Player {
    Player::new(&format!("{TRANSLATIONS}\n{scene}"), &FILES)
}

fn say(player: &mut Player, language: &str, text: Text) -> String {
    player.preferences().language = language.into();
    player.frames(1);
    player.resource::<Translator>().translate(&text)
}

#[test]
fn a_message_comes_from_the_nearest_language_that_has_it() {
    let mut player = translated("");
    let cases = [
        ("pt-BR", ["ônibus", "chá", "Voltar"]),
        ("pt_BR.UTF-8", ["ônibus", "chá", "Voltar"]),
        ("pt", ["autocarro", "chá", "Voltar"]),
        ("pt-PT", ["autocarro", "chá", "Voltar"]),
        ("fi", ["bus", "tea", "Back"]),
        ("", ["bus", "tea", "Back"]),
        ("no tag!", ["bus", "tea", "Back"]),
    ];
    for (language, words) in cases {
        assert_eq!(["bus", "tea", "leveret-back"].map(|id| say(&mut player, language, Text::message(id))), words);
        assert_eq!(say(&mut player, language, Text::message("rain")), "rain at The Lantern");
    }
    assert_eq!(say(&mut player, "en-GB", Text::message("bus.many")), "buses");
}

#[test]
fn plurals_follow_the_language_and_any_number_can_be_shown() {
    let mut player = translated("");
    let mut coins = |language, count: f64| say(&mut player, language, Text::message("coins").with("count", count));
    assert_eq!([1.0, 3.0, 5.0].map(|count| coins("pl", count)), ["moneta", "3 monety", "5 monet"]);
    assert_eq!([1.0, -0.0, 2.0 / 3.0].map(|count| coins("en", count)), ["one coin", "0 coins", "0.667 coins"]);
    assert_eq!(
        [f64::NAN, f64::INFINITY, 1e300].map(|count| coins("en", count)),
        ["NaN coins", "inf coins", "1e300 coins"]
    );
    let weights = [2.0, 2.26].map(|kilos| say(&mut player, "en", Text::message("weight").with("kilos", kilos)));
    assert_eq!(weights, ["2.0 kg", "2.3 kg"]);
}

#[test]
fn a_value_stays_text_and_has_no_marks_around_it() {
    let mut player = translated("Stats:\nHudText: {text: {message: hello, with: {name: {Field: Stats.name}}}}");
    player.get::<Stats>(".").name = "{ tea } { $name } <b>".into();
    player.frames(1);
    assert_eq!(player.texts(), ["Hello, { tea } { $name } <b>!"]);
}

#[test]
fn the_player_picks_a_language_by_its_own_name_and_the_frameworks_words_follow() {
    let mut player = translated(
        "Menu:
children:
  a: {MenuItem: {Setting: Language}}
  b: {MenuItem: Back}
  c: {MenuItem: {label: {plain: '{$key}', with: {key: {Binding: jump}}}}}",
    );
    player.resource::<leveret_systems::input::Actions>().bind("jump", Key::Space);
    player.tap(Key::D);
    assert_eq!(player.focus(), "Language: pl");
    player.tap(Key::D);
    assert_eq!(player.texts(), ["Language", "Português", "Voltar", "Espaço"]);
    assert_eq!(player.preferences().language, "pt");
}

#[test]
fn an_edit_shows_a_broken_one_is_placed_and_a_missing_message_is_told_once() {
    let mut player =
        translated("children: {a: {HudText: {text: {message: tea}}}, b: {HudText: {text: {message: cake}}}}");
    player.frames(3);
    assert_eq!(
        (player.texts(), player.faults().matches("no message `cake`").count()),
        (vec!["tea".into(), "cake".into()], 1)
    );
    let utf16 =
        "\u{feff}tea = green tea  \r\ncake =\r\n    seed\r\n    cake\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    player.edit("en.ftl", Vec::from_iter(utf16));
    assert_eq!(player.texts(), ["green tea", "seed\ncake"]);

    player.edit("en.ftl", "tea = é { $x\n\ncake = a\ncake = b\nodd = { SHOUT(1) }\n");
    let faults = player.faults();
    for fault in [
        "en.ftl:1:13: Expected",
        "en.ftl:4:1: `cake` is given twice; the first is on line 3",
        "en.ftl:5:1: there is no function `SHOUT`",
    ] {
        assert!(faults.contains(fault), "{faults}");
    }
    assert!(player.sees("green tea"));
}

#[test]
fn files_beyond_the_limits_are_refused() {
    let nested = |depth| format!("ok = 1\ndeep = {}1{}", "{".repeat(depth), "}".repeat(depth));
    let files = [
        (nested(100_000), "2:1: a message has over 200 brackets"),
        (nested(200), "2:1: it is nested over 16 deep"),
        (format!("a = {{ 1{} ->\n *[one] x\n}}", "0".repeat(30)), "1:1: a number has over 15 digits"),
    ];
    for (text, fault) in files {
        let error = Player::with_files(&[("big.ftl", &text)]).world().load_now::<Messages>("big.ftl").unwrap_err();
        assert!(error.to_string().contains(fault), "{error}");
    }
}

#[test]
fn a_mangled_file_is_refused_or_shown() {
    let mut player = translated("HudText: {text: {message: coins, with: {count: 2}}}");
    let (mut random, mut refused) = (player.world().random().clone(), 0);
    let pieces = ["{", "}", "é", "\"\\", "\\u", "\n", "[", "*", "(", "-", ".", " ", "{ coins }", "\"", "\t", "\r"];
    for _ in 0..200 {
        let mut text = EN.to_owned();
        for _ in 0..3 {
            let at = text.floor_char_boundary(random.below(text.len()));
            text.insert_str(at, pieces[random.below(pieces.len())]);
        }
        player.edit("en.ftl", &text);
        let faults = player.faults();
        assert!(!faults.contains("panic"), "{text}: {faults}");
        refused += usize::from(faults.contains("en.ftl:"));
    }
    assert!((20..200).contains(&refused), "{refused}");
}

#[test]
fn a_tag_has_a_line_translated_with_flags_for_its_variables() {
    let files = [FILES[0], FILES[1], FILES[2], ("pl.ftl", "purse = Masz { $gold }.\npay = Zapłać")];
    let script = "You have one. # message: purse\n* [Pay # message: pay]\n* [Run]\n- -> END";
    let mut player = talking("toll.ink", script, TRANSLATIONS, &files);
    player.wait(1.0);
    player.tap(Key::Enter);
    assert_eq!(player.texts(), ["You have one.", "Pay", "Run"]);
    player.preferences().language = "pl".into();
    player.frames(1);
    assert_eq!(
        (player.texts(), player.faults()),
        (vec!["Masz 1.".into(), "Zapłać".into(), "Run".into()], String::new())
    );
}

#[test]
fn checking_finds_missing_messages_values_and_translations() {
    let scene = format!(
        "{TRANSLATIONS}
children:
  a: {{HudText: {{text: {{message: tee}}}}}}
  b: {{MenuItem: {{Choice: {{options: [message: coins, {{plain: x, with: {{y: {{Message: cake}}}}}}]}}}}}}
  c: {{WorldLabel: {{text: {{message: hello, with: {{name: Ann}}}}}}}}"
    );
    let files = [FILES[0], FILES[1], ("br.ftl", "\nbus = { -inn }"), FILES[3], ("scene.yaml", &scene)];
    let checked = Player::with_files(&files).world().check_assets();
    let errors = checked.outcome.unwrap_err();
    let expected = [
        "scene.yaml: `~/a`: there is no message `tee` in `en`. Did you mean `tea`?",
        "en.ftl:9:1: `coins` uses `$count`, which a text that shows it does not give",
        "pl.ftl:1:1: `coins` uses `$count`",
        "`~/b`: there is no message `cake`",
        "br.ftl:2:1: `bus` names `-inn`, which is not in `pt-BR`",
    ];
    assert!(expected.iter().all(|fault| errors.to_string().contains(fault)), "{errors}");
    assert_eq!(errors.faults().len(), expected.len(), "{errors}");
    assert!(
        checked.warnings[1].starts_with("the language `pt-BR` lacks `bus.many`, `coins`, `hello`, `leveret-conflict`"),
        "{:?}",
        checked.warnings
    );
}

#[test]
fn a_broken_file_is_one_fault_and_not_one_for_each_of_its_messages() {
    let hud = ("hud.yaml", "HudText: {text: {message: tea}}");
    let files = [("en.ftl", "tea = {"), FILES[1], FILES[2], FILES[3], ("scene.yaml", TRANSLATIONS), hud];
    let errors = Player::with_files(&files).world().check_assets().outcome.unwrap_err();
    assert_eq!((errors.faults().len(), errors.faults()[0].file()), (1, "en.ftl"), "{errors}");
    assert!(Player::with_files(&[hud]).world().check_assets().outcome.is_err());
}

#[test]
fn a_translators_slips_come_with_their_remedies() {
    let cases = [
        ("a = one\n\ttwo", "en.ftl:2:1: ", "Indent with plain spaces"),
        ("a: one", "en.ftl:1:2: ", "Write `id = words`"),
        ("a = { $n ->\n  [one] x\n  [other] y\n}", "en.ftl:4:1: ", "Put `*` before one"),
        ("a = :-}", "en.ftl:1:7: ", "To show a brace"),
        ("a =\nb = x", "en.ftl:1:1: ", "leave it out"),
    ];
    for (file, place, remedy) in cases {
        let faults = Player::with_files(&[("en.ftl", file)]).world().check_assets().outcome.unwrap_err().to_string();
        assert!(faults.starts_with(place) && faults.contains(remedy), "{faults}");
    }
}
