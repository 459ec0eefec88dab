//! Entity paths as files write them, and the search that overrides and removals make.

use std::fmt::{self, Write};

/// Where a path begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Start {
    /// No prefix: the entity that holds it. An override may then begin at any depth below that.
    Bare,
    /// `./`
    Here,
    /// `~/`: the root of the file that it is written in.
    File,
    /// `/`: the top of the world.
    Top,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Up,
    Child(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct EntityPath {
    pub start: Start,
    pub steps: Vec<Step>,
}

impl EntityPath {
    /// As in [`World::path`](leveret_core::World::path), a backslash takes the meaning from the next character.
    pub fn parse(text: &str) -> Self {
        let (start, rest) = match text.split_once('/').unwrap_or((text, "")) {
            ("", rest) if !text.is_empty() => (Start::Top, rest),
            ("~", rest) => (Start::File, rest),
            (".", rest) => (Start::Here, rest),
            _ => (Start::Bare, text),
        };
        let (mut steps, mut name, mut literal) = (Vec::new(), String::new(), false);
        let mut characters = rest.chars();
        loop {
            let character = characters.next();
            match character {
                Some('\\') => {
                    literal = true;
                    name.push(characters.next().unwrap_or('\\'));
                }
                Some('/') | None => match (std::mem::take(&mut name), std::mem::take(&mut literal)) {
                    (name, false) if name.is_empty() || name == "." => {}
                    (name, false) if name == ".." => steps.push(Step::Up),
                    (name, _) => steps.push(Step::Child(name)),
                },
                Some(character) => name.push(character),
            }
            if character.is_none() {
                return Self { start, steps };
            }
        }
    }

    /// Exactly through these children.
    pub fn through<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { start: Start::Here, steps: names.into_iter().map(|name| Step::Child(name.into())).collect() }
    }

    /// Whether it can only name a descendant.
    pub fn leads_down(&self) -> bool {
        matches!(self.start, Start::Bare | Start::Here) && !self.steps.is_empty() && !self.steps.contains(&Step::Up)
    }

    pub fn names(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.steps.iter().filter_map(|step| if let Step::Child(name) = step { Some(name.as_str()) } else { None })
    }

    /// The descendants of `anchor` that a path which [leads down](Self::leads_down) may mean.
    pub fn matches<T: Named>(&self, tree: &T, anchor: T::Id) -> Vec<T::Id> {
        let follow = |from, skipped| self.names().skip(skipped).try_fold(from, |here, name| tree.child(here, name));
        let exact = follow(anchor, 0);
        // A lone name is meant to be unique, so a child does not hide a deeper namesake.
        if self.start != Start::Bare || exact.is_some() && self.steps.len() > 1 {
            return Vec::from_iter(exact);
        }
        let starts = self.names().next().map(|first| tree.descendants_named(anchor, first)).unwrap_or_default();
        starts.into_iter().filter_map(|start| follow(start, 1)).collect()
    }
}

/// In the form that both [`EntityPath::parse`] and the world read.
impl fmt::Display for EntityPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.start {
            Start::Bare => "",
            Start::Here => "./",
            Start::File => "~/",
            Start::Top => "/",
        })?;
        for (index, step) in self.steps.iter().enumerate() {
            if index > 0 {
                f.write_char('/')?;
            }
            match step {
                Step::Up => f.write_str("..")?,
                Step::Child(name) => {
                    if matches!(name.as_str(), "." | ".." | "~") || name.starts_with('#') {
                        f.write_char('\\')?;
                    }
                    f.write_str(&name.replace('\\', r"\\").replace('/', r"\/"))?;
                }
            }
        }
        Ok(())
    }
}

/// A tree of named things: a prefab being merged, or the world.
pub(super) trait Named {
    type Id: Copy;
    fn child(&self, parent: Self::Id, name: &str) -> Option<Self::Id>;
    fn descendants_named(&self, ancestor: Self::Id, name: &str) -> Vec<Self::Id>;
}
