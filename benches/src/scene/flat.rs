//! The scenes with no hierarchy: `iterate`, `small-systems` and the public suite's six.

use std::time::{Duration, Instant};

use leveret_core::math::{Mat4, Vec3};

use super::Frames;
use crate::components::*;
use crate::contender::Contender;
use crate::ecs::Ecs;

/// The most systems that [`Loop::MultiplyAdd`] can have for each type.
pub const ROUNDS: usize = 10;

/// A scene, with its number of entities (of each archetype, where it has several).
#[derive(Clone, Copy)]
pub enum Flat {
    Insert(usize),
    AddRemove(usize),
    Loop(Loop, usize),
}

/// Systems that only loop over components.
#[derive(Clone, Copy)]
pub enum Loop {
    /// Positions gain their velocity.
    Iterate,
    /// The same on the suite's wider entities.
    IterateBodies,
    /// One float is doubled over 26 archetypes.
    Fragmented,
    /// A is swapped with B, C with D and C with E, over AB, ABC, ABCD and ABCE.
    Swaps,
    /// Each matrix is inverted 100 times.
    Heavy,
    /// Each of 20 types has `rounds` systems that multiply it and add to it.
    MultiplyAdd { rounds: usize },
}

pub fn body() -> Body {
    (
        Matrix(Mat4::from_scale(Vec3::splat(2.0))),
        Position(Vec3::X),
        Rotation(Vec3::Y),
        Velocity(Vec3::new(0.25, 0.5, 1.0)),
    )
}

pub fn velocity(row: usize) -> Velocity {
    Velocity(Vec3::new((row % 97) as f32, 1.0, -0.5))
}

pub fn spinner(row: usize) -> (Matrix, Position) {
    (Matrix(Mat4::from_rotation_x(1.2 + row as f32 * 1e-3)), Position(Vec3::ONE))
}

/// A starting value that no other column or row has.
pub fn initial<T: Float>(column: usize, row: usize) -> T {
    T::new((1 + column + 32 * row) as f32)
}

impl Flat {
    pub fn run_on<E: Ecs>(self, new: impl Fn() -> E + 'static) -> Box<dyn Contender> {
        let mut ecs = new();
        match self {
            Self::Insert(count) => Box::new(Insert { ecs, new, count }),
            Self::AddRemove(count) => {
                let entities: Vec<_> = (0..count).map(|row| ecs.spawn(initial::<A>(0, row))).collect();
                entities.iter().for_each(|&entity| ecs.insert(entity, B(0.0)));
                Box::new(AddRemove { ecs, entities, steps: 0.0 })
            }
            Self::Loop(work, count) => {
                work.install(&mut ecs, count);
                Box::new(Frames { ecs, read: move |ecs: &mut E| work.read(ecs) })
            }
        }
    }
}

impl Loop {
    pub fn install(self, ecs: &mut impl Ecs, count: usize) {
        self.populate(ecs, count);
        ecs.add_loop(self);
    }

    // The components that a system asks for go on last, so no emptied archetype matches it.
    fn populate(self, ecs: &mut impl Ecs, count: usize) {
        match self {
            Self::Iterate => {
                for row in 0..count {
                    let entity = ecs.spawn(velocity(row));
                    ecs.insert(entity, Position(Vec3::ZERO));
                }
            }
            Self::IterateBodies => ecs.spawn_bodies(body(), count),
            Self::Fragmented => {
                macro_rules! spawn {
                    ($($letter:ident)*) => { [$(spawn_doubled::<$letter>),*] };
                }
                for (column, spawn) in with_letters!(spawn).into_iter().enumerate() {
                    spawn(ecs, column, count);
                }
            }
            Self::Swaps => {
                for row in 0..4 * count {
                    let archetype = row / count;
                    let entity = ecs.spawn(initial::<A>(0, row));
                    ecs.insert(entity, initial::<B>(1, row));
                    if archetype > 0 {
                        ecs.insert(entity, initial::<C>(2, row));
                    }
                    match archetype {
                        2 => ecs.insert(entity, initial::<D>(3, row)),
                        3 => ecs.insert(entity, initial::<E>(4, row)),
                        _ => {}
                    }
                }
            }
            Self::Heavy => {
                for (matrix, position) in (0..count).map(spinner) {
                    let entity = ecs.spawn(matrix);
                    ecs.insert(entity, position);
                }
            }
            Self::MultiplyAdd { .. } => {
                macro_rules! spawn {
                    ($($module:ident $gauge:ident),*) => { [$(spawn_gauges::<$gauge>),*] };
                }
                for (column, spawn) in with_gauges!(spawn).into_iter().enumerate() {
                    spawn(ecs, column, count);
                }
            }
        }
    }

    pub fn read(self, ecs: &mut impl Ecs) -> Vec<f32> {
        macro_rules! read {
            ($($component:ident)*) => { [$(sorted_numbers(ecs.all::<$component>())),*].concat() };
        }
        macro_rules! read_gauges {
            ($($module:ident $gauge:ident),*) => { read!($($gauge)*) };
        }
        match self {
            Self::Iterate | Self::IterateBodies | Self::Heavy => read!(Position),
            Self::Fragmented => read!(Doubled),
            Self::Swaps => read!(A B C D E),
            Self::MultiplyAdd { .. } => with_gauges!(read_gauges),
        }
    }
}

fn spawn_doubled<Letter: Float>(ecs: &mut impl Ecs, column: usize, count: usize) {
    for row in 0..count {
        let entity = ecs.spawn(Letter::new(0.0));
        ecs.insert(entity, initial::<Doubled>(column, row));
    }
}

fn spawn_gauges<Gauge: Float>(ecs: &mut impl Ecs, column: usize, count: usize) {
    for row in 0..count {
        ecs.spawn(initial::<Gauge>(column, row));
    }
}

struct Insert<World, New> {
    ecs: World,
    new: New,
    count: usize,
}

impl<World: Ecs, New: Fn() -> World> Contender for Insert<World, New> {
    fn step(&mut self) {
        self.time(1);
    }

    /// Making and dropping the world is not timed: it would cost flecs far more than inserting.
    fn time(&mut self, steps: u64) -> Duration {
        let mut total = Duration::ZERO;
        for _ in 0..steps {
            self.ecs = (self.new)();
            self.ecs.frame();
            let start = Instant::now();
            self.ecs.spawn_bodies(body(), self.count);
            self.ecs.frame();
            total += start.elapsed();
        }
        total
    }

    fn result(&mut self) -> Vec<f32> {
        [
            sorted_numbers(self.ecs.all::<Matrix>()),
            sorted_numbers(self.ecs.all::<Position>()),
            sorted_numbers(self.ecs.all::<Rotation>()),
            sorted_numbers(self.ecs.all::<Velocity>()),
        ]
        .concat()
    }
}

struct AddRemove<World: Ecs> {
    ecs: World,
    entities: Vec<World::Entity>,
    steps: f32,
}

impl<World: Ecs> Contender for AddRemove<World> {
    /// Removes first, so that a step leaves something to check.
    fn step(&mut self) {
        self.steps += 1.0;
        for &entity in &self.entities {
            self.ecs.remove::<B>(entity);
        }
        self.ecs.frame();
        for &entity in &self.entities {
            self.ecs.insert(entity, B(self.steps));
        }
        self.ecs.frame();
    }

    fn result(&mut self) -> Vec<f32> {
        [sorted_numbers(self.ecs.all::<A>()), sorted_numbers(self.ecs.all::<B>())].concat()
    }
}
