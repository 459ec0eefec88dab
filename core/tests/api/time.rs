//! Fixed steps, pause and time scale.

use std::time::Duration;

use super::*;

#[system]
mod clock {
    use super::*;

    pub struct Outputs {
        log: Res<Log>,
    }

    fn note(outputs: &mut Outputs, handler: &str, cx: &Context) {
        outputs.log.0.push(format!("{handler}{:.0}", cx.dt() * 1000.0));
    }

    fn fixed_update(outputs: &mut Outputs, cx: &mut Context) {
        note(outputs, "fixed", cx);
        cx.send(To::Everyone, Poke(0));
    }

    fn on_poke(outputs: &mut Outputs, _: &Poke, cx: &mut Context) {
        note(outputs, "poke", cx);
    }

    fn simulate(outputs: &mut Outputs, cx: &mut Context) {
        note(outputs, "simulate", cx);
    }

    fn update(outputs: &mut Outputs, cx: &mut Context) {
        note(outputs, "update", cx);
    }

    fn late_update(outputs: &mut Outputs, cx: &mut Context) {
        note(outputs, "late", cx);
    }
}

fn timed_game() -> Game {
    let mut game = game();
    game.add_system(clock).world_mut().time_mut().set_fixed_step(Duration::from_millis(10));
    game
}

fn after(game: &mut Game, milliseconds: u64) -> String {
    game.frame(Duration::from_millis(milliseconds)).unwrap();
    std::mem::take(&mut game.world_mut().resource_mut::<Log>().unwrap().0).join(" ")
}

const STEP: &str = "fixed10 poke10 simulate10 ";

#[test]
fn a_frame_has_as_many_fixed_steps_as_fit() {
    let mut game = timed_game();
    assert_eq!(after(&mut game, 6), "update6 late6");
    assert_eq!(after(&mut game, 25), STEP.repeat(3) + "update25 late25");
    assert!((game.world().time().step_fraction() - 0.1).abs() < 1e-6);
}

#[test]
fn catching_up_is_capped_and_the_rest_is_forgotten() {
    let mut game = timed_game();
    assert_eq!(after(&mut game, 1000), STEP.repeat(8) + "update1000 late1000");
    assert_eq!(after(&mut game, 10), STEP.to_owned() + "update10 late10");
    game.frame(Duration::MAX).unwrap();
    assert_eq!(game.world().time().fixed_steps(), 17);
}

#[test]
fn pause_and_scale_change_game_time_but_not_the_step() {
    let mut game = timed_game();
    game.world_mut().time_mut().set_scale(0.5);
    assert_eq!(after(&mut game, 40), STEP.repeat(2) + "update20 late20");
    game.world_mut().time_mut().set_paused(true);
    assert_eq!(after(&mut game, 40), "update0 late0");
    assert_eq!((game.world().time().elapsed(), game.world().time().real_dt()), (Duration::from_millis(20), 0.04));
    game.world_mut().time_mut().set_scale(f64::NAN);
    assert_eq!(game.world().time().scale(), 0.0);
}
