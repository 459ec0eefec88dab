//! Ink as writers type it: gathers a file's includes, compiles them, and finds the lines of faults.

use bladeink_compiler::{Compiler, CompilerError};
use leveret_assets::{LoadError, Loading};

use super::strings::Rewriter;
use super::{layout, marks, outline, refusals};
use crate::narrative::script::guard::{self, MOST_NESTING};

/// A story's text in the order that it is read, cut at each `INCLUDE`, with its comments blanked.
#[derive(Default)]
pub(super) struct Source {
    passages: Vec<Passage>,
    /// The files that it includes, directly or not.
    pub includes: Vec<String>,
}

struct Passage {
    file: String,
    /// Each with its number in the file.
    lines: Vec<(String, usize)>,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub file: &'a str,
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn fault(&self, cause: &str) -> LoadError {
        LoadError::at(self.file, self.number, 1, cause)
    }

    fn has_word(&self, word: &str) -> bool {
        self.text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|found| found == word)
    }
}

impl Source {
    pub fn read(cx: &Loading, file: &str) -> Result<Self, LoadError> {
        let mut source = Self::default();
        source.add(cx, &mut vec![file.to_owned()], &cx.text(file)?)?;
        Ok(source)
    }

    /// Adds the last of `chain`, in which each file includes the next.
    fn add(&mut self, cx: &Loading, chain: &mut Vec<String>, text: &str) -> Result<(), LoadError> {
        let file = chain[chain.len() - 1].clone();
        let text = without_block_comments(&file, text)?;
        let mut braces = 0;
        guard::check_limits(&file, &text, |line| {
            let line = without_line_comment(line);
            guard::deepest(line, '{', '}', &mut braces).max(weave_depth(line))
        })?;

        let mut lines = Vec::new();
        for (line, number) in text.lines().zip(1..) {
            let Some(name) = included_by(line) else {
                lines.push((if is_authors_note(line) { String::new() } else { line.to_owned() }, number));
                continue;
            };
            self.passages.push(Passage { file: file.clone(), lines: layout::laid_out(std::mem::take(&mut lines)) });

            let (included, text) = find_include(&cx.at(&file, number, 1), &cx.at(&chain[0], 1, 1), name)?;
            let fault = |cause: String| Err(LoadError::at(&file, number, 1, cause));
            if chain.contains(&included) {
                let names = Vec::from_iter(chain.iter().chain([&included]).map(|file| &file[1..]));
                return fault(format!("files include each other in a cycle: {}", names.join(" -> ")));
            } else if chain.len() > MOST_NESTING {
                return fault(format!("includes are nested more than {MOST_NESTING} deep"));
            } else if !self.includes.contains(&included) {
                self.includes.push(included.clone());
                chain.push(included);
                self.add(cx, chain, &text)?;
                chain.pop();
            }
        }
        self.passages.push(Passage { file, lines: layout::laid_out(lines) });
        Ok(())
    }

    /// Gives the story's JSON.
    pub fn compile(&self, file: &str) -> Result<String, LoadError> {
        refusals::check(self.lines())?;
        outline::check_titles(self.lines())?;
        guard::on_a_deep_stack(file, || {
            self.compile_first(usize::MAX).map_err(|error| {
                let cause = error.message();
                let same_fault = |count| self.compile_first(count).is_err_and(|other| other.message() == cause);
                let by_halving = || self.lines().nth(guard::fewest_lines(self.lines().count(), same_fault) - 1);
                let line = self.line_of(&error).or_else(|| self.line_named_in(cause)).or_else(by_halving);
                line.map_or_else(|| LoadError::new(file, cause), |line| line.fault(cause))
            })
        })
    }

    /// The compiler counts lines from the last `INCLUDE`, so it is given each passage as a file, named by its index.
    fn compile_first(&self, mut lines: usize) -> Result<String, CompilerError> {
        let (rewriter, mut braces) = (Rewriter::new(self.lines().map(|line| line.text)), 0);
        let mut rewritten = |(line, _): &(String, usize)| {
            let rewritten = rewriter.line(line, braces > 0);
            guard::deepest(line, '{', '}', &mut braces);
            rewritten.unwrap_or_else(|| line.clone())
        };
        let texts = Vec::from_iter(self.passages.iter().map(|passage| {
            let taken = lines.min(passage.lines.len());
            lines -= taken;
            Vec::from_iter(passage.lines[..taken].iter().map(&mut rewritten)).join("\n")
        }));
        // Without an end, a story whose last gather has a label may go round for ever.
        let index = String::from_iter((0..texts.len()).map(|index| format!("INCLUDE {index}\n"))) + "-> DONE\n";
        let passage = |name: &str| {
            let text = name.parse().ok().and_then(|index: usize| texts.get(index).cloned());
            text.ok_or_else(|| CompilerError::invalid_source(format!("`{name}` cannot be included here")))
        };
        let json =
            guard::caught(|| Compiler::new().compile_with_file_handler(&index, passage)).unwrap_or_else(|panic| {
                Err(CompilerError::invalid_source(format!("Ink cannot make sense of this: {panic}")))
            })?;
        match marks::any_is_unread(&json) {
            true => Err(CompilerError::invalid_source("Ink cannot make sense of what this text has in braces")),
            false => Ok(json),
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.passages.iter().flat_map(Passage::lines)
    }

    fn line_of(&self, error: &CompilerError) -> Option<Line<'_>> {
        let (CompilerError::InvalidSource { file, line, .. } | CompilerError::UnsupportedFeature { file, line, .. }) =
            error;
        let passage = self.passages.get(file.as_ref()?.parse::<usize>().ok()?)?;
        passage.lines().take((*line)?).last()
    }

    /// The line that uses the name that a message quotes.
    pub fn line_named_in(&self, cause: &str) -> Option<Line<'_>> {
        let quoted = cause
            .split(['\'', '`'])
            .nth(1)
            .or(cause.rsplit_once(": ").filter(|_| cause.contains("variable")).map(|(_, name)| name))?;
        let name = quoted.rsplit([' ', '.']).next().filter(|name| !name.is_empty())?;
        let uses = || self.lines().filter(|line| line.has_word(name));
        let with = |marks: &[&str]| uses().find(|line| marks.iter().any(|mark| line.text.contains(mark)));
        if cause.contains("already") {
            // The second use is the fault, and halving finds that.
            None
        } else if cause.to_lowercase().contains("divert") {
            with(&["->", "<-"])
        } else {
            with(&["{", "~", "VAR"]).or_else(|| uses().next())
        }
    }

    /// A fault at the line that it names something in, or else of the whole file.
    pub fn fault(&self, file: &str, cause: &str) -> LoadError {
        self.line_named_in(cause).map_or_else(|| LoadError::new(file, cause), |line| line.fault(cause))
    }

    /// The start of the knot or stitch that has the most gathers.
    pub fn line_of_longest_weave(&self) -> Option<Line<'_>> {
        let lines = Vec::from_iter(self.lines());
        let parts = lines.chunk_by(|_, next| !next.text.trim_start().starts_with('='));
        let gathers = |part: &&[Line]| part.iter().filter(|line| line.text.trim_start().starts_with('-')).count();
        parts.max_by_key(gathers).map(|part| part[0])
    }

    pub fn line_of_knot(&self, knot: &str) -> Option<Line<'_>> {
        self.lines().find(|line| line.text.trim_start().starts_with('=') && line.has_word(knot))
    }

    pub fn line_with_tag(&self, is_wanted: impl Fn(&str) -> bool) -> Option<Line<'_>> {
        self.lines().find(|line| line.text.split('#').skip(1).any(&is_wanted))
    }
}

impl Passage {
    fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.lines.iter().map(|(text, number)| Line { file: &self.file, number: *number, text })
    }
}

/// Looks beside the file that names it, and then, as Inky does, beside the story's main file.
fn find_include(here: &Loading, main: &Loading, name: &str) -> Result<(String, String), LoadError> {
    let read = |cx: &Loading| Ok::<_, LoadError>((cx.resolve(name), cx.text(name)?));
    read(here).or_else(|error| read(main).map_err(|_| error))
}

fn included_by(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix("INCLUDE")?;
    rest.starts_with(char::is_whitespace).then(|| without_line_comment(rest).trim())
}

fn is_authors_note(line: &str) -> bool {
    let rest = line.trim_start().strip_prefix("TODO");
    rest.is_some_and(|rest| !rest.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_'))
}

fn weave_depth(line: &str) -> usize {
    let marks = line.chars().filter(|letter| !letter.is_whitespace()).take_while(|letter| "*+-".contains(*letter));
    marks.count()
}

pub(super) fn without_line_comment(line: &str) -> &str {
    line.split_once("//").map_or(line, |(code, _)| code)
}

/// Keeps the ends of lines, so that their numbers stay true.
fn without_block_comments(file: &str, text: &str) -> Result<String, LoadError> {
    let (mut kept, mut opened_at) = (String::new(), None);
    for (mut line, number) in text.lines().zip(1..) {
        loop {
            if opened_at.is_some() {
                let Some((_, after)) = line.split_once("*/") else { break };
                (line, opened_at) = (after, None);
            }
            let Some((before, after)) = line.split_once("/*").filter(|(before, _)| !before.contains("//")) else {
                kept += line;
                break;
            };
            kept += before;
            (line, opened_at) = (after, Some(number));
        }
        kept.push('\n');
    }
    opened_at.map_or(Ok(kept), |line| Err(LoadError::at(file, line, 1, "this comment is never closed with `*/`")))
}
