#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Component)]
struct Health(f32);

#[derive(Resource)]
struct Weakest(#[data(skip)] Option<&'static Health>);

#[system]
mod remember {
    use super::*;

    pub struct Inputs {
        health: Required<Health>,
    }

    pub struct Outputs {
        weakest: Res<Weakest>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.weakest.0 = Some(inputs.health);
    }
}

#[system]
mod defer {
    use super::*;

    pub struct Inputs {
        health: Required<Health>,
    }

    fn update(inputs: &Inputs, cx: &mut Context) {
        let health = inputs.health;
        cx.defer(move |_| println!("{}", health.0));
    }
}

fn main() {}
