//! A type that no fixture holds could change, and lose its saved values, with no test to say so.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::iter::once;
use std::path::Path;
use std::rc::Rc;

use leveret::prelude::*;
use leveret::reflect::{Role, Shape, TypeIn, Value};
use leveret::systems::microscenes::Stack;

use crate::folders;
use crate::game::new_game;

/// By their full names.
type Held = BTreeSet<&'static str>;

/// Asks a migration, since after a load the world also has what the set-up and requirements gave it.
fn held_by(folder: &Path) -> Held {
    let mut game = new_game(&folder.join("assets"));
    let (types, held) = (game.world().types(), Rc::new(RefCell::new(Held::new())));
    let found = Rc::clone(&held);
    game.add_migration(1, move |save| {
        for (_, of) in [Role::Component, Role::Resource, Role::Event].into_iter().flat_map(|role| types.all(role)) {
            let is_held = |name: &str| match of.role() {
                Role::Component => save.components(name).next().is_some(),
                Role::Resource => save.resource(name).is_some(),
                _ => save.events(name).next().is_some(),
            };
            if once(of.shape().name().as_str()).chain(of.shape().was.iter().copied()).any(is_held) {
                found.borrow_mut().insert(of.shape().full_name());
            }
        }
        Ok(())
    });
    game.load(folder.join("world.save")).unwrap();
    let mut held = held.take();
    held.extend(scripts_in(game.world()).into_iter().map(Shape::full_name));
    held
}

fn scripts_in(world: &World) -> Vec<&'static Shape> {
    let mut shapes = Vec::new();
    for entity in world.entities() {
        for step in world.get::<Microscene>(entity).into_iter().flat_map(|graph| graph.steps.values()) {
            shapes.extend(step.all_nodes().map(|node| node.of().shape()));
            shapes.extend(step.stack.iter().map(|stack| stack.of().shape()));
        }
        let states = world.get::<StateMachine>(entity).into_iter().flat_map(|machine| &machine.states);
        shapes.extend(states.map(|state| state.of().shape()));
        if let Some(tree) = world.get::<BehaviourTree>(entity) {
            Value::of(tree).walk_mut(&mut |value| {
                if let Value::Variant(name, _) = value {
                    shapes.extend(TypeIn::<dyn Condition>::named(name).map(TypeIn::shape));
                }
            });
        }
    }
    shapes
}

#[test]
fn every_type_that_a_save_can_hold_is_in_one() {
    let types = Game::new().world().types();
    let state = [Role::Component, Role::Resource, Role::Event].into_iter().flat_map(|role| types.all(role));
    let mut all = Vec::from_iter(state.map(|(_, of)| of.shape()));
    all.extend(TypeIn::<dyn Node>::all().map(TypeIn::shape));
    all.extend(TypeIn::<dyn Stack>::all().map(TypeIn::shape));
    all.extend(TypeIn::<dyn State>::all().map(TypeIn::shape));
    all.extend(TypeIn::<dyn Condition>::all().map(TypeIn::shape));

    let built_in = Held::from_iter(all.into_iter().map(Shape::full_name).filter(|name| name.starts_with("leveret")));
    let held = Held::from_iter(folders().iter().flat_map(|folder| held_by(folder)));
    assert!(built_in.len() > 200, "only {} types were found", built_in.len());
    let missing = Vec::from_iter(built_in.difference(&held));
    assert!(missing.is_empty(), "put these in the next folder's save, as docs/compatibility.md says: {missing:#?}");
}
