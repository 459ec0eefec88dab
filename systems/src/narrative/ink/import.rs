//! Makes an arrow of each story.

use std::sync::Arc;

use leveret_assets::{LoadError, Loading};

use super::engine::Engine;
use super::outline::unreached_knot;
use super::program::Program;
use super::repair::with_nested_sequences_mended;
use super::source::Source;
use crate::narrative::Quiver;
use crate::narrative::script::{Metadata, Project, files_near, has_extension, stem_as_name};

/// A compiled story, and the source to point into when it fails.
pub struct InkScript {
    file: String,
    source: Source,
    pub(super) program: Program,
    /// Those of its first line.
    tags: Vec<String>,
}

leveret_core::brief_debug!(InkScript { file });

pub(crate) fn import(cx: &Loading) -> Result<Quiver, LoadError> {
    let scripts = match has_extension(cx.path(), "inkproject") {
        true => project(cx)?,
        false => Vec::from_iter(lone_file(cx)?),
    };
    let mut quiver = Quiver::default();
    for script in scripts {
        script.add_to(&mut quiver, cx);
    }
    Ok(quiver)
}

fn project(cx: &Loading) -> Result<Vec<InkScript>, LoadError> {
    let files = Project::read(cx, cx.path(), "ink")?.files;
    let sources = Vec::from_iter(files.iter().map(|file| source_of(cx, file)));
    let included = Vec::from_iter(sources.iter().flatten().flat_map(|source| source.includes.clone()));
    let (mut scripts, mut errors) = (Vec::new(), Vec::new());
    for (file, source) in files.iter().zip(sources).filter(|(file, _)| !included.contains(file)) {
        match source.and_then(|source| InkScript::compile(cx, file, source)) {
            Ok(script) => scripts.push(script),
            Err(error) => errors.push(error),
        }
    }
    LoadError::gather(errors).map(|()| scripts)
}

/// `None` if another file includes it. Only one that does not look like an arrow is worth that search.
fn lone_file(cx: &Loading) -> Result<Option<InkScript>, LoadError> {
    let file = cx.path();
    let script = source_of(cx, file).and_then(|source| InkScript::compile(cx, file, source));
    let name = file.rsplit('/').next().unwrap_or(file);
    let includes_it = |other: &String| {
        cx.text(other).is_ok_and(|text| text.contains(name))
            && Source::read(cx, other).is_ok_and(|source| source.includes.iter().any(|included| included == file))
    };
    let has_metadata = script.as_ref().is_ok_and(|script| script.tags.iter().any(|tag| Metadata::is_one(tag)));
    if !has_metadata && has_extension(file, "ink") && files_near(cx, "ink").iter().any(includes_it) {
        return Ok(None);
    }
    script.map(Some)
}

fn source_of(cx: &Loading, file: &str) -> Result<Source, LoadError> {
    if has_extension(file, "json") { Ok(Source::default()) } else { Source::read(cx, file) }
}

impl InkScript {
    fn compile(cx: &Loading, file: &str, source: Source) -> Result<Self, LoadError> {
        let json = if has_extension(file, "json") { cx.text(file)? } else { source.compile(file)? };
        let start = |json: &str| {
            let program = Program::new(file, json, &source)?;
            let engine = Engine::new(&program, 0, |_| false).map_err(|cause| source.fault(file, &cause))?;
            Ok::<_, LoadError>((program, engine))
        };
        let mended = || start(&with_nested_sequences_mended(&json)?).ok();
        let (program, engine) = start(&json).or_else(|error| mended().ok_or(error))?;
        Ok(Self { file: file.to_owned(), source, program, tags: engine.opening_tags() })
    }

    fn add_to(self, quiver: &mut Quiver, cx: &Loading) {
        for doubt in &self.program.doubts {
            let line =
                self.source.line_named_in(doubt).map_or((self.file.as_str(), 1), |line| (line.file, line.number));
            cx.at(line.0, line.1, 1).warn(doubt);
        }
        if let Some((line, knot)) = unreached_knot(self.source.lines()) {
            let advice = format!("the story ends as it starts: write `-> {knot}` above its first knot");
            cx.at(line.file, line.number, 1).warn(advice);
        }
        let mut metadata = Metadata::default();
        for tag in &self.tags {
            metadata.add(tag);
            if let Some(doubt) = Metadata::doubt(tag, " ") {
                let (file, line) = self.place_of_tag(|written| written.trim() == tag.trim());
                cx.at(file, line, 1).warn(doubt);
            }
        }
        metadata.row.id = stem_as_name(&self.file);
        let script = Arc::new(self);
        let written = |column| script.place_of_tag(|tag| Metadata::column_of(tag) == Some(column));
        quiver.add_writes(script.program.writes.iter().map(String::as_str));
        quiver.add(cx, metadata.row, written, Some(Arc::clone(&script) as _));
    }

    fn place_of_tag(&self, is_wanted: impl Fn(&str) -> bool) -> (&str, usize) {
        let line = self.source.line_with_tag(is_wanted).or_else(|| self.source.line_with_tag(Metadata::is_one));
        line.map_or((self.file.as_str(), 1), |line| (line.file, line.number))
    }

    /// Compiled stories hold no lines, so this is the line that `cause` names something in, or else that of the knot.
    pub(super) fn place(&self, path: &str, cause: &str) -> String {
        let knot = path.split('.').next().filter(|knot| knot.parse::<usize>().is_err() && !knot.is_empty());
        let line = self.source.line_named_in(cause).or_else(|| self.source.line_of_knot(knot?));
        match (line, knot) {
            (Some(line), _) => format!("{}:{}", &line.file[1..], line.number),
            (None, Some(knot)) => format!("{}, in `{knot}`", &self.file[1..]),
            (None, None) => format!("{}:1", &self.file[1..]),
        }
    }
}
