//! Entities that each hit another, picked at random, every frame.

use super::Frames;
use crate::components::{Health, sorted_numbers};
use crate::contender::Contender;
use crate::ecs::Events;

/// Whole numbers of this size subtract exactly, so the order of hits does not change the result.
pub const FULL_HEALTH: Health = Health(8_000_000.0);

/// This many entities, and as many events a frame.
#[derive(Clone, Copy)]
pub struct Volley(pub usize);

impl Volley {
    /// Each sender's target and damage.
    pub fn aims(self) -> impl Iterator<Item = (usize, f32)> {
        let mut random = fastrand::Rng::with_seed(1);
        (0..self.0).map(move |_| (random.usize(..self.0), f32::from(random.u8(1..=16))))
    }

    pub fn install(self, ecs: &mut impl Events) {
        let entities: Vec<_> = (0..self.0).map(|_| ecs.spawn(FULL_HEALTH)).collect();
        for (&sender, (target, damage)) in entities.iter().zip(self.aims()) {
            ecs.aim(sender, entities[target], damage);
        }
        ecs.add_hit_systems();
    }

    pub fn read(ecs: &mut impl Events) -> Vec<f32> {
        sorted_numbers(ecs.all::<Health>())
    }

    pub fn run_on<E: Events>(self, mut ecs: E) -> Box<dyn Contender> {
        self.install(&mut ecs);
        Box::new(Frames { ecs, read: |ecs: &mut E| Self::read(ecs) })
    }
}
