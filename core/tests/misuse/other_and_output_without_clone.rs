#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Component)]
struct Health(f32);

#[derive(Event)]
struct Touch(Entity);

impl Encounter for Touch {
    fn other(&self) -> Option<Entity> {
        Some(self.0)
    }
}

#[system]
mod drain {
    use super::*;

    pub struct Outputs {
        health: Required<Health>,
    }

    pub struct Other {
        health: Required<Health, FromParents>,
    }

    fn on_touch(other: &Other, touch: &Touch) {}
}

fn main() {}
