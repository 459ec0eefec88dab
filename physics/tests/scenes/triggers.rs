//! Triggers notice what is inside them, and stop nothing.

use crate::diary::*;
use crate::kit::*;

fn zone() -> Collider {
    Collider::cuboid(Vec3::splat(2.0)).into_trigger()
}

fn sleeper() -> (Rig, Entity) {
    let mut rig = Rig::weightless().with_diary();
    let ball = rig.ball(0.0, 0.0);
    rig.run(60);
    assert!(rig.is_asleep(ball));
    (rig, ball)
}

#[test]
fn a_ball_flies_through_a_trigger_of_each_shape() {
    for shape in solids() {
        let mut rig = Rig::weightless().with_diary();
        let zone = rig.fixture(Collider::new(shape).into_trigger(), at(0.0, 0.0, 0.0));
        let ball = rig.spawn((Body::DYNAMIC, Collider::sphere(0.5), at(0.0, 2.05, 0.0), Velocity::linear(DOWN * 6.0)));
        rig.run(60);
        assert_near(rig.velocity(ball), [0.0, -6.0, 0.0], 1e-5);
        // Three metres, at a tenth of one in each step.
        for (hearer, other) in [(ball, zone), (zone, ball)] {
            assert_eq!(
                rig.heard(hearer),
                [vec![(Entered, other)], vec![(Inside, other); 29], vec![(Left, other)]].concat()
            );
        }
    }
}

#[test]
fn any_kind_of_trigger_meets_any_kind_of_visitor_whichever_moves() {
    let kinds = [Body::STATIC, Body::KINEMATIC, Body::DYNAMIC];
    let pairs = kinds.iter().flat_map(|a| kinds.iter().map(move |b| (a, b)));
    for (zones, visitors) in pairs.filter(|(a, b)| [a.kind, b.kind] != [BodyKind::Static; 2]) {
        for zone_moves in [false, true] {
            let mut rig = Rig::weightless().with_diary();
            let zone = rig.spawn((zones.clone(), zone(), at(0.0, 0.0, 0.0)));
            let visitor = rig.spawn((visitors.clone(), Collider::sphere(0.5), at(3.0, 0.0, 0.0)));
            rig.run(40);
            let (mover, stride) = if zone_moves { (zone, 0.2) } else { (visitor, -0.2) };
            for _ in 0..30 {
                rig.transform(mover).translation.x += stride;
                rig.run(1);
            }
            let case = (zones.kind, visitors.kind, zone_moves);
            assert_eq!(rig.news(zone), [(Entered, visitor), (Left, visitor)], "{case:?}");
            assert_eq!(rig.news(visitor), [(Entered, zone), (Left, zone)], "{case:?}");
        }
    }
}

#[test]
fn a_falling_trigger_notices_ground_of_each_shape_but_no_other_trigger() {
    for platform in platforms() {
        let mut rig = Rig::new().with_diary();
        let ground = rig.fixture(platform, at(0.0, 0.0, 0.0));
        rig.fixture(zone(), at(0.0, 0.0, 0.0));
        let sensor = rig.spawn((Body::DYNAMIC, zone(), at(0.0, 1.5, 0.0)));
        rig.run(30);
        assert_eq!(rig.news(sensor), [(Entered, ground)]);
    }
}

#[test]
fn a_trigger_that_is_spawned_resized_or_moved_finds_a_sleeper_without_waking_it() {
    for body in [Body::STATIC, Body::KINEMATIC] {
        let (mut rig, ball) = sleeper();
        let holder = rig.spawn(body);
        let zone = rig.spawn_child(holder, (zone(), at(1.0, 0.0, 0.0))).unwrap();
        type Change = fn(&mut Rig, Entity);
        let changes: [(Change, Kind); 7] = [
            (|_, _| {}, Entered),
            (|_, _| {}, Inside),
            (|rig, zone| rig.transform(zone).scale = Vec3::splat(0.2), Left),
            (|rig, zone| rig.collider(zone).shape = crate::kit::ball(9.0), Entered),
            (|rig, zone| rig.transform(zone).scale = Vec3::splat(0.3), Inside),
            (|rig, zone| rig.transform(zone).translation.x = 9.0, Left),
            (|rig, zone| rig.transform(zone).translation.x = 0.0, Entered),
        ];
        for (change, kind) in changes {
            change(&mut rig, zone);
            rig.run(1);
            assert_eq!(rig.heard(ball), [(kind, zone)]);
            assert!(rig.is_asleep(ball));
        }
    }
}

#[test]
fn despawning_or_disabling_either_side_gives_the_other_one_end() {
    for zone_goes in [false, true] {
        let (mut rig, ball) = sleeper();
        let zone = rig.fixture(zone(), at(0.0, 0.0, 0.0));
        let (goer, stayer) = if zone_goes { (zone, ball) } else { (ball, zone) };
        for is_enabled in [true, false, true] {
            rig.set_enabled(goer, is_enabled).unwrap();
            rig.run(2);
        }
        rig.despawn(goer).unwrap();
        rig.run(2);
        assert_eq!(rig.heard(stayer), [Entered, Inside, Left, Entered, Inside, Left].map(|kind| (kind, goer)));
    }
}

#[test]
fn turning_trigger_on_and_off_ends_one_kind_of_meeting_before_the_other_begins() {
    let mut rig = Rig::new().with_diary();
    let (floor, cube) = (rig.floor(), rig.cube(0.0, 0.5));
    rig.run(60);
    for is_trigger in [true, false] {
        rig.collider(floor).trigger = is_trigger;
        rig.run(3);
    }
    assert_eq!(rig.news(cube), [Touched, Parted, Entered, Left, Touched].map(|kind| (kind, floor)));
}

#[test]
fn a_trigger_that_turns_solid_pushes_out_a_sleeper() {
    let (mut rig, ball) = sleeper();
    let zone = rig.fixture(zone(), at(0.0, -1.3, 0.0));
    rig.run(2);
    rig.collider(zone).trigger = false;
    rig.run(10);
    assert_eq!(rig.news(ball)[..3], [Entered, Left, Touched].map(|kind| (kind, zone)));
    assert!(rig.position(ball).y > 0.19);
}

#[test]
fn a_child_collider_is_told_and_then_its_body() {
    let mut rig = Rig::weightless().with_diary();
    let [house, guest] = [Body::STATIC, Body::DYNAMIC].map(|body| rig.spawn(body));
    let door = rig.spawn_child(house, zone()).unwrap();
    let foot = rig.spawn_child(guest, Collider::sphere(0.5)).unwrap();
    let inward = |kind, by| Heard { by, kind, collider: door, other: foot, other_body: guest };
    let outward = |kind, by| Heard { by, kind, collider: foot, other: door, other_body: house };
    rig.run(1);
    assert_eq!(
        rig.take_diary(),
        [inward(Entered, door), inward(Entered, house), outward(Entered, foot), outward(Entered, guest)]
    );
    rig.despawn(foot).unwrap();
    rig.run(2);
    assert_eq!(rig.take_diary(), [inward(Left, door), inward(Left, house), outward(Left, guest)]);
}

#[derive(Component)]
struct Coin(u32);

#[derive(Component)]
struct Purse(u32);

#[system]
mod collect_coins {
    use super::*;

    struct Outputs {
        purse: Required<Purse>,
    }

    struct Other {
        coin: Required<Coin, FromSelfOrParents>,
    }

    fn on_coin(outputs: &mut Outputs, other: &Other, entered: &TriggerBegan, cx: &mut Context) {
        outputs.purse.0 += other.coin.0;
        cx.despawn(entered.other_body);
    }
}

#[test]
fn a_coin_that_is_collected_pays_once_and_ends_once() {
    let mut rig = Rig::weightless().with_diary();
    rig.game.add_system(collect_coins);
    let hero = rig.spawn((Purse(0), Body::DYNAMIC, Collider::sphere(0.5), Velocity::linear(Vec3::X * 6.0)));
    let coins = [(3.0, 1), (7.0, 10)].map(|(x, worth)| {
        let coin = rig.spawn((Coin(worth), Body::STATIC, at(x, 0.0, 0.0)));
        rig.spawn_child(coin, zone()).unwrap()
    });
    let fog = rig.fixture(zone(), at(11.0, 0.0, 0.0));
    rig.run(150);
    assert_eq!(rig.get::<Purse>(hero).unwrap().0, 11);
    let expected = [coins[0], coins[1], fog].map(|other| [(Entered, other), (Left, other)]);
    assert_eq!(rig.news(hero), expected.concat());
    assert!(rig.contains(fog) && !coins.iter().any(|&coin| rig.contains(coin)));
}
