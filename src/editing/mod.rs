//! The editor's place in a run: the same with a window and without.

mod lines;
#[cfg(feature = "physics")]
mod physics;

use std::io;
use std::time::{Duration, Instant};

use leveret_assets::Framing;
use leveret_core::math::UVec2;
use leveret_core::{Error, Game, LogEntry, World};
use leveret_editor::{Editor, Mode};
use leveret_systems::input::{Actions, InputEvent};
use leveret_ui::{Gui, GuiOutput};

use self::lines::StillLines;
use crate::session::Session;
use crate::{Exit, faults};

pub(crate) struct Editing {
    pub(crate) editor: Editor,
    pub(crate) gui: Gui,
    lines: StillLines,
}

impl Editing {
    /// A frame of the open editor's game, and the time that the game took for it.
    pub(crate) fn frame(&mut self, game: &mut Game, mut dt: Duration) -> (Result<(), Error>, Duration) {
        let (mode, mut took) = (self.editor.mode(), Duration::ZERO);
        if mode == Mode::Paused {
            // However fast the display, a single step must not be too short to move anything.
            dt = Duration::from_secs_f32(game.world().time().fixed_dt()) + Duration::from_nanos(1);
        }
        self.lines.before_frame(game.world(), mode);
        hold_gui(game, true);
        let outcome = self.editor.frame(game, |game| {
            hold_gui(game, false);
            let start = Instant::now();
            let outcome = game.frame(dt);
            took = start.elapsed();
            outcome
        });
        hold_gui(game, false);
        (outcome.map(|has_run| self.lines.after_frame(game.world_mut(), has_run)), took)
    }

    /// What is to be drawn over the picture, given the game's own GUI.
    pub(crate) fn around(&mut self, mut game: Option<GuiOutput>, world: &World) -> Option<GuiOutput> {
        let Some(editor) = self.editor.is_open().then(|| self.gui.output()).flatten() else { return game };
        let framing = world.resource::<Framing>().copied().unwrap_or_default();
        // It is left from the last play, or laid out for another camera.
        if let Some(game) = game.as_mut().filter(|_| self.editor.mode() == Mode::Stopped || framing.viewpoint.is_some())
        {
            game.primitives.clear();
        }
        Some(editor.around(game, framing.corner, framing.size))
    }
}

fn hold_gui(game: &mut Game, is_held: bool) {
    if let Some(gui) = game.world_mut().resource_mut::<Gui>() {
        gui.set_held(is_held);
    }
}

/// Has the game take the view for its window.
fn fit_game(world: &mut World, size: UVec2) {
    let Some(gui) = world.resource_mut::<Gui>().filter(|gui| gui.size() != size && size.min_element() > 0) else {
        return;
    };
    gui.resize(size);
    if let Some(actions) = world.resource_mut::<Actions>() {
        actions.feed(InputEvent::Resized(size));
    }
}

impl Session {
    /// `opened` is that of `--editor`. Any other run gets a closed one, if it has a window and no recording.
    pub(crate) fn with_editor(mut self, opened: Option<Editor>) -> Self {
        let mut editor = match opened {
            Some(editor) => editor,
            None if self.flags.headless || self.flags.is_taped() => return self,
            None => Editor::closed(&mut self.game),
        };
        #[cfg(feature = "physics")]
        physics::introduce(&mut editor);
        #[cfg(feature = "ai")]
        lines::add_ai_switches(&mut editor);
        let mut gui = Gui::for_tool();
        gui.resize(self.flags.size_or_default());
        self.editing = Some(Editing { editor, gui, lines: StillLines::default() });
        self
    }

    pub(crate) fn tell_editor(&mut self, log: &[LogEntry]) {
        if let Some(editing) = self.editing.as_mut().filter(|_| !log.is_empty()) {
            editing.editor.log(&self.game, log);
        }
    }

    /// Follows each frame.
    pub(crate) fn show_editor(&mut self) {
        self.heed_game_quitting();
        let Self { editing: Some(Editing { editor, gui, .. }), game, .. } = self else { return };
        if !editor.is_open() {
            return;
        }
        gui.run(|ui| editor.show(ui, game));
        let world = game.world_mut();
        fit_game(world, world.resource::<Framing>().map_or(gui.size(), |framing| framing.size));
    }

    /// Under an open editor a game that quits only stops, and unsaved work opens a closed one.
    fn heed_game_quitting(&mut self) {
        let is_quitting = self.game.world().resource::<Exit>().is_some_and(|exit| exit.requested);
        let Some(Editing { editor, .. }) = self.editing.as_mut().filter(|_| is_quitting) else { return };
        if editor.is_open() {
            if editor.stop(&mut self.game).is_err() {
                editor.pause(&mut self.game);
            }
        } else if editor.may_quit(&mut self.game) {
            return;
        } else {
            editor.pause(&mut self.game);
        }
        self.game.world_mut().insert_resource(Exit::default());
    }

    /// If not, the editor is now asking what to do with unsaved work.
    pub(crate) fn editor_lets_quit(&mut self) -> bool {
        self.editing.as_mut().is_none_or(|editing| editing.editor.may_quit(&mut self.game))
    }

    pub(crate) fn rescue_edits(&self) {
        let Some(editing) = &self.editing else { return };
        for path in editing.editor.rescue(&self.game) {
            faults::print("warning", &format!("unsaved edits were written to {}", path.display()), &mut io::stderr());
        }
    }
}

/// However the run ends, and even if a panel panics, unsaved work is not lost.
impl Drop for Session {
    fn drop(&mut self) {
        self.rescue_edits();
    }
}
