//! Starting, ticking and skipping one graph.

use std::sync::Arc;
use std::time::Duration;

use leveret_core::prelude::*;
use leveret_core::reflect::fingerprint;
use leveret_core::{AnyEvent, Overheard};

use super::align::marks;
use super::nap::Nap;
use super::run::{Active, Notes, Stacked, Work};
use super::slot::{Place, Slot};
use super::{
    Added, GraphFinished, GraphRun, GraphState, Microscene, Next, NodeState, Progress, StackContext, StackProgress,
    Step, check, status,
};
use crate::scripts::{ScriptContext, contain};

pub(super) struct Runner<'a, 'b> {
    pub graph: &'a Microscene,
    pub run: &'a mut GraphRun,
    pub added: &'a Added,
    pub script: ScriptContext<'a, 'b>,
}

/// The place of a step, borrowed apart from the list that it is in.
macro_rules! place {
    ($runner:ident, $step:expr, $index:expr) => {
        &mut Place {
            script: $runner.script.lend(None),
            notes: &mut $runner.run.notes,
            added: $runner.added,
            step: $step,
            index: $index,
        }
    };
}
pub(super) use place;

impl Runner<'_, '_> {
    /// The graph is sound, and `data` fits it.
    pub fn start(&mut self, data: Option<AnyEvent>) {
        self.cancel_all();
        let Notes { runs, entered, data: kept, ended, branched, listed, awaited, errors, .. } = &mut *self.run.notes;
        (*runs, *entered, *kept) = (runs.wrapping_add(1), !self.graph.skip, data);
        *awaited = self.graph.upstream_counts();
        *listed = self.graph.as_list().map(|list| marks(list.into_iter().map(|(_, node)| node)));
        ended.clear();
        branched.clear();
        errors.clear();
        self.run.ticks = true;
        match self.graph.skip {
            true => self.close(),
            false => {
                self.set_state(GraphState::Executing);
                self.fire(&self.graph.entry);
            }
        }
    }

    pub fn skip(&mut self) {
        if self.run.state == GraphState::Executing {
            self.cancel_all();
            self.close();
        }
    }

    #[inline(always)]
    pub fn tick(&mut self) {
        if self.run.state == GraphState::NotStarted {
            self.start(None);
        }
        let (mut next, mut kept, mut wakes) = (0, 0, Duration::MAX);
        while let Some(active) = self.run.active.get_mut(next) {
            let place = place!(self, &active.name, None);
            let output = match &mut active.work {
                Work::Lone(slot) => {
                    slot.advance(place, self.graph);
                    wakes = wakes.min(slot.wakes());
                    (slot.state == NodeState::Finished).then_some(0)
                }
                Work::Stack(stacked) => stacked.update(place, self.graph, &mut wakes),
            };
            match output {
                Some(output) => self.finish(next, output),
                None => {
                    if kept != next {
                        self.run.active.swap(kept, next);
                    }
                    kept += 1;
                }
            }
            next += 1;
        }
        self.run.nap = match kept > 0 && wakes > self.script.time().elapsed() {
            true => Nap::new(wakes, &self.run.notes.listening),
            false => Nap::default(),
        };
        if kept != next || kept == 0 {
            self.drop_finished(kept);
        }
    }

    #[inline(never)]
    fn drop_finished(&mut self, kept: usize) {
        self.run.active.truncate(kept);
        match self.run.state {
            _ if kept > 0 => {}
            GraphState::Executing => self.close(),
            _ => {
                self.run.ticks = false;
                self.set_state(GraphState::Finished);
                let graph = self.script.entity();
                self.script.send(To::Itself | To::Ancestors, GraphFinished { graph });
            }
        }
    }

    fn close(&mut self) {
        self.set_state(GraphState::Finishing);
        self.fire(&self.graph.exit);
    }

    fn set_state(&mut self, state: GraphState) {
        self.run.state = state;
        status::publish_later(&mut self.script);
    }

    #[inline(never)]
    fn finish(&mut self, position: usize, output: usize) {
        self.cancel(position);
        let name = self.run.active[position].name.clone();
        if let Work::Stack(stacked) = &mut self.run.active[position].work
            && stacked.policy.branches()
        {
            self.run.notes.branched.insert(name.clone(), std::mem::take(&mut stacked.marks));
        }
        let next = self.graph.steps.get(&name).and_then(|step| step.output(output));
        self.run.notes.ended.insert(name, Some(output as u32));
        next.into_iter().for_each(|next| self.fire(next));
    }

    pub fn fire(&mut self, next: &Next) {
        for target in &next.0 {
            match self.run.notes.awaited.get_mut(target) {
                Some(count @ 2..) => *count -= 1,
                Some(_) => self.activate(target),
                None => {}
            }
        }
    }

    fn activate(&mut self, name: &Arc<str>) {
        self.run.notes.awaited.remove(name);
        let Some(step) = self.graph.steps.get(name) else { return };
        let work = Work::begin(place!(self, name, None), step);
        // Most graphs have one active step, and a tick is quickest when theirs lie close together.
        self.run.active.reserve_exact(usize::from(self.run.active.is_empty()));
        self.run.active.push(Active { name: name.clone(), work });
    }

    /// Cancels the nodes that an active step still runs.
    pub fn cancel(&mut self, position: usize) {
        let Active { name, work } = &mut self.run.active[position];
        work.slots_mut().for_each(|(index, slot)| slot.reset(place!(self, name, index)));
        if let Work::Stack(stacked) = work {
            place!(self, name, None).stop_listening(stacked.serial);
        }
    }

    pub fn cancel_all(&mut self) {
        self.run.nap = Nap::default();
        (0..self.run.active.len()).for_each(|position| self.cancel(position));
        self.run.notes.ended.extend(self.run.active.drain(..).map(|active| (active.name, None)));
    }

    pub fn hear(&mut self, heard: &Overheard) {
        self.run.nap = Nap::default();
        for Active { name, work } in &mut self.run.active {
            for (index, slot) in work.slots_mut() {
                if slot.state == NodeState::Running && self.run.notes.listening.wants(slot.serial, heard) {
                    slot.run(place!(self, name, index), |node, cx| node.hear(cx, heard).map(|()| Progress::Running));
                }
            }
            if let Work::Stack(stacked) = work
                && !stacked.crashed
                && self.run.notes.listening.wants(stacked.serial, heard)
            {
                stacked.hear(place!(self, name, None), heard);
            }
        }
    }
}

impl Work {
    /// No node runs yet.
    pub(super) fn begin(place: &mut Place<'_, '_>, step: &Step) -> Self {
        let Some(policy) = step.policy() else { return Self::Lone(Slot::default()) };
        let (version, started, serial) =
            (fingerprint(&policy), place.script.time().elapsed(), place.notes.next_serial());
        let (slots, marks) = (step.nodes.iter().map(|_| Slot::default()).collect(), marks(step.all_nodes()));
        let mut stacked = Box::new(Stacked { policy, version, started, serial, crashed: false, slots, marks });
        let (added, position) = (&place.added.stacks, stacked.policy.of().position());
        let outcome = match added.get(position) {
            None => Err(check::not_added("stack", stacked.policy.of().name()).into()),
            Some(_) => contain(|| {
                stacked.policy.start(&mut place.context(Some((added, position)), started, serial), step.nodes.len())
            }),
        };
        outcome.unwrap_or_else(|error| stacked.crash(place, error));
        Self::Stack(stacked)
    }
}

impl Stacked {
    /// Returns the output that it finishes with, and brings `wakes` forward to when it next has work.
    fn update(&mut self, place: &mut Place<'_, '_>, graph: &Microscene, wakes: &mut Duration) -> Option<usize> {
        if self.crashed {
            return None;
        }
        let added = place.added;
        let cx = place.context(Some((&added.stacks, self.policy.of().position())), self.started, self.serial);
        let mut cx = StackContext { cx, slots: &mut self.slots, graph, added };
        let outcome = contain(|| match self.policy.update(&mut cx)? {
            StackProgress::Running => {
                *wakes = Duration::ZERO;
                Ok(None)
            }
            StackProgress::Waiting => {
                *wakes = cx.slots.iter().map(Slot::wakes).fold(*wakes, Duration::min);
                Ok(None)
            }
            StackProgress::Finished(output) if output < if self.policy.branches() { cx.count() } else { 1 } => {
                Ok(Some(output))
            }
            StackProgress::Finished(output) => Err(format!("it has no output {output}").into()),
        });
        outcome.map_err(|error| self.crash(place, error)).ok()?
    }

    fn hear(&mut self, place: &mut Place<'_, '_>, heard: &Overheard) {
        let added = place.added;
        let mut cx = place.context(Some((&added.stacks, self.policy.of().position())), self.started, self.serial);
        contain(|| self.policy.hear(&mut cx, heard)).unwrap_or_else(|error| self.crash(place, error));
    }

    #[cold]
    fn crash(&mut self, place: &mut Place<'_, '_>, error: Box<dyn std::error::Error>) {
        self.crashed = true;
        place.complain(format_args!("{}: {error}", self.policy.of()));
    }
}
