//! The app as a player starts it. With `PLAY` set this executable is a game, and its tests run it so.

mod controls;
mod crashes;
#[cfg(all(target_os = "linux", feature = "render"))]
#[path = "../support/desktop.rs"]
mod desktop;
mod editor;
#[cfg(all(target_os = "linux", feature = "editor", feature = "physics"))]
mod editor_window;
mod files;
mod game;
mod launch;
mod replays;
mod saves;
mod settings;
#[cfg(unix)]
mod signals;
#[cfg(all(target_os = "linux", feature = "render"))]
mod window;
#[cfg(all(target_os = "linux", feature = "editor", feature = "physics"))]
mod workshop;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

const PLAY: &str = "LEVERET_TEST_PLAY";

/// Lists a module's tests.
macro_rules! tests {
    ($($(#[$only:meta])* $test:ident,)*) => {
        pub const TESTS: &[(&str, fn())] = &[$($(#[$only])* (stringify!($test), $test)),*];
    };
}
use tests;

fn main() -> ExitCode {
    if std::env::var_os(PLAY).is_some() {
        return game::play();
    }
    #[cfg(unix)]
    signals::stop_ignoring();
    let trial = |&(name, test): &(&str, fn())| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    let modules = [
        crashes::TESTS,
        editor::TESTS,
        #[cfg(all(target_os = "linux", feature = "editor", feature = "physics"))]
        editor_window::TESTS,
        files::TESTS,
        replays::TESTS,
        saves::TESTS,
        settings::TESTS,
        #[cfg(unix)]
        signals::TESTS,
        #[cfg(all(target_os = "linux", feature = "render"))]
        window::TESTS,
    ];
    let trials = modules.into_iter().flatten().map(trial).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
