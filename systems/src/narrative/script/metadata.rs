//! An arrow's cells, as Ink's tags and Yarn's headers give them.

use crate::narrative::ArrowRow;

#[derive(Default)]
pub(crate) struct Metadata {
    pub row: ArrowRow,
    pub is_given: bool,
}

impl Metadata {
    /// Whether a tag or header is `key: value` with a key of ours.
    pub fn is_one(entry: &str) -> bool {
        let mut metadata = Self::default();
        metadata.add(entry);
        metadata.is_given
    }

    /// Ignores what is not metadata. Rules are joined; of anything else the last counts.
    pub fn add(&mut self, entry: &str) {
        let Some((key, value)) = entry.split_once(':') else { return };
        let (key, value) =
            (key.replace(|letter: char| letter.is_whitespace() || letter == '_', "").to_lowercase(), value.trim());
        match key.as_str() {
            "flags" if self.row.rule.is_empty() => self.row.rule = value.into(),
            "flags" if value.is_empty() => {}
            "flags" => self.row.rule = format!("{}, {value}", self.row.rule),
            "priorityvalue" => self.row.priority = value.into(),
            "howtohandlebusy" => self.row.busy = value.into(),
            "cooldown" => self.row.cooldown = value.into(),
            "uses" => self.row.uses = value.into(),
            _ => return,
        }
        self.is_given = true;
    }
}

/// A file's name without its extensions, with `_` for each character that an arrow's ID cannot have.
pub(crate) fn stem_as_name(file: &str) -> String {
    let name = file.rsplit('/').next().unwrap_or(file);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let stem = stem.strip_suffix(".ink").unwrap_or(stem);
    stem.replace(|letter: char| letter.is_ascii() && !letter.is_alphanumeric(), "_")
}
