//! The words of one line of a replay.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

const SIGNS: &str = "{}[](),:@|\"#";

pub(super) type Parsed<T> = Result<T, String>;

/// What is left of a line.
pub(super) struct Words<'a>(pub &'a str);

impl<'a> Words<'a> {
    fn rest(&mut self) -> &'a str {
        self.0 = self.0.trim_start();
        if self.0.starts_with('#') { "" } else { self.0 }
    }

    pub fn is_done(&mut self) -> bool {
        self.rest().is_empty()
    }

    pub fn is_at(&mut self, sign: char) -> bool {
        self.rest().starts_with(sign)
    }

    pub fn eat(&mut self, sign: char) -> bool {
        self.rest().strip_prefix(sign).map(|rest| self.0 = rest).is_some()
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        let mut ahead = Self(self.0);
        (ahead.word("").is_ok_and(|next| next == word)).then(|| *self = ahead).is_some()
    }

    pub fn expected<T>(&mut self, what: impl Display) -> Parsed<T> {
        Err(match self.rest().trim_end().replace(char::is_control, " ") {
            rest if rest.is_empty() => format!("expected {what}, but the line ends"),
            rest => format!("expected {what}, but found `{rest:.40}`"),
        })
    }

    pub fn word(&mut self, what: &str) -> Parsed<&'a str> {
        let (rest, mut end) = (self.rest(), 0);
        loop {
            end += rest[end..].find(ends_word).unwrap_or(rest.len() - end);
            // It parts the names in a type's path.
            if end == 0 || !rest[end..].starts_with("::") {
                break;
            }
            end += 2;
        }
        if end == 0 {
            return self.expected(what);
        }
        self.0 = &rest[end..];
        Ok(&rest[..end])
    }

    /// A word that `read` accepts.
    pub fn read<T>(&mut self, what: &str, read: impl FnOnce(&str) -> Option<T>) -> Parsed<T> {
        let mut start = Self(self.0);
        read(self.word(what)?).map_or_else(|| start.expected(what), Ok)
    }

    pub fn whole<T: FromStr>(&mut self, what: &str) -> Parsed<T> {
        self.read(what, |word| word.parse().ok())
    }

    pub fn number(&mut self) -> Parsed<f32> {
        self.read("a number", |word| word.parse().ok().filter(|number: &f32| number.is_finite()))
    }

    /// A word, or text in quotes.
    pub fn name(&mut self, what: &str) -> Parsed<String> {
        if !self.eat('"') {
            return self.word(what).map(str::to_owned);
        }
        let (mut text, mut letters) = (String::new(), self.0.chars());
        loop {
            text.push(match letters.next().ok_or("a closing quote is missing")? {
                '"' => break,
                '\\' => match letters.next() {
                    Some(sign @ ('"' | '\\')) => sign,
                    Some('n') => '\n',
                    Some('u') => {
                        let digits = String::from_iter(letters.by_ref().take(4));
                        let letter = u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32);
                        letter.ok_or("`\\u` needs the four hexadecimal digits of a character")?
                    }
                    _ => return Err("in quotes, a backslash is written `\\\\`".into()),
                },
                letter => letter,
            });
        }
        self.0 = letters.as_str();
        Ok(text)
    }
}

fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || SIGNS.contains(letter)
}

/// Text in quotes, on one line.
pub(super) struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for letter in self.0.chars() {
            match letter {
                '"' | '\\' => write!(f, "\\{letter}"),
                '\n' => f.write_str("\\n"),
                _ if letter.is_control() => write!(f, "\\u{:04x}", u32::from(letter)),
                _ => f.write_char(letter),
            }?;
        }
        f.write_char('"')
    }
}

/// In quotes only if it needs them.
pub(super) struct Name<'a>(pub &'a str);

impl Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() || self.0.contains(ends_word) { Quoted(self.0).fmt(f) } else { f.write_str(self.0) }
    }
}
