//! Words to show, and the values that go in them.

use std::collections::BTreeMap;

use leveret_core::prelude::*;
use leveret_core::reflect::{ComponentField, DataError, Value};

/// Words to show. A file writes plain words bare, and a translated message as `{message: coins, with: {count: 3}}`.
///
/// Only `message` is ever looked up, and no value is read as markup.
#[derive(Clone, Debug, Default, PartialEq, Data)]
#[data(from(String))]
#[non_exhaustive]
pub struct Text {
    /// The words as they are, but that `{$name}` stands for that value in `with`.
    pub plain: String,
    /// The id of a message to show in their place, or `id.attribute`.
    pub message: Option<String>,
    /// The values, by name.
    pub with: BTreeMap<String, Readout>,
}

impl Text {
    /// The message of this id, in the player's language.
    pub fn message(id: impl Into<String>) -> Self {
        Self { message: Some(id.into()), ..Self::default() }
    }

    /// The same, with a value for `$name`.
    #[must_use]
    pub fn with(mut self, name: impl Into<String>, value: impl Into<Readout>) -> Self {
        self.with.insert(name.into(), value.into());
        self
    }

    /// A name in its plain words that `with` lacks. Words that have no values at all may hold anything.
    pub(crate) fn stray_name(&self) -> Option<&str> {
        let mut names = self.plain.split("{$").skip(1).filter_map(|part| Some(part.split_once('}')?.0));
        names.find(|name| !self.with.is_empty() && !self.with.contains_key(*name))
    }
}

impl From<String> for Text {
    fn from(plain: String) -> Self {
        Self { plain, ..Self::default() }
    }
}

impl From<&str> for Text {
    fn from(plain: &str) -> Self {
        plain.to_owned().into()
    }
}

/// A value for a [`Text`] or a bar, which is read each time it is drawn. A file writes a number or words bare.
#[derive(Clone, Debug, PartialEq, Data)]
#[data(from(f64, String))]
#[non_exhaustive]
pub enum Readout {
    /// A number. It shows with at most three decimals.
    Number(f64),
    /// Words, as they are.
    Plain(String),
    /// The message of this id.
    Message(String),
    /// A component's field: a number, a boolean, text, or an enum, which gives its variant's name.
    Field(EntityField),
    /// A narrative flag, as this entity sees it.
    Flag(String),
    /// What the player presses for this action, on the device that was used last.
    Binding(String),
}

macro_rules! conversions {
    ($($type:ty => |$value:ident| $readout:expr;)*) => {$(
        impl From<$type> for Readout {
            fn from($value: $type) -> Self {
                $readout
            }
        }
    )*};
}
conversions! {
    f64 => |number| Self::Number(number);
    f32 => |number| Self::Number(number.into());
    i32 => |number| Self::Number(number.into());
    u32 => |number| Self::Number(number.into());
    String => |words| Self::Plain(words);
    &str => |words| Self::Plain(words.into());
    EntityField => |field| Self::Field(field);
}

/// A field of some entity. A file writes `Health.current`, or `{name: Health.current, of: ../hero}`.
#[derive(Clone, Debug, PartialEq, Data)]
#[data(from(ComponentField))]
#[non_exhaustive]
pub struct EntityField {
    /// The component, and the way into it.
    pub name: ComponentField,
    /// Whose it is. The default is the nearest entity that has it, from this one up.
    pub of: Option<Entity>,
}

impl EntityField {
    /// The field that `name` spells, such as `Health.current`.
    ///
    /// # Errors
    /// If there is no such component or field.
    pub fn new(name: &str) -> Result<Self, DataError> {
        ComponentField::new(name).map(Self::from)
    }

    /// The same, of this entity.
    #[must_use]
    pub fn of(self, entity: Entity) -> Self {
        Self { of: Some(entity), ..self }
    }

    /// Its holder and its value, as `entity` finds them.
    pub(crate) fn find(&self, world: &World, entity: Entity) -> Option<(Entity, Value)> {
        let read = |holder| Some((holder, self.name.get(world, holder).ok()?));
        match self.of {
            Some(holder) => read(holder),
            None => read(entity).or_else(|| world.ancestors(entity).find_map(read)),
        }
    }
}

impl From<ComponentField> for EntityField {
    fn from(name: ComponentField) -> Self {
        Self { name, of: None }
    }
}
