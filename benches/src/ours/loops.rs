//! The systems of the flat scenes.

use leveret_core::prelude::*;

use crate::components::*;
use crate::scene::{Loop, ROUNDS};

pub fn add(game: &mut Game, work: Loop) {
    match work {
        Loop::Iterate | Loop::IterateBodies => {
            game.add_system(advance);
        }
        Loop::Fragmented => {
            game.add_system(double);
        }
        Loop::Swaps => {
            game.add_system(swap_ab);
            game.add_system(swap_cd);
            game.add_system(swap_ce);
        }
        Loop::Heavy => {
            game.add_system(invert);
        }
        Loop::MultiplyAdd { rounds } => add_gauge_systems(game, rounds),
    }
}

#[system]
mod advance {
    use super::*;

    pub struct Inputs {
        velocity: Required<Velocity>,
    }

    pub struct Outputs {
        position: Required<Position>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.position.advance(inputs.velocity);
    }
}

#[system]
mod double {
    use super::*;

    pub struct Outputs {
        value: Required<Doubled>,
    }

    fn update(outputs: &mut Outputs) {
        outputs.value.double();
    }
}

#[system]
mod invert {
    use super::*;

    pub struct Outputs {
        matrix: Required<Matrix>,
        position: Required<Position>,
    }

    fn update(outputs: &mut Outputs) {
        invert_often(&mut outputs.matrix, &mut outputs.position);
    }
}

macro_rules! swap_systems {
    ($($name:ident $first:ident $second:ident),*) => {$(
        #[system]
        mod $name {
            use super::*;

            pub struct Outputs {
                first: Required<$first>,
                second: Required<$second>,
            }

            fn update(outputs: &mut Outputs) {
                swap(&mut *outputs.first, &mut *outputs.second);
            }
        }
    )*};
}
swap_systems!(swap_ab A B, swap_cd C D, swap_ce C E);

/// Ten distinct systems for one type, as a game would have, and a function that adds the first few.
macro_rules! round_systems {
    ($gauge:ident: $($name:ident $round:literal),*) => {
        $(
            #[system]
            mod $name {
                use super::*;

                pub struct Outputs {
                    gauge: Required<$gauge>,
                }

                fn update(outputs: &mut Outputs) {
                    multiply_add(&mut outputs.gauge.0, $round);
                }
            }
        )*

        pub fn add(game: &mut Game, rounds: usize) {
            $(if $round < rounds {
                game.add_system($name);
            })*
        }
    };
}

macro_rules! gauge_systems {
    ($($module:ident $gauge:ident),*) => {
        $(mod $module {
            use super::*;

            round_systems!($gauge:
                round0 0, round1 1, round2 2, round3 3, round4 4,
                round5 5, round6 6, round7 7, round8 8, round9 9
            );
        })*

        fn add_gauge_systems(game: &mut Game, rounds: usize) {
            assert!(rounds <= ROUNDS, "a type has only {ROUNDS} systems");
            $($module::add(game, rounds);)*
        }
    };
}
with_gauges!(gauge_systems);
