//! The events that tell of contacts and triggers.
//!
//! Each side is told after the step: the collider's entity, then its body's if that is another.

use leveret_core::Encounter;
use leveret_core::prelude::*;

macro_rules! signal {
    ($(#[$doc:meta])* $name:ident { $($extra:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Event)]
        #[non_exhaustive]
        pub struct $name {
            /// The collider on this side.
            pub collider: Entity,
            /// The collider on the other side, which a handler's `Other` inputs are read from. It may be dead.
            pub other: Entity,
            /// The body that `other` is part of.
            pub other_body: Entity,
            $($extra)*
        }

        impl Encounter for $name {
            fn other(&self) -> Option<Entity> {
                Some(self.other)
            }
        }
    };
    ($(#[$doc:meta])* $name:ident with touch) => {
        signal!($(#[$doc])* $name {
            /// The middle of the contact, in world space.
            pub point: Vec3,
            /// The direction in which this side is pushed.
            pub normal: Vec3,
            /// Newton-seconds spent in one step to keep them apart. A slow approach may need none yet.
            pub impulse: f32,
        });
    };
}

signal!(
    /// Two solid colliders started to touch.
    ContactBegan with touch
);
signal!(
    /// Two solid colliders still touch. It comes in each step between the beginning and the end, even during sleep.
    ContactStayed with touch
);
signal!(
    /// Two solid colliders parted, or one was despawned, disabled or removed. It follows each [`ContactBegan`] once.
    ContactEnded {}
);
signal!(
    /// A solid collider entered a trigger. Both are told.
    TriggerBegan {}
);
signal!(
    /// A collider is still in a trigger. It comes in each step between the beginning and the end.
    TriggerStayed {}
);
signal!(
    /// A collider left a trigger, or one was despawned, disabled or removed. It follows each [`TriggerBegan`] once.
    TriggerEnded {}
);

/// Any of the events of contacts and triggers, as a [listener](crate::StepListeners::on_contact) gets them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "named for their events")]
pub enum Signal {
    ContactBegan(ContactBegan),
    ContactStayed(ContactStayed),
    ContactEnded(ContactEnded),
    TriggerBegan(TriggerBegan),
    TriggerStayed(TriggerStayed),
    TriggerEnded(TriggerEnded),
}

impl Signal {
    pub(crate) fn send(self, world: &mut World, target: Entity) {
        fn send<E: Event>(world: &mut World, target: Entity, event: E) {
            if world.is_handled::<E>() && world.contains(target) {
                world.send(target, event);
            }
        }
        match self {
            Self::ContactBegan(event) => send(world, target, event),
            Self::ContactStayed(event) => send(world, target, event),
            Self::ContactEnded(event) => send(world, target, event),
            Self::TriggerBegan(event) => send(world, target, event),
            Self::TriggerStayed(event) => send(world, target, event),
            Self::TriggerEnded(event) => send(world, target, event),
        }
    }
}
