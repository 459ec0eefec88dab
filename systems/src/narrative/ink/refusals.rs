//! Ink that the compiler would misread, and that is easily written in another way.

use leveret_assets::LoadError;

use super::source::Line;
use super::strings::{Logic, choice_text, declares_with_logic, enclosed, outermost};
use crate::narrative::script::guard;

pub(super) fn check<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<(), LoadError> {
    let (mut braces, mut levels) = (0, Vec::new());
    for line in lines {
        if let Some(cause) = cause(line.text.trim(), braces > 0) {
            return Err(line.fault(cause));
        }
        if braces == 0 && was_skipped(line.text.trim(), &mut levels) {
            return Err(
                line.fault("the choice above skips this one's level: give each one more bullet than its parent")
            );
        }
        guard::deepest(line.text, '{', '}', &mut braces);
    }
    Ok(())
}

/// Whether a choice is less deep than the last, but level with none of the choices and gathers that are open.
fn was_skipped(line: &str, levels: &mut Vec<usize>) -> bool {
    let is_choice = line.starts_with(['*', '+']);
    let signs = if is_choice { "*+" } else { "-" };
    let before_divert = line.split("->").next().unwrap_or(line);
    let letters = before_divert.chars().filter(|letter| !letter.is_whitespace());
    let (level, open) = (letters.take_while(|&letter| signs.contains(letter)).count(), levels.len());
    if level == 0 && !line.starts_with('=') {
        return false;
    }
    levels.retain(|&outer| outer <= level);
    let (has_closed, is_new) = (levels.len() < open, levels.last() != Some(&level));
    levels.extend(is_new.then_some(level));
    is_choice && has_closed && is_new
}

fn cause(line: &str, is_in_braces: bool) -> Option<&'static str> {
    if declares_with_logic(line) {
        Some("a `VAR` must start as a constant, so its string can have no logic in braces")
    } else if let Some(title) = line.strip_prefix('=') {
        let is_function = title.trim_start_matches('=').split_whitespace().next() == Some("function");
        let has_ref = title.split(['(', ',']).skip(1).any(|parameter| parameter.trim_start().starts_with("ref "));
        (has_ref && !is_function)
            .then_some("only a function can take a `ref` here: use one or a global, or export the story as JSON")
    } else if line.starts_with(['*', '+']) {
        let text = choice_text(line);
        if text.trim_start().starts_with("[]") {
            return Some("this choice offers no text: give it some, or leave out `[]` to make it a fallback");
        }
        let conditions = line[..line.len() - text.len()].split('{').skip(1);
        conditions.filter_map(in_code).next().or_else(|| in_prose(text))
    } else if line.starts_with('~') {
        in_code(line)
    } else {
        let colon = outermost(line, true).find(|&(_, letter)| letter == ':' && is_in_braces && line.starts_with('-'));
        colon.and_then(|(at, _)| in_code(&line[..at])).or_else(|| in_prose(line))
    }
}

fn in_prose(mut text: &str) -> Option<&'static str> {
    while let Some((_, inside, after)) = enclosed(text, '{') {
        let cause = match Logic::of(inside) {
            Logic::Value(code) => in_code(code),
            Logic::Condition(code, branches) => in_code(code).or_else(|| in_prose(branches)),
            Logic::Sequence(_, branches) => in_prose(branches),
        };
        if cause.is_some() {
            return cause;
        }
        text = after?;
    }
    None
}

/// Ink ranks `and` with `or`, and `%` above `/` above `*`. The compiler ranks them as most languages do.
fn in_code(code: &str) -> Option<&'static str> {
    let code: String = outermost(code, true).map(|(_, letter)| letter).collect();
    let code = code.replace("&&", " and ").replace("||", " or ");
    let is_letter = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
    let tokens = code.split_inclusive(|letter| !is_letter(letter)).flat_map(|piece| {
        let word = piece.trim_end_matches(|letter| !is_letter(letter));
        [word, &piece[word.len()..]]
    });
    // Within the innermost brackets: whether there was an `or`, and the rank of the product's last sign.
    let (mut has_or, mut product, mut outer) = (false, None, Vec::new());
    for token in tokens {
        let rank = ["*", "/", "%"].iter().position(|&sign| sign == if token == "mod" { "%" } else { token });
        match token {
            _ if product.is_some() && rank > product => {
                return Some("Ink works out `%` before `/` before `*`: add brackets, as in `(a * b) / c`");
            }
            _ if rank.is_some() => product = rank,
            "and" if has_or => return Some("Ink reads `a or b and c` as `(a or b) and c`: add brackets"),
            "or" => (has_or, product) = (true, None),
            "(" => outer.push((std::mem::take(&mut has_or), product.take())),
            ")" => (has_or, product) = outer.pop().unwrap_or_default(),
            "," => (has_or, product) = (false, None),
            "and" | "+" | "-" | "<" | ">" | "=" | "?" => product = None,
            _ => {}
        }
    }
    None
}
