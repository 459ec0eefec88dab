//! Reading a Fluent file.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::Arc;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{CallArguments, Entry, Expression, InlineExpression, Pattern, PatternElement};
use fluent_syntax::parser::ErrorKind;
use leveret_assets::{Asset, LoadError, Loading};

use super::numbers::MOST_DIGITS;

const MOST_BYTES: usize = 16 << 20;
/// In one message. The parser recurses for each, so they are counted before it runs.
const MOST_BRACKETS: usize = 200;
const MOST_DEPTH: usize = 16;
const MOST_FAULTS: usize = 200;

/// The messages of one `.ftl` file, in [Fluent](https://projectfluent.org)'s syntax.
pub struct Messages {
    pub(super) file: String,
    pub(super) resource: Arc<FluentResource>,
    /// By `id`, `id.attribute` or `-term`.
    pub(super) outlines: BTreeMap<String, Outline>,
}

leveret_core::brief_debug!(Messages { file });

/// What a message needs.
#[derive(Default)]
pub(super) struct Outline {
    pub line: usize,
    pub variables: BTreeSet<String>,
    /// Other messages and terms.
    pub references: BTreeSet<String>,
    fault: Option<String>,
}

impl Asset for Messages {
    type Content = ();

    const EXTENSIONS: &'static [&'static str] = &["ftl"];

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        Self::parse(cx.path(), cx.text(cx.path())?)
    }
}

impl Messages {
    pub(super) fn parse(file: &str, text: String) -> Result<Self, LoadError> {
        if text.len() > MOST_BYTES {
            return Err(LoadError::new(file, "it is over 16 MiB; split it"));
        }
        if let Some(line) = overgrown_line(&text) {
            return Err(LoadError::at(file, line, 1, format_args!("a message has over {MOST_BRACKETS} brackets")));
        }
        let starts = Vec::from_iter([0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)));
        let line_of = |at: usize| starts.partition_point(|&start| start <= at);
        let (resource, errors) = FluentResource::try_new(text).map_or_else(|broken| broken, |sound| (sound, vec![]));
        let text = resource.source();
        let fault = |at: usize, cause: &dyn Display| {
            let at = text.floor_char_boundary(at);
            LoadError::at(file, line_of(at), text[starts[line_of(at) - 1]..at].chars().count() + 1, cause)
        };
        // What is left open is noticed only where the next message starts.
        let mut faults = Vec::from_iter(errors.iter().take(MOST_FAULTS).map(|error| {
            let broken = error.slice.clone().and_then(|slice| Some(slice.start + text.get(slice)?.trim_end().len()));
            let at = text.floor_char_boundary(broken.map_or(error.pos.start, |end| end.min(error.pos.start)));
            let remedy = remedy(&error.kind, &text[at..]).map_or(String::new(), |remedy| format!(". {remedy}"));
            fault(at, &format_args!("{}{remedy}", error.kind))
        }));

        let mut outlines = BTreeMap::<String, Outline>::new();
        for (id, name, pattern) in resource.entries().flat_map(patterns) {
            let at = name.as_ptr().addr() - text.as_ptr().addr();
            let mut outline = Outline { line: line_of(at), ..Outline::default() };
            outline.pattern(pattern, 0);
            let twice =
                outlines.get(&id).map(|first| format!("`{id}` is given twice; the first is on line {}", first.line));
            faults.extend(twice.or(outline.fault.take()).map(|cause| fault(at, &cause)));
            faults.truncate(MOST_FAULTS);
            outlines.entry(id).or_insert(outline);
        }
        LoadError::gather(faults)?;
        Ok(Self { file: file.into(), resource: Arc::new(resource), outlines })
    }
}

/// What to do about the commonest slips, given the text from there on.
fn remedy(kind: &ErrorKind, rest: &str) -> Option<&'static str> {
    Some(match kind {
        ErrorKind::ExpectedCharRange { .. } if rest.starts_with(['\t', '\u{a0}']) => "Indent with plain spaces",
        ErrorKind::ExpectedToken('=') => {
            "Write `id = words`, with only A to Z, digits, `-` and `_` in the id, and indent any further lines"
        }
        ErrorKind::MissingDefaultVariant => "Put `*` before one, as in `*[other]`",
        ErrorKind::UnbalancedClosingBrace => "To show a brace, write `{ \"}\" }`",
        ErrorKind::ExpectedMessageField { .. } => "Give it words, or leave it out to show the default language's",
        _ => return None,
    })
}

fn overgrown_line(text: &str) -> Option<usize> {
    let is_name =
        |name: &str| name.trim_end().bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let mut brackets = 0;
    let is_overgrown = |line: &str| {
        if line.split_once('=').is_some_and(|(name, _)| !name.trim().is_empty() && is_name(name)) {
            brackets = 0;
        }
        brackets += if line.starts_with('#') { 0 } else { line.matches(['{', '(']).count() };
        brackets > MOST_BRACKETS
    };
    text.lines().position(is_overgrown).map(|index| index + 1)
}

/// Each with its full id, and the part of the file that names it.
fn patterns<'a>(entry: &'a Entry<&'a str>) -> Vec<(String, &'a str, &'a Pattern<&'a str>)> {
    let (sign, name, value, attributes) = match entry {
        Entry::Message(message) => ("", message.id.name, message.value.as_ref(), &message.attributes),
        Entry::Term(term) => ("-", term.id.name, Some(&term.value), &term.attributes),
        _ => return Vec::new(),
    };
    let parts = attributes.iter().map(|part| (format!("{sign}{name}.{}", part.id.name), part.id.name, &part.value));
    value.map(|value| (format!("{sign}{name}"), name, value)).into_iter().chain(parts).collect()
}

impl Outline {
    /// Its own variables, and those of the messages that it names. A term sees none but its arguments.
    pub fn all_variables<'a>(&'a self, find: impl Fn(&str) -> Option<&'a Self>) -> BTreeSet<&'a str> {
        let (mut variables, mut seen, mut unread) = (BTreeSet::new(), BTreeSet::new(), vec![self]);
        while let Some(outline) = unread.pop() {
            variables.extend(outline.variables.iter().map(String::as_str));
            let named = outline.references.iter().filter(|&id| !id.starts_with('-') && seen.insert(id));
            unread.extend(named.filter_map(|id| find(id)));
        }
        variables
    }

    fn pattern(&mut self, pattern: &Pattern<&str>, depth: usize) {
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                self.expression(expression, depth + 1);
            }
        }
    }

    fn expression(&mut self, expression: &Expression<&str>, depth: usize) {
        match expression {
            Expression::Inline(inline) => self.inline(inline, depth),
            Expression::Select { selector, variants } => {
                self.inline(selector, depth);
                variants.iter().for_each(|variant| self.pattern(&variant.value, depth));
            }
        }
    }

    fn inline(&mut self, inline: &InlineExpression<&str>, depth: usize) {
        match inline {
            _ if depth > MOST_DEPTH => self.fault = Some(format!("it is nested over {MOST_DEPTH} deep")),
            InlineExpression::NumberLiteral { value } if value.len() > MOST_DIGITS => {
                self.fault = Some(format!("a number has over {MOST_DIGITS} digits"));
            }
            InlineExpression::FunctionReference { id, .. } if id.name != "NUMBER" => {
                self.fault = Some(format!("there is no function `{}`, only `NUMBER`", id.name));
            }
            InlineExpression::FunctionReference { arguments, .. } => self.call(arguments, depth),
            InlineExpression::VariableReference { id } => _ = self.variables.insert(id.name.into()),
            InlineExpression::Placeable { expression } => self.expression(expression, depth + 1),
            InlineExpression::MessageReference { id, attribute } => {
                let part = attribute.as_ref().map_or(String::new(), |part| format!(".{}", part.name));
                self.references.insert(format!("{}{part}", id.name));
            }
            InlineExpression::TermReference { id, arguments, .. } => {
                self.references.insert(format!("-{}", id.name));
                arguments.iter().for_each(|arguments| self.call(arguments, depth));
            }
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => {}
        }
    }

    fn call(&mut self, arguments: &CallArguments<&str>, depth: usize) {
        let named = arguments.named.iter().map(|named| &named.value);
        arguments.positional.iter().chain(named).for_each(|argument| self.inline(argument, depth + 1));
    }
}
