#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Component)]
struct Health(f32);

struct Hit(f32);

#[system]
mod hurt {
    use super::*;

    pub struct Outputs {
        health: Required<Health>,
    }

    fn on_hit(outputs: &mut Outputs, hit: &Hit) {
        outputs.health.0 -= hit.0;
    }
}

fn main() {}
