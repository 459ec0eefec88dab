//! Checks a game's WGSL, and readies it to be joined to a renderer's. None of this is public API.
//!
//! The names that a shader declares get the prefix `game__` and those of the interface `api__`, so neither can meet
//! one of the renderer's, and a shader's own hide the interface's. The result is checked with nothing but the
//! interface beside it, so nothing else is within its reach.
//!
//! A renderer adds the text to its own, defines the functions of the interface, binds group 3, and calls
//! `api__vertex` and `api__surface`, or `api__effect`.

mod binding;
mod check;
mod declarations;
mod limits;
mod messages;
mod rewrite;
mod tokens;

use std::fmt::{Display, Write};

pub(crate) use binding::faults_in_world;
pub use binding::{Bound, Use};
use binding::{Number, TextureSlot};
use declarations::{Declarations, Hook};
pub use limits::with_deep_stack;
use rewrite::Rewritten;

use super::ShaderError;

const OWN: &str = "game__";
const API: &str = "api__";

/// A shader that has been checked.
pub struct Linkable {
    /// With the structs of the interface, and what stands between the renderer and the hooks.
    pub wgsl: String,
    /// Whether it has a `@vertex` hook.
    pub moves_vertices: bool,
    /// Whether it is an effect that needs the scene's depth.
    pub reads_depth: bool,
    made_for: Use,
    numbers: Vec<Number>,
    textures: Vec<TextureSlot>,
}

leveret_core::brief_debug!(Linkable);

/// What is wrong at a byte of the game's text.
struct Fault(usize, String);

impl Fault {
    fn new(at: usize, cause: impl Display) -> Self {
        Self(at, cause.to_string())
    }
}

/// What a kind of shader may rely on.
struct Interface {
    structs: &'static str,
    /// Stand-ins, for the check alone.
    functions: &'static [&'static str],
}

impl Interface {
    fn of(made_for: Use) -> Self {
        const COMMON: &str = include_str!("common_functions.wgsl");
        match made_for {
            Use::Material => Self { structs: include_str!("material.wgsl"), functions: &[COMMON] },
            Use::Effect => Self {
                structs: include_str!("effect.wgsl"),
                functions: &[COMMON, include_str!("effect_functions.wgsl")],
            },
        }
    }

    /// Whether it declares `name` after `keyword`.
    fn has(&self, keyword: &str, name: &str) -> bool {
        let lines = self.functions.iter().chain([&self.structs]).flat_map(|text| text.lines());
        let mut declared = lines.filter_map(|line| line.strip_prefix(keyword)?.trim_start().strip_prefix(API));
        declared.any(|rest| rest.split([' ', '(']).next() == Some(name))
    }
}

impl Linkable {
    pub(super) fn new(source: &str) -> Result<Self, ShaderError> {
        let made = with_deep_stack(|| Self::make(source)).unwrap_or_else(|cause| Err(Fault(0, cause)));
        made.map_err(|Fault(at, cause)| {
            let before = &source[..source.floor_char_boundary(at)];
            let line = before.rsplit('\n').next().unwrap_or_default();
            ShaderError { line: before.matches('\n').count() + 1, column: line.chars().count() + 1, cause }
        })
    }

    fn make(source: &str) -> Result<Self, Fault> {
        limits::check_size(source)?;
        let tokens = tokens::split(source)?;
        limits::check_nesting(&tokens)?;
        let declared = Declarations::find(&tokens)?;
        let made_for = declared.made_for()?;
        let interface = Interface::of(made_for);
        let rewritten = Rewritten::new(source, &tokens, &declared, &interface)?;
        let numbers = check::run(&rewritten, &declared, &interface)?;
        let calls = |name| rewritten.text.contains(&format!("{API}{name}"));
        Ok(Self {
            wgsl: [&rewritten.text, "\n", interface.structs, &glue(&declared, made_for, &numbers)].concat(),
            moves_vertices: declared.hook(Hook::Vertex).is_some(),
            reads_depth: calls("depth_at") || calls("position_at"),
            made_for,
            numbers,
            textures: declared.textures,
        })
    }
}

/// A function for each hook, which fills in the parameters and calls the game's, if there is one.
fn glue(declared: &Declarations, made_for: Use, numbers: &[Number]) -> String {
    let count = numbers.len().max(1);
    let mut text = format!("@group(3) @binding(0) var<uniform> {API}parameters: array<vec4f, {count}>;\n");
    let read = |(place, number): (usize, &Number)| {
        let parts = &"xyzw"[..number.kind.width()];
        format!("{OWN}{} = {}({API}parameters[{place}].{parts}); ", number.name, number.kind.name())
    };
    let reads = String::from_iter(numbers.iter().enumerate().map(read));
    for hook in Hook::ALL.into_iter().filter(|hook| hook.made_for() == made_for) {
        let (arguments, result) = hook.signature();
        let typed = Vec::from_iter(arguments.iter().map(|(name, kind)| format!("{name}: {API}{kind}"))).join(", ");
        let names = Vec::from_iter(arguments.iter().map(|(name, _)| *name)).join(", ");
        let result = result.map_or("vec3f".into(), |kind| format!("{API}{kind}"));
        let body = match declared.hook(hook) {
            Some(function) => format!("{reads}return {OWN}{}({names});", function.text),
            None => "return standard;".into(),
        };
        _ = writeln!(text, "fn {API}{}({typed}) -> {result} {{ {body} }}", hook.attribute());
    }
    text
}
