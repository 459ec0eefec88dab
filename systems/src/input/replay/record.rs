//! Writing a run's input as it happens.

use std::fmt::{Display, Write as _};
use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::time::Duration;

use leveret_assets::Assets;
use leveret_core::math::UVec2;
use leveret_core::prelude::*;

use super::script::Change;
use super::words::{Name, Quoted};
use super::{FORMAT, NO_MODULE, ReplayError, SIGNATURE, event, files, play};
use crate::SaveFolder;
use crate::input::frame::{InputFrame, Tape};

/// Writes a game's input to a file that a [`Replay`](super::Replay) plays.
///
/// Call [`begin_frame`](Self::begin_frame) and [`end_frame`](Self::end_frame) around each frame. A frame's input is in
/// the file before any of the game's systems acts on it, so a run that crashes leaves all that led to the crash.
#[derive(Debug)]
pub struct Recorder {
    file: PathBuf,
    hash_every: u64,
    /// Until the first frame, so that a run that fails to start leaves an earlier recording whole.
    opening: Option<Opening>,
}

#[derive(Debug, Default)]
struct Opening {
    flags: String,
    save: Option<Vec<u8>>,
}

impl Recorder {
    /// Opens a file, for a game that is set up and has run no frame. What it holds is replaced as the first frame
    /// begins. If the game then has a [`SaveFolder`] with anything in it, a copy is kept beside the file.
    pub fn create(path: impl AsRef<Path>, game: &mut Game) -> Result<Self, ReplayError> {
        let recorder = Self { file: path.as_ref().to_owned(), hash_every: 1, opening: Some(Opening::default()) };
        let (world, build) = (game.world_mut(), files::build_id());
        recorder.tape(world)?.writer = None;
        let text = format!("{SIGNATURE} {FORMAT}\nbuild {build}\nseed {}\n", world.seed());
        let file = files::claim(&recorder.file).map_err(|cause| recorder.failure(cause))?;
        let (frame, dt, last_hashed, failure, unwritable) = Default::default();
        let known = InputFrame { window_size: UVec2::MAX, ..InputFrame::default() };
        recorder.tape(world)?.writer = Some(Writer { file, text, known, frame, dt, last_hashed, failure, unwritable });
        Ok(recorder)
    }

    /// Notes the game's own flags, for a replay that diverges to [compare](super::Replay::with_flags).
    #[must_use]
    #[doc(hidden)]
    pub fn with_flags(mut self, flags: &str) -> Self {
        if let Some(opening) = &mut self.opening {
            flags.clone_into(&mut opening.flags);
        }
        self
    }

    /// Hashes the state only in each frame whose number is a multiple of this, and in the last. The default is 1.
    #[must_use]
    pub fn with_hash_every(self, frames: u64) -> Self {
        Self { hash_every: frames, ..self }
    }

    /// Notes that the game has loaded this save before its first frame, and keeps a copy beside the file.
    #[doc(hidden)]
    pub fn starts_from(&mut self, save: impl AsRef<Path>) -> Result<(), ReplayError> {
        let bytes = fs::read(save).map_err(|cause| self.failure(cause))?;
        let Some(opening) = &mut self.opening else { return Err(self.failure("its first frame has already begun")) };
        opening.save = Some(bytes);
        Ok(())
    }

    /// Call it before [`Game::frame`], with the same time.
    pub fn begin_frame(&mut self, dt: Duration, game: &mut Game) -> Result<(), ReplayError> {
        let world = game.world_mut();
        if let Some(opening) = self.opening.take() {
            let saves = world.resource::<SaveFolder>().cloned();
            let writer = self.writer(world)?;
            writer.failure = self.begin_file(opening, saves, writer).err();
            self.flush(world)?;
        }
        self.writer(world).map(|writer| writer.dt = Some(dt))
    }

    fn begin_file(&self, opening: Opening, saves: Option<SaveFolder>, writer: &mut Writer) -> io::Result<()> {
        // A pipe has no length.
        if writer.file.metadata()?.is_file() {
            writer.file.set_len(0)?;
        }
        if !opening.flags.is_empty() {
            _ = writeln!(writer.text, "flags {}", Quoted(&opening.flags));
        }
        let has_saves = |folder: &SaveFolder| fs::read_dir(folder.path()).is_ok_and(|mut files| files.next().is_some());
        if let Some(folder) = saves.filter(has_saves) {
            let (copy, name) = self.beside("start-saves");
            // An earlier recording's saves would be played along with these.
            _ = fs::remove_dir_all(&copy);
            files::copy_folder(folder.path(), &copy)?;
            _ = writeln!(writer.text, "saves {}", Quoted(&name));
        }
        if let Some(save) = opening.save {
            let (copy, name) = self.beside("start-save");
            fs::write(copy, save)?;
            _ = writeln!(writer.text, "load {}", Quoted(&name));
        }
        Ok(())
    }

    /// Call it after a frame that succeeded.
    pub fn end_frame(&mut self, game: &mut Game) -> Result<(), ReplayError> {
        let world = game.world_mut();
        if let Some(name) = self.writer(world)?.unwritable.take() {
            let cause =
                format_args!("the pick `{name}` holds a handle, so it is left out. Give it a path or a name instead");
            world.report(ReplayError::new(&self.file, cause));
        }
        if self.writer(world)?.frame.is_multiple_of(self.hash_every) {
            self.hash(world)?;
        }
        self.flush(world)
    }

    /// Ends the file after a run that went well. Without this it can still be played.
    pub fn finish(self, game: &mut Game) -> Result<(), ReplayError> {
        let world = game.world_mut();
        self.hash(world)?;
        let writer = self.writer(world)?;
        if writer.frame > 0 {
            writer.line("end");
        }
        self.flush(world)?;
        self.tape(world).map(|tape| tape.writer = None)
    }

    fn hash(&self, world: &mut World) -> Result<(), ReplayError> {
        let writer = self.writer(world)?;
        if std::mem::replace(&mut writer.last_hashed, writer.frame) != writer.frame {
            let hash = world.state_hash();
            self.writer(world)?.line(format_args!("hash {hash:016x}"));
        }
        Ok(())
    }

    fn flush(&self, world: &mut World) -> Result<(), ReplayError> {
        let writer = self.writer(world)?;
        if self.opening.is_none() {
            writer.flush();
        }
        writer.failure.as_ref().map_or(Ok(()), |cause| Err(self.failure(cause)))
    }

    fn beside(&self, extension: &str) -> (PathBuf, String) {
        let path = self.file.with_added_extension(extension);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        (path.with_file_name(&name), name)
    }

    fn tape<'a>(&self, world: &'a mut World) -> Result<&'a mut Tape, ReplayError> {
        world.resource_mut().ok_or_else(|| self.failure(NO_MODULE))
    }

    fn writer<'a>(&self, world: &'a mut World) -> Result<&'a mut Writer, ReplayError> {
        self.tape(world)?.writer.as_mut().ok_or_else(|| self.failure("it was begun for another game"))
    }

    fn failure(&self, cause: impl Display) -> ReplayError {
        ReplayError::new(&self.file, format_args!("cannot record: {cause}"))
    }
}

/// The part of a recorder that works within the frame.
pub(in crate::input) struct Writer {
    file: File,
    text: String,
    /// The input as a replay would have it by now. Only what differs is written.
    known: InputFrame,
    frame: u64,
    dt: Option<Duration>,
    last_hashed: u64,
    /// Nothing is written after one, so that the file has no gap.
    failure: Option<io::Error>,
    unwritable: Option<&'static str>,
}

impl Writer {
    pub fn write_frame(&mut self, input: &InputFrame, assets: Option<&Assets>) {
        let Some(dt) = self.dt.take() else { return };
        self.frame += 1;
        if let Some(assets) = assets {
            self.write_assets(assets);
        }
        if std::mem::replace(&mut self.known.window_size, input.window_size) != input.window_size {
            self.line(format_args!("size {} {}", input.window_size.x, input.window_size.y));
        }
        match (std::mem::replace(&mut self.known.cursor, input.cursor), input.cursor) {
            (before, now) if before == now => {}
            (_, Some(Vec2 { x, y })) => self.line(format_args!("cursor {x} {y}")),
            (_, None) => self.line("cursor none"),
        }
        self.write_actions(input);
        for (route, event) in &input.picks {
            match event::spell(*route, event) {
                Some(text) => self.line(format_args!("pick {text}")),
                None => self.unwritable = Some(event.of().name()),
            }
        }
        self.line(format_args!("time {}.{:09}", dt.as_secs(), dt.subsec_nanos()));
        self.flush();
    }

    fn write_assets(&mut self, assets: &Assets) {
        let delivery = assets.delivery();
        for (kind, path) in &delivery.files {
            self.line(format_args!("arrive {} {}", Name(kind), Quoted(path)));
        }
        if delivery.progress.total > 0 {
            self.line(format_args!("loading {} {}", delivery.progress.done, delivery.progress.total));
        }
        if let Some(edited) = assets.arrivals().iter().find(|arrival| arrival.replaced) {
            self.line(format_args!("edited {}", Quoted(&edited.path)));
        }
    }

    fn write_actions(&mut self, input: &InputFrame) {
        for (name, signal) in &input.signals {
            let press = signal.tally.pressed.then_some(("press", Change::Press));
            let release = signal.tally.released.then_some(("release", Change::Release));
            for (verb, change) in if signal.held { [release, press] } else { [press, release] }.into_iter().flatten() {
                play::apply(&change, self.known.signal(name));
                self.line(format_args!("{verb} {}", Name(name)));
            }
            if std::mem::replace(&mut self.known.signal(name).level, signal.level) != signal.level {
                self.vector("axis", name, signal.level);
            }
            if signal.tally.travel != Vec2::ZERO {
                self.vector("move", name, signal.tally.travel);
            }
        }
    }

    fn vector(&mut self, verb: &str, name: &str, Vec2 { x, y }: Vec2) {
        match y == 0.0 {
            true => self.line(format_args!("{verb} {} {x}", Name(name))),
            false => self.line(format_args!("{verb} {} {x} {y}", Name(name))),
        }
    }

    fn line(&mut self, step: impl Display) {
        _ = writeln!(self.text, "{} {step}", self.frame);
    }

    fn flush(&mut self) {
        if self.failure.is_none() {
            self.failure = self.file.write_all(self.text.as_bytes()).err();
        }
        self.text.clear();
    }
}
