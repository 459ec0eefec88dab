//! Splits WGSL just finely enough to find its names and brackets.

use super::Fault;

/// A word, a number or part of one, or one character of punctuation.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    /// Its first byte in the source.
    pub at: usize,
}

impl Token<'_> {
    pub fn is_word(self) -> bool {
        self.text.starts_with(|first: char| is_in_word(first) && !first.is_ascii_digit())
    }

    pub fn is_punctuation(self) -> bool {
        !self.text.starts_with(is_in_word)
    }

    pub fn fault(self, cause: impl std::fmt::Display) -> Fault {
        Fault::new(self.at, cause)
    }
}

fn ends_line(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_blank(character: char) -> bool {
    ends_line(character) || matches!(character, ' ' | '\t' | '\u{200e}' | '\u{200f}')
}

/// Such as the no-break spaces in text that was copied from a web page.
fn is_unseen(character: char) -> bool {
    let has_no_width = matches!(character, '\u{200b}' | '\u{feff}');
    (character.is_whitespace() || character.is_control() || has_no_width) && !is_blank(character)
}

/// Generous beyond ASCII: the compiler refuses what is no letter.
fn is_in_word(character: char) -> bool {
    character == '_'
        || character.is_ascii_alphanumeric()
        || !(character.is_ascii() || is_blank(character) || is_unseen(character))
}

/// Leaves out blanks and comments.
pub(super) fn split(source: &str) -> Result<Vec<Token<'_>>, Fault> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        let until = |ends: fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        let (length, is_token) = match first {
            _ if rest.starts_with("//") => (until(ends_line), false),
            _ if rest.starts_with("/*") => {
                (block_comment(rest).ok_or_else(|| Fault::new(at, "this comment has no `*/` to end it"))?, false)
            }
            _ if is_unseen(first) => {
                let code = u32::from(first);
                return Err(Fault::new(at, format_args!("WGSL does not allow the invisible character U+{code:04X}")));
            }
            '0'..='9' => (until(|next| next != '.' && !is_in_word(next)), true),
            _ if is_in_word(first) => (until(|next| !is_in_word(next)), true),
            _ => (first.len_utf8(), !is_blank(first)),
        };
        tokens.extend(is_token.then(|| Token { text: &rest[..length], at }));
        at += length;
    }
    Ok(tokens)
}

/// The length of the one that `text` starts with. They nest.
fn block_comment(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        (depth, at) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

/// The text of a token, or none beyond the end.
pub(super) fn text_at<'a>(tokens: &[Token<'a>], index: usize) -> &'a str {
    tokens.get(index).map_or("", |token| token.text)
}
