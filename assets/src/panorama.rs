//! Pictures of everything around a point.

use std::f32::consts::{PI, TAU};
use std::fmt;

use half::f16;
use image::codecs::hdr::HdrDecoder;
use image::{DynamicImage, ImageDecoder};
use leveret_core::Data;
use leveret_core::math::{UVec2, Vec3};
use leveret_core::reflect::DataError;

use crate::error::{At, Fault, refuse};
use crate::handle::fingerprint;
use crate::texture::MAX_SIDE;
use crate::{Asset, Color, LoadError, Loading, Texture};

/// Radiance's runs hold at most 127 pixels in 8 bytes.
const MAX_PIXELS_PER_BYTE: u64 = 16;

/// The light that arrives from every direction, as an equirectangular picture: +Y along its top, -Z at its centre and
/// +X to the right of that. It comes from a Radiance `.hdr` file, a PNG or a JPEG.
#[derive(Clone, PartialEq, Eq)]
pub struct Panorama {
    size: UVec2,
    pixels: Vec<[u16; 4]>,
}

impl Panorama {
    /// One that is `height` pixels high, from 1 to 8,192, and twice as wide, with the `light` from each direction.
    pub fn from_fn(height: u32, mut light: impl FnMut(Vec3) -> Color) -> Self {
        let size = UVec2::new(2, 1) * height.clamp(1, MAX_SIDE / 2);
        let pixel = |index: u32| {
            let turn = (((index % size.x) as f32 + 0.5) / size.x as f32 - 0.5) * TAU;
            let (level, up) = (((index / size.x) as f32 + 0.5) / size.y as f32 * PI).sin_cos();
            let Color { r, g, b, .. } = light(Vec3::new(turn.sin() * level, up, -turn.cos() * level));
            halves([r, g, b])
        };
        Self { size, pixels: (0..size.element_product()).map(pixel).collect() }
    }

    /// Width and height in pixels, neither of them 0.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Rows from the top, of linear red, green, blue and 1 as the bits of half floats. All are finite and none negative.
    #[doc(hidden)]
    pub fn half_floats(&self) -> &[[u16; 4]] {
        &self.pixels
    }

    fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        if bytes.starts_with(b"#?") {
            return Self::decode_radiance(bytes);
        }
        if image::guess_format(bytes).ok().is_none_or(|format| !format.reading_enabled()) {
            refuse!("it is not a Radiance HDR, PNG or JPEG image");
        }
        let texture = Texture::decode(bytes)?;
        let linear = Vec::from_iter((0..256).map(|byte| halves([Color::hex(byte).b; 3])));
        let pixel = |&[r, g, b, _]: &[u8; 4]| [r, g, b, u8::MAX].map(|byte| linear[usize::from(byte)][0]);
        Ok(Self { size: texture.size(), pixels: texture.pixels().as_chunks().0.iter().map(pixel).collect() })
    }

    fn decode_radiance(bytes: &[u8]) -> Result<Self, Fault> {
        // Writers sign with their own name after the `#?`, and the decoder takes only one.
        let unsigned = bytes.iter().position(|&byte| byte == b'\n').map_or(&[][..], |end| &bytes[end..]);
        let decoder = HdrDecoder::new(std::io::Read::chain(&b"#?RADIANCE"[..], unsigned)).at("broken HDR")?;
        let (width, height) = decoder.dimensions();
        if width.min(height) == 0 || width > MAX_SIDE || height > MAX_SIDE / 2 {
            refuse!("it is {width}x{height} pixels, and must be from 1x1 to {MAX_SIDE}x{}", MAX_SIDE / 2);
        }
        if u64::from(width * height) > bytes.len() as u64 * MAX_PIXELS_PER_BYTE {
            refuse!("broken HDR: {} bytes cannot hold {width}x{height} pixels", bytes.len());
        }
        let image = DynamicImage::from_decoder(decoder).at("broken HDR")?.into_rgb32f();
        Ok(Self { size: UVec2::new(width, height), pixels: image.as_chunks().0.iter().copied().map(halves).collect() })
    }
}

fn halves([r, g, b]: [f32; 3]) -> [u16; 4] {
    [r, g, b, 1.0].map(|light| if light > 0.0 { f16::from_f32(light.min(f16::MAX.into())).to_bits() } else { 0 })
}

impl fmt::Debug for Panorama {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Panorama({}x{})", self.size.x, self.size.y)
    }
}

/// A panorama that is written in place.
#[derive(Data)]
pub struct Lights {
    width: u32,
    /// Linear red, green and blue for each pixel, in rows from the top.
    rgb: Vec<[f32; 3]>,
}

leveret_core::brief_debug!(Lights { width });

impl Asset for Panorama {
    type Content = Lights;

    const EXTENSIONS: &'static [&'static str] = &["hdr"];

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        if let Some(label) = cx.label() {
            return Err(cx.error(format_args!("a Panorama is a whole file, so leave out `#{label}`")));
        }
        Self::decode(&cx.bytes(cx.path())?).map_err(|fault| cx.error(fault))
    }

    fn to_content(&self) -> Option<Lights> {
        let rgb = self.pixels.iter().map(|&[r, g, b, _]| [r, g, b].map(|bits| f16::from_bits(bits).into()));
        Some(Lights { width: self.size.x, rgb: rgb.collect() })
    }

    fn from_content(Lights { width, rgb }: Lights) -> Result<Self, DataError> {
        if rgb.is_empty() || !rgb.len().is_multiple_of(width as usize) {
            return Err(DataError::new(format_args!(
                "a panorama needs whole rows of {width} pixels, but there are {}",
                rgb.len()
            )));
        }
        let size = UVec2::new(width, (rgb.len() / width as usize) as u32);
        Ok(Self { size, pixels: rgb.into_iter().map(halves).collect() })
    }

    fn fingerprint(&self) -> u64 {
        fingerprint(&[&self.size.x.to_le_bytes(), bytemuck::cast_slice(&self.pixels)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pixels of (1, 0.5, 0) and (2^20, 0, 0).
    const PIXELS: [u8; 8] = [128, 64, 0, 129, 128, 0, 0, 149];

    fn radiance(signature: &str, size: &str, pixels: &[u8]) -> Result<Panorama, String> {
        let header = format!("{signature}\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n{size}\n");
        Panorama::decode(&[header.as_bytes(), pixels].concat()).map_err(|fault| fault.to_string())
    }

    #[test]
    fn radiance_files_of_any_signature_keep_light_above_1_up_to_the_largest_half_float() {
        for signature in ["#?RADIANCE", "#?RGBE"] {
            let panorama = radiance(signature, "-Y 1 +X 2", &PIXELS).unwrap();
            let content = panorama.to_content().unwrap();
            assert_eq!(content.rgb, [[1.0, 0.5, 0.0], [65504.0, 0.0, 0.0]]);
            assert_eq!(Panorama::from_content(content), Ok(panorama));
        }
    }

    #[test]
    fn broken_files_are_refused_before_their_size_is_believed() {
        for (size, pixels, cause) in [
            ("-Y 1 +X 2", &PIXELS[..6], "broken HDR"),
            ("-Y 8000 +X 16000", &PIXELS, "cannot hold 16000x8000"),
            ("-Y 1 +X 20000", &PIXELS, "to 16384x8192"),
            ("-Y 0 +X 0", &[], "from 1x1"),
            ("two by one", &PIXELS, "broken HDR"),
        ] {
            let error = radiance("#?RADIANCE", size, pixels).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
        let error = Panorama::decode(b"v/1\x01 is how OpenEXR starts").unwrap_err().to_string();
        assert!(error.contains("not a Radiance HDR"), "{error}");
        assert!(Panorama::from_content(Lights { width: 0, rgb: vec![[0.0; 3]] }).is_err());
    }

    #[test]
    fn a_png_is_decoded_from_srgb() {
        let file = tempfile::NamedTempFile::new().unwrap();
        Texture::from_fn(2, 1, |_, _| [188, 255, 0, 7]).save_png(file.path()).unwrap();
        let [r, g, b] = Panorama::decode(&std::fs::read(file).unwrap()).unwrap().to_content().unwrap().rgb[1];
        assert!((r - 0.503).abs() < 1e-3 && (g, b) == (1.0, 0.0), "{r} {g} {b}");
    }
}
