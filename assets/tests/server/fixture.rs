use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};
use std::{fs, thread};

use leveret_assets::prelude::*;
use leveret_assets::{Asset, AssetRef, LoadError, Loading};
use leveret_core::prelude::*;
use tempfile::TempDir;

/// Far longer than anything takes; it only turns a hang into a failure.
const DEADLINE: Duration = Duration::from_secs(60);

/// A text file in which each line is an order to its loader.
#[derive(Default)]
pub struct Note {
    pub text: String,
    pub links: Vec<Handle<Note>>,
}

impl Asset for Note {
    type Content = ();

    const EXTENSIONS: &'static [&'static str] = &["note"];

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        let mut note = Self { text: cx.label().unwrap_or_default().into(), links: Vec::new() };
        let source = cx.text(cx.path())?;
        let lines = source.lines().zip(1..);
        LoadError::gather(lines.filter_map(|(line, number)| note.obey(line, &cx.at(cx.path(), number, 1)).err()))?;
        Ok(note)
    }
}

impl Note {
    fn obey(&mut self, line: &str, cx: &Loading) -> Result<(), LoadError> {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("say", text) => self.text += text,
            ("read", path) => self.text += &cx.text(path)?,
            ("need", path) => self.text += &cx.need::<Self>(path)?.text,
            ("try", path) => self.text += cx.need::<Self>(path).as_ref().map_or("nothing", |note| &note.text),
            ("link", path) => self.links.push(cx.handle(path)),
            ("parts", labels) if cx.label().is_none_or(|label| labels.contains(label)) => {}
            ("warn", warning) => cx.warn(warning),
            ("signal", name) => signal(name),
            ("await", name) => await_signal(name),
            ("panic", message) => panic!("{message}"),
            (order, _) => return Err(cx.error(format_args!("`{order}` is no order"))),
        }
        Ok(())
    }
}

/// How often each was given. Tests share the process, so each uses names of its own.
static SIGNALS: Mutex<BTreeMap<String, usize>> = Mutex::new(BTreeMap::new());
static SIGNALLED: Condvar = Condvar::new();

pub fn signal(name: &str) {
    *SIGNALS.lock().unwrap().entry(name.into()).or_default() += 1;
    SIGNALLED.notify_all();
}

pub fn signals(name: &str) -> usize {
    SIGNALS.lock().unwrap().get(name).copied().unwrap_or(0)
}

pub fn await_signal(name: &str) {
    let waited = SIGNALLED.wait_timeout_while(SIGNALS.lock().unwrap(), DEADLINE, |given| !given.contains_key(name));
    let timed_out = waited.unwrap().1.timed_out();
    assert!(!timed_out, "`{name}` was never signalled");
}

/// A game with an asset folder of its own.
pub struct Site {
    pub game: Game,
    pub folder: TempDir,
}

impl Site {
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self::with_threads(4, files)
    }

    pub fn with_threads(threads: usize, files: &[(&str, &str)]) -> Self {
        let (mut game, folder) = (Game::new(), tempfile::tempdir().unwrap());
        game.add_module(AssetServer::new(folder.path()).with_threads(threads));
        let site = Self { game, folder };
        files.iter().for_each(|(name, text)| site.write(name, text));
        site
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Writes a file and runs the frame that reloads it, with no watcher.
    pub fn edit(&mut self, name: &str, text: &str) {
        self.write(name, text);
        self.assets().reload(name);
        self.frame();
    }

    pub fn assets(&self) -> &Assets {
        self.game.world().assets()
    }

    pub fn load(&self, path: &str) -> Handle<Note> {
        self.assets().load(path)
    }

    pub fn load_now(&mut self, path: &str) -> Handle<Note> {
        self.game.world_mut().load_now(path).unwrap()
    }

    pub fn error_of(&mut self, path: &str) -> String {
        self.game.world_mut().load_now::<Note>(path).unwrap_err().to_string()
    }

    pub fn frame(&mut self) {
        self.game.frame(Time::DEFAULT_STEP).unwrap();
    }

    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < DEADLINE, "it never happened");
            thread::sleep(Duration::from_millis(2));
            self.frame();
        }
    }

    pub fn reported(&mut self) -> Vec<String> {
        self.game.world_mut().take_faults()
    }

    pub fn arrived(&self) -> Vec<String> {
        self.assets().arrivals().into_iter().map(|arrival| arrival.path).collect()
    }
}

pub fn note(handle: &Handle<Note>) -> AssetRef<Note> {
    handle.get().unwrap()
}

pub fn text(handle: &Handle<Note>) -> String {
    note(handle).text.clone()
}
