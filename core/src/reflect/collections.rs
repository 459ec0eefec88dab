//! Lists, maps, options, tuples and ranges as data.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::marker::PhantomData;
use std::ops::{Range, RangeInclusive};

use super::data::{Reflect, shape_of};
use super::{Data, DataError, Field, Form, Kind, Reader, Shape, Value, Writer};
use crate::Entity;

macro_rules! slices {
    ($($list:ty),*) => {$(
        impl<T: Data> Data for $list {
            const SHAPE: &'static Shape = &Shape::new::<Self>(Kind::List(shape_of::<T>));

            fn write_data(&self, out: &mut Writer) {
                out.list(self.len(), |out| T::write_many(self, out));
            }

            fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError> {
                let count = input.count()?;
                input.nested(|input| T::read_many(count, input)).map(Self::from)
            }

            #[inline]
            fn map_entities(&mut self, visit: &mut dyn FnMut(&mut Entity)) {
                self.iter_mut().for_each(|item| item.map_entities(visit));
            }
        }
    )*};
}
slices!(Vec<T>, Box<[T]>);

/// Items are taken out to be mapped, since mapping may reorder them.
macro_rules! collections {
    ($([$($parameters:tt)*] $collection:ty, $kind:expr, $owned:ty: $item:pat => $($part:ident)*;)*) => {$(
        impl<$($parameters)*> Data for $collection {
            const SHAPE: &'static Shape = &Shape::new::<Self>($kind);

            fn write_data(&self, out: &mut Writer) {
                out.list(self.len(), |out| {
                    for $item in self {
                        $($part.write_data(out);)*
                    }
                });
            }

            fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError> {
                Vec::<$owned>::read_data(input).map(Self::from_iter)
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
collections! {
    [T: Data] VecDeque<T>, Kind::List(shape_of::<T>), T: item => item;
    [T: Data + Ord] BTreeSet<T>, Kind::List(shape_of::<T>), T: item => item;
    [K: Data + Ord, V: Data] BTreeMap<K, V>, Kind::Map(shape_of::<K>, shape_of::<V>), (K, V): (key, value) => key value;
}

impl<T: Data, const N: usize> Data for [T; N] {
    const SHAPE: &'static Shape = &Shape::new::<Self>(Kind::Array(shape_of::<T>, N));

    #[inline]
    fn write_data(&self, out: &mut Writer) {
        T::write_many(self, out);
    }

    #[inline]
    fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError> {
        let mut fault = None;
        let items: [Option<T>; N] = std::array::from_fn(|_| match fault {
            None => T::read_data(input).map_err(|error| fault = Some(error)).ok(),
            Some(_) => None,
        });
        fault.map_or_else(|| Ok(items.map(|item| item.expect("there was no fault"))), Err)
    }

    #[inline]
    fn map_entities(&mut self, visit: &mut dyn FnMut(&mut Entity)) {
        self.iter_mut().for_each(|item| item.map_entities(visit));
    }
}

impl<T: Data> Data for Option<T> {
    const SHAPE: &'static Shape = &Shape::new::<Self>(Kind::Option(shape_of::<T>));

    #[inline]
    fn write_data(&self, out: &mut Writer) {
        self.is_some().write_data(out);
        self.iter().for_each(|value| value.write_data(out));
    }

    #[inline]
    fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError> {
        bool::read_data(input)?.then(|| T::read_data(input)).transpose()
    }

    #[inline]
    fn map_entities(&mut self, visit: &mut dyn FnMut(&mut Entity)) {
        self.iter_mut().for_each(|value| value.map_entities(visit));
    }
}

impl<T: Data> Data for Box<T> {
    const SHAPE: &'static Shape = &Shape::stored_as::<Self, T>().with_default(|out| (T::SHAPE.write_default)(out));

    fn write_data(&self, out: &mut Writer) {
        out.nested(|out| T::write_data(self, out));
    }

    fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError> {
        input.nested(T::read_data).map(Box::new)
    }

    fn map_entities(&mut self, visit: &mut dyn FnMut(&mut Entity)) {
        T::map_entities(self, visit);
    }
}

impl<T: ?Sized + 'static> Data for PhantomData<T> {
    const SHAPE: &'static Shape = &Shape::new::<Self>(Kind::Struct(&[]));

    fn write_data(&self, _: &mut Writer) {}

    fn read_data(_: &mut Reader<'_>) -> Result<Self, DataError> {
        Ok(Self)
    }
}

#[derive(leveret_codegen::Data)]
struct Ends<T> {
    start: T,
    end: T,
}

/// The ends of a range are not searched for entities.
macro_rules! ranges {
    ($($range:ident: |$value:ident| $ends:expr, $new:expr;)*) => {$(
        impl<T: Data> Data for $range<T> {
            const SHAPE: &'static Shape = &Shape::stored_as::<Self, Ends<T>>().with_forms(const {
                &[Form::by::<[T; 2]>(|ends| ends.to::<[T; 2]>().map(|[start, end]| Value::of(&Ends { start, end })))]
            });

            fn write_data(&self, out: &mut Writer) {
                let $value = self;
                $ends.iter().for_each(|end| end.write_data(out));
            }

            fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError> {
                Ends::read_data(input).map($new)
            }
        }
    )*};
}
ranges! {
    Range: |range| [&range.start, &range.end], |Ends { start, end }| start..end;
    RangeInclusive: |range| [range.start(), range.end()], |Ends { start, end }| start..=end;
}

macro_rules! tuples {
    ($(($($field:ident $position:tt)*))*) => {$(
        #[allow(unused_variables, reason = "the empty tuple has no fields")]
        impl<$($field: Data),*> Data for ($($field,)*) {
            const SHAPE: &'static Shape =
                &Shape::new::<Self>(Kind::Struct(const { &[$(Field::new::<$field>(stringify!($position))),*] }));

            #[inline]
            fn write_data(&self, out: &mut Writer) {
                $(self.$position.write_data(out);)*
            }

            #[inline]
            fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError> {
                Ok(($($field::read_data(input)?,)*))
            }

            #[inline]
            fn map_entities(&mut self, visit: &mut dyn FnMut(&mut Entity)) {
                $(self.$position.map_entities(visit);)*
            }

            fn field_at(&mut self, position: usize) -> Option<&mut dyn Reflect> {
                $(if position == $position {
                    return Some(&mut self.$position);
                })*
                None
            }
        }
    )*};
}
for_tuples!(tuples);
