//! What a type is made of. Shapes are constants, and name the shapes inside them by function so that
//! a type can contain itself.

use std::any::{Any, TypeId, type_name};
use std::fmt::{self, Display};

use super::data::{read_stored, shape_of};
use super::{Data, DataError, Limit, Packed, Reader, Review, Shared, Value, Writer};
use crate::component::NamedType;

/// The shape of a part.
pub type Lazy = fn() -> &'static Shape;

pub(super) type Check = fn(&mut Reader<'_>) -> Result<(), DataError>;
type Getter = fn(&dyn Any, &mut Writer);
type Setter = fn(&mut dyn Any, &mut Reader<'_>) -> Result<(), DataError>;

/// A description of a type.
#[derive(Clone, Copy)]
pub struct Shape {
    /// The type's identity.
    pub id: TypeId,
    /// Its doc comment.
    pub doc: &'static str,
    /// Names that it had in earlier saves.
    pub was: &'static [&'static str],
    /// What it holds.
    pub kind: Kind,
    /// Other ways that a file may write it.
    pub forms: &'static [Form],
    /// Methods that an inspector offers.
    pub buttons: &'static [Button],
    /// Saves hold it, but files cannot name it.
    pub internal: bool,
    /// For the enum that stands for the types of a [`OneOf`](super::OneOf), what one is called. It has no default.
    pub family: Option<&'static str>,
    pub(super) review: Option<fn(&dyn Any, &mut Review)>,
    full_name: fn() -> &'static str,
    /// Returns false, having written nothing, if the type has no `Default`.
    pub(super) write_default: fn(&mut Writer) -> bool,
    /// Present if the type is stored as another, whose kind it has but whose fields it cannot lend.
    pub(super) check: Option<Check>,
    /// Whether a game's conversion may refuse what was written.
    pub(super) can_refuse: fn() -> bool,
}

/// What a type holds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// True or false.
    Bool,
    /// A whole number.
    Int {
        /// 8 to 128.
        bits: u8,
        /// Whether it can be negative.
        signed: bool,
    },
    /// An `f32`.
    F32,
    /// An `f64`.
    F64,
    /// One character.
    Char,
    /// A string or a path.
    Text,
    /// An entity's handle.
    Entity,
    /// A value or none.
    Option(Lazy),
    /// Any number of values.
    List(Lazy),
    /// Exactly so many.
    Array(Lazy, usize),
    /// Keys and values.
    Map(Lazy, Lazy),
    /// Fields. Those of a tuple are named `0`, `1` and so on.
    Struct(&'static [Field]),
    /// One of several variants.
    Enum(&'static [Variant]),
    /// A value that many hold, such as an asset.
    Shared(Sharing),
    /// Nothing that files or tools can see.
    Opaque,
}

/// A field of a struct or variant. Skipped fields are not listed.
#[derive(Clone, Copy)]
pub struct Field {
    /// Its name.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Names that it had in earlier saves.
    pub was: &'static [&'static str],
    /// Its type.
    pub shape: Lazy,
    /// The values that files and inspectors may give it.
    pub limit: Limit,
    /// Inspectors leave it out.
    pub hidden: bool,
    /// Inspectors show it and do not change it.
    pub read_only: bool,
    /// Inspectors do not change it while the game plays.
    pub locked: bool,
    /// Saves hold it, but files and inspectors leave it out.
    pub internal: bool,
    /// It holds an enum, whose variant a file writes as a key beside the other fields.
    pub flattened: bool,
    /// It is less visible than its type, and is no property.
    pub(crate) private: bool,
    pub(super) synchronised: bool,
    pub(super) write_default: Option<fn(&mut Writer)>,
    pub(super) getter: Option<Getter>,
    pub(super) setter: Option<Setter>,
}

brief_debug!(Field { name });

/// A variant of an enum.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Variant {
    /// Its name.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Names that it had in earlier saves.
    pub was: &'static [&'static str],
    /// Its fields.
    pub fields: &'static [Field],
    /// Files cannot name it.
    pub internal: bool,
}

brief_debug!(Variant { name, fields });

/// Another way to write a type, such as `[1, 2, 3]` for a vector.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Form {
    /// What is written.
    pub shape: Lazy,
    convert: fn(&Value) -> Result<Value, DataError>,
}

brief_debug!(Form);

/// How a shared value is written where it first appears.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Sharing {
    /// Its [`Share::Content`](super::Share::Content).
    pub content: Lazy,
    pub(super) make: fn(&mut Reader<'_>) -> Result<Shared, DataError>,
}

brief_debug!(Sharing);

/// A method that an inspector shows as a button.
#[derive(Clone, Copy)]
pub struct Button {
    /// The text on it.
    pub label: &'static str,
    /// It works only while the game plays.
    pub while_playing: bool,
    pub(crate) call: fn(&mut dyn Any),
}

brief_debug!(Button { label, while_playing });

impl Shape {
    /// The type's name without module paths.
    pub fn name(&self) -> String {
        self.named().to_string()
    }

    /// The type's name with them.
    #[doc(hidden)]
    pub fn full_name(&self) -> &'static str {
        (self.full_name)()
    }

    pub(crate) fn named(&self) -> NamedType {
        NamedType { id: self.id, full_name: self.full_name() }
    }

    /// What a file gets that gives the type no fields, unless one of them has no default.
    pub fn default_value(&'static self) -> Option<Value> {
        let packed = super::Encoder::strict(&()).pack_default(self).ok()?;
        Value::unpack(self, &packed).ok()
    }

    /// A whole value from one that leaves fields to their defaults. Shared values are made from their content with `context`.
    #[doc(hidden)]
    pub fn complete(&'static self, value: &Value, context: &dyn Any) -> Result<Value, DataError> {
        Value::unpack(self, &super::Encoder::strict(context).pack(self, value, None)?)
    }

    /// The result of `Default`, if the type has it.
    pub(super) fn own_default(&'static self) -> Option<Value> {
        let mut exists = false;
        let packed = Packed::of(|out| exists = (self.write_default)(out)).ok()?;
        Value::unpack(self, exists.then_some(&packed)?).ok()
    }

    /// Whether a game's conversion, anywhere inside, may refuse what was written.
    pub(crate) fn may_not_read_back(&'static self) -> bool {
        let (mut waiting, mut seen) = (vec![self], rustc_hash::FxHashSet::default());
        while let Some(shape) = waiting.pop() {
            let of_field = |field: &Field| (field.shape)();
            match shape.kind {
                _ if (shape.can_refuse)() => return true,
                _ if !seen.insert(shape.id) => {}
                Kind::Option(inner) | Kind::List(inner) | Kind::Array(inner, _) => waiting.push(inner()),
                Kind::Map(key, value) => waiting.extend([key(), value()]),
                Kind::Struct(fields) => waiting.extend(fields.iter().map(of_field)),
                Kind::Enum(all) => waiting.extend(all.iter().flat_map(|one| one.fields).map(of_field)),
                _ => {}
            }
        }
        false
    }

    /// The fields that can be reached in place.
    pub(crate) fn own_fields(&self) -> Option<&'static [Field]> {
        if let (Kind::Struct(fields), None) = (self.kind, self.check) { Some(fields) } else { None }
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.named(), f)
    }
}

impl Field {
    /// Whether an inspector lists it.
    pub fn is_listed(&self) -> bool {
        !self.hidden && !self.internal && !self.private
    }
}

impl Form {
    /// Turns a value of this form into a whole value of the type.
    pub fn convert(&self, value: &Value) -> Result<Value, DataError> {
        (self.convert)(value)
    }
}

impl Sharing {
    /// Makes the shared value from its content, with `context` for [`Share::make`](super::Share::make).
    pub fn make(&self, content: &Value, context: &dyn Any) -> Result<Shared, DataError> {
        (self.make)(&mut super::Encoder::strict(context).pack((self.content)(), content, None)?.reader(context))
    }
}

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
