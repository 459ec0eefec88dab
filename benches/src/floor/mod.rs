//! Each workload on plain arrays and one thread: the speed to aim for, and the right answer.

mod crowd;
mod events;
mod flat;

use crate::contender::Contender;
use crate::scene::Scene;

pub fn build(scene: Scene) -> Box<dyn Contender> {
    match scene {
        Scene::Flat(flat) => flat::build(flat),
        Scene::Events(volley) => events::build(volley),
        Scene::Crowd(crowd) => Box::new(crowd::Bones::new(crowd)),
    }
}

struct Arrays<State, Step, Read> {
    state: State,
    step: Step,
    read: Read,
}

fn arrays<State: 'static>(
    state: State,
    step: impl Fn(&mut State) + 'static,
    read: impl Fn(&State) -> Vec<f32> + 'static,
) -> Box<dyn Contender> {
    Box::new(Arrays { state, step, read })
}

impl<State, Step, Read> Contender for Arrays<State, Step, Read>
where
    Step: Fn(&mut State),
    Read: Fn(&State) -> Vec<f32>,
{
    fn step(&mut self) {
        (self.step)(&mut self.state);
    }

    fn result(&mut self) -> Vec<f32> {
        (self.read)(&self.state)
    }
}
