//! What is wrong with files, and where.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

use super::path;

/// A file, or a line and column in one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    /// As [`Loading::path`](crate::Loading::path) gives it.
    pub file: Arc<str>,
    pub position: Option<(usize, usize)>,
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(path::shown(&self.file))?;
        self.position.map_or(Ok(()), |(line, column)| write!(f, ":{line}:{column}"))
    }
}

/// One thing that is wrong with a file. Displays as `file:line:column: cause`, on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadFault {
    place: Place,
    cause: Arc<str>,
    /// The file is not there, so the mistake lies with whatever names it.
    absent: bool,
    named_at: Option<Place>,
}

impl LoadFault {
    /// The file, from the asset folder.
    pub fn file(&self) -> &str {
        path::shown(&self.place.file)
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        Some(self.place.position?.0)
    }

    /// The column, counted from 1.
    pub fn column(&self) -> Option<usize> {
        Some(self.place.position?.1)
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl Display for LoadFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let opening = if self.place.position.is_some() { "" } else { "cannot load " };
        write!(f, "{opening}{}: {}", self.place, self.cause)?;
        self.named_at.as_ref().map_or(Ok(()), |place| write!(f, " (named at {place})"))
    }
}

/// Why an asset could not be loaded: one fault or more, in its file or in those it needs. Displays a line for each.
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError(Vec<LoadFault>);

impl LoadError {
    /// A fault in a file as a whole. `file` is as [`Loading::path`](crate::Loading::path) gives it.
    pub fn new(file: &str, cause: impl Display) -> Self {
        Self::placed(Place { file: file.into(), position: None }, cause)
    }

    /// A fault at a line and column, both counted from 1.
    pub fn at(file: &str, line: usize, column: usize, cause: impl Display) -> Self {
        Self::placed(Place { file: file.into(), position: Some((line, column)) }, cause)
    }

    /// Makes one error of many, with each fault once, in the order given. `Ok` if there are none.
    pub fn gather(errors: impl IntoIterator<Item = Self>) -> Result<(), Self> {
        let mut seen = HashSet::new();
        let faults = errors.into_iter().flat_map(|error| error.0);
        let faults: Vec<_> = faults.filter(|fault| seen.insert((fault.place.clone(), fault.cause.clone()))).collect();
        if faults.is_empty() { Ok(()) } else { Err(Self(faults)) }
    }

    /// Brings each file's faults together, in the order of their lines.
    pub(super) fn by_line(mut self) -> Self {
        let mut ranks = HashMap::new();
        for fault in &self.0 {
            let next = ranks.len();
            ranks.entry(Arc::clone(&fault.place.file)).or_insert(next);
        }
        self.0.sort_by_key(|fault| (ranks[&fault.place.file], fault.place.position));
        self
    }

    /// At least one.
    pub fn faults(&self) -> &[LoadFault] {
        &self.0
    }

    /// The file of the first fault.
    pub fn path(&self) -> &Path {
        Path::new(self.0[0].file())
    }

    /// For a file that was read by its path on disk, with no server.
    pub(crate) fn outside(file: &Path, cause: impl Display) -> Self {
        Self::new(&format!("/{}", file.display()), cause)
    }

    pub(super) fn placed(place: Place, cause: impl Display) -> Self {
        Self(vec![LoadFault { place, cause: cause.to_string().into(), absent: false, named_at: None }])
    }

    pub(super) fn absent(file: &str, cause: impl Display) -> Self {
        let mut error = Self::new(file, cause);
        error.0[0].absent = true;
        error
    }

    /// The same faults, as whatever names the file at `place` has them.
    pub(super) fn named_at(mut self, place: &Place) -> Self {
        for fault in self.0.iter_mut().filter(|fault| fault.place.file != place.file) {
            if fault.absent {
                let cause = format!("`{}`: {}", fault.file(), fault.cause).into();
                *fault = LoadFault { place: place.clone(), cause, absent: false, named_at: None };
            } else if fault.place.position.is_none() {
                fault.named_at.get_or_insert_with(|| place.clone());
            }
        }
        self
    }
}

impl Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0[0])?;
        self.0[1..].iter().try_for_each(|fault| write!(f, "\n{fault}"))
    }
}

/// As it displays, because that is what `unwrap` and `main` show.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {}
