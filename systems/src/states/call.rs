//! Calling one hook. A frame's cost is the stores that make each hook's context, so this takes no more than it needs.

use super::state::{Answer, Phase};
use super::{AddedStates, MachineRun, State, StateContext};
use crate::scripts::{Outcome, ScriptContext, contain};

pub(super) struct Called {
    pub outcome: Outcome,
    /// How many requests the hook made.
    pub asked: u32,
}

impl Phase {
    pub fn hook(self) -> &'static str {
        match self {
            Self::Fixed => "fixed_update",
            Self::Pre => "pre_update",
            Self::Update => "update",
            Self::Late => "late_update",
        }
    }
}

impl MachineRun {
    pub(super) fn find_idle_phases(&mut self, added: &AddedStates) {
        let running = self.running.and_then(|position| self.instances.get(usize::from(position)));
        self.idle = running.map_or(u8::MAX, |instance| added.use_kind(instance.stint.kind));
    }

    #[inline(always)]
    pub(super) fn call(
        &mut self,
        position: usize,
        added: &AddedStates,
        script: &mut ScriptContext<'_, '_>,
        hook: impl FnOnce(&mut dyn State, &mut StateContext<'_, '_>) -> Outcome,
    ) -> Called {
        let Some(instance) = self.instances.get_mut(position) else { return Called { outcome: Ok(()), asked: 0 } };
        let script = script.lend(Some((&added.registry, instance.state.of().position())));
        let mut cx = StateContext { script, notes: &mut self.notes, stint: &instance.stint, answer: Answer::default() };
        let outcome = contain(|| hook(&mut *instance.state, &mut cx));
        if cx.answer.unwritten != 0 {
            self.idle |= added.learn(instance.stint.kind, cx.answer.unwritten);
        }
        Called { outcome, asked: cx.answer.asked }
    }

    /// Calls the current state's hook for a phase. Returns the state's position if the hook failed or asked for anything.
    #[inline(always)]
    pub(super) fn each_frame(
        &mut self,
        phase: Phase,
        added: &AddedStates,
        script: &mut ScriptContext<'_, '_>,
    ) -> Option<(usize, Called)> {
        let position = self.running? as usize;
        if !matches!(phase, Phase::Fixed) && self.skips && self.notes.changed_in == script.time().frame() {
            return None;
        }
        let called = self.call(position, added, script, |state, cx| match phase {
            Phase::Fixed => state.fixed_update(cx),
            Phase::Pre => state.pre_update(cx),
            Phase::Update => state.update(cx),
            Phase::Late => state.late_update(cx),
        });
        (called.outcome.is_err() || called.asked > 0).then_some((position, called))
    }
}
