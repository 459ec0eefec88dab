use std::collections::BTreeMap;

use leveret_core::math::{Affine2, Vec2};
use leveret_core::reflect::DataError;
use leveret_core::{Data, reflect};

use crate::{Asset, Color, Handle, LoadError, Loading, Shader, ShaderParameter, Texture, gltf};

/// How a surface looks, in the metallic-roughness terms of glTF.
#[derive(Clone, Debug, PartialEq, Data)]
#[non_exhaustive]
pub struct Material {
    /// Multiplied by the texture, the vertex colours and the entity's [`Tint`](crate::Tint).
    pub base_color: Color,
    /// Varies the base colour over the surface.
    pub base_color_texture: Option<TextureMap>,
    /// 0 for paint, plastic or stone, and 1 for bare metal.
    #[data(range(0.0, 1.0))]
    pub metallic: f32,
    /// 0 for polished and 1 for matt.
    #[data(range(0.0, 1.0))]
    pub roughness: f32,
    /// Multiplies the roughness by its green and the metallic factor by its blue.
    pub metallic_roughness_texture: Option<TextureMap>,
    /// Bends the normals, along the mesh's tangents.
    pub normal_texture: Option<TextureMap>,
    /// Multiplies the sideways part of the normal map's normals.
    pub normal_scale: f32,
    /// Its red tells how much ambient light reaches the surface.
    pub occlusion_texture: Option<TextureMap>,
    /// How much the occlusion map counts.
    #[data(range(0.0, 1.0))]
    pub occlusion_strength: f32,
    /// Light that the surface gives off, which lights nothing else.
    pub emissive: Color,
    /// Multiplies the emissive colour.
    #[data(positive_or_zero)]
    pub emissive_strength: f32,
    /// Varies the emissive colour over the surface.
    pub emissive_texture: Option<TextureMap>,
    /// What the base colour's alpha means.
    pub alpha_mode: AlphaMode,
    /// Whether the backs of triangles are drawn too.
    pub double_sided: bool,
    /// Whether the base colour is shown as it is, whatever the light.
    pub unlit: bool,
    /// Moves the vertices or changes the surface, starting from what the other fields give.
    pub shader: Option<Handle<Shader>>,
    /// Values for what the shader declares, by name.
    pub parameters: BTreeMap<String, ShaderParameter>,
    /// How far the shader may move a vertex, in metres. An entity is taken to be this much larger on every side when
    /// it is culled.
    #[data(positive_or_zero)]
    pub bounds_margin: f32,
}

impl Default for Material {
    fn default() -> Self {
        Self::new(Color::WHITE)
    }
}

impl Material {
    /// Opaque, slightly glossy paint.
    pub fn new(base_color: Color) -> Self {
        Self {
            base_color,
            base_color_texture: None,
            metallic: 0.0,
            roughness: 0.6,
            metallic_roughness_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            occlusion_texture: None,
            occlusion_strength: 1.0,
            emissive: Color::BLACK,
            emissive_strength: 1.0,
            emissive_texture: None,
            alpha_mode: AlphaMode::Opaque,
            double_sided: false,
            unlit: false,
            shader: None,
            parameters: BTreeMap::new(),
            bounds_margin: 0.0,
        }
    }

    /// Sets [`Material::base_color_texture`] from a texture, a handle to one or a [`TextureMap`].
    #[must_use]
    pub fn with_texture(self, texture: impl Into<TextureMap>) -> Self {
        Self { base_color_texture: Some(texture.into()), ..self }
    }

    /// Sets [`Material::metallic`].
    #[must_use]
    pub fn with_metallic(self, metallic: f32) -> Self {
        Self { metallic, ..self }
    }

    /// Sets [`Material::roughness`].
    #[must_use]
    pub fn with_roughness(self, roughness: f32) -> Self {
        Self { roughness, ..self }
    }

    /// Sets [`Material::emissive`].
    #[must_use]
    pub fn with_emissive(self, emissive: Color) -> Self {
        Self { emissive, ..self }
    }

    /// Sets [`Material::alpha_mode`].
    #[must_use]
    pub fn with_alpha_mode(self, alpha_mode: AlphaMode) -> Self {
        Self { alpha_mode, ..self }
    }

    /// Sets [`Material::shader`].
    #[must_use]
    pub fn with_shader(self, shader: impl Into<Handle<Shader>>) -> Self {
        Self { shader: Some(shader.into()), ..self }
    }

    /// Sets one of [`Material::parameters`].
    #[must_use]
    pub fn with_parameter(mut self, name: &str, value: impl Into<ShaderParameter>) -> Self {
        self.parameters.insert(name.into(), value.into());
        self
    }

    /// Sets [`Material::bounds_margin`].
    #[must_use]
    pub fn with_bounds_margin(self, bounds_margin: f32) -> Self {
        Self { bounds_margin, ..self }
    }
}

impl Asset for Material {
    type Content = Self;

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        gltf::loaders::material(cx)
    }

    fn to_content(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn from_content(content: Self) -> Result<Self, DataError> {
        Ok(content)
    }

    fn fingerprint(&self) -> u64 {
        reflect::fingerprint(self)
    }
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq, Data)]
#[non_exhaustive]
pub enum AlphaMode {
    /// Nothing.
    Opaque,
    /// Holes, as between the leaves of a branch.
    Mask {
        /// Where alpha is less than this, nothing is drawn and no shadow is cast.
        #[data(default = 0.5, positive_or_zero)]
        cutoff: f32,
    },
    /// How much the surface hides of what is behind it. It casts a shadow where that is half or more.
    Blend,
}

/// A texture and the way it is laid on a surface. A file may give the texture's path alone.
#[derive(Clone, Debug, PartialEq, Data)]
#[data(from(Handle<Texture>))]
#[non_exhaustive]
pub struct TextureMap {
    /// The picture.
    pub texture: Handle<Texture>,
    /// How it is filtered and repeated.
    pub sampler: Sampler,
    /// How many times it repeats, across and down. One number serves for both.
    #[data(default = Vec2::ONE)]
    pub tiling: Vec2,
    /// Turns the coordinates counter-clockwise after tiling, in radians.
    #[data(default = 0.0)]
    pub rotation: f32,
    /// Added to the coordinates last.
    #[data(default = Vec2::ZERO)]
    pub offset: Vec2,
    /// Whether it follows the mesh's second set of texture coordinates.
    #[data(default = false)]
    pub second_uv: bool,
}

impl TextureMap {
    /// Smooth, repeating and untransformed.
    pub fn new(texture: impl Into<Handle<Texture>>) -> Self {
        Self {
            texture: texture.into(),
            sampler: Sampler::LINEAR,
            tiling: Vec2::ONE,
            rotation: 0.0,
            offset: Vec2::ZERO,
            second_uv: false,
        }
    }

    /// Sets [`TextureMap::sampler`].
    #[must_use]
    pub fn with_sampler(self, sampler: Sampler) -> Self {
        Self { sampler, ..self }
    }

    /// Sets [`TextureMap::tiling`].
    #[must_use]
    pub fn with_tiling(self, tiling: Vec2) -> Self {
        Self { tiling, ..self }
    }

    /// From a mesh's texture coordinates to the picture's.
    pub fn transform(&self) -> Affine2 {
        // The angle is negated because V points down.
        Affine2::from_scale_angle_translation(self.tiling, -self.rotation, self.offset)
    }
}

impl<T: Into<Handle<Texture>>> From<T> for TextureMap {
    fn from(texture: T) -> Self {
        Self::new(texture)
    }
}

/// How a texture is read between and beyond its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Data)]
#[non_exhaustive]
pub struct Sampler {
    /// The filter from close by.
    pub magnify: Filter,
    /// The filter from afar.
    pub minify: Filter,
    /// The filter between mipmap levels, or `None` to read only the full-size picture.
    pub mipmaps: Option<Filter>,
    /// What lies beyond the left and right edges.
    pub wrap_u: Wrap,
    /// What lies beyond the top and bottom edges.
    pub wrap_v: Wrap,
}

impl Default for Sampler {
    fn default() -> Self {
        Self::LINEAR
    }
}

impl Sampler {
    /// Smooth and repeating.
    pub const LINEAR: Self = Self {
        magnify: Filter::Linear,
        minify: Filter::Linear,
        mipmaps: Some(Filter::Linear),
        wrap_u: Wrap::Repeat,
        wrap_v: Wrap::Repeat,
    };
    /// Square pixels from close by, smooth from afar, and repeating.
    pub const NEAREST: Self = Self { magnify: Filter::Nearest, ..Self::LINEAR };
}

/// How a value between two pixels or mipmap levels is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Data)]
#[non_exhaustive]
pub enum Filter {
    /// Take the closer.
    Nearest,
    /// Blend them.
    Linear,
}

/// What lies beyond a texture's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Data)]
#[non_exhaustive]
pub enum Wrap {
    /// The picture again.
    Repeat,
    /// The picture again, with every other copy mirrored.
    Mirror,
    /// The edge's own pixels.
    Clamp,
}
