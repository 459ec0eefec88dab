//! Where despawned entities hung, so that what they sent to their ancestors in the same round still arrives.

use super::Scope;
use crate::{Entity, To, World};

/// Good from a round's commands to its events.
#[derive(Default)]
pub(crate) struct Heirs {
    /// Only a round with an event for ancestors pays for the notes.
    pub is_noting: bool,
    /// Each despawned entity, and the parent of the subtree that it went with.
    pairs: Vec<(Entity, Entity)>,
}

impl Heirs {
    pub fn start(&mut self, is_needed: bool) {
        self.pairs.clear();
        self.is_noting = is_needed;
    }

    pub fn finish(&mut self) {
        self.pairs.sort_unstable();
        self.is_noting = false;
    }
}

impl World {
    /// Call it just before `root` is despawned.
    #[cold]
    pub(crate) fn note_heir(&mut self, root: Entity) {
        let Some(heir) = self.parent(root) else { return };
        let mut pairs = std::mem::take(&mut self.heirs.pairs);
        pairs.extend([root].into_iter().chain(self.descendants(root)).map(|entity| (entity, heir)));
        self.heirs.pairs = pairs;
    }

    /// What is left of a route, if anything is.
    #[inline]
    pub(crate) fn living_route(&mut self, target: Entity, scope: Scope) -> Option<(Entity, Scope)> {
        if self.contains(target) {
            return Some((target, scope));
        }
        scope.includes(To::Ancestors).then(|| Some((self.heir(target)?, Scope::UPWARD)))?
    }

    /// The nearest living ancestor of an entity that this round's commands despawned.
    #[cold]
    fn heir(&mut self, dead: Entity) -> Option<Entity> {
        let position = |world: &Self, entity| world.heirs.pairs.binary_search_by_key(&entity, |pair| pair.0).ok();
        let mut heir = dead;
        while let Some(at) = position(self, heir) {
            heir = self.heirs.pairs[at].1;
        }
        // A deep chain that was despawned a link at a time is then walked only once.
        let mut passed = dead;
        while let Some(at) = position(self, passed) {
            passed = std::mem::replace(&mut self.heirs.pairs[at].1, heir);
        }
        (heir != dead && self.contains(heir)).then_some(heir)
    }
}
