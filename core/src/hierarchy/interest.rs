//! What a system asks of storage, so that tables can be kept ready for it.

use super::RuleId;
use crate::Entity;
use crate::storage::{KindId, Storage, TableId};

pub(crate) type InterestId = u32;

#[derive(Default)]
pub(crate) struct Interest {
    /// Own components that a table must have.
    pub required: Vec<KindId>,
    /// Own components that a table must lack.
    pub excluded: Vec<KindId>,
    /// Rules whose bindings it reads.
    pub rules: Vec<RuleId>,
    /// Rules that decide whether an entity matches.
    pub filter_rules: Vec<RuleId>,
    /// Rules under a `Changed` filter.
    pub watched_rules: Vec<RuleId>,
    /// If it has a `Changed` filter: the column that marks entities which began to match, or were rebound.
    pub rebound: Option<KindId>,
    /// If it has match hooks: entities that may have begun or ceased to match. May hold duplicates and the dead.
    pub unsettled: Option<Vec<Entity>>,
    /// The tables that it runs on, in order.
    pub tables: Vec<TableId>,
    /// The same as a set, with an entry for every table.
    pub matches: Vec<bool>,
    /// It reads no component, so runs once, on the placeholder row of table 0.
    pub global: bool,
}

impl Interest {
    pub(super) fn wants(&self, storage: &Storage, table: TableId) -> bool {
        !self.global
            && storage.tables[table as usize].enabled
            && self.required.iter().all(|&kind| storage.has(table, kind))
            && !self.excluded.iter().any(|&kind| storage.has(table, kind))
    }

    pub(super) fn watches(&self) -> bool {
        self.rebound.is_some() || self.unsettled.is_some()
    }
}
