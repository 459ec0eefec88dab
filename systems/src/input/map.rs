//! The file of a game's bindings.

use std::collections::BTreeMap;

use leveret_assets::{Asset, LoadError, Loading};
use leveret_core::prelude::*;
use leveret_core::reflect::DataError;

use super::Binding;
use crate::states::StateKind;

const VERSION: u32 = 1;

/// A game's actions with their default bindings, from a file that ends in `.input.yaml`.
///
/// Give it to [`Actions::use_map`](super::Actions::use_map).
#[derive(Clone, Debug, Default, Data)]
pub struct InputMap {
    /// Those that are always in force.
    pub(super) actions: BTreeMap<String, Bindings>,
    pub(super) contexts: BTreeMap<String, MapContext>,
}

#[derive(Clone, Debug, Default, Data)]
pub(super) struct MapContext {
    /// The game modes in which it is in force. With none, it is in all.
    pub modes: Vec<StateKind>,
    /// Whether it is on until the game says otherwise.
    #[data(default = true)]
    pub starts_on: bool,
    pub captures_cursor: bool,
    pub actions: BTreeMap<String, Bindings>,
}

#[derive(Clone, Debug, Default, Data)]
#[data(from(Binding))]
pub(super) struct Bindings(Vec<Listed>);

/// As a form, each binding in a list is parsed where it stands, so that all of a file's faults are found at once.
#[derive(Clone, Debug, Data)]
#[data(from(Binding))]
struct Listed {
    binding: Binding,
}

impl From<Binding> for Listed {
    fn from(binding: Binding) -> Self {
        Self { binding }
    }
}

impl From<Binding> for Bindings {
    fn from(only: Binding) -> Self {
        Self(vec![only.into()])
    }
}

impl Bindings {
    pub fn to_vec(&self) -> Vec<Binding> {
        self.0.iter().map(|listed| listed.binding).collect()
    }
}

impl InputMap {
    /// Each action with its context.
    pub(super) fn all(&self) -> impl Iterator<Item = (&String, Option<&String>, &Bindings)> {
        let contexts = self.contexts.iter().map(|(name, context)| (Some(name), &context.actions));
        let groups = [(None, &self.actions)].into_iter().chain(contexts);
        groups.flat_map(|(context, actions)| actions.iter().map(move |(name, bindings)| (name, context, bindings)))
    }
}

impl Asset for InputMap {
    type Content = Self;

    const EXTENSIONS: &'static [&'static str] = &["input.yaml"];

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        cx.yaml(VERSION)
    }

    fn to_content(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn from_content(content: Self) -> Result<Self, DataError> {
        Ok(content)
    }

    fn check(content: &Self) -> Vec<DataError> {
        let mut homes = BTreeMap::new();
        let repeats = content.all().filter_map(|(name, context, _)| {
            let home = homes.insert(name, context)?.map_or("`actions`".into(), |home| format!("the context `{home}`"));
            let cause = DataError::new(format_args!("`{name}` is also in {home}, and an action has one place"));
            Some(cause.within(name).within("actions").within(context?).within("contexts"))
        });
        repeats.collect()
    }
}
