//! A component, resource or event type as a value.
#![allow(unsafe_code, reason = "calls typed functions on type-erased values")]

use std::alloc::Layout;
use std::any::{Any, TypeId};
use std::fmt;
use std::hash::{Hash, Hasher};

use super::data::Reflect;
use super::family::Listing;
use super::{Data, DataError, Encoder, Packed, Reader, Review, Shape, Value, synchronise};
use crate::component::NamedType;
use crate::mail::{Postmark, Sendable};
use crate::panic::catch;
use crate::storage::{KindId, Storage, allocate, deallocate};
use crate::{Component, ComponentSetup, Event, Resource, World};

/// What part a type plays in game state.
#[derive(leveret_codegen::Data, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// An entity holds it.
    Component,
    /// The world holds it.
    Resource,
    /// It is sent.
    Event,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["component", "resource", "event"][*self as usize])
    }
}

/// A component, resource or event type.
#[derive(Clone, Copy)]
pub struct StateType(pub(crate) &'static Erased);

/// Every type in the program that derives one of the three and is not generic. The linker gathers them.
#[linkme::distributed_slice]
pub static DERIVED: [StateType];

pub(crate) struct Erased {
    /// Storage relies on this, so it is not taken from the shape, which safe code could get wrong.
    pub id: TypeId,
    shape: &'static Shape,
    role: Role,
    pub layout: Layout,
    pub drop: Option<unsafe fn(*mut u8)>,
    /// Takes room for a value, and fills it unless it fails.
    pub read: unsafe fn(*mut u8, &mut Reader<'_>) -> Result<(), DataError>,
    pub reflect: fn(*mut u8) -> *mut dyn Reflect,
    pub set_up: fn(&mut Storage, KindId),
    pub post: fn(&mut World, Postmark, Box<dyn Any>),
    pub as_event: Option<Listing<dyn Sendable>>,
}

impl Erased {
    const fn of<T: Data>(role: Role) -> Self {
        // SAFETY: callers pass the address of a live `T` that they do not use again.
        let drop: unsafe fn(*mut u8) = |value| unsafe { value.cast::<T>().drop_in_place() };
        Self {
            id: TypeId::of::<T>(),
            shape: T::SHAPE,
            role,
            layout: Layout::new::<T>(),
            drop: if std::mem::needs_drop::<T>() { Some(drop) } else { None },
            // SAFETY: callers pass the address of room for a `T`.
            read: |room, input| T::read_data(input).map(|value| unsafe { room.cast::<T>().write(value) }),
            reflect: |value| value.cast::<T>(),
            set_up: skip_set_up,
            post: skip_posting,
            as_event: None,
        }
    }
}

fn skip_set_up(_: &mut Storage, _: KindId) {}
fn skip_posting(_: &mut World, _: Postmark, _: Box<dyn Any>) {}

impl StateType {
    /// That of a component.
    pub const fn of_component<T: Component>() -> Self {
        Self(const { &Erased { set_up: ComponentSetup::<T>::run, ..Erased::of::<T>(Role::Component) } })
    }

    /// That of a resource.
    pub const fn of_resource<R: Resource>() -> Self {
        Self(const { &Erased::of::<R>(Role::Resource) })
    }

    /// That of an event.
    pub const fn of_event<E: Event>() -> Self {
        Self(
            const {
                &Erased {
                    post: Postmark::post::<E>,
                    as_event: Some(Listing::new::<E>(|input| Ok(Box::new(E::read_data(input)?)))),
                    ..Erased::of::<E>(Role::Event)
                }
            },
        )
    }

    /// What it is made of.
    pub fn shape(self) -> &'static Shape {
        self.0.shape
    }

    /// What part it plays.
    pub fn role(self) -> Role {
        self.0.role
    }

    pub(crate) fn named(self) -> NamedType {
        NamedType { id: self.0.id, full_name: self.shape().full_name() }
    }

    /// Whether it is left out of saves, files and the state hash.
    pub fn is_transient(self) -> bool {
        matches!(self.shape().kind, super::Kind::Opaque)
    }

    /// A whole value from a partial one: defaults fill it, shared values are made from their content with
    /// `context`, limits are checked and setters have their say.
    #[doc(hidden)]
    pub fn complete(self, value: &Value, context: &dyn Any) -> Result<Value, DataError> {
        Value::reflect(&*self.build(value, context)?)
    }

    /// What the type's `#[data(review = f)]` finds in a value that [`Self::complete`] gave.
    #[doc(hidden)]
    pub fn review(self, whole: &Value) -> Review {
        let mut findings = Review::default();
        if let Some(review) = self.shape().review {
            match self.build(whole, &()) {
                Ok(built) => review((*built).as_any(), &mut findings),
                Err(error) => findings.faults.push(error),
            }
        }
        findings
    }

    pub(crate) fn build(self, value: &Value, context: &dyn Any) -> Result<Box<dyn Reflect>, DataError> {
        let packed = Encoder::strict(context).pack(self.shape(), value, None)?;
        let (mut built, mut first_refusal) = (self.read(&mut packed.reader(context))?, None);
        synchronise(&mut *built, &mut |refusal| _ = first_refusal.get_or_insert(refusal));
        first_refusal.map_or(Ok(built), Err)
    }

    pub(crate) fn read(self, input: &mut Reader<'_>) -> Result<Box<dyn Reflect>, DataError> {
        let one = std::mem::ManuallyDrop::new(Values::read(self, 1, input)?);
        // SAFETY: one live value, allocated with its own layout as a box is, which `one` no longer owns.
        Ok(unsafe { Box::from_raw((self.0.reflect)(one.first)) })
    }

    pub(crate) fn expect(self, role: Role) -> Result<(), DataError> {
        if self.role() == role { Ok(()) } else { Err(DataError::new(format_args!("`{self}` is no {role}"))) }
    }
}

impl PartialEq for StateType {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0) || (self.0.id, self.role()) == (other.0.id, other.role())
    }
}

impl Eq for StateType {}

impl Hash for StateType {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.id.hash(hasher);
    }
}

impl fmt::Display for StateType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape().named().fmt(f)
    }
}

impl fmt::Debug for StateType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An owned array of values of one type.
pub(crate) struct Values {
    pub of: StateType,
    first: *mut u8,
    count: usize,
    layout: Layout,
}

impl Values {
    pub fn read(of: StateType, count: usize, input: &mut Reader<'_>) -> Result<Self, DataError> {
        let item = of.0.layout;
        let layout = item.size().checked_mul(count).and_then(|size| Layout::from_size_align(size, item.align()).ok());
        let layout = layout.ok_or_else(|| DataError::new("there are too many values"))?;
        let mut values = Self { of, first: allocate(layout), count: 0, layout };
        while values.count < count {
            // SAFETY: within the allocation, and holding nothing.
            unsafe { (of.0.read)(values.first.add(values.count * item.size()), input)? };
            values.count += 1;
        }
        Ok(values)
    }

    pub fn one(of: StateType, value: Box<dyn Reflect>) -> Self {
        assert!((&*value as &dyn Any).type_id() == of.0.id, "a value is of its own type");
        Self { of, first: Box::into_raw(value).cast(), count: 1, layout: of.0.layout }
    }

    /// All of a column.
    pub fn unpack(of: StateType, count: usize, packed: &Packed, context: &dyn Any) -> Result<Self, DataError> {
        let mut input = packed.reader(context);
        let values = Self::read(of, count, &mut input)?;
        input.finish().map(|()| values)
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// # Safety
    /// `room` has space for them all, and takes ownership.
    pub unsafe fn move_to(mut self, room: *mut u8) {
        // SAFETY: by the contract, and they are forgotten here.
        unsafe { room.copy_from_nonoverlapping(self.first, self.count * self.of.0.layout.size()) };
        self.count = 0;
    }
}

impl Drop for Values {
    fn drop(&mut self) {
        if let Some(drop) = self.of.0.drop {
            for position in 0..self.count {
                // SAFETY: a live value, visited once.
                _ = catch(|| unsafe { drop(self.first.add(position * self.of.0.layout.size())) });
            }
        }
        // SAFETY: allocated with this layout, and empty now.
        unsafe { deallocate(self.first, self.layout) };
    }
}
