//! The way that an emitter goes during a frame.

use leveret_core::prelude::*;

/// A move at an even pace.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub from: Transform,
    pub to: Transform,
}

impl Sweep {
    pub fn still(at: Transform) -> Self {
        Self { from: at, to: at }
    }

    pub fn shift(&self) -> Vec3 {
        self.to.translation - self.from.translation
    }

    pub fn at(&self, part: f32) -> Transform {
        let Self { from, to } = self;
        Transform {
            translation: from.translation + self.shift() * part,
            rotation: if from.rotation == to.rotation { to.rotation } else { from.rotation.slerp(to.rotation, part) },
            scale: from.scale + (to.scale - from.scale) * part,
        }
    }
}

/// Where an emitter has been.
#[derive(Clone, Debug, Default, Data)]
pub(super) struct Path {
    last: Option<Transform>,
    carrier: Option<Carrier>,
}

/// The latest step of what carries an emitter in fixed steps. A `StepMotion` says the same, but is not saved, so
/// the game's state must not depend on it.
#[derive(Clone, Copy, Debug, Data)]
struct Carrier {
    step: u64,
    before: Transform,
    after: Transform,
}

impl Path {
    /// This frame's move. On a carrier it is the move that is drawn, which is even at any frame rate.
    pub fn follow(&mut self, mut place: Transform, carrier: Option<Transform>, time: &Time) -> Sweep {
        self.carrier = carrier.map(|after| {
            let step = time.fixed_steps();
            let before = self.carrier.map_or(after, |known| match step.saturating_sub(known.step) {
                0 => known.before,
                steps => Sweep { from: known.after, to: after }.at(1.0 - 1.0 / steps as f32),
            });
            Carrier { step, before, after }
        });
        if let Some(Carrier { before, after, .. }) = self.carrier.filter(|carrier| carrier.before != carrier.after) {
            let drawn = Sweep { from: before, to: after }.at(time.step_fraction());
            let back = drawn.rotation * after.rotation.inverse();
            place.translation = drawn.translation + back * (place.translation - after.translation);
            place.rotation = (back * place.rotation).normalize();
        }
        Sweep { from: self.last.replace(place).unwrap_or(place), to: place }
    }
}
