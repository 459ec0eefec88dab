//! Making shapes in constants, as the derives and the built-in types do.

use std::any::{Any, TypeId, type_name};
use std::fmt::Display;

use super::data::{read_stored, shape_of};
use super::shape::{Check, Getter, Setter};
use super::{Button, Data, DataError, Field, Form, Kind, Lazy, Limit, Review, Shape, Value, Variant, Writer};

/// Defines a builder method for each field.
macro_rules! builders {
    ($($method:ident($field:ident: $type:ty) $(= $value:expr)?;)*) => {$(
        pub const fn $method(mut self, $field: $type) -> Self {
            $(let $field = $value;)?
            self.$field = $field;
            self
        }
    )*};
}

#[doc(hidden)]
impl Shape {
    pub const fn new<T: 'static>(kind: Kind) -> Self {
        let (id, full_name) = (TypeId::of::<T>(), type_name::<T>);
        Self {
            id,
            doc: "",
            was: &[],
            kind,
            forms: &[],
            buttons: &[],
            internal: false,
            family: None,
            review: None,
            full_name,
            write_default: |_| false,
            check: None,
            can_refuse: || false,
        }
    }

    /// For a type that is written as an `S`.
    pub const fn stored_as<T: Data, S: Data>() -> Self {
        let check: Check = |input| T::read_data(input).map(drop);
        Self {
            forms: S::SHAPE.forms,
            check: Some(check),
            can_refuse: S::SHAPE.can_refuse,
            ..Self::new::<T>(S::SHAPE.kind)
        }
    }

    /// For a type that is written as the one field here, whose shape is not a constant.
    pub(super) const fn wrapping<T: Data>(only: &'static [Field; 1]) -> Self {
        let check: Check = |input| T::read_data(input).map(drop);
        Self { check: Some(check), ..Self::new::<T>(Kind::Struct(only)) }
    }

    builders! {
        with_internal(internal: bool);
        with_review(review: fn(&dyn Any, &mut Review)) = Some(review);
        with_doc(doc: &'static str);
        with_was(was: &'static [&'static str]);
        with_forms(forms: &'static [Form]);
        with_buttons(buttons: &'static [Button]);
        with_default(write_default: fn(&mut Writer) -> bool);
        with_can_refuse(can_refuse: fn() -> bool);
    }
}

#[doc(hidden)]
impl Field {
    pub(super) const fn new<T: Data>(name: &'static str) -> Self {
        Self::shaped(name, shape_of::<T>)
    }

    pub const fn shaped(name: &'static str, shape: Lazy) -> Self {
        Self {
            name,
            doc: "",
            was: &[],
            shape,
            limit: Limit::None,
            hidden: false,
            read_only: false,
            locked: false,
            internal: false,
            flattened: false,
            private: false,
            synchronised: true,
            write_default: None,
            getter: None,
            setter: None,
        }
    }

    builders! {
        with_doc(doc: &'static str);
        with_was(was: &'static [&'static str]);
        with_limit(limit: Limit);
        with_hidden(hidden: bool);
        with_read_only(read_only: bool);
        with_locked(locked: bool);
        with_internal(internal: bool);
        with_flattened(flattened: bool);
        with_private(private: bool);
        with_synchronised(synchronised: bool);
        with_default(write_default: fn(&mut Writer)) = Some(write_default);
        with_getter(getter: Getter) = Some(getter);
        with_setter(setter: Setter) = Some(setter);
    }
}

#[doc(hidden)]
impl Variant {
    pub const fn new(name: &'static str, fields: &'static [Field]) -> Self {
        Self { name, doc: "", was: &[], fields, internal: false }
    }

    builders! {
        with_doc(doc: &'static str);
        with_was(was: &'static [&'static str]);
    }
}

#[doc(hidden)]
impl Form {
    pub const fn new<T: Data + TryFrom<F, Error: Display>, F: Data>() -> Self {
        Self::by::<F>(|value| {
            let packed = super::Encoder::strict(&()).pack(F::SHAPE, value, None)?;
            Ok(Value::of(&read_stored::<T, F>(&mut packed.reader(&()))?))
        })
    }

    pub(super) const fn by<F: Data>(convert: fn(&Value) -> Result<Value, DataError>) -> Self {
        Self { shape: shape_of::<F>, convert }
    }
}

#[doc(hidden)]
impl Button {
    pub const fn new(label: &'static str, while_playing: bool, call: fn(&mut dyn Any)) -> Self {
        Self { label, while_playing, call }
    }
}
