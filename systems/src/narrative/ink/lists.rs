//! Mends the list items that a `VAR` starts with, which the compiler leaves with no list and no value.

use serde_json::{Map, Value, json};

/// `lists` has the value of each item of each list.
pub(super) fn mend(declarations: &mut [Value], lists: &Value) {
    for instruction in declarations {
        // A full name with no brackets round it is taken for a count of visits.
        let counted = instruction["CNT?"].as_str().map(|name| vec![name]);
        let listed = instruction["list"].as_object().map(|items| items.keys().map(String::as_str).collect());
        let names = counted.or(listed).unwrap_or_default();
        let items: Option<Map<_, _>> = names.iter().map(|name| item(name, lists)).collect();
        if let Some(items) = items.filter(|items| !items.is_empty()) {
            *instruction = json!({ "list": items });
        }
    }
}

/// Its full name and its value.
fn item(name: &str, lists: &Value) -> Option<(String, Value)> {
    let (wanted, name) = name.split_once('.').map_or((None, name), |(list, name)| (Some(list), name));
    let mut lists = lists.as_object()?.iter().filter(|(list, _)| wanted.is_none_or(|wanted| wanted == *list));
    lists.find_map(|(list, items)| Some((format!("{list}.{name}"), items.get(name)?.clone())))
}
