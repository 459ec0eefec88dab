//! Systems: what they declare, and the loops that run them.
//!
//! `#[system]` writes no `unsafe`. It lists a system's fields as types, and from those same types this module
//! derives both the access that the scheduler checks and the pointers that the loops follow.

mod access;
mod binding;
mod context;
mod declared;
mod definition;
mod fields;
mod input;
mod items;
mod kernel;
mod other;
mod output;

pub use access::FieldList;
pub(crate) use access::{ComponentField, Field, Footprint, Need, Target};
pub(crate) use binding::{Bound, FieldIds};
pub(crate) use context::Occasion;
pub use context::{Context, Hook, HookCause};
pub(crate) use declared::DeclaredSets;
pub use declared::{AccessSet, DeclaredAccess, InputKey, LookupKey, OutputKey, ResourceKey};
pub(crate) use definition::Action;
pub use definition::{Builder, Definition, Handler, IntoSystem, Phase, Stage, System};
pub use fields::{
    Changed, Declared, FromParentWith, FromParents, FromSelf, FromSelfOrParents, FromWithin, Lookup, Optional,
    Required, Res, Source, ThreadBound, Without,
};
pub use input::{Input, LookupAccess, OnEntry};
pub use items::{InputItem, OutputItem};
pub(crate) use kernel::{Deliveries, EventKernel, Kernels, Run, Span};
pub use other::OtherInput;
pub use output::{Mut, Output};
