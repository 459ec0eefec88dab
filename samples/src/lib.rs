//! What the samples and their tests share.

use std::num::NonZero;

use leveret::Flags;
use leveret::prelude::*;
use leveret::systems::input::InputEvent;

/// Ends the run when the player presses the action `quit`.
#[system]
pub mod quit {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
    }

    struct Outputs {
        exit: Res<Exit>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        if inputs.actions.pressed("quit") {
            outputs.exit.request();
        }
    }
}

/// A sample's game on one thread, for a test to play.
pub fn start(app: App, set_up: impl FnOnce(&mut Game) -> Result<(), SetupError>) -> Game {
    let mut flags = Flags::default();
    flags.threads = NonZero::new(1);
    app.with_flags(flags).into_game(set_up).unwrap()
}

/// Plays some frames with the keys down, and expects no fault.
pub fn hold(game: &mut Game, keys: &[Key], frames: u32) {
    let feed = |game: &mut Game, event| game.world_mut().resource_mut::<Actions>().unwrap().feed(event);
    keys.iter().for_each(|&key| feed(game, InputEvent::Pressed(key.into())));
    (0..frames).for_each(|_| game.frame(Time::DEFAULT_STEP).unwrap());
    keys.iter().for_each(|&key| feed(game, InputEvent::Released(key.into())));
    assert_eq!(game.world_mut().take_faults(), [""; 0]);
}
