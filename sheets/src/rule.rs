//! Rules, and the values that pass them.

use std::collections::HashMap;
use std::fmt;
use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::ops::RangeBounds;
use std::str::FromStr;

use crate::{FlagType, Invalid, Name, syntax};

/// When an arrow fits: criteria that must all pass, one for each flag. The default has none, and always passes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rule {
    pub(crate) criteria: Vec<Criterion>,
}

/// One demand of a rule, such as `Hp < 5`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Criterion {
    /// The flag that it is about.
    pub flag: Name,
    /// What the flag's value must be.
    pub test: Test,
}

/// What a flag's value must be. A value of another type fails.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Test {
    /// `X` or `!X`.
    Bool(bool),
    /// `X = Word`.
    Symbol(Name),
    /// `X != Word`.
    NotSymbol(Name),
    /// `X = 5`.
    Equal(f32),
    /// `X != 5`.
    NotEqual(f32),
    /// `X < 5` or `2 <= X < 5`: the low bound, then the high.
    Range(Bound<f32>, Bound<f32>),
}

impl Rule {
    /// Reads a rule, and warns of what is doubtful, such as a criterion that a later one on the same flag replaces.
    #[doc(hidden)]
    pub fn parse(text: &str) -> Result<(Self, Vec<String>), Invalid> {
        let (mut criteria, mut warnings, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
        for criterion in syntax::criteria(text)?.into_iter().rev() {
            let (flag, used) = (&criterion.flag, criterion.test.flag_type());
            match seen.insert(flag.clone(), used) {
                None => criteria.push(criterion),
                Some(later) if later != used => {
                    return Err(Invalid(format!("`{flag}` is used both as a {used} and as a {later}")));
                }
                Some(_) => {
                    let hint = if used == FlagType::Number { "; write a range as `1 < X < 5`" } else { "" };
                    warnings
                        .push(format!("`{criterion}` is ignored, as only the last criterion on `{flag}` counts{hint}"));
                }
            }
        }
        criteria.reverse();
        warnings.reverse();
        let truths = criteria.iter().map(|it| &it.flag).filter(|flag| flag.folded().parse::<bool>().is_ok());
        warnings.extend(truths.map(|flag| format!("`{flag}` is taken for a flag's name; a blank rule always fits")));
        Ok((Self { criteria }, warnings))
    }

    /// The criteria, in the order written.
    #[doc(hidden)]
    pub fn criteria(&self) -> &[Criterion] {
        &self.criteria
    }
}

impl FromStr for Rule {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        Ok(Self::parse(text)?.0)
    }
}

impl Test {
    /// The type of flag that this can be asked of.
    pub fn flag_type(&self) -> FlagType {
        match self {
            Self::Bool(_) => FlagType::Bool,
            Self::Symbol(_) | Self::NotSymbol(_) => FlagType::Symbol,
            Self::Equal(_) | Self::NotEqual(_) | Self::Range(..) => FlagType::Number,
        }
    }

    /// Whether a number passes. NaN never does.
    pub fn passes_float(&self, value: f32) -> bool {
        match *self {
            Self::Equal(number) => value == number,
            Self::NotEqual(number) => value != number && !value.is_nan(),
            Self::Range(low, high) => (low, high).contains(&value),
            _ => false,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, criterion) in self.criteria.iter().enumerate() {
            write!(f, "{}{criterion}", if index == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

impl fmt::Display for Criterion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let flag = &self.flag;
        match &self.test {
            Test::Bool(true) => write!(f, "{flag}"),
            Test::Bool(false) => write!(f, "!{flag}"),
            Test::Symbol(symbol) => write!(f, "{flag} = {symbol}"),
            Test::NotSymbol(symbol) => write!(f, "{flag} != {symbol}"),
            Test::Equal(number) => write!(f, "{flag} = {number}"),
            Test::NotEqual(number) => write!(f, "{flag} != {number}"),
            Test::Range(Excluded(low), Unbounded) => write!(f, "{flag} > {low}"),
            Test::Range(Included(low), Unbounded) => write!(f, "{flag} >= {low}"),
            Test::Range(low, high) => {
                match low {
                    Excluded(low) => write!(f, "{low} < ")?,
                    Included(low) => write!(f, "{low} <= ")?,
                    Unbounded => {}
                }
                match high {
                    Excluded(high) => write!(f, "{flag} < {high}"),
                    Included(high) => write!(f, "{flag} <= {high}"),
                    Unbounded => write!(f, "{flag}"),
                }
            }
        }
    }
}
