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
    let folder = tempfile::tempdir().unwrap();
    flags.user_folder = Some(folder.path().to_owned());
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

#[cfg(feature = "audio")]
#[test]
fn a_headless_game_plays_its_sounds_with_no_output() {
    let mut flags = Flags::default();
    (flags.headless, flags.frames) = (true, NonZero::new(10));
    let app = App::new("test").with_flags(flags).on_exit(|world, _| {
        assert!(world.thread_bound::<SoundOutput>().is_none());
        let position = world.resource::<Music>().unwrap().current().unwrap().position();
        assert_eq!(position.as_millis(), 150);
    });
    let code = app.run(|game| {
        game.world_mut().send(To::Everyone, PlayMusic::new(Sound::mono(100, [0.0; 100])?));
        Ok(())
    });
    assert_eq!(code, ExitCode::SUCCESS);
}

/// The pitch of a whistle of 500 Hz, as a ratio, heard from the origin for half a second.
#[cfg(all(feature = "audio", feature = "physics"))]
fn doppler_shift(mount: impl FnOnce(&mut World) -> Entity) -> f32 {
    let mut game = Game::new();
    let world = game.add_module(Physics).add_module(Sounds).world_mut();
    world.insert_thread_bound(SoundOutput::buffer(8_000));
    let whistle = Sound::mono(8_000, (0..16).map(|index| (index as f32 * std::f32::consts::TAU / 16.0).sin())).unwrap();
    let mount = mount(world);
    world.spawn_child(mount, SoundEmitter::new(whistle).with_looping(true).with_far(500.0)).unwrap();
    (0..60).for_each(|_| game.frame(Time::DEFAULT_STEP).unwrap());

    let heard = &game.world().thread_bound::<SoundOutput>().unwrap().take_samples()[4_000..];
    let rises = heard.windows(2).enumerate().filter(|(_, two)| two[0][0] < 0.0 && two[1][0] >= 0.0);
    let rises = Vec::from_iter(rises.map(|(index, _)| index));
    16.0 * (rises.len() - 1) as f32 / (rises[rises.len() - 1] - rises[0]) as f32
}

#[cfg(all(feature = "audio", feature = "physics"))]
#[test]
fn a_sound_on_a_body_or_a_character_has_its_doppler_shift() {
    let ahead = Transform::from_xyz(0.0, 0.0, -80.0);
    let thrown = doppler_shift(|world| {
        world.insert_resource(Gravity(Vec3::ZERO));
        let ball = world.spawn((Body::DYNAMIC.with_mass(2.0), Collider::sphere(0.5), ahead));
        world.send(ball, Impulse::linear(Vec3::Z * 68.6));
        ball
    });
    assert!((thrown - 1.0 / 0.9).abs() < 0.001, "{thrown}");

    let running = doppler_shift(|world| {
        world.spawn((Body::STATIC, Collider::plane()));
        let runner = world.spawn((Character::default(), ahead));
        world.get_mut::<Walk>(runner).unwrap().velocity = Vec3::NEG_Z * 6.86;
        runner
    });
    assert!((running - 1.0 / 1.02).abs() < 0.001, "{running}");
}

/// Files tell built-in types apart by nothing but their names.
#[test]
fn no_two_built_in_types_of_a_kind_share_a_name() {
    use leveret::reflect::Role;

    let types = Game::new().world().types();
    for role in [Role::Component, Role::Resource, Role::Event] {
        for (name, of) in types.all(role).filter(|(_, of)| !of.shape().internal) {
            assert_eq!(types.find(role, &name), Ok(of));
        }
    }
}
