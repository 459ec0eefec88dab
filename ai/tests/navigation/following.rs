//! Navigators on their way.

use leveret_assets::{Color, DebugLines};

use crate::flying::{INSIDE, OUTSIDE, WINDOW, wall_with_window};
use crate::yard::*;

const WEST: Vec3 = Vec3::new(-4.0, 0.0, -3.0);
const EAST: Vec3 = Vec3::new(4.0, 0.0, -3.0);

#[test]
fn a_walker_goes_through_a_maze_and_up_a_ramp_with_or_without_a_character() {
    for is_character in [true, false] {
        let mut yard = Yard::new(14.0);
        yard.block(at(-4.0, -2.0), v(0.3, 3.0, 10.0));
        yard.block(at(-2.0, 2.0), v(0.3, 3.0, 10.0));
        yard.block(at(5.0, 4.0), v(4.0, 2.0, 4.0));
        yard.ramp(at(5.0, -3.0), v(5.0, 2.0, 2.0), 2.0);
        let (from, to) = (at(-6.0, -6.0), v(4.0, 2.0, 5.0));
        let length = yard.path(from, to).unwrap().length();
        let walker = yard.agent(Navigator::to(to), from);
        if is_character {
            yard.insert(walker, Character::default()).unwrap();
        }
        let trail = yard.travel(walker, length / 3.0 * 1.25);
        assert_eq!(yard.words(walker), ["arrived"]);
        assert!(trail.iter().all(|&place| yard.ground().nearest(place, 0.3).is_some()));
        yard.run(30);
        assert_near(yard.place(walker), to, 0.2);
        assert_eq!(yard.get::<Steering>(walker).unwrap().goal, Goal::Stop);
    }
}

#[test]
fn a_flyer_gets_through_a_window_in_a_wall() {
    for body in [None, Some(Body::DYNAMIC)] {
        let mut yard = Yard::empty();
        wall_with_window(&mut yard);
        let flyer = yard.flyer(Navigator::to(OUTSIDE), INSIDE);
        if let Some(body) = body {
            yard.insert(flyer, (body, Collider::sphere(0.4))).unwrap();
        }
        let trail = yard.travel(flyer, 9.0);
        assert_eq!(yard.words(flyer), ["arrived"]);
        assert_near(yard.place(flyer), OUTSIDE, 0.2);
        yard.despawn(flyer).unwrap();
        yard.run(1);
        assert!(trail.iter().any(|place| place.distance(WINDOW) < 0.6));
        assert!(trail.iter().all(|&place| yard.is_free(Shape::Sphere { radius: 0.35 }, place)));
    }
}

#[test]
fn a_flyer_goes_round_what_its_path_knows_nothing_of() {
    let mut yard = Yard::empty();
    yard.spawn((Body::KINEMATIC, Collider::sphere(1.5), Transform::from_translation(INSIDE.midpoint(OUTSIDE))));
    let flyer = yard.flyer(Navigator::to(OUTSIDE), INSIDE);
    let trail = yard.travel(flyer, 7.0);
    assert_eq!(yard.words(flyer), ["arrived"]);
    assert!(trail.iter().all(|place| place.distance(INSIDE.midpoint(OUTSIDE)) > 1.8));
}

#[test]
fn a_flyer_on_its_way_stops_when_its_waypoints_close_or_go() {
    for despawns in [false, true] {
        let mut yard = Yard::empty();
        let waypoints = wall_with_window(&mut yard);
        let flyer = yard.flyer(Navigator::to(OUTSIDE), INSIDE);
        yard.run(20);
        assert_eq!(yard.navigator(flyer).travel(), Travel::Moving);
        for waypoint in waypoints {
            if despawns {
                yard.despawn(waypoint).unwrap();
            } else {
                yard.get_mut::<Waypoint>(waypoint).unwrap().closed = true;
            }
        }
        yard.run(540);
        assert!(matches!(yard.navigator(flyer).travel(), Travel::Failed(_)), "{:?}", yard.words(flyer));
        assert!(yard.place(flyer).x < 0.0);
    }
}

#[test]
fn a_flyer_that_is_hemmed_in_for_a_while_keeps_the_path_that_it_can_still_see() {
    let mut yard = Yard::empty();
    wall_with_window(&mut yard);
    let start = WINDOW - Vec3::X * 8.0;
    let flyer = yard.flyer(Navigator::to(OUTSIDE), start);
    yard.run(10);
    // The slit between them is too narrow for a search.
    let jaws = [25.3, -25.3].map(|y| {
        yard.fixture(Collider::cuboid(v(0.4, 50.0, 100.0)), Transform::from_translation(WINDOW + v(-4.0, y, 0.0)))
    });
    for _ in 0..240 {
        yard.get_mut::<Transform>(flyer).unwrap().translation = start;
        yard.run(1);
    }
    jaws.into_iter().for_each(|jaw| yard.despawn(jaw).unwrap());
    yard.travel(flyer, 9.0);
    assert_eq!(yard.words(flyer), ["stuck", "arrived"]);
}

#[test]
fn a_walker_turns_back_when_its_door_closes_and_fails_when_all_have() {
    let (mut yard, [near, far]) = Yard::new(12.0).with_two_doors();
    let walker = yard.walker(Navigator::to(EAST), WEST);
    yard.run(40);
    yard.close(near, true);
    let trail = yard.travel(walker, 7.0);
    assert!(trail.iter().all(|place| place.x.abs() > 0.4 || place.z > 2.0));

    yard.navigator(walker).go_to(WEST);
    yard.run(30);
    yard.close(far, true);
    yard.run(60);
    assert_eq!(yard.words(walker), ["arrived", "Closed"]);
    assert_eq!(yard.navigator(walker).travel(), Travel::Failed(NoPath::Closed));
    assert_eq!(yard.get::<SteeringState>(walker).unwrap().velocity, Vec3::ZERO);

    yard.navigator(walker).keeps_up = true;
    yard.close(near, false);
    yard.run(300);
    assert_near(yard.place(walker), WEST, 0.3);
}

#[test]
fn a_walker_keeps_up_with_an_entity_round_a_wall_until_it_is_gone() {
    let mut yard = Yard::new(12.0);
    yard.wall(-6.0, 2.0);
    let leader = yard.walker(Navigator::default(), at(-3.0, 0.0));
    let follower = yard.walker(Navigator::to(leader).within(1.5).keeping_up(), at(-4.0, -4.0));
    yard.run(120);
    assert_eq!(yard.words(follower), ["arrived"]);
    assert_close(yard.place(follower).distance(yard.place(leader)), 1.5, 0.3);
    yard.navigator(leader).go_to(EAST);
    yard.run(360);
    assert_near(yard.place(follower), EAST, 1.9);
    assert_eq!(yard.navigator(follower).travel(), Travel::Arrived);
    yard.despawn(leader).unwrap();
    yard.run(10);
    assert_eq!(yard.words(follower).iter().filter(|word| *word == "NoTarget").count(), 1);
}

#[test]
fn a_destination_may_be_written_in_every_frame_and_cleared() {
    let mut yard = Yard::new(12.0);
    yard.wall(-6.0, 2.0);
    let walker = yard.walker(Navigator::default(), WEST);
    for frame in 0..330 {
        yard.navigator(walker).go_to(EAST + Vec3::Z * frame as f32 * 0.002);
        yard.run(1);
    }
    assert_near(yard.place(walker), EAST, 1.0);
    yard.navigator(walker).go_to(WEST);
    yard.run(30);
    yard.navigator(walker).stop();
    yard.run(30);
    assert_eq!(yard.navigator(walker).travel(), Travel::Idle);
    assert_eq!(yard.get::<SteeringState>(walker).unwrap().velocity, Vec3::ZERO);
    yard.navigator(walker).go_to(WEST);
    yard.run(10);
    yard.remove::<Navigator>(walker).unwrap();
    yard.run(1);
    assert_eq!(yard.get::<Steering>(walker).unwrap().goal, Goal::Stop);
}

#[test]
fn a_walker_that_is_shut_in_says_that_it_is_stuck_and_then_gives_up() {
    let mut yard = Yard::new(12.0);
    yard.wall(-6.0, -4.0);
    yard.wall(-2.0, 6.0);
    [-4.2, -1.8].into_iter().for_each(|z| _ = yard.block(at(-3.0, z), v(6.0, 3.0, 0.4)));
    yard.spawn((Body::KINEMATIC, Collider::cuboid(v(0.2, 3.0, 2.0)), Transform::from_xyz(0.0, 1.5, -3.0)));
    let mut navigator = Navigator::to(EAST);
    navigator.patience = 1.0;
    let walker = yard.walker(navigator, WEST);
    yard.travel(walker, 12.0);
    let (last, before) = yard.words(walker).split_last().unwrap();
    assert!(last == "Stuck" && before.len() >= 2 && before.iter().all(|word| word == "stuck"), "{before:?} {last}");
}

#[test]
fn walkers_that_dodge_one_another_stay_on_a_bridge() {
    let mut yard = Yard::empty();
    yard.block(v(0.0, -1.0, 0.0), v(10.0, 1.0, 2.4));
    [-8.0, 8.0].into_iter().for_each(|x| _ = yard.block(v(x, -1.0, 0.0), v(6.0, 1.0, 8.0)));
    yard.spawn(NavMesh::default());
    let starts = [-8.0, 8.0].into_iter().flat_map(|x| [-2.4, -0.8, 0.8, 2.4].map(|z| at(x, z)));
    let walkers: Vec<_> = starts.map(|start| yard.walker(Navigator::to(-start), start)).collect();
    for _ in 0..840 {
        yard.run(1);
        assert!(walkers.iter().all(|&walker| yard.ground().nearest(yard.place(walker), 0.15).is_some()));
    }
    assert!(walkers.iter().all(|&walker| yard.navigator(walker).travel() == Travel::Arrived));
}

#[test]
fn a_walker_that_was_disabled_while_it_asked_or_was_moved_goes_on() {
    let mut yard = Yard::new(12.0);
    yard.wall(-6.0, 2.0);
    yard.insert_resource(PathBudget::new(4));
    let walker = yard.walker(Navigator::to(EAST), WEST);
    yard.run(1);
    yard.set_enabled(walker, false).unwrap();
    yard.run(30);
    yard.set_enabled(walker, true).unwrap();
    yard.run(240);
    assert!(yard.place(walker).x > 1.0);
    yard.send(walker, Teleport::to(WEST));
    yard.travel(walker, 8.0);
    assert_eq!(yard.words(walker), ["arrived"]);
}

#[test]
fn what_is_left_of_a_path_is_drawn() {
    let mut yard = Yard::new(12.0);
    yard.wall(-6.0, 2.0);
    let walker = yard.walker(Navigator::to(EAST), WEST);
    yard.resource_mut::<AiDebug>().unwrap().paths = true;
    yard.run(5);
    let ahead = yard.navigator(walker).ahead().len();
    let lines = yard.resource::<DebugLines>().unwrap().lines();
    assert!(ahead > 1 && lines.len() == ahead && lines.iter().all(|line| line.color == Color::hex(0xff_ffff)));
    assert_near(lines[ahead - 1].to, EAST, 0.2);
}

/// Walkers that jump a wall or go round it, and a flyer.
fn outing(threads: usize) -> Yard {
    let mut yard = Yard::on_threads(threads).with_floor(12.0);
    yard.insert_resource(PathBudget::new(24));
    yard.block(at(0.0, -2.0), v(0.4, 0.6, 8.0));
    yard.put(NavLink::new(at(3.0, 0.0)), at(-1.5, -4.0));
    yard.put(Waypoint::default(), v(0.0, 2.0, 0.0));
    yard.flyer(Navigator::to(v(3.0, 0.5, 0.0)), v(-3.0, 0.5, 0.0));
    for z in -3..3 {
        yard.agent(Navigator::to(at(4.0, z as f32 * 1.5)), at(-4.0, z as f32 * 1.5));
    }
    yard
}

#[test]
fn navigators_are_the_same_on_1_2_and_8_threads_and_after_a_load_at_any_moment() {
    let states = |yard: &mut Yard, frames| Vec::from_iter((0..frames).map(|_| (yard.run(1), yard.state_hash()).1));
    let expected = states(&mut outing(1), 150);
    assert_eq!(states(&mut outing(2), 150), expected);
    assert_eq!(states(&mut outing(8), 150), expected);
    let mut yard = outing(1);
    for stretch in expected.chunks(5) {
        assert_eq!(states(&mut yard, 5), stretch);
        let save = yard.game.save_to_bytes().unwrap();
        yard = Yard::empty();
        yard.game.load_from_bytes(&save).unwrap();
    }
    assert!(yard.query::<&Heard>().any(|(_, heard)| heard.words.contains(&"Jump".into())));
}
