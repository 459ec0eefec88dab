//! The traveller, whom the graphs set walking and bring to a halt.

use leveret::prelude::*;

/// Walks up the road at this many metres a second.
#[derive(Component)]
pub struct Pace(f32);

#[system]
pub mod walk {
    use super::*;

    struct Inputs {
        pace: Required<Pace>,
    }

    struct Outputs {
        walk: Required<Walk>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.walk.velocity = Vec3::NEG_Z * inputs.pace.0;
    }
}
