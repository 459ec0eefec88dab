//! Numbers, text, durations and entity handles as data.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::data::Probe;
use super::{Data, DataError, Form, Kind, Reader, Shape, Value, Writer};
use crate::Entity;

/// Which NaN an operation gives may differ between a loop's vector and scalar parts, so all are written alike.
macro_rules! numbers {
    ($($($number:ident)* => $kind:expr, |$value:ident| $plain:expr;)*) => {$($(
        impl Data for $number {
            const SHAPE: &'static Shape = &Shape::new::<Self>($kind).with_default(Probe::<Self>::write_default);

            #[inline]
            fn write_data(&self, out: &mut Writer) {
                let $value = *self;
                out.raw(&$plain.to_le_bytes());
            }

            #[inline]
            fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError> {
                input.array().map(Self::from_le_bytes)
            }

            #[inline]
            fn write_many(items: &[Self], out: &mut Writer) {
                out.bytes.extend(items.iter().flat_map(|&$value| $plain.to_le_bytes()));
            }

            fn read_many(count: usize, input: &mut Reader<'_>) -> Result<Vec<Self>, DataError> {
                let bytes = input.raw(count.saturating_mul(size_of::<Self>()))?;
                Ok(bytes.as_chunks().0.iter().map(|&bytes| Self::from_le_bytes(bytes)).collect())
            }
        }
    )*)*};
}
numbers! {
    u8 u16 u32 u64 u128 i8 i16 i32 i64 i128 => Kind::Int { bits: Self::BITS as u8, signed: Self::MIN != 0 }, |n| n;
    f32 => Kind::F32, |number| if number.is_nan() { Self::NAN } else { number };
    f64 => Kind::F64, |number| if number.is_nan() { Self::NAN } else { number };
}

/// Implements [`Data`] from a shape and two expressions.
macro_rules! leaves {
    ($($($type:ty),* => $shape:expr, |$value:ident, $out:ident| $write:expr, |$input:ident| $read:expr;)*) => {$($(
        impl Data for $type {
            const SHAPE: &'static Shape = &$shape;

            #[inline]
            fn write_data(&self, $out: &mut Writer) {
                let $value = self;
                $write;
            }

            #[inline]
            fn read_data($input: &mut Reader<'_>) -> Result<Self, DataError> {
                $read
            }
        }
    )*)*};
}
pub(super) use leaves;

const fn plain<T: Data + Default>(kind: Kind) -> Shape {
    Shape::new::<T>(kind).with_default(Probe::<T>::write_default)
}

leaves! {
    usize => plain::<Self>(u64::SHAPE.kind),
        |number, out| (*number as u64).write_data(out),
        |input| u64::read_data(input)?.try_into().map_err(DataError::new);
    isize => plain::<Self>(i64::SHAPE.kind),
        |number, out| (*number as i64).write_data(out),
        |input| i64::read_data(input)?.try_into().map_err(DataError::new);
    bool => plain::<Self>(Kind::Bool),
        |flag, out| u8::from(*flag).write_data(out),
        |input| Ok(u8::read_data(input)? != 0);
    char => plain::<Self>(Kind::Char),
        |character, out| u32::from(*character).write_data(out),
        |input| u32::read_data(input)?.try_into().map_err(DataError::new);
    String, Arc<str>, Box<str> => plain::<Self>(Kind::Text),
        |text, out| out.text(text),
        |input| input.text().map(Self::from);
    Cow<'static, str> => plain::<Self>(Kind::Text),
        |text, out| out.text(text),
        |input| Ok(input.text()?.to_owned().into());
    &'static str => plain::<Self>(Kind::Text),
        |text, out| out.text(text),
        |input| input.text().map(intern);
    PathBuf => plain::<Self>(Kind::Text),
        |path, out| {
            out.garbled_path |= path.to_str().is_none();
            out.text(&path.to_string_lossy());
        },
        |input| input.text().map(Self::from);
    Duration => Shape::stored_as::<Self, Span>().with_forms(SECONDS),
        |span, out| Span { seconds: span.as_secs(), nanoseconds: span.subsec_nanos() }.write_data(out),
        |input| Span::read_data(input)?.to_duration();
}

macro_rules! non_zero {
    ($($number:ty)*) => {leaves! {$(
        NonZero<$number> => Shape::stored_as::<Self, $number>().with_default(|out| {
                Self::MIN.write_data(out);
                true
            }),
            |number, out| number.get().write_data(out),
            |input| Self::new(Data::read_data(input)?).ok_or_else(|| DataError::new("it must not be zero"));
    )*}};
}
non_zero!(u8 u16 u32 u64 usize);

/// Each different text is kept for good, once.
fn intern(text: &str) -> &'static str {
    static TEXTS: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut texts = TEXTS.lock().unwrap_or_else(PoisonError::into_inner);
    texts.get(text).copied().unwrap_or_else(|| {
        let kept = text.to_owned().leak();
        texts.insert(kept);
        kept
    })
}

#[derive(leveret_codegen::Data)]
struct Span {
    seconds: u64,
    nanoseconds: u32,
}

impl Span {
    fn to_duration(&self) -> Result<Duration, DataError> {
        let whole = Duration::from_secs(self.seconds);
        whole.checked_add(Duration::from_nanos(self.nanoseconds.into())).ok_or_else(|| DataError::new("it is too long"))
    }
}

const SECONDS: &[Form] = &[Form::by::<f64>(|seconds| {
    let span = Duration::try_from_secs_f64(seconds.to()?);
    Ok(Value::of(&span.map_err(|_| DataError::new("a duration is a number of seconds, zero or more"))?))
})];

impl Data for Entity {
    const SHAPE: &'static Shape = &plain::<Self>(Kind::Entity);

    #[inline]
    fn write_data(&self, out: &mut Writer) {
        self.to_bits().write_data(out);
    }

    #[inline]
    fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError> {
        let entity = Self::from_bits(u64::read_data(input)?);
        if input.entities.is_empty() {
            return Ok(entity);
        }
        Ok(input.entities.get((entity.index as usize).wrapping_sub(1)).copied().unwrap_or_default())
    }

    #[inline]
    fn map_entities(&mut self, visit: &mut dyn FnMut(&mut Entity)) {
        visit(self);
    }
}
