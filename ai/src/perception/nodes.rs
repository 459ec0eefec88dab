//! Nodes for what their own entity perceives, and the noise that it makes.

use leveret_core::prelude::*;
use leveret_systems::microscenes::{GameMicroscenes, Listing, Node, NodeContext, Progress};
use leveret_systems::scripts::{Access, Outcome};

use super::hearing::place_of;
use super::{Awareness, Memory, Noise, Noticed, Sighted};

const NO_AWARENESS: &str = "its entity has no `Sight`, `Hearing` or `Awareness`";

pub(super) fn add_all(game: &mut Game) {
    game.add_node::<WaitToNotice>().add_node::<Forget>().add_node::<MakeNoise>();
}

fn check_in(world: &World, entity: Entity) -> Outcome {
    if world.has::<Awareness>(entity) { Ok(()) } else { Err(NO_AWARENESS.into()) }
}

/// Waits until its entity has noticed something, whether that is news or remembered already.
#[derive(Node, Clone, Copy, Debug, Default)]
#[data(from(Entity))]
#[non_exhaustive]
pub struct WaitToNotice {
    /// What it must notice. The default is anything.
    pub target: Option<Entity>,
    /// Whether that must be in sight.
    pub in_sight: bool,
}

impl From<Entity> for WaitToNotice {
    fn from(target: Entity) -> Self {
        Self { target: Some(target), in_sight: false }
    }
}

impl Node for WaitToNotice {
    fn listing() -> Listing {
        Listing::new("Perception", '👁')
    }

    fn declare(access: &mut Access) {
        access.read::<Awareness>();
    }

    fn check_in(&self, world: &World, graph: Entity) -> Outcome {
        check_in(world, graph)
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        self.edited(cx).map(|()| Progress::Running)
    }

    // Hearing of either wakes it to look again.
    fn edited(&mut self, cx: &mut NodeContext) -> Outcome {
        let own = cx.entity();
        cx.stop_listening();
        cx.listen::<Noticed>(own);
        cx.listen::<Sighted>(own);
        self.target.into_iter().for_each(|target| cx.watch(target));
        Ok(())
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let counts = |memory: &Memory| {
            self.target.is_none_or(|target| target == memory.entity)
                && if self.in_sight { memory.is_in_sight } else { memory.is_noticed }
        };
        let has_noticed = cx.get::<Awareness>().ok_or(NO_AWARENESS)?.memories().iter().any(counts);
        let is_over = has_noticed || self.target.is_some_and(|target| cx.complain_if_gone(target));
        Ok(if is_over { Progress::Finished } else { Progress::WAITING })
    }
}

/// Has its entity forget all that it has noticed. It lasts until the next step has done that.
#[derive(Node, Clone, Copy, Debug, Default)]
pub struct Forget {
    #[data(internal)]
    started_in: u64,
}

impl Node for Forget {
    fn listing() -> Listing {
        Listing::new("Perception", '💭')
    }

    fn check_in(&self, world: &World, graph: Entity) -> Outcome {
        check_in(world, graph)
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        self.started_in = cx.time().fixed_steps();
        let own = cx.entity();
        cx.act_on(own, |world, own| {
            world.get_mut::<Awareness>(own).ok_or(NO_AWARENESS)?.forget_all();
            Ok(())
        });
        Ok(Progress::Running)
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        Ok(Progress::finished_if(cx.time().fixed_steps() > self.started_in))
    }
}

/// Makes a [`Noise`] for others to hear.
#[derive(Node, Clone, Copy, Debug)]
#[data(from(f32))]
#[non_exhaustive]
pub struct MakeNoise {
    /// How far it carries.
    #[data(default = 10.0, positive_or_zero)]
    pub range: f32,
    /// What makes it. The default is the node's own entity.
    pub source: Option<Entity>,
}

impl From<f32> for MakeNoise {
    fn from(range: f32) -> Self {
        Self { range, source: None }
    }
}

impl Node for MakeNoise {
    fn listing() -> Listing {
        Listing::new("Perception", '🔔')
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let source = self.source.unwrap_or(cx.entity());
        if !cx.complain_if_gone(source) {
            let noise = Noise::new(self.range).by(source);
            // The next node may despawn it, before the event is heard.
            cx.defer(move |world| world.send(To::Everyone, Noise { place: place_of(source, world), ..noise }));
        }
        Ok(Progress::Finished)
    }
}
