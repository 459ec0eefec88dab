//! Using prefabs, from the world and from handlers.

use std::any::TypeId;

use leveret_core::prelude::*;
use leveret_core::reflect::{Kind, Shape};
use leveret_core::{Bundle, Place, WorldError};

use super::links::Outside;
use super::live::report_missing;
use super::{Prefab, scene, waiting};
use crate::Handle;

/// On the root of every spawned prefab. It keeps the prefab loaded, and lets edits to its files reach the entities.
/// Remove it to cut an instance loose.
#[derive(Component, Debug)]
pub struct PrefabInstance {
    prefab: Handle<Prefab>,
    /// Its transform was given at spawn, so the file has no say in it.
    pub(super) placed: bool,
}

impl PrefabInstance {
    /// What it was spawned from.
    pub fn prefab(&self) -> &Handle<Prefab> {
        &self.prefab
    }
}

/// Whether a bundle of this shape has a component.
pub(super) fn holds(bundle: &'static Shape, component: TypeId) -> bool {
    match bundle.kind {
        Kind::Struct(parts) if bundle.full_name().starts_with('(') => {
            parts.iter().any(|part| holds((part.shape)(), component))
        }
        _ => bundle.id == component,
    }
}

pub(super) fn spawn<B: Bundle>(
    world: &mut World,
    handle: Handle<Prefab>,
    place: Place,
    bundle: B,
) -> Result<Entity, WorldError> {
    let prefab = handle.get();
    let root = (PrefabInstance { prefab: handle, placed: holds(B::SHAPE, TypeId::of::<Transform>()) }, bundle);
    let Some((prefab, template)) = prefab.as_deref().and_then(|prefab| Some((prefab, prefab.template.as_ref()?)))
    else {
        let root = world.spawn_at(place, root)?;
        waiting::wait_to_fill(world, root, B::SHAPE);
        return Ok(root);
    };
    if prefab.outside.is_empty() {
        return world.spawn_template(template, place, &[], root);
    }
    let outside = Vec::from_iter(prefab.outside.iter().map(|link| find_outside(world, place.parent(), link)));
    let root = world.spawn_template(template, place, &outside, root)?;
    for (link, _) in prefab.outside.iter().zip(outside).filter(|&(_, found)| found == Entity::NONE) {
        report_missing(world, root, link);
    }
    Ok(root)
}

/// The root is not there yet, so the `..` that leaves it is taken here.
fn find_outside(world: &World, parent: Option<Entity>, link: &Outside) -> Entity {
    let path = link.path.strip_prefix("..").map_or(&*link.path, |rest| rest.trim_start_matches('/'));
    parent.map_or_else(|| world.find(path), |parent| world.find_from(parent, path)).unwrap_or_default()
}

/// Prefabs and scenes for whoever holds the whole world. The game needs the [`Prefabs`](crate::Prefabs) module.
///
/// All of these work with a prefab that is still loading, and take effect at the start of the frame that it
/// arrives in. What goes wrong then is [reported](World::report).
pub trait WorldPrefabs: leveret_core::__macros::Sealed {
    /// Spawns a prefab as a root. The components of `bundle`, such as a [`Transform`], replace the root's own.
    ///
    /// Until the prefab arrives, or if it fails to, the root has only `bundle`.
    fn spawn_prefab(&mut self, prefab: &Handle<Prefab>, bundle: impl Bundle) -> Entity;

    /// As [`Self::spawn_prefab`], as the last child of `parent`.
    ///
    /// # Errors
    /// If `parent` is dead, in which case nothing is spawned.
    fn spawn_prefab_child(
        &mut self,
        parent: Entity,
        prefab: &Handle<Prefab>,
        bundle: impl Bundle,
    ) -> Result<Entity, WorldError>;

    /// Lays a prefab over a live entity, as a derived file is laid over its base. If any of it does not fit,
    /// nothing changes and the reason is reported.
    ///
    /// # Errors
    /// If `entity` is dead.
    fn apply_prefab(&mut self, entity: Entity, prefab: &Handle<Prefab>) -> Result<(), WorldError>;

    /// Spawns a prefab as a [`Scene`](crate::Scene) beside any others, sets its `resources`, and returns its root.
    fn load_scene(&mut self, scene: &Handle<Prefab>) -> Entity;

    /// Loads a scene in place of all that there are now. They stay until it arrives. If it fails, or another swap
    /// is asked for first, they stay and its root is despawned.
    fn swap_scene(&mut self, scene: &Handle<Prefab>) -> Entity;

    /// Despawns a scene, and takes back what it set in resources.
    ///
    /// # Errors
    /// If `root` is dead.
    fn unload_scene(&mut self, root: Entity) -> Result<(), WorldError>;
}

const NO_PARENT: &str = "only a dead parent stops a spawn";

impl WorldPrefabs for World {
    fn spawn_prefab(&mut self, prefab: &Handle<Prefab>, bundle: impl Bundle) -> Entity {
        spawn(self, prefab.clone(), None.into(), bundle).expect(NO_PARENT)
    }

    fn spawn_prefab_child(
        &mut self,
        parent: Entity,
        prefab: &Handle<Prefab>,
        bundle: impl Bundle,
    ) -> Result<Entity, WorldError> {
        spawn(self, prefab.clone(), parent.into(), bundle)
    }

    fn apply_prefab(&mut self, entity: Entity, prefab: &Handle<Prefab>) -> Result<(), WorldError> {
        waiting::apply(self, entity, prefab.clone())
    }

    fn load_scene(&mut self, scene: &Handle<Prefab>) -> Entity {
        scene::load(self, scene.clone(), None.into(), false).expect(NO_PARENT)
    }

    fn swap_scene(&mut self, scene: &Handle<Prefab>) -> Entity {
        scene::load(self, scene.clone(), None.into(), true).expect(NO_PARENT)
    }

    fn unload_scene(&mut self, root: Entity) -> Result<(), WorldError> {
        scene::unload(self, root)
    }
}

/// [`WorldPrefabs`] as commands. The entities that they return are provisional, as those of [`Context::spawn`] are.
pub trait ContextPrefabs: leveret_core::__macros::Sealed {
    /// Asks for [`WorldPrefabs::spawn_prefab`].
    fn spawn_prefab(&mut self, prefab: &Handle<Prefab>, bundle: impl Bundle) -> Entity;
    /// Asks for [`WorldPrefabs::spawn_prefab_child`].
    fn spawn_prefab_child(&mut self, parent: Entity, prefab: &Handle<Prefab>, bundle: impl Bundle) -> Entity;
    /// Asks for [`WorldPrefabs::apply_prefab`].
    fn apply_prefab(&mut self, entity: Entity, prefab: &Handle<Prefab>);
    /// Asks for [`WorldPrefabs::load_scene`].
    fn load_scene(&mut self, scene: &Handle<Prefab>) -> Entity;
    /// Asks for [`WorldPrefabs::swap_scene`].
    fn swap_scene(&mut self, scene: &Handle<Prefab>) -> Entity;
    /// Asks for [`WorldPrefabs::unload_scene`].
    fn unload_scene(&mut self, root: Entity);
}

impl ContextPrefabs for Context<'_> {
    fn spawn_prefab(&mut self, prefab: &Handle<Prefab>, bundle: impl Bundle) -> Entity {
        let prefab = prefab.clone();
        self.spawn_with(None, bundle, |world, place, bundle| spawn(world, prefab, place, bundle))
    }

    fn spawn_prefab_child(&mut self, parent: Entity, prefab: &Handle<Prefab>, bundle: impl Bundle) -> Entity {
        let prefab = prefab.clone();
        self.spawn_with(Some(parent), bundle, |world, place, bundle| spawn(world, prefab, place, bundle))
    }

    fn apply_prefab(&mut self, entity: Entity, prefab: &Handle<Prefab>) {
        let prefab = prefab.clone();
        // The command is dropped if the entity is dead.
        self.apply(entity, |world, entity| _ = waiting::apply(world, entity, prefab));
    }

    fn load_scene(&mut self, scene: &Handle<Prefab>) -> Entity {
        let scene = scene.clone();
        self.spawn_with(None, (), |world, place, ()| scene::load(world, scene, place, false))
    }

    fn swap_scene(&mut self, scene: &Handle<Prefab>) -> Entity {
        let scene = scene.clone();
        self.spawn_with(None, (), |world, place, ()| scene::load(world, scene, place, true))
    }

    fn unload_scene(&mut self, root: Entity) {
        self.apply(root, |world, root| _ = scene::unload(world, root));
    }
}
