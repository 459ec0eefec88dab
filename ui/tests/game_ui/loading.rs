use std::sync::{Condvar, Mutex};

use leveret_assets::prelude::*;
use leveret_assets::{Asset, LoadError, Loading};
use leveret_systems::states::{WorldStates, modes};

use crate::player::{ACCENT, Player};

static IS_OPEN: (Mutex<bool>, Condvar) = (Mutex::new(false), Condvar::new());

/// The one called `slow` loads only once the test lets it.
struct Gated;

impl Asset for Gated {
    type Content = ();

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        drop(IS_OPEN.1.wait_while(IS_OPEN.0.lock().unwrap(), |is_open| !*is_open && cx.path() == "/slow"));
        Ok(Self)
    }
}

#[test]
fn the_bar_follows_the_files_that_have_arrived_until_the_mode_ends() {
    let scene = "GameModes:\nStateMachine: {start: Title}\nLoadingScreen: {hint: Mind the step.}";
    let mut player = Player::new(scene, &[]);
    assert!(player.texts().is_empty());
    let root = player.scene;
    player.world().assets().set_background(true);
    let _files = ["a", "b", "c", "slow"].map(|name| player.world().assets().load::<Gated>(name));
    player.world().change_state(root, modes::Loading::then(modes::Playing)).unwrap();
    while player.world().assets().progress().done < 3 {
        player.frames(1);
    }
    player.wait(1.0);
    assert_eq!(player.texts(), ["Loading", "Mind the step."]);
    assert_eq!(player.fills(ACCENT)[0].width(), 460.0 * 0.75);

    *IS_OPEN.0.lock().unwrap() = true;
    IS_OPEN.1.notify_all();
    while player.mode() == "Loading" {
        player.frames(1);
    }
    assert!(player.shapes().is_empty());
}
