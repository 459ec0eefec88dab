//! Reading and changing a live value in place, through its getters and setters.

use std::any::Any;
use std::fmt::Display;

use super::data::Reflect;
use super::error::unknown;
use super::{Data, DataError, Encoder, Field, Fields, Packed, Reader, Review, Shape, Value, Writer};

const OWN_SHAPE: &str = "a shape's functions are called on its own type";

pub fn call_getter<T: 'static, F: Data>(owner: &dyn Any, out: &mut Writer, getter: fn(&T) -> F) {
    getter(owner.downcast_ref().expect(OWN_SHAPE)).write_data(out);
}

pub fn call_setter<T: 'static, F: Data, E: Display>(
    owner: &mut dyn Any,
    input: &mut Reader<'_>,
    setter: fn(&mut T, F) -> Result<(), E>,
) -> Result<(), DataError> {
    setter(owner.downcast_mut().expect(OWN_SHAPE), F::read_data(input)?).map_err(DataError::new)
}

pub fn call_button<T: 'static>(owner: &mut dyn Any, method: fn(&mut T)) {
    method(owner.downcast_mut().expect(OWN_SHAPE));
}

pub fn call_review<T: 'static>(owner: &dyn Any, findings: &mut Review, review: fn(&T, &mut Review)) {
    review(owner.downcast_ref().expect(OWN_SHAPE), findings);
}

/// A field as its getter gives it. `stored` is the whole of `owner`.
pub(crate) fn read_field(owner: &dyn Reflect, stored: &Value, field: &Field) -> Result<Value, DataError> {
    match field.getter {
        Some(getter) => Value::written((field.shape)(), |out| getter(owner, out)),
        None => Ok(stored.get(field.name).cloned().unwrap_or_default()),
    }
}

/// Replaces every field but the skipped ones, and calls no setter.
pub(crate) fn overwrite(target: &mut dyn Reflect, input: &mut Reader<'_>) -> Result<(), DataError> {
    let Some(fields) = target.shape().own_fields() else { return target.replace(input) };
    (0..fields.len()).try_for_each(|position| overwrite(field_of(target, position), input))
}

fn field_of(owner: &mut dyn Reflect, position: usize) -> &mut dyn Reflect {
    owner.field(position).expect("a struct lends each field of its shape")
}

/// Sets the fields that `change` has, in the order they are declared. `whole` is the value as it should end up.
/// It is checked and has its shared values made, so only a setter can refuse.
pub(crate) fn patch(target: &mut dyn Reflect, change: &Value, whole: &Value) -> Result<(), DataError> {
    let pack = |shape: &'static Shape, value| Encoder::lenient(&()).pack(shape, value, None);
    let Some(fields) = target.shape().own_fields() else {
        return target.replace(&mut pack(target.shape(), whole)?.reader(&()));
    };
    let is_wrapper = matches!(fields, [Field { name: "0", .. }]);
    for (position, field) in fields.iter().enumerate() {
        let own = if let Value::Struct(changes) = change { changes.get(field.name) } else { None };
        let bare = (is_wrapper && *change != Value::Struct(Fields::new())).then_some(change);
        let Some(change) = own.or(bare) else { continue };
        let whole = whole.get(field.name).ok_or_else(|| unknown("field", field.name, []))?;
        let outcome = match field.setter {
            Some(setter) => setter(target, &mut pack((field.shape)(), whole)?.reader(&())),
            None => patch(field_of(target, position), change, whole),
        };
        outcome.map_err(|error| error.within(field.name))?;
    }
    Ok(())
}

/// Calls each setter once with its stored value, in the order they are declared, those of inner structs too.
/// A value that is refused is given to `refused`, and replaced by its default.
pub(crate) fn synchronise(target: &mut dyn Reflect, refused: &mut dyn FnMut(DataError)) {
    let shape = target.shape();
    for (position, field) in shape.own_fields().unwrap_or_default().iter().enumerate() {
        if field.read_only || !field.synchronised {
            continue;
        }
        let mut refused = |error: DataError| refused(error.within(field.name));
        let stored = field_of(target, position);
        if field.setter.is_none() && field.limit == super::Limit::None {
            synchronise(stored, &mut refused);
        } else if let Err(error) = Packed::of(|out| stored.write(out)).and_then(|own| set(target, position, &own)) {
            refused(error);
            let default = default_of(shape, position).and_then(|default| set(target, position, &default));
            default.unwrap_or_else(|error| refused(DataError::new(format_args!("its default fails too: {error}"))));
        }
    }
}

fn set(owner: &mut dyn Reflect, position: usize, value: &Packed) -> Result<(), DataError> {
    let field = &owner.shape().own_fields().expect("it has this field")[position];
    if field.limit != super::Limit::None {
        field.limit.check(&Value::unpack((field.shape)(), value)?)?;
    }
    match field.setter {
        Some(setter) => setter(owner, &mut value.reader(&())),
        None => overwrite(field_of(owner, position), &mut value.reader(&())),
    }
}

fn default_of(owner: &'static Shape, position: usize) -> Result<Packed, DataError> {
    let field = &owner.own_fields().expect("it has this field")[position];
    if let Some(write) = field.write_default {
        return Packed::of(write);
    }
    match owner.own_default().as_ref().and_then(|default| default.get(field.name)) {
        Some(value) => Encoder::lenient(&()).pack((field.shape)(), value, None),
        None => Encoder::lenient(&()).pack_default((field.shape)()),
    }
}
