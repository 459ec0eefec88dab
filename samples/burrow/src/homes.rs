//! Where things go back to: the hero to her last lamp, and a lost crate to where it stood.

use leveret::prelude::*;

pub struct Homes;

impl Module for Homes {
    fn build(self, game: &mut Game) {
        game.add_system(keep_home).add_system(wash_ashore);
    }
}

/// A place in the world. It starts as where the entity does.
#[derive(Component)]
struct Home(#[data(internal)] Option<Vec3>);

/// Makes the sender's place the home.
#[derive(Event)]
struct MoveHome;

/// Teleports a body to its home.
#[derive(Event)]
struct GoHome;

/// Marks the river's trigger.
#[derive(Component)]
struct Water;

#[system]
mod keep_home {
    use super::*;

    struct Inputs {
        own: Required<WorldTransform>,
        places: Lookup<WorldTransform>,
    }

    struct Outputs {
        home: Required<Home>,
    }

    fn on_match(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.home.0.get_or_insert(inputs.own.translation());
    }

    fn on_move(inputs: &Inputs, outputs: &mut Outputs, _: &MoveHome, cx: &mut Context) {
        if let Some(place) = cx.sender().and_then(|sender| inputs.places.get(sender)) {
            outputs.home.0 = Some(place.translation());
        }
    }

    fn on_go(outputs: &mut Outputs, _: &GoHome, cx: &mut Context) {
        if let Some(home) = outputs.home.0 {
            cx.send(To::Itself, Teleport::to(home).with_rotation(Quat::IDENTITY));
        }
    }
}

#[system]
mod wash_ashore {
    use super::*;

    struct Inputs {
        _loose: Required<crate::machines::Loose>,
    }

    struct Other {
        _water: Required<Water>,
    }

    fn on_splash(_: &Other, _: &TriggerBegan, cx: &mut Context) {
        cx.send(To::Itself, GoHome);
    }
}
