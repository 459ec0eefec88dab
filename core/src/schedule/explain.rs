//! Why a system does or does not run on an entity.

use std::fmt;

use super::Entry;
use crate::system::{Field, Need, Target};
use crate::{Entity, World};

/// Whether a system runs on an entity, and what each of its fields resolves to there. Print it to read it.
///
/// `Changed` filters are left out: they say when it runs, not where.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The system's name.
    pub system: String,
    /// The entity's path.
    pub entity: String,
    /// Whether the system has no components, and so runs once and on no entity.
    pub is_global: bool,
    /// What keeps the system from running there. Empty if it runs.
    pub obstacles: Vec<String>,
    /// Its inputs, then its outputs.
    pub fields: Vec<FieldExplanation>,
}

/// What one input or output resolves to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FieldExplanation {
    /// The field's name.
    pub name: &'static str,
    /// Its type, such as `Required<Team, FromParents>`.
    pub declaration: String,
    /// Whether it is a component, and not such a thing as a resource or a lookup.
    pub is_component: bool,
    /// Whether the system runs both with it and without it.
    pub is_optional: bool,
    /// Whether what it names is there.
    pub is_found: bool,
    /// For a component, the entity that has it.
    pub provider: Option<Entity>,
    /// False if this field keeps the system from running.
    pub satisfied: bool,
    /// The same in words.
    pub outcome: String,
}

impl Explanation {
    /// Whether the system runs on the entity.
    pub fn runs(&self) -> bool {
        self.obstacles.is_empty()
    }

    /// The field with this name.
    pub fn field(&self, name: &str) -> Option<&FieldExplanation> {
        self.fields.iter().find(|field| field.name == name)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.runs() {
            true => write!(f, "`{}` runs on `{}`", self.system, self.entity)?,
            false => write!(f, "`{}` does not run on `{}`: {}", self.system, self.entity, self.obstacles.join("; "))?,
        }
        self.fields
            .iter()
            .try_for_each(|field| write!(f, "\n  {}: {} {}", field.name, field.declaration, field.outcome))
    }
}

impl Entry {
    pub(crate) fn explain(&self, world: &World, entity: Entity) -> Explanation {
        let each =
            self.bound.fields.iter().zip(&self.bound.ids).filter(|(field, _)| !matches!(field.target, Target::Set(_)));
        let fields: Vec<_> = each.map(|(field, ids)| explain_field(world, entity, field, ids.data)).collect();
        let mut obstacles = Vec::new();
        if self.bound.global {
            obstacles.push("it has no components, so it runs once and on no entity".to_owned());
        } else if !world.contains(entity) {
            obstacles.push("the entity does not exist".to_owned());
        } else if let Some(top) =
            [entity].into_iter().chain(world.ancestors(entity)).take_while(|&above| !world.is_enabled(above)).last()
        {
            obstacles.push(format!("`{}` is disabled", world.path(top)));
        }
        let failed = fields.iter().filter(|field| !field.satisfied);
        obstacles.extend(failed.map(|field| format!("`{}` {}", field.name, field.outcome)));
        if !self.may_run(world) {
            obstacles.push("a run condition is false".to_owned());
        }
        let (system, is_global) = (self.system.name.to_string(), self.bound.global);
        Explanation { system, entity: world.path(entity), is_global, obstacles, fields }
    }
}

fn explain_field(world: &World, entity: Entity, field: &Field, data: u32) -> FieldExplanation {
    let (provider, satisfied, outcome) = match field.target {
        Target::Component(component) => {
            let provider = world.walk_to_provider(entity, component.component, component.reach);
            let whose = provider.map(|provider| {
                if provider == entity { "the entity itself".to_owned() } else { format!("`{}`", world.path(provider)) }
            });
            let (satisfied, outcome) = match (component.need, whose) {
                (Need::Without, Some(whose)) => (false, format!("finds `{}` on {whose}", component.component.name)),
                (_, Some(whose)) => (true, format!("comes from {whose}")),
                (need, None) => (need != Need::Required, format!("finds no `{}`", component.component.name)),
            };
            (provider, satisfied, outcome)
        }
        Target::Resource { required, .. } if world.resources.address(data).is_null() => {
            (None, !required, "is not in the world".to_owned())
        }
        _ => (None, true, "is there".to_owned()),
    };
    let (is_component, is_optional, is_found) = match field.target {
        Target::Component(component) => (true, component.need == Need::Optional, provider.is_some()),
        Target::Resource { required, .. } => (false, !required, !world.resources.address(data).is_null()),
        _ => (false, false, true),
    };
    let (name, declaration) = (field.name, field.to_string());
    FieldExplanation { name, declaration, is_component, is_optional, is_found, provider, satisfied, outcome }
}
