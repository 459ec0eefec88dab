//! The game's modes.

use leveret_systems::states::modes::*;

use crate::probes::say;
use crate::stage::*;

#[system(run_if = in_mode::<Playing>)]
mod play {
    use super::*;

    fn update(cx: &mut Context) {
        say(cx, "play");
    }
}

fn mode(stage: &mut Stage) -> Vec<&'static str> {
    stage.world().resource::<CurrentMode>().unwrap().stack().iter().map(|kind| kind.name()).collect()
}

#[test]
fn a_system_runs_only_in_its_mode_and_pausing_stops_time() {
    let mut stage = Stage::new();
    stage.game.add_system(play);
    let root = stage.world().spawn(GameModes::starting_in(Playing));
    assert_eq!(stage.tick(), "play");
    assert_eq!(stage.world().resource::<CurrentMode>().unwrap().root(), root);

    stage.world().send(root, ControlMachine::change_to::<Paused>());
    stage.tick();
    let paused_at = stage.world().time().elapsed();
    stage.world().change_state(root, Paused).unwrap();
    stage.world().remove_state(root).unwrap();
    assert_eq!((stage.tick(), mode(&mut stage)), (String::new(), vec!["Playing", "Paused"]));
    stage.tick();
    assert_eq!(stage.world().time().elapsed(), paused_at);

    stage.world().remove_state(root).unwrap();
    assert_eq!(stage.ticks(), ["play", "play"]);
    assert!(stage.world().time().elapsed() > paused_at);

    stage.world().despawn(root).unwrap();
    assert_eq!((stage.tick(), mode(&mut stage)), (String::new(), vec![]));
}

#[test]
fn a_scene_sets_up_the_modes_and_a_graph_moves_through_them() {
    let mut stage = Stage::new();
    stage.spawn(
        "GameModes:\nStateMachine: {start: Title}\n\
         Microscene: [ChangeMode: {Loading: {then: Playing}}, WaitForMode: Playing, Print: go, Wait: 0.25, RemoveMode]",
    );
    stage.tick();
    assert_eq!(mode(&mut stage), ["Title", "Loading"]);
    stage.save_and_load();
    assert_eq!((stage.tick(), mode(&mut stage)), ("go".into(), vec!["Title", "Playing"]));
    stage.tick();
    assert_eq!(mode(&mut stage), ["Title"]);
}

#[test]
fn loading_lasts_until_the_files_have_arrived() {
    let mut stage = Stage::new();
    stage.write(
        "level.yaml",
        &format!("children: {{{}}}", String::from_iter((0..2000).map(|rock| format!("rock{rock}: , ")))),
    );
    stage.world().assets().set_background(true);
    stage.world().spawn(GameModes::starting_in(Loading::then(Playing)));
    stage.game.settle().unwrap();
    let level = stage.world().assets().load::<Prefab>("level.yaml");
    while mode(&mut stage) == ["Loading"] {
        stage.tick();
    }
    assert_eq!((level.is_ready(), mode(&mut stage)), (true, vec!["Playing"]));
}

#[test]
fn a_node_after_a_change_of_mode_sees_it() {
    let mut stage = Stage::new();
    let graph = "Microscene: [ChangeMode: Paused, WaitForMode: Playing, Print: resumed, ClearModes]";
    let root = stage.spawn(&format!("GameModes:\nStateMachine: {{start: Playing}}\n{graph}"));
    assert_eq!(stage.ticks(), ["", "", ""]);
    // However briefly.
    stage.world().remove_state(root).unwrap();
    stage.world().change_state(root, Title).unwrap();
    assert_eq!(stage.tick(), "resumed");
    assert_eq!(mode(&mut stage), [""; 0]);
}

#[test]
fn time_goes_on_once_a_cached_pause_is_cleared_however_often_it_was_added() {
    let mut stage = Stage::new();
    let root = stage.spawn("GameModes:\nStateMachine: {cache: true, states: [Playing, Paused], start: Paused}");
    stage.world().change_state(root, Paused).unwrap();
    stage.tick();
    assert!(stage.world().time().is_paused());
    stage.world().clear_states(root).unwrap();
    stage.tick();
    assert!(!stage.world().time().is_paused());
}

#[test]
fn a_press_in_a_pause_counts_only_for_a_node_that_asks() {
    use leveret_systems::input::{Actions, InputEvent, Key};
    let mut stage = Stage::new();
    stage.world().resource_mut::<Actions>().unwrap().bind("use", Key::E);
    stage.spawn("GameModes:\nStateMachine: {start: Paused}\nMicroscene: [WaitForAction: use, Print: door]");
    stage.spawn("Microscene: [WaitForAction: {action: use, while_paused: true}, Print: menu]");
    stage.ticks::<2>();
    stage.world().resource_mut::<Actions>().unwrap().feed(InputEvent::Pressed(Key::E.into()));
    assert_eq!(stage.ticks(), ["menu", ""]);
}
