//! From `main` to the exit code.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Args, Command, FromArgMatches};
use leveret_assets::{AssetFolder, AssetServer, DebugDrawing, Prefabs, WorldAssets};
use leveret_core::{Game, Settings, World};
use leveret_systems::animation::Animations;
use leveret_systems::input::{Actions, InputActions, InputEvent, Replay};
use leveret_systems::microscenes::Microscenes;
use leveret_systems::narrative::Narrative;
use leveret_systems::particles::Particles;
use leveret_systems::states::StateMachines;
use leveret_systems::{Preferences, SaveFolder, Transforms};

use crate::crash::CrashLog;
use crate::error::RunError;
use crate::session::Session;
use crate::settings::SettingsFile;
use crate::user_folders::UserFolders;
use crate::{Exit, Flags, RunStats, check, faults, headless, interrupt, own_flags};

/// Why a game could not be set up. Its message is shown, and the run fails.
pub type SetupError = Box<dyn std::error::Error>;

type ExitHandler = Box<dyn FnOnce(&World, &RunStats)>;

/// Runs a game: its command line, window, input and frame loop.
///
/// Return the exit code from `main`. It is 0 for success, 1 for a failed run, 2 for a bad flag
/// and 130 after Ctrl-C.
#[must_use = "an app does nothing until it is run"]
pub struct App {
    title: String,
    folder_name: Option<String>,
    preferences: Preferences,
    flags: Option<Flags>,
    /// The game's own, as text.
    own_flags: String,
    assets: AssetFolder,
    controls: Option<String>,
    on_exit: Option<ExitHandler>,
}

leveret_core::brief_debug!(App);

#[derive(Args)]
struct NoFlags {}

impl App {
    /// An app whose window and `--help` carry this title.
    pub fn new(title: impl Into<String>) -> Self {
        let (folder_name, preferences, flags, own_flags, assets, controls, on_exit) = Default::default();
        Self { title: title.into(), folder_name, preferences, flags, own_flags, assets, controls, on_exit }
    }

    /// Uses these flags, and leaves the standard ones off the command line.
    pub fn with_flags(mut self, flags: Flags) -> Self {
        self.flags = Some(flags);
        self
    }

    /// Takes files from this folder: a path, or one to search for, as [`asset_folder!`](crate::assets::asset_folder)
    /// gives. The default searches for `assets`.
    pub fn with_assets(mut self, folder: impl Into<AssetFolder>) -> Self {
        self.assets = folder.into();
        self
    }

    /// Binds the game's actions as this `.input.yaml` file in the asset folder says, before the set-up.
    pub fn with_controls(mut self, file: impl Into<String>) -> Self {
        self.controls = Some(file.into());
        self
    }

    /// Uses these settings wherever the player has not chosen otherwise.
    pub fn with_preferences(mut self, defaults: Preferences) -> Self {
        self.preferences = defaults;
        self
    }

    /// Names the player's folders for this, and not for the title, which can then change without losing them.
    pub fn with_folder_name(mut self, name: impl Into<String>) -> Self {
        self.folder_name = Some(name.into());
        self
    }

    /// Calls `handler` after the last frame of a successful run.
    pub fn on_exit(mut self, handler: impl FnOnce(&World, &RunStats) + 'static) -> Self {
        self.on_exit = Some(Box::new(handler));
        self
    }

    /// Has `setup` fill a game, and then runs it. The game has every built-in module but `Physics`, `Ai` and
    /// `FrameTimesOverlay`.
    pub fn run(mut self, setup: impl FnOnce(&mut Game) -> Result<(), SetupError>) -> ExitCode {
        match self.flags.take() {
            Some(flags) => self.launch(flags, setup),
            None => self.run_with(|game, NoFlags {}| setup(game)),
        }
    }

    /// As [`run`](Self::run), for a game with flags of its own.
    ///
    /// ```no_run
    /// use leveret::{App, clap};
    ///
    /// #[derive(clap::Args)]
    /// struct Options {
    ///     /// The level to start in.
    ///     #[arg(long, default_value_t = 1)]
    ///     level: u32,
    /// }
    ///
    /// fn main() -> std::process::ExitCode {
    ///     App::new("Caves").run_with(|_game, options: Options| {
    ///         println!("entering level {}", options.level);
    ///         Ok(())
    ///     })
    /// }
    /// ```
    pub fn run_with<Options: Args>(
        mut self,
        setup: impl FnOnce(&mut Game, Options) -> Result<(), SetupError>,
    ) -> ExitCode {
        match self.parse_command_line() {
            Ok((flags, options)) => self.launch(flags, |game| setup(game, options)),
            // Asking for help also ends here, as a success.
            Err(error) => {
                _ = error.print();
                ExitCode::from(if error.use_stderr() { 2 } else { 0 })
            }
        }
    }

    /// Sets a game up as a `--headless` run would, and hands it over before its first frame, for a test to play.
    ///
    /// It reads no command line, and touches none of the player's folders. Of [`with_flags`](Self::with_flags), the
    /// seed, the threads and the size count.
    ///
    /// ```
    /// use leveret::prelude::*;
    ///
    /// let mut game = App::new("Caves").into_game(|game| {
    ///     game.world_mut().spawn(ParticleEmitter::default());
    ///     Ok(())
    /// })?;
    /// game.frame(Time::DEFAULT_STEP * 10)?;
    /// assert!(game.world().query::<&ParticleState>().all(|(_, state)| !state.particles().is_empty()));
    /// # Ok::<(), SetupError>(())
    /// ```
    pub fn into_game(self, setup: impl FnOnce(&mut Game) -> Result<(), SetupError>) -> Result<Game, SetupError> {
        let Flags { seed, threads, size, .. } = self.flags.unwrap_or_default();
        let flags = Flags { headless: true, seed, threads, size, ..Flags::default() };
        let mut game = new_game(&flags, self.assets);
        game.world_mut().insert_resource(SaveFolder::temporary());
        game.world_mut().insert_resource(self.preferences);
        bind_controls(&mut game, self.controls.as_deref())?;
        setup(&mut game)?;
        game.idle_frame()?;
        if let Some(actions) = game.world_mut().resource_mut::<Actions>() {
            actions.feed(InputEvent::Resized(flags.size_or_default()));
        }
        Ok(game)
    }

    fn parse_command_line<Options: Args>(&mut self) -> Result<(Flags, Options), clap::Error> {
        let own = Options::augment_args(Command::new("game"));
        let mut command = own.clone();
        if self.flags.is_none() {
            command = Flags::augment_args(command);
        }
        let matches = command.about(&self.title).try_get_matches()?;
        self.own_flags = own_flags::spell(&own, &matches);
        let flags = self.flags.clone().map_or_else(|| Flags::from_arg_matches(&matches), Ok)?;
        Ok((flags, Options::from_arg_matches(&matches)?))
    }

    fn launch(self, flags: Flags, setup: impl FnOnce(&mut Game) -> Result<(), SetupError>) -> ExitCode {
        if let Some(refusal) = flags.editor_refusal() {
            faults::print("error", refusal, &mut io::stderr());
            return ExitCode::from(2);
        }
        let folders = UserFolders::find(self.folder_name.as_ref().unwrap_or(&self.title), &flags);
        let crash_log = CrashLog::start(&self.title, folders.crashes.clone());
        match self.set_up_and_run(flags, folders, &crash_log, setup) {
            Ok(()) if interrupt::happened() => ExitCode::from(interrupt::EXIT_CODE),
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                faults::print("error", &error.to_string(), &mut io::stderr());
                // Whoever typed arguments sees the message, while a player who clicked an icon has only the log.
                if error.is_crash() || std::env::args_os().len() <= 1 {
                    crash_log.fail(&error.to_string());
                }
                ExitCode::FAILURE
            }
        }
    }

    fn set_up_and_run(
        self,
        mut flags: Flags,
        folders: UserFolders,
        crash_log: &CrashLog,
        setup: impl FnOnce(&mut Game) -> Result<(), SetupError>,
    ) -> Result<(), RunError> {
        let replay =
            flags.replay.as_ref().map(Replay::open).transpose()?.map(|replay| replay.with_flags(&self.own_flags));
        flags.seed = replay.as_ref().and_then(Replay::seed).unwrap_or(flags.seed);
        let mut game = new_game(&flags, self.assets.clone());

        let world = game.world_mut();
        let saves = folders.saves.filter(|_| !replay.as_ref().is_some_and(Replay::is_recorded)).map(SaveFolder::new);
        let replayed_saves = replay.as_ref().map_or(Ok(None), Replay::save_folder)?;
        world.insert_resource(replayed_saves.or(saves).unwrap_or_else(SaveFolder::temporary));
        #[cfg(feature = "ai")]
        world.insert_resource(folders.navmeshes.map(leveret_ai::NavMeshCache::new).unwrap_or_default());
        let mut preferences = self.default_preferences(&flags);
        let warn = |warning: &str| {
            faults::print("warning", warning, &mut io::stderr());
            crash_log.note("warning", warning);
        };
        let open = |path| SettingsFile::open(path, &mut preferences, warn);
        let settings = folders.settings_file.and_then(open);
        world.insert_resource(preferences);

        #[cfg(feature = "editor")]
        let editor = (flags.editor && !flags.runs_no_frame()).then(|| leveret_editor::Editor::open(&mut game));
        // The set-up runs either way, since `--check` needs the modules that it adds.
        let set_up = bind_controls(&mut game, self.controls.as_deref()).and(setup(&mut game));
        if flags.runs_no_frame() {
            return check::run(&mut game, set_up, &flags);
        }
        set_up.map_err(RunError::Setup)?;
        let session = Session::start(game, flags, &self.own_flags, replay, settings, crash_log.clone())?;
        #[cfg(feature = "editor")]
        let session = session.with_editor(editor);
        self.play(session)
    }

    /// A headless run does not take the system's language, so that it is the same on every machine.
    fn default_preferences(&self, flags: &Flags) -> Preferences {
        let mut preferences = self.preferences.clone();
        if preferences.language.is_empty() && !flags.headless {
            let language = sys_locale::get_locales().find(|tag| !["C", "POSIX"].contains(&tag.as_str()));
            preferences.language = language.unwrap_or_default();
        }
        preferences
    }

    fn play(self, mut session: Session) -> Result<(), RunError> {
        let outcome = match session.flags.headless {
            true => headless::run(&mut session),
            #[cfg(feature = "render")]
            false => crate::window::run(&mut session, &self.title),
            #[cfg(not(feature = "render"))]
            false => Err(RunError::CannotDraw),
        };
        let outcome = outcome.and_then(|()| session.save());
        outcome.and(session.finish())?;

        let world = session.game.world();
        if let Some(on_exit) = self.on_exit {
            on_exit(world, &session.stats);
        }
        if session.flags.state_hash {
            _ = writeln!(io::stdout(), "state-hash: {:016x}", world.state_hash());
        }
        Ok(())
    }
}

fn bind_controls(game: &mut Game, file: Option<&str>) -> Result<(), SetupError> {
    let world = game.world_mut();
    if let Some((map, actions)) =
        file.map(|file| world.load_now(file)).transpose()?.zip(world.resource_mut::<Actions>())
    {
        actions.use_map(map);
    }
    Ok(())
}

fn new_game(flags: &Flags, folder: AssetFolder) -> Game {
    let mut settings = Settings::default().with_seed(flags.seed);
    if let Some(threads) = flags.threads {
        settings = settings.with_threads(threads.get());
    }
    let mut game = Game::with_settings(settings);
    game.world_mut().insert_resource(Exit::default());
    game.add_module(AssetServer::new(folder));
    let assets = game.world().assets();
    assets.set_background(!flags.is_repeatable());
    if let Err(error) = assets.set_watching(flags.reloads_edits()) {
        game.world_mut().report(format_args!("edited files will not be reloaded: {error}"));
    }
    #[cfg(feature = "ui")]
    if let Some(gui) = game.add_module(leveret_ui::GuiDrawing).world_mut().resource_mut::<leveret_ui::Gui>() {
        gui.resize(flags.size_or_default());
    }
    game.add_module(Prefabs);
    game.add_module(InputActions);
    game.add_module(Transforms);
    game.add_module(Animations);
    game.add_module(DebugDrawing);
    game.add_module(Particles);
    game.add_module(StateMachines);
    game.add_module(Microscenes);
    #[cfg(feature = "ai")]
    game.add_module(leveret_systems::behaviour::BehaviourTrees);
    game.add_module(Narrative);
    #[cfg(feature = "audio")]
    {
        game.add_module(leveret_audio::Sounds);
        leveret_assets::WorldAssets::assets(game.world_mut()).add_check::<crate::bus_check::MissingBuses>();
        if !flags.headless {
            game.world_mut().insert_thread_bound(leveret_audio::SoundOutput::device());
        }
    }
    #[cfg(feature = "ui")]
    game.add_module(leveret_ui::GameUi).add_system(quit_when_chosen);
    game
}

#[cfg(feature = "ui")]
#[leveret_core::system]
mod quit_when_chosen {
    use leveret_core::Res;

    struct Outputs {
        exit: Res<crate::Exit>,
    }

    fn on_quit(outputs: &mut Outputs, _: &leveret_ui::QuitChosen) {
        outputs.exit.request();
    }
}
