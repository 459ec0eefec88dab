//! Machines with swinging arms.
//!
//! ```text
//! machine         Machine, Speed, Team
//!   rotor         Joint that turns
//!     shoulder
//!       arm       a kinematic body
//!       elbow     Joint that swings
//!         arm     a kinematic body
//!         hammer  Hammer, a kinematic body
//! ```
//!
//! No part knows its machine. Speed and colour come down from the root as inherited inputs, and
//! hits go up to it as events.

use std::f32::consts::{PI, TAU};

use leveret::WorldError;
use leveret::prelude::*;

use crate::debris::Paint;
use crate::prism::prism;

const TEAMS: [(&str, u32, [f32; 2]); 4] = [
    ("red", 0xe8483f, [-6.4, -6.4]),
    ("blue", 0x2f7fe0, [6.4, -6.4]),
    ("yellow", 0xf6b722, [6.4, 6.4]),
    ("green", 0x2bb673, [-6.4, 6.4]),
];
const UPPER_ARM: f32 = 1.7;
const FOREARM: f32 = 1.4;
/// Newton-seconds. Anything less is a nudge, not a hit.
const HIT_IMPULSE: f32 = 20.0;

/// Drives, colours and excites the machines.
pub struct Machines;

impl Module for Machines {
    fn build(self, game: &mut Game) {
        game.add_system(react).add_system(move_joints).add_system(strike).add_system(wear_colors);
    }
}

#[derive(Component)]
pub struct Machine {
    pub hits: u32,
    /// Radians a second, while it is calm.
    idle_speed: f32,
    /// From 0 to 1. Hits raise it, which makes the machine faster and brighter for a moment.
    excitement: f32,
}

/// Radians a second, for every joint below.
#[derive(Component, Default)]
struct Speed(f32);

#[derive(Component)]
struct Team(Color);

#[derive(Data, Clone, Copy)]
enum Motion {
    Turn,
    Swing,
}

#[derive(Component)]
struct Joint {
    motion: Motion,
    phase: f32,
}

#[derive(Component)]
struct Hammer;

#[derive(Event)]
struct Hit;

#[system]
mod react {
    use super::*;

    struct Outputs {
        machine: Required<Machine>,
        speed: Required<Speed>,
    }

    fn on_hit(outputs: &mut Outputs, _: &Hit) {
        outputs.machine.hits += 1;
        outputs.machine.excitement = 1.0;
    }

    fn fixed_update(outputs: &mut Outputs, cx: &mut Context) {
        outputs.machine.excitement *= (-6.0 * cx.dt()).exp();
        outputs.speed.0 = outputs.machine.idle_speed * (1.0 + 0.6 * outputs.machine.excitement);
    }
}

#[system]
mod move_joints {
    use super::*;

    struct Inputs {
        speed: Required<Speed, FromParents>,
    }

    struct Outputs {
        joint: Required<Joint>,
        transform: Required<Transform>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let phase = (outputs.joint.phase + inputs.speed.0 * cx.dt()) % TAU;
        outputs.joint.phase = phase;
        outputs.transform.rotation = Quat::from_rotation_y(match outputs.joint.motion {
            Motion::Turn => phase,
            Motion::Swing => 0.9 * (2.0 * phase).sin(),
        });
    }
}

#[system]
mod strike {
    use super::*;

    struct Inputs {
        _hammer: Required<Hammer>,
        team: Required<Team, FromParents>,
    }

    fn on_contact(inputs: &Inputs, contact: &ContactBegan, cx: &mut Context) {
        cx.send(contact.other_body, Paint(inputs.team.0));
        if contact.impulse > HIT_IMPULSE {
            cx.send(To::Ancestors, Hit);
        }
    }
}

#[system]
mod wear_colors {
    use super::*;

    struct Inputs {
        team: Required<Team, FromParents>,
        machine: Required<Machine, FromParents>,
    }

    struct Outputs {
        tint: Required<Tint>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.tint.0 = inputs.team.0.lerp(Color::WHITE, 0.12 * inputs.machine.excitement);
    }
}

pub fn spawn(world: &mut World) -> Result<(), WorldError> {
    let paint = Handle::new(Material::default().with_roughness(0.35));
    let steel = Handle::new(Material::new(Color::hex(0x434c5e)).with_roughness(0.4));
    let part = |(mesh, collider): (Mesh, Collider), material: &Handle<Material>| {
        (MeshRenderer::new(mesh, material.clone()), collider)
    };
    let beam = |length| {
        let size = Vec3::new(length, 0.22, 0.3);
        let shape = part((Mesh::cuboid(size), Collider::cuboid(size)), &steel);
        (Name::new("arm"), shape, Body::KINEMATIC, Transform::from_xyz(length / 2.0, 0.0, 0.0))
    };
    let (upper_arm, forearm) = (beam(UPPER_ARM), beam(FOREARM));
    let pedestal = (part(prism(8, 0.8, 1.0), &steel), Transform::from_xyz(0.0, 0.5, 0.0));
    let hub = (part(prism(8, 0.62, 0.6), &paint), Tint::default(), Body::KINEMATIC);
    let pin = (part(prism(12, 0.27, 0.4), &paint), Tint::default(), Body::KINEMATIC);
    let head = (part(prism(12, 0.45, 1.45), &paint), Tint::default(), Body::KINEMATIC);

    for (name, color, [x, z]) in TEAMS {
        let random = world.random();
        let direction = if x * z > 0.0 { 1.0 } else { -1.0 };
        let machine = Machine { hits: 0, idle_speed: direction * random.range(0.7..1.0), excitement: 0.0 };
        let phase = random.range(0.0..TAU);
        let traits = (machine, Speed::default(), Team(Color::hex(color)));
        let root = world.spawn((Name::new(name), traits, Body::STATIC, Transform::from_xyz(x, 0.0, z)));
        world.spawn_child(root, (Name::new("pedestal"), pedestal.clone()))?;

        let turn = (Joint { motion: Motion::Turn, phase }, Transform::from_xyz(0.0, 1.3, 0.0));
        let rotor = world.spawn_child(root, (Name::new("rotor"), turn, hub.clone()))?;
        for angle in [0.0, PI] {
            let facing = Transform::from_rotation(Quat::from_rotation_y(angle));
            let shoulder = world.spawn_child(rotor, (Name::new("shoulder"), facing))?;
            world.spawn_child(shoulder, upper_arm.clone())?;

            let swing = (Joint { motion: Motion::Swing, phase }, Transform::from_xyz(UPPER_ARM, 0.0, 0.0));
            let elbow = world.spawn_child(shoulder, (Name::new("elbow"), swing, pin.clone()))?;
            world.spawn_child(elbow, forearm.clone())?;
            let tip = Transform::from_xyz(FOREARM, -0.5, 0.0);
            world.spawn_child(elbow, (Name::new("hammer"), Hammer, head.clone(), tip))?;
        }
    }
    Ok(())
}
