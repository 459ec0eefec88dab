//! The place of prefabs in a game.

use std::collections::HashSet;

use leveret_core::prelude::*;

use super::Prefab;
use super::reload::Edit;
use super::spawn::PrefabInstance;
use super::waiting;
use crate::{AssetServer, Assets, Change, Handle, WorldAssets, receive_assets};

/// The module that fills in prefabs when they arrive, and carries edits of their files to live instances.
///
/// It adds a default [`AssetServer`] if the game has none yet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prefabs;

impl Module for Prefabs {
    fn build(self, game: &mut Game) {
        game.add_module(AssetServer::default()).add_system(update_prefabs);
        game.world().assets().add_kind::<Prefab>();
    }
}

/// Acts on the prefabs that arrived or were replaced at the start of this frame.
#[system(stage = First, after = receive_assets)]
pub mod update_prefabs {
    use super::*;

    fn frame_start(world: &mut World) {
        let changes = world.resource::<Assets>().map(Assets::changes::<Prefab>).unwrap_or_default();
        follow(world, &changes);
        waiting::advance_all(world);
    }
}

/// The version of each spawned prefab at one moment. A [`Snapshot`](leveret_core::Snapshot) holds instances as they
/// were, so take these with it if files may be edited before it is restored.
#[doc(hidden)]
pub struct PrefabVersions(Vec<Change<Prefab>>);

leveret_core::brief_debug!(PrefabVersions);

impl PrefabVersions {
    /// Those of the instances that there are now, but for any that still wait for their files.
    pub fn of(world: &World) -> Self {
        let mut seen = HashSet::new();
        let roots =
            world.entities().filter(|&root| world.has::<PrefabInstance>(root) && !waiting::is_bare(world, root));
        let handles =
            roots.filter_map(|root| world.get(root).map(PrefabInstance::prefab)).filter(|it| seen.insert(it.id()));
        Self(handles.map(|handle| Change { handle: handle.clone(), old: handle.get() }).collect())
    }

    /// Carries every edit since then to the instances, once they are restored to that moment.
    pub fn catch_up(&self, world: &mut World) {
        follow(world, &self.0);
    }
}

/// Brings instances from the old versions to the present ones.
pub(super) fn follow(world: &mut World, changes: &[Change<Prefab>]) {
    for change in changes {
        if let (Some(old), Some(new)) = (&change.old, change.handle.get())
            && old.id() != new.id()
        {
            reload(world, &change.handle, old, &new);
        }
    }
}

fn reload(world: &mut World, handle: &Handle<Prefab>, old: &Prefab, new: &Prefab) {
    let instances = world.entities().filter_map(|root| Some((root, world.get::<PrefabInstance>(root)?)));
    let instances = instances.filter(|&(root, instance)| instance.prefab() == handle && !waiting::is_bare(world, root));
    let instances = Vec::from_iter(instances.map(|(root, instance)| (root, instance.placed)));
    if instances.is_empty() {
        return;
    }
    if old.template.is_none() || new.template.is_none() {
        return world.report(format_args!("{} is or was `partial`, so its instances stay as they are", new.path));
    }
    let edit = Edit::between(old, new);
    instances.into_iter().for_each(|(root, placed)| edit.carry_out(world, root, placed));
}
