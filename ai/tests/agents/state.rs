//! Threads, saves, bad numbers and debug lines.

use leveret_assets::DebugLines;

use crate::field::*;

/// Walkers, characters and flyers of two teams, who wander, chase and flee among pillars.
fn skirmish(threads: usize, physics: bool) -> Field {
    let mut field = Field::with(Settings::default().with_threads(threads).with_seed(7).with_stress(true), physics);
    let mut random = Random::new(5);
    for index in 0..30 {
        let place = at((index % 6) as f32, (index / 6) as f32) * 2.0;
        let goal = [Goal::wander(6.0), Goal::follow(Target::Noticed, 1.0), Goal::flee(Target::Noticed, 4.0)];
        let steering = with(Steering::new(random.pick(&goal).unwrap().clone()), |it| it.flies = index % 5 == 0);
        let senses =
            (Sight::default(), Hearing::default(), Noticeable::default(), Team::new(["red", "blue"][index % 2]));
        let agent = field.put(place.with_y(if steering.flies { 2.0 } else { 0.0 }), (steering, senses));
        if physics && index % 5 == 1 {
            field.insert(agent, Character::default()).unwrap();
        } else if physics && index % 5 == 2 {
            field.wall(place + at(1.0, 1.0), Vec3::new(0.5, 3.0, 0.5));
        }
    }
    field
}

#[test]
fn one_hash_at_any_thread_count() {
    let hashes = [1, 2, 8].map(|threads| {
        let mut field = skirmish(threads, true);
        [(); 3].map(|()| {
            field.send(To::Everyone, Noise::new(6.0).at(at(4.0, 4.0)));
            field.run(0.7);
            field.state_hash()
        })
    });
    assert_eq!([hashes[1], hashes[2]], [hashes[0]; 2]);
    assert_ne!(hashes[0][1], hashes[0][2]);
}

#[test]
fn a_loaded_game_goes_on_as_it_would_have() {
    let mut field = skirmish(1, false);
    field.run(1.0);
    field.send(To::Everyone, Noise::new(6.0).at(at(4.0, 4.0)));
    field.game.settle().unwrap();
    let save = field.game.save_to_bytes().unwrap();
    let mut loaded = Field::without_physics();
    loaded.game.load_from_bytes(&save).unwrap();
    [&mut field, &mut loaded].into_iter().for_each(|field| field.run(1.0));
    assert_eq!(loaded.state_hash(), field.state_hash());
    assert!(loaded.query::<&Awareness>().any(|(_, awareness)| awareness.of(Entity::NONE).is_some()));
}

#[test]
fn a_bad_setting_is_reported_once_and_the_agent_waits_until_it_is_mended() {
    let mut field = Field::new();
    let agent = field.put(Vec3::ZERO, (Name::new("scout"), Steering::new(Goal::Go(Vec3::X)).with_max_speed(f32::NAN)));
    field.game.frame(STEP * 3).unwrap();
    assert_eq!(field.take_faults(), ["`/scout` cannot steer: its max_speed is NaN, and must be from 0 to 10000"]);
    assert_eq!(field.place(agent), Vec3::ZERO);
    field.steering(agent).max_speed = 1.0;
    field.until(2.0, |field| field.place(agent).x > 1.0);
}

#[test]
fn no_number_hangs_panics_or_spreads() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 1e18, -1.0, 0.0, f32::MIN_POSITIVE] {
        let (mut field, vector) = (Field::new(), Vec3::splat(bad));
        let goals = [
            Goal::Go(vector),
            Goal::seek(vector),
            Goal::arrive(vector),
            Goal::Via { point: vector, beyond: bad },
            Goal::Via { point: Vec3::X, beyond: bad },
            Goal::follow(Vec3::X, bad),
            Goal::flee(Vec3::X, bad),
            Goal::wander(bad),
        ];
        let mut agents = Vec::from_iter(goals.map(|goal| {
            let steering = with(Steering::new(goal), |it| it.facing = Facing::Toward(vector.into()));
            field.put(Vec3::ZERO, (steering, NearbyEdges(vec![[vector, Vec3::X]])))
        }));
        agents.push(field.put(Vec3::X, Steering::new(Goal::wander(3.0)).with_radius(bad).with_max_speed(bad)));
        agents.push(
            field.put(Vec3::X, with(Steering::new(Goal::wander(3.0)), |it| (it.pace, it.foresight) = (bad, bad))),
        );
        field.put(vector, (Steering::default(), Noticeable::default(), Sight::default(), Hearing::default()));
        field.put(
            Vec3::X,
            (Avoided::new(bad), Velocity::linear(vector), with(Noticeable::default(), |it| it.visibility = bad)),
        );
        let sight = with(Sight::new(bad, bad), |it| (it.near, it.reaction, it.interval) = (bad, bad, 0));
        let hearing = with(Hearing::default(), |it| (it.keenness, it.through_walls) = (bad, bad));
        let eye = field.put(Vec3::Z, (sight, hearing, with(Awareness::default(), |it| it.memory = bad)));
        for _ in 0..3 {
            field.send(To::Everyone, Noise::new(bad).at(vector));
            field.send(eye, Inform::new(agents[0], vector));
            field.game.frame(STEP * 2).unwrap();
        }
        for agent in agents {
            assert!(field.place(agent).length() < 3.0 && field.forward(agent).is_normalized(), "{bad}: {agent}");
        }
        let memories = field.get::<Awareness>(eye).unwrap().memories();
        assert!(memories.iter().all(|memory| memory.place.is_finite() && (0.0..=1.0).contains(&memory.certainty)));
    }
}

#[test]
fn cones_memories_and_wanted_velocities_are_drawn_when_asked_for() {
    let mut field = Field::without_physics();
    let agent = field.put(Vec3::ZERO, (Steering::new(Goal::Go(Vec3::NEG_Z)).flying(), Sight::new(8.0, 1.0)));
    field.put(at(0.0, -6.0), Noticeable::default());
    field.run(1.0);
    let mut drawn = |steering, senses| {
        field.insert_resource(with(AiDebug::default(), |it| (it.steering, it.senses) = (steering, senses)));
        field.step();
        let lines = field.resource::<DebugLines>().unwrap().lines();
        let from_it = lines.iter().filter(|line| line.from == field.place(agent));
        (Vec::from_iter(from_it.map(|line| line.to - line.from)), field.place(agent))
    };
    assert_eq!(drawn(false, false).0, []);
    assert!(matches!(drawn(true, false).0[..], [wanted] if wanted.abs_diff_eq(Vec3::NEG_Z, 1e-5)));
    let (lines, eye) = drawn(false, true);
    let [sides @ .., memory] = &lines[..] else { panic!("nothing was drawn") };
    assert!(sides.len() == 4 && (eye + *memory).abs_diff_eq(at(0.0, -6.0), 1e-5));
    assert!(
        sides
            .iter()
            .all(|side| (side.length() - 8.0).abs() < 1e-3 && (side.angle_between(Vec3::NEG_Z) - 0.5).abs() < 1e-3)
    );
}
