//! Turning a [`Value`] into the bytes of a type: checking it, and filling in what it leaves out.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::error::unknown;
use super::schema::MOST_DEPTH;
use super::{Data, DataError, Field, Fields, Kind, Packed, Reader, Shape, Sharing, Value, Variant, Writer};

/// What to write.
#[derive(Clone, Copy, Default)]
struct Source<'v> {
    given: Option<&'v Value>,
    /// Supplies the fields that `given` lacks, ahead of any default.
    beneath: Option<&'v Value>,
}

/// By type and variant.
type Defaults = FxHashMap<(TypeId, &'static str), Rc<Fields>>;

pub(crate) struct Encoder<'a> {
    context: &'a dyn Any,
    /// For saves: old names are known, limits are not applied, and fields that are gone are dropped.
    lenient: bool,
    /// The fields that were dropped, as `Type.field`.
    pub dropped: BTreeSet<String>,
    defaults: Defaults,
    depth: u32,
}

impl<'a> Encoder<'a> {
    pub fn strict(context: &'a dyn Any) -> Self {
        Self { context, lenient: false, dropped: BTreeSet::new(), defaults: FxHashMap::default(), depth: 0 }
    }

    pub fn lenient(context: &'a dyn Any) -> Self {
        Self { lenient: true, ..Self::strict(context) }
    }

    pub fn pack(&mut self, shape: &'static Shape, value: &Value, beneath: Option<&Value>) -> Result<Packed, DataError> {
        let mut out = Writer::default();
        self.encode(shape, Source { given: Some(value), beneath }, &mut out)?;
        out.finish()
    }

    pub fn pack_default(&mut self, shape: &'static Shape) -> Result<Packed, DataError> {
        let mut out = Writer::default();
        self.append(shape, None, &mut out)?;
        out.finish()
    }

    /// Writes the default for `None`.
    pub fn append(&mut self, shape: &'static Shape, given: Option<&Value>, out: &mut Writer) -> Result<(), DataError> {
        self.encode(shape, Source { given, beneath: None }, out)
    }

    fn encode(&mut self, shape: &'static Shape, source: Source<'_>, out: &mut Writer) -> Result<(), DataError> {
        let source = if source.given.is_some() { source } else { Source { given: source.beneath, beneath: None } };
        let has_fields = shape.own_fields().is_some();
        if source.given.is_none() && !has_fields && (shape.write_default)(out) {
            return Ok(());
        }
        if self.depth == MOST_DEPTH {
            return Err(DataError::new("a value is nested too deeply"));
        }
        let start = out.bytes.len();
        self.depth += 1;
        let outcome = self.by_kind(shape, source, out);
        self.depth -= 1;
        match shape.check.filter(|_| outcome.is_ok() && !self.lenient) {
            Some(check) => check(&mut Reader::new(&out.bytes[start..], &out.shared, self.context)),
            None => outcome,
        }
    }

    fn by_kind(&mut self, shape: &'static Shape, source: Source<'_>, out: &mut Writer) -> Result<(), DataError> {
        match (shape.kind, source.given) {
            (Kind::Struct(fields), _) => self.structure(shape, fields, source, out),
            (Kind::Enum(variants), _) => self.variant(shape, variants, source, out),
            (Kind::Option(_), None | Some(Value::None)) | (Kind::List(_) | Kind::Map(..), None) => {
                out.count(0);
                Ok(())
            }
            (Kind::Option(inner), Some(value)) => {
                true.write_data(out);
                let given = if let Kind::Option(_) = inner().kind { value.get("0") } else { None }.or(Some(value));
                self.encode(inner(), Source { given, ..source }, out)
            }
            (Kind::List(item), Some(Value::List(items))) => {
                out.count(items.len());
                self.items(item(), items.iter().map(Some), out)
            }
            (Kind::Array(item, length), None) => self.items(item(), std::iter::repeat_n(None, length), out),
            (Kind::Array(item, length), Some(Value::List(items))) if items.len() == length => {
                self.items(item(), items.iter().map(Some), out)
            }
            (Kind::Map(key, value), Some(Value::Map(entries))) => {
                out.count(entries.len());
                entries.iter().enumerate().try_for_each(|(position, entry)| {
                    let written = self.append(key(), Some(&entry.0), out);
                    written.and_then(|()| self.append(value(), Some(&entry.1), out)).map_err(|error| match &entry.0 {
                        Value::Text(key) => error.within(key),
                        _ => error.within(position),
                    })
                })
            }
            (Kind::Shared(sharing), Some(value)) => self.shared(sharing, value, out),
            (kind, given) => write_leaf(kind, given, out).ok_or_else(|| mismatch(shape, given)),
        }
    }

    fn items<'v>(
        &mut self,
        shape: &'static Shape,
        items: impl Iterator<Item = Option<&'v Value>>,
        out: &mut Writer,
    ) -> Result<(), DataError> {
        items.enumerate().try_for_each(|(index, item)| self.append(shape, item, out).map_err(|e| e.within(index)))
    }

    fn shared(&mut self, sharing: Sharing, value: &Value, out: &mut Writer) -> Result<(), DataError> {
        let shared = match value {
            Value::Shared(shared) => shared.clone(),
            content => (sharing.make)(&mut self.pack((sharing.content)(), content, None)?.reader(self.context))?,
        };
        shared.write_data(out);
        Ok(())
    }

    fn structure(
        &mut self,
        shape: &'static Shape,
        fields: &'static [Field],
        source: Source<'_>,
        out: &mut Writer,
    ) -> Result<(), DataError> {
        let beneath = if let Some(Value::Struct(beneath)) = source.beneath { Some(beneath) } else { None };
        let is_wrapper = matches!(fields, [Field { name: "0", .. }]);
        let is_its_own = |given: &Fields| {
            given.is_empty()
                || (given.contains_key("0") && !(self.lenient && is_tuple_of((fields[0].shape)(), given)))
                || (self.lenient && fields[0].was.iter().any(|old| given.contains_key(*old)))
        };
        match source.given {
            None => self.fields(shape, Variant::new("", fields), &Fields::new(), None, out),
            Some(Value::Struct(given)) if !is_wrapper || is_its_own(given) => {
                self.fields(shape, Variant::new("", fields), given, beneath, out)
            }
            Some(inner) if is_wrapper => {
                self.fields(shape, Variant::new("", fields), &[("0".to_owned(), inner.clone())].into(), beneath, out)
            }
            given => Err(mismatch(shape, given)),
        }
    }

    fn variant(
        &mut self,
        shape: &'static Shape,
        variants: &'static [Variant],
        source: Source<'_>,
        out: &mut Writer,
    ) -> Result<(), DataError> {
        let no_fields = Fields::new();
        let (name, given) = match (source.given, variants.first()) {
            (Some(Value::Variant(name, fields)), _) => (name.as_str(), fields),
            (None, Some(first)) if shape.family.is_none() => (first.name, &no_fields),
            (given, _) => return Err(mismatch(shape, given)),
        };
        let renamed = || variants.iter().position(|variant| self.lenient && variant.was.contains(&name));
        let position = variants.iter().position(|variant| variant.name == name).or_else(renamed);
        let noun = shape.family.unwrap_or("variant");
        let position = position.ok_or_else(|| unknown(noun, name, variants.iter().map(|variant| variant.name)))?;
        let beneath = match source.beneath {
            Some(Value::Variant(same, fields)) if same == name => Some(fields),
            _ => None,
        };
        out.count(position);
        self.fields(shape, variants[position], given, beneath, out)
    }

    fn fields(
        &mut self,
        shape: &'static Shape,
        variant: Variant,
        given: &Fields,
        beneath: Option<&Fields>,
        out: &mut Writer,
    ) -> Result<(), DataError> {
        let (defaults, mut used) = (self.defaults_of(shape, variant), 0);
        let is_renamed = |field: &Field| !field.was.is_empty() && !given.contains_key(field.name);
        let names = (self.lenient && variant.fields.iter().any(is_renamed)).then(|| old_names(variant.fields, given));
        for (position, field) in variant.fields.iter().enumerate() {
            let given =
                names.as_ref().map_or(Some(field.name), |names| names[position]).and_then(|name| given.get(name));
            used += usize::from(given.is_some());
            let beneath = beneath.and_then(|fields| fields.get(field.name)).or_else(|| defaults.get(field.name));
            let allowed = given.filter(|_| !self.lenient).map_or(Ok(()), |value| field.limit.check(value));
            let written = allowed.and_then(|()| self.encode((field.shape)(), Source { given, beneath }, out));
            written.map_err(|error| error.within(field.name))?;
        }
        if used == given.len() && names.is_none() {
            return Ok(());
        }
        let is_known = |name: &str| match &names {
            Some(names) => names.contains(&Some(name)),
            None => variant.fields.iter().any(|field| field.name == name),
        };
        let gone: Vec<_> = given.keys().filter(|name| !is_known(name)).collect();
        match gone.first() {
            Some(name) if !self.lenient => Err(unknown("field", name, variant.fields.iter().map(|field| field.name))),
            _ => {
                self.dropped.extend(gone.iter().map(|name| format!("{}.{name}", shape.named())));
                Ok(())
            }
        }
    }

    fn defaults_of(&mut self, shape: &'static Shape, variant: Variant) -> Rc<Fields> {
        thread_local! {
            /// Not those with shared values, which this would keep in memory for good.
            static KEPT: RefCell<Defaults> = RefCell::default();
        }
        let key = (shape.id, variant.name);
        KEPT.with_borrow(|kept| kept.get(&key).or_else(|| self.defaults.get(&key)).cloned()).unwrap_or_else(|| {
            let (mut defaults, mut shares) = (work_out_defaults(shape, variant), false);
            defaults
                .values_mut()
                .for_each(|value| value.walk_mut(&mut |part| shares |= matches!(part, Value::Shared(_))));
            let defaults = Rc::new(defaults);
            KEPT.with_borrow_mut(|kept| {
                if shares { &mut self.defaults } else { kept }.insert(key, Rc::clone(&defaults))
            });
            defaults
        })
    }
}

/// Whether these are the fields of a tuple of this shape, which a newtype has come to wrap.
fn is_tuple_of(shape: &Shape, given: &Fields) -> bool {
    matches!(shape.kind, Kind::Struct(all @ [_, _, ..]) if given.len() == all.len() && all.iter().all(|f| given.contains_key(f.name)))
}

/// The name that each field has in an older save. A renamed field takes its old name from any that has it now.
fn old_names(fields: &[Field], given: &Fields) -> Vec<Option<&'static str>> {
    let mut names: Vec<_> = fields.iter().map(|field| given.contains_key(field.name).then_some(field.name)).collect();
    let mut waiting: Vec<_> = (0..fields.len()).filter(|&position| names[position].is_none()).collect();
    while let Some(position) = waiting.pop() {
        let Field { name, was, .. } = fields[position];
        let Some(&old) = was.iter().find(|&&old| old != name && given.contains_key(old)) else { continue };
        if let Some(heir) = (0..fields.len()).find(|&other| fields[other].name == old && names[other] == Some(old)) {
            names[heir] = None;
            waiting.push(heir);
        }
        names[position] = Some(old);
    }
    names
}

/// A field's own default comes first, then what the type's `Default` gives it.
fn work_out_defaults(shape: &'static Shape, variant: Variant) -> Fields {
    let mut defaults = match shape.own_default() {
        Some(Value::Struct(fields)) => fields,
        Some(Value::Variant(name, fields)) if name == variant.name => fields,
        _ => Fields::new(),
    };
    for field in variant.fields {
        let own = field.write_default.and_then(|write| Value::written((field.shape)(), write).ok());
        defaults.extend(own.map(|value| (field.name.to_owned(), value)));
    }
    defaults
}

fn write_leaf(kind: Kind, given: Option<&Value>, out: &mut Writer) -> Option<()> {
    match (kind, given?) {
        (Kind::Bool, Value::Bool(flag)) => flag.write_data(out),
        (Kind::Int { bits, signed }, value) => {
            let number = match *value {
                Value::Int(number) => number,
                Value::Float(number) if number.fract() == 0.0 && number.abs() < 1e38 => number as i128,
                _ => return None,
            };
            let fits = bits == 128 || if signed { matches!(number >> (bits - 1), 0 | -1) } else { number >> bits == 0 };
            out.raw(fits.then_some(&number.to_le_bytes()[..usize::from(bits / 8)])?);
        }
        (Kind::F32, value) => {
            let number = value.as_f64().filter(|number| number.is_finite() == (*number as f32).is_finite())?;
            (number as f32).write_data(out);
        }
        (Kind::F64, value) => value.as_f64()?.write_data(out),
        (Kind::Char, Value::Text(text)) => text.parse::<char>().ok()?.write_data(out),
        (Kind::Text, Value::Text(text)) => out.text(text),
        (Kind::Entity, Value::Entity(entity)) => entity.write_data(out),
        _ => return None,
    }
    Some(())
}

#[cold]
fn mismatch(shape: &'static Shape, given: Option<&Value>) -> DataError {
    let Some(given) = given else { return DataError::new("it has no default, so it must be given") };
    let wanted = match shape.kind {
        Kind::Bool => "true or false".to_owned(),
        Kind::Int { bits: 128, .. } => "a whole number".to_owned(),
        Kind::Int { bits, signed: false } => format!("a whole number from 0 to {}", (1i128 << bits) - 1),
        Kind::Int { bits, .. } => {
            format!("a whole number from {} to {}", -1i128 << (bits - 1), (1i128 << (bits - 1)) - 1)
        }
        Kind::F32 if given.as_f64().is_some() => "a number within ±3.4e38".to_owned(),
        Kind::F32 | Kind::F64 => "a number".to_owned(),
        Kind::Char => "one character".to_owned(),
        Kind::Text => "text".to_owned(),
        Kind::List(_) => "a list".to_owned(),
        Kind::Array(_, length) => format!("a list of {length}"),
        Kind::Map(..) => "a map".to_owned(),
        _ => format!("a value of `{}`", shape.named()),
    };
    DataError::new(format_args!("expected {wanted}, but found {given}")).with_absence(matches!(given, Value::None))
}
