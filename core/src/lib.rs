//! Leveret's world, hierarchy, scheduler and events. Games use it through the `leveret` crate.
//!
//! A game is a tree of entities. A system writes only the entity it runs on, reads that entity and its
//! ancestors, and reaches anything else by event. Because that is declared, every system runs on all cores
//! with no locks, and gives the same result at any thread count.
//!
//! ```
//! use leveret_core::prelude::*;
//!
//! #[derive(Component)]
//! struct Throttle(f32);
//!
//! #[derive(Component)]
//! struct Thruster {
//!     power: f32,
//! }
//!
//! #[system]
//! mod thrust {
//!     use super::*;
//!
//!     pub struct Inputs {
//!         throttle: Required<Throttle, FromSelfOrParents>,
//!     }
//!
//!     pub struct Outputs {
//!         thruster: Required<Thruster>,
//!     }
//!
//!     fn update(inputs: &Inputs, outputs: &mut Outputs) {
//!         outputs.thruster.power = inputs.throttle.0;
//!     }
//! }
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     let mut game = Game::new();
//!     game.add_system(thrust);
//!     let ship = game.world_mut().spawn(Throttle(0.5));
//!     let thruster = game.world_mut().spawn_child(ship, Thruster { power: 0.0 })?;
//!     game.frame(Time::DEFAULT_STEP)?;
//!     assert_eq!(game.world().get::<Thruster>(thruster).unwrap().power, 0.5);
//!     Ok(())
//! }
//! ```

#![warn(missing_debug_implementations)]

// Generated code names this crate from the outside.
extern crate self as leveret_core;

/// Calls a macro with the type parameters and positions of each tuple of up to twelve.
macro_rules! for_tuples {
    ($implement:ident) => {
        $implement! {
            ()
            (A 0)
            (A 0 B 1)
            (A 0 B 1 C 2)
            (A 0 B 1 C 2 D 3)
            (A 0 B 1 C 2 D 3 E 4)
            (A 0 B 1 C 2 D 3 E 4 F 5)
            (A 0 B 1 C 2 D 3 E 4 F 5 G 6)
            (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7)
            (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8)
            (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9)
            (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10)
            (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11)
        }
    };
}

/// For Leveret's own crates: a `Debug` that shows only the fields in braces. Type parameters go first, in brackets.
#[doc(hidden)]
#[macro_export]
macro_rules! brief_debug {
    ($([$($parameters:tt)*])? $name:ident $(<$($argument:tt),*>)? $({ $($field:ident),* })?) => {
        impl$(<$($parameters)*>)? ::std::fmt::Debug for $name$(<$($argument),*>)? {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.debug_struct(stringify!($name))$($(.field(stringify!($field), &self.$field))*)?.finish_non_exhaustive()
            }
        }
    };
}

/// For Leveret's own crates: a `with_` method for each of some fields.
#[doc(hidden)]
#[macro_export]
macro_rules! with_methods {
    ($owner:ident { $($method:ident => $field:ident: $value:ty,)* }) => {
        impl $owner {
            $(
                #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
                #[must_use]
                pub fn $method(self, $field: $value) -> Self {
                    Self { $field: $field.into(), ..self }
                }
            )*
        }
    };
}

mod component;
mod entity;
mod error;
mod game;
mod hierarchy;
mod inspector;
mod mail;
pub mod native;
mod panic;
mod pool;
mod random;
pub mod reflect;
mod save;
mod schedule;
mod settings;
mod step_motion;
mod storage;
mod system;
mod time;
mod transform;
mod world;

pub use component::{Component, Encounter, Event, Resource, Spawned};
pub use entity::Entity;
pub use error::{Error, WorldError};
pub use game::{Game, Module};
pub use glam as math;
pub use leveret_codegen::{Component, Data, Event, Resource, system};
pub use mail::{AnyEvent, EventType, Overheard, Route, To};
pub use pool::Pool;
pub use random::Random;
pub use reflect::Data;
pub use save::{SaveData, SaveError, SaveErrorKind, Snapshot};
pub use schedule::{Explanation, FieldExplanation, Trace, TracedEvent, TracedJob};
pub use settings::Settings;
pub use step_motion::StepMotion;
pub use storage::{Bundle, ComponentSetup};
pub use system::{
    AccessSet, Changed, Context, Declared, DeclaredAccess, FromParentWith, FromParents, FromSelf, FromSelfOrParents,
    FromWithin, Hook, HookCause, InputKey, IntoSystem, Lookup, LookupAccess, LookupKey, Mut, Optional, OutputKey,
    Required, Res, ResourceKey, Source, Stage, System, ThreadBound, Without,
};
pub use time::Time;
pub use transform::{Transform, WorldTransform};
pub use world::{
    Acting, Chunk, ChunkId, Keep, LogEntry, LogLevel, Moment, Name, Place, Query, ReadOnlyQuery, Reader, World,
};

/// What nearly every game uses.
pub mod prelude {
    pub use glam::{Affine3A, Mat4, Quat, UVec2, Vec2, Vec3, Vec4};
    pub use leveret_codegen::system;

    pub use crate::{
        Changed, Component, Context, Data, Declared, Encounter, Entity, Event, FromParentWith, FromParents, FromSelf,
        FromSelfOrParents, FromWithin, Game, Hook, HookCause, Keep, LogLevel, Lookup, Module, Name, Optional,
        Overheard, Random, Required, Res, Resource, Settings, Spawned, Stage, ThreadBound, Time, To, Transform,
        Without, World, WorldTransform,
    };
}

/// For generated code. Not part of the API.
#[doc(hidden)]
pub mod __macros {
    pub use leveret_codegen::{Condition, Node, Stack, State};
    pub use linkme;

    pub use crate::component::NamedType;
    pub use crate::reflect::generated::*;
    pub use crate::system::{Builder, Definition, Handler, Input, InputItem, OnEntry, Output, OutputItem, Phase};

    /// Keeps games from implementing the traits that add methods to these types, so that those can gain more.
    pub trait Sealed {}

    impl Sealed for crate::World {}
    impl Sealed for crate::Game {}
    impl Sealed for crate::Context<'_> {}

    /// A system is known by the function that makes it.
    pub fn name_of<F: 'static>(_maker: F) -> NamedType {
        NamedType::of::<F>()
    }

    pub fn is_input<I: Input>() {}
    pub fn is_output<O: Output>() {}
    pub fn is_other<I: crate::system::OtherInput>() {}
}
