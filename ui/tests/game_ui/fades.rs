use leveret_core::prelude::*;
use leveret_systems::input::Key;
use leveret_systems::microscenes::{GraphState, GraphStatus};
use leveret_ui::egui::{Color32, Shape};
use leveret_ui::{FadeFinished, ScreenFade, StartFade};

use crate::menus::{SCENE, with_hero};
use crate::player::Player;

#[derive(Resource, Default)]
struct Ends(Vec<f32>);

#[system]
mod note_ends {
    use super::*;

    struct Outputs {
        ends: Res<Ends>,
    }

    fn on_end(outputs: &mut Outputs, end: &FadeFinished) {
        outputs.ends.0.push(end.opacity);
    }
}

/// Whether these words are drawn under the black.
fn is_covered(player: &mut Player, words: &str) -> bool {
    let shapes = Vec::from_iter(player.shapes().into_iter().map(|clipped| clipped.shape));
    let text = shapes.iter().rposition(|shape| matches!(shape, Shape::Text(text) if text.galley.text() == words));
    shapes.iter().position(|shape| matches!(shape, Shape::Rect(rect) if rect.fill == Color32::BLACK)) > text
}

#[test]
fn a_fade_runs_in_a_pause_turns_back_from_where_it_is_and_survives_a_save() {
    let mut player = Player::with_files(&[]);
    player.game.add_system(note_ends).world_mut().insert_resource(Ends::default());
    player.world().time_mut().set_paused(true);
    player.world().send(To::Everyone, StartFade::new(1.0, 2.0));
    player.wait(1.0);
    assert!(player.fills(Color32::from_black_alpha(128))[0].size() == leveret_ui::egui::vec2(1280.0, 720.0));

    player.world().send(To::Everyone, StartFade::new(0.0, 1.0));
    player.wait(0.5);
    let file = player.folder.path().join("fade.save");
    player.game.save(&file).unwrap();
    player.wait(3.0);
    assert_eq!((player.shapes().len(), &player.resource::<Ends>().0[..]), (0, &[0.0][..]));
    player.game.load(&file).unwrap();
    player.wait(0.25);
    assert_eq!(player.resource::<ScreenFade>().opacity, 0.125);
}

#[test]
fn the_node_waits_for_its_fade_while_the_game_is_paused() {
    let scene = "
GameModes:
StateMachine: {start: Paused}
Microscene: [FadeScreen: {seconds: 1, color: '#ff0000'}, Enable: after]
children: {after: {HudText: after, enabled: false}}";
    let mut player = Player::new(scene, &[]);
    player.wait(0.9);
    assert!(player.world().time().is_paused() && !player.sees("after"));
    player.wait(0.2);
    player.frames(3);
    assert!(player.sees("after") && player.fills(Color32::RED).len() == 1);
    assert_eq!(player.get::<GraphStatus>(".").state, GraphState::Finished);
}

#[test]
fn a_fade_covers_menus_and_stops_their_input_only_if_it_is_told_to() {
    let scene = "
resources: {ScreenFade: {opacity: 1}}
children:
  hud: {HudText: score}
  menu: {Menu: , children: {Go: {MenuItem: {Button: [Send: {StartFade: {covers_all: true}}]}}, Stay: {MenuItem: }}}";
    let mut player = Player::new(scene, &[]);
    assert_eq!([is_covered(&mut player, "score"), is_covered(&mut player, "Go")], [true, false]);
    player.tap(Key::Enter);
    player.tap(Key::ArrowDown);
    assert_eq!((is_covered(&mut player, "Go"), player.focus()), (true, "Go".into()));
    player.world().send(To::Everyone, StartFade::new(0.0, 5.0));
    player.tap(Key::ArrowDown);
    assert_eq!(player.focus(), "Stay");
}

#[test]
fn a_prefab_can_start_a_fade() {
    let mut player = Player::new("events: [StartFade: {to: 0.5, seconds: 0}]", &[]);
    assert_eq!(player.resource::<ScreenFade>().opacity, 0.5);
}

#[test]
fn a_player_who_pauses_in_the_dark_can_see_the_menu_and_leave_it() {
    let mut player =
        with_hero(&[]).start(&format!("resources: {{ScreenFade: {{opacity: 1, covers_all: true}}}}{SCENE}"));
    player.tap(Key::Escape);
    player.frames(2);
    assert_eq!((player.mode(), is_covered(&mut player, "Resume")), ("Paused", false));
    player.tap(Key::Enter);
    assert_eq!((player.mode(), player.fills(Color32::BLACK).len()), ("Playing", 1));
}
