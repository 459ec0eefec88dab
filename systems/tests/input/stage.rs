//! A game whose state is a log of all that its phases saw.

use std::fs;
use std::path::PathBuf;

pub use leveret_assets::prelude::*;
pub use leveret_core::prelude::*;
pub use leveret_systems::Preferences;
pub use leveret_systems::input::InputEvent::*;
pub use leveret_systems::input::*;
use leveret_systems::states::StateMachines;
use tempfile::TempDir;

pub const MAP: &str = "\
version: 1
actions:
  jump: [Space, MouseLeft, PadSouth]
  save: Ctrl+S
  save as: Ctrl+Shift+S
  back: S
  steer: [A/D, ArrowLeft/ArrowRight, LeftStickX]
  walk: [I/J/K/L, LeftStick dead_zone=0.2]
  look: [Mouse scale=0.5, RightStick scale=2 invert]
  gas: RightTrigger
  next: [WheelUp, RightStickDown]
  zoom: Ctrl+Wheel
  scroll: Wheel
contexts:
  on foot:
    modes: [Playing]
    captures_cursor: true
    actions:
      pause: Escape
      lean: Q/E
  menu:
    modes: [Paused]
    actions:
      resume: Escape
  driving:
    starts_on: false
    actions:
      horn: H
      eject: Alt+Space
";

/// The same in a replay as in its recording, if the game saw the same.
#[derive(Resource, Default)]
pub struct Seen {
    pub by_step: Vec<String>,
    pub by_update: Vec<String>,
    pub sums: [Vec2; 2],
    pub pointer: (Option<Vec2>, Vec2),
}

const WATCHED: [&str; 10] = ["jump", "save", "save as", "back", "gas", "next", "pause", "resume", "horn", "eject"];

fn note(actions: &Actions, log: &mut Vec<String>, sum: &mut Vec2) {
    for name in WATCHED {
        log.extend(actions.pressed(name).then(|| format!("+{name}")));
        log.extend(actions.released(name).then(|| format!("-{name}")));
        sum.x += f32::from(name == "gas" && actions.held(name));
    }
    *sum += ["look", "walk", "steer", "gas"].map(|name| actions.vector(name)).iter().sum::<Vec2>();
}

#[system]
mod watch {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
    }

    struct Outputs {
        seen: Res<Seen>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs) {
        let seen = &mut *outputs.seen;
        note(inputs.actions, &mut seen.by_step, &mut seen.sums[0]);
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        let seen = &mut *outputs.seen;
        note(inputs.actions, &mut seen.by_update, &mut seen.sums[1]);
        seen.pointer = (inputs.actions.cursor(), inputs.actions.window_size().as_vec2());
    }
}

pub struct Stage {
    pub game: Game,
    folder: TempDir,
}

impl Stage {
    pub fn new() -> Self {
        Self::with(Settings::default().with_threads(1))
    }

    pub fn with(settings: Settings) -> Self {
        let (folder, mut game) = (tempfile::tempdir().unwrap(), Game::with_settings(settings));
        game.add_system(watch).add_module(AssetServer::new(folder.path()));
        game.add_module(InputActions).add_module(StateMachines);
        let mut stage = Self { game, folder };
        stage.write("game.input.yaml", MAP);
        let map = stage.world().load_now("game.input.yaml").unwrap();
        stage.actions().use_map(map);
        stage.world().insert_resource(Seen::default());
        stage
    }

    pub fn world(&mut self) -> &mut World {
        self.game.world_mut()
    }

    pub fn actions(&mut self) -> &mut Actions {
        self.world().resource_mut().unwrap()
    }

    pub fn seen(&mut self) -> &mut Seen {
        self.world().resource_mut().unwrap()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(file), bytes).unwrap();
    }

    pub fn feed(&mut self, events: &[InputEvent]) {
        events.iter().for_each(|&event| self.actions().feed(event));
    }

    /// Runs a frame after these events, and gives the presses and releases that its `update` saw.
    pub fn frame(&mut self, events: &[InputEvent]) -> String {
        self.feed(events);
        self.game.frame(Time::DEFAULT_STEP).unwrap();
        std::mem::take(&mut self.seen().by_update).join(" ")
    }
}

pub fn down(button: impl Into<Button>) -> InputEvent {
    Pressed(button.into())
}

pub fn up(button: impl Into<Button>) -> InputEvent {
    Released(button.into())
}

pub fn stick(which: Stick, x: f32, y: f32) -> InputEvent {
    StickMoved(0, which, Vec2::new(x, y))
}
