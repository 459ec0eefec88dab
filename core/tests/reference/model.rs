//! A deliberately naive world: maps, and walks up the tree. It caches nothing.

use std::collections::{BTreeMap, BTreeSet};

use leveret_core::Entity;

use crate::behaviour::{Effect, From, Need, Spec, TYPES};
use crate::model_frame::Post;

#[derive(Default)]
pub struct Node {
    pub values: [Option<u32>; TYPES],
    /// When each was last written.
    pub written: [u64; TYPES],
    pub parent: Option<Entity>,
    pub children: Vec<Entity>,
    disabled: bool,
}

/// Which types an entity has, whether it was itself disabled, and whether it is enabled.
type TableKey = ([bool; TYPES], bool, bool);

/// For each system and entity that it matches, the providers of its watched inputs.
type Bindings = BTreeMap<(usize, Entity), Vec<Option<Entity>>>;

pub struct Model {
    pub specs: Vec<Spec>,
    pub nodes: BTreeMap<Entity, Node>,
    pub ever: Vec<Entity>,
    pub journal: u32,
    pub dropped: u64,
    /// The parent that each entity had, of those that this round has despawned.
    pub last_parents: BTreeMap<Entity, Option<Entity>>,
    pub clock: u64,
    /// When each entity last began to match each system, or was rebound.
    pub bound_at: BTreeMap<(usize, Entity), u64>,
    pub last_run: BTreeMap<(usize, &'static str), u64>,
    pub announced: BTreeSet<(usize, Entity)>,
    pub post: Post,
    bindings: Bindings,
    tables: Vec<(TableKey, Vec<Entity>)>,
    free_ids: Vec<Entity>,
    next_index: u64,
}

impl Default for Model {
    fn default() -> Self {
        Self {
            specs: crate::real::specs(),
            nodes: BTreeMap::new(),
            ever: Vec::new(),
            journal: 0,
            dropped: 0,
            last_parents: BTreeMap::new(),
            clock: 1,
            bound_at: BTreeMap::new(),
            last_run: BTreeMap::new(),
            announced: BTreeSet::new(),
            post: Post::default(),
            bindings: Bindings::new(),
            tables: Vec::new(),
            free_ids: Vec::new(),
            next_index: 1,
        }
    }
}

impl Model {
    pub fn entity_order(&self) -> Vec<Entity> {
        self.tables.iter().flat_map(|(_, rows)| rows.clone()).collect()
    }

    /// An entity's table and row.
    pub fn position(&self, entity: Entity) -> Option<(usize, usize)> {
        self.tables
            .iter()
            .enumerate()
            .find_map(|(table, (_, rows))| Some((table + 1, rows.iter().position(|&row| row == entity)?)))
    }

    /// The entity, then its ancestors.
    pub fn lineage(&self, entity: Entity) -> Vec<Entity> {
        std::iter::successors(Some(entity), |entity| self.nodes[entity].parent).collect()
    }

    /// The entity, then its descendants.
    pub fn subtree(&self, entity: Entity) -> Vec<Entity> {
        [entity].into_iter().chain(self.nodes[&entity].children.iter().flat_map(|&child| self.subtree(child))).collect()
    }

    pub fn is_enabled(&self, entity: Entity) -> bool {
        self.lineage(entity).iter().all(|above| !self.nodes[above].disabled)
    }

    pub fn provider(&self, entity: Entity, kind: usize, from: From) -> Option<Entity> {
        let has = |entity: &Entity, kind: usize| self.nodes[entity].values[kind].is_some();
        let lineage = self.lineage(entity);
        let candidates = match from {
            From::Own => &lineage[..1],
            From::Parents => &lineage[1..],
            From::OwnOrParents => &lineage[..],
            From::ParentWith(marker) => std::slice::from_ref(lineage[1..].iter().find(|above| has(above, marker))?),
            From::Within(marker) => lineage.split_inclusive(|above| has(above, marker)).next().unwrap(),
        };
        candidates.iter().copied().find(|candidate| has(candidate, kind))
    }

    pub fn matches(&self, system: usize, entity: Entity) -> bool {
        let spec = &self.specs[system];
        self.nodes.get(&entity).is_some_and(|node| node.values[spec.output].is_some() || !spec.output_required)
            && self.is_enabled(entity)
            && spec.inputs.iter().all(|input| {
                input.need == Need::Optional
                    || self.provider(entity, input.kind, input.from).is_some() == (input.need == Need::Required)
            })
    }

    /// Compares who is bound to whom with how it was before the last change.
    fn notice_rebinding(&mut self) {
        let mut bindings = Bindings::new();
        for (system, spec) in
            self.specs.iter().enumerate().filter(|(_, spec)| spec.inputs.iter().any(|input| input.changed))
        {
            for &entity in self.nodes.keys().filter(|&&entity| self.matches(system, entity)) {
                let watched = spec.inputs.iter().filter(|input| input.changed);
                bindings.insert(
                    (system, entity),
                    watched.map(|input| self.provider(entity, input.kind, input.from)).collect(),
                );
            }
        }
        for (key, _) in bindings.iter().filter(|&(key, providers)| self.bindings.get(key) != Some(providers)) {
            self.bound_at.insert(*key, self.clock);
        }
        self.bindings = bindings;
    }

    /// Moves an entity to the end of the table for what it is now, if that is another table.
    fn file(&mut self, entity: Entity, enabled: bool) {
        let key =
            self.nodes.get(&entity).map(|node| (node.values.map(|value| value.is_some()), node.disabled, enabled));
        if let Some((table, row)) = self.position(entity) {
            if key == Some(self.tables[table - 1].0) {
                return;
            }
            self.tables[table - 1].1.swap_remove(row);
        }
        let Some(key) = key else { return };
        if self.tables.iter().all(|table| table.0 != key) {
            self.tables.push((key, Vec::new()));
        }
        self.tables.iter_mut().find(|table| table.0 == key).unwrap().1.push(entity);
    }

    fn file_subtree(&mut self, root: Entity) {
        self.subtree(root).into_iter().for_each(|entity| self.file(entity, self.is_enabled(entity)));
    }

    pub fn take_id(&mut self) -> Entity {
        self.free_ids.pop().unwrap_or_else(|| {
            self.next_index += 1;
            Entity::from_bits(self.next_index - 1)
        })
    }

    pub fn give_back_id(&mut self, id: Entity) {
        self.free_ids.push(Entity::from_bits(id.to_bits() + (1 << 32)));
    }

    pub fn write(&mut self, entity: Entity, kind: usize, value: u32) {
        if let Some(node) = self.nodes.get_mut(&entity).filter(|node| node.values[kind].is_some()) {
            (node.values[kind], node.written[kind]) = (Some(value), self.clock);
        }
    }

    fn set(&mut self, entity: Entity, kind: usize, value: Option<u32>) {
        let node = self.nodes.get_mut(&entity).unwrap();
        (node.values[kind], node.written[kind]) = (value, self.clock);
        self.file(entity, self.is_enabled(entity));
        self.notice_rebinding();
    }

    fn link(&mut self, entity: Entity, parent: Option<Entity>) {
        if let Some(old) = std::mem::replace(&mut self.nodes.get_mut(&entity).unwrap().parent, parent) {
            self.nodes.get_mut(&old).unwrap().children.retain(|&child| child != entity);
        }
        parent.into_iter().for_each(|parent| self.nodes.get_mut(&parent).unwrap().children.push(entity));
    }

    pub fn move_before(&mut self, entity: Entity, sibling: Entity) -> bool {
        let parent_of = |entity| self.nodes.get(&entity).and_then(|node| node.parent);
        let Some(parent) = parent_of(entity).filter(|&parent| Some(parent) == parent_of(sibling)) else { return false };
        let children = &mut self.nodes.get_mut(&parent).unwrap().children;
        if entity != sibling {
            children.retain(|&child| child != entity);
            children.insert(children.iter().position(|&child| child == sibling).unwrap(), entity);
        }
        true
    }

    /// Whether every entity that a change names is alive.
    pub fn can_reach(&self, effect: &Effect) -> bool {
        let named = match *effect {
            Effect::Spawn { parent, .. } => [parent, None],
            Effect::Reparent(entity, parent) => [Some(entity), parent],
            Effect::Despawn(entity)
            | Effect::Insert(entity, ..)
            | Effect::Remove(entity, _)
            | Effect::SetEnabled(entity, _) => [Some(entity), None],
            Effect::Send { .. } => [None, None],
        };
        named.iter().flatten().all(|entity| self.nodes.contains_key(entity))
    }

    /// As code that holds the world would. Says whether it succeeded.
    pub fn apply_now(&mut self, effect: &Effect) -> bool {
        self.can_reach(effect) && self.apply(effect, None, Entity::NONE)
    }

    /// `id` is that reserved for a spawn.
    pub fn apply(&mut self, effect: &Effect, id: Option<Entity>, sender: Entity) -> bool {
        match *effect {
            Effect::Spawn { parent, types, value } => {
                let entity = id.unwrap_or_else(|| self.take_id());
                let values = std::array::from_fn(|kind| matches!(kind, 4 | 5).then_some(value));
                self.nodes.insert(entity, Node { values, written: [self.clock; TYPES], ..Node::default() });
                self.ever.push(entity);
                self.link(entity, parent);
                self.file_subtree(entity);
                (0..TYPES).for_each(|kind| self.set(entity, kind, (types >> kind & 1 == 1).then_some(value)));
            }
            Effect::Despawn(root) => {
                for entity in self.subtree(root).into_iter().rev() {
                    self.last_parents.insert(entity, self.nodes[&entity].parent);
                    self.link(entity, None);
                    self.nodes.remove(&entity);
                    self.file(entity, false);
                    self.give_back_id(entity);
                }
            }
            Effect::Insert(entity, kind, value) => self.set(entity, kind, Some(value)),
            Effect::Remove(entity, kind) => self.set(entity, kind, None),
            Effect::Reparent(entity, Some(parent)) if self.lineage(parent).contains(&entity) => return false,
            Effect::Reparent(entity, parent) if self.nodes[&entity].parent == parent => {}
            Effect::Reparent(entity, parent) => {
                self.link(entity, parent);
                self.file_subtree(entity);
            }
            Effect::SetEnabled(entity, enabled) => {
                let was_enabled = self.is_enabled(entity);
                self.nodes.get_mut(&entity).unwrap().disabled = !enabled;
                self.file(entity, was_enabled);
                self.file_subtree(entity);
            }
            Effect::Send { .. } => self.post.send_from_world(effect.clone(), sender),
        }
        self.notice_rebinding();
        true
    }
}
