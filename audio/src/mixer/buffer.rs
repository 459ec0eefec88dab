//! Rendering into memory.

use kira::backend::Renderer;

use super::backend::BLOCK;

pub(super) struct Buffer {
    renderer: Renderer,
    sample_rate: u32,
    /// The part of a sample by which it is behind the game, or ahead.
    owed: f64,
    samples: Vec<[f32; 2]>,
}

impl Buffer {
    pub fn new(renderer: Renderer, sample_rate: u32) -> Self {
        Self { renderer, sample_rate, owed: 0.0, samples: Vec::new() }
    }

    pub fn render(&mut self, seconds: f32, before_block: impl Fn()) {
        self.owed += f64::from(seconds) * f64::from(self.sample_rate);
        let (start, count) = (self.samples.len(), self.owed.round());
        self.owed -= count;
        self.samples.resize(start + count as usize, [0.0; 2]);
        for block in self.samples[start..].chunks_mut(BLOCK) {
            self.renderer.on_start_processing();
            before_block();
            self.renderer.process(block.as_flattened_mut(), 2);
        }
    }

    pub fn take(&mut self) -> Vec<[f32; 2]> {
        std::mem::take(&mut self.samples)
    }
}
