//! A system as a value: its fields, its handlers and its place in the order.
#![allow(unsafe_code, reason = "erases the type of a run condition's resource")]

use std::fmt;
use std::marker::PhantomData;

use super::{EventKernel, Field, FieldList, Input, InputItem, Kernels, OtherInput, Output, OutputItem, Target, kernel};
use crate::component::NamedType;
use crate::reflect::StateType;
use crate::world::ResourceType;
use crate::{Context, Entity, Event, Hook, Resource, World};

/// A system's place in each phase. Stages are an order, not barriers: they matter only between systems that conflict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    /// Before all else.
    First,
    /// Turning the player's input into intent.
    Input,
    /// AI and scripts.
    Decision,
    /// The game's rules.
    #[default]
    Gameplay,
    /// Posing things.
    Animation,
    /// Cameras, effects and sound.
    Presentation,
    /// After all else.
    Last,
}

/// The parts of a frame that a handler can run in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "for generated code")]
pub enum Phase {
    FrameStart,
    FixedUpdate,
    Simulate,
    Update,
    LateUpdate,
    AfterSettle,
    AfterLoad,
}

impl Phase {
    pub(crate) const ALL: [Self; 7] = [
        Self::FrameStart,
        Self::FixedUpdate,
        Self::Simulate,
        Self::Update,
        Self::LateUpdate,
        Self::AfterSettle,
        Self::AfterLoad,
    ];

    pub(crate) fn name(self) -> &'static str {
        ["frame_start", "fixed_update", "simulate", "update", "late_update", "after_settle", "after_load"]
            [self as usize]
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Parallel(Kernels),
    Exclusive(fn(&mut World)),
}

pub(crate) struct Condition {
    pub resource: ResourceType,
    /// Takes the address of that resource, which nothing is writing.
    pub holds: Box<dyn Fn(*const u8) -> bool + Send + Sync>,
}

#[derive(Default)]
pub(crate) struct Order {
    pub stage: Stage,
    /// Called only when systems are sorted, since two may name each other.
    pub before: Vec<Box<dyn Fn() -> System>>,
    pub after: Vec<Box<dyn Fn() -> System>>,
}

/// A system, ready to be added to a game. `#[system] mod name` defines a function `name` that returns one.
pub struct System {
    pub(crate) name: NamedType,
    pub(crate) location: &'static str,
    pub(crate) order: Order,
    pub(crate) fields: Vec<Field>,
    /// What its event handlers read on other entities. These have no part in matching or scheduling.
    pub(crate) others: Vec<Field>,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) phases: Vec<(Phase, Action)>,
    pub(crate) events: Vec<(StateType, EventKernel)>,
    pub(crate) on_match: Option<EventKernel>,
    pub(crate) on_unmatch: Option<fn(&mut Hook<'_>)>,
}

brief_debug!(System { name, location });

impl System {
    /// Moves it to another stage.
    #[must_use]
    pub fn in_stage(mut self, stage: Stage) -> Self {
        self.order.stage = stage;
        self
    }

    /// Runs it before another system, if the game has that one.
    #[must_use]
    pub fn before(mut self, other: impl Fn() -> Self + 'static) -> Self {
        self.order.before.push(Box::new(other));
        self
    }

    /// Runs it after another system, if the game has that one.
    #[must_use]
    pub fn after(mut self, other: impl Fn() -> Self + 'static) -> Self {
        self.order.after.push(Box::new(other));
        self
    }

    /// Runs its handlers, other than match hooks, only while a resource passes a test.
    /// The test is made when the handler's turn comes, and counts as reading the resource.
    #[must_use]
    pub fn run_if<R: Resource>(mut self, holds: impl Fn(&R) -> bool + Send + Sync + 'static) -> Self {
        // SAFETY: it is called with the address of the resource named beside it.
        let holds = Box::new(move |resource: *const u8| holds(unsafe { &*resource.cast() }));
        self.conditions.push(Condition { resource: ResourceType::shared::<R>(), holds });
        self
    }

    pub(crate) fn condition_fields(&self) -> impl Iterator<Item = Field> {
        let field =
            |resource| Field { name: "run_if", target: Target::Resource { resource, required: true }, writes: false };
        self.conditions.iter().map(move |condition| field(condition.resource))
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` ({})", self.name, self.location)
    }
}

/// A [`System`], or the function that `#[system]` defines to make one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    note = "pass the name of a module that has `#[system]`"
)]
pub trait IntoSystem: sealed::Sealed {
    /// The system.
    fn into_system(self) -> System;
}

mod sealed {
    use super::System;

    pub trait Sealed {}

    impl Sealed for System {}
    impl<F: FnOnce() -> System> Sealed for F {}
}

impl IntoSystem for System {
    fn into_system(self) -> System {
        self
    }
}

impl<F: FnOnce() -> System> IntoSystem for F {
    fn into_system(self) -> System {
        self()
    }
}

/// The fields of a system, as lists of nested pairs.
#[allow(missing_docs, reason = "for generated code")]
pub trait Definition: 'static {
    type Inputs: Input;
    type Outputs: Output;
}

/// A system's handler number `N`.
#[allow(missing_docs, reason = "for generated code")]
pub trait Handler<const N: usize>: Definition {
    /// Its event, or `()`.
    type Argument: 'static;
    /// The fields of `Other` if it takes that, or `()`.
    type Other: OtherInput;

    const OTHER_NAMES: &'static [&'static str] = &[];

    #[inline(always)]
    fn other(_argument: &Self::Argument) -> Option<Entity> {
        None
    }

    fn call<'a>(
        inputs: <Self::Inputs as InputItem>::Item<'a>,
        outputs: <Self::Outputs as OutputItem>::Item<'a>,
        other: <Self::Other as InputItem>::Item<'a>,
        argument: &Self::Argument,
        context: &mut Context<'_>,
    );
}

/// Puts a [`System`] together, with every kernel made from the one definition that gave its fields.
pub struct Builder<D>(System, PhantomData<D>);

brief_debug!([D] Builder<D>);

#[allow(missing_docs, reason = "for generated code")]
impl<D: Definition> Builder<D> {
    /// `names` are those of its inputs, then its outputs.
    pub fn new(name: NamedType, location: &'static str, names: &[&'static str]) -> Self {
        let mut fields = FieldList::default();
        D::Inputs::declare(&mut fields);
        D::Outputs::declare(&mut fields);
        Self(System::with_fields(name, location, fields, names), PhantomData)
    }

    pub fn phase<const N: usize>(mut self, phase: Phase) -> Self
    where
        D: Handler<N, Argument = (), Other = ()>,
    {
        self.0.phases.push((phase, Action::Parallel(Kernels::new::<D, N>())));
        self
    }

    pub fn exclusive(mut self, phase: Phase, handler: fn(&mut World)) -> Self {
        self.0.phases.push((phase, Action::Exclusive(handler)));
        self
    }

    pub fn event<const N: usize, E: Event>(mut self) -> Self
    where
        D: Handler<N, Argument = E>,
    {
        let mut others = FieldList::default();
        D::Other::declare(&mut others);
        self.0.others.extend(others.named(D::OTHER_NAMES));
        self.0.events.push((StateType::of_event::<E>(), kernel::over_events::<D, N>));
        self
    }

    pub fn on_match<const N: usize>(mut self) -> Self
    where
        D: Handler<N, Argument = (), Other = ()>,
    {
        self.0.on_match = Some(kernel::over_events::<D, N>);
        self
    }

    pub fn on_unmatch(mut self, handler: fn(&mut Hook<'_>)) -> Self {
        self.0.on_unmatch = Some(handler);
        self
    }

    pub fn finish(self) -> System {
        self.0
    }
}

impl System {
    fn with_fields(name: NamedType, location: &'static str, fields: FieldList, names: &[&'static str]) -> Self {
        Self {
            name,
            location,
            order: Order::default(),
            fields: fields.named(names),
            others: Vec::new(),
            conditions: Vec::new(),
            phases: Vec::new(),
            events: Vec::new(),
            on_match: None,
            on_unmatch: None,
        }
    }
}
