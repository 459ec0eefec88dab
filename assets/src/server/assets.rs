//! The resource through which a game asks for files.

use std::any::TypeId;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Instant;

use leveret_core::reflect::Types;
use leveret_core::{Resource, World};
use rustc_hash::FxHashSet;

use super::check::NewCheck;
use super::loaders::{Locked, Server};
use super::path;
use super::publish::Report;
use super::table::{Id, Kind, Tie};
use super::watch::{PAUSE, Watcher};
use crate::{Asset, AssetRef, GameCheck, Handle};

/// Loads files. Systems take it as `Res<Assets>`, and a clone is the same server.
///
/// It is not game state. Nothing that it or a handle says changes within a frame.
#[derive(Clone, Resource)]
#[data(transient)]
pub struct Assets(pub(super) Arc<Shared>);

leveret_core::brief_debug!(Assets);

/// The game's side of the server, which loader threads do not keep alive.
pub(super) struct Shared {
    pub server: Arc<Server>,
    in_background: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    pub kinds: Vec<Kind>,
    pub checks: Vec<NewCheck>,
    /// Dropping it stops the watcher.
    watcher: Option<mpsc::Sender<()>>,
    progress: LoadProgress,
    /// The kind and path of each load that the start of this frame published.
    delivered: Vec<(String, String)>,
    to_repeat: Option<Delivery>,
    failures: usize,
}

/// How far loading had come when this frame started. The total grows as files name others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadProgress {
    /// How many loads have ended, well or not, since nothing was loading.
    pub done: usize,
    /// How many have been asked for since then. It is 0 again once all have arrived.
    pub total: usize,
}

impl LoadProgress {
    /// From 0 to 1, and 1 when nothing is loading.
    pub fn fraction(self) -> f32 {
        if self.total == 0 { 1.0 } else { self.done as f32 / self.total as f32 }
    }
}

/// All that the speed of loading decided about the start of a frame. A replay holds it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Delivery {
    /// The kind and path of each load that ended, even if nothing holds its asset any more.
    pub files: Vec<(String, String)>,
    /// What [`Assets::progress`] says.
    pub progress: LoadProgress,
}

/// An asset of one kind that arrived, or was replaced, at the start of this frame.
#[non_exhaustive]
pub struct Change<T: Asset> {
    /// It gives the new version.
    pub handle: Handle<T>,
    /// The version before, if there was one.
    pub old: Option<AssetRef<T>>,
}

leveret_core::brief_debug!([T: Asset] Change<T> { handle });

/// A load of any kind whose outcome became visible at the start of this frame.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrival {
    /// As [`Handle::path`] gives it.
    pub path: String,
    /// The name of the asset's type.
    pub kind: &'static str,
    /// Whether it brought an error, and no new version.
    pub failed: bool,
    /// Whether its version took the place of another.
    pub replaced: bool,
}

impl Assets {
    pub(super) fn new(folder: PathBuf, threads: usize, types: Types) -> Self {
        let server = Arc::new(Server::new(folder, threads, types));
        Self(Arc::new(Shared { server, in_background: AtomicBool::new(false), state: Mutex::default() }))
    }

    /// Starts to load a file, unless it is loaded or loading. It arrives at the start of a later frame.
    ///
    /// The path starts at the asset folder, and may end in `#` and the label of a part. An absolute path, such as
    /// one from a command line, works too.
    pub fn load<T: Asset>(&self, path: impl AsRef<Path>) -> Handle<T> {
        self.request(&path::from_code(self.folder(), path.as_ref())).1
    }

    pub(super) fn request<T: Asset>(&self, path: &str) -> (Id, Handle<T>) {
        let mut table = self.0.server.lock();
        let id = table.request(path, Kind::of::<T>());
        table[id].asked_in_code = true;
        self.0.server.wake(&mut table);
        (id, table.handle(id))
    }

    /// For a value that is being read into the world, as from a save.
    pub(super) fn restore<T: Asset>(&self, path: &str) -> Handle<T> {
        let mut table = self.0.server.lock();
        let id = table.request(path, Kind::of::<T>());
        table.restored.push(id);
        self.0.server.wake(&mut table);
        table.handle(id)
    }

    /// The asset folder, as an absolute path. It may not exist.
    pub fn folder(&self) -> &Path {
        &self.0.server.folder
    }

    /// For a loading screen. It is always complete unless loads [arrive in the background](Self::set_background).
    pub fn progress(&self) -> LoadProgress {
        self.state().progress
    }

    /// The assets of one kind that arrived or were replaced at the start of this frame, by path.
    pub fn changes<T: Asset>(&self) -> Vec<Change<T>> {
        let table = self.0.server.lock();
        let of_kind = table.news.iter().filter(|news| table[news.id].kind.id == TypeId::of::<T>());
        let changed: Vec<_> = of_kind.filter_map(|news| Some((news.id, news.outcome.clone().ok()?))).collect();
        let change = |(id, old): (Id, Option<super::cell::Version>)| Change {
            handle: super::table::lease(&table[id].cell, table[id].asked.as_ref()),
            old: old.and_then(|old| old.downcast().ok()).map(AssetRef),
        };
        changed.into_iter().map(change).collect()
    }

    /// All that arrived, was replaced or failed at the start of this frame, by path.
    pub fn arrivals(&self) -> Vec<Arrival> {
        let table = self.0.server.lock();
        let arrivals = table.news.iter().map(|news| Arrival {
            path: path::shown(&table[news.id].cell.path).to_owned(),
            kind: table[news.id].kind.name,
            failed: news.outcome.is_err(),
            replaced: matches!(news.outcome, Ok(Some(_))),
        });
        arrivals.collect()
    }

    /// The faults that still stand, by path: those of each asset in use whose latest load failed.
    pub fn faults(&self) -> Vec<crate::LoadFault> {
        let table = self.0.server.lock();
        // A first failure of any other is in its user's error, which knows where the file was named.
        let told = table.entries.iter().filter(|(_, entry)| entry.asked.is_some() || entry.cell.version().is_some());
        let mut errors = Vec::from_iter(told.filter_map(|(&id, entry)| Some((id, entry.cell.error()?))));
        errors.sort_by_key(|&(id, _)| table.sort_key(id));
        let all = crate::LoadError::gather(errors.into_iter().map(|(_, error)| error));
        all.err().map_or(Vec::new(), |all| all.faults().to_vec())
    }

    /// What the start of this frame brought.
    #[doc(hidden)]
    pub fn delivery(&self) -> Delivery {
        let state = self.state();
        Delivery { files: state.delivered.clone(), progress: state.progress }
    }

    /// Has the next frame wait for every load, and then bring only what another run's frame did. The rest stay unseen.
    #[doc(hidden)]
    pub fn repeat_delivery(&self, delivery: Delivery) {
        self.state().to_repeat = Some(delivery);
    }

    /// How many times an asset from [`Assets::load`] has arrived with no good version.
    pub fn failures(&self) -> usize {
        self.state().failures
    }

    /// With `false`, the default, a frame waits for every load asked for before it, so a run does not depend on
    /// the speed of the disk. With `true` no frame waits, and an asset arrives in the first one after it is read.
    pub fn set_background(&self, in_background: bool) {
        self.0.in_background.store(in_background, Ordering::Relaxed);
    }

    /// Whether to reload files that are edited. It is off by default, since edits make a run unrepeatable.
    ///
    /// # Errors
    /// If no thread can be started to watch them.
    pub fn set_watching(&self, watching: bool) -> std::io::Result<()> {
        let watcher = &mut self.state().watcher;
        if watching && watcher.is_none() {
            let (keep_going, stop) = mpsc::channel();
            let server = Arc::downgrade(&self.0.server);
            std::thread::Builder::new().name("leveret watcher".into()).spawn(move || {
                let (mut watcher, mut pause) = (Watcher::default(), PAUSE);
                while stop.recv_timeout(pause) == Err(mpsc::RecvTimeoutError::Timeout) {
                    let start = Instant::now();
                    let is_changing = server.upgrade().is_some_and(|server| watcher.poll(&server));
                    // Very many files are polled less often, to leave the core to the game.
                    pause = if is_changing { PAUSE } else { (start.elapsed() * 4).clamp(PAUSE, PAUSE * 8) };
                }
            })?;
            *watcher = Some(keep_going);
        }
        watcher.take_if(|_| !watching);
        Ok(())
    }

    /// With `true`, a component, resource or event that the game does not have is a warning, and is passed over. So an
    /// editor can open a prefab that was made for another build. Files that name any load again in the next frame.
    pub fn set_tolerant(&self, tolerant: bool) {
        let mut table = self.0.server.lock();
        if std::mem::replace(&mut table.tolerates_unknown_types, tolerant) != tolerant {
            let affected = table.entries.keys().copied().filter(|&id| table[id].attempt.met_unknown_type);
            let all = table.entries.keys().copied();
            table
                .dependents(affected, all, |user, edge| edge.tie != Tie::Handle || user.cell.error().is_some())
                .into_iter()
                .for_each(|id| table.restart(id));
            self.0.server.wake(&mut table);
        }
    }

    /// Treats a file as edited: all that was made from it loads again, starting with the next frame.
    pub fn reload(&self, path: impl AsRef<Path>) {
        let path = path::from_code(self.folder(), path.as_ref());
        let file = path::split_label(&path).0;
        let mut table = self.0.server.lock();
        table.files.remove(file);
        table.edited.push(file.into());
    }

    /// Has `--check` load the files that end in `T`'s [extensions](Asset::EXTENSIONS). Loading needs no such step.
    pub fn add_kind<T: Asset>(&self) {
        let kinds = &mut self.state().kinds;
        if kinds.iter().all(|kind| kind.id != TypeId::of::<T>()) {
            kinds.push(Kind::of::<T>());
        }
    }

    /// The endings of the files of a [known kind](Self::add_kind), by its type's name without modules. Others have none.
    #[doc(hidden)]
    pub fn extensions(&self, kind: &str) -> &'static [&'static str] {
        self.state().kinds.iter().find(|known| known.name == kind).map_or(&[], |known| known.extensions)
    }

    /// Has `--check` make a `C` and show it the whole game.
    pub fn add_check<C: GameCheck + Default>(&self) {
        self.state().checks.push(|| Box::new(C::default()));
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Publishes what has finished, and frees what is unused.
    pub(super) fn start_frame(&self, world: &World) -> Report {
        let to_repeat = {
            let mut state = self.state();
            state.delivered.clear();
            state.progress = state.to_repeat.as_ref().map(|delivery| delivery.progress).unwrap_or_default();
            state.to_repeat.take()
        };
        let server = &self.0.server;
        let mut table = server.lock();
        table.disown_unrestored();
        if table.is_at_rest() {
            return Report::default();
        }
        table.reload_edited();
        if !table.unpublished.is_empty() {
            server.learn_types(&mut table, world.types());
        }
        server.wake(&mut table);
        while table.busy > 0 && (to_repeat.is_some() || !self.0.in_background.load(Ordering::Relaxed)) {
            table = server.wait(table);
        }
        let batch = to_repeat.as_ref().map_or_else(|| table.complete(), |delivery| table.named(&delivery.files));
        let mut delivered = Vec::from_iter(batch.iter().map(|&id| table.kind_and_path(id)));
        delivered.sort();
        let report = table.publish(batch);
        let progress = LoadProgress { done: table.finished, total: table.finished + table.busy };
        let progress = to_repeat.map_or(progress, |delivery| delivery.progress);

        let mut news = std::mem::take(&mut table.fresh);
        news.sort_by_key(|news| table.sort_key(news.id));
        let stale = std::mem::replace(&mut table.news, news);
        table.trash.extend(stale.into_iter().filter_map(|news| news.outcome.ok()?));
        self.0.free_unused(table);

        let mut state = self.state();
        (state.progress, state.delivered) = (progress, delivered);
        state.failures += report.failures;
        report
    }

    pub(super) fn learn_types(&self, world: &World) {
        self.0.server.learn_types(&mut self.0.server.lock(), world.types());
    }

    /// Waits for the files that a save names. A snapshot holds its handles, so a rollback waits for nothing.
    pub(super) fn finish_restoring(&self, world: &World) -> Report {
        let restored = std::mem::take(&mut self.0.server.lock().restored);
        if !restored.is_empty() {
            self.learn_types(world);
        }
        let report = self.finish(&restored);
        self.state().failures += report.failures;
        report
    }

    /// Waits for `roots` and all that they use, and publishes no other, whether or not it has finished.
    pub(super) fn finish(&self, roots: &[Id]) -> Report {
        let (mut table, batch) = self.wait_for(self.0.server.lock(), roots);
        table.publish(batch)
    }

    /// Gives `roots` and all that they use, as far as it is unpublished, once it has finished.
    pub(super) fn wait_for<'a>(&self, mut table: Locked<'a>, roots: &[Id]) -> (Locked<'a>, FxHashSet<Id>) {
        let server = &self.0.server;
        loop {
            let batch = table.closure(roots);
            let busy: Vec<_> = batch.iter().copied().filter(|&id| table.is_busy(id)).collect();
            if busy.is_empty() {
                return (table, batch);
            }
            for id in busy {
                while table.entries.contains_key(&id) && table.is_busy(id) {
                    table = server.wait(table);
                }
            }
        }
    }
}

impl Shared {
    pub fn free_unused<'a>(&'a self, mut table: Locked<'a>) {
        loop {
            // Trash may hold handles, so it goes first.
            if table.trash.is_empty() {
                table.sweep();
            }
            let trash = std::mem::take(&mut table.trash);
            drop(table);
            if trash.is_empty() {
                return;
            }
            drop(trash);
            table = self.server.lock();
        }
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        let mut table = self.server.lock();
        table.queue.clear();
        self.free_unused(table);
    }
}
