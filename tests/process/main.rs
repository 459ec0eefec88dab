//! The app as a player starts it. With `PLAY` set this executable is a game, and its tests run it so.

mod files;
mod game;
mod launch;
mod saves;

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
    let trial = |&(name, test): &(&str, fn())| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    let trials = files::TESTS.iter().chain(saves::TESTS).map(trial).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
