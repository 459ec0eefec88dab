//! A YAML file that holds the content of one asset.

use std::any::Any;

use leveret_core::reflect::{DataError, Shape};
use leveret_core::{Data, Entity};

use super::{Content, Faults, Links, Node, Position, Reader, brief, parse, scalar};
use crate::{Asset, LoadError, Loading};

impl Loading {
    /// Reads this file as the YAML of a `T`'s [`Content`](Asset::Content), with values written as in a prefab.
    ///
    /// The file may state its `version` at the top, from 1 to `newest_version`.
    ///
    /// # Errors
    /// With the line and column of each fault, those of [`Asset::check`] included.
    pub fn yaml<T: Asset>(&self, newest_version: u32) -> Result<T, LoadError> {
        if let Some(label) = self.label() {
            return Err(self.error(format_args!("this file has no parts, so leave out `#{}`", brief(label))));
        }
        let mut faults = Faults::default();
        let root = parse(&self.text(self.path())?, &mut faults);
        let root = root.and_then(|root| without_version(root, newest_version, &mut faults));
        let content = root.and_then(|root| read::<T>(self, &root, &mut faults));
        LoadError::gather(faults.iter().map(|(at, cause)| place(self, at).error(cause)))?;
        T::from_content(content.ok_or_else(|| self.error("it is empty"))?).map_err(|cause| self.error(cause))
    }
}

/// `None` if the rest has no sure meaning.
fn without_version(root: Node, newest: u32, faults: &mut Faults) -> Option<Node> {
    let is_version = |entry: &&(Node, Node)| entry.0.text() == Some("version");
    let Some((_, version)) = root.map().and_then(|entries| entries.iter().find(is_version)) else { return Some(root) };
    match version.plain().and_then(scalar::integer) {
        Some(number) if number > newest.into() => {
            let cause = format_args!("it is of version {number}, but this game reads none newer than {newest}");
            faults.add(version.at, cause);
        }
        Some(1..) => {
            let rest = root.map()?.iter().filter(|entry| !is_version(entry)).cloned().collect();
            return Some(Node { at: root.at, content: Content::Map(rest) });
        }
        _ => faults.add(version.at, format_args!("version: expected a whole number from 1, but found {version}")),
    }
    None
}

fn read<T: Asset>(cx: &Loading, root: &Node, faults: &mut Faults) -> Option<T::Content> {
    let (mut links, subject) = (Neighbours { cx, entities: Vec::new() }, crate::handle::kind_name::<T>());
    let mut reader = Reader::new(subject.into(), faults, &mut links);
    reader.in_form = true;
    let value = reader.read(root, T::Content::SHAPE).filter(|_| !reader.refused);
    links.entities.iter().for_each(|&at| faults.add(at, "only a prefab can name an entity"));
    let mut refuse = |error: DataError| faults.add(root.follow(error.path()).1, error.cause());
    let content = value?.to().map_err(&mut refuse).ok()?;
    T::check(&content).into_iter().for_each(refuse);
    Some(content)
}

fn place(cx: &Loading, at: Position) -> Loading {
    cx.at(cx.path(), at.line as usize, at.column as usize)
}

struct Neighbours<'a> {
    cx: &'a Loading,
    entities: Vec<Position>,
}

impl Links for Neighbours<'_> {
    fn entity(&mut self, _: &str, at: Position) -> Entity {
        self.entities.push(at);
        Entity::NONE
    }

    fn file(&mut self, _: &'static Shape, path: &str, _: Position) -> String {
        self.cx.resolve(path)
    }

    fn context(&self, at: Position) -> Box<dyn Any> {
        Box::new(place(self.cx, at))
    }
}
