//! Game state as data: reflection, the inspector, native objects, templates and saves.

mod damage;
mod derives;
mod files;
mod inspector;
mod migrations;
mod natives;
mod saves;
mod templates;
mod values;

use std::sync::{Arc, Mutex};

use leveret_core::prelude::*;
use leveret_core::reflect::{DataError, Share, Value};

fn game() -> Game {
    Game::with_settings(Settings::default().with_threads(2).with_stress(true))
}

fn run(game: &mut Game, frames: usize) {
    (0..frames).for_each(|_| game.frame(Time::DEFAULT_STEP).unwrap());
    game.world().audit();
}

fn fields<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Struct(fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
}

/// What happened, in order. Clones share it, and it is no game state.
#[derive(Resource, Clone, Default)]
#[data(transient)]
struct Log(Arc<Mutex<Vec<String>>>);

impl Log {
    fn of(game: &mut Game) -> Self {
        let log = Self::default();
        game.world_mut().insert_resource(log.clone());
        log
    }

    fn add(&self, line: impl Into<String>) {
        self.0.lock().unwrap().push(line.into());
    }

    fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

/// Stands for an asset.
#[derive(Data, Clone, Debug, PartialEq)]
struct Song {
    notes: Vec<u16>,
    after: Option<Arc<Song>>,
}

impl Share for Song {
    type Content = Self;

    fn fingerprint(&self) -> u64 {
        leveret_core::reflect::fingerprint(self)
    }

    fn content(&self) -> Result<Self, DataError> {
        Ok(self.clone())
    }

    fn make(content: Self, _: &dyn std::any::Any) -> Result<Arc<Self>, DataError> {
        Ok(Arc::new(content))
    }
}
