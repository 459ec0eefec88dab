//! A compiled story, altered so that it is safe to run and gives the same results in every process.
//!
//! Paths in a story count its instructions, so an instruction is only ever replaced by one container of several.

use std::collections::{BTreeMap, BTreeSet};

use leveret_assets::LoadError;
use serde_json::{Value, json};

use super::source::Source;
use super::values::padded;
use super::{lists, marks, seams};
use crate::narrative::script::json_fault;

/// The names of the functions that are added. No script can spell them.
pub(super) const CHECK_SUM: &str = "check sum";
pub(super) const LEAST_ITEM: &str = "least item";
pub(super) const GREATEST_ITEM: &str = "greatest item";
pub(super) const NTH_ITEM: &str = "nth item";
pub(super) const TAKE_ANSWER: &str = "take answer";

const DECLARATIONS: &str = "global decl";

pub(super) struct Program {
    json: String,
    /// Each `EXTERNAL` that is called, with how many arguments.
    externals: BTreeMap<String, BTreeSet<u64>>,
    /// The names of its knots and functions.
    knots: BTreeSet<String>,
    /// Mistakes that the compiler lets by, which will end the story if it reaches them.
    pub doubts: Vec<String>,
    /// The globals that it assigns to.
    pub writes: BTreeSet<String>,
    pub fingerprint: u64,
}

/// What a walk through the story finds.
#[derive(Default)]
struct Survey {
    externals: BTreeMap<String, BTreeSet<u64>>,
    declared: BTreeSet<String>,
    writes: BTreeSet<String>,
    used: BTreeSet<String>,
    called: BTreeSet<String>,
    declarations_divert: bool,
}

impl Program {
    pub fn new(file: &str, json: &str, source: &Source) -> Result<Self, LoadError> {
        let mut story: Value =
            serde_json::from_str(json).map_err(|error| match error.to_string().starts_with("recursion limit") {
                true => {
                    let cause = "choices and gathers run too deep; split this knot into stitches";
                    source.line_of_longest_weave().map_or_else(|| LoadError::new(file, cause), |line| line.fault(cause))
                }
                false => json_fault(file, &error),
            })?;
        let list_items = story["listDefs"].clone();
        let Some(root) = story.get_mut("root").filter(|root| root.is_array()) else {
            return Err(LoadError::new(file, "this is not a compiled Ink story, since it has no `root`"));
        };
        let named = root.as_array().and_then(|root| root.last()?.as_object());
        let knots: BTreeSet<_> = named.into_iter().flat_map(|named| named.keys().cloned()).collect();
        let declarations = root.as_array_mut().and_then(|root| root.last_mut()?.get_mut(DECLARATIONS)?.as_array_mut());
        lists::mend(declarations.map_or(&mut [], Vec::as_mut_slice), &list_items);
        let mut survey = Survey::default();
        survey.container(root, false);
        if survey.declarations_divert {
            let call = survey.called.first().map(|name| format!(" such as `{name}`")).unwrap_or_default();
            return Err(source.fault(file, &format!("a `VAR` must start as a constant, and not call a function{call}")));
        }

        for (list, items) in list_items.as_object().into_iter().flatten() {
            for (item, _) in items.as_object().into_iter().flatten() {
                survey.declared.extend([item.clone(), format!("{list}.{item}")]);
            }
        }
        if let Some(name) = survey.called.difference(&knots).next() {
            return Err(source.fault(file, &format!("there is no function `{name}`")));
        }
        let doubts =
            survey.used.difference(&survey.declared).map(|name| format!("there is no variable `{name}`")).collect();
        let json = story.to_string();
        let fingerprint = leveret_core::reflect::fingerprint(&json);
        Ok(Self { json, externals: survey.externals, knots, doubts, writes: survey.writes, fingerprint })
    }

    pub fn externals(&self) -> impl Iterator<Item = &str> {
        self.externals.keys().map(String::as_str)
    }

    pub fn has_fallback(&self, external: &str) -> bool {
        self.knots.contains(external)
    }

    /// The story, in which a call to one of `externals` only asks, and then takes an answer in a later step.
    /// Between the two the story pauses, so that the game can be called with the whole world.
    pub fn json_asking(&self, externals: &[&str]) -> String {
        let mut json = self.json.clone();
        for &name in externals {
            for &count in &self.externals[name] {
                let asking = json!([call(name, count), "pop", call(TAKE_ANSWER, 0), null]);
                json = json.replace(&call(name, count).to_string(), &asking.to_string());
            }
        }
        json
    }
}

fn call(name: &str, arguments: u64) -> Value {
    json!({ "x()": name, "exArgs": arguments })
}

impl Survey {
    /// Declarations run before any function can be bound or any step counted, so they are left as they are.
    fn container(&mut self, container: &mut Value, mut declares: bool) {
        let Some((named, content)) = container.as_array_mut().and_then(|items| items.split_last_mut()) else { return };
        declares |= named["#n"] == DECLARATIONS;
        for (name, inner) in named.as_object_mut().into_iter().flatten() {
            self.container(inner, declares || name == DECLARATIONS);
        }
        marks::replace(content);
        seams::join_lines(content);
        for instruction in content {
            self.container(instruction, declares);
            self.note(instruction);
            if let Value::String(text) = instruction {
                *text = padded(&marks::undisguised(&seams::removed(text)));
            }
            if declares {
                let diverts = ["->", "f()", "->t->", "x()", "*"];
                self.declarations_divert |= diverts.iter().any(|key| instruction.get(key).is_some());
            } else if let Some(safer) = safer(instruction) {
                *instruction = safer;
            }
        }
    }

    fn note(&mut self, instruction: &Value) {
        let name = |key: &str| Some(instruction.get(key)?.as_str()?.to_owned());
        if let Some(external) = name("x()") {
            self.externals.entry(external).or_default().insert(argument_count(instruction));
        }
        let assigned = name("VAR=").or(name("temp="));
        if instruction.get("re").is_some() {
            self.writes.extend(assigned.clone());
            self.used.extend(assigned);
        } else {
            self.declared.extend(assigned);
        }
        self.writes.extend(name("^var"));
        self.used.extend(name("VAR?"));
        self.called.extend(name("f()").filter(|name| !name.contains('.') && instruction.get("var").is_none()));
    }
}

fn argument_count(call: &Value) -> u64 {
    call["exArgs"].as_u64().unwrap_or(0).min(u8::MAX.into())
}

fn safer(instruction: &Value) -> Option<Value> {
    if let Some(name) = instruction.get("x()") {
        return Some(call(name.as_str()?, argument_count(instruction)));
    }
    Some(match instruction.as_str()? {
        // A string that is doubled in a loop would fill the memory in a few dozen steps.
        "+" => json!(["+", call(CHECK_SUM, 1), null]),
        // Among items of equal value, these three would choose by the order of a hash map.
        "LIST_MIN" => call(LEAST_ITEM, 1),
        "LIST_MAX" => call(GREATEST_ITEM, 1),
        "lrnd" => json!([0, 1 << 30, "rnd", call(NTH_ITEM, 2), null]),
        _ => return None,
    })
}
