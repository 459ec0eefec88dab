//! Keeping a hook's failure to itself.

use std::any::Any;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use leveret_core::{Entity, LogLevel, World};

/// What a hook of a node, stack or state returns. An error, like a panic, stalls only that one.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Runs a hook, and turns its panic into an error.
#[inline(always)]
pub(crate) fn contain<T>(hook: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(hook)).unwrap_or_else(|payload| Err(describe(&*payload).into()))
}

#[cold]
fn describe(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<&str>().copied().or_else(|| payload.downcast_ref::<String>().map(String::as_str));
    format!("it panicked: {}", text.unwrap_or("(no message)"))
}

/// The same error may come for ever, and so may new ones.
pub(crate) fn keep_error<E: PartialEq>(kept: &mut Vec<E>, error: E) {
    const MOST_KEPT: usize = 32;
    if !kept.contains(&error) {
        kept.drain(..kept.len().saturating_sub(MOST_KEPT - 1));
        kept.push(error);
    }
}

/// `owner` is what `entity` has, such as "microscene".
pub(crate) fn log_error(world: &mut World, owner: &str, entity: Entity, error: impl Display) {
    let path = world.path(entity);
    world.log(LogLevel::Error, format_args!("the {owner} of `{path}`: {error}"));
}
