//! A game with nothing in it but one file's arrows.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use leveret::prelude::*;
use leveret::systems::narrative::{Archer, Arrow, FlagBundle, FlagValue, Fletcher, Narrative, Quiver, Word};
use leveret::{Settings, assets::AssetServer};
use leveret_sheets::{FlagTypes, Sheet};

use super::list::Payloads;
use super::{Options, Outcome};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Sheet,
    Ink,
    Yarn,
}

pub struct Story {
    pub game: Game,
    /// The fletcher, archer and speaker in one.
    pub teller: Entity,
    pub format: Format,
    pub log: Log,
    file: PathBuf,
}

impl Story {
    pub fn new(options: &Options) -> Self {
        let file = &options.file;
        let folder = file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let mut game = Game::with_settings(Settings::default().with_threads(1).with_seed(options.seed));
        game.add_module(AssetServer::new(folder)).add_module(Narrative);

        let mut flags = FlagBundle::default();
        options.set.iter().for_each(|(flag, value)| flags.set(flag, value.clone()));
        let partitions = options.partitions.iter().map(|flag| flag.as_str());
        let archer = Archer::default().with_partitions(partitions);
        let teller = game.world_mut().spawn((Name::new("story"), flags, archer));

        let format = match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("ink" | "inkproject" | "json") => Format::Ink,
            Some("yarn" | "yarnproject") => Format::Yarn,
            _ => Format::Sheet,
        };
        Self { game, teller, format, log: Log::default(), file: file.clone() }
    }

    /// Gives the teller the file's arrows, or that of one Yarn node, and prints what is wrong with them.
    pub fn load(&mut self, node: Option<&str>) -> Outcome<Vec<Arrow>> {
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        let world = self.game.world_mut();
        let handle = world.load_now::<Quiver>(node.map_or(name.to_string(), |node| format!("{name}#{node}")))?;
        let quiver = handle.get().ok_or("the file was not loaded")?;
        let placed = |message: String| if self.format == Format::Sheet { by_row(&name, message) } else { message };
        quiver.faults().iter().for_each(|fault| self.log.error(&placed(fault.to_string())));
        for warning in quiver.warnings().iter().cloned().chain(world.take_faults()) {
            self.log.warning(&placed(warning));
        }
        let arrows = quiver.arrows().to_vec();
        for arrow in &arrows {
            arrow
                .rule()
                .never_passes()
                .into_iter()
                .for_each(|cause| self.log.warning(&format!("{name}: `{}`: {cause}", arrow.id())));
        }
        let fletcher = Fletcher::new(handle.clone()).named(self.stem());
        self.game.world_mut().insert(self.teller, fletcher)?;
        Ok(arrows)
    }

    pub fn payloads(&self) -> io::Result<Payloads> {
        if self.format != Format::Sheet {
            return Ok(Payloads::new());
        }
        let sheet = Sheet::read(&std::fs::read(&self.file)?, &mut FlagTypes::default());
        Ok(sheet.rows.into_iter().map(|row| (row.id.as_str().into(), row.payload)).collect())
    }

    pub fn stem(&self) -> String {
        self.file.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// Warns of a flag that was probably mistyped on the command line.
    pub fn doubt_settings(&mut self, arrows: &[Arrow], settings: &[(Word, FlagValue)]) {
        for (flag, value) in settings {
            let folded = leveret_sheets::fold(flag.as_str());
            let mut criteria = arrows.iter().flat_map(|arrow| arrow.rule().criteria());
            match criteria.find(|criterion| criterion.flag.folded() == folded).map(|used| used.test.flag_type()) {
                None => self.log.warning(&format!("no rule asks about `{flag}`")),
                Some(used) if used != value.flag_type() => {
                    self.log.warning(&format!("the rules use `{flag}` as a {used}, which `{value}` is not"));
                }
                Some(_) => {}
            }
        }
    }
}

/// From `barks.csv:4:3: cause` to the words of a spreadsheet.
fn by_row(file: &str, message: String) -> String {
    let reworded = || {
        let (place, cause) = message.strip_prefix(file)?.strip_prefix(':')?.split_once(": ")?;
        let (row, column) = place.split_once(':')?;
        Some(format!("{file}: row {row}, column {column}: {cause}"))
    };
    reworded().unwrap_or(message)
}

/// Standard error. The game tells of a file's faults again, so each message is printed once.
#[derive(Default)]
pub struct Log {
    printed: HashSet<String>,
    has_errors: bool,
}

impl Log {
    pub fn error(&mut self, message: &str) {
        self.has_errors |= self.print("error", message);
    }

    pub fn warning(&mut self, message: &str) {
        self.print("warning", message);
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    fn print(&mut self, level: &str, message: &str) -> bool {
        let is_new = self.printed.insert(message.into());
        if is_new {
            message.lines().for_each(|line| _ = writeln!(io::stderr(), "{level}: {line}"));
        }
        is_new
    }
}
