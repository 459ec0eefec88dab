//! Flat loops over contiguous slices. Nothing filters on their changes, so they skip marking them.

use std::any::TypeId;

use bevy_ecs::change_detection::ContiguousMut;
use bevy_ecs::prelude::*;
use bevy_ecs::query::ContiguousQueryData;

use super::Bevy;
use crate::components::Shared;
use crate::peers::loops::{Kernel, Loops, zip_read, zip_write};

/// One of the systems that write a type, by its place among them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Writer(TypeId, usize);

#[inline]
pub fn for_each_slice<Data: ContiguousQueryData>(
    query: &mut Query<Data>,
    split: bool,
    body: impl Fn(Data::Contiguous<'_, '_>) + Send + Sync + Clone,
) {
    const DENSE: &str = "the components are stored in tables";
    if split {
        query.contiguous_par_iter_mut().expect(DENSE).for_each(body);
    } else {
        query.contiguous_iter_mut().expect(DENSE).for_each(body);
    }
}

#[inline]
pub fn unmarked<T>(column: ContiguousMut<'_, T>) -> &mut [T] {
    ContiguousMut::bypass_change_detection_split(column).0
}

impl Loops for Bevy {
    fn write<Out: Shared>(&mut self, body: impl Fn(&mut Out) + Kernel) {
        let split = self.mode.split_loops;
        let system = move |mut query: Query<&mut Out>| {
            for_each_slice(&mut query, split, |outs| unmarked(outs).iter_mut().for_each(body));
        };
        let written = TypeId::of::<Out>();
        let place = self.writers.entry(written).or_default();
        self.schedule.add_systems(system.after(Writer(written, *place)).in_set(Writer(written, *place + 1)));
        *place += 1;
    }

    fn write_and_read<Out: Shared, In: Shared>(&mut self, body: impl Fn(&mut Out, &In) + Kernel) {
        let split = self.mode.split_loops;
        self.schedule.add_systems(move |mut query: Query<(&mut Out, &In)>| {
            for_each_slice(&mut query, split, |(outs, ins)| zip_read(unmarked(outs), ins, body));
        });
    }

    fn write_both<First: Shared, Second: Shared>(&mut self, body: impl Fn(&mut First, &mut Second) + Kernel) {
        let split = self.mode.split_loops;
        self.schedule.add_systems(move |mut query: Query<(&mut First, &mut Second)>| {
            for_each_slice(&mut query, split, |(firsts, seconds)| {
                zip_write(unmarked(firsts), unmarked(seconds), body);
            });
        });
    }
}
