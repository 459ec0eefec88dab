use leveret_assets::prelude::*;
use leveret_core::Random;
use leveret_ui::egui::{Color32, FontDefinitions, Shape};
use leveret_ui::{Font, Gui, Theme};

use crate::player::Player;

const SCENE: &str =
    "resources: {UiTheme: my.theme.yaml}\nchildren: {a: {HudText: iiii}, b: {HudText: WWWW}, c: {HudText: ☃}}";

/// One of egui's fonts, to stand for a game's.
fn font(name: &str) -> Vec<u8> {
    FontDefinitions::default().font_data[name].font.to_vec()
}

#[test]
fn an_edited_theme_shows_and_a_broken_edit_keeps_the_last() {
    let mut player = Player::new(SCENE, &[("my.theme.yaml", "version: 1\ntext: '#ff0000'")]);
    assert_eq!(player.find("iiii").color, Color32::RED);
    player.edit("my.theme.yaml", "\u{feff}text: '#00ff00'\r\ntext_size: 30  \r\n");
    assert_eq!((player.find("iiii").color, player.find("iiii").font.size), (Color32::GREEN, 30.0));
    player.edit("my.theme.yaml", "text_size: 0\nacent: '#000000'");
    let faults = player.faults();
    assert!(faults.contains("my.theme.yaml:1:12") && faults.contains("Did you mean `accent`?"), "{faults}");
    assert_eq!(player.find("iiii").color, Color32::GREEN);

    std::fs::write(player.folder.path().join("new.theme.yaml"), "version: 2").unwrap();
    assert!(player.world().load_now::<Theme>("new.theme.yaml").unwrap_err().to_string().contains("version 2"));
}

#[test]
fn a_games_font_is_used_falls_back_for_what_it_lacks_and_reloads() {
    let player = Player::with_files(&[("my.theme.yaml", "fonts: [mine.ttf]")]);
    std::fs::write(player.folder.path().join("mine.ttf"), font("Hack")).unwrap();
    let mut player = player.start(SCENE);
    let is_monospaced =
        |player: &mut Player| (player.find("iiii").rect.width() - player.find("WWWW").rect.width()).abs() < 1.0;
    assert!(is_monospaced(&mut player));

    player.edit("mine.ttf", font("NotoEmoji-Regular"));
    assert!(!is_monospaced(&mut player));
    let used = player.find("iiii").font;
    let context = player.resource::<Gui>().context();
    assert!(context.fonts_mut(|fonts| fonts.has_glyphs(&used, "iW")));
    assert_eq!(
        context.fonts(|fonts| fonts.definitions().font_data.len()),
        FontDefinitions::default().font_data.len() + 1
    );
    assert_eq!(player.faults(), "");
}

#[test]
fn a_bad_font_is_an_error_that_names_it() {
    let hack = font("Hack");
    let files: [(&[u8], _); 4] = [
        (b"not a font at all", "neither a TrueType nor"),
        (b"wOF2 and more", "web font"),
        (&hack[..hack.len() / 2], "cut short"),
        (&[0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "no outlines"),
    ];
    for (bytes, cause) in files {
        let mut player = Player::with_files(&[]);
        std::fs::write(player.folder.path().join("bad.otf"), bytes).unwrap();
        let error = player.world().load_now::<Font>("bad.otf").unwrap_err().to_string();
        assert!(error.contains("bad.otf") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_damaged_font_is_refused_or_drawn() {
    let player = Player::with_files(&[("my.theme.yaml", "fonts: [mine.ttf]")]);
    std::fs::write(player.folder.path().join("mine.ttf"), font("Hack")).unwrap();
    let (mut player, mut refused) = (player.start(SCENE), 0);
    let mut random: Random = player.world().random().clone();
    for _ in 0..20 {
        let mut bytes = font("Hack");
        // The directory and the small tables come first.
        (0..12).for_each(|_| bytes[random.below(600)] = random.below(256) as u8);
        player.edit("mine.ttf", bytes);
        refused += usize::from(player.faults().contains("mine.ttf"));
        assert!(player.resource::<Gui>().output().is_some());
    }
    assert!((1..20).contains(&refused), "{refused}");
}

#[test]
fn dark_words_over_the_scene_have_a_light_outline() {
    for (text, outline) in [("#201008", 171), ("#ffe0c0", 0)] {
        let mut player = Player::new(SCENE, &[("my.theme.yaml", &format!("text: '{text}'"))]);
        let Shape::Text(first) = player.shapes().remove(0).shape else { panic!("it is no text") };
        assert_eq!(first.fallback_color.to_array(), [outline, outline, outline, 171]);
    }
}
