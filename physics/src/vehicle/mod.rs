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
pub(crate) use rolling::roll_wheels;
pub(crate) use wheel::place_hubs;
pub use wheel::{Hub, Wheel, WheelState};
