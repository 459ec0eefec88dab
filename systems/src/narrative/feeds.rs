//! Flags that follow the fields of components.

use std::collections::BTreeMap;

use leveret_core::prelude::*;
use leveret_core::reflect::{Kind, Role, Shape, StateType, Types, Value};

use super::library::{self, ArrowLibrary};
use super::{FlagBundle, FlagValue, Word, scope};

/// Keeps flags of this entity's bundle equal to fields of its components: `{Hp: Health.current, Asleep: Sleeping}`.
///
/// A number or a boolean is taken as it is, and text or an enum's variant as a symbol. A component with no fields gives
/// whether the entity has it. While the field is not there, the flag is missing.
#[derive(Clone, Debug, Default, PartialEq, Component)]
#[component(requires(FlagBundle))]
pub struct FlagFeeds(pub BTreeMap<Word, String>);

impl FlagFeeds {
    /// The same, with a flag that follows `field`, such as `Health.current`.
    #[must_use]
    pub fn with(mut self, flag: impl Into<Word>, field: impl Into<String>) -> Self {
        self.0.insert(flag.into(), field.into());
        self
    }
}

/// The component that a feed reads, or what is wrong with the feed.
pub(super) fn component_of(types: &Types, feed: &str) -> Result<StateType, String> {
    let mut steps = feed.split('.');
    let component = types.find(Role::Component, steps.next().unwrap_or_default()).map_err(|error| error.to_string())?;
    let mut shape = component.shape();
    for step in steps {
        shape = match present(shape).kind {
            Kind::Struct(fields) => match fields.iter().find(|field| field.name == step) {
                Some(field) => (field.shape)(),
                None => return Err(format!("`{}` has no field `{step}`", present(shape).name())),
            },
            Kind::List(item) | Kind::Array(item, _) if step.parse::<usize>().is_ok() => item(),
            // Which fields it has depends on its variant.
            Kind::Enum(_) => return Ok(component),
            _ => return Err(format!("`{}` has no field `{step}`", shape.name())),
        };
    }
    match present(shape).kind {
        Kind::Bool | Kind::Int { .. } | Kind::F32 | Kind::F64 | Kind::Char | Kind::Text | Kind::Enum(_) => {
            Ok(component)
        }
        Kind::Struct([] | [_]) => Ok(component),
        _ => Err(format!("`{}` is no number, boolean, text or enum: name one of its fields", shape.name())),
    }
}

fn present(shape: &'static Shape) -> &'static Shape {
    if let Kind::Option(inner) = shape.kind { inner() } else { shape }
}

fn to_flag(value: &Value) -> Option<FlagValue> {
    match value {
        &Value::Bool(truth) => Some(truth.into()),
        Value::Text(word) | Value::Variant(word, _) => Some(word.as_str().into()),
        Value::Struct(fields) if fields.len() == 1 => to_flag(fields.values().next()?),
        _ => value.as_f64().map(FlagValue::from),
    }
}

fn read(world: &World, entity: Entity, component: StateType, feed: &str) -> Option<FlagValue> {
    let value = world.value(entity, component);
    match component.shape().kind {
        Kind::Struct([]) => Some(value.is_some().into()),
        _ => to_flag(feed.split('.').skip(1).try_fold(&value?, |value, step| value.get(step))?),
    }
}

/// Each feed's text is looked into once.
fn known_component(world: &mut World, entity: Entity, feed: &str) -> Option<StateType> {
    if let Some(&known) = world.resource::<ArrowLibrary>()?.feeds.get(feed) {
        return known;
    }
    let found = component_of(&world.types(), feed);
    if let Err(cause) = &found {
        world.report(format_args!("`{}`: the flag feed `{feed}`: {cause}", world.path(entity)));
    }
    library::of(world).feeds.insert(feed.into(), found.clone().ok());
    found.ok()
}

#[inline]
pub(super) fn refresh(world: &mut World, entity: Entity) {
    for (name, feed) in world.get::<FlagFeeds>(entity).cloned().unwrap_or_default().0 {
        match known_component(world, entity, &feed).and_then(|component| read(world, entity, component, &feed)) {
            Some(value) => scope::set_in_bundle(world, entity, name, value),
            None if world.get::<FlagBundle>(entity).is_some_and(|bundle| bundle.has(&name)) => {
                world.get_mut::<FlagBundle>(entity).into_iter().for_each(|bundle| bundle.remove(&name));
            }
            None => {}
        }
    }
}

#[system(stage = Last)]
pub(super) mod feed_flags {
    use super::*;

    struct Inputs {
        _feeds: Required<FlagFeeds>,
    }

    fn update(cx: &mut Context) {
        cx.apply(cx.entity(), refresh);
    }
}
