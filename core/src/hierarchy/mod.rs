//! The tree, and the two caches that make it fast: who provides what to whom, and what can run in parallel.
//!
//! Everything here speaks in entity indices, with 0 for none, and nothing recurses.

mod bindings;
mod groups;
mod interest;
mod links;

pub(crate) use bindings::{Bindings, Reach, Role, RuleId};
pub(crate) use groups::{GroupId, Groups, MAX_GROUP_SIZE, TOP_GROUP};
pub(crate) use interest::{Interest, InterestId};
pub(crate) use links::Tree;
