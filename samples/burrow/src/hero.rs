//! Bramble's running and jumping, the figure that shows them, and the camera behind her.

use leveret::prelude::*;

/// Seconds for which the figure leans after it last touched something loose.
const PUSH_POSE: f32 = 0.2;
/// Radians a second.
const TURNING: f32 = 14.0;

pub struct Moving;

impl Module for Moving {
    fn build(self, game: &mut Game) {
        game.add_system(run_and_jump).add_system(pose_figure).add_system(look_around).add_system(sound_feet);
    }
}

/// The one whom the player moves. Speeds are in metres a second.
#[derive(Component)]
pub struct Hero {
    /// The `FollowCamera` whose view she is steered by.
    camera: Entity,
    #[data(positive)]
    run: f32,
    #[data(positive)]
    sneak: f32,
    /// The speed at which she pushes things.
    #[data(positive)]
    push: f32,
    /// Metres.
    #[data(positive)]
    jump: f32,
    #[data(internal)]
    pushing_for: f32,
}

/// The animated model below a hero.
#[derive(Component)]
struct Figure;

/// What a hero's feet set off: a sound on her emitter, dust, and noise for the guards.
#[derive(Component)]
struct Feet {
    jump: Handle<Sound>,
    land: Handle<Sound>,
    dust: Entity,
    /// How far a running step is heard. A landing carries twice as far, and a sneaking step not at all.
    #[data(positive)]
    noise: f32,
}

#[system]
mod run_and_jump {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
        cameras: Lookup<FollowCamera>,
    }

    struct Outputs {
        hero: Required<Hero>,
        walk: Required<Walk>,
        transform: Required<Transform>,
    }

    struct Other {
        _loose: Required<crate::machines::Loose>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let hero = &mut *outputs.hero;
        let Some(camera) = inputs.cameras.get(hero.camera) else { return };
        hero.pushing_for = (hero.pushing_for - cx.dt()).max(0.0);

        let stick = inputs.actions.vector("move");
        let way = camera.right() * stick.x + camera.forward() * stick.y;
        let speed = if inputs.actions.held("sneak") { hero.sneak } else { hero.run };
        outputs.walk.velocity = way * if hero.pushing_for > 0.0 { speed.min(hero.push) } else { speed };
        if way != Vec3::ZERO {
            let facing = Quat::from_rotation_y(f32::atan2(-way.x, -way.z));
            let rotation = &mut outputs.transform.rotation;
            *rotation = rotation.rotate_towards(facing, TURNING * cx.dt()).normalize();
        }
        if inputs.actions.pressed("jump") {
            cx.send(To::Itself, Jump::to_height(hero.jump));
        }
    }

    fn on_bumped(outputs: &mut Outputs, _: &Other, _: &Bumped) {
        outputs.hero.pushing_for = PUSH_POSE;
    }
}

#[system]
mod pose_figure {
    use super::*;

    struct Inputs {
        _figure: Required<Figure>,
        hero: Required<Hero, FromParents>,
        footing: Required<Footing, FromParents>,
    }

    struct Outputs {
        animator: Required<Animator>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        let velocity = inputs.footing.velocity;
        outputs.animator.set("speed", velocity.with_y(0.0).length());
        outputs.animator.set("rise", velocity.y);
        outputs.animator.set_bool("grounded", inputs.footing.is_grounded());
        outputs.animator.set_bool("pushing", inputs.hero.pushing_for > 0.0);
    }
}

#[system(run_if = in_mode::<modes::Playing>)]
mod look_around {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
    }

    struct Outputs {
        camera: Required<FollowCamera>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let look = inputs.actions.motion("look", cx.dt());
        outputs.camera.orbit(-look.x, look.y);
    }
}

#[system]
mod sound_feet {
    use super::*;

    /// Below this speed, a landing is only a step.
    const THUD: f32 = 3.0;

    struct Inputs {
        feet: Required<Feet>,
        hero: Required<Hero>,
        footing: Required<Footing>,
    }

    fn on_step(inputs: &Inputs, _: &ClipEvent, cx: &mut Context) {
        let is_running = inputs.footing.velocity.length() > inputs.hero.sneak * 1.2;
        cx.send(To::Itself, PlaySound::default().with_volume(if is_running { 0.35 } else { 0.15 }));
        if is_running {
            cx.send(inputs.feet.dust, EmitParticles::new(2));
            cx.send(To::Itself, Noise::new(inputs.feet.noise));
        }
    }

    fn on_jumped(inputs: &Inputs, _: &Jumped, cx: &mut Context) {
        cx.send(To::Itself, PlaySound::new(inputs.feet.jump.clone()).with_volume(0.3));
    }

    fn on_landed(inputs: &Inputs, landed: &Landed, cx: &mut Context) {
        if landed.speed > THUD {
            cx.send(To::Itself, PlaySound::new(inputs.feet.land.clone()).with_volume(0.7));
            cx.send(inputs.feet.dust, EmitParticles::new(10));
            cx.send(To::Itself, Noise::new(inputs.feet.noise * 2.0));
        }
    }
}
