//! What was asked of prefabs that had not arrived. It is kept in a component, so a save has it too.

use leveret_core::WorldError;
use leveret_core::prelude::*;
use leveret_core::reflect::{Shape, Template};

use super::live::{self, Live, report_missing};
use super::spawn::{PrefabInstance, holds};
use super::{Prefab, scene};
use crate::{AssetRef, Handle};

#[derive(Component, Default)]
#[data(internal)]
pub(super) struct Waiting {
    /// If the entity is the bare root of an instance: the components that it has only because others require
    /// them, in which the prefab has its say. The rest were given to it, and win.
    implied: Option<Vec<String>>,
    /// Its prefab's failure was reported. It waits on, since an edit may mend the file.
    reported: bool,
    /// To be applied in this order, once it is filled.
    applied: Vec<Handle<Prefab>>,
}

/// Those that are [`Waiting`], while there are any, in the order that they began to. A query would miss the disabled.
#[derive(Resource, Default)]
#[data(internal)]
pub(super) struct Queue(Vec<Entity>);

fn wait(world: &mut World, entity: Entity, waiting: Waiting) -> Result<(), WorldError> {
    world.insert(entity, waiting)?;
    match world.resource_mut::<Queue>() {
        Some(queue) => queue.0.push(entity),
        None => _ = world.insert_resource(Queue(vec![entity])),
    }
    Ok(())
}

pub(super) fn is_bare(world: &World, entity: Entity) -> bool {
    world.get::<Waiting>(entity).is_some_and(|waiting| waiting.implied.is_some())
}

pub(super) fn wait_to_fill(world: &mut World, root: Entity, given: &'static Shape) {
    let shapes = world.component_types(root).map(|ty| ty.shape());
    let implied = shapes.filter(|shape| !holds(given, shape.id)).map(|shape| shape.name()).collect();
    wait(world, root, Waiting { implied: Some(implied), ..Waiting::default() }).ok();
}

pub(super) fn apply(world: &mut World, entity: Entity, prefab: Handle<Prefab>) -> Result<(), WorldError> {
    let ready = prefab.get().filter(|_| world.contains(entity));
    match (world.get_mut::<Waiting>(entity), ready) {
        (Some(waiting), _) => waiting.applied.push(prefab),
        (None, Some(prefab)) => apply_now(world, entity, &prefab),
        (None, _) => wait(world, entity, Waiting { applied: vec![prefab], ..Waiting::default() })?,
    }
    Ok(())
}

fn apply_now(world: &mut World, entity: Entity, prefab: &Prefab) {
    if let Err(faults) = live::apply(prefab, world, entity) {
        let (file, path) = (&prefab.path, world.path(entity));
        world.report(format_args!("{file} was not applied to `{path}`: {}", faults.join("; ")));
    }
}

/// Gives nothing while it is loading.
fn outcome(handle: &Handle<Prefab>) -> Option<Result<AssetRef<Prefab>, String>> {
    handle.get().map(Ok).or_else(|| Some(Err(handle.error()?.faults().first()?.to_string())))
}

/// Acts on all that has arrived or failed.
pub(super) fn advance_all(world: &mut World) {
    let Some(Queue(queue)) = world.resource() else { return };
    queue.clone().into_iter().for_each(|entity| advance(world, entity));
    let Queue(mut queue) = world.remove_resource().unwrap_or_default();
    queue.retain(|&entity| world.has::<Waiting>(entity));
    if !queue.is_empty() {
        world.insert_resource(Queue(queue));
    }
}

/// Does as much as can be done for an entity by now.
fn advance(world: &mut World, entity: Entity) {
    if is_bare(world, entity) && !try_to_fill(world, entity) {
        return;
    }
    while let Some(waiting) = world.get::<Waiting>(entity) {
        let Some(handle) = waiting.applied.first().cloned() else {
            world.remove::<Waiting>(entity).ok();
            return;
        };
        let Some(outcome) = outcome(&handle) else { return };
        world.get_mut::<Waiting>(entity).map(|waiting| waiting.applied.remove(0));
        match outcome {
            Ok(prefab) => apply_now(world, entity, &prefab),
            Err(cause) => {
                let (file, path) = (handle.path().unwrap_or_default(), world.path(entity));
                world.report(format_args!("{file} was not applied to `{path}`: {cause}"));
            }
        }
    }
}

fn try_to_fill(world: &mut World, root: Entity) -> bool {
    let Some(instance) = world.get::<PrefabInstance>(root) else {
        // It was cut loose.
        return world.get_mut::<Waiting>(root).and_then(|waiting| waiting.implied.take()).is_some();
    };
    let failure = match &outcome(instance.prefab()) {
        None => return false,
        Some(Ok(prefab)) if let Some(template) = &prefab.template => {
            let implied = world.get_mut::<Waiting>(root).and_then(|waiting| waiting.implied.take());
            scene::make_way(world, root);
            fill(world, root, prefab, template, &implied.unwrap_or_default());
            scene::set_resources(world, root);
            return true;
        }
        Some(Ok(_)) => "it is `partial`, so it can only be inherited or applied".to_owned(),
        Some(Err(cause)) => cause.clone(),
    };
    if world.get::<Waiting>(root).is_some_and(|waiting| !waiting.reported) {
        let (file, path) = (instance.prefab().path().unwrap_or_default().to_owned(), world.path(root));
        world.report(format_args!("{file} was not spawned at `{path}`: {failure}"));
        world.get_mut::<Waiting>(root).into_iter().for_each(|waiting| waiting.reported = true);
        if scene::is_swapping(world, root) {
            world.despawn(root).ok();
        }
    }
    false
}

fn fill(world: &mut World, root: Entity, prefab: &Prefab, template: &Template, implied: &[String]) {
    let mut live = Live::new(prefab, root);
    let missing = live.look_outside(world);
    let kept = Vec::from_iter(world.component_types(root).filter(|ty| !implied.contains(&ty.to_string())));
    // It fails only for a root that went with the scene that it was to replace.
    if world.fill_template(template, root, &live.entities[prefab.nodes.len()..], &kept).is_ok() {
        missing.into_iter().for_each(|link| report_missing(world, root, link));
    }
}
