//! Which bindings each action has: from code, then the game's file, then the player.

use std::collections::BTreeMap;

use leveret_assets::{AssetRef, Handle};

use super::frame::entry;
use super::{Binding, InputContexts, InputMap};
use crate::Preferences;
use crate::states::StateKind;

#[derive(Clone, Debug, Default)]
pub(super) struct Action {
    pub bindings: Vec<Binding>,
    pub context: Option<String>,
    /// While it is in force: the serial of the first press that may hold it.
    pub since: Option<u64>,
}

#[derive(Clone, Default)]
pub(super) struct Layout {
    pub actions: BTreeMap<String, Action>,
    pub coded: BTreeMap<String, Action>,
    pub file: Option<Handle<InputMap>>,
    map: Option<AssetRef<InputMap>>,
    /// It keeps those of actions that the game does not have at present.
    pub rebound: BTreeMap<String, Vec<Binding>>,
    /// Whether `rebound` is newer than the player's preferences.
    pub is_rebound: bool,
    pub captures_cursor: bool,
    /// While actions are suspended, those that are not.
    pub spared: Option<Vec<String>>,
}

impl Layout {
    /// What the game binds an action to.
    pub fn defaults(&self, name: &str) -> Vec<Binding> {
        let in_file = self.map.as_ref().and_then(|map| map.all().find(|(other, ..)| *other == name));
        let coded = || self.coded.get(name).map(|action| action.bindings.clone());
        in_file.map(|(.., bindings)| bindings.to_vec()).or_else(coded).unwrap_or_default()
    }

    pub fn rebuild(&mut self) {
        self.map = self.file.as_ref().and_then(Handle::get);
        let mut actions = self.coded.clone();
        for (name, context, bindings) in self.map.iter().flat_map(|map| map.all()) {
            *entry(&mut actions, name) = Action { bindings: bindings.to_vec(), context: context.cloned(), since: None };
        }
        for (name, action) in &mut actions {
            if let Some(bindings) = self.rebound.get(name) {
                action.bindings.clone_from(bindings);
            }
            // New bindings must not take a button that is already down for a press.
            action.since =
                self.actions.get(name).filter(|old| old.bindings == action.bindings).and_then(|old| old.since);
        }
        self.actions = actions;
    }

    /// Gives the preferences what was rebound here, or else takes what they say.
    pub fn share_with(&mut self, preferences: &mut Preferences) {
        if std::mem::take(&mut self.is_rebound) {
            preferences.bindings.clone_from(&self.rebound);
        } else if preferences.bindings != self.rebound {
            self.rebound.clone_from(&preferences.bindings);
            self.rebuild();
        }
    }

    /// Follows edits of the file, and changes of context. `presses` counts those so far.
    pub fn update(&mut self, switches: &InputContexts, mode: Option<StateKind>, presses: u64) {
        if self.file.as_ref().and_then(Handle::get).map(|map| map.id()) != self.map.as_ref().map(AssetRef::id) {
            self.rebuild();
        }
        let contexts = self.map.as_ref().map(|map| &map.contexts);
        let is_on = |name: &str| {
            let context = contexts.and_then(|contexts| contexts.get(name));
            let modes = context.map_or(&[][..], |context| &context.modes);
            let is_in_mode = modes.is_empty() || mode.is_some_and(|mode| modes.contains(&mode));
            is_in_mode && switches.get(name).unwrap_or(context.is_none_or(|context| context.starts_on))
        };
        for (name, action) in &mut self.actions {
            let is_spared = self.spared.as_ref().is_none_or(|spared| spared.contains(name));
            let is_in_force = is_spared && action.context.as_deref().is_none_or(is_on);
            action.since = is_in_force.then(|| action.since.unwrap_or(presses));
        }
        self.captures_cursor = contexts.into_iter().flatten().any(|(name, its)| its.captures_cursor && is_on(name));
    }

    /// Whether the file may have actions that are not here yet.
    pub fn is_waiting(&self) -> bool {
        self.file.is_some() && self.map.is_none()
    }

    pub fn in_force(&self) -> impl Iterator<Item = (&str, &Binding)> {
        let actions = self.actions.iter().filter(|(_, action)| action.since.is_some());
        actions.flat_map(|(name, action)| action.bindings.iter().map(move |binding| (name.as_str(), binding)))
    }
}
