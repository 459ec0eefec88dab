//! Shapes as data, so that a save can be read by a build whose types are different.

use std::any::TypeId;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Data, DataError, Field, Fields, Kind, Packed, Reader, Shape, Value};

/// A position in a schema.
pub(crate) type ShapeId = u32;

type Members = Vec<(String, ShapeId)>;

/// A [`Kind`]. The order of the variants is part of the save format.
#[derive(leveret_codegen::Data, Clone)]
enum Layout {
    Bool,
    Int { bits: u8, signed: bool },
    F32,
    F64,
    Char,
    Text,
    Entity,
    Option(ShapeId),
    List(ShapeId),
    Array(ShapeId, usize),
    Map(ShapeId, ShapeId),
    Struct(Members),
    Enum(Vec<(String, Members)>),
    Shared,
    Opaque,
}

/// It may come from a file, so nothing in it is taken on trust.
#[derive(leveret_codegen::Data, Clone, Default)]
pub(crate) struct Schema(Vec<Layout>);

impl Schema {
    pub fn add(&mut self, shape: &'static Shape, known: &mut FxHashMap<TypeId, ShapeId>) -> ShapeId {
        if let Some(&id) = known.get(&shape.id) {
            return id;
        }
        let id = self.0.len();
        self.0.push(Layout::Opaque);
        known.insert(shape.id, id as ShapeId);
        let mut add = |shape: &'static Shape| self.add(shape, known);
        let mut members = |fields: &[Field]| fields.iter().map(|f| (f.name.to_owned(), add((f.shape)()))).collect();
        self.0[id] = match shape.kind {
            Kind::Struct(fields) => Layout::Struct(members(fields)),
            Kind::Enum(all) => Layout::Enum(all.iter().map(|one| (one.name.to_owned(), members(one.fields))).collect()),
            Kind::Bool => Layout::Bool,
            Kind::Int { bits, signed } => Layout::Int { bits, signed },
            Kind::F32 => Layout::F32,
            Kind::F64 => Layout::F64,
            Kind::Char => Layout::Char,
            Kind::Text => Layout::Text,
            Kind::Entity => Layout::Entity,
            Kind::Option(inner) => Layout::Option(add(inner())),
            Kind::List(item) => Layout::List(add(item())),
            Kind::Array(item, length) => Layout::Array(add(item()), length),
            Kind::Map(key, value) => Layout::Map(add(key()), add(value())),
            Kind::Shared(_) => Layout::Shared,
            Kind::Opaque => Layout::Opaque,
        };
        id as ShapeId
    }

    /// Whether bytes of the one can be read as the other, with every name the same.
    pub fn matches(&self, id: ShapeId, shape: &'static Shape) -> bool {
        let mut current = Self::default();
        let (mut waiting, mut seen) = (vec![(id, current.add(shape, &mut FxHashMap::default()))], FxHashSet::default());
        while let Some(pair @ (old, new)) = waiting.pop() {
            if !seen.insert(pair) {
                continue;
            }
            let mut parts = |old: &ShapeId, new: &ShapeId| {
                waiting.push((*old, *new));
                true
            };
            let mut members = |old: &Members, new: &Members| {
                old.len() == new.len() && old.iter().zip(new).all(|(a, b)| a.0 == b.0 && parts(&a.1, &b.1))
            };
            let Some(old) = self.0.get(old as usize) else { return false };
            let same = match (old, &current.0[new as usize]) {
                (Layout::Struct(old), Layout::Struct(new)) => members(old, new),
                (Layout::Enum(old), Layout::Enum(new)) => {
                    old.len() == new.len() && old.iter().zip(new).all(|(a, b)| a.0 == b.0 && members(&a.1, &b.1))
                }
                (Layout::Option(old), Layout::Option(new)) | (Layout::List(old), Layout::List(new)) => parts(old, new),
                (Layout::Array(old, length), Layout::Array(new, same)) => length == same && parts(old, new),
                (Layout::Map(key, value), Layout::Map(k, v)) => parts(key, k) && parts(value, v),
                (Layout::Int { bits, signed }, Layout::Int { bits: b, signed: s }) => (bits, signed) == (b, s),
                (old, new) => std::mem::discriminant(old) == std::mem::discriminant(new),
            };
            if !same {
                return false;
            }
        }
        true
    }

    pub fn decoder<'a>(&'a self, packed: &'a Packed) -> Decoder<'a> {
        let budget = packed.bytes.len().saturating_mul(BUDGET_PER_BYTE).saturating_add(BUDGET_PER_VALUE);
        Decoder { schema: self, input: packed.reader(&()), depth: 0, budget }
    }
}

/// Room for the deepest data that can be written, at several structs and options a level.
pub(super) const MOST_DEPTH: u32 = 640;
/// Roughly in bytes of memory. Shapes that take no bytes could otherwise describe values without end.
const BUDGET_PER_BYTE: usize = 1024;
const BUDGET_PER_VALUE: usize = 1 << 16;
const COST_OF_A_PART: usize = 64;

/// Reads bytes as values.
pub(crate) struct Decoder<'a> {
    schema: &'a Schema,
    pub input: Reader<'a>,
    depth: u32,
    budget: usize,
}

impl Decoder<'_> {
    pub fn decode(&mut self, id: ShapeId) -> Result<Value, DataError> {
        // Each value of a long column may hold a few parts that take no bytes.
        self.budget = self.budget.saturating_add(8 * COST_OF_A_PART);
        self.part(id)
    }

    fn spend(&mut self, cost: usize) -> Result<(), DataError> {
        let left = self.budget.checked_sub(cost);
        self.budget = left.ok_or_else(|| DataError::new("a value has far more parts than it has bytes"))?;
        Ok(())
    }

    fn part(&mut self, id: ShapeId) -> Result<Value, DataError> {
        self.spend(COST_OF_A_PART)?;
        if self.depth == MOST_DEPTH {
            return Err(DataError::new("a value is nested too deeply"));
        }
        self.depth += 1;
        let value = match self.schema.0.get(id as usize) {
            Some(&Layout::Option(inner)) => self.option(inner),
            Some(&Layout::List(item)) => self.input.count().and_then(|count| self.list(item, count)),
            Some(&Layout::Array(item, count)) => self.list(item, count),
            Some(&Layout::Map(key, value)) => self.map(key, value),
            Some(Layout::Struct(members)) => self.fields(members).map(Value::Struct),
            Some(Layout::Enum(variants)) => self.variant(variants),
            Some(leaf) => read_leaf(leaf, &mut self.input),
            None => Err(DataError::new("a shape is missing")),
        };
        self.depth -= 1;
        value
    }

    fn option(&mut self, inner: ShapeId) -> Result<Value, DataError> {
        match (bool::read_data(&mut self.input)?, self.schema.0.get(inner as usize)) {
            (false, _) => Ok(Value::None),
            (true, Some(Layout::Option(_))) => self.list(inner, 1),
            (true, _) => self.part(inner),
        }
    }

    fn list(&mut self, item: ShapeId, count: usize) -> Result<Value, DataError> {
        (0..count).map(|_| self.part(item)).collect::<Result<_, _>>().map(Value::List)
    }

    fn map(&mut self, key: ShapeId, value: ShapeId) -> Result<Value, DataError> {
        let entries = (0..self.input.count()?).map(|_| Ok((self.part(key)?, self.part(value)?)));
        entries.collect::<Result<_, _>>().map(Value::Map)
    }

    fn fields(&mut self, members: &Members) -> Result<Fields, DataError> {
        let mut fields = Fields::new();
        for (name, shape) in members {
            self.spend(name.len())?;
            fields.insert(name.clone(), self.part(*shape)?);
        }
        Ok(fields)
    }

    fn variant(&mut self, variants: &[(String, Members)]) -> Result<Value, DataError> {
        let Some((name, members)) = variants.get(self.input.count()?) else { return self.input.no_such_variant() };
        self.spend(name.len())?;
        Ok(Value::Variant(name.clone(), self.fields(members)?))
    }
}

fn read_leaf(layout: &Layout, input: &mut Reader<'_>) -> Result<Value, DataError> {
    Ok(match *layout {
        Layout::Bool => Value::Bool(Data::read_data(input)?),
        Layout::Int { bits: bits @ (8 | 16 | 32 | 64 | 128), signed } => {
            let (mut bytes, spare) = ([0; 16], 128 - u32::from(bits));
            bytes[..usize::from(bits / 8)].copy_from_slice(input.raw(usize::from(bits / 8))?);
            let number = i128::from_le_bytes(bytes);
            Value::Int(if signed { number << spare >> spare } else { number })
        }
        Layout::F32 => Value::Float(f32::read_data(input)?.into()),
        Layout::F64 => Value::Float(Data::read_data(input)?),
        Layout::Char => Value::Text(char::read_data(input)?.into()),
        Layout::Text => Value::Text(Data::read_data(input)?),
        Layout::Entity => Value::Entity(Data::read_data(input)?),
        Layout::Shared => Value::Shared(Data::read_data(input)?),
        _ => return Err(DataError::new("this type's fields cannot be seen")),
    })
}
