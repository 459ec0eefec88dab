//! Logic inside strings, such as `"{~Matt|Ryan}"` or `"{cold: brr}"`, which the compiler would leave as text.
//!
//! It does compile `"{a}{b}"`. So before it runs, each such string is rewritten as a flat row of text, expressions and
//! made-up variables, the marks. [`super::marks`] then turns the marks into jumps.

use std::collections::HashMap;
use std::fmt::Write;

use super::seams;

/// Starts the name of each mark.
pub(super) const MARK: &str = "leveret_string_mark_";

/// Added to the code of a punctuation mark, it gives a letter that is for private use.
pub(super) const DISGUISE: u32 = 0x10_FF00;

/// The words and signs that open a sequence, with their marks.
const SEQUENCES: [(&str, &str); 7] = [
    ("~", "shuffle"),
    ("&", "cycle"),
    ("!", "once"),
    ("shuffle:", "shuffle"),
    ("cycle:", "cycle"),
    ("once:", "once"),
    ("stopping:", "stopping"),
];

pub(super) struct Rewriter<'a> {
    /// The compiler does not look for these in strings.
    constants: HashMap<&'a str, &'a str>,
}

/// What is between a pair of braces.
pub(super) enum Logic<'a> {
    Value(&'a str),
    /// The condition, and the branches.
    Condition(&'a str, &'a str),
    /// Its mark, and the branches.
    Sequence(&'static str, &'a str),
}

impl<'a> Logic<'a> {
    pub fn of(inside: &'a str) -> Self {
        let colon = outermost(inside, true).find(|&(_, letter)| letter == ':').map(|(at, _)| at);
        let has_bar = |text: &str| outermost(text, true).any(|(_, letter)| letter == '|');
        let colon = colon.filter(|&at| !has_bar(&inside[..at].replace("||", "")));
        let opened = SEQUENCES.iter().find_map(|&(sign, mark)| Some((mark, inside.trim_start().strip_prefix(sign)?)));
        match (opened, colon) {
            (Some((mark, rest)), _) if colon.is_none() || !inside.trim_start().starts_with('!') => {
                Self::Sequence(mark, rest)
            }
            (_, Some(at)) => Self::Condition(&inside[..at], &inside[at + 1..]),
            _ if has_bar(inside) => Self::Sequence("stopping", inside),
            _ => Self::Value(inside),
        }
    }
}

/// The letters that are not escaped or inside braces, nor with `in_code` inside quotes. Those that open and close
/// these are among them.
pub(super) fn outermost(text: &str, in_code: bool) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0_usize, false, false);
    text.char_indices().filter(move |&(_, letter)| {
        let was_outside = depth == 0 && !is_quoted;
        match letter {
            _ if std::mem::take(&mut is_escaped) => return false,
            '\\' => is_escaped = true,
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            '"' if in_code && depth == 0 => is_quoted = !is_quoted,
            _ => {}
        }
        was_outside || depth == 0 && !is_quoted
    })
}

pub(super) fn position(text: &str, wanted: char) -> Option<usize> {
    outermost(text, false).find(|&(_, letter)| letter == wanted).map(|(at, _)| at)
}

/// Splits at the first `open`: what is before it, what it encloses, and the rest unless it is never closed.
pub(super) fn enclosed(text: &str, open: char) -> Option<(&str, &str, Option<&str>)> {
    let mut letters = outermost(text, open == '"');
    let (start, _) = letters.find(|&(_, letter)| letter == open)?;
    Some(match letters.next() {
        Some((end, _)) => (&text[..start], &text[start + 1..end], Some(&text[end + 1..])),
        None => (&text[..start], &text[start + 1..], None),
    })
}

impl<'a> Rewriter<'a> {
    /// `lines` are all of a story's, without comments.
    pub fn new(lines: impl Iterator<Item = &'a str>) -> Self {
        let constants = lines.filter_map(|line| line.trim_start().strip_prefix("CONST ")?.split_once('='));
        Self { constants: constants.map(|(name, value)| (name.trim(), value.trim())).collect() }
    }

    /// `None` if it needs no change. Quotes in prose open no string.
    pub fn line(&self, line: &str, is_in_braces: bool) -> Option<String> {
        let start = line.trim_start();
        if !line.contains(['"', '{', '[', '<', '(']) {
            return None;
        }
        let mut out = String::new();
        let is_branch = is_in_braces && start.starts_with('-') && !start.starts_with("->");
        match outermost(line, true).find(|&(_, letter)| is_branch && letter == ':') {
            _ if ["~", "VAR ", "CONST "].iter().any(|sign| start.starts_with(sign)) => self.code(line, false, &mut out),
            _ if start.starts_with(['*', '+']) => {
                let (opening, rest) = line.split_at(line.len() - choice_text(start).len());
                let rest = seams::in_choice(rest).unwrap_or_else(|| rest.to_owned());
                let (offered, rest) = rest.split_at(position(&rest, ']').unwrap_or(rest.len()));
                self.prose(opening, false, &mut out);
                self.prose(offered, true, &mut out);
                self.prose(rest, false, &mut out);
            }
            Some((colon, _)) => {
                self.condition(&line[..=colon], &mut out);
                let rest = &line[colon + 1..];
                out += self.line(rest, false).as_deref().unwrap_or(rest);
            }
            None if is_in_braces => self.prose(line, false, &mut out),
            None => self.prose(seams::in_gather(line).as_deref().unwrap_or(line), false, &mut out),
        }
        (out != line).then_some(out)
    }

    /// To the compiler, tags and what a choice offers are strings too.
    fn prose(&self, mut text: &str, mut is_string: bool, out: &mut String) {
        loop {
            let is_arrow = |&(at, _): &(usize, char)| ["->", "<-"].iter().any(|it| text[at..].starts_with(it));
            let arrow = outermost(text, false).find(is_arrow);
            let logic = enclosed(text, '{').filter(|(before, ..)| arrow.is_none_or(|(at, _)| before.len() < at));
            let Some((before, inside, after)) = logic else {
                // Only arguments follow a divert.
                let (words, divert) = text.split_at(arrow.map_or(text.len(), |(at, _)| at));
                *out += words;
                return self.code(divert, false, out);
            };
            *out += before;
            is_string |= outermost(before, false).any(|(_, letter)| letter == '#');
            let is_only_text = after.is_some() && !["->", "<-", "<>", "#"].iter().any(|sign| inside.contains(sign));
            if is_string && is_only_text {
                self.logic(inside, out);
            } else {
                let branches = match Logic::of(inside) {
                    Logic::Value(_) => "",
                    Logic::Condition(_, branches) | Logic::Sequence(_, branches) => branches,
                };
                out.push('{');
                self.condition(&inside[..inside.len() - branches.len()], out);
                match after.is_some_and(|after| !after.trim().is_empty()) {
                    true => self.prose(&seams::in_branches(branches), false, out),
                    false => self.prose(branches, false, out),
                }
                out.extend(after.map(|_| '}'));
            }
            let Some(after) = after else { return };
            text = after;
        }
    }

    /// The compiler takes all that is before a last `()` for the name of a function.
    fn condition(&self, code: &str, out: &mut String) {
        match code.trim_end_matches([':', ' ', '\t']).strip_suffix("()") {
            Some(call) => self.code(&format!("{call}( {}", &code[call.len() + 1..]), false, out),
            None => self.code(code, false, out),
        }
    }

    fn code(&self, mut code: &str, is_in_string: bool, out: &mut String) {
        while let Some((before, inside, Some(after))) = enclosed(code, '"') {
            self.names(before, is_in_string, out);
            out.push('"');
            self.string(inside, out);
            if enclosed(inside, '{').is_some() {
                // If the compiler cannot read the string, this mark is left as text, which shows that.
                mark("nothing", out);
            }
            out.push('"');
            code = after;
        }
        self.names(code, is_in_string, out);
    }

    fn names(&self, code: &str, is_in_string: bool, out: &mut String) {
        let is_letter = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
        for piece in code.split_inclusive(|letter| !is_letter(letter)) {
            let name = piece.trim_end_matches(|letter| !is_letter(letter));
            match self.constants.get(name).filter(|_| is_in_string) {
                Some(value) => self.code(value, false, out),
                None => *out += name,
            }
            *out += &piece[name.len()..];
        }
    }

    fn string(&self, mut text: &str, out: &mut String) {
        while let Some((before, inside, Some(after))) = enclosed(text, '{') {
            words(before, out);
            self.logic(inside, out);
            text = after;
        }
        words(text, out);
    }

    fn logic(&self, inside: &str, out: &mut String) {
        match Logic::of(inside) {
            Logic::Value(value) => self.value(value, out),
            Logic::Condition(condition, branches) => {
                self.value(condition, out);
                self.branches("if", branches, out);
            }
            Logic::Sequence(kind, branches) => self.branches(kind, branches, out),
        }
    }

    /// Brackets keep `!a` and `a || b` from being taken for sequences, but would make a list of a name.
    fn value(&self, code: &str, out: &mut String) {
        let needs_brackets = code.contains(['!', '|']);
        *out += if needs_brackets { "{(" } else { "{" };
        self.code(code.trim(), true, out);
        *out += if needs_brackets { ")}" } else { "}" };
    }

    fn branches(&self, kind: &str, branches: &str, out: &mut String) {
        mark(kind, out);
        let mut start = 0;
        for (bar, _) in outermost(branches, false).filter(|&(_, letter)| letter == '|') {
            self.string(&branches[start..bar], out);
            mark("or", out);
            start = bar + 1;
        }
        self.string(&branches[start..], out);
        mark("end", out);
    }
}

fn mark(name: &str, out: &mut String) {
    _ = write!(out, "{{{MARK}{name}}}");
}

/// Disguises punctuation, since the compiler splits at it without minding quotes.
fn words(text: &str, out: &mut String) {
    out.extend(text.replace("\\ ", " ").chars().map(disguised));
}

/// The compiler minds a backslash only in some places. One before a space is left, to part a choice from its logic.
pub(super) fn with_escapes_disguised(line: &str) -> String {
    let (mut letters, mut out) = (line.chars().peekable(), String::new());
    while let Some(letter) = letters.next() {
        out.push(letters.next_if(|next| letter == '\\' && !next.is_whitespace()).map_or(letter, disguised));
    }
    out
}

fn disguised(letter: char) -> char {
    char::from_u32(DISGUISE + u32::from(letter)).filter(|_| letter.is_ascii_punctuation()).unwrap_or(letter)
}

/// What follows a choice's bullets, label and conditions.
pub(super) fn choice_text(line: &str) -> &str {
    let mut rest = line.trim_start_matches(|letter: char| letter.is_whitespace() || "*+".contains(letter));
    rest = rest.strip_prefix('(').and_then(|label| label.split_once(')')).map_or(rest, |(_, rest)| rest);
    while let Some(("", _, after)) = enclosed(rest.trim_start(), '{') {
        rest = after.unwrap_or_default();
    }
    rest
}

/// Whether a line declares a variable as a string with logic in it, which Ink forbids.
pub(super) fn declares_with_logic(line: &str) -> bool {
    let string = enclosed(line, '"').filter(|(before, ..)| before.trim_start().starts_with("VAR "));
    string.is_some_and(|(_, inside, _)| enclosed(inside, '{').is_some())
}
