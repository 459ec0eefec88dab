//! Plays Burrow.

mod moments;
mod playthrough;

use leveret::prelude::*;
use leveret::systems::input::Replay;
use leveret::systems::narrative::FlagValue;

/// A game that starts at its title.
struct Session(Game);

impl Session {
    fn new() -> Self {
        Self(burrow::app().into_game(burrow::set_up).unwrap())
    }

    /// Plays the lines of a replay, and returns the faults.
    fn try_play(&mut self, lines: &str) -> Vec<String> {
        Replay::parse(lines).unwrap().play(&mut self.0).unwrap();
        self.0.world_mut().take_faults()
    }

    #[track_caller]
    fn play(&mut self, lines: &str) {
        assert_eq!(self.try_play(lines), [""; 0]);
    }

    fn mode(&self) -> &str {
        self.0.world().resource::<CurrentMode>().unwrap().current().unwrap().name()
    }

    #[track_caller]
    fn find(&self, path: &str) -> Entity {
        self.0.world().find(&format!("game/{path}")).unwrap()
    }

    fn flag(&self, name: &str) -> FlagValue {
        self.0.world().flag(self.find("adventure"), name).unwrap()
    }
}
