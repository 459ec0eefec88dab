//! How large a shader may be. Compilers recurse over nested things and write out every call, so without limits a short
//! text could overflow a stack or stall a driver.

use super::Fault;
use super::tokens::{Token, text_at};

const MOST_BYTES: usize = 256 << 10;
pub(super) const MOST_DECLARATIONS: usize = 250;
pub(super) const MOST_NUMBERS: usize = 64;
pub(super) const MOST_TEXTURES: usize = 4;
/// Of one type.
pub(super) const MOST_TYPE_BYTES: u32 = 16 << 10;
pub(super) const MOST_CALL_DEPTH: usize = 32;
/// The expressions of a function, with those of all that it calls once for each call.
pub(super) const MOST_OPERATIONS: usize = 50_000;

const MOST_BRACKETS: usize = 32;
/// Operators and `else`s that apply to one another's results.
const MOST_CHAINED: usize = 128;
/// A debug build of naga takes tens of kilobytes for each level. What is not touched costs no memory.
const STACK_BYTES: usize = 64 << 20;

/// Runs a step of compiling with room for any shader within the limits, whatever the stack of the calling thread.
pub fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, String> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().name("leveret shader".into()).stack_size(STACK_BYTES);
        let thread = thread.spawn_scoped(scope, work);
        let thread = thread.map_err(|error| format!("no thread could be started to compile it: {error}"))?;
        thread.join().map_err(|_| "the WGSL compiler failed on it".into())
    })
}

pub(super) fn check_size(source: &str) -> Result<(), Fault> {
    match source.len() {
        ..=MOST_BYTES => Ok(()),
        bytes => Err(Fault::new(0, format_args!("it has {bytes} bytes, and a shader may have {MOST_BYTES}"))),
    }
}

/// What lies between two brackets: items, such as statements or arguments.
#[derive(Default)]
struct Level {
    /// Those of the item being read.
    operators: usize,
    /// The longest chain within that item's brackets.
    inside: usize,
    /// The longest chain of any item so far.
    longest: usize,
}

pub(super) fn check_nesting(tokens: &[Token]) -> Result<(), Fault> {
    let (mut level, mut outer) = (Level::default(), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" if outer.len() == MOST_BRACKETS => {
                return Err(token.fault(format_args!("brackets may be nested only {MOST_BRACKETS} deep")));
            }
            "(" | "[" | "{" => {
                level.operators += usize::from(token.text == "[");
                outer.push(std::mem::take(&mut level));
            }
            ")" | "]" | "}" => {
                let around = outer.pop().ok_or_else(|| token.fault("this bracket closes nothing"))?;
                let inside = std::mem::replace(&mut level, around).longest;
                level.inside = level.inside.max(inside);
            }
            ";" | "," | ":" => {}
            text => level.operators += usize::from(token.is_punctuation() || text == "else"),
        }
        level.longest = level.longest.max(level.operators + level.inside);
        if level.longest > MOST_CHAINED {
            let cause = format_args!("over {MOST_CHAINED} operators and `else`s are chained here; split the statement");
            return Err(token.fault(cause));
        }
        if matches!(token.text, ";" | ",") || token.text == "}" && text_at(tokens, index + 1) != "else" {
            (level.operators, level.inside) = (0, 0);
        }
    }
    Ok(())
}
