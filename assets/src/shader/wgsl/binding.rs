//! Matches the parameters that a game gives to those that a shader declares.

use std::collections::BTreeMap;

use leveret_core::World;
use leveret_core::reflect::nearest;

use super::{API, Linkable, OWN};
use crate::{Handle, MeshRenderer, Sampler, ScreenEffects, Shader, ShaderParameter, Texture};

/// The largest whole number up to which an `f32` holds them all.
const MOST_WHOLE: f32 = 16_777_216.0;

/// What a shader is written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// It has a `@vertex` hook, a `@surface` hook or both.
    Material,
    /// It has an `@effect` hook.
    Effect,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Float,
    Signed,
    Unsigned,
    Flag,
    Vector(usize),
}

impl Kind {
    pub fn width(self) -> usize {
        if let Self::Vector(width) = self { width } else { 1 }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Float => "f32",
            Self::Signed => "i32",
            Self::Unsigned => "u32",
            Self::Flag => "bool",
            Self::Vector(width) => ["vec2f", "vec3f", "vec4f"][width - 2],
        }
    }

    /// The error describes the value, but does not give it, so that one which changes is still told of once.
    fn take(self, value: &ShaderParameter) -> Result<[f32; 4], &'static str> {
        let parts = match (self, value) {
            (Self::Signed | Self::Unsigned, ShaderParameter::Number(number)) if number.fract() != 0.0 => {
                return Err("a number that is not whole");
            }
            (Self::Signed | Self::Unsigned, ShaderParameter::Number(number)) if number.abs() > MOST_WHOLE => {
                return Err("a number beyond the limit of 16777216");
            }
            (Self::Unsigned, ShaderParameter::Number(number)) if *number < 0.0 => return Err("a negative number"),
            (Self::Float | Self::Signed | Self::Unsigned, &ShaderParameter::Number(number)) => [number; 4],
            (Self::Flag, &ShaderParameter::Bool(flag)) => [flag.into(); 4],
            (Self::Vector(2), ShaderParameter::Vec2(vector)) => [vector.x, vector.y, 0.0, 0.0],
            (Self::Vector(3), ShaderParameter::Vec3(vector)) => vector.extend(0.0).into(),
            (Self::Vector(4), ShaderParameter::Vec4(vector)) => vector.to_array(),
            (Self::Vector(3 | 4), ShaderParameter::Color(color)) => color.to_array(),
            _ => return Err(described(value)),
        };
        if parts.iter().all(|part| part.is_finite()) { Ok(parts) } else { Err("a number that is not finite") }
    }
}

fn described(value: &ShaderParameter) -> &'static str {
    match value {
        ShaderParameter::Number(_) => "a number",
        ShaderParameter::Bool(_) => "true or false",
        ShaderParameter::Vec2(_) => "2 numbers",
        ShaderParameter::Vec3(_) => "3 numbers",
        ShaderParameter::Vec4(_) => "4 numbers",
        ShaderParameter::Color(_) => "a colour",
        ShaderParameter::Texture { .. } => "a texture",
    }
}

/// A `var<uniform>`.
pub(super) struct Number {
    pub name: String,
    pub kind: Kind,
    pub default: [f32; 4],
}

/// A texture that a shader declares.
#[derive(Debug)]
pub struct TextureSlot {
    pub(super) name: String,
    /// The names of its variable and its sampler's, in [`Linkable::wgsl`].
    pub variables: [String; 2],
    /// Whether its bytes are plain numbers, and not sRGB.
    pub is_linear: bool,
}

impl TextureSlot {
    pub(super) fn new(name: &str, is_linear: bool) -> Self {
        Self { name: name.into(), variables: [format!("{OWN}{name}"), format!("{OWN}{name}_sampler")], is_linear }
    }
}

type Sampled<'a> = (&'a Handle<Texture>, Sampler);

/// What goes in a shader's group.
pub struct Bound<'a> {
    /// The uniform buffer.
    pub numbers: Vec<[f32; 4]>,
    /// Each that is declared, and what it was given.
    pub textures: Vec<(&'a TextureSlot, Option<Sampled<'a>>)>,
}

leveret_core::brief_debug!(Bound<'_>);

impl Bound<'_> {
    /// The name of the uniform buffer's variable.
    pub fn numbers_variable() -> String {
        format!("{API}parameters")
    }
}

impl Linkable {
    /// Leaves out each value that does not fit, and tells `report` why. `None` if the shader is for another use.
    pub fn bind<'a>(
        &'a self,
        handle: &Handle<Shader>,
        wanted: Use,
        parameters: &'a BTreeMap<String, ShaderParameter>,
        mut report: impl FnMut(String),
    ) -> Option<Bound<'a>> {
        let shader = handle.path().unwrap_or("a shader made in code");
        if wanted != self.made_for {
            report(match wanted {
                Use::Material => format!("{shader} is an `@effect`, so a material cannot use it"),
                Use::Effect => format!("{shader} has no `@effect` function, so a camera cannot use it"),
            });
            return None;
        }
        let mut numbers = Vec::from_iter(self.numbers.iter().map(|number| number.default));
        let mut textures = Vec::from_iter(self.textures.iter().map(|slot| (slot, None)));
        for (name, value) in parameters {
            let mut misfit =
                |kind, given| report(format!("{shader}: `{name}` is of type `{kind}`, but is given {given}"));
            if let Some(place) = self.numbers.iter().position(|number| number.name == *name) {
                let kind = self.numbers[place].kind;
                kind.take(value).map_or_else(|given| misfit(kind.name(), given), |parts| numbers[place] = parts);
            } else if let Some((_, given)) = textures.iter_mut().find(|(slot, _)| slot.name == *name) {
                match value {
                    ShaderParameter::Texture { texture, sampler } => *given = Some((texture, *sampler)),
                    _ => misfit("texture_2d<f32>", described(value)),
                }
            } else {
                let known = self.numbers.iter().map(|one| &*one.name).chain(self.textures.iter().map(|one| &*one.name));
                let hint = nearest(name, known).map(|nearest| format!(". Did you mean `{nearest}`?"));
                report(format!("{shader} has no parameter `{name}`{}", hint.unwrap_or_default()));
            }
        }
        numbers.resize(numbers.len().max(1), [0.0; 4]);
        Some(Bound { numbers, textures })
    }
}

/// What a renderer would say of the parameters that entities give their shaders.
pub(crate) fn faults_in_world(world: &World) -> Vec<String> {
    let mut faults = Vec::new();
    let mut check = |handle: &Handle<Shader>, wanted, parameters: &_| {
        if let Some(shader) = handle.get() {
            shader.linkable.bind(handle, wanted, parameters, |fault| faults.push(fault));
        }
    };
    for entity in world.entities() {
        if let Some(material) = world.get::<MeshRenderer>(entity).and_then(|renderer| renderer.material.get())
            && let Some(shader) = &material.shader
        {
            check(shader, Use::Material, &material.parameters);
        }
        for effect in world.get::<ScreenEffects>(entity).iter().flat_map(|effects| &effects.0) {
            check(&effect.shader, Use::Effect, &effect.parameters);
        }
    }
    faults
}
