//! Checking a system's fields, and readying one world for them.

use std::alloc::Layout;

use super::{ComponentField, DeclaredSets, Field, Need, Target};
use crate::World;
use crate::hierarchy::{Interest, InterestId, RuleId};
use crate::storage::KindId;

/// Where a field's data is in one world.
#[derive(Clone, Copy, Default)]
pub struct FieldIds {
    /// The kind of a component, the id of a resource, or the first field of a set.
    pub(crate) data: u32,
    /// The kind of an inherited component's bindings, or one past the last field of a set.
    pub(crate) extra: u32,
}

/// An input under a `Changed` filter.
#[derive(Clone, Copy)]
pub(crate) struct Watched {
    pub component: KindId,
    pub includes_own: bool,
    pub inherited_by: Option<RuleId>,
}

/// A system's fields, checked and bound to a world.
pub(crate) struct Bound {
    /// Inputs, outputs, the resources of run conditions, then the fields of access sets.
    pub fields: Vec<Field>,
    /// One for each field.
    pub ids: Vec<FieldIds>,
    pub interest: InterestId,
    pub watched: Vec<Watched>,
    /// The kind of its "newly bound" marks, if it has a `Changed` filter.
    pub rebound: Option<KindId>,
    /// It writes what it inherits, so parents go first.
    pub hierarchical: bool,
    /// It cannot be split into jobs.
    pub serial: bool,
    pub main_thread: bool,
    pub global: bool,
}

impl Bound {
    /// `conditions` are read before the handlers run, so they clash with nothing.
    pub fn new(
        declared: &[Field],
        others: &[Field],
        conditions: impl Iterator<Item = Field>,
        sets: &mut DeclaredSets,
        has_match_hooks: bool,
        world: &mut World,
    ) -> Result<Self, String> {
        let mut fields: Vec<Field> = declared.iter().copied().chain(conditions).collect();
        let conditions = declared.len()..fields.len();
        let mut ids = vec![FieldIds::default(); fields.len()];
        for (field, ids) in declared.iter().zip(&mut ids) {
            let Target::Set(name) = field.target else { continue };
            let members = sets.close(name);
            if !field.writes && members.iter().any(|member| member.writes) {
                return Err(format!("the access set `{name}` writes components. Move `{}` to `Outputs`", field.name));
            }
            *ids = FieldIds { data: fields.len() as u32, extra: (fields.len() + members.len()) as u32 };
            let name_of = |member: Field| if member.name.is_empty() { field.name } else { member.name };
            fields.extend(members.iter().map(|&member| Field { name: name_of(member), ..member }));
        }
        ids.resize(fields.len(), FieldIds::default());

        // A set lends one thing mutably at a time, so the borrow checker keeps its own members apart.
        let set_of = |position: usize| {
            let mut sets = declared.iter().zip(&ids).filter(|(field, _)| matches!(field.target, Target::Set(_)));
            sets.position(|(_, ids)| (ids.data..ids.extra).contains(&(position as u32)))
        };
        let handled = || fields.iter().enumerate().filter(|(position, _)| !conditions.contains(position));
        let mut hierarchical = false;
        for ((first, field), (second, writer)) in
            handled().flat_map(|first| handled().map(move |second| (first, second)))
        {
            let own_only = field.component().is_some_and(|field| !field.reach.inherits());
            let kept_apart =
                first == second || (own_only && set_of(first).is_some() && set_of(first) == set_of(second));
            if let Some(problem) = field.clash_with(writer).filter(|_| !kept_apart) {
                return Err(problem);
            }
            hierarchical |= field.inherits_from(writer);
        }
        for other in others {
            if let Some(problem) = fields.iter().find_map(|writer| other.clash_on_other(writer)) {
                return Err(problem);
            }
            // Prefabs and saves can name a generic component only once the world knows of it.
            if let Some(field) = other.component() {
                world.storage.register(field.component);
            }
        }

        let global = !declared.iter().any(|field| matches!(field.target, Target::Component(_) | Target::Set(_)));
        if global && has_match_hooks {
            return Err("`on_match` and `on_unmatch` need a component to match. Add one to `Inputs`".into());
        }
        let mut interest = Interest { global, unsettled: has_match_hooks.then(Vec::new), ..Interest::default() };
        let (mut watched, mut serial, mut main_thread) = (Vec::new(), false, false);
        for (field, ids) in fields.iter().zip(&mut ids) {
            match field.target {
                Target::Component(component) => *ids = bind_component(component, &mut interest, &mut watched, world),
                Target::Lookup(component) => ids.data = world.storage.register(component),
                Target::Resource { resource, .. } => {
                    ids.data = world.resources.register(resource);
                    resource.state.into_iter().for_each(|of| world.register(of));
                    main_thread |= resource.thread_bound;
                    serial |= field.writes || resource.thread_bound;
                }
                Target::Set(_) => {}
            }
        }
        let rebound = (!watched.is_empty()).then(|| world.storage.add_kind(Layout::new::<()>()));
        for kind in watched.iter().map(|watched| watched.component).chain(rebound) {
            world.storage.track(kind);
        }
        let interest = world.bindings.add_interest(&mut world.storage, &world.tree, Interest { rebound, ..interest });
        world.forget_edges();
        Ok(Self { fields, ids, interest, watched, rebound, hierarchical, serial, main_thread, global })
    }
}

fn bind_component(
    field: ComponentField,
    interest: &mut Interest,
    watched: &mut Vec<Watched>,
    world: &mut World,
) -> FieldIds {
    let World { storage, bindings, .. } = world;
    let kind = storage.register(field.component);
    let reach = field.reach.map(|marker| storage.register(marker));
    match field.need {
        Need::Required if !reach.inherits() => interest.required.push(kind),
        Need::Without if reach.includes_own() => interest.excluded.push(kind),
        _ => {}
    }
    // An optional own component needs a rule only so that its removal is noticed.
    let needs_rule = reach.inherits() || (field.changed && field.need == Need::Optional);
    let rule = needs_rule.then(|| bindings.rule(storage, kind, reach));
    let inherited_by = rule.filter(|_| reach.inherits());
    interest.rules.extend(inherited_by);
    interest.filter_rules.extend(rule.filter(|_| field.need != Need::Optional));
    if field.changed {
        interest.watched_rules.extend(rule);
        watched.push(Watched { component: kind, includes_own: reach.includes_own(), inherited_by });
    }
    FieldIds { data: kind, extra: inherited_by.map_or(kind, |rule| bindings.rules[rule as usize].column) }
}
