//! Nodes for an [`Animator`].

use std::sync::Arc;

use leveret_core::prelude::*;

use crate::animation::{Animator, Motion};
use crate::microscenes::{Listing, Node, NodeContext, NodeTitle, Progress};
use crate::scripts::{Access, Outcome};

fn animator_of(world: &mut World, target: Entity) -> Outcome<&mut Animator> {
    world.get_mut(target).ok_or_else(|| "its target has no `Animator`".into())
}

/// Plays a clip, or a blend, on an entity that has an `Animator`.
#[derive(Node, Clone, Debug)]
pub struct PlayAnimation {
    /// What is animated.
    pub target: Option<Entity>,
    /// What it plays.
    pub motion: Motion,
    /// The seconds over which it takes over from what was playing.
    #[data(positive_or_zero)]
    pub fade: f32,
    /// An index into the animator's layers.
    pub layer: usize,
    /// Plays it once, and waits until it has ended or something else is played.
    pub wait: bool,
    #[data(internal)]
    asked_in: u64,
}

impl PlayAnimation {
    /// One that plays on the first layer, and finishes at once.
    pub fn new(target: Entity, motion: impl Into<Motion>) -> Self {
        Self { target: Some(target), motion: motion.into(), fade: 0.0, layer: 0, wait: false, asked_in: 0 }
    }

    /// Sets [`Self::wait`].
    #[must_use]
    pub fn waiting(self) -> Self {
        Self { wait: true, ..self }
    }
}

impl Node for PlayAnimation {
    fn listing() -> Listing {
        Listing::new("Animation", '🏃')
    }

    fn title(&self, title: &mut NodeTitle) {
        title.text("Play an animation on").entity(self.target);
    }

    fn declare(access: &mut Access) {
        access.lookup::<Animator>();
    }

    fn check_in(&self, world: &World, graph: Entity) -> Outcome {
        super::component_of::<Animator>(world, self.target.unwrap_or(graph)).map(drop)
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        self.motion.looping &= !self.wait;
        self.asked_in = cx.time().frame();
        let Self { motion, fade, layer, .. } = self.clone();
        cx.act_on(self.target.unwrap_or(cx.entity()), move |world, target| {
            let animator = animator_of(world, target)?;
            animator.base_mut();
            let layer = animator.layers.get_mut(layer).ok_or_else(|| format!("its target has no layer {layer}"))?;
            layer.cross_fade(motion, fade);
            Ok(())
        });
        Ok(Progress::finished_if(!self.wait))
    }

    fn edited(&mut self, _: &mut NodeContext) -> Outcome {
        self.motion.looping = false;
        Ok(())
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let animator = cx.lookup::<Animator>(self.target.unwrap_or(cx.entity()));
        let layer = animator.and_then(|animator| animator.layers.get(self.layer));
        let is_over = layer.is_none_or(|layer| layer.is_finished() || layer.motion != self.motion);
        Ok(Progress::finished_if(is_over && cx.time().frame() != self.asked_in))
    }
}

/// Sets a parameter or a trigger of an `Animator`, for its blends and its graph.
#[derive(Node, Clone, Debug)]
#[non_exhaustive]
pub struct SetAnimation {
    /// What is animated.
    pub target: Option<Entity>,
    /// The parameter's name.
    pub parameter: Arc<str>,
    /// Its new value. A flag or a trigger is set by 1.
    #[data(default = 1.0)]
    pub to: f32,
}

impl SetAnimation {
    /// Sets one of `target`'s parameters.
    pub fn new(target: Entity, parameter: &str, to: f32) -> Self {
        Self { target: Some(target), parameter: parameter.into(), to }
    }
}

impl Node for SetAnimation {
    fn listing() -> Listing {
        Listing::new("Animation", '🔧')
    }

    fn title(&self, title: &mut NodeTitle) {
        title.text("Set").value(&self.parameter).text("of").entity(self.target).text("to").value(self.to);
    }

    fn check_in(&self, world: &World, graph: Entity) -> Outcome {
        super::component_of::<Animator>(world, self.target.unwrap_or(graph)).map(drop)
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let Self { target, parameter, to } = self.clone();
        cx.act_on(target.unwrap_or(cx.entity()), move |world, target| {
            animator_of(world, target).map(|animator| animator.set(&parameter, to))
        });
        Ok(Progress::Finished)
    }
}
