//! What every test's game has: it stands for its world, and fails on any fault that a test did not ask for.
#![allow(dead_code, reason = "each test uses a part")]

use std::ops::{Deref, DerefMut};

use leveret_core::prelude::*;
use leveret_physics::prelude::*;

pub struct Harness {
    pub game: Game,
}

impl Harness {
    pub fn with_physics(settings: Settings) -> Self {
        let mut game = Game::with_settings(settings);
        game.add_module(Physics);
        Self { game }
    }

    pub fn faults_in(&mut self, steps: u32) -> Vec<String> {
        for _ in 0..steps {
            self.game.frame(Time::DEFAULT_STEP).unwrap();
        }
        self.take_faults()
    }

    /// PhysX's own warnings are faults too, so this also shows that it was silent.
    #[track_caller]
    pub fn run(&mut self, steps: u32) {
        assert_eq!(self.faults_in(steps), [""; 0]);
    }

    pub fn space(&self) -> &Space {
        self.resource().unwrap()
    }

    pub fn position(&self, entity: Entity) -> Vec3 {
        self.get::<WorldTransform>(entity).unwrap().translation()
    }
}

impl Deref for Harness {
    type Target = World;

    fn deref(&self) -> &World {
        self.game.world()
    }
}

impl DerefMut for Harness {
    fn deref_mut(&mut self) -> &mut World {
        self.game.world_mut()
    }
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: [f32; 3], tolerance: f32) {
    assert!(actual.abs_diff_eq(expected.into(), tolerance), "{actual} is not within {tolerance} of {expected:?}");
}

#[track_caller]
pub fn assert_close(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_one(faults: &[String], words: &[&str]) {
    assert!(faults.len() == 1 && words.iter().all(|word| faults[0].contains(word)), "{faults:?} against {words:?}");
}
