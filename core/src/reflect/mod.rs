//! Game state seen from outside its types: for files, saves and tools.
//!
//! The derives give each type a [`Shape`] and a way to and from bytes. Everything else is built once on those
//! two: a [`Value`] is bytes read by their shape, and turning a value into its type goes through bytes again.

mod collections;
#[allow(missing_docs, reason = "partly for generated code")]
mod data;
mod encode;
mod error;
#[allow(missing_docs, reason = "partly for generated code")]
mod family;
mod field_path;
mod limit;
mod math;
mod peek;
#[allow(missing_docs, reason = "for generated code")]
mod property;
mod review;
mod scalars;
mod schema;
mod shape;
mod shape_builders;
mod shared;
mod state_type;
mod types;
mod value;
#[allow(missing_docs, reason = "for generated code")]
mod wire;

pub use data::Data;
pub use error::{DataError, nearest};
pub use family::{Member, OneOf, TypeIn};
pub use field_path::{ComponentField, FieldPath};
pub use limit::Limit;
pub use peek::Scalar;
pub use review::Review;
pub use shape::{Button, Field, Form, Kind, Lazy, Shape, Sharing, Variant};
pub use shared::{Share, Shared};
pub use state_type::{Role, StateType};
pub use types::Types;
pub(crate) use types::{BUILT_IN_PREFIX, is_built_in};
pub use value::{Fields, Value};
pub use wire::fingerprint;

pub(crate) use encode::Encoder;
pub(crate) use error::unknown;
pub(crate) use property::{overwrite, patch, read_field, synchronise};
pub(crate) use schema::{Schema, ShapeId};
pub(crate) use shared::Unmade;
pub(crate) use state_type::Values;
pub(crate) use wire::{Packed, Reader, Writer};

pub use crate::inspector::{Inspector, Property, Subject};
pub use crate::world::Template;

/// For generated code.
pub(crate) mod generated {
    pub use super::data::{NoDefault, Probe, Reflect, can_refuse, map_stored, read_stored};
    pub use super::family::{Family, LISTINGS, Listing, Members};
    pub use super::property::{call_button, call_getter, call_review, call_setter};
    pub use super::state_type::DERIVED;
    pub use super::wire::{Reader, Writer};
}
