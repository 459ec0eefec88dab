//! The values that cross between a script and the game.

use std::fmt::{self, Display};

use leveret_core::Data;

/// The value of a script's variable, or an argument or result of a function.
#[derive(Data, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ScriptValue {
    /// True or false.
    Bool(bool),
    /// Any number, whole or not.
    Number(f32),
    /// A string. A flag's symbol is one too.
    Text(String),
}

impl ScriptValue {
    /// `None` if it is of another type.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// `None` if it is of another type.
    pub fn as_number(&self) -> Option<f32> {
        if let Self::Number(value) = self { Some(*value) } else { None }
    }

    /// `None` if it is of another type.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(value) = self { Some(value) } else { None }
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    /// Like `==`, but a number that is not a number has not changed either.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self == other || [self, other].iter().all(|value| value.as_number().is_some_and(f32::is_nan))
    }
}

impl Display for ScriptValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Number(value) => value.fmt(f),
            Self::Text(value) => value.fmt(f),
        }
    }
}

impl From<bool> for ScriptValue {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<f32> for ScriptValue {
    fn from(value: f32) -> Self {
        Self::Number(value)
    }
}

impl From<&str> for ScriptValue {
    fn from(value: &str) -> Self {
        Self::Text(value.into())
    }
}

impl From<String> for ScriptValue {
    fn from(value: String) -> Self {
        Self::Text(value)
    }
}
