//! What physics carries from one step to the next besides components. It is saved with the game.

use std::collections::BTreeMap;

use leveret_core::prelude::*;

use crate::native::{Part, Touch};
use crate::{Force, Impulse, Probe, Teleport};

#[derive(Clone, Copy, Debug, Data)]
pub(crate) enum Push {
    Force(Force),
    Impulse(Impulse),
    Wake,
    Sleep,
}

impl Push {
    pub(crate) fn is_gentle(&self) -> bool {
        matches!(self, Self::Force(Force { gentle: true, .. }) | Self::Impulse(Impulse { gentle: true, .. }))
    }
}

/// Two colliders that are together, as the first of them sees it.
#[derive(Clone, Copy, Debug, Data)]
pub(crate) struct Pair {
    pub(crate) parts: [Part; 2],
    pub(crate) is_trigger: bool,
    pub(crate) touch: Touch,
}

/// Each pair is here twice, by its colliders in either order.
pub(crate) type Pairs = BTreeMap<(Entity, Entity), Pair>;

#[derive(Default, Resource)]
#[data(internal)]
pub(crate) struct PhysicsState {
    /// The events that wait for the next step, in the order they were heard.
    pub(crate) pushes: Vec<(Entity, Push)>,
    pub(crate) teleports: Vec<(Entity, Teleport)>,
    pub(crate) probes: Vec<(Entity, Probe)>,
    /// Those that have had a beginning and no end. PhysX cannot say whose contact ended once a shape is gone.
    pub(crate) pairs: Pairs,
    /// Whether [`Space`](crate::Space) was built from this world. A load clears it.
    #[data(skip)]
    pub(crate) is_simulated: bool,
}

impl PhysicsState {
    /// Lends a part of it together with the world that holds it.
    pub(crate) fn lend<T: Default>(
        world: &mut World,
        part: fn(&mut Self) -> &mut T,
        work: impl FnOnce(&mut T, &mut World),
    ) {
        let Some(mut lent) = world.resource_mut().map(|state| std::mem::take(part(state))) else { return };
        work(&mut lent, world);
        if let Some(state) = world.resource_mut() {
            *part(state) = lent;
        }
    }
}
