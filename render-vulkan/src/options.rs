/// Choices that are made when a [`Renderer`](crate::Renderer) starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct RenderOptions {
    pub(crate) validate: bool,
    pub(crate) antialias: Option<bool>,
}

impl RenderOptions {
    /// Whether to run under the Khronos validation layer, with synchronisation checks. Any warning
    /// or error then fails a call to the renderer, as does a missing layer. Off by default.
    #[must_use]
    pub fn validate(self, validate: bool) -> Self {
        Self { validate, ..self }
    }

    /// Whether to take four samples a pixel, where the device can. On by default, except in a
    /// window that software draws, where it would halve the frame rate.
    #[must_use]
    pub fn antialias(self, antialias: bool) -> Self {
        Self { antialias: Some(antialias), ..self }
    }
}
