//! The kira backend, which only hands kira's renderer to whoever will pull samples from it.

use std::convert::Infallible;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::effect::compressor::CompressorBuilder;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Capacities};

/// Frames between changes of a voice's volume, pan and speed, which are smooth within it.
pub(super) const BLOCK: usize = 128;

pub(super) struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _block: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub(super) fn start(sample_rate: u32, sounds: usize) -> (AudioManager<Handover>, Renderer) {
    // Many loud sounds at once are turned down, and not clipped.
    let limiter = CompressorBuilder::new()
        .threshold(-1.0)
        .ratio(20.0)
        .attack_duration(Duration::from_micros(200))
        .release_duration(Duration::from_millis(100));
    let Ok(mut manager) = AudioManager::<Handover>::new(AudioManagerSettings {
        capacities: Capacities::default(),
        main_track_builder: MainTrackBuilder::new().sound_capacity(sounds).with_effect(limiter),
        internal_buffer_size: BLOCK,
        backend_settings: sample_rate,
    });
    let renderer = manager.backend_mut().0.take().expect("kira starts its backend");
    (manager, renderer)
}
