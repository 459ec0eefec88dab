//! The system that runs emitters.

use leveret_core::StepMotion;
use leveret_core::prelude::*;

use super::check::{Fault, check, is_usable};
use super::path::Path;
use super::{ControlParticles, EmitParticles, ParticleEmitter, ParticleState, ParticlesFinished};
use crate::Transforms;

/// Runs every [`ParticleEmitter`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Particles;

impl Module for Particles {
    fn build(self, game: &mut Game) {
        game.add_module(Transforms).add_system(simulate_particles);
    }
}

/// Moves, removes and emits particles, once everything has moved in `update`.
#[system(stage = Presentation)]
pub mod simulate_particles {
    use super::*;

    struct Inputs {
        emitter: Required<ParticleEmitter>,
        place: Required<WorldTransform>,
        own_steps: Optional<StepMotion>,
        carrier: Optional<WorldTransform, FromParentWith<StepMotion>>,
    }

    struct Outputs {
        state: Required<ParticleState>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (emitter, state) = (inputs.emitter, &mut *outputs.state);
        let place = Transform::from_affine(inputs.place.affine());
        let lost = Fault::Other("its world transform is not finite, or is absurdly large");
        if let Err(fault) = check(emitter).and(if is_usable(&place) { Ok(()) } else { Err(lost) }) {
            state.control(ControlParticles::Clear);
            state.path = Path::default();
            if !std::mem::replace(&mut state.faulty, true) {
                report(cx, fault);
            }
            return;
        }
        state.faulty = false;

        let above = || Some(Transform::from_affine(inputs.carrier?.affine())).filter(is_usable);
        let sweep = state.path.follow(place, inputs.own_steps.map(|_| place).or_else(above), cx.time());
        if state.play(emitter, sweep, cx.dt(), cx.random()) {
            cx.send(To::Itself | To::Ancestors, ParticlesFinished { emitter: cx.entity() });
        }
    }

    /// It may have been moved while it was disabled.
    fn on_match(outputs: &mut Outputs) {
        outputs.state.path = Path::default();
    }

    fn on_control(outputs: &mut Outputs, control: &ControlParticles) {
        outputs.state.control(*control);
    }

    fn on_emit(inputs: &Inputs, outputs: &mut Outputs, request: &EmitParticles, cx: &mut Context) {
        // Requests pile up while the game is paused, and more than this could not be met.
        let most = inputs.emitter.max_particles.min(ParticleEmitter::MAX_PARTICLES) as usize;
        if request.at.is_some_and(|place| !is_usable(&place)) {
            report(cx, Fault::Other("the place in an `EmitParticles` is not finite, or is absurdly large"));
        } else if request.count > 0 && outputs.state.requests.len() < most {
            outputs.state.requests.push(*request);
        }
    }

    fn on_finished(inputs: &Inputs, outputs: &mut Outputs, _: &ParticlesFinished, cx: &mut Context) {
        if inputs.emitter.despawn_when_done && outputs.state.is_finished() {
            cx.apply(cx.entity(), despawn_unless_busy);
        }
    }
}

fn report(cx: &mut Context, fault: Fault) {
    cx.apply(cx.entity(), move |world, entity| {
        let path = world.path(entity);
        world.report(format_args!("the ParticleEmitter of `{path}` cannot emit: {fault}"));
    });
}

/// An emitter below that is still busy will finish later, and its event comes here too.
fn despawn_unless_busy(world: &mut World, root: Entity) {
    let is_busy = |entity| world.get::<ParticleState>(entity).is_some_and(ParticleState::is_busy);
    if !is_busy(root) && !world.descendants(root).any(|entity| is_busy(entity) && world.is_enabled(entity)) {
        _ = world.despawn(root);
    }
}
