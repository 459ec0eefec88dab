//! What emitters hear and say.

use leveret_core::prelude::*;

/// Tells an emitter what to do. To reach a whole effect, send it `To::Itself | To::Descendants`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Event)]
#[non_exhaustive]
pub enum ControlParticles {
    /// Plays from the beginning. Living particles stay.
    Play,
    /// Stops emitting. Living particles stay, and then it finishes.
    Stop,
    /// Removes the living particles.
    Clear,
    /// Says that its move in this frame is a jump, so that it emits nothing on the way and passes on no velocity.
    Teleport,
}

/// Has an emitter give off particles at once, whether or not it is playing.
#[derive(Clone, Copy, Debug, PartialEq, Event)]
#[data(from(u32))]
#[non_exhaustive]
pub struct EmitParticles {
    /// How many.
    pub count: u32,
    /// A place in the world to use for the emitter's own.
    pub at: Option<Transform>,
}

impl EmitParticles {
    /// So many, from where the emitter is.
    pub fn new(count: u32) -> Self {
        Self { count, at: None }
    }

    /// From another place in the world, so that one emitter can serve every bullet's impact.
    #[must_use]
    pub fn at(self, place: Transform) -> Self {
        Self { at: Some(place), ..self }
    }
}

impl From<u32> for EmitParticles {
    fn from(count: u32) -> Self {
        Self::new(count)
    }
}

/// An emitter has stopped emitting, and its last particle has died. It goes to the emitter and its ancestors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Event)]
#[non_exhaustive]
pub struct ParticlesFinished {
    /// The emitter's entity.
    pub emitter: Entity,
}
