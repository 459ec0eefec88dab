//! WAV files, read in place. Recorders often leave the sizes in a header unfinished, so only those that matter are trusted.

use std::ops::Range;

use kira::Frame;

use super::Format;
use super::encoded::Fault;

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xfffe;
/// A program that writes to a pipe cannot go back to give the size, and leaves one of about 2 or 4 GiB.
const UNKNOWN_SIZE: usize = 0x7000_0000;
const FRAMES_A_READ: usize = 2048;

pub(crate) struct Wav {
    bytes: Vec<u8>,
    data: Range<usize>,
    /// Bytes in a sample, and in a frame.
    width: usize,
    stride: usize,
    is_float: bool,
}

impl Wav {
    pub(super) fn open(bytes: Vec<u8>) -> Result<(Format, Self), Fault> {
        if bytes.get(8..12).is_some_and(|form| form != b"WAVE") {
            return Err("it is a RIFF file, but not a WAV one".into());
        }
        let header = &bytes[chunk(&bytes, "fmt ")?];
        let word = |at| field(header, at).map(u16::from_le_bytes).ok_or("its `fmt ` chunk is too short");
        let encoding = if word(0)? == EXTENSIBLE { word(24)? } else { word(0)? };
        let rate = u32::from(word(4)?) | u32::from(word(6)?) << 16;
        let (channels, bits) = (usize::from(word(2)?), word(14)?);
        if !matches!((encoding, bits), (PCM, 1..=32) | (FLOAT, 32 | 64)) {
            let found = match encoding {
                PCM | FLOAT => format!("{bits} bits wide"),
                2 | 0x11 => "compressed as ADPCM".into(),
                6 => "compressed as A-law".into(),
                7 => "compressed as mu-law".into(),
                0x55 => "compressed as MP3".into(),
                other => format!("compressed in format {other:#x}"),
            };
            return Err(format!("its samples are {found}. Export it as PCM of 8 to 32 bits, or as float").into());
        }

        // Samples may be padded beyond their bits, as 24 are to four bytes. The frame's size tells.
        let (least, padded) = (usize::from(bits.div_ceil(8)), usize::from(word(12)?) / channels.max(1));
        let width = if encoding == PCM && (least..=4).contains(&padded) { padded } else { least };
        let (data, stride) = (chunk(&bytes, "data")?, width * channels.max(1));
        let format = Format::new(rate, channels, data.len() / stride)?;
        Ok((format, Self { bytes, data, width, stride, is_float: encoding == FLOAT }))
    }

    pub(super) fn read(&self, from: usize) -> Vec<Frame> {
        let frames = self.bytes[self.data.clone()].chunks_exact(self.stride).skip(from).take(FRAMES_A_READ);
        let last = self.stride - self.width;
        frames.map(|frame| Frame::new(self.sample(&frame[..self.width]), self.sample(&frame[last..]))).collect()
    }

    fn sample(&self, bytes: &[u8]) -> f32 {
        let mut wide = [0; 8];
        wide[8 - bytes.len()..].copy_from_slice(bytes);
        let bits = u64::from_le_bytes(wide);
        match (self.is_float, bytes) {
            (false, [unsigned]) => f32::from(*unsigned) / 128.0 - 1.0,
            (false, _) => bits.cast_signed() as f32 / -(i64::MIN as f32),
            (true, [_, _, _, _]) => f32::from_bits((bits >> 32) as u32),
            (true, _) => f64::from_bits(bits) as f32,
        }
    }
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

/// Where the content of the first chunk of this name is.
fn chunk(bytes: &[u8], name: &str) -> Result<Range<usize>, Fault> {
    let mut at = 12;
    while let Some(size) = field(bytes, at + 4) {
        let (start, size) = (at + 8, u32::from_le_bytes(size) as usize);
        let (is_wanted, left) = (&bytes[at..at + 4] == name.as_bytes(), bytes.len() - start);
        match () {
            () if is_wanted && name == "data" && size >= UNKNOWN_SIZE => return Ok(start..bytes.len()),
            () if size > left => {
                return Err(format!("it is cut short: the chunk at byte {at} has {left} of its {size} bytes").into());
            }
            () if is_wanted => return Ok(start..start + size),
            () => at = start + size,
        }
        // A chunk of odd size should be followed by a zero, which some programs leave out.
        at += usize::from(size % 2 == 1 && !bytes.get(at).is_some_and(u8::is_ascii_graphic));
    }
    Err(format!("it is cut short or damaged: it has no `{name}` chunk").into())
}
