use std::ops::Mul;

use leveret_core::math::Vec4;
use leveret_core::prelude::*;
use leveret_core::reflect::DataError;

/// A colour in linear light, with straight alpha.
///
/// A file may write it as a colour picker shows it, `"#rrggbb"` or `"#rrggbbaa"` in quotes, or as amounts of
/// light, `[r, g, b]` or `[r, g, b, a]`.
#[derive(Clone, Copy, Debug, PartialEq, Data)]
#[data(from(String, [f32; 3], [f32; 4]))]
pub struct Color {
    /// Red.
    #[data(positive_or_zero)]
    pub r: f32,
    /// Green.
    #[data(positive_or_zero)]
    pub g: f32,
    /// Blue.
    #[data(positive_or_zero)]
    pub b: f32,
    /// Opacity, from 0 to 1.
    #[data(range(0.0, 1.0))]
    pub a: f32,
}

impl Color {
    /// Opaque white, which changes nothing that it multiplies.
    pub const WHITE: Self = Self::linear(1.0, 1.0, 1.0);
    /// Opaque black.
    pub const BLACK: Self = Self::linear(0.0, 0.0, 0.0);

    /// An opaque colour from amounts of light.
    pub const fn linear(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// An opaque colour from sRGB values of 0 to 1, as a colour picker shows them.
    pub fn srgb(r: f32, g: f32, b: f32) -> Self {
        let decode = |value: f32| {
            if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
        };
        Self::linear(decode(r), decode(g), decode(b))
    }

    /// An opaque colour from sRGB written as `0xRRGGBB`.
    pub fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
        Self::srgb(r, g, b)
    }

    /// The same colour with another opacity.
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// This colour when `t` is 0 and `other` when it is 1.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Vec4::from(self.to_array()).lerp(other.to_array().into(), t).to_array().into()
    }

    /// Red, green, blue and alpha.
    pub const fn to_array(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a]
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl From<[f32; 4]> for Color {
    fn from([r, g, b, a]: [f32; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<[f32; 3]> for Color {
    fn from([r, g, b]: [f32; 3]) -> Self {
        Self::linear(r, g, b)
    }
}

/// Reads `#rrggbb` or `#rrggbbaa`, in sRGB.
impl TryFrom<String> for Color {
    type Error = DataError;

    fn try_from(text: String) -> Result<Self, DataError> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok(Self::hex(rgb)),
            Some((8, Ok(rgba))) => Ok(Self::hex(rgba >> 8).with_alpha(f32::from(rgba as u8) / 255.0)),
            _ => Err(DataError::new(format_args!("{text:?} is not a colour; write \"#rrggbb\" or \"#rrggbbaa\""))),
        }
    }
}

/// Scales the light and keeps the opacity.
impl Mul<f32> for Color {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { r: self.r * factor, g: self.g * factor, b: self.b * factor, a: self.a }
    }
}
