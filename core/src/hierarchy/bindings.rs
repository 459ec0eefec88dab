//! Cached ancestor bindings: for each row that inherits something, the index of the entity that provides it.
//!
//! A [`Rule`] is a component type and a way of looking for it. Each table has a [`Role`] in each rule, which says
//! what its entities hand down. Tables that some system reads the rule on have a column of providers, and every
//! structural change repairs those columns in the subtree that it touched.
//!
//! A table also gets the column when a long walk passes through it, so that the next walk is short.
//! Only such columns may hold [`UNKNOWN`].
#![allow(unsafe_code, reason = "reads and writes binding columns")]

use std::alloc::Layout;

use super::{Interest, InterestId, Tree};
use crate::Entity;
use crate::storage::{Column, KindId, Location, NO_TABLE, Storage, TableId};

pub(crate) type RuleId = u32;

const UNKNOWN: u32 = u32::MAX;

/// Where to look for a component. `M` identifies a marker component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach<M = KindId> {
    Own,
    Parents,
    OwnOrParents,
    ParentWith(M),
    Within(M),
}

impl<M: Copy> Reach<M> {
    #[inline]
    pub(crate) fn includes_own(self) -> bool {
        matches!(self, Self::Own | Self::OwnOrParents | Self::Within(_))
    }

    #[inline]
    pub(crate) fn inherits(self) -> bool {
        !matches!(self, Self::Own)
    }

    pub(crate) fn map<N>(self, convert: impl FnOnce(M) -> N) -> Reach<N> {
        match self {
            Self::Own => Reach::Own,
            Self::Parents => Reach::Parents,
            Self::OwnOrParents => Reach::OwnOrParents,
            Self::ParentWith(marker) => Reach::ParentWith(convert(marker)),
            Self::Within(marker) => Reach::Within(convert(marker)),
        }
    }

    /// The role of an entity, given whether it has the component and a way to ask for the marker.
    pub(crate) fn role(self, provides: bool, has: impl FnOnce(M) -> bool) -> Role {
        match self {
            Self::ParentWith(marker) => match has(marker) {
                false => Role::Passes,
                true if provides => Role::Provides,
                true => Role::Blocks,
            },
            _ if provides => Role::Provides,
            Self::Own => Role::Blocks,
            Self::Within(marker) if has(marker) => Role::Blocks,
            _ => Role::Passes,
        }
    }
}

/// What an entity hands down to its children: itself, nothing, or what it was handed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Provides,
    Blocks,
    Passes,
}

pub(crate) struct Rule {
    pub component: KindId,
    pub reach: Reach,
    /// The kind of its provider columns.
    pub column: KindId,
    /// For every table.
    pub roles: Vec<Role>,
}

impl Rule {
    fn role_of(&self, storage: &Storage, table: TableId) -> Role {
        match table {
            // Ends every walk at a root's parent.
            NO_TABLE => Role::Blocks,
            _ => self.reach.role(storage.has(table, self.component), |marker| storage.has(table, marker)),
        }
    }

    /// The cached provider, if the table has the column.
    #[inline]
    pub fn cached(&self, storage: &Storage, at: Location) -> Option<u32> {
        let column = Some(storage.column(self.column, at.table)).filter(Column::exists)?;
        // SAFETY: binding columns hold initialised `u32`s, locations are in bounds, and only `&mut Storage` writes.
        Some(unsafe { *column.value::<u32>(at.row as usize) }).filter(|&provider| provider != UNKNOWN)
    }

    #[inline]
    fn cache(&self, storage: &mut Storage, at: Location, provider: u32) {
        let column = storage.column(self.column, at.table);
        if column.exists() {
            // SAFETY: binding columns hold `u32`s, locations are in bounds, and the storage is borrowed mutably.
            unsafe { column.value::<u32>(at.row as usize).write(provider) }
        }
    }

    /// What `entity` hands down, unless finding out takes more than `steps` steps.
    #[inline]
    pub fn handed_down_within(&self, storage: &Storage, tree: &Tree, mut entity: u32, steps: usize) -> Option<u32> {
        for _ in 0..steps {
            let at = storage.slots.location(entity);
            match self.roles[at.table as usize] {
                Role::Provides => return Some(entity),
                Role::Blocks => return Some(0),
                Role::Passes => match self.cached(storage, at) {
                    None => entity = tree.parent(entity),
                    known => return known,
                },
            }
        }
        None
    }
}

/// What must be kept up for one table.
#[derive(Default)]
pub(crate) struct Upkeep {
    /// The rules that it has a column for.
    pub rules: Vec<RuleId>,
    /// The interests that run on it and must hear of rebinding.
    pub watchers: Vec<InterestId>,
    has_match_hooks: bool,
}

pub(crate) struct Bindings {
    pub rules: Vec<Rule>,
    pub interests: Vec<Interest>,
    /// For every table.
    pub upkeep: Vec<Upkeep>,
    /// Whether some interest has unsettled entities.
    pub any_unsettled: bool,
    short_walk: usize,
}

impl Bindings {
    pub fn new(short_walk: usize) -> Self {
        let upkeep = vec![Upkeep::default()];
        Self { rules: Vec::new(), interests: Vec::new(), upkeep, any_unsettled: false, short_walk }
    }

    pub fn rule(&mut self, storage: &mut Storage, component: KindId, reach: Reach) -> RuleId {
        let same = |rule: &Rule| rule.component == component && rule.reach == reach;
        self.rules.iter().position(same).unwrap_or_else(|| {
            let column = storage.add_kind(Layout::new::<u32>());
            let mut rule = Rule { component, reach, column, roles: Vec::new() };
            rule.roles = (0..storage.tables.len() as TableId).map(|table| rule.role_of(storage, table)).collect();
            self.rules.push(rule);
            self.rules.len() - 1
        }) as RuleId
    }

    /// Starts keeping tables ready for a system, those that exist included.
    pub fn add_interest(&mut self, storage: &mut Storage, tree: &Tree, mut interest: Interest) -> InterestId {
        interest.matches.push(interest.global);
        interest.tables.extend(interest.global.then_some(NO_TABLE));
        let id = self.interests.len() as InterestId;
        self.interests.push(interest);
        for table in 1..storage.tables.len() as TableId {
            self.offer_table(storage, id, table);
        }
        for table in self.interests[id as usize].tables.clone() {
            for row in 0..storage.rows(table) {
                let entity = storage.tables[table as usize].entities[row];
                self.bind(storage, tree, Location { table, row: row as u32 }, tree.parent(entity.index));
                self.unsettle(id, entity);
            }
        }
        id
    }

    /// For when the storage has dropped all its tables.
    pub fn forget_tables(&mut self) {
        self.upkeep.truncate(1);
        self.any_unsettled = false;
        self.rules.iter_mut().for_each(|rule| rule.roles.truncate(1));
        for interest in &mut self.interests {
            interest.matches.truncate(1);
            interest.tables.retain(|&table| table == NO_TABLE);
            interest.unsettled.iter_mut().for_each(Vec::clear);
        }
    }

    pub fn add_table(&mut self, storage: &mut Storage, table: TableId) {
        self.upkeep.push(Upkeep::default());
        for rule in &mut self.rules {
            rule.roles.push(rule.role_of(storage, table));
        }
        for interest in 0..self.interests.len() as InterestId {
            self.offer_table(storage, interest, table);
        }
    }

    fn offer_table(&mut self, storage: &mut Storage, id: InterestId, table: TableId) {
        let interest = &mut self.interests[id as usize];
        let wanted = interest.wants(storage, table);
        interest.matches.push(wanted);
        if !wanted {
            return;
        }
        interest.tables.push(table);
        if let Some(kind) = interest.rebound {
            storage.add_column(table, kind);
        }
        self.upkeep[table as usize].has_match_hooks |= interest.unsettled.is_some();
        if interest.watches() {
            self.upkeep[table as usize].watchers.push(id);
        }
        for rule in interest.rules.clone() {
            let Rule { reach, ref roles, .. } = self.rules[rule as usize];
            if !(reach.includes_own() && roles[table as usize] == Role::Provides) {
                self.ensure_column(storage, rule, table);
            }
        }
    }

    fn ensure_column(&mut self, storage: &mut Storage, id: RuleId, table: TableId) {
        let rule = &self.rules[id as usize];
        if !storage.has(table, rule.column) {
            storage.add_column(table, rule.column);
            (0..storage.rows(table) as u32).for_each(|row| rule.cache(storage, Location { table, row }, UNKNOWN));
            self.upkeep[table as usize].rules.push(id);
        }
    }

    /// The provider that `entity` hands down to its children.
    #[inline]
    pub fn handed_down(&mut self, storage: &mut Storage, tree: &Tree, rule: RuleId, entity: u32) -> u32 {
        let nearby = self.rules[rule as usize].handed_down_within(storage, tree, entity, self.short_walk);
        nearby.unwrap_or_else(|| self.walk_far(storage, tree, rule, entity))
    }

    #[cold]
    fn walk_far(&mut self, storage: &mut Storage, tree: &Tree, id: RuleId, entity: u32) -> u32 {
        let provider = self.rules[id as usize].handed_down_within(storage, tree, entity, usize::MAX).unwrap_or(0);
        for passed in tree.lineage(entity) {
            if self.rules[id as usize].handed_down_within(storage, tree, passed, 1).is_some() {
                break;
            }
            let at = storage.slots.location(passed);
            self.ensure_column(storage, id, at.table);
            self.rules[id as usize].cache(storage, at, provider);
        }
        provider
    }

    /// What belongs in the column of a child of `parent` in `table`, given that its ancestors' columns are right.
    #[inline(always)]
    fn resolve(&mut self, storage: &mut Storage, tree: &Tree, id: RuleId, parent: u32, table: TableId) -> u32 {
        let rule = &self.rules[id as usize];
        if parent == 0 || (rule.reach.includes_own() && rule.roles[table as usize] == Role::Blocks) {
            return 0;
        }
        self.handed_down(storage, tree, id, parent)
    }

    /// Fills every binding of a row, whatever it held.
    #[inline(always)]
    pub fn bind(&mut self, storage: &mut Storage, tree: &Tree, at: Location, parent: u32) {
        for position in 0..self.upkeep[at.table as usize].rules.len() {
            let rule = self.upkeep[at.table as usize].rules[position];
            let provider = self.resolve(storage, tree, rule, parent, at.table);
            self.rules[rule as usize].cache(storage, at, provider);
        }
    }

    /// Repairs the bindings of an entity whose ancestors changed, after theirs were repaired.
    pub fn rebind(&mut self, storage: &mut Storage, tree: &Tree, entity: u32) {
        let table = storage.slots.location(entity).table;
        for position in 0..self.upkeep[table as usize].rules.len() {
            let rule = self.upkeep[table as usize].rules[position];
            let provider = self.resolve(storage, tree, rule, tree.parent(entity), table);
            self.replace(storage, rule, entity, provider);
        }
    }

    /// Gives the descendants of `root` a new provider, down to where a nearer one shadows it.
    pub fn hand_down(&mut self, storage: &mut Storage, tree: &Tree, id: RuleId, root: u32, provider: u32) {
        let includes_own = self.rules[id as usize].reach.includes_own();
        let mut entity = tree.after(root, root, true);
        while entity != 0 {
            let passes = self.rules[id as usize].roles[storage.slots.location(entity).table as usize] == Role::Passes;
            if passes || !includes_own {
                self.replace(storage, id, entity, provider);
            }
            entity = tree.after(entity, root, passes);
        }
    }

    fn replace(&mut self, storage: &mut Storage, id: RuleId, entity: u32, provider: u32) {
        let (rule, at) = (&self.rules[id as usize], storage.slots.location(entity));
        let old = rule.cached(storage, at);
        rule.cache(storage, at, provider);
        if let Some(old) = old.filter(|&old| old != provider) {
            self.report_rebinding(storage, id, entity, old == 0 || provider == 0);
        }
    }

    /// Tells the systems that care that an entity's provider is another, or `came_or_went`.
    pub fn report_rebinding(&mut self, storage: &mut Storage, rule: RuleId, entity: u32, came_or_went: bool) {
        let at = storage.slots.location(entity);
        for position in 0..self.upkeep[at.table as usize].watchers.len() {
            let id = self.upkeep[at.table as usize].watchers[position];
            let interest = &self.interests[id as usize];
            let match_flipped = came_or_went && interest.filter_rules.contains(&rule);
            if let Some(kind) = interest.rebound.filter(|_| match_flipped || interest.watched_rules.contains(&rule)) {
                storage.mark(kind, at);
            }
            if match_flipped {
                self.unsettle(id, storage.slots.entity(entity));
            }
        }
    }

    #[inline]
    pub fn has_match_hooks(&self, table: TableId) -> bool {
        self.upkeep[table as usize].has_match_hooks
    }

    /// Tells match hooks that an entity entered or left their tables.
    #[inline(always)]
    pub fn report_move(&mut self, entity: Entity, from: TableId, to: TableId) {
        if self.has_match_hooks(from) || self.has_match_hooks(to) {
            self.report_hooked_move(entity, from, to);
        }
    }

    fn report_hooked_move(&mut self, entity: Entity, from: TableId, to: TableId) {
        for (table, other) in [(from, to), (to, from)] {
            for &id in &self.upkeep[table as usize].watchers {
                let Interest { unsettled: Some(unsettled), matches, .. } = &mut self.interests[id as usize] else {
                    continue;
                };
                if !matches[other as usize] {
                    unsettled.push(entity);
                    self.any_unsettled = true;
                }
            }
        }
    }

    fn unsettle(&mut self, id: InterestId, entity: Entity) {
        if let Some(unsettled) = &mut self.interests[id as usize].unsettled {
            unsettled.push(entity);
            self.any_unsettled = true;
        }
    }
}
