//! Scenes: instances that also set resources, and that take one another's place.

use std::ops::RangeBounds;

use leveret_core::prelude::*;
use leveret_core::reflect::{StateType, Value};
use leveret_core::{Place, WorldError};

use super::live::Live;
use super::spawn::{PrefabInstance, spawn};
use super::waiting::is_bare;
use super::{Prefab, diff};
use crate::{AssetRef, Handle};

/// On the root of a scene, from when it is asked for.
#[derive(Component, Debug)]
pub struct Scene {
    /// Where scenes set the same field of a resource, the highest wins.
    order: u64,
    /// It has not arrived, and takes the place of all lower ones when it does.
    swapping: bool,
}

/// Oldest first, the disabled included.
fn scenes(world: &World) -> Vec<(u64, Entity)> {
    let mut scenes = Vec::from_iter(world.entities().filter_map(|root| Some((world.get::<Scene>(root)?.order, root))));
    scenes.sort_unstable();
    scenes
}

pub(super) fn is_swapping(world: &World, root: Entity) -> bool {
    world.get::<Scene>(root).is_some_and(|scene| scene.swapping)
}

pub(super) fn load(world: &mut World, scene: Handle<Prefab>, place: Place, swap: bool) -> Result<Entity, WorldError> {
    let (earlier, is_ready) = (scenes(world), scene.get().is_some_and(|prefab| prefab.template.is_some()));
    let order = earlier.last().map_or(0, |(order, _)| order.saturating_add(1));
    for (_, root) in earlier {
        if swap && (is_ready || is_swapping(world, root)) {
            // It may have gone with another.
            unload(world, root).ok();
        }
    }
    let root = spawn(world, scene, place, Scene { order, swapping: swap && !is_ready })?;
    set_resources(world, root);
    Ok(root)
}

/// Unloads the scenes that one which has now arrived was to replace.
pub(super) fn make_way(world: &mut World, root: Entity) {
    let Some(scene) = world.get_mut::<Scene>(root).filter(|scene| scene.swapping) else { return };
    scene.swapping = false;
    let order = scene.order;
    for (_, earlier) in scenes(world).into_iter().filter(|&(other, _)| other < order) {
        unload(world, earlier).ok();
    }
}

pub(super) fn unload(world: &mut World, root: Entity) -> Result<(), WorldError> {
    let prefab = prefab_of(world, root);
    world.despawn(root)?;
    for (ty, given) in prefab.iter().flat_map(|prefab| &prefab.resources) {
        take_back(world, *ty, given);
    }
    Ok(())
}

/// Of a scene that has arrived.
fn prefab_of(world: &World, root: Entity) -> Option<AssetRef<Prefab>> {
    let instance = world.get::<PrefabInstance>(root).filter(|_| world.has::<Scene>(root) && !is_bare(world, root))?;
    instance.prefab().get()
}

pub(super) fn set_resources(world: &mut World, root: Entity) {
    let Some(prefab) = prefab_of(world, root).filter(|prefab| !prefab.resources.is_empty()) else { return };
    let mut live = Live::locate(&prefab, world, root);
    live.look_outside(world);
    prefab.resources.iter().for_each(|(ty, given)| lay_resource(world, &live, *ty, given));
}

fn order_of(world: &World, live: &Live<'_>) -> u64 {
    world.get::<Scene>(live.entities[0]).map_or(0, |scene| scene.order)
}

/// Lays over `value` what the scenes with these `orders` give of a resource.
fn stack(world: &World, ty: StateType, mut value: Value, orders: impl RangeBounds<u64>) -> Value {
    for (_, root) in scenes(world).into_iter().filter(|(order, _)| orders.contains(order)) {
        let Some(prefab) = prefab_of(world, root) else { continue };
        for (_, given) in prefab.resources.iter().filter(|(other, _)| *other == ty) {
            let mut live = Live::locate(&prefab, world, root);
            live.look_outside(world);
            value.merge(live.bound(given));
        }
    }
    value
}

/// Sets what a scene gives.
pub(super) fn lay_resource(world: &mut World, live: &Live<'_>, ty: StateType, given: &Value) {
    patch(world, live, ty, live.laid_over(world.resource_value(ty), given));
}

/// Follows an edit of what a scene gives. What it no longer gives is as earlier scenes have it.
pub(super) fn edit_resource(world: &mut World, live: &Live<'_>, ty: StateType, old: &Value, new: &Value) {
    let beneath = stack(world, ty, Value::None, ..order_of(world, live));
    let [old, new] = [old, new].map(|given| {
        let mut value = beneath.clone();
        value.merge(live.bound(given));
        ty.complete(&value, &())
    });
    if let (Ok(old), Ok(new), Some(now)) = (old, new, world.resource_value(ty))
        && let Some(change) = diff::edit(ty.shape(), &old, &new, &now)
    {
        patch(world, live, ty, change);
    }
}

/// Makes a scene's `change`, but for the fields that later scenes give.
fn patch(world: &mut World, live: &Live<'_>, ty: StateType, mut change: Value) {
    let above = stack(world, ty, Value::None, order_of(world, live).saturating_add(1)..);
    if let Some(now) = world.resource_value(ty).filter(|_| above != Value::None) {
        let mut changed = now.clone();
        diff::set(&mut changed, change.clone());
        diff::set(&mut change, diff::undo(&above, &now, &changed));
    }
    let outcome = world.patch_resource(ty, &change);
    live.note(world, live.entities[0], ty, outcome);
}

/// Returns the fields that were `given` to what the remaining scenes say of them, or else to their defaults.
pub(super) fn take_back(world: &mut World, ty: StateType, given: &Value) {
    let beneath = stack(world, ty, ty.shape().default_value().unwrap_or_default(), ..);
    let Some(now) = world.resource_value(ty) else { return };
    if beneath == Value::None {
        world.remove_resource_type(ty);
        return;
    }
    if let Err(error) = world.patch_resource(ty, &diff::undo(given, &beneath, &now)) {
        world.report(format_args!("`{ty}` keeps what an unloaded scene set: {error}"));
    }
}
