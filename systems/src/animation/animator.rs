//! The component that plays clips, and its system.

use std::collections::BTreeMap;
use std::sync::Arc;

use leveret_assets::{Clip, Handle, MorphWeights};
use leveret_core::prelude::*;

use super::rig::{AnimationRig, AnimationScope};
use super::symbol::Symbol;
use super::{AnimationGraph, AnimationLayer, Motion, RootMotion, binding};

/// Plays clips on its own entity and those below it, as far as the next animator.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(owns(AnimationRig, AnimationScope))]
#[data(from(Handle<Clip>))]
pub struct Animator {
    /// Each goes over those before it.
    pub layers: Vec<AnimationLayer>,
    /// Chooses what the first layers play, one for each of its own.
    pub graph: Option<Handle<AnimationGraph>>,
    /// Multiplies the speed of every motion and fade.
    pub speed: f32,
    /// The numbers that blends and the graph read.
    #[data(shown)]
    pub(super) parameters: BTreeMap<Symbol, f32>,
    /// The fingerprint of the version of the graph that set the layers up.
    #[data(internal)]
    pub(super) graph_version: Option<u64>,
}

/// A layer passed a clip's marker or a motion's event. It goes to the [`Animator`]'s entity and those above it.
#[derive(Clone, Debug, PartialEq, Eq, Event)]
#[non_exhaustive]
pub struct ClipEvent {
    /// What the moment is called.
    pub name: Arc<str>,
    /// An index into [`Animator::layers`].
    pub layer: usize,
}

/// A motion that does not loop reached its end. It goes to the [`Animator`]'s entity and those above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Event)]
#[non_exhaustive]
pub struct ClipFinished {
    /// An index into [`Animator::layers`].
    pub layer: usize,
}

impl Default for Animator {
    fn default() -> Self {
        Self { layers: Vec::new(), graph: None, speed: 1.0, parameters: BTreeMap::new(), graph_version: None }
    }
}

impl From<Handle<Clip>> for Animator {
    fn from(clip: Handle<Clip>) -> Self {
        Self::new(clip)
    }
}

impl Animator {
    /// One with a single layer, which plays `motion`.
    pub fn new(motion: impl Into<Motion>) -> Self {
        Self::default().with_layer(AnimationLayer::new(motion))
    }

    /// One that a graph of states runs.
    pub fn from_graph(graph: Handle<AnimationGraph>) -> Self {
        Self { graph: Some(graph), ..Self::default() }
    }

    /// Adds a layer over the others.
    #[must_use]
    pub fn with_layer(mut self, layer: AnimationLayer) -> Self {
        self.layers.push(layer);
        self
    }

    /// The first layer, which is made if there is none.
    pub fn base_mut(&mut self) -> &mut AnimationLayer {
        if self.layers.is_empty() {
            self.layers.push(AnimationLayer::default());
        }
        &mut self.layers[0]
    }

    /// A parameter's value. One that was never set is 0, and a flag is 0 or 1.
    pub fn get(&self, parameter: &str) -> f32 {
        self.parameters.get(&Symbol::key(parameter)).copied().unwrap_or(0.0)
    }

    /// Sets a number for blends and the graph's conditions. With a graph, a name that it lacks is reported once.
    pub fn set(&mut self, parameter: &str, value: f32) {
        match self.parameters.get_mut(&Symbol::key(parameter)) {
            Some(known) => *known = value,
            None => _ = self.parameters.insert(parameter.into(), value),
        }
    }

    /// Sets a parameter to 1 or 0.
    pub fn set_bool(&mut self, parameter: &str, on: bool) {
        self.set(parameter, on.into());
    }

    /// Sets one of the graph's triggers, which holds until the graph has next looked at its transitions.
    pub fn trigger(&mut self, trigger: &str) {
        self.set_bool(trigger, true);
    }
}

/// Steps each [`Animator`]'s graph, plays its layers, sends their events and works out the pose.
#[system(stage = Animation)]
pub mod animate {
    use super::*;

    struct Inputs {
        transforms: Lookup<Transform>,
        morph_weights: Lookup<MorphWeights>,
    }

    struct Outputs {
        animator: Required<Animator>,
        rig: Required<AnimationRig>,
        root_motion: Optional<RootMotion>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (animator, rig) = (&mut *outputs.animator, &mut *outputs.rig);
        if let Some(graph) = animator.graph.as_ref().and_then(Handle::get) {
            graph.step(animator);
            graph.report_undeclared(animator, &mut rig.undeclared, cx);
        } else if animator.graph.is_none() && animator.graph_version.take().is_some() {
            animator.layers.iter_mut().for_each(|layer| layer.state = None);
        }
        let seconds = Some(cx.dt() * animator.speed).filter(|seconds| seconds.is_finite()).unwrap_or(0.0);
        rig.played.clips.clear();
        for (number, layer) in animator.layers.iter_mut().enumerate() {
            layer.advance(number, seconds, &animator.parameters, &mut rig.played, cx);
        }
        rig.is_stale |= rig.doubled.iter().any(|&joint| inputs.transforms.get(joint).is_none());
        let entities = (inputs.transforms, inputs.morph_weights);
        if !rig.pose(&animator.layers, outputs.root_motion.as_deref_mut(), &entities) {
            cx.apply(cx.entity(), binding::bind_and_pose);
        }
    }
}
