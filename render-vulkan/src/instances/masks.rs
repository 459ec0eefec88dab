//! What entities inherit from their ancestors: their layers, and whether they cast shadows.

use leveret_assets::{NoShadow, RenderLayers};
use leveret_core::{Component, Entity, Moment, Reader, World};
use rustc_hash::FxHashMap;

use super::page::Page;
use super::rows;

#[derive(Clone, Copy)]
struct Mask {
    layers: u32,
    casts: bool,
}

/// Finds the masks that may have changed since a moment.
pub(super) struct Masks<'w> {
    world: &'w World,
    layers: Reader<'w, RenderLayers>,
    no_shadows: Reader<'w, NoShadow>,
    is_any_set: bool,
    all_are_stale: bool,
    /// By entity index: it is on or below a changed component.
    is_stale: Vec<bool>,
    /// Those of ancestors, so that none is visited twice.
    known: FxHashMap<Entity, Mask>,
    unknown: Vec<Entity>,
}

impl<'w> Masks<'w> {
    pub fn new(world: &'w World, since: Moment) -> Self {
        let (layers, no_shadows) = (world.reader::<RenderLayers>(), world.reader::<NoShadow>());
        let is_any_set = layers.chunks().next().is_some() || no_shadows.chunks().next().is_some();
        let all_are_stale =
            layers.removed_since(since) || no_shadows.removed_since(since) || world.reparented_since(since);
        let (is_stale, known, unknown) = Default::default();
        let mut masks = Self { world, layers, no_shadows, is_any_set, all_are_stale, is_stale, known, unknown };
        if !all_are_stale {
            masks.mark_heirs(layers, since);
            masks.mark_heirs(no_shadows, since);
        }
        masks
    }

    fn mark_heirs<T: Component>(&mut self, reader: Reader<'_, T>, since: Moment) {
        let mut waiting = Vec::from_iter(reader.changes(since));
        while let Some(entity) = waiting.pop() {
            let index = entity.index() as usize;
            self.is_stale.resize(self.is_stale.len().max(index + 1), false);
            self.is_stale[index] = true;
            waiting.extend(self.world.children(entity).filter(|&child| reader.get(child).is_none()));
        }
    }

    pub fn may_have_changed(&self) -> bool {
        self.all_are_stale || !self.is_stale.is_empty()
    }

    /// Returns whether any of the page's masks changed.
    pub fn refresh(&mut self, page: &mut Page) -> bool {
        let mut stale = if self.all_are_stale { page.all_rows() } else { page.newcomers };
        if !self.is_stale.is_empty() {
            let is_stale = |entity: &Entity| self.is_stale.get(entity.index() as usize) == Some(&true);
            stale |= rows::those(page.entities.iter().map(is_stale));
        }
        let is_plain = !self.is_any_set && page.newcomers == 0 && page.is_unmasked;
        if stale == 0 || is_plain {
            return false;
        }
        let before = (page.layers, page.casters);
        for row in rows::each(stale) {
            let mask = self.of(page.entities[row]);
            page.layers[row] = mask.layers;
            page.casters = page.casters & !(1 << row) | u64::from(mask.casts) << row;
        }
        let layers = &page.layers[..page.entities.len()];
        page.common_layers = layers.iter().fold(u32::MAX, |common, layers| common & layers);
        page.is_unmasked = layers.iter().all(|&layers| layers == RenderLayers::default().bits())
            && page.all_rows() & !page.casters == 0;
        before != (page.layers, page.casters)
    }

    fn of(&mut self, entity: Entity) -> Mask {
        let mut mask = Mask { layers: RenderLayers::default().bits(), casts: true };
        if !self.is_any_set {
            return mask;
        }
        for ancestor in self.world.ancestors(entity) {
            if let Some(&known) = self.known.get(&ancestor) {
                mask = known;
                break;
            }
            self.unknown.push(ancestor);
        }
        while let Some(ancestor) = self.unknown.pop() {
            mask = self.below(mask, ancestor);
            self.known.insert(ancestor, mask);
        }
        self.below(mask, entity)
    }

    fn below(&self, above: Mask, entity: Entity) -> Mask {
        Mask {
            layers: self.layers.get(entity).map_or(above.layers, |layers| layers.bits()),
            casts: above.casts && self.no_shadows.get(entity).is_none(),
        }
    }
}
