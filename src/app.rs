//! From `main` to the exit code.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Args, Command, FromArgMatches};
use leveret_assets::{AssetFolder, AssetServer, DebugDrawing, Prefabs, WorldAssets};
use leveret_core::{Game, Settings, World};
use leveret_systems::Transforms;
use leveret_systems::animation::Animations;
use leveret_systems::input::InputActions;
use leveret_systems::microscenes::Microscenes;
use leveret_systems::narrative::Narrative;
use leveret_systems::particles::Particles;
use leveret_systems::states::StateMachines;

use crate::error::RunError;
use crate::session::Session;
use crate::{Exit, Flags, RunStats, check, faults, headless, interrupt};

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
    flags: Option<Flags>,
    assets: AssetFolder,
    on_exit: Option<ExitHandler>,
}

#[derive(Args)]
struct NoFlags {}

impl App {
    /// An app whose window and `--help` carry this title.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), flags: None, assets: AssetFolder::default(), on_exit: None }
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

    /// Calls `handler` after the last frame of a successful run.
    pub fn on_exit(mut self, handler: impl FnOnce(&World, &RunStats) + 'static) -> Self {
        self.on_exit = Some(Box::new(handler));
        self
    }

    /// Has `setup` fill a game that already has every built-in module but physics, then runs it.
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
    pub fn run_with<Options: Args>(self, setup: impl FnOnce(&mut Game, Options) -> Result<(), SetupError>) -> ExitCode {
        match self.parse_command_line() {
            Ok((flags, options)) => self.launch(flags, |game| setup(game, options)),
            // Asking for help also ends here, as a success.
            Err(error) => {
                _ = error.print();
                ExitCode::from(if error.use_stderr() { 2 } else { 0 })
            }
        }
    }

    fn parse_command_line<Options: Args>(&self) -> Result<(Flags, Options), clap::Error> {
        let mut command = Options::augment_args(Command::new("game"));
        if self.flags.is_none() {
            command = Flags::augment_args(command);
        }
        let matches = command.about(&self.title).try_get_matches()?;
        let flags = self.flags.clone().map_or_else(|| Flags::from_arg_matches(&matches), Ok)?;
        Ok((flags, Options::from_arg_matches(&matches)?))
    }

    fn launch(self, flags: Flags, setup: impl FnOnce(&mut Game) -> Result<(), SetupError>) -> ExitCode {
        let mut game = new_game(&flags, self.assets.clone());
        let set_up = setup(&mut game);
        let outcome = match flags.check || flags.schema.is_some() {
            true => check::run(&mut game, set_up, &flags),
            false => set_up.map_err(RunError::Setup).and_then(|()| self.play(game, flags)),
        };
        match outcome {
            Ok(()) if interrupt::happened() => ExitCode::from(interrupt::EXIT_CODE),
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                faults::print("error", &error.to_string(), &mut io::stderr());
                ExitCode::FAILURE
            }
        }
    }

    fn play(self, game: Game, flags: Flags) -> Result<(), RunError> {
        let mut session = Session::start(game, flags)?;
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

fn new_game(flags: &Flags, folder: AssetFolder) -> Game {
    let mut settings = Settings::default().seed(flags.seed);
    if let Some(threads) = flags.threads {
        settings = settings.threads(threads.get());
    }
    let mut game = Game::with_settings(settings);
    game.world_mut().insert_resource(Exit::default());
    game.add_module(AssetServer::new(folder));
    let assets = game.world().assets();
    assets.set_background(!flags.is_repeatable());
    if let Err(error) = assets.set_watching(flags.reload || !flags.is_repeatable()) {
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
    game.add_module(Narrative);
    #[cfg(feature = "audio")]
    {
        game.add_module(leveret_audio::Sounds);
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
