//! What it takes to get from one table to another, worked out once.

use std::any::TypeId;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::World;
use crate::hierarchy::RuleId;
use crate::reflect::StateType;
use crate::storage::{ComponentType, KindId, NO_TABLE, Requirement, RowWriter, Storage, TableId};

/// A kind of change to an entity's table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Change {
    /// Of a bundle type.
    Insert(TypeId),
    /// Of a bundle type, and a set of other components with this key.
    InsertSet(TypeId, u64),
    /// Of a component type.
    Remove(TypeId),
    Enable,
    Disable,
}

#[derive(Default)]
pub(super) struct Edge {
    pub to: TableId,
    /// The bundle's components in its order, then the set's.
    pub written: Vec<KindId>,
    /// Their lanes in the new table.
    pub lanes: Vec<usize>,
    /// The components that are not the bundle's, and each one's lane unless the bundle has it too.
    pub set: Vec<StateType>,
    pub set_lanes: Vec<Option<usize>>,
    /// Those of them that the entity already has.
    pub replaced: Vec<KindId>,
    /// The component asked for, and those that it owns.
    pub removed: Vec<KindId>,
    /// Required components that neither the entity nor the bundle has.
    pub defaults: Vec<Requirement>,
    /// The written and defaulted components that have `on_add` hooks.
    pub hooked: Vec<KindId>,
    /// Rules in which the two tables have different roles.
    pub shifted: Vec<RuleId>,
}

/// Spawning is an edge from table 0, or from this for the child of a disabled entity.
pub(super) const UNBORN_DISABLED: TableId = TableId::MAX;

#[derive(Default)]
pub(super) struct Edges(FxHashMap<(TableId, Change), Rc<Edge>>);

impl Edges {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn find(&self, from: TableId, change: Change) -> Option<Rc<Edge>> {
        self.0.get(&(from, change)).cloned()
    }
}

impl Edge {
    #[inline(always)]
    pub fn writer<'a>(&'a self, storage: &'a Storage, row: u32) -> RowWriter<'a> {
        RowWriter { lanes: &storage.tables[self.to as usize].lanes, targets: self.lanes.iter(), row }
    }
}

impl World {
    /// `types` lists the bundle to insert, and is called only the first time.
    #[inline(always)]
    pub(super) fn edge(&mut self, from: TableId, change: Change, types: fn(&mut Vec<ComponentType>)) -> Rc<Edge> {
        match self.edges.find(from, change) {
            Some(edge) => edge,
            None => self.work_out_edge(from, change, types, &[]),
        }
    }

    /// For when there are new rules.
    pub(crate) fn forget_edges(&mut self) {
        self.edges.clear();
    }

    #[cold]
    pub(super) fn work_out_edge(
        &mut self,
        from: TableId,
        change: Change,
        types: fn(&mut Vec<ComponentType>),
        set: &[StateType],
    ) -> Rc<Edge> {
        let spawning = matches!(from, NO_TABLE | UNBORN_DISABLED);
        let (mut components, mut enabled) = match self.storage.tables.get(from as usize).filter(|_| !spawning) {
            Some(table) => (table.components.to_vec(), table.enabled),
            None => (Vec::new(), from == NO_TABLE),
        };
        let mut edge = Edge { set: set.to_vec(), ..Edge::default() };
        match change {
            Change::Insert(_) | Change::InsertSet(..) => self.plan_insert(&mut edge, &mut components, types),
            Change::Remove(id) => {
                let mut leaving = Vec::from_iter(self.storage.find_kind(id));
                while let Some(kind) = leaving.pop() {
                    if let Ok(position) = components.binary_search(&kind) {
                        edge.removed.push(components.remove(position));
                        leaving.extend(&self.storage.kinds[kind as usize].owns);
                    }
                }
            }
            Change::Enable | Change::Disable => enabled = change == Change::Enable,
        }
        let (to, is_new) = self.storage.table_for(components.into(), enabled);
        if is_new {
            self.bindings.add_table(&mut self.storage, to);
        }
        edge.to = to;
        let components = &self.storage.tables[to as usize].components;
        edge.lanes.extend(edge.written.iter().map(|kind| components.partition_point(|other| other < kind)));
        edge.set_lanes.iter_mut().flatten().for_each(|position| *position = edge.lanes[*position]);
        let rules = (0..).zip(&self.bindings.rules).filter(|_| !spawning);
        edge.shifted
            .extend(rules.filter(|(_, rule)| rule.roles[from as usize] != rule.roles[to as usize]).map(|(id, _)| id));
        let edge = Rc::new(edge);
        self.edges.0.insert((from, change), Rc::clone(&edge));
        edge
    }

    fn plan_insert(&mut self, edge: &mut Edge, components: &mut Vec<KindId>, types: fn(&mut Vec<ComponentType>)) {
        let mut bundle = Vec::new();
        types(&mut bundle);
        let own = bundle.len();
        for &of in &edge.set {
            let is_new = bundle[..own].iter().all(|component| component.of != of);
            // For now, its position among those written.
            edge.set_lanes.push(is_new.then_some(bundle.len()));
            bundle.extend(is_new.then(|| ComponentType::new(of)));
        }
        for component in bundle {
            let kind = self.storage.register(component);
            assert!(!edge.written.contains(&kind), "a bundle holds `{}` twice. Keep one of them", component.name);
            edge.written.push(kind);
            if components.contains(&kind) { edge.replaced.push(kind) } else { components.push(kind) }
        }
        let mut arriving = edge.written.clone();
        let mut next = 0;
        while let Some(&kind) = arriving.get(next) {
            for &requirement in &self.storage.kinds[kind as usize].requires {
                if !components.contains(&requirement.kind) {
                    components.push(requirement.kind);
                    arriving.push(requirement.kind);
                    edge.defaults.push(requirement);
                }
            }
            next += 1;
        }
        arriving.retain(|&kind| !self.storage.kinds[kind as usize].on_add.is_empty());
        edge.hooked = arriving;
        components.sort_unstable();
    }
}
