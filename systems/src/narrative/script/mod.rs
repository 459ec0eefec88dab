//! What the Ink and Yarn bows share.

mod conversation;
mod functions;
pub(super) mod guard;
mod links;
mod metadata;
mod project;
mod runner;
mod value;

pub(super) use conversation::{Resumed, ScriptBow, ScriptProgress, add_bow, playing, resume_scripts, start, stop};
pub use conversation::{ScriptCommand, ScriptCommandDone};
pub use functions::ScriptFunctions;
pub use links::{ScriptLinks, ScriptVariableChanged};
pub(super) use metadata::{Metadata, stem_as_name};
pub(super) use project::{Project, files_near, has_extension};
pub(super) use runner::{Beat, Budget, Command, Runner, check_length};
pub use value::ScriptValue;
#[cfg(feature = "ink")]
pub(super) use {conversation::resume, project::json_fault};
