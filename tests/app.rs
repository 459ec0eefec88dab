//! The app, given its flags in code.

use std::cell::Cell;
use std::num::NonZero;
use std::process::ExitCode;
use std::rc::Rc;

use leveret::Flags;
use leveret::prelude::*;

#[derive(Resource)]
struct LastFrame(u64);

#[system]
mod leave {
    use super::*;

    struct Inputs {
        last: Res<LastFrame>,
    }

    struct Outputs {
        exit: Res<Exit>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        if cx.time().frame() == inputs.last.0 {
            outputs.exit.request();
        }
    }
}

#[system]
mod explode {
    fn update(_: &mut leveret::World) {
        panic!("a handler's bug");
    }
}

/// Runs ten headless frames at most. Gives the exit code, and the frames and steps that `on_exit` saw.
fn run(setup: impl FnOnce(&mut Game) -> Result<(), SetupError>) -> (ExitCode, Option<[u64; 2]>) {
    let mut flags = Flags::default();
    flags.headless = true;
    flags.frames = NonZero::new(10);
    let seen = Rc::new(Cell::new(None));
    let seen_on_exit = Rc::clone(&seen);
    let code = App::new("test")
        .with_flags(flags)
        .on_exit(move |world, stats| seen_on_exit.set(Some([stats.frames, world.time().fixed_steps()])))
        .run(setup);
    (code, seen.get())
}

#[test]
fn each_headless_frame_has_one_fixed_step() {
    assert_eq!(run(|_| Ok(())), (ExitCode::SUCCESS, Some([10, 10])));
}

#[test]
fn a_system_can_end_the_run() {
    let outcome = run(|game| {
        game.add_system(leave).world_mut().insert_resource(LastFrame(3));
        Ok(())
    });
    assert_eq!(outcome, (ExitCode::SUCCESS, Some([3, 3])));
}

#[test]
fn a_failed_setup_fails_the_run() {
    assert_eq!(run(|_| Err("no such level".into())), (ExitCode::FAILURE, None));
}

#[test]
fn a_handlers_panic_fails_the_run() {
    let outcome = run(|game| {
        game.add_system(explode);
        Ok(())
    });
    assert_eq!(outcome, (ExitCode::FAILURE, None));
}

#[test]
fn a_game_can_draw_debug_lines_without_adding_a_module() {
    let outcome = run(|game| {
        let lines = game.world_mut().resource_mut::<DebugLines>().ok_or("no debug lines")?;
        lines.line(Vec3::ZERO, Vec3::X, Color::WHITE);
        Ok(())
    });
    assert_eq!(outcome, (ExitCode::SUCCESS, Some([10, 10])));
}
