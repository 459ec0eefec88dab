//! Resolves the entity paths in a merged prefab.

use std::collections::HashMap;

use leveret_core::Entity;

use super::document::{Document, reference};
use super::merge::Merger;
use super::path::{EntityPath, Named, Start, Step};
use super::sources::{Report, Sources};
use crate::server::path::shown;
use crate::yaml::{Position, brief, hint};

/// A path that only a world can resolve.
#[derive(Debug)]
pub(super) struct Outside {
    /// The node that it starts from.
    pub from: usize,
    pub path: String,
    /// Its file, line and column.
    pub written: String,
}

/// Numbers a prefab's own entities first, and then those outside it.
pub(super) struct Resolver<'a> {
    merger: &'a Merger<'a>,
    sources: &'a Sources,
    /// For each member of the tree that survived, its node.
    node_of: &'a [usize],
    nodes: usize,
    known: HashMap<(usize, EntityPath), usize>,
    pub outside: Vec<Outside>,
}

impl<'a> Resolver<'a> {
    pub fn new(merger: &'a Merger<'a>, sources: &'a Sources, node_of: &'a [usize], nodes: usize) -> Self {
        Self { merger, sources, node_of, nodes, known: HashMap::new(), outside: Vec::new() }
    }

    pub fn resolve(&mut self, link: usize, report: &mut Report) -> Entity {
        let (tree, bound) = (&self.merger.tree, &self.merger.links[link]);
        let document = self.sources.document(bound.file);
        let (path, at) = &document.links[bound.index];
        let mut here = if path.start == Start::File { bound.file_root } else { bound.holder };
        let mut steps = &path.steps[..];
        // A partial prefab does not know the tree that it will be applied to.
        let is_followed = path.start != Start::Top && !self.sources.document(Sources::TOP).partial;
        while is_followed && !(here == 0 && steps.first() == Some(&Step::Up)) {
            here = match steps.split_off_first() {
                None => return reference(self.node_of[here]),
                Some(Step::Up) => tree.members[here].parent,
                Some(Step::Child(name)) if let Some(child) = tree.child(here, name) => child,
                Some(Step::Child(name)) => {
                    if let Some((file, removal)) = tree.removal(here, name) {
                        // The file that refers to it is right by itself.
                        let (name, place) = (brief(name), place(document, *at));
                        let cause =
                            format_args!("`{name}` is removed, but {place} refers to it. Override that field too");
                        report.of(file).add(removal, cause);
                    } else if !tree.members[here].broken && !report.of(bound.file).is_full() {
                        let (path, remedy) = (brief(&path.to_string()), self.remedy(bound.file_root, here, name));
                        report.of(bound.file).add(*at, format_args!("no entity is at `{path}`{remedy}"));
                    }
                    return Entity::NONE;
                }
            };
        }
        let (start, from) = if path.start == Start::Top { (Start::Top, 0) } else { (Start::Bare, self.node_of[here]) };
        let key = (from, EntityPath { start, steps: steps.to_vec() });
        let index = *self.known.entry(key).or_insert_with_key(|(_, path)| {
            self.outside.push(Outside { from, path: path.to_string(), written: place(document, *at) });
            self.outside.len() - 1
        });
        reference(self.nodes + index)
    }

    /// Most often the name is right and the way to it is not.
    fn remedy(&self, file_root: usize, here: usize, name: &str) -> String {
        if self.merger.is_exhausted() {
            return String::new();
        }
        let tree = &self.merger.tree;
        match tree.descendants_named(file_root, name)[..] {
            [only] => {
                let path = EntityPath { start: Start::File, ..tree.path(file_root, only) };
                format!(
                    ". Paths start at the entity that holds them, and `{}` is at `{}`",
                    brief(name),
                    brief(&path.to_string())
                )
            }
            _ => hint(name, tree.children(here).map(|child| &*tree.members[child].name)),
        }
    }
}

fn place(document: &Document, at: Position) -> String {
    format!("{}:{}:{}", shown(&document.file), at.line, at.column)
}
