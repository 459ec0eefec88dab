//! What each workload builds and does, written once for every framework.

mod crowd;
mod crowd_run;
mod events;
mod flat;
mod skeleton;

pub use crowd::{Change, Company, Crowd, Motion, Script, Teams};
pub use crowd_run::CrowdRun;
pub use events::{FULL_HEALTH, Volley};
pub use flat::{Flat, Loop, ROUNDS, body, initial, spinner, velocity};
pub use skeleton::{BONES, LIMB_BONES, Pose, Rig, TURN};

use crate::contender::Contender;
use crate::ecs::Hierarchy;

#[derive(Clone, Copy)]
pub enum Scene {
    Flat(Flat),
    Events(Volley),
    Crowd(Crowd),
}

impl Scene {
    pub fn run_on<E: Hierarchy>(self, new: impl Fn() -> E + 'static) -> Box<dyn Contender> {
        match self {
            Self::Flat(flat) => flat.run_on(new),
            Self::Events(volley) => volley.run_on(new()),
            Self::Crowd(crowd) => Box::new(CrowdRun::new(crowd, new())),
        }
    }
}

/// A scene whose step is a frame and nothing else.
struct Frames<E, Read> {
    ecs: E,
    read: Read,
}

impl<E: crate::ecs::Ecs, Read: Fn(&mut E) -> Vec<f32>> Contender for Frames<E, Read> {
    fn step(&mut self) {
        self.ecs.frame();
    }

    fn result(&mut self) -> Vec<f32> {
        (self.read)(&mut self.ecs)
    }
}
