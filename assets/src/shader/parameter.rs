//! The values that a game gives its shaders.

use leveret_core::Data;
use leveret_core::math::{Vec2, Vec3, Vec4};
use leveret_core::reflect::DataError;

use crate::{Color, Handle, Sampler, Texture};

/// The value of something that a [`Shader`](crate::Shader) declares.
///
/// A file writes it as `true`, a number, a list of two to four, `"#rrggbb"` or a texture's path.
#[derive(Clone, Debug, PartialEq, Data)]
#[data(from(bool, f32, Vec<f32>, Handle<Texture>, String))]
#[non_exhaustive]
pub enum ShaderParameter {
    /// For an `f32`, or if it is whole for an `i32` or a `u32`.
    Number(f32),
    /// For a `bool`.
    Bool(bool),
    /// For a `vec2f`.
    Vec2(Vec2),
    /// For a `vec3f`.
    Vec3(Vec3),
    /// For a `vec4f`.
    Vec4(Vec4),
    /// For a `vec4f`, or without its alpha for a `vec3f`.
    Color(Color),
    /// For a `texture_2d<f32>`.
    Texture {
        /// The picture.
        texture: Handle<Texture>,
        /// What the shader gets for the sampler that is named after the texture.
        sampler: Sampler,
    },
}

macro_rules! conversions {
    ($($from:ty => $convert:expr;)*) => {$(
        impl From<$from> for ShaderParameter {
            fn from(value: $from) -> Self {
                $convert(value)
            }
        }
    )*};
}

conversions! {
    f32 => Self::Number;
    i32 => |whole| Self::Number(whole as f32);
    u32 => |whole| Self::Number(whole as f32);
    bool => Self::Bool;
    Vec2 => Self::Vec2;
    Vec3 => Self::Vec3;
    Vec4 => Self::Vec4;
    Color => Self::Color;
    Handle<Texture> => |texture| Self::Texture { texture, sampler: Sampler::LINEAR };
    Texture => |texture| Self::from(Handle::new(texture));
}

/// Makes a vector of two to four numbers.
impl TryFrom<Vec<f32>> for ShaderParameter {
    type Error = DataError;

    fn try_from(numbers: Vec<f32>) -> Result<Self, DataError> {
        match numbers.len() {
            2 => Ok(Vec2::from_slice(&numbers).into()),
            3 => Ok(Vec3::from_slice(&numbers).into()),
            4 => Ok(Vec4::from_slice(&numbers).into()),
            count => Err(DataError::new(format_args!("a vector has 2 to 4 numbers, but this has {count}"))),
        }
    }
}

/// Reads a colour: `#rrggbb` or `#rrggbbaa`, in sRGB.
impl TryFrom<String> for ShaderParameter {
    type Error = DataError;

    fn try_from(text: String) -> Result<Self, DataError> {
        text.try_into().map(Self::Color)
    }
}
