#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Component)]
struct Health(f32);

#[system]
mod heal {
    use super::*;

    pub struct Outputs {
        health: Required<Health>,
    }

    fn updtae(outputs: &mut Outputs) {}

    pub fn late_updat(outputs: &mut Outputs) {}

    fn tick(outputs: &mut Outputs) {}

    fn on_mach(outputs: &mut Outputs) {}
}

#[system]
mod idle {
    use super::*;

    const SPEED: f32 = 1.0;
}

fn main() {}
