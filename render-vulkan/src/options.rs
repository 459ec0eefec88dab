use std::path::PathBuf;

/// Choices that are made when a [`Renderer`](crate::Renderer) starts.
#[derive(Clone, Debug, Default)]
pub struct RenderOptions {
    pub(crate) validate: bool,
    pub(crate) antialias: Option<bool>,
    pub(crate) pipeline_cache: Option<PathBuf>,
}

impl RenderOptions {
    /// Whether to run under the Khronos validation layer, with synchronisation checks. Any warning
    /// or error then fails a call to the renderer, as does a missing layer. Off by default.
    #[must_use]
    pub fn with_validation(self, validate: bool) -> Self {
        Self { validate, ..self }
    }

    /// Whether cameras with no [`AntiAliasing`](leveret_assets::AntiAliasing) of their own take four samples a pixel.
    /// On by default, except in a window that software draws, where it would halve the frame rate.
    #[must_use]
    pub fn with_anti_aliasing(self, antialias: bool) -> Self {
        Self { antialias: Some(antialias), ..self }
    }

    /// A file in which to keep what the driver compiles, so that later runs start sooner. One that is damaged or from
    /// another driver is replaced, and one that cannot be written is done without. By default there is none.
    #[must_use]
    pub fn with_pipeline_cache(self, file: impl Into<PathBuf>) -> Self {
        Self { pipeline_cache: Some(file.into()), ..self }
    }
}
