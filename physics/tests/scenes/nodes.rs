//! Microscenes wait for what touches.

use leveret_physics::nodes::{WaitForContact, WaitForLeaving, WaitForTrigger};
use leveret_systems::microscenes::{GraphState, GraphStatus, Microscene, Microscenes, Node, Step};

use crate::kit::*;

/// Not a [`Rig`], whose own handlers would have physics report what these nodes must ask for.
fn game() -> Game {
    let mut game = Game::new();
    game.add_module(Physics).add_module(Microscenes).world_mut().insert_resource(Gravity(Vec3::ZERO));
    game
}

fn waiting(game: &mut Game, node: impl Node) -> Entity {
    game.world_mut().spawn(Microscene::default().with_entry("wait").with_step("wait", Step::node(node)))
}

/// Which graphs are past their wait after so many more frames.
fn passed<const N: usize>(game: &mut Game, frames: u32, graphs: [Entity; N]) -> [bool; N] {
    (0..frames).for_each(|_| game.frame(Time::DEFAULT_STEP).unwrap());
    assert_eq!(game.world_mut().take_faults(), [""; 0]);
    graphs.map(|graph| game.world().get::<GraphStatus>(graph).unwrap().state != GraphState::Executing)
}

fn falling(game: &mut Game, height: f32) -> Entity {
    let body = (Body::DYNAMIC, Collider::sphere(0.5), at(0.0, height, 0.0), Velocity::linear(DOWN * 6.0));
    game.world_mut().spawn(body)
}

#[test]
fn a_trigger_is_awaited_for_anyone_or_for_one_and_across_a_save() {
    let mut game = game();
    let zone = game.world_mut().spawn((Body::STATIC, Collider::cuboid(Vec3::splat(2.0)).into_trigger()));
    let (stranger, hero) = (falling(&mut game, 2.5), falling(&mut game, 7.5));
    let graphs = [
        waiting(&mut game, WaitForTrigger::from(zone)),
        waiting(&mut game, WaitForLeaving::from(zone).by(stranger)),
        waiting(&mut game, WaitForTrigger::from(zone).by(hero)),
    ];
    assert_eq!(passed(&mut game, 5, graphs), [false; 3]);
    assert_eq!(passed(&mut game, 15, graphs), [true, false, false]);
    let save = game.save_to_bytes().unwrap();
    game.load_from_bytes(&save).unwrap();
    assert_eq!(passed(&mut game, 30, graphs), [true, true, false]);
    assert_eq!(passed(&mut game, 20, graphs), [true; 3]);

    let late = waiting(&mut game, WaitForTrigger::from(zone).by(hero));
    assert_eq!(passed(&mut game, 3, [late]), [true]);
}

#[test]
fn a_contact_is_awaited_even_if_it_began_before_the_wait() {
    let mut game = game();
    game.world_mut().insert_resource(Gravity::default());
    let floor = game.world_mut().spawn((Body::STATIC, Collider::cuboid(v(9.0, 1.0, 9.0)), at(0.0, -0.5, 0.0)));
    let ball = falling(&mut game, 2.5);
    let early = waiting(&mut game, WaitForContact::from(floor).by(ball));
    assert_eq!(passed(&mut game, 5, [early]), [false]);
    assert_eq!(passed(&mut game, 200, [early]), [true]);
    let late = waiting(&mut game, WaitForContact::from(ball));
    assert_eq!(passed(&mut game, 5, [late]), [true]);
}
