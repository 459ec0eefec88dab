//! Microscene nodes for physics. Forces, teleports and jumps are events, so `SendEvent` sends those.

use leveret_core::Overheard;
use leveret_core::prelude::*;
use leveret_systems::microscenes::{GameMicroscenes, Listing, Node, NodeContext, Progress};
use leveret_systems::scripts::{Access, Outcome};

use crate::{Body, Collider, ContactBegan, ContactStayed, TriggerBegan, TriggerEnded, TriggerStayed};

pub(crate) fn add_all(game: &mut Game) {
    game.add_node::<WaitForTrigger>().add_node::<WaitForLeaving>().add_node::<WaitForContact>();
}

/// Defines a node that waits until one of some events reaches its target, which may have to be a trigger.
macro_rules! touch_nodes {
    ($($(#[$doc:meta])* $name:ident($needs_trigger:literal, $icon:literal): $($event:ident)*;)*) => {$(
        $(#[$doc])*
        #[derive(Node, Clone, Copy, Debug, Default)]
        #[data(from(Entity))]
        pub struct $name {
            /// The collider, or its body. The default is the graph's own entity.
            pub target: Option<Entity>,
            /// The other collider, or its body. The default is any.
            pub by: Option<Entity>,
            #[data(internal)]
            has_come: bool,
        }

        impl From<Entity> for $name {
            fn from(target: Entity) -> Self {
                Self { target: Some(target), ..Self::default() }
            }
        }

        impl $name {
            /// Sets [`Self::by`].
            #[must_use]
            pub fn by(self, other: Entity) -> Self {
                Self { by: Some(other), ..self }
            }
        }

        impl Node for $name {
            fn listing() -> Listing {
                Listing::new("Physics", $icon)
            }

            fn declare(access: &mut Access) {
                access.lookup::<Collider>().lookup::<Body>();
            }

            fn check_in(&self, world: &World, graph: Entity) -> Outcome {
                let target = self.target.unwrap_or(graph);
                let parts = world.has::<Body>(target).then(|| world.descendants(target)).into_iter().flatten();
                let mut colliders = parts.chain([target]).filter_map(|part| world.get::<Collider>(part));
                match colliders.any(|collider| !$needs_trigger || collider.trigger) {
                    true => Ok(()),
                    false => Err(format!("its target has no {}", if $needs_trigger { "trigger" } else { "collider" }).into()),
                }
            }

            fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
                self.edited(cx).map(|()| Progress::Running)
            }

            fn edited(&mut self, cx: &mut NodeContext) -> Outcome {
                let target = self.target.unwrap_or(cx.entity());
                if cx.exists(target) && cx.lookup::<Collider>(target).is_none() && cx.lookup::<Body>(target).is_none() {
                    cx.complain("its target has no `Collider` or `Body` yet, so nothing can touch it");
                }
                cx.stop_listening();
                $(cx.listen::<$event>(target);)*
                self.by.into_iter().for_each(|by| cx.watch(by));
                Ok(())
            }

            fn hear(&mut self, _: &mut NodeContext, heard: &Overheard) -> Outcome {
                let other = None$(.or(heard.event.get::<$event>().map(|event| [event.other, event.other_body])))*;
                self.has_come |= other.is_some_and(|other| self.by.is_none_or(|by| other.contains(&by)));
                Ok(())
            }

            fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
                let mut named = self.target.into_iter().chain(self.by);
                let is_over = self.has_come || named.any(|entity| cx.complain_if_gone(entity));
                Ok(if is_over { Progress::Finished } else { Progress::WAITING })
            }
        }
    )*};
}
touch_nodes! {
    /// Waits until something is in a trigger, whether it enters or is there already.
    WaitForTrigger(true, '📥'): TriggerBegan TriggerStayed;
    /// Waits until something leaves a trigger.
    WaitForLeaving(true, '📤'): TriggerEnded;
    /// Waits until something touches a solid collider, whether it arrives or is there already.
    WaitForContact(false, '💥'): ContactBegan ContactStayed;
}
