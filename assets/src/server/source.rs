//! Handles as data: in prefabs, saves and the state hash.

use std::any::Any;
use std::sync::Arc;

use leveret_core::reflect::{DataError, Share};
use leveret_core::{Data, World};

use super::path;
use crate::handle::{Slot, kind_name};
use crate::{Asset, Assets, Handle, Loading};

/// Where a handle's asset comes from.
#[derive(Data)]
pub(crate) enum Source<Content: Data> {
    /// The path of a file.
    File(String),
    /// The asset itself.
    Inline(Content),
}

impl<T: Asset> Share for Slot<T> {
    type Content = Source<T::Content>;

    fn fingerprint(&self) -> u64 {
        match self {
            Self::Made { fingerprint, .. } => *fingerprint,
            Self::File(lease) => lease.cell().fingerprint,
        }
    }

    fn content(&self) -> Result<Self::Content, DataError> {
        match self {
            Self::File(lease) => Ok(Source::File(lease.cell().path.to_string())),
            Self::Made { asset, .. } => asset.to_content().map(Source::Inline).ok_or_else(|| {
                let kind = kind_name::<T>();
                DataError::new(format_args!("a {kind} made in code cannot be saved. Load it through `Assets`"))
            }),
        }
    }

    fn make(source: Self::Content, context: &dyn Any) -> Result<Arc<Self>, DataError> {
        let assets = context.downcast_ref::<World>().and_then(World::resource::<Assets>);
        let handle = match (source, context.downcast_ref::<Loading>(), assets) {
            (Source::Inline(content), ..) => match T::check(&content).into_iter().next() {
                Some(fault) => return Err(fault),
                None => Handle::new(T::from_content(content)?),
            },
            (Source::File(file), Some(cx), _) => cx.handle(&file),
            (Source::File(file), _, Some(assets)) => assets.restore(&path::resolve("/", &file)),
            (Source::File(file), ..) => {
                return Err(DataError::new(format_args!("`{file}` cannot be loaded: add the `AssetServer` module")));
            }
        };
        Ok(handle.0)
    }
}

impl<T: Asset> From<&Handle<T>> for Arc<Slot<T>> {
    fn from(handle: &Handle<T>) -> Self {
        Arc::clone(&handle.0)
    }
}

impl<T: Asset> From<Arc<Slot<T>>> for Handle<T> {
    fn from(slot: Arc<Slot<T>>) -> Self {
        Self(slot)
    }
}
