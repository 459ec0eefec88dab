//! The asset: samples from a file or from code.

mod encoded;
mod ogg;
mod wav;

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use kira::Frame;
use leveret_assets::{Asset, LoadError, Loading};
use leveret_core::Data;
use leveret_core::reflect::DataError;

pub(crate) use encoded::{Encoded, Reader};

use crate::limits::{MAX_SECONDS, MAX_VOLUME};

const MAX_RATE: u32 = 768_000;
/// Seconds. A longer file is decoded as it plays.
const LONGEST_DECODED: f64 = 10.0;

/// A recording in mono or stereo, from a WAV or Ogg Vorbis file or from code.
///
/// A file of more than ten seconds is streamed: it stays as it was on the disk, and is decoded as it plays.
pub struct Sound {
    format: Format,
    body: Body,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    pub rate: u32,
    pub is_stereo: bool,
    pub frames: usize,
}

enum Body {
    Decoded { frames: Arc<[Frame]>, as_mono: OnceLock<Arc<[Frame]>> },
    Streamed(Arc<Encoded>),
}

/// Where a voice gets its samples.
pub(crate) enum Supply {
    Decoded(Arc<[Frame]>),
    Streamed(Reader),
}

/// A [`Sound`] from code, as a save holds it.
#[derive(Data)]
pub struct Samples {
    /// Samples a second, in each channel.
    rate: u32,
    /// The only channel, or the left one.
    left: Vec<f32>,
    /// The right channel, if there are two.
    right: Vec<f32>,
}

leveret_core::brief_debug!(Samples { rate });

/// Why some samples do not make a [`Sound`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SoundError {
    /// The sample rate.
    #[error("it has {0} samples a second, and a sound has from 1 to {MAX_RATE}")]
    Rate(u32),
    /// The number of channels.
    #[error("it has {0} channels, and a sound has one or two. Export it as mono or stereo")]
    Channels(usize),
    /// There are no samples.
    #[error("it has no samples")]
    Empty,
    /// It lasts more than six hours.
    #[error("it lasts more than six hours")]
    TooLong,
    /// The index of the sample.
    #[error("sample {0} is not a finite number")]
    NotFinite(usize),
}

impl Format {
    fn new(rate: u32, channels: usize, frames: usize) -> Result<Self, SoundError> {
        let format = Self { rate, is_stereo: channels == 2, frames };
        match () {
            () if !(1..=2).contains(&channels) => Err(SoundError::Channels(channels)),
            () if !(1..=MAX_RATE).contains(&rate) => Err(SoundError::Rate(rate)),
            () if frames == 0 => Err(SoundError::Empty),
            () if format.seconds() > MAX_SECONDS.into() => Err(SoundError::TooLong),
            () => Ok(format),
        }
    }

    pub fn seconds(self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }

    /// The frame that plays so many seconds in, unless the sound is over by then.
    pub fn frame_at(self, seconds: f64) -> Option<usize> {
        Some((seconds * f64::from(self.rate)).round() as usize).filter(|&frame| frame < self.frames)
    }
}

impl Sound {
    /// One channel of samples from -1 to 1, at `rate` samples a second.
    ///
    /// # Errors
    /// If there are none, one is not finite, or the rate is not from 1 to 768,000.
    pub fn mono(rate: u32, samples: impl IntoIterator<Item = f32>) -> Result<Self, SoundError> {
        Self::from_frames(rate, 1, samples.into_iter().map(Frame::from_mono).collect())
    }

    /// Pairs of left and right samples.
    ///
    /// # Errors
    /// As for [`Self::mono`].
    pub fn stereo(rate: u32, samples: impl IntoIterator<Item = [f32; 2]>) -> Result<Self, SoundError> {
        Self::from_frames(rate, 2, samples.into_iter().map(|[left, right]| Frame::new(left, right)).collect())
    }

    fn from_frames(rate: u32, channels: usize, frames: Vec<Frame>) -> Result<Self, SoundError> {
        let format = Format::new(rate, channels, frames.len())?;
        match frames.iter().position(|frame| !frame.left.is_finite() || !frame.right.is_finite()) {
            Some(index) => Err(SoundError::NotFinite(index)),
            None => Ok(Self::decoded(format, frames.into_iter().map(tamed).collect())),
        }
    }

    fn decoded(format: Format, frames: Arc<[Frame]>) -> Self {
        Self { format, body: Body::Decoded { frames, as_mono: OnceLock::new() } }
    }

    /// How long it lasts at a pitch of 1.
    pub fn duration(&self) -> Duration {
        Duration::from_secs_f64(self.format.seconds())
    }

    /// Samples a second, in each channel.
    pub fn sample_rate(&self) -> u32 {
        self.format.rate
    }

    /// 1 or 2.
    pub fn channels(&self) -> usize {
        1 + usize::from(self.format.is_stereo)
    }

    /// Whether it is decoded as it plays.
    pub fn is_streamed(&self) -> bool {
        matches!(self.body, Body::Streamed(_))
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn supply(&self, in_mono: bool) -> Supply {
        let mixes_down = in_mono && self.format.is_stereo;
        match &self.body {
            Body::Decoded { frames, as_mono } if mixes_down => {
                Supply::Decoded(as_mono.get_or_init(|| frames.iter().map(|frame| frame.as_mono()).collect()).clone())
            }
            Body::Decoded { frames, .. } => Supply::Decoded(frames.clone()),
            Body::Streamed(encoded) => Supply::Streamed(Reader::new(encoded.clone(), mixes_down)),
        }
    }
}

/// Keeps one wild sample from filling the whole mix with infinities.
fn tamed(frame: Frame) -> Frame {
    let tame = |sample: f32| if sample.is_finite() { sample.clamp(-MAX_VOLUME, MAX_VOLUME) } else { 0.0 };
    Frame::new(tame(frame.left), tame(frame.right))
}

impl Asset for Sound {
    type Content = Samples;

    const EXTENSIONS: &'static [&'static str] = &["wav", "ogg", "oga"];

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        if let Some(label) = cx.label() {
            return Err(cx.error(format_args!("a Sound is a whole file, so leave out `#{label}`")));
        }
        let (format, encoded) =
            Encoded::open(cx.bytes(cx.path())?, |warning| cx.warn(warning)).map_err(|fault| cx.error(fault))?;
        if format.seconds() > LONGEST_DECODED {
            return Ok(Self { format, body: Body::Streamed(Arc::new(encoded)) });
        }
        let (mut reader, mut frames) = (Reader::new(Arc::new(encoded), false), Vec::with_capacity(format.frames));
        while frames.len() < format.frames {
            frames.append(&mut reader.read(frames.len()).map_err(|fault| cx.error(fault))?);
        }
        Ok(Self::decoded(format, frames.into()))
    }

    fn to_content(&self) -> Option<Samples> {
        let Body::Decoded { frames, .. } = &self.body else { return None };
        let right = frames.iter().filter(|_| self.format.is_stereo).map(|frame| frame.right).collect();
        Some(Samples { rate: self.format.rate, left: frames.iter().map(|frame| frame.left).collect(), right })
    }

    fn from_content(Samples { rate, left, right }: Samples) -> Result<Self, DataError> {
        let sound = match right.len() {
            0 => Self::mono(rate, left),
            count if count == left.len() => Self::stereo(rate, left.into_iter().zip(right).map(Into::into)),
            _ => return Err(DataError::new("its `left` and `right` are not of one length")),
        };
        sound.map_err(DataError::new)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sound({:?}, {} x {} Hz)", self.duration(), self.channels(), self.sample_rate())
    }
}
