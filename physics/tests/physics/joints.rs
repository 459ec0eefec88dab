//! What each joint allows, and how joints come and go.

use leveret_physics::{D6, Drive, Freedom, JoinedTo, JointState, Limit, Spring, Swing};

use crate::rig::*;

fn state(rig: &Rig, joint: Entity) -> Option<JointState> {
    rig.space().joint(joint)
}

/// A cube of 1 kg at the origin, held to the world.
fn held(rig: &mut Rig, kind: JointKind, axis: Vec3) -> Entity {
    rig.spawn((Body::DYNAMIC.without_sleep(), Collider::default(), Joint::new(kind).along(axis).to_world()))
}

fn shove(rig: &mut Rig, body: Entity, force: Vec3, torque: Vec3) {
    for _ in 0..120 {
        rig.send(body, Force::linear(force));
        rig.send(body, Force::angular(torque));
        rig.run(1);
    }
}

#[track_caller]
fn assert_turn(rig: &Rig, body: Entity, expected: [f32; 3], tolerance: f32) {
    let rotation = rig.get::<Transform>(body).unwrap().rotation;
    assert_near((rotation * rotation.w.signum()).to_scaled_axis(), expected, tolerance);
}

#[test]
fn a_fixed_joint_holds_and_bears_the_weight() {
    let mut rig = Rig::new();
    let cube = held(&mut rig, JointKind::Fixed, Vec3::X);
    shove(&mut rig, cube, Vec3::X * 3.0, Vec3::Z * 2.0);
    assert_near(rig.position(cube), [0.0; 3], 1e-3);
    assert_turn(&rig, cube, [0.0; 3], 1e-3);
    assert_near(state(&rig, cube).unwrap().force, [-3.0, 9.81, 0.0], 0.01);
    assert_near(state(&rig, cube).unwrap().torque, [0.0, 0.0, -2.0], 0.01);
}

#[test]
fn hinges_and_sliders_stop_at_their_limits() {
    let mut rig = Rig::weightless();
    let limit = Some(Limit::new(-0.25, 1.0));
    let door = held(&mut rig, JointKind::Revolute { limit, drive: None }, Vec3::Y);
    for (sign, stop) in [(1.0, 1.0), (-1.0, -0.25)] {
        shove(&mut rig, door, Vec3::ONE, Vec3::splat(sign));
        assert_turn(&rig, door, [0.0, stop, 0.0], 0.01);
        assert!((state(&rig, door).unwrap().angle - stop).abs() < 0.01);
        assert_near(rig.position(door), [0.0; 3], 1e-3);
    }
    rig.insert(door, Transform::IDENTITY).unwrap();
    rig.insert(door, Joint::new(JointKind::Prismatic { limit, drive: None }).along(Vec3::NEG_Z).to_world()).unwrap();
    for (sign, stop) in [(1.0, -0.25), (-1.0, 1.0)] {
        shove(&mut rig, door, Vec3::splat(sign * 5.0), Vec3::ONE);
        assert_near(rig.position(door), [0.0, 0.0, -stop], 0.01);
        assert_near(state(&rig, door).unwrap().offset, [stop, 0.0, 0.0], 0.01);
        assert_turn(&rig, door, [0.0; 3], 0.01);
    }
}

#[test]
fn a_hinge_can_have_limits_beyond_half_a_turn() {
    let mut rig = Rig::weightless();
    let wheel = held(&mut rig, JointKind::Revolute { limit: Some(Limit::new(-1.0, 5.0)), drive: None }, Vec3::X);
    shove(&mut rig, wheel, Vec3::ZERO, Vec3::X);
    assert_turn(&rig, wheel, [5.0 - std::f32::consts::TAU, 0.0, 0.0], 0.02);
}

#[test]
fn motors_keep_their_speed_within_their_force() {
    let mut rig = Rig::weightless();
    let motor = |max_force| Some(Drive::Motor { speed: 2.0, max_force });
    let wheel = held(&mut rig, JointKind::Revolute { limit: None, drive: motor(100.0) }, Vec3::Z);
    shove(&mut rig, wheel, Vec3::ZERO, Vec3::NEG_Z * 50.0);
    assert_near(rig.get::<Velocity>(wheel).unwrap().angular, [0.0, 0.0, 2.0], 0.01);
    rig.despawn(wheel).unwrap();

    let piston = held(&mut rig, JointKind::Prismatic { limit: None, drive: motor(0.5) }, Vec3::Y);
    rig.run(120);
    assert_near(rig.velocity(piston), [0.0, 1.0, 0.0], 0.01);
    rig.run(240);
    assert_near(rig.velocity(piston), [0.0, 2.0, 0.0], 0.01);
}

#[test]
fn servos_settle_where_their_spring_bears_the_load_and_follow_edits() {
    let mut rig = Rig::new();
    let servo = |target| Some(Drive::Servo { target, spring: Spring::new(100.0, 20.0), max_force: None });
    let lift = held(&mut rig, JointKind::Prismatic { limit: None, drive: servo(1.0) }, Vec3::Y);
    rig.get_mut::<Body>(lift).unwrap().can_sleep = true;
    for target in [1.0, -2.0] {
        rig.get_mut::<Joint>(lift).unwrap().kind = JointKind::Prismatic { limit: None, drive: servo(target) };
        rig.run(200);
        assert_near(rig.position(lift), [0.0, target - 0.0981, 0.0], 0.01);
    }
    rig.despawn(lift).unwrap();

    let arm = held(&mut rig, JointKind::Revolute { limit: None, drive: servo(1.0) }, Vec3::Y);
    shove(&mut rig, arm, Vec3::ZERO, Vec3::Y * 10.0);
    assert_turn(&rig, arm, [0.0, 1.1, 0.0], 0.01);
}

#[test]
fn a_ball_joint_keeps_to_its_cone_and_twist_and_springs_back() {
    let kind = |spring| JointKind::Spherical { cone: Some(0.5), twist: Some(Limit::new(-0.2, 0.3)), spring };
    let diagonal = 0.5 * 0.5_f32.sqrt();
    for (torque, turn) in [(Vec3::Y, [0.0, 0.3, 0.0]), (Vec3::new(1.0, 0.0, -1.0), [diagonal, 0.0, -diagonal])] {
        let mut rig = Rig::weightless();
        let arm = held(&mut rig, kind(None), Vec3::Y);
        shove(&mut rig, arm, Vec3::ZERO, torque);
        assert_turn(&rig, arm, turn, 0.02);
        rig.get_mut::<Joint>(arm).unwrap().kind = kind(Some(Spring::new(20.0, 4.0)));
        rig.run(120);
        assert_turn(&rig, arm, [0.0; 3], 0.01);
    }
}

#[test]
fn a_rope_goes_slack_and_an_elastic_one_stretches() {
    for (spring, length) in [(None, 3.0), (Some(Spring::new(20.0, 6.0)), 3.0 + 9.81 / 20.0)] {
        let mut rig = Rig::new();
        let hook = rig.spawn((Body::STATIC, Transform::from_xyz(0.0, 1.0, 0.0)));
        let rope = Joint::new(JointKind::Distance { min: 0.0, max: 3.0, spring }).to(hook);
        let weight = rig.spawn((Body::DYNAMIC.without_sleep(), Collider::sphere(0.1), rope));
        rig.run(30);
        assert_near(rig.velocity(weight), [0.0, -4.905, 0.0], 1e-3);
        rig.run(300);
        assert_near(rig.position(weight), [0.0, 1.0 - length, 0.0], 0.01);
    }
}

#[test]
fn a_d6_joint_has_each_freedom_as_chosen() {
    let mut rig = Rig::weightless();
    let mut freedoms = D6::default();
    freedoms.slide = [Freedom::Locked, Freedom::Limited(Limit::new(0.0, 0.5)), Freedom::Free];
    freedoms.swing = [Swing::Limited(0.4), Swing::Locked];
    freedoms.slide_drives[2] = Some(Drive::Motor { speed: -1.0, max_force: 1000.0 });
    let cube = held(&mut rig, JointKind::D6(freedoms.clone().into()), Vec3::X);
    shove(&mut rig, cube, Vec3::splat(5.0), Vec3::ONE);
    assert_near(rig.position(cube), [0.0, 0.5, -2.0], 0.02);
    assert_turn(&rig, cube, [0.0, 0.4, 0.0], 0.02);

    (freedoms.swing, freedoms.swing_spring) = ([Swing::Free; 2], Some(Spring::new(20.0, 4.0)));
    freedoms.swing_target = Vec2::new(-0.3, 0.6);
    rig.get_mut::<Joint>(cube).unwrap().kind = JointKind::D6(freedoms.into());
    rig.run(180);
    assert_turn(&rig, cube, [0.0, -0.3, 0.6], 0.02);
}

#[derive(Default, Resource)]
struct Breaks(Vec<(Entity, JointBroke)>);

#[system]
mod log_breaks {
    use super::*;

    struct Inputs {
        _anything: Required<Transform>,
    }

    struct Outputs {
        breaks: Res<Breaks>,
    }

    fn on_break(outputs: &mut Outputs, broke: &JointBroke, cx: &mut Context) {
        outputs.breaks.0.push((cx.entity(), *broke));
    }
}

#[test]
fn a_joint_breaks_once_beyond_its_strength() {
    let twist: fn(f32) -> Force = |amount| Force::angular(Vec3::X * amount);
    let pull: fn(f32) -> Force = |amount| Force::linear(Vec3::X * amount);
    for (joint, load) in
        [(Joint::fixed().with_break_force(100.0), pull), (Joint::fixed().with_break_torque(100.0), twist)]
    {
        let mut rig = Rig::weightless();
        rig.game.add_system(log_breaks).world_mut().insert_resource(Breaks::default());
        let post = rig.spawn(Body::STATIC);
        let sign = rig.spawn_child(post, (Body::DYNAMIC, Collider::default())).unwrap();
        let bolt = rig.spawn_child(sign, joint).unwrap();
        for (amount, is_broken) in [(98.0, false), (102.0, true), (102.0, true)] {
            rig.send(sign, load(amount));
            rig.run(2);
            assert_eq!((rig.get::<Joint>(bolt).unwrap().broken, state(&rig, bolt).is_none()), (is_broken, is_broken));
        }
        let breaks = rig.resource::<Breaks>().unwrap().0.iter();
        let breaks: Vec<_> = breaks.map(|(hearer, broke)| (*hearer, broke.joint, broke.other_body)).collect();
        assert_eq!(breaks, [(bolt, bolt, Some(post)), (sign, bolt, Some(post))]);
    }
}

#[test]
fn joined_bodies_collide_only_if_the_joint_says_so() {
    let mut rig = Rig::new();
    let floor = rig.floor();
    let cube = rig.cube(0.0, 0.5);
    rig.insert(cube, Joint::prismatic(Vec3::Y).to(floor).colliding()).unwrap();
    rig.run(60);
    assert_near(rig.position(cube), [0.0, 0.5, 0.0], 0.01);
    rig.get_mut::<Joint>(cube).unwrap().collides = false;
    rig.run(60);
    assert!(rig.position(cube).y < -4.0);
    assert_eq!((rig.began(cube).len(), rig.ended(cube).len()), (1, 1));

    rig.insert(cube, (Transform::from_xyz(0.0, 0.45, 0.0), Velocity::ZERO, Joint::fixed().to(floor))).unwrap();
    rig.run(60);
    rig.remove::<Joint>(cube).unwrap();
    rig.run(60);
    assert_near(rig.position(cube), [0.0, 0.5, 0.0], 0.01);
}

#[test]
fn a_joint_waits_for_its_other_body_and_outlasts_changes_to_it() {
    let mut rig = Rig::weightless();
    let (post, cube) = (rig.spawn((Name::new("post"), Transform::IDENTITY)), rig.cube(2.0, 0.0));
    rig.insert(cube, (Name::new("cube"), Joint::fixed().to(post))).unwrap();
    let expected =
        "physics refused the Joint of `/cube`: `/post`, which it is joined to, has no Body on it or above it";
    assert_eq!(rig.faults_in(5), [expected]);

    for (y, body) in [(0.0, Body::STATIC), (1.0, Body::KINEMATIC), (2.0, Body::STATIC)] {
        rig.insert(post, (body, Transform::from_xyz(0.0, y, 0.0))).unwrap();
        rig.run(60);
        assert_near(rig.position(cube), [2.0, y, 0.0], 0.01);
        rig.set_enabled(post, false).unwrap();
        rig.run(1);
        assert!(state(&rig, cube).is_none());
        rig.set_enabled(post, true).unwrap();
    }
    rig.despawn(post).unwrap();
    rig.send(cube, Impulse::linear(Vec3::Z));
    rig.run(60);
    assert_near(rig.position(cube), [2.0, 2.0, 1.0], 0.01);
}

#[test]
fn a_joint_to_its_ancestor_follows_reparenting_and_scale() {
    let mut rig = Rig::new();
    let [left, right] = [-5.0, 5.0].map(|x| rig.spawn((Body::KINEMATIC, Transform::from_xyz(x, 0.0, 0.0))));
    let place = Transform::from_xyz(1.0, 0.0, 0.0).with_scale(Vec3::splat(2.0));
    let bob = (
        Body::DYNAMIC.with_damping(3.0, 3.0).without_sleep(),
        Collider::sphere(0.1),
        place,
        Joint::spherical().at(Vec3::NEG_X),
    );
    let bob = rig.spawn_child(left, bob).unwrap();
    rig.run(400);
    assert_near(rig.position(bob), [-6.0, -2.0, 0.0], 0.05);
    rig.reparent(bob, Some(right), Keep::World).unwrap();
    rig.run(1);
    for _ in 0..20 {
        rig.transform(right).translation.y += 0.05;
        rig.transform(left).translation.x += 1.0;
        rig.run(1);
    }
    rig.run(200);
    assert_near(rig.position(bob), [-6.0, -1.0, 0.0], 0.05);
}

#[test]
fn a_pendulum_below_a_travelling_kinematic_body_trails_it() {
    let mut rig = Rig::new();
    let crane = rig.spawn(Body::KINEMATIC);
    let load = (Body::DYNAMIC, Collider::sphere(0.1), Transform::from_xyz(0.0, -5.0, 0.0));
    let load = rig.spawn_child(crane, (load, Joint::spherical().at(Vec3::Y * 5.0))).unwrap();
    rig.run(60);
    for _ in 0..10 {
        rig.transform(crane).translation.x += 0.1;
        rig.run(1);
    }
    assert!(rig.position(load).x < 0.1, "it was dragged to {}", rig.position(load));
    assert!((rig.position(load).distance(rig.position(crane)) - 5.0).abs() < 0.02);

    rig.send(crane, Teleport::to(Vec3::X * 101.0));
    rig.run(1);
    assert!((rig.position(load).x - 100.0).abs() < 0.2, "it was left at {}", rig.position(load));
}

#[test]
fn a_bad_joint_is_refused_and_a_bad_edit_changes_nothing() {
    let limit = |min, max| Joint::new(JointKind::Revolute { limit: Some(Limit::new(min, max)), drive: None });
    let motor = Some(Drive::Motor { speed: f32::NAN, max_force: 1.0 });
    let cases = [
        (Joint::revolute(Vec3::ZERO).to_world(), "axis's length is 0"),
        (Joint::fixed().at(Vec3::NAN).to_world(), "anchor's distance is NaN"),
        (limit(1.0, 0.0).to_world(), "upper limit is 0"),
        (limit(-90.0, 90.0).to_world(), "lower limit is -90"),
        (Joint::distance(2.0, 1.0).to_world(), "most distance is 1"),
        (Joint::new(JointKind::Prismatic { limit: None, drive: motor }).to_world(), "speed is NaN"),
        (Joint::fixed(), "no Body above its own"),
        (Joint::fixed().to(Entity::NONE), "does not exist"),
    ];
    for ((joint, reason), is_live) in cases.iter().flat_map(|case| [(case, false), (case, true)]) {
        let mut rig = Rig::new();
        let cube = held(&mut rig, JointKind::Fixed, Vec3::X);
        rig.run(u32::from(is_live));
        *rig.get_mut(cube).unwrap() = joint.clone();
        let faults = rig.faults_in(30);
        assert!(
            matches!(&faults[..], [fault] if fault.contains("the Joint of") && fault.contains(reason)),
            "{faults:?}"
        );
        assert_eq!(rig.position(cube).y.abs() < 1e-3, is_live, "{reason}");
    }

    let mut rig = Rig::new();
    let (stuck, cube) = (rig.spawn((Body::STATIC, Joint::fixed().to_world())), rig.cube(0.0, 0.0));
    assert!(rig.faults_in(2)[0].contains("neither side"));
    rig.get_mut::<Joint>(stuck).unwrap().to = JoinedTo::Body(stuck);
    assert!(rig.faults_in(2)[0].contains("to itself"));
    rig.get_mut::<Joint>(stuck).unwrap().to = JoinedTo::Body(cube);
    rig.run(2);
    assert!(state(&rig, stuck).is_some());
}

#[test]
fn the_extremes_of_joints_that_are_accepted_stay_finite() {
    let wild = Spring::new(1e15, 1e15);
    let servo = Some(Drive::Servo { target: 1e5, spring: wild, max_force: None });
    let motor = Some(Drive::Motor { speed: 1e5, max_force: 1e15 });
    let kinds = [
        JointKind::Revolute { limit: Some(Limit::new(0.0, 0.0)), drive: motor },
        JointKind::Revolute { limit: Some(Limit::new(-6.282, 6.282)), drive: servo },
        JointKind::Prismatic { limit: Some(Limit::new(-1e5, 1e5)), drive: servo },
        JointKind::Prismatic { limit: Some(Limit::new(1.0, 1.0)), drive: motor },
        JointKind::Spherical { cone: Some(0.001), twist: None, spring: Some(wild) },
        JointKind::Spherical { cone: Some(6.282 / 2.0), twist: None, spring: None },
        JointKind::Distance { min: 1e5, max: 1e5, spring: Some(wild) },
        JointKind::Distance { min: 0.0, max: 0.0, spring: Some(Spring::new(0.0, 0.0)) },
    ];
    for (kind, mass) in kinds.iter().flat_map(|kind| [(kind, 1e-6), (kind, 1e12)]) {
        let mut rig = Rig::new();
        let cube = held(&mut rig, kind.clone(), Vec3::ONE);
        rig.get_mut::<Body>(cube).unwrap().set_mass(Some(mass)).unwrap();
        assert_eq!(rig.faults_in(30), [""; 0], "{kind:?} at {mass}");
        assert!(rig.position(cube).is_finite() && rig.velocity(cube).is_finite(), "{kind:?} at {mass}");
    }
}

#[test]
fn an_aggregates_bodies_meet_one_another_only_if_it_says_so() {
    let mut rig = Rig::new();
    rig.floor();
    let doll = rig.spawn(Aggregate::new(true));
    let [low, high] = [0.5, 1.5].map(|y| rig.cube(0.0, y));
    [low, high].into_iter().for_each(|part| rig.reparent(part, Some(doll), Keep::World).unwrap());
    rig.run(120);
    assert_near(rig.position(high), [0.0, 1.5, 0.0], 0.01);
    rig.insert(doll, Aggregate::new(false)).unwrap();
    rig.run(120);
    assert_near(rig.position(high), [0.0, 0.5, 0.0], 0.01);
    rig.reparent(high, None, Keep::World).unwrap();
    rig.run(60);
    assert!(rig.position(high).distance(rig.position(low)) > 0.99);
}

#[test]
fn a_body_waits_for_room_in_a_full_aggregate() {
    let mut rig = Rig::weightless();
    let doll = rig.spawn(Aggregate::default());
    let parts: Vec<_> = (0..=Aggregate::MAX_BODIES).map(|_| rig.spawn_child(doll, Body::DYNAMIC).unwrap()).collect();
    let faults = rig.faults_in(3);
    assert!(matches!(&faults[..], [fault] if fault.contains("256 bodies")), "{faults:?}");
    rig.despawn(parts[0]).unwrap();
    rig.run(1);
    assert!(parts[1..].iter().all(|&part| rig.space().body(part).is_some()));
}
