//! Graphs that wait, and machines that tick, allocate nothing.

use crate::probes::{Counting, Knock};
use crate::stage::*;

#[derive(State, Default)]
struct Tally;

impl State for Tally {
    fn update(&mut self, cx: &mut StateContext) -> Outcome {
        let count = cx.find_variable::<i64>("count").unwrap_or(0);
        cx.set_variable("count", count + 1);
        Ok(())
    }
}

#[test]
fn ten_thousand_of_each_allocate_nothing() {
    let mut game = Game::with_settings(Settings::default().with_threads(1));
    let world =
        game.add_module(Microscenes).add_module(StateMachines).add_state::<Counting>().add_state::<Tally>().world_mut();
    let door = world.spawn(Transform::default());
    let long = nodes::Wait::new(TICK * 1000);
    let steps = [
        Step::node(long),
        Step::node(nodes::WaitForEvent::new::<Knock>(door)),
        Step::stack(stacks::First).with(long).with(nodes::Move::by(door, Vec3::X).over(TICK * 1000)),
        Step::stack(stacks::Repeat::FOREVER).with(nodes::Empty).with(nodes::Wait::new(TICK)),
    ];
    for (number, step) in steps.iter().cycle().take(10_000).enumerate() {
        world.spawn(Microscene::default().with_entry("wait").with_step("wait", step.clone()));
        let state = if number % 100 == 0 { StateChoice::of::<Tally>() } else { StateChoice::of::<Counting>() };
        world.spawn(StateMachine::single().starting_in(state));
    }
    (0..4).for_each(|_| game.frame(Time::DEFAULT_STEP * 8).unwrap());
    let allocations = allocation_counter::measure(|| (0..8).for_each(|_| game.frame(Time::DEFAULT_STEP * 4).unwrap()));
    assert_eq!(allocations.count_total, 0);
    assert_eq!(game.world().query::<&GraphStatus>().filter(|(_, status)| status.is_executing).count(), 10_000);
    assert_eq!(game.world().query::<&Variables>().filter(|(_, all)| all.get("count") == Some(12i64)).count(), 100);
}
