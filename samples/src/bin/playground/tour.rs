//! Plays the level from a list of legs, until the player takes over.

use leveret::prelude::*;

use crate::player::{Intent, Player};

pub struct Touring {
    pub quits: bool,
}

impl Module for Touring {
    fn build(self, game: &mut Game) {
        game.add_system(follow_tour);
        if self.quits {
            game.add_system(quit_after_tour);
        }
    }
}

#[derive(Component)]
pub struct Tour {
    pub legs: Vec<Leg>,
    /// How many of them are behind.
    pub done: usize,
    seconds_on_leg: f32,
}

/// Places are X and Z in the world.
#[derive(Data)]
pub enum Leg {
    Walk(Vec2),
    Jump,
    /// Get in or out of the car.
    Door,
    /// Head for a place at this many metres a second.
    Drive {
        to: Vec2,
        speed: f32,
    },
    /// Stand still for this many seconds.
    Wait(f32),
    /// Stand still until an entity has come to a place.
    Await {
        entity: Entity,
        at: Vec2,
    },
}

#[system(stage = Decision)]
mod follow_tour {
    use super::*;

    struct Inputs {
        player: Required<Player>,
        placements: Lookup<WorldTransform>,
        vehicles: Lookup<VehicleState>,
    }

    struct Outputs {
        tour: Required<Tour>,
        intent: Required<Intent>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (tour, intent) = (&mut *outputs.tour, &mut *outputs.intent);
        let Some(leg) = tour.legs.get(tour.done).filter(|_| !inputs.player.has_taken_over) else { return };
        let Some(mover) = inputs.placements.get(inputs.player.mover()) else { return };
        let way = |from: &WorldTransform, to: Vec2| Vec3::new(to.x, 0.0, to.y) - from.translation().with_y(0.0);
        tour.seconds_on_leg += cx.dt();
        let is_done = match *leg {
            Leg::Walk(to) => {
                intent.walk = way(mover, to).normalize_or_zero();
                way(mover, to).length() < 0.3
            }
            Leg::Jump => {
                intent.jump = true;
                true
            }
            Leg::Door => {
                intent.door = true;
                true
            }
            Leg::Drive { to, speed } => {
                let (way, ahead) = (way(mover, to), mover.forward());
                let bearing = way.dot(ahead.cross(Vec3::Y)).atan2(way.dot(ahead));
                let too_slow = speed - inputs.vehicles.get(inputs.player.car).map_or(0.0, |car| car.speed);
                (intent.steer, intent.pedal) = (2.0 * bearing, (0.5 * too_slow).clamp(-1.0, 1.0));
                way.length() < 3.0
            }
            Leg::Wait(seconds) => {
                intent.handbrake = true;
                tour.seconds_on_leg >= seconds
            }
            Leg::Await { entity, at } => {
                inputs.placements.get(entity).is_none_or(|entity| way(entity, at).length() < 0.3)
            }
        };
        if is_done {
            (tour.done, tour.seconds_on_leg) = (tour.done + 1, 0.0);
        }
    }
}

#[system]
mod quit_after_tour {
    use super::*;

    struct Inputs {
        tour: Required<Tour>,
    }

    struct Outputs {
        exit: Res<Exit>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        if inputs.tour.done >= inputs.tour.legs.len() {
            outputs.exit.request();
        }
    }
}
