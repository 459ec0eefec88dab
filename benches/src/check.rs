//! Checks results against each other, though each contender has taken its own number of steps.

use crate::contender::Contender;
use crate::workloads::Workload;

/// World transforms may be multiplied in another order. All else but physics agrees to the bit.
const TOLERANCE: f32 = 1e-3;

/// How a result differs from the floor's.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Mismatch {
    /// Entities or components are missing, or left over.
    #[error("its result has {found} numbers and the floor's has {expected}")]
    Length {
        /// The contender's count.
        found: usize,
        /// The floor's count.
        expected: usize,
    },
    /// The first number that differs, or that is not finite.
    #[error("number {index} of its result is {found} and the floor's is {expected}")]
    Value {
        /// Its place in the result.
        index: usize,
        /// The contender's number.
        found: f32,
        /// The floor's number.
        expected: f32,
    },
}

/// A fresh floor that is brought to each contender's number of steps in turn.
pub struct Reference {
    floor: Box<dyn Contender>,
    steps: u64,
    tolerances: Vec<f32>,
}

impl Reference {
    /// A reference that has taken no steps.
    pub fn new(workload: &Workload, scale: f64) -> Self {
        Self { floor: workload.floor(scale).build(), steps: 0, tolerances: workload.tolerances(scale) }
    }

    /// Checks a contender that has taken `steps` steps.
    ///
    /// # Panics
    /// If an earlier call had more steps.
    pub fn check(&mut self, contender: &mut dyn Contender, steps: u64) -> Result<(), Mismatch> {
        assert!(steps >= self.steps, "check contenders in order of their steps");
        self.floor.catch_up(steps - self.steps);
        self.steps = steps;
        compare_within(&contender.result(), &self.floor.result(), &self.tolerances)
    }
}

pub fn compare(found: &[f32], expected: &[f32]) -> Result<(), Mismatch> {
    compare_within(found, expected, &[])
}

/// The first numbers have `tolerances` of their own.
pub fn compare_within(found: &[f32], expected: &[f32], tolerances: &[f32]) -> Result<(), Mismatch> {
    if found.len() != expected.len() {
        return Err(Mismatch::Length { found: found.len(), expected: expected.len() });
    }
    for (index, (&found, &expected)) in found.iter().zip(expected).enumerate() {
        let error = (found - expected).abs();
        if error > *tolerances.get(index).unwrap_or(&TOLERANCE) || error.is_nan() {
            return Err(Mismatch::Value { index, found, expected });
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::WORKLOADS;

    #[test]
    fn numbers_that_are_not_finite_never_agree() {
        assert!(compare(&[f32::NAN], &[f32::NAN]).is_err());
        assert!(compare(&[f32::INFINITY], &[f32::INFINITY]).is_err());
    }

    #[test]
    fn a_missing_number_is_noticed() {
        assert_eq!(compare(&[1.0], &[1.0, 2.0]), Err(Mismatch::Length { found: 1, expected: 2 }));
    }

    #[test]
    fn a_skipped_step_is_noticed() {
        let repeat_themselves = ["propagate-none", "spawn-trees", "suite-insert", "physics"];
        for workload in WORKLOADS.iter().filter(|it| !repeat_themselves.contains(&it.name)) {
            let mut lazy = workload.floor(0.01).build();
            lazy.time(2);
            let outcome = Reference::new(workload, 0.01).check(&mut *lazy, 3);
            assert!(outcome.is_err(), "{}", workload.name);
        }
    }
}
