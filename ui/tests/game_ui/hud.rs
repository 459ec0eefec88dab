use leveret_assets::prelude::*;
use leveret_core::prelude::*;
use leveret_systems::input::{Actions, GamepadButton, Key};
use leveret_systems::narrative::WorldNarrative;
use leveret_systems::states::{WorldStates, modes};
use leveret_ui::egui::{Pos2, pos2};
use leveret_ui::{Gui, HudImage, HudText, Text};

use crate::player::{ACCENT, Player, Stats};

#[track_caller]
fn assert_near(place: Pos2, [x, y]: [f32; 2]) {
    assert!(place.distance(pos2(x, y)) < 2.0, "{place} is not near {x}, {y}");
}

#[test]
fn a_game_with_no_ui_leaves_egui_asleep() {
    let mut player = Player::new("children: {hidden: {HudText: Boo, enabled: false}}", &[]);
    assert!(player.resource::<Gui>().output().is_none());
    player.set_enabled("hidden", true);
    assert!(!player.resource::<Gui>().output().unwrap().primitives.is_empty());
    player.set_enabled("hidden", false);
    assert!(player.resource::<Gui>().output().unwrap().primitives.is_empty());
}

#[test]
fn text_sits_at_its_anchor_and_offset_in_its_order_and_stays_in_the_picture() {
    let scene = "
children:
  a: {HudText: over, Hud: {order: 1, offset: [10, 20]}}
  b: {HudText: middle, Hud: {anchor: Center}}
  c: {HudText: corner, Hud: {anchor: BottomRight, offset: [-6, 5000], order: -1}}";
    let mut player = Player::new(scene, &[]);
    assert_eq!(player.texts(), ["corner", "middle", "over"]);
    assert_near(player.find("over").rect.min, [34.0, 44.0]);
    assert_near(player.find("middle").rect.center(), [640.0, 360.0]);
    assert_near(player.find("corner").rect.max, [1250.0, 696.0]);
}

#[test]
fn fields_flags_and_bindings_feed_text_and_bars() {
    let scene = "
Stats: {coins: 3, health: 0.1, mood: Cross}
FlagBundle: {Gold: 7}
children:
  foe: {Stats: {health: 25}}
  line:
    HudText:
      text:
        plain: '{$coins} {$health} {$mood} {$gold} {$key} {$word} {$two} {$unknown}'
        with:
          coins: {Field: Stats.coins}
          health: {Field: Stats.health}
          mood: {Field: Stats.mood}
          gold: {Flag: Gold}
          key: {Binding: jump}
          word: '{$coins}'
          two: 2
  bar: {HudBar: {value: {Field: {name: Stats.health, of: ../foe}}, max: 100, size: [200, 10]}}";
    let mut player = Player::with_files(&[]);
    player.resource::<Actions>().bind("jump", Key::Space).bind("jump", GamepadButton::South);
    let mut player = player.start(scene);
    assert_eq!(player.texts(), ["3 0.1 Cross 7 Space {$coins} 2 {$unknown}"]);
    assert_eq!(player.fills(ACCENT)[0].width(), 50.0);

    let (root, foe) = (player.scene, player.entity("foe"));
    player.get::<Stats>(".").coins = 4;
    player.get::<Stats>("foe").health = 900.0;
    player.world().set_flag(root, "Gold", 8.5_f32);
    player.tap(GamepadButton::South);
    assert_eq!(player.texts(), ["4 0.1 Cross 8.5 Pad A {$coins} 2 {$unknown}"]);
    assert_eq!(player.fills(ACCENT)[0].width(), 200.0);

    player.world().despawn(foe).unwrap();
    player.frames(1);
    assert_eq!((player.fills(ACCENT), player.faults()), (vec![], String::new()));
    player.world().remove::<Stats>(root).unwrap();
    player.frames(3);
    assert_eq!(player.faults().matches("finds no number or text in `Stats.coins`").count(), 1);
}

#[test]
fn plain_words_are_never_a_message_or_a_variant() {
    let scene = "children:
  a: {HudText: leveret-back}
  b: {HudText: {text: 007}}
  c: {HudText: {text: {message: leveret-back}}}";
    let mut player = Player::new(scene, &[]);
    player.world().spawn(HudText::new(Text::from("a\u{7}b {$x}").with("x", f64::NAN)));
    player.frames(1);
    assert_eq!(player.texts(), ["leveret-back", "007", "Back", "ab NaN"]);
}

#[test]
fn an_image_reaches_the_renderer_with_its_text_beside_it() {
    let (mut player, icon) = (Player::with_files(&[]), Handle::new(Texture::from_fn(32, 16, |_, _| [255; 4])));
    player.world().spawn((HudImage::new(icon.clone()), HudText::new("12")));
    player.frames(1);
    assert_near(player.find("12").rect.min, [24.0 + 32.0 + 10.0, 24.0]);
    assert_eq!(player.resource::<Gui>().output().unwrap().images, [icon]);
}

#[test]
fn ui_shows_only_in_its_modes_and_the_nearest_counts() {
    let scene = "
GameModes:
StateMachine: {start: Playing}
children:
  hud:
    ShownIn: Playing
    children: {a: {HudText: playing}, b: {HudText: both, ShownIn: [Playing, Paused]}}";
    let mut player = Player::new(scene, &[]);
    assert_eq!(player.texts(), ["playing", "both"]);
    let root = player.scene;
    player.world().change_state(root, modes::Paused).unwrap();
    player.frames(1);
    assert_eq!(player.texts(), ["both"]);
}

const YARD: &str = "
children:
  eye: {Camera: {vertical_fov: 1.5707963}}
  ahead: {WorldLabel: {text: ahead, offset: [0, 1, 0]}, Transform: {translation: [2, 0, -4]}}
  behind: {WorldLabel: behind, Transform: {translation: [0, 0, 4]}}
  dim: {WorldLabel: {text: dim, range: 10, fade: 4}, Transform: {translation: [0, 0, -9]}}
  gone: {WorldLabel: {text: gone, range: 10}, Transform: {translation: [0, 0, -11]}}
  inset: {Camera: {orthographic_height: 8, priority: 1}, Viewport: {min: [0, 0.5], max: [0.25, 1]}, enabled: false,
    Transform: {translation: [2, 0, 8]}}
  other: {Camera: {priority: 2}, Transform: {rotation: {yaw: 180}}, enabled: false}";

#[test]
fn labels_stand_where_the_camera_sees_them_and_fade_with_distance() {
    let mut player = Player::new(YARD, &[]);
    assert_eq!(player.texts(), ["dim", "ahead"]);
    assert_near(player.find("ahead").rect.center_bottom(), [640.0 + 180.0, 360.0 - 90.0]);
    assert_eq!([player.find("dim").color.a(), player.find("ahead").color.a()], [64, 255]);

    player.set_enabled("other", true);
    assert_eq!(player.texts(), ["behind"]);
    player.get::<Camera>("other").layers = RenderLayers::only(1);
    player.frames(1);
    assert!(player.texts().is_empty());
}

#[test]
fn each_viewport_has_its_own_labels() {
    let mut player = Player::new(YARD, &[]);
    player.set_enabled("inset", true);
    assert_eq!(player.texts(), ["dim", "ahead", "ahead", "behind"]);
    assert_near(player.words()[2].rect.center_bottom(), [160.0, 540.0 - 45.0]);
    // The main camera would show it where the inset is.
    player.get::<Transform>("ahead").translation = Vec3::new(-5.0, -3.0, -4.0);
    player.frames(1);
    assert_eq!(player.texts(), ["dim", "behind"]);
}

#[system(stage = Last)]
mod pan {
    use super::*;

    struct Inputs {
        _camera: Required<Camera>,
    }

    struct Outputs {
        transform: Required<Transform>,
    }

    fn late_update(outputs: &mut Outputs) {
        outputs.transform.translation.x += 1.0;
    }
}

#[test]
fn a_label_does_not_lag_a_camera_that_moves_last() {
    let mut player = Player::with_files(&[]);
    player.game.add_system(pan);
    assert_near(player.start(YARD).find("ahead").rect.center_bottom(), [640.0, 270.0]);
}

#[test]
fn long_words_in_opposite_corners_of_a_narrow_picture_wrap_and_do_not_meet() {
    let [left, right] = ["left ", "right "].map(|word| word.repeat(12).trim().to_owned());
    let scene = format!("children: {{a: {{HudText: {left}}}, b: {{HudText: {right}, Hud: {{anchor: TopRight}}}}}}");
    let mut player = Player::new(&scene, &[]);
    player.resize([360, 640], 1.0);
    assert!(player.find(&left).rect.right() <= player.find(&right).rect.left());
}

#[test]
fn check_names_what_would_show_nothing_or_nonsense() {
    #[derive(Component)]
    #[data(internal)]
    struct Dial {
        #[data(read_only)]
        needle: f32,
    }
    let cases = [
        ("HudBar: {value: Stats.health}", "a.yaml:1:17: HudBar.value: a bar needs a number"),
        ("HudText: {text: {plain: 'Level {$nn}', with: {n: 3}}}", "uses `$nn`, which its `with` does not give"),
        ("MenuItem: {Slider: {value: 50}}", "a slider's `value` must be from its `min` to its `max`"),
        ("MenuItem: {Setting: Volume}", "name the bus"),
        ("MenuItem: {Slider: {}, field: Dial.needle}", "its `field` can only be read"),
        ("MenuItem: Binding", "name the action"),
    ];
    for (yaml, expected) in cases {
        let faults = Player::with_files(&[("a.yaml", yaml)]).world().check_assets().outcome.unwrap_err().to_string();
        assert!(faults.contains(expected), "{faults}");
    }
}
