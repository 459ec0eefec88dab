//! The systems that run machines.

use leveret_core::Overheard;
use leveret_core::prelude::*;

use super::driver::Driver;
use super::modes::GameModes;
use super::state::{Phase, Stores};
use super::{AddedStates, ControlMachine, MachineRun, StateMachine, Variables, status};
use crate::scripts::{Lender, ScriptContext, StateSet};

macro_rules! driver {
    ($inputs:ident, $outputs:ident, $cx:ident) => {
        Driver {
            machine: $inputs.machine,
            run: &mut $outputs.run,
            added: $inputs.added,
            stores: Stores::Lookup($inputs.stores),
            frame: $cx.time().frame(),
            is_modes: $inputs.modes.is_some(),
            script: ScriptContext::new($cx, Lender::States($outputs.declared.reborrow())),
        }
    };
}

/// Calls the hook of a phase, unless the current state is known to have none.
macro_rules! each_frame {
    ($inputs:ident, $outputs:ident, $cx:ident, $phase:expr) => {
        if $outputs.run.idle & $phase as u8 == 0 {
            driver!($inputs, $outputs, $cx).each_frame($phase);
        }
    };
}

#[system(stage = Decision, before = run_machines)]
pub(super) mod notice_settings {
    use super::*;

    struct Inputs {
        machine: Changed<Required<StateMachine>>,
        modes: Optional<GameModes>,
        stores: Lookup<Variables>,
        added: Res<AddedStates>,
    }

    struct Outputs {
        run: Required<MachineRun>,
        declared: Declared<StateSet>,
    }

    fn on_match(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        // A fault is reported in `update`.
        _ = driver!(inputs, outputs, cx).start();
        status::publish_later(cx);
    }

    fn on_unmatch(hook: &mut Hook) {
        status::publish_later(hook);
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        driver!(inputs, outputs, cx).follow_edits();
    }
}

/// Calls the hooks of each [`StateMachine`]'s current state. Its `update` calls `pre_update` and then `update`.
#[system(stage = Decision)]
pub mod run_machines {
    use super::*;

    struct Inputs {
        machine: Required<StateMachine>,
        modes: Optional<GameModes>,
        stores: Lookup<Variables>,
        added: Res<AddedStates>,
    }

    struct Outputs {
        run: Required<MachineRun>,
        declared: Declared<StateSet>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        each_frame!(inputs, outputs, cx, Phase::Fixed);
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        each_frame!(inputs, outputs, cx, Phase::Pre);
        each_frame!(inputs, outputs, cx, Phase::Update);
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        each_frame!(inputs, outputs, cx, Phase::Late);
    }

    fn on_overheard(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context, heard: &Overheard) {
        driver!(inputs, outputs, cx).hear(heard);
    }

    fn on_control(control: &ControlMachine, cx: &mut Context) {
        let control = control.clone();
        cx.apply(cx.entity(), |world, machine| {
            control
                .carry_out(world, machine)
                .map(drop)
                .unwrap_or_else(|error| crate::states::log(world, machine, error));
        });
    }
}

#[system]
pub(super) mod resume_listening {
    use super::*;

    fn after_load(world: &mut World) {
        let listeners = world.query::<&MachineRun>().filter(|(_, run)| !run.notes.listening.is_empty());
        for entity in Vec::from_iter(listeners.map(|(entity, _)| entity)) {
            if let Some(run) = world.get_mut::<MachineRun>(entity) {
                run.notes.listening.catch_up(true).apply(world, entity);
            }
        }
    }
}
