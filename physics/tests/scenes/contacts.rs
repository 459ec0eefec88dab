//! Beginnings, stays and ends pair up, whatever happens between them.

use std::collections::BTreeMap;

use crate::diary::*;
use crate::kit::*;

fn cube_asleep_on(body: Body) -> (Rig, Entity, Entity) {
    let mut rig = Rig::new().with_diary();
    let floor = rig.spawn((body, Collider::cuboid(v(9.0, 2.0, 9.0)), at(0.0, -1.0, 0.0)));
    let cube = rig.cube(0.0, 0.5);
    rig.run(60);
    assert!(rig.is_asleep(cube));
    (rig, floor, cube)
}

#[test]
fn a_contact_stays_in_each_step_even_during_sleep() {
    let (mut rig, floor, cube) = cube_asleep_on(Body::STATIC);
    rig.send(cube, Teleport::to(Vec3::Y * 9.0));
    rig.run(5);
    for (hearer, other) in [(cube, floor), (floor, cube)] {
        let expected = [vec![(Touched, other)], vec![(Touching, other); 59], vec![(Parted, other)]].concat();
        assert_eq!(rig.heard(hearer), expected);
    }
}

#[test]
fn each_side_of_a_contact_is_pushed_away_from_the_other() {
    for platform in platforms() {
        for is_older in [false, true] {
            let mut rig = Rig::weightless();
            let [a, b] = [(); 2].map(|()| rig.spawn(Transform::default()));
            let (floor, ball) = if is_older { (a, b) } else { (b, a) };
            rig.insert(floor, (Body::STATIC, platform.clone(), at(0.0, 1.0, 0.0))).unwrap();
            let falling = (Body::DYNAMIC, Collider::sphere(0.5), at(0.0, 1.5, 0.0), Velocity::linear(DOWN * 2.0));
            rig.insert(ball, falling).unwrap();
            rig.run(1);
            for (hearer, up) in [(ball, 1.0), (floor, -1.0)] {
                let contact = rig.began(hearer)[0];
                assert_near(contact.normal, [0.0, up, 0.0], 1e-3);
                assert_near(contact.point, [0.0, 1.0, 0.0], 1e-3);
                assert_close(contact.impulse, 2.0, 0.01);
            }
        }
    }
}

#[test]
fn rebuilding_either_side_in_place_is_no_news() {
    let changes: [fn(&mut Rig, Entity, Entity); 5] = [
        |rig, floor, _| rig.collider(floor).friction = 0.9,
        |rig, _, cube| rig.collider(cube).friction = 0.9,
        |rig, floor, _| rig.transform(floor).translation.x = 1.0,
        |rig, floor, _| rig.transform(floor).scale.x = 2.0,
        |rig, _, cube| rig.insert(cube, Aggregate::new(false)).unwrap(),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        for body in [Body::STATIC, Body::KINEMATIC] {
            let (mut rig, floor, cube) = cube_asleep_on(body.clone());
            rig.take_diary();
            change(&mut rig, floor, cube);
            rig.run(3);
            assert_eq!(rig.heard(cube), [(Touching, floor); 3], "change {number} on {:?}", body.kind);
        }
    }
}

#[test]
fn each_way_of_ceasing_to_meet_ends_a_sleeping_contact_once() {
    let changes: [fn(&mut Rig, Entity, Entity); 7] = [
        |rig, floor, _| rig.despawn(floor).unwrap(),
        |rig, floor, _| rig.set_enabled(floor, false).unwrap(),
        |rig, floor, _| assert!(rig.remove::<Collider>(floor).unwrap()),
        |rig, floor, _| rig.transform(floor).translation.y = -9.0,
        |rig, floor, _| rig.send(floor, Teleport::to(DOWN * 9.0)),
        |rig, floor, cube| rig.insert(cube, Joint::fixed().to(floor)).unwrap(),
        |rig, _, cube| rig.get_mut::<Body>(cube).unwrap().kind = BodyKind::Kinematic,
    ];
    for (number, change) in changes.into_iter().enumerate() {
        for body in [Body::STATIC, Body::KINEMATIC] {
            let (mut rig, floor, cube) = cube_asleep_on(body.clone());
            rig.take_diary();
            change(&mut rig, floor, cube);
            rig.run(5);
            assert_eq!(rig.news(cube), [(Parted, floor)], "change {number} on {:?}", body.kind);
        }
    }
}

#[test]
fn bodies_that_touch_stop_colliding_while_they_are_joined() {
    let (mut rig, floor, cube) = cube_asleep_on(Body::STATIC);
    let (rider, zone) = (rig.cube(0.0, 1.5), rig.fixture(Collider::sphere(9.0).into_trigger(), at(0.0, 0.0, 0.0)));
    rig.run(60);
    assert_eq!(rig.news(cube), [(Touched, floor), (Touched, rider), (Entered, zone)]);
    let limit = Some(leveret_physics::Limit::new(-0.2, 0.0));
    rig.insert(cube, Joint::new(JointKind::Prismatic { limit, drive: None }).along(Vec3::Y).to(floor)).unwrap();
    rig.run(60);
    assert_near(v(rig.position(cube).y, rig.position(rider).y, 0.0), [0.3, 1.3, 0.0], 0.01);
    assert_eq!(rig.news(cube), [(Parted, floor)]);
    rig.remove::<Joint>(cube).unwrap();
    rig.run(60);
    assert_close(rig.position(cube).y, 0.5, 0.01);
    assert_eq!(rig.news(cube)[0], (Touched, floor));
}

#[test]
fn bodies_whose_joint_breaks_collide_again() {
    let mut rig = Rig::new();
    let (floor, cube) = (rig.floor(), rig.cube(0.0, 0.5));
    rig.insert(cube, Joint::fixed().to(floor).with_break_force(20.0)).unwrap();
    rig.run(10);
    assert_eq!(rig.began(cube), []);
    rig.send(cube, Force::linear(DOWN * 30.0));
    rig.run(60);
    assert!(rig.get::<Joint>(cube).unwrap().broken && rig.began(cube).len() == 1);
    assert_close(rig.position(cube).y, 0.5, 0.01);
}

#[test]
fn a_collider_that_moves_within_a_kinematic_body_drops_what_sleeps_on_it() {
    let mut rig = Rig::new().with_diary();
    let lift = rig.spawn(Body::KINEMATIC);
    let hatch = rig.spawn_child(lift, (Collider::default(), at(0.0, -0.5, 0.0))).unwrap();
    let cube = rig.cube(0.0, 0.5);
    rig.run(60);
    rig.transform(hatch).translation.x = 5.0;
    rig.run(30);
    assert_eq!(rig.news(cube), [(Touched, hatch), (Parted, hatch)]);
    assert!(rig.position(cube).y < 0.0);
}

#[test]
fn a_step_tells_changes_and_then_stays_in_the_order_of_the_entities() {
    let (mut rig, floor, first) = cube_asleep_on(Body::STATIC);
    let later = [3.0, -3.0, 1.5].map(|x| rig.cube(x, 0.5));
    rig.take_diary();
    rig.run(1);
    assert_eq!(rig.heard(floor), [(Touched, later[0]), (Touched, later[1]), (Touched, later[2]), (Touching, first)]);
}

fn meddle(rig: &mut Rig, random: &mut Random, entities: &mut Vec<Entity>) {
    entities.retain(|&entity| rig.contains(entity));
    let mut collider = Collider::new(random.pick(&solids()[..4]).unwrap().clone());
    collider.trigger = random.chance(0.3);
    let place = Transform::from_translation(random.direction() * 2.5 + Vec3::Y * 3.0);
    let bodies = [Body::DYNAMIC, Body::DYNAMIC.continuous(), Body::KINEMATIC, Body::STATIC];
    let body = random.pick(&bodies).unwrap().clone();
    let Some(&entity) = random.pick(entities).filter(|_| entities.len() > 12) else {
        return entities.push(rig.spawn((body, collider, place)));
    };
    match random.below(9) {
        0 | 1 => rig.despawn(entity).unwrap(),
        2 => rig.set_enabled(entity, random.chance(0.6)).unwrap(),
        3 => rig.insert(entity, collider).unwrap(),
        4 => rig.insert(entity, body).unwrap(),
        5 => rig.collider(entity).trigger ^= true,
        6 => entities.push(rig.spawn_child(entity, (collider, at(1.0, 0.0, 0.0))).unwrap()),
        7 => rig.send(entity, leveret_physics::Sleep),
        _ => *rig.transform(entity) = place,
    }
}

/// How far one collider is in another.
fn depth(rig: &Rig, collider: Entity, other: Entity) -> f32 {
    let (_, rotation, position) = rig.get::<WorldTransform>(collider).unwrap().affine().to_scale_rotation_translation();
    let probe = Probe::overlap(rig.get::<Collider>(collider).unwrap().shape.clone(), position).with_rotation(rotation);
    rig.space().all(&probe.with_triggers()).iter().find(|hit| hit.collider == other).map_or(0.0, |hit| hit.depth)
}

/// Checks what a listener hears, since a dead entity hears nothing. Returns what the entities heard.
fn run_riot(seed: u64, threads: usize) -> Vec<Heard> {
    use leveret_physics::{Signal, StepListeners};
    let (mut rig, mut random) = (Rig::with_threads(threads).with_diary(), Random::new(seed));
    let (sender, signals) = std::sync::mpsc::channel();
    rig.thread_bound::<StepListeners>().unwrap().on_contact(None, move |_, signal| sender.send(*signal).unwrap());
    let (floor, mut entities, mut open, mut begun) = (rig.floor(), Vec::new(), BTreeMap::new(), [0; 2]);
    for step in 0..400 {
        if step < 399 {
            (0..random.below(3)).for_each(|_| meddle(&mut rig, &mut random, &mut entities));
        } else {
            entities.iter().chain([&floor]).for_each(|&entity| _ = rig.despawn(entity));
        }
        rig.run(1);
        for signal in signals.try_iter() {
            let (key, was_open, is_open) = match signal {
                Signal::ContactBegan(event) => ((event.collider, event.other, false), false, true),
                Signal::ContactStayed(event) => ((event.collider, event.other, false), true, true),
                Signal::ContactEnded(event) => ((event.collider, event.other, false), true, false),
                Signal::TriggerBegan(event) => ((event.collider, event.other, true), false, true),
                Signal::TriggerStayed(event) => ((event.collider, event.other, true), true, true),
                Signal::TriggerEnded(event) => ((event.collider, event.other, true), true, false),
                _ => unreachable!(),
            };
            let last = if is_open { open.insert(key, step) } else { open.remove(&key) };
            // Two things can touch and part within one step.
            let is_glancing = !is_open && last == Some(step) && depth(&rig, key.0, key.1) < 0.01;
            assert!(is_glancing || last == was_open.then(|| step - 1), "{signal:?} in step {step} of seed {seed}");
            begun[usize::from(key.2)] += u32::from(!was_open);
        }
        for (&(first, second, _), &last) in &open {
            assert_eq!(last, step);
            // Shapes are judged as a step begins, so they can be only as far apart as it has carried them.
            let stride = |part| {
                let velocity = rig.get::<Velocity>(rig.provider::<Body, FromSelfOrParents>(part).unwrap()).unwrap();
                (velocity.linear.length() + velocity.angular.length()) / 60.0
            };
            let gap = rig.position(first).distance(rig.position(second)) - stride(first) - stride(second);
            assert!(first == floor || gap < 6.0, "{first:?} and {second:?} in step {step} of seed {seed}");
            assert!(rig.is_enabled(first) && rig.is_enabled(second));
        }
    }
    assert!(open.is_empty() && begun.iter().all(|&count| count > 50), "{open:?} {begun:?}");
    rig.take_diary()
}

#[test]
fn in_a_riot_each_beginning_has_one_end_and_a_stay_in_each_step_between() {
    (1..=8).for_each(|seed| drop(run_riot(seed, 1)));
}

#[test]
fn a_riot_is_told_in_the_same_order_at_any_thread_count() {
    assert!(run_riot(9, 1) == run_riot(9, 4));
}
