//! Lays lines out in the way that the compiler reads rightly, with one statement on each.

use super::seams::{JOIN, SEAM};
use super::source::without_line_comment;
use super::strings::{choice_text, outermost, position, with_escapes_disguised};
use crate::narrative::script::guard;

/// Each line comes with its number, which the lines that are made of it keep.
pub(super) fn laid_out(lines: Vec<(String, usize)>) -> Vec<(String, usize)> {
    let (mut lines, mut laid, mut braces) = (lines.into_iter().peekable(), Vec::new(), 0);
    while let Some((line, number)) = lines.next() {
        let mut line = without_line_comment(&line).to_owned();
        while let Some((next, _)) = lines.next_if(|(next, _)| carries_on(&line, without_line_comment(next).trim())) {
            line = format!("{} {}", line.trim_end(), without_line_comment(&next).trim());
        }
        let line = with_escapes_disguised(&line);
        laid.extend(statements(&line, braces > 0).into_iter().map(|statement| (statement, number)));
        guard::deepest(&line, '{', '}', &mut braces);
    }
    laid
}

/// Whether `next` is the rest of a list, of a block's opening, or of a choice that has no text so far.
fn carries_on(line: &str, next: &str) -> bool {
    let line = line.trim();
    if line.starts_with("LIST ") {
        return line.ends_with([',', '=']) || next.starts_with(',');
    }
    // A blank line would hide a switch's first case.
    if line.contains('{') && line.ends_with(':') {
        return next.is_empty();
    }
    let choice = gather(line).map_or(line, |(_, rest)| rest);
    let lacks_text = choice.starts_with(['*', '+']) && choice.ends_with([')', '}']) && choice_text(choice).is_empty();
    lacks_text && !next.is_empty() && !next.starts_with(['*', '+', '~', '=', '}']) && gather(next).is_none()
}

/// Splits after the dashes and the label.
fn gather(line: &str) -> Option<(&str, &str)> {
    let mut rest = line;
    while let Some(after) = rest.strip_prefix('-').filter(|after| !after.starts_with('>')) {
        rest = after.trim_start();
    }
    let has_dashes = rest.len() < line.len();
    let label = rest.strip_prefix('(').and_then(|label| label.split_once(')'));
    let rest = label.map_or(rest, |(_, rest)| rest.trim_start());
    has_dashes.then(|| line.split_at(line.len() - rest.len()))
}

fn statements(line: &str, is_in_braces: bool) -> Vec<String> {
    let text = line.trim();
    let indent = &line[..line.len() - line.trim_start().len()];
    match gather(text) {
        Some((_, rest)) if is_in_braces => match outermost(text, true).find(|&(_, letter)| letter == ':') {
            Some((colon, _)) => {
                let is_else = rest.split(':').next().is_some_and(|word| word.trim() == "else");
                let (head, body) = (if is_else { "- else:" } else { &text[..=colon] }, &text[colon + 1..]);
                let is_statement = ["~", "* ", "+ "].iter().any(|sign| body.trim_start().starts_with(sign));
                match is_statement {
                    true => [vec![format!("{indent}{head}")], statements(body, true)].concat(),
                    false => vec![format!("{indent}{head}{body}")],
                }
            }
            None => vec![line.to_owned()],
        },
        Some((head, rest)) if rest.starts_with(['*', '+', '~']) || is_chain(rest) => {
            [statements(&format!("{indent}{head}"), false), statements(&format!("{indent}{rest}"), false)].concat()
        }
        // The compiler loses its way after a gather that has nothing on its line.
        Some((head, "")) if !head.contains('(') => vec![format!("{indent}{head} {SEAM}")],
        Some((head, rest)) => prose(&format!("{indent}{head}"), rest),
        None if text.starts_with(['*', '+']) => choice(line.trim_end()),
        // The compiler would take an indented line for more items.
        None if text.starts_with("LIST ") => vec![list(text), String::new()],
        None if text.starts_with('~') => match text[1..].trim_start().strip_prefix("return(") {
            Some(value) => vec![format!("{indent}~ return ({value}")],
            None => vec![line.to_owned()],
        },
        None if ["=", "#", "}", "VAR ", "CONST "].iter().any(|sign| text.starts_with(sign)) => vec![line.to_owned()],
        None => prose(indent, text),
    }
}

/// Writes `(item) = 5` as `(item = 5)`.
fn list(line: &str) -> String {
    let item = |item: &str| match item.split_once(')') {
        Some((name, value)) => format!("{name}{value})"),
        None => item.to_owned(),
    };
    Vec::from_iter(line.split(',').map(item)).join(",")
}

/// Splits before the first divert or thread that is outside braces.
fn at_arrow(text: &str) -> Option<(&str, &str)> {
    let is_arrow = |&at: &usize| ["->", "<-"].iter().any(|arrow| text[at..].starts_with(arrow));
    outermost(text, false).map(|(at, _)| at).find(is_arrow).map(|at| text.split_at(at))
}

/// Whether it starts with a tunnel, or the return from one.
fn is_chain(divert: &str) -> bool {
    let after_arguments = divert.rsplit(')').next().filter(|_| divert.contains('('));
    let rest = divert.strip_prefix("->");
    rest.is_some_and(|rest| rest.split('(').take(1).chain(after_arguments).any(|part| part.contains("->")))
}

fn prose(opening: &str, text: &str) -> Vec<String> {
    match at_arrow(text).filter(|(words, divert)| !words.is_empty() && divert.starts_with("->")) {
        Some((words, divert)) if position(words, '#').is_none() => {
            // Ink ends words with a space before a divert.
            let space = if words.ends_with(['}', '>', ' ']) { "" } else { " " };
            match is_chain(divert) {
                true => joined(&format!("{opening}{words}{space}"), divert),
                false => vec![format!("{opening}{words}{space}{divert}")],
            }
        }
        _ => vec![format!("{opening}{text}")],
    }
}

fn choice(line: &str) -> Vec<String> {
    let text = choice_text(line);
    let opening = &line[..line.len() - text.len()];
    let said = position(text, ']').map_or(0, |close| close + 1);
    let Some((words, divert)) = at_arrow(&text[said..]) else {
        // With only a divert under it, what is said after brackets would lose the end of its line.
        let has_reply = text.trim_start().starts_with('[') && said < text.len();
        return [line].into_iter().chain(has_reply.then_some(SEAM)).map(str::to_owned).collect();
    };
    let text = &text[..said + words.len()];
    let says_nothing = words.trim().is_empty() && (said == 0 || text.trim_start().starts_with('['));
    match divert {
        // The compiler would offer the next line as a fallback's text.
        "->" if text.trim().is_empty() => vec![line.to_owned(), SEAM.to_owned()],
        "->" => choice(format!("{opening}{text}").trim_end()),
        _ if says_nothing && divert.starts_with("->") && !is_chain(divert) => vec![line.to_owned()],
        _ if text.trim().is_empty() => vec![format!("{opening} ->"), divert.to_owned()],
        _ => joined(&format!("{opening}{text}"), divert),
    }
}

/// Moves a divert to a line of its own, while what it leads to still carries on the line of `words`.
fn joined(words: &str, divert: &str) -> Vec<String> {
    let space = if words.ends_with([' ', '\t']) { " " } else { "" };
    let mut lines = vec![words.trim_end().to_owned(), format!("{JOIN}{space}{SEAM}"), divert.to_owned()];
    let comes_back = divert.starts_with("<-") || divert.ends_with("->") && divert != "->->";
    lines.extend(comes_back.then(|| SEAM.to_owned()));
    lines
}
