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
    stage.world().resource::<GameMode>().unwrap().stack().iter().map(|kind| kind.name()).collect()
}

#[test]
fn a_system_runs_only_in_its_mode_and_pausing_stops_time() {
    let mut stage = Stage::new();
    stage.game.add_system(play);
    let root = stage.world().spawn(GameModes::starting_in(Playing));
    assert_eq!(stage.tick(), "play");
    assert_eq!(stage.world().resource::<GameMode>().unwrap().root(), root);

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
