//! Objects in other engines that components own, such as physics bodies.
//!
//! A component's saved fields are the truth, and its native object is made from them: first the fields are
//! restored, then the object is created, then each setter is called with its stored value.

mod lifecycle;
mod listeners;

use std::fmt;
use std::sync::{Arc, Weak};

pub use lifecycle::Initialising;
use lifecycle::Watch;
pub(crate) use lifecycle::{NativeKind, Natives, Standing};
pub use listeners::{ListenerId, Listeners};

/// How far a native object has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NativeState {
    /// It will be created when the world next settles, or sooner if it is asked for.
    Pending,
    /// It is being created.
    Initialising,
    /// It exists.
    Ready,
    /// Creating it failed, and is not tried again.
    Failed,
    /// It was released.
    Destroyed,
}

/// Why a component's native object is not there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NativeError {
    /// The entity is dead, or lacks the component.
    #[error("there is no {0}")]
    Absent(String),
    /// Creating it failed.
    #[error("{subject} could not be initialised: {cause}")]
    #[non_exhaustive]
    Failed {
        /// The component, and its entity's path.
        subject: String,
        /// What its creation returned.
        cause: String,
    },
    /// It was released.
    #[error("{0} was destroyed")]
    Destroyed(String),
    /// Each needs the next, and the last is the first.
    #[error("these need one another to be initialised first: {}", .0.join(" → "))]
    Cycle(Vec<String>),
}

enum Stage<O> {
    Pending,
    Initialising(Arc<()>),
    /// The count is what [`Owner`]s watch.
    Ready(O, Arc<()>),
    Failed(Box<NativeError>),
    Destroyed,
}

/// The field of a component that holds its native object. Dropping the object releases it.
///
/// Mark it `#[data(native = Self::create)]`, where `create` is a
/// `fn(&mut Initialising<Self>) -> Result<O, E>`. It is never saved, and a clone is pending.
pub struct Native<O> {
    stage: Stage<O>,
    /// Notices if a handler overwrites the component with a pending one.
    watch: Option<Watch>,
    /// Its place among all objects, by when their creation began.
    serial: u64,
}

impl<O> Default for Native<O> {
    fn default() -> Self {
        Self::PENDING
    }
}

impl<O> Clone for Native<O> {
    fn clone(&self) -> Self {
        Self::PENDING
    }
}

/// The object is no part of its component's value, so all are equal.
impl<O> PartialEq for Native<O> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<O> fmt::Debug for Native<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state().fmt(f)
    }
}

impl<O> Native<O> {
    /// One that is yet to be created.
    pub const PENDING: Self = Self { stage: Stage::Pending, watch: None, serial: 0 };

    /// How far it has got.
    pub fn state(&self) -> NativeState {
        match self.stage {
            Stage::Pending => NativeState::Pending,
            Stage::Initialising(_) => NativeState::Initialising,
            Stage::Ready(..) => NativeState::Ready,
            Stage::Failed(_) => NativeState::Failed,
            Stage::Destroyed => NativeState::Destroyed,
        }
    }

    /// The object, if it is ready.
    pub fn get(&self) -> Option<&O> {
        if let Stage::Ready(object, _) = &self.stage { Some(object) } else { None }
    }

    /// The object to change, if it is ready. Setters forward through this.
    pub fn get_mut(&mut self) -> Option<&mut O> {
        if let Stage::Ready(object, _) = &mut self.stage { Some(object) } else { None }
    }

    /// Why it failed, if it did.
    pub fn error(&self) -> Option<&NativeError> {
        if let Stage::Failed(error) = &self.stage { Some(error) } else { None }
    }

    /// Releases the object and its listeners for good, while the component stays.
    pub fn destroy(&mut self) {
        self.stage = Stage::Destroyed;
    }

    /// What ties a listener to it. Unless it is initialising or ready, that owner is gone already.
    pub fn owner(&self) -> Owner {
        match &self.stage {
            Stage::Initialising(life) | Stage::Ready(_, life) => Owner(Arc::downgrade(life)),
            _ => Owner(Weak::new()),
        }
    }
}

/// Lives as long as a native object, and no longer than a failed attempt to create one.
#[derive(Clone, Debug)]
pub struct Owner(Weak<()>);

impl Owner {
    fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}
