//! The budget, threads and saves.

use crate::yard::*;

/// Pillars, and requests to walk and to fly past them.
fn busy(threads: usize, work: u32) -> Yard {
    let mut yard = Yard::on_threads(threads).with_floor(16.0);
    yard.insert_resource(PathBudget::new(work));
    let mut random = Random::new(5);
    for (x, z) in (-2..3).flat_map(|x| (-2..3).map(move |z| (x as f32 * 2.5, z as f32 * 2.5))) {
        yard.block(at(x + random.range(-0.3..0.3), z), v(0.6, 3.0, 0.6));
        yard.put(Waypoint::within(4.0), v(x * 1.3, 1.0, z + 1.25));
    }
    for tag in 0..40 {
        let [from, to] = [-7.0, 7.0].map(|x| v(x, 1.0, random.range(-7.0..7.0)));
        let request = if tag % 4 == 0 { FindPath::flying(from, to, 0.3) } else { FindPath::walking(from, to) };
        yard.request(request.with_tag(tag));
    }
    yard
}

/// The state after each frame, until all are answered.
fn finish(yard: &mut Yard) -> Vec<u64> {
    let mut states = Vec::new();
    while yard.answers().len() < 40 {
        yard.run(1);
        states.push(yard.state_hash());
        assert!(states.len() < 1000);
    }
    states
}

#[test]
fn a_smaller_budget_takes_more_frames_to_give_the_same_answers() {
    let [ample, middling, tight] = [1_000_000, 400, 40].map(|work| {
        let mut yard = busy(1, work);
        let (frames, mut answers) = (finish(&mut yard).len(), yard.answers().to_vec());
        answers.sort_by_key(|answer| answer.0);
        (frames, answers)
    });
    assert!(ample.0 == 1 && middling.0 > 4 && tight.0 > 6 * middling.0, "{} and {}", middling.0, tight.0);
    for (index, answer) in ample.1.iter().enumerate() {
        assert_eq!([&middling.1[index], &tight.1[index]], [answer; 2]);
        assert_eq!(answer.2, None, "request {index}");
    }
}

#[test]
fn every_frame_is_the_same_on_1_2_and_8_threads() {
    let [one, two, eight] = [1, 2, 8].map(|threads| finish(&mut busy(threads, 1024)));
    assert!(one.len() > 2 && one == two && one == eight);
}

#[test]
fn searches_go_on_from_a_save_with_no_bake() {
    let mut yard = busy(1, 300);
    yard.run(3);
    assert!((1..30).contains(&yard.answers().len()));
    let mut loaded = Yard::empty();
    loaded.game.load_from_bytes(&yard.game.save_to_bytes().unwrap()).unwrap();
    assert_eq!(finish(&mut loaded), finish(&mut yard));
    assert_eq!(loaded.bakes(), 0);
}

#[test]
fn a_search_starts_again_when_the_ground_changes_under_it() {
    let (mut yard, [near, _]) = Yard::new(12.0).with_two_doors();
    yard.insert_resource(PathBudget::new(1));
    yard.request(FindPath::walking(at(-4.0, -3.0), at(4.0, -3.0)));
    yard.run(4);
    assert_eq!(yard.answers(), []);
    yard.close(near, true);
    yard.run(100);
    assert!(yard.answers()[0].1.as_ref().unwrap().length() > 13.0);
}

#[test]
fn searches_end_though_a_link_and_a_waypoint_move_in_every_frame() {
    let mut yard = busy(1, 300);
    let movers = [yard.put(Waypoint::default(), v(7.0, 1.0, 7.0)), yard.put(NavLink::new(Vec3::Z), at(7.0, 0.0))];
    for _ in 0..200 {
        movers.into_iter().for_each(|mover| yard.get_mut::<Transform>(mover).unwrap().translation.z += 0.001);
        yard.run(1);
    }
    assert_eq!(yard.answers().iter().filter(|answer| answer.1.is_some()).count(), 40);
}

#[test]
fn an_answer_waits_for_a_disabled_asker_and_is_dropped_for_a_dead_one() {
    let mut yard = Yard::new(8.0);
    yard.insert_resource(PathBudget::new(1));
    let (asker, doomed) = (yard.asker, yard.spawn(Heard::default()));
    yard.send(doomed, FindPath::walking(Vec3::ZERO, Vec3::X));
    yard.request(FindPath::walking(Vec3::ZERO, Vec3::X));
    yard.run(1);
    yard.despawn(doomed).unwrap();
    yard.set_enabled(asker, false).unwrap();
    yard.run(20);
    yard.set_enabled(asker, true).unwrap();
    yard.run(20);
    assert_eq!((yard.answers().len(), yard.dropped_messages()), (1, 0));
}
