//! A game's own shaders, for materials and for full-screen effects.

mod effect;
mod parameter;
#[cfg(feature = "wgsl")]
pub(crate) mod wgsl;

use std::fmt;

pub use effect::{EffectStage, ScreenEffect, ScreenEffects};
pub use parameter::ShaderParameter;

use leveret_core::reflect::DataError;

use crate::{Asset, LoadError, Loading, file};

/// WGSL that changes a [`Material`](crate::Material) or makes a [`ScreenEffect`], from a `.wgsl` file or from code.
///
/// It is checked as it is made, with no GPU. A game that is built without the renderer only keeps its text.
pub struct Shader {
    source: String,
    #[cfg(feature = "wgsl")]
    linkable: wgsl::Linkable,
}

/// What is wrong with a shader's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column} of the shader: {cause}")]
#[non_exhaustive]
pub struct ShaderError {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// On one line.
    pub cause: String,
}

impl Shader {
    /// Makes a shader of text. Each is compiled by itself, so share its handle.
    ///
    /// # Errors
    /// With the first fault, if it is not WGSL or asks for what the renderer cannot give.
    pub fn new(source: &str) -> Result<Self, ShaderError> {
        let source = file::plain_text(source);
        Ok(Self {
            #[cfg(feature = "wgsl")]
            linkable: wgsl::Linkable::new(&source)?,
            source,
        })
    }

    /// Its text, with lines that end in `\n`.
    pub fn source(&self) -> &str {
        &self.source
    }

    #[cfg(feature = "wgsl")]
    #[doc(hidden)]
    pub fn linkable(&self) -> &wgsl::Linkable {
        &self.linkable
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shader({} lines)", self.source.lines().count())
    }
}

impl Asset for Shader {
    type Content = String;

    const EXTENSIONS: &'static [&'static str] = &["wgsl"];

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        if let Some(label) = cx.label() {
            return Err(cx.error(format_args!("a shader has no parts, so leave out `#{label}`")));
        }
        Self::new(&cx.text(cx.path())?).map_err(|fault| LoadError::at(cx.path(), fault.line, fault.column, fault.cause))
    }

    fn to_content(&self) -> Option<String> {
        Some(self.source.clone())
    }

    fn from_content(source: String) -> Result<Self, DataError> {
        Self::new(&source).map_err(DataError::new)
    }
}
