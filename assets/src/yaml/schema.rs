//! Says in JSON Schema what the reader takes.

use std::any::TypeId;
use std::collections::HashMap;

use leveret_core::reflect::{Field, Kind, Limit, Shape, Value, Variant};
use serde_json::{Map, Value as Json, json};

use super::scalar::bounds;
use super::spelling::{Layout, asset_content, flattened, is_rotation, keyed, layout, nameable, variants_in};

/// Gathers a definition for each struct and enum, so that types may contain themselves.
#[derive(Default)]
pub(crate) struct Schema {
    /// A limit reaches every number inside a value, so a type has a definition for each that it is used with.
    names: HashMap<(TypeId, String), String>,
    definitions: Map<String, Json>,
}

impl Schema {
    /// Of a whole component, event or resource, whose name may stand alone.
    pub fn of_type(&mut self, shape: &'static Shape) -> Json {
        described(json!({ "anyOf": [self.of(shape, Limit::None), { "type": "null" }] }), shape.doc)
    }

    pub fn into_definitions(self) -> Map<String, Json> {
        self.definitions
    }

    fn of(&mut self, shape: &'static Shape, limit: Limit) -> Json {
        if shape.forms.is_empty() && !matches!(shape.kind, Kind::Struct(_) | Kind::Enum(_)) {
            return self.main_form(shape, limit);
        }
        let key = (shape.id, format!("{limit:?}"));
        if !self.names.contains_key(&key) {
            let plain = shape.name().replace(|character: char| !character.is_ascii_alphanumeric(), "_");
            let numbered = (2..).map(|number| format!("{plain}_{number}"));
            let mut names = [plain.clone()].into_iter().chain(numbered);
            let name = names.find(|name| name != "entity" && !self.definitions.contains_key(name)).unwrap_or_default();
            self.names.insert(key.clone(), name.clone());
            self.definitions.insert(name.clone(), Json::Null);
            let definition = self.all_forms(shape, limit);
            self.definitions.insert(name, described(definition, shape.doc));
        }
        json!({ "$ref": format!("#/definitions/{}", self.names[&key]) })
    }

    fn all_forms(&mut self, shape: &'static Shape, limit: Limit) -> Json {
        let mut forms = Vec::from_iter((!is_rotation(shape)).then(|| self.main_form(shape, limit)));
        // Another form may count in other units, but a vector's do not.
        let limit = if shape.full_name().starts_with("glam::") { limit } else { Limit::None };
        forms.extend(shape.forms.iter().map(|form| self.of((form.shape)(), limit)));
        any_of(forms)
    }

    fn main_form(&mut self, shape: &'static Shape, limit: Limit) -> Json {
        // To an editor `007` is a number, and `true` is no text.
        let text = ["string", "number", "boolean"];
        match shape.kind {
            Kind::Bool => json!({ "type": "boolean" }),
            Kind::Int { bits, signed } => {
                let (least, most) = bounds(bits.into(), signed);
                let (least, most) = (least.max(i64::MIN.into()) as i64, most.min(u64::MAX.into()) as u64);
                limited(json!({ "type": "integer", "minimum": least, "maximum": most }), limit)
            }
            Kind::F32 | Kind::F64 => limited(json!({ "type": "number" }), limit),
            Kind::Char => json!({ "type": ["string", "integer"], "minLength": 1, "maxLength": 1 }),
            Kind::Text => json!({ "type": text }),
            Kind::Entity => {
                json!({ "type": ["string", "number", "boolean", "null"], "examples": ["child", "../sibling", "~/"] })
            }
            Kind::Option(inner) => any_of(vec![self.of(inner(), limit), json!({ "type": "null" })]),
            Kind::List(item) => json!({ "type": ["array", "null"], "items": self.of(item(), limit) }),
            Kind::Array(item, length) => list_of(self.of(item(), limit), length),
            Kind::Map(_, value) => {
                json!({ "type": ["object", "null"], "additionalProperties": self.of(value(), limit) })
            }
            Kind::Struct(fields) => self.fields(fields, shape.default_value().as_ref(), limit),
            Kind::Enum(variants) => {
                any_of(nameable(variants).flat_map(|variant| self.variant(variant, limit)).collect())
            }
            Kind::Shared(sharing) => match asset_content(shape) {
                None => self.of((sharing.content)(), limit),
                Some(inline) => {
                    let path =
                        json!({ "type": "string", "description": "The path of a file, from this one's folder." });
                    let is_file_only = matches!(inline.kind, Kind::Struct([]));
                    any_of([path].into_iter().chain((!is_file_only).then(|| self.of(inline, Limit::None))).collect())
                }
            },
            _ => json!({ "not": {} }),
        }
    }

    /// Its bare name, and its name with its fields.
    fn variant(&mut self, variant: &Variant, limit: Limit) -> [Json; 2] {
        let fields = any_of(vec![self.fields(variant.fields, None, limit), json!({ "type": "null" })]);
        let properties = json!({ variant.name: described(fields, variant.doc) });
        let map =
            json!({ "type": "object", "properties": properties, "minProperties": 1, "additionalProperties": false });
        [described(json!({ "const": variant.name }), variant.doc), map]
    }

    fn fields(&mut self, fields: &'static [Field], defaults: Option<&Value>, outer: Limit) -> Json {
        let mut of_field = |field: &Field| {
            let inner = self.of((field.shape)(), if field.limit == Limit::None { outer } else { field.limit });
            // Draft 7 ignores whatever stands beside a reference.
            let mut schema = if inner.get("$ref").is_some() { json!({ "allOf": [inner] }) } else { inner };
            if let Some(default) = defaults.and_then(|all| written(all.get(field.name)?, (field.shape)())) {
                schema["default"] = default;
            }
            described(schema, field.doc)
        };
        match layout(fields) {
            Layout::Newtype(only) => of_field(only),
            Layout::Tuple => list_of(fields.iter().map(of_field).collect(), fields.len()),
            Layout::Named => {
                let mut properties: Map<_, _> =
                    keyed(fields).map(|field| (field.name.to_owned(), of_field(field))).collect();
                let mut names = Vec::new();
                for variant in nameable(flattened(fields).map_or(&[], variants_in)) {
                    let [name, mut map] = self.variant(variant, outer);
                    properties.insert(variant.name.into(), map["properties"][variant.name].take());
                    names.push(name);
                }
                let map =
                    json!({ "type": ["object", "null"], "properties": properties, "additionalProperties": false });
                any_of([map].into_iter().chain(names).collect())
            }
        }
    }
}

fn any_of(mut choices: Vec<Json>) -> Json {
    match choices.len() {
        0 => json!({ "not": {} }),
        1 => choices.remove(0),
        _ => json!({ "anyOf": choices }),
    }
}

fn list_of(items: Json, length: usize) -> Json {
    json!({ "type": "array", "items": items, "minItems": length, "maxItems": length })
}

fn described(mut schema: Json, doc: &str) -> Json {
    if !doc.trim().is_empty() {
        // A doc comment's examples are Rust.
        schema["description"] = doc.split("```").next().unwrap_or(doc).trim().into();
    }
    schema
}

fn limited(mut schema: Json, limit: Limit) -> Json {
    match limit {
        Limit::Positive => schema["exclusiveMinimum"] = 0.into(),
        Limit::PositiveOrZero => schema["minimum"] = 0.into(),
        Limit::Range(least, most) => {
            for (key, end) in [("minimum", least), ("maximum", most)].into_iter().filter(|(_, end)| end.is_finite()) {
                schema[key] = end.into();
            }
        }
        _ => {}
    }
    schema
}

/// A value as a file would write it, if one can.
fn written(value: &Value, shape: &'static Shape) -> Option<Json> {
    let fields = |fields: &'static [Field]| {
        let of_field = |field: &Field| written(value.get(field.name)?, (field.shape)());
        match layout(fields) {
            Layout::Newtype(only) => of_field(only),
            Layout::Named if !shape.full_name().starts_with("glam::") => {
                keyed(fields).map(|field| Some((field.name, of_field(field)?))).collect()
            }
            _ => fields.iter().map(of_field).collect(),
        }
    };
    match (shape.kind, value) {
        (_, Value::None | Value::Entity(_)) => Some(Json::Null),
        (Kind::Option(inner), _) => written(value, inner()),
        (_, Value::Bool(flag)) => Some((*flag).into()),
        (_, Value::Int(number)) => i64::try_from(*number).ok().map(Into::into),
        // By way of its shortest text, so that 0.1 does not grow a tail.
        (Kind::F32, Value::Float(number)) => serde_json::from_str(&(*number as f32).to_string()).ok(),
        (_, Value::Float(number)) => number.is_finite().then(|| (*number).into()),
        (_, Value::Text(text)) => Some(text.as_str().into()),
        (Kind::List(item) | Kind::Array(item, _), Value::List(items)) => {
            items.iter().map(|value| written(value, item())).collect()
        }
        (Kind::Struct(own), _) => fields(own),
        (Kind::Enum(variants), Value::Variant(name, _)) => {
            match variants.iter().find(|variant| variant.name == name)?.fields {
                [] => Some(name.as_str().into()),
                own => Some(json!({ name: fields(own)? })),
            }
        }
        _ => None,
    }
}
