use leveret_core::prelude::*;

fn main() {
    let mut game = Game::new();
    let world = game.world_mut();
    for (entity, _) in world.query::<&Name>() {
        world.despawn(entity).unwrap();
    }
}
