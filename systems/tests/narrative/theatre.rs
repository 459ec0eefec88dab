//! A game with one fletcher, whose bow plays scripts.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use leveret_assets::{AssetServer, LoadError, WorldAssets};
use leveret_core::{Bundle, Entity, Game, Name, Resource, Settings, Time, World, system};
use leveret_systems::narrative::*;
use tempfile::TempDir;

pub struct Theatre {
    pub game: Game,
    /// It also has the archer and the flags.
    pub fletcher: Entity,
    folder: PathBuf,
    _scratch: Option<TempDir>,
}

/// Lines, choices and commands, in order.
#[derive(Resource, Default)]
pub struct Transcript(pub Vec<String>);

#[system]
mod transcribe {
    use leveret_core::Res;

    use super::*;

    pub struct Outputs {
        transcript: Res<Transcript>,
    }

    fn on_line(outputs: &mut Outputs, shown: &LineShown) {
        let name = shown.line.name.as_ref().map_or(String::new(), |name| format!("{name}: "));
        outputs.transcript.0.push(name + &shown.line.text);
    }

    fn on_choices(outputs: &mut Outputs, shown: &ChoicesShown) {
        for choice in &shown.choices {
            let state = if choice.available { "" } else { " [disabled]" };
            outputs.transcript.0.push(format!("-> {}{state}", choice.text));
        }
    }

    fn on_command(outputs: &mut Outputs, command: &ScriptCommand) {
        let words = [std::slice::from_ref(&command.name), &command.arguments].concat();
        outputs.transcript.0.push(format!("<<{}>>", words.join(" ")));
    }
}

pub fn seeded(seed: u64, threads: usize) -> Game {
    Game::with_settings(Settings::default().with_seed(seed).with_threads(threads))
}

/// Runs the calling test again as a process of its own, which prints its `outcome`.
pub fn assert_same_in_another_process(outcome: &str) {
    const IS_SECOND: &str = "LEVERET_TEST_SECOND_PROCESS";
    if std::env::var_os(IS_SECOND).is_some() {
        return println!("{outcome}");
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args([std::thread::current().name().unwrap(), "--exact", "--nocapture"]).env(IS_SECOND, "1");
    let printed = String::from_utf8(again.output().unwrap().stdout).unwrap();
    assert!(printed.contains(outcome), "{outcome} is not in {printed}");
}

pub fn corpus(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("LEVERET_CORPUS").expect("set LEVERET_CORPUS")).join("narrative").join(path)
}

pub fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Each arrow as `id priority [rule] busy`, and then each fault of a row.
pub fn arrows_in(folder: &Path, file: &str) -> Result<Vec<String>, LoadError> {
    let mut game = Game::new();
    game.add_module(AssetServer::new(folder));
    let quiver = game.world_mut().load_now::<Quiver>(file)?.get().unwrap();
    let describe = |arrow: &Arrow| format!("{} {} [{}] {}", arrow.id(), arrow.priority(), arrow.rule(), arrow.busy());
    Ok(quiver.arrows().iter().map(describe).chain(quiver.faults().iter().map(ToString::to_string)).collect())
}

/// Those of the first file.
pub fn arrows(files: &[(&str, &str)]) -> Result<Vec<String>, LoadError> {
    arrows_in(folder_of(files).path(), files[0].0)
}

#[track_caller]
pub fn assert_refused(files: &[(&str, &str)], place: &str, cause: &str) {
    let error = arrows(files).expect_err(&format!("{files:.300?}")).to_string();
    assert!(error.starts_with(place) && error.contains(cause), "{error}");
}

/// The same text with a byte-order mark, with CRLF, and as UTF-16.
pub fn as_editors_save(text: &str) -> [Vec<u8>; 3] {
    let windows = text.replace('\n', "\r\n");
    let wide = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    [format!("\u{feff}{text}").into(), windows.into(), wide]
}

impl Theatre {
    /// Plays the first file.
    pub fn new(bow: impl Bundle, files: &[(&str, &str)]) -> Self {
        let scratch = folder_of(files);
        let theatre = Self::open(Game::new(), bow, scratch.path(), files[0].0);
        Self { _scratch: Some(scratch), ..theatre }
    }

    pub fn open(mut game: Game, bow: impl Bundle, folder: &Path, file: &str) -> Self {
        game.add_module(AssetServer::new(folder)).add_module(Narrative).add_system(transcribe);
        let world = game.world_mut();
        world.insert_resource(Transcript::default());
        let quiver = world.load_now::<Quiver>(file).unwrap();
        let parts = (Name::new("stage"), Fletcher::new(quiver), Archer::default(), FlagBundle::default());
        let fletcher = world.spawn(parts);
        world.insert(fletcher, bow).unwrap();
        let mut theatre = Self { game, fletcher, folder: folder.to_owned(), _scratch: None };
        theatre.frame();
        theatre
    }

    pub fn world(&mut self) -> &mut World {
        self.game.world_mut()
    }

    pub fn functions(&mut self) -> &mut ScriptFunctions {
        self.world().resource_mut().unwrap()
    }

    pub fn frame(&mut self) {
        self.game.frame(Time::DEFAULT_STEP).unwrap();
    }

    pub fn set(&mut self, flag: &str, value: impl Into<FlagValue>) -> &mut Self {
        self.game.world_mut().set_bundle_flag(self.fletcher, flag, value.into());
        self
    }

    pub fn flag(&self, name: &str) -> FlagValue {
        self.game.world().flag(self.fletcher, name).unwrap()
    }

    pub fn partition(&mut self, flags: &[&str]) {
        let archer = Archer::default().with_partitions(flags.iter().copied());
        self.game.world_mut().insert(self.fletcher, archer).unwrap();
        self.frame();
    }

    pub fn fire(&mut self, arrow: &str) -> bool {
        self.fire_with(arrow, &Attempt::default())
    }

    pub fn fire_with(&mut self, arrow: &str, attempt: &Attempt) -> bool {
        let delivery = self.game.world_mut().fire(self.fletcher, arrow, attempt);
        self.game.settle().unwrap();
        delivery.is_accepted()
    }

    pub fn tell(&mut self, event: impl leveret_core::Event) -> &mut Self {
        self.game.world_mut().send(self.fletcher, event);
        self.frame();
        self
    }

    pub fn is_playing(&self) -> bool {
        self.game.world().playing(self.fletcher).is_some()
    }

    pub fn dialogue(&self) -> &Dialogue {
        self.game.world().get(self.fletcher).unwrap()
    }

    pub fn line(&self) -> &DialogueLine {
        self.dialogue().line.as_ref().unwrap()
    }

    /// What was said since the last call.
    pub fn heard(&mut self) -> Vec<String> {
        std::mem::take(&mut self.world().resource_mut::<Transcript>().unwrap().0)
    }

    /// Plays to the end. `pick` is given the number of choices.
    pub fn finish_by(&mut self, mut pick: impl FnMut(usize) -> usize) -> Vec<String> {
        for _ in 0..2_000 {
            match self.dialogue().choices.len() {
                _ if !self.is_playing() => return self.heard(),
                0 => self.tell(NextLine),
                count => self.tell(PickChoice(pick(count))),
            };
        }
        panic!("it never ended: {:?}", self.heard());
    }

    #[track_caller]
    pub fn finish(&mut self, picks: &[usize]) -> Vec<String> {
        let mut picks = picks.iter();
        let heard = self.finish_by(|_| *picks.next().expect("too many choices"));
        assert_eq!(self.world().take_faults(), [""; 0], "after {heard:?}");
        heard
    }

    #[track_caller]
    pub fn play(&mut self, arrow: &str, picks: &[usize]) -> Vec<String> {
        assert!(self.fire(arrow), "{:?}", self.world().take_faults());
        self.finish(picks)
    }

    /// Plays until the script fails, which must free the bow.
    #[track_caller]
    pub fn assert_fails(&mut self, arrow: &str, place: &str, cause: &str) {
        assert!(self.fire(arrow));
        self.finish_by(|_| 0);
        self.assert_reported(place, cause);
    }

    #[track_caller]
    pub fn assert_reported(&mut self, place: &str, cause: &str) {
        let faults = self.world().take_faults();
        assert!(matches!(&faults[..], [fault] if fault.starts_with(place) && fault.contains(cause)), "{faults:?}");
    }

    pub fn edit(&mut self, file: &str, text: &str) {
        fs::write(self.folder.join(file), text).unwrap();
        self.world().assets().reload(file);
        self.frame();
        self.frame();
    }

    /// Loads a save of this game into another, whose files may differ.
    pub fn saved_into(&mut self, mut other: Self) -> Self {
        self.heard();
        other.game.load_from_bytes(&self.game.save_to_bytes().unwrap()).unwrap();
        other.frame();
        other
    }
}
