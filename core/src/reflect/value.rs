//! A value of any type, as a tree.

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;

use rustc_hash::FxHashMap;

use super::data::Reflect;
use super::{Data, DataError, Encoder, Packed, Schema, Shape, ShapeId, Shared, Writer};
use crate::Entity;

/// The fields of a struct or variant, by name. Those left out take their defaults, or stay as they are.
pub type Fields = BTreeMap<String, Value>;

/// A value of any [`Data`] type.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// An empty `Option`. A full one is just its value, in a list of one if that is an option too.
    #[default]
    None,
    /// True or false.
    Bool(bool),
    /// A whole number. A `u128` too large for it wraps.
    Int(i128),
    /// Any other number.
    Float(f64),
    /// A string, path or character.
    Text(String),
    /// An entity's handle.
    Entity(Entity),
    /// A list, array or set.
    List(Vec<Value>),
    /// Keys with their values.
    Map(Vec<(Value, Value)>),
    /// A struct or tuple.
    Struct(Fields),
    /// An enum's variant.
    Variant(String, Fields),
    /// An asset's handle, or another shared value. Its content may stand in its place.
    Shared(Shared),
}

impl Value {
    /// The fields of `data`, but for skipped ones. Data that is nested beyond the limit gives [`Value::None`].
    pub fn of(data: &impl Data) -> Self {
        Self::reflect(data).unwrap_or_default()
    }

    pub(crate) fn reflect(data: &dyn Reflect) -> Result<Self, DataError> {
        Self::written(data.shape(), |out| data.write(out))
    }

    pub(super) fn written(shape: &'static Shape, write: impl FnOnce(&mut Writer)) -> Result<Self, DataError> {
        Self::unpack(shape, &Packed::of(write)?)
    }

    pub(crate) fn unpack(shape: &'static Shape, packed: &Packed) -> Result<Self, DataError> {
        thread_local! {
            static SCHEMA: RefCell<(Schema, FxHashMap<TypeId, ShapeId>)> = RefCell::default();
        }
        SCHEMA.with_borrow_mut(|(schema, known)| {
            let id = schema.add(shape, known);
            schema.decoder(packed).decode(id)
        })
    }

    /// Makes a `T`, with defaults for the fields that are left out.
    pub fn to<T: Data>(&self) -> Result<T, DataError> {
        T::read_data(&mut Encoder::strict(&()).pack(T::SHAPE, self, None)?.reader(&()))
    }

    /// The number, if it is one.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// A field by its name, or an item of a list by its index.
    pub fn get(&self, name: &str) -> Option<&Self> {
        match self {
            Self::Struct(fields) | Self::Variant(_, fields) => fields.get(name),
            Self::List(items) => items.get(name.parse::<usize>().ok()?),
            _ => None,
        }
    }

    /// As [`Self::get`], to change.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Self> {
        match self {
            Self::List(items) => items.get_mut(name.parse::<usize>().ok()?),
            _ => self.fields_mut()?.get_mut(name),
        }
    }

    /// The fields, if it is a struct or a variant.
    pub fn fields_mut(&mut self) -> Option<&mut Fields> {
        if let Self::Struct(fields) | Self::Variant(_, fields) = self { Some(fields) } else { None }
    }

    /// Lays another value over this. Structs, maps and equal variants merge deeply, and all else is replaced.
    #[doc(hidden)]
    pub fn merge(&mut self, later: Self) {
        let merge_fields = |fields: &mut Fields, later: Fields| {
            later.into_iter().for_each(|(name, value)| fields.entry(name).or_default().merge(value));
        };
        match (self, later) {
            (Self::Struct(fields), Self::Struct(later)) => merge_fields(fields, later),
            (Self::Variant(name, fields), Self::Variant(same, later)) if *name == same => merge_fields(fields, later),
            (Self::Map(entries), Self::Map(later)) => {
                let earlier = entries.len();
                for (key, value) in later {
                    match entries[..earlier].iter_mut().find(|(other, _)| *other == key) {
                        Some((_, held)) => held.merge(value),
                        None => entries.push((key, value)),
                    }
                }
            }
            (this, later) => *this = later,
        }
    }

    /// The values directly inside, but for the keys of a map.
    pub(super) fn parts(&self) -> Box<dyn Iterator<Item = &Self> + '_> {
        match self {
            Self::List(items) => Box::new(items.iter()),
            Self::Map(entries) => Box::new(entries.iter().map(|(_, value)| value)),
            Self::Struct(fields) | Self::Variant(_, fields) => Box::new(fields.values()),
            _ => Box::new(std::iter::empty()),
        }
    }

    /// Visits this value, then everything inside it.
    #[doc(hidden)]
    pub fn walk_mut(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        visit(self);
        match self {
            Self::List(items) => items.iter_mut().for_each(|item| item.walk_mut(visit)),
            Self::Map(entries) => entries.iter_mut().flat_map(|(k, v)| [k, v]).for_each(|part| part.walk_mut(visit)),
            Self::Struct(fields) | Self::Variant(_, fields) => fields.values_mut().for_each(|f| f.walk_mut(visit)),
            _ => {}
        }
    }

    /// Visits every entity handle inside.
    #[doc(hidden)]
    pub fn map_entities(&mut self, visit: &mut dyn FnMut(&mut Entity)) {
        self.walk_mut(&mut |value| {
            if let Self::Entity(entity) = value {
                visit(entity);
            }
        });
    }
}

/// A few words, for messages.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("nothing"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Float(number) if f64::from(*number as f32) == *number => write!(f, "{:?}", *number as f32),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Text(text) => write!(f, "the text \"{text:.40}\""),
            Self::Entity(entity) => write!(f, "entity {entity}"),
            Self::List(items) => write!(f, "a list of {}", items.len()),
            Self::Map(_) => f.write_str("a map"),
            Self::Struct(_) => f.write_str("a set of fields"),
            Self::Variant(name, _) => write!(f, "the variant `{name}`"),
            Self::Shared(_) => f.write_str("a shared value"),
        }
    }
}
