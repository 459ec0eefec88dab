//! Turns texts into the words on the screen, reading their values from the world.

use leveret_core::prelude::*;
use leveret_core::reflect::Value;
use leveret_systems::narrative::{FlagValue, WorldNarrative};

use crate::language::Argument;
use crate::{Readout, Text, Translator, buttons};

#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub world: &'a World,
    pub translator: &'a Translator,
}

impl Wording<'_> {
    /// As it reads on `entity`.
    pub fn text(self, entity: Entity, text: &Text) -> String {
        self.translator.fill(text, |readout| self.read(entity, readout))
    }

    /// A message of a script, whose variables are the flags that `fletcher` sees.
    pub fn line(self, fletcher: Entity, id: &str, written: &str) -> String {
        let flags = self.translator.variables(id).map(|name| (name.into(), Readout::Flag(name.into())));
        if !written.is_empty() && !self.translator.has(id) {
            return written.into();
        }
        self.text(fletcher, &Text { plain: String::new(), message: Some(id.into()), with: flags.collect() })
    }

    pub fn number(self, entity: Entity, readout: &Readout) -> Option<f64> {
        match self.read(entity, readout)? {
            Argument::Number(number) => Some(number),
            Argument::Words(_) => None,
        }
    }

    fn read(self, entity: Entity, readout: &Readout) -> Option<Argument> {
        match readout {
            Readout::Field(field) => {
                let value = field.find(self.world, entity).and_then(|(_, value)| argument(&value));
                // A bar may well outlive its enemy.
                if value.is_none() && field.of.is_none_or(|holder| self.world.contains(holder)) {
                    let path = self.world.path(entity);
                    self.translator.complain(format!("`{path}` finds no number or text in `{}`", field.name));
                }
                value
            }
            Readout::Flag(name) => Some(match self.world.flag(entity, name.as_str())? {
                FlagValue::Bool(truth) => Argument::Words(truth.to_string()),
                FlagValue::Number(number) => Argument::Number(number.into()),
                other => Argument::Words(other.to_string()),
            }),
            Readout::Binding(action) => Some(Argument::Words(buttons::prompt(self, action))),
            _ => self.translator.constant(readout),
        }
    }
}

fn argument(value: &Value) -> Option<Argument> {
    match value {
        Value::Bool(truth) => Some(Argument::Words(truth.to_string())),
        Value::Text(words) | Value::Variant(words, _) => Some(Argument::Words(words.clone())),
        Value::Struct(fields) if fields.len() == 1 => argument(fields.values().next()?),
        Value::None => Some(Argument::Words(String::new())),
        _ => value.as_f64().map(Argument::Number),
    }
}
