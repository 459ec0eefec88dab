//! The module, and the systems that make a step.

use leveret_assets::DebugDrawing;
use leveret_core::prelude::*;
use leveret_systems::Transforms;

use crate::answers::answer_probes;
use crate::character::{carry_characters, fit_characters, move_characters};
use crate::debug::draw_physics;
use crate::follow_camera::follow_targets;
use crate::simulation::Simulation;
use crate::state::PhysicsState;
use crate::{Gravity, Layers, PhysicsDebug, Space, StepListeners, StepPhase, vehicle, watch};

/// Simulates every [`Body`](crate::Body) once in each fixed step, after `fixed_update`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Physics;

impl Module for Physics {
    fn build(self, game: &mut Game) {
        game.add_module(Transforms).add_module(DebugDrawing);
        let world = game.world_mut();
        provide::<Gravity>(world);
        provide::<Layers>(world);
        provide::<PhysicsDebug>(world);
        world.insert_thread_bound(StepListeners::default());
        start_simulation(world);

        // Systems that conflict run in the order they are added. Those of a step also wait for `prepare_physics`,
        // or they would overtake it whenever a later system asks to run before it.
        game.add_system(prepare_physics);
        watch::add_to(game);
        game.add_system(sync_physics).add_system(step_physics).add_system(finish_physics).add_system(draw_physics);
        game.add_system(vehicle::steer_vehicles).add_system(vehicle::roll_wheels).add_system(vehicle::place_hubs);
        game.add_system(fit_characters).add_system(move_characters).add_system(carry_characters);
        game.add_system(follow_targets);
        crate::nodes::add_all(game);
    }
}

fn provide<R: Resource + Default>(world: &mut World) {
    if world.resource::<R>().is_none() {
        world.insert_resource(R::default());
    }
}

/// Gives the world an empty scene, in place of any that it had.
fn start_simulation(world: &mut World) {
    provide::<PhysicsState>(world);
    world.insert_resource(Space::new(Simulation::new(world.pool().threads())));
    if let Some(state) = world.resource_mut::<PhysicsState>() {
        state.is_simulated = true;
    }
}

/// Starts a step. A `simulate` handler that runs before this can still move bodies for it.
#[system(stage = First)]
pub mod prepare_physics {
    use super::*;

    fn simulate(world: &mut World) {
        StepListeners::begin_step(world);
        Space::edit(world, Simulation::apply_teleports);
        StepListeners::call(world, StepPhase::PreCollide);
    }

    /// A save holds the components, and a new scene is built from them.
    fn after_load(world: &mut World) {
        start_simulation(world);
        Space::edit(world, Simulation::take_in_world);
    }
}

#[system(stage = First, after = prepare_physics)]
mod sync_physics {
    use super::*;

    fn simulate(world: &mut World) {
        Space::edit(world, Simulation::sync);
        StepListeners::call(world, StepPhase::Pre);
    }
}

/// It has no component, so the game's own `simulate` handlers run beside it.
#[system(stage = First, after = prepare_physics)]
mod step_physics {
    use super::*;

    struct Inputs {
        /// On another thread, the main one would sleep through the step instead of helping.
        _main_thread: ThreadBound<StepListeners>,
    }

    struct Outputs {
        space: Res<Space>,
        state: Res<PhysicsState>,
    }

    fn simulate(outputs: &mut Outputs, cx: &mut Context) {
        if let Some(simulation) = outputs.space.simulation_mut() {
            simulation.step(cx.dt(), &mut outputs.state.pushes);
        }
    }
}

/// Ends a step. A `simulate` handler that runs after this sees the new transforms.
#[system(stage = Last)]
pub mod finish_physics {
    use super::*;

    fn simulate(world: &mut World) {
        let mut signals = Vec::new();
        Space::edit(world, |simulation, world| signals = simulation.finish(world));
        answer_probes(world);
        StepListeners::call(world, StepPhase::Post);
        StepListeners::tell(world, signals);
        StepListeners::call(world, StepPhase::Last);
    }
}
