//! Slips in a story's knots and stitches that the compiler lets by.

use std::collections::{BTreeMap, BTreeSet};

use leveret_assets::LoadError;

use super::source::Line;

struct Title<'a> {
    name: &'a str,
    is_stitch: bool,
    is_function: bool,
}

impl<'a> Title<'a> {
    fn of(line: &Line<'a>) -> Option<Self> {
        let rest = line.text.trim_start().strip_prefix('=')?;
        let words = rest.trim_start_matches('=').trim_start();
        let function = words.strip_prefix("function").filter(|name| name.starts_with(char::is_whitespace));
        let words = function.unwrap_or(words).trim_start();
        let name = words.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()?;
        (!name.is_empty()).then_some(Self { name, is_stitch: !rest.starts_with('='), is_function: function.is_some() })
    }
}

/// The compiler would keep only the last of two with one name.
pub(super) fn check_titles<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<(), LoadError> {
    let (mut knots_by_file, mut seen) = (BTreeMap::new(), BTreeMap::new());
    for (line, title) in lines.filter_map(|line| Some((line, Title::of(&line)?))) {
        let within = match title.is_stitch {
            true => knots_by_file.get(line.file).copied(),
            false => knots_by_file.insert(line.file, title.name).and(None),
        };
        if let Some(first) = seen.insert((within, title.name), line) {
            let (name, file, number) = (title.name, &first.file[1..], first.number);
            return Err(line.fault(&format!("the name `{name}` is already used at {file}:{number}")));
        }
    }
    Ok(())
}

/// The first knot of a story that has nothing outside its knots, and so ends as it starts.
pub(super) fn unreached_knot<'a>(lines: impl Iterator<Item = Line<'a>>) -> Option<(Line<'a>, &'a str)> {
    const SILENT: [&str; 5] = ["#", "VAR ", "CONST ", "LIST ", "EXTERNAL "];
    let (mut files_in_a_knot, mut first) = (BTreeSet::new(), None);
    for line in lines.filter(|line| !line.text.trim().is_empty()) {
        if let Some(title) = Title::of(&line) {
            files_in_a_knot.insert(line.file);
            first = first.or((!title.is_function).then_some((line, title.name)));
        } else if !files_in_a_knot.contains(line.file) && !SILENT.iter().any(|it| line.text.trim().starts_with(it)) {
            return None;
        }
    }
    first
}
