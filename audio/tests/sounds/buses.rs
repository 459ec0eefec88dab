//! Volumes and clocks of buses.

use leveret_audio::Bus;
use leveret_systems::Preferences;

use crate::studio::*;

fn percents<const N: usize>(studio: &mut Studio, tones: [f64; N]) -> [u32; N] {
    let heard = studio.listen();
    tones.map(|hertz| (heard.gain_at(hertz) * 100.0).round() as u32)
}

#[test]
fn volumes_multiply_up_to_master_and_the_bus_is_inherited() {
    let mut studio = Studio::new();
    studio.world().resource_mut::<SoundBuses>().unwrap().insert("rain", Bus::under("effects").with_volume(0.5));
    let cloud = studio.spawn(SoundBus::new("rain"));
    studio.spawn(hum(200.0));
    studio.world().spawn_child(cloud, hum(400.0)).unwrap();
    studio.world().spawn_child(cloud, (hum(600.0), SoundBus::new("voices"))).unwrap();
    studio.world().send(To::Everyone, SetBusVolume::new("master", 0.5));
    assert_eq!(percents(&mut studio, [200.0, 400.0, 600.0]), [50, 25, 50]);
    studio.world().send(To::Everyone, SetBusVolume::new("effects", 0.4));
    assert_eq!(percents(&mut studio, [200.0, 400.0, 600.0]), [20, 10, 50]);
    assert_eq!(studio.world().take_faults(), [""; 0]);
}

#[test]
fn the_players_volumes_multiply_the_games_and_are_no_state() {
    let [mut plain, mut quiet] = [(); 2].map(|()| {
        let mut studio = Studio::new();
        studio.world().resource_mut::<SoundBuses>().unwrap().insert("rain", Bus::under("effects").with_volume(0.8));
        studio.spawn((hum(200.0), SoundBus::new("rain")));
        studio.world().send(To::Everyone, PlayMusic::new(tone(400.0, 1.0)).with_volume(0.6));
        studio.world().insert_resource(Preferences::default());
        studio
    });
    let preferences = quiet.world().resource_mut::<Preferences>().unwrap();
    preferences.set_volume("master", 0.5);
    preferences.set_volume("effects", 0.25);
    assert_eq!(percents(&mut plain, [200.0, 400.0]), [80, 60]);
    assert_eq!(percents(&mut quiet, [200.0, 400.0]), [10, 30]);
    assert_eq!(plain.world().state_hash(), quiet.world().state_hash());
    quiet.world().resource_mut::<Preferences>().unwrap().set_volume("music", 0.0);
    assert_eq!(percents(&mut quiet, [200.0, 400.0]), [10, 0]);
}

#[test]
fn a_bus_fades_in_a_straight_line_even_while_the_game_is_paused() {
    let mut studio = Studio::new();
    studio.world().time_mut().set_paused(true);
    studio.world().send(To::Everyone, PlayMusic::new(tone(400.0, 1.0)));
    studio.world().send(To::Everyone, SetBusVolume::new("music", 0.2).with_fade(2.0));
    let heard = studio.record(2.5);
    for (seconds, gain) in [(0.5, 0.8), (1.0, 0.6), (1.5, 0.4), (2.25, 0.2)] {
        assert_near(heard.part(seconds - 0.02, seconds + 0.02).gains()[0], gain, 0.005);
    }
    assert_eq!(studio.world().resource::<SoundBuses>().unwrap().volume("music"), Some(0.2));
}

#[test]
fn effects_pause_and_slow_with_game_time_while_menus_and_music_go_on() {
    let mut studio = Studio::new();
    studio.world().resource_mut::<SoundBuses>().unwrap().insert("clicks", Bus::under("menus"));
    studio.world().send(To::Everyone, SetBusVolume::new("master", 0.5));
    studio.world().send(To::Everyone, PlayMusic::new(tone(600.0, 1.0)));
    let effect = studio.spawn(SoundEmitter::new(Sound::mono(RATE, stairs(2)).unwrap()));
    let click = studio.spawn((SoundEmitter::new(tone(400.0, 9.0)), SoundBus::new("clicks")));
    assert_eq!(percents(&mut studio, [200.0, 400.0, 600.0]), [50, 50, 50]);

    studio.world().time_mut().set_paused(true);
    studio.skip(1.0);
    assert_eq!(percents(&mut studio, [200.0, 400.0, 600.0]), [0, 50, 50]);
    let frames = [effect, click].map(|it| studio.state(it).playbacks().next().unwrap().position().as_secs_f64() * 64.0);
    assert_eq!(frames, [19.0, 103.0]);

    studio.world().time_mut().set_paused(false);
    studio.world().time_mut().set_scale(0.5);
    assert_eq!(percents(&mut studio, [100.0, 400.0, 600.0]), [50, 50, 50]);
}

#[test]
fn an_unknown_or_circular_bus_is_reported_once_and_still_heard() {
    let mut studio = Studio::new();
    studio.world().resource_mut::<SoundBuses>().unwrap().insert("a", Bus::under("b")).insert("b", Bus::under("a"));
    studio.spawn((Name::new("radio"), hum(200.0).with_volume(0.5), SoundBus::new("musik")));
    studio.spawn((Name::new("echo"), hum(400.0).with_volume(0.5), SoundBus::new("a")));
    studio.world().send(To::Everyone, SetBusVolume::new("thunder", 0.0));
    assert_eq!(percents(&mut studio, [200.0, 400.0]), [50, 50]);
    assert_eq!(
        studio.world().take_faults(),
        [
            "a `SetBusVolume` was refused: there is no bus `thunder`. `SoundBuses` has master, music, effects, \
             voices, menus, a, b",
            "the SoundEmitter of `/radio` plays as well as it can, but there is no bus `musik`. `SoundBuses` has \
             master, music, effects, voices, menus, a, b",
            "the SoundEmitter of `/echo` plays as well as it can, but the parents of the bus `a` go round in a circle, \
             or are more than 16 deep",
        ]
    );
}
