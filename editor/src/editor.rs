//! The editor as whoever runs the frames sees it.

use std::path::PathBuf;

use egui::Ui;
use leveret_assets::{Assets, Prefab, WorldAssets, WorldPrefabs};
use leveret_core::{Error, Game, LogEntry};

use crate::commands::Command;
use crate::desk::Shared;
use crate::dock::Dock;
use crate::panel::{Panels, Turn};
use crate::questions::Questions;
use crate::{Desk, Mode, Refusal, bars, edits, fields, look};

/// How often it looks whether files that it has edited have changed on disk.
const FRAMES_BETWEEN_LOOKS: u64 = 60;

/// The editor of one game. An `App` keeps one; a test or a tool with its own frame loop can too.
#[derive(Default)]
#[doc(hidden)]
pub struct Editor {
    pub(crate) shared: Shared,
    pub(crate) panels: Panels,
    pub(crate) dock: Dock,
    questions: Questions,
    is_open: bool,
    /// The paused game is to run one frame.
    steps: bool,
    has_shown: bool,
    has_typed_text: bool,
}

leveret_core::brief_debug!(Editor);

impl Editor {
    /// An open editor, whose game is stopped. Call it before the game loads a scene, which may then name types that
    /// the game lacks.
    pub fn open(game: &mut Game) -> Self {
        game.world().resource::<Assets>().inspect(|assets| assets.set_tolerant(true));
        Self { is_open: true, ..Self::default() }
    }

    /// A closed editor, whose game plays. It keeps a copy of the game as it is, for [`Self::stop`].
    pub fn closed(game: &mut Game) -> Self {
        let mut editor = Self::default();
        editor.play(game);
        editor
    }

    /// Whether it shows.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Opens it over the game as it is, or closes it and lets the game play.
    pub fn set_open(&mut self, game: &mut Game, open: bool) {
        if self.is_open && !open {
            self.play(game);
            self.tell(game, Turn::Closed);
        }
        self.is_open = open;
    }

    /// The game, to edit.
    pub fn desk<'a>(&'a mut self, game: &'a mut Game) -> Desk<'a> {
        Desk { game, shared: &mut self.shared }
    }

    /// Whether the game is stopped, playing or paused.
    pub fn mode(&self) -> Mode {
        self.shared.edits.mode()
    }

    fn tell(&mut self, game: &mut Game, turn: Turn) {
        let mut desk = Desk { game, shared: &mut self.shared };
        self.panels.each(|panel| panel.hear(&mut desk, turn));
    }

    fn run(&mut self, game: &mut Game, mode: Mode) {
        self.desk(game).commit().ok();
        if self.mode() == Mode::Stopped {
            self.tell(game, Turn::Playing);
        }
        if let Err(refusal) = self.shared.edits.play(game, mode) {
            game.world_mut().report(format_args!("the editor will not be able to stop the game: {refusal}"));
        }
    }

    /// Lets the game run.
    pub fn play(&mut self, game: &mut Game) {
        self.run(game, Mode::Playing);
    }

    /// Has the game stand still.
    pub fn pause(&mut self, game: &mut Game) {
        self.run(game, Mode::Paused);
    }

    /// Pauses the game, but for the next frame.
    pub fn step(&mut self, game: &mut Game) {
        self.pause(game);
        self.steps = true;
    }

    /// Puts the game back as it was when it began to play, with every edit that has been made since.
    pub fn stop(&mut self, game: &mut Game) -> Result<(), Refusal> {
        self.desk(game).commit().ok();
        let Shared { edits, selection, refusal, .. } = &mut self.shared;
        let selected = Vec::from_iter(selection.all().iter().map(|&entity| edits.keys.target(game.world(), entity)));
        edits.stop(game).inspect_err(|reason| *refusal = Some((None, reason.clone())))?;
        selection.set(selected.iter().filter_map(|target| edits.keys.find(game.world(), target)));
        self.steps = false;
        self.tell(game, Turn::Stopped);
        Ok(())
    }

    /// Call it once a frame. It calls `play` to run the game's frame or, if the game stands still, runs an idle one.
    /// It says whether it called `play`.
    pub fn frame<E: From<Error>>(
        &mut self,
        game: &mut Game,
        play: impl FnOnce(&mut Game) -> Result<(), E>,
    ) -> Result<bool, E> {
        if !self.is_open {
            return play(game).map(|()| true);
        }
        let runs = std::mem::take(&mut self.steps) || self.mode() == Mode::Playing;
        let mut desk = Desk { game, shared: &mut self.shared };
        self.panels.each(|panel| panel.before_frame(&mut desk, runs));
        let outcome = if runs { play(desk.game) } else { desk.game.idle_frame().map_err(E::from) };
        self.panels.each(|panel| panel.after_frame(&mut desk, runs));
        outcome.map(|()| runs)
    }

    /// Gives the log panel what was taken from the world's log after a frame.
    pub fn log(&mut self, game: &Game, messages: &[LogEntry]) {
        self.panels.log.add(game.world().time().frame(), messages);
    }

    /// Draws it over all of `ui`, if it is open. It takes over the style of that `ui`'s context.
    pub fn show(&mut self, ui: &mut Ui, game: &mut Game) {
        if !self.is_open {
            return;
        }
        if !std::mem::replace(&mut self.has_shown, true) {
            for file in edits::rescued_files(game.world()) {
                game.world_mut().report(format_args!("{file} holds edits that an earlier run did not save"));
            }
            look::apply(ui.ctx());
            ui.set_style(ui.ctx().global_style());
        }
        self.shared.selection.forget_dead(game.world());
        self.shared.revealed.drain(..).for_each(|tab| self.dock.reveal(tab));
        let mut desk = Desk { game, shared: &mut self.shared };
        bars::show_top(ui, &mut desk);
        bars::show_status(ui, &mut desk, self.panels.log.unseen_faults());
        self.dock.show(ui, &mut self.panels, &mut desk);
        if !self.questions.is_asking() {
            Command::hear_keys(ui, &mut desk);
        }
        self.questions.show(ui, &mut desk);
        self.has_typed_text = fields::has_typed_text(ui.ctx());
        if self.has_typed_text && !self.shared.commands.is_empty() {
            // They wait a frame, in which the text is entered.
            fields::finish_typing(ui.ctx());
        } else {
            std::mem::take(&mut self.shared.commands).into_iter().for_each(|command| self.obey(game, command));
        }
        if let Some(file) = self.shared.to_open.take() {
            self.open_scene(game, &file).ok();
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.desk(game).commit().ok();
            if ui.ctx().cumulative_frame_nr().is_multiple_of(FRAMES_BETWEEN_LOOKS) {
                self.shared.edits.follow_disk(game.world_mut());
            }
        }
    }

    /// A refusal shows in the status bar.
    fn obey(&mut self, game: &mut Game, command: Command) {
        let mut desk = Desk { game, shared: &mut self.shared };
        match command {
            Command::NewScene => self.questions.ask_for_new_scene(),
            Command::Save => self.questions.save(&mut desk),
            Command::Quit => self.questions.quit(&mut desk),
            Command::Play => self.play(game),
            Command::Pause => self.pause(game),
            Command::Step => self.step(game),
            Command::Stop => _ = self.stop(game),
            Command::ResetLayout => self.dock = Dock::default(),
            _ => _ = command.edit(&mut desk),
        }
    }

    /// Stops the game, and loads a prefab in place of its scenes. Their unsaved edits are kept.
    pub fn open_scene(&mut self, game: &mut Game, path: &str) -> Result<(), Refusal> {
        self.stop(game)?;
        let mut desk = self.desk(game);
        let root = desk.attempt(None, |_, world| {
            let scene = world.load_now::<Prefab>(path).map_err(Refusal::new)?;
            if scene.get().is_some_and(|scene| scene.is_partial()) {
                return Err(Refusal::new(format_args!(
                    "{path} is `partial`, so it can only be laid over another prefab"
                )));
            }
            Ok(world.swap_scene(&scene))
        })?;
        desk.select([root]);
        desk.shared.to_frame = Some(root);
        Ok(())
    }

    /// Call it when the user wants to quit. If work is unsaved it opens, asks, and returns false: then watch
    /// [`Self::has_quit`].
    pub fn may_quit(&mut self, game: &mut Game) -> bool {
        if self.is_open && self.has_typed_text {
            self.shared.commands.push(Command::Quit);
            return false;
        }
        self.questions.quit(&mut Desk { game, shared: &mut self.shared });
        self.is_open |= !self.has_quit();
        self.has_quit()
    }

    /// Whether the user has chosen to quit, with nothing left to ask.
    pub fn has_quit(&self) -> bool {
        self.questions.has_quit
    }

    /// For a run that ends without [`Self::has_quit`]. It writes each unsaved scene beside its file, with `.unsaved`
    /// added to the name, and returns those paths.
    pub fn rescue(&self, game: &Game) -> Vec<PathBuf> {
        if self.has_quit() { Vec::new() } else { self.shared.edits.rescue(game.world()) }
    }
}
