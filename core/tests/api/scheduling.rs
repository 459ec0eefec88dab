//! The order of systems, and that they really overlap.

use std::sync::{Condvar, Mutex};
use std::time::Duration;

use rayon::prelude::*;

use super::*;

#[system]
pub mod note {
    use super::*;

    pub struct Outputs<const LETTER: char> {
        log: Res<Log>,
    }

    fn update<const LETTER: char>(outputs: &mut Outputs<LETTER>) {
        outputs.log.0.push(LETTER.into());
    }
}

#[test]
fn conflicting_systems_run_by_stage_then_constraint_then_registration() {
    let mut game = game();
    game.add_system(note::<'a'>().in_stage(Stage::Last))
        .add_system(note::<'b'>().after(|| note::<'d'>().in_stage(Stage::Gameplay)));
    game.add_system(note::<'c'>).add_system(note::<'d'>).add_system(note::<'e'>().in_stage(Stage::Input));
    game.add_system(note::<'f'>().before(note::<'a'>).after(note::<'z'>));
    assert_eq!(logged(&mut game).concat(), "ecdbfa");
}

#[test]
fn a_system_that_asks_to_run_before_another_leaves_the_rest_in_their_order() {
    let mut game = game();
    game.add_system(note::<'a'>).add_system(note::<'b'>).add_system(note::<'c'>).add_system(note::<'d'>);
    game.add_system(note::<'e'>).add_system(note::<'f'>().before(note::<'b'>).after(note::<'e'>));
    assert_eq!(logged(&mut game).concat(), "aefbcd");
}

#[derive(Resource)]
struct Playing(bool);

#[system(run_if = |playing: &Playing| playing.0)]
mod play {
    use super::*;

    pub struct Outputs {
        count: Required<Count>,
    }

    fn update(outputs: &mut Outputs) {
        outputs.count.0 += 1;
    }

    fn on_poke(outputs: &mut Outputs, poke: &Poke) {
        outputs.count.0 += poke.0;
    }
}

#[system(before = play)]
mod toggle {
    use super::*;

    pub struct Outputs {
        playing: Res<Playing>,
    }

    fn update(outputs: &mut Outputs) {
        outputs.playing.0 ^= true;
    }
}

#[test]
fn a_run_condition_sees_writes_from_earlier_in_the_phase_and_gates_events() {
    let mut game = game();
    game.add_system(play).add_system(toggle).world_mut().insert_resource(Playing(false));
    let entity = game.world_mut().spawn(Count(0));
    let counts = [(); 3].map(|()| {
        game.world_mut().send(entity, Poke(10));
        frame(&mut game);
        count(&game, entity)
    });
    assert_eq!(counts, [1, 11, 12]);
}

#[system]
mod breed {
    use super::*;

    fn update(world: &mut World) {
        let line = format!("{} entities", world.len());
        world.resource_mut::<Log>().unwrap().0.push(line);
        world.spawn(Count(0));
    }
}

#[test]
fn an_exclusive_system_runs_between_its_neighbours_and_its_changes_show_at_once() {
    let mut game = game();
    game.add_system(note::<'a'>).add_system(breed).add_system(note::<'b'>).add_system(play);
    game.world_mut().insert_resource(Playing(true));
    assert_eq!(logged(&mut game), ["a", "0 entities", "b"]);
    assert!(game.world().query::<&Count>().map(|(_, count)| count.0).eq([1]));
}

/// Lets nobody past until two have arrived, which one thread alone can never do.
#[derive(Resource, Default)]
struct Meeting(#[data(skip)] (Mutex<u32>, Condvar));

#[system]
mod meet {
    use super::*;

    pub struct Inputs {
        meeting: Res<Meeting>,
    }

    pub struct Outputs<T: Component> {
        _own: Required<T>,
    }

    fn update(inputs: &Inputs) {
        let (arrived, changed) = &inputs.meeting.0;
        *arrived.lock().unwrap() += 1;
        changed.notify_all();
        // The limit only turns a hang into a failure.
        let wait =
            changed.wait_timeout_while(arrived.lock().unwrap(), Duration::from_secs(120), |arrived| *arrived < 2);
        assert_eq!(*wait.unwrap().0, 2, "nobody else came");
    }
}

#[test]
fn systems_that_do_not_conflict_overlap_even_across_stages() {
    let mut game = game();
    game.add_system(meet::<Team>().in_stage(Stage::First)).add_system(meet::<Count>().in_stage(Stage::Last));
    game.world_mut().insert_resource(Meeting::default());
    game.world_mut().spawn((Team(0), Count(0)));
    assert_eq!(game.frame(Duration::ZERO), Ok(()));
}

#[test]
fn one_system_is_split_across_threads() {
    let mut game = game();
    game.add_system(meet::<Team>).world_mut().insert_resource(Meeting::default());
    game.world_mut().spawn_batch([Team(0), Team(1)]);
    assert_eq!(game.frame(Duration::ZERO), Ok(()));
}

#[system]
mod nest {
    use super::*;

    pub struct Outputs {
        count: Required<Count>,
    }

    fn update(outputs: &mut Outputs) {
        outputs.count.0 +=
            (0..8u32).into_par_iter().inspect(|_| std::thread::sleep(Duration::from_micros(50))).count() as u32;
    }
}

#[test]
fn a_handler_can_use_rayon_itself() {
    // More threads than jobs, so that some take parts of a handler first and are invited to help while they wait.
    let mut game = Game::with_settings(Settings::default().with_threads(8).with_stress(true));
    game.add_system(nest).world_mut().spawn_batch([Count(0), Count(0)]);
    (0..300).for_each(|_| frame(&mut game));
    assert!(game.world().query::<&Count>().all(|(_, count)| count.0 == 2_400));
}

#[test]
fn games_of_different_sizes_share_a_thread() {
    for threads in [3, 1, 8, 3, 2] {
        let (game, seen) = (Game::with_settings(Settings::default().with_threads(threads)), Mutex::new(Vec::new()));
        let main = std::thread::current().id();
        game.world().pool().share(&|worker| {
            assert!(worker != 0 || std::thread::current().id() == main);
            seen.lock().unwrap().push(worker);
        });
        let mut seen = seen.into_inner().unwrap();
        seen.sort_unstable();
        assert_eq!(seen, Vec::from_iter(0..threads));
    }
}
