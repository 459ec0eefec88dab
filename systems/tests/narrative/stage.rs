//! A game with one fletcher, its bow and an archer, all on the entity `barks`.

pub use std::time::Duration;

pub use leveret_assets::prelude::*;
pub use leveret_core::prelude::*;
use leveret_core::reflect::DataError;
pub use leveret_systems::narrative::*;

use tempfile::TempDir;

pub const HEADER: &str = "ID,Priority Value,Flags,How to handle busy";

/// Notes what it is sent, and ends at once unless it is slow.
#[derive(Default, Component)]
pub struct NotingBow {
    pub is_slow: bool,
    pub is_held_up: bool,
    pub notes: Vec<String>,
}

impl Bow for NotingBow {
    type Payload = ();

    fn parse(_: &Arrow, _: &[&str]) -> Result<(), DataError> {
        Ok(())
    }

    fn send(world: &mut World, shot: &Shot, (): &()) {
        let bow = world.get_mut::<Self>(shot.fletcher).unwrap();
        bow.notes.push(shot.arrow.id.to_string());
        bow.is_held_up = false;
        if !bow.is_slow {
            world.end_arrow(shot.fletcher);
        }
    }

    fn abort(world: &mut World, fletcher: Entity) {
        world.get_mut::<Self>(fletcher).unwrap().notes.push("abort".into());
    }

    fn is_busy(&self) -> bool {
        self.is_held_up
    }
}

pub struct Stage {
    pub game: Game,
    pub barks: Entity,
    pub folder: TempDir,
}

pub fn new_game(folder: &std::path::Path, settings: Settings) -> Game {
    let mut game = Game::with_settings(settings);
    game.add_module(AssetServer::new(folder).with_threads(1)).add_module(Prefabs).add_bow::<NotingBow>();
    game
}

pub fn sheet(rows: &[&str]) -> String {
    format!("{HEADER}\n{}\n", rows.join("\n"))
}

impl Stage {
    /// With no entities, and these files in its asset folder.
    pub fn bare(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(file, text)| std::fs::write(folder.path().join(file), text).unwrap());
        Self { game: new_game(folder.path(), Settings::default().with_threads(1)), barks: Entity::NONE, folder }
    }

    pub fn new(rows: &[&str], archer: Archer) -> Self {
        Self::of_sheet(&sheet(rows), archer)
    }

    pub fn of_sheet(text: &str, archer: Archer) -> Self {
        let mut stage = Self::bare(&[("barks.csv", text)]);
        let fletcher = Fletcher::new(stage.world().load_now::<Quiver>("barks.csv").unwrap());
        let story = (FlagBundle::default(), Constellation::default());
        stage.barks =
            stage.world().spawn((Name::new("barks"), fletcher, NotingBow::default(), archer, story.0, story.1));
        stage
    }

    /// Loads `scene.yaml`, and finds `barks` in it.
    pub fn of_scene(files: &[(&str, &str)]) -> Self {
        let mut stage = Self::bare(files);
        let scene = stage.world().load_now("scene.yaml").unwrap();
        stage.world().load_scene(&scene);
        stage.barks = stage.world().find("scene/barks").unwrap_or(Entity::NONE);
        stage
    }

    pub fn world(&mut self) -> &mut World {
        self.game.world_mut()
    }

    pub fn find(&self, path: &str) -> Entity {
        self.game.world().find(&format!("scene/{path}")).unwrap()
    }

    pub fn write(&self, file: &str, text: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(file), text).unwrap();
        self.game.world().assets().reload(file);
    }

    pub fn run(&mut self, seconds: f32) {
        self.game.frame(Duration::from_secs_f32(seconds)).unwrap();
    }

    /// Makes the bow busy, and has it finish only at end reports.
    pub fn busy(mut self) -> Self {
        *self.bow() = NotingBow { is_slow: true, is_held_up: true, notes: Vec::new() };
        self
    }

    pub fn bow(&mut self) -> &mut NotingBow {
        self.game.world_mut().get_mut(self.barks).unwrap()
    }

    /// What the bow has noted since this was last asked.
    pub fn notes(&mut self) -> String {
        std::mem::take(&mut self.bow().notes).join(" ")
    }

    pub fn attempt(&mut self, attempt: &Attempt) -> Delivery {
        self.game.world_mut().attempt(self.barks, attempt)
    }

    pub fn fire(&mut self, arrow: &str) -> Delivery {
        self.game.world_mut().fire(self.barks, arrow, &Attempt::default())
    }

    pub fn end(&mut self) {
        self.game.world_mut().end_arrow(self.barks);
    }

    pub fn set(&mut self, flag: &str, value: impl Into<FlagValue>) {
        self.game.world_mut().set_flag(self.barks, flag, value.into());
    }

    /// What each of so many attempts sends, with `-` for one that is not accepted.
    pub fn play(&mut self, attempts: usize) -> String {
        self.play_with(attempts, &Attempt::default())
    }

    pub fn play_with(&mut self, attempts: usize, attempt: &Attempt) -> String {
        for _ in 0..attempts {
            if !self.attempt(attempt).is_accepted() {
                self.bow().notes.push("-".into());
            }
        }
        self.notes()
    }

    pub fn held(&mut self) -> String {
        Vec::from_iter(self.game.world_mut().held_arrows(self.barks).iter().map(|it| it.id.as_str())).join(" ")
    }

    pub fn faults(&mut self) -> String {
        self.world().take_faults().join("\n")
    }
}
