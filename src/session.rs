//! One run of a game: what is the same with a window and without.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use leveret_assets::Assets;
use leveret_core::{Game, LogLevel, Resource};
#[cfg(feature = "render")]
use leveret_render_vulkan::{GuiFrame, RenderOptions, Renderer};
use leveret_systems::input::{Actions, InputEvent, Replay};
#[cfg(feature = "ui")]
use leveret_ui::FrameTimes;
#[cfg(feature = "render")]
use leveret_ui::Gui;

use crate::crash::CrashLog;
#[cfg(feature = "editor")]
use crate::editing::Editing;
use crate::error::{RunError, write_error};
use crate::faults::{FaultLog, level_name};
use crate::replaying::Replaying;
use crate::settings::SettingsFile;
use crate::{Flags, destinations, interrupt};

/// A resource through which a system ends the run.
#[derive(Clone, Copy, Debug, Default, Resource)]
#[data(transient)]
pub struct Exit {
    pub(crate) requested: bool,
}

impl Exit {
    /// Makes this frame the last. The run ends as a success. While the editor is open, only the game stops.
    pub fn request(&mut self) {
        self.requested = true;
    }
}

/// What a run took, by the wall clock. None of it is game state.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunStats {
    /// How many frames were run.
    pub frames: u64,
    /// The time that all of them spent in systems and physics.
    pub simulating: Duration,
    /// The longest that one of them spent there.
    pub slowest_frame: Duration,
    /// How many frames were drawn.
    pub frames_drawn: u64,
    /// The time spent handing them to the device, including waits for it and for the display.
    pub drawing: Duration,
    /// The graphics device, if one was used.
    pub device: Option<String>,
}

pub(crate) struct Session {
    pub(crate) game: Game,
    pub(crate) flags: Flags,
    pub(crate) stats: RunStats,
    #[cfg(feature = "editor")]
    pub(crate) editing: Option<Editing>,
    replaying: Replaying,
    settings: Option<SettingsFile>,
    crash_log: CrashLog,
    faults: FaultLog,
    /// When the last frame began, and the totals before it.
    #[cfg(feature = "ui")]
    lap: Option<(Instant, Duration, Duration)>,
}

/// Every run begins with an idle frame, as one that is stopped in the editor must. So what the set-up's events and hooks
/// draw at random is the same in both, and the game that is played is the one that was edited.
fn settle_set_up(game: &mut Game, flags: &Flags) -> Result<(), RunError> {
    let set_background = |game: &Game, in_background| {
        game.world().resource::<Assets>().inspect(|assets| assets.set_background(in_background));
    };
    // A recording has no place for what arrives before its first frame, so all must, as it will in the replay.
    let must_wait = flags.record.is_some() && !flags.is_repeatable();
    if must_wait {
        set_background(game, false);
    }
    game.idle_frame()?;
    if must_wait {
        set_background(game, true);
    }
    Ok(())
}

impl Session {
    pub(crate) fn start(
        mut game: Game,
        flags: Flags,
        own_flags: &str,
        replay: Option<Replay>,
        mut settings: Option<SettingsFile>,
        crash_log: CrashLog,
    ) -> Result<Self, RunError> {
        destinations::check(&flags)?;
        settle_set_up(&mut game, &flags)?;
        let replaying = Replaying::start(replay, &flags, own_flags, &mut game)?;
        if let Some((settings, preferences)) = settings.as_mut().zip(game.world().resource()) {
            settings.start_from(preferences);
        }
        if let Some(actions) = game.world_mut().resource_mut::<Actions>() {
            actions.feed(InputEvent::Resized(flags.size_or_default()));
        }
        interrupt::listen();
        if flags.trace.is_some() {
            game.start_trace();
        }
        Ok(Self {
            game,
            flags,
            stats: RunStats::default(),
            #[cfg(feature = "editor")]
            editing: None,
            replaying,
            settings,
            crash_log,
            faults: FaultLog::default(),
            #[cfg(feature = "ui")]
            lap: None,
        })
    }

    pub(crate) fn is_over(&self) -> bool {
        let has_run_all = self.flags.frames.is_some_and(|frames| self.stats.frames >= frames.get());
        let has_replayed_all = self.replaying.replay.as_ref().is_some_and(Replay::is_over);
        self.has_quit() || has_run_all || has_replayed_all || interrupt::happened()
    }

    fn has_quit(&self) -> bool {
        #[cfg(feature = "editor")]
        if self.editing.as_ref().is_some_and(|editing| editing.editor.has_quit()) {
            return true;
        }
        self.game.world().resource::<Exit>().is_some_and(|exit| exit.requested)
    }

    /// Returns the time that the frame had, which a replay decides.
    pub(crate) fn frame(&mut self, elapsed: Duration) -> Result<Duration, RunError> {
        self.crash_log.begin_frame(self.stats.frames + 1);
        let dt = self.replaying.begin_frame(elapsed, &mut self.game)?;
        let start = Instant::now();
        #[cfg(feature = "ui")]
        self.publish_times(start);
        let (outcome, took) = self.advance(dt, start);
        self.stats.frames += 1;
        self.stats.simulating += took;
        self.stats.slowest_frame = self.stats.slowest_frame.max(took);
        let outcome = outcome.map_err(RunError::from).and_then(|()| self.replaying.end_frame(&mut self.game));
        self.keep_settings(false);
        self.print_log();
        outcome?;
        #[cfg(feature = "editor")]
        self.show_editor();
        // Nobody is there to mend the file, and a result without it would mislead. A recording has hashes to tell.
        let is_recorded = self.replaying.replay.as_ref().is_some_and(Replay::is_recorded);
        let is_unattended = self.flags.headless && !self.flags.reload && !self.flags.editor && !is_recorded;
        match self.game.world().resource::<Assets>() {
            Some(assets) if is_unattended && assets.failures() > 0 => Err(RunError::Asset),
            _ => Ok(dt),
        }
    }

    /// Also gives the time that the game took.
    fn advance(&mut self, dt: Duration, start: Instant) -> (Result<(), leveret_core::Error>, Duration) {
        #[cfg(feature = "editor")]
        if let Some(editing) = self.editing.as_mut().filter(|editing| editing.editor.is_open()) {
            return editing.frame(&mut self.game, dt);
        }
        (self.game.frame(dt), start.elapsed())
    }

    fn print_log(&mut self) {
        let log = self.game.world_mut().take_log();
        #[cfg(feature = "editor")]
        self.tell_editor(&log);
        log.iter().for_each(|entry| self.crash_log.note(level_name(entry.level), &entry.message));
        let (said, faults): (Vec<_>, _) = log.into_iter().partition(|entry| entry.level == LogLevel::Info);
        said.iter().for_each(|entry| _ = writeln!(io::stdout(), "{}", entry.message));
        self.faults.frame(faults, &mut io::stderr());
    }

    fn warn(&mut self, warning: String) {
        self.crash_log.note("warning", &warning);
        #[cfg(feature = "editor")]
        self.tell_editor(&[leveret_core::LogEntry::new(LogLevel::Warning, &warning)]);
        self.faults.add(LogLevel::Warning, warning, &mut io::stderr());
    }

    pub(crate) fn keep_settings(&mut self, at_once: bool) {
        let Some((settings, preferences)) = self.settings.as_mut().zip(self.game.world().resource()) else { return };
        if let Err(warning) = settings.follow(preferences, at_once) {
            self.warn(warning);
        }
    }

    #[cfg(feature = "ui")]
    fn publish_times(&mut self, now: Instant) {
        let RunStats { simulating, drawing, .. } = self.stats;
        if let Some((start, simulated, drawn)) = self.lap.replace((now, simulating, drawing)) {
            let mut times = FrameTimes::default();
            (times.frame, times.simulation, times.drawing) = (now - start, simulating - simulated, drawing - drawn);
            self.publish(times);
        }
    }

    /// Reuses the resource's place, so that a steady frame allocates nothing.
    #[cfg(feature = "ui")]
    fn publish<R: Resource>(&mut self, value: R) {
        match self.game.world_mut().resource_mut() {
            Some(resource) => *resource = value,
            None => _ = self.game.world_mut().insert_resource(value),
        }
    }

    /// Ends the recording, and writes the save.
    pub(crate) fn save(&mut self) -> Result<(), RunError> {
        let recorded = self.replaying.finish(&mut self.game);
        self.flags.save.as_ref().map_or(Ok(()), |path| self.game.save(path))?;
        recorded
    }

    /// Also after a failure, when a trace is wanted most.
    pub(crate) fn finish(&mut self) -> Result<(), RunError> {
        if self.has_quit()
            && self.replaying.replay.as_ref().is_some_and(|replay| replay.is_recorded() && !replay.is_over())
        {
            self.warn(format!("the game quit in frame {}, before the end of the recording", self.stats.frames));
        }
        self.keep_settings(true);
        if let Some(settings) = &mut self.settings {
            settings.retry();
        }
        self.faults.finish(&mut io::stderr());
        let Some(path) = &self.flags.trace else { return Ok(()) };
        let trace = self.game.take_trace();
        if trace.is_cut_short() {
            _ = writeln!(io::stderr(), "warning: the trace holds only the first part of so long a run");
        }
        let write = || {
            let mut file = BufWriter::new(File::create(path)?);
            trace.write_json(&mut file)?;
            file.flush()
        };
        write().map_err(write_error(path))
    }
}

#[cfg(feature = "render")]
impl Session {
    pub(crate) fn is_replay(&self) -> bool {
        self.replaying.replay.is_some()
    }

    /// Whether frames may stop while the window is minimised. A run that ends by itself is left to do so.
    pub(crate) fn may_sleep(&self) -> bool {
        let preferences = self.game.world().resource::<leveret_systems::Preferences>();
        let must_run = preferences.is_some_and(|preferences| preferences.runs_minimised);
        !(must_run || self.is_replay() || self.flags.frames.is_some() || self.is_over())
    }

    /// Otherwise the editor has them, and the gamepads and the cursor are not the game's either.
    pub(crate) fn game_has_keys(&self) -> bool {
        #[cfg(feature = "editor")]
        if let Some(editing) = &self.editing {
            return editing.editor.game_has_keys();
        }
        true
    }

    pub(crate) fn render_options(&self) -> RenderOptions {
        RenderOptions::default().with_validation(self.flags.validate)
    }

    /// Returns whether there was anywhere to draw.
    pub(crate) fn draw(&mut self, renderer: &mut Renderer) -> Result<bool, RunError> {
        let start = Instant::now();
        let world = self.game.world_mut();
        let output = world.resource_mut().and_then(Gui::output);
        #[cfg(feature = "editor")]
        let output = match &mut self.editing {
            Some(editing) => editing.around(output, world),
            None => output,
        };
        let stats = match output {
            Some(output) => {
                let gui = GuiFrame::new(&output.primitives, output.pixels_per_point, &output.textures);
                let stats = renderer.draw_with_gui(world, gui.with_images(&output.images))?;
                stats.inspect(|_| _ = world.resource_mut().map(Gui::mark_drawn))
            }
            None => renderer.draw(world)?,
        };
        #[cfg(feature = "editor")]
        if let Some(editing) = self.editing.as_mut().filter(|editing| editing.editor.is_open() && stats.is_some()) {
            editing.gui.mark_drawn();
        }
        renderer.take_faults().into_iter().for_each(|fault| self.warn(fault));
        let drawn = stats.map(|stats| self.publish(stats)).is_some();
        self.stats.frames_drawn += u64::from(drawn);
        self.stats.drawing += start.elapsed();
        Ok(drawn)
    }

    /// Takes the screenshot, if one is wanted, and hears validation's last word.
    pub(crate) fn finish_drawing(&mut self, mut renderer: Renderer) -> Result<(), RunError> {
        self.stats.device = Some(renderer.device_name().to_owned());
        if let Some(path) = &self.flags.screenshot {
            renderer.screenshot()?.save_png(path)?;
        }
        Ok(renderer.finish()?)
    }
}
