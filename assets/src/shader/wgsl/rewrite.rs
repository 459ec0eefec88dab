//! Turns a game's text into plain WGSL with names that are its alone, and finds the way back for messages.

use super::declarations::Declarations;
use super::tokens::{Token, text_at};
use super::{API, Fault, Interface, OWN};

pub(super) struct Rewritten {
    pub text: String,
    /// Where each token starts, here and in the game's text.
    starts: Vec<(usize, usize)>,
}

impl Rewritten {
    /// A local name that is spelt like a prefixed one is prefixed too, so it hides just what it did.
    pub fn new(source: &str, tokens: &[Token], declared: &Declarations, interface: &Interface) -> Result<Self, Fault> {
        let (mut text, mut starts, mut copied, mut is_in_struct) = (String::new(), Vec::new(), 0, false);
        for (index, &token) in tokens.iter().enumerate() {
            text += &source[copied..token.at];
            copied = token.at + token.text.len();
            starts.push((text.len(), token.at));
            is_in_struct = token.text == "struct" || is_in_struct && token.text != "}";
            let after = |steps| text_at(tokens, index + steps);
            let is_member = is_in_struct && after(1) == ":"
                || tokens[..index].last().is_some_and(|before| matches!(before.text, "." | "@"));
            match token.text {
                _ if let Some(replacement) = declared.replacements.get(&index) => {
                    text += replacement;
                    continue;
                }
                _ if is_member || !token.is_word() => {}
                name if name.starts_with(API) || name.starts_with(OWN) => {
                    return Err(token.fault(format_args!("no name may start with `{API}` or `{OWN}`")));
                }
                name if declared.names.contains(&name) => text += OWN,
                name if interface.has("struct", name) && after(1) == "(" && after(2) != ")" => {
                    let remedy = "copy one to a `var` and change its fields";
                    return Err(token.fault(format_args!("`{name}` may gain fields, so it cannot be built; {remedy}")));
                }
                name if interface.has("struct", name) || interface.has("fn", name) => text += API,
                _ => {}
            }
            if token.text == ")" && opens_vector(&tokens[..index]) {
                text += "0";
            }
            text += token.text;
        }
        Ok(Self { text, starts })
    }

    /// Where the token at a byte of this text is in the game's. `None` beyond the end.
    pub fn origin(&self, at: usize) -> Option<usize> {
        let token = self.starts.partition_point(|&(start, _)| start <= at).saturating_sub(1);
        self.starts.get(token).filter(|_| at <= self.text.len()).map(|&(_, origin)| origin)
    }
}

/// Whether these end as `vec2f(` does. naga writes invalid SPIR-V for `vec3f(vec2f(), 1.0)`, but not with `vec2f(0)`.
fn opens_vector(tokens: &[Token]) -> bool {
    let back = |steps| tokens.len().checked_sub(steps).map_or("", |index| tokens[index].text);
    let is_vector = |name: &str| matches!(name.trim_end_matches(['f', 'i', 'u']), "vec2" | "vec3" | "vec4");
    back(1) == "(" && (is_vector(back(2)) || is_vector(back(5)) && back(4) == "<" && back(3) != "bool")
}

/// A compiler's message in the game's own names, on one line.
pub(super) fn restored(message: &str) -> String {
    Vec::from_iter(message.replace(OWN, "").replace(API, "").split_whitespace()).join(" ")
}
