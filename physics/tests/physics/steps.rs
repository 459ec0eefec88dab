//! What runs inside a step and beside it.

use std::cell::RefCell;
use std::rc::Rc;

use leveret_physics::{Signal, StepListeners, StepPhase};

use crate::rig::*;

fn listeners(rig: &Rig) -> StepListeners {
    rig.thread_bound::<StepListeners>().unwrap().clone()
}

#[test]
fn listeners_run_by_phase_and_then_in_the_order_they_were_added() {
    let mut rig = Rig::new();
    let (floor, cube) = (rig.floor(), rig.cube(0.0, 0.5));
    let log = Rc::new(RefCell::new(Vec::new()));
    let phases = [StepPhase::Last, StepPhase::Pre, StepPhase::Post, StepPhase::PreCollide, StepPhase::Pre];
    let ids: Vec<_> = (phases.into_iter().zip(["last", "pre 1", "post", "pre-collide", "pre 2"]))
        .map(|(phase, name)| {
            let log = Rc::clone(&log);
            listeners(&rig).on_step(phase, None, move |_| log.borrow_mut().push(name))
        })
        .collect();
    let heard = Rc::clone(&log);
    listeners(&rig).on_contact(None, move |_, signal| {
        heard.borrow_mut().push(match signal {
            Signal::ContactBegan(contact) if (contact.collider, contact.other) == (floor, cube) => "began",
            Signal::ContactStayed(_) => "stayed",
            _ => "something else",
        });
    });
    rig.run(1);
    assert_eq!(log.take(), ["pre-collide", "pre 1", "pre 2", "post", "began", "last"]);
    assert!(listeners(&rig).remove(ids[1]));
    rig.run(1);
    assert_eq!(log.take(), ["pre-collide", "pre 2", "post", "stayed", "last"]);
}

#[test]
fn what_a_listener_does_before_the_solver_acts_in_that_step() {
    let mut rig = Rig::weightless();
    let ball = rig.ball(0.0, 0.0);
    let seen = Rc::new(RefCell::new(Vec::new()));
    let saw = Rc::clone(&seen);
    listeners(&rig).on_step(StepPhase::PreCollide, None, move |world| {
        world.get_mut::<Transform>(ball).unwrap().translation.y += 10.0;
    });
    listeners(&rig).on_step(StepPhase::Pre, None, move |world| {
        let down = Probe::ray(Vec3::Y * 100.0, Vec3::NEG_Y, f32::INFINITY);
        assert!(world.resource::<Space>().unwrap().first(&down).unwrap().point.y > 10.0);
        world.send(ball, Impulse::linear(Vec3::X * 6.0));
    });
    listeners(&rig).on_step(StepPhase::Post, None, move |world| {
        saw.borrow_mut().push(world.get::<Transform>(ball).unwrap().translation);
    });
    rig.run(1);
    assert_near(seen.borrow()[0], [0.1, 10.0, 0.0], 1e-4);
}

#[test]
fn a_listener_may_despawn_what_touches_and_panic_without_harm() {
    let mut rig = Rig::new();
    let (floor, cube) = (rig.floor(), rig.cube(0.0, 0.5));
    let id = listeners(&rig).on_contact(None, move |world, _| {
        world.despawn(cube).unwrap();
        panic!("on purpose");
    });
    assert!(rig.game.frame(Time::DEFAULT_STEP).unwrap_err().to_string().contains("on purpose"));
    listeners(&rig).remove(id);
    let ball = rig.ball(0.0, 1.0);
    rig.run(60);
    assert_near(rig.position(ball), [0.0, 0.5, 0.0], 0.01);
    assert_eq!(rig.ended(floor).len(), 1);
}

#[derive(Component)]
struct Plant(f32);

#[system]
mod grow {
    use super::*;

    struct Outputs {
        plant: Required<Plant>,
    }

    fn simulate(outputs: &mut Outputs) {
        outputs.plant.0 += 1.0;
    }
}

#[system]
mod look_around {
    use super::*;

    struct Inputs {
        _space: Res<Space>,
    }

    fn simulate() {}
}

#[test]
fn only_systems_that_touch_physics_wait_for_the_step() {
    let mut rig = Rig::with_threads(2);
    rig.game.add_system(grow).add_system(look_around);
    let plant = rig.spawn(Plant(0.0));
    rig.run(3);
    assert_eq!(rig.get::<Plant>(plant).unwrap().0, 3.0);

    let schedule = rig.game.schedule_text().unwrap();
    let from_the_step: Vec<_> = schedule.lines().skip_while(|line| !line.contains("step_physics")).collect();
    let batch: Vec<_> = from_the_step.iter().take_while(|line| !line.contains("finish_physics")).collect();
    let waits: Vec<_> = batch.iter().filter(|line| line.contains("waits for step_physics")).collect();
    assert!(batch.iter().any(|line| line.contains("grow")) && !batch[0].contains("exclusive"), "{schedule}");
    assert!(matches!(waits[..], [wait] if wait.contains("`Space`")), "{schedule}");
}
