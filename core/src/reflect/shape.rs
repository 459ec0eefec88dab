//! What a type is made of. Shapes are constants, and name the shapes inside them by function so that
//! a type can contain itself.

use std::any::{Any, TypeId};
use std::fmt;

use super::{DataError, Limit, Packed, Reader, Review, Shared, Value, Writer};
use crate::component::NamedType;

/// The shape of a part.
pub type Lazy = fn() -> &'static Shape;

pub(super) type Check = fn(&mut Reader<'_>) -> Result<(), DataError>;
pub(super) type Getter = fn(&dyn Any, &mut Writer);
pub(super) type Setter = fn(&mut dyn Any, &mut Reader<'_>) -> Result<(), DataError>;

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
    pub(super) full_name: fn() -> &'static str,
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
    pub(super) convert: fn(&Value) -> Result<Value, DataError>,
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
