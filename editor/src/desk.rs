//! The game as panels and tools see it.

use leveret_core::reflect::{Inspector, StateType, Subject, Value};
use leveret_core::{Entity, Game, World};

use crate::commands::Command;
use crate::edits::{Act, Edits, Mode};
use crate::selection::Selection;
use crate::{Refusal, Tab};

/// What lasts from frame to frame and belongs to no one panel.
#[derive(Default)]
pub(crate) struct Shared {
    pub edits: Edits,
    pub selection: Selection,
    /// For the status bar, until the next edit.
    pub refusal: Option<(Option<Subject>, Refusal)>,
    /// Panels to bring to the front.
    pub revealed: Vec<Tab>,
    /// For the view to look at. It takes this.
    pub to_frame: Option<Entity>,
    /// For the tree to ask a name for.
    pub to_rename: Option<Entity>,
    /// A file to load in place of the scenes.
    pub to_open: Option<String>,
    pub commands: Vec<Command>,
}

/// A game being edited. What is changed through it can be undone, and is written to the scene's file on saving.
///
/// Edits show at once. All that are made before [`Desk::commit`] are one step of the history, and the editor commits
/// in each frame in which no mouse button is down, so a drag is one step. A refusal is also shown in the status bar.
#[doc(hidden)]
pub struct Desk<'a> {
    pub(crate) game: &'a mut Game,
    pub(crate) shared: &'a mut Shared,
}

leveret_core::brief_debug!(Desk<'_>);

impl Desk<'_> {
    /// The world.
    pub fn world(&self) -> &World {
        self.game.world()
    }

    /// Whether the game is stopped, playing or paused.
    pub fn mode(&self) -> Mode {
        self.shared.edits.mode()
    }

    /// The entity that was selected last.
    pub fn selected(&self) -> Option<Entity> {
        self.shared.selection.all().last().copied().filter(|&entity| self.world().contains(entity))
    }

    /// Selects these, and no others.
    pub fn select(&mut self, entities: impl IntoIterator<Item = Entity>) {
        self.shared.selection.set(entities);
    }

    /// Brings a panel to the front.
    pub fn reveal(&mut self, tab: Tab) {
        self.shared.revealed.push(tab);
    }

    /// For reading properties.
    pub(crate) fn inspector(&self) -> Inspector {
        let mut inspector = Inspector::default();
        inspector.set_playing(self.mode() != Mode::Stopped);
        inspector
    }

    /// Why the last edit of this subject was refused, at once or when it was committed.
    pub(crate) fn refusal(&self, subject: Subject) -> Option<&Refusal> {
        self.shared.refusal.as_ref().filter(|(about, _)| *about == Some(subject)).map(|(_, refusal)| refusal)
    }

    pub(crate) fn attempt<T>(
        &mut self,
        about: Option<Subject>,
        edit: impl FnOnce(&mut Edits, &mut World) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let outcome = edit(&mut self.shared.edits, self.game.world_mut());
        self.shared.refusal = outcome.as_ref().err().map(|refusal| (about, refusal.clone()));
        outcome
    }

    fn change(
        &mut self,
        subject: Subject,
        change: impl FnOnce(&mut World) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.attempt(Some(subject), |edits, world| edits.change(world, subject, change))
    }

    /// Sets the value at a path of fields and list indices, as [`Inspector::edit`] does.
    pub fn set(&mut self, subject: Subject, path: &[&str], value: Value) -> Result<(), Refusal> {
        let mut inspector = self.inspector();
        self.change(subject, |world| Ok(inspector.edit(world, subject, path, value)?))
    }

    /// Sets the fields that `value` has, hidden ones too, as [`World::patch`] does. What is missing is added.
    pub fn patch(&mut self, subject: Subject, value: &Value) -> Result<(), Refusal> {
        self.change(subject, |world| crate::edits::patch(world, subject, value))
    }

    /// Calls the method behind a button.
    pub fn press(&mut self, subject: Subject, label: &str) -> Result<(), Refusal> {
        let mut inspector = self.inspector();
        self.change(subject, |world| Ok(inspector.press(world, subject, label)?))
    }

    /// Takes a component from an entity.
    pub fn remove(&mut self, entity: Entity, of: StateType) -> Result<(), Refusal> {
        self.change(Subject::Component(entity, of), |world| match world.requires(entity, of) {
            true => Err(Refusal::new(format_args!("another component requires `{of}`. Remove that one first"))),
            false => Ok(world.remove_type(entity, of).map(drop)?),
        })
    }

    /// Changes what no file holds, such as a flag. Stopping forgets what was done so while playing.
    pub(crate) fn act(&mut self, label: &str, act: Act) -> Result<(), Refusal> {
        self.attempt(None, |edits, world| edits.act(world, label, &act))
    }

    /// Ends a step of the history. What a scene's file could not hold is taken back, with the reason.
    pub fn commit(&mut self) -> Result<(), Refusal> {
        self.shared.edits.commit(self.game.world_mut()).map_err(|(about, refusal)| {
            self.shared.refusal = Some((about, refusal.clone()));
            refusal
        })
    }

    /// Takes back the last step, and says whether there was one.
    pub fn undo(&mut self) -> Result<bool, Refusal> {
        self.commit()?;
        self.attempt(None, Edits::undo)
    }

    /// Makes the last undone step again, and says whether there was one.
    pub fn redo(&mut self) -> Result<bool, Refusal> {
        self.commit()?;
        self.attempt(None, Edits::redo)
    }

    /// Writes each scene that has been edited. It refuses if one of their files has changed on disk meanwhile.
    pub fn save(&mut self) -> Result<(), Refusal> {
        self.commit()?;
        self.attempt(None, |edits, world| match edits.files.changed_on_disk().first() {
            Some(file) => Err(Refusal::new(format_args!("{file} has changed on disk"))),
            None => edits.save(world),
        })
    }

    /// Whether a scene has edits that its file lacks.
    pub fn has_unsaved_work(&self) -> bool {
        self.shared.edits.files.unsaved().next().is_some()
    }

    /// Renames an entity.
    pub fn rename(&mut self, entity: Entity, name: &str) -> Result<(), Refusal> {
        self.attempt(None, |edits, world| edits.rename(world, entity, name))
    }

    /// Enables or disables an entity.
    pub fn set_enabled(&mut self, entity: Entity, enabled: bool) -> Result<(), Refusal> {
        self.attempt(None, |edits, world| edits.set_enabled(world, entity, enabled))
    }

    /// Makes an entity with a transform, as the last child of `parent` or else of the scene. A number makes its name unique.
    pub fn create(&mut self, parent: Option<Entity>, name: &str) -> Result<Entity, Refusal> {
        self.attempt(None, |edits, world| edits.create(world, parent, name))
    }

    /// As [`Self::create`], from a prefab or model at a path from the asset folder.
    pub fn place(&mut self, parent: Option<Entity>, prefab: &str) -> Result<Entity, Refusal> {
        self.attempt(None, |edits, world| edits.place(world, parent, prefab))
    }

    /// Copies an entity and all below it, beside itself.
    pub fn duplicate(&mut self, entity: Entity) -> Result<Entity, Refusal> {
        self.attempt(None, |edits, world| edits.duplicate(world, entity))
    }

    /// Deletes an entity and all below it.
    pub fn delete(&mut self, entity: Entity) -> Result<(), Refusal> {
        self.attempt(None, |edits, world| edits.delete(world, entity))
    }

    /// Moves an entity under `parent`, before one of its children or last. It stays where it is in the world.
    pub fn reparent(&mut self, entity: Entity, parent: Option<Entity>, before: Option<Entity>) -> Result<(), Refusal> {
        self.attempt(None, |edits, world| edits.reparent(world, entity, parent, before))
    }
}

/// A prefab's path from the asset folder, as it is dragged to the tree or the view.
pub(crate) struct DraggedPrefab(pub String);

/// Entities as they are dragged from the tree.
pub(crate) struct DraggedEntities(pub Vec<Entity>);
