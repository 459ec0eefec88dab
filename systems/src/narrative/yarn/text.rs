//! Puts values into lines, and turns Yarn's lines into ours.

use unicode_segmentation::UnicodeSegmentation;
use yarnspinner::prelude::{YarnLine, YarnValue};
use yarnspinner::runtime::CHARACTER_ATTRIBUTE;

use crate::narrative::{DialogueLine, DialogueMarkup, ScriptValue};

/// A line or option as it is written.
pub(super) struct Text {
    /// With `{0}`, `{1}` and so on where values go.
    pub template: String,
    pub tags: Vec<String>,
    pub line: usize,
}

pub(super) fn from_yarn(value: YarnValue) -> ScriptValue {
    match value {
        YarnValue::Boolean(value) => value.into(),
        YarnValue::Number(value) => value.into(),
        YarnValue::String(value) => value.into(),
    }
}

pub(super) fn to_yarn(value: ScriptValue) -> YarnValue {
    match value {
        ScriptValue::Bool(value) => value.into(),
        ScriptValue::Number(value) => value.into(),
        ScriptValue::Text(value) => value.into(),
    }
}

/// As Yarn Spinner prints it.
pub(super) fn shown(value: &YarnValue) -> String {
    match value {
        YarnValue::Boolean(true) => "True".into(),
        YarnValue::Boolean(false) => "False".into(),
        other => other.to_string(),
    }
}

/// Replaces `{0}`, `{1}` and so on in turn, never looking inside a value. `write` is also given the text so far.
pub(super) fn fill(template: &str, values: &[YarnValue], write: impl Fn(&YarnValue, &str) -> String) -> String {
    let (mut filled, mut rest) = (String::new(), template);
    for (index, value) in values.iter().enumerate() {
        let Some((before, after)) = rest.split_once(&format!("{{{index}}}")) else { continue };
        filled += before;
        filled += &write(value, &template[..template.len() - rest.len() + before.len()]);
        rest = after;
    }
    filled + rest
}

/// Writes a value so that it is never taken for markup, nor breaks the marker that it is in.
pub(super) fn among_markup(value: &YarnValue, before: &str) -> String {
    let last =
        |bracket: char| before.rmatch_indices(bracket).map(|(at, _)| at).find(|&at| !before[..at].ends_with('\\'));
    let Some(marker) = last('[').filter(|&open| Some(open) > last(']')).map(|open| &before[open..]) else {
        return shown(value).replace('[', "\\[").replace(']', "\\]");
    };
    let is_quoted = marker.matches('"').count() % 2 == 1;
    let escaped = value.to_string().replace('\\', "\\\\").replace('"', "\\\"");
    if is_quoted || !marker.trim_end().ends_with('=') { escaped } else { format!("\"{escaped}\"") }
}

impl Text {
    pub fn line(&self, line: YarnLine) -> DialogueLine {
        // A colon that only a value brought names nobody.
        let name = line.text.split_once(": ").filter(|_| self.template.contains(": ")).map(|(name, _)| name.to_owned());
        let start = name.as_ref().map_or(0, |name| name.len() + ": ".len());
        let bytes = Vec::from_iter(line.text.grapheme_indices(true).map(|(at, _)| at));
        let byte = |grapheme: usize| bytes.get(grapheme).copied().unwrap_or(line.text.len()).saturating_sub(start);
        let marks = line.attributes.iter().filter(|mark| mark.name != CHARACTER_ATTRIBUTE);
        let markup = marks.map(|mark| DialogueMarkup {
            name: mark.name.clone(),
            range: byte(mark.position)..byte(mark.position + mark.length),
            properties: mark.properties.iter().map(|(key, value)| (key.clone(), value.to_string())).collect(),
        });
        DialogueLine {
            name,
            tags: self.tags.clone(),
            markup: markup.collect(),
            ..DialogueLine::new(&line.text[start..])
        }
    }
}
