use bytemuck::cast_slice;
use leveret_core::math::{Affine2, Vec2};

use crate::handle::fingerprint;
use crate::{Asset, Color, Handle, Texture};

/// How a surface looks, in the metallic-roughness terms of glTF.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Multiplied by the texture, the vertex colours and the entity's [`Tint`](crate::Tint).
    pub base_color: Color,
    /// Varies the base colour over the surface.
    pub base_color_texture: Option<TextureMap>,
    /// 0 for paint, plastic or stone, and 1 for bare metal.
    pub metallic: f32,
    /// 0 for polished and 1 for matt.
    pub roughness: f32,
    /// Light that the surface gives off, which lights nothing else.
    pub emissive: Color,
    /// What the base colour's alpha means.
    pub alpha_mode: AlphaMode,
    /// Whether the backs of triangles are drawn too.
    pub double_sided: bool,
    /// Whether the base colour is shown as it is, whatever the light.
    pub unlit: bool,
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
            emissive: Color::BLACK,
            alpha_mode: AlphaMode::Opaque,
            double_sided: false,
            unlit: false,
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
}

impl Asset for Material {
    type Content = ();

    fn fingerprint(&self) -> u64 {
        // No `..`, so that a new field cannot be forgotten.
        let Self { base_color, base_color_texture, metallic, roughness, emissive, alpha_mode, double_sided, unlit } =
            self;
        let cutoff = match alpha_mode {
            AlphaMode::Opaque => None,
            AlphaMode::Mask { cutoff } => Some(*cutoff),
        };
        fingerprint(&[
            cast_slice(&[base_color.to_array(), emissive.to_array()]),
            cast_slice(base_color_texture.as_ref().map(TextureMap::fingerprint).as_slice()),
            cast_slice(&[*metallic, *roughness]),
            cast_slice(cutoff.as_slice()),
            cast_slice(&[*double_sided, *unlit]),
        ])
    }
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AlphaMode {
    /// Nothing.
    Opaque,
    /// Holes, as between the leaves of a branch.
    Mask {
        /// Where alpha is less than this, nothing is drawn and no shadow is cast.
        cutoff: f32,
    },
}

/// A texture and the way it is laid on a surface.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextureMap {
    /// The picture.
    pub texture: Handle<Texture>,
    /// How it is filtered and repeated.
    pub sampler: Sampler,
    /// Applied to a mesh's texture coordinates.
    pub transform: Affine2,
}

impl TextureMap {
    /// Smooth, repeating and untransformed.
    pub fn new(texture: impl Into<Handle<Texture>>) -> Self {
        Self { texture: texture.into(), sampler: Sampler::LINEAR, transform: Affine2::IDENTITY }
    }

    /// Sets [`TextureMap::sampler`].
    #[must_use]
    pub fn with_sampler(self, sampler: Sampler) -> Self {
        Self { sampler, ..self }
    }

    /// Sets [`TextureMap::transform`] to repeat the picture so many times across and down.
    #[must_use]
    pub fn with_tiling(self, repeats: Vec2) -> Self {
        Self { transform: Affine2::from_scale(repeats), ..self }
    }

    fn fingerprint(&self) -> u64 {
        let Sampler { magnify, minify, mipmaps, wrap_u, wrap_v } = self.sampler;
        let mipmaps = mipmaps.map_or(u8::MAX, |filter| filter as u8);
        fingerprint(&[
            &self.texture.fingerprint().to_le_bytes(),
            &[magnify as u8, minify as u8, mipmaps, wrap_u as u8, wrap_v as u8],
            cast_slice(&self.transform.to_cols_array()),
        ])
    }
}

impl<T: Into<Handle<Texture>>> From<T> for TextureMap {
    fn from(texture: T) -> Self {
        Self::new(texture)
    }
}

/// How a texture is read between and beyond its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// Take the closer.
    Nearest,
    /// Blend them.
    Linear,
}

/// What lies beyond a texture's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The picture again.
    Repeat,
    /// The picture again, with every other copy mirrored.
    Mirror,
    /// The edge's own pixels.
    Clamp,
}
