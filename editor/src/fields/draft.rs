//! New values. One that has no default is filled in through a small form before it is added.

use egui::{Frame, Id, RichText, Ui};
use leveret_core::World;
use leveret_core::reflect::{DataError, Field, Fields, Kind, Limit, Shape, Value};

use super::path::{Place, Step};
use super::row::{fault, set_open};
use super::walk::Form;
use super::widget::{Widget, fields_of, is_namesakes};
use crate::{Desk, look};

/// A type that must contain itself has no smallest value.
const DEEPEST_BLANK: usize = 8;

/// A value that is being filled in. It has only the fields that may need to be given.
#[derive(Clone)]
pub(crate) struct Draft {
    shape: &'static Shape,
    value: Value,
    key: Option<(&'static Shape, Value)>,
    pub refusal: Option<String>,
}

pub(crate) enum Verdict {
    Undecided,
    Cancelled,
    /// A whole value, and its key if it has one.
    Made(Value, Value),
}

/// What a new value is for.
#[derive(Clone)]
pub(super) enum Goal {
    Replace,
    Append,
    /// An entry of a map, in place of the one with this key.
    Enter(Option<Value>),
}

/// A draft beneath a row, and the steps from the whole value to where it goes.
#[derive(Clone)]
struct Pending(Draft, Vec<Step>, Goal);

fn holes(fields: &[Field], depth: usize) -> Fields {
    let needed = fields.iter().filter(|field| (field.shape)().default_value().is_none());
    needed.map(|field| (field.name.to_owned(), blank((field.shape)(), depth + 1))).collect()
}

fn blank(shape: &'static Shape, depth: usize) -> Value {
    shape.default_value().unwrap_or_else(|| match shape.kind {
        _ if depth > DEEPEST_BLANK => Value::None,
        Kind::Struct(fields) => Value::Struct(holes(fields, depth)),
        Kind::Enum([first, ..]) if shape.family.is_none() => {
            Value::Variant(first.name.into(), holes(first.fields, depth))
        }
        Kind::Array(item, length) => Value::List(vec![blank(item(), depth + 1); length]),
        Kind::List(_) => Value::List(Vec::new()),
        Kind::Text | Kind::Char => Value::Text(String::new()),
        Kind::Int { .. } | Kind::F32 | Kind::F64 => Value::Int(0),
        _ => Value::None,
    })
}

/// With each number that the limit refuses changed to one that it allows.
pub(super) fn within(limit: Limit, mut value: Value) -> Value {
    value.walk_mut(&mut |part| {
        if let Some(number) = part.as_f64().filter(|_| limit.check(part).is_err()) {
            *part = Value::Float(if let Limit::Range(min, max) = limit { number.max(min).min(max) } else { 1.0 });
        }
    });
    value
}

/// A value that is ready to use, or else one for the user to finish.
pub(super) fn fresh(world: &World, shape: &'static Shape, start: Option<Value>, limit: Limit) -> Result<Value, Value> {
    if let Widget::Wrapper(field) = Widget::of(shape)
        && let (Kind::List(item), true) = ((field.shape)().kind, is_namesakes((field.shape)()))
    {
        return Ok(Value::Struct([("0".to_owned(), Value::List(vec![blank(item(), 0)]))].into()));
    }
    let whole = start.as_ref().map_or_else(|| shape.default_value(), |start| shape.complete(start, world).ok());
    match (whole.map(|whole| within(limit, whole)), start) {
        (Some(whole), _) if shape.complete(&whole, world).is_ok() => Ok(whole),
        (Some(whole), _) => Err(whole),
        (None, Some(mut start)) => {
            let holes = holes(fields_of(shape, &start), 0);
            if let Some(fields) = start.fields_mut() {
                *fields = holes.into_iter().chain(std::mem::take(fields)).collect();
            }
            Err(start)
        }
        (None, None) => Err(blank(shape, 0)),
    }
}

fn finish(world: &World, shape: &'static Shape, value: &Value) -> Result<Value, DataError> {
    // A hole that is left open may have a default of its own.
    let (mut given, fields) = (value.clone(), fields_of(shape, value));
    for field in fields.iter().filter(|field| !matches!((field.shape)().kind, Kind::Option(_)) && field.name != "0") {
        if value.get(field.name) == Some(&Value::None) {
            given.fields_mut().map(|given| given.remove(field.name));
        }
    }
    shape.complete(&given, world).map_err(|error| match error.is_absence() {
        true => DataError::new("choose what it is to be"),
        false => error,
    })
}

impl Draft {
    pub fn new(shape: &'static Shape) -> Self {
        Self::of(shape, blank(shape, 0))
    }

    pub fn of(shape: &'static Shape, value: Value) -> Self {
        Self { shape, value, key: None, refusal: None }
    }

    pub(super) fn with_key(self, shape: &'static Shape, key: Value) -> Self {
        Self { key: Some((shape, key)), ..self }
    }

    /// Has it show beneath the row of `at`.
    pub(super) fn open(self, ui: &Ui, at: &Place, goal: Goal) {
        ui.data_mut(|data| data.insert_temp(at.row, Pending(self, at.path.0.clone(), goal)));
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &Desk, id: Id, title: &str) -> Verdict {
        self.show_in(ui, Form::new(desk, id), title, "Add")
    }

    fn show_in(&mut self, ui: &mut Ui, mut form: Form, title: &str, verb: &str) -> Verdict {
        form.is_draft = true;
        let at = Place::root(form.id).named("New");
        let frame = Frame::new().stroke((1.0, look::ACCENT.gamma_multiply(0.6))).corner_radius(4).inner_margin(6);
        let shown = frame.show(ui, |ui| {
            ui.label(RichText::new(title).color(look::ACCENT));
            if let Some((shape, key)) = &mut self.key {
                let label = if matches!(shape.kind, Kind::Text) { "Name" } else { "Key" };
                form.row(ui, &at.step(Step::Field("")).on_row(label), (label, ""), shape, key);
            }
            form.contents(ui, &at, self.shape, &mut self.value);
            self.refusal.iter().for_each(|reason| fault(ui, reason));
            ui.horizontal(|ui| (ui.button(verb).clicked(), ui.button("Cancel").clicked())).inner
        });
        match shown.inner {
            (true, _) => {
                let key = self.key.as_ref().map_or(Ok(Value::None), |(shape, key)| finish(form.world, shape, key));
                let made = key.and_then(|key| Ok(Verdict::Made(finish(form.world, self.shape, &self.value)?, key)));
                made.map_err(|error| self.refusal = Some(error.to_string())).unwrap_or(Verdict::Undecided)
            }
            (_, true) => Verdict::Cancelled,
            _ => Verdict::Undecided,
        }
    }
}

fn deliver(target: &mut Value, goal: &Goal, made: Value, key: Value) -> Result<(), &'static str> {
    match (goal, target) {
        (Goal::Append, Value::List(items)) => items.push(made),
        (Goal::Enter(old), Value::Map(entries)) => {
            if old.as_ref() != Some(&key) && entries.iter().any(|entry| entry.0 == key) {
                return Err("there is an entry with this key already");
            }
            entries.retain(|entry| Some(&entry.0) != old.as_ref());
            entries.push((key, made));
        }
        (Goal::Replace, target) => *target = made,
        _ => return Err("what it was for is gone"),
    }
    Ok(())
}

impl Form<'_> {
    /// Uses what [`fresh`] gave, or has the user finish it first.
    pub(super) fn make(
        &mut self,
        ui: &Ui,
        at: &Place,
        target: &mut Value,
        (shape, made): (&'static Shape, Result<Value, Value>),
        goal: Goal,
    ) {
        match made {
            Err(unfinished) if !self.is_draft => Draft::of(shape, unfinished).open(ui, at, goal),
            Ok(made) | Err(made) => {
                if deliver(target, &goal, made, Value::None).is_ok() {
                    self.changed(ui, at);
                }
            }
        }
    }

    /// Shows the draft that belongs beneath this row, if there is one.
    pub(super) fn pending(&mut self, ui: &mut Ui, at: &Place, label: &str, value: &mut Value) {
        let Some(Pending(mut draft, steps, goal)) = ui.data(|data| data.get_temp(at.row)) else { return };
        let (title, verb) = match goal {
            Goal::Replace => (format!("New {}", label.to_lowercase()), "Apply"),
            Goal::Enter(Some(_)) => (format!("Rename in {label}"), "Apply"),
            Goal::Append | Goal::Enter(None) => (format!("Add to {label}"), "Add"),
        };
        let is_over = match draft.show_in(ui, self.within(at.row.with("draft")), &title, verb) {
            Verdict::Undecided => !at.is_editable(),
            Verdict::Cancelled => true,
            Verdict::Made(made, key) => {
                let target = steps.iter().skip(at.path.0.len()).try_fold(value, |value, step| step.get_mut(value));
                let outcome = target.map_or(Err("what it was for is gone"), |it| deliver(it, &goal, made, key));
                draft.refusal = outcome.err().map(str::to_owned);
                if outcome.is_ok() {
                    set_open(ui, at, true);
                    self.changed(ui, &Place { path: super::Path(steps.clone()), ..at.clone() });
                }
                outcome.is_ok()
            }
        };
        ui.data_mut(|data| match is_over {
            true => data.remove::<Pending>(at.row),
            false => _ = data.insert_temp(at.row, Pending(draft, steps, goal)),
        });
    }
}

/// Closes the drafts beneath all rows.
pub(super) fn forget_drafts(context: &egui::Context) {
    context.data_mut(|data| data.remove_by_type::<Pending>());
}
