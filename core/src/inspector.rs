//! Editing live components and resources as a designer does, with undo.

use crate::reflect::{DataError, Field, Kind, Shape, StateType, Value, read_field};
use crate::{Component, Entity, Resource, World};

/// What is inspected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// An entity's own component.
    Component(Entity, StateType),
    /// A resource.
    Resource(StateType),
}

impl Subject {
    /// An entity's `T`.
    pub fn component<T: Component>(entity: Entity) -> Self {
        Self::Component(entity, StateType::of_component::<T>())
    }

    /// The world's `R`.
    pub fn resource<R: Resource>() -> Self {
        Self::Resource(StateType::of_resource::<R>())
    }

    /// What it holds, unless it is gone.
    pub fn value(self, world: &World) -> Option<Value> {
        stored(world, self).ok()
    }

    /// Its type.
    pub fn state_type(self) -> StateType {
        let (Self::Component(_, of) | Self::Resource(of)) = self;
        of
    }
}

/// A field as an inspector shows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Property {
    /// Its name, tooltip, type and limit.
    pub field: &'static Field,
    /// What its getter gives, or else what is stored.
    pub value: Value,
    /// Whether it can be changed now.
    pub editable: bool,
}

/// The fields that one edit or press changed.
struct Edit {
    subject: Subject,
    before: Value,
    after: Value,
}

/// Reads through getters, writes through setters, heeds annotations and keeps a history. It draws nothing.
#[derive(Default)]
pub struct Inspector {
    playing: bool,
    done: Vec<Edit>,
    undone: Vec<Edit>,
}

brief_debug!(Inspector { playing });

fn gone(subject: Subject) -> DataError {
    DataError::new(format_args!("the `{}` is gone", subject.state_type()))
}

fn stored(world: &World, subject: Subject) -> Result<Value, DataError> {
    Value::reflect(world.reflect(subject).ok_or_else(|| gone(subject))?)
}

/// The field or item that `step` names in a value, and its shape.
fn step_into(shape: &Shape, value: &Value, step: &str) -> Result<(Option<&'static Field>, &'static Shape), DataError> {
    let fields = match (shape.kind, value) {
        (Kind::Option(inner), _) => return step_into(inner(), value, step),
        (Kind::List(item) | Kind::Array(item, _), _) => return Ok((None, item())),
        (Kind::Struct(fields), _) => fields,
        (Kind::Enum(all), Value::Variant(name, _)) => {
            all.iter().find(|one| one.name == name).map_or(&[][..], |v| v.fields)
        }
        _ => &[],
    };
    let listed = || fields.iter().filter(|field| field.is_listed());
    let unknown = || crate::reflect::unknown("property", step, listed().map(|field| field.name));
    let field = listed().find(|field| field.name == step).ok_or_else(unknown)?;
    Ok((Some(field), (field.shape)()))
}

impl Inspector {
    /// Says whether the game is playing, which decides what is locked and which buttons work. At first it is not.
    pub fn set_playing(&mut self, playing: bool) {
        self.playing = playing;
    }

    fn may_edit(&self, field: &Field) -> Result<(), DataError> {
        match field {
            Field { read_only: true, .. } => Err(DataError::new("it is read-only").within(field.name)),
            Field { locked: true, .. } if self.playing => {
                Err(DataError::new("it is locked while the game plays").within(field.name))
            }
            _ => Ok(()),
        }
    }

    /// The public fields and properties of a struct, in the order they are declared. An enum has none:
    /// read it with [`World::value`], and edit it with an empty path.
    pub fn properties(&self, world: &World, subject: Subject) -> Result<Vec<Property>, DataError> {
        let (owner, stored) = (world.reflect(subject).ok_or_else(|| gone(subject))?, stored(world, subject)?);
        let Kind::Struct(fields) = owner.shape().kind else { return Ok(Vec::new()) };
        let property = |field| {
            Ok(Property { field, value: read_field(owner, &stored, field)?, editable: self.may_edit(field).is_ok() })
        };
        fields.iter().filter(|field| field.is_listed()).map(property).collect()
    }

    /// Sets the value at a path of fields and list indices. A range clamps it, and other limits refuse it.
    ///
    /// # Errors
    /// With the reason, if an annotation or a setter refuses. Nothing has changed then.
    pub fn edit(
        &mut self,
        world: &mut World,
        subject: Subject,
        path: &[&str],
        mut value: Value,
    ) -> Result<(), DataError> {
        let before = stored(world, subject)?;
        let mut after = before.clone();
        for Property { field, value, .. } in self.properties(world, subject)? {
            if path.first() == Some(&field.name) {
                after.fields_mut().map(|fields| fields.insert(field.name.to_owned(), value));
            }
        }
        let (mut shape, mut here) = (subject.state_type().shape(), &mut after);
        for step in path {
            let (field, inner) = step_into(shape, here, step)?;
            if let Some(field) = field {
                self.may_edit(field)?;
                field.limit.clamp(&mut value);
            }
            let missing = || DataError::new("there is no such item").within(step);
            (shape, here) = (inner, here.get_mut(step).ok_or_else(missing)?);
        }
        if let (Kind::Struct(_), []) = (shape.kind, path) {
            return Err(DataError::new("name the property to edit"));
        }
        self.heed_inside(shape, Some(here), &mut value)?;
        *here = value;
        if let (Value::Struct(fields), Some(edited)) = (&mut after, path.first()) {
            fields.retain(|name, _| name == edited);
        }
        world.patch_subject(subject, &after)?;
        self.remember(world, subject, before)
    }

    /// Applies the annotations of the fields inside a value that is set whole. A list's items may have moved,
    /// so they are not compared with the `old` ones.
    fn heed_inside(&self, shape: &Shape, old: Option<&Value>, new: &mut Value) -> Result<(), DataError> {
        let (fields, old) = match (shape.kind, &mut *new) {
            (Kind::Option(inner), _) => return self.heed_inside(inner(), old, new),
            (Kind::List(item) | Kind::Array(item, _), Value::List(items)) => {
                return items.iter_mut().try_for_each(|new| self.heed_inside(item(), None, new));
            }
            (Kind::Struct(fields), _) => (fields, old),
            (Kind::Enum(all), Value::Variant(name, _)) => (
                all.iter().find(|one| one.name == name).map_or(&[][..], |variant| variant.fields),
                old.filter(|old| matches!(old, Value::Variant(same, _) if same == name)),
            ),
            _ => return Ok(()),
        };
        for field in fields {
            let (old, Some(new)) = (old.and_then(|old| old.get(field.name)), new.get_mut(field.name)) else { continue };
            if old == Some(new) {
                continue;
            }
            old.map_or(Ok(()), |_| self.may_edit(field))?;
            field.limit.clamp(new);
            self.heed_inside((field.shape)(), old, new).map_err(|error| error.within(field.name))?;
        }
        Ok(())
    }

    /// Calls the method behind a button, once.
    pub fn press(&mut self, world: &mut World, subject: Subject, label: &str) -> Result<(), DataError> {
        let buttons = subject.state_type().shape().buttons;
        let unknown = || crate::reflect::unknown("button", label, buttons.iter().map(|button| button.label));
        let button = buttons.iter().find(|button| button.label == label).ok_or_else(unknown)?;
        if button.while_playing && !self.playing {
            return Err(DataError::new(format_args!("\"{label}\" works only while the game plays")));
        }
        let before = stored(world, subject)?;
        (button.call)(world.reflect_mut(subject).ok_or_else(|| gone(subject))?);
        self.remember(world, subject, before)
    }

    fn remember(&mut self, world: &World, subject: Subject, mut before: Value) -> Result<(), DataError> {
        let mut after = stored(world, subject)?;
        if let (Value::Struct(before), Value::Struct(after)) = (&mut before, &mut after) {
            before.retain(|name, old| after.get(name) != Some(old));
            after.retain(|name, _| before.contains_key(name));
        }
        if before != after {
            self.done.push(Edit { subject, before, after });
            self.undone.clear();
        }
        Ok(())
    }

    /// Takes back the last edit, through the same setters, and says whether there was one.
    ///
    /// # Errors
    /// If its subject is gone or a setter refuses. The edit is forgotten, so that earlier ones can be undone.
    pub fn undo(&mut self, world: &mut World) -> Result<bool, DataError> {
        Self::replay(world, &mut self.done, &mut self.undone)
    }

    /// Makes the last undone edit again. See [`Self::undo`].
    pub fn redo(&mut self, world: &mut World) -> Result<bool, DataError> {
        Self::replay(world, &mut self.undone, &mut self.done)
    }

    /// Puts back fields that a subject once had, through its setters but whatever its annotations say. It is for a
    /// history of one's own, and is not remembered.
    #[doc(hidden)]
    pub fn put_back(world: &mut World, subject: Subject, earlier: &Value) -> Result<(), DataError> {
        world.reflect(subject).ok_or_else(|| gone(subject))?;
        world.revert_subject(subject, earlier)
    }

    fn replay(world: &mut World, from: &mut Vec<Edit>, to: &mut Vec<Edit>) -> Result<bool, DataError> {
        let Some(Edit { subject, before, after }) = from.pop() else { return Ok(false) };
        Self::put_back(world, subject, &before)?;
        to.push(Edit { subject, before: after, after: before });
        Ok(true)
    }
}
