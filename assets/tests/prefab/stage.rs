//! A game with an asset folder of its own, and the types that the tests' files name.

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

pub use leveret_assets::prelude::*;
use leveret_assets::{Asset, LoadError, Loading};
pub use leveret_core::prelude::*;
use tempfile::TempDir;

/// What it can take.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Health {
    /// What is left.
    pub current: u32,
    #[data(positive)]
    pub max: u32,
}

impl Default for Health {
    fn default() -> Self {
        health(100, 100)
    }
}

pub fn health(current: u32, max: u32) -> Health {
    Health { current, max }
}

#[derive(Component, Debug, PartialEq)]
pub struct Spin(pub f32);

#[derive(Component)]
pub struct Player;

#[derive(Component, Debug, PartialEq)]
pub struct Label(pub String);

#[derive(Component, Debug, PartialEq)]
pub struct Target(pub Entity);

#[derive(Component, Debug, PartialEq)]
pub struct Spawner {
    pub prefab: Handle<Prefab>,
}

#[derive(Data, Clone, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    Idle,
    Wait(Duration),
    Go(i8, i8),
    Patrol {
        #[data(default = 2.0)]
        speed: f32,
        posts: Vec<Entity>,
    },
}

#[derive(Component, Clone, Debug, Default, PartialEq)]
#[data(was = "Soldier")]
pub struct Guard {
    pub order: Order,
    pub armed: bool,
    pub badge: Option<char>,
    #[data(was = "stuff")]
    pub bag: BTreeMap<String, u8>,
    pub route: Vec<Vec2>,
    #[data(range(0.0, 1.0))]
    pub nerve: f32,
    #[data(set = Self::set_squad)]
    pub squad: u8,
    #[data(skip)]
    pub memory: u32,
}

impl Guard {
    fn set_squad(&mut self, squad: u8) -> Result<(), &'static str> {
        self.squad = Some(squad).filter(|&squad| squad != 13).ok_or("nobody serves in squad 13")?;
        Ok(())
    }
}

#[derive(Event)]
pub struct Wake;

#[derive(Event)]
pub struct Give {
    pub item: String,
    pub by: Entity,
}

/// The events and updates that an entity has had.
#[derive(Component, Default)]
pub struct Diary {
    pub lines: Vec<String>,
    pub giver: Entity,
}

#[system]
mod keep_diary {
    use super::*;

    pub struct Outputs {
        diary: Required<Diary>,
    }

    fn fixed_update(outputs: &mut Outputs) {
        if outputs.diary.lines.last().is_none_or(|line| line != "update") {
            outputs.diary.lines.push("update".into());
        }
    }

    fn on_wake(outputs: &mut Outputs, _: &Wake) {
        outputs.diary.lines.push("wake".into());
    }

    fn on_give(outputs: &mut Outputs, give: &Give) {
        outputs.diary.lines.push(give.item.clone());
        outputs.diary.giver = give.by;
    }
}

#[derive(Resource, Debug, Default, PartialEq)]
pub struct Rules {
    pub par: u32,
    pub lives: u32,
    pub hero: Entity,
}

/// The most bytes held at once while a prefab loads. Loading it from inside a load keeps it on one thread.
struct Peak(u64);

impl Asset for Peak {
    type Content = ();

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        Ok(Self(allocation_counter::measure(|| drop(cx.need::<Prefab>(cx.path()))).bytes_max))
    }
}

pub struct Stage {
    pub game: Game,
    folder: TempDir,
}

impl Stage {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let (mut game, folder) =
            (Game::with_settings(Settings::default().with_threads(1)), tempfile::tempdir().unwrap());
        game.add_module(AssetServer::new(folder.path()).with_threads(1)).add_module(Prefabs).add_system(keep_diary);
        let stage = Self { game, folder };
        files.iter().for_each(|(path, text)| stage.write(path, text));
        stage
    }

    /// With the first of its files spawned.
    pub fn spawned(files: &[(&str, &str)]) -> (Self, Entity) {
        let mut stage = Self::new(files);
        let root = stage.spawn(files[0].0);
        (stage, root)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn path(&self, file: &str) -> std::path::PathBuf {
        self.folder.path().join(file)
    }

    /// Runs the frame in which the edit arrives, and returns what that reports.
    pub fn edit(&mut self, path: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
        self.write(path, bytes);
        self.world().assets().reload(path);
        self.frame()
    }

    pub fn frame(&mut self) -> Vec<String> {
        self.game.frame(Time::DEFAULT_STEP).unwrap();
        self.world().take_faults()
    }

    pub fn world(&mut self) -> &mut World {
        self.game.world_mut()
    }

    pub fn load(&mut self, path: &str) -> Handle<Prefab> {
        self.world().load_now(path).unwrap()
    }

    /// A handle that is ready from the next frame on.
    pub fn ask(&self, path: &str) -> Handle<Prefab> {
        self.game.world().assets().load(path)
    }

    pub fn spawn(&mut self, path: &str) -> Entity {
        let prefab = self.load(path);
        self.world().spawn_prefab(&prefab, ())
    }

    pub fn faults(&mut self, path: &str) -> Vec<String> {
        let error = self.world().load_now::<Prefab>(path).unwrap_err();
        error.faults().iter().map(ToString::to_string).collect()
    }

    /// Of a prefab that is not loaded yet. Gives nothing if the fault is in a file that it only has a handle to.
    pub fn peak(&mut self, path: &str) -> Option<u64> {
        Some(self.world().load_now::<Peak>(path).ok()?.get()?.0)
    }

    #[track_caller]
    pub fn find(&self, root: Entity, path: &str) -> Entity {
        self.game.world().find_from(root, path).expect(path)
    }

    pub fn maybe<T: Component>(&self, root: Entity, path: &str) -> Option<&T> {
        self.game.world().get(self.find(root, path))
    }

    #[track_caller]
    pub fn get<T: Component>(&self, root: Entity, path: &str) -> &T {
        self.maybe(root, path).expect(path)
    }

    /// The names from an entity down, such as `ship(turret(barrel) hull)`.
    pub fn outline(&self, entity: Entity) -> String {
        let world = self.game.world();
        let name = world.get::<Name>(entity).map_or("?", Name::as_str);
        let children = Vec::from_iter(world.children(entity).map(|child| self.outline(child)));
        if children.is_empty() { name.into() } else { format!("{name}({})", children.join(" ")) }
    }
}

/// The faults of the first file.
pub fn faults(files: &[(&str, &str)]) -> Vec<String> {
    Stage::new(files).faults(files[0].0)
}

/// Each line starts as its pattern does up to `…`, and has the rest of it further on.
#[track_caller]
pub fn assert_lines(lines: &[String], patterns: &[&str]) {
    let matches = |(line, pattern): (&String, &&str)| {
        let (start, further) = pattern.split_once('…').unwrap_or((pattern, ""));
        line.strip_prefix(start).is_some_and(|rest| rest.contains(further))
    };
    assert!(lines.len() == patterns.len() && lines.iter().zip(patterns).all(matches), "{}", lines.join("\n"));
}
