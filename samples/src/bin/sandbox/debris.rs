//! The boxes, balls and nuts that tumble in.

use leveret::prelude::*;

use crate::arena;
use crate::prism::prism;

const COUNT: usize = 300;
/// Nothing starts over the middle of the arena, which is left for models.
const CLEARING: f32 = 5.5;
const COLORS: [u32; 4] = [0xf4f1ea, 0xb9c4d6, 0x8793a8, 0xd9b99b];

/// Lets loose bodies be painted and tossed.
pub struct Debris;

impl Module for Debris {
    fn build(self, game: &mut Game) {
        game.add_system(take_paint).add_system(toss);
    }
}

/// Marks a body that rolls about freely.
#[derive(Component)]
pub struct Loose;

/// Gives a loose body a new colour.
#[derive(Event)]
pub struct Paint(pub Color);

#[system]
mod take_paint {
    use super::*;

    struct Inputs {
        _loose: Required<Loose>,
    }

    struct Outputs {
        tint: Required<Tint>,
    }

    fn on_paint(outputs: &mut Outputs, paint: &Paint) {
        outputs.tint.0 = paint.0;
    }
}

#[system]
mod toss {
    use super::*;

    struct Inputs {
        _loose: Required<Loose>,
        actions: Res<Actions>,
    }

    struct Outputs {
        velocity: Required<Velocity>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        if inputs.actions.pressed("toss") {
            outputs.velocity.linear = Vec3::Y * 9.0 + cx.random().direction() * 3.0;
            outputs.velocity.angular = cx.random().direction() * 6.0;
        }
    }
}

pub fn spawn(world: &mut World) {
    let material = Handle::new(Material::default().with_roughness(0.45));
    let kinds = [
        ("box", (Mesh::cuboid(Vec3::ONE), Collider::cuboid(Vec3::ONE))),
        ("ball", (Mesh::sphere(0.55), Collider::sphere(0.55).with_restitution(0.5))),
        ("nut", prism(6, 0.7, 0.6)),
    ]
    .map(|(name, (mesh, collider))| {
        (Name::new(name), MeshRenderer::new(mesh, material.clone()), collider.with_density(150.0))
    });

    for index in 0..COUNT {
        let random = world.random();
        let transform = Transform {
            translation: drop_point(random, 3.0 + index as f32 * 0.06),
            rotation: Quat::from_scaled_axis(random.direction() * 2.0),
            scale: Vec3::splat(random.range(0.35..0.6)),
        };
        let velocity = Velocity { linear: Vec3::ZERO, angular: random.direction() * 3.0 };
        let tint = Tint(Color::hex(COLORS[random.below(COLORS.len())]));
        let body = Body::DYNAMIC.with_damping(0.1, 1.2);
        world.spawn((kinds[index % kinds.len()].clone(), Loose, body, transform, velocity, tint));
    }
}

fn drop_point(random: &mut Random, height: f32) -> Vec3 {
    let reach = arena::WIDTH / 2.0 - 1.0;
    loop {
        let (x, z) = (random.range(-reach..reach), random.range(-reach..reach));
        if x.hypot(z) > CLEARING {
            return Vec3::new(x, height, z);
        }
    }
}
