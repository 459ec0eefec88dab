//! Looking at every graph or machine of a game, for `--check`.

use leveret_assets::{Checking, LoadError, Prefab, PrefabInstance};
use leveret_core::prelude::*;
use leveret_core::reflect::{StateType, Value};

/// Gives what is wrong with a component in this game.
type Find<T> = fn(&T, &World) -> Vec<String>;

/// The component's own review ran when the prefab was loaded.
pub(crate) fn check_prefab<T: Component>(prefab: &Prefab, cx: &mut Checking<'_>, find: Find<T>) {
    for entity in prefab.entities() {
        for cause in entity.get().map(|component| find(&component, cx.world())).unwrap_or_default() {
            cx.error(LoadError::new(prefab.path(), format_args!("`{}`: {cause}", entity.path())));
        }
    }
}

/// Those that the game's set-up built in code.
pub(crate) fn check_world<T: Component>(cx: &mut Checking<'_>, find: Find<T>) {
    let world = cx.world();
    let is_from_code = |&entity: &Entity| world.provider::<PrefabInstance, FromSelfOrParents>(entity).is_none();
    for (entity, component) in world.entities().filter_map(|entity| Some((entity, world.get::<T>(entity)?))) {
        if is_from_code(&entity) {
            let review = StateType::of_component::<T>().review(&Value::of(component));
            let findings = review.faults.iter().chain(&review.doubts).map(ToString::to_string);
            for cause in findings.chain(find(component, world)) {
                cx.error(LoadError::new("the game's set-up", format_args!("`{}`: {cause}", world.path(entity))));
            }
        }
    }
}
