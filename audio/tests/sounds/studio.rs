//! A game that plays into a buffer, and the means to measure what it played.

use std::f64::consts::TAU;
use std::time::Duration;

pub use leveret_assets::prelude::*;
pub use leveret_audio::prelude::*;
pub use leveret_core::prelude::*;
use tempfile::TempDir;

/// Low, to keep unoptimised mixing quick.
pub const RATE: u32 = 8_000;
/// Exact in binary, and a whole number of samples.
pub const FRAME: Duration = Duration::from_nanos(15_625_000);
/// The amplitude of each tone.
pub const LEVEL: f64 = 0.5;
pub const STAIRS: &[u8] = include_bytes!("files/stairs.ogg");

pub fn sine(hertz: f64, seconds: f64, rate: u32) -> impl Iterator<Item = f32> + Clone {
    let rate = f64::from(rate);
    (0..(seconds * rate) as u32).map(move |index| ((TAU * hertz * f64::from(index) / rate).sin() * LEVEL) as f32)
}

pub fn tone(hertz: f64, seconds: f64) -> Handle<Sound> {
    Sound::mono(RATE, sine(hertz, seconds, RATE)).unwrap().into()
}

pub fn hum(hertz: f64) -> SoundEmitter {
    SoundEmitter::new(tone(hertz, 1.0)).with_looping(true)
}

/// As `stairs.ogg`: 200 Hz, and 20 more in each second.
pub fn stairs(seconds: u32) -> impl Iterator<Item = f32> {
    (0..seconds).flat_map(|second| sine(200.0 + 20.0 * f64::from(second), 1.0, RATE))
}

pub fn riff(chunks: &[(&str, &[u8])]) -> Vec<u8> {
    let mut body = b"WAVE".to_vec();
    for (name, content) in chunks {
        body.extend([name.as_bytes(), &(content.len() as u32).to_le_bytes(), content].concat());
        body.resize(body.len().next_multiple_of(2), 0);
    }
    [b"RIFF", &(body.len() as u32).to_le_bytes()[..], &body].concat()
}

pub fn wav_format(encoding: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let block = channels * bits / 8;
    let [start, end] = [[encoding, channels], [block, bits]].map(|words| words.map(u16::to_le_bytes).concat());
    [start, [rate, rate * u32::from(block)].map(u32::to_le_bytes).concat(), end].concat()
}

pub fn wav(samples: impl Iterator<Item = f32>) -> Vec<u8> {
    let data = Vec::from_iter(samples.flat_map(|sample| ((sample * 32768.0) as i16).to_le_bytes()));
    riff(&[("fmt ", &wav_format(1, 1, RATE, 16)), ("data", &data)])
}

/// Each end that everyone, or an entity named `ear`, was told of: its frame, and whether it was stopped.
#[derive(Resource, Default)]
pub struct Ends(pub Vec<(u64, bool)>);

#[system]
mod note_sounds {
    use super::*;

    struct Inputs {
        name: Required<Name>,
    }

    struct Outputs {
        ends: Res<Ends>,
    }

    fn on_ended(inputs: &Inputs, outputs: &mut Outputs, ended: &SoundEnded, cx: &mut Context) {
        if *inputs.name == Name::new("ear") {
            outputs.ends.0.push((cx.time().frame(), ended.stopped));
        }
    }
}

#[system]
mod note_music {
    use super::*;

    struct Outputs {
        ends: Res<Ends>,
    }

    fn on_ended(outputs: &mut Outputs, ended: &MusicEnded, cx: &mut Context) {
        outputs.ends.0.push((cx.time().frame(), ended.stopped));
    }
}

pub struct Studio {
    pub game: Game,
    pub folder: TempDir,
}

impl Studio {
    pub fn new() -> Self {
        Self::with(Settings::default().with_threads(1), Some(SoundOutput::buffer(RATE)))
    }

    pub fn with(settings: Settings, output: Option<SoundOutput>) -> Self {
        let (mut game, folder) = (Game::with_settings(settings), tempfile::tempdir().unwrap());
        game.add_module(AssetServer::new(folder.path())).add_module(Prefabs).add_module(Sounds);
        game.add_system(note_sounds).add_system(note_music).world_mut().insert_resource(Ends::default());
        output.and_then(|output| game.world_mut().insert_thread_bound(output));
        Self { game, folder }
    }

    pub fn world(&mut self) -> &mut World {
        self.game.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl leveret_core::Bundle) -> Entity {
        self.world().spawn(bundle)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(name), content).unwrap();
    }

    pub fn load(&mut self, name: &str, content: impl AsRef<[u8]>) -> Result<Handle<Sound>, String> {
        self.write(name, content);
        self.world().load_now(name).map_err(|error| error.to_string())
    }

    pub fn scene(&mut self, yaml: &str) -> Entity {
        self.write("scene.yaml", yaml);
        let scene = self.world().load_now("scene.yaml").unwrap_or_else(|error| panic!("{error}"));
        self.world().load_scene(&scene)
    }

    pub fn output(&self) -> &SoundOutput {
        self.game.world().thread_bound().unwrap()
    }

    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / FRAME.as_secs_f64()).round() as u32 {
            self.game.frame(FRAME).unwrap();
        }
    }

    /// Runs on without listening, in one long frame.
    pub fn skip(&mut self, seconds: f64) {
        self.game.frame(Duration::from_secs_f64(seconds)).unwrap();
        self.output().take_samples();
    }

    pub fn record(&mut self, seconds: f64) -> Recording {
        self.run(seconds);
        Recording(self.output().take_samples())
    }

    /// A quarter of a second, once all that has changed has glided into place.
    pub fn listen(&mut self) -> Recording {
        self.record(0.0625);
        self.record(0.25)
    }

    pub fn ends(&self) -> &[(u64, bool)] {
        &self.game.world().resource::<Ends>().unwrap().0
    }

    pub fn state(&self, emitter: Entity) -> &SoundState {
        self.game.world().get(emitter).unwrap()
    }

    pub fn emitter(&mut self, emitter: Entity) -> &mut SoundEmitter {
        self.world().get_mut(emitter).unwrap()
    }
}

#[derive(PartialEq)]
pub struct Recording(pub Vec<[f32; 2]>);

impl Recording {
    pub fn part(&self, from: f64, to: f64) -> Self {
        let [from, to] = [from, to].map(|seconds| (seconds * f64::from(RATE)) as usize);
        Self(self.0[from..to].to_vec())
    }

    pub fn then(self, next: Self) -> Self {
        Self([self.0, next.0].concat())
    }

    pub fn side(&self, side: usize) -> Self {
        Self(self.0.iter().map(|pair| [pair[side]; 2]).collect())
    }

    /// Of each ear, in all, against a tone as it was made.
    pub fn gains(&self) -> [f64; 2] {
        let power = |side: usize| self.0.iter().map(|pair| f64::from(pair[side]).powi(2)).sum::<f64>();
        [0, 1].map(|side| (2.0 * power(side) / self.0.len() as f64).sqrt() / LEVEL)
    }

    /// Of both ears, at one frequency.
    pub fn gain_at(&self, hertz: f64) -> f64 {
        let count = self.0.len() as f64;
        let part = |side: usize, wave: fn(f64) -> f64| -> f64 {
            let window = |index: f64| 1.0 - (TAU * index / count).cos();
            let weight = |index: f64| window(index) * wave(TAU * hertz * index / f64::from(RATE));
            self.0.iter().zip(0..).map(|(pair, index)| f64::from(pair[side]) * weight(f64::from(index))).sum()
        };
        let [left, right] = [0, 1].map(|side| part(side, f64::sin).hypot(part(side, f64::cos)) * 2.0 / count / LEVEL);
        left.hypot(right) / 2_f64.sqrt()
    }

    /// From the times at which it rises through zero.
    pub fn hertz(&self) -> f64 {
        let mono = Vec::from_iter(self.0.iter().map(|[left, right]| f64::from(left + right)));
        let rises = mono.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
        let times = Vec::from_iter(rises.map(|(index, pair)| index as f64 + pair[0] / (pair[0] - pair[1])));
        assert!(times.len() > 2, "there is no tone");
        (times.len() - 1) as f64 * f64::from(RATE) / (times[times.len() - 1] - times[0])
    }

    pub fn is_silent(&self) -> bool {
        self.0.iter().all(|pair| *pair == [0.0; 2])
    }

    /// The largest step between samples, against the largest in an unbroken tone. A click makes it much more than 1.
    pub fn roughness(&self, hertz: f64) -> f64 {
        let steps = self.0.windows(2).flat_map(|two| [0, 1].map(|side| (two[1][side] - two[0][side]).abs()));
        f64::from(steps.fold(0.0, f32::max)) / (LEVEL * TAU * hertz / f64::from(RATE))
    }
}

#[track_caller]
pub fn assert_near(measured: f64, expected: f64, tolerance: f64) {
    assert!((measured - expected).abs() <= tolerance, "{measured} is not within {tolerance} of {expected}");
}
