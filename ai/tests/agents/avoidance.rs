//! Agents among one another.

use std::f32::consts::TAU;

use crate::field::*;

/// Runs until all have arrived, and gives the seconds that took and the least distance between any two.
#[track_caller]
fn settle(field: &mut Field, agents: &[Entity], others: &[Entity], most_seconds: f32) -> (f32, f32) {
    let (all, mut closest) = ([agents, others].concat(), f32::INFINITY);
    let seconds = field.until(most_seconds, |field| {
        closest = closest.min(field.closest(&all));
        agents.iter().all(|&agent| field.has_arrived(agent))
    });
    (seconds, closest)
}

#[test]
fn two_that_meet_head_on_pass_on_the_right_and_hardly_slow() {
    let mut field = Field::without_physics();
    let pair = [-6.0, 6.0].map(|x| field.put(at(x, 0.0), Steering::new(Goal::arrive(at(-x, 0.0)))));
    field.until(3.0, |field| field.place(pair[0]).x > 0.0);
    assert!(field.place(pair[0]).z > 0.34 && field.place(pair[1]).z < -0.34);
    assert!(field.velocity(pair[0]).length() > 2.5);
    settle(&mut field, &pair, &[], 3.0);
}

#[test]
fn a_perfect_ring_swaps_sides() {
    let mut field = Field::without_physics();
    let ring = (0..24).map(|index| Quat::from_rotation_y(index as f32 * TAU / 24.0) * at(4.0, 0.0));
    let agents = Vec::from_iter(ring.map(|place| field.put(place, Steering::new(Goal::arrive(-place)))));
    assert!(settle(&mut field, &agents, &[], 15.0).1 > 0.69);
}

#[test]
fn flyers_swap_places_along_every_axis() {
    let mut field = Field::without_physics();
    let ends = Vec3::AXES.into_iter().flat_map(|axis| [axis * 5.0, axis * -5.0]);
    let flyers = Vec::from_iter(ends.map(|place| field.put(place, Steering::new(Goal::arrive(-place)).flying())));
    assert!(settle(&mut field, &flyers, &[], 8.0).1 > 0.69);
}

#[test]
fn it_goes_round_one_who_stands_the_player_and_what_is_to_be_avoided() {
    let mut field = Field::new();
    let standing = field.put(at(4.0, 0.0), Steering::default());
    let player = field.put(at(8.0, 0.1), Character::default());
    let fire = field.put(at(14.0, 0.0), Avoided::new(2.0));
    let agent = field.put(Vec3::ZERO, Steering::new(Goal::arrive(at(20.0, 0.0))));
    field.until(9.5, |field| {
        assert!(field.closest(&[agent, standing, player]) > 0.69 && field.closest(&[agent, fire]) > 2.34);
        field.has_arrived(agent)
    });
    assert_eq!(field.place(standing), at(4.0, 0.0));
}

#[test]
fn it_keeps_out_of_the_way_of_a_player_who_does_not() {
    let mut field = Field::new();
    let player = field.put(at(8.0, 0.0), (Character::default(), Walk::new(Vec3::NEG_X * 3.0)));
    let agent = field.put(Vec3::ZERO, Steering::new(Goal::arrive(at(10.0, 0.0))));
    assert!(settle(&mut field, &[agent], &[player], 5.0).1 > 0.7);
}

#[test]
fn one_who_stands_in_a_doorway_gives_way_unless_told_not_to() {
    for gives_way in [true, false] {
        let mut field = Field::new();
        for side in [-1.0, 1.0] {
            field.wall(at(3.0, side * 10.5), Vec3::new(0.2, 2.0, 20.0));
        }
        let idler = field.put(at(3.0, 0.0), with(Steering::default(), |it| it.gives_way = gives_way));
        let agent = field.put(Vec3::ZERO, Steering::new(Goal::Via { point: at(9.0, 0.0), beyond: 0.0 }));
        field.run(9.0);
        assert_eq!((field.place(agent).x > 8.0, field.place(idler) != at(3.0, 0.0)), (gives_way, gives_way));
    }
}

#[test]
fn many_with_one_goal_gather_round_it_and_come_to_rest() {
    let mut field = Field::without_physics();
    let line = (0..12).map(|index| at(index as f32 - 6.0, 6.0));
    let agents = Vec::from_iter(line.map(|place| field.put(place, Steering::new(Goal::arrive(Vec3::ZERO)))));
    assert!(settle(&mut field, &agents, &[], 8.0).1 > 0.69);
    field.run(2.0);
    assert!(agents.iter().all(|&agent| field.place(agent).length() < 3.0 && field.velocity(agent) == Vec3::ZERO));
}

#[test]
fn a_chaser_comes_straight_up_to_its_quarry() {
    let mut field = Field::without_physics();
    let quarry = field.put(at(6.0, 0.0), Steering::default());
    let chaser = field.put(Vec3::ZERO, Steering::new(Goal::arrive(quarry)));
    assert!(settle(&mut field, &[chaser], &[quarry], 2.5).1 > 0.69);
    assert_eq!(field.place(chaser).z, 0.0);
}

#[test]
fn those_that_are_spawned_in_one_place_part() {
    let mut field = Field::without_physics();
    let agents = [(); 14].map(|()| field.put(Vec3::ZERO, Steering::default()));
    field.until(10.0, |field| field.closest(&agents) > 0.65);
    assert!(agents.iter().all(|&agent| field.place(agent).length() < 4.0));
}

#[test]
fn another_floor_or_no_foresight_means_no_avoidance() {
    for (height, foresight) in [(3.0, 1.5), (0.0, 0.0)] {
        let mut field = Field::without_physics();
        let pair = [Vec3::new(-3.0, height, 0.0), at(3.0, 0.0)]
            .map(|place| field.put(place, with(Steering::new(Goal::arrive(-place)), |it| it.foresight = foresight)));
        field.until(3.0, |field| {
            assert_eq!(pair.map(|agent| field.place(agent).z), [0.0; 2]);
            field.has_arrived(pair[0])
        });
    }
}

#[test]
fn they_meet_anywhere_in_the_world_however_far_the_others_are() {
    let mut field = Field::without_physics();
    let mut random = Random::new(1);
    let pairs = [(); 12].map(|()| {
        let (middle, half) = (random.direction() * 3000.0, random.direction().with_y(0.0).normalize() * 2.0);
        [half, -half].map(|half| field.put(middle + half, Steering::new(Goal::arrive(middle - half))))
    });
    assert!(settle(&mut field, pairs.as_flattened(), &[], 4.0).1 > 0.69);
}

#[test]
fn avoidance_takes_no_one_over_an_edge() {
    let mut field = Field::without_physics();
    let brink = NearbyEdges(vec![[at(-20.0, 0.05), at(20.0, 0.05)]]);
    let pair = [-5.0, 5.0].map(|x| field.put(at(x, 0.0), (Steering::new(Goal::arrive(at(-x, 0.0))), brink.clone())));
    field.until(8.0, |field| {
        assert!(pair.iter().all(|&agent| field.place(agent).z <= 0.05) && field.closest(&pair) > 0.69);
        pair.iter().all(|&agent| field.has_arrived(agent))
    });
}

#[test]
fn two_that_meet_in_a_gap_for_one_take_turns() {
    for depth in [0.2, 3.0] {
        let mut field = Field::new();
        for side in [-1.0, 1.0] {
            field.wall(at(0.0, side * 10.5), Vec3::new(depth, 2.0, 20.0));
        }
        let sides = [-1.0, 1.0];
        let pair = sides.map(|side| field.put(at(side * 3.0, 0.0), Steering::default()));
        field.until(20.0, |field| {
            // As their paths would lead them.
            for (agent, side) in pair.into_iter().zip(sides) {
                let is_in_line = field.place(agent).z.abs() < 0.2 || field.place(agent).x * side < depth / 2.0;
                let point = at(if is_in_line { side * -6.0 } else { side * (depth / 2.0 + 0.3) }, 0.0);
                field.steering(agent).goal = Goal::Via { point, beyond: 9.0 };
            }
            field.place(pair[0]).x > 3.0 && field.place(pair[1]).x < -3.0
        });
    }
}
