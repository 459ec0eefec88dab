//! An arrow's cells, as Ink's tags and Yarn's headers give them.

use crate::narrative::ArrowRow;

#[derive(Default)]
pub(crate) struct Metadata {
    pub row: ArrowRow,
}

/// The key without its case, spaces and underscores.
fn split(entry: &str) -> Option<(String, &str)> {
    let (key, value) = entry.split_once(':')?;
    Some((key.replace(|letter: char| letter.is_whitespace() || letter == '_', "").to_lowercase(), value.trim()))
}

impl Metadata {
    /// Whether a tag or header is `key: value` with a key of ours.
    pub fn is_one(entry: &str) -> bool {
        Self::column_of(entry).is_some()
    }

    /// The column of a sheet that it stands for.
    pub fn column_of(entry: &str) -> Option<usize> {
        let keys = ["priorityvalue", "flags", "howtohandlebusy", "cooldown", "uses"];
        let key = split(entry)?.0;
        keys.into_iter().zip(2..).find(|(known, _)| *known == key).map(|(_, column)| column)
    }

    /// A warning, if the key is ignored but was probably meant as one of ours. `space` goes between a key's words.
    pub fn doubt(entry: &str, space: &str) -> Option<String> {
        let key = split(entry)?.0;
        let meant = match key.as_str() {
            "priority" => "priority value",
            "flag" => "flags",
            "busy" | "handlebusy" => "how to handle busy",
            _ => return None,
        };
        Some(format!("`{key}` has no effect on the arrow. Did you mean `{}`?", meant.replace(' ', space)))
    }

    /// Ignores what is not metadata. Rules are joined; of anything else the last counts.
    pub fn add(&mut self, entry: &str) {
        let Some((key, value)) = split(entry) else { return };
        match key.as_str() {
            "flags" if self.row.rule.is_empty() => self.row.rule = value.into(),
            "flags" if value.is_empty() => {}
            "flags" => self.row.rule = format!("{}, {value}", self.row.rule),
            "priorityvalue" => self.row.priority = value.into(),
            "howtohandlebusy" => self.row.busy = value.into(),
            "cooldown" => self.row.cooldown = value.into(),
            "uses" => self.row.uses = value.into(),
            _ => {}
        }
    }
}

/// A file's name without its extensions, with `_` for each character that an arrow's ID cannot have.
pub(crate) fn stem_as_name(file: &str) -> String {
    let name = file.rsplit('/').next().unwrap_or(file);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let stem = stem.strip_suffix(".ink").unwrap_or(stem);
    stem.replace(|letter: char| letter.is_ascii() && !letter.is_alphanumeric(), "_")
}
