//! Feeding kira's streaming thread from a file that stays encoded.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use kira::Frame;
use kira::sound::streaming::Decoder;

use crate::sound::{Format, Reader};

/// kira queues 16,384 frames and a read gives up to 4,096, so its thread always gets this far ahead.
const LEAD: usize = 8192;
/// What stands in for a packet that cannot be decoded.
const GAP: usize = 64;

/// A sound from some frame on. A loop is unrolled, so to kira it is one endless sound with no seam.
pub(super) struct Stream {
    reader: Reader,
    format: Format,
    next: usize,
    loop_start: Option<usize>,
    given: usize,
    queued: Queued,
}

/// How many frames kira has queued, played or not.
#[derive(Clone, Default)]
pub(super) struct Queued(Arc<AtomicUsize>);

impl Queued {
    pub fn wait_beyond(&self, played: usize) {
        while self.0.load(Ordering::SeqCst) < played.saturating_add(LEAD) {
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}

impl Stream {
    pub fn new(reader: Reader, format: Format, start: usize, loop_start: Option<usize>) -> (Self, Queued) {
        let queued = Queued::default();
        (Self { reader, format, next: start, loop_start, given: 0, queued: queued.clone() }, queued)
    }
}

impl Decoder for Stream {
    type Error = Infallible;

    fn sample_rate(&self) -> u32 {
        self.format.rate
    }

    fn num_frames(&self) -> usize {
        if self.loop_start.is_some() { usize::MAX / 2 } else { self.given + self.format.frames - self.next }
    }

    fn decode(&mut self) -> Result<Vec<Frame>, Infallible> {
        // kira asks for more only when it has queued all that it was given.
        self.queued.0.store(self.given, Ordering::SeqCst);
        if self.next == self.format.frames {
            self.next = self.loop_start.unwrap_or(0);
        }
        let gap = GAP.min(self.format.frames - self.next);
        let frames = self.reader.read(self.next).unwrap_or_else(|_| vec![Frame::ZERO; gap]);
        self.next += frames.len();
        self.given += frames.len();
        Ok(frames)
    }

    /// kira seeks only to the start, before it has read anything.
    fn seek(&mut self, _frame: usize) -> Result<usize, Infallible> {
        Ok(self.given)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.queued.0.store(usize::MAX, Ordering::SeqCst);
    }
}
