//! The player's own files: replays and settings.

use std::cell::Cell;
use std::fs;
use std::num::NonZero;
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;

use leveret::Flags;
use leveret::math::UVec2;
use leveret::prelude::*;
use leveret::systems::input::{Binding, Modifiers, Replay};

use crate::game::{Gift, Play, first_game, flags};
use crate::{copy_new, first};

/// What the game heard of the player.
#[derive(Clone, Debug, Default, PartialEq, Component)]
struct Heard {
    /// The frames in which `jump` went down.
    jumps: Vec<u64>,
    walked: Vec2,
    looked: Vec2,
    cursor: Option<Vec2>,
    window: UVec2,
    gifts: u32,
}

#[system]
mod listen {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
    }

    struct Outputs {
        heard: Required<Heard>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (actions, heard) = (&inputs.actions, &mut *outputs.heard);
        heard.jumps.extend(actions.pressed("jump").then(|| cx.time().frame()));
        heard.walked += actions.vector("walk");
        heard.looked += actions.vector("look");
        (heard.cursor, heard.window) = (actions.cursor(), actions.window_size());
    }

    fn on_gift(outputs: &mut Outputs, gift: &Gift) {
        outputs.heard.gifts += gift.amount;
    }
}

/// Runs the game as an app, and gives what `look` sees at the end.
fn run<T: 'static>(assets: &Path, flags: Flags, gifts: u32, look: impl FnOnce(&World) -> T + 'static) -> T {
    let seen = Rc::new(Cell::new(None));
    let seen_on_exit = Rc::clone(&seen);
    let app = App::new("Fixtures").with_flags(flags).with_assets(assets);
    let code = app.on_exit(move |world, _| seen_on_exit.set(Some(look(world)))).run(|game| {
        let world = game.add_system(listen).world_mut();
        let controls = world.load_now("controls.input.yaml")?;
        world.resource_mut::<Actions>().unwrap().use_map(controls);
        world.spawn((Name::new("runner"), Heard { gifts, ..Heard::default() }));
        Ok(())
    });
    assert_eq!(code, ExitCode::SUCCESS);
    seen.take().unwrap()
}

fn replaying(file: &Path) -> Flags {
    let mut flags = flags();
    flags.replay = Some(file.to_owned());
    flags
}

/// Checks for what `typed.replay` does, in a game that had `before` frames and `gifts` already.
fn check_input(world: &World, before: u64, gifts: u32) {
    let expected = Heard {
        jumps: vec![before + 2, before + 6],
        walked: Vec2::new(0.0, 2.0),
        looked: Vec2::new(3.0, -4.0),
        cursor: Some(Vec2::new(10.0, 20.0)),
        window: UVec2::new(640, 360),
        gifts: gifts + 3,
    };
    assert_eq!(world.get(world.find("runner").unwrap()), Some(&expected));
    assert_eq!((world.seed(), world.time().frame()), (7, before + 12));
    assert!(world.time().elapsed().as_secs_f32() > 0.25, "one frame was long");
}

#[test]
fn a_replay_that_was_written_by_hand_gives_its_input() {
    run(&first("assets"), replaying(&first("replays/typed.replay")), 0, |world| check_input(world, 0, 0));
}

/// Records `typed.replay`, in a game that starts from a save and has a file in its save folder.
pub fn record(sources: &Path, out: &Path) {
    let (scratch, assets) = (tempfile::tempdir().unwrap(), sources.join("assets"));
    let mut saving = flags();
    (saving.seed, saving.frames, saving.save) = (7, NonZero::new(5), Some(scratch.path().join("start.save")));
    run(&assets, saving, 100, |_| {});
    fs::create_dir(scratch.path().join("saves")).unwrap();
    fs::write(scratch.path().join("saves/slot.txt"), "Chapter 2\n").unwrap();
    let typed = fs::read_to_string(sources.join("replays/typed.replay")).unwrap();
    fs::write(scratch.path().join("typed.replay"), format!("load start.save\nsaves saves\n{typed}")).unwrap();

    fs::create_dir(out).unwrap();
    let mut recording = replaying(&scratch.path().join("typed.replay"));
    recording.record = Some(out.join("recorded.replay"));
    run(&assets, recording, 0, |_| {});
}

/// Another build's hashes may differ, which is only a warning.
pub fn check_recording(assets: &Path, file: &Path) {
    run(assets, replaying(file), 0, |world| {
        check_input(world, 5, 100);
        let slot = world.resource::<SaveFolder>().unwrap().file("slot.txt");
        assert_eq!(fs::read_to_string(slot).unwrap(), "Chapter 2\n");
    });
}

#[test]
fn a_recording_starts_from_its_saves_and_gives_its_input() {
    check_recording(&first("assets"), &first("replays/recorded.replay"));
}

#[test]
fn a_recording_holds_a_file_back_until_the_frame_that_it_arrived_in() {
    let (mut game, mut replay) = (first_game(), Replay::open(first("replays/windowed.replay")).unwrap());
    let dot = game.world().assets().load::<Texture>("dot.png");
    let mut is_ready = Vec::new();
    while !replay.is_over() {
        let dt = replay.begin_frame(&mut game).unwrap();
        game.frame(dt).unwrap();
        is_ready.push(dot.is_ready());
    }
    assert_eq!(is_ready, [false, false, true, true]);
    assert!(game.resource::<Actions>().held("jump"));
    assert!(game.world_mut().take_faults().iter().any(|warning| warning.contains("en.ftl")), "it was edited");
}

/// The preferences that a game has with this as its `settings.json`, which it must leave as it is.
pub fn preferences(settings: &Path) -> Preferences {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("settings.json");
    copy_new(settings, &copy).unwrap();
    let mut flags = flags();
    (flags.frames, flags.user_folder) = (NonZero::new(1), Some(folder.path().to_owned()));
    let found = run(&first("assets"), flags, 0, |world| world.resource::<Preferences>().unwrap().clone());
    assert_eq!(fs::read(copy).unwrap(), fs::read(settings).unwrap());
    found
}

#[test]
fn settings_become_the_players_preferences() {
    let it = preferences(&first("settings.json"));
    assert_eq!([it.fullscreen, it.vsync, it.runs_minimised, it.subtitles], [true, false, true, false]);
    assert_eq!((it.frame_cap, it.ui_scale, it.language.as_str()), (Some(90), 1.5, "pt-BR"));
    assert_eq!(["master", "music", "effects"].map(|bus| it.volume(bus)), [0.75, 0.25, 1.0]);
    assert_eq!((it.bool("shake"), it.number("gamma"), it.text("difficulty")), (Some(false), Some(2.5), Some("gentle")));
    let jump = &it.bindings["jump"];
    assert_eq!((jump[0].control, jump[0].modifiers), (Binding::from(Key::J).control, Modifiers::CTRL));
    assert_eq!(jump[1..], [GamepadButton::North.into()]);
}
