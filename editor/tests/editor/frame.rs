//! The Frame panel, and the traces that it reads.

use std::time::Duration;

use egui::{Modifiers, MouseWheelUnit, PointerButton, TouchPhase, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use leveret_assets::{FrameStats, PassTime};
use leveret_core::prelude::*;
use leveret_core::{Trace, TracedJob};
use leveret_editor::{Editor, Tab};

use crate::narrative::fill;
use crate::rig::{Rig, SCENE};

#[derive(Component, Default)]
struct Cannon(u32);

#[derive(Component, Default)]
struct Sail(u32);

#[derive(Event)]
struct Splash {
    depth: f32,
    at: Entity,
    sound: String,
}

#[derive(Event)]
struct Bell(u32);

#[system]
mod fire_cannons {
    use super::*;

    struct Outputs {
        cannon: Required<Cannon>,
    }

    fn update(outputs: &mut Outputs, cx: &mut Context) {
        outputs.cannon.0 += 1;
        cx.send(To::Itself, Splash { depth: 1.5, at: cx.entity(), sound: "plop".into() });
    }
}

#[system]
mod trim_sails {
    use super::*;

    struct Outputs {
        sail: Required<Sail>,
    }

    fn update(outputs: &mut Outputs) {
        outputs.sail.0 += 1;
    }
}

/// It has the whole world, so it is always on the critical path.
#[system(stage = Last)]
mod weigh_anchor {
    use super::*;

    fn update(world: &mut World) {
        std::thread::sleep(Duration::from_micros(300));
        let frame = world.time().frame() as u32;
        world.send(To::Everyone, Bell(frame));
    }
}

fn add_systems(game: &mut Game) {
    game.add_system(fire_cannons).add_system(trim_sails).add_system(weigh_anchor);
}

fn ship() -> Rig {
    let mut rig = Rig::with(&[(SCENE, "children: {gun: {Cannon: 0}, mast: {Sail: 0}}")], add_systems);
    rig.desk().reveal(Tab::Frame);
    rig.frames(2);
    assert!(rig.shows("Play the game"));
    rig.control(Editor::play);
    rig.frames(4);
    rig
}

fn frame_shown(rig: &Rig) -> u64 {
    let texts = rig.query_all_by_label_contains("Frame ").filter_map(|node| node.value());
    texts.filter_map(|text| text.strip_prefix("Frame ")?.parse().ok()).next().unwrap()
}

fn trace_of(cannons: usize) -> Trace {
    let mut game = Game::with_settings(Settings::default().with_threads(2));
    add_systems(&mut game);
    game.world_mut().spawn(Sail(0));
    (0..cannons).for_each(|_| _ = game.world_mut().spawn(Cannon(0)));
    assert!(!game.is_tracing());
    game.start_trace();
    game.frame(Time::DEFAULT_STEP).unwrap();
    game.take_trace()
}

#[test]
fn the_marked_jobs_add_up_to_the_critical_path() {
    let trace = trace_of(1);
    let sum =
        |passes: fn(&&TracedJob) -> bool| trace.jobs().iter().filter(passes).map(|job| job.length).sum::<Duration>();
    assert_eq!((sum(|job| job.is_critical), sum(|job| !job.is_share())), (trace.critical_path(), trace.work()));

    let jobs = |name: &'static str| trace.jobs().iter().filter(move |job| job.name() == name);
    let cost = |name| (jobs(name).map(|job| job.length).sum::<Duration>(), jobs(name).any(|job| job.is_critical));
    let mut side_by_side = [cost("fire_cannons"), cost("trim_sails")];
    side_by_side.sort();
    assert_eq!(side_by_side.map(|(_, is_critical)| is_critical), [false, true]);
    assert!(cost("weigh_anchor") >= (Duration::from_micros(300), true));
}

#[test]
fn a_trace_counts_the_events_that_it_leaves_out() {
    let trace = trace_of(10);
    let counts = Vec::from_iter(trace.events().iter().map(|event| format!("{} {}", event.of, event.count)));
    assert_eq!(counts, ["Splash 1", "Splash 1", "Splash 1", "Splash 7", "Bell 1"]);
}

#[test]
fn a_click_on_the_strip_freezes_a_frame_while_the_game_goes_on() {
    let mut rig = ship();
    assert_eq!(frame_shown(&rig), rig.world().time().frame());
    let strip = rig.get_by_label("Recent frames").rect();
    rig.drag(PointerButton::Primary, strip.center(), strip.center() - vec2(20.0, 0.0));
    rig.frames(2);
    assert_eq!(frame_shown(&rig), 1);
    rig.click("Next frame");
    assert_eq!(frame_shown(&rig), 2);
    rig.click("Go live");
    assert_eq!(frame_shown(&rig), rig.world().time().frame());

    rig.control(Editor::pause);
    let paused = frame_shown(&rig);
    rig.frames(2);
    rig.control(Editor::step);
    rig.frames(2);
    assert_eq!(frame_shown(&rig), paused + 1);
}

#[test]
fn the_timeline_zooms_to_a_system_and_tells_of_its_job() {
    let mut rig = ship();
    assert!(rig.shows("Critical path") && rig.shows("Work"));
    fill(&mut rig, "Search systems", "weigh");
    rig.click("weigh_anchor");
    let timeline = rig.get_by_label("Timeline").rect();
    let job = timeline.center_top() + vec2(0.0, 48.0);
    rig.hover_at(job);
    rig.frames(3);
    assert!(rig.shows("in update, on main") && rig.shows("On the critical path"));

    rig.click("Show all jobs");
    assert!(!rig.shows("Show all jobs"));
    rig.hover_at(job);
    let (unit, modifiers) = (MouseWheelUnit::Point, Modifiers::NONE);
    rig.event(egui::Event::MouseWheel { unit, delta: vec2(0.0, 5000.0), phase: TouchPhase::Move, modifiers });
    rig.frames(4);
    assert!(rig.shows("Show all jobs"));
}

#[test]
fn systems_are_sorted_by_the_column_that_is_clicked() {
    let mut rig = ship();
    rig.click("Freeze");
    fill(&mut rig, "Search systems", "an");
    rig.click("System");
    let top = |rig: &Rig, name| rig.get_by_label(name).rect().top();
    assert!(top(&rig, "fire_cannons") < top(&rig, "weigh_anchor"));

    rig.click("Worst");
    let links = rig.query_all_by_role(egui::accesskit::Role::Link).filter_map(|node| node.accesskit_node().label());
    let worst = Vec::from_iter(links.filter_map(|text| {
        let (number, unit) = text.split_once(' ')?;
        Some(number.parse::<f64>().ok()? * if unit == "ms" { 1000.0 } else { 1.0 })
    }));
    assert!(worst.len() >= 2 && worst.is_sorted_by(|one, next| one >= next), "{worst:?}");
}

#[test]
fn events_are_listed_with_their_fields_and_lead_to_their_entities() {
    let mut rig = ship();
    rig.click("Events");
    rig.picture("frame-events");
    assert!(rig.shows("at: gun, depth: 1.5, sound: \"plop\"") && rig.shows("everyone"));
    rig.click("This frame only");
    fill(&mut rig, "Search events, or hide some with -word", "-bell");
    assert!(rig.query_by_label("Splash").is_some() && !rig.shows("Bell"));
    let row = rig.get_by_label("Splash").rect().center().y;
    rig.get_all_by_label("gun").find(|node| node.rect().y_range().contains(row)).unwrap().click();
    rig.frames(2);
    let gun = rig.find("gun");
    assert_eq!(rig.desk().selected(), Some(gun));
}

#[test]
fn gpu_passes_have_their_means_and_worsts() {
    let mut rig = ship();
    rig.click("GPU");
    assert!(rig.shows("Nothing has been drawn"));
    for scene in [6000, 1000, 2000] {
        let mut stats = FrameStats::default();
        (stats.triangles, stats.gpu_bytes) = (1_234_567, 3 << 20);
        let passes = [("shadows", 250), ("scene", scene), ("tone mapping", 80)];
        stats.passes = passes.map(|(name, time)| PassTime::new(name, Duration::from_micros(time))).into();
        rig.world().insert_resource(stats);
        rig.frames(1);
    }
    rig.picture("frame-gpu");
    for text in ["1,234,567", "3.0 MiB", "250 µs", "2.00 ms", "3.00 ms", "6.00 ms", "2.33 ms"] {
        assert!(rig.shows(text), "{text}");
    }
}

#[test]
fn it_traces_only_while_it_shows() {
    let mut rig = ship();
    let is_traced = |rig: &mut Rig| {
        let mut traced = false;
        let frame = |game: &mut Game| {
            traced = game.is_tracing();
            game.frame(Time::DEFAULT_STEP)
        };
        rig.control(|editor, game| editor.frame(game, frame)).unwrap();
        assert!(!rig.state().game.is_tracing());
        traced
    };
    assert!(is_traced(&mut rig));
    rig.desk().reveal(Tab::Log);
    rig.frames(2);
    assert!(!is_traced(&mut rig));
    rig.desk().reveal(Tab::Frame);
    rig.frames(2);
    rig.control(|editor, game| editor.set_open(game, false));
    assert!(!is_traced(&mut rig));
}

#[test]
fn another_trace_is_left_whole() {
    let mut rig = ship();
    rig.state_mut().game.start_trace();
    rig.frames(3);
    assert!(rig.shows("went to another trace"));
    rig.control(|editor, game| editor.set_open(game, false));
    let trace = rig.state_mut().game.take_trace();
    assert_eq!(trace.jobs().iter().filter(|job| job.name() == "weigh_anchor").count(), 3);
}
