//! The life of native objects, checked against the calls that reach PhysX.

use std::cell::Cell;
use std::rc::Rc;

use leveret_core::native::{Initialising, Native, NativeError, NativeState};
use leveret_core::prelude::*;
use leveret_core::reflect::{Inspector, Subject, Value};

use crate::native::journal::{self, Call::*};
use crate::prelude::*;
use crate::{StepListeners, StepPhase};

fn game() -> Game {
    let mut game = Game::with_settings(Settings::default().with_threads(1));
    game.add_module(Physics);
    game
}

#[track_caller]
fn step(game: &mut Game, steps: u32) {
    (0..steps).for_each(|_| game.frame(Time::DEFAULT_STEP).unwrap());
    assert_eq!(game.world_mut().take_faults(), [""; 0]);
}

fn ball(world: &mut World, name: &'static str, x: f32) -> Entity {
    world.spawn((Name::new(name), Body::DYNAMIC, Collider::sphere(0.5), Transform::from_xyz(x, 0.0, 0.0)))
}

fn native_mass(game: &Game, body: Entity) -> f32 {
    game.world().resource::<Space>().unwrap().body(body).unwrap().mass
}

/// A joint that was spawned before its own body, and that after the other.
fn joint_first(world: &mut World) -> [Entity; 3] {
    let joint = world.spawn(Joint::fixed());
    let (b, a) = (ball(world, "b", 2.0), ball(world, "a", 0.0));
    world.reparent(joint, Some(a), Keep::Local).unwrap();
    world.get_mut::<Joint>(joint).unwrap().to = crate::JoinedTo::Body(b);
    [joint, a, b]
}

#[test]
fn a_joint_brings_up_its_bodies_in_the_order_it_needs_them() {
    let mut game = game();
    let [joint, a, b] = joint_first(game.world_mut());
    game.settle().unwrap();
    let bodies = [CreateBody(a), SetMass(a, 1.0), CreateBody(b), SetMass(b, 1.0)];
    assert_eq!(journal::take(), [&bodies[..], &[CreateJoint(joint), ConfigureJoint(joint)]].concat());

    game.world_mut().initialise::<Joint>(joint).unwrap();
    game.world_mut().initialise::<Body>(a).unwrap();
    step(&mut game, 5);
    assert_eq!(journal::take(), []);
}

#[test]
fn teardown_releases_the_last_to_be_ready_first() {
    let mut game = game();
    let [joint, a, b] = joint_first(game.world_mut());
    step(&mut game, 2);
    journal::take();
    drop(game);
    assert_eq!(journal::take(), [ReleaseJoint(joint), ReleaseBody(b), ReleaseBody(a)]);
}

/// A game's own native object, which needs its entity's body and perhaps another of its kind.
#[derive(Default, Component)]
struct Winch {
    needs: Option<Entity>,
    #[data(set = Self::set_speed)]
    speed: f32,
    #[data(skip)]
    setter_calls: u32,
    attempts: u32,
    pre_calls: u32,
    #[data(native = Self::create)]
    native: Native<()>,
}

impl Winch {
    fn create(cx: &mut Initialising<Self>) -> Result<(), NativeError> {
        let (entity, owner) = (cx.entity(), cx.owner());
        cx.get_mut::<Self>(entity).unwrap().attempts += 1;
        let listen = move |world: &mut World| world.get_mut::<Self>(entity).unwrap().pre_calls += 1;
        cx.thread_bound::<StepListeners>().unwrap().on_step(StepPhase::Pre, Some(owner), listen);
        cx.initialise::<Body>(entity)?;
        cx.component().needs.map_or(Ok(()), |other| cx.initialise::<Self>(other).map(drop))
    }

    fn set_speed(&mut self, speed: f32) -> Result<(), &'static str> {
        (self.speed, self.setter_calls) = (speed, self.setter_calls + 1);
        Ok(())
    }
}

#[test]
fn a_cycle_fails_its_members_and_no_others() {
    let mut game = game();
    let world = game.world_mut();
    let [a, b, c] = ["a", "b", "c"].map(|name| world.spawn((Name::new(name), Winch::default())));
    for (entity, needs, x) in [(c, None, 4.0), (b, Some(a), 2.0), (a, Some(b), 0.0)] {
        world.get_mut::<Winch>(entity).unwrap().needs = needs;
        world.insert(entity, (Body::DYNAMIC, Transform::from_xyz(x, 0.0, 0.0))).unwrap();
    }
    game.frame(Time::DEFAULT_STEP).unwrap();

    let winch = |entity| game.world().get::<Winch>(entity).unwrap();
    let cycle = NativeError::Cycle(["a", "b", "a"].map(|name| format!("`Winch` on `/{name}`")).into());
    assert_eq!([a, b, c].map(|entity| winch(entity).native.error()), [Some(&cycle), Some(&cycle), None]);
    assert_eq!(
        (winch(c).native.state(), [a, b, c].map(|entity| winch(entity).pre_calls)),
        (NativeState::Ready, [0, 0, 1])
    );
    let created: Vec<_> = journal::take().into_iter().filter(|call| matches!(call, CreateBody(_))).collect();
    assert_eq!(created, [a, b, c].map(CreateBody));
    assert!(game.world_mut().take_faults().iter().all(|fault| !fault.contains("PhysX")));
}

#[test]
fn a_failure_is_not_tried_again_and_leaves_no_listener() {
    let mut game = game();
    let bodiless = game.world_mut().spawn(Winch::default());
    for _ in 0..3 {
        assert!(matches!(game.world_mut().initialise::<Winch>(bodiless), Err(NativeError::Failed { .. })));
    }
    assert_eq!(game.world_mut().take_faults().len(), 1);
    step(&mut game, 2);
    let winch = game.world().get::<Winch>(bodiless).unwrap();
    assert_eq!((winch.attempts, winch.setter_calls, winch.pre_calls), (1, 0, 0));
    assert_eq!(journal::take(), []);
}

#[test]
fn a_mass_set_while_pending_reaches_physx_once() {
    let mut game = game();
    let body = ball(game.world_mut(), "ball", 0.0);
    game.world_mut().get_mut::<Body>(body).unwrap().set_mass(Some(5.0)).unwrap();
    assert_eq!(journal::take(), []);
    game.world_mut().initialise::<Body>(body).unwrap();
    step(&mut game, 3);
    assert_eq!(journal::take(), [CreateBody(body), SetMass(body, 5.0)]);
}

#[test]
fn a_refused_mass_changes_neither_side() {
    let mut game = game();
    let body = game.world_mut().spawn((Body::DYNAMIC.with_mass(5.0), Collider::sphere(0.5)));
    step(&mut game, 1);
    let sides = |game: &Game| (game.world().get::<Body>(body).unwrap().mass(), native_mass(game, body));
    for mass in [0.0, -1.0, f32::NAN] {
        let refusal = game.world_mut().get_mut::<Body>(body).unwrap().set_mass(Some(mass)).unwrap_err();
        assert!(refusal.to_string().starts_with(&format!("its mass is {mass}")), "{refusal}");
        step(&mut game, 1);
        assert_eq!(sides(&game), (Some(5.0), 5.0));

        game.world_mut().insert(body, Body::DYNAMIC.with_mass(mass)).unwrap();
        game.frame(Time::DEFAULT_STEP).unwrap();
        assert_eq!(game.world_mut().take_faults().len(), 1);
        assert_eq!(sides(&game), (Some(5.0), 5.0));
    }
    game.world_mut().get_mut::<Body>(body).unwrap().set_mass(Some(2.0)).unwrap();
    step(&mut game, 1);
    assert_eq!(sides(&game), (Some(2.0), 2.0));
}

#[test]
fn a_new_body_with_a_bad_mass_is_reported_and_weighs_the_default() {
    let mut game = game();
    let body = game.world_mut().spawn((Name::new("ball"), Body::DYNAMIC.with_mass(0.0), Collider::sphere(0.5)));
    game.frame(Time::DEFAULT_STEP).unwrap();
    let faults = game.world_mut().take_faults();
    assert!(matches!(&faults[..], [fault] if fault.contains("`/ball`") && fault.contains("mass is 0")), "{faults:?}");
    assert_eq!(native_mass(&game, body), 1.0);
}

#[test]
fn the_inspector_clamps_to_a_range_and_refuses_what_is_not_positive() {
    let (mut game, mut inspector) = (game(), Inspector::default());
    let world = game.world_mut();
    let floor =
        world.spawn((Body::STATIC, Collider::plane().with_restitution(1.0), Transform::from_xyz(0.0, -2.0, 0.0)));
    let cube = world.spawn((Body::DYNAMIC, Collider::cuboid(Vec3::ONE)));
    step(&mut game, 1);

    let (world, collider) = (game.world_mut(), Subject::component::<Collider>(cube));
    inspector.edit(world, collider, &["restitution"], Value::Float(1.5)).unwrap();
    let flat = Value::of(&Shape::Cuboid { size: Vec3::new(1.0, 0.0, 1.0) });
    assert!(inspector.edit(world, collider, &["shape"], flat).is_err());
    assert!(inspector.edit(world, Subject::component::<Body>(cube), &["mass"], Value::Float(0.0)).is_err());
    inspector.edit(world, Subject::component::<Body>(cube), &["mass"], Value::Float(3.0)).unwrap();
    assert_eq!(world.get(cube), Some(&Collider::cuboid(Vec3::ONE).with_restitution(1.0)));
    step(&mut game, 1);
    assert_eq!(native_mass(&game, cube), 3.0);

    step(&mut game, 62);
    let top =
        game.world().resource::<Space>().unwrap().first(&Probe::ray(Vec3::Y * 9.0, Vec3::NEG_Y, 99.0).ignoring(floor));
    assert!((top.unwrap().point.y - 0.5).abs() < 0.15, "it did not bounce back to its start: {top:?}");
}

#[test]
fn an_action_for_play_runs_once_for_each_press() {
    let (mut game, mut inspector) = (game(), Inspector::default());
    let weight = ball(game.world_mut(), "weight", 0.0);
    game.world_mut().insert(weight, Joint::fixed().to_world().with_break_force(1.0)).unwrap();
    let mut mends_after_pressing = |playing, is_allowed| {
        step(&mut game, 3);
        assert!(game.world().get::<Joint>(weight).unwrap().broken);
        journal::take();
        inspector.set_playing(playing);
        assert_eq!(inspector.press(game.world_mut(), Subject::component::<Joint>(weight), "Mend").is_ok(), is_allowed);
        step(&mut game, 3);
        journal::take().into_iter().filter(|&call| call == CreateJoint(weight)).count()
    };
    assert_eq!([false, true, true].map(|playing| mends_after_pressing(playing, playing)), [0, 1, 1]);
}

#[test]
fn a_listener_outlives_its_handle_and_ends_with_its_owner() {
    let mut game = game();
    let (world, calls) = (game.world_mut(), Rc::new(Cell::new(0)));
    let body = ball(world, "ball", 0.0);
    let (owner, counted) = (world.initialise::<Body>(body).unwrap().owner(), Rc::clone(&calls));
    let listeners = world.thread_bound::<StepListeners>().unwrap();
    listeners.on_step(StepPhase::Pre, Some(owner), move |_| counted.set(counted.get() + 1));
    step(&mut game, 3);
    game.world_mut().despawn(body).unwrap();
    step(&mut game, 1);
    assert_eq!(calls.get(), 3);
}
