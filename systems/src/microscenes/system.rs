//! The systems that run graphs.

use leveret_core::Overheard;
use leveret_core::prelude::*;

use super::runner::Runner;
use super::{Added, ControlGraph, GraphRun, Microscene, status};
use crate::scripts::{Lender, NodeSet, ScriptContext};

macro_rules! runner {
    ($inputs:ident, $outputs:ident, $cx:ident) => {
        Runner {
            graph: $inputs.graph,
            run: &mut $outputs.run,
            added: $inputs.added,
            script: ScriptContext::new($cx, Lender::Nodes($outputs.declared.reborrow())),
        }
    };
}

#[system(stage = Decision, before = tick_graphs)]
pub(super) mod notice_edits {
    use super::*;

    struct Inputs {
        graph: Changed<Required<Microscene>>,
        added: Res<Added>,
    }

    struct Outputs {
        run: Required<GraphRun>,
        declared: Declared<NodeSet>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        runner!(inputs, outputs, cx).follow_edits();
    }
}

/// Advances each [`Microscene`] once a frame, in `late_update`.
#[system(stage = Decision)]
pub mod tick_graphs {
    use super::*;

    struct Inputs {
        graph: Required<Microscene>,
        added: Res<Added>,
    }

    struct Outputs {
        run: Required<GraphRun>,
        declared: Declared<NodeSet>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (run, declared) = (&outputs.run, &outputs.declared);
        if run.ticks && run.nap.is_over(cx.time().elapsed(), |entity| declared.contains(entity)) {
            runner!(inputs, outputs, cx).tick();
        }
    }

    fn on_overheard(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context, heard: &Overheard) {
        runner!(inputs, outputs, cx).hear(heard);
    }

    fn on_control(control: &ControlGraph, cx: &mut Context) {
        control.clone().ask(cx.entity(), cx);
    }
}

/// Disabling an entity changes its graph's status.
#[system]
pub(super) mod publish_graphs {
    use super::*;

    struct Inputs {
        _graph: Required<Microscene>,
    }

    fn on_match(cx: &mut Context) {
        status::publish_later(cx);
    }

    fn on_unmatch(hook: &mut Hook) {
        status::publish_later(hook);
    }
}

#[system]
pub(super) mod resume_listening {
    use super::*;

    fn after_load(world: &mut World) {
        let listeners =
            world.query::<(&Microscene, &GraphRun)>().filter(|(_, (_, run))| !run.notes.listening.is_empty());
        for (entity, can_hear) in Vec::from_iter(listeners.map(|(entity, (graph, _))| (entity, graph.enabled))) {
            if let Some(run) = world.get_mut::<GraphRun>(entity) {
                run.notes.listening.catch_up(can_hear).apply(world, entity);
            }
        }
    }
}
