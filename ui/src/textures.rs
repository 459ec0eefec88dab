//! egui's own textures, and how a renderer's copies differ from them.
//!
//! egui tells of each change once, but a frame may not be drawn. So changes are made to a copy here, and a renderer
//! gets one update for each texture, however many frames it missed.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::epaint::ImageDelta;
use egui::{ColorImage, ImageData, TextureId, TextureOptions, TexturesDelta};
use leveret_core::math::USizeVec2;

#[derive(Default)]
pub(crate) struct Textures {
    live: BTreeMap<TextureId, Mirror>,
    /// Freed in the latest pass, whose shapes may still use them.
    dying: Vec<TextureId>,
    /// Gone, though the renderer still has them.
    freed: Vec<TextureId>,
}

struct Mirror {
    image: Arc<ColorImage>,
    options: TextureOptions,
    unsent: Unsent,
    was_sent: bool,
}

#[derive(Clone, Copy)]
enum Unsent {
    Nothing,
    Region { start: USizeVec2, end: USizeVec2 },
    Whole,
}

impl Textures {
    pub fn begin_pass(&mut self) {
        let was_sent = |id: &TextureId| self.live.remove(id).is_some_and(|mirror| mirror.was_sent);
        self.freed.extend(self.dying.drain(..).filter(was_sent));
    }

    pub fn apply(&mut self, mut delta: TexturesDelta) {
        for (id, changes) in delta.set.drain() {
            for ImageDelta { image: ImageData::Color(image), options, pos } in changes {
                match (pos, self.live.get_mut(&id)) {
                    (Some(start), Some(mirror)) => mirror.patch(start.into(), &image),
                    (Some(_), None) => {}
                    (None, old) => {
                        let was_sent = old.is_some_and(|old| old.was_sent);
                        self.live.insert(id, Mirror { image, options, unsent: Unsent::Whole, was_sent });
                    }
                }
            }
        }
        self.dying.extend(delta.free.drain());
    }

    pub fn changes(&self) -> TexturesDelta {
        let mut delta = TexturesDelta::default();
        for (&id, Mirror { image, options, unsent, .. }) in &self.live {
            match *unsent {
                Unsent::Nothing => {}
                Unsent::Whole => delta.push(id, ImageDelta::full(ImageData::Color(Arc::clone(image)), *options)),
                Unsent::Region { start, end } => {
                    let region = image.region_by_pixels(start.into(), (end - start).into());
                    delta.push(id, ImageDelta::partial(start.into(), region, *options));
                }
            }
        }
        delta.free.extend(&self.freed);
        delta
    }

    pub fn mark_sent(&mut self) {
        self.freed.clear();
        for mirror in self.live.values_mut() {
            (mirror.unsent, mirror.was_sent) = (Unsent::Nothing, true);
        }
    }
}

impl Mirror {
    /// What lies outside the texture is left out.
    fn patch(&mut self, start: USizeVec2, patch: &ColorImage) {
        let end = start.saturating_add(patch.size.into()).min(self.image.size.into());
        if end.cmple(start).any() {
            return;
        }
        let (image, width) = (Arc::make_mut(&mut self.image), end.x - start.x);
        let rows = image.pixels.chunks_exact_mut(image.size[0]).skip(start.y);
        for (row, new) in rows.zip(patch.pixels.chunks_exact(patch.width())) {
            row[start.x..end.x].copy_from_slice(&new[..width]);
        }
        self.unsent = match self.unsent {
            Unsent::Nothing => Unsent::Region { start, end },
            Unsent::Region { start: first, end: last } => {
                Unsent::Region { start: start.min(first), end: end.max(last) }
            }
            Unsent::Whole => Unsent::Whole,
        };
    }
}
