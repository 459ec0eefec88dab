//! The tree cut into small pieces, each listed parents first: the units of work of hierarchical systems.
//!
//! Every entity is in one group. Its parent is either earlier in that group or is the group's *anchor*, which
//! lives in the group's parent group. So groups form a tree of their own, and those at one level of it can run
//! at the same time. Groups list entity indices, so moving rows never disturbs them, and an entity joins or
//! leaves in constant time.

use super::Tree;

use crate::storage::Slots;

pub(crate) type GroupId = u32;

pub(crate) const MAX_GROUP_SIZE: usize = 256;

/// Has no members, and is the parent of the groups that hold roots.
pub(crate) const TOP_GROUP: GroupId = 0;

#[derive(Default)]
pub(crate) struct Group {
    /// With 0 where a member left.
    pub members: Vec<u32>,
    pub living: u32,
    pub anchor: u32,
    pub level: u32,
    pub parent: GroupId,
    /// The groups below, by anchor, so that those of an anchor that did not change are passed over at once.
    pub branches: Vec<Branch>,
    /// Its position in its branch.
    position: usize,
}

/// The groups that hang from one anchor.
pub(crate) struct Branch {
    pub anchor: u32,
    pub groups: Vec<GroupId>,
}

pub(crate) struct Groups {
    pub all: Vec<Group>,
    free: Vec<GroupId>,
    /// The lists of branches that emptied, kept so that a steady game does not allocate.
    spare_lists: Vec<Vec<GroupId>>,
    /// Where the next root goes, if it has room.
    open_to_roots: GroupId,
    size: usize,
}

impl Groups {
    pub fn new(size: usize) -> Self {
        Self { all: vec![Group::default()], free: Vec::new(), spare_lists: Vec::new(), open_to_roots: TOP_GROUP, size }
    }

    /// An entity's group, and its position there.
    #[inline]
    pub fn place(slots: &Slots, entity: u32) -> (GroupId, usize) {
        let place = slots.all[entity as usize].place;
        (place / MAX_GROUP_SIZE as u32, place as usize % MAX_GROUP_SIZE)
    }

    /// Places an entity whose parent and elder sibling are placed.
    #[inline]
    pub fn join(&mut self, slots: &mut Slots, tree: &Tree, entity: u32, parent: u32) {
        let id = if parent == 0 { self.for_root() } else { self.for_child(slots, tree, entity, parent) };
        let group = &mut self.all[id as usize];
        slots.all[entity as usize].place = id * MAX_GROUP_SIZE as u32 + group.members.len() as u32;
        group.members.push(entity);
        group.living += 1;
    }

    /// Half of each group is kept for descendants, so that a family usually stays together.
    #[inline]
    fn takes_new_family(&self, group: GroupId) -> bool {
        self.all[group as usize].members.len() < self.size / 2
    }

    #[inline]
    fn for_root(&mut self) -> GroupId {
        if self.open_to_roots == TOP_GROUP || !self.takes_new_family(self.open_to_roots) {
            self.open_to_roots = self.open(TOP_GROUP, 0, self.size / 2);
        }
        self.open_to_roots
    }

    #[inline]
    fn for_child(&mut self, slots: &Slots, tree: &Tree, entity: u32, parent: u32) -> GroupId {
        let (parents, _) = Self::place(slots, parent);
        let (elders, _) = Self::place(slots, tree.elder(entity));
        if self.all[elders as usize].anchor == parent {
            if self.takes_new_family(elders) {
                return elders;
            }
        } else if self.all[parents as usize].members.len() < self.size {
            return parents;
        }
        self.open(parents, parent, 0)
    }

    #[cold]
    fn open(&mut self, parent: GroupId, anchor: u32, expected: usize) -> GroupId {
        let id = self.free.pop().unwrap_or_else(|| {
            assert!(self.all.len() < u32::MAX as usize / MAX_GROUP_SIZE, "the hierarchy is too large");
            self.all.push(Group::default());
            self.all.len() as GroupId - 1
        });
        let branches = &mut self.all[parent as usize].branches;
        let branch = branches.iter().position(|branch| branch.anchor == anchor).unwrap_or_else(|| {
            branches.push(Branch { anchor, groups: self.spare_lists.pop().unwrap_or_default() });
            branches.len() - 1
        });
        let position = branches[branch].groups.len();
        branches[branch].groups.push(id);
        let level = self.all[parent as usize].level + 1;
        let group = &mut self.all[id as usize];
        group.members.reserve(expected);
        (group.anchor, group.level, group.parent, group.position) = (anchor, level, parent, position);
        id
    }

    /// Takes out an entity whose descendants have left.
    #[inline]
    pub fn leave(&mut self, slots: &mut Slots, entity: u32) {
        let (id, position) = Self::place(slots, entity);
        let group = &mut self.all[id as usize];
        group.living -= 1;
        group.members[position] = 0;
        if position + 1 == group.members.len() {
            group.members.pop();
        }
        if group.living == 0 {
            self.close(id);
        } else if group.members.len() > group.living as usize * 2 {
            group.members.retain(|&member| member != 0);
            for (place, &member) in (id * MAX_GROUP_SIZE as u32..).zip(&group.members) {
                slots.all[member as usize].place = place;
            }
        }
    }

    #[cold]
    fn close(&mut self, id: GroupId) {
        let group = &mut self.all[id as usize];
        group.members.clear();
        let Group { parent, anchor, position, .. } = *group;
        let branches = &mut self.all[parent as usize].branches;
        let branch = branches.iter().position(|branch| branch.anchor == anchor).expect("a group is in a branch");
        let siblings = &mut branches[branch].groups;
        siblings.swap_remove(position);
        if let Some(&moved) = siblings.get(position) {
            self.all[moved as usize].position = position;
        } else if siblings.is_empty() {
            self.spare_lists.push(branches.swap_remove(branch).groups);
        }
        if self.open_to_roots == id {
            self.open_to_roots = TOP_GROUP;
        }
        self.free.push(id);
    }
}
