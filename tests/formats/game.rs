//! The game that the fixtures belong to. They name its types, so those keep their names and fields.

use std::num::NonZero;
use std::path::Path;
use std::time::Duration;

use leveret::Flags;
use leveret::assets::Asset;
use leveret::prelude::*;

#[derive(Component, Debug, PartialEq)]
pub struct Health {
    pub current: u32,
    pub max: u32,
}

/// Adds to the health of those that it reaches.
#[derive(Event)]
pub struct Gift {
    pub amount: u32,
}

#[derive(Component, Debug, PartialEq)]
pub struct Touches {
    pub began: u32,
    pub ended: u32,
}

/// Is roused after so many seconds.
#[derive(State)]
pub struct Dozing {
    seconds: Duration,
}

impl State for Dozing {
    fn update(&mut self, cx: &mut StateContext) -> Outcome {
        if cx.elapsed() >= self.seconds {
            cx.change_to::<Roused>();
        }
        Ok(())
    }
}

#[derive(State)]
pub struct Roused;

impl State for Roused {}

#[system]
mod take_gifts {
    use super::*;

    struct Outputs {
        health: Required<Health>,
    }

    fn on_gift(outputs: &mut Outputs, gift: &Gift) {
        outputs.health.current += gift.amount;
    }
}

#[system]
mod count_touches {
    use super::*;

    struct Outputs {
        touches: Required<Touches>,
    }

    fn on_began(outputs: &mut Outputs, _: &ContactBegan) {
        outputs.touches.began += 1;
    }

    fn on_ended(outputs: &mut Outputs, _: &ContactEnded) {
        outputs.touches.ended += 1;
    }
}

/// Headless, and on one thread, since the tests run side by side.
pub fn flags() -> Flags {
    let mut flags = Flags::default();
    (flags.headless, flags.threads) = (true, NonZero::new(1));
    flags
}

/// With every built-in module, and an empty world.
pub fn new_game(assets: &Path) -> Game {
    let set_up = |game: &mut Game| {
        game.add_module(Ai).add_system(take_gifts).add_system(count_touches);
        game.add_state::<Dozing>().add_state::<Roused>();
        Ok(())
    };
    App::new("Fixtures").with_flags(flags()).with_assets(assets).into_game(set_up).unwrap()
}

/// A game with the first release's assets.
pub fn first_game() -> Game {
    new_game(&crate::first("assets"))
}

/// Short ways to play a game, and to look at its entities by their paths.
pub trait Play {
    fn asset<T: Asset>(&mut self, path: &str) -> Handle<T>;
    fn open_scene(&mut self, path: &str);
    /// Runs frames in which nothing may be reported.
    fn play(&mut self, frames: u32);
    /// Sends an event, and runs a frame.
    fn tell(&mut self, path: &str, event: impl Event);
    fn entity(&self, path: &str) -> Entity;
    fn the<T: Component>(&self, path: &str) -> &T;
    fn resource<R: Resource>(&self) -> &R;

    #[track_caller]
    fn place(&self, path: &str) -> Vec3 {
        self.the::<Transform>(path).translation
    }

    #[track_caller]
    fn line(&self, path: &str) -> Option<&str> {
        self.the::<Dialogue>(path).line.as_ref().map(|line| line.text.as_str())
    }

    #[track_caller]
    fn choices(&self, path: &str) -> Vec<&str> {
        self.the::<Dialogue>(path).choices.iter().map(|choice| choice.text.as_str()).collect()
    }
}

impl Play for Game {
    #[track_caller]
    fn asset<T: Asset>(&mut self, path: &str) -> Handle<T> {
        self.world_mut().load_now(path).unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    fn open_scene(&mut self, path: &str) {
        let scene = self.asset(path);
        self.world_mut().load_scene(&scene);
    }

    #[track_caller]
    fn play(&mut self, frames: u32) {
        for _ in 0..frames {
            self.frame(Time::DEFAULT_STEP).unwrap();
        }
        assert_eq!(self.world_mut().take_faults(), [""; 0]);
    }

    #[track_caller]
    fn tell(&mut self, path: &str, event: impl Event) {
        let entity = self.entity(path);
        self.world_mut().send(entity, event);
        self.play(1);
    }

    #[track_caller]
    fn entity(&self, path: &str) -> Entity {
        let Some(entity) = self.world().find(path) else { panic!("there is no `{path}`") };
        entity
    }

    #[track_caller]
    fn the<T: Component>(&self, path: &str) -> &T {
        let Some(found) = self.world().get(self.entity(path)) else { panic!("`{path}` has no {}", T::SHAPE.name()) };
        found
    }

    #[track_caller]
    fn resource<R: Resource>(&self) -> &R {
        self.world().resource().unwrap()
    }
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, within: f32) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

#[track_caller]
pub fn assert_at(found: Vec3, expected: [f32; 3], within: f32) {
    assert!(found.distance(expected.into()) <= within, "{found} is not within {within} of {expected:?}");
}
