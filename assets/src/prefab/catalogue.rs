//! The types that a prefab may name.

use std::collections::BTreeMap;

use leveret_core::reflect::{Role, StateType, Types};
use leveret_core::{Name, WorldTransform};

use super::scene::Scene;
use super::spawn::PrefabInstance;

pub(super) struct Catalogue {
    pub types: Types,
    by_name: BTreeMap<Role, BTreeMap<String, StateType>>,
}

/// What the framework keeps for itself, or has another key for.
fn is_reserved(ty: StateType) -> bool {
    let reserved = [
        StateType::of_component::<Name>(),
        StateType::of_component::<WorldTransform>(),
        StateType::of_component::<PrefabInstance>(),
        StateType::of_component::<Scene>(),
    ];
    ty.shape().internal || reserved.contains(&ty)
}

impl Catalogue {
    pub fn new(types: Types) -> Self {
        let named = |role| (role, types.all(role).filter(|&(_, ty)| !is_reserved(ty)).collect());
        Self { by_name: [Role::Component, Role::Event, Role::Resource].map(named).into(), types }
    }

    /// By name.
    pub fn all(&self, role: Role) -> impl Iterator<Item = (&str, StateType)> {
        self.by_name[&role].iter().map(|(name, ty)| (name.as_str(), *ty))
    }

    pub fn names(&self, role: Role) -> impl Iterator<Item = &str> {
        self.all(role).map(|(name, _)| name)
    }

    /// Takes a name with more modules than it needs, and one that a type has been renamed from.
    pub fn exact(&self, role: Role, name: &str) -> Option<StateType> {
        let qualified =
            || name.contains("::").then(|| self.types.find(role, name).ok())?.filter(|&ty| !is_reserved(ty));
        let renamed = || self.all(role).map(|(_, ty)| ty).find(|ty| ty.shape().was.contains(&name));
        self.by_name[&role].get(name).copied().or_else(qualified).or_else(renamed)
    }
}
