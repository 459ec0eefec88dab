use crate::stage::*;

#[derive(Component, Default)]
struct Finishes(u32);

#[system]
mod count_finishes {
    use super::*;

    pub struct Outputs {
        finishes: Required<Finishes>,
    }

    fn on_finished(outputs: &mut Outputs, _: &ParticlesFinished) {
        outputs.finishes.0 += 1;
    }
}

#[test]
fn it_plays_stops_clears_and_says_once_that_it_has_finished() {
    let mut stage = Stage::of_prefab("Finishes:\nParticleEmitter: {autoplay: false, rate: 10, lifetime: 1}");
    stage.game.add_system(count_finishes);
    let finishes = |stage: &Stage| stage.game.world().get::<Finishes>(stage.root).unwrap().0;
    assert_eq!((stage.run(3, 100), finishes(&stage)), (0, 0));
    stage.send(ControlParticles::Play);
    assert_eq!(stage.run(1, 250), 3);
    stage.send(ControlParticles::Clear);
    assert_eq!(stage.run(1, 200), 2);
    stage.send(ControlParticles::Stop);
    assert_eq!((stage.run(1, 500), finishes(&stage)), (2, 0));
    assert_eq!((stage.run(9, 500), finishes(&stage)), (0, 1));
    assert!(stage.state().is_finished());
}

#[test]
fn a_request_emits_from_any_place_in_the_world() {
    for (space, x) in [("World", 7.0), ("Local", 5.0)] {
        let emitter = format!("ParticleEmitter: {{autoplay: false, space: {space}}}");
        let mut stage = Stage::of_prefab(&format!("Transform: {{translation: [2, 0, 0]}}\n{emitter}"));
        stage.send(EmitParticles::new(2).at(Transform::from_xyz(7.0, 0.0, 0.0)));
        stage.run(1, 10);
        assert_near(stage.sorted(|particle| particle.position.x), [x, x]);
    }
}

#[test]
fn an_explosion_is_despawned_when_the_last_of_its_emitters_is_done() {
    let mut stage = Stage::of_prefab(
        "ParticleEmitter: {rate: 0, bursts: [5], lifetime: 0.2, despawn_when_done: true}
children:
  smoke:
    ParticleEmitter: {rate: 0, bursts: [{count: 5, every: 0.5, times: 2}], lifetime: 0.55}",
    );
    stage.run(10, 100);
    assert_eq!(stage.world().len(), 2);
    stage.run(1, 100);
    assert_eq!(stage.world().len(), 0);
}

#[test]
fn nothing_moves_while_the_game_is_paused_or_the_entity_is_disabled() {
    let mut stage = Stage::new("");
    assert!(stage.run(5, 100) > 0);
    let (before, root) = (stage.particles().to_vec(), stage.root);
    stage.world().time_mut().set_paused(true);
    stage.run(5, 100);
    stage.world().time_mut().set_paused(false);
    stage.world().set_enabled(root, false).unwrap();
    stage.run(5, 100);
    assert_eq!(stage.particles(), before);
}
