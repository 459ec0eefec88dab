//! Callbacks that an engine keeps for the objects in it.

use std::cell::RefCell;
use std::rc::Rc;

use super::Owner;
use crate::World;

/// Names a listener, to remove it by. Dropping this does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ListenerId(u64);

type Callback<E> = Rc<RefCell<dyn FnMut(&mut World, &E)>>;

struct Listener<P, E> {
    id: ListenerId,
    phase: P,
    owner: Option<Owner>,
    /// `None` once it is removed.
    callback: Option<Callback<E>>,
}

impl<P, E> Listener<P, E> {
    fn is_alive(&self) -> bool {
        self.callback.is_some() && self.owner.as_ref().is_none_or(Owner::is_alive)
    }
}

struct List<P, E> {
    /// In the order of their ids.
    all: Vec<Listener<P, E>>,
    next: u64,
    /// Those from this one on were added during the step.
    first_new: ListenerId,
}

/// The listeners of a simulation that steps in phases `P` and tells them an `E`. Clones share one list.
///
/// It owns each listener until that is removed or its [`Owner`] is destroyed, both of which take effect at once.
pub struct Listeners<P, E = ()>(Rc<RefCell<List<P, E>>>);

brief_debug!([P, E] Listeners<P, E>);

impl<P, E> Default for Listeners<P, E> {
    fn default() -> Self {
        Self(Rc::new(RefCell::new(List { all: Vec::new(), next: 0, first_new: ListenerId(0) })))
    }
}

impl<P, E> Clone for Listeners<P, E> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<P: PartialEq, E> Listeners<P, E> {
    /// Adds a listener, which starts with the next step.
    pub fn add(&self, phase: P, owner: Option<Owner>, listener: impl FnMut(&mut World, &E) + 'static) -> ListenerId {
        let mut list = self.0.borrow_mut();
        let id = ListenerId(list.next);
        list.next += 1;
        list.all.push(Listener { id, phase, owner, callback: Some(Rc::new(RefCell::new(listener))) });
        id
    }

    /// Removes a listener, and says whether it was there.
    pub fn remove(&self, id: ListenerId) -> bool {
        let mut list = self.0.borrow_mut();
        let Ok(position) = list.all.binary_search_by_key(&id, |listener| listener.id) else { return false };
        let (was_alive, _dropped_last) = (list.all[position].is_alive(), list.all[position].callback.take());
        drop(list);
        was_alive
    }

    /// How many listeners there are.
    pub fn len(&self) -> usize {
        self.0.borrow().all.iter().filter(|listener| listener.is_alive()).count()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Starts a step, in which all that were added so far take part.
    pub fn begin_step(&self) {
        let mut list = self.0.borrow_mut();
        list.first_new = ListenerId(list.next);
        // What they captured may use this list as it is dropped.
        let _dropped_last: Vec<_> = list.all.extract_if(.., |listener| !listener.is_alive()).collect();
        drop(list);
    }

    /// Calls the listeners of a phase, in the order they were added.
    pub fn call(&self, phase: P, world: &mut World, event: &E) {
        let mut from = ListenerId(0);
        while let Some((id, callback)) = self.next(&phase, from) {
            from = ListenerId(id.0 + 1);
            // It is running already only if it started this call itself.
            if let Ok(mut callback) = callback.try_borrow_mut() {
                callback(world, event);
            }
        }
    }

    fn next(&self, phase: &P, from: ListenerId) -> Option<(ListenerId, Callback<E>)> {
        let list = self.0.borrow();
        let rest = &list.all[list.all.partition_point(|listener| listener.id < from)..];
        let mut started = rest.iter().take_while(|listener| listener.id < list.first_new);
        let listener = started.find(|listener| listener.phase == *phase && listener.is_alive())?;
        Some((listener.id, listener.callback.clone()?))
    }
}
