//! The components that instances are made from.

use leveret_assets::{DetailLevels, MeshRenderer, MorphWeights, Skinned, Tint};
use leveret_core::{ChunkId, Component, Moment, Reader, World, WorldTransform};

/// What threads may read of the world.
#[derive(Clone, Copy)]
pub(super) struct Sources<'w> {
    pub renderers: Reader<'w, MeshRenderer>,
    pub transforms: Reader<'w, WorldTransform>,
    pub tints: Reader<'w, Tint>,
    pub details: Reader<'w, DetailLevels>,
    pub skins: Reader<'w, Skinned>,
    pub weights: Reader<'w, MorphWeights>,
    /// The previous extraction.
    pub since: Moment,
}

impl<'w> Sources<'w> {
    pub fn new(world: &'w World, since: Moment) -> Self {
        Self {
            renderers: world.reader(),
            transforms: world.reader(),
            tints: world.reader(),
            details: world.reader(),
            skins: world.reader(),
            weights: world.reader(),
            since,
        }
    }

    pub fn any_changed<T: Component>(&self, reader: Reader<'_, T>) -> bool {
        reader.changes(self.since).next().is_some()
    }

    #[inline]
    pub fn changed_rows<T: Component>(&self, reader: Reader<'_, T>, id: ChunkId) -> u64 {
        reader.chunk(id).map_or(0, |chunk| chunk.changes(self.since))
    }
}

/// None, if the chunk's entities lack the component.
#[inline]
pub(super) fn values<T: Component>(reader: Reader<'_, T>, id: ChunkId) -> &[T] {
    reader.chunk(id).map_or(&[], |chunk| chunk.values())
}
