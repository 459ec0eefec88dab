//! Assets, and the handles through which entities share them.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, Weak};

use leveret_core::Data;
use leveret_core::reflect::DataError;
use xxhash_rust::xxh64::Xxh64;

use crate::server::Lease;
use crate::{LoadError, Loading};

/// Data that many entities share through a [`Handle`]. It comes from a file, or is made in code, or either.
pub trait Asset: Send + Sync + Sized + 'static {
    /// What a save keeps of an asset made in code, and what a prefab may write in place of a path.
    /// `()` for a kind that only comes from files.
    type Content: Data;

    /// The endings, without the dot, of the files that `--check` loads as this kind.
    const EXTENSIONS: &'static [&'static str] = &[];

    /// Reads [`Loading::path`], on a loader thread.
    fn load(cx: &Loading) -> Result<Self, LoadError> {
        Err(cx.error(format_args!("a {} cannot be read from a file", kind_name::<Self>())))
    }

    /// What [`Asset::from_content`] makes the same asset from. With `None`, one made in code cannot be saved.
    fn to_content(&self) -> Option<Self::Content> {
        None
    }

    /// Makes an asset of what a save or a prefab holds, or says what is wrong with that.
    fn from_content(_content: Self::Content) -> Result<Self, DataError> {
        Err(DataError::new(format_args!("a {} can only come from a file: give its path", kind_name::<Self>())))
    }

    /// The faults in content that [`Asset::from_content`] would refuse, each [within](DataError::within) the fields and
    /// indices that lead to it, so that a message can name its line.
    fn check(_content: &Self::Content) -> Vec<DataError> {
        Vec::new()
    }

    /// Stands for an asset made in code in the state hash, so it is the same in every run and after a save.
    fn fingerprint(&self) -> u64 {
        self.to_content().map_or(0, |content| leveret_core::reflect::fingerprint(&content))
    }
}

pub(crate) fn kind_name<T>() -> &'static str {
    let name = std::any::type_name::<T>();
    let path = name.split('<').next().unwrap_or(name);
    &name[path.rfind(':').map_or(0, |colon| colon + 1)..]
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

/// What the clones of a handle share.
pub(crate) enum Slot<T> {
    Made { fingerprint: u64, asset: Arc<T> },
    File(Lease),
}

/// Names a shared asset, which may still be on its way from a file. Cloning is cheap, and the asset is freed
/// when no handle is left.
///
/// Two handles are equal when they name the same file, or one is a clone of the other.
#[derive(Data)]
#[data(stored = Arc<Slot<T>>)]
pub struct Handle<T: Asset>(pub(crate) Arc<Slot<T>>);

/// How far a [`Handle`]'s asset has come. It changes only between frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadState {
    /// It has not arrived yet.
    Loading,
    /// There is a good version, even if a later edit is broken.
    Ready,
    /// There has never been a good version. [`Handle::error`] says why.
    Failed,
}

impl<T: Asset> Handle<T> {
    /// Makes the first handle to `asset`. It is ready at once.
    pub fn new(asset: T) -> Self {
        Self(Arc::new(Slot::Made { fingerprint: asset.fingerprint(), asset: Arc::new(asset) }))
    }

    /// The latest good version, if one has arrived.
    pub fn get(&self) -> Option<AssetRef<T>> {
        match &*self.0 {
            Slot::Made { asset, .. } => Some(AssetRef(Arc::clone(asset))),
            Slot::File(lease) => lease.cell().version()?.downcast().ok().map(AssetRef),
        }
    }

    /// Whether the asset has arrived.
    pub fn state(&self) -> LoadState {
        self.lease().map_or(LoadState::Ready, |lease| lease.cell().state())
    }

    /// Whether [`Handle::get`] gives an asset.
    pub fn is_ready(&self) -> bool {
        self.state() == LoadState::Ready
    }

    /// Why the latest attempt to load it failed. After a broken edit a handle has both an error and an asset.
    pub fn error(&self) -> Option<LoadError> {
        self.lease()?.cell().error()
    }

    /// Its file and label, such as `models/hero.glb#mesh/0/1`, from the asset folder. `None` if made in code.
    pub fn path(&self) -> Option<&str> {
        Some(crate::server::path::shown(&self.lease()?.cell().path))
    }

    /// What stands for the handle in the state hash: a hash of its path, or else [`Asset::fingerprint`].
    pub fn fingerprint(&self) -> u64 {
        leveret_core::reflect::Share::fingerprint(&*self.0)
    }

    /// A key for grouping equal handles, which takes no lock. It stays the same when the file is reloaded.
    pub fn id(&self) -> AssetId {
        AssetId(match &*self.0 {
            Slot::Made { asset, .. } => Arc::as_ptr(asset).addr(),
            Slot::File(lease) => std::ptr::from_ref(lease.cell()).addr(),
        })
    }

    fn lease(&self) -> Option<&Lease> {
        match &*self.0 {
            Slot::Made { .. } => None,
            Slot::File(lease) => Some(lease),
        }
    }
}

impl<T: Asset> From<T> for Handle<T> {
    fn from(asset: T) -> Self {
        Self::new(asset)
    }
}

impl<T: Asset> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T: Asset> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl<T: Asset> Eq for Handle<T> {}

impl<T: Asset> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Slot::Made { fingerprint, .. } => write!(f, "Handle<{}>({fingerprint:016x})", kind_name::<T>()),
            Slot::File(lease) => write!(f, "Handle<{}>({:?})", kind_name::<T>(), lease.cell().path),
        }
    }
}

/// One version of an asset. It never changes: a reload gives the [`Handle`] another.
pub struct AssetRef<T>(pub(crate) Arc<T>);

impl<T> AssetRef<T> {
    /// A key for caches of things made from this version.
    pub fn id(&self) -> AssetId {
        AssetId(Arc::as_ptr(&self.0).addr())
    }

    /// A way to learn when this version is freed.
    #[doc(hidden)]
    pub fn downgrade(&self) -> WeakAsset<T> {
        WeakAsset(Arc::downgrade(&self.0))
    }
}

impl<T> Clone for AssetRef<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for AssetRef<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: fmt::Debug> fmt::Debug for AssetRef<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Tells handles, or versions, apart for as long as the [`Handle`] or [`AssetRef`] exists.
///
/// It differs from run to run, so it has no order and cannot be part of a component.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AssetId(usize);

/// Watches a version of an asset without keeping it, and stops its [`AssetId`] from being reused.
#[doc(hidden)]
pub struct WeakAsset<T>(Weak<T>);

leveret_core::brief_debug!([T] WeakAsset<T>);

impl<T> WeakAsset<T> {
    /// Whether the version is still in memory.
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}
