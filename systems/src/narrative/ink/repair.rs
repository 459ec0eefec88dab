//! Mends a mistake of the compiler's. It puts an instruction at the start of each branch of a sequence after it has
//! worked out the paths inside, so those of `{a|{b|c}}` are one short.

use serde_json::Value;

pub(super) fn with_nested_sequences_mended(json: &str) -> Option<String> {
    let mut story: Value = serde_json::from_str(json).ok()?;
    mend(story.get_mut("root")?, &mut Vec::new());
    Some(story.to_string())
}

/// `here` is the path of `item`.
fn mend(item: &mut Value, here: &mut Vec<String>) {
    if let Some((named, content)) = item.as_array_mut().and_then(|items| items.split_last_mut()) {
        let name = |index: usize, inner: &Value| {
            let given = inner.as_array().and_then(|inner| inner.last()?["#n"].as_str());
            given.map_or_else(|| index.to_string(), str::to_owned)
        };
        let content = content.iter_mut().enumerate().map(|(index, inner)| (name(index, inner), inner));
        let named = named.as_object_mut().into_iter().flatten().map(|(name, inner)| (name.clone(), inner));
        for (name, inner) in content.chain(named) {
            here.push(name);
            mend(inner, here);
            here.pop();
        }
    } else if item.get("var").is_none() {
        for key in ["->", "*", "CNT?", "^->"] {
            if let Some(Value::String(path)) = item.get_mut(key) {
                *path = mended(path, here);
            }
        }
    }
}

/// The steps that a relative path shares with `here` are right already.
fn mended(path: &str, here: &[String]) -> String {
    let (mut steps, rest) = match path.strip_prefix('.') {
        Some(relative) => (here[..here.len().saturating_sub(relative.matches('^').count())].to_vec(), relative),
        None => (Vec::new(), path),
    };
    let is_index = |step: &str| step.parse::<usize>().is_ok();
    for step in rest.split('.').filter(|&step| step != "^") {
        let is_in_branch = matches!(&steps[..], [.., sequence, branch]
            if is_index(sequence) && branch.strip_prefix('s').is_some_and(is_index));
        let shifted = step.parse::<usize>().ok().filter(|_| is_in_branch).map(|index| (index + 1).to_string());
        steps.push(shifted.unwrap_or_else(|| step.to_owned()));
    }
    steps.join(".")
}
