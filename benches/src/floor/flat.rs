//! The flat scenes as a `Vec` for each column.

use std::ops::Range;

use leveret_core::math::Vec3;

use super::arrays;
use crate::components::*;
use crate::contender::Contender;
use crate::scene::{Flat, Loop, body, initial, spinner, velocity};

pub fn build(flat: Flat) -> Box<dyn Contender> {
    match flat {
        Flat::Insert(count) => insert(count),
        Flat::AddRemove(count) => add_remove(count),
        Flat::Loop(Loop::Iterate, count) => {
            iterate(vec![Position(Vec3::ZERO); count], (0..count).map(velocity).collect())
        }
        Flat::Loop(Loop::IterateBodies, count) => iterate(vec![body().1; count], vec![body().3; count]),
        Flat::Loop(Loop::Fragmented, count) => fragmented(count),
        Flat::Loop(Loop::Swaps, count) => swaps(count),
        Flat::Loop(Loop::Heavy, count) => heavy(count),
        Flat::Loop(Loop::MultiplyAdd { rounds }, count) => multiply_adds(rounds, count),
    }
}

fn column<T: Float>(column: usize, rows: Range<usize>) -> Vec<T> {
    rows.map(|row| initial(column, row)).collect()
}

fn numbers<T: Shared>(column: &[T]) -> Vec<f32> {
    sorted_numbers(column.iter().copied())
}

fn insert(count: usize) -> Box<dyn Contender> {
    arrays(
        <(Vec<Matrix>, Vec<Position>, Vec<Rotation>, Vec<Velocity>)>::default(),
        move |columns| *columns = std::iter::repeat_n(body(), count).collect(),
        |columns| [numbers(&columns.0), numbers(&columns.1), numbers(&columns.2), numbers(&columns.3)].concat(),
    )
}

/// Moves each row between two tables, one at a time.
fn add_remove(count: usize) -> Box<dyn Contender> {
    arrays(
        (Vec::new(), column::<A>(0, 0..count), vec![B(0.0); count], 0.0),
        |(narrow, wide, added, steps)| {
            *steps += 1.0;
            while let Some(kept) = wide.pop() {
                added.pop();
                narrow.push(kept);
            }
            while let Some(kept) = narrow.pop() {
                wide.push(kept);
                added.push(B(*steps));
            }
        },
        |(_, wide, added, _)| [numbers(wide), numbers(added)].concat(),
    )
}

fn iterate(positions: Vec<Position>, velocities: Vec<Velocity>) -> Box<dyn Contender> {
    arrays(
        positions,
        move |positions| {
            for (position, velocity) in positions.iter_mut().zip(&velocities) {
                position.advance(velocity);
            }
        },
        |positions| numbers(positions),
    )
}

fn fragmented(count: usize) -> Box<dyn Contender> {
    arrays(
        (0..26).map(|letter| column(letter, 0..count)).collect::<Vec<Vec<Doubled>>>(),
        |tables| tables.iter_mut().flatten().for_each(Doubled::double),
        |tables| numbers(&tables.concat()),
    )
}

fn swaps(count: usize) -> Box<dyn Contender> {
    let rows = [0..4, 0..4, 1..4, 2..3, 3..4].map(|tables| tables.start * count..tables.end * count);
    let columns: [Vec<A>; 5] = std::array::from_fn(|letter| column(letter, rows[letter].clone()));
    arrays(
        columns,
        move |[a, b, c, d, e]| {
            a.swap_with_slice(b);
            c[count..2 * count].swap_with_slice(d);
            c[2 * count..].swap_with_slice(e);
        },
        |columns| columns.iter().flat_map(|column| numbers(column)).collect(),
    )
}

fn heavy(count: usize) -> Box<dyn Contender> {
    arrays(
        (0..count).map(spinner).collect::<(Vec<_>, Vec<_>)>(),
        |(matrices, positions)| {
            for (matrix, position) in matrices.iter_mut().zip(positions) {
                invert_often(matrix, position);
            }
        },
        |(_, positions)| numbers(positions),
    )
}

fn multiply_adds(rounds: usize, count: usize) -> Box<dyn Contender> {
    arrays(
        (0..GAUGES).map(|gauge| column(gauge, 0..count)).collect::<Vec<Vec<A>>>(),
        move |columns| {
            for column in columns {
                for round in 0..rounds {
                    column.iter_mut().for_each(|gauge| multiply_add(&mut gauge.0, round));
                }
            }
        },
        |columns| columns.iter().flat_map(|column| numbers(column)).collect(),
    )
}
