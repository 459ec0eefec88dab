//! Whether one compact schema takes all that another did, with the same defaults.
//!
//! Definitions are matched by where they are used, since files never give their names.

use std::collections::HashMap;

use serde_json::Value as Json;

/// What `then` allowed and `now` does not, each with the keys that lead to it.
pub fn losses(then: &Json, now: &Json) -> Vec<String> {
    let mut comparison = Comparison { then, now, known: HashMap::new() };
    ["entity", "top"].iter().flat_map(|root| comparison.lost(&then[root], &now[root])).collect()
}

struct Comparison<'a> {
    then: &'a Json,
    now: &'a Json,
    /// By the places of two forms. Types contain themselves, so a pair counts as whole while it is being compared.
    known: HashMap<(*const Json, *const Json), Vec<String>>,
}

fn reference(schema: &Json) -> Option<&str> {
    schema.as_str()?.strip_prefix('#')
}

fn type_of(form: &Json) -> Option<&str> {
    form.as_str().or(form["type"].as_str()).or(form.get("keys").map(|_| "keys"))
}

/// Each single form that a schema takes.
fn forms<'a>(schema: &'a Json, all: &'a Json) -> Vec<&'a Json> {
    match (schema.as_array(), reference(schema).map(|name| &all[name]).or(schema.get("of"))) {
        (Some(choices), _) => choices.iter().flat_map(|choice| forms(choice, all)).collect(),
        (_, Some(inner)) => forms(inner, all),
        _ => vec![schema],
    }
}

/// The defaults that stand on a schema itself, and not on its fields.
fn defaults<'a>(schema: &'a Json, all: &'a Json) -> Vec<&'a Json> {
    match (schema.as_array(), reference(schema)) {
        (Some(choices), _) => choices.iter().flat_map(|choice| defaults(choice, all)).collect(),
        (_, Some(name)) => defaults(&all[name], all),
        _ => Vec::from_iter(schema.get("default")),
    }
}

/// A default may gain fields.
fn is_same_default(then: &Json, now: &Json) -> bool {
    match (then, now) {
        (Json::Object(then), Json::Object(now)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| is_same_default(then, now)))
        }
        (Json::Array(then), Json::Array(now)) => {
            then.len() == now.len() && then.iter().zip(now).all(|(then, now)| is_same_default(then, now))
        }
        (Json::String(variant), Json::Object(now)) => now.len() == 1 && now.contains_key(variant),
        (Json::Number(then), Json::Number(now)) => then.as_f64() == now.as_f64(),
        _ => then == now,
    }
}

impl<'a> Comparison<'a> {
    fn lost(&mut self, then: &'a Json, now: &'a Json) -> Vec<String> {
        let mut lost = Vec::new();
        if let Some(default) = defaults(then, self.then).first() {
            let found = defaults(now, self.now);
            if !found.first().is_some_and(|now| is_same_default(default, now)) {
                lost.push(format!(": the default was {default}, and is {}", found.first().unwrap_or(&&Json::Null)));
            }
        }
        let candidates = forms(now, self.now);
        for form in forms(then, self.then) {
            let alike = candidates.iter().filter(|candidate| is_alike(form, candidate));
            let nearest = alike.map(|candidate| self.lost_from_form(form, candidate)).min_by_key(Vec::len);
            lost.extend(nearest.unwrap_or_else(|| vec![format!(": {:.80} is no longer taken", form.to_string())]));
        }
        lost
    }

    fn lost_from_form(&mut self, then: &'a Json, now: &'a Json) -> Vec<String> {
        let pair = (std::ptr::from_ref(then), std::ptr::from_ref(now));
        if let Some(known) = self.known.get(&pair) {
            // One is enough to tell of, for a type that is used in many places.
            return known.iter().take(1).cloned().collect();
        }
        self.known.insert(pair, Vec::new());
        let mut lost = Vec::from_iter(tighter_limits(then, now));
        for (key, field) in then["keys"].as_object().into_iter().flatten() {
            let inner = now["keys"].get(key).map_or_else(|| vec![": it is gone".into()], |now| self.lost(field, now));
            lost.extend(inner.iter().map(|loss| format!(".{key}{loss}")));
        }
        for key in ["items", "additionalProperties"].into_iter().filter(|key| then.get(key).is_some()) {
            lost.extend(self.lost(&then[key], &now[key]));
        }
        for (index, item) in then["tuple"].as_array().into_iter().flatten().enumerate() {
            lost.extend(self.lost(item, &now["tuple"][index]));
        }
        self.known.insert(pair, lost.clone());
        lost
    }
}

/// Whether one form could be what became of the other. Two maps must share a key, as two variants do not.
fn is_alike(then: &Json, now: &Json) -> bool {
    match (type_of(then), type_of(now), then["keys"].as_object()) {
        (_, Some("keys"), Some(keys)) => keys.is_empty() || keys.keys().any(|key| now["keys"].get(key).is_some()),
        (Some("integer"), Some("number"), _) => true,
        (then, now, _) => then == now,
    }
}

fn tighter_limits<'a>(then: &'a Json, now: &'a Json) -> impl Iterator<Item = String> {
    let lower = ["minimum", "exclusiveMinimum", "minItems", "minLength"].map(|key| (key, 1.0));
    let upper = ["maximum", "maxItems", "maxLength"].map(|key| (key, -1.0));
    lower.into_iter().chain(upper).filter_map(move |(key, sign)| {
        let limit = now[key].as_f64()?;
        // To take in the end itself is to take more.
        let before = then[key].as_f64().or(then["exclusiveMinimum"].as_f64().filter(|_| key == "minimum"));
        before.is_none_or(|before| limit * sign > before * sign).then(|| format!(": its {key} is now {limit}"))
    })
}
