//! A game's own steps from one version of its saves to the next.

use std::error::Error;

use rustc_hash::FxHashMap;

use super::SaveError;
use super::envelope::SavedType;
use super::image::{Image, Runs, Table, TypeNumber};
use crate::Entity;
use crate::component::NamedType;
use crate::mail::Postmark;
use crate::reflect::{BUILT_IN_PREFIX, Role, Types, Value, is_built_in};

type Step = Box<dyn Fn(&mut SaveData) -> Result<(), Box<dyn Error>>>;

/// In the order they apply.
#[derive(Default)]
pub(crate) struct Migrations(Vec<(u32, Step)>);

impl Migrations {
    pub(super) fn add(&mut self, version: u32, step: Step) {
        self.0.insert(self.0.partition_point(|&(other, _)| other <= version), (version, step));
    }

    pub(super) fn version(&self) -> u32 {
        self.0.last().map_or(0, |&(version, _)| version)
    }

    pub(super) fn apply(
        &self,
        saved_version: u32,
        types: &mut Vec<SavedType>,
        known: Types,
        image: Image<Vec<Value>>,
    ) -> Result<Image<Vec<Value>>, SaveError> {
        let Image { frame, tables, resources, events } = image;
        let mut data = SaveData {
            types: std::mem::take(types),
            known,
            rows: Vec::new(),
            row_of: FxHashMap::default(),
            resources: resources.into_iter().filter_map(|(of, mut one)| Some((of, one.pop()?))).collect(),
            events: events.into_iter().filter_map(|(of, postmark, mut one)| Some((of, postmark, one.pop()?))).collect(),
        };
        tables.into_iter().for_each(|table| data.add_rows(table, &frame.generations));
        for (version, step) in self.0.iter().filter(|&&(version, _)| version > saved_version) {
            let failed = |error| SaveError::unfit(format_args!("the migration to version {version} failed: {error}"));
            step(&mut data).map_err(failed)?;
        }
        data.forget_unused_names();
        let SaveData { types: migrated, rows, resources, events, .. } = data;
        *types = migrated;
        let resources = resources.into_iter().map(|(of, value)| (of, vec![value])).collect();
        let events = events.into_iter().map(|(of, postmark, value)| (of, postmark, vec![value])).collect();
        Ok(Image { frame, tables: tabulate(rows), resources, events })
    }
}

struct Row {
    entity: Entity,
    enabled: bool,
    components: Vec<(TypeNumber, Value)>,
}

/// Change marks are not kept, so everything counts as changed.
fn tabulate(rows: Vec<Row>) -> Vec<Table<Vec<Value>>> {
    let (mut tables, mut positions) = (Vec::new(), FxHashMap::default());
    for Row { entity, enabled, mut components } in rows {
        components.sort_by_key(|&(of, _)| of);
        let types: Vec<_> = components.iter().map(|&(of, _)| of).collect();
        let position = *positions.entry((enabled, types)).or_insert_with_key(|(_, types)| {
            let columns = types.iter().map(|&of| (of, Vec::new(), Runs::new())).collect();
            tables.push(Table { enabled, entities: Vec::new(), columns, rebound: Vec::new() });
            tables.len() - 1
        });
        tables[position].entities.push(entity.index);
        tables[position].columns.iter_mut().zip(components).for_each(|(column, (_, value))| column.1.push(value));
    }
    tables
}

/// An older save as plain values, for a [migration](crate::Game::add_migration) to rewrite.
///
/// Types and fields have the names that they had then. A name may start with modules, to tell two apart. As in files,
/// a game's type hides a built-in one of its name, which is then `leveret::Name`.
pub struct SaveData {
    types: Vec<SavedType>,
    known: Types,
    rows: Vec<Row>,
    row_of: FxHashMap<Entity, usize>,
    resources: Vec<(TypeNumber, Value)>,
    events: Vec<(TypeNumber, Postmark, Value)>,
}

brief_debug!(SaveData);

fn is_named(saved: &SavedType, name: &str) -> bool {
    match saved.name.strip_suffix(name) {
        Some(rest) => rest.is_empty() || rest.ends_with("::"),
        None => name.contains('<') && NamedType::shorten(&saved.name) == name,
    }
}

fn take(values: &mut Vec<(TypeNumber, Value)>, numbers: &[TypeNumber]) -> Option<Value> {
    values.iter().position(|(of, _)| numbers.contains(of)).map(|position| values.remove(position).1)
}

impl SaveData {
    fn add_rows(&mut self, table: Table<Vec<Value>>, generations: &[u32]) {
        let mut columns: Vec<_> = table.columns.into_iter().map(|(of, values, _)| (of, values.into_iter())).collect();
        for index in table.entities {
            let entity = Entity { index, generation: generations.get(index as usize).copied().unwrap_or(0) };
            let components = columns.iter_mut().filter_map(|(of, values)| Some((*of, values.next()?))).collect();
            self.row_of.insert(entity, self.rows.len());
            self.rows.push(Row { entity, enabled: table.enabled, components });
        }
    }

    /// A name that one step gave and a later one removed every value of need not be in the game.
    fn forget_unused_names(&mut self) {
        let held = self.rows.iter().flat_map(|row| &row.components).chain(&self.resources).map(|&(of, _)| of);
        let used: rustc_hash::FxHashSet<_> = held.chain(self.events.iter().map(|&(of, ..)| of)).collect();
        let unused = (0..).zip(&mut self.types).filter(|(of, saved)| !used.contains(of) && !saved.name.contains("::"));
        unused.for_each(|(_, saved)| saved.name.clear());
    }

    fn numbers(&self, role: Role, name: &str) -> Vec<TypeNumber> {
        let named = |name: &str, built_in: bool| {
            let in_role = (0..).zip(&self.types).filter(|(_, saved)| saved.role == role);
            let found = in_role.filter(|(_, saved)| is_named(saved, name) && is_built_in(&saved.name) == built_in);
            Vec::from_iter(found.map(|(of, _)| of))
        };
        if let Some(short) = name.strip_prefix(BUILT_IN_PREFIX) {
            return named(short, true);
        }
        let games_own = named(name, false);
        let is_hidden = || self.known.find(role, name).is_ok_and(|of| !is_built_in(of.shape().full_name()));
        if !games_own.is_empty() || name.contains("::") || is_hidden() {
            return games_own;
        }
        named(name, true)
    }

    fn number_for_new(&mut self, role: Role, name: &str) -> TypeNumber {
        self.numbers(role, name).first().copied().unwrap_or_else(|| {
            self.types.push(SavedType { role, name: name.to_owned(), shape: 0, requires: Vec::new() });
            self.types.len() as TypeNumber - 1
        })
    }

    /// Every entity that has a component, in entity order, with its value.
    pub fn components(&mut self, name: &str) -> impl Iterator<Item = (Entity, &mut Value)> + use<'_> {
        let numbers = self.numbers(Role::Component, name);
        self.rows.iter_mut().filter_map(move |Row { entity, components, .. }| {
            components.iter_mut().find(|(of, _)| numbers.contains(of)).map(|(_, value)| (*entity, value))
        })
    }

    /// One entity's component.
    pub fn component(&mut self, entity: Entity, name: &str) -> Option<&mut Value> {
        let numbers = self.numbers(Role::Component, name);
        let components = &mut self.rows[*self.row_of.get(&entity)?].components;
        components.iter_mut().find(|(of, _)| numbers.contains(of)).map(|(_, value)| value)
    }

    /// Gives an entity a component, in place of any that it has. A dead entity is passed over.
    pub fn insert(&mut self, entity: Entity, name: &str, value: Value) {
        self.remove(entity, name);
        let number = self.number_for_new(Role::Component, name);
        self.row_of.get(&entity).into_iter().for_each(|&row| self.rows[row].components.push((number, value.clone())));
    }

    /// Takes a component from an entity.
    pub fn remove(&mut self, entity: Entity, name: &str) -> Option<Value> {
        let numbers = self.numbers(Role::Component, name);
        take(&mut self.rows[*self.row_of.get(&entity)?].components, &numbers)
    }

    /// A resource.
    pub fn resource(&mut self, name: &str) -> Option<&mut Value> {
        let numbers = self.numbers(Role::Resource, name);
        self.resources.iter_mut().find(|(of, _)| numbers.contains(of)).map(|(_, value)| value)
    }

    /// Adds a resource, or replaces it.
    pub fn insert_resource(&mut self, name: &str, value: Value) {
        self.remove_resource(name);
        let number = self.number_for_new(Role::Resource, name);
        self.resources.push((number, value));
    }

    /// Takes a resource out.
    pub fn remove_resource(&mut self, name: &str) -> Option<Value> {
        let numbers = self.numbers(Role::Resource, name);
        take(&mut self.resources, &numbers)
    }

    /// The events of a type that are waiting or delayed.
    pub fn events(&mut self, name: &str) -> impl Iterator<Item = &mut Value> + use<'_> {
        let numbers = self.numbers(Role::Event, name);
        self.events.iter_mut().filter(move |(of, ..)| numbers.contains(of)).map(|(.., value)| value)
    }

    /// Gives a component, resource or event type another name.
    pub fn rename(&mut self, old: &str, new: &str) {
        let mut numbers = [Role::Component, Role::Resource, Role::Event].map(|role| self.numbers(role, old)).concat();
        let is_games_own = |&of: &TypeNumber| !is_built_in(&self.types[of as usize].name);
        if numbers.iter().any(is_games_own) {
            numbers.retain(is_games_own);
        }
        numbers.into_iter().for_each(|of| self.types[of as usize].name = new.to_owned());
    }
}
