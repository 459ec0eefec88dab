//! A guard whose states stack: a challenge interrupts the patrol, and a hop interrupts the challenge.

use std::f32::consts::PI;

use leveret::LogLevel;
use leveret::prelude::*;

pub struct Guards;

impl Module for Guards {
    fn build(self, game: &mut Game) {
        game.add_state::<Patrol>().add_state::<Challenge>().add_state::<Hop>().add_system(tell_of_states);
    }
}

fn place<'a>(cx: &'a mut StateContext) -> Outcome<&'a mut Transform> {
    Ok(cx.get_mut().ok_or("it has no `Transform`")?)
}

fn turn_towards(way: Vec3, cx: &mut StateContext) -> Outcome {
    let (most, place) = (8.0 * cx.dt(), place(cx)?);
    place.rotation = place.rotation.rotate_towards(Quat::from_rotation_y(f32::atan2(-way.x, -way.z)), most).normalize();
    Ok(())
}

/// Walks to and fro. It goes on the way that it was going once it is uncovered.
#[derive(State)]
pub struct Patrol {
    /// The x of each end of its beat.
    between: [f32; 2],
    /// Metres a second.
    #[data(default = 1.0, positive)]
    speed: f32,
    #[data(internal)]
    is_returning: bool,
}

impl State for Patrol {
    fn declare(access: &mut Access) {
        access.write::<Transform>();
    }

    fn update(&mut self, cx: &mut StateContext) -> Outcome {
        let (step, x) = (self.speed * cx.dt(), &mut place(cx)?.translation.x);
        let left = self.between[usize::from(self.is_returning)] - *x;
        *x += left.clamp(-step, step);
        self.is_returning ^= left.abs() <= step;
        turn_towards(Vec3::X * left, cx)
    }
}

/// Faces whoever the variable `stranger` names, after a start.
#[derive(State)]
pub struct Challenge;

impl State for Challenge {
    fn declare(access: &mut Access) {
        access.write::<Transform>().read::<WorldTransform>().lookup::<WorldTransform>();
    }

    fn enter(&mut self, cx: &mut StateContext) -> Outcome {
        cx.change_to::<Hop>();
        Ok(())
    }

    fn update(&mut self, cx: &mut StateContext) -> Outcome {
        let stranger = cx.variable::<Entity>("stranger").and_then(|stranger| cx.lookup::<WorldTransform>(stranger));
        match stranger.zip(cx.get::<WorldTransform>()) {
            Some((there, here)) => turn_towards(there.translation() - here.translation(), cx)?,
            None => cx.remove_state(),
        }
        Ok(())
    }
}

/// Hops on the spot, and then removes itself.
#[derive(State)]
pub struct Hop {
    #[data(default = 1.0, positive)]
    times: f32,
}

impl State for Hop {
    fn declare(access: &mut Access) {
        access.write::<Transform>();
    }

    fn update(&mut self, cx: &mut StateContext) -> Outcome {
        let hops = cx.elapsed().as_secs_f32() * 2.5;
        place(cx)?.translation.y = 0.35 * (hops * PI).sin().abs();
        if hops >= self.times {
            cx.remove_state();
        }
        Ok(())
    }

    fn exit(&mut self, cx: &mut StateContext) -> Outcome {
        place(cx)?.translation.y = 0.0;
        Ok(())
    }
}

#[system]
mod tell_of_states {
    use super::*;

    struct Inputs {
        status: Changed<Required<MachineStatus>>,
    }

    fn late_update(inputs: &Inputs, cx: &mut Context) {
        let stack = Vec::from_iter(inputs.status.stack().iter().map(|state| state.name())).join(" > ");
        cx.defer(move |world| world.log(LogLevel::Info, format_args!("[guard: {stack}]")));
    }
}
