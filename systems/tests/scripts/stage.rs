//! A game with a folder of its own, whose log tells what ran.

use std::fs;
use std::time::Duration;

pub use leveret_assets::prelude::*;
use leveret_core::LogLevel;
pub use leveret_core::prelude::*;
use leveret_systems::animation::Animations;
use leveret_systems::input::InputActions;
pub use leveret_systems::microscenes::*;
pub use leveret_systems::scripts::{Access, Outcome};
pub use leveret_systems::states::*;
use tempfile::TempDir;

use crate::probes;

pub const TICK: Duration = Duration::from_millis(250);

pub struct Stage {
    pub game: Game,
    folder: TempDir,
    scenes: usize,
}

/// Runs a test at 1, 2 and 8 threads, among enough other graphs and machines to be shared out between them.
pub fn at_every_thread_count(test: impl Fn(&mut Stage)) {
    let hashes = [1, 2, 8].map(|threads| {
        let mut stage = Stage::with_threads(threads);
        let busy = Step::stack(stacks::Repeat::FOREVER).with(nodes::Empty).with(nodes::Wait::new(TICK));
        let busy = Microscene::default().with_entry("busy").with_step("busy", busy);
        for _ in 0..24 {
            stage.world().spawn((busy.clone(), StateMachine::single().starting_in(probes::Counting::default())));
        }
        test(&mut stage);
        stage.world().audit();
        stage.world().state_hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

impl Stage {
    pub fn new() -> Self {
        Self::with_threads(2)
    }

    pub fn with_threads(threads: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Game::with_settings(Settings::default().with_threads(threads).with_stress(true));
        game.add_module(AssetServer::new(folder.path())).add_module(Prefabs).add_module(InputActions);
        game.add_module(Animations).add_module(StateMachines).add_module(Microscenes);
        game.world_mut().time_mut().set_fixed_step(TICK);
        probes::add_all(&mut game);
        #[cfg(feature = "ai")]
        crate::behaviour::add_all(&mut game);
        Self { game, folder, scenes: 0 }
    }

    pub fn world(&mut self) -> &mut World {
        self.game.world_mut()
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.folder.path().join(file), text).unwrap();
    }

    /// The edit arrives at the start of the next tick.
    pub fn edit(&mut self, file: &str, text: &str) {
        self.write(file, text);
        self.world().assets().reload(file);
    }

    pub fn try_spawn(&mut self, yaml: &str) -> Result<Entity, String> {
        self.scenes += 1;
        let file = if self.scenes == 1 { "scene.yaml".into() } else { format!("scene{}.yaml", self.scenes) };
        self.write(&file, yaml);
        let prefab = self.world().load_now(file).map_err(|error| error.to_string())?;
        Ok(self.world().spawn_prefab(&prefab, ()))
    }

    /// The first is `scene.yaml`.
    #[track_caller]
    pub fn spawn(&mut self, yaml: &str) -> Entity {
        self.try_spawn(yaml).unwrap_or_else(|error| panic!("{error}"))
    }

    /// An entity whose graph has these fields.
    #[track_caller]
    pub fn graph(&mut self, fields: &str) -> Entity {
        self.spawn(&format!("Microscene: {{{fields}}}"))
    }

    pub fn find(&mut self, path: &str) -> Entity {
        self.world().find(&format!("scene/{path}")).unwrap()
    }

    #[track_caller]
    pub fn get<T: Component>(&self, entity: Entity) -> &T {
        self.game.world().get(entity).unwrap()
    }

    pub fn state(&self, graph: Entity) -> GraphState {
        self.get::<GraphStatus>(graph).state
    }

    /// The messages since the last call, with a space between them. A warning or an error is just that word.
    pub fn log(&mut self) -> String {
        self.game.settle().unwrap();
        let words = self.world().take_log().into_iter().map(|entry| match entry.level {
            LogLevel::Info => entry.message,
            LogLevel::Warning => "warning".into(),
            _ => "error".into(),
        });
        Vec::from_iter(words).join(" ")
    }

    pub fn tick(&mut self) -> String {
        self.game.frame(TICK).unwrap();
        self.log()
    }

    pub fn ticks<const N: usize>(&mut self) -> [String; N] {
        std::array::from_fn(|_| self.tick())
    }

    /// The warnings and errors of one tick, in full.
    pub fn tick_for_faults(&mut self) -> Vec<String> {
        self.game.frame(TICK).unwrap();
        self.world().take_faults()
    }

    /// Goes on in a new game from a save of this one.
    pub fn save_and_load(&mut self) {
        let (bytes, hash) = (self.game.save_to_bytes().unwrap(), self.world().state_hash());
        let mut fresh = Self::with_threads(3);
        for file in fs::read_dir(self.folder.path()).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), fresh.folder.path().join(file.file_name())).unwrap();
        }
        fresh.game.load_from_bytes(&bytes).unwrap();
        assert_eq!(fresh.world().state_hash(), hash);
        *self = Self { scenes: self.scenes, ..fresh };
    }
}
