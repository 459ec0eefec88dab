//! A player at a gamepad, who writes down what it does as the lines of a replay.
//!
//! `--record` would name entities by their ids, which any edit to the level shifts. These lines use paths.

use std::f32::consts::TAU;
use std::fmt::Display;

use leveret::math::Vec3Swizzles;
use leveret::prelude::*;
use leveret::systems::input::{InputEvent, Stick};
use leveret::ui::WorkMenu;

pub type Outcome<T = ()> = Result<T, SetupError>;

/// The stick has only so many directions, which keeps the replay short.
const DIRECTIONS: f32 = 32.0;
/// The frames after which a wait is given up.
const PATIENCE: u32 = 60 * 60;

pub struct Player {
    game: Game,
    stick: Vec2,
    /// The stick as the game had it in the last frame, after its dead zone.
    moving: Vec2,
    frames: u32,
    replay: String,
}

impl Player {
    pub fn new() -> Outcome<Self> {
        let game = burrow::app().into_game(burrow::set_up)?;
        Ok(Self { game, stick: Vec2::ZERO, moving: Vec2::ZERO, frames: 0, replay: String::new() })
    }

    pub fn frames(&self) -> u32 {
        self.frames
    }

    pub fn take_replay(&mut self) -> String {
        self.write("end");
        std::mem::take(&mut self.replay)
    }

    /// Adds a line for the coming frame.
    fn write(&mut self, line: impl Display) {
        self.replay += &format!("{} {line}\n", self.frames + 1);
    }

    /// Heads what follows in the replay.
    pub fn note(&mut self, what: &str) {
        self.replay += &format!("\n# {what}\n");
    }

    /// A component of something in the adventure.
    pub fn get<T: Component>(&self, path: &str) -> Option<&T> {
        self.game.world().get(self.game.world().find(&format!("game/adventure/{path}"))?)
    }

    pub fn place(&self, path: &str) -> Vec3 {
        self.get::<WorldTransform>(path).map_or(Vec3::NAN, WorldTransform::translation)
    }

    pub fn velocity(&self, path: &str) -> Vec3 {
        self.get::<Velocity>(path).map_or(Vec3::NAN, |velocity| velocity.linear)
    }

    pub fn is_in(&self, mode: &str) -> bool {
        let modes = self.game.world().resource::<CurrentMode>();
        modes.and_then(|modes| modes.current()).is_some_and(|current| current.name() == mode)
    }

    fn frame(&mut self) -> Outcome {
        self.game.frame(Time::DEFAULT_STEP)?;
        let moving = self.actions().vector("move");
        if std::mem::replace(&mut self.moving, moving) != moving {
            self.write(format!("axis move {} {}", moving.x, moving.y));
        }
        self.frames += 1;
        self.game.world_mut().take_faults().pop().map_or(Ok(()), |fault| Err(fault.into()))
    }

    fn actions(&mut self) -> &mut Actions {
        self.game.world_mut().resource_mut().expect("an app has actions")
    }

    /// Steers towards a place in each frame, or stands if there is none, until it is done.
    fn steer_until(&mut self, to: impl Fn(&Self) -> Option<Vec2>, is_done: impl Fn(&Self) -> bool) -> Outcome {
        for _ in 0..PATIENCE {
            if is_done(self) {
                return Ok(());
            }
            self.steer(to(self).map(|place| place - self.place("bramble").xz()));
            self.frame()?;
        }
        Err(format!("stuck at {} in frame {}", self.place("bramble"), self.frames).into())
    }

    /// It never turns the camera, so up on the stick is -Z.
    fn steer(&mut self, way: Option<Vec2>) {
        let notch = TAU / DIRECTIONS;
        let wanted = way.map_or(Vec2::ZERO, |way| Vec2::new(way.x, -way.y).normalize_or_zero());
        if wanted.distance(self.stick) > notch * 0.75 {
            let stepped = Vec2::from_angle((wanted.to_angle() / notch).round() * notch);
            self.stick = if wanted == Vec2::ZERO { wanted } else { stepped };
            let stick = InputEvent::StickMoved(0, Stick::Left, self.stick);
            self.actions().feed(stick);
        }
    }

    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) -> Outcome {
        self.steer_until(|_| None, is_done)
    }

    pub fn wait(&mut self, seconds: f32) -> Outcome {
        let end = self.frames + (seconds * 60.0) as u32;
        self.wait_until(|player| player.frames >= end)
    }

    pub fn wait_for_mode(&mut self, mode: &str) -> Outcome {
        self.wait_until(|player| player.is_in(mode))
    }

    /// Runs through places, given as X and Z.
    pub fn run(&mut self, places: &[[f32; 2]]) -> Outcome {
        places.iter().map(|&place| Vec2::from(place)).try_for_each(|place| {
            self.steer_until(|_| Some(place), |player| player.place("bramble").xz().distance(place) < 0.25)
        })
    }

    /// Makes for a place, through whatever is in the way.
    pub fn press_on(&mut self, towards: [f32; 2], is_done: impl Fn(&Self) -> bool) -> Outcome {
        self.steer_until(|_| Some(towards.into()), is_done)
    }

    pub fn run_into(&mut self, path: &str, is_done: impl Fn(&Self) -> bool) -> Outcome {
        self.steer_until(|player| Some(player.place(path).xz()), is_done)
    }

    pub fn hop(&mut self, to: [f32; 2]) -> Outcome {
        self.hop_towards(|_| to.into())
    }

    pub fn hop_onto(&mut self, path: &str) -> Outcome {
        self.hop_towards(|player| player.place(path).xz())
    }

    fn hop_towards(&mut self, to: impl Fn(&Self) -> Vec2) -> Outcome {
        let is_grounded = |player: &Self| player.get("bramble").is_some_and(Footing::is_grounded);
        let aim = |player: &Self| Some(to(player)).filter(|to| player.place("bramble").xz().distance(*to) > 0.3);
        self.tap("jump", GamepadButton::South);
        self.steer_until(aim, |player| !is_grounded(player))?;
        self.steer_until(aim, is_grounded)
    }

    pub fn tap(&mut self, action: &str, button: GamepadButton) {
        self.write(format!("tap {action}"));
        self.actions().feed(InputEvent::Pressed(button.into()));
        self.actions().feed(InputEvent::Released(button.into()));
    }

    /// `spelt` is the event as a replay has it.
    fn pick(&mut self, path: &str, event: impl Event, spelt: &str) -> Outcome {
        let entity = self.game.world().find(path).ok_or_else(|| format!("there is no {path}"))?;
        self.write(format!("pick {spelt} to @{path:?}"));
        self.actions().pick(entity, event);
        self.frame()
    }

    /// Presses a button, whose path starts below the game's root.
    pub fn choose(&mut self, item: &str) -> Outcome {
        self.wait(0.8)?;
        self.pick(&format!("game/{item}"), WorkMenu::Press, "WorkMenu(Press)")
    }

    /// Reads a conversation to its end, and gives these answers.
    pub fn talk(&mut self, speaker: &str, answers: &[usize]) -> Outcome {
        let (fletcher, mut answers) = (format!("game/adventure/{speaker}"), answers.iter());
        self.wait(0.3)?;
        self.tap("use", GamepadButton::West);
        loop {
            self.wait(0.2)?;
            let Dialogue { line, choices, .. } = self.get(speaker).cloned().ok_or("nobody is there")?;
            let Some(line) = line else { return Ok(()) };
            self.wait(line.text.len() as f32 / 50.0)?;
            if choices.is_empty() {
                self.pick(&fletcher, NextLine, "NextLine")?;
            } else {
                let &answer = answers.next().ok_or("it has no answer")?;
                self.pick(&fletcher, PickChoice(answer), &format!("PickChoice({answer})"))?;
            }
        }
    }
}
