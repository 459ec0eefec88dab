use leveret_assets::prelude::*;
use leveret_core::prelude::*;
use leveret_systems::input::{Actions, GamepadButton, InputEvent, Key, MouseButton, Stick};
use leveret_systems::states::{WorldStates, modes};
use leveret_ui::egui::{self, Event, vec2};
use leveret_ui::{Gui, MenuUsed, QuitChosen, WorkMenu};

use crate::player::{Mood, Player, Stats};

#[derive(Event)]
struct Ring {
    times: u32,
}

#[derive(Resource, Default)]
pub struct Heard {
    rings: u32,
    pub jumps: u32,
    pub frames_walked: u32,
    quits: u32,
}

#[system]
mod listen {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
    }

    struct Outputs {
        heard: Res<Heard>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.heard.jumps += u32::from(inputs.actions.pressed("jump") || inputs.actions.held("jump"));
        outputs.heard.frames_walked += u32::from(inputs.actions.axis("walk") != 0.0);
    }

    fn on_ring(outputs: &mut Outputs, ring: &Ring) {
        outputs.heard.rings += ring.times;
    }

    fn on_quit(outputs: &mut Outputs, _: &QuitChosen) {
        outputs.heard.quits += 1;
    }
}

#[derive(Resource, Default)]
#[data(transient)]
struct Uses(Vec<MenuUsed>);

#[system]
mod note_uses {
    use super::*;

    struct Inputs {
        _root: Required<Stats>,
    }

    struct Outputs {
        uses: Res<Uses>,
    }

    fn on_used(outputs: &mut Outputs, used: &MenuUsed) {
        outputs.uses.0.push(*used);
    }
}

/// A game whose hero jumps with all that confirms in a menu.
pub fn with_hero(files: &[(&str, &str)]) -> Player {
    let mut player = Player::with_files(files);
    player.game.add_system(listen).add_system(note_uses);
    player.world().insert_resource(Heard::default());
    player.world().insert_resource(Uses::default());
    let actions = player.resource::<Actions>();
    actions.bind("jump", Key::Space).bind("jump", GamepadButton::South).bind("jump", MouseButton::Left);
    actions.bind("walk", leveret_systems::input::Axis::buttons(Key::S, Key::W)).bind("pause", Key::Escape);
    player
}

pub const SCENE: &str = "
GameModes:
StateMachine: {start: Playing}
Stats: {coins: 2}
children:
  pause:
    ShownIn: Paused
    Menu: {title: Paused, back: [RemoveMode]}
    children:
      Resume: {MenuItem: {Button: [RemoveMode]}}
      Load: {MenuItem: {Button: [Quit], available: false}}
      Ring: {MenuItem: {Button: [Send: {Ring: {times: 2}}], hint: It is loud.}}
      Secret: {MenuItem: , enabled: false}
      Options:
        MenuItem:
        Menu:
        children:
          Hero: {MenuItem: Heading}
          Hardy: {MenuItem: {Toggle: false, field: Stats.is_hardy}}
          Coins: {MenuItem: {Slider: {max: 10, step: 1}, field: Stats.coins}}
          Mood: {MenuItem: {Choice: {options: [calm, cross, merry]}, field: Stats.mood}}
          Speed: {MenuItem: {Slider: }}
          Shake: {MenuItem: {Toggle: true, preference: shake}}
          back: {MenuItem: Back}
      Leave: {MenuItem: {Button: [SetMode: Title, Quit]}}
  opener:
    Microscene:
      entry: loop
      steps:
        loop: {stack: Repeat, nodes: [WaitForAction: pause, ChangeMode: Paused, WaitForMode: Playing]}
";

pub fn paused() -> Player {
    let mut player = with_hero(&[]).start(SCENE);
    assert!(player.texts().is_empty());
    player.tap(Key::Escape);
    player.frames(2);
    assert_eq!(player.mode(), "Paused");
    player
}

#[test]
fn the_focus_skips_what_is_unavailable_and_goes_round() {
    let mut player = paused();
    assert_eq!(player.texts(), ["Paused", "Resume", "Load", "Ring", "Options", "Leave"]);
    assert_eq!(player.focus(), "Resume");
    player.tap(Key::ArrowDown);
    assert_eq!((player.focus(), player.sees("It is loud.")), ("Ring".into(), true));
    player.tap(Key::Enter);
    assert_eq!(player.resource::<Heard>().rings, 2);
    player.tap(GamepadButton::Up);
    player.tap(Key::W);
    assert_eq!(player.focus(), "Leave");
    player.tap(GamepadButton::South);
    assert_eq!((player.mode(), player.resource::<Heard>().quits), ("Title", 1));
    assert!(!player.world().time().is_paused() && player.texts().is_empty());
    assert_eq!(player.faults(), "");
}

#[test]
fn a_held_stick_repeats_after_a_delay_and_stops_at_the_end() {
    let mut player = paused();
    player.feed(InputEvent::StickMoved(0, Stick::Left, Vec2::NEG_Y));
    let focus = [1, 20, 6, 60].map(|frames| {
        player.frames(frames);
        player.focus()
    });
    assert_eq!(focus, ["Ring", "Ring", "Options", "Leave"]);
}

#[test]
fn what_works_a_menu_never_reaches_the_hero_even_if_it_is_held_as_the_menu_closes() {
    let mut player = paused();
    player.tap(Key::S);
    player.click("Ring");
    player.tap(Key::W);
    player.feed(InputEvent::Pressed(Key::Space.into()));
    player.frames(10);
    assert_eq!(player.mode(), "Playing");
    let heard = player.resource::<Heard>();
    assert_eq!((heard.rings, heard.jumps, heard.frames_walked), (2, 0, 0));

    player.feed(InputEvent::Released(Key::Space.into()));
    player.tap(Key::Space);
    assert_eq!(player.resource::<Heard>().jumps, 1);
}

#[test]
fn a_menu_frees_the_cursor_and_gives_the_input_back_when_it_is_despawned() {
    let mut player = with_hero(&[]).start("children: {menu: {Menu: {passes: [walk]}}}");
    player.resource::<Actions>().capture_cursor(true);
    player.tap(Key::Space);
    player.tap(Key::W);
    assert!(!player.resource::<Actions>().captures_cursor());
    let menu = player.entity("menu");
    player.world().despawn(menu).unwrap();
    player.frames(1);
    player.tap(Key::Space);
    assert!(player.resource::<Actions>().captures_cursor());
    assert_eq!((player.resource::<Heard>().jumps, player.resource::<Heard>().frames_walked), (1, 1));
}

#[test]
fn back_leaves_a_submenu_where_it_was_entered_and_then_the_menu() {
    let mut player = paused();
    player.click("Options");
    assert_eq!((player.texts()[0].as_str(), player.focus()), ("Options", "Hardy: Off".into()));
    player.tap(GamepadButton::East);
    assert_eq!(player.focus(), "Options");
    player.tap(Key::Enter);
    player.click("Back");
    player.tap(Key::Escape);
    player.frames(5);
    assert_eq!((player.mode(), player.faults()), ("Playing", String::new()));
}

#[test]
fn a_menu_that_shows_again_starts_from_the_top() {
    let mut player = paused();
    let root = player.scene;
    player.click("Options");
    player.world().remove_state(root).unwrap();
    player.frames(1);
    player.world().change_state(root, modes::Paused).unwrap();
    player.frames(2);
    assert_eq!(player.focus(), "Resume");

    player.click("Options");
    player.set_enabled("pause", false);
    player.set_enabled("pause", true);
    assert_eq!(player.focus(), "Resume");
}

#[test]
fn toggles_sliders_and_choices_read_and_write_their_fields() {
    let mut player = paused();
    player.click("Options");
    for key in [Key::Enter, Key::S, Key::D, Key::D, Key::S, Key::A, Key::S, Key::D, Key::D, Key::D] {
        player.tap(key);
    }
    assert_eq!(player.focus(), "Speed: 0.3");
    let stats = Stats { coins: 4, is_hardy: true, mood: Mood::Merry, ..Stats::default() };
    assert_eq!(*player.get::<Stats>("."), stats);
    let last = *player.resource::<Uses>().0.last().unwrap();
    assert_eq!((last.entity, last.work), (player.entity("pause/Options/Speed"), WorkMenu::Set(0.3)));

    player.get::<Stats>(".").mood = Mood::Cross;
    player.click("Shake");
    assert_eq!((player.sees("cross"), player.preferences().bool("shake")), (true, Some(false)));
    assert_eq!(player.faults(), "");
}

#[test]
fn the_mouse_hovers_clicks_and_drags_but_not_through_a_window() {
    let mut player = paused();
    let ring = player.find("Ring").rect.center();
    player.mouse(Event::PointerMoved(ring));
    assert_eq!(player.focus(), "Ring");
    player.tap(Key::ArrowDown);
    assert_eq!(player.focus(), "Options", "a mouse at rest leaves the focus alone");
    player.click("Load");
    assert_eq!((player.focus(), player.resource::<Heard>().quits), ("Options".into(), 0));

    let press = Event::PointerButton {
        pos: ring,
        button: egui::PointerButton::Primary,
        pressed: true,
        modifiers: Default::default(),
    };
    for event in [Event::PointerMoved(ring), Event::PointerMoved(ring), press, Event::PointerGone] {
        player.mouse(event);
        egui::Window::new("tool")
            .fixed_pos(ring - vec2(20.0, 20.0))
            .show(player.resource::<Gui>().context(), |ui| ui.label("wide"));
    }
    player.mouse_button(ring, false);
    player.frames(2);
    assert_eq!(player.resource::<Heard>().rings, 0);

    player.click("Options");
    let knob = player.find("2").rect.left_center() - vec2(120.0, 0.0);
    player.mouse_button(knob, true);
    player.mouse(Event::PointerMoved(knob + vec2(500.0, 200.0)));
    player.mouse_button(knob, false);
    player.mouse(Event::PointerMoved(knob));
    assert_eq!(player.get::<Stats>(".").coins, 10);
    let calm = player.find("calm").rect.center();
    player.click_at(calm - vec2(100.0, 0.0));
    assert_eq!(player.get::<Stats>(".").mood, Mood::Merry);
}

#[test]
fn a_long_menu_scrolls_with_the_focus_and_the_wheel() {
    let items = String::from_iter((0..40).map(|index| format!("  item {index}: {{MenuItem: }}\n")));
    let mut player = Player::new(&format!("Menu:\nchildren:\n{items}"), &[]);
    assert!(!player.sees("item 39"));
    player.tap(Key::ArrowUp);
    assert_eq!((player.focus(), player.sees("item 0")), ("item 39".into(), false));
    player.mouse(Event::PointerMoved(egui::pos2(640.0, 360.0)));
    player.wheel(100.0);
    assert!(player.sees("item 0") && !player.sees("item 39"));
}

#[test]
fn picks_that_no_player_could_make_are_refused_with_the_reason() {
    let mut player = paused();
    let picks = [
        ("pause/Load", WorkMenu::Press, "it is not available"),
        ("pause/Options/Coins", WorkMenu::Set(9.0), "the menu that shows is `/scene/pause`"),
        ("pause/Ring", WorkMenu::Set(f32::NAN), "it holds no value"),
    ];
    for (path, work, cause) in picks {
        let entity = player.entity(path);
        player.resource::<Actions>().pick(entity, work);
        player.frames(1);
        assert!(player.faults().contains(cause), "{path}");
    }
    assert_eq!((player.get::<Stats>(".").coins, player.resource::<Heard>().quits), (2, 0));
}

#[test]
fn items_that_make_no_sense_do_not_load() {
    let items = "children:
  a: {MenuItem: {Slider: {min: 2}}}
  b: {MenuItem: {Choice: {options: [x], selected: 1}}}
  c: {MenuItem: {field: Stats.coins}}
  d: {MenuItem: {Toggle: true, field: Stats.coin}}";
    let error = Player::with_files(&[("bad.yaml", items)]).world().load_now::<Prefab>("bad.yaml").unwrap_err();
    let lines = Vec::from_iter(error.faults().iter().filter_map(|fault| fault.line()));
    assert_eq!(lines, [2, 3, 4, 5], "{error}");
}

#[test]
fn a_save_made_in_a_submenu_opens_there() {
    let mut player = paused();
    player.click("Options");
    player.click("Hardy");
    let file = player.folder.path().join("game.save");
    player.game.save(&file).unwrap();
    let mut later = with_hero(&[]);
    std::fs::copy(player.folder.path().join("scene.yaml"), later.folder.path().join("scene.yaml")).unwrap();
    later.game.load(&file).unwrap();
    later.frames(2);
    assert_eq!(later.focus(), "Hardy: On");
}

#[test]
fn devices_sizes_and_scales_leave_no_trace_in_the_state() {
    let [mut by_mouse, mut by_pad] = [paused(), paused()];
    by_mouse.frames(1);
    by_pad.preferences().ui_scale = 1.5;
    by_pad.resize([500, 900], 2.0);
    // A click takes three frames, and picks in the last.
    by_mouse.frames(3);
    by_mouse.click("Options");
    by_mouse.click("Hardy");
    by_mouse.click("Shake");
    for button in [GamepadButton::Down, GamepadButton::Down, GamepadButton::South] {
        by_pad.tap(button);
    }
    by_pad.frames(1);
    by_pad.tap(GamepadButton::South);
    by_pad.frames(3);
    assert!(by_pad.get::<Stats>(".").is_hardy);
    assert_eq!(by_mouse.world().state_hash(), by_pad.world().state_hash());
}

#[test]
fn a_button_that_can_do_nothing_says_why() {
    let scene = "
Menu:
children:
  Done: {MenuItem: {Button: [Close]}}
  Back: {MenuItem: Back}
  More: {MenuItem: , children: {Less: {MenuItem: }}}";
    let mut player = Player::new(scene, &[]);
    player.tap(Key::Escape);
    assert_eq!(player.faults(), "");
    for (button, cause) in [("Done", "`Close` is for submenus"), ("Back", "has no `back`"), ("More", "but no `Menu`")] {
        player.click(button);
        let faults = player.faults();
        assert!(faults.contains(cause), "{faults}");
    }
}

#[test]
fn a_submenu_stays_open_through_an_edit_and_gives_way_when_it_is_gone() {
    let mut player = paused();
    player.click("Options");
    player.edit(
        "scene.yaml",
        SCENE.replace("Speed:", "Pace:").replace("Menu:\n        children", "Menu: {width: 700}\n        children"),
    );
    assert!(player.sees("Pace") && !player.sees("Speed"));
    let [options, pause] = ["pause/Options", "pause"].map(|path| player.entity(path));
    player.world().despawn(options).unwrap();
    player.frames(1);
    assert_eq!(player.focus(), "Leave");
    player.world().despawn(pause).unwrap();
    player.frames(1);
    player.tap(Key::Space);
    assert_eq!((player.resource::<Heard>().jumps, player.faults()), (1, String::new()));
}
