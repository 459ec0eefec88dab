//! What flags hold, and what rules ask of them.

use std::fmt;
use std::ops::Bound;

use leveret_core::Data;
use leveret_sheets::{FlagType, Test};

use super::Word;

/// What a flag holds. A file writes it bare: `true`, `4.5` or `Ann`.
#[derive(Clone, Debug, PartialEq, Data)]
#[data(from(bool, f32, Word))]
#[non_exhaustive]
pub enum FlagValue {
    /// True or false.
    Bool(bool),
    /// A number.
    Number(f32),
    /// A word.
    Symbol(Word),
}

impl FlagValue {
    /// Reads what a person typed: `true` or `false` in any case, a finite number, or else a symbol.
    pub fn parse(text: &str) -> Self {
        let text = text.trim();
        match (text.to_ascii_lowercase().parse(), text.parse::<f32>()) {
            (Ok(truth), _) => Self::Bool(truth),
            (_, Ok(number)) if number.is_finite() => Self::Number(number),
            _ => Self::Symbol(text.into()),
        }
    }

    /// Which of the three it is.
    pub fn flag_type(&self) -> FlagType {
        match self {
            Self::Bool(_) => FlagType::Bool,
            Self::Number(_) => FlagType::Number,
            Self::Symbol(_) => FlagType::Symbol,
        }
    }

    /// As `==`, but a flag that stays NaN has not changed.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self == other
            || matches!((self, other), (Self::Number(one), Self::Number(other)) if one.is_nan() && other.is_nan())
    }
}

macro_rules! conversions {
    ($($variant:ident($type:ty)),*) => {$(
        impl From<$type> for FlagValue {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }

        /// A value of another type comes back as the error.
        impl TryFrom<FlagValue> for $type {
            type Error = FlagValue;

            fn try_from(value: FlagValue) -> Result<Self, FlagValue> {
                if let FlagValue::$variant(value) = value { Ok(value) } else { Err(value) }
            }
        }
    )*};
}

conversions!(Bool(bool), Number(f32), Symbol(Word));

impl From<f64> for FlagValue {
    fn from(number: f64) -> Self {
        Self::Number(number as f32)
    }
}

impl From<i32> for FlagValue {
    fn from(number: i32) -> Self {
        Self::Number(number as f32)
    }
}

impl From<&str> for FlagValue {
    fn from(symbol: &str) -> Self {
        Self::Symbol(symbol.into())
    }
}

impl fmt::Display for FlagValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(truth) => truth.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Symbol(symbol) => symbol.fmt(f),
        }
    }
}

/// A flag as an attempt sees it.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    Missing,
    /// It is on the attempt's `all` list.
    Anything,
    Bool(bool),
    Number(f32),
    Symbol(u64),
}

impl From<Option<&FlagValue>> for Reading {
    fn from(value: Option<&FlagValue>) -> Self {
        match value {
            None => Self::Missing,
            Some(&FlagValue::Bool(truth)) => Self::Bool(truth),
            Some(&FlagValue::Number(number)) => Self::Number(number),
            Some(FlagValue::Symbol(symbol)) => Self::Symbol(symbol.key()),
        }
    }
}

/// A criterion's test, with no text left in it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Demand {
    Bool(bool),
    Symbol(u64),
    NotSymbol(u64),
    /// Both ends are included.
    Between(f32, f32),
    NotEqual(f32),
}

impl Demand {
    pub fn of(test: &Test) -> Self {
        let end = |bound, inwards: fn(f32) -> f32, open| match bound {
            Bound::Included(number) => number,
            Bound::Excluded(number) => inwards(number),
            Bound::Unbounded => open,
        };
        match *test {
            Test::Bool(truth) => Self::Bool(truth),
            Test::Symbol(ref symbol) => Self::Symbol(Word::of(symbol).key()),
            Test::NotSymbol(ref symbol) => Self::NotSymbol(Word::of(symbol).key()),
            Test::Equal(number) => Self::Between(number, number),
            Test::NotEqual(number) => Self::NotEqual(number),
            Test::Range(low, high) => {
                Self::Between(end(low, f32::next_up, f32::NEG_INFINITY), end(high, f32::next_down, f32::INFINITY))
            }
            // A test that is not known here passes nothing.
            _ => Self::Between(f32::INFINITY, f32::NEG_INFINITY),
        }
    }

    #[inline]
    pub fn is_met_by(self, reading: Reading) -> bool {
        match (self, reading) {
            (Self::Symbol(wanted), Reading::Symbol(symbol)) => symbol == wanted,
            (Self::Bool(wanted), Reading::Bool(truth)) => truth == wanted,
            (Self::Between(low, high), Reading::Number(number)) => low <= number && number <= high,
            (Self::NotSymbol(unwanted), Reading::Symbol(symbol)) => symbol != unwanted,
            (Self::NotEqual(unwanted), Reading::Number(number)) => number != unwanted && !number.is_nan(),
            (_, reading) => matches!(reading, Reading::Anything),
        }
    }
}
