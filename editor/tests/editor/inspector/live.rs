//! State machines and particle emitters.

use egui::{PointerButton, vec2};

use leveret_editor::{Editor, Tab};
use leveret_systems::particles::{ParticleEmitter, ParticleState};
use leveret_systems::states::{GameStates, State, StateMachine, Variables, WorldStates};

use super::inspecting;
use crate::rig::Rig;

#[derive(State)]
struct Graze {
    #[data(default = 1.5)]
    appetite: f32,
}

impl State for Graze {}

#[derive(State)]
struct Bolt {
    speed: f32,
}

impl State for Bolt {}

#[test]
fn a_machine_shows_its_stack_and_its_variables_are_edited() {
    let hare =
        "{StateMachine: {mode: Stack, states: [Graze], start: Graze}, Variables: {alarmed: false, home: [1, 0, 2]}}";
    let (mut rig, hare) = inspecting(hare, |game| _ = game.add_state::<Graze>().add_state::<Bolt>());
    rig.press_widget("Add to States");
    rig.choose("New Kind", "Bolt");
    rig.press_widget("Add");
    assert!(rig.component::<StateMachine>(hare).states[1].get::<Bolt>().is_some());

    rig.control(Editor::play);
    rig.frames(1);
    rig.world().change_state(hare, Bolt { speed: 9.0 }).unwrap();
    rig.frames(2);
    assert!(rig.widget("Bolt").rect().top() < rig.widget("Graze").rect().top());
    assert_eq!(rig.text_of("Speed"), "9");

    rig.press_widget("Items alarmed");
    rig.press_widget("Add to Items");
    rig.enter("New Name", "lives");
    rig.choose("New Items kind", "Integer");
    rig.enter("New Items", "3");
    rig.press_widget("Add");
    rig.picture("inspector-machine");
    let variables = rig.component::<Variables>(hare);
    assert_eq!((variables.get("alarmed"), variables.get("lives")), (Some(true), Some(3_i64)));
}

const FIRE: &str = "
children:
  camera: {Camera: , Transform: {translation: [0, 1, 4]}}
  fire:
    ParticleEmitter:
      rate: 120
      size_over_life: [0.7, 1, 0.2]
      color_over_life: {0: '#ffd08000', 0.15: '#ffa84090', 0.6: '#f0501060', 1: '#80100000'}
    children:
      sparks: {ParticleEmitter: {rate: 0, bursts: [9], lifetime: 0.05, despawn_when_done: true}}
";

fn particles(rig: &Rig, path: &str) -> usize {
    rig.component::<ParticleState>(rig.find(path)).particles().len()
}

#[test]
fn the_selected_emitter_runs_while_the_game_is_stopped() {
    let mut rig = Rig::new(FIRE);
    rig.frames(2);
    assert_eq!(particles(&rig, "fire"), 0);
    rig.inspect("fire", Tab::Inspector);
    assert_eq!((particles(&rig, "fire") > 0, particles(&rig, "fire/sparks")), (true, 9));
    rig.enter("Max particles", "5");
    assert_eq!(particles(&rig, "fire"), 5);
    rig.press_widget("Preview");
    assert_eq!(particles(&rig, "fire"), 0);

    rig.press_widget("Preview");
    rig.inspect("fire/sparks", Tab::Inspector);
    let counts = Vec::from_iter((0..40).map(|_| (rig.frames(1), particles(&rig, "fire/sparks")).1));
    assert!(counts.windows(2).any(|pair| pair == [0, 9]), "an effect that ends is not shown again: {counts:?}");
}

#[test]
fn a_preview_leaves_nothing_in_the_game() {
    let hash = |previews: bool| {
        let mut rig = Rig::new(FIRE);
        let selection = previews.then(|| rig.find("fire"));
        rig.desk().select(selection);
        for control in [Editor::play, Editor::pause, Editor::play] {
            rig.frames(3);
            rig.control(control);
        }
        rig.frames(1);
        let played = rig.world().state_hash();
        rig.control(Editor::pause);
        rig.frames(2);
        rig.control(Editor::stop).unwrap();
        rig.desk().select([]);
        rig.frames(1);
        (played, rig.world().state_hash())
    };
    assert_eq!(hash(true), hash(false));
}

#[test]
fn the_keys_of_curves_and_gradients_are_dragged_added_and_removed() {
    let mut rig = Rig::new(FIRE);
    let fire = rig.inspect("fire", Tab::Inspector);
    rig.picture("inspector-emitter-top");
    rig.scroll_to("Softness");
    let key = rig.scroll_to("Size over life key 1").center();
    rig.drag(PointerButton::Primary, key, key + vec2(-30.0, -10.0));
    let (place, size) = rig.component::<ParticleEmitter>(fire).size_over_life.keys[1];
    assert!((0.2..0.45).contains(&place) && size > 1.2, "{place} {size}");

    // A key stops at its neighbour.
    rig.slide("Color over life key 1", 150.0);
    rig.widget("Color over life key 3").click_secondary();
    rig.frames(2);
    let places =
        |rig: &Rig| Vec::from_iter(rig.component::<ParticleEmitter>(fire).color_over_life.keys.iter().map(|key| key.0));
    assert_eq!(places(&rig), [0.0, 0.6, 0.6]);
    rig.frames(40);
    (0..2).for_each(|_| rig.widget("Color over life").click());
    rig.frames(2);
    assert_eq!(places(&rig), [0.0, 0.5, 0.6, 0.6]);
    rig.press_widget("Row Color over life");
    rig.enter("Color over life Keys 1 0", "0.9");
    assert_eq!(places(&rig), [0.0, 0.6, 0.6, 0.9]);
    rig.picture("inspector-emitter");
}
