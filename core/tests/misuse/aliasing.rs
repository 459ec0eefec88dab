#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Component)]
struct Health(f32);

#[derive(Resource)]
struct Score(u32);

#[system]
mod twice {
    use super::*;

    pub struct Outputs {
        health: Required<Health>,
        again: Optional<Health>,
    }

    fn update() {}
}

#[system]
mod own_or_above {
    use super::*;

    pub struct Inputs {
        above: Required<Health, FromSelfOrParents>,
    }

    pub struct Outputs {
        health: Required<Health>,
    }

    fn update() {}
}

#[system]
mod looked_up {
    use super::*;

    pub struct Inputs {
        others: Lookup<Health>,
    }

    pub struct Outputs {
        health: Required<Health>,
    }

    fn update() {}
}

#[system]
mod resource {
    use super::*;

    pub struct Inputs {
        before: Res<Score>,
    }

    pub struct Outputs {
        score: Res<Score>,
    }

    fn update() {}
}

fn main() {}
