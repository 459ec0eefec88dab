//! The images behind the graph's transient ones. Frames in flight share them, ordered by barriers.

use std::rc::Rc;

use ash::vk;

use crate::error::Result;
use crate::gpu::{Device, Image, ImageShape};

/// An image is kept this long without use, so that a light which blinks allocates nothing.
const IDLE_FRAMES: u32 = 60;

#[derive(Default)]
pub(crate) struct Transients {
    entries: Vec<Entry>,
    has_grown: bool,
}

struct Entry {
    image: Rc<Image>,
    /// The first step of this frame in which it is free. 0 if the frame has not used it.
    free_from: usize,
    idle_frames: u32,
}

impl Transients {
    /// An image for these steps alone. Calls come in the order of their first steps.
    pub(super) fn lend(
        &mut self,
        device: &Rc<Device>,
        shape: ImageShape,
        usage: vk::ImageUsageFlags,
        (first, last): (usize, usize),
    ) -> Result<Rc<Image>> {
        let fits = |entry: &Entry| entry.free_from <= first && (entry.image.shape, entry.image.usage) == (shape, usage);
        let entry = match self.entries.iter().position(fits) {
            Some(found) => &mut self.entries[found],
            None => {
                self.has_grown = true;
                self.entries.push_mut(Entry { image: Image::new(device, shape, usage)?, free_from: 0, idle_frames: 0 })
            }
        };
        entry.free_from = last + 1;
        Ok(Rc::clone(&entry.image))
    }

    /// A frame that needed new images, as each does while a window is resized, lets go of all that it did not use.
    pub(super) fn end_frame(&mut self) {
        let patience = if std::mem::take(&mut self.has_grown) { 0 } else { IDLE_FRAMES };
        self.entries.retain_mut(|entry| {
            entry.idle_frames = if std::mem::take(&mut entry.free_from) == 0 { entry.idle_frames + 1 } else { 0 };
            entry.idle_frames <= patience
        });
    }
}
