#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Component)]
struct Health(f32);

#[system]
mod heal {
    use super::*;

    pub struct Inputs {
        health: Required<Health>,
    }

    fn update(inputs: &Inputs) {
        inputs.health.0 += 1.0;
    }
}

fn main() {}
