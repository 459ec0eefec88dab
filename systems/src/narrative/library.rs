//! Every fletcher's arrows, ready to be delivered. It is worked out from the world, and is no game state.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use leveret_assets::{AssetRef, LoadError};
use leveret_core::prelude::*;
use leveret_core::reflect::nearest;
use leveret_sheets::{FlagTypes, fold};
use rustc_hash::FxHashMap;

use super::arrow::Place;
use super::bow::{BowKind, Payload};
use super::{Arrow, ArrowId, ArrowName, Fletcher, Goddess, Quiver, Word};

#[derive(Default, Resource)]
#[data(transient)]
pub(super) struct ArrowLibrary {
    pub bows: Vec<&'static BowKind>,
    /// Whether a fletcher may have changed.
    pub is_stale: bool,
    /// Counts the changes to its arrows.
    pub revision: u64,
    /// Those of the enabled fletchers, by entity id.
    imports: Vec<Import>,
    /// Of two fletchers with one name, only the first.
    by_name: FxHashMap<Word, usize>,
    arrows: FxHashMap<ArrowId, Arc<Imported>>,
    types: FlagTypes,
    /// Those between fletchers, so that each is reported once.
    conflicts: BTreeSet<String>,
}

/// What one version of a file gave one fletcher.
struct Import {
    fletcher: Entity,
    name: Word,
    quiver: Option<AssetRef<Quiver>>,
    bow: Option<&'static BowKind>,
    arrows: Vec<Arc<Imported>>,
}

/// An arrow with all that its delivery needs.
pub(super) struct Imported {
    pub id: ArrowId,
    pub fletcher: Entity,
    pub bow: Option<(&'static BowKind, Payload)>,
    quiver: AssetRef<Quiver>,
    position: usize,
}

impl Imported {
    #[inline]
    pub fn arrow(&self) -> &Arrow {
        &self.quiver.arrows()[self.position]
    }
}

const NO_MODULE: &str = "the game has no narrative: add the `Narrative` module";

pub(super) fn of(world: &mut World) -> &mut ArrowLibrary {
    world.resource_mut().expect(NO_MODULE)
}

pub(super) fn read(world: &World) -> &ArrowLibrary {
    world.resource().expect(NO_MODULE)
}

pub(super) fn mark_stale(hook: &mut Hook<'_>) {
    if let Some(library) = hook.resource_mut::<ArrowLibrary>() {
        library.is_stale = true;
    }
}

/// `entity` is the name of the fletcher's entity.
pub(super) fn name_of<'a>(fletcher: &'a Fletcher, entity: Option<&'a str>) -> &'a str {
    let stem = || Path::new(fletcher.source.path()?.split('#').next()?).file_stem()?.to_str();
    fletcher.name.as_ref().map(Word::as_str).or(entity).or_else(stem).unwrap_or("arrows")
}

fn name_in_world<'a>(world: &'a World, entity: Entity, fletcher: &'a Fletcher) -> &'a str {
    name_of(fletcher, world.get::<Name>(entity).map(Name::as_str))
}

impl Import {
    fn new(world: &World, entity: Entity, fletcher: &Fletcher, faults: &mut Vec<String>) -> Self {
        let (name, bow) = (Word::from(name_in_world(world, entity, fletcher)), BowKind::on(world, entity));
        let (quiver, mut arrows) = (fletcher.source.get(), Vec::new());
        if let Some(quiver) = &quiver {
            faults.extend(quiver.faults().iter().map(ToString::to_string).chain(quiver.warnings().iter().cloned()));
            for (position, arrow) in quiver.arrows().iter().enumerate() {
                match bow.map(|bow| Ok((bow, parse(bow, arrow)?))).transpose() {
                    Ok(bow) => {
                        let id = ArrowId { fletcher: name.clone(), id: arrow.id.clone() };
                        arrows.push(Arc::new(Imported { id, fletcher: entity, bow, quiver: quiver.clone(), position }));
                    }
                    Err::<_, LoadError>(fault) => faults.push(fault.to_string()),
                }
            }
        }
        Self { fletcher: entity, name, quiver, bow, arrows }
    }

    fn is_current(&self, world: &World, fletcher: &Fletcher) -> bool {
        self.name.as_str() == name_in_world(world, self.fletcher, fletcher)
            && self.quiver.as_ref().map(AssetRef::id) == fletcher.source.get().as_ref().map(AssetRef::id)
            && self.bow.map(|bow| bow.component) == BowKind::on(world, self.fletcher).map(|bow| bow.component)
    }
}

pub(super) fn parse(bow: &BowKind, arrow: &Arrow) -> Result<Payload, LoadError> {
    (bow.parse)(arrow).map_err(|cause| arrow.place.fault(Place::PAYLOAD, format_args!("`{}`: {cause}", arrow.id)))
}

/// Takes an arrow's flags into the types of the whole game, unless they disagree.
pub(super) fn admit(types: &mut FlagTypes, arrow: &Arrow) -> Result<(), LoadError> {
    types.admit(&mut arrow.rule.clone()).map_err(|cause| arrow.place.fault(Place::RULE, cause))
}

/// Imports again if a fletcher has come or gone, and returns the revision.
#[inline]
pub(super) fn refresh(world: &mut World) -> u64 {
    if read(world).is_stale {
        review(world);
    }
    read(world).revision
}

/// Imports whatever has changed, edited files included.
pub(super) fn review(world: &mut World) {
    of(world).is_stale = false;
    let library = read(world);
    let is_current = |(entity, fletcher)| library.import_of(entity).is_some_and(|it| it.is_current(world, fletcher));
    let current = world.query::<&Fletcher>().try_fold(0, |count, found| is_current(found).then_some(count + 1));
    let fresh = if current == Some(library.imports.len()) { Vec::new() } else { import(world) };

    // The game may have put another goddess in her place.
    let revision = read(world).revision;
    if world.resource::<Goddess>().is_some_and(|goddess| goddess.revision() != revision) {
        let types = read(world).types.clone();
        world.resource_mut::<Goddess>().into_iter().for_each(|goddess| goddess.register(&types, revision));
    }
    fresh.into_iter().for_each(|(fletcher, bow)| (bow.imported)(world, fletcher));
}

/// Returns the bows that have new arrows.
fn import(world: &mut World) -> Vec<(Entity, &'static BowKind)> {
    let mut earlier = FxHashMap::from_iter(of(world).imports.drain(..).map(|import| (import.fletcher, import)));
    let mut fletchers = Vec::from_iter(world.query::<&Fletcher>());
    fletchers.sort_by_key(|(entity, _)| *entity);
    let (mut imports, mut fresh, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    for (entity, fletcher) in fletchers {
        let kept = earlier.remove(&entity).filter(|import| import.is_current(world, fletcher));
        imports.push(kept.unwrap_or_else(|| {
            let import = Import::new(world, entity, fletcher, &mut faults);
            fresh.extend(import.bow.filter(|_| import.quiver.is_some()).map(|bow| (entity, bow)));
            import
        }));
    }

    let (mut by_name, mut arrows) = (FxHashMap::default(), FxHashMap::default());
    let (mut types, mut conflicts) = (FlagTypes::default(), BTreeSet::new());
    for (position, import) in imports.iter().enumerate() {
        let first = *by_name.entry(import.name.clone()).or_insert(position);
        if first != position {
            let (path, first, name) = (world.path(import.fletcher), world.path(imports[first].fletcher), &import.name);
            conflicts.insert(format!("`{path}`: the fletcher on `{first}` is called `{name}` too: give it a `name`"));
            continue;
        }
        for imported in &import.arrows {
            match admit(&mut types, imported.arrow()) {
                Ok(()) => _ = arrows.insert(imported.id.clone(), Arc::clone(imported)),
                Err(fault) => _ = conflicts.insert(fault.to_string()),
            }
        }
    }

    let library = of(world);
    faults.extend(conflicts.difference(&library.conflicts).cloned());
    (library.imports, library.by_name, library.arrows) = (imports, by_name, arrows);
    (library.types, library.conflicts) = (types, conflicts);
    library.revision += 1;
    faults.into_iter().for_each(|fault| world.report(fault));
    fresh
}

/// Why a name stands for no arrow.
pub(super) enum Unfound {
    /// Its fletcher is not there, or has no file yet. It may come.
    NoFletcher(String),
    NoArrow(String),
}

impl Unfound {
    pub fn cause(&self) -> &str {
        let (Self::NoFletcher(cause) | Self::NoArrow(cause)) = self;
        cause
    }
}

pub(super) fn no_such_arrow<'a>(name: &ArrowName, among: impl IntoIterator<Item = &'a Arrow>) -> String {
    let hint = nearest(name.id.as_str(), among.into_iter().map(|arrow| arrow.id.as_str()));
    format!("there is no arrow `{name}`{}", hint.map(|id| format!(". Did you mean `{id}`?")).unwrap_or_default())
}

impl ArrowLibrary {
    fn import_of(&self, fletcher: Entity) -> Option<&Import> {
        Some(&self.imports[self.imports.binary_search_by_key(&fletcher, |import| import.fletcher).ok()?])
    }

    pub fn get(&self, id: &ArrowId) -> Option<&Arc<Imported>> {
        self.arrows.get(id)
    }

    /// Whether the fletcher of this name has its file.
    pub fn has_loaded(&self, fletcher: &Word) -> bool {
        self.by_name.get(fletcher).is_some_and(|&position| self.imports[position].quiver.is_some())
    }

    fn import_for(&self, world: &World, from: Entity, name: &ArrowName) -> Result<&Import, Unfound> {
        let absent = |cause: &str| Unfound::NoFletcher(format!("the arrow `{name}` {cause}"));
        let import = match &name.fletcher {
            Some(fletcher) => self.by_name.get(fletcher).map(|&position| &self.imports[position]),
            None => world.provider::<Fletcher, FromSelfOrParents>(from).and_then(|entity| self.import_of(entity)),
        };
        let import = import.ok_or_else(|| absent("has no fletcher"))?;
        if import.quiver.is_some() { Ok(import) } else { Err(absent("is in a file that has not loaded")) }
    }

    /// The arrow that a name means to the entity `from`.
    pub fn find(&self, world: &World, from: Entity, name: &ArrowName) -> Result<&Arc<Imported>, Unfound> {
        let import = self.import_for(world, from, name)?;
        let found = self.get(&ArrowId { fletcher: import.name.clone(), id: name.id.clone() });
        found.ok_or_else(|| Unfound::NoArrow(no_such_arrow(name, import.arrows.iter().map(|it| it.arrow()))))
    }

    /// The arrows that names mean to the entity `from`, in order, and why any mean none.
    pub fn expand(&self, world: &World, from: Entity, names: &[ArrowName]) -> (Vec<ArrowId>, Vec<Unfound>) {
        let (mut ids, mut unfound) = (Vec::new(), Vec::new());
        for name in names {
            let outcome = match name.prefix() {
                None => self.find(world, from, name).map(|imported| ids.push(imported.id.clone())),
                Some(prefix) => self.import_for(world, from, name).and_then(|import| {
                    let fits = |id: &&ArrowId| prefix.is_empty() || fold(id.id.as_str()).starts_with(&prefix);
                    let (before, all) = (ids.len(), import.arrows.iter().map(|imported| &imported.id));
                    ids.extend(all.filter(fits).filter(|id| self.get(id).is_some()).cloned());
                    match ids.len() > before || prefix.is_empty() {
                        true => Ok(()),
                        false => Err(Unfound::NoArrow(no_such_arrow(name, []))),
                    }
                }),
            };
            unfound.extend(outcome.err());
        }
        (ids, unfound)
    }
}

#[system(stage = First)]
pub(super) mod notice_fletchers {
    use super::*;

    struct Inputs {
        _fletcher: Required<Fletcher>,
    }

    /// It may have been enabled again.
    fn on_match(cx: &mut Context) {
        cx.defer(|world| of(world).is_stale = true);
    }
}
