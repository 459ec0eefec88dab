use std::io::Cursor;
use std::path::Path;
use std::{fmt, fs};

use image::codecs::png::PngEncoder;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader};
use leveret_core::Data;
use leveret_core::math::UVec2;
use leveret_core::reflect::DataError;

use crate::error::{At, Fault, refuse};
use crate::handle::fingerprint;
use crate::{Asset, LoadError, Loading, TextureError, WriteError, file};

pub(crate) const MAX_SIDE: u32 = 16_384;
/// A one-bit PNG at deflate's best ratio of 1032 to 1 holds 8,256.
const MAX_PIXELS_PER_BYTE: u64 = 10_000;

/// A picture: rows from the top, of 8-bit sRGB red, green and blue and linear alpha.
#[derive(Clone, PartialEq, Eq)]
pub struct Texture {
    size: UVec2,
    pixels: Vec<u8>,
}

impl Texture {
    /// A texture from four bytes for each pixel.
    ///
    /// # Errors
    /// If a side is 0 or there is another number of bytes.
    pub fn new(width: u32, height: u32, pixels: Vec<u8>) -> Result<Self, TextureError> {
        if pixels.is_empty() || u128::from(width) * u128::from(height) * 4 != pixels.len() as u128 {
            return Err(TextureError { width, height, bytes: pixels.len() });
        }
        Ok(Self { size: UVec2::new(width, height), pixels })
    }

    /// A texture with `pixel(x, y)` at each place. A side of 0 counts as 1.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let size = UVec2::new(width, height).max(UVec2::ONE);
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y)));
        Self { size, pixels: places.flat_map(|(x, y)| pixel(x, y)).collect() }
    }

    /// Reads a PNG or JPEG file.
    ///
    /// # Errors
    /// If the file is missing or broken, or a side is longer than 16,384 pixels.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        file::read(path).and_then(|bytes| Self::decode(&bytes)).map_err(|fault| fault.in_file(path))
    }

    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        let image = decode_image(bytes)?.into_rgba8();
        Self::new(image.width(), image.height(), image.into_raw()).at("broken image")
    }

    /// Writes a PNG file, whatever the path's extension.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), WriteError> {
        let path = path.as_ref();
        let failed = |cause: &dyn fmt::Display| WriteError { path: path.to_owned(), cause: cause.to_string() };
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(&self.pixels, self.size.x, self.size.y, ExtendedColorType::Rgba8)
            .map_err(|error| failed(&error))?;
        fs::write(path, png).map_err(|error| failed(&error))
    }

    /// Width and height in pixels, neither of them 0.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Four bytes for each pixel.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The pixel `x` from the left and `y` from the top.
    ///
    /// # Panics
    /// If that is outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.size.x && y < self.size.y, "pixel ({x}, {y}) is outside {self:?}");
        self.pixels.as_chunks().0[y as usize * self.size.x as usize + x as usize]
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({}x{})", self.size.x, self.size.y)
    }
}

/// A texture that is written in place.
#[derive(Data)]
pub struct Pixels {
    width: u32,
    height: u32,
    /// Red, green, blue and alpha for each pixel, in rows from the top.
    rgba: Vec<u8>,
}

leveret_core::brief_debug!(Pixels { width, height });

impl Asset for Texture {
    type Content = Pixels;

    const EXTENSIONS: &'static [&'static str] = &["png", "jpg", "jpeg"];

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        if let Some(label) = cx.label() {
            return Err(cx.error(format_args!("a Texture is a whole file, so leave out `#{label}`")));
        }
        Self::decode(&cx.bytes(cx.path())?).map_err(|fault| cx.error(fault))
    }

    fn to_content(&self) -> Option<Pixels> {
        Some(Pixels { width: self.size.x, height: self.size.y, rgba: self.pixels.clone() })
    }

    fn from_content(Pixels { width, height, rgba }: Pixels) -> Result<Self, DataError> {
        Self::new(width, height, rgba).map_err(DataError::new)
    }

    fn fingerprint(&self) -> u64 {
        fingerprint(&[&self.size.x.to_le_bytes(), &self.pixels])
    }
}

pub(crate) fn decode_image(bytes: &[u8]) -> Result<DynamicImage, Fault> {
    let (format, broken) = match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => (ImageFormat::Png, "broken PNG"),
        Ok(ImageFormat::Jpeg) => (ImageFormat::Jpeg, "broken JPEG"),
        _ => refuse!("it is neither a PNG nor a JPEG image"),
    };
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().at(broken)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_SIDE {
        refuse!("it is {width}x{height} pixels, and the limit is {MAX_SIDE} a side");
    }
    if u64::from(width * height) > bytes.len() as u64 * MAX_PIXELS_PER_BYTE {
        refuse!("{broken}: {} bytes cannot hold {width}x{height} pixels", bytes.len());
    }
    DynamicImage::from_decoder(decoder).at(broken)
}
