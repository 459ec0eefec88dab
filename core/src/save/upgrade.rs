//! Bringing a save to the types of this build.

use rustc_hash::{FxHashMap, FxHashSet};

use super::envelope::{Save, SavedType};
use super::image::{Image, Runs, Table, TypeNumber, no_such_type};
use super::{Migrations, SaveError, SaveErrorKind, Snapshot};
use crate::World;
use crate::component::NamedType;
use crate::reflect::{BUILT_IN_PREFIX, DataError, Encoder, Packed, Role, Schema, Shared, StateType, Value, Writer};
use crate::storage::ComponentType;

/// Bounds the time spent matching names.
const MOST_TYPES: usize = 1 << 16;

/// Returns what was dropped too, in words.
pub(super) fn upgrade(save: Save, migrations: &Migrations, world: &mut World) -> Result<(Snapshot, Losses), SaveError> {
    let Save { version, mut types, schema, shared, image } = save;
    if version > migrations.version() {
        let known = migrations.version();
        let cause = format!("it has version {version} of the game's saves, and this game has {known}. Update the game");
        return Err(SaveError::new(SaveErrorKind::TooNew, cause));
    }
    if types.len() > MOST_TYPES {
        return Err(SaveError::damaged(format_args!("it has more than {MOST_TYPES} types")));
    }
    let (mut upgrade, image) = if version == migrations.version() {
        let mut upgrade = Upgrade::new(&types, world)?;
        let fits: Vec<_> = (types.iter().zip(&upgrade.numbers))
            .map(|(saved, now)| now.is_some_and(|now| schema.matches(saved.shape, upgrade.live[now as usize].shape())))
            .collect();
        let image = image.convert(|number, count, packed| match upgrade.successor(&types, number, count)? {
            Some(now) if !fits[number as usize] => {
                let values = decode(&schema, &types[number as usize], count, &packed);
                upgrade.encode(now, values, world).map(Some)
            }
            now => Ok(now.map(|now| (now, packed))),
        })?;
        (upgrade, image)
    } else {
        let image = image.convert(|number, count, packed| {
            let saved = types.get(number as usize).ok_or_else(no_such_type)?;
            Ok(Some((number, decode(&schema, saved, count, &packed).collect::<Result<_, _>>()?)))
        })?;
        let image = migrations.apply(version, &mut types, world.types(), image)?;
        let mut upgrade = Upgrade::new(&types, world)?;
        let image = image.convert(|number, count, values: Vec<Value>| {
            let now = upgrade.successor(&types, number, count)?;
            now.map(|now| upgrade.encode(now, values.into_iter().map(Ok), world)).transpose()
        })?;
        (upgrade, image)
    };
    let Image { mut frame, mut tables, resources, events } = image;
    let renumber = |(of, index, standing)| Some(((*upgrade.numbers.get(of as usize)?)?, index, standing));
    frame.natives = frame.natives.into_iter().filter_map(renumber).collect();
    // Two types may have become one, which is no fault where no entity has both.
    for table in tables.iter_mut().filter(|table| table.entities.is_empty()) {
        let mut seen = FxHashSet::default();
        table.columns.retain(|&(of, ..)| seen.insert(of));
    }
    tables.iter_mut().try_for_each(|table| upgrade.add_new_requirements(table, world))?;
    let snapshot =
        Snapshot { types: upgrade.live, image: Image { frame, tables, resources, events }, is_from_file: true };
    Ok((snapshot, Losses { known: upgrade.losses, shared }))
}

/// What a save held that the game no longer has.
#[derive(Default)]
pub(super) struct Losses {
    known: std::collections::BTreeSet<String>,
    /// These lose their fields only when they are made.
    shared: Vec<Shared>,
}

impl Losses {
    pub fn report(mut self, world: &mut World) {
        self.known.extend(self.shared.iter().flat_map(Shared::dropped_fields).map(lost_field));
        self.known.into_iter().for_each(|loss| world.report(loss));
    }
}

fn lost_field(field: &String) -> String {
    format!("the save's field `{field}` is not in the game, so it was dropped")
}

fn decode<'a>(
    schema: &'a Schema,
    saved: &'a SavedType,
    count: usize,
    packed: &'a Packed,
) -> impl Iterator<Item = Result<Value, SaveError>> {
    let mut decoder = schema.decoder(packed);
    (0..count).map(move |_| decoder.decode(saved.shape).map_err(|error| SaveError::damaged(error.within(&saved.name))))
}

struct Upgrade {
    live: Vec<StateType>,
    /// For each saved type, its position among the live ones, unless it is gone.
    numbers: Vec<Option<TypeNumber>>,
    /// Why a saved type has no one successor, which matters only if the save has a value of it.
    doubts: FxHashMap<TypeNumber, SaveError>,
    /// Pairs of a component and one that it required when it was saved.
    required_then: FxHashSet<(StateType, StateType)>,
    losses: std::collections::BTreeSet<String>,
}

impl Upgrade {
    fn new(saved: &[SavedType], world: &World) -> Result<Self, SaveError> {
        let (known, names) = (world.types(), saved.iter().map(|saved| saved.name.as_str()).collect::<FxHashSet<_>>());
        let successor = |role, name: &str| match name.strip_prefix(BUILT_IN_PREFIX).unwrap_or(name).contains("::") {
            true => known.successor(role, name, |name| names.contains(name)).map_err(SaveError::unfit),
            // A migration gave this name, which a later rename may have outdated.
            false => match (known.find(role, name), known.successor(role, name, |_| true)) {
                (Ok(found), _) | (_, Ok(Some(found))) => Ok(Some(found)),
                (Err(error), _) => Err(SaveError::unfit(format_args!("a migration names a type wrongly: {error}"))),
            },
        };
        let mut upgrade = Self {
            live: Vec::new(),
            numbers: Vec::new(),
            doubts: Default::default(),
            required_then: Default::default(),
            losses: Default::default(),
        };
        for SavedType { role, name, requires, .. } in saved {
            let now = if name.is_empty() { Ok(None) } else { successor(*role, name) };
            let now = now.unwrap_or_else(|doubt| {
                upgrade.doubts.insert(upgrade.numbers.len() as TypeNumber, doubt);
                None
            });
            let number = now.map(|now| upgrade.number(now));
            upgrade.numbers.push(number);
            for required in requires.iter().take(MOST_TYPES / saved.len()) {
                upgrade.required_then.extend(now.zip(successor(Role::Component, required).ok().flatten()));
            }
        }
        Ok(upgrade)
    }

    fn number(&mut self, of: StateType) -> TypeNumber {
        self.live.iter().position(|&other| other == of).unwrap_or_else(|| {
            self.live.push(of);
            self.live.len() - 1
        }) as TypeNumber
    }

    fn successor(
        &mut self,
        saved: &[SavedType],
        number: TypeNumber,
        count: usize,
    ) -> Result<Option<TypeNumber>, SaveError> {
        let now = *self.numbers.get(number as usize).ok_or_else(no_such_type)?;
        if now.is_none() && count > 0 {
            self.doubts.remove(&number).map_or(Ok(()), Err)?;
            let SavedType { role, name, .. } = &saved[number as usize];
            let hint = match name.contains('<') {
                true => "If the game still has this generic type, `World::register` it".to_owned(),
                false => format!("If it was renamed, mark it `#[data(was = \"{}\")]`", NamedType::shorten(name)),
            };
            self.losses.insert(format!("the save's {role} `{name}` is not in the game, so it was dropped. {hint}"));
        }
        Ok(now)
    }

    fn encode(
        &mut self,
        number: TypeNumber,
        values: impl Iterator<Item = Result<Value, SaveError>>,
        world: &World,
    ) -> Result<(TypeNumber, Packed), SaveError> {
        let (of, mut encoder, mut out) = (self.live[number as usize], Encoder::lenient(world), Writer::default());
        let unfit = |error: DataError| {
            SaveError::unfit(format_args!("{}. The type has changed, and the game needs a migration", error.within(of)))
        };
        for value in values {
            encoder.append(of.shape(), Some(&value?), &mut out).map_err(unfit)?;
        }
        self.losses.extend(encoder.dropped.iter().map(lost_field));
        Ok((number, out.finish().map_err(unfit)?))
    }

    /// An entity that lacks what was required already had it removed on purpose.
    fn add_new_requirements(&mut self, table: &mut Table<Packed>, world: &mut World) -> Result<(), SaveError> {
        let mut next = 0;
        while let Some(&(number, ..)) = table.columns.get(next) {
            let of = self.live[number as usize];
            if of.role() != Role::Component || next > MOST_TYPES {
                return Err(no_such_type());
            }
            world.storage.register(ComponentType::new(of));
            for required in world.storage.required_by(of).collect::<Vec<_>>() {
                let is_there = table.columns.iter().any(|&(other, ..)| self.live[other as usize] == required);
                if !is_there && !self.required_then.contains(&(of, required)) {
                    let defaults = std::iter::repeat_n(required.shape().default_value(), table.entities.len());
                    let number = self.number(required);
                    let (_, values) =
                        self.encode(number, defaults.map(|value| Ok(value.unwrap_or_default())), world)?;
                    table.columns.push((number, values, Runs::new()));
                }
            }
            next += 1;
        }
        Ok(())
    }
}
