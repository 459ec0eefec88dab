//! The names, shapes, limits and defaults that prefab files rely on.

mod compact;
mod compare;

use std::fs;

use serde_json::{Value as Json, json};

use crate::folders;
pub use compact::text;
use compare::losses;

fn parse(text: &str) -> Json {
    serde_json::from_str(text).unwrap()
}

#[test]
fn all_that_files_could_say_is_still_there_and_means_the_same() {
    let now = parse(&text());
    for folder in folders() {
        let then = parse(&fs::read_to_string(folder.join("schema.json")).unwrap());
        let lost = losses(&then, &now);
        assert!(lost.is_empty(), "files that suit {} would break:\n{}", folder.display(), lost.join("\n"));
    }
}

#[test]
fn a_loss_is_noticed_and_an_addition_is_not() {
    let then = parse(&fs::read_to_string(crate::first("schema.json")).unwrap());
    let after = |pointer: &str, change: fn(&mut Json)| {
        let mut now = then.clone();
        change(now.pointer_mut(pointer).unwrap());
        losses(&then, &now).join("\n")
    };
    let remove_last = |list: &mut Json| _ = list.as_array_mut().unwrap().pop();
    assert!(after("/entity/0/keys", |it| _ = it.as_object_mut().unwrap().remove("Bloom")).contains("Bloom"));
    assert!(after("/Sight/0/keys", |it| _ = it.as_object_mut().unwrap().remove("range")).contains("Sight.range"));
    assert!(after("/Sight/0/keys/range/default", |it| *it = json!(21)).contains("Sight.range"));
    assert!(after("/Sight/0/keys/range/of/maximum", |it| *it = json!(50)).contains("Sight.range"));
    assert!(after("/Sight/0/keys/range/of/type", |it| *it = json!("integer")).contains("Sight.range"));
    assert!(after("/Easing", remove_last).contains("Elastic"));
    assert!(after("/Body", remove_last).contains("Body"), "a shorthand is gone");

    assert_eq!(after("/Sight/0/keys", |it| it["blinks"] = json!("boolean")), "");
    assert_eq!(after("/Sight/0/keys/range/of/maximum", |it| *it = json!(1e9)), "");
    assert_eq!(after("/Easing", |it| it.as_array_mut().unwrap().insert(0, json!("=Wobble"))), "");
    let renamed = parse(&then.to_string().replace("\"#Easing\"", "\"#Ease\"").replace("\"Easing\":", "\"Ease\":"));
    assert_eq!(losses(&then, &renamed), [""; 0], "files never name such a type");
}
