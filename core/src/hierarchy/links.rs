//! Parents and ordered children, as intrusive lists.

use crate::storage::{grown, prefetch};

#[derive(Clone, Copy, Default)]
pub(crate) struct Links {
    pub parent: u32,
    pub first_child: u32,
    pub next: u32,
    /// The first child's is the last child, so that appending is quick.
    pub previous: u32,
}

/// Roots are in no list, and a flat world stores nothing here.
#[derive(Default)]
pub(crate) struct Tree {
    links: Vec<Links>,
}

impl Tree {
    #[inline]
    pub fn links(&self, entity: u32) -> Links {
        self.links.get(entity as usize).copied().unwrap_or_default()
    }

    #[inline]
    pub fn parent(&self, entity: u32) -> u32 {
        self.links(entity).parent
    }

    #[inline]
    pub fn has_children(&self, entity: u32) -> bool {
        self.links(entity).first_child != 0
    }

    /// The child before this one, if it is not the first.
    #[inline]
    pub fn elder(&self, entity: u32) -> u32 {
        let previous = self.links(entity).previous;
        if self.links(previous).next == entity { previous } else { 0 }
    }

    #[inline]
    fn at(&mut self, entity: u32) -> &mut Links {
        &mut self.links[entity as usize]
    }

    /// Makes a root a child of `parent`, before the child `next`, or last if that is none.
    #[inline]
    pub fn attach(&mut self, child: u32, parent: u32, next: u32) {
        let needed = child.max(parent) as usize + 1;
        if self.links.len() < needed {
            let length = needed.max(grown(self.links.len()));
            self.links.reserve_exact(length - self.links.len());
            self.links.resize(length, Links::default());
        }
        // Ids are mostly given out in runs.
        prefetch(self.links.as_ptr().wrapping_add(child as usize + 16));
        let first = self.at(parent).first_child;
        let previous = match first {
            0 => child,
            _ => std::mem::replace(&mut self.at(if next == 0 { first } else { next }).previous, child),
        };
        if next == first {
            self.at(parent).first_child = child;
        } else {
            self.at(previous).next = child;
        }
        *self.at(child) = Links { parent, next, previous, ..*self.at(child) };
    }

    /// Makes an entity a root. It keeps its children.
    #[inline]
    pub fn detach(&mut self, child: u32) {
        let Links { parent, first_child, next, previous } = self.links(child);
        if parent == 0 {
            return;
        }
        let first = self.at(parent).first_child;
        if first == child {
            self.at(parent).first_child = next;
        } else {
            self.at(previous).next = next;
        }
        self.at(if next == 0 { first } else { next }).previous = previous;
        *self.at(child) = Links { first_child, ..Links::default() };
    }

    /// For an entity whose whole family is going too.
    #[inline]
    pub fn forget(&mut self, entity: u32) {
        if let Some(links) = self.links.get_mut(entity as usize) {
            *links = Links::default();
        }
    }

    /// What follows `entity` in a parents-first walk below `root`, leaving out its children unless `descend`.
    #[inline]
    pub fn after(&self, mut entity: u32, root: u32, descend: bool) -> u32 {
        let mut links = self.links(entity);
        if descend && links.first_child != 0 {
            return links.first_child;
        }
        while entity != root {
            if links.next != 0 {
                return links.next;
            }
            entity = links.parent;
            links = self.links(entity);
        }
        0
    }

    /// `root` and all below it, parents first.
    pub fn subtree(&self, root: u32) -> impl Iterator<Item = u32> {
        chain(root, move |entity| self.after(entity, root, true))
    }

    pub fn children(&self, parent: u32) -> impl Iterator<Item = u32> {
        chain(self.links(parent).first_child, |child| self.links(child).next)
    }

    /// `entity` and all above it, nearest first.
    pub fn lineage(&self, entity: u32) -> impl Iterator<Item = u32> {
        chain(entity, |entity| self.parent(entity))
    }

    /// Whether `entity` is `root` or below it. The way up to `root` is never longer than its subtree
    /// is large, so this costs the lesser of the two.
    pub fn is_within(&self, entity: u32, root: u32) -> bool {
        self.lineage(entity).zip(self.subtree(root)).any(|(above, _)| above == root)
    }
}

#[inline]
fn chain(first: u32, next: impl Fn(u32) -> u32) -> impl Iterator<Item = u32> {
    let some = |link: u32| (link != 0).then_some(link);
    std::iter::successors(some(first), move |&link| some(next(link)))
}
