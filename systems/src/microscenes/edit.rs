//! Bringing a run up to date with a graph that has changed.

use std::collections::BTreeSet;
use std::mem::take;

use leveret_core::reflect::fingerprint;

use super::nap::Nap;
use super::run::{Active, Stacked, Work};
use super::runner::{Runner, place};
use super::slot::{Place, Slot};
use super::{GraphState, NodeState, Step, StepError, status};
use crate::scripts::log_error;

impl Runner<'_, '_> {
    /// Does nothing to a run whose graph is as it was. Returns false if the graph is not sound.
    pub fn follow_edits(&mut self) -> bool {
        self.run.nap = Nap::default();
        status::publish_later(&mut self.script);
        let faults = self.graph.faults().into_iter().map(|fault| fault.to_string());
        let faults = Vec::from_iter(faults.map(|message| StepError { step: None, node: None, message }));
        let entity = self.script.entity();
        for fault in faults.iter().filter(|fault| !self.run.notes.errors.contains(fault)).cloned() {
            self.script.defer(move |world| log_error(world, "microscene", entity, fault));
        }
        self.run.notes.errors.retain(|error| error.step.is_some());
        faults.iter().for_each(|fault| self.run.notes.keep(fault.clone()));

        let is_running = matches!(self.run.state, GraphState::Executing | GraphState::Finishing);
        let starts_itself = self.run.state == GraphState::NotStarted && self.graph.context.is_none();
        self.run.ticks = faults.is_empty() && self.graph.enabled && (is_running || starts_itself);
        if is_running && faults.is_empty() {
            self.follow_active_steps();
            self.count_arrivals_again();
        }
        faults.is_empty()
    }

    fn follow_active_steps(&mut self) {
        for position in 0..self.run.active.len() {
            let Active { name, work } = &mut self.run.active[position];
            let step = self.graph.steps.get(name);
            if !step.is_some_and(|step| work.follow_edit(place!(self, name, None), step)) {
                self.cancel(position);
                let Active { name, work } = &mut self.run.active[position];
                step.into_iter().for_each(|step| *work = Work::begin(place!(self, name, None), step));
            }
        }
        self.run.active.retain(|active| self.graph.steps.contains_key(&active.name));
        self.run.notes.ended.retain(|name, _| self.graph.steps.contains_key(name));
    }

    /// Fires again, along today's edges, all that has fired. That starts the steps that have become ready.
    fn count_arrivals_again(&mut self) {
        let (graph, notes) = (self.graph, &mut *self.run.notes);
        let active = BTreeSet::from_iter(self.run.active.iter().map(|active| &active.name));
        notes.awaited = graph.upstream_counts();
        notes.awaited.retain(|name, _| !active.contains(name) && !notes.ended.contains_key(name));

        let roots = [(notes.entered, &graph.entry), (self.run.state == GraphState::Finishing, &graph.exit)];
        let roots = roots.into_iter().filter_map(|(has_fired, next)| has_fired.then_some(next));
        let outputs = notes.ended.iter().filter_map(|(name, &output)| {
            let step = graph.steps.get(name)?;
            step.output(if step.branches() { output? as usize } else { output.map(|_| 0)? })
        });
        Vec::from_iter(roots.chain(outputs)).into_iter().for_each(|next| self.fire(next));
    }
}

impl Work {
    /// Returns false if the step has become another kind, and must begin again.
    fn follow_edit(&mut self, place: &mut Place<'_, '_>, step: &Step) -> bool {
        match (self, &step.node, step.policy()) {
            (Self::Lone(slot), Some(written), _) => slot.follow_edit(place, written),
            (Self::Stack(stacked), _, Some(policy)) => {
                let version = fingerprint(&policy);
                if version != stacked.version && (stacked.crashed || !stacked.policy.adopt(&policy)) {
                    return false;
                }
                stacked.version = version;
                stacked.follow_nodes(place, step);
            }
            _ => return false,
        }
        true
    }
}

impl Stacked {
    /// A node that has begun keeps its progress if it is still there unchanged, or failing that if one of its type is.
    fn follow_nodes(&mut self, place: &mut Place<'_, '_>, step: &Step) {
        let written = Vec::from_iter(step.nodes.iter().filter_map(|stacked| stacked.node.as_ref()));
        let is_same = |(slot, node): (&Slot, _)| slot.state == NodeState::Idle || slot.is_unchanged(node);
        if written.len() == self.slots.len() && self.slots.iter().zip(written.iter().copied()).all(is_same) {
            return;
        }
        let mut begun = Vec::from_iter(take(&mut self.slots).into_iter().zip(0..));
        begun.retain(|(slot, _)| slot.state != NodeState::Idle);
        self.slots.resize_with(written.len(), Slot::default);
        for matches in [Slot::is_unchanged, Slot::is_of_type] {
            begun.retain_mut(|(slot, index)| {
                let is_free = |&to: &usize| self.slots[to].state == NodeState::Idle && matches(slot, written[to]);
                let nearest = (0..written.len()).filter(is_free).min_by_key(|to| to.abs_diff(*index as usize));
                nearest.map(|to| self.slots[to] = take(slot)).is_none()
            });
        }
        for (mut slot, index) in begun {
            place.index = Some(index);
            slot.reset(place);
        }
        for ((slot, written), index) in self.slots.iter_mut().zip(written).zip(0..) {
            place.index = Some(index);
            slot.follow_edit(place, written);
        }
    }
}
