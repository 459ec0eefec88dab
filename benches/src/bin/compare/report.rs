//! Rewrites the generated sections of a Markdown page, and leaves its prose alone.

use std::fs;
use std::path::Path;

use clap::ValueEnum;

use crate::figures::Figure;
use crate::{Plan, Result, chart, machine, row};

const OPENING: &str = "<!-- generated:";
const CLOSING: &str = "<!-- end generated -->";
const CHART: &str = "images/performance.svg";

#[derive(Clone, Copy)]
enum Section {
    Table,
    Contenders,
    Machine,
    Figure(Figure),
}

impl Section {
    fn named(name: &str) -> Result<Self> {
        match name {
            "table" => Ok(Self::Table),
            "contenders" => Ok(Self::Contenders),
            "machine" => Ok(Self::Machine),
            _ => Figure::from_str(name, false)
                .map(Self::Figure)
                .map_err(|_| format!("no section is named `{name}`; --help lists them").into()),
        }
    }
}

pub fn rewrite(path: &Path, plan: &Plan) -> Result<String> {
    let at = |path: &Path, error: &dyn std::error::Error| format!("{}: {error}", path.display());
    let read = || fs::read_to_string(path).map_err(|error| at(path, &error));

    // A fault in the markers should show before the minutes of measuring.
    let mut names = Vec::new();
    fill(&read()?, |name| {
        names.push((name.to_owned(), Section::named(name)?));
        Ok(String::new())
    })
    .map_err(|error| at(path, &*error))?;

    let needs_rows = names.iter().any(|(_, section)| matches!(section, Section::Table | Section::Contenders));
    if needs_rows && !cfg!(feature = "peers") {
        return Err("the table needs the peers: build with `--features peers`".into());
    }
    let rows = if needs_rows { plan.rows()? } else { Vec::new() };
    let mut bodies = std::collections::HashMap::new();
    for (name, section) in names {
        let body = match section {
            Section::Table => row::ratios(&rows),
            Section::Contenders => row::contenders(&rows),
            Section::Machine => machine::describe(plan),
            Section::Figure(figure) => figure.measure(plan)?,
        };
        bodies.insert(name, body);
    }

    // Read again, since the prose may have been edited meanwhile.
    let page = fill(&read()?, |name| Ok(bodies.get(name).cloned().unwrap_or_default()))?;
    fs::write(path, page).map_err(|error| at(path, &error))?;
    if bodies.contains_key("table") {
        let chart = path.with_file_name(CHART);
        let folder = chart.parent().map_or(Ok(()), fs::create_dir_all);
        folder.and_then(|()| fs::write(&chart, chart::draw(&rows))).map_err(|error| at(&chart, &error))?;
    }
    Ok(format!("Rewrote {}.\n", path.display()))
}

/// The page, with each generated section replaced by what `body` gives for its name.
fn fill(page: &str, mut body: impl FnMut(&str) -> Result<String>) -> Result<String> {
    if !page.contains(OPENING) {
        return Err(format!("nothing to rewrite; add `{OPENING} table -->` and then `{CLOSING}`").into());
    }
    let mut pieces = page.split(OPENING);
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let name = piece.split("-->").next().unwrap_or_default().trim();
        let (_, prose) =
            piece.split_once(CLOSING).ok_or_else(|| format!("the section `{name}` lacks its `{CLOSING}`"))?;
        filled += &format!("{OPENING} {name} -->\n\n{}\n{CLOSING}{prose}", body(name)?);
    }
    Ok(filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shout(name: &str) -> Result<String> {
        Ok(name.to_uppercase() + "\n")
    }

    #[test]
    fn only_the_marked_sections_change() {
        let page = "Before\n<!-- generated: leaf -->\nstale\n<!-- end generated -->\nAfter\n";
        let filled = fill(page, shout).unwrap();
        assert_eq!(filled, "Before\n<!-- generated: leaf -->\n\nLEAF\n\n<!-- end generated -->\nAfter\n");
        assert_eq!(fill(&filled, shout).unwrap(), filled);
    }

    #[test]
    fn an_unclosed_section_does_not_swallow_prose() {
        let page = "<!-- generated: leaf -->\nProse\n<!-- generated: memory -->\n<!-- end generated -->";
        assert!(fill(page, shout).unwrap_err().to_string().contains("`leaf` lacks"));
    }

    #[test]
    fn a_page_without_sections_is_refused() {
        assert!(fill("Only prose", shout).is_err());
    }
}
