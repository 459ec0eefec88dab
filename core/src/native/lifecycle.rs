//! Creating native objects in the order they need one another, and releasing them in reverse.

use std::error::Error;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::{Native, NativeError, Owner, Stage};
use crate::component::NamedType;
use crate::panic::catch;
use crate::reflect::synchronise;
use crate::storage::KindId;
use crate::{Component, ComponentSetup, Entity, World};

/// Each request waits on the stack for the next.
const LONGEST_CHAIN: usize = 256;

type Subject = (Entity, KindId);

/// What a save keeps of a native object. The order of the variants is part of the save format.
#[derive(leveret_codegen::Data, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// Ready or failed.
    Begun,
    Pending,
    Destroyed,
}

/// What can be done with the native objects of one component type.
pub(crate) trait NativeKind {
    fn initialise(&self, world: &mut World, entity: Entity) -> Result<(), NativeError>;
    fn is_pending(&self, world: &mut World, entity: Entity) -> bool;
    fn release(&self, world: &mut World, entity: Entity, owner: &Owner);
    /// With its serial number.
    fn standing(&self, world: &mut World, entity: Entity) -> Option<(Standing, u64)>;
    fn destroy(&self, world: &mut World, entity: Entity);
    /// Makes sure that overwriting the component is noticed.
    fn watch(&self, world: &mut World, entity: Entity);
}

#[derive(Default)]
struct Notices {
    /// Whether there are any, or anything is pending.
    any: AtomicBool,
    dropped: Mutex<Vec<Subject>>,
}

/// Says when it is dropped, on any thread.
pub(super) struct Watch(Weak<Notices>, Subject);

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some(notices) = self.0.upgrade() {
            notices.dropped.lock().unwrap_or_else(PoisonError::into_inner).push(self.1);
            notices.any.store(true, Relaxed);
        }
    }
}

#[derive(Default)]
pub(crate) struct Natives {
    notices: Arc<Notices>,
    /// In the order they were created.
    pending: std::collections::VecDeque<Subject>,
    /// Those that are initialising, outermost first.
    chain: Vec<(Entity, NamedType)>,
    /// In the order they became ready. Some may be gone.
    ready: Vec<(Subject, Owner)>,
    begun: u64,
    /// How many of the last that are pending were so in a save, and wait for the world to settle.
    held_back: usize,
}

impl Natives {
    #[inline]
    pub fn need_attention(&self) -> bool {
        self.notices.any.load(Relaxed)
    }

    pub fn expect(&mut self, entity: Entity, kind: KindId) {
        self.pending.push_back((entity, kind));
        self.notices.any.store(true, Relaxed);
    }

    fn note_ready(&mut self, subject: Subject, owner: Owner) {
        if self.ready.len() == self.ready.capacity() {
            self.ready.retain(|(_, owner)| owner.is_alive());
            self.ready.reserve(self.ready.len());
        }
        self.ready.push((subject, owner));
    }
}

/// What the function that creates a native object is given: its component, and the world.
pub struct Initialising<'w, T> {
    world: &'w mut World,
    entity: Entity,
    owner: Owner,
    component: PhantomData<fn() -> T>,
}

brief_debug!([T] Initialising<'_, T> { entity });

impl<T: Component> Initialising<'_, T> {
    /// The entity that has the component.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// The component, with its saved fields in place.
    ///
    /// # Panics
    /// If this call has removed it.
    pub fn component(&self) -> &T {
        self.world.get(self.entity).expect("the component was removed while it was initialising")
    }

    /// What ties a listener to the object. If the object is not created after all, its listeners go too.
    pub fn owner(&self) -> Owner {
        self.owner.clone()
    }
}

impl<T> Deref for Initialising<'_, T> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

impl<T> DerefMut for Initialising<'_, T> {
    fn deref_mut(&mut self) -> &mut World {
        self.world
    }
}

struct Maker<T, O, E> {
    kind: KindId,
    field: fn(&mut T) -> &mut Native<O>,
    create: fn(&mut Initialising<'_, T>) -> Result<O, E>,
}

impl<T: Component> ComponentSetup<'_, T> {
    /// For `#[data(native = create)]`.
    #[doc(hidden)]
    pub fn native<O: 'static, E: Into<Box<dyn Error>> + 'static>(
        &mut self,
        field: fn(&mut T) -> &mut Native<O>,
        create: fn(&mut Initialising<'_, T>) -> Result<O, E>,
    ) -> &mut Self {
        let kind = self.kind();
        self.own().native = Some(Rc::new(Maker { kind, field, create }));
        self.on_add(move |_, hook| hook.natives.expect(hook.context.entity(), kind))
    }
}

fn describe(world: &World, entity: Entity, component: NamedType) -> String {
    format!("`{component}` on `{}`", world.path(entity))
}

impl<T: Component, O, E: Into<Box<dyn Error>>> Maker<T, O, E> {
    fn native<'w>(&self, world: &'w mut World, entity: Entity) -> Option<&'w mut Native<O>> {
        world.get_unmarked(entity).map(self.field)
    }

    fn cycle(world: &World, entity: Entity) -> NativeError {
        let (this, chain) = ((entity, NamedType::of::<T>()), &world.natives.chain);
        let links = chain.iter().skip_while(|&&link| link != this).chain([&this]);
        NativeError::Cycle(links.map(|&(entity, component)| describe(world, entity, component)).collect())
    }

    fn create(&self, world: &mut World, entity: Entity) -> Result<(), NativeError> {
        let (name, life) = (NamedType::of::<T>(), Arc::new(()));
        let (owner, watch) = (Owner(Arc::downgrade(&life)), Arc::downgrade(&world.natives.notices));
        world.natives.begun += 1;
        let serial = world.natives.begun;
        let native = self.native(world, entity).expect("it is pending");
        native.serial = serial;
        (native.stage, native.watch) = (Stage::Initialising(life), Some(Watch(watch, (entity, self.kind))));

        world.natives.chain.push((entity, name));
        let mut context = Initialising { world, entity, owner: owner.clone(), component: PhantomData };
        let (created, panic) = match catch(|| (self.create)(&mut context).map_err(Into::into)) {
            Ok(created) => (created, None),
            Err(panic) => (Err(format!("it panicked: {}", panic.message()).into()), Some(panic)),
        };
        world.natives.chain.pop();

        let created = created.map_err(|error: Box<dyn Error>| match error.downcast_ref() {
            Some(cycle @ NativeError::Cycle(_)) => cycle.clone(),
            _ => NativeError::Failed { subject: describe(world, entity, name), cause: error.to_string() },
        });
        // The call had the world, so the component may be gone, or another.
        let outcome = match self.native(world, entity).zip(owner.0.upgrade()) {
            Some((native, life)) if native.owner().0.ptr_eq(&owner.0) => {
                let outcome = created.as_ref().map(drop).map_err(NativeError::clone);
                native.stage = created.map_or_else(|error| Stage::Failed(error.into()), |new| Stage::Ready(new, life));
                outcome
            }
            _ => return Err(NativeError::Destroyed(describe(world, entity, name))),
        };
        if let Some(panic) = panic {
            panic.resume();
        }
        outcome.inspect_err(|error| world.report(error))?;
        world.natives.note_ready((entity, self.kind), owner);

        let mut refusals = Vec::new();
        let component = world.get_unmarked::<T>(entity).expect("it is ready");
        if let Err(panic) = catch(|| synchronise(component, &mut |refusal| refusals.push(refusal))) {
            // An object that has only some of its values must not pass for ready.
            let cause = format!("a setter panicked: {}", panic.message());
            let error = NativeError::Failed { subject: describe(world, entity, name), cause };
            self.native(world, entity).expect("it is still there").stage = Stage::Failed(error.into());
            panic.resume();
        }
        for refusal in refusals {
            world.get_mut::<T>(entity);
            world.report(format!("{}: {refusal}. The default is used instead", describe(world, entity, name)));
        }
        Ok(())
    }
}

impl<T: Component, O, E: Into<Box<dyn Error>>> NativeKind for Maker<T, O, E> {
    fn initialise(&self, world: &mut World, entity: Entity) -> Result<(), NativeError> {
        let subject = |world: &World| describe(world, entity, NamedType::of::<T>());
        let is_too_long = world.natives.chain.len() == LONGEST_CHAIN;
        match self.native(world, entity).map(|native| &native.stage) {
            None => Err(NativeError::Absent(subject(world))),
            Some(Stage::Ready(..)) => Ok(()),
            Some(Stage::Failed(error)) => Err(*error.clone()),
            Some(Stage::Destroyed) => Err(NativeError::Destroyed(subject(world))),
            Some(Stage::Initialising(_)) => Err(Self::cycle(world, entity)),
            Some(Stage::Pending) if is_too_long => Err(NativeError::Failed {
                subject: subject(world),
                cause: format!("{LONGEST_CHAIN} objects already wait for one another. Create what is needed first"),
            }),
            Some(Stage::Pending) => self.create(world, entity),
        }
    }

    fn is_pending(&self, world: &mut World, entity: Entity) -> bool {
        self.native(world, entity).is_some_and(|native| matches!(native.stage, Stage::Pending))
    }

    fn release(&self, world: &mut World, entity: Entity, owner: &Owner) {
        if let Some(native) = self.native(world, entity).filter(|native| native.owner().0.ptr_eq(&owner.0)) {
            native.destroy();
        }
    }

    fn standing(&self, world: &mut World, entity: Entity) -> Option<(Standing, u64)> {
        self.native(world, entity).map(|native| match native.stage {
            Stage::Pending => (Standing::Pending, 0),
            Stage::Destroyed => (Standing::Destroyed, 0),
            _ => (Standing::Begun, native.serial),
        })
    }

    fn destroy(&self, world: &mut World, entity: Entity) {
        self.native(world, entity).into_iter().for_each(Native::destroy);
        self.watch(world, entity);
    }

    fn watch(&self, world: &mut World, entity: Entity) {
        let (notices, subject) = (Arc::downgrade(&world.natives.notices), (entity, self.kind));
        let is_its_own = |watch: &Watch| watch.1 == subject && watch.0.ptr_eq(&notices);
        if let Some(native) = self.native(world, entity).filter(|native| !native.watch.as_ref().is_some_and(is_its_own))
        {
            native.watch = Some(Watch(notices, subject));
        }
    }
}

impl World {
    fn native_kind(&self, kind: KindId) -> Option<Rc<dyn NativeKind>> {
        self.storage.kinds.get(kind as usize)?.native.clone()
    }

    /// A component with its native object ready, which is created and synchronised now if it is pending.
    /// A component that has no native object is always ready.
    ///
    /// # Errors
    /// If it is absent, failed or destroyed, or is itself waiting for the caller. A failure is not tried again.
    pub fn initialise<T: Component>(&mut self, entity: Entity) -> Result<&T, NativeError> {
        if let Some(native) = self.storage.kind_of::<T>().and_then(|kind| self.native_kind(kind)) {
            native.initialise(self, entity)?;
        }
        self.get(entity).ok_or_else(|| NativeError::Absent(describe(self, entity, NamedType::of::<T>())))
    }

    /// Finds the components that were overwritten, and says whether any is pending.
    pub(crate) fn gather_pending_natives(&mut self) -> bool {
        self.natives.notices.any.store(false, Relaxed);
        let notices = Arc::clone(&self.natives.notices);
        let mut dropped = notices.dropped.lock().unwrap_or_else(PoisonError::into_inner);
        dropped.retain(|&(entity, kind)| self.native_kind(kind).is_some_and(|native| native.is_pending(self, entity)));
        dropped.sort_unstable_by_key(|&(entity, kind)| (entity, self.storage.state_type(kind).shape().full_name()));
        dropped.drain(..).for_each(|(entity, kind)| self.natives.expect(entity, kind));
        // Should one of them panic, the rest still need attention.
        notices.any.fetch_or(!self.natives.pending.is_empty(), Relaxed);
        !self.natives.pending.is_empty()
    }

    /// Those that creating these adds wait for the next call. After a panic, so do the rest.
    pub(crate) fn initialise_pending_natives(&mut self) {
        for _ in std::mem::take(&mut self.natives.held_back)..self.natives.pending.len() {
            let Some((entity, kind)) = self.natives.pending.pop_front() else { break };
            match self.native_kind(kind) {
                // A failure was reported, and the component keeps it.
                Some(native) if native.is_pending(self, entity) => _ = native.initialise(self, entity),
                Some(native) => native.watch(self, entity),
                None => {}
            }
        }
    }

    /// Every component that owns an object, in the order they began to be created or are going to.
    pub(crate) fn native_standings(&mut self) -> Vec<(Subject, Standing)> {
        let (storage, mut subjects) = (&self.storage, Vec::new());
        for table in &storage.tables[1..] {
            for &kind in table.by_name.iter().filter(|&&kind| storage.kinds[kind as usize].native.is_some()) {
                subjects.extend(table.entities.iter().map(|&entity| (entity, kind)));
            }
        }
        // Reversed, so that the first place of each stands.
        let queue = self.natives.pending.iter().enumerate().rev();
        let queue: rustc_hash::FxHashMap<_, _> = queue.map(|(place, &subject)| (subject, place)).collect();
        let keyed = |subject @ (entity, kind)| {
            let (standing, serial) = self.native_kind(kind)?.standing(self, entity)?;
            let place = queue.get(&subject).filter(|_| standing == Standing::Pending);
            Some(((standing, serial, place.copied().unwrap_or(usize::MAX), entity), subject))
        };
        let mut all: Vec<_> = subjects.into_iter().filter_map(keyed).collect();
        all.sort_by_key(|&(key, _)| key);
        all.into_iter().map(|((standing, ..), subject)| (subject, standing)).collect()
    }

    /// Takes up what [`Self::native_standings`] gave, in a world whose objects are all pending.
    pub(crate) fn resume_natives(&mut self, saved: impl Iterator<Item = (Subject, Standing)>) {
        let mut later = Vec::new();
        for ((entity, kind), standing) in saved {
            match standing {
                Standing::Begun => self.natives.expect(entity, kind),
                Standing::Pending => later.push((entity, kind)),
                Standing::Destroyed => {
                    self.native_kind(kind).into_iter().for_each(|native| native.destroy(self, entity))
                }
            }
        }
        self.natives.held_back = later.len();
        later.into_iter().for_each(|(entity, kind)| self.natives.expect(entity, kind));
    }

    /// Releases every native object, the last to become ready first.
    pub(crate) fn release_natives(&mut self) {
        for ((entity, kind), owner) in std::mem::take(&mut self.natives).ready.into_iter().rev() {
            if let Some(native) = self.native_kind(kind).filter(|_| owner.is_alive()) {
                // One destructor's panic must not upset the order of the rest.
                _ = catch(|| native.release(self, entity, &owner));
            }
        }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        self.release_natives();
    }
}
