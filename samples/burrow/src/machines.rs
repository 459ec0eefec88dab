//! What moves in the valley: rafts, crates, pressure plates and the mill's wheel.

use std::f32::consts::TAU;

use leveret::prelude::*;

use crate::companion::Remark;
use crate::tally::Deed;

pub struct Machines;

impl Module for Machines {
    fn build(self, game: &mut Game) {
        game.add_system(wind).add_system(haul_rafts).add_system(drive_axles);
        game.add_system(weigh_plates).add_system(sink_slabs).add_system(scrape).add_system(twirl);
    }
}

/// Powers all the machinery below it.
#[derive(Component)]
struct Works {
    /// From 0, stopped, to 1.
    #[data(range(0.0, 1.0))]
    power: f32,
    /// Seconds for a whole round at full power.
    #[data(positive)]
    period: f32,
    /// How far through a round it is, from 0 to 1.
    #[data(internal)]
    round: f32,
}

/// Goes there and back in each round of the works, and rests at each end.
#[derive(Component)]
struct Raft {
    from: Vec3,
    to: Vec3,
}

/// A hinge whose motor makes one turn in each round of the works.
#[derive(Component)]
struct Axle {
    /// Newton metres.
    #[data(positive)]
    torque: f32,
}

/// Can be pushed about, and is heavy enough for a plate.
#[derive(Component)]
pub struct Loose;

/// A trigger that loose things hold down.
#[derive(Component)]
struct Plate {
    #[data(internal)]
    load: u32,
}

/// Shows whether the plate above it is held down.
#[derive(Component)]
struct Slab {
    lit: Color,
}

/// A looping sound that is as loud as the body above it is fast.
#[derive(Component)]
struct Scrape;

/// Turns by so many radians a second, to catch the eye.
#[derive(Component)]
struct Twirl(f32);

#[system]
mod wind {
    use super::*;

    struct Outputs {
        works: Required<Works>,
    }

    fn fixed_update(outputs: &mut Outputs, cx: &mut Context) {
        if outputs.works.power > 0.0 {
            let works = &mut *outputs.works;
            works.round = (works.round + works.power * cx.dt() / works.period).fract();
        }
    }
}

#[system]
mod haul_rafts {
    use super::*;

    struct Inputs {
        raft: Required<Raft>,
        works: Changed<Required<Works, FromParents>>,
    }

    struct Outputs {
        transform: Required<Transform>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs) {
        let part = (0.5 - 0.65 * (inputs.works.round * TAU).cos()).clamp(0.0, 1.0);
        outputs.transform.translation = inputs.raft.from.lerp(inputs.raft.to, part * part * (3.0 - 2.0 * part));
    }
}

#[system]
mod drive_axles {
    use super::*;

    struct Inputs {
        axle: Required<Axle>,
        works: Changed<Required<Works, FromParents>>,
    }

    struct Outputs {
        joint: Required<Joint>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs) {
        let speed = inputs.works.power * TAU / inputs.works.period;
        let kind =
            JointKind::Revolute { limit: None, drive: Some(Drive::Motor { speed, max_force: inputs.axle.torque }) };
        if outputs.joint.kind != kind {
            outputs.joint.kind = kind;
        }
    }
}

#[system]
mod weigh_plates {
    use super::*;

    struct Outputs {
        plate: Required<Plate>,
    }

    fn on_loaded(outputs: &mut Outputs, _: &TriggerBegan, cx: &mut Context) {
        outputs.plate.load += 1;
        if outputs.plate.load == 1 {
            cx.send(To::Ancestors, Deed::PlateDown);
            cx.send(To::Itself, PlaySound::default());
            cx.send(To::Everyone, Remark::on("Plate"));
        }
    }

    fn on_unloaded(outputs: &mut Outputs, _: &TriggerEnded, cx: &mut Context) {
        outputs.plate.load -= 1;
        if outputs.plate.load == 0 {
            cx.send(To::Ancestors, Deed::PlateUp);
            cx.send(To::Itself, PlaySound::default().with_pitch(0.7));
        }
    }
}

#[system(stage = Presentation)]
mod sink_slabs {
    use super::*;

    struct Inputs {
        slab: Required<Slab>,
        plate: Changed<Required<Plate, FromParents>>,
    }

    struct Outputs {
        tint: Required<Tint>,
        transform: Required<Transform>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        let (tint, height) = if inputs.plate.load > 0 { (inputs.slab.lit, 0.5) } else { (Color::WHITE, 1.0) };
        (outputs.tint.0, outputs.transform.scale.y) = (tint, height);
    }
}

#[system(stage = Presentation)]
mod scrape {
    use super::*;

    struct Inputs {
        _scrape: Required<Scrape>,
        velocity: Changed<Required<Velocity, FromParents>>,
    }

    struct Outputs {
        emitter: Required<SoundEmitter>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.emitter.volume = (inputs.velocity.linear.with_y(0.0).length() * 0.4).min(1.0);
    }
}

#[system(stage = Animation)]
mod twirl {
    use super::*;

    struct Inputs {
        twirl: Required<Twirl>,
    }

    struct Outputs {
        transform: Required<Transform>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let turn = Quat::from_rotation_y(inputs.twirl.0 * cx.dt());
        outputs.transform.rotation = (turn * outputs.transform.rotation).normalize();
    }
}
