//! What has happened, which is printed on exit.

use std::io::{self, Write};

use leveret::prelude::*;

use crate::hero::Hero;
use crate::player::Player;
use crate::props::{Coin, Ferry};
use crate::tour::Tour;

pub struct Scoring;

impl Module for Scoring {
    fn build(self, game: &mut Game) {
        game.world_mut().insert_resource(Score::default());
        game.add_system(count_feats).add_system(watch_hero).add_system(watch_car).add_system(watch_toys);
    }
}

#[derive(Event)]
pub enum Feat {
    Coin,
    Pad,
    Splash,
    Break { while_driving: bool },
}

/// Something to knock about, which remembers where it began.
#[derive(Component)]
struct Toy {
    start: Vec3,
}

#[derive(Default, Resource)]
struct Score {
    coins: u32,
    pads: u32,
    splashes: u32,
    breaks_on_foot: u32,
    breaks_while_driving: u32,
    metres_ferried: f32,
    metres_driven: f32,
    top_speed: f32,
}

/// Metres that count as having moved.
const MOVED: f32 = 0.5;

#[system]
mod count_feats {
    use super::*;

    struct Outputs {
        score: Res<Score>,
    }

    fn on_feat(outputs: &mut Outputs, feat: &Feat) {
        let score = &mut *outputs.score;
        *match feat {
            Feat::Coin => &mut score.coins,
            Feat::Pad => &mut score.pads,
            Feat::Splash => &mut score.splashes,
            Feat::Break { while_driving: false } => &mut score.breaks_on_foot,
            Feat::Break { while_driving: true } => &mut score.breaks_while_driving,
        } += 1;
    }
}

#[system]
mod watch_hero {
    use super::*;

    struct Inputs {
        _hero: Required<Hero>,
        footing: Required<Footing>,
        ferries: Lookup<Ferry>,
        velocities: Lookup<Velocity>,
    }

    struct Outputs {
        score: Res<Score>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let ferry = inputs.footing.ground().filter(|&body| inputs.ferries.get(body).is_some());
        if let Some(velocity) = ferry.and_then(|ferry| inputs.velocities.get(ferry)) {
            outputs.score.metres_ferried += velocity.linear.length() * cx.dt();
        }
    }
}

#[system]
mod watch_car {
    use super::*;

    struct Inputs {
        car: Required<VehicleState>,
    }

    struct Outputs {
        score: Res<Score>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        outputs.score.metres_driven += inputs.car.speed.abs() * cx.dt();
        outputs.score.top_speed = outputs.score.top_speed.max(inputs.car.speed);
    }
}

#[system]
mod watch_toys {
    use super::*;

    struct Inputs {
        placement: Required<WorldTransform>,
    }

    struct Outputs {
        toy: Required<Toy>,
    }

    fn on_match(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.toy.start = inputs.placement.translation();
    }
}

pub fn print(world: &World, stats: &RunStats) {
    // Unlike `println!`, this does not panic when the reader of a pipe has gone.
    _ = write(&mut io::stdout(), world, stats);
}

fn write(out: &mut impl Write, world: &World, stats: &RunStats) -> io::Result<()> {
    let Some(score) = world.resource::<Score>() else { return Ok(()) };
    for (_, (tour, player)) in world.query::<(&Tour, &Player)>() {
        let ending = if player.is_driving { "in the car" } else { "on foot" };
        writeln!(out, "tour: {} of {} legs, ending {ending}", tour.done, tour.legs.len())?;
    }
    writeln!(out, "coins: {} taken, {} left", score.coins, world.query::<&Coin>().count())?;
    writeln!(out, "ferry: {:.1} m ridden", score.metres_ferried)?;
    writeln!(out, "pad: {} pressed", score.pads)?;
    let mut moved = Vec::new();
    for (_, (toy, name, placement)) in world.query::<(&Toy, &Name, &WorldTransform)>() {
        let metres = placement.translation().distance(toy.start);
        moved.extend((metres > MOVED).then(|| format!("{name} {metres:.1} m")));
    }
    writeln!(out, "moved: {}", if moved.is_empty() { "nothing".to_owned() } else { moved.join(", ") })?;
    writeln!(out, "car: {:.0} m driven, at up to {:.1} m/s", score.metres_driven, score.top_speed)?;
    let (on_foot, driving) = (score.breaks_on_foot, score.breaks_while_driving);
    writeln!(out, "bridge: {on_foot} hinges broken on foot, {driving} while driving")?;
    writeln!(out, "river: {} fallen in", score.splashes)?;
    writeln!(out, "frames: {}", stats.frames)
}
