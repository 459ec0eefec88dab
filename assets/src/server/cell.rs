//! The part of a file's asset that its handles see.

use std::any::Any;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use crate::handle::fingerprint;
use crate::{LoadError, LoadState};

/// An asset of any kind.
pub(super) type Version = Arc<dyn Any + Send + Sync>;

#[derive(Default)]
struct Published {
    version: Option<Version>,
    error: Option<LoadError>,
}

/// Written only by whoever holds the whole world, never by a loader.
pub(crate) struct Cell {
    /// With its label.
    pub path: Arc<str>,
    pub fingerprint: u64,
    published: RwLock<Published>,
    leases: AtomicUsize,
    /// Tells the server that a sweep may find something.
    released: Arc<AtomicBool>,
}

impl Cell {
    pub(super) fn new(path: Arc<str>, released: Arc<AtomicBool>) -> Self {
        let fingerprint = fingerprint(&[super::path::shown(&path).as_bytes()]);
        Self { path, fingerprint, published: RwLock::default(), leases: AtomicUsize::new(0), released }
    }

    fn read(&self) -> RwLockReadGuard<'_, Published> {
        self.published.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn version(&self) -> Option<Version> {
        self.read().version.clone()
    }

    pub fn error(&self) -> Option<LoadError> {
        self.read().error.clone()
    }

    pub fn state(&self) -> LoadState {
        match &*self.read() {
            Published { version: Some(_), .. } => LoadState::Ready,
            Published { error: Some(_), .. } => LoadState::Failed,
            Published { .. } => LoadState::Loading,
        }
    }

    /// Returns the version that a good one replaces.
    pub(super) fn publish(&self, outcome: Result<Option<Version>, LoadError>) -> Option<Version> {
        let mut published = self.published.write().unwrap_or_else(PoisonError::into_inner);
        published.error = outcome.as_ref().err().cloned();
        std::mem::replace(&mut published.version, outcome.ok()?)
    }

    pub(super) fn leases(&self) -> usize {
        self.leases.load(Ordering::Acquire)
    }

    /// Whether an [`AssetRef`](crate::AssetRef) to the version exists.
    pub(super) fn is_borrowed(&self) -> bool {
        self.read().version.as_ref().is_some_and(|version| Arc::strong_count(version) > 1)
    }
}

/// One holder's claim on a cell, which all clones of its handle share. The game has one, and so has each asset
/// that names this one: that is how a sweep tells the game's handles from those inside other assets.
pub(crate) struct Lease(Arc<Cell>);

impl Lease {
    pub(super) fn new(cell: &Arc<Cell>) -> Self {
        cell.leases.fetch_add(1, Ordering::AcqRel);
        Self(Arc::clone(cell))
    }

    pub fn cell(&self) -> &Cell {
        &self.0
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.0.leases.fetch_sub(1, Ordering::AcqRel);
        self.0.released.store(true, Ordering::Release);
    }
}
