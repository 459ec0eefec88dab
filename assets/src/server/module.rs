//! The server's place in a game.

use std::num::NonZero;
use std::path::Path;

use leveret_core::prelude::*;

use super::publish::Report;
use super::{check, path};
use crate::{Asset, AssetFolder, Assets, Checked, Handle, LoadError, LoadState, Model, Panorama, Shader, Texture};

/// The module that adds the [`Assets`] resource, and lets assets arrive at the start of each frame.
#[derive(Clone, Debug, Default)]
pub struct AssetServer {
    folder: AssetFolder,
    threads: Option<NonZero<usize>>,
}

impl AssetServer {
    /// A server for the files in `folder`: a path, or an [`AssetFolder`] to search for.
    pub fn new(folder: impl Into<AssetFolder>) -> Self {
        Self { folder: folder.into(), threads: None }
    }

    /// Loads on at most this many threads, and at least one. The default is one for each core, from two to eight.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: NonZero::new(threads.max(1)), ..self }
    }
}

impl Module for AssetServer {
    fn build(self, game: &mut Game) {
        let for_cores = || std::thread::available_parallelism().map_or(2, |cores| cores.get().clamp(2, 8));
        let assets =
            Assets::new(self.folder.find(), self.threads.map_or_else(for_cores, NonZero::get), game.world().types());
        assets.add_kind::<Texture>();
        assets.add_kind::<Panorama>();
        assets.add_kind::<Model>();
        assets.add_kind::<Shader>();
        game.add_system(receive_assets).world_mut().insert_resource(assets);
    }
}

/// Makes finished loads visible, reports their faults, and frees unused assets. A system that reads
/// [`Assets::changes`] at the start of a frame runs after this.
#[system(stage = First)]
pub mod receive_assets {
    use super::*;

    fn frame_start(world: &mut World) {
        if let Some(assets) = world.resource::<Assets>() {
            tell(assets.start_frame(world), world);
        }
    }

    fn after_load(world: &mut World) {
        if let Some(assets) = world.resource::<Assets>() {
            tell(assets.finish_restoring(world), world);
        }
    }
}

pub(super) fn tell(mut report: Report, world: &mut World) {
    report.warnings.sort();
    report.warnings.dedup();
    report.warnings.into_iter().for_each(|warning| world.report(warning));
    if let Err(error) = LoadError::gather(report.errors) {
        world.report(error);
    }
}

/// What can be done with assets by whoever holds the whole world.
///
/// # Panics
/// Every method does if the game lacks the [`AssetServer`] module, which every `App` has.
pub trait WorldAssets: leveret_core::__macros::Sealed {
    /// The [`Assets`] resource.
    fn assets(&self) -> &Assets;

    /// As [`Assets::load`], but waits for the file and all that it names. The handle is ready.
    ///
    /// # Errors
    /// With every fault in those files. They are not reported as well.
    fn load_now<T: Asset>(&mut self, path: impl AsRef<Path>) -> Result<Handle<T>, LoadError>;

    /// Loads all that has been asked for, and every file in the asset folder of a [known kind](Assets::add_kind).
    fn check_assets(&mut self) -> Checked;
}

impl WorldAssets for World {
    fn assets(&self) -> &Assets {
        self.resource().expect("the game has no `Assets`: add the `AssetServer` module")
    }

    fn load_now<T: Asset>(&mut self, path: impl AsRef<Path>) -> Result<Handle<T>, LoadError> {
        let assets = self.assets();
        assets.learn_types(self);
        let (id, handle) = assets.request::<T>(&path::from_code(assets.folder(), path.as_ref()));
        let mut report = assets.finish(&[id]);
        let error = handle.error().filter(|_| handle.state() == LoadState::Failed);
        if error.is_some() {
            report.errors.clear();
        }
        tell(report, self);
        error.map_or(Ok(handle), Err)
    }

    fn check_assets(&mut self) -> Checked {
        self.assets().learn_types(self);
        check::run(self)
    }
}
