//! The systems that notice what changed, and hear what is asked for.

use leveret_core::prelude::*;

use crate::module::prepare_physics;
use crate::simulation::Simulation;
use crate::state::{PhysicsState, Push};
use crate::{Aggregate, Body, Collider, Force, Impulse, Joint, Probe, Sleep, Space, Teleport, Velocity, Wake};

pub(crate) fn add_to(game: &mut Game) {
    game.add_system(watch_bodies).add_system(watch_motion);
    game.add_system(watch_own_colliders).add_system(watch_child_colliders);
    game.add_system(watch_joints).add_system(watch_physics_assets);
    game.add_system(hear_pushes).add_system(hear_probes);
}

fn notice(space: &Space, look: impl FnOnce(&Simulation)) {
    space.simulation().map(look);
}

fn forget(hook: &mut Hook, forget: fn(&mut Simulation, Entity)) {
    let entity = hook.entity();
    if let Some(simulation) = hook.resource_mut().and_then(Space::simulation_mut) {
        forget(simulation, entity);
    }
}

#[system(stage = First, after = prepare_physics)]
mod watch_bodies {
    use super::*;

    struct Inputs {
        _body: Changed<Required<Body>>,
        _aggregate: Changed<Optional<Aggregate, FromSelfOrParents>>,
        _placement: Required<WorldTransform>,
        space: Res<Space>,
    }

    fn simulate(inputs: &Inputs, cx: &mut Context) {
        notice(inputs.space, |simulation| simulation.notice_body(cx.entity()));
    }

    fn on_unmatch(hook: &mut Hook) {
        forget(hook, Simulation::forget_body);
    }
}

#[system(stage = First, after = prepare_physics)]
mod watch_motion {
    use super::*;

    struct Inputs {
        _body: Required<Body>,
        placement: Changed<Required<WorldTransform>>,
        velocity: Changed<Optional<Velocity>>,
        space: Res<Space>,
    }

    fn simulate(inputs: &Inputs, cx: &mut Context) {
        notice(inputs.space, |simulation| simulation.notice_motion(cx.entity(), inputs.placement, inputs.velocity));
    }
}

/// A collider on its body's own entity cannot move within it, so the body's moving is no news.
#[system(stage = First, after = prepare_physics)]
mod watch_own_colliders {
    use super::*;

    struct Inputs {
        _collider: Changed<Required<Collider>>,
        _body: Changed<Required<Body>>,
        _placement: Required<WorldTransform>,
        space: Res<Space>,
    }

    fn simulate(inputs: &Inputs, cx: &mut Context) {
        notice(inputs.space, |simulation| simulation.notice_collider(cx.entity()));
    }

    fn on_unmatch(hook: &mut Hook) {
        forget(hook, Simulation::forget_collider);
    }
}

#[system(stage = First, after = prepare_physics)]
mod watch_child_colliders {
    use super::*;

    struct Inputs {
        _collider: Changed<Required<Collider>>,
        _own_body: Without<Body>,
        _body: Changed<Optional<Body, FromParents>>,
        _placement: Changed<Required<WorldTransform>>,
        space: Res<Space>,
    }

    fn simulate(inputs: &Inputs, cx: &mut Context) {
        notice(inputs.space, |simulation| simulation.notice_collider(cx.entity()));
    }

    fn on_unmatch(hook: &mut Hook) {
        forget(hook, Simulation::forget_collider);
    }
}

#[system(stage = First, after = prepare_physics)]
mod watch_joints {
    use super::*;

    struct Inputs {
        _joint: Changed<Required<Joint>>,
        _body: Changed<Optional<Body, FromSelfOrParents>>,
        _ancestor: Changed<Optional<Body, FromParents>>,
        _placement: Changed<Required<WorldTransform>>,
        space: Res<Space>,
    }

    fn simulate(inputs: &Inputs, cx: &mut Context) {
        notice(inputs.space, |simulation| simulation.notice_joint(cx.entity()));
    }

    fn on_unmatch(hook: &mut Hook) {
        forget(hook, Simulation::forget_joint);
    }
}

/// A frame in which a file is reloaded may have no step, so this looks in every frame.
#[system(stage = First, after = leveret_assets::receive_assets)]
mod watch_physics_assets {
    use super::*;

    struct Inputs {
        assets: Option<Res<leveret_assets::Assets>>,
        space: Res<Space>,
    }

    fn frame_start(inputs: &Inputs) {
        if inputs.assets.is_some_and(|assets| !assets.arrivals().is_empty()) {
            notice(inputs.space, Simulation::notice_assets);
        }
    }
}

#[system(stage = First)]
mod hear_pushes {
    use super::*;

    struct Inputs {
        _body: Required<Body>,
    }

    struct Outputs {
        state: Res<PhysicsState>,
    }

    fn on_force(outputs: &mut Outputs, force: &Force, cx: &mut Context) {
        outputs.state.pushes.push((cx.entity(), Push::Force(*force)));
    }

    fn on_impulse(outputs: &mut Outputs, impulse: &Impulse, cx: &mut Context) {
        outputs.state.pushes.push((cx.entity(), Push::Impulse(*impulse)));
    }

    fn on_wake(outputs: &mut Outputs, _: &Wake, cx: &mut Context) {
        outputs.state.pushes.push((cx.entity(), Push::Wake));
    }

    fn on_sleep(outputs: &mut Outputs, _: &Sleep, cx: &mut Context) {
        outputs.state.pushes.push((cx.entity(), Push::Sleep));
    }

    fn on_teleport(outputs: &mut Outputs, teleport: &Teleport, cx: &mut Context) {
        outputs.state.teleports.push((cx.entity(), *teleport));
    }
}

#[system(stage = First)]
mod hear_probes {
    use super::*;

    struct Inputs {
        /// Being optional, it matches every entity.
        _any: Optional<Transform>,
    }

    struct Outputs {
        state: Res<PhysicsState>,
    }

    fn on_probe(outputs: &mut Outputs, probe: &Probe, cx: &mut Context) {
        outputs.state.probes.push((cx.entity(), probe.clone()));
    }
}
