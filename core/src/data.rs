//! What the framework needs to know about the fields of game state.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::marker::PhantomData;
use std::num::NonZero;
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use xxhash_rust::xxh64::Xxh64;

use crate::Entity;

/// A value that can be part of game state: a component, resource or event, or a field of one.
///
/// Derive it. The derives for components, resources and events include it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of game state",
    label = "this type does not implement `Data`",
    note = "add `#[derive(Data)]` to it, or mark the field `#[data(skip)]` to leave it out of the state hash",
    note = "use `BTreeMap` and `BTreeSet` in place of hash maps, whose order differs from run to run"
)]
pub trait Data {
    /// Feeds every field to the hasher, and never padding or an address.
    fn hash_state(&self, hasher: &mut StateHasher);

    /// Visits every entity handle inside, so that provisional ones can be replaced by real ones.
    fn map_entities(&mut self, _visit: &mut dyn FnMut(&mut Entity)) {}
}

/// Accumulates a state hash.
#[derive(Clone, Default)]
pub struct StateHasher(Xxh64);

impl StateHasher {
    /// Adds bytes.
    pub fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    /// The hash of all that was added.
    pub fn finish(&self) -> u64 {
        self.0.digest()
    }
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Data for $number {
            fn hash_state(&self, hasher: &mut StateHasher) {
                hasher.write(&self.to_le_bytes());
            }
        }
    )*};
}
numbers!(u8 u16 u32 u64 u128 i8 i16 i32 i64 i128);

/// Which NaN an operation gives may differ between a loop's vector and scalar parts, so all hash alike.
macro_rules! floats {
    ($($float:ident)*) => {$(
        impl Data for $float {
            fn hash_state(&self, hasher: &mut StateHasher) {
                if self.is_nan() { $float::NAN } else { *self }.to_bits().hash_state(hasher);
            }
        }
    )*};
}
floats!(f32 f64);

macro_rules! hashed_as {
    ($($($kind:ty),* => |$value:ident| $plain:expr;)*) => {$($(
        impl Data for $kind {
            fn hash_state(&self, hasher: &mut StateHasher) {
                let $value = self;
                $plain.hash_state(hasher);
            }
        }
    )*)*};
}
hashed_as! {
    usize, isize, bool, char => |value| (*value as u64);
    String, &'static str, Cow<'static, str>, Arc<str> => |value| (**value);
    PathBuf => |value| value.as_os_str().as_encoded_bytes();
    NonZero<u8>, NonZero<u16>, NonZero<u32>, NonZero<u64>, NonZero<usize> => |value| value.get();
    Duration => |value| value.as_nanos();
    glam::Vec2, glam::Vec3, glam::Vec3A, glam::Vec4, glam::Quat => |value| value.to_array();
    glam::DVec2, glam::DVec3, glam::DVec4, glam::DQuat => |value| value.to_array();
    glam::IVec2, glam::IVec3, glam::IVec4, glam::UVec2, glam::UVec3, glam::UVec4 => |value| value.to_array();
    glam::Mat2, glam::Mat3, glam::Mat3A, glam::Mat4, glam::Affine2, glam::Affine3A => |value| value.to_cols_array();
}

/// The ends of a range are not searched for entities.
macro_rules! ranges {
    ($($range:ident: |$value:ident| $ends:expr;)*) => {$(
        impl<T: Data> Data for $range<T> {
            fn hash_state(&self, hasher: &mut StateHasher) {
                let $value = self;
                $ends.iter().for_each(|end| end.hash_state(hasher));
            }
        }
    )*};
}
ranges! {
    Range: |range| [&range.start, &range.end];
    RangeInclusive: |range| [range.start(), range.end()];
}

impl Data for str {
    fn hash_state(&self, hasher: &mut StateHasher) {
        self.len().hash_state(hasher);
        hasher.write(self.as_bytes());
    }
}

impl Data for Entity {
    fn hash_state(&self, hasher: &mut StateHasher) {
        self.to_bits().hash_state(hasher);
    }

    fn map_entities(&mut self, visit: &mut dyn FnMut(&mut Entity)) {
        visit(self);
    }
}

impl<T: ?Sized> Data for PhantomData<T> {
    fn hash_state(&self, _: &mut StateHasher) {}
}

impl<T: Data + ?Sized> Data for Box<T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        (**self).hash_state(hasher);
    }

    fn map_entities(&mut self, visit: &mut dyn FnMut(&mut Entity)) {
        (**self).map_entities(visit);
    }
}

macro_rules! sequences {
    ($([$($parameters:tt)*] $sequence:ty),*) => {$(
        impl<T: Data, $($parameters)*> Data for $sequence {
            fn hash_state(&self, hasher: &mut StateHasher) {
                self.iter().len().hash_state(hasher);
                self.iter().for_each(|item| item.hash_state(hasher));
            }

            fn map_entities(&mut self, visit: &mut dyn FnMut(&mut Entity)) {
                self.iter_mut().for_each(|item| item.map_entities(visit));
            }
        }
    )*};
}
sequences!([] [T], [] Vec<T>, [] VecDeque<T>, [] Option<T>, [const N: usize] [T; N]);

/// Keys are taken out to be mapped, since mapping may reorder them.
macro_rules! ordered_collections {
    ($([$($parameters:tt)*] $collection:ty: $item:pat => $($part:ident)*),*) => {$(
        impl<K: Data + Ord, $($parameters)*> Data for $collection {
            fn hash_state(&self, hasher: &mut StateHasher) {
                self.len().hash_state(hasher);
                for $item in self {
                    $($part.hash_state(hasher);)*
                }
            }

            fn map_entities(&mut self, visit: &mut dyn FnMut(&mut Entity)) {
                let items = std::mem::take(self).into_iter();
                self.extend(items.map(|mut item| {
                    item.map_entities(visit);
                    item
                }));
            }
        }
    )*};
}
ordered_collections!([] BTreeSet<K>: key => key, [V: Data] BTreeMap<K, V>: (key, value) => key value);

macro_rules! tuples {
    ($(($($field:ident $position:tt)*))*) => {$(
        #[allow(unused_variables, reason = "the empty tuple has no fields")]
        impl<$($field: Data),*> Data for ($($field,)*) {
            fn hash_state(&self, hasher: &mut StateHasher) {
                $(self.$position.hash_state(hasher);)*
            }

            fn map_entities(&mut self, visit: &mut dyn FnMut(&mut Entity)) {
                $(self.$position.map_entities(visit);)*
            }
        }
    )*};
}
for_tuples!(tuples);
