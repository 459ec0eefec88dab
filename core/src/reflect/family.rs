//! Values of any type in a family that games add to, such as the nodes of a script.
//!
//! A family is written as an enum with a variant for each of its types, so files, saves and tools need know nothing
//! more of it. The linker gathers the types, and the enum's shape is made when it is first asked for.

use std::any::{Any, TypeId};
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::data::{Reflect, shape_of};
use super::types::{BUILT_IN_PREFIX, is_built_in};
use super::{Data, DataError, Field, Kind, Lazy, Reader, Shape, Value, Variant, Writer};
use crate::Entity;

/// A type in a [`Family`]. The family's derive implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be named in files and saves",
    note = "give it the derive of the trait's own name, such as `#[derive(Node)]`, in place of `#[derive(Data)]`"
)]
pub trait Member: Reflect + Send + Sync {}

/// A trait object whose types are known by name.
#[doc(hidden)]
pub trait Family: Reflect + Send + Sync {
    /// What messages call one.
    const NOUN: &'static str;

    /// Kept in a static of the family's own.
    fn members() -> &'static Members<Self>;

    fn listings() -> Vec<Listing<Self>> {
        LISTINGS.iter().filter_map(|&any| (any as &dyn Any).downcast_ref().copied()).collect()
    }
}

/// Every [`Listing`] that a derive has made.
#[linkme::distributed_slice]
pub static LISTINGS: [&'static (dyn Any + Send + Sync)];

#[doc(hidden)]
pub struct Listing<F: ?Sized> {
    pub(super) shape: Lazy,
    pub(super) read: fn(&mut Reader<'_>) -> Result<Box<F>, DataError>,
}

brief_debug!([F: ?Sized] Listing<F>);

impl<F: ?Sized> Listing<F> {
    pub const fn new<T: Data>(read: fn(&mut Reader<'_>) -> Result<Box<F>, DataError>) -> Self {
        Self { shape: shape_of::<T>, read }
    }
}

impl<F: ?Sized> Clone for Listing<F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F: ?Sized> Copy for Listing<F> {}

#[doc(hidden)]
pub struct Members<F: ?Sized>(OnceLock<Roll<F>>);

brief_debug!([F: ?Sized] Members<F>);

impl<F: ?Sized> Members<F> {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }
}

impl<F: ?Sized> Default for Members<F> {
    fn default() -> Self {
        Self::new()
    }
}

struct Roll<F: ?Sized> {
    /// In the order of their names.
    all: Vec<(&'static str, Listing<F>)>,
    positions: FxHashMap<TypeId, u32>,
    of_values: Shape,
    of_types: Shape,
}

fn roll<F: Family + ?Sized>() -> &'static Roll<F> {
    F::members().0.get_or_init(|| {
        let listings = F::listings();
        let shapes = Vec::from_iter(listings.iter().map(|listing| (listing.shape)()));
        let mut all = Vec::from_iter(shapes.iter().map(|shape| name_among(shape, &shapes)).zip(listings));
        all.sort_by_key(|&(name, _)| name);
        let as_enum = |base: fn(Kind) -> Shape, fields: fn(Lazy) -> &'static [Field]| {
            let variants = all.iter().map(|&(name, Listing { shape, .. })| Variant {
                internal: shape().internal,
                ..Variant::new(name, fields(shape)).with_doc(shape().doc).with_was(other_names(shape()))
            });
            let mut shape = base(Kind::Enum(Vec::from_iter(variants).leak()));
            shape.family = Some(F::NOUN);
            shape
        };
        Roll {
            positions: all.iter().map(|(_, listing)| (listing.shape)().id).zip(0..).collect(),
            of_values: as_enum(Shape::new::<Box<F>>, |shape| vec![Field::shaped("0", shape)].leak()),
            of_types: as_enum(Shape::new::<&F>, |_| &[]),
            all,
        }
    })
}

/// The shortest end of its path that no other has. A game's type hides a built-in one, as a component does.
fn name_among(shape: &Shape, all: &[&Shape]) -> &'static str {
    let (full_name, lasting) = (shape.full_name(), lasting_name(shape));
    let is_taken = |end: &str, is_rival: &dyn Fn(&Shape) -> bool| {
        let rivals = all.iter().filter(|other| other.id != shape.id && is_rival(other));
        rivals.filter_map(|other| other.full_name().strip_suffix(end)).any(|rest| rest.ends_with("::"))
    };
    let is_games = |other: &Shape| !is_built_in(other.full_name());
    let mut ends = full_name.rmatch_indices("::").map(|(position, _)| &full_name[position + 2..]);
    match lasting {
        Some(lasting) => match ends.next().filter(|short| !is_taken(short, &is_games)) {
            Some(short) => short,
            None => lasting.leak(),
        },
        None => ends.find(|end| !is_taken(end, &|other| is_games(other) || !is_games(shape))).unwrap_or(full_name),
    }
}

/// What files may always call a built-in type, hidden or not.
fn lasting_name(shape: &Shape) -> Option<String> {
    (is_built_in(shape.full_name()) && !shape.internal).then(|| format!("{BUILT_IN_PREFIX}{}", shape.named()))
}

/// What it answers to, besides the name that it is written by.
fn other_names(shape: &Shape) -> &'static [&'static str] {
    let lasting = lasting_name(shape).map(|name| &*name.leak());
    Vec::from_iter(shape.was.iter().copied().chain(lasting)).leak()
}

/// One of a family's types. A file writes its name.
pub struct TypeIn<F: ?Sized>(u32, PhantomData<fn(&F)>);

impl<F: Family + ?Sized> TypeIn<F> {
    /// `None` if `T` lacks the family's derive, or is generic.
    pub fn of<T: 'static>() -> Option<Self> {
        Self::with_id(TypeId::of::<T>())
    }

    pub(crate) fn with_id(id: TypeId) -> Option<Self> {
        roll::<F>().positions.get(&id).map(|&position| Self(position, PhantomData))
    }

    /// The one that files call `name`, or once did.
    ///
    /// # Errors
    /// With the nearest name that there is.
    pub fn named(name: &str) -> Result<Self, DataError> {
        let renamed = || {
            let answers = |shape: &Shape| shape.was.contains(&name) || lasting_name(shape).as_deref() == Some(name);
            Self::all().find(|one| answers(one.shape()))
        };
        let found = Self::all().find(|one| one.name() == name).or_else(renamed);
        found.ok_or_else(|| super::unknown(F::NOUN, name, Self::all().map(Self::name)))
    }

    /// All in the program, in the order of their names.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..roll::<F>().all.len() as u32).map(|position| Self(position, PhantomData))
    }

    /// Its place among [`Self::all`], which differs from build to build.
    #[inline]
    #[doc(hidden)]
    pub fn position(self) -> usize {
        self.0 as usize
    }

    /// What files call it.
    pub fn name(self) -> &'static str {
        roll::<F>().all[self.position()].0
    }

    /// Its fields and its doc comment.
    pub fn shape(self) -> &'static Shape {
        (roll::<F>().all[self.position()].1.shape)()
    }

    /// A value with every field at its default.
    ///
    /// # Errors
    /// If a field has none.
    pub fn default_value(self) -> Result<OneOf<F>, DataError> {
        Value::Variant(self.name().into(), Default::default()).to()
    }
}

impl<F: Family + ?Sized> Data for TypeIn<F> {
    const SHAPE: &'static Shape = &Shape::wrapping::<Self>(const { &[Field::shaped("0", || &roll::<F>().of_types)] });

    fn write_data(&self, out: &mut Writer) {
        if out.names_members { out.text(self.name()) } else { out.count(self.position()) }
    }

    fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError> {
        match input.count()? {
            position if position < roll::<F>().all.len() => Ok(Self(position as u32, PhantomData)),
            _ => input.no_such_variant(),
        }
    }
}

impl<F: ?Sized> Clone for TypeIn<F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F: ?Sized> Copy for TypeIn<F> {}

impl<F: ?Sized> PartialEq for TypeIn<F> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<F: ?Sized> Eq for TypeIn<F> {}

impl<F: Family + ?Sized> fmt::Display for TypeIn<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl<F: Family + ?Sized> fmt::Debug for TypeIn<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A value of any of a family's types. A file writes it as an enum's variant: `{Wait: 2}`.
///
/// A clone is what a save would give back, so its skipped fields are at their defaults.
pub struct OneOf<F: ?Sized> {
    pub(crate) value: Box<F>,
    of: TypeIn<F>,
}

impl<F: Family + ?Sized> OneOf<F> {
    /// # Panics
    /// If its type is generic, since files and saves could not name that.
    #[doc(hidden)]
    pub fn from_box(value: Box<F>) -> Self {
        let shape = (*value).shape();
        let of = TypeIn::with_id(shape.id).unwrap_or_else(|| panic!("the {} `{shape:?}` must not be generic", F::NOUN));
        Self { value, of }
    }

    pub(crate) fn copy_of(of: TypeIn<F>, value: &dyn Reflect) -> Result<Self, DataError> {
        Ok(Self { value: pass(|out| value.write(out), roll::<F>().all[of.position()].1.read)?, of })
    }

    /// Its type.
    #[inline]
    pub fn of(&self) -> TypeIn<F> {
        self.of
    }

    /// The value, if it is a `T`.
    pub fn get<T: 'static>(&self) -> Option<&T> {
        (*self.value).as_any().downcast_ref()
    }

    /// Its fields.
    pub fn fields(&self) -> Value {
        Value::written(self.of.shape(), |out| (*self.value).write(out)).unwrap_or_default()
    }

    /// Takes the fields of `newer`, but for its own internal and skipped ones. Says whether the two are of one type.
    #[doc(hidden)]
    pub fn adopt(&mut self, newer: &Self) -> bool {
        if self.of != newer.of {
            return false;
        }
        let mut newer = newer.clone();
        let Some(fields) = self.of.shape().own_fields() else {
            *self = newer;
            return true;
        };
        for (position, _) in fields.iter().enumerate().filter(|(_, field)| !field.internal) {
            if let (Some(own), Some(given)) = ((*self.value).field(position), (*newer.value).field(position)) {
                pass(|out| given.write(out), |input| own.replace(input)).expect(READS_BACK);
            }
        }
        true
    }
}

const READS_BACK: &str = "a value must read back as it was written";

/// Reads what was written.
fn pass<T>(
    write: impl FnOnce(&mut Writer),
    read: impl FnOnce(&mut Reader<'_>) -> Result<T, DataError>,
) -> Result<T, DataError> {
    Writer::default().briefly(|out| {
        write(out);
        read(&mut Reader::new(&out.bytes, &out.shared, &()))
    })
}

impl<F: Family + ?Sized> Clone for OneOf<F> {
    fn clone(&self) -> Self {
        let read = roll::<F>().all[self.of.position()].1.read;
        Self { value: pass(|out| (*self.value).write(out), read).expect(READS_BACK), of: self.of }
    }

    fn clone_from(&mut self, source: &Self) {
        match self.of == source.of {
            true => pass(|out| (*source.value).write(out), |input| (*self.value).replace(input)).expect(READS_BACK),
            false => *self = source.clone(),
        }
    }
}

impl<F: ?Sized> Deref for OneOf<F> {
    type Target = F;

    #[inline]
    fn deref(&self) -> &F {
        &self.value
    }
}

impl<F: ?Sized> DerefMut for OneOf<F> {
    #[inline]
    fn deref_mut(&mut self) -> &mut F {
        &mut self.value
    }
}

impl<F: Family + ?Sized> fmt::Debug for OneOf<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple(self.of.name()).field(&self.fields()).finish()
    }
}

impl<F: Family + ?Sized> Data for OneOf<F> {
    const SHAPE: &'static Shape = &Shape::wrapping::<Self>(const { &[Field::shaped("0", || &roll::<F>().of_values)] });

    fn write_data(&self, out: &mut Writer) {
        self.of.write_data(out);
        out.nested(|out| (*self.value).write(out));
    }

    fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError> {
        let of = TypeIn::read_data(input)?;
        Ok(Self { value: input.nested(roll::<F>().all[of.position()].1.read)?, of })
    }

    fn map_entities(&mut self, visit: &mut dyn FnMut(&mut Entity)) {
        (*self.value).visit_entities(visit);
    }
}
