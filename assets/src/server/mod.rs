//! The asset server: loads files in the background, reloads them when edited, and frees them when unused.

mod assets;
mod cell;
mod check;
mod draft;
mod fault;
mod folder;
mod loaders;
mod loading;
mod module;
pub(crate) mod path;
mod publish;
mod source;
mod sweep;
mod table;
mod watch;

pub use assets::{Arrival, Assets, Change, Delivery, LoadProgress};
pub(crate) use cell::Lease;
pub use check::{Checked, Checking, GameCheck};
pub(crate) use draft::OnFault;
pub use fault::{LoadError, LoadFault};
pub use folder::AssetFolder;
pub use loading::Loading;
pub use module::{AssetServer, WorldAssets, receive_assets};
