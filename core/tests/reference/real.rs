//! The test's systems as real ones, and effects on the real world.

use leveret_core::prelude::*;
use leveret_core::{Mut, Route, WorldError};

use crate::behaviour::{self, Effect, From, Message, Need, Spec, TYPES, mix};

#[derive(Component, Clone)]
pub struct Value<const KIND: usize>(u32);

#[derive(Resource, Default)]
pub struct Journal(pub u32);

#[derive(Event)]
struct Ping(Message);

/// Larger and more aligned than a ping, and with a destructor.
#[derive(Event)]
#[repr(align(32))]
struct Pong(Box<Message>);

/// Runs `$body` with `$value` as the component type of number `$kind`.
macro_rules! with_kind {
    ($kind:expr, $value:ident => $body:expr) => { with_kind!($kind, $value => $body; 0 1 2 3 4 5 6) };
    ($kind:expr, $value:ident => $body:expr; $($number:literal)*) => {
        match $kind {
            $($number => {
                type $value = Value<$number>;
                $body
            })*
            _ => unreachable!(),
        }
    };
}

impl<const KIND: usize> Value<KIND> {
    fn new(value: u32) -> Self {
        Self(value)
    }
}

trait Seen {
    fn seen(&self) -> Option<u32>;

    fn set(&mut self, _value: u32) {}
}

impl Seen for () {
    fn seen(&self) -> Option<u32> {
        None
    }
}

impl<const KIND: usize> Seen for &Value<KIND> {
    fn seen(&self) -> Option<u32> {
        Some(self.0)
    }
}

impl<const KIND: usize> Seen for Mut<'_, Value<KIND>> {
    fn seen(&self) -> Option<u32> {
        Some(self.0)
    }

    fn set(&mut self, value: u32) {
        self.0 = value;
    }
}

impl<T: Seen> Seen for Option<T> {
    fn seen(&self) -> Option<u32> {
        self.as_ref()?.seen()
    }

    fn set(&mut self, value: u32) {
        self.iter_mut().for_each(|inner| inner.set(value));
    }
}

fn route(target: Entity, scope: u8) -> Route {
    let parts = [To::Itself, To::Ancestors, To::Descendants, To::Everyone].into_iter().enumerate();
    let mut parts = parts.filter(|(bit, _)| scope >> bit & 1 == 1).map(|(_, part)| part);
    let first = parts.next().unwrap().of(target);
    parts.fold(first, |route, part| route | part)
}

/// The world and the context have the same method names.
macro_rules! send {
    ($via:expr, $route:expr, $pong:expr, $message:expr, $frames:expr) => {
        match ($pong, $frames) {
            (false, 0) => $via.send($route, Ping($message)),
            (true, 0) => $via.send($route, Pong(Box::new($message))),
            (false, frames) => $via.send_after(Time::DEFAULT_STEP * frames, $route, Ping($message)),
            (true, frames) => $via.send_after(Time::DEFAULT_STEP * frames, $route, Pong(Box::new($message))),
        }
    };
}

/// An entity is spawned with types 4 and 5, and is then given or rid of each type in turn.
fn shape(world: &mut World, entity: Entity, types: u8, value: u32) {
    for kind in 0..TYPES {
        with_kind!(kind, T => match (kind, types >> kind & 1 == 1) {
            (4 | 5, true) | (0..=3 | 6, false) => {}
            (_, true) => world.insert(entity, T::new(value)).unwrap(),
            (_, false) => assert!(world.remove::<T>(entity).unwrap()),
        });
    }
}

fn emit(cx: &mut Context, effect: Effect) -> Entity {
    match effect {
        Effect::Spawn { parent, types, value } => {
            let bundle = (Value::<4>(value), Value::<5>(value));
            let entity = if let Some(parent) = parent { cx.spawn_child(parent, bundle) } else { cx.spawn(bundle) };
            cx.apply(entity, move |world, entity| shape(world, entity, types, value));
            return entity;
        }
        Effect::Despawn(entity) => cx.despawn(entity),
        Effect::Insert(entity, kind, value) => with_kind!(kind, T => cx.insert(entity, T::new(value))),
        Effect::Remove(entity, kind) => with_kind!(kind, T => cx.remove::<T>(entity)),
        Effect::Reparent(entity, parent) => cx.reparent(entity, parent, Keep::Local),
        Effect::SetEnabled(entity, enabled) => cx.set_enabled(entity, enabled),
        Effect::Send { target, scope, pong, message, frames } => send!(cx, route(target, scope), pong, message, frames),
    }
    Entity::NONE
}

/// Says whether it succeeded.
pub fn apply(world: &mut World, effect: &Effect) -> bool {
    let outcome: Result<(), WorldError> = match *effect {
        Effect::Spawn { parent, types, value } => {
            let bundle = (Value::<4>(value), Value::<5>(value));
            let entity = match parent {
                Some(parent) => world.spawn_child(parent, bundle),
                None if value % 2 == 0 => Ok(world.spawn(bundle)),
                None => Ok(world.spawn_batch([bundle])[0]),
            };
            entity.map(|entity| shape(world, entity, types, value))
        }
        Effect::Despawn(entity) => world.despawn(entity),
        Effect::Insert(entity, kind, value) => with_kind!(kind, T => world.insert(entity, T::new(value))),
        Effect::Remove(entity, kind) => with_kind!(kind, T => world.remove::<T>(entity).map(drop)),
        Effect::Reparent(entity, parent) => world.reparent(entity, parent, Keep::Local),
        Effect::SetEnabled(entity, enabled) => world.set_enabled(entity, enabled),
        Effect::Send { target, scope, pong, message, frames } => {
            send!(world, route(target, scope), pong, message, frames);
            Ok(())
        }
    };
    outcome.is_ok()
}

pub fn write(world: &mut World, entity: Entity, kind: usize, value: u32) {
    with_kind!(kind, T => world.get_mut::<T>(entity).into_iter().for_each(|own| own.0 = value));
}

pub fn values(world: &World, entity: Entity) -> [Option<u32>; TYPES] {
    std::array::from_fn(|kind| with_kind!(kind, T => world.get::<T>(entity).map(|own| own.0)))
}

macro_rules! model_source {
    (FromSelf) => {
        From::Own
    };
    (FromParents) => {
        From::Parents
    };
    (FromSelfOrParents) => {
        From::OwnOrParents
    };
    (FromParentWith $marker:literal) => {
        From::ParentWith($marker)
    };
    (FromWithin $marker:literal) => {
        From::Within($marker)
    };
}

/// Writes each system twice from one description: as a real one, and as a spec for the model.
/// An input's type is given whole, for the macro to see, and then in parts, for the model.
macro_rules! systems {
    ($(
        $number:literal $name:ident {
            $($field:ident: $ty:ty = $changed:literal $need:ident $kind:literal $source:ident $($marker:literal)?;)*
        }
        -> $output_need:ident $output:literal $($journal:ident)?:
        $($phase:ident)* $([$handler:ident $event:ident])* $({$unmatch:ident})?;
    )*) => {
        $(#[system]
        mod $name {
            use super::*;

            pub struct Inputs {
                $($field: $ty,)*
            }

            pub struct Outputs {
                own: $output_need<Value<$output>>,
                $($journal: Res<Journal>,)?
            }

            fn act(inputs: &Inputs, outputs: &mut Outputs, heard: Option<Message>, cx: &mut Context) {
                let (me, heard) = (cx.entity(), heard.map(|message| (message, cx.sender().unwrap_or_default())));
                $(outputs.$journal.0 = mix([outputs.$journal.0.into(), me.to_bits()]);)?
                let seen = [$(inputs.$field.seen()),*];
                let written = behaviour::handle($number, me, &seen, outputs.own.seen(), heard, &mut |effect| emit(cx, effect));
                written.into_iter().for_each(|value| outputs.own.set(value));
            }

            $(fn $phase(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
                act(inputs, outputs, None, cx);
            })*

            $(fn $handler(inputs: &Inputs, outputs: &mut Outputs, event: &$event, cx: &mut Context) {
                let message: &Message = &event.0;
                act(inputs, outputs, Some(*message), cx);
            })*

            $(fn $unmatch(hook: &mut Hook) {
                let me = hook.entity();
                let journal = hook.resource_mut::<Journal>().unwrap();
                journal.0 = mix([journal.0.into(), me.to_bits(), $number]);
            })?
        })*

        pub fn game(settings: Settings) -> Game {
            let mut game = Game::with_settings(settings);
            game.world_mut().insert_resource(Journal::default());
            $(game.add_system($name);)*
            game
        }

        pub fn specs() -> Vec<Spec> {
            vec![$(Spec {
                inputs: vec![$(behaviour::Input {
                    kind: $kind,
                    from: model_source!($source $($marker)?),
                    need: Need::$need,
                    changed: $changed,
                }),*],
                output: $output,
                output_required: Need::$output_need == Need::Required,
                handlers: &[$(stringify!($phase),)* $(stringify!($handler),)* $(stringify!($unmatch))?],
                serial: !stringify!($($journal)?).is_empty(),
            }),*]
        }
    };
}

// Types 0 and 1 are mostly inherited, 2 and 3 are markers, and 4 to 6 are outputs.
systems! {
    0 plain {
        a: Optional<Value<0>> = false Optional 0 FromSelf;
        b: Without<Value<3>> = false Without 3 FromSelf;
    } -> Required 4: fixed_update update [on_ping Ping];
    1 inheriting {
        a: Required<Value<0>, FromParents> = false Required 0 FromParents;
        b: Optional<Value<1>, FromSelfOrParents> = false Optional 1 FromSelfOrParents;
    } -> Required 5: update on_match {on_unmatch};
    2 bounded {
        a: Optional<Value<0>, FromParentWith<Value<2>>> = false Optional 0 FromParentWith 2;
        b: Required<Value<1>, FromWithin<Value<2>>> = false Required 1 FromWithin 2;
        c: Without<Value<3>, FromParentWith<Value<0>>> = false Without 3 FromParentWith 0;
    } -> Optional 6: update on_match [on_pong Pong] {on_unmatch};
    3 watching_own {
        a: Changed<Required<Value<4>>> = true Required 4 FromSelf;
        b: Changed<Optional<Value<2>>> = true Optional 2 FromSelf;
    } -> Required 6: fixed_update late_update;
    4 watching_above {
        a: Changed<Optional<Value<0>, FromSelfOrParents>> = true Optional 0 FromSelfOrParents;
        b: Changed<Optional<Value<1>, FromParentWith<Value<3>>>> = true Optional 1 FromParentWith 3;
        c: Without<Value<2>, FromWithin<Value<3>>> = false Without 2 FromWithin 3;
    } -> Required 5: update [on_pong Pong];
    5 propagating {
        a: Changed<Required<Value<0>>> = true Required 0 FromSelf;
        b: Changed<Optional<Value<1>, FromParents>> = true Optional 1 FromParents;
    } -> Required 1: after_settle;
    6 hierarchical {
        a: Optional<Value<4>, FromParents> = false Optional 4 FromParents;
    } -> Optional 4: late_update;
    7 rarely_hierarchical {
        a: Optional<Value<6>, FromParentWith<Value<0>>> = false Optional 6 FromParentWith 0;
        b: Required<Value<2>> = false Required 2 FromSelf;
        c: Required<Value<3>> = false Required 3 FromSelf;
    } -> Required 6: update;
    8 spreading {
        a: Changed<Optional<Value<2>, FromWithin<Value<3>>>> = true Optional 2 FromWithin 3;
        b: Changed<Required<Value<5>, FromParents>> = true Required 5 FromParents;
    } -> Required 5: simulate;
    9 journalling {
        a: Optional<Value<6>, FromParents> = false Optional 6 FromParents;
        b: Changed<Optional<Value<6>>> = true Optional 6 FromSelf;
        c: Without<Value<0>, FromSelfOrParents> = false Without 0 FromSelfOrParents;
    } -> Optional 6 journal: late_update [on_pong Pong];
}
