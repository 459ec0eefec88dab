#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Component)]
struct Health(f32);

#[system]
mod heal {
    use super::*;

    pub struct Inputs {
        health: Health,
    }

    fn update() {}
}

fn main() {}
