//! Widgets for a value of any type, made from its shape.
//!
//! A value is shown as rows, with names on the left and widgets on the right. What is open, typed or half made lives in
//! egui's memory under the form's id, so callers keep nothing.

mod choice;
mod collections;
mod colour;
mod curve;
mod custom;
mod draft;
mod entity;
mod files;
mod handle;
mod layers;
mod number;
mod parts;
mod path;
mod picker;
mod rotation;
mod row;
mod typing;
mod walk;
mod widget;

use egui::{Id, Ui};
use leveret_core::reflect::{Shape, Value};

pub use self::custom::GameEditors;
pub(crate) use self::custom::Registered;
pub(crate) use self::draft::{Draft, Verdict};
pub(crate) use self::files::has_extension;
pub(crate) use self::number::brief;
pub(crate) use self::path::{Path, Step};
pub(crate) use self::picker::{Choice, matches, pick};
pub(crate) use self::row::{fault, icon_button, paint_text, plain, readable};
pub(crate) use self::typing::{finish_typing, has_typed_text, text_field};
pub(crate) use self::walk::{Form, forget};
use crate::Desk;

/// Shows the rows of a whole value, as wide as `ui` has room for (240 or more reads well). For a node, give
/// `node.of().shape()` and `node.fields()`. Each value on the screen needs its own `id`.
///
/// When the user changes it, this returns the new value, whole and within its limits, with its handles made. It changes
/// nothing in the game. If the caller's own edit is then refused, it can give the reason to [`refuse`].
pub(crate) fn edit(ui: &mut Ui, desk: &mut Desk, id: Id, shape: &'static Shape, value: &Value) -> Option<Value> {
    let mut edited = value.clone();
    let refusal = ui.data(|data| data.get_temp::<String>(id));
    let outcome = Form::new(desk, id).refusal(refusal).show(ui, shape, &mut edited);
    if let Some(entity) = outcome.jump {
        desk.select([entity]);
    }
    if outcome.changes.is_empty() {
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    shape.complete(&edited, desk.world()).inspect_err(|error| refuse(ui, id, error)).ok()
}

/// Shows a reason beneath the field that was last changed in [`edit`], until the next change.
pub(crate) fn refuse(ui: &Ui, id: Id, reason: impl ToString) {
    ui.data_mut(|data| data.insert_temp(id, reason.to_string()));
}

/// As [`edit`], for a value that cannot be changed.
pub(crate) fn view(ui: &mut Ui, desk: &mut Desk, id: Id, shape: &'static Shape, mut value: Value) {
    if let Some(entity) = Form::new(desk, id).read_only().show(ui, shape, &mut value).jump {
        desk.select([entity]);
    }
}
