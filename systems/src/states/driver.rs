//! Calling one machine's hooks in the right order.

use std::fmt::Display;

use leveret_core::reflect::fingerprint;
use leveret_core::{Overheard, To};

use super::call::Called;
use super::run::{Activity, Entry, Health, Instance, Stint};
use super::state::Phase;
use super::{
    AddedStates, AnyState, ControlMachine, MachineError, MachineMode, MachineRun, State, StateChanged, StateChoice,
    StateContext, StateError, StateMachine, status,
};
use crate::scripts::{Outcome, ScriptContext, keep_error};

/// Of requests that hooks make, each in answer to the last.
const MOST_CHAINED: usize = 64;
/// A state that adds another in every frame would otherwise fill the memory.
pub(super) const MOST_STACKED: usize = 1024;

pub(super) struct Driver<'a, 'b> {
    pub machine: &'a StateMachine,
    pub run: &'a mut MachineRun,
    pub added: &'a AddedStates,
    pub script: ScriptContext<'a, 'b>,
    /// The frame that a change counts towards.
    pub frame: u64,
    /// It is the game's modes, which always stack.
    pub is_modes: bool,
}

/// Calls a hook that is named by its method.
macro_rules! call {
    ($driver:ident, $position:expr, $hook:ident) => {
        $driver.call($position, stringify!($hook), |state, cx| state.$hook(cx))
    };
}

impl Driver<'_, '_> {
    /// Does nothing to a machine that has started. One with faults does not start until they are mended.
    pub fn start(&mut self) -> Result<(), MachineError> {
        self.run.notes.store = self.machine.variables;
        if self.run.notes.has_started {
            return Ok(());
        }
        if let Some(fault) = self.machine.faults().into_iter().next() {
            return Err(MachineError::Unsound(fault));
        }
        self.run.notes.has_started = true;
        let machine = self.machine;
        for listed in machine.states.iter().filter(|_| machine.cache) {
            match self.added.registry.get(listed.of().position()) {
                Some(_) => _ = self.create(listed.clone(), Some(fingerprint(listed))),
                None => self.complain(None, MachineError::NotAdded(listed.of())),
            }
        }
        // Machines start in crowds, and what each leaves on the heap parts its state from the next one's.
        self.run.notes.stack.reserve_exact(1);
        machine
            .start
            .iter()
            .for_each(|start| self.run.notes.requests.push_front(ControlMachine::Change(start.clone())));
        self.serve_requests();
        self.run.notes.requests.shrink_to_fit();
        self.run.skips = false;
        Ok(())
    }

    /// Carries out an operation from outside, and then what its hooks ask for. Says whether it had any effect.
    pub fn control(&mut self, request: ControlMachine) -> Result<bool, MachineError> {
        self.start()?;
        let had_effect = self.carry_out(request)?;
        self.serve_requests();
        Ok(had_effect)
    }

    /// Deals with a hook of each frame that has failed or asked for something.
    #[inline(never)]
    pub fn attend(&mut self, position: usize, phase: Phase, called: Called) {
        self.conclude(position, phase.hook(), called);
        self.serve_requests();
    }

    pub fn hear(&mut self, heard: &Overheard) {
        let Some(position) = self.run.running.map(|position| position as usize) else { return };
        if self
            .run
            .instances
            .get(position)
            .is_some_and(|instance| self.run.notes.listening.wants(instance.stint.serial, heard))
            && self.call(position, "hear", |state, cx| state.hear(cx, heard))
        {
            self.serve_requests();
        }
    }

    /// Instances take the parameters of their listed states, where those have changed.
    pub fn follow_edits(&mut self) {
        for instance in &mut self.run.instances {
            let Some((version, listed)) = instance.version.as_mut().zip(self.machine.listed(instance.state.of()))
            else {
                continue;
            };
            if std::mem::replace(version, fingerprint(listed)) != *version {
                instance.state.adopt(listed);
            }
        }
        self.start().unwrap_or_else(|error| self.complain(None, error));
    }

    #[inline(never)]
    fn serve_requests(&mut self) {
        for _ in 0..MOST_CHAINED {
            let Some(request) = self.run.notes.requests.pop_front() else { break };
            self.carry_out(request).map(drop).unwrap_or_else(|error| self.complain(None, error));
        }
        if self.run.notes.requests.drain(..).count() > 0 {
            let cause = "states that keep changing to one another. The rest are dropped";
            self.complain(
                None,
                format_args!("its hooks made more than {MOST_CHAINED} requests in a row. Look for {cause}"),
            );
        }
        let runs = |&top: &usize| {
            matches!(self.run.instances[top], Instance { activity: Activity::Playing, health: Health::Fine, .. })
        };
        self.run.running = self.run.top().filter(runs).and_then(|top| top.try_into().ok());
        self.run.find_idle_phases(self.added);
        status::publish_later(&mut self.script);
    }

    fn carry_out(&mut self, request: ControlMachine) -> Result<bool, MachineError> {
        let from = self.run.current();
        match (request, self.run.top().zip(self.run.activity())) {
            (ControlMachine::Change(choice), _) => self.change(choice)?,
            (ControlMachine::Remove, Some(_)) => self.remove(),
            (ControlMachine::Clear, Some(_)) => self.clear(),
            (ControlMachine::Pause, Some((top, Activity::Playing))) => return Ok(self.pause(top)),
            (ControlMachine::Resume, Some((top, Activity::Paused))) => return Ok(self.resume(top)),
            _ => return Ok(false),
        }
        let changed = StateChanged { machine: self.script.entity(), from, to: self.run.current() };
        self.script.send(To::Itself | To::Ancestors, changed);
        Ok(true)
    }

    fn change(&mut self, choice: StateChoice) -> Result<(), MachineError> {
        let (kind, listed) = (choice.kind(), self.machine.listed(choice.kind()));
        let stacks = self.is_modes || self.machine.mode == MachineMode::Stack;
        match self.added.registry.get(kind.position()) {
            None => return Err(MachineError::NotAdded(kind)),
            _ if !self.machine.allows(kind) => return Err(MachineError::NotAllowed(kind)),
            _ if stacks && self.run.notes.stack.len() >= MOST_STACKED => return Err(MachineError::Full),
            _ => {}
        }
        let cached = |run: &MachineRun| run.instances.iter().position(|it| it.is_cached && it.state.of() == kind);
        let parameters = match (choice, listed) {
            (StateChoice::Given(state), _) => Some((state, None)),
            _ if self.machine.cache && cached(self.run).is_some() => None,
            (_, Some(listed)) => Some((listed.clone(), Some(fingerprint(listed)))),
            (_, None) => Some((kind.default_value().map_err(|error| MachineError::NoDefault(kind, error))?, None)),
        };

        match self.run.top() {
            Some(top) if stacks => _ = self.pause(top),
            _ => self.clear(),
        }
        let position = match (cached(self.run).filter(|_| self.machine.cache), parameters) {
            (Some(position), parameters) => {
                parameters.inspect(|(given, _)| _ = self.run.instances[position].state.adopt(given));
                self.run.notes.stack.push(Entry { kind, serial: self.run.instances[position].stint.serial });
                position
            }
            (None, parameters) => {
                let (state, version) = parameters.expect("only a cached state needs none");
                self.run.notes.stack.push(Entry { kind, serial: self.run.notes.serials.wrapping_add(1) });
                self.create(state, version)
            }
        };
        match self.run.instances[position].activity {
            Activity::Stopped => self.enter(position),
            _ => _ = self.resume(position),
        }
        self.skip_frame();
        Ok(())
    }

    fn remove(&mut self) {
        let stack = &self.run.notes.stack;
        let Some((top, (entry, beneath))) = self.run.top().zip(stack.split_last()) else { return };
        match beneath.iter().any(|lower| lower.serial == entry.serial) {
            true => _ = self.pause(top),
            false => self.exit(top),
        }
        self.run.notes.stack.pop();
        self.run.top().inspect(|&uncovered| _ = self.resume(uncovered));
        self.skip_frame();
    }

    pub fn clear(&mut self) {
        while !self.run.notes.stack.is_empty() {
            if let Some(top) = self.run.top().filter(|&top| self.run.instances[top].activity != Activity::Stopped) {
                self.exit(top);
            }
            self.run.notes.stack.pop();
        }
    }

    fn skip_frame(&mut self) {
        (self.run.skips, self.run.notes.changed_in) = (self.machine.skip_on_change, self.frame);
    }

    fn create(&mut self, state: AnyState, version: Option<u64>) -> usize {
        let MachineRun { instances, notes, .. } = &mut *self.run;
        notes.serials = notes.serials.wrapping_add(1);
        // Most machines hold one state, and a frame is quickest when theirs lie close together.
        instances.reserve_exact(usize::from(instances.is_empty()));
        instances.push(Instance {
            stint: Stint { kind: state.of(), entered: self.script.time().elapsed(), serial: notes.serials },
            state,
            activity: Activity::Stopped,
            health: Health::Fine,
            has_input: false,
            is_cached: self.machine.cache,
            version,
        });
        let position = instances.len() - 1;
        call!(self, position, init);
        if self.run.instances[position].health == Health::Stalled {
            self.run.instances[position].health = Health::Unusable;
        }
        position
    }

    fn enter(&mut self, position: usize) {
        let instance = &mut self.run.instances[position];
        (instance.activity, instance.stint.entered) = (Activity::Playing, self.script.time().elapsed());
        if instance.health != Health::Unusable {
            instance.health = Health::Fine;
            call!(self, position, enter);
        }
        self.register_input(position);
    }

    fn exit(&mut self, position: usize) {
        self.unregister_input(position);
        if self.run.instances[position].health != Health::Unusable {
            call!(self, position, exit);
        }
        let instance = &mut self.run.instances[position];
        instance.activity = Activity::Stopped;
        self.run.notes.listening.forget(instance.stint.serial);
        if !instance.is_cached {
            self.run.instances.remove(position);
        }
    }

    /// Says whether it was playing.
    fn pause(&mut self, position: usize) -> bool {
        let was_playing = self.run.instances[position].activity == Activity::Playing;
        if was_playing {
            self.unregister_input(position);
            self.run.instances[position].activity = Activity::Paused;
            self.is_fine(position).then(|| call!(self, position, pause));
        }
        was_playing
    }

    /// Says whether it was paused.
    fn resume(&mut self, position: usize) -> bool {
        let was_paused = self.run.instances[position].activity == Activity::Paused;
        if was_paused {
            self.run.instances[position].activity = Activity::Playing;
            self.is_fine(position).then(|| call!(self, position, resume));
            self.register_input(position);
        }
        was_paused
    }

    fn register_input(&mut self, position: usize) {
        if self.is_fine(position) {
            self.run.instances[position].has_input = true;
            call!(self, position, register_input);
        }
    }

    fn unregister_input(&mut self, position: usize) {
        if std::mem::take(&mut self.run.instances[position].has_input) {
            call!(self, position, unregister_input);
        }
    }

    fn is_fine(&self, position: usize) -> bool {
        self.run.instances[position].health == Health::Fine
    }

    /// Says whether the hook failed or asked for anything.
    fn call(
        &mut self,
        position: usize,
        name: &str,
        hook: impl FnOnce(&mut dyn State, &mut StateContext<'_, '_>) -> Outcome,
    ) -> bool {
        let called = self.run.call(position, self.added, &mut self.script, hook);
        self.conclude(position, name, called)
    }

    /// What a hook asked for before it failed is dropped.
    fn conclude(&mut self, position: usize, name: &str, Called { outcome, asked }: Called) -> bool {
        let Err(error) = outcome else { return asked > 0 };
        let requests = &mut self.run.notes.requests;
        requests.truncate(requests.len().saturating_sub(asked as usize));
        self.run.instances[position].health = Health::Stalled;
        // The last hooks of a despawned entity find none of its components, which is no fault of theirs.
        if self.script.exists(self.script.entity()) {
            self.complain(Some(position), format_args!("`{name}` failed: {error}"));
        }
        true
    }

    fn complain(&mut self, position: Option<usize>, error: impl Display) {
        let state = position.map(|position| self.run.instances[position].state.of());
        let (entity, error) = (self.script.entity(), StateError { state, message: error.to_string() });
        keep_error(&mut self.run.notes.errors, error.clone());
        self.script.defer(move |world| super::log(world, entity, error));
    }
}
