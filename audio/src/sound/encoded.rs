//! A file that has been checked and indexed, and reading it from any frame.

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use kira::Frame;

use super::ogg::{Cursor, Vorbis};
use super::wav::Wav;
use super::{Format, tamed};

/// What is wrong with a file.
pub(super) type Fault = Box<dyn Error>;

const UNDECODABLE: &str = "its Vorbis data is damaged beyond decoding";

pub(crate) enum Encoded {
    Wav(Wav),
    Vorbis(Vorbis),
}

impl Encoded {
    /// The content decides the format, whatever the file's name.
    pub(super) fn open(bytes: Vec<u8>, warn: impl Fn(&str)) -> Result<(Format, Self), Fault> {
        let other = match bytes.as_slice() {
            [b'R', b'I', b'F', b'F', ..] => return Wav::open(bytes).map(|(format, wav)| (format, Self::Wav(wav))),
            [b'O', b'g', b'g', b'S', ..] => {
                let (format, vorbis) = contain(|| Vorbis::open(bytes, warn)).ok_or(UNDECODABLE)??;
                return Ok((format, Self::Vorbis(vorbis)));
            }
            [] => return Err("the file is empty".into()),
            [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => "an MP3 file",
            [b'f', b'L', b'a', b'C', ..] => "a FLAC file",
            [b'F', b'O', b'R', b'M', ..] => "an AIFF file",
            [b'R', b'F', b'6', b'4', ..] => "an RF64 file",
            [b'R', b'I', b'F', b'X', ..] => "a big-endian WAV file",
            _ => "of no known format",
        };
        Err(format!("it is {other}. Export it as WAV or Ogg Vorbis").into())
    }
}

pub(crate) struct Reader {
    encoded: Arc<Encoded>,
    mixes_down: bool,
    cursor: Option<Cursor>,
    is_broken: bool,
}

impl Reader {
    pub(super) fn new(encoded: Arc<Encoded>, mixes_down: bool) -> Self {
        Self { encoded, mixes_down, cursor: None, is_broken: false }
    }

    /// From 1 to 4,096 frames, starting at one that the sound has and stopping at its end.
    pub(crate) fn read(&mut self, from: usize) -> Result<Vec<Frame>, Fault> {
        let mut frames = match &*self.encoded {
            Encoded::Wav(wav) => wav.read(from),
            Encoded::Vorbis(_) if self.is_broken => return Err(UNDECODABLE.into()),
            Encoded::Vorbis(vorbis) => {
                let read = contain(|| vorbis.read(from, &mut self.cursor));
                self.is_broken = read.is_none();
                read.ok_or(UNDECODABLE)??
            }
        };
        for frame in &mut frames {
            *frame = if self.mixes_down { tamed(*frame).as_mono() } else { tamed(*frame) };
        }
        Ok(frames)
    }
}

/// The decoder has assertions that nonsense can reach, if it is in pages whose checksums are right.
fn contain<T>(decode: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(decode)).ok()
}
