//! `--check` and `--schema`, which look at a game without running it.

use std::fs;
use std::io::{self, Write};

use leveret_assets::{LoadError, WorldAssets, prefab_schema};
use leveret_core::Game;

use crate::error::{RunError, write_error};
use crate::faults::print;
use crate::{Flags, SetupError};

pub(crate) fn run(game: &mut Game, setup: Result<(), SetupError>, flags: &Flags) -> Result<(), RunError> {
    // Systems that lack what the rest of a failed set-up would have added are no fault of their own.
    let setup = setup.and_then(|()| Ok(game.start()?));
    if let Some(path) = &flags.schema {
        fs::write(path, prefab_schema(&game.world().types())).map_err(write_error(path))?;
    }
    if flags.check {
        return check(game, setup);
    }
    // A schema is wanted most when a scene is broken.
    if let Err(error) = setup {
        print("warning", &format!("the schema is written, but the set-up failed:\n{error}"), &mut io::stderr());
    }
    Ok(())
}

/// A set-up that failed on one broken file must not hide the others, so `setup` is just one source of faults.
fn check(game: &mut Game, setup: Result<(), SetupError>) -> Result<(), RunError> {
    let checked = game.world_mut().check_assets();

    let mut warnings = game.world_mut().take_faults();
    warnings.extend(checked.warnings);
    warnings.sort();
    warnings.dedup();

    let (in_setup, other) = match setup.map_err(|error| error.downcast::<LoadError>()) {
        Ok(()) => (None, None),
        Err(Ok(error)) => (Some(*error), None),
        Err(Err(error)) => (None, Some(error.to_string())),
    };
    let in_files = LoadError::gather(in_setup.into_iter().chain(checked.outcome.err())).err();
    let in_files = in_files.iter().flat_map(LoadError::faults).map(ToString::to_string);
    // A set-up may have put a file's fault into a message of its own.
    let is_new = |fault: &String| !other.as_ref().is_some_and(|message| message.contains(fault));
    let faults: Vec<_> = other.iter().cloned().chain(in_files.filter(is_new)).collect();

    warnings.iter().for_each(|warning| print("warning", warning, &mut io::stderr()));
    faults.iter().for_each(|fault| print("error", fault, &mut io::stderr()));
    let plural = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let scope = format!("{} in {}", plural(checked.files, "file"), game.world().assets().folder().display());
    if !faults.is_empty() {
        return Err(RunError::Check(format!("checked {scope}: {}", plural(faults.len(), "fault"))));
    }
    _ = writeln!(io::stdout(), "checked {scope}: no faults");
    Ok(())
}
