//! A game with one effect in it.

use std::time::Duration;

pub use leveret_assets::prelude::*;
pub use leveret_core::prelude::*;
pub use leveret_systems::particles::*;
use tempfile::TempDir;

pub struct Stage {
    pub game: Game,
    pub root: Entity,
    pub folder: TempDir,
}

impl Stage {
    pub fn empty(settings: Settings) -> Self {
        let (mut game, folder) = (Game::with_settings(settings), tempfile::tempdir().unwrap());
        game.add_module(AssetServer::new(folder.path()).with_threads(1)).add_module(Prefabs).add_module(Particles);
        Self { game, root: Entity::NONE, folder }
    }

    /// With an emitter that has these fields.
    pub fn new(fields: &str) -> Self {
        Self::of_prefab(&format!("ParticleEmitter: {{{fields}}}"))
    }

    pub fn of_prefab(text: &str) -> Self {
        let mut stage = Self::empty(Settings::default().with_threads(1));
        let prefab = stage.load(text).unwrap_or_else(|error| panic!("{error}"));
        stage.root = stage.world().spawn_prefab(&prefab, ());
        stage
    }

    pub fn load(&mut self, text: &str) -> Result<Handle<Prefab>, leveret_assets::LoadError> {
        std::fs::write(self.folder.path().join("effect.yaml"), text).unwrap();
        self.world().load_now("effect.yaml")
    }

    pub fn world(&mut self) -> &mut World {
        self.game.world_mut()
    }

    /// Runs frames of one length, and gives the number of particles after them.
    pub fn run(&mut self, frames: u32, milliseconds: u64) -> usize {
        (0..frames).for_each(|_| self.game.frame(Duration::from_millis(milliseconds)).unwrap());
        self.game.world().get::<ParticleState>(self.root).map_or(0, |state| state.particles().len())
    }

    pub fn send(&mut self, event: impl Event) {
        self.game.world_mut().send(self.root, event);
    }

    pub fn edit(&mut self) -> &mut ParticleEmitter {
        self.game.world_mut().get_mut(self.root).unwrap()
    }

    pub fn transform(&mut self) -> &mut Transform {
        self.game.world_mut().get_mut(self.root).unwrap()
    }

    pub fn emitter(&self) -> &ParticleEmitter {
        self.game.world().get(self.root).unwrap()
    }

    pub fn state(&self) -> &ParticleState {
        self.game.world().get(self.root).unwrap()
    }

    pub fn particles(&self) -> &[Particle] {
        self.state().particles()
    }

    /// A measure of each particle, from least to most.
    pub fn sorted(&self, measure: impl Fn(&Particle) -> f32) -> Vec<f32> {
        let mut values = Vec::from_iter(self.particles().iter().map(measure));
        values.sort_by(f32::total_cmp);
        values
    }
}

/// One particle, which leaves the origin straight up as the emitter begins.
pub const ONE: &str = "rate: 0, bursts: [1], shape: {Cone: {angle: 0}}";

#[track_caller]
pub fn assert_near(found: impl AsRef<[f32]>, expected: impl AsRef<[f32]>) {
    let (found, expected) = (found.as_ref(), expected.as_ref());
    let near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3);
    assert!(near, "{found:?} is not {expected:?}");
}
