//! The numbers that a field accepts.

use super::{DataError, Value};

/// The numbers that a field accepts. It applies to each number of a vector or list.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Limit {
    /// Any.
    None,
    /// Finite and above zero.
    Positive,
    /// Finite and not below zero.
    PositiveOrZero,
    /// From the first to the second, both included.
    Range(f64, f64),
}

impl Limit {
    /// Says which number in a value is outside the limit.
    pub fn check(self, value: &Value) -> Result<(), DataError> {
        let Some(number) = value.as_f64() else {
            let parts = (self != Self::None).then(|| value.parts());
            return parts.into_iter().flatten().try_for_each(|part| self.check(part));
        };
        let wanted = match self {
            Self::Positive if !(number.is_finite() && number > 0.0) => "above zero".to_owned(),
            Self::PositiveOrZero if !(number.is_finite() && number >= 0.0) => "zero or more".to_owned(),
            // An `f32` may hold the nearest that it has to an end.
            Self::Range(min, max) if !(min..=max).contains(&number) && !is_f32_of(number, [min, max]) => {
                format!("from {min} to {max}")
            }
            _ => return Ok(()),
        };
        Err(DataError::new(format_args!("{value} is not allowed: it must be a number {wanted}")))
    }

    /// Brings each number into the range, if this is one.
    pub(crate) fn clamp(self, value: &mut Value) {
        let Self::Range(min, max) = self else { return };
        value.walk_mut(&mut |value| match value {
            Value::Float(number) if !number.is_nan() => *number = number.max(min).min(max),
            Value::Int(number) if (*number as f64) < min => *value = Value::Float(min),
            Value::Int(number) if (*number as f64) > max => *value = Value::Float(max),
            _ => {}
        });
    }
}

fn is_f32_of(number: f64, ends: [f64; 2]) -> bool {
    ends.iter().any(|&end| f64::from(end as f32) == number)
}
