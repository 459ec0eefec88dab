use leveret_core::prelude::*;

fn main() {
    Game::new().world().query::<&mut Name>().count();
}
