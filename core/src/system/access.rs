//! What a system reads and writes, by real types, and what may not go together.

use std::fmt;

use crate::component::NamedType;
use crate::hierarchy::Reach;
use crate::storage::ComponentType;
use crate::world::ResourceType;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    Required,
    Optional,
    Without,
}

#[derive(Clone, Copy)]
pub(crate) struct ComponentField {
    pub component: ComponentType,
    pub reach: Reach<ComponentType>,
    pub need: Need,
    pub changed: bool,
    /// It is copied before the handler runs, so may also be an output.
    pub on_entry: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Target {
    Component(ComponentField),
    Lookup(ComponentType),
    Resource {
        resource: ResourceType,
        required: bool,
    },
    /// Stands for the fields of an access set.
    Set(NamedType),
}

/// One input or output.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub name: &'static str,
    pub target: Target,
    pub writes: bool,
}

/// Collects a system's fields, in the order that its loops fetch them.
#[derive(Default)]
pub struct FieldList(pub(crate) Vec<Field>);

brief_debug!(FieldList);

impl FieldList {
    pub(crate) fn push(&mut self, target: Target, writes: bool) {
        self.0.push(Field { name: "", target, writes });
    }

    pub(crate) fn component(
        &mut self,
        component: ComponentType,
        reach: Reach<ComponentType>,
        need: Need,
        writes: bool,
    ) {
        self.push(
            Target::Component(ComponentField { component, reach, need, changed: false, on_entry: false }),
            writes,
        );
    }

    pub(crate) fn named(mut self, names: &[&'static str]) -> Vec<Field> {
        self.0.iter_mut().zip(names).for_each(|(field, name)| field.name = name);
        self.0
    }

    pub(crate) fn last_component(&mut self) -> &mut ComponentField {
        match self.0.last_mut() {
            Some(Field { target: Target::Component(field), .. }) => field,
            _ => unreachable!("only component inputs can be wrapped"),
        }
    }
}

impl Field {
    pub fn component(&self) -> Option<&ComponentField> {
        if let Target::Component(field) = &self.target { Some(field) } else { None }
    }

    /// The data that it touches. `Without` touches none: what an entity has only changes between systems.
    fn subject(&self) -> Option<Subject> {
        match self.target {
            Target::Component(ComponentField { need: Need::Without, .. }) | Target::Set(_) => None,
            Target::Component(ComponentField { component, .. }) | Target::Lookup(component) => {
                Some(Subject::Component(component.name))
            }
            Target::Resource { resource, .. } => Some(Subject::Resource(resource)),
        }
    }

    /// Why it cannot be in one system with `writer`, which writes the same data.
    pub fn clash_with(&self, writer: &Self) -> Option<String> {
        let subject = self.subject().filter(|&subject| writer.writes && Some(subject) == writer.subject())?;
        let (this, output) = (self.name, writer.name);
        Some(match self.target {
            _ if self.writes => format!("`{this}` and `{output}` both write {subject}. Keep one of them"),
            Target::Component(field) if !field.reach.includes_own() => return None,
            Target::Component(field) if field.reach.inherits() => format!(
                "`{this}` may read the very {subject} that `{output}` writes. \
                 Use `FromParents`, and read the entity's own through `{output}`"
            ),
            Target::Component(field) if field.on_entry => return None,
            Target::Lookup(_) => format!(
                "`{this}` looks up {subject} on any entity while `{output}` writes it. \
                 Look up a copy that another system makes, or ask by event"
            ),
            _ => format!(
                "`{this}` reads the {subject} that `{output}` writes. Remove `{this}` and read it through `{output}`"
            ),
        })
    }

    /// As [`Self::clash_with`], for a field of `Other`. That entity could be the writer's own, or below it.
    pub fn clash_on_other(&self, writer: &Self) -> Option<String> {
        let subject = self.subject().filter(|&subject| writer.writes && Some(subject) == writer.subject())?;
        let (this, output) = (self.name, writer.name);
        self.component().is_none_or(|field| !field.on_entry).then(|| {
            format!(
                "`{this}` in `Other` may read the very {subject} that `{output}` writes. \
                 Spell its type the same way in `Other` and `Outputs`, and `{this}` becomes a copy"
            )
        })
    }

    /// Whether it reads from an ancestor what `writer` writes.
    pub fn inherits_from(&self, writer: &Self) -> bool {
        let inherits = self.component().is_some_and(|field| field.reach.inherits());
        inherits && writer.writes && self.subject().is_some() && self.subject() == writer.subject()
    }
}

impl fmt::Display for Field {
    /// Writes its type as a system would.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.target {
            Target::Component(ComponentField { component, reach, need, changed, .. }) => {
                let source = match reach {
                    Reach::Own => String::new(),
                    Reach::Parents => ", FromParents".into(),
                    Reach::OwnOrParents => ", FromSelfOrParents".into(),
                    Reach::ParentWith(marker) => format!(", FromParentWith<{}>", marker.name),
                    Reach::Within(marker) => format!(", FromWithin<{}>", marker.name),
                };
                let need = ["Required", "Optional", "Without"][need as usize];
                let (open, close) = if changed { ("Changed<", ">") } else { ("", "") };
                write!(f, "{open}{need}<{}{source}>{close}", component.name)
            }
            Target::Lookup(component) => write!(f, "Lookup<{}>", component.name),
            Target::Resource { resource, required } => {
                let (open, close) = if required { ("", "") } else { ("Option<", ">") };
                write!(
                    f,
                    "{open}{}<{}>{close}",
                    if resource.thread_bound { "ThreadBound" } else { "Res" },
                    resource.name
                )
            }
            Target::Set(name) => write!(f, "Declared<{name}>"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Component(NamedType),
    Resource(ResourceType),
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Component(name) => write!(f, "`{name}`"),
            Self::Resource(resource) => write!(f, "resource `{}`", resource.name),
        }
    }
}

/// All the data that a system touches, and whether it writes each.
pub(crate) struct Footprint(Vec<(Subject, bool)>);

impl Footprint {
    pub fn of(fields: &[Field]) -> Self {
        Self(fields.iter().filter_map(|field| Some((field.subject()?, field.writes))).collect())
    }

    fn conflicts<'a>(&'a self, later: &'a Self) -> impl Iterator<Item = (Subject, bool, bool)> {
        let pairs = self.0.iter().flat_map(|&first| later.0.iter().map(move |&second| (first, second)));
        pairs
            .filter(|(first, second)| first.0 == second.0 && (first.1 || second.1))
            .map(|(first, second)| (first.0, first.1, second.1))
    }

    /// Whether one writes what the other touches.
    pub fn conflicts_with(&self, later: &Self) -> bool {
        self.conflicts(later).next().is_some()
    }

    pub fn describe_conflicts(&self, later: &Self) -> String {
        let verb = |writes| if writes { "write" } else { "read" };
        let mut all: Vec<_> = self.conflicts(later).collect();
        // A system that both reads and writes something is named for the write.
        all.sort_by_key(|&(subject, first, second)| (subject.to_string(), !first, !second));
        all.dedup_by_key(|conflict| conflict.0);
        let each =
            all.iter().map(|&(subject, first, second)| format!("{subject} ({}, then {})", verb(first), verb(second)));
        each.collect::<Vec<_>>().join(", ")
    }
}
