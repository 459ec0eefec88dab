#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Component)]
struct Health(f32);

#[system]
mod keep {
    use super::*;

    pub struct Inputs {
        health: Required<Health>,
    }

    fn update(inputs: &'static Inputs) {}
}

fn main() {}
