//! Giving a game a replay's input.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use leveret_assets::{Assets, Delivery, decode_text};
use leveret_core::prelude::*;
use leveret_core::reflect::nearest;

use super::script::{Change, Line, Script, Step};
use super::{NO_MODULE, ReplayError, files};
use crate::SaveFolder;
use crate::input::Actions;
use crate::input::frame::{InputFrame, Signal, Tape};

/// A player's input, frame by frame, and how far it has been played. A clone plays on by itself.
///
/// ```
/// use leveret_core::Game;
/// use leveret_systems::input::{Actions, InputActions, Replay};
///
/// let mut game = Game::new();
/// game.add_module(InputActions);
/// Replay::parse("30 press jump\n45 end")?.play(&mut game)?;
/// assert!(game.world().resource::<Actions>().unwrap().held("jump"));
/// assert_eq!(game.world().time().frame(), 45);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    file: PathBuf,
    script: Arc<Script>,
    flags: Option<String>,
    /// How many frames have begun.
    frame: u64,
    next_line: usize,
    /// The line and the hash that this frame should end with.
    expected: Option<(u32, u64)>,
    last_matched: u64,
    has_diverged: bool,
    strangers: BTreeSet<String>,
}

impl Replay {
    /// Reads a file, which may have been recorded by any build or written by hand.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        let path = path.as_ref();
        let mut bytes = files::read(path).map_err(|cause| ReplayError::new(path, cause))?;
        // A recording may be cut off within a character.
        if let Err(error) = str::from_utf8(&bytes)
            && error.error_len().is_none()
        {
            bytes.truncate(error.valid_up_to());
        }
        let not_text = |(line, _)| ReplayError::at(path, line as u32, "this is not UTF-8 text, as a replay is");
        Self::new(path, &decode_text(bytes).map_err(not_text)?)
    }

    /// Reads the text of one.
    pub fn parse(text: &str) -> Result<Self, ReplayError> {
        Self::new("replay".as_ref(), text.trim_start_matches('\u{feff}'))
    }

    fn new(file: &Path, text: &str) -> Result<Self, ReplayError> {
        let script = Script::parse(text).map_err(|(line, cause)| ReplayError::at(file, line, cause))?;
        if script.lines.is_empty() {
            return Err(ReplayError::new(file, "it has no frames. Write a line such as `30 press jump`"));
        }
        let (frame, next_line, expected, last_matched, has_diverged, strangers) = Default::default();
        let (file, script) = (file.to_owned(), Arc::new(script));
        Ok(Self { file, script, flags: None, frame, next_line, expected, last_matched, has_diverged, strangers })
    }

    /// Says which of its own flags the game has now. If they are not the [recorded](super::Recorder::with_flags) ones,
    /// a divergence names both.
    #[must_use]
    #[doc(hidden)]
    pub fn with_flags(self, flags: &str) -> Self {
        Self { flags: Some(flags.to_owned()), ..self }
    }

    /// The seed that the game must be made with, if the replay gives one.
    pub fn seed(&self) -> Option<u64> {
        self.script.seed
    }

    /// The save that it loads before its first frame, if any.
    pub fn start(&self) -> Option<PathBuf> {
        self.script.load.as_ref().map(|name| self.file.with_file_name(name))
    }

    /// A temporary folder with the saves that the player had when the recording began, to give the game before its
    /// set-up. `None` if there were none.
    #[doc(hidden)]
    pub fn save_folder(&self) -> Result<Option<SaveFolder>, ReplayError> {
        let Some(name) = &self.script.saves else { return Ok(None) };
        let (kept, folder) = (self.file.with_file_name(name), SaveFolder::temporary());
        let failure = |cause| {
            ReplayError::new(&self.file, format_args!("cannot copy its saves from {}: {cause}", kept.display()))
        };
        files::copy_folder(&kept, folder.path()).map_err(failure)?;
        Ok(Some(folder))
    }

    /// Whether it was recorded, and not written by hand.
    #[doc(hidden)]
    pub fn is_recorded(&self) -> bool {
        self.script.build.is_some()
    }

    /// Whether its last frame has begun.
    pub fn is_over(&self) -> bool {
        self.next_line == self.script.lines.len()
    }

    /// Runs all the frames that are left. What cannot be played, such as an event that the game lacks, is
    /// [reported](World::take_faults).
    pub fn play(&mut self, game: &mut Game) -> Result<(), ReplayError> {
        while !self.is_over() {
            let dt = self.begin_frame(game)?;
            let failure = |cause| ReplayError::new(&self.file, format_args!("frame {} failed: {cause}", self.frame));
            game.frame(dt).map_err(failure)?;
            self.end_frame(game)?;
        }
        Ok(())
    }

    /// Supplies the next frame's input in place of the devices', and returns the time to give [`Game::frame`].
    pub fn begin_frame(&mut self, game: &mut Game) -> Result<Duration, ReplayError> {
        if self.frame == 0 {
            self.prepare(game)?;
        }
        let (world, script) = (game.world_mut(), Arc::clone(&self.script));
        let (mut dt, mut delivery) = (Time::DEFAULT_STEP, Delivery::default());
        let mut input = std::mem::take(&mut self.tape(world)?.frame);
        self.frame += 1;
        while let Some(line) = script.lines.get(self.next_line).filter(|line| line.frame == self.frame) {
            self.next_line += 1;
            match &line.step {
                Step::Action(name, change) => {
                    self.check_name(name, line, world);
                    apply(change, input.signal(name));
                }
                &Step::Cursor(position) => input.cursor = position,
                &Step::Size(size) => input.window_size = size,
                Step::Pick(pick) => match pick.make(world) {
                    Ok(pick) => input.picks.push(pick),
                    Err(cause) => self.warn(line.number, format_args!("this pick is left out: {cause}"), world),
                },
                &Step::Time(time) => dt = time,
                &Step::Hash(hash) => self.expected = Some((line.number, hash)),
                Step::Arrive(file) => delivery.files.push((**file).clone()),
                &Step::Loading(done, total) => (delivery.progress.done, delivery.progress.total) = (done, total),
                Step::Edited(path) => {
                    let cause = "was edited here during the recording, and the replay has only the file as it is now";
                    self.warn(line.number, format_args!("`{path}` {cause}"), world);
                }
                Step::End => {}
            }
        }
        // With nothing left on its way, the frame had all that was asked for, as it will when it waits.
        if let Some(assets) = world.resource::<Assets>().filter(|_| delivery.progress.total > 0) {
            assets.repeat_delivery(delivery);
        }
        let tape = self.tape(world)?;
        (tape.frame, tape.is_played) = (input, true);
        Ok(dt)
    }

    /// Compares the game's state with the hash that the frame has, if it has one.
    ///
    /// # Errors
    /// If they differ. With another build's recording that is only reported, once.
    pub fn end_frame(&mut self, game: &mut Game) -> Result<(), ReplayError> {
        let Some((line, expected)) = self.expected.take().filter(|_| !self.has_diverged) else { return Ok(()) };
        let (found, frame) = (game.world().state_hash(), self.frame);
        if found == expected {
            self.last_matched = frame;
            return Ok(());
        }
        self.has_diverged = true;
        let when = match self.last_matched + 1 {
            first if first == frame => format!("frame {frame}"),
            first => format!("one of frames {first} to {frame}"),
        };
        let hint = self.other_flags().unwrap_or_default();
        let cause =
            format_args!("the replay diverged in {when}: the state's hash is {found:016x}, not {expected:016x}{hint}");
        if self.is_of_another_build() {
            self.warn(line, cause, game.world_mut());
            return Ok(());
        }
        Err(ReplayError { diverged_in: Some(frame), ..ReplayError::at(&self.file, line, cause) })
    }

    fn other_flags(&self) -> Option<String> {
        let (then, now) = (self.script.flags.as_deref().unwrap_or_default(), self.flags.as_deref()?);
        let show = |flags: &str| match flags {
            "" => "none of the game's own flags".to_owned(),
            flags => format!("`{:.1000}`", flags.replace(char::is_control, " ")),
        };
        (then != now).then(|| format!(". It was recorded with {}, and this run has {}", show(then), show(now)))
    }

    fn prepare(&self, game: &mut Game) -> Result<(), ReplayError> {
        let failure = |cause: &dyn Display| ReplayError::new(&self.file, cause);
        let world = game.world_mut();
        if let Some(seed) = self.seed().filter(|&seed| seed != world.seed()) {
            return Err(failure(&format_args!("it needs a game with the seed {seed}, not {}", world.seed())));
        }
        self.tape(world)?.frame = InputFrame::default();
        if let Some(assets) = world.resource::<Assets>() {
            assets.set_background(false);
        }
        if self.is_of_another_build() {
            world.report(failure(&"it was recorded by another build of the game, so it may play differently"));
        }
        if self.script.is_torn {
            world.report(failure(&"its last line is cut off, so it ends with the last whole frame"));
        }
        self.start().map_or(Ok(()), |save| game.load(save).map_err(|cause| failure(&cause)))
    }

    fn is_of_another_build(&self) -> bool {
        self.script.build.as_ref().is_some_and(|build| build != files::build_id())
    }

    fn tape<'a>(&self, world: &'a mut World) -> Result<&'a mut Tape, ReplayError> {
        world.resource_mut().ok_or_else(|| ReplayError::new(&self.file, NO_MODULE))
    }

    /// An unknown action is still played, since a test's game may bind nothing.
    fn check_name(&mut self, name: &str, line: &Line, world: &mut World) {
        let Some(actions) = world.resource::<Actions>() else { return };
        if actions.live.layout.actions.contains_key(name)
            || actions.live.layout.is_waiting()
            || self.strangers.contains(name)
        {
            return;
        }
        // A game that binds nothing is played by replays alone.
        if actions.names().next().is_some() {
            let hint =
                nearest(name, actions.names()).map(|meant| format!(". Did you mean `{meant}`?")).unwrap_or_default();
            self.strangers.insert(name.to_owned());
            self.warn(line.number, format_args!("the game has no action `{name:.40}`{hint}"), world);
        }
    }

    fn warn(&self, line: u32, cause: impl Display, world: &mut World) {
        world.report(ReplayError::at(&self.file, line, cause));
    }
}

/// A press also sets the action's axis to 1, as a key does.
pub(super) fn apply(change: &Change, signal: &mut Signal) {
    match *change {
        Change::Press => (signal.held, signal.tally.pressed, signal.level) = (true, true, Vec2::X),
        Change::Release => (signal.held, signal.tally.released, signal.level) = (false, true, Vec2::ZERO),
        Change::Tap => [Change::Press, Change::Release].iter().for_each(|change| apply(change, signal)),
        Change::Axis(level) => signal.level = level,
        Change::Move(distance) => signal.tally.travel += distance,
    }
}
