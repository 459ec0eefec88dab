//! The systems that run machines.

use leveret_core::Overheard;
use leveret_core::prelude::*;

use super::driver::Driver;
use super::modes::GameModes;
use super::state::Phase;
use super::{AddedStates, ControlMachine, MachineRun, StateMachine, status};
use crate::scripts::{Lender, ScriptContext, StateSet};

macro_rules! driver {
    ($inputs:ident, $outputs:ident, $cx:ident) => {
        Driver {
            machine: $inputs.machine,
            run: &mut $outputs.run,
            added: $inputs.added,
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
            let script = &mut ScriptContext::new($cx, Lender::States($outputs.declared.reborrow()));
            if let Some((position, called)) = $outputs.run.each_frame($phase, $inputs.added, script) {
                driver!($inputs, $outputs, $cx).attend(position, $phase, called);
            }
        }
    };
}

#[system(stage = Decision, before = run_machines)]
pub(super) mod notice_settings {
    use super::*;

    struct Inputs {
        machine: Changed<Required<StateMachine>>,
        modes: Optional<GameModes>,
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

/// Calls `pre_update`, `update` and `hear` of each [`StateMachine`]'s current state.
#[system(stage = Decision)]
pub mod run_machines {
    use super::*;

    struct Inputs {
        machine: Required<StateMachine>,
        modes: Optional<GameModes>,
        added: Res<AddedStates>,
    }

    struct Outputs {
        run: Required<MachineRun>,
        declared: Declared<StateSet>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        each_frame!(inputs, outputs, cx, Phase::Pre);
        each_frame!(inputs, outputs, cx, Phase::Update);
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

/// Calls `fixed_update` of each [`StateMachine`]'s current state. It does not run while none has one.
#[system(stage = Decision, run_if = |added: &AddedStates| added.any_has(Phase::Fixed))]
pub mod run_machines_fixed {
    use super::*;

    struct Inputs {
        machine: Required<StateMachine>,
        modes: Optional<GameModes>,
        added: Res<AddedStates>,
    }

    struct Outputs {
        run: Required<MachineRun>,
        declared: Declared<StateSet>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        each_frame!(inputs, outputs, cx, Phase::Fixed);
    }
}

/// Calls `late_update` of each [`StateMachine`]'s current state. It does not run while none has one.
#[system(stage = Decision, run_if = |added: &AddedStates| added.any_has(Phase::Late))]
pub mod run_machines_late {
    use super::*;

    struct Inputs {
        machine: Required<StateMachine>,
        modes: Optional<GameModes>,
        added: Res<AddedStates>,
    }

    struct Outputs {
        run: Required<MachineRun>,
        declared: Declared<StateSet>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        each_frame!(inputs, outputs, cx, Phase::Late);
    }
}

#[system]
pub(super) mod resume_machines {
    use super::*;

    fn after_load(world: &mut World) {
        let added = world.resource::<AddedStates>().cloned().unwrap_or_default();
        for entity in Vec::from_iter(world.entities().filter(|&entity| world.has::<MachineRun>(entity))) {
            let can_hear = world.is_enabled(entity);
            if let Some(run) = world.get_mut::<MachineRun>(entity) {
                run.find_idle_phases(&added);
                run.notes.listening.catch_up(can_hear).apply(world, entity);
            }
        }
    }
}
