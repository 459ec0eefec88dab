//! What the editor is told of physics, which it does not depend on.

use leveret_assets::{DebugLine, DebugLines};
use leveret_core::prelude::*;
use leveret_editor::Editor;
use leveret_physics::{Body, Collider, Layers, Physics, PhysicsDebug, Teleport};

pub(super) fn introduce(editor: &mut Editor) {
    editor.add_switch("Colliders", |debug: &mut PhysicsDebug| &mut debug.shapes);
    editor.add_switch("Contacts", |debug: &mut PhysicsDebug| &mut debug.contacts);
    editor.add_switch("Joints", |debug: &mut PhysicsDebug| &mut debug.joints);
    // Otherwise a body that is held would gather speed, and a character would shove what it passes.
    editor.on_hold(|world, entity, position| {
        if world.has::<Body>(entity) {
            world.send(entity, Teleport::to(position));
        }
    });
}

/// The colliders of a game that stands still. Its own PhysX must hear nothing before the next step, or the game would
/// play differently for having been looked at, so they are copied to a game that is only for drawing them.
#[derive(Default)]
pub(super) struct Outlines {
    switches: Option<PhysicsDebug>,
    stand_in: Option<Game>,
    copies: Vec<(Entity, Collider, WorldTransform)>,
}

impl Outlines {
    pub(super) fn was_switched(&mut self, world: &World) -> bool {
        let switches = world.resource().copied();
        std::mem::replace(&mut self.switches, switches).is_some_and(|earlier| Some(earlier) != switches)
    }

    pub(super) fn of(&mut self, world: &World) -> &[DebugLine] {
        if !self.switches.is_some_and(|switches| switches.shapes) {
            (self.stand_in, self.copies) = Default::default();
            return &[];
        }
        let game = self.stand_in.get_or_insert_with(stand_in);
        let (other, mut count, mut has_changed) = (game.world_mut(), 0, false);
        for (_, (collider, &place)) in world.query::<(&Collider, &WorldTransform)>() {
            if self.copies.get(count).is_none_or(|copy| (&copy.1, copy.2) != (collider, place)) {
                let entity = other.spawn((Body::STATIC, collider.clone(), Transform::from_affine(place.affine())));
                match self.copies.get_mut(count) {
                    Some(copy) => _ = other.despawn(std::mem::replace(copy, (entity, collider.clone(), place)).0),
                    None => self.copies.push((entity, collider.clone(), place)),
                }
                has_changed = true;
            }
            count += 1;
        }
        has_changed |= count < self.copies.len();
        self.copies.drain(count..).for_each(|(entity, ..)| _ = other.despawn(entity));
        if has_changed {
            other.insert_resource(world.resource::<Layers>().cloned().unwrap_or_default());
            // What is wrong with a collider is for the real game to tell, when it plays.
            game.frame(Time::DEFAULT_STEP).ok();
            game.world_mut().take_log();
        }
        game.world().resource().map_or(&[], DebugLines::lines)
    }
}

fn stand_in() -> Game {
    let (mut game, mut switches) = (Game::with_settings(Settings::default().with_threads(1)), PhysicsDebug::default());
    switches.shapes = true;
    game.add_module(Physics).world_mut().insert_resource(switches);
    game
}
