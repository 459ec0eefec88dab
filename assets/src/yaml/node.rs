//! A YAML document as a tree that knows where each part was written.

use std::fmt;
use std::sync::Arc;

/// The most characters of a file's own text that a message repeats.
const MOST_QUOTED: usize = 80;

/// A line and a column, counted in characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    /// Where `text` ends, if it starts here.
    pub fn after(self, text: &str) -> Self {
        text.chars().fold(self, |Self { line, column }, character| match character {
            '\n' => Self { line: line + 1, column: 1 },
            _ => Self { line, column: column + 1 },
        })
    }
}

/// Clones share their content, which is how an alias costs nothing until it is read.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub at: Position,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    /// Unquoted. Whether it is a number, a name or nothing is for the type that reads it to say.
    Plain(Arc<str>),
    Quoted(Arc<str>),
    List(Arc<[Node]>),
    /// In the order written, with merge keys expanded.
    Map(Arc<[(Node, Node)]>),
}

impl Node {
    /// What follows a key that has no value.
    pub fn blank(at: Position) -> Self {
        Self { at, content: Content::Plain("".into()) }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Plain(text) | Content::Quoted(text) => Some(text),
            _ => None,
        }
    }

    pub fn plain(&self) -> Option<&str> {
        if let Content::Plain(text) = &self.content { Some(text) } else { None }
    }

    pub fn list(&self) -> Option<&[Self]> {
        if let Content::List(items) = &self.content { Some(items) } else { None }
    }

    pub fn map(&self) -> Option<&[(Self, Self)]> {
        if let Content::Map(entries) = &self.content { Some(entries) } else { None }
    }

    pub fn is_blank(&self) -> bool {
        self.plain() == Some("")
    }

    pub fn is_null(&self) -> bool {
        matches!(self.plain(), Some("" | "~" | "null" | "Null" | "NULL"))
    }

    /// The items of a list, where one item needs no brackets and none needs nothing.
    pub fn one_or_many(&self) -> &[Self] {
        self.list().unwrap_or_else(|| if self.is_null() { &[] } else { std::slice::from_ref(self) })
    }

    /// Follows keys and indices as far as they were written, and says how many of them that was.
    /// Steps that a file leaves unspelt, such as a newtype's `0`, are passed over.
    pub fn follow(&self, path: &[String]) -> (usize, Position) {
        let (mut node, mut followed) = (self, 0);
        for step in path {
            let next = match &node.content {
                Content::Map(entries) => entries.iter().find(|(key, _)| key.text() == Some(step)).map(|entry| &entry.1),
                Content::List(items) => step.parse().ok().and_then(|index: usize| items.get(index)),
                _ => None,
            };
            if let Some(next) = next {
                (node, followed) = (next, followed + 1);
            }
        }
        (followed, node.at)
    }
}

/// Says what was found, for a message.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.content {
            _ if self.is_blank() => f.write_str("nothing"),
            Content::Plain(text) => write!(f, "`{}`", brief(text)),
            Content::Quoted(text) => write!(f, "the text \"{}\"", brief(text)),
            Content::List(items) => write!(f, "a list of {}", items.len()),
            Content::Map(_) => f.write_str("a map"),
        }
    }
}

/// The start of a text, on one line.
pub(crate) fn brief(text: &str) -> String {
    let shown = text.chars().take(MOST_QUOTED).map(|character| if character.is_control() { ' ' } else { character });
    shown.chain(text.chars().nth(MOST_QUOTED).map(|_| '…')).collect()
}
