//! The boxes, balls and nuts that tumble in.

use leveret::prelude::*;

/// Drops loose bodies, and lets them be painted and tossed.
pub struct Debris;

impl Module for Debris {
    fn build(self, game: &mut Game) {
        game.add_system(shower).add_system(take_paint).add_system(toss);
    }
}

/// Drops copies of some prefabs, once.
#[derive(Component)]
struct Shower {
    #[data(range(0, 20_000))]
    count: u32,
    /// Taken in turn.
    kinds: Vec<Handle<Prefab>>,
    /// Each copy is tinted with one of these.
    colors: Vec<Color>,
    /// Half the side of the square that they start over, in metres.
    #[data(range(0.0, 1000.0))]
    reach: f32,
    /// Nothing starts within this of the middle, which is left for models.
    #[data(positive_or_zero)]
    clearing: f32,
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

#[system]
mod shower {
    use super::*;

    struct Inputs {
        shower: Required<Shower>,
    }

    /// It does not run again when a save is loaded.
    fn on_match(inputs: &Inputs, cx: &mut Context) {
        let shower = inputs.shower;
        for (index, kind) in (0..shower.count).zip(shower.kinds.iter().cycle()) {
            let random = cx.random();
            let transform = Transform {
                translation: shower.drop_point(random, 3.0 + index as f32 * 0.06),
                rotation: Quat::from_scaled_axis(random.direction() * 2.0),
                scale: Vec3::splat(random.range(0.35..0.6)),
            };
            let velocity = Velocity { linear: Vec3::ZERO, angular: random.direction() * 3.0 };
            let tint = Tint(random.pick(&shower.colors).copied().unwrap_or_default());
            cx.spawn_prefab_child(cx.entity(), kind, (transform, velocity, tint));
        }
    }
}

impl Shower {
    fn drop_point(&self, random: &mut Random, height: f32) -> Vec3 {
        // The corners are always far enough out.
        let clearing = self.clearing.min(self.reach);
        loop {
            let (x, z) = (random.range(-1.0..1.0) * self.reach, random.range(-1.0..1.0) * self.reach);
            if x.hypot(z) >= clearing {
                return Vec3::new(x, height, z);
            }
        }
    }
}
