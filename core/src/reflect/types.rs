//! Finding types by name.

use std::sync::Arc;

use super::error::unknown;
use super::{DataError, Role, StateType};

const DISABLED: StateType = StateType::of_component::<crate::world::Disabled>();

#[derive(Clone)]
struct Entry {
    of: StateType,
    /// Without module paths.
    short: String,
}

/// The components, resources and events that files and saves can name: every type in the program that derives
/// one of those and is not generic, and the generic ones that the game has used.
#[derive(Clone)]
pub struct Types(Arc<[Entry]>);

brief_debug!(Types);

/// Names a built-in type whatever its module, and whether or not a game's type hides it.
pub(crate) const BUILT_IN_PREFIX: &str = "leveret::";

/// A plug-in's crate may be named like these, but its types count as the game's.
const OWN_CRATES: [&str; 10] = [
    "leveret",
    "leveret_ai",
    "leveret_assets",
    "leveret_audio",
    "leveret_core",
    "leveret_editor",
    "leveret_physics",
    "leveret_render_vulkan",
    "leveret_systems",
    "leveret_ui",
];

/// Whether a type is one of the framework's own.
pub(crate) fn is_built_in(full_name: &str) -> bool {
    full_name.split_once("::").is_some_and(|(home, _)| OWN_CRATES.contains(&home))
}

fn ends_with_path(full_name: &str, path: &str) -> bool {
    full_name.strip_suffix(path).is_some_and(|rest| rest.is_empty() || rest.ends_with("::"))
}

fn arguments(name: &str) -> Option<&str> {
    name.split_once('<').map(|(_, arguments)| arguments)
}

impl Types {
    pub(crate) fn with(used: impl IntoIterator<Item = StateType>) -> Self {
        let mut seen = rustc_hash::FxHashSet::default();
        let all =
            super::state_type::DERIVED.iter().copied().chain(used).filter(|of| !of.is_transient() && seen.insert(*of));
        let mut entries: Vec<_> = all.map(|of| Entry { of, short: of.to_string() }).collect();
        entries.sort_by(|a, b| (&a.short, a.of.shape().full_name()).cmp(&(&b.short, b.of.shape().full_name())));
        Self(entries.into())
    }

    fn in_role(&self, role: Role) -> impl Iterator<Item = &Entry> {
        self.0.iter().filter(move |entry| entry.of.role() == role)
    }

    /// Saves hold the mark of a disabled entity, but only `set_enabled` may add it.
    fn nameable(&self, role: Role) -> impl Iterator<Item = &Entry> {
        self.in_role(role).filter(|entry| entry.of != DISABLED)
    }

    pub(crate) fn of_role(&self, role: Role) -> impl Iterator<Item = StateType> {
        self.in_role(role).map(|entry| entry.of)
    }

    fn with_short_name(&self, role: Role, name: &str) -> impl Iterator<Item = StateType> {
        let from = self.0.partition_point(|entry| entry.short.as_str() < name);
        let named = self.0[from..].iter().take_while(move |entry| entry.short == name);
        named.map(|entry| entry.of).filter(move |of| of.role() == role)
    }

    /// A game's type hides a built-in one of its name, so that a new built-in never changes what a file means.
    fn candidates(&self, role: Role, name: &str) -> Vec<StateType> {
        let is_own = |of: &StateType| is_built_in(of.shape().full_name());
        let mut found: Vec<_> = match name.strip_prefix(BUILT_IN_PREFIX) {
            Some(short) => self.with_short_name(role, short).filter(is_own).collect(),
            // The framework's modules are private, so no file may depend on them.
            None if name.contains("::") => {
                self.of_role(role).filter(|of| !is_own(of) && ends_with_path(of.shape().full_name(), name)).collect()
            }
            None => self.with_short_name(role, name).collect(),
        };
        found.retain(|&of| of != DISABLED);
        if found.iter().any(|of| of.shape().full_name() == name) {
            found.retain(|of| of.shape().full_name() == name);
        }
        if !found.iter().all(is_own) {
            found.retain(|of| !is_own(of));
        } else if found.iter().any(|of| !of.shape().internal) {
            found.retain(|of| !of.shape().internal);
        }
        found
    }

    /// The type with a name, which may start with modules to tell two of a game's apart: `doors::Lock`. A built-in type
    /// that one of the game's hides is `leveret::Name`.
    pub fn find(&self, role: Role, name: &str) -> Result<StateType, DataError> {
        match self.candidates(role, name)[..] {
            [found] => Ok(found),
            [] => Err(match self.0.iter().find(|entry| entry.short == name && entry.of != DISABLED) {
                Some(other) => DataError::new(format_args!("`{name}` is no {role}: its kind is {}", other.of.role())),
                None => unknown(&role.to_string(), name, self.nameable(role).map(|entry| entry.short.as_str())),
            }),
            ref several => {
                let names: Vec<_> = several.iter().map(|&of| format!("`{}`", self.name_of(of))).collect();
                Err(DataError::new(format_args!("`{name}` names more than one {role}. Write {}", names.join(" or "))))
            }
        }
    }

    /// Each type, with the shortest name that finds it, in the order of their names.
    pub fn all(&self, role: Role) -> impl Iterator<Item = (String, StateType)> {
        self.nameable(role).map(|entry| (self.name_of(entry.of), entry.of))
    }

    pub(super) fn name_of(&self, of: StateType) -> String {
        let full_name = of.shape().full_name();
        let path = full_name.split('<').next().unwrap_or_default();
        let longer = path.rmatch_indices("::").skip(1).map(|(position, _)| full_name[position + 2..].to_owned());
        let mut names = [of.to_string(), format!("{BUILT_IN_PREFIX}{of}")].into_iter().chain(longer);
        names.find(|name| self.candidates(of.role(), name) == [of]).unwrap_or_else(|| full_name.to_owned())
    }

    /// What a save's type is now. `taken` says whether the save has a type of exactly some name.
    pub(crate) fn successor(
        &self,
        role: Role,
        saved: &str,
        taken: impl Fn(&str) -> bool,
    ) -> Result<Option<StateType>, DataError> {
        let short = crate::component::NamedType::shorten(saved);
        let path = saved.split('<').next().unwrap_or_default();
        let matching = |test: &dyn Fn(&Entry) -> bool| self.in_role(role).filter(|e| test(e)).map(|e| e.of).collect();
        let tests: [&dyn Fn(&Entry) -> bool; 4] = [
            &|entry| entry.of.shape().full_name() == saved,
            &|entry| ends_with_path(entry.of.shape().full_name(), saved) && saved.contains("::"),
            &|entry| {
                let is_generic_twin = |old| ends_with_path(path, old) && arguments(&entry.short) == arguments(&short);
                entry
                    .of
                    .shape()
                    .was
                    .iter()
                    .any(|old| *old == short || ends_with_path(saved, old) || is_generic_twin(old))
            },
            // It moved to another module.
            &|entry| {
                let now = entry.of.shape().full_name();
                entry.short == short && is_built_in(now) == is_built_in(saved) && !taken(now)
            },
        ];
        match tests.into_iter().map(matching).find(|found: &Vec<_>| !found.is_empty()).as_deref() {
            None => Ok(None),
            Some(&[found]) => Ok(Some(found)),
            Some(_) => Err(DataError::new(format_args!(
                "more than one {role} could be what was `{saved}`. Mark the right one `#[data(was = \"{saved}\")]`"
            ))),
        }
    }
}

#[test]
fn a_crate_is_not_built_in_for_being_named_like_one() {
    assert!(
        ["leveret::app::Exit", "leveret_render_vulkan::Thing", "leveret_ui::hud::Hud"].into_iter().all(is_built_in)
    );
    assert!(
        !["leveret_rope::Rope", "leveret_ui_extras::Dial", "game::leveret::Hare", "u8"].into_iter().any(is_built_in)
    );
}
