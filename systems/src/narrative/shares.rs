//! Telling those who share a flag of its changes.

use leveret_core::prelude::*;

use super::{FlagBundle, FlagChanged, Goddess, scope};

/// The values of a bundle's shared flags when the world last settled. Only a bundle that has shared any has one.
#[derive(Clone, Default, PartialEq, Component)]
#[data(internal)]
pub(super) struct SharedFlags(pub FlagBundle);

/// The flags that it has now are no news.
pub(super) fn begin_watching(world: &mut World, entity: Entity) {
    let Some(bundle) = world.get::<FlagBundle>(entity).filter(|_| !world.has::<SharedFlags>(entity)) else { return };
    let shared = bundle.shared().filter_map(|name| Some((name, scope::in_bundle(world, entity, name)?.0.clone())));
    let seen = shared.fold(FlagBundle::default(), |seen, (name, value)| seen.with(name, value));
    _ = world.insert(entity, SharedFlags(seen));
}

#[system(stage = Last)]
pub(super) mod watch_shares {
    use super::*;

    struct Inputs {
        bundle: Required<FlagBundle>,
        others: Lookup<FlagBundle>,
        goddess: Res<Goddess>,
    }

    struct Outputs {
        seen: Required<SharedFlags>,
    }

    fn after_settle(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let unshared = outputs.seen.0.names().filter(|name| !inputs.bundle.shared().any(|shared| shared == *name));
        let unshared = Vec::from_iter(unshared.cloned());
        for name in inputs.bundle.shared().chain(&unshared) {
            let new = inputs.bundle.follow(name, |entity| inputs.others.get(entity));
            let (new, old) = (new.and_then(|(value, home)| home.map(|_| value)), outputs.seen.0.value(name));
            if new.zip(old).map_or(new == old, |(new, old)| new.is_same(old)) {
                continue;
            }
            let changed = FlagChanged { bundle: cx.entity(), name: name.clone(), old: old.cloned(), new: new.cloned() };
            match new {
                Some(value) => outputs.seen.0.set(name, value.clone()),
                None => outputs.seen.0.remove(name),
            }
            // One that has become the bundle's own is told as that.
            if inputs.bundle.value(name).is_none() {
                changed.tell(inputs.goddess, cx);
            }
        }
    }
}
