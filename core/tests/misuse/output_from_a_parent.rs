#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Component)]
struct Health(f32);

#[system]
mod heal {
    use super::*;

    pub struct Outputs {
        health: Required<Health, FromParents>,
    }

    fn update(outputs: &mut Outputs) {
        outputs.health.0 += 1.0;
    }
}

fn main() {}
