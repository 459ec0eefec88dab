//! Sound in prefabs and microscenes.

use leveret_systems::microscenes::{GraphState, GraphStatus, WorldMicroscenes};

use crate::studio::*;

fn studio() -> Studio {
    let studio = Studio::new();
    for (name, hertz, seconds) in [("low", 200.0, 0.5), ("mid", 400.0, 0.5), ("high", 600.0, 2.0)] {
        studio.write(&format!("{name}.wav"), wav(sine(hertz, seconds, RATE)));
    }
    studio
}

fn percents(heard: &Recording) -> [u32; 3] {
    [200.0, 400.0, 600.0].map(|hertz| (heard.gain_at(hertz) * 100.0).round() as u32)
}

fn is_finished(studio: &mut Studio, graph: Entity) -> bool {
    studio.world().get::<GraphStatus>(graph).unwrap().state == GraphState::Finished
}

#[test]
fn a_scene_gives_emitters_a_listener_and_buses() {
    let mut studio = studio();
    studio.scene(
        "
resources:
  SoundSettings: {voices: 8}
  SoundBuses:
    rain: {parent: effects, volume: 0.5}
    effects: {volume: 0.8}
children:
  hero: {SoundListener: , Transform: {translation: [0, 0, 10]}}
  cloud:
    SoundBus: rain
    children:
      drops: {SoundEmitter: low.wav}
  mill:
    Transform:
    SoundEmitter: {sound: mid.wav, looping: true, near: 5, falloff: Linear, far: 15}
    events: [PlaySound: high.wav]
",
    );
    assert_eq!(percents(&studio.listen()), [40, 40, 40]);
    assert_eq!(studio.world().take_faults(), [""; 0]);
}

#[test]
fn faults_in_a_prefab_name_their_lines() {
    let mut studio = studio();
    let cases = [
        ("SoundEmitter:\n  sound: lov.wav", "2:10: `lov.wav`: there is no such file; did you mean `low.wav`?"),
        ("SoundEmitter:\n  pitch: 0", "2:10: SoundEmitter.pitch: 0.0 is not allowed"),
        ("SoundEmitter:\n  near: 200", "SoundEmitter.near: `near` is 200, which is beyond its `far` of 100"),
        ("resources:\n  SoundBuses: {a: {parent: b}, b: {parent: a}}", "go round in a circle"),
        ("Microscene:\n  - PlayMusic: {fade: 1}", "sound"),
        ("SoundState:", "SoundState"),
    ];
    for (index, (yaml, expected)) in cases.into_iter().enumerate() {
        studio.write(&format!("{index}.yaml"), yaml);
        let error = studio.world().load_now::<Prefab>(format!("{index}.yaml")).expect_err(yaml).to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn nodes_play_wait_stop_and_set_volumes() {
    let mut studio = studio();
    let scene = studio.scene(
        "
Transform: {translation: [0, 0, 500]}
Microscene:
  - SetBusVolume: {bus: master, volume: 0.5}
  - PlayMusic: high.wav
  - PlaySound: {sound: low.wav, wait: true}
  - PlaySound: {target: mill}
  - SetBusVolume: {bus: music, volume: 0.2}
  - Wait: 0.5
  - StopSound: mill
  - Wait: 0.5
  - StopMusic: {fade: 0.1}
children:
  mill:
    Transform: {translation: [0, 0, -504]}
    SoundEmitter: {sound: mid.wav, looping: true, autoplay: false}
",
    );
    let heard = studio.record(2.25);
    assert_eq!(percents(&heard.part(0.2, 0.45)), [50, 0, 50]);
    assert_eq!(percents(&heard.part(0.7, 0.95)), [0, 25, 10]);
    assert_eq!(percents(&heard.part(1.25, 1.5)), [0, 0, 10]);
    assert!(heard.part(2.0, 2.25).is_silent() && is_finished(&mut studio, scene));
    assert_eq!(studio.world().take_faults(), [""; 0]);
}

#[test]
fn a_waiting_node_lasts_as_its_sound_does_and_stops_only_that_if_cancelled() {
    for node in ["PlaySound", "PlayMusic"] {
        let yaml = format!(
            "SoundEmitter: {{sound: low.wav, looping: true, volume: 0.5}}\nMicroscene: [{node}: {{sound: high.wav, wait: true}}]"
        );
        let mut whole = studio();
        let scene = whole.scene(&yaml);
        whole.run(2.0);
        assert!(!is_finished(&mut whole, scene));
        whole.run(0.125);
        assert!(is_finished(&mut whole, scene));

        let mut skipped = studio();
        let scene = skipped.scene(&yaml);
        assert!(percents(&skipped.listen())[2] >= 50);
        skipped.world().skip_graph(scene).unwrap();
        assert_eq!(percents(&skipped.listen()), [50, 0, 0]);
    }
}

#[test]
fn a_node_with_nothing_to_play_says_so_and_does_not_hold_its_graph() {
    let mut studio = studio();
    let scene = studio.scene("Microscene: [PlaySound: {wait: true}, StopSound]");
    studio.run(0.25);
    let faults = studio.world().take_faults();
    assert!(is_finished(&mut studio, scene));
    assert!(faults[0].contains("it names no `sound`") && faults[1].contains("has no `SoundEmitter`"), "{faults:?}");
}

#[test]
fn an_edited_file_is_heard_at_once_and_a_broken_edit_keeps_the_last() {
    let mut studio = studio();
    studio.scene("SoundEmitter: {sound: low.wav, looping: true}");
    assert_eq!(percents(&studio.listen()), [100, 0, 0]);
    for file in [wav(sine(400.0, 0.1, RATE)), b"RIFF".to_vec()] {
        studio.write("low.wav", file);
        studio.world().assets().reload("low.wav");
        assert_eq!(percents(&studio.listen()), [0, 100, 0]);
    }
    assert_eq!(studio.world().take_faults().len(), 1);
}

#[test]
fn a_sound_waits_for_its_file_and_ends_if_that_fails() {
    let mut studio = studio();
    let [good, bad] = ["low.wav", "gone.wav"].map(|name| studio.world().assets().load::<Sound>(name));
    studio.spawn((Name::new("ear"), SoundEmitter::new(good)));
    studio.spawn((Name::new("ear"), SoundEmitter::new(bad)));
    studio.run(1.0);
    assert_eq!(studio.ends(), [(1, true), (33, false)]);
}

#[test]
fn the_manuals_scenes_play() {
    let blocks = Vec::from_iter(include_str!("../../../docs/sound.md").split("```yaml").skip(1));
    assert_eq!(blocks.len(), 2);
    for (block, voices) in blocks.into_iter().zip([2, 1]) {
        let mut studio = Studio::new();
        for name in ["bell.wav", "engine.ogg", "step1.wav", "step2.wav", "rain.ogg"] {
            studio.write(name, STAIRS);
        }
        // This crate has no physics.
        studio.scene(&block.split("```").next().unwrap().replace("Body:", "Transform:"));
        assert!(!studio.listen().is_silent());
        assert_eq!((studio.output().voices(), studio.world().take_faults().len()), (voices, 0));
    }
}

#[test]
fn the_events_of_music_and_buses_work_once_whoever_they_are_sent_to() {
    let mut studio = studio();
    let scene = studio.scene("events: [PlayMusic: low.wav, SetBusVolume: {bus: music, volume: 0.5}]");
    assert_eq!(percents(&studio.listen()), [50, 0, 0]);
    studio.world().send(To::Descendants.of(scene), StopMusic::default());
    studio.run(0.25);
    assert!(studio.listen().is_silent());
    assert_eq!(studio.ends().len(), 1);
}
