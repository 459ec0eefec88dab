//! Reading one plain field out of a type's bytes, without making a [`Value`](super::Value) of the rest.

use super::field_path::MOST_WRAPPERS;
use super::{Data, Field, Kind, Reader, Shape};
use crate::Entity;

/// A plain value, as [`ComponentField::peek`](super::ComponentField::peek) lends it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Scalar<'a> {
    /// True or false. A struct with no fields is true.
    Bool(bool),
    /// Any number.
    Number(f64),
    /// Text, a character, or the name of an enum's variant.
    Text(&'a str),
}

impl<'a> Scalar<'a> {
    /// Whether a type is one of these, perhaps inside options and structs of one field.
    #[doc(hidden)]
    pub fn fits(shape: &'static Shape) -> bool {
        let inner = |shape: &&'static Shape| match shape.kind {
            Kind::Option(inner) | Kind::Struct(&[Field { shape: inner, .. }]) => Some(inner()),
            _ => None,
        };
        std::iter::successors(Some(shape), inner).take(MOST_WRAPPERS).any(|shape| {
            matches!(
                shape.kind,
                Kind::Bool
                    | Kind::Int { .. }
                    | Kind::F32
                    | Kind::F64
                    | Kind::Char
                    | Kind::Text
                    | Kind::Enum(_)
                    | Kind::Struct([])
            )
        })
    }

    /// Follows `steps` through bytes that were written for hashing. A character is spelt into `letter`.
    pub(super) fn find(
        mut shape: &'static Shape,
        mut steps: &[String],
        input: &mut Reader<'a>,
        letter: &'a mut [u8; 4],
    ) -> Option<Self> {
        loop {
            shape = match (shape.kind, steps.first()) {
                (Kind::Option(inner), _) => bool::read_data(input).ok()?.then(inner)?,
                (Kind::Struct([only]), None) => (only.shape)(),
                (kind, None) => return Self::read(kind, input, letter),
                (kind, Some(step)) => {
                    steps = &steps[1..];
                    enter(kind, step, input)?
                }
            };
        }
    }

    fn read(kind: Kind, input: &mut Reader<'a>, letter: &'a mut [u8; 4]) -> Option<Self> {
        Some(match kind {
            Kind::Bool => Self::Bool(bool::read_data(input).ok()?),
            Kind::Struct([]) => Self::Bool(true),
            Kind::Int { bits, signed } => {
                let (mut bytes, length, spare) = ([0; 16], usize::from(bits / 8), 128 - u32::from(bits));
                bytes[..length].copy_from_slice(input.raw(length).ok()?);
                let number = u128::from_le_bytes(bytes);
                Self::Number(if signed { ((number as i128) << spare >> spare) as f64 } else { number as f64 })
            }
            Kind::F32 => Self::Number(f32::read_data(input).ok()?.into()),
            Kind::F64 => Self::Number(f64::read_data(input).ok()?),
            Kind::Char => Self::Text(char::read_data(input).ok()?.encode_utf8(letter)),
            Kind::Text => Self::Text(input.text().ok()?),
            Kind::Enum(variants) => Self::Text(variants.get(input.count().ok()?)?.name),
            _ => return None,
        })
    }
}

/// Passes over the parts that come before the one that `step` names.
fn enter(kind: Kind, step: &str, input: &mut Reader<'_>) -> Option<&'static Shape> {
    let fields = match kind {
        Kind::Struct(fields) => fields,
        Kind::Enum(variants) => variants.get(input.count().ok()?)?.fields,
        Kind::List(item) | Kind::Array(item, _) => {
            let length = if let Kind::Array(_, length) = kind { length } else { input.count().ok()? };
            let index = step.parse().ok().filter(|&index: &usize| index < length)?;
            return (0..index).try_for_each(|_| skip(item(), input)).map(|()| item());
        }
        _ => return None,
    };
    let position = fields.iter().position(|field| field.name == step)?;
    skip_fields(&fields[..position], input).map(|()| (fields[position].shape)())
}

fn skip_fields(fields: &[Field], input: &mut Reader<'_>) -> Option<()> {
    fields.iter().try_for_each(|field| skip((field.shape)(), input))
}

fn skip(shape: &'static Shape, input: &mut Reader<'_>) -> Option<()> {
    match shape.kind {
        Kind::Option(inner) => bool::read_data(input).ok()?.then(inner).map_or(Some(()), |inner| skip(inner, input)),
        Kind::List(item) => (0..input.count().ok()?).try_for_each(|_| skip(item(), input)),
        Kind::Array(item, length) => (0..length).try_for_each(|_| skip(item(), input)),
        Kind::Map(key, value) => {
            (0..input.count().ok()?).try_for_each(|_| skip(key(), input).and(skip(value(), input)))
        }
        Kind::Struct(fields) => skip_fields(fields, input),
        Kind::Enum(variants) => skip_fields(variants.get(input.count().ok()?)?.fields, input),
        Kind::Entity => Entity::read_data(input).ok().map(drop),
        Kind::Shared(_) => u64::read_data(input).ok().map(drop),
        Kind::Text => input.text().ok().map(drop),
        Kind::Char => char::read_data(input).ok().map(drop),
        Kind::Bool => input.raw(1).ok().map(drop),
        Kind::Int { bits, .. } => input.raw(usize::from(bits / 8)).ok().map(drop),
        Kind::F32 => input.raw(4).ok().map(drop),
        Kind::F64 => input.raw(8).ok().map(drop),
        Kind::Opaque => None,
    }
}
