//! Named, typed values that states keep and machines share.

use std::collections::BTreeMap;
use std::iter::repeat;
use std::mem::discriminant;
use std::sync::Arc;

use leveret_core::HookCause;
use leveret_core::prelude::*;
use leveret_core::reflect::{DataError, Review};

/// A store of named values, which comes with each [`StateMachine`](super::StateMachine). Names are case-sensitive, and
/// one name may have a value of each type.
///
/// A file writes `{hp: 3, speed: 1.5, alert: false, mood: calm, post: [1, 0, 4], foe: {Entity: ../hero}}`.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(on_remove = Self::depart)]
#[data(review = Self::review)]
pub struct Variables(#[data(shown)] BTreeMap<Arc<str>, Namesakes>);

/// A file writes one value, or a list with one of each type.
#[derive(Data, Clone, Debug, Default, PartialEq)]
#[data(from(bool, i64, f32, Arc<str>, [f32; 3], Variable, Nothing))]
struct Namesakes(Vec<Variable>);

/// A name that has no value yet.
#[derive(Data)]
struct Nothing;

impl From<Nothing> for Namesakes {
    fn from(_: Nothing) -> Self {
        Self::default()
    }
}

impl<T: Into<Variable>> From<T> for Namesakes {
    fn from(value: T) -> Self {
        Self(vec![value.into()])
    }
}

/// A type that a [`Variable`] can hold: `bool`, `i64`, `f32`, `Arc<str>`, `Vec3` or `Entity`.
pub trait VariableType: Into<Variable> + sealed::Sealed {
    #[doc(hidden)]
    const NOUN: &'static str;

    #[doc(hidden)]
    fn from_variable(variable: &Variable) -> Option<Self>;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! variables {
    ($($variant:ident($type:ty) $noun:literal)*) => {
        /// The value of a variable.
        #[derive(Data, Clone, Debug, PartialEq)]
        #[data(from(bool, i64, f32, Arc<str>, [f32; 3]))]
        #[non_exhaustive]
        pub enum Variable {$(
            #[doc = concat!("It holds ", $noun, ".")]
            $variant($type),
        )*}

        $(
            impl From<$type> for Variable {
                fn from(value: $type) -> Self {
                    Self::$variant(value)
                }
            }

            impl sealed::Sealed for $type {}

            impl VariableType for $type {
                const NOUN: &'static str = $noun;

                fn from_variable(variable: &Variable) -> Option<Self> {
                    if let Variable::$variant(value) = variable { Some(Clone::clone(value)) } else { None }
                }
            }
        )*
    };
}
variables! {
    Bool(bool) "true or false"
    Integer(i64) "a whole number"
    Number(f32) "a number with a point"
    Text(Arc<str>) "text"
    Vector(Vec3) "a vector"
    Entity(Entity) "an entity"
}

impl From<&str> for Variable {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<[f32; 3]> for Variable {
    fn from(axes: [f32; 3]) -> Self {
        Self::Vector(axes.into())
    }
}

impl From<i32> for Variable {
    fn from(number: i32) -> Self {
        Self::Integer(number.into())
    }
}

impl Variables {
    /// The value of this name and type.
    pub fn get<T: VariableType>(&self, name: &str) -> Option<T> {
        self.0.get(name)?.0.iter().find_map(T::from_variable)
    }

    /// Sets the value of this name and type, or adds one.
    pub fn set(&mut self, name: &str, value: impl Into<Variable>) {
        self.put(self.shared_name(name).unwrap_or_else(|| name.into()), value.into());
    }

    /// [`Self::set`], for building one.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Variable>) -> Self {
        self.set(name, value);
        self
    }

    /// Removes the values of this name.
    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }

    /// All of them, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Variable)> {
        self.0.iter().flat_map(|(name, values)| values.0.iter().map(move |value| (&**name, value)))
    }

    /// All their names, with those that a file lists and gives no value.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(|name| &**name)
    }

    fn review(&self, findings: &mut Review) {
        for (name, Namesakes(values)) in &self.0 {
            let mut pairs = values.iter().enumerate().flat_map(|(at, value)| values[..at].iter().zip(repeat(value)));
            if pairs.any(|(first, second)| discriminant(first) == discriminant(second)) {
                let cause = "it has two values of one type. A vector is a list of three numbers";
                findings.faults.push(DataError::new(cause).within(name));
            }
        }
    }

    fn depart(&mut self, hook: &mut Hook) {
        if hook.cause() == HookCause::Despawned && !self.0.is_empty() {
            let (entity, last) = (hook.entity(), std::mem::take(self));
            hook.defer(move |world| _ = world.resource_mut::<Departed>().map(|all| all.0.insert(entity, last)));
        }
    }

    /// So that setting a variable again allocates nothing.
    pub(crate) fn shared_name(&self, name: &str) -> Option<Arc<str>> {
        self.0.get_key_value(name).map(|(name, _)| name.clone())
    }

    /// The values of this name, one for each type.
    pub(crate) fn values(&self, name: &str) -> &[Variable] {
        self.0.get(name).map_or(&[], |values| &values.0)
    }

    /// Removes its values, and keeps the name.
    pub(crate) fn empty(&mut self, name: &str) {
        self.0.get_mut(name).into_iter().for_each(|values| values.0.clear());
    }

    pub(crate) fn put(&mut self, name: Arc<str>, value: Variable) {
        let values = &mut self.0.entry(name).or_default().0;
        match values.iter_mut().find(|other| discriminant(*other) == discriminant(&value)) {
            Some(old) => *old = value,
            None => values.push(value),
        }
    }
}

/// Sets one of an entity's own [`Variables`].
#[derive(Event, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SetVariable {
    /// Its name.
    pub name: Arc<str>,
    /// Its new value.
    pub value: Variable,
}

impl SetVariable {
    /// Sets `name` to `value`.
    pub fn new(name: impl Into<Arc<str>>, value: impl Into<Variable>) -> Self {
        Self { name: name.into(), value: value.into() }
    }
}

#[system]
pub(super) mod set_variables {
    use super::*;

    struct Outputs {
        variables: Required<Variables>,
    }

    fn on_set(outputs: &mut Outputs, set: &SetVariable) {
        outputs.variables.put(set.name.clone(), set.value.clone());
    }
}

/// The variables of entities that were despawned in this frame, for the last hooks of their machines.
#[derive(Resource, Default)]
#[data(transient)]
pub(super) struct Departed(pub BTreeMap<Entity, Variables>);

#[system(stage = Last)]
pub(super) mod forget_departed {
    use super::*;

    struct Outputs {
        departed: Res<Departed>,
    }

    fn late_update(outputs: &mut Outputs) {
        outputs.departed.0.clear();
    }
}
