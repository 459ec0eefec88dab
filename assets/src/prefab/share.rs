//! Makes the handles in a prefab's values, one for all that are written alike, so that they draw as instances.

use std::any::TypeId;
use std::collections::HashMap;

use leveret_core::reflect::{DataError, Field, Fields, Kind, Shape, Shared, Value};

use super::document::Document;
use crate::Loading;
use crate::yaml::file;

pub(super) struct Sharer<'a> {
    cx: &'a Loading,
    /// By type and by content, spelt out, since a value has no hash.
    made: HashMap<(TypeId, String), Shared>,
}

impl<'a> Sharer<'a> {
    pub fn new(cx: &'a Loading) -> Self {
        Self { cx, made: HashMap::new() }
    }

    /// Asks for each file from the place that names it, which is where a missing one is reported.
    pub fn request_files(&mut self, document: &Document) {
        for (shape, path, at) in &document.assets {
            let content = file(path.clone());
            if let Kind::Shared(sharing) = shape.kind
                && let Ok(shared) = sharing.make(&content, &document.place(self.cx, *at))
            {
                self.made.insert((shape.id, format!("{content:?}")), shared);
            }
        }
    }

    /// Replaces the content of each shared value in `value` with the thing itself.
    pub fn share(&mut self, value: &mut Value, shape: &'static Shape) -> Result<(), DataError> {
        match (shape.kind, value) {
            (_, Value::Shared(_) | Value::None) => Ok(()),
            (Kind::Shared(sharing), value) => {
                self.share(value, (sharing.content)())?;
                let key = (shape.id, format!("{value:?}"));
                let shared = self.made.get(&key).cloned().map_or_else(|| sharing.make(value, self.cx), Ok)?;
                *value = Value::Shared(self.made.entry(key).or_insert(shared).clone());
                Ok(())
            }
            (Kind::Option(inner), value) => self.share(value, inner()),
            (Kind::List(item) | Kind::Array(item, _), Value::List(items)) => {
                let mut items = items.iter_mut().enumerate();
                items.try_for_each(|(index, value)| self.share(value, item()).map_err(|error| error.within(index)))
            }
            (Kind::Map(keys, values), Value::Map(entries)) => {
                entries.iter_mut().try_for_each(|(key, value)| self.share(key, keys()).and(self.share(value, values())))
            }
            (Kind::Struct(fields), Value::Struct(values)) => self.share_fields(values, fields),
            (Kind::Enum(variants), Value::Variant(name, values)) => {
                let variant = variants.iter().find(|variant| variant.name == name);
                variant.map_or(Ok(()), |variant| self.share_fields(values, variant.fields))
            }
            _ => Ok(()),
        }
    }

    fn share_fields(&mut self, values: &mut Fields, fields: &'static [Field]) -> Result<(), DataError> {
        fields.iter().try_for_each(|field| match values.get_mut(field.name) {
            Some(value) => self.share(value, (field.shape)()).map_err(|error| error.within(field.name)),
            None => Ok(()),
        })
    }
}
