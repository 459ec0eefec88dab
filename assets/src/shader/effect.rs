//! A game's own full-screen effects.

use std::collections::BTreeMap;

use leveret_core::prelude::*;

use super::{Shader, ShaderParameter};
use crate::{Camera, Handle};

/// Runs shaders over the picture of this entity's [`Camera`]. Those of one [`EffectStage`] run in their order here.
#[derive(Clone, Debug, Default, PartialEq, Component)]
#[component(requires(Camera))]
pub struct ScreenEffects(pub Vec<ScreenEffect>);

/// A shader with an `@effect` function, which gives each pixel a new colour. A file may give the shader's path alone.
#[derive(Clone, Debug, PartialEq, Data)]
#[data(from(Handle<Shader>))]
#[non_exhaustive]
pub struct ScreenEffect {
    /// The effect is left out until this and its textures have arrived.
    pub shader: Handle<Shader>,
    /// Values for what the shader declares, by name.
    pub parameters: BTreeMap<String, ShaderParameter>,
    /// When it runs.
    pub stage: EffectStage,
    /// One that is off costs nothing.
    #[data(default = true)]
    pub enabled: bool,
}

/// When a [`ScreenEffect`] runs. Its colours are in linear light at either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum EffectStage {
    /// On the colours of the display, from 0 to 1.
    #[default]
    AfterToneMapping,
    /// On the scene's light, which may be far above 1.
    BeforeToneMapping,
}

impl ScreenEffect {
    /// One that runs after tone mapping, with the shader's own defaults.
    pub fn new(shader: impl Into<Handle<Shader>>) -> Self {
        Self { shader: shader.into(), parameters: BTreeMap::new(), stage: EffectStage::default(), enabled: true }
    }

    /// Sets [`ScreenEffect::stage`].
    #[must_use]
    pub fn with_stage(self, stage: EffectStage) -> Self {
        Self { stage, ..self }
    }

    /// Sets one of [`ScreenEffect::parameters`].
    #[must_use]
    pub fn with_parameter(mut self, name: &str, value: impl Into<ShaderParameter>) -> Self {
        self.set_parameter(name, value);
        self
    }

    /// Sets one of [`ScreenEffect::parameters`]. It can be done in every frame.
    pub fn set_parameter(&mut self, name: &str, value: impl Into<ShaderParameter>) {
        match self.parameters.get_mut(name) {
            Some(known) => *known = value.into(),
            None => _ = self.parameters.insert(name.into(), value.into()),
        }
    }
}

impl From<Handle<Shader>> for ScreenEffect {
    fn from(shader: Handle<Shader>) -> Self {
        Self::new(shader)
    }
}
