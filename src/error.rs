//! Why a run failed. Each message is all that the player sees.

use std::path::{Path, PathBuf};

use crate::SetupError;

#[cfg(feature = "render")]
const OTHER_DISPLAY: &str =
    if cfg!(target_os = "linux") { "To use X11 in place of Wayland, unset WAYLAND_DISPLAY. " } else { "" };

#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error("{0}")]
    Setup(SetupError),
    #[error(transparent)]
    Frame(#[from] leveret_core::Error),
    #[error(transparent)]
    Save(#[from] leveret_core::SaveError),
    #[error(transparent)]
    Replay(#[from] leveret_systems::input::ReplayError),
    #[error("{0}")]
    Check(String),
    #[error("an asset failed to load, which ends a headless run. To see every fault, pass --check")]
    Asset,
    #[error("{0} and {1} name the same file")]
    SameFile(&'static str, &'static str),
    #[error("cannot write {}: {cause}", .path.display())]
    Write { path: PathBuf, cause: std::io::Error },
    #[cfg(feature = "render")]
    #[error(transparent)]
    Render(#[from] leveret_render_vulkan::RenderError),
    #[cfg(feature = "render")]
    #[error(transparent)]
    Screenshot(#[from] leveret_assets::WriteError),
    #[cfg(feature = "render")]
    #[error("cannot open a window: {0}. {OTHER_DISPLAY}To run without a window, pass --headless")]
    Window(String),
    #[cfg(feature = "render")]
    #[error("the game's set-up removed the `Gui` resource, which the window needs")]
    NoGui,
    #[cfg(not(feature = "render"))]
    #[error(
        "this game was built without Leveret's `render` feature: pass --headless, and neither --screenshot nor --validate"
    )]
    CannotDraw,
}

impl RunError {
    /// Whether the game or the driver broke, as opposed to a file or a flag being wrong.
    pub(crate) fn is_crash(&self) -> bool {
        match self {
            Self::Frame(_) => true,
            #[cfg(feature = "render")]
            Self::Render(_) => true,
            _ => false,
        }
    }
}

pub(crate) fn write_error(path: &Path) -> impl FnOnce(std::io::Error) -> RunError {
    let path = path.to_owned();
    move |cause| RunError::Write { path, cause }
}
