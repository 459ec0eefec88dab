//! Which of a model's clips play.

use std::collections::HashSet;

use leveret::assets::ModelClip;
use leveret::prelude::*;

/// Each is a layer, which costs time in every frame.
const MOST_TOGETHER: usize = 256;

#[derive(Clone, Copy, PartialEq, Data)]
pub enum Playing {
    Nothing,
    /// The first clip, and each later one that moves only other nodes. Exporters often write a clip for each object.
    Together,
    Only(usize),
}

impl Playing {
    pub fn clips(self, model: &Model) -> Vec<&ModelClip> {
        match self {
            Self::Nothing => Vec::new(),
            Self::Only(index) => Vec::from_iter(model.clips().get(index)),
            Self::Together => {
                let mut moved = HashSet::new();
                let claims = |clip: &&ModelClip| {
                    let Some(clip) = clip.clip.get() else { return false };
                    let targets = || clip.channels().iter().map(|channel| &channel.target);
                    let is_free = !targets().any(|target| moved.contains(target));
                    if is_free {
                        moved.extend(targets().cloned());
                    }
                    is_free
                };
                model.clips().iter().filter(claims).take(MOST_TOGETHER).collect()
            }
        }
    }
}

pub fn animator(clips: &[&ModelClip]) -> Animator {
    clips.iter().map(|clip| AnimationLayer::new(clip.clip.clone())).fold(Animator::default(), Animator::with_layer)
}
