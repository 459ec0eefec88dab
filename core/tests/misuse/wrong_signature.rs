#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Component)]
struct Health(f32);

#[derive(Event)]
struct Hit(f32);

#[system]
mod heal {
    use super::*;

    pub struct Inputs {
        above: Optional<Health, FromParents>,
    }

    pub struct Outputs {
        health: Required<Health>,
    }

    fn update(outputs: &Outputs) {}

    fn fixed_update(inputs: &mut Inputs) {}

    fn late_update(outputs: &mut Outputs, dt: f32) {}

    fn simulate(outputs: &mut Outputs) -> bool {
        true
    }

    fn after_settle(world: &mut World) {}

    fn on_ground(inputs: &Inputs) -> bool {
        true
    }

    fn on_match<T>(inputs: &Inputs) {}

    fn on_hit(hit: Hit) {}

    fn on_nothing(outputs: &mut Outputs) {}

    fn on_unmatch(outputs: &mut Outputs) {}
}

fn main() {}
