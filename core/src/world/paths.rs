//! Names, and paths made of them.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::World;
use crate::reflect::{DataError, Reader, Shape, Writer};
use crate::{Component, Data, Entity};

/// What an entity is called in paths and messages. Any text will do, and it need not be unique.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct Name(#[data(shown)] Text);

/// Clones without allocating.
#[derive(Clone, Eq)]
enum Text {
    Static(&'static str),
    Shared(Arc<str>),
}

impl Text {
    fn as_str(&self) -> &str {
        match self {
            Self::Static(text) => text,
            Self::Shared(text) => text,
        }
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Data for Text {
    const SHAPE: &'static Shape = String::SHAPE;

    fn write_data(&self, out: &mut Writer) {
        out.text(self.as_str());
    }

    fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError> {
        Data::read_data(input).map(Self::Shared)
    }
}

impl Name {
    /// A name.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(match name.into() {
            Cow::Borrowed(text) => Text::Static(text),
            Cow::Owned(text) => Text::Shared(text.into()),
        })
    }

    /// Its text.
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// One step of a path.
enum Step {
    Stay,
    Up,
    /// As [`Entity`] displays it.
    Id(String),
    Name(String),
}

fn steps(path: &str) -> Vec<Step> {
    let (mut steps, mut text, mut literal) = (Vec::new(), String::new(), false);
    let mut characters = path.chars().chain(['/']);
    while let Some(character) = characters.next() {
        match character {
            '\\' => {
                literal |= text.is_empty();
                text.extend(characters.next());
            }
            '/' => {
                let text = std::mem::take(&mut text);
                steps.push(match text.as_str() {
                    _ if std::mem::take(&mut literal) => Step::Name(text),
                    "" | "." => Step::Stay,
                    ".." => Step::Up,
                    _ if text.starts_with('#') => Step::Id(text),
                    _ => Step::Name(text),
                });
            }
            _ => text.push(character),
        }
    }
    // A backslash at the very end swallowed the closing slash, and names nothing.
    steps.extend((!text.is_empty()).then_some(Step::Id(text)));
    steps
}

fn escape(name: &str) -> String {
    let escaped = name.replace('\\', r"\\").replace('/', r"\/");
    if matches!(name, "." | "..") || name.starts_with('#') { format!(r"\{escaped}") } else { escaped }
}

impl World {
    fn name(&self, entity: Entity) -> Option<&str> {
        self.get::<Name>(entity).map(Name::as_str).filter(|name| !name.is_empty())
    }

    /// Where an entity is, such as `/ship/#12/barrel`. An entity without a name appears as its id.
    /// In names, a backslash escapes `/`, itself, a leading `#`, and the names `.` and `..`.
    pub fn path(&self, entity: Entity) -> String {
        if !self.contains(entity) {
            return entity.to_string();
        }
        let lineage: Vec<Entity> = [entity].into_iter().chain(self.ancestors(entity)).collect();
        let steps =
            lineage.into_iter().rev().map(|entity| self.name(entity).map_or_else(|| entity.to_string(), escape));
        steps.flat_map(|step| ["/".to_owned(), step]).collect()
    }

    /// The entity at a path from the top, such as `ship/turret`. Where siblings share a name, the first is taken.
    /// Finding the root looks through all entities, so keep the handle or use [`Self::find_from`].
    pub fn find(&self, path: &str) -> Option<Entity> {
        self.follow(None, path)
    }

    /// The entity at a path from another, such as `../turret`. A path that starts with `/` is from the top.
    pub fn find_from(&self, start: Entity, path: &str) -> Option<Entity> {
        self.locate(start).ok()?;
        self.follow(Some(start).filter(|_| !path.starts_with('/')), path)
    }

    /// `None` stands for the top, above the roots.
    fn follow(&self, mut here: Option<Entity>, path: &str) -> Option<Entity> {
        for step in steps(path) {
            let below = |matches: &dyn Fn(&Entity) -> bool| match here {
                Some(parent) => self.children(parent).find(matches),
                None => self.roots().find(matches),
            };
            here = match step {
                Step::Stay => here,
                Step::Up => self.parent(here?),
                Step::Id(id) => Some(below(&|entity| entity.to_string() == id)?),
                Step::Name(name) => Some(below(&|&entity| self.name(entity) == Some(&name))?),
            };
        }
        here
    }
}
