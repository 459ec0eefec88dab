//! A list of scripts, in the format of Yarn Spinner's project files.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use leveret_assets::{LoadError, Loading};
use serde_json::Value;

const NEWEST_VERSION: u64 = 3;

pub(crate) struct Project {
    /// Its scripts, in the order of its patterns and then of their names.
    pub files: Vec<String>,
    #[cfg_attr(not(feature = "yarn"), expect(dead_code))]
    pub start_nodes: Vec<String>,
    #[cfg_attr(not(feature = "yarn"), expect(dead_code))]
    pub language: Option<String>,
}

impl Project {
    pub fn read(cx: &Loading, file: &str, extension: &str) -> Result<Self, LoadError> {
        let project: Value = serde_json::from_str(&cx.text(file)?).map_err(|error| json_fault(file, &error))?;
        let fault = |cause: String| LoadError::new(file, cause);
        if !project.is_object() {
            return Err(fault(r#"a project is a JSON object, such as {"sourceFiles": ["*"]}"#.into()));
        }
        if let Some(version) = project["projectFileVersion"].as_u64().filter(|&version| version > NEWEST_VERSION) {
            return Err(fault(format!("it is of version {version}, but none newer than {NEWEST_VERSION} can be read")));
        }
        let list = |key: &str| texts(&project[key]).ok_or_else(|| fault(format!("`{key}` must be a list of strings")));
        let mut patterns = list("sourceFiles")?;
        if project.get("sourceFiles").is_none() {
            patterns.push("**/*".into());
        }

        let folder = &file[..=file.rfind('/').unwrap_or(0)];
        let excluded = globs(&list("excludeFiles")?).map_err(fault)?;
        let mut files = Vec::new();
        for pattern in &patterns {
            let matches = match pattern.find(['*', '?', '[', '{']) {
                None => vec![cx.at(file, 1, 1).resolve(pattern)],
                Some(wildcard) => {
                    let (fixed, loose) = pattern.split_at(pattern[..wildcard].rfind('/').map_or(0, |slash| slash + 1));
                    let base = cx.at(file, 1, 1).resolve(&format!("./{fixed}"));
                    let wanted = globs(&[loose.to_owned()]).map_err(fault)?;
                    let depth = if loose.contains("**") { usize::MAX } else { loose.matches('/').count() };
                    let mut found = cx.files(&base, depth);
                    found.retain(|found| {
                        has_extension(found, extension) && wanted.is_match(found[base.len()..].trim_start_matches('/'))
                    });
                    found
                }
            };
            for found in matches {
                if !files.contains(&found) && !excluded.is_match(found.strip_prefix(folder).unwrap_or(&found)) {
                    files.push(found);
                }
            }
        }
        if files.is_empty() {
            return Err(fault(format!("its `sourceFiles` match no `.{extension}` file")));
        }
        let language = project["baseLanguage"].as_str().map(str::to_owned);
        Ok(Self { files, start_nodes: list("startNodes")?, language })
    }
}

pub(crate) fn json_fault(file: &str, error: &serde_json::Error) -> LoadError {
    let cause = error.to_string();
    let cause = cause.split(" at line ").next().unwrap_or_default();
    LoadError::at(file, error.line().max(1), error.column().max(1), cause)
}

fn texts(list: &Value) -> Option<Vec<String>> {
    match list {
        Value::Null => Some(Vec::new()),
        _ => list.as_array()?.iter().map(|item| Some(item.as_str()?.replace('\\', "/"))).collect(),
    }
}

fn globs(patterns: &[String]) -> Result<GlobSet, String> {
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        let glob = GlobBuilder::new(pattern.trim_start_matches("./")).literal_separator(true).build();
        set.add(glob.map_err(|error| error.to_string())?);
    }
    set.build().map_err(|error| error.to_string())
}

pub(crate) fn has_extension(file: &str, extension: &str) -> bool {
    file.rsplit_once('.').is_some_and(|(_, found)| found.eq_ignore_ascii_case(extension))
}

/// The other files of a kind that may use the one being loaded: all that are at most one folder deeper than it.
pub(crate) fn files_near(cx: &Loading, extension: &str) -> Vec<String> {
    let is_outside_assets = cx.path().starts_with("//");
    let mut files = if is_outside_assets { cx.files(".", 0) } else { cx.files("/", cx.path().matches('/').count()) };
    files.retain(|file| has_extension(file, extension) && file != cx.path());
    files
}
