#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Event)]
struct Hit(f32);

#[system]
mod hurt {
    use super::*;

    pub struct Other {
        name: Required<Name>,
    }

    fn on_hit(other: &Other, hit: &Hit) {}
}

fn main() {}
