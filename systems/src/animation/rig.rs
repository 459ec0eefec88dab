//! The entities that an animator moves.
//!
//! Names are looked for once, by [`binding`](super::binding), and what was found is game state. What follows from
//! that, such as the bone of each channel, is a cache that a loaded game fills again without touching the world.

use std::collections::{BTreeMap, BTreeSet};

use leveret_assets::{AssetId, AssetRef, Clip, MorphWeights, WeakAsset};
use leveret_core::prelude::*;

use super::layer::{Mask, Played};
use super::pose::Lane;
use super::share;
use super::symbol::Symbol;

#[derive(Default, Component)]
#[data(internal)]
pub(super) struct AnimationRig {
    /// Every name that was looked for, with its place in `joints` if it was found.
    pub names: BTreeMap<Symbol, Option<u32>>,
    /// Parents first.
    pub joints: Vec<Joint>,
    /// The entity that has this.
    pub owner: Option<Entity>,
    /// The bone of root motion, with the entities between it and the owner, outermost first.
    pub root: Option<(Symbol, Vec<Entity>)>,
    /// The joints that have namesakes, one of which takes over if the joint is despawned.
    pub doubled: Vec<Entity>,
    /// An entity has appeared that one of the names may mean.
    pub is_stale: bool,
    #[data(skip)]
    pub played: Played,
    #[data(skip)]
    pub cache: Cache,
    /// The names that have been reported as none of the graph's.
    #[data(skip)]
    pub undeclared: BTreeSet<Symbol>,
}

/// Beside a rig, and never written, so that it changes for an entity only when that comes under another animator.
#[derive(Default, Component)]
#[data(internal)]
pub(super) struct AnimationScope;

#[derive(Clone, Data)]
pub(super) struct Joint {
    pub entity: Entity,
    /// The nearest joint above it.
    pub parent: Option<u32>,
    /// Translation, rotation and scale.
    pub transform: [Lane; 3],
    pub morph_weights: Vec<Lane>,
}

/// Its entity's place in the rig above it.
#[derive(Component)]
#[component(requires(Transform))]
#[data(internal)]
pub(super) struct AnimatedBone(pub u32);

#[derive(Default)]
pub(super) struct Cache {
    /// Whether the rig's indices are known to be in range. Any file can give a component any value.
    is_sound: bool,
    clips: Vec<ClipJoints>,
    /// For each layer, its mask and what that gives each joint.
    masks: Vec<(Mask, Vec<f32>)>,
}

struct ClipJoints {
    id: AssetId,
    /// Keeps the id from being used again.
    clip: WeakAsset<Clip>,
    of_channel: Vec<Option<u32>>,
}

impl Cache {
    pub fn joints_of(&self, clip: &AssetRef<Clip>) -> Option<&[Option<u32>]> {
        self.clips.iter().find(|known| known.id == clip.id()).map(|known| &known.of_channel[..])
    }

    /// Empty if the layer has no mask.
    pub fn mask(&self, layer: usize) -> &[f32] {
        &self.masks[layer].1
    }
}

impl AnimationRig {
    /// Brings the cache up to date, or returns `None` if names must be looked for first.
    pub fn prepare<'a>(&mut self, masks: impl ExactSizeIterator<Item = &'a Mask>) -> Option<()> {
        let Self { names, joints, played, cache, .. } = self;
        cache.is_sound = cache.is_sound
            || (names.values().flatten().all(|&joint| (joint as usize) < joints.len())
                && joints.iter().zip(0..).all(|(joint, index)| joint.parent < Some(index)));
        cache.is_sound.then_some(())?;
        for clip in played.clips.iter().map(|playing| &playing.clip) {
            if cache.joints_of(clip).is_none() {
                let found = clip.channels().iter().map(|channel| names.get(&Symbol::key(&channel.target)).copied());
                let of_channel = found.collect::<Option<_>>()?;
                cache.clips.retain(|known| known.clip.is_alive());
                cache.clips.push(ClipJoints { id: clip.id(), clip: clip.downgrade(), of_channel });
            }
        }
        cache.masks.resize_with(masks.len(), Default::default);
        for (mask, known) in masks.zip(&mut cache.masks).filter(|(mask, known)| **mask != known.0) {
            let mut given = vec![None; if mask.is_empty() { 0 } else { joints.len() }];
            for (name, &weight) in mask {
                names.get(name)?.iter().for_each(|&joint| given[joint as usize] = Some(share(weight)));
            }
            for index in 0..given.len() {
                given[index] = given[index].or_else(|| given[joints[index].parent? as usize]);
            }
            *known = (mask.clone(), given.into_iter().map(|weight| weight.unwrap_or(0.0)).collect());
        }
        Some(())
    }
}

impl Joint {
    #[inline]
    pub fn posed(&self, transform: Transform) -> Transform {
        let [translation, rotation, scale] = &self.transform;
        Transform {
            translation: translation.shown().map_or(transform.translation, Vec4::truncate),
            rotation: rotation.shown().map_or(transform.rotation, Quat::from_vec4),
            scale: scale.shown().map_or(transform.scale, Vec4::truncate),
        }
    }

    /// Each morph target whose weight is to change, with the new weight.
    fn morphs<'a>(&'a self, now: &'a MorphWeights) -> impl Iterator<Item = (usize, f32)> {
        let shown = self.morph_weights.iter().enumerate().filter_map(|(target, lane)| Some((target, lane.shown()?.x)));
        shown.filter(|(target, weight)| now.0.get(*target) != Some(weight))
    }

    pub fn morph(&self, weights: &mut MorphWeights) {
        weights.0.resize(weights.0.len().max(self.morph_weights.len()), 0.0);
        for (weight, lane) in weights.0.iter_mut().zip(&self.morph_weights) {
            *weight = lane.shown().map_or(*weight, |shown| shown.x);
        }
    }
}

/// Gives each animated entity its part of the pose. A system that adjusts bones in `update` runs after this.
#[system(stage = Animation)]
pub mod pose_bones {
    use super::*;

    struct Inputs {
        bone: Required<AnimatedBone>,
        rig: Required<AnimationRig, FromSelfOrParents>,
    }

    struct Outputs {
        transform: Required<Transform>,
        morph_weights: Optional<MorphWeights>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        // It may have been moved under another animator.
        let joint = inputs.rig.joints.get(inputs.bone.0 as usize).filter(|joint| joint.entity == cx.entity());
        let Some(joint) = joint else { return };
        let posed = joint.posed(*outputs.transform);
        outputs.transform.set_if_different(posed);
        if let Some(weights) = outputs.morph_weights.as_mut().filter(|now| joint.morphs(now).next().is_some()) {
            joint.morph(weights);
        }
    }
}
