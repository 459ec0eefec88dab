//! Editing a prefab's text. Each edit merges the file afresh to learn what each of its entries means, and changes
//! the few that must change in a [`Syntax`], which keeps all else as it was written.

mod copy;
mod disk;
mod entries;
mod file;
mod outline;
mod paths;
mod scope;
mod structure;
mod values;
mod written_out;

use std::fmt::{self, Display};
use std::sync::Arc;

use leveret_core::reflect::{StateType, Value};
use leveret_core::{Entity, World};

pub use file::PrefabFile;

use super::catalogue::Catalogue;
use super::document::Document;
use super::merge::{self, Merger, Trace};
use super::sources::{Report, Sources};
use crate::server::path::shown;
use crate::yaml::Syntax;
use crate::{AssetRef, LoadError, Loading};
use entries::Address;
use outline::Outline;

/// A change to a [`PrefabFile`]. Its entities are those of a live instance, and its values are whole, as
/// [`World::value`] gives them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub enum PrefabEdit<'a> {
    /// Adds or changes a component. Only what differs between `before` and `after` is written.
    Set {
        /// Its holder.
        entity: Entity,
        /// Its type.
        of: StateType,
        /// `None` if it is new.
        before: Option<&'a Value>,
        /// What it is to be.
        after: &'a Value,
    },
    /// Removes a component.
    Remove {
        /// Its holder.
        entity: Entity,
        /// Its type.
        of: StateType,
    },
    /// Adds or changes a resource that the file sets as a scene.
    SetResource {
        /// Its type.
        of: StateType,
        /// `None` if it is new.
        before: Option<&'a Value>,
        /// What it is to be.
        after: &'a Value,
    },
    /// Has an entity start enabled or disabled.
    Enable {
        /// The entity.
        entity: Entity,
        /// Whether it is enabled.
        enabled: bool,
    },
    /// Adds an entity as a last child.
    Add {
        /// Its parent.
        parent: Entity,
        /// A name that none of its siblings has.
        name: &'a str,
        /// A prefab or model to start from, by its path from the asset folder.
        from: Option<&'a str>,
    },
    /// Copies an entity and all below it. The copy follows it, or comes last if it is inherited.
    Duplicate {
        /// The original.
        entity: Entity,
        /// A name that none of its siblings has.
        name: &'a str,
    },
    /// Removes an entity and all below it. Paths to them become null.
    Delete {
        /// The entity.
        entity: Entity,
    },
    /// Renames an entity that is not inherited.
    Rename {
        /// The entity.
        entity: Entity,
        /// A name that none of its siblings has.
        name: &'a str,
    },
    /// Gives an entity that is not inherited another place in the tree. Its transform stays as it is written.
    Move {
        /// The entity.
        entity: Entity,
        /// Its new parent, which may be its present one.
        parent: Entity,
        /// The child that it is to come before. `None` makes it the last.
        before: Option<Entity>,
    },
}

/// Why a [`PrefabFile`] could not do something. Nothing was lost.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum PrefabFileError {
    /// It cannot be done, for this reason.
    Refused(String),
    /// The file, or one that it names, has these faults.
    Faulty(LoadError),
}

impl Display for PrefabFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(reason) => f.write_str(reason),
            Self::Faulty(faults) => faults.fmt(f),
        }
    }
}

/// As it displays, because that is what `unwrap` and `main` show.
impl fmt::Debug for PrefabFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for PrefabFileError {}

impl From<LoadError> for PrefabFileError {
    fn from(faults: LoadError) -> Self {
        Self::Faulty(faults)
    }
}

type Outcome<T = ()> = Result<T, PrefabFileError>;

fn refusal(reason: impl Display) -> PrefabFileError {
    PrefabFileError::Refused(reason.to_string())
}

/// One edit under way. A *member* is an entity of the merged tree, and an *entry* is what the file says of one.
struct Editing<'a> {
    cx: &'a Loading,
    catalogue: Catalogue,
    sources: &'a Sources,
    document: &'a Document,
    merger: &'a Merger<'a>,
    trace: &'a Trace,
    /// It follows the edit, while the rest stay as they were before it.
    outline: Outline<'a>,
    addresses: Vec<Address>,
    syntax: Syntax,
}

/// Runs `work` on a document merged with its bases, unless they have faults.
fn merged<T>(
    cx: &Loading,
    document: AssetRef<Document>,
    work: impl FnOnce(&Sources, &Merger<'_>) -> Outcome<T>,
) -> Outcome<T> {
    let mut report = Report::default();
    let sources = Sources::gather(cx, document, &mut report);
    let merger = sources.as_ref().and_then(|sources| merge::merge(sources, Some(Trace::default()), &mut report));
    report.finish()?;
    let (sources, merger) = sources.as_ref().zip(merger).ok_or_else(|| cx.error("it is beyond a prefab's limits"))?;
    work(sources, &merger)
}

/// Runs `work` on a text, whose instance is `root`.
fn with_text<T>(
    cx: &Loading,
    text: &str,
    world: &World,
    root: Entity,
    work: impl FnOnce(Editing<'_>) -> Outcome<T>,
) -> Outcome<T> {
    let file = shown(cx.path());
    merged(cx, AssetRef(Arc::new(Document::of_text(cx, text))), |sources, merger| {
        let document = sources.document(Sources::TOP);
        let trace = merger.trace.as_ref().filter(|_| !document.partial);
        let trace = trace.ok_or_else(|| refusal(format_args!("{file} is `partial`, so it has no instance to edit")))?;
        let syntax = Syntax::read(text).map_err(|line| {
            refusal(format_args!("{file}:{line}: this line's YAML could not be kept as it is. Write it more plainly"))
        })?;
        let (catalogue, outline) = (Catalogue::new(cx.types().clone()), Outline::of_tree(&merger.tree, world, root));
        let addresses = Address::all(document);
        work(Editing { cx, catalogue, sources, document, merger, trace, outline, addresses, syntax })
    })
}

impl Editing<'_> {
    /// The text after an edit.
    fn apply(mut self, edit: PrefabEdit<'_>) -> Outcome<String> {
        self.carry_out(edit)?;
        entries::tidy(&mut self.syntax.root);
        let file = shown(self.cx.path());
        self.syntax.finish().map_err(|cause| refusal(format_args!("{file} cannot take this edit: {cause}")))
    }

    fn carry_out(&mut self, edit: PrefabEdit<'_>) -> Outcome {
        let member = |entity| {
            self.outline.member(entity).ok_or_else(|| {
                let (path, file) = (self.outline.world.path(entity), shown(self.cx.path()));
                refusal(format_args!("`{path}` is not in {file}: the game made, renamed or moved it while running"))
            })
        };
        let local = |value: &Value| self.outline.localised(value);
        match edit {
            PrefabEdit::Set { entity, of, before, after } => {
                let is_required = self.outline.world.requires(entity, of);
                self.set(member(entity)?, of, before.map(local).as_ref(), &local(after), is_required)
            }
            PrefabEdit::Remove { entity, of } => self.remove(member(entity)?, entity, of),
            PrefabEdit::SetResource { of, before, after } => {
                self.set_resource(of, before.map(local).as_ref(), &local(after))
            }
            PrefabEdit::Enable { entity, enabled } => member(entity).map(|member| self.enable(member, enabled)),
            PrefabEdit::Add { parent, name, from } => self.add(member(parent)?, name, from),
            PrefabEdit::Duplicate { entity, name } => self.duplicate(member(entity)?, name),
            PrefabEdit::Delete { entity } => self.delete(member(entity)?),
            PrefabEdit::Rename { entity, name } => self.rename(member(entity)?, name),
            PrefabEdit::Move { entity, parent, before } => {
                self.shift(member(entity)?, member(parent)?, before.map(member).transpose()?)
            }
        }
    }
}
