//! Vehicles on raycast suspension, made only of what any game can use.
//!
//! Settings and controls come down from the chassis as inherited inputs. Each wheel works alone, and sends up a
//! force and an answer to the roll call, from which the next step knows how many wheels share the work.

mod chassis;
mod layout;
mod rolling;
mod suspension;
mod tyre;
mod wheel;

pub(crate) use chassis::steer_vehicles;
pub use chassis::{Vehicle, VehicleControls, VehicleState};
use leveret_core::prelude::*;
pub(crate) use rolling::roll_wheels;
pub(crate) use wheel::place_hubs;
pub use wheel::{Hub, Wheel, WheelState};

/// Reports a refusal, unless this entity was refused in the last step too.
fn report_once(cx: &mut Context, was_refused: bool, component: &'static str, cause: impl ToString) {
    if !was_refused {
        let cause = cause.to_string();
        cx.apply(cx.entity(), move |world, entity| {
            let path = world.path(entity);
            world.report(format_args!("physics refused the {component} of `{path}`: {cause}"));
        });
    }
}
