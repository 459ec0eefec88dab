//! Where a new game gets Leveret from.

use std::path::Path;
use std::{env, fmt, fs};

use toml_edit::{InlineTable, Item};

use crate::Outcome;
use crate::files::{cannot, package_key, read_toml};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const TESTED_LOCK: &str = include_str!(concat!(env!("OUT_DIR"), "/tested.lock"));

pub enum Source {
    /// An absolute path.
    Checkout(String),
    Git {
        url: String,
        commit: Option<String>,
    },
    Registry,
}

impl Source {
    pub fn checkout(path: &Path) -> Outcome<Self> {
        let folder = dunce::canonicalize(path).map_err(cannot("find the checkout", path))?;
        let shown = folder.display();
        if !is_leveret(&folder).map_err(|cause| format!("{shown} is not a checkout of Leveret: {cause}"))? {
            let meant = folder.ancestors().find(|above| is_leveret(above).unwrap_or(false));
            let hint = meant.map(|meant| format!(". Did you mean {}?", meant.display())).unwrap_or_default();
            return Err(format!("{shown} is not a checkout of Leveret: its package is not `leveret`{hint}").into());
        }
        let path = folder.to_str().ok_or_else(|| format!("Cargo.toml cannot hold {shown}, which is not Unicode"))?;
        Ok(Self::Checkout(path.into()))
    }

    pub fn git(url: &str) -> Outcome<Self> {
        let is_scheme = |text: &str| !text.is_empty() && text.chars().all(|letter| letter.is_ascii_alphabetic());
        match url.split_once("://") {
            Some((scheme, rest)) if is_scheme(scheme) && !rest.is_empty() && !rest.contains(char::is_control) => {
                Ok(Self::Git { url: url.into(), commit: None })
            }
            _ => {
                let forms = "https://HOST/PATH, ssh://USER@HOST/PATH or file:///FOLDER";
                Err(format!("`{url}` is not a URL that Cargo takes. Write {forms}").into())
            }
        }
    }

    /// The repository that it was installed from, the checkout that it was built in, or else its version.
    pub fn of_this_command() -> Self {
        // Cargo marks its own copies of repositories, which it deletes when it likes.
        let built_in = Path::new(env!("CARGO_MANIFEST_DIR")).parent().filter(|root| !root.join(".cargo-ok").exists());
        installed_repository().or_else(|| Self::checkout(built_in?).ok()).unwrap_or(Self::Registry)
    }

    /// What follows `leveret =` in Cargo.toml.
    pub fn dependency(&self) -> InlineTable {
        let keys = match self {
            Self::Checkout(path) => vec![("path", path.as_str())],
            Self::Git { url, commit: None } => vec![("git", url.as_str())],
            Self::Git { url, commit: Some(commit) } => vec![("git", url.as_str()), ("rev", commit)],
            Self::Registry => vec![("version", VERSION)],
        };
        InlineTable::from_iter(keys)
    }

    /// The lock file that this Leveret was tested with, or else the one that this command was.
    pub fn lock(&self) -> String {
        let in_checkout = match self {
            Self::Checkout(path) => fs::read_to_string(Path::new(path).join("Cargo.lock")).ok(),
            _ => None,
        };
        in_checkout.unwrap_or_else(|| TESTED_LOCK.into())
    }
}

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Checkout(path) => write!(out, "the checkout in {path}"),
            Self::Git { url, commit: None } => write!(out, "the repository {url}"),
            Self::Git { url, commit: Some(commit) } => write!(out, "commit {commit:.10} of {url}"),
            Self::Registry => write!(out, "version {VERSION} of `leveret`, from the registry"),
        }
    }
}

fn is_leveret(folder: &Path) -> Outcome<bool> {
    let manifest = read_toml(&folder.join("Cargo.toml"))?;
    Ok(package_key(&manifest, "name").and_then(Item::as_str) == Some("leveret"))
}

/// `cargo install` notes `leveret-cli VERSION (git+URL?QUERY#COMMIT)` in a file beside its `bin` folder.
fn installed_repository() -> Option<Source> {
    let program = env::current_exe().and_then(dunce::canonicalize).ok()?;
    let record = read_toml(&program.parent()?.parent()?.join(".crates.toml")).ok()?;
    let prefix = format!("{} {VERSION} (git+", env!("CARGO_PKG_NAME"));
    let origin = record.get("v1")?.as_table()?.iter().find_map(|(key, _)| key.strip_prefix(&prefix))?;
    let (url, commit) = origin.strip_suffix(')')?.rsplit_once('#')?;
    Some(Source::Git { url: url.split('?').next()?.into(), commit: Some(commit.into()) })
}
