//! Blending clips into a pose.

use leveret_assets::{AnimatedProperty, MorphWeights};
use leveret_core::LookupAccess;
use leveret_core::prelude::*;

use super::layer::Playing;
use super::rig::{AnimationRig, Joint};
use super::root_motion::{Ground, Stride};
use super::sample::Moment;
use super::{AnimationLayer, LayerMode, RootMotion, share};

/// Where a joint's rotation is among its lanes.
const ROTATION: usize = 1;

/// The entities as they are now, from a system's lookups or from the world.
pub(super) trait Entities {
    fn transform(&self, entity: Entity) -> Transform;
    fn morph_weights(&self, entity: Entity) -> Option<&MorphWeights>;
}

impl Entities for (LookupAccess<'_, Transform>, LookupAccess<'_, MorphWeights>) {
    fn transform(&self, entity: Entity) -> Transform {
        self.0.get(entity).copied().unwrap_or_default()
    }

    fn morph_weights(&self, entity: Entity) -> Option<&MorphWeights> {
        self.1.get(entity)
    }
}

impl Entities for World {
    fn transform(&self, entity: Entity) -> Transform {
        self.get(entity).copied().unwrap_or_default()
    }

    fn morph_weights(&self, entity: Entity) -> Option<&MorphWeights> {
        self.get(entity)
    }
}

/// One property of one joint.
#[derive(Clone, Copy, Default, Data)]
pub(super) struct Lane {
    /// What the entity had when clips took the property over, and gets back when they let go.
    rest: Vec4,
    /// Whether clips have it now.
    is_held: bool,
    /// Whether the entity is to be given `value` in this frame.
    #[data(skip)]
    is_shown: bool,
    /// Whether a clip has reached it in this frame.
    #[data(skip)]
    is_reached: bool,
    /// The result of the layers so far.
    #[data(skip)]
    value: Vec4,
    /// The weighted samples of the layer in hand.
    #[data(skip)]
    sum: Vec4,
    #[data(skip)]
    weight: f32,
}

impl Lane {
    #[inline]
    pub fn shown(&self) -> Option<Vec4> {
        self.is_shown.then_some(self.value)
    }

    /// Takes in a clip's value at a time, which `sample` gives. `now` gives the entity's own.
    #[inline]
    fn add(&mut self, part: Part, is_rotation: bool, now: impl FnOnce() -> Vec4, sample: impl Fn(f32) -> Vec4) {
        if !self.is_reached {
            self.rest = if self.is_held { self.rest } else { now() };
            (self.is_reached, self.value) = (true, self.rest);
        }
        let mut value = sample(part.time);
        if part.mode != LayerMode::Override {
            let base = if part.mode == LayerMode::Additive { sample(0.0) } else { self.rest };
            let turn = || Quat::from_vec4(base).conjugate() * Quat::from_vec4(value);
            value = if is_rotation { turn().into() } else { value - base };
        }
        self.sum += if is_rotation { near(value, self.sum) } else { value } * part.weight;
        self.weight += part.weight;
    }

    /// Lays the layer in hand over those before it. They show through as far as its clips lack this property.
    #[inline]
    fn end_layer(&mut self, mode: LayerMode, is_rotation: bool, strength: f32) {
        if self.weight == 0.0 {
            return;
        }
        let (sum, weight) = (std::mem::take(&mut self.sum), std::mem::take(&mut self.weight));
        let over = |below: Vec4, sum: Vec4| below * (1.0 - strength * weight) + sum * strength;
        let turned = |below: Vec4| over(below, near(sum, below)).normalize_or(below);
        let value = match (mode, is_rotation) {
            (LayerMode::Override, false) => over(self.value, sum),
            (LayerMode::Override, true) => turned(self.value),
            (_, false) => self.value + sum * strength,
            (_, true) => (Quat::from_vec4(self.value) * Quat::from_vec4(turned(Vec4::W))).into(),
        };
        self.value = if value.is_finite() { value } else { self.value };
    }

    #[inline]
    fn end_frame(&mut self) {
        let is_reached = std::mem::take(&mut self.is_reached);
        self.value = if is_reached { self.value } else { self.rest };
        (self.is_shown, self.is_held) = (is_reached || self.is_held, is_reached);
    }
}

/// A quaternion and its negative are one rotation. This is the one that blends with `other` the short way.
#[inline]
fn near(rotation: Vec4, other: Vec4) -> Vec4 {
    if rotation.dot(other) < 0.0 { -rotation } else { rotation }
}

/// How one clip goes into its layer.
#[derive(Clone, Copy)]
struct Part {
    mode: LayerMode,
    time: f32,
    weight: f32,
}

impl Joint {
    #[inline]
    fn each_lane(&mut self, mut visit: impl FnMut(&mut Lane, bool)) {
        self.transform.iter_mut().enumerate().for_each(|(index, lane)| visit(lane, index == ROTATION));
        self.morph_weights.iter_mut().for_each(|lane| visit(lane, false));
    }
}

impl AnimationRig {
    /// Blends what was played. Returns `false`, and shows nothing, if names must be looked for first.
    pub fn pose(
        &mut self,
        layers: &[AnimationLayer],
        mut root: Option<&mut RootMotion>,
        entities: &impl Entities,
    ) -> bool {
        root.iter_mut().for_each(|root| root.stride = Stride::default());
        let knows_root = root.as_ref().is_none_or(|root| self.root.as_ref().is_some_and(|it| it.0 == root.bone));
        if self.is_stale || !knows_root || self.prepare(layers.iter().map(|layer| &layer.mask)).is_none() {
            self.joints.iter_mut().for_each(|joint| joint.each_lane(|lane, _| lane.is_shown = false));
            return false;
        }
        let ground = root.as_ref().and_then(|root| Ground::new(root, self, entities));
        let mut stride = Stride::default();
        for clips in self.played.clips.chunk_by(|a, b| a.layer == b.layer) {
            let (AnimationLayer { mode, weight, .. }, mask) =
                (&layers[clips[0].layer], self.cache.mask(clips[0].layer));
            let strength = |joint: usize| share(*weight) * mask.get(joint).unwrap_or(&1.0);
            let below = stride;
            for playing in clips.iter().filter(|playing| playing.weight > 0.0 && *weight > 0.0) {
                let joints = self.cache.joints_of(&playing.clip).unwrap_or_default();
                let path = ground.as_ref().and_then(|ground| ground.path(&playing.clip, joints));
                if let Some(path) = &path {
                    let replaced = if *mode == LayerMode::Override { below } else { Stride::default() };
                    stride.mix(replaced, path.stride(playing.travel), playing.weight * strength(path.joint()));
                }
                let pin = |joint, property, value| path.as_ref().map_or(value, |path| path.pin(joint, property, value));
                let reached = joints.iter().map(|joint| Some((*joint)? as usize).filter(|&it| strength(it) > 0.0));
                add_clip(&mut self.joints, playing, *mode, reached, pin, entities);
            }
            for (index, joint) in self.joints.iter_mut().enumerate() {
                let strength = strength(index);
                joint.each_lane(|lane, is_rotation| lane.end_layer(*mode, is_rotation, strength));
            }
        }
        self.joints.iter_mut().for_each(|joint| joint.each_lane(|lane, _| lane.end_frame()));
        root.into_iter().for_each(|root| root.stride = stride.finite());
        true
    }
}

/// `reached` has the joint of each channel, and `pin` takes root motion out of a sample.
fn add_clip(
    joints: &mut [Joint],
    playing: &Playing,
    mode: LayerMode,
    reached: impl Iterator<Item = Option<usize>>,
    pin: impl Fn(usize, AnimatedProperty, Vec4) -> Vec4,
    entities: &impl Entities,
) {
    let time = (playing.travel.to * f64::from(playing.clip.duration())) as f32;
    let part = Part { mode, time, weight: playing.weight };
    for (channel, index) in playing.clip.channels().iter().zip(reached) {
        let Some(index) = index else { continue };
        let Joint { entity, transform: [translation, rotation, scale], morph_weights, .. } = &mut joints[index];
        let now = || entities.transform(*entity);
        let sample = |time| pin(index, channel.property, Moment::new(channel, time).value());
        match channel.property {
            AnimatedProperty::Translation => translation.add(part, false, || now().translation.extend(0.0), sample),
            AnimatedProperty::Rotation => rotation.add(part, true, || now().rotation.into(), sample),
            AnimatedProperty::Scale => scale.add(part, false, || now().scale.extend(0.0), sample),
            AnimatedProperty::MorphWeights => {
                let width = Moment::new(channel, 0.0).width();
                morph_weights.resize(width.max(morph_weights.len()), Lane::default());
                for (target, lane) in morph_weights[..width].iter_mut().enumerate() {
                    let now =
                        || Vec4::X * entities.morph_weights(*entity).and_then(|it| it.0.get(target)).unwrap_or(&0.0);
                    lane.add(part, false, now, |time| Moment::new(channel, time).morph_weight(target));
                }
            }
            _ => {}
        }
    }
}
