//! Reading and changing the world by [`StateType`] and [`Value`], for files and tools.
#![allow(unsafe_code, reason = "lends type-erased values out of columns")]

use super::World;
use super::tree::Disabled;
use crate::mail::{Address, Due, Postmark, Scope};
use crate::reflect::generated::Reflect;
use crate::reflect::{DataError, Encoder, Role, StateType, Subject, Types, Value, Values, patch};
use crate::storage::KindId;
use crate::{Entity, WorldError};

impl World {
    /// The types that files and saves can name.
    pub fn types(&self) -> Types {
        let components = self.storage.kinds.iter().filter_map(|kind| Some(kind.component?.of));
        let resources = self.resources.state().into_iter().map(|(of, _)| of);
        Types::with(components.chain(resources).chain(self.registered.iter().copied()))
    }

    /// Lets files and saves name a generic type that no system or entity has used yet. Others need no registering.
    pub fn register(&mut self, of: StateType) {
        if !self.registered.contains(&of) {
            self.registered.push(of);
        }
    }

    /// An entity's components, in the order of their names with modules.
    pub fn component_types(&self, entity: Entity) -> impl Iterator<Item = StateType> {
        let kinds = self.storage.slots.locate(entity).map(|at| &self.storage.tables[at.table as usize].by_name);
        let types = kinds.into_iter().flatten().map(|&kind| self.storage.state_type(kind));
        types.filter(|&of| of != StateType::of_component::<Disabled>())
    }

    fn kind_for(&self, of: StateType) -> Option<KindId> {
        self.storage.find_kind(of.0.id).filter(|_| of.role() == Role::Component)
    }

    pub(crate) fn reflect(&self, subject: Subject) -> Option<&dyn Reflect> {
        match subject {
            Subject::Resource(of) => self.resources.reflect(of),
            Subject::Component(entity, of) => {
                let value = self.storage.address(self.kind_for(of)?, self.storage.slots.locate(entity)?)?;
                // SAFETY: a live value of this type. Systems write only while the scheduler has the world.
                Some(unsafe { &*(of.0.reflect)(value) })
            }
        }
    }

    /// A component counts as changed.
    pub(crate) fn reflect_mut(&mut self, subject: Subject) -> Option<&mut dyn Reflect> {
        match subject {
            Subject::Resource(of) => self.resources.reflect_mut(of),
            Subject::Component(entity, of) => {
                let (kind, at) = (self.kind_for(of)?, self.storage.slots.locate(entity)?);
                self.storage.mark(kind, at);
                // SAFETY: a live value of this type, borrowed with the world.
                self.storage.address(kind, at).map(|value| unsafe { &mut *(of.0.reflect)(value) })
            }
        }
    }

    /// An entity's own component.
    pub fn value(&self, entity: Entity, of: StateType) -> Option<Value> {
        Value::reflect(self.reflect(Subject::Component(entity, of))?).ok()
    }

    /// A resource.
    pub fn resource_value(&self, of: StateType) -> Option<Value> {
        Value::reflect(self.resources.reflect(of)?).ok()
    }

    /// Sets the fields that `change` has, in place and through their setters. Lists and maps are replaced whole.
    /// An entity that lacks the component gains it, with defaults for the other fields.
    ///
    /// # Errors
    /// If a value does not fit or is outside its limit, nothing changes. If a setter refuses,
    /// the fields declared before it stay set.
    pub fn patch(&mut self, entity: Entity, of: StateType, change: &Value) -> Result<(), DataError> {
        of.expect(Role::Component)?;
        self.locate(entity).map_err(DataError::new)?;
        self.patch_subject(Subject::Component(entity, of), change)
    }

    /// As [`Self::patch`], for a resource.
    pub fn patch_resource(&mut self, of: StateType, change: &Value) -> Result<(), DataError> {
        of.expect(Role::Resource)?;
        self.patch_subject(Subject::Resource(of), change)
    }

    pub(crate) fn patch_subject(&mut self, subject: Subject, change: &Value) -> Result<(), DataError> {
        let of = subject.state_type();
        let Some(current) = self.reflect(subject).map(Value::reflect).transpose()? else {
            let built = of.build(change, self)?;
            return match subject {
                Subject::Component(entity, _) => {
                    self.insert_erased(entity, Values::one(of, built)).map_err(DataError::new)
                }
                Subject::Resource(_) => {
                    self.resources.insert_erased(of, built);
                    Ok(())
                }
            };
        };
        let whole = Value::unpack(of.shape(), &Encoder::strict(self).pack(of.shape(), change, Some(&current))?)?;
        patch(self.reflect_mut(subject).expect("it was just read"), change, &whole)
    }

    /// Puts back fields that it had, which may have been outside their limits.
    pub(crate) fn revert_subject(&mut self, subject: Subject, earlier: &Value) -> Result<(), DataError> {
        let shape = subject.state_type().shape();
        let current = self.reflect(subject).map(Value::reflect).transpose()?;
        let whole = Value::unpack(shape, &Encoder::lenient(self).pack(shape, earlier, current.as_ref())?)?;
        self.reflect_mut(subject).map_or(Ok(()), |target| patch(target, earlier, &whole))
    }

    /// As [`Self::remove`].
    pub fn remove_type(&mut self, entity: Entity, of: StateType) -> Result<bool, WorldError> {
        if of.role() == Role::Component { self.remove_by_id(entity, of.0.id) } else { Ok(false) }
    }

    /// Whether another of an entity's components requires this one.
    #[doc(hidden)]
    pub fn requires(&self, entity: Entity, of: StateType) -> bool {
        self.component_types(entity).any(|other| self.brings(other, of))
    }

    /// Whether another of an entity's components owns this one, which is then worked out and not authored.
    #[doc(hidden)]
    pub fn owns(&self, entity: Entity, of: StateType) -> bool {
        let owned = |owner| self.kind_for(owner).map_or(&[][..], |kind| &self.storage.kinds[kind as usize].owns);
        self.kind_for(of).is_some_and(|kind| self.component_types(entity).any(|owner| owned(owner).contains(&kind)))
    }

    pub(super) fn brings(&self, bringer: StateType, brought: StateType) -> bool {
        let requires = self.kind_for(bringer).map_or(&[][..], |kind| &self.storage.kinds[kind as usize].requires);
        requires.iter().any(|requirement| Some(requirement.kind) == self.kind_for(brought))
    }

    /// As [`Self::remove_resource`], and says whether the world had it.
    pub fn remove_resource_type(&mut self, of: StateType) -> bool {
        of.role() == Role::Resource && self.resources.remove_erased(of).is_some()
    }

    /// Sends an event, with defaults for the fields that are left out, that an entity gets before its next update.
    /// While the entity is disabled, the event waits.
    #[doc(hidden)]
    pub fn send_value_when_enabled(&mut self, entity: Entity, of: StateType, event: &Value) -> Result<(), DataError> {
        of.expect(Role::Event)?;
        of.build(event, self).map(|event| self.greet(entity, of, event))
    }

    pub(super) fn greet(&mut self, target: Entity, of: StateType, event: Box<dyn Reflect>) {
        let address = Address { target, sender: Entity::NONE };
        (of.0.post)(self, Postmark { address, scope: Scope::ITSELF, due: Due::WhenEnabled }, event);
        self.must_settle |= self.is_enabled(target);
    }
}
