//! The trait that the derives implement.

use std::any::{Any, TypeId};
use std::convert::Infallible;
use std::fmt::Display;
use std::marker::PhantomData;

use super::{DataError, Reader, Shape, Writer};
use crate::Entity;

/// A value that can be part of game state: a component, resource or event, or a field of one.
///
/// Derive it; the derives for components, resources and events include it. It cannot be written by hand:
/// a type that needs another form on disk says `#[data(stored = Other)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of game state",
    label = "this type does not implement `Data`",
    note = "add `#[derive(Data)]` to it, or mark the field `#[data(skip)]` to leave it out of files and saves",
    note = "use `BTreeMap` and `BTreeSet` in place of hash maps, whose order differs from run to run"
)]
pub trait Data: Sized + 'static {
    /// Its fields, with their names, documentation and annotations.
    const SHAPE: &'static Shape;

    /// Writes every field as its shape says, and never padding or an address.
    #[doc(hidden)]
    fn write_data(&self, out: &mut Writer);

    #[doc(hidden)]
    fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError>;

    /// Visits every entity handle inside, so that provisional ones can be replaced by real ones.
    #[doc(hidden)]
    #[inline]
    fn map_entities(&mut self, _visit: &mut dyn FnMut(&mut Entity)) {}

    /// A struct's field, by its position in the shape.
    #[doc(hidden)]
    fn field_at(&mut self, _position: usize) -> Option<&mut dyn Reflect> {
        None
    }

    #[doc(hidden)]
    fn as_reflect(&mut self) -> &mut dyn Reflect {
        self
    }

    /// Numbers override these two to move many at once.
    #[doc(hidden)]
    #[inline]
    fn write_many(items: &[Self], out: &mut Writer) {
        items.iter().for_each(|item| item.write_data(out));
    }

    #[doc(hidden)]
    fn read_many(count: usize, input: &mut Reader<'_>) -> Result<Vec<Self>, DataError> {
        // A count that lies reserves no more memory than the bytes behind it take.
        let mut items = Vec::with_capacity(count.min(input.remaining() / size_of::<Self>().max(1)));
        for _ in 0..count {
            items.push(input.item(Self::read_data)?);
        }
        Ok(items)
    }
}

/// [`Data`] whose type is not known.
pub trait Reflect: Any {
    fn shape(&self) -> &'static Shape;
    fn write(&self, out: &mut Writer);
    fn replace(&mut self, input: &mut Reader<'_>) -> Result<(), DataError>;
    fn field(&mut self, position: usize) -> Option<&mut dyn Reflect>;
    fn visit_entities(&mut self, visit: &mut dyn FnMut(&mut Entity));
    fn as_any(&self) -> &dyn Any;
}

impl<T: Data> Reflect for T {
    fn shape(&self) -> &'static Shape {
        T::SHAPE
    }

    fn write(&self, out: &mut Writer) {
        self.write_data(out);
    }

    fn replace(&mut self, input: &mut Reader<'_>) -> Result<(), DataError> {
        *self = T::read_data(input)?;
        Ok(())
    }

    fn field(&mut self, position: usize) -> Option<&mut dyn Reflect> {
        self.field_at(position)
    }

    fn visit_entities(&mut self, visit: &mut dyn FnMut(&mut Entity)) {
        self.map_entities(visit);
    }

    fn as_any(&self) -> &dyn Any {
        self
    }
}

pub(super) fn shape_of<T: Data>() -> &'static Shape {
    T::SHAPE
}

/// `Probe::<T>::write_default` is the inherent function if `T` has a default, and otherwise [`NoDefault`]'s.
pub struct Probe<T>(PhantomData<T>);

brief_debug!([T] Probe<T>);

impl<T: Data + Default> Probe<T> {
    pub fn write_default(out: &mut Writer) -> bool {
        T::default().write_data(out);
        true
    }
}

pub trait NoDefault {
    fn write_default(_: &mut Writer) -> bool {
        false
    }
}

impl<T> NoDefault for Probe<T> {}

pub fn read_stored<T: TryFrom<S, Error: Display>, S: Data>(input: &mut Reader<'_>) -> Result<T, DataError> {
    T::try_from(S::read_data(input)?).map_err(DataError::new)
}

pub fn can_refuse<T: TryFrom<S> + 'static, S: Data>() -> bool {
    TypeId::of::<T::Error>() != TypeId::of::<Infallible>() || (S::SHAPE.can_refuse)()
}

pub fn map_stored<T: TryFrom<S>, S: Data + for<'a> From<&'a T>>(value: &mut T, visit: &mut dyn FnMut(&mut Entity)) {
    let (mut stored, mut has_entities) = (S::from(value), false);
    stored.map_entities(&mut |entity| {
        has_entities = true;
        visit(entity);
    });
    if has_entities && let Ok(mapped) = T::try_from(stored) {
        *value = mapped;
    }
}
