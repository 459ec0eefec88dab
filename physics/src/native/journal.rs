//! The calls into PhysX that this thread has made, for tests of their number and order.

use std::cell::RefCell;

use leveret_core::Entity;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Call {
    CreateBody(Entity),
    SetMass(Entity, f32),
    ReleaseBody(Entity),
    CreateJoint(Entity),
    ConfigureJoint(Entity),
    ReleaseJoint(Entity),
}

thread_local! {
    static CALLS: RefCell<Vec<Call>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn note(call: Call) {
    CALLS.with_borrow_mut(|calls| calls.push(call));
}

pub(crate) fn take() -> Vec<Call> {
    CALLS.take()
}
