use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, Weak};

use leveret_core::{Data, StateHasher};
use xxhash_rust::xxh64::Xxh64;

/// Data that many entities share through a [`Handle`].
pub trait Asset: Send + Sync + 'static {
    /// A hash of the content, the same in every run. It stands for the asset in the state hash.
    fn fingerprint(&self) -> u64;
}

/// Hashes `parts` so that moving a byte from one to the next changes the result.
pub(crate) fn fingerprint(parts: &[&[u8]]) -> u64 {
    let mut hasher = Xxh64::new(0);
    for part in parts {
        hasher.update(&(part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.digest()
}

struct Shared<T> {
    fingerprint: u64,
    asset: T,
}

/// A shared, immutable asset. Cloning is cheap, and the asset is freed with its last handle.
///
/// Two handles are equal when one is a clone of the other.
pub struct Handle<T>(Arc<Shared<T>>);

impl<T: Asset> Handle<T> {
    /// Makes the first handle to `asset`.
    pub fn new(asset: T) -> Self {
        Self(Arc::new(Shared { fingerprint: asset.fingerprint(), asset }))
    }

    /// The asset's [`Asset::fingerprint`], computed once.
    pub fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }

    /// A key for caches of things made from the asset.
    pub fn id(&self) -> AssetId {
        AssetId(Arc::as_ptr(&self.0).addr())
    }

    /// A way to learn when the asset is freed.
    pub fn downgrade(&self) -> WeakHandle<T> {
        WeakHandle(Arc::downgrade(&self.0))
    }
}

impl<T: Asset> From<T> for Handle<T> {
    fn from(asset: T) -> Self {
        Self::new(asset)
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Handle<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.asset
    }
}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for Handle<T> {}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle<{}>({:016x})", std::any::type_name::<T>(), self.0.fingerprint)
    }
}

impl<T: Asset> Data for Handle<T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        self.0.fingerprint.hash_state(hasher);
    }
}

/// Tells assets apart for as long as a [`Handle`] or [`WeakHandle`] to them exists.
///
/// It differs from run to run, so it has no order and cannot be part of a component.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AssetId(usize);

/// Watches an asset without keeping it, and stops its [`AssetId`] from being reused.
pub struct WeakHandle<T>(Weak<Shared<T>>);

impl<T> WeakHandle<T> {
    /// Whether any [`Handle`] to the asset is left.
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}
