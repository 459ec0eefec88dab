//! The ready-made items: settings and bindings.

use leveret_systems::input::{Actions, Axis, GamepadButton, Key, MouseButton};

use crate::menus::with_hero;
use crate::player::Player;

pub const SETTINGS: &str = "
Menu: {title: Settings}
children:
  a: {MenuItem: {Setting: Fullscreen}}
  b: {MenuItem: {Setting: Vsync}}
  c: {MenuItem: {Setting: FrameCap}}
  d: {MenuItem: {Setting: UiScale}}
  e: {MenuItem: {Setting: Subtitles}}
  f: {MenuItem: {Setting: {Volume: master}}}
  g: {MenuItem: {Setting: {Volume: music}}}
  h: {MenuItem: {Setting: RunsMinimised}}
  i: {MenuItem: {Setting: Language}}
";

pub const CONTROLS: &str = "
Menu: {title: Controls, back: [Disable: .]}
children:
  all: {MenuItem: Controls}
  reset: {MenuItem: ResetControls}
";

#[test]
fn settings_change_the_preferences_and_not_the_state() {
    let [mut player, mut idle] = [(); 2].map(|()| Player::new(SETTINGS, &[]));
    player.preferences().frame_cap = Some(75);
    let mut shown = Vec::new();
    for key in [Key::Enter, Key::Enter, Key::D, Key::D, Key::D, Key::A, Key::A, Key::Enter, Key::D] {
        player.tap(key);
        shown.push(player.focus());
        player.tap(Key::S);
        idle.frames(4);
    }
    let expected = [
        "Fullscreen: On",
        "Vertical sync: Off",
        "Frame limit: 90",
        "Interface size: 125%",
        "Subtitles: Off",
        "Volume: 95%",
        "Music: 95%",
        "Run while minimised: On",
        "Language: English",
    ];
    assert_eq!(shown, expected);
    let set = player.preferences().clone();
    assert!(set.fullscreen && !set.vsync && !set.subtitles && set.runs_minimised);
    assert_eq!((set.frame_cap, set.ui_scale, set.volume("master"), set.volume("music")), (Some(90), 1.25, 0.95, 0.95));
    assert_eq!(player.world().state_hash(), idle.world().state_hash());
}

fn bindings(player: &mut Player, action: &str) -> String {
    Vec::from_iter(player.resource::<Actions>().bindings(action).iter().map(String::from)).join(", ")
}

#[test]
fn a_binding_is_changed_cleared_and_reset_and_a_conflict_is_told() {
    let mut player = with_hero(&[]).start(CONTROLS);
    assert_eq!(player.focus(), "Space");
    assert!(player.sees("Jump") && player.sees("S / W") && !player.sees("Menu up"));
    player.tap(Key::Enter);
    assert!(player.sees("Press a button for “Jump”. Escape cancels."));
    player.tap(Key::S);
    assert_eq!(player.focus(), "!: S", "the key is not taken for a move down");
    assert!(player.sees("This is also the button for “Walk”."));
    assert_eq!(bindings(&mut player, "jump"), "S, PadSouth, MouseLeft");

    player.tap(Key::ArrowRight);
    player.tap(Key::Delete);
    player.tap(GamepadButton::Right);
    player.tap(GamepadButton::South);
    player.tap(GamepadButton::East);
    assert_eq!(bindings(&mut player, "jump"), "S, PadEast");
    assert!(player.sees("Controls") && player.preferences().bindings.contains_key("jump"));

    player.click("Reset to defaults");
    assert_eq!(bindings(&mut player, "jump"), "Space, PadSouth, MouseLeft");
}

#[test]
fn an_axis_takes_a_key_for_each_way_and_a_click_can_be_bound() {
    let mut player = with_hero(&[]).start(CONTROLS);
    player.click("S / W");
    player.tap(Key::K);
    assert!(player.sees("Walk: press a button for more, or right. Escape cancels."));
    player.tap(Key::I);
    assert_eq!(player.resource::<Actions>().bindings("walk"), [Axis::buttons(Key::K, Key::I).into()]);
    player.click("Escape");
    player.click("Reset to defaults");
    assert_eq!(player.resource::<Actions>().bindings("pause"), [MouseButton::Left.into()]);
}

#[test]
fn waiting_for_a_button_ends_by_escape_the_other_device_time_or_the_menu_closing() {
    let ways: [fn(&mut Player); 4] = [
        |player| player.tap(Key::Escape),
        |player| player.tap(GamepadButton::East),
        |player| player.wait(9.0),
        |player| [false, true].into_iter().for_each(|is_enabled| player.set_enabled(".", is_enabled)),
    ];
    for way in ways {
        let mut player = with_hero(&[]).start(CONTROLS);
        player.tap(Key::Enter);
        way(&mut player);
        player.frames(2);
        assert!(player.resource::<Actions>().listening().is_none() && player.preferences().bindings.is_empty());
        assert_eq!(player.focus(), "Space");
    }
}

#[test]
fn the_last_button_that_confirms_cannot_be_cleared() {
    let mut player = Player::new("Menu:\nchildren: {row: {MenuItem: {Binding: menu_confirm}}}", &[]);
    player.frames(1);
    (0..3).for_each(|_| player.tap(Key::Delete));
    (0..2).for_each(|_| player.tap(GamepadButton::Right));
    player.tap(GamepadButton::West);
    assert_eq!(bindings(&mut player, "menu_confirm"), "NumpadEnter, PadSouth");
}

#[test]
fn a_misspelt_action_is_told_once() {
    let scene = "Menu:\nchildren: {row: {MenuItem: {Binding: jumb}}}\nHudText: {text: {plain: '{$a}', with: {a: {Binding: wlak}}}}";
    let mut player = with_hero(&[]).start(scene);
    player.frames(3);
    let expected = [("wlak", "walk"), ("jumb", "jump")].map(|(written, meant)| {
        format!("a `Binding` names `{written}`, which is no action of the game's. Did you mean `{meant}`?")
    });
    assert_eq!(player.faults(), expected.join("\n"));
}

#[test]
fn a_bus_has_a_name_in_each_language() {
    let scene = format!("resources: {{Translations: {{default: es, languages: {{es: [es.ftl]}}}}}}{SETTINGS}");
    assert!(Player::new(&scene, &[("es.ftl", "leveret-bus-music = Música")]).sees("Música"));
}
