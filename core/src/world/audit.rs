//! A slow check of everything that the fast paths take on trust.
#![allow(unsafe_code, reason = "reads change marks")]

use super::World;
use super::tree::Disabled;
use crate::hierarchy::{Groups, Role, TOP_GROUP};
use crate::storage::{Column, FAN_OUT, Location, TableId};

impl World {
    /// For tests: checks tables, the tree and every cache against one another, in time linear in the world.
    ///
    /// # Panics
    /// If the framework has a bug.
    pub fn audit(&self) {
        self.audit_tables();
        let parents_first = self.audit_tree();
        self.audit_groups();
        self.audit_bindings(&parents_first);
    }

    fn audit_tables(&self) {
        let storage = &self.storage;
        for (id, table) in (0..).zip(&storage.tables).skip(1) {
            for (row, &entity) in (0..).zip(&table.entities) {
                assert_eq!(storage.slots.locate(entity), Some(Location { table: id, row }), "slot of {entity}");
            }
            for (kind_id, kind) in (0..).zip(&storage.kinds) {
                let column = kind.by_table[id as usize];
                let lane = table.lanes.iter().find(|lane| lane.kind == kind_id);
                assert!(lane.map_or(Column::ABSENT, |lane| lane.column) == column, "columns of table {id}");
                assert_eq!(column.is_tracked(), column.exists() && kind.tracked, "marks of table {id}");
                if column.is_tracked() {
                    // SAFETY: tracked, with this many rows, and nothing marks while the world is borrowed.
                    let marks = unsafe { column.marks(table.entities.len()) };
                    for (details, summaries) in [(marks.rows, marks.blocks), (marks.blocks, marks.pages)] {
                        for (details, &summary) in details.chunks(FAN_OUT).zip(summaries) {
                            assert!(details.iter().all(|&mark| mark <= summary), "a summary hides a change");
                            assert!(summary == 0 || kind.changed_since(summary - 1), "a kind hides a change");
                            assert!(summary <= storage.tick, "a mark from the future");
                        }
                    }
                }
            }
        }
        assert_eq!(storage.slots.taken(), self.len(), "an id is neither free nor in use");
    }

    fn audit_tree(&self) -> Vec<u32> {
        let parents_first: Vec<u32> = self.roots().flat_map(|root| self.tree.subtree(root.index)).collect();
        assert_eq!(parents_first.len(), self.len(), "not every entity is reached from the roots, once");
        for entity in self.entities() {
            let mut previous = 0;
            for child in self.tree.children(entity.index) {
                assert_eq!(self.tree.parent(child), entity.index, "parent of a child of {entity}");
                assert_eq!(self.tree.elder(child), std::mem::replace(&mut previous, child), "children of {entity}");
            }
            let last = self.tree.links(self.tree.links(entity.index).first_child).previous;
            assert_eq!(last, previous, "last child of {entity}");
            let enabled =
                !self.has::<Disabled>(entity) && self.parent(entity).is_none_or(|parent| self.is_enabled(parent));
            assert_eq!(self.is_enabled(entity), enabled, "whether {entity} is enabled");
        }
        parents_first
    }

    fn audit_groups(&self) {
        let (slots, mut waiting, mut members) = (&self.storage.slots, vec![TOP_GROUP], 0);
        while let Some(parent) = waiting.pop() {
            for &id in self.groups.all[parent as usize].branches.iter().flat_map(|branch| &branch.groups) {
                let group = &self.groups.all[id as usize];
                assert_eq!((group.parent, group.level), (parent, self.groups.all[parent as usize].level + 1));
                assert_eq!(Groups::place(slots, group.anchor).0, parent, "anchor of group {id}");
                let living = || group.members.iter().enumerate().filter(|&(_, &member)| member != 0);
                assert!(group.living > 0 && group.living as usize == living().count(), "size of group {id}");
                for (position, &member) in living() {
                    assert_eq!(Groups::place(slots, member), (id, position), "place of #{member}");
                    let above = self.tree.parent(member);
                    let (parents_group, parents_position) = Groups::place(slots, above);
                    let ordered = above == group.anchor || (parents_group == id && parents_position < position);
                    assert!(ordered, "#{member} would run before its parent");
                }
                members += group.living as usize;
                waiting.push(id);
            }
        }
        assert_eq!(members, self.len(), "not every entity is in a group");
    }

    fn audit_bindings(&self, parents_first: &[u32]) {
        let storage = &self.storage;
        for (id, rule) in (0..).zip(&self.bindings.rules) {
            let is_read_on = |table: TableId| {
                self.bindings
                    .interests
                    .iter()
                    .any(|interest| interest.matches[table as usize] && interest.rules.contains(&id))
            };
            let mut handed_down = vec![0; storage.slots.all.len()];
            for &entity in parents_first {
                let at = storage.slots.location(entity);
                let role =
                    rule.reach.role(storage.has(at.table, rule.component), |marker| storage.has(at.table, marker));
                let from_above = handed_down[self.tree.parent(entity) as usize];
                handed_down[entity as usize] = match role {
                    Role::Provides => entity,
                    Role::Blocks => 0,
                    Role::Passes => from_above,
                };
                let expected = if rule.reach.includes_own() { handed_down[entity as usize] } else { from_above };
                match rule.cached(storage, at) {
                    Some(cached) => assert_eq!(cached, expected, "binding of #{entity}"),
                    None if rule.reach.includes_own() && role == Role::Provides => {}
                    None => assert!(!is_read_on(at.table), "#{entity} is not bound"),
                }
            }
        }
    }
}
