#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Component)]
struct Health(f32);

#[system]
mod heal {
    use super::*;

    pub struct Inputs {
        before: Required<Health>,
    }

    pub struct Outputs {
        health: Required<Health>,
    }

    fn update() {}
}

fn main() {}
