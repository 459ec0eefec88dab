//! Makes an arrow of each starting node.

use std::sync::Arc;

use leveret_assets::{LoadError, Loading};
use yarnspinner::prelude::Language;

use super::compile::Script;
use super::outline::{File, Heading};
use crate::narrative::Quiver;
use crate::narrative::script::{Metadata, Project, files_near, guard, has_extension, stem_as_name};

/// A node to start at, in its compiled project.
pub struct YarnStart {
    pub(super) script: Arc<Script>,
    pub(super) title: String,
}

leveret_core::brief_debug!(YarnStart { title });

pub(crate) fn import(cx: &Loading) -> Result<Quiver, LoadError> {
    let is_project = has_extension(cx.path(), "yarnproject");
    let (project, files, script) = match is_project {
        true => compile(cx, Project::read(cx, cx.path(), "yarn")?)?,
        false => lone_file(cx)?,
    };
    for (file, line, title) in script.lost_jumps() {
        cx.at(file, line, 1).warn(format_args!("there is no node `{title}`"));
    }
    for (file, line, word) in script.newer_statements() {
        cx.at(file, line, 1).warn(format_args!("Yarn 2 has no `{word}`, so it is sent to the game as a command"));
    }
    let labelled = cx.label().map(|label| label.split(',').map(|title| title.trim().to_owned()).collect());
    let listed: Vec<String> = labelled.unwrap_or(project.start_nodes);
    let own_files = files.iter().filter(|file| is_project || file.path == cx.path());
    let headings = Vec::from_iter(own_files.flat_map(|file| file.nodes.iter().map(move |heading| (file, heading))));
    for (file, heading) in &headings {
        for (header, line) in &heading.headers {
            Metadata::doubt(header, "_").into_iter().for_each(|doubt| cx.at(&file.path, *line, 1).warn(doubt));
        }
    }
    let find = |title: &String| {
        let found = headings.iter().find(|(_, heading)| heading.title == *title).copied();
        found.ok_or_else(|| cx.error(format_args!("there is no node `{title}` to start at")))
    };
    let starts = match listed.is_empty() {
        true => headings.iter().filter(|(_, heading)| metadata_line(heading).is_some()).copied().collect(),
        false => listed.iter().map(find).collect::<Result<Vec<_>, _>>()?,
    };

    let (mut quiver, script) = (Quiver::default(), Arc::new(script));
    quiver.add_writes(script.writes());
    for (file, heading) in starts {
        let mut metadata = Metadata::default();
        heading.headers.iter().for_each(|(header, _)| metadata.add(header));
        metadata.row.id = format!("{}_{}", stem_as_name(cx.path()), heading.title.replace('.', "_"));
        let line = metadata_line(heading).or(heading.headers.first().map(|&(_, line)| line)).unwrap_or(1);
        let written = |column| {
            let header = heading.headers.iter().rfind(|(header, _)| Metadata::column_of(header) == Some(column));
            (file.path.as_str(), header.map_or(line, |&(_, line)| line))
        };
        let start = YarnStart { script: Arc::clone(&script), title: heading.title.clone() };
        quiver.add(cx, metadata.row, written, Some(Arc::new(start)));
    }
    Ok(quiver)
}

fn metadata_line(heading: &Heading) -> Option<usize> {
    heading.headers.iter().find(|(header, _)| Metadata::is_one(header)).map(|&(_, line)| line)
}

/// A file may need the declarations and nodes of a project that it is part of. Compiling all of that is slow, so the
/// file is tried alone first.
fn lone_file(cx: &Loading) -> Result<(Project, Vec<File>, Script), LoadError> {
    let mut projects = files_near(cx, "yarnproject").into_iter().flat_map(|file| Project::read(cx, &file, "yarn"));
    let whole = projects.find(|project| project.files.iter().any(|file| file == cx.path()));
    let language = whole.as_ref().and_then(|whole| whole.language.clone());
    let alone = compile(cx, Project { files: vec![cx.path().to_owned()], start_nodes: Vec::new(), language });
    match whole {
        Some(whole) if !alone.as_ref().is_ok_and(|(_, _, script)| script.lost_jumps().next().is_none()) => {
            compile(cx, Project { start_nodes: Vec::new(), ..whole })
        }
        _ => alone,
    }
}

fn compile(cx: &Loading, project: Project) -> Result<(Project, Vec<File>, Script), LoadError> {
    let code = project.language.as_deref().unwrap_or("en");
    let language = guard::caught(|| Language::new(code));
    let language =
        language.map_err(|_| cx.error(format_args!("`{code}` is not a language such as `en` or `pt-BR`")))?;
    let files = Vec::from_iter(project.files.iter().map(|file| File::read(cx, file)));
    LoadError::gather(files.iter().filter_map(|file| file.as_ref().err().cloned()))?;
    let files = Vec::from_iter(files.into_iter().flatten());
    let script = Script::compile(cx, &files, language)?;
    Ok((project, files, script))
}
