//! A fire, a lute and the menus' tick, all made here.

use std::f32::consts::TAU;

use leveret::prelude::*;
use leveret::systems::narrative::ScriptCommand;
use leveret::ui::MenuUsed;

const RATE: u32 = 16_000;
/// In semitones above the A below middle C.
const TUNE: [i32; 8] = [0, 3, 7, 10, 7, 5, 3, 0];
const NOTE_SECONDS: f32 = 0.3;

#[derive(Component)]
struct Cues {
    tick: Handle<Sound>,
    tune: Handle<Sound>,
}

pub fn add(world: &mut World, inn: Entity) -> Result<(), SetupError> {
    let tick = sound(0.06, |time| pluck(80.0, time * 12.0) * 0.5)?;
    world.insert(inn, Cues { tick, tune: sound(3.2, tune)? })?;

    let (mut random, mut roar, mut spark) = (Random::new(1), 0.0, 0.0);
    let fire = sound(3.0, |_| {
        roar += (random.range(-1.0..1.0) - roar) * 0.03;
        spark = if random.chance(9.0 / RATE as f32) { random.f32() } else { spark * 0.97 };
        roar * 0.5 + spark * random.range(-0.4..0.4)
    })?;
    let hearth = world.find_from(inn, "room/hearth").ok_or("the room has no hearth")?;
    Ok(world.insert(hearth, SoundEmitter::new(fire).with_looping(true).with_near(4.0))?)
}

fn sound(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Result<Handle<Sound>, SetupError> {
    let samples = (0..(seconds * RATE as f32) as u32).map(|index| sample(index as f32 / RATE as f32));
    Ok(Sound::mono(RATE, samples)?.into())
}

/// A string whose higher overtones die first.
fn pluck(hertz: f32, time: f32) -> f32 {
    let overtone = |nth: f32| (TAU * hertz * nth * time).sin() * (-5.0 * nth * time).exp() / nth;
    if time < 0.0 { 0.0 } else { [1.0, 2.0, 3.0].map(overtone).iter().sum::<f32>() * 0.3 }
}

fn tune(time: f32) -> f32 {
    let note =
        |(index, &step): (usize, &i32)| pluck(220.0 * (step as f32 / 12.0).exp2(), time - index as f32 * NOTE_SECONDS);
    TUNE.iter().enumerate().map(note).sum()
}

#[system]
pub mod play {
    use super::*;

    struct Inputs {
        cues: Required<Cues>,
    }

    fn on_menu_used(inputs: &Inputs, _: &MenuUsed, cx: &mut Context) {
        cx.play_sound(cx.entity(), PlaySound::new(inputs.cues.tick.clone()));
    }

    fn on_command(inputs: &Inputs, command: &ScriptCommand, cx: &mut Context) {
        if command.name == "strum" {
            cx.play_sound(command.fletcher, PlaySound::new(inputs.cues.tune.clone()).with_volume(3.0));
        }
    }
}
