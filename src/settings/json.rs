//! The player's preferences as JSON.

use leveret_systems::input::Binding;
use leveret_systems::{Preference, Preferences};
use serde_json::{Map, Value, json};

pub(super) type Document = Map<String, Value>;

pub(super) const VERSION: u64 = 1;

/// Lays what a file says over `preferences`. Keys that mean nothing here are passed over.
pub(super) fn read(document: &Document, preferences: &mut Preferences) -> Result<(), String> {
    for (key, value) in document {
        let wrong = |wanted: &str| format!("`{key}` should be {wanted}");
        let flag = || value.as_bool().ok_or_else(|| wrong("true or false"));
        let entries = || value.as_object().ok_or_else(|| wrong("an object"));
        match key.as_str() {
            "fullscreen" => preferences.fullscreen = flag()?,
            "vsync" => preferences.vsync = flag()?,
            "runs_minimised" => preferences.runs_minimised = flag()?,
            "subtitles" => preferences.subtitles = flag()?,
            "frame_cap" if value.is_null() => preferences.frame_cap = None,
            "frame_cap" => {
                let cap = whole(value).and_then(|cap| cap.try_into().ok());
                preferences.frame_cap =
                    Some(cap.ok_or_else(|| wrong("a whole number, or null"))?).filter(|&cap| cap > 0);
            }
            "ui_scale" => {
                preferences.ui_scale = number(value).filter(|&scale| scale > 0.0).ok_or_else(|| wrong("above 0"))?;
            }
            "language" => value.as_str().ok_or_else(|| wrong("text"))?.clone_into(&mut preferences.language),
            "volumes" => {
                for (bus, volume) in entries()? {
                    preferences.set_volume(bus, number(volume).ok_or_else(|| wrong("numbers from 0 to 1"))?);
                }
            }
            "values" => {
                let values = entries()?.iter().filter_map(|(name, value)| Some((name.clone(), preference(value)?)));
                preferences.values.extend(values);
            }
            "bindings" => {
                for (action, list) in entries()? {
                    let list = bindings(list).map_err(|cause| format!("in the bindings of `{action}`, {cause}"))?;
                    preferences.bindings.insert(action.clone(), list);
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Takes `60.0` too, since tools that know only one kind of number write that.
pub(super) fn whole(value: &Value) -> Option<u64> {
    value.as_f64().filter(|number| number.fract() == 0.0 && *number >= 0.0).map(|number| number as u64)
}

fn number(value: &Value) -> Option<f32> {
    value.as_f64().map(|number| number as f32).filter(|number| number.is_finite())
}

fn preference(value: &Value) -> Option<Preference> {
    value.as_bool().map(Into::into).or(value.as_f64().map(Into::into)).or(value.as_str().map(Into::into))
}

fn bindings(list: &Value) -> Result<Vec<Binding>, String> {
    const NOT_A_LIST: &str = "there should be a list of text";
    let parse = |item: &Value| item.as_str().ok_or(NOT_A_LIST)?.parse::<Binding>().map_err(|error| error.to_string());
    list.as_array().ok_or(NOT_A_LIST)?.iter().map(parse).collect()
}

/// Puts into `document` what differs between the two, so that all else keeps following the game's defaults.
pub(super) fn write_changes(before: &Preferences, after: &Preferences, document: &mut Document) {
    if let (Value::Object(before), Value::Object(after)) = (write(before), write(after)) {
        patch(&before, after, document);
    }
}

fn patch(before: &Document, after: Document, document: &mut Document) {
    document.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, value) in after {
        match (before.get(&key), value) {
            (Some(same), value) if *same == value => {}
            (Some(Value::Object(before)), Value::Object(after)) => {
                if let Value::Object(inner) = document.entry(key).or_insert(json!({})) {
                    patch(before, after, inner);
                }
            }
            (_, value) => _ = document.insert(key, value),
        }
    }
}

fn write(preferences: &Preferences) -> Value {
    // By way of text, or 0.1 would be written with all the digits that it has as a double.
    let number = |number: f32| number.to_string().parse().map_or(Value::Null, |number: f64| json!(number));
    let value = |value: &Preference| match value {
        Preference::Bool(flag) => json!(flag),
        Preference::Number(amount) => json!(amount),
        Preference::Text(text) => json!(text),
        _ => Value::Null,
    };
    let Preferences { volumes, values, bindings, ui_scale, .. } = preferences;
    json!({
        "fullscreen": preferences.fullscreen,
        "vsync": preferences.vsync,
        "frame_cap": preferences.frame_cap,
        "runs_minimised": preferences.runs_minimised,
        "ui_scale": number(if ui_scale.is_finite() && *ui_scale > 0.0 { *ui_scale } else { 1.0 }),
        "language": preferences.language,
        "subtitles": preferences.subtitles,
        "volumes": Value::from_iter(volumes.keys().map(|bus| (bus, number(preferences.volume(bus))))),
        "values": Value::from_iter(values.iter().map(|(name, its)| (name, value(its)))),
        "bindings": Value::from_iter(bindings.iter().map(|(name, list)| (name, Value::from_iter(list.iter().map(String::from))))),
    })
}
