//! A narrative-only save as bytes: a mark, the format's number, a hash of the rest, and one value.
//!
//! A value is a byte for its kind and then its parts. Numbers are little-endian, and lengths take four bytes.

use leveret_core::reflect::{Fields, Value};

use super::ConstellationError;
use super::word::hash;

const MARK: &[u8] = b"LeveretStory\n";
const FORMAT: u32 = 1;
const MOST_NESTING: usize = 128;

const NONE: u8 = 0;
const BOOL: u8 = 1;
const INT: u8 = 2;
const FLOAT: u8 = 3;
const TEXT: u8 = 4;
const LIST: u8 = 5;
const MAP: u8 = 6;
const STRUCT: u8 = 7;
const VARIANT: u8 = 8;

/// `None` if it holds an entity or a handle, or is too large or too deep.
pub(super) fn encode(value: &Value) -> Option<Vec<u8>> {
    let mut body = Writer(Vec::new());
    body.value(value, MOST_NESTING)?;
    Some([MARK, &FORMAT.to_le_bytes(), &hash(&body.0, false).to_le_bytes(), &body.0].concat())
}

pub(super) fn decode(bytes: &[u8]) -> Result<Value, ConstellationError> {
    let mut reader = Reader(bytes.strip_prefix(MARK).ok_or(ConstellationError::Damaged)?);
    match (reader.bytes().map(u32::from_le_bytes), reader.bytes().map(u64::from_le_bytes)) {
        (Some(format), _) if format > FORMAT => Err(ConstellationError::TooNew),
        (Some(FORMAT), Some(sum)) if sum == hash(reader.0, false) => {
            reader.value(MOST_NESTING).filter(|_| reader.0.is_empty()).ok_or(ConstellationError::Damaged)
        }
        _ => Err(ConstellationError::Damaged),
    }
}

struct Writer(Vec<u8>);

impl Writer {
    fn put(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend(bytes);
        self
    }

    fn length(&mut self, length: usize) -> Option<&mut Self> {
        Some(self.put(&u32::try_from(length).ok()?.to_le_bytes()))
    }

    fn text(&mut self, text: &str) -> Option<&mut Self> {
        Some(self.length(text.len())?.put(text.as_bytes()))
    }

    fn fields(&mut self, fields: &Fields, depth: usize) -> Option<&mut Self> {
        fields.iter().try_fold(self.length(fields.len())?, |out, (name, value)| out.text(name)?.value(value, depth))
    }

    fn value(&mut self, value: &Value, depth: usize) -> Option<&mut Self> {
        let depth = depth.checked_sub(1)?;
        match value {
            Value::None => Some(self.put(&[NONE])),
            &Value::Bool(truth) => Some(self.put(&[BOOL, truth.into()])),
            Value::Int(number) => Some(self.put(&[INT]).put(&number.to_le_bytes())),
            Value::Float(number) => Some(self.put(&[FLOAT]).put(&number.to_le_bytes())),
            Value::Text(text) => self.put(&[TEXT]).text(text),
            Value::List(items) => {
                items.iter().try_fold(self.put(&[LIST]).length(items.len())?, |out, item| out.value(item, depth))
            }
            Value::Map(entries) => {
                let mut parts = entries.iter().flat_map(|(key, value)| [key, value]);
                parts.try_fold(self.put(&[MAP]).length(entries.len())?, |out, part| out.value(part, depth))
            }
            Value::Struct(fields) => self.put(&[STRUCT]).fields(fields, depth),
            Value::Variant(name, fields) => self.put(&[VARIANT]).text(name)?.fields(fields, depth),
            _ => None,
        }
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn text(&mut self) -> Option<String> {
        let length = u32::from_le_bytes(self.bytes()?) as usize;
        Some(str::from_utf8(self.0.split_off(..length)?).ok()?.into())
    }

    fn many<T, All: FromIterator<T>>(&mut self, one: impl Fn(&mut Self) -> Option<T>) -> Option<All> {
        (0..u32::from_le_bytes(self.bytes()?)).map(|_| one(self)).collect()
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        let depth = depth.checked_sub(1)?;
        let field = |reader: &mut Self| Some((reader.text()?, reader.value(depth)?));
        Some(match self.bytes()? {
            [NONE] => Value::None,
            [BOOL] => Value::Bool(self.bytes()? != [0]),
            [INT] => Value::Int(i128::from_le_bytes(self.bytes()?)),
            [FLOAT] => Value::Float(f64::from_le_bytes(self.bytes()?)),
            [TEXT] => Value::Text(self.text()?),
            [LIST] => Value::List(self.many(|reader| reader.value(depth))?),
            [MAP] => Value::Map(self.many(|reader| Some((reader.value(depth)?, reader.value(depth)?)))?),
            [STRUCT] => Value::Struct(self.many(field)?),
            [VARIANT] => Value::Variant(self.text()?, self.many(field)?),
            _ => return None,
        })
    }
}
