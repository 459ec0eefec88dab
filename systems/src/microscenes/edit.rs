//! Bringing a run up to date with a graph that has changed.

use std::collections::BTreeSet;
use std::mem::{replace, take};

use leveret_core::reflect::fingerprint;

use super::align::{align, marks};
use super::graph::list_names;
use super::nap::Nap;
use super::run::{Active, Notes, Stacked, Work};
use super::runner::{Runner, place};
use super::slot::{Place, Slot};
use super::{GraphState, Step, StepError, status};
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
            self.follow_list();
            self.follow_active_steps();
            self.follow_branches();
            self.count_arrivals_again();
        }
        faults.is_empty()
    }

    /// A plain list goes on from the node that is running, or failing that from the last before it that is left.
    fn follow_list(&mut self) {
        let list = self.graph.as_list();
        let new = list.as_ref().map(|list| marks(list.iter().map(|&(_, node)| node)));
        let old = replace(&mut self.run.notes.listed, new.clone()).filter(|old| Some(old) != new.as_ref());
        let (Some(list), Some(old), Some(new), [active]) = (list, old, new, &mut self.run.active[..]) else { return };
        let Some(was) = list_names(old.iter().map(|mark| mark.of)).position(|name| name == active.name) else { return };
        let places = align(&old, &new);
        let done = match places[was] {
            Some(place) => {
                active.name = list[place].0.clone();
                place
            }
            None => {
                self.cancel_all();
                places[..was].iter().rev().flatten().next().map_or(0, |last| last + 1)
            }
        };
        self.run.notes.ended = list[..done].iter().map(|&(name, _)| (name.clone(), Some(0))).collect();
    }

    /// A stack that has taken a branch stays with that node, wherever it has moved.
    fn follow_branches(&mut self) {
        let Notes { branched, ended, .. } = &mut *self.run.notes;
        branched.retain(|name, old| {
            let step = self.graph.steps.get(name).filter(|step| step.branches());
            let Some((step, output)) = step.zip(ended.get_mut(name)) else { return false };
            let old_marks = replace(old, marks(step.all_nodes()));
            *output = output.and_then(|taken| Some((*align(&old_marks, old).get(taken as usize)?)? as u32));
            true
        });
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
    /// Each node that is still there keeps its progress.
    fn follow_nodes(&mut self, place: &mut Place<'_, '_>, step: &Step) {
        let old = replace(&mut self.marks, marks(step.all_nodes()));
        if old == self.marks {
            return;
        }
        let slots = take(&mut self.slots);
        self.slots.resize_with(self.marks.len(), Slot::default);
        for ((mut slot, to), index) in slots.into_iter().zip(align(&old, &self.marks)).zip(0..) {
            place.index = Some(index);
            match to {
                Some(to) => self.slots[to] = slot,
                None => slot.reset(place),
            }
        }
        for ((slot, written), index) in self.slots.iter_mut().zip(step.all_nodes()).zip(0..) {
            place.index = Some(index);
            slot.follow_edit(place, written);
        }
    }
}
