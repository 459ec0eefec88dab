//! A file that is open for editing.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use leveret_core::reflect::{Role, StateType, Value};
use leveret_core::{Entity, World};

use super::disk::{self, Original};
use super::outline::Outline;
use super::scope::Scope;
use super::values::{name_in_files, new_value};
use super::{PrefabEdit, PrefabFileError, refusal};
use crate::prefab::catalogue::Catalogue;
use crate::prefab::document::is_model;
use crate::prefab::module::follow;
use crate::server::OnFault;
use crate::server::path::{shown, split_label};
use crate::yaml::{Part, Syntax, Writer};
use crate::{Assets, Prefab, WorldAssets};

/// A YAML prefab or scene that is being edited. An edit changes only the lines that it must.
///
/// Dropping it discards what was not saved, and instances follow the disk again from the next frame.
#[doc(hidden)]
pub struct PrefabFile {
    assets: Assets,
    /// As the server spells it.
    file: String,
    on_disk: PathBuf,
    original: Original,
    text: String,
    /// What was read or last saved, as bytes and as text.
    saved: (Vec<u8>, String),
    draft: Option<Arc<str>>,
}

impl PrefabFile {
    /// Reads a file, by its path from the asset folder. It may have faults.
    ///
    /// # Errors
    /// If it cannot be read as text, or is a model.
    ///
    /// # Panics
    /// If the game lacks the [`AssetServer`](crate::AssetServer) module.
    pub fn open(world: &World, path: &str) -> Result<Self, PrefabFileError> {
        let assets = world.assets().clone();
        let (file, on_disk) = assets.locate(path);
        if is_model(split_label(&file).0) {
            let (model, remedy) = (shown(&file), "Make a YAML file that starts from it, and edit that");
            return Err(refusal(format_args!(
                "{model} is a model, which is never written to. {remedy}: `from: /{model}`"
            )));
        }
        let (original, bytes) = Original::read(&file, &on_disk)?;
        let text = original.text();
        Ok(Self { assets, file, on_disk, original, saved: (bytes, text.clone()), text, draft: None })
    }

    /// From the asset folder, as [`Prefab::path`] gives it.
    pub fn path(&self) -> &str {
        shown(&self.file)
    }

    /// As it is by now. Its lines end in `\n`, whatever the file's do.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text as [`Self::save`] would write it.
    pub fn bytes(&self) -> Vec<u8> {
        self.original.encode(&self.text)
    }

    /// Replaces the text, as an undo does.
    pub fn set_text(&mut self, text: String) {
        self.text = if text.contains(['\r', '\u{feff}']) { crate::file::plain_text(&text) } else { text };
    }

    /// Changes only the text. `root` is a live instance of the file, with its entities named and placed as they are
    /// before the edit. It may hold a new value already.
    ///
    /// # Errors
    /// If the edit cannot be written, or the text has faults. The text is then as it was.
    pub fn edit(&mut self, world: &World, root: Entity, edit: PrefabEdit<'_>) -> Result<(), PrefabFileError> {
        self.text = self.assets.aside(world, &self.file, |cx| {
            super::with_text(cx, &self.text, world, root, |editing| editing.apply(edit))
        })?;
        Ok(())
    }

    /// The whole value of each component that an entity of the instance `root` has from its bases, before this file has
    /// its say.
    ///
    /// # Errors
    /// If the text has faults.
    pub fn inherited(
        &self,
        world: &World,
        root: Entity,
        entity: Entity,
    ) -> Result<Vec<(StateType, Value)>, PrefabFileError> {
        self.assets.aside(world, &self.file, |cx| {
            super::with_text(cx, &self.text, world, root, |editing| Ok(editing.inherited(entity)))
        })
    }

    /// Has the asset server read this text in place of the disk's, until it is saved or reopened. All that is made from
    /// it loads again at once, and instances are brought up to date. They may hold the edits already.
    ///
    /// # Errors
    /// With the faults in the text, or those that it causes in other loaded files. They are not reported, and nothing
    /// changes.
    pub fn publish(&mut self, world: &mut World) -> Result<(), PrefabFileError> {
        let draft = Arc::<str>::from(self.text.as_str());
        Assets::redraft::<Prefab>(world, &self.file, Some(Arc::clone(&draft)), OnFault::Withdraw)?;
        self.draft = Some(draft);
        follow(world, &self.assets.take_replaced());
        Ok(())
    }

    /// Whether the text differs from what was read or last saved.
    pub fn is_modified(&self) -> bool {
        self.text != self.saved.1
    }

    /// Whether the file is gone, or its bytes are not those that were read or last saved. It reads the file.
    pub fn has_changed_on_disk(&self) -> bool {
        crate::file::read(&self.on_disk).ok().is_none_or(|bytes| bytes != self.saved.0)
    }

    /// Replaces the file in one step, in the encoding and with the line ends that it had, and ends the draft.
    /// Text that was not published reaches instances in the next frame.
    ///
    /// # Errors
    /// If the file is read-only or cannot be written. It is then as it was.
    pub fn save(&mut self, world: &mut World) -> Result<(), PrefabFileError> {
        let (bytes, path) = (self.bytes(), self.path());
        if self.on_disk.metadata().is_ok_and(|file| file.permissions().readonly()) {
            return Err(refusal(format_args!("{path} is read-only. Make it writable, and save again")));
        }
        disk::replace(&self.on_disk, &bytes).map_err(|error| refusal(format_args!("cannot save {path}: {error}")))?;
        world.assets().note_saved(&self.file, &self.text);
        (self.saved, self.draft) = ((bytes, self.text.clone()), None);
        Ok(())
    }

    /// Drops the draft, takes what the disk has, and brings instances up to date.
    ///
    /// # Errors
    /// If the file cannot be read, nothing changes. If it has faults, its text is taken and instances stay as they are.
    pub fn reopen(&mut self, world: &mut World) -> Result<(), PrefabFileError> {
        let (original, bytes) = Original::read(&self.file, &self.on_disk)?;
        (self.text, self.saved, self.draft) = (original.text(), (bytes, original.text()), None);
        self.original = original;
        let outcome = Assets::redraft::<Prefab>(world, &self.file, None, OnFault::Keep);
        follow(world, &self.assets.take_replaced());
        Ok(outcome?)
    }

    /// The text of a `partial` prefab that holds one component of a live entity, for a new file at `path`.
    ///
    /// # Errors
    /// If the entity lacks the component, or no file can hold its value.
    pub fn partial(world: &World, entity: Entity, of: StateType, path: &str) -> Result<String, PrefabFileError> {
        let name = name_in_files(&Catalogue::new(world.types()), of, Role::Component)?;
        let lacks = || refusal(format_args!("`{}` has no `{name}`", world.path(entity)));
        let (value, outline) = (world.value(entity, of).ok_or_else(lacks)?, Outline::around(world, entity));
        let (holder, value) = (outline.member(entity).unwrap_or_default(), outline.localised(&value));
        let value = world.assets().aside(world, &world.assets().locate(path).0, |cx| {
            new_value(&mut Writer::new(&mut Scope { cx, outline: &outline, holder }), of, &value)
        })?;
        let entries = [(Part::plain("partial"), Part::plain("true")), (Part::text(&name), value)];
        Syntax::new(Part::map(entries).tall(true))
            .finish()
            .map_err(|cause| refusal(format_args!("`{name}` cannot be written: {cause}")))
    }
}

impl Drop for PrefabFile {
    fn drop(&mut self) {
        self.draft.iter().for_each(|draft| self.assets.abandon(&self.file, draft));
    }
}

impl fmt::Debug for PrefabFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PrefabFile").field("path", &self.path()).field("modified", &self.is_modified()).finish()
    }
}
