//! Finds what a shader declares outside its functions, and refuses what a renderer cannot give it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::binding::{TextureSlot, Use};
use super::limits::{MOST_DECLARATIONS, MOST_NUMBERS, MOST_TEXTURES};
use super::tokens::{Token, text_at};
use super::{Fault, OWN};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hook {
    Vertex,
    Surface,
    Effect,
}

impl Hook {
    pub const ALL: [Self; 3] = [Self::Vertex, Self::Surface, Self::Effect];

    pub fn attribute(self) -> &'static str {
        ["vertex", "surface", "effect"][self as usize]
    }

    pub fn made_for(self) -> Use {
        if self == Self::Effect { Use::Effect } else { Use::Material }
    }

    /// The name and the struct of each argument, and the struct that it returns. `None` is a `vec3f`.
    pub fn signature(self) -> (&'static [(&'static str, &'static str)], Option<&'static str>) {
        match self {
            Self::Vertex => (&[("standard", "Vertex")], Some("Vertex")),
            Self::Surface => (&[("point", "Point"), ("standard", "Surface")], Some("Surface")),
            Self::Effect => (&[("pixel", "Pixel")], None),
        }
    }
}

const HOOKS: &str = "a function marked `@vertex` or `@surface` for a material, or `@effect` for a camera";

#[derive(Default)]
pub(super) struct Declarations<'a> {
    pub names: Vec<&'a str>,
    /// The names of the `var<uniform>`s.
    pub numbers: Vec<Token<'a>>,
    pub textures: Vec<TextureSlot>,
    /// What stands for a token, by its index, where this dialect differs from WGSL.
    pub replacements: BTreeMap<usize, String>,
    /// The names of the functions.
    hooks: [Option<Token<'a>>; 3],
    samplers: Vec<Token<'a>>,
}

impl<'a> Declarations<'a> {
    pub fn find(tokens: &[Token<'a>]) -> Result<Self, Fault> {
        let (mut found, mut depth) = (Self::default(), 0_usize);
        for (index, &token) in tokens.iter().enumerate() {
            match token.text {
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                "@" => found.attribute(tokens, index)?,
                "discard" => {
                    let remedy = "lower the surface's `alpha`, and give the material the alpha mode `Mask`";
                    return Err(token.fault(format_args!("shadows could not follow a `discard`; {remedy}")));
                }
                _ if depth > 0 => {}
                "fn" | "struct" | "const" | "alias" => _ = found.name(tokens, index + 1)?,
                "var" => found.variable(tokens, index)?,
                "override" => return Err(token.fault("nothing can set an `override`; use `const` or `var<uniform>`")),
                "enable" | "requires" | "diagnostic" => {
                    return Err(token.fault(format_args!("a shader can have no `{}` directive", token.text)));
                }
                _ => {}
            }
        }
        let has_texture = |name| found.textures.iter().any(|texture| texture.name == name);
        match found.samplers.iter().find(|name| !name.text.strip_suffix("_sampler").is_some_and(has_texture)) {
            Some(name) => Err(name.fault("a sampler is named after its texture, as `noise_sampler` is after `noise`")),
            None => Ok(found),
        }
    }

    pub fn hook(&self, hook: Hook) -> Option<Token<'a>> {
        self.hooks[hook as usize]
    }

    pub fn made_for(&self) -> Result<Use, Fault> {
        match self.hooks {
            [None, None, None] => Err(Fault::new(0, format_args!("a shader needs {HOOKS}"))),
            [None, None, Some(_)] => Ok(Use::Effect),
            [_, _, None] => Ok(Use::Material),
            [_, _, Some(name)] => Err(name.fault("an `@effect` cannot share a shader with a material's functions")),
        }
    }

    fn name(&mut self, tokens: &[Token<'a>], index: usize) -> Result<Token<'a>, Fault> {
        let Some(&name) = tokens.get(index).filter(|name| name.is_word()) else {
            return Err(tokens[index - 1].fault("expected a name after this"));
        };
        if self.names.len() == MOST_DECLARATIONS {
            return Err(name.fault(format_args!("a shader may declare {MOST_DECLARATIONS} things outside functions")));
        }
        self.names.push(name.text);
        Ok(name)
    }

    /// Puts `text` in place of these tokens.
    fn replace(&mut self, indices: Range<usize>, text: String) {
        self.replacements.extend(indices.clone().map(|index| (index, String::new())));
        self.replacements.insert(indices.start, text);
    }

    fn attribute(&mut self, tokens: &[Token<'a>], index: usize) -> Result<(), Fault> {
        let (name, next) = (text_at(tokens, index + 1), text_at(tokens, index + 2));
        let refuse = |cause: &str| Err(tokens[index].fault(format_args!("`@{name}` {cause}")));
        match (name, Hook::ALL.into_iter().find(|hook| hook.attribute() == name)) {
            (_, Some(_)) if next != "fn" => return refuse("must come just before `fn`"),
            (_, Some(hook)) if self.hook(hook).is_some() => return refuse("is on an earlier function too"),
            (_, Some(hook)) => self.hooks[hook as usize] = tokens.get(index + 3).copied(),
            ("linear", _) if next == "var" && text_at(tokens, index + 5) == "texture_2d" => {}
            ("linear", _) => return refuse("must come just before the `var` of a texture"),
            ("must_use", _) => return Ok(()),
            ("group" | "binding", _) => return refuse("is not needed: parameters are bound by their names"),
            _ => return refuse(&format!("cannot be used. The renderer has the entry points, and calls {HOOKS}")),
        }
        self.replace(index..index + 2, String::new());
        Ok(())
    }

    fn variable(&mut self, tokens: &[Token<'a>], index: usize) -> Result<(), Fault> {
        let after = |steps| text_at(tokens, index + steps);
        match (after(1), after(2), after(3)) {
            ("<", "private", ">") => _ = self.name(tokens, index + 4)?,
            ("<", "uniform", ">") => {
                let name = self.name(tokens, index + 4)?;
                if self.numbers.len() == MOST_NUMBERS {
                    return Err(name.fault(format_args!("a shader may have {MOST_NUMBERS} `var<uniform>`s")));
                }
                self.numbers.push(name);
                // As a private variable it may have a default, and be a `bool`.
                self.replace(index + 2..index + 3, "private".into());
            }
            ("<", space, _) => {
                let remedy = "use `var<uniform>` for a parameter, or `var<private>`";
                return Err(tokens[index].fault(format_args!("nothing can be bound to a `var<{space}>`; {remedy}")));
            }
            _ => self.resource(tokens, index)?,
        }
        Ok(())
    }

    fn resource(&mut self, tokens: &[Token<'a>], index: usize) -> Result<(), Fault> {
        let name = self.name(tokens, index + 1)?;
        let rest = tokens[index + 2..].iter().map(|token| token.text).take_while(|&text| text != ";");
        let rest = Vec::from_iter(rest.take(6));
        match rest[..] {
            [":", "sampler"] => self.samplers.push(name),
            [":", "texture_2d", "<", "f32", ">"] if self.textures.len() == MOST_TEXTURES => {
                return Err(name.fault(format_args!("a shader may have {MOST_TEXTURES} textures")));
            }
            [":", "texture_2d", "<", "f32", ">"] => {
                let is_linear = tokens[..index].last().is_some_and(|before| before.text == "linear");
                self.textures.push(TextureSlot::new(name.text, is_linear));
            }
            _ => {
                let forms =
                    "`var NAME: texture_2d<f32>;`, `var NAME_sampler: sampler;` or `var<uniform> NAME = VALUE;`";
                return Err(name.fault(format_args!("nothing can be bound to `{}`; a parameter is {forms}", name.text)));
            }
        }
        let binding = self.textures.len() + self.samplers.len();
        let bound = format!("@group(3) @binding({binding}) var {OWN}{}{}", name.text, rest.concat());
        self.replace(index..index + 2 + rest.len(), bound);
        Ok(())
    }
}
