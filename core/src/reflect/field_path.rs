//! A field at any depth, named by text such as `color.r`.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::{DataError, Encoder, Field, Fields, Kind, Limit, Role, Shape, StateType, Types, Value, unknown};
use super::{Reader, Scalar, Subject, Writer};
use crate::{Component, Entity, World};

/// Types such as `struct Link(Option<Box<Link>>)` wrap themselves without end.
pub(super) const MOST_WRAPPERS: usize = 16;

/// The way to a field within a type's values.
#[derive(Clone)]
pub struct FieldPath {
    /// With those that text leaves unspelt, such as a newtype's `0`.
    steps: Arc<[String]>,
    shape: &'static Shape,
    limit: Limit,
}

brief_debug!(FieldPath { steps });

/// What an option or a newtype holds, and whether a value has a step for that.
fn wrapped(shape: &'static Shape) -> Option<(&'static Shape, bool)> {
    match shape.kind {
        Kind::Option(inner) => Some((inner(), false)),
        Kind::Struct([only @ Field { name: "0", .. }]) => Some(((only.shape)(), true)),
        _ => None,
    }
}

impl FieldPath {
    /// Follows names and list indices with dots between them. The empty path is the whole value.
    ///
    /// # Errors
    /// If a step names no field that a file could write.
    pub fn new(mut shape: &'static Shape, path: &str) -> Result<Self, DataError> {
        let (mut steps, mut limit) = (Vec::new(), Limit::None);
        for step in path.split('.').filter(|_| !path.is_empty()) {
            for _ in 0..MOST_WRAPPERS {
                let Some((inner, is_step)) = wrapped(shape) else { break };
                steps.extend(is_step.then(|| "0".to_owned()));
                shape = inner;
            }
            let fields: Vec<&Field> = match shape.kind {
                Kind::List(item) | Kind::Array(item, _) if step.parse::<usize>().is_ok() => {
                    steps.push(step.to_owned());
                    shape = item();
                    continue;
                }
                Kind::Struct(fields) => fields.iter().collect(),
                Kind::Enum(variants) => variants.iter().flat_map(|variant| variant.fields).collect(),
                _ => Vec::new(),
            };
            let open = || fields.iter().filter(|field| !field.internal);
            let found = open().find(|field| field.name == step).or_else(|| open().find(|old| old.was.contains(&step)));
            let field = found.ok_or_else(|| unknown("field", step, open().map(|field| field.name)))?;
            steps.push(field.name.to_owned());
            (shape, limit) = ((field.shape)(), if field.limit == Limit::None { limit } else { field.limit });
        }
        Ok(Self { steps: steps.into(), shape, limit })
    }

    /// The field's type.
    pub fn shape(&self) -> &'static Shape {
        self.shape
    }

    /// The field within a whole value, unless an option, list or enum on the way has no such part now.
    pub fn get<'a>(&self, whole: &'a Value) -> Option<&'a Value> {
        self.steps.iter().try_fold(whole, |value, step| value.get(step))
    }

    /// Makes a value for the field from a plain one, by the shorthands that files have: a number or a list for a
    /// vector, degrees for a rotation, text for a colour or a variant.
    ///
    /// # Errors
    /// If it fits neither the type nor a shorthand, or is outside the field's limit.
    #[doc(hidden)]
    pub fn convert(&self, plain: &Value) -> Result<Value, DataError> {
        let shapes = || std::iter::successors(Some(self.shape), |&shape| Some(wrapped(shape)?.0)).take(MOST_WRAPPERS);
        let by_form = shapes().flat_map(|shape| shape.forms).find_map(|form| form.convert(plain).ok());
        let given = by_form.unwrap_or_else(|| match (plain, shapes().last().map(|shape| shape.kind)) {
            (Value::Text(name), Some(Kind::Enum(_))) => Value::Variant(name.clone(), Fields::new()),
            _ => plain.clone(),
        });
        let value = Value::unpack(self.shape, &Encoder::strict(&()).pack(self.shape, &given, None)?)?;
        self.limit.check(&value).map(|()| value)
    }
}

/// A component's field, written as `PointLight.intensity`. The type must not be generic.
#[derive(leveret_codegen::Data, Clone)]
#[data(stored = String)]
pub struct ComponentField {
    text: Arc<str>,
    of: StateType,
    path: FieldPath,
}

fn all_types() -> &'static Types {
    static TYPES: OnceLock<Types> = OnceLock::new();
    TYPES.get_or_init(|| Types::with([]))
}

impl ComponentField {
    /// # Errors
    /// If there is no such component or field. Of an internal component, only `read_only` fields can be named.
    pub fn new(text: &str) -> Result<Self, DataError> {
        let types = all_types();
        let (name, path) = text.split_once('.').unwrap_or((text, ""));
        let renamed = || types.of_role(Role::Component).find(|of| of.shape().was.contains(&name));
        let of = types.find(Role::Component, name).or_else(|error| renamed().ok_or(error))?;
        Self::named(name, of, path)
    }

    fn named(name: &str, of: StateType, path: &str) -> Result<Self, DataError> {
        let first = path.split('.').next().unwrap_or_default();
        let is_on_show = |fields: &[Field]| fields.iter().any(|field| field.read_only && field.name == first);
        if of.shape().internal && !matches!(of.shape().kind, Kind::Struct(fields) if is_on_show(fields)) {
            return Err(DataError::new(format_args!("`{name}` is set by the framework, never by a file")));
        }
        let text = if path.is_empty() { name.into() } else { format!("{name}.{path}").into() };
        Ok(Self { text, of, path: FieldPath::new(of.shape(), path)? })
    }

    /// A field of `T`, by the rest of its path.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn of<T: Component>(path: &str) -> Result<Self, DataError> {
        let of = StateType::of_component::<T>();
        Self::named(&all_types().name_of(of), of, path)
    }

    /// Whether the two are the same, or one is a part of the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.of == other.of && self.path.steps.iter().zip(&*other.path.steps).all(|(own, other)| own == other)
    }

    /// The way to the field within its component.
    pub fn path(&self) -> &FieldPath {
        &self.path
    }

    /// Its value on an entity.
    ///
    /// # Errors
    /// If the entity lacks the component, or the component that part.
    pub fn get(&self, world: &World, entity: Entity) -> Result<Value, DataError> {
        self.path.get(&self.whole(world, entity)?).cloned().ok_or_else(|| self.absent(world, entity))
    }

    /// Lends its value on an entity to `look`, if it is there and is a [`Scalar`]. Unlike [`Self::get`] this
    /// allocates nothing, as long as the component's fields take at most 4 KiB.
    pub fn peek<T>(&self, world: &World, entity: Entity, look: impl FnOnce(Scalar<'_>) -> T) -> Option<T> {
        let component = world.reflect(Subject::Component(entity, self.of))?;
        Writer::for_hashing().briefly(|out| {
            component.write(out);
            let (letter, input) = (&mut [0; 4], &mut Reader::new(&out.bytes, &[], &()));
            Scalar::find(self.of.shape(), &self.path.steps, input, letter).map(look)
        })
    }

    /// Whether it can be set. An internal component's fields can only be read.
    pub fn is_writable(&self) -> bool {
        !self.of.shape().internal
    }

    /// Sets it, as [`World::patch`] does.
    ///
    /// # Errors
    /// As [`Self::get`], or if the component is internal or the value is refused.
    pub fn set(&self, world: &mut World, entity: Entity, value: Value) -> Result<(), DataError> {
        if !self.is_writable() {
            return Err(DataError::new(format_args!("`{self}` can only be read")));
        }
        let (mut change, steps) = (self.whole(world, entity)?, &self.path.steps);
        let place = steps.iter().try_fold(&mut change, |value, step| value.get_mut(step));
        *place.ok_or_else(|| self.absent(world, entity))? = value;
        // Only the setters on the way are called.
        let mut here = &mut change;
        for step in steps.iter() {
            let Value::Struct(fields) = here else { break };
            fields.retain(|name, _| name == step);
            here = fields.entry(step.clone()).or_default();
        }
        world.patch(entity, self.of, &change)
    }

    fn whole(&self, world: &World, entity: Entity) -> Result<Value, DataError> {
        let lacks = || DataError::new(format_args!("`{}` has no `{}`", world.path(entity), self.of));
        world.value(entity, self.of).ok_or_else(lacks)
    }

    fn absent(&self, world: &World, entity: Entity) -> DataError {
        DataError::new(format_args!("`{}` has no `{self}` just now", world.path(entity)))
    }
}

impl TryFrom<String> for ComponentField {
    type Error = DataError;

    fn try_from(text: String) -> Result<Self, DataError> {
        Self::new(&text)
    }
}

impl From<&ComponentField> for String {
    fn from(field: &ComponentField) -> Self {
        field.text.to_string()
    }
}

impl PartialEq for ComponentField {
    fn eq(&self, other: &Self) -> bool {
        self.of == other.of && self.path.steps == other.path.steps
    }
}

impl fmt::Display for ComponentField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for ComponentField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
