use leveret_core::StepMotion;

use crate::stage::*;

#[test]
fn gravity_and_wind_give_a_parabola() {
    for (frames, milliseconds) in [(1, 2000), (100, 20)] {
        let fields = "lifetime: 9, speed: 5, gravity: 10, acceleration: [1, 0, 0], rotation: 1, spin: -3";
        let mut stage = Stage::new(&format!("{ONE}, {fields}"));
        stage.run(frames, milliseconds);
        let particle = stage.particles()[0];
        assert_near(particle.position.to_array(), [2.0, 5.0 * 2.0 - 10.0 * 2.0, 0.0]);
        assert_near(particle.velocity.to_array(), [2.0, -15.0, 0.0]);
        assert_near([particle.rotation], [-5.0]);
    }
}

#[test]
fn drag_slows_exponentially_toward_a_terminal_speed() {
    let mut stage = Stage::new(&format!("{ONE}, lifetime: 99, speed: 6, drag: 2"));
    stage.run(50, 10);
    let (particle, kept) = (stage.particles()[0], (-1.0_f32).exp());
    assert_near([particle.velocity.y, particle.position.y], [6.0 * kept, 3.0 * (1.0 - kept)]);
    stage.edit().gravity = 10.0;
    stage.run(2, 5000);
    assert_near([stage.particles()[0].velocity.y], [-5.0]);
}

#[test]
fn the_entity_places_turns_and_scales_what_is_born_in_the_world() {
    let place = "Transform: {translation: [1, 2, 3], rotation: {roll: 90}, scale: 2}";
    let mut stage = Stage::of_prefab(&format!("{place}\nParticleEmitter: {{{ONE}, speed: 3, size: 0.5}}"));
    stage.run(1, 500);
    stage.transform().translation.y = 100.0;
    stage.run(1, 500);
    assert_near(stage.particles()[0].position.to_array(), [1.0 - 6.0, 2.0, 3.0]);
    assert_near([stage.particles()[0].size], [1.0]);
}

#[test]
fn local_particles_stay_with_the_emitter_and_still_fall_down_the_world() {
    let place = "Transform: {translation: [1, 2, 3], rotation: {roll: 90}}";
    let mut stage =
        Stage::of_prefab(&format!("{place}\nParticleEmitter: {{{ONE}, speed: 3, gravity: 2, space: Local}}"));
    stage.run(1, 1000);
    // The emitter's X axis points up.
    assert_near(stage.particles()[0].position.to_array(), [-1.0, 3.0, 0.0]);
    stage.edit().space = ParticleSpace::World;
    assert_eq!(stage.run(1, 10), 0);
}

#[test]
fn particles_inherit_a_part_of_the_emitters_velocity() {
    let mut stage = Stage::new("rate: 0, speed: 0, inherit_velocity: 0.5");
    stage.run(1, 100);
    stage.transform().translation.z = 1.0;
    stage.send(EmitParticles::new(1));
    stage.run(1, 100);
    assert_near(stage.particles()[0].velocity.to_array(), [0.0, 0.0, 5.0]);
}

#[system]
mod drive {
    use super::*;

    pub struct Outputs {
        transform: Required<Transform>,
        motion: Required<StepMotion>,
    }

    fn fixed_update(outputs: &mut Outputs, cx: &mut Context) {
        let shift = Vec3::X * 6.0 * cx.dt();
        outputs.transform.translation += shift;
        *outputs.motion = StepMotion::new(shift, Quat::IDENTITY, cx.time());
    }
}

#[test]
fn on_a_body_that_moves_in_steps_it_emits_evenly_from_where_it_is_drawn() {
    let mut stage = Stage::new("rate: 200, lifetime: 0.1, speed: 0");
    let (emitter, world) = (stage.root, stage.game.add_system(drive).world_mut());
    let body = world.spawn((Transform::IDENTITY, StepMotion::default()));
    world.reparent(emitter, Some(body), Keep::Local).unwrap();
    assert!(stage.run(43, 7) > 15);
    let drawn = stage.world().drawn_transform(emitter).unwrap().translation().x;
    for particle in stage.particles() {
        assert_near([particle.position.x], [drawn - 6.0 * particle.age]);
    }
}
