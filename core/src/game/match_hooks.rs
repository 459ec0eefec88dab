//! Telling systems of entities that began or ceased to match.

use super::deliver::Delivery;
use super::frame::Frame;
use crate::panic::catch;
use crate::schedule::Entry;
use crate::system::{Need, Occasion};
use crate::{Context, Entity, Error, Hook, HookCause, World};

impl Frame<'_> {
    /// Whether some `on_match` handler is about to be called.
    pub fn any_new_match(&self) -> bool {
        let entries = self.schedule.hooked.iter().map(|&index| &self.schedule.entries[index]);
        entries.filter(|entry| entry.system.on_match.is_some()).any(|entry| {
            let mut unsettled = self.world.bindings.interests[entry.bound.interest as usize].unsettled.iter().flatten();
            unsettled.any(|&entity| !was_matched(entry, entity) && matches(entry, self.world, entity))
        })
    }

    /// For each system in order: `on_unmatch`, then `on_match`, each by entity id.
    /// Lists are cleared only when they are done, so a panic loses no other entity's call.
    pub fn call_match_hooks(&mut self) -> Result<(), Error> {
        for position in 0..self.schedule.hooked.len() {
            let index = self.schedule.hooked[position];
            let interest = self.schedule.entries[index].bound.interest as usize;
            let mut unsettled = self.world.bindings.interests[interest].unsettled.take().unwrap_or_default();
            unsettled.sort_unstable();
            unsettled.dedup();
            let outcome = self.call_hooks_of(index, &unsettled).map(|()| unsettled.clear());
            self.world.bindings.interests[interest].unsettled = Some(unsettled);
            outcome?;
        }
        self.world.bindings.any_unsettled = false;
        Ok(())
    }

    fn call_hooks_of(&mut self, index: usize, unsettled: &[Entity]) -> Result<(), Error> {
        let (world, entries, serial) = (&mut *self.world, &mut self.schedule.entries, &mut self.settling.serial);
        entries[index].matched.resize(world.storage.slots.all.len(), Entity::NONE);
        for &entity in unsettled {
            let entry = &mut entries[index];
            if was_matched(entry, entity) && !matches(entry, world, entity) {
                entry.matched[entity.index as usize] = Entity::NONE;
                *serial += 1;
                call_unmatch(entry, world, entity, *serial)?;
            }
        }
        for &entity in unsettled {
            let entry = &mut entries[index];
            if !was_matched(entry, entity) && matches(entry, world, entity) {
                entry.matched[entity.index as usize] = entity;
                if let Some(kernel) = entry.system.on_match {
                    Delivery { world, entries, serial }.announce_match((index, kernel), entity)?;
                }
            }
        }
        Ok(())
    }
}

fn was_matched(entry: &Entry, entity: Entity) -> bool {
    entry.matched.get(entity.index as usize) == Some(&entity)
}

/// Whether a system runs on an entity, by the same caches as its loops.
pub(crate) fn matches(entry: &Entry, world: &World, entity: Entity) -> bool {
    let (storage, interest) = (&world.storage, &world.bindings.interests[entry.bound.interest as usize]);
    let Some(at) = storage.slots.locate(entity).filter(|at| interest.matches[at.table as usize]) else { return false };
    let filters =
        entry.bound.fields.iter().zip(&entry.bound.ids).filter_map(|(field, ids)| Some((field.component()?, ids)));
    filters.filter(|(field, _)| field.reach.inherits() && field.need != Need::Optional).all(|(field, ids)| {
        let rule =
            world.bindings.rules.iter().find(|rule| rule.column == ids.extra).expect("an inherited field has a rule");
        let resolves =
            (field.reach.includes_own() && storage.has(at.table, ids.data)) || rule.cached(storage, at) != Some(0);
        resolves == (field.need == Need::Required)
    })
}

fn call_unmatch(entry: &Entry, world: &mut World, entity: Entity, serial: u64) -> Result<(), Error> {
    let Some(handler) = entry.system.on_unmatch else { return Ok(()) };
    let (at, dt) = (world.storage.slots.locate(entity), world.dt());
    world.mail.speak_as(entry.author);
    let occasion = Occasion { time: &world.time, dt, stream: !entry.stream, serial };
    let context = Context::new(world.mail.main(), occasion, entity, at.unwrap_or_default()).out_of_order(Entity::NONE);
    let cause = if at.is_some() { HookCause::Removed } else { HookCause::Despawned };
    let mut hook = Hook { context, resources: &mut world.resources, natives: &mut world.natives, cause };
    catch(|| handler(&mut hook)).map_err(|panic| entry.blame(world, at.unwrap_or_default(), &panic))
}
