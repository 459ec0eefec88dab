//! Widgets that a game supplies for its own types.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::Arc;

use egui::Ui;
use leveret_core::reflect::{StateType, Value, fingerprint};
use leveret_core::{Data, Game, Resource, World};

/// It returns the value if that was changed.
pub(super) type ValueEditor = dyn Fn(&mut Ui, &Value) -> Option<Value> + Send + Sync;
type ResourceEditor = dyn Fn(&mut Ui, &mut World) + Send + Sync;

#[derive(Resource, Default)]
#[data(transient)]
pub(crate) struct Registered {
    pub(super) values: HashMap<TypeId, Box<ValueEditor>>,
    pub resources: Vec<(StateType, Arc<ResourceEditor>)>,
}

impl Registered {
    pub fn has_editor(world: &World, of: StateType) -> bool {
        world.resource::<Self>().is_some_and(|all| all.values.contains_key(&of.shape().id))
    }
}

fn registered(game: &mut Game) -> &mut Registered {
    let world = game.world_mut();
    if world.resource::<Registered>().is_none() {
        world.insert_resource(Registered::default());
    }
    world.resource_mut().expect("it was just inserted")
}

/// Gives a game's types widgets of their own in the editor. A later editor for a type replaces an earlier one.
pub trait GameEditors: leveret_core::__macros::Sealed {
    /// Shows `editor` wherever a `T` would be: as a component, a resource, a field or a node's parameter.
    ///
    /// It is given a copy, in which skipped fields are at their defaults. What it changes is an edit like any other:
    /// limits and setters may refuse it, and it can be undone and saved.
    fn add_editor<T: Data>(&mut self, editor: impl Fn(&mut Ui, &mut T) + Send + Sync + 'static) -> &mut Self;

    /// Lists a `#[data(transient)]` resource among the others, with `editor`. It is given the resource itself, so
    /// what it changes is neither undone nor saved.
    fn add_transient_editor<R: Resource>(
        &mut self,
        editor: impl Fn(&mut Ui, &mut R) + Send + Sync + 'static,
    ) -> &mut Self;
}

impl GameEditors for Game {
    fn add_editor<T: Data>(&mut self, editor: impl Fn(&mut Ui, &mut T) + Send + Sync + 'static) -> &mut Self {
        let edit = move |ui: &mut Ui, value: &Value| {
            let mut typed = value.to::<T>().map_err(|error| super::fault(ui, &error.to_string())).ok()?;
            let before = fingerprint(&typed);
            editor(ui, &mut typed);
            (fingerprint(&typed) != before).then(|| Value::of(&typed))
        };
        registered(self).values.insert(T::SHAPE.id, Box::new(edit));
        self
    }

    fn add_transient_editor<R: Resource>(
        &mut self,
        editor: impl Fn(&mut Ui, &mut R) + Send + Sync + 'static,
    ) -> &mut Self {
        let edit = move |ui: &mut Ui, world: &mut World| match world.resource_mut() {
            Some(resource) => editor(ui, resource),
            None => _ = ui.weak("The world does not have it."),
        };
        let (of, all) = (StateType::of_resource::<R>(), &mut registered(self).resources);
        all.retain(|(other, _)| *other != of);
        all.push((of, Arc::new(edit)));
        self
    }
}
