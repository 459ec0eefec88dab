//! Every screen, at every size.

use leveret_core::prelude::*;
use leveret_systems::input::Key;
use leveret_ui::egui::{Pos2, Rect, vec2};
use leveret_ui::{DialogueBox, Gui, Hud, HudBar, HudText, Menu, MenuControl, MenuItem, StartFade, Subtitles};

use crate::controls::{CONTROLS, SETTINGS};
use crate::dialogue::{long_story, talking};
use crate::menus::{paused, with_hero};
use crate::player::Player;

/// Each with the display's scale and the player's.
const SIZES: [([u32; 2], f32, f32); 7] = [
    ([640, 360], 1.0, 1.0),
    ([640, 360], 1.0, 2.0),
    ([1280, 720], 1.0, 2.0),
    ([3840, 2160], 2.0, 1.0),
    ([3440, 1440], 1.0, 1.0),
    ([360, 640], 1.0, 2.0),
    ([1080, 1920], 3.0, 1.0),
];

fn screens() -> [Player; 4] {
    let mut choices = talking("long.ink", &long_story(), "", &[]);
    while !choices.sees("choice 0") {
        choices.tap(Key::Enter);
    }
    [paused(), with_hero(&[]).start(SETTINGS), with_hero(&[]).start(CONTROLS), choices]
}

#[test]
fn words_stay_in_the_picture_apart_and_legible_with_the_focus_in_sight() {
    for mut player in screens() {
        player.tap(Key::ArrowUp);
        for (size, display, scale) in SIZES {
            player.preferences().ui_scale = scale;
            player.resize(size, display);
            let (words, picture) =
                (player.words(), Rect::from_min_size(Pos2::ZERO, vec2(size[0] as f32, size[1] as f32)));
            assert_ne!(player.focus(), "", "{size:?} at {scale}");
            let whole = Vec::from_iter(words.iter().filter(|words| words.visible == words.text));
            for (index, one) in whole.iter().enumerate() {
                assert!(picture.contains_rect(one.rect), "{size:?} at {scale}: {one:?}");
                assert!(one.font.size >= 8.0, "{size:?} at {scale}: {one:?}");
                let over =
                    whole[..index].iter().find(|other| other.rect.shrink(one.rect.height() / 4.0).intersects(one.rect));
                assert!(over.is_none(), "{size:?} at {scale}: {one:?} is on {over:?}");
            }
        }
    }
}

#[test]
fn no_size_or_scale_is_too_odd_to_draw() {
    for (index, mut player) in screens().into_iter().enumerate() {
        // Huge letters are slow to make, so only the screen with the fewest has them.
        let huge = (index == 0).then_some(([16_000, 9000], 1e30));
        for (size, scale) in [([1, 1], 1.0), ([3, 4000], f32::NAN), ([4000, 2], -1.0)].into_iter().chain(huge) {
            player.preferences().ui_scale = scale;
            player.resize(size, 1.0);
            player.tap(Key::ArrowDown);
            assert!(!player.resource::<Gui>().output().unwrap().primitives.is_empty());
        }
    }
}

#[test]
fn text_follows_the_window_the_display_and_the_players_scale() {
    let pixels = |theme: &str, size, display, scale| {
        let mut player = Player::new(&format!("resources: {{UiTheme: {theme}}}\nHudText: a"), &[]);
        player.preferences().ui_scale = scale;
        player.resize(size, display);
        (player.find("a").font.size * display).round()
    };
    assert_eq!(pixels("{}", [1280, 720], 1.0, 1.0), 24.0);
    assert_eq!(pixels("{}", [720, 1280], 1.0, 1.0), 24.0);
    assert_eq!(pixels("{}", [3840, 2160], 2.0, 1.0), 72.0);
    assert_eq!(pixels("{}", [1280, 720], 1.0, 1.5), 36.0);
    assert_eq!(pixels("{}", [640, 360], 1.0, 1.0), 17.0);
    assert_eq!(pixels("{}", [1280, 720], 2.0, 1.0), 34.0);
    assert_eq!(pixels("{grows_with_window: false}", [3840, 2160], 1.5, 1.0), 36.0);
}

#[test]
fn wild_numbers_from_code_leave_the_box_and_menus_workable() {
    let mut player = talking("a.ink", "- (top) Hm.\n+ [Again] -> top", "", &[]);
    player.resize([480, 300], 1.0);
    for wild in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -5.0, 1e30] {
        player.get::<DialogueBox>("box").width = wild;
        player.get::<Subtitles>("box").raise = wild;
        let (mut text, mut bar, mut menu) = (HudText::new("a"), HudBar::new(wild, wild), Menu::new("b"));
        (text.size, bar.size, menu.width, menu.offset) = (Some(wild), Vec2::splat(wild), Some(wild), Vec2::splat(wild));
        let world = player.world();
        world.send(To::Everyone, StartFade::new(wild, wild));
        let hud = [world.spawn((text, Hud::at(Default::default(), Vec2::splat(wild)))), world.spawn(bar)];
        (0..3).for_each(|_| player.tap(Key::Enter));
        assert!(player.resource::<Gui>().output().is_some());

        let world = player.world();
        let menu = world.spawn(menu);
        let slider = MenuControl::Slider { value: wild, min: wild, max: wild, step: wild };
        for control in [slider, MenuControl::Choice { options: Vec::new(), selected: 9 }, MenuControl::Toggle(false)] {
            world.spawn_child(menu, MenuItem::new("c", control)).unwrap();
        }
        player.frames(1);
        for key in [Key::D, Key::S, Key::D, Key::S, Key::D] {
            player.tap(key);
        }
        assert!(player.resource::<Gui>().output().is_some());
        let is_on = |(_, item): (_, &MenuItem)| matches!(item.control, MenuControl::Toggle(true));
        assert!(player.world().query::<&MenuItem>().any(is_on), "{wild}");
        hud.into_iter().chain([menu]).for_each(|entity| player.world().despawn(entity).unwrap());
    }
}
