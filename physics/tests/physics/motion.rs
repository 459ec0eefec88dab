//! Mass, the events that move bodies, locks, sleep, and what is drawn between steps.

use std::f32::consts::FRAC_PI_2;

use leveret_physics::{Axes, Sleep, Wake};

use crate::rig::*;

fn spin(rig: &Rig, body: Entity) -> Vec3 {
    rig.get::<Velocity>(body).unwrap().angular
}

#[test]
fn a_mass_wins_over_densities_which_still_decide_the_balance() {
    let mut rig = Rig::weightless();
    let body = rig.spawn((Body::DYNAMIC, Collider::default()));
    let arm = rig.spawn_child(body, (Collider::default(), Transform::from_xyz(4.0, 0.0, 0.0))).unwrap();
    rig.spawn_child(body, Collider::sphere(9.0).with_density(5.0).into_trigger()).unwrap();
    let expect = |rig: &mut Rig, mass: f32, x: f32| {
        rig.run(1);
        let state = rig.space().body(body).unwrap();
        assert!((state.mass / mass - 1.0).abs() < 1e-5, "{state:?}");
        assert_near(state.center_of_mass, [x, 0.0, 0.0], 1e-4);
    };
    expect(&mut rig, 1.0, 2.0);
    rig.get_mut::<Collider>(arm).unwrap().density = Some(3000.0);
    expect(&mut rig, 4000.0, 3.0);
    rig.get_mut::<Body>(body).unwrap().set_mass(Some(8.0)).unwrap();
    expect(&mut rig, 8.0, 3.0);
    assert!((rig.space().body(body).unwrap().inverse_inertia.x_axis.x - 6.0 / 8.0).abs() < 1e-4);
    rig.get_mut::<Body>(body).unwrap().center_of_mass = Some(Vec3::X);
    rig.transform(body).scale = Vec3::splat(2.0);
    expect(&mut rig, 8.0, 2.0);
}

#[test]
fn a_force_lasts_one_step_and_pushes_off_centre_turn() {
    let mut rig = Rig::weightless();
    let cube = rig.spawn((Body::DYNAMIC.with_mass(6.0).with_damping(0.0, 0.0), Collider::default()));
    rig.send(cube, Force::linear(Vec3::X * 360.0).at(Vec3::NEG_Y * 0.5));
    rig.run(5);
    assert_near(rig.velocity(cube), [1.0, 0.0, 0.0], 1e-4);
    assert_near(spin(&rig, cube), [0.0, 0.0, 3.0], 1e-3);

    let below = rig.position(cube) - Vec3::Y * 0.5;
    rig.send(cube, Teleport::to(Vec3::Y * 100.0).keeping_velocity());
    rig.send(cube, Impulse::linear(Vec3::NEG_X * 6.0).at(below));
    rig.send(cube, Impulse::angular(Vec3::Y * 2.0));
    rig.run(1);
    assert_near(rig.velocity(cube), [0.0; 3], 1e-4);
    assert_near(spin(&rig, cube), [0.0, 2.0, 0.0], 1e-3);
}

#[test]
fn damping_locks_and_weightlessness_hold() {
    let mut rig = Rig::new();
    let thrown = Velocity { linear: Vec3::ONE, angular: Vec3::ONE };
    let flat = rig.spawn((Body::DYNAMIC.with_damping(0.0, 0.0).with_locks(Axes::YZ, Axes::XY), thrown));
    let slowed = rig.spawn((Body::DYNAMIC.with_damping(1.0, 2.0).without_gravity(), thrown));
    rig.run(60);
    assert_near(rig.position(flat), [1.0, 0.0, 0.0], 1e-4);
    assert_near(rig.transform(flat).rotation.to_scaled_axis(), [0.0, 0.0, 1.0], 1e-3);
    assert_near(rig.velocity(slowed), [(-1.0_f32).exp(); 3], 0.01);
    assert_near(spin(&rig, slowed), [(-2.0_f32).exp(); 3], 0.01);
}

#[test]
fn sleep_can_be_forbidden_forced_and_ended() {
    let mut rig = Rig::new();
    rig.floor();
    let (resting, restless, falling) = (rig.cube(0.0, 0.5), rig.cube(3.0, 0.5), rig.cube(6.0, 50.0));
    rig.get_mut::<Body>(restless).unwrap().can_sleep = false;
    rig.run(10);
    rig.send(falling, Sleep);
    let height = rig.position(falling).y;
    for _ in 0..90 {
        rig.send(resting, Force::linear(Vec3::Y).gently());
        rig.run(1);
    }
    let asleep = |rig: &Rig| [resting, restless, falling].map(|body| rig.space().body(body).unwrap().is_asleep);
    assert_eq!(
        (asleep(&rig), rig.position(falling).y, rig.velocity(falling)),
        ([true, false, true], height, Vec3::ZERO)
    );
    rig.send(falling, Impulse::linear(Vec3::X).gently());
    rig.send(falling, Wake);
    rig.send(resting, Force::linear(Vec3::Y));
    rig.run(1);
    assert_eq!((asleep(&rig), rig.velocity(falling).x), ([false; 3], 1.0));
}

#[test]
fn a_teleport_is_in_world_space_and_hits_nothing_on_the_way() {
    for body in [Body::DYNAMIC, Body::KINEMATIC, Body::STATIC] {
        let mut rig = Rig::weightless();
        let parent = rig.spawn(Transform::from_rotation(Quat::from_rotation_y(1.0)).with_scale(Vec3::splat(2.0)));
        let cube = rig.spawn_child(parent, (body, Collider::default(), Velocity::linear(Vec3::Z))).unwrap();
        let bystander = rig.ball(11.51, 0.0);
        rig.run(3);
        rig.send(cube, Teleport::to(Vec3::X * 10.0).with_rotation(Quat::from_rotation_x(FRAC_PI_2)));
        rig.run(1);
        assert_near(rig.drawn_transform(cube).unwrap().translation(), [10.0, 0.0, 0.0], 1e-4);
        assert_near(rig.get::<WorldTransform>(cube).unwrap().forward(), [0.0, 1.0, 0.0], 1e-4);
        rig.run(10);
        assert_near(rig.space().body(cube).unwrap().position, [10.0, 0.0, 0.0], 1e-4);
        assert_eq!(rig.velocity(bystander), Vec3::ZERO);

        rig.send(cube, Teleport::to(Vec3::NAN));
        assert!(matches!(&rig.faults_in(2)[..], [fault] if fault.contains("the Teleport of")));
        assert_near(rig.position(cube), [10.0, 0.0, 0.0], 1e-4);
    }

    let mut rig = Rig::new();
    let ball = rig.ball(0.0, 0.0);
    rig.run(59);
    rig.send(ball, Teleport::to(Vec3::ZERO).keeping_velocity());
    rig.run(1);
    assert_near(rig.velocity(ball), [0.0, -9.81, 0.0], 1e-3);
}

#[derive(Component, Default)]
struct Speedometer(Vec3);

#[system]
mod read_speed {
    use super::*;

    struct Inputs {
        velocity: Required<Velocity, FromSelfOrParents>,
    }

    struct Outputs {
        dial: Required<Speedometer>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.dial.0 = inputs.velocity.linear;
    }
}

#[test]
fn descendants_read_the_velocity_of_dynamic_and_kinematic_bodies() {
    let mut rig = Rig::new();
    rig.game.add_system(read_speed);
    let (ball, lift) = (rig.ball(0.0, 0.0), rig.spawn(Body::KINEMATIC));
    let [on_ball, on_lift] = [ball, lift].map(|body| {
        let dashboard = rig.spawn_child(body, Name::new("dashboard")).unwrap();
        rig.spawn_child(dashboard, Speedometer::default()).unwrap()
    });
    for _ in 0..60 {
        rig.transform(lift).translation.y += 0.05;
        rig.transform(lift).rotation *= Quat::from_rotation_y(0.1);
        rig.run(1);
    }
    assert_near(rig.get::<Speedometer>(on_ball).unwrap().0, [0.0, -9.81, 0.0], 1e-3);
    assert_near(rig.get::<Speedometer>(on_lift).unwrap().0, [0.0, 3.0, 0.0], 1e-3);
    assert_near(spin(&rig, lift), [0.0, 6.0, 0.0], 1e-2);
    rig.run(1);
    assert_eq!(rig.get(lift), Some(&Velocity::ZERO));
}

#[test]
fn a_body_is_drawn_evenly_between_steps() {
    let mut rig = Rig::weightless();
    let ball = rig.spawn((Body::DYNAMIC, Velocity::linear(Vec3::X * 6.0)));
    let flag = rig.spawn_child(ball, Transform::from_xyz(0.0, 1.0, 0.0)).unwrap();
    let mut stepped = Body::DYNAMIC;
    stepped.interpolated = false;
    let stepped = rig.spawn((stepped, Velocity::linear(Vec3::X * 6.0)));
    rig.run(1);
    for frame in 1..20 {
        rig.game.frame(Time::DEFAULT_STEP.mul_f32(0.3)).unwrap();
        assert_near(rig.drawn_transform(flag).unwrap().translation(), [0.03 * frame as f32, 1.0, 0.0], 1e-4);
        assert_eq!(rig.drawn_transform(stepped).unwrap().translation(), rig.position(stepped));
    }
}
