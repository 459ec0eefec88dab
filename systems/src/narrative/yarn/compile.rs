//! Compiles a project's files together.

use std::collections::BTreeMap;

use leveret_assets::{LoadError, Loading};
use yarnspinner::compiler::{Compilation, Compiler, Diagnostic, DiagnosticSeverity};
use yarnspinner::prelude::{Language, YarnFile, YarnValue};

use super::node::{Action, Node};
use super::outline::File;
use super::text::{Text, from_yarn};
use crate::narrative::ScriptValue;
use crate::narrative::script::guard;

const MOST_FAULTS: usize = 20;

pub(super) struct Script {
    /// `None` for one that is empty.
    pub nodes: BTreeMap<String, Option<Node>>,
    /// By the ids of lines.
    pub texts: BTreeMap<String, Text>,
    /// By names without their `$`.
    pub defaults: BTreeMap<String, ScriptValue>,
    pub language: Language,
}

impl Script {
    pub fn compile(cx: &Loading, files: &[File], language: Language) -> Result<Self, LoadError> {
        let sources = Vec::from_iter(files.iter().filter(|file| !file.text.is_empty()));
        let compiled = match sources.is_empty() {
            true => Compilation::default(),
            false => guard::on_a_deep_stack(cx.path(), || compile(&sources))?,
        };
        let skipped = |path: &str| files.iter().find(|file| file.path == path).map_or(0, |file| file.skipped);
        let program = compiled.program.unwrap_or_default();

        let titles = files.iter().flat_map(|file| &file.nodes).map(|heading| (heading.title.clone(), None));
        let mut nodes = BTreeMap::from_iter(titles);
        let texts = compiled.string_table.into_iter().map(|(id, info)| {
            let line = info.line_number + skipped(&info.file_name);
            let tags = info.metadata.into_iter().filter(|tag| tag != "lastline").collect();
            (id.0, Text { template: info.text, tags, line })
        });
        let texts = texts.collect();
        for (title, node) in program.nodes {
            let Some(info) = compiled.debug_info.get(&title) else { continue };
            nodes.insert(title.trim().to_owned(), Some(Node::new(node, info, skipped(&info.file_name), &texts)));
        }
        let defaults = program.initial_values.into_iter();
        let defaults = defaults.map(|(name, value)| (name[1..].to_owned(), from_yarn(YarnValue::from(value))));
        LoadError::gather(nodes.values().flatten().flat_map(Node::bare_keywords))?;
        Ok(Self { nodes, texts, defaults: defaults.collect(), language })
    }

    /// The file, line and title of each jump to a node that does not exist.
    pub fn lost_jumps(&self) -> impl Iterator<Item = (&str, usize, &str)> {
        let stops = self.nodes.values().flatten().flat_map(|node| node.stops.iter().map(move |stop| (node, stop)));
        stops.filter_map(|(node, stop)| match &stop.action {
            Action::Jump(Some(title)) if !self.nodes.contains_key(title) => Some((&*node.file, stop.line, &**title)),
            _ => None,
        })
    }

    /// The file, line and word of each statement of Yarn 3, which this compiler takes for a command.
    pub fn newer_statements(&self) -> impl Iterator<Item = (&str, usize, &str)> {
        let stops = self.nodes.values().flatten().flat_map(|node| node.stops.iter().map(move |stop| (node, stop)));
        stops.filter_map(|(node, stop)| {
            let Action::Command(template) = &stop.action else { return None };
            let word = template.split_whitespace().next()?;
            ["detour", "endonce"].contains(&word).then_some((&*node.file, stop.line, word))
        })
    }

    /// The variables that it sets.
    pub fn writes(&self) -> impl Iterator<Item = &str> {
        let stops = self.nodes.values().flatten().flat_map(|node| &node.stops);
        stops.filter_map(|stop| if let Action::Stored(name) = &stop.action { Some(name.as_str()) } else { None })
    }
}

fn compile(files: &[&File]) -> Result<Compilation, LoadError> {
    let whole = |file: &File| (file.path.clone(), file.text.clone());
    match attempt(files.iter().map(|file| whole(file))) {
        Ok(Ok(compiled)) => Ok(compiled),
        Ok(Err(diagnostics)) => {
            let errors = diagnostics.iter().filter(|found| found.severity == DiagnosticSeverity::Error);
            LoadError::gather(errors.take(MOST_FAULTS).map(|error| fault(files, error)))?;
            Err(LoadError::new(&files[0].path, "Yarn refuses it, and gives no reason"))
        }
        Err(panic) => {
            let same_panic = |source| attempt([source]).is_err_and(|other| other == panic);
            let file = files.iter().find(|file| same_panic(whole(file))).unwrap_or(&files[0]);
            let line = first_line_with(file, same_panic);
            Err(LoadError::at(
                &file.path,
                line,
                1,
                "Yarn cannot make sense of this line; is something missing from it?",
            ))
        }
    }
}

/// Finds a fault's line by compiling ever shorter starts of the file.
fn first_line_with(file: &File, has_fault: impl Fn((String, String)) -> bool) -> usize {
    let lines = Vec::from_iter(file.text.lines());
    let start = |count: usize| (file.path.clone(), lines[..count].join("\n") + "\n===\n");
    guard::fewest_lines(lines.len(), |count| has_fault(start(count))) + file.skipped
}

/// The outer error is a panic's message.
fn attempt(
    sources: impl IntoIterator<Item = (String, String)>,
) -> Result<Result<Compilation, Vec<Diagnostic>>, String> {
    let mut compiler = Compiler::new();
    compiler.add_files(sources.into_iter().map(|(file_name, source)| YarnFile { file_name, source }));
    // Only their types matter here.
    compiler.library.add_function("visited", |_: String| false).add_function("visited_count", |_: String| 0.0_f32);
    guard::caught(|| compiler.compile().map_err(|error| error.0))
}

fn fault(files: &[&File], error: &Diagnostic) -> LoadError {
    let file = files.iter().find(|file| Some(&file.path) == error.file_name.as_ref()).unwrap_or(&files[0]);
    let (line, column) = error.range.as_ref().map_or((0, 0), |range| (range.start.line, range.start.character));
    let is_same = |others: Vec<Diagnostic>| others.iter().any(|other| other.message == error.message);
    let line = match (line, column) {
        // Tokens that the lexer makes up for indentation have no place.
        (0, 0) if error.message.contains("input ''") => {
            first_line_with(file, |source| attempt([source]).is_ok_and(|outcome| outcome.is_err_and(is_same)))
        }
        _ => (line + 1).min(file.text.lines().count()) + file.skipped,
    };
    LoadError::at(&file.path, line, column + 1, error.message.replace('\n', "\\n"))
}
