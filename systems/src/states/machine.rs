//! A machine's settings.

use leveret_core::prelude::*;
use leveret_core::reflect::{DataError, Review};

use super::state::kind_of;
use super::{AnyState, MachineRun, MachineStatus, State, StateKind, Variables};

/// Runs states on its entity.
#[derive(Component, Clone, Debug, Default)]
#[component(requires(Variables), owns(MachineRun, MachineStatus))]
#[data(review = Self::review)]
#[non_exhaustive]
pub struct StateMachine {
    /// Whether a new state replaces the current one, or goes on top of it.
    pub mode: MachineMode,
    /// The only states that it allows, with their parameters. If none is listed, it allows any.
    pub states: Vec<AnyState>,
    /// Keeps one instance of each listed state, with its fields intact. Otherwise each entry makes a fresh one.
    pub cache: bool,
    /// The state that it starts in.
    pub start: Option<StateChoice>,
    /// After a change of state, nothing but `fixed_update` runs until the end of the frame.
    pub skip_on_change: bool,
    /// Another entity, whose [`Variables`] it uses in place of its own.
    pub variables: Option<Entity>,
}

/// How many states a machine holds.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MachineMode {
    /// At most one.
    #[default]
    Single,
    /// Any number, of which only the top runs.
    Stack,
}

/// A state to enter. A file writes `Chase`, or `{Chase: {speed: 6}}`.
#[derive(Data, Clone, Debug)]
#[data(from(StateKind, AnyState))]
#[non_exhaustive]
pub enum StateChoice {
    /// With the parameters that the machine lists for it, or else its defaults.
    Listed(StateKind),
    /// With these parameters. A cached instance takes them, and keeps its internal fields.
    Given(AnyState),
}

impl StateChoice {
    /// `S`, as the machine lists it.
    pub fn of<S: State>() -> Self {
        Self::Listed(kind_of::<S>())
    }

    /// The state that files call `name`, as the machine lists it.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(name: &str) -> Result<Self, DataError> {
        StateKind::named(name).map(Self::Listed)
    }

    /// Its type.
    pub fn kind(&self) -> StateKind {
        match self {
            Self::Listed(kind) => *kind,
            Self::Given(state) => state.of(),
        }
    }
}

impl<S: State> From<S> for StateChoice {
    fn from(state: S) -> Self {
        Self::Given(AnyState::from_box(Box::new(state)))
    }
}

impl From<StateKind> for StateChoice {
    fn from(kind: StateKind) -> Self {
        Self::Listed(kind)
    }
}

impl From<AnyState> for StateChoice {
    fn from(state: AnyState) -> Self {
        Self::Given(state)
    }
}

impl StateMachine {
    /// One that holds at most one state.
    pub fn single() -> Self {
        Self::default()
    }

    /// One whose states stack.
    pub fn stack() -> Self {
        Self { mode: MachineMode::Stack, ..Self::default() }
    }

    /// Lists a state, with its parameters.
    #[must_use]
    pub fn with_state(mut self, state: impl State) -> Self {
        self.states.push(AnyState::from_box(Box::new(state)));
        self
    }

    /// Sets [`Self::start`].
    #[must_use]
    pub fn starting_in(self, state: impl Into<StateChoice>) -> Self {
        Self { start: Some(state.into()), ..self }
    }

    /// Sets [`Self::cache`].
    #[must_use]
    pub fn cached(self) -> Self {
        Self { cache: true, ..self }
    }

    /// Sets [`Self::skip_on_change`].
    #[must_use]
    pub fn skipping_on_change(self) -> Self {
        Self { skip_on_change: true, ..self }
    }

    /// Sets [`Self::variables`].
    #[must_use]
    pub fn with_variables_of(self, store: Entity) -> Self {
        Self { variables: Some(store), ..self }
    }

    /// All that keeps it from starting. A file with any of these does not load.
    pub fn faults(&self) -> Vec<DataError> {
        let mut faults = Vec::new();
        if self.cache && self.states.is_empty() {
            faults.push(DataError::new("only listed states can be cached. List them under `states`").within("cache"));
        }
        for (position, state) in self.states.iter().enumerate() {
            if self.states[..position].iter().any(|earlier| earlier.of() == state.of()) {
                let cause = format_args!("`{}` is listed twice", state.of());
                faults.push(DataError::new(cause).within(position).within("states"));
            }
        }
        let refusal = self.start.as_ref().and_then(|start| match (start, self.listed(start.kind())) {
            _ if !self.allows(start.kind()) => Some(format!("`{}` is not among its `states`", start.kind())),
            (StateChoice::Listed(kind), None) => kind.default_value().err().map(|error| format!("{kind}: {error}")),
            _ => None,
        });
        faults.extend(refusal.map(|cause| DataError::new(cause).within("start")));
        faults
    }

    fn review(&self, findings: &mut Review) {
        findings.faults = self.faults();
    }

    pub(super) fn listed(&self, kind: StateKind) -> Option<&AnyState> {
        self.states.iter().find(|state| state.of() == kind)
    }

    pub(crate) fn allows(&self, kind: StateKind) -> bool {
        self.states.is_empty() || self.listed(kind).is_some()
    }
}
