//! Keeps prose as it was typed, where the compiler would add or drop spaces, copy quotes, or misread it.
//!
//! A seam is a letter for private use. The compiler takes it for a word, and it is taken out of what that gives.

use serde_json::Value;

use super::strings::{enclosed, outermost, position};

pub(super) const SEAM: &str = "\u{10ff01}";
/// Starts a line that only joins those above and below it.
pub(super) const JOIN: &str = "\u{10ff02}";

/// Puts them round a choice's brackets. `None` unless it has text before those.
pub(super) fn in_choice(choice: &str) -> Option<String> {
    // Brackets keep glue at the end out of what is offered.
    let glue = outermost(choice, false).map(|(at, _)| at).find(|&at| choice[at..].starts_with("<>"));
    if let Some(at) = glue.filter(|&at| !choice.contains('[') && !has_words(&choice[at + 2..])) {
        return in_choice(&format!("{}[]{}", &choice[..at], &choice[at..]));
    }
    let (open, close) = position(choice, '[').zip(position(choice, ']'))?;
    let (shared, offered, said) = (&choice[..open], choice.get(open + 1..close)?, &choice[close + 1..]);
    let [inner, outer] = [offered, said].map(|text| if has_words(text) { SEAM } else { "" });
    has_words(shared).then(|| format!("{shared}{outer}[{inner}{offered}]{outer}{said}"))
}

fn has_words(text: &str) -> bool {
    !text.trim().is_empty() && !["->", "#"].iter().any(|sign| text.trim().starts_with(sign))
}

/// Puts one after each branch that ends in a space, as in `a {big:very }big dog`.
pub(super) fn in_branches(branches: &str) -> String {
    let bars = outermost(branches, false).filter(|&(_, letter)| letter == '|').map(|(at, _)| at);
    let (mut start, mut seamed) = (0, String::new());
    for end in bars.chain([branches.len()]) {
        let branch = &branches[start..end];
        let is_prose = !["->", "<-", "#"].iter().any(|sign| branch.contains(sign));
        seamed.extend([branch, if is_prose && branch.ends_with([' ', '\t']) { SEAM } else { "" }]);
        start = end;
    }
    seamed
}

/// Puts one before the braces of `- {met: Again!} Hello.`, which would be taken for the start of a block.
pub(super) fn in_gather(line: &str) -> Option<String> {
    let (opening, inside, Some(after)) = enclosed(line, '{')? else { return None };
    let label = opening.trim().strip_prefix('-')?.trim_start_matches(['-', ' ', '\t']);
    let name = label.strip_prefix('(').and_then(|label| label.strip_suffix(')'));
    let is_bare = label.is_empty() || name.is_some_and(|name| !name.contains(')'));
    (is_bare && !after.trim().is_empty()).then(|| format!("{opening}{SEAM}{{{inside}}}{after}"))
}

/// Takes out the ends of lines on each side of a [`JOIN`], in one container.
pub(super) fn join_lines(content: &mut [Value]) {
    for at in 0..content.len() {
        if content[at].as_str().is_some_and(|text| text.contains(JOIN)) {
            let around = content.iter_mut().take(at + 2).skip(at.saturating_sub(1));
            around.filter(|instruction| **instruction == "\n").for_each(|end| *end = "nop".into());
        }
    }
}

/// Of an instruction. The compiler puts a space where a choice's brackets were.
pub(super) fn removed(text: &str) -> String {
    let kept = text.replace(&format!("{SEAM} {SEAM}"), "").replace(SEAM, "").replace(JOIN, "");
    if kept == "^" && text != "^" { "nop".to_owned() } else { kept }
}
