use crate::stage::*;

const BUSY: &str = "ParticleEmitter:
  {shape: Sphere, lifetime: [0.1, 0.5], drag: 1, gravity: 9, trail: {}, bursts: [{count: [1, 9], every: 0.1}]}";

fn crowd(settings: Settings) -> Stage {
    let mut stage = Stage::empty(settings);
    let prefab = stage.load(BUSY).unwrap();
    for x in 0..40 {
        stage.root = stage.world().spawn_prefab(&prefab, Transform::from_xyz(x as f32, 0.0, 0.0));
    }
    stage
}

#[test]
fn the_state_is_the_same_at_any_thread_count_and_differs_by_seed() {
    let hash = |threads, seed| {
        let mut stage = crowd(Settings::default().with_threads(threads).with_stress(true).with_seed(seed));
        assert!(stage.run(20, 16) > 0);
        stage.world().state_hash()
    };
    assert_eq!([hash(2, 1), hash(8, 1)], [hash(1, 1); 2]);
    let particles = [1, 2].map(|seed| {
        let mut stage = crowd(Settings::default().with_threads(1).with_seed(seed));
        stage.run(1, 16);
        stage.particles().to_vec()
    });
    assert_ne!(particles[0], particles[1]);
}

#[test]
fn a_loaded_game_goes_on_as_the_one_that_was_saved() {
    let [mut saved, mut loaded] = [(); 2].map(|()| crowd(Settings::default().with_threads(1)));
    saved.run(13, 16);
    saved.send(EmitParticles::new(3));
    loaded.game.load_from_bytes(&saved.game.save_to_bytes().unwrap()).unwrap();
    for stage in [&mut saved, &mut loaded] {
        stage.transform().translation.y = 1.0;
        assert!(stage.run(10, 16) > 0);
    }
    assert_eq!(saved.particles(), loaded.particles());
    assert_eq!(saved.world().state_hash(), loaded.world().state_hash());
}

#[test]
fn copies_of_an_effect_differ_unless_it_has_a_seed() {
    for (fields, same) in [("", false), ("seed: 5", true)] {
        let mut stage = Stage::new(fields);
        let copy = stage.emitter().clone();
        let copy = stage.world().spawn(copy);
        assert!(stage.run(5, 100) > 0);
        assert_eq!(stage.game.world().get::<ParticleState>(copy).unwrap().particles() == stage.particles(), same);
    }
}
