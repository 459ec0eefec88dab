//! Recording, and playing again.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use leveret_assets::{Asset, LoadError, Loading};
use leveret_core::math::UVec2;
use leveret_systems::SaveFolder;

use crate::stage::*;

#[derive(Data, Clone, Debug, PartialEq)]
enum Reward {
    Nothing,
    Coins(u8, f64),
    Item { name: String, worn_by: Option<Entity> },
}

#[derive(Event, Clone, Debug, Default, PartialEq)]
struct Give {
    rewards: Vec<Reward>,
    prices: BTreeMap<String, f32>,
    twice: Option<Option<u8>>,
    turn: Quat,
    #[data(skip)]
    scratch: u8,
}

#[derive(Event)]
enum Order {
    Drive(bool),
    Rest,
}

#[derive(Component, Default)]
struct Bag(Vec<Give>, u32);

#[system]
mod receive {
    use super::*;

    struct Outputs {
        bag: Required<Bag>,
        contexts: Res<InputContexts>,
    }

    fn on_event(outputs: &mut Outputs, gift: &Give) {
        outputs.bag.0.push(gift.clone());
        outputs.bag.1 += u32::from(gift.scratch);
    }

    fn on_order(outputs: &mut Outputs, order: &Order) {
        outputs.contexts.set("driving", matches!(order, Order::Drive(true)));
    }
}

fn stage(threads: usize) -> (Stage, [Entity; 2]) {
    let mut stage = Stage::with(Settings::default().with_seed(7).with_threads(threads).with_stress(true));
    let hero = stage.game.add_system(receive).world_mut().spawn((Name::new("hero"), Bag::default()));
    let pet = stage.world().spawn_child(hero, Bag::default()).unwrap();
    (stage, [hero, pet])
}

fn record(stage: &mut Stage, hash_every: u64, frames: u64, mut act: impl FnMut(&mut Stage, u64) -> Duration) -> String {
    let mut recorder = Recorder::create(stage.path("run.replay"), &mut stage.game).unwrap().with_hash_every(hash_every);
    for frame in 1..=frames {
        let dt = act(stage, frame);
        recorder.begin_frame(dt, &mut stage.game).unwrap();
        stage.game.frame(dt).unwrap();
        recorder.end_frame(&mut stage.game).unwrap();
    }
    recorder.finish(&mut stage.game).unwrap();
    fs::read_to_string(stage.path("run.replay")).unwrap()
}

/// Mashes everything, at an uneven pace.
fn mash(seed: u64, [hero, pet]: [Entity; 2]) -> impl FnMut(&mut Stage, u64) -> Duration {
    let mut random = Random::new(seed);
    move |stage, _| {
        for _ in 0..random.below(6) {
            let key = [Key::Space, Key::S, Key::ControlLeft, Key::AltLeft, Key::H, Key::A, Key::I][random.below(7)];
            let way = random.direction();
            let item = Reward::Item { name: "a \"b\" \\ #c\r\n\u{2028}é".into(), worn_by: Some(pet) };
            let rewards = vec![Reward::Nothing, Reward::Coins(3, f64::from(way.x) / 3e20), item];
            let prices = [("far".into(), f32::NEG_INFINITY), (String::new(), way.y)].into();
            let gift = Give { rewards, prices, twice: Some(None), turn: Quat::from_rotation_y(way.z), scratch: 1 };
            match random.below(18) {
                0 => stage
                    .feed(&[stick(Stick::Left, way.x, way.y), GamepadPushed(1, GamepadButton::RightTrigger, way.z)]),
                1 => stage.feed(&[MouseMoved(way.truncate() * 9.0), CursorAt(Some(way.truncate() * 99.0))]),
                2 => stage.feed(&[FocusLost, CursorAt(None), Resized(UVec2::splat(random.below(999) as u32))]),
                3 => stage.actions().pick((To::Itself | To::Descendants).of(hero), gift),
                4 => stage.actions().pick(pet, Give::default()),
                5 => stage
                    .actions()
                    .pick(To::Everyone, if way.x > -0.5 { Order::Drive(way.y > -0.5) } else { Order::Rest }),
                6 => stage.actions().listen("jump", 1),
                7..13 => stage.feed(&[down(key)]),
                _ => stage.feed(&[up(key)]),
            }
        }
        Duration::from_nanos(random.below(40_000_000) as u64)
    }
}

fn mashed(hash_every: u64, frames: u64) -> String {
    let (mut stage, entities) = stage(1);
    record(&mut stage, hash_every, frames, mash(0, entities))
}

#[track_caller]
fn play(text: &str) -> (Stage, Vec<String>) {
    let mut stage = stage(1).0;
    Replay::parse(text).unwrap().play(&mut stage.game).unwrap();
    let faults = stage.world().take_faults();
    (stage, faults)
}

#[test]
fn any_play_replays_to_the_same_hash_whatever_the_threads_bindings_and_live_input() {
    for (seed, threads) in [(1, 1), (2, 2), (3, 8)] {
        let (mut first, entities) = stage(1);
        record(&mut first, 1, 120, mash(seed, entities));
        let (mut second, mut meddle) = (stage(threads).0, mash(9, entities));
        second.actions().set_bindings("jump", [Key::A.into()]);
        let mut replay = Replay::open(first.path("run.replay")).unwrap();
        while !replay.is_over() {
            meddle(&mut second, 0);
            let dt = replay.begin_frame(&mut second.game).unwrap();
            second.game.frame(dt).unwrap();
            replay.end_frame(&mut second.game).unwrap();
        }
        assert_eq!(second.world().state_hash(), first.world().state_hash());
        assert!(second.seen().by_step.len() > 20 && second.world().get::<Bag>(entities[1]).unwrap().0.len() > 9);
        assert_eq!(second.world().take_faults(), [""; 0]);
    }
}

#[test]
fn a_divergence_names_its_first_frame_and_only_warns_for_another_build() {
    let meddled = |hash_every| format!("{}23 move look 1\n", mashed(hash_every, 35));
    let error = |text: &str| Replay::parse(text).unwrap().play(&mut stage(1).0.game).unwrap_err();
    let (each, sparse) = (error(&meddled(1)), error(&meddled(10)));
    assert!(each.diverged_in() == Some(23) && each.to_string().contains("diverged in frame 23:"), "{each}");
    assert!(sparse.to_string().contains("diverged in one of frames 21 to 30:"), "{sparse}");

    let (mut stage, faults) = play(&meddled(1).replacen("build ", "build other-", 1));
    assert!(matches!(&faults[..], [build, frame] if build.contains("another build") && frame.contains("frame 23:")));
    assert_eq!(stage.world().time().frame(), 35);
}

#[test]
fn a_recording_that_is_cut_off_anywhere_plays_its_whole_frames() {
    let text = mashed(1, 7);
    let (start, end) = (text.find("\n5 time").unwrap() + 19, text.find("\n7 time").unwrap() + 19);
    for cut in (start + 1..end).filter(|&cut| text.is_char_boundary(cut)).step_by(3) {
        let (mut stage, faults) = play(&text[..cut]);
        let whole = text[..text[..cut].rfind('\n').unwrap()].matches(" time ").count() as u64;
        assert_eq!(stage.world().time().frame(), whole, "{}", &text[..cut]);
        assert!(faults.iter().all(|fault| fault.contains("cut off")));
    }
}

#[test]
fn the_first_format_still_plays() {
    let (mut stage, [hero, pet]) = stage(1);
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/input/format-1.replay");
    Replay::open(file).unwrap().play(&mut stage.game).unwrap();
    assert_eq!(stage.seen().by_update, ["+jump", "-jump", "+save as", "-save as", "+gas"]);
    assert_eq!(stage.seen().sums[1], Vec2::new(5.25, -3.0));
    assert_eq!(stage.seen().pointer, (Some(Vec2::new(10.5, 20.0)), Vec2::new(640.0, 480.0)));
    assert_eq!((stage.world().time().frame(), stage.world().time().elapsed().as_nanos()), (5, 153_333_335));
    let rewards = vec![Reward::Coins(3, 0.5), Reward::Item { name: "\"hat\"\n".into(), worn_by: Some(hero) }];
    let gift = Give { rewards, prices: [("hat".into(), 2.0)].into(), ..Give::default() };
    assert_eq!([hero, pet].map(|of| stage.world().get::<Bag>(of).unwrap().0.clone()), [vec![], vec![gift]]);
    assert_eq!(stage.world().resource::<InputContexts>().unwrap().get("driving"), Some(true));
    assert_eq!(stage.world().take_faults().len(), 2, "the build differs, and a file was edited");
}

#[test]
fn a_replay_can_be_typed_loosely_and_saved_by_any_editor() {
    let text = "# Jump twice.\r\n\r\n 9\ttap jump  \r\n2 press jump # Early.\r\n+3 release jump";
    let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [text.as_bytes(), &wide] {
        let mut stage = Stage::new();
        stage.write("typed.replay", bytes);
        Replay::open(stage.path("typed.replay")).unwrap().play(&mut stage.game).unwrap();
        assert_eq!(stage.seen().by_step, ["+jump", "-jump", "+jump", "-jump"]);
        assert_eq!(stage.world().time().fixed_steps(), 9);
    }
}

#[test]
fn what_the_game_lacks_is_named_and_the_rest_plays() {
    let (mut stage, faults) =
        play("1 tap jupm\n2 tap jupm\n2 pick Giev\n3 pick Give {prize: 1}\n3 pick Give to @\"cat\"\n4 press jump");
    let expected = [
        (1, "Did you mean `jump`?"),
        (3, "Did you mean `Give`?"),
        (4, "no field `prize`"),
        (5, "no entity at \"cat\""),
    ];
    assert_eq!(faults.len(), expected.len(), "{faults:?}");
    for (fault, (line, words)) in faults.iter().zip(expected) {
        assert!(fault.starts_with(&format!("replay:{line}: ")) && fault.contains(words), "{fault}");
    }
    assert_eq!(stage.seen().by_update, ["+jump"]);
}

#[test]
fn bad_lines_are_refused_with_their_cause() {
    let deep = format!("1 pick A({}", "[".repeat(100_000));
    for (line, words) in [
        ("leveret-replay 2", "none newer than 1"),
        ("0 press jump", "a frame from 1"),
        ("press jump", "as in `30 press jump`"),
        ("3 prss jump", "Did you mean `press`?"),
        ("3 press", "but the line ends"),
        ("3 press drag x", "needs quotes"),
        ("3 axis steer NaN", "a number"),
        ("3 time 1e3", "seconds"),
        ("3 pick Give {a: \"b}", "closing quote"),
        ("3 pick Give to hero", "an entity such as"),
        ("seed 2", "given twice"),
        (&deep, "128 deep"),
    ] {
        let error = Replay::parse(&format!("seed 1\n{line}\n")).unwrap_err().to_string();
        assert!(error.starts_with("replay:2: ") && error.contains(words), "{error}");
    }
    assert!(Replay::parse("# Nothing.").unwrap_err().to_string().contains("no frames"));
    let wrong_seed = Replay::parse("seed 1\n1 end").unwrap().play(&mut Stage::new().game);
    assert!(wrong_seed.unwrap_err().to_string().contains("the seed 1, not 0"));
}

#[derive(Event)]
struct Wear(Handle<Texture>);

#[test]
fn a_pick_that_text_cannot_hold_is_reported() {
    let mut stage = Stage::new();
    stage.actions().pick(To::Everyone, Wear(Texture::from_fn(1, 1, |_, _| [0; 4]).into()));
    record(&mut stage, 1, 1, |_, _| Time::DEFAULT_STEP);
    assert!(stage.world().take_faults()[0].contains("`Wear` holds a handle"));
}

#[test]
fn a_replay_has_the_saves_that_its_recording_began_with() {
    let mut stage = Stage::new();
    let folder = SaveFolder::new(stage.path("saves"));
    stage.game.save(folder.file("slots/1.save")).unwrap();
    let before = fs::read(folder.file("slots/1.save")).unwrap();
    stage.world().insert_resource(folder.clone());
    record(&mut stage, 1, 1, |_, _| Time::DEFAULT_STEP);
    stage.game.save(folder.file("slots/1.save")).unwrap();

    let copy = Replay::open(stage.path("run.replay")).unwrap().save_folder().unwrap().unwrap();
    let file = copy.file("slots/1.save");
    assert_eq!(fs::read(&file).unwrap(), before);
    drop(copy);
    assert!(!file.exists());
}

/// Its file takes until the gate opens, unless it is the quick one.
struct Slow;

static GATE: (Mutex<bool>, Condvar) = (Mutex::new(false), Condvar::new());

impl Asset for Slow {
    type Content = ();

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        drop(GATE.1.wait_while(GATE.0.lock().unwrap(), |is_open| !*is_open && cx.path() != "/quick"));
        Ok(Self)
    }
}

#[derive(Resource)]
struct Awaited([Handle<Slow>; 2], Vec<([bool; 2], f32)>);

#[system]
mod await_files {
    use super::*;

    struct Inputs {
        assets: Res<Assets>,
    }

    struct Outputs {
        awaited: Res<Awaited>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        let now = (outputs.awaited.0.each_ref().map(Handle::is_ready), inputs.assets.progress().fraction());
        outputs.awaited.1.push(now);
    }
}

#[test]
fn files_that_loaded_in_the_background_arrive_in_the_same_frames() {
    let loading = || {
        let mut stage = Stage::new();
        let handles = ["quick", "slow"].map(|file| stage.world().assets().load(file));
        stage.game.add_system(await_files).world_mut().insert_resource(Awaited(handles, Vec::new()));
        stage
    };
    let mut first = loading();
    first.world().assets().set_background(true);
    let mut recorder = Recorder::create(first.path("run.replay"), &mut first.game).unwrap();
    let mut frames_until = |is_done: fn(&Awaited) -> bool| {
        while !is_done(first.world().resource().unwrap()) {
            recorder.begin_frame(Time::DEFAULT_STEP, &mut first.game).unwrap();
            first.game.frame(Time::DEFAULT_STEP).unwrap();
            recorder.end_frame(&mut first.game).unwrap();
            std::thread::sleep(Duration::from_millis(1));
        }
    };
    frames_until(|awaited| awaited.1.ends_with(&[([true, false], 0.5); 3]));
    *GATE.0.lock().unwrap() = true;
    GATE.1.notify_all();
    frames_until(|awaited| awaited.0[1].is_ready());

    let mut second = loading();
    Replay::open(first.path("run.replay")).unwrap().play(&mut second.game).unwrap();
    assert_eq!(second.world().state_hash(), first.world().state_hash());
}
