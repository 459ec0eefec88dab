//! What a loader can ask for.

use std::fmt::Display;
use std::sync::Arc;

use leveret_core::reflect::Types;

use super::fault::Place;
use super::loaders::Server;
use super::table::{Attempt, Edge, Id, Kind, Table, Tie, WeakLease, Work, lease};
use super::{folder, path, watch};
use crate::{Asset, AssetRef, Handle, LoadError, file};

/// One run of [`Asset::load`]. All that it reads through this is noted, so that an edit loads it again.
///
/// Paths are relative to the file being loaded, or start with `/` at the asset folder.
pub struct Loading {
    server: Arc<Server>,
    id: Id,
    path: Arc<str>,
    depth: usize,
    place: Place,
    types: Types,
}

leveret_core::brief_debug!(Loading { path });

impl Loading {
    pub(super) fn new(server: Arc<Server>, id: Id, path: Arc<str>, depth: usize, types: Types) -> Self {
        let place = Place { file: path::split_label(&path).0.into(), position: None };
        Self { server, id, path, depth, place, types }
    }

    /// The file to load, without its label: `/models/hero.glb`. It is a path that the other methods take.
    pub fn path(&self) -> &str {
        path::split_label(&self.path).0
    }

    /// The part that is wanted: what follows the `#` in `hero.glb#mesh/0/1`.
    pub fn label(&self) -> Option<&str> {
        path::split_label(&self.path).1
    }

    /// The game's components, resources and events, by name.
    pub fn types(&self) -> &Types {
        &self.types
    }

    /// The same load, at a place in this file or another. Paths are relative to that file, and errors and
    /// warnings point at that place, as does a missing file that is named there.
    #[must_use]
    pub fn at(&self, file: &str, line: usize, column: usize) -> Self {
        let place = Place { file: path::resolve_file(self.path(), file).into(), position: Some((line, column)) };
        Self {
            server: Arc::clone(&self.server),
            path: Arc::clone(&self.path),
            place,
            types: self.types.clone(),
            ..*self
        }
    }

    /// A path that means, from any file, what `path` means here. A label alone means a part of this file.
    pub fn resolve(&self, path: &str) -> String {
        path::resolve(&self.place.file, path)
    }

    /// An error about this file, or the place given to [`Loading::at`].
    pub fn error(&self, cause: impl Display) -> LoadError {
        LoadError::placed(self.place.clone(), cause)
    }

    /// Tells of something that does not stop the load. It is reported when the asset arrives.
    pub fn warn(&self, warning: impl Display) {
        let warning = format!("{}: {warning}", self.place);
        if let Some(attempt) = self.attempt(&mut self.server.lock()) {
            attempt.warnings.push(warning);
        }
    }

    /// Whether to pass over the name of a type that the game does not have.
    pub(crate) fn tolerates_unknown_type(&self) -> bool {
        let mut table = self.server.lock();
        self.attempt(&mut table).into_iter().for_each(|attempt| attempt.met_unknown_type = true);
        table.tolerates_unknown_types
    }

    /// Reads a whole file, of at most 1 GiB.
    pub fn bytes(&self, path: &str) -> Result<Vec<u8>, LoadError> {
        let file: Arc<str> = path::resolve_file(&self.place.file, path).into();
        let folder = &self.server.folder;
        let on_disk = path::on_disk(folder, &file);
        // Noted first, or an edit made during the read would find no reader to restart.
        let mut table = self.server.lock();
        if let Some(attempt) = self.attempt(&mut table) {
            attempt.files.push(Arc::clone(&file));
        }
        if let Some(draft) = table.drafts.get(&file) {
            return Ok(draft.as_bytes().into());
        }
        drop(table);
        let (seen, bytes) = watch::Seen::read(&on_disk);
        self.server.lock().files.entry(Arc::clone(&file)).or_insert(seen).compare(&seen);

        // Where letter case is ignored, a game would work until it is copied to where it is not.
        let ignores_case = cfg!(any(windows, target_os = "macos")) && !file.starts_with("//");
        let error = match bytes {
            Ok(bytes) => match ignores_case.then(|| folder::wrong_case(folder, &file)).flatten() {
                None => return Ok(bytes),
                Some(cause) => LoadError::absent(&file, cause),
            },
            Err(fault) if on_disk.try_exists().is_ok_and(|exists| exists) => LoadError::new(&file, fault),
            Err(fault) if on_disk.try_exists().is_err() => LoadError::absent(&file, fault),
            Err(_) => LoadError::absent(&file, folder::explain_absence(folder, &file)),
        };
        Err(error.named_at(&self.place))
    }

    /// Reads a file of UTF-8, or of UTF-16 with a byte-order mark. The mark is left out, and lines end in `\n`.
    pub fn text(&self, path: &str) -> Result<String, LoadError> {
        file::decode_text(self.bytes(path)?).map_err(|(line, column)| {
            let file = path::resolve_file(&self.place.file, path);
            LoadError::at(&file, line, column, "this is not UTF-8 text; save the file as UTF-8")
        })
    }

    /// The paths of the files in a folder, and in those up to `depth` below it, in order. Hidden ones are left out.
    /// A file that is added later does not make this asset load again.
    pub fn files(&self, folder: &str, depth: usize) -> Vec<String> {
        let start = path::resolve_file(&self.place.file, folder);
        let on_disk = path::on_disk(&self.server.folder, &start);
        let paths = folder::files_within(&on_disk, depth).map(|file| format!("{}{file}", start.trim_end_matches('/')));
        let mut paths = Vec::from_iter(paths);
        paths.sort();
        paths
    }

    /// Names another asset without waiting for it. The two load in parallel, and may name each other. This one
    /// arrives only with the other and fails with it, but is not loaded again when the other is edited.
    pub fn handle<T: Asset>(&self, path: &str) -> Handle<T> {
        let mut table = self.server.lock();
        let target = table.request(&self.resolve(path), Kind::of::<T>());
        self.server.wake(&mut table);
        let cell = Arc::clone(&table[target].cell);
        let Some(attempt) = self.attempt(&mut table) else { return table.handle(target) };
        attempt.edges.push(Edge { target, tie: Tie::Handle, place: self.place.clone() });
        let handle = lease(&cell, attempt.leases.get(&target).map(|(lease, _)| lease));
        attempt.leases.insert(target, (Arc::downgrade(&handle.0) as WeakLease, 0));
        handle
    }

    /// Waits for another asset, to make this one from it. When the other is edited, this one loads again.
    ///
    /// # Errors
    /// If the other cannot be loaded, or needs this one in turn.
    pub fn need<T: Asset>(&self, path: &str) -> Result<AssetRef<T>, LoadError> {
        let mut table = self.server.lock();
        if self.attempt(&mut table).is_none() {
            return Err(self.error("its load is over, so it can wait for nothing"));
        }
        let target = table.request(&self.resolve(path), Kind::of::<T>());
        let attempt = &mut table[self.id].attempt;
        let edge = attempt.edges.len();
        attempt.edges.push(Edge { target, tie: Tie::Refused, place: self.place.clone() });
        attempt.waits_for = Some(target);

        let outcome = loop {
            if table[self.id].attempt.stale {
                break Some(Err(self.error("it was edited meanwhile")));
            }
            let entry = &table[target];
            table = match &entry.work {
                // Running it here means that no loader waits for a thread.
                Work::Queued => self.server.run(table, target, self.depth + 1),
                Work::Running => match table.mark_cycle(self.id) {
                    true => break None,
                    false => self.server.wait(table),
                },
                Work::Done(outcome) => break Some(outcome.clone()),
                Work::Idle => break entry.cell.error().map(Err).or(entry.cell.version().map(Ok)),
            };
        };

        let attempt = &mut table[self.id].attempt;
        attempt.waits_for = None;
        match (attempt.cycle.take(), outcome) {
            (None, Some(Ok(version))) => {
                attempt.edges[edge].tie = Tie::Need;
                Ok(AssetRef(version.downcast().expect("entries are found by type")))
            }
            (None, Some(Err(error))) => Err(error.named_at(&self.place)),
            (cycle, _) => {
                Err(self.error(format_args!("files need each other in a cycle: {}", cycle.unwrap_or_default())))
            }
        }
    }

    /// `None` if a loader kept this beyond its return.
    fn attempt<'a>(&self, table: &'a mut Table) -> Option<&'a mut Attempt> {
        let entry = table.entries.get_mut(&self.id)?;
        matches!(entry.work, Work::Running).then_some(&mut entry.attempt)
    }
}

impl Table {
    /// If `id` waits for itself, gives every loader of the ring an error of its own, so that it does not matter
    /// which of them came last.
    fn mark_cycle(&mut self, id: Id) -> bool {
        let waits_for = |&id: &Id| self[id].attempt.waits_for;
        let mut ring = vec![id];
        ring.extend(std::iter::successors(waits_for(&id), waits_for).take_while(|&other| other != id).take(self.busy));
        if ring.last().and_then(waits_for) != Some(id) {
            return false;
        }
        // A ring through a loader that read an old file may be no ring any more.
        let stale = ring.iter().any(|&member| self[member].attempt.stale);
        /// Keeps the messages of a huge ring short.
        const MOST_NAMED: usize = 12;
        for (start, &member) in ring.iter().enumerate() {
            let name = |step: usize| path::shown(&self[ring[(start + step) % ring.len()]].cell.path);
            let mut names: Vec<_> = (0..ring.len().min(MOST_NAMED)).map(name).collect();
            names.extend((ring.len() > MOST_NAMED).then_some("..."));
            names.push(name(0));
            self[member].attempt.cycle = Some(names.join(" -> "));
            self[member].attempt.stale = stale;
        }
        true
    }
}
