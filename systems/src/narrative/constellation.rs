//! Saving the story without the rest of the game.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::iter::once;
use std::mem::take;

use leveret_core::prelude::*;
use leveret_core::reflect::{Fields, Value};

use super::bow::BowKind;
use super::fletcher::{self, FletcherState, Usage};
use super::hand::{ArcherState, Progress};
use super::{Archer, ArrowAbandoned, FlagBundle, FlagValue, Goddess, Ties, Word};
use super::{announce, archer, codec, library, scope};

/// Names the part of the story that [`save_narrative`](super::WorldNarrative::save_narrative) keeps: flags, archers'
/// progress, and what fletchers and bows remember.
///
/// The save finds each entity by its path, so those with something to keep need names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Component)]
#[non_exhaustive]
pub struct Constellation {
    /// The entities to keep. With none, it is this one and all below it.
    pub members: Vec<Entity>,
    /// The flags to keep. With none, it is all of the members' flags.
    pub flags: Vec<Word>,
}

/// Why a narrative-only save could not be made or loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConstellationError {
    /// The bytes are not a whole narrative save.
    Damaged,
    /// A later version of Leveret wrote them.
    TooNew,
    /// The constellation is missing or cannot be saved as it is, for this reason.
    Unfit(String),
}

impl fmt::Display for ConstellationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Damaged => "this is not a narrative save, or it is damaged",
            Self::TooNew => "this narrative save was written by a newer version of the game",
            Self::Unfit(reason) => reason,
        })
    }
}

impl std::error::Error for ConstellationError {}

/// It is stored beside the memories of the bows, which are values of no one type.
#[derive(Default, Data)]
struct Story {
    members: BTreeMap<String, Member>,
    /// The flags that rules used. One that a bundle lacks was missing, where any other is newer than the save.
    registered: Vec<Word>,
}

#[derive(Data)]
struct Member {
    flags: Option<BTreeMap<Word, FlagValue>>,
    archer: Option<Progress>,
    /// Times count from the moment of saving.
    usage: Option<BTreeMap<Word, Usage>>,
}

/// The constellation, and those of its members that have something to keep, by their keys.
fn members(world: &World, root: Entity) -> Result<(Constellation, BTreeMap<String, Entity>), ConstellationError> {
    let unfit = |entity, cause| ConstellationError::Unfit(format!("`{}` {cause}", world.path(entity)));
    let constellation = world.get::<Constellation>(root).ok_or_else(|| unfit(root, "has no `Constellation`"))?;
    let mut entities = constellation.members.clone();
    if entities.is_empty() {
        entities.extend(once(root).chain(world.descendants(root)));
    }
    entities.retain(|&it| world.has::<FlagBundle>(it) || world.has::<Archer>(it) || world.has::<FletcherState>(it));

    let (mut by_key, root_path) = (BTreeMap::new(), world.path(root));
    for entity in entities {
        let mut steps = once(entity).chain(world.ancestors(entity)).take_while(|&step| step != root);
        if let Some(nameless) = steps.find(|&step| !world.has::<Name>(step)) {
            return Err(unfit(nameless, "needs a `Name`, for a narrative save to find it by"));
        }
        // Paths below the constellation start there, so that it may be renamed or moved.
        let path = world.path(entity);
        let below = path.strip_prefix(&root_path).filter(|rest| rest.is_empty() || rest.starts_with('/'));
        let key = below.map_or_else(|| path.clone(), |rest| format!(".{rest}"));
        if by_key.insert(key, entity).is_some_and(|other| other != entity) {
            return Err(unfit(entity, "is the path of two entities, which a narrative save could not tell apart"));
        }
    }
    Ok((constellation.clone(), by_key))
}

impl Constellation {
    /// Keeps these flags of these entities.
    pub fn new(members: impl IntoIterator<Item = Entity>, flags: impl IntoIterator<Item = Word>) -> Self {
        Self { members: Vec::from_iter(members), flags: Vec::from_iter(flags) }
    }

    fn keeps(&self, flag: &Word) -> bool {
        self.flags.is_empty() || self.flags.contains(flag)
    }
}

/// Every fletcher, disabled ones too, by id.
fn fletchers(world: &World) -> Vec<Entity> {
    let mut fletchers = Vec::from_iter(world.entities().filter(|&entity| world.has::<FletcherState>(entity)));
    fletchers.sort();
    fletchers
}

/// As if all that it has in queues had been returned.
fn progress(world: &mut World, entity: Entity, fletchers: &[Entity]) -> Option<Progress> {
    let mut progress = archer::with_hand(world, entity, |_, hand| Some(hand.progress()))?;
    let archer = world.get::<Archer>(entity)?;
    let queued = fletchers.iter().filter_map(|&it| world.get::<FletcherState>(it)).flat_map(|state| &state.queue);
    let own = queued.filter(|waiting| archer.discard && waiting.shot.archer == Some(entity));
    let returned = Vec::from_iter(own.map(|waiting| waiting.shot.arrow.clone()));
    match archer.ties {
        Ties::Stack => progress.held.extend(returned),
        _ => _ = progress.held.splice(..0, returned.into_iter().rev()),
    }
    Some(progress)
}

fn shifted(usage: &BTreeMap<Word, Usage>, seconds: f64) -> BTreeMap<Word, Usage> {
    usage.iter().map(|(id, &it)| (id.clone(), Usage { last_played: it.last_played + seconds, ..it })).collect()
}

pub(super) fn save(world: &mut World, root: Entity) -> Result<Vec<u8>, ConstellationError> {
    library::review(world);
    let ((constellation, members), fletchers) = (members(world, root)?, fletchers(world));
    let (mut story, mut bows, now) = (Story::default(), Fields::new(), world.time().elapsed().as_secs_f64());
    for (key, entity) in members {
        let flags = world.get::<FlagBundle>(entity).map(|bundle| {
            let kept = bundle.names().filter(|name| constellation.keeps(name));
            kept.filter_map(|name| Some((name.clone(), scope::in_bundle(world, entity, name)?.0.clone()))).collect()
        });
        let usage = world.get::<FletcherState>(entity).map(|state| shifted(&state.usage, -now));
        let memory = BowKind::on(world, entity).and_then(|bow| (bow.remember)(world, entity));
        bows.extend(memory.map(|memory| (key.clone(), memory)));
        story.members.insert(key, Member { flags, archer: progress(world, entity, &fletchers), usage });
    }
    let registered = world.resource::<Goddess>().into_iter().flat_map(Goddess::flags).map(|(name, _)| name);
    story.registered = registered.filter(|name| constellation.keeps(name)).cloned().collect();
    codec::encode(&Value::List(vec![Value::of(&story), Value::Struct(bows)])).ok_or_else(|| {
        ConstellationError::Unfit("a bow remembers an entity or a handle, or what is nested too deeply".into())
    })
}

pub(super) fn load(world: &mut World, root: Entity, bytes: &[u8]) -> Result<(), ConstellationError> {
    let saved = codec::decode(bytes)?;
    let story: Story = saved.get("0").and_then(|story| story.to().ok()).ok_or(ConstellationError::Damaged)?;
    let (constellation, entities) = members(world, root)?;

    library::review(world);
    let renames = world.resource::<Goddess>().map(Goddess::renames).unwrap_or_default();
    let registered = BTreeSet::from_iter(story.registered.iter().map(|name| renames.flag(name)));
    let found = Vec::from_iter(story.members.iter().filter_map(|(key, member)| Some((*entities.get(key)?, member))));
    silence(world, &found);

    let mut warnings = Vec::new();
    for (key, member) in story.members {
        let Some(&entity) = entities.get(&key) else {
            warnings.push(format!("`{key}`, which is not in the constellation"));
            continue;
        };
        if let Some(flags) = member.flags {
            let flags = flags.into_iter().fold(FlagBundle::default(), |all, (name, value)| all.with(name, value));
            load_flags(world, entity, &constellation, &renames.apply(&flags), &registered, &mut warnings);
        }
        if let Some(progress) = member.archer {
            load_archer(world, entity, progress, &mut warnings);
        }
        let now = world.time().elapsed().as_secs_f64();
        if let (Some(usage), Some(state)) = (member.usage, world.get_mut::<FletcherState>(entity)) {
            state.usage = shifted(&usage, now);
        }
        if let (Some(memory), Some(bow)) = (saved.get("1").and_then(|it| it.get(&key)), BowKind::on(world, entity))
            && let Err(error) = (bow.recall)(world, entity, memory)
        {
            warnings.push(format!("a memory that the bow on `{}` refuses: {error}", world.path(entity)));
        }
    }
    warnings.into_iter().for_each(|warning| world.report(format_args!("the narrative save has {warning}")));
    Ok(())
}

/// Stops the members' bows, and takes their archers' arrows out of every queue, since the save has those.
fn silence(world: &mut World, members: &[(Entity, &Member)]) {
    let archers = BTreeSet::from_iter(members.iter().filter(|(_, it)| it.archer.is_some()).map(|(entity, _)| *entity));
    for entity in fletchers(world) {
        let is_member = members.iter().any(|(member, saved)| *member == entity && saved.usage.is_some());
        let queue = world.get_mut::<FletcherState>(entity).map(|state| take(&mut state.queue)).unwrap_or_default();
        for waiting in queue {
            if waiting.shot.archer.is_some_and(|archer| archers.contains(&archer)) {
                announce(world, || ArrowAbandoned(waiting.shot));
            } else if is_member {
                fletcher::give_back(world, waiting.shot);
            } else if let Some(state) = world.get_mut::<FletcherState>(entity) {
                state.queue.push_back(waiting);
            }
        }
        if is_member {
            fletcher::abort(world, entity);
        }
    }
}

fn load_flags(
    world: &mut World,
    entity: Entity,
    constellation: &Constellation,
    saved: &FlagBundle,
    registered: &BTreeSet<Word>,
    warnings: &mut Vec<String>,
) {
    if let Some(bundle) = world.get_mut::<FlagBundle>(entity) {
        let was_missing = |name: &&Word| registered.contains(*name) && !saved.has(name) && constellation.keeps(name);
        let newer = Vec::from_iter(bundle.values().map(|(name, _)| name).filter(was_missing).cloned());
        newer.into_iter().for_each(|name| bundle.remove(name));
    }
    for (name, value) in saved.values().filter(|(name, _)| constellation.keeps(name)) {
        let goddess = world.resource::<Goddess>();
        let (ruled, present) = (goddess.and_then(|it| it.flag_type(name)), scope::in_bundle(world, entity, name));
        if let Some(now) = ruled.filter(|&now| now != value.flag_type()) {
            warnings.push(format!("the flag `{name}` as a {}, but it is a {now} now", value.flag_type()));
            continue;
        }
        if ruled.is_none() && present.is_none() && !goddess.is_some_and(|goddess| goddess.keep.contains(name)) {
            warnings.push(format!("the flag `{name}`, which neither its bundle nor any rule has now"));
        }
        scope::set_in_bundle(world, entity, name.clone(), value.clone());
    }
}

fn load_archer(world: &mut World, entity: Entity, progress: Progress, warnings: &mut Vec<String>) {
    let fletchers = BTreeSet::from_iter(progress.held.iter().map(|id| &id.fletcher));
    let absent = fletchers.into_iter().filter(|name| !library::read(world).has_loaded(name));
    warnings.extend(absent.map(|name| format!("arrows of the fletcher `{name}`, which is not loaded")));
    match world.get_mut::<ArcherState>(entity) {
        Some(state) => *state = progress.into(),
        None => warnings.push(format!("an archer on `{}`, which has none now", world.path(entity))),
    }
    // This reports the arrows that are gone.
    archer::with_hand(world, entity, |_, _| Some(()));
}
