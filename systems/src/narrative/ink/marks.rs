//! Turns the marks of [rewritten strings](super::strings) into jumps.
//!
//! A mark compiles to four instructions: `ev`, the reading of its variable, `out` and `/ev`. Paths count instructions,
//! so four take their place. A jump to a mark lands on its second.

use serde_json::{Value, json};

use super::strings::{DISGUISE, MARK};

/// Whether the compiler gave up on a string, and kept it as text.
pub(super) fn any_is_unread(json: &str) -> bool {
    json.contains(&format!("{{{MARK}"))
}

/// Of one container, and not those inside it.
pub(super) fn replace(content: &mut [Value]) {
    // For each condition or sequence that is open, its kind and the marks that start its branches.
    let mut open = Vec::<(String, Vec<usize>)>::new();
    for at in 0..content.len().saturating_sub(3) {
        let Some(name) = content[at + 1]["VAR?"].as_str().and_then(|name| name.strip_prefix(MARK)) else { continue };
        let name = name.to_owned();
        content[at..at + 4].fill("nop".into());
        match name.as_str() {
            "nothing" => {}
            "or" => open.last_mut().into_iter().for_each(|(_, starts)| starts.push(at)),
            "end" => open.pop().into_iter().for_each(|(kind, starts)| join(content, &kind, &starts, at)),
            _ => open.push((name, vec![at])),
        }
    }
}

pub(super) fn undisguised(text: &str) -> String {
    let plain = |letter: char| u32::from(letter).checked_sub(DISGUISE).and_then(char::from_u32);
    text.chars().map(|letter| plain(letter).filter(char::is_ascii_punctuation).unwrap_or(letter)).collect()
}

fn join(content: &mut [Value], kind: &str, starts: &[usize], end: usize) {
    let from_inside = |mark: usize| format!(".^.^.{}", mark + 1);
    starts[1..].iter().for_each(|&start| content[start] = json!({ "->": format!(".^.{}", end + 1) }));
    if kind == "if" {
        // The condition is left on the stack, where it would have been printed.
        starts[0].checked_sub(2).into_iter().for_each(|out| content[out] = "nop".into());
        let otherwise = from_inside(starts.get(1).copied().unwrap_or(end));
        content[starts[0]] = json!([{ "->": from_inside(starts[0]), "c": true }, { "->": otherwise }, null]);
        return;
    }
    let count = starts.len();
    let (limit, operation) = match kind {
        "shuffle" => (count, "seq"),
        "cycle" => (count, "%"),
        "once" => (count, "MIN"),
        _ => (count - 1, "MIN"),
    };
    let mut chooser = vec![json!("ev"), json!("visit"), json!(limit), json!(operation), json!("/ev")];
    for (index, &start) in starts.iter().enumerate() {
        chooser.extend([json!("ev"), json!("du"), json!(index), json!("=="), json!("/ev")]);
        chooser.push(json!({ "->": from_inside(start), "c": true }));
        content[start + 1] = "pop".into();
    }
    // The flags ask that visits are counted, and only those that enter at the start.
    chooser.extend([json!("pop"), json!({ "->": from_inside(end) }), json!({ "#f": 5 })]);
    content[starts[0]] = chooser.into();
}
