//! Contact events.

use crate::rig::*;

#[test]
fn a_ball_that_lands_begins_one_contact() {
    let mut rig = Rig::new();
    let (floor, ball) = (rig.floor(), rig.ball(2.0, 3.0));
    rig.run(300);
    let (&[landing], &[landed_on]) = (&rig.began(ball)[..], &rig.began(floor)[..]) else {
        panic!("{:?}", rig.began(ball));
    };
    assert_eq!((landing.collider, landing.other, landed_on.other), (ball, floor, ball));
    assert_near(landing.point, [2.0, 0.0, 0.0], 0.15);
    assert_near(landing.normal, [0.0, 1.0, 0.0], 1e-3);
    assert_near(landed_on.normal, [0.0, -1.0, 0.0], 1e-3);
    let momentum = (2.0 * 9.81 * 2.5_f32).sqrt();
    assert!((0.6..1.05).contains(&(landing.impulse / momentum)), "{landing:?}");
    assert_eq!(rig.ended(ball), []);

    rig.send(ball, Impulse::linear(Vec3::Y * 8.0));
    rig.run(10);
    assert_eq!((rig.ended(ball).len(), rig.ended(floor).len()), (1, 1));
}

#[derive(Component)]
struct Coin;

#[system]
mod collect {
    use super::*;

    struct Inputs {
        _coin: Required<Coin>,
    }

    fn on_contact(_: &ContactBegan, cx: &mut Context) {
        cx.despawn(cx.entity());
    }
}

#[test]
fn a_coin_despawned_by_its_contact_ends_it_once_for_the_other_side() {
    let mut rig = Rig::new();
    rig.game.add_system(collect);
    let coin = rig.spawn((Coin, Body::STATIC, Collider::sphere(0.5)));
    let ball = rig.ball(0.0, 2.0);
    rig.run(120);
    assert!(!rig.contains(coin));
    assert_eq!(rig.began(ball).len(), 1);
    assert_eq!(rig.ended(ball).iter().map(|contact| contact.other).collect::<Vec<_>>(), [coin]);
    assert!(rig.position(ball).y < -5.0);
}

#[test]
fn a_body_hears_the_contacts_of_its_colliders() {
    let mut rig = Rig::new();
    let floor = rig.floor();
    let above = rig.spawn(Transform::IDENTITY);
    let body = rig.spawn_child(above, (Body::DYNAMIC, Transform::from_xyz(0.0, 1.0, 0.0))).unwrap();
    let foot = rig.spawn_child(body, Collider::cuboid(Vec3::ONE)).unwrap();
    rig.run(120);
    assert_eq!(rig.began(body), rig.began(foot));
    assert_eq!(rig.began(body)[0].collider, foot);
    assert_eq!((rig.began(floor)[0].other, rig.began(floor)[0].other_body), (foot, body));
    assert_eq!(rig.began(above), []);
}

#[test]
fn editing_a_resting_collider_does_not_interrupt_its_contact() {
    let mut rig = Rig::new();
    let (floor, cube) = (rig.floor(), rig.cube(0.0, 0.5));
    for entity in [cube, floor] {
        rig.run(120);
        rig.get_mut::<Collider>(entity).unwrap().friction = 0.9;
    }
    rig.run(120);
    assert_eq!((rig.began(cube).len(), rig.ended(cube).len()), (1, 0));
}

#[test]
fn a_pair_is_silent_only_if_both_colliders_are_quiet() {
    let mut rig = Rig::new();
    let (floor, quiet, loud) = (rig.floor(), rig.cube(0.0, 1.0), rig.cube(3.0, 1.0));
    for entity in [floor, quiet] {
        rig.get_mut::<Collider>(entity).unwrap().reports_contacts = false;
    }
    rig.run(60);
    assert_eq!(rig.began(floor).iter().map(|contact| contact.other).collect::<Vec<_>>(), [loud]);
    assert_near(rig.position(quiet), [0.0, 0.5, 0.0], 0.01);
}

#[test]
fn the_contacts_of_a_step_arrive_in_entity_order() {
    let mut rig = Rig::new();
    let floor = rig.floor();
    let cubes: Vec<_> = (0..20).map(|index| rig.cube((index * 7 % 20) as f32 * 2.0 - 20.0, 0.5)).collect();
    rig.run(1);
    assert_eq!(rig.began(floor).iter().map(|contact| contact.other).collect::<Vec<_>>(), cubes);
}

#[derive(Default, Resource)]
struct Stays(u32);

#[system]
mod count_stays {
    use super::*;

    struct Inputs {
        _collider: Required<Collider>,
    }

    struct Outputs {
        stays: Res<Stays>,
    }

    fn on_stay(outputs: &mut Outputs, _: &leveret_physics::TriggerStayed) {
        outputs.stays.0 += 1;
    }
}

#[test]
fn triggers_stay_across_a_load_where_nothing_hears_contacts_stay() {
    let mut rig = Rig::new();
    rig.game.add_system(count_stays).world_mut().insert_resource(Stays::default());
    rig.floor();
    rig.cube(0.0, 0.5);
    let trigger = rig.spawn((Body::STATIC, Collider::default().into_trigger()));
    rig.run(41);
    let snapshot = rig.game.snapshot().unwrap();
    rig.game.restore(&snapshot).unwrap();
    rig.run(10);
    rig.despawn(trigger).unwrap();
    rig.run(10);
    assert_eq!(rig.resource::<Stays>().unwrap().0, 2 * 50);
}
