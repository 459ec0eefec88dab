//! Answers the probes that were sent as events.

use std::sync::Mutex;

use leveret_core::prelude::*;

use crate::native::lock;
use crate::state::PhysicsState;
use crate::{Answer, Hit, Probe, Space};

/// About as many as make it worth waking another thread.
const PROBES_IN_A_JOB: usize = 32;

pub(crate) fn answer_probes(world: &mut World) {
    PhysicsState::lend(
        world,
        |state| &mut state.probes,
        |probes, world| {
            let Some(space) = world.resource::<Space>() else { return };
            let mut jobs: Vec<_> = probes.chunks(PROBES_IN_A_JOB).map(|probes| (probes, Vec::new())).collect();
            let (is_worth_sharing, queue) = (jobs.len() > 1, Mutex::new(jobs.iter_mut()));
            let next_job = || lock(&queue).next();
            let work = |_| {
                while let Some((probes, answers)) = next_job() {
                    for (asker, probe) in *probes {
                        answer(space, probe, |hit| answers.push((*asker, Answer { tag: probe.tag, hit })));
                    }
                }
            };
            if is_worth_sharing {
                world.pool().share(&work)
            } else {
                work(0)
            }
            for (asker, answer) in jobs.into_iter().flat_map(|(_, answers)| answers) {
                world.send(asker, answer);
            }
            probes.clear();
        },
    );
}

fn answer(space: &Space, probe: &Probe, mut reply: impl FnMut(Option<Hit>)) {
    if !probe.piercing {
        return reply(space.first(probe));
    }
    let mut hits = space.all(probe).into_iter();
    reply(hits.next());
    hits.map(Some).for_each(reply);
}
