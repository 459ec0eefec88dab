//! The systems that notice what changed, and the one that steps.

use std::cell::RefCell;
use std::rc::Rc;

use leveret_core::prelude::*;
use leveret_systems::Transforms;

use crate::simulation::Simulation;
use crate::{Body, Collider, Gravity, Impulse, Velocity};

/// Simulates every [`Body`] once in each fixed step, after `fixed_update`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Physics;

impl Module for Physics {
    fn build(self, game: &mut Game) {
        game.add_module(Transforms);
        let world = game.world_mut();
        if world.resource::<Gravity>().is_none() {
            world.insert_resource(Gravity::default());
        }
        let simulation = Simulation::new(world.pool().threads());
        world.insert_thread_bound(Shared(Rc::new(RefCell::new(simulation))));
        game.add_system(watch_bodies);
        game.add_system(watch_colliders);
        game.add_system(step_physics);
    }
}

/// Counted, so that the simulation can be used together with the world that holds it.
struct Shared(Rc<RefCell<Simulation>>);

#[system]
mod watch_bodies {
    use super::*;

    struct Inputs {
        body: Changed<Required<Body>>,
        placement: Changed<Required<WorldTransform>>,
        velocity: Changed<Optional<Velocity>>,
    }

    struct Outputs {
        simulation: ThreadBound<Shared>,
    }

    fn simulate(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let mut simulation = outputs.simulation.0.borrow_mut();
        simulation.notice_body(cx.entity(), inputs.body, inputs.placement, inputs.velocity);
    }

    fn on_impulse(outputs: &mut Outputs, impulse: &Impulse, cx: &mut Context) {
        let mut simulation = outputs.simulation.0.borrow_mut();
        simulation.queue_impulse(cx.entity(), *impulse);
    }

    fn on_unmatch(hook: &mut Hook) {
        let entity = hook.entity();
        if let Some(Shared(simulation)) = hook.thread_bound_mut() {
            simulation.borrow_mut().forget_body(entity);
        }
    }
}

#[system]
mod watch_colliders {
    use super::*;

    struct Inputs {
        collider: Changed<Required<Collider>>,
        _placement: Changed<Required<WorldTransform>>,
        _body: Changed<Optional<Body, FromSelfOrParents>>,
    }

    struct Outputs {
        simulation: ThreadBound<Shared>,
    }

    fn simulate(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let mut simulation = outputs.simulation.0.borrow_mut();
        simulation.notice_collider(cx.entity(), inputs.collider);
    }

    fn on_unmatch(hook: &mut Hook) {
        let entity = hook.entity();
        if let Some(Shared(simulation)) = hook.thread_bound_mut() {
            simulation.borrow_mut().forget_collider(entity);
        }
    }
}

#[system]
mod step_physics {
    use super::*;

    fn simulate(world: &mut World) {
        if let Some(Shared(simulation)) = world.thread_bound() {
            Rc::clone(simulation).borrow_mut().step(world);
        }
    }

    /// A save holds the components, and a new scene is built from them.
    fn after_load(world: &mut World) {
        let mut simulation = Simulation::new(world.pool().threads());
        for (entity, (body, placement, velocity)) in world.query::<(&Body, &WorldTransform, Option<&Velocity>)>() {
            simulation.notice_body(entity, body, placement, velocity);
        }
        for (entity, (collider, _)) in world.query::<(&Collider, &WorldTransform)>() {
            simulation.notice_collider(entity, collider);
        }
        world.insert_thread_bound(Shared(Rc::new(RefCell::new(simulation))));
    }
}
