//! Archetype tables.
//!
//! A [`Table`] holds the entities that have one set of components. Its data lives in [`Column`]s, which are
//! kept by kind rather than by table: `kinds[kind].by_table[table]`. So any value is found from an entity's
//! [`Slot`] in two steps, and no address has to be cached or patched when rows move.
//!
//! Besides components, a kind can be a cached ancestor binding or a system's "newly bound" mark.
//! Table 0 has no columns and holds only entity index 0. Both stand for "none", which spares branches.

mod bundle;
mod column;
mod kind;
mod marks;
mod slots;
mod table;

pub use bundle::Bundle;
pub(crate) use bundle::RowWriter;
pub(crate) use column::{Column, allocate, deallocate, prefetch, reallocate};
pub use kind::ComponentSetup;
pub(crate) use kind::{ComponentType, Kind, KindId, Requirement};
pub(crate) use marks::{FAN_OUT, Marks, Tick, block_rows, set_bits};
pub(crate) use slots::{Location, Slot, Slots};
pub(crate) use table::{Lane, NO_TABLE, Storage, TableId, grown};
