//! Keeps a bad script from taking the game down. The libraries that read scripts recurse freely, and panic on some.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

use leveret_assets::LoadError;

const MOST_BYTES: usize = 8 << 20;
const MOST_LETTERS_IN_A_LINE: usize = 5_000;
const MOST_LINES_IN_A_PART: usize = 5_000;
pub(crate) const MOST_NESTING: usize = 32;
/// Room for whatever keeps within the limits above. Only the pages that are touched cost memory.
const COMPILER_STACK: usize = 256 << 20;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Turns a panic into its message, and keeps it from being printed.
pub(crate) fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !CATCHING.get() {
                print(panic);
            }
        }));
    });
    let was_catching = CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(was_catching);
    outcome.map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        message.and_then(|message| message.lines().next()).unwrap_or("no reason was given").to_owned()
    })
}

pub(crate) fn on_a_deep_stack<T: Send>(
    file: &str,
    work: impl FnOnce() -> Result<T, LoadError> + Send,
) -> Result<T, LoadError> {
    thread::scope(|scope| {
        let compiler = thread::Builder::new().stack_size(COMPILER_STACK).spawn_scoped(scope, work);
        let compiler =
            compiler.map_err(|error| LoadError::new(file, format_args!("cannot start a thread: {error}")))?;
        compiler.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}

/// Checks the limits of size. `depth` is given each line in turn, and says how deeply it is nested. A part is a knot,
/// stitch or node, and in both languages a line that starts with `=` divides them.
pub(crate) fn check_limits(file: &str, text: &str, mut depth: impl FnMut(&str) -> usize) -> Result<(), LoadError> {
    if text.len() > MOST_BYTES {
        return Err(LoadError::new(file, format_args!("it has {} bytes, and the limit is 8 MiB", text.len())));
    }
    let mut part = 0;
    for (line, number) in text.lines().zip(1..) {
        part = if line.trim_start().starts_with('=') { 0 } else { part + 1 };
        let cause = if line.chars().count() > MOST_LETTERS_IN_A_LINE {
            format!("a line may have at most {MOST_LETTERS_IN_A_LINE} characters")
        } else if part > MOST_LINES_IN_A_PART {
            format!("a knot, stitch or node may have at most {MOST_LINES_IN_A_PART} lines; split this one")
        } else if depth(line).max(deepest(line, '(', ')', &mut 0)) > MOST_NESTING {
            format!("this is nested more than {MOST_NESTING} deep")
        } else {
            continue;
        };
        return Err(LoadError::at(file, number, 1, cause));
    }
    Ok(())
}

/// The most brackets that are open at once in a line, counting on from `open`.
pub(crate) fn deepest(line: &str, opening: char, closing: char, open: &mut usize) -> usize {
    let mut most = *open;
    let mut letters = line.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => _ = letters.next(),
            _ if letter == opening => *open += 1,
            _ if letter == closing => *open = open.saturating_sub(1),
            _ => {}
        }
        most = most.max(*open);
    }
    most
}

/// Finds the line of a fault that came without one: the fewest of a script's first `lines` that still have it.
pub(crate) fn fewest_lines(lines: usize, mut have_fault: impl FnMut(usize) -> bool) -> usize {
    let counts = Vec::from_iter(1..lines);
    counts.partition_point(|&count| !have_fault(count)) + 1
}
