//! Narrative's part in `--check`: what shows only when all sheets and scenes are seen together.

mod graphs;
mod source;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use leveret_assets::{AssetRef, Checking, GameCheck, Prefab, WorldAssets};
use leveret_core::prelude::*;
use leveret_core::reflect::{StateType, Value};
use leveret_sheets::{FlagType, FlagTypes, Rule, Sheet, fold};

use self::source::{Source, Told};
use super::arrow::Place;
use super::library;
use super::{
    Archer, ArrowName, Attempt, DropArrows, DumpArrows, FireArrow, FlagBundle, FlagFeeds, FlagValue, Fletcher, Goddess,
    Quiver, SetFlag, Word,
};
use crate::microscenes::Microscene;

#[derive(Default)]
pub(super) struct StoryCheck {
    quivers: Vec<AssetRef<Quiver>>,
    /// Prefabs may give one name to several, which are never loaded together.
    fletchers: BTreeMap<Word, Vec<AssetRef<Quiver>>>,
    /// The flags that something sets.
    set: BTreeSet<Word>,
    /// The flags that bundles start with.
    values: Vec<(Word, FlagValue, Source)>,
    /// Those that microscenes set, or give to an attempt.
    scripted: Vec<(Word, FlagValue, Source)>,
    /// The rules that microscenes wait for.
    awaited: Vec<(Rule, Source)>,
    /// The flags that a feed or a script could give any symbol.
    open: BTreeSet<Word>,
    /// The goddess's `keep`.
    kept: BTreeSet<Word>,
    /// The names of arrows, each with its fletcher, and where it is written.
    uses: Vec<(Word, ArrowName, Source)>,
    told: Told,
}

/// What the check needs of an entity, wherever it is.
struct Subject<'a> {
    source: &'a dyn Fn() -> Source,
    component: &'a dyn Fn(StateType) -> Option<Value>,
    /// The name of the nearest fletcher at or above it.
    fletcher: &'a dyn Fn() -> Option<Word>,
}

impl Subject<'_> {
    fn get<T: Component>(&self) -> Option<T> {
        (self.component)(StateType::of_component::<T>())?.to().ok()
    }
}

impl GameCheck for StoryCheck {
    fn prefab(&mut self, prefab: &Prefab, cx: &mut Checking<'_>) {
        self.kept.extend(prefab.resource::<Goddess>().into_iter().flat_map(|goddess| goddess.keep));
        for entity in prefab.entities() {
            let fletcher = || {
                let mut upwards = std::iter::successors(Some(entity), |entity| entity.parent());
                upwards.find_map(|it| Some(library::name_of(&it.get::<Fletcher>()?, Some(it.name())).into()))
            };
            let source = || Source { file: Some(prefab.path().into()), entity: entity.path() };
            let subject = Subject { source: &source, component: &|of| entity.value(of).cloned(), fletcher: &fletcher };
            self.entity(&subject, cx);
            entity.events().for_each(|(of, event)| _ = self.event(&subject, of, event));
        }
    }

    fn finish(&mut self, cx: &mut Checking<'_>) {
        let world = cx.world();
        self.kept.extend(world.resource::<Goddess>().into_iter().flat_map(|goddess| goddess.keep.clone()));
        for entity in world.entities() {
            let fletcher = || {
                let entity = world.provider::<Fletcher, FromSelfOrParents>(entity)?;
                Some(library::name_of(world.get(entity)?, world.get::<Name>(entity).map(Name::as_str)).into())
            };
            let source = || Source { file: None, entity: world.path(entity) };
            self.entity(
                &Subject { source: &source, component: &|of| world.value(entity, of), fletcher: &fletcher },
                cx,
            );
        }
        let files = cx.files();
        for file in files.iter().filter(|file| holds_arrows(world, file, files)) {
            cx.load::<Quiver>(file).into_iter().for_each(|quiver| self.add_quiver(quiver));
        }
        self.set.extend(self.open.iter().cloned());
        self.check_rules(cx);
        self.check_names(cx);
        self.told.report(cx);
    }
}

/// Whether a file that no fletcher may have named is narrative's. Other tables and JSON are not.
fn holds_arrows(world: &World, file: &str, files: &[String]) -> bool {
    const LARGEST_SHEET: u64 = 32 << 20;
    let (on_disk, file) = (world.assets().folder().join(&file[1..]), file.to_lowercase());
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| file.ends_with(&format!(".{ending}")));
    let is_titled = || {
        let is_small = fs::metadata(&on_disk).is_ok_and(|it| it.is_file() && it.len() <= LARGEST_SHEET);
        is_small && fs::read(&on_disk).is_ok_and(|bytes| Sheet::read(&bytes, &mut FlagTypes::default()).is_titled)
    };
    // A script below a project may need the project's other files.
    let is_script = |endings: &[&str], project: &str| {
        let projects = files.iter().map(|other| other.to_lowercase()).filter(|other| other.ends_with(project));
        let mut folders = projects.filter_map(|project| Some(project[..=project.rfind('/')?].to_owned()));
        file.ends_with(project) || ends_with(endings) && !folders.any(|folder| file.starts_with(&folder))
    };
    cfg!(feature = "ink") && is_script(&["ink", "ink.json"], ".inkproject")
        || cfg!(feature = "yarn") && is_script(&["yarn"], ".yarnproject")
        || ends_with(Sheet::EXTENSIONS) && is_titled()
}

impl StoryCheck {
    fn add_quiver(&mut self, quiver: AssetRef<Quiver>) {
        if self.quivers.iter().all(|known| known.id() != quiver.id()) {
            self.open.extend(quiver.writes.iter().cloned());
            self.quivers.push(quiver);
        }
    }

    fn entity(&mut self, subject: &Subject<'_>, cx: &mut Checking<'_>) {
        if let Some(bundle) = subject.get::<FlagBundle>() {
            let place = (subject.source)();
            self.set.extend(bundle.names().cloned());
            self.values.extend(bundle.values().map(|(name, value)| (name.clone(), value.clone(), place.clone())));
        }
        self.open.extend(subject.get::<FlagFeeds>().unwrap_or_default().0.into_keys());
        subject.get::<Microscene>().into_iter().for_each(|graph| self.graph(subject, &graph));
        #[cfg(feature = "ai")]
        if let Some(tree) = subject.get::<crate::behaviour::BehaviourTree>() {
            self.nodes(subject, tree.every_branch().into_iter().filter_map(|(_, branch)| branch.node.as_ref()));
        }
        if let Some(archer) = subject.get::<Archer>() {
            // Attempts and follow-ups give these.
            self.set.extend(archer.partitions);
            self.use_names(subject, archer.arrows.0);
        }
        let quiver = subject.get::<Fletcher>().and_then(|fletcher| fletcher.source.get());
        let Some((quiver, name)) = quiver.and_then(|quiver| Some((quiver, (subject.fletcher)()?))) else { return };
        match library::read(cx.world()).bows.iter().find(|bow| (subject.component)(bow.component).is_some()) {
            Some(bow) => {
                quiver.arrows().iter().filter_map(|it| library::parse(bow, it).err()).for_each(|it| cx.error(it))
            }
            None => self.told.warn(
                cx,
                &(subject.source)(),
                &Word::new("Fletcher"),
                format!("the fletcher `{name}` has no bow"),
            ),
        }
        self.fletchers.entry(name).or_default().push(quiver.clone());
        self.add_quiver(quiver);
    }

    fn event(&mut self, subject: &Subject<'_>, of: StateType, event: &Value) -> Option<()> {
        if of == StateType::of_event::<SetFlag>() {
            self.set.insert(event.to::<SetFlag>().ok()?.name);
        } else if of == StateType::of_event::<Attempt>() {
            self.set.extend(event.to::<Attempt>().ok()?.flags.names().cloned());
        } else if of == StateType::of_event::<FireArrow>() {
            let FireArrow { arrow, attempt } = event.to().ok()?;
            self.set.extend(attempt.flags.names().cloned());
            self.use_names(subject, [arrow]);
        } else if of == StateType::of_event::<DumpArrows>() {
            self.use_names(subject, event.to::<DumpArrows>().ok()?.0.0);
        } else if of == StateType::of_event::<DropArrows>() {
            self.use_names(subject, event.to::<DropArrows>().ok()?.0.0);
        }
        Some(())
    }

    /// A bare name with no fletcher above it is let be, since its prefab may be placed below one.
    fn use_names(&mut self, subject: &Subject<'_>, names: impl IntoIterator<Item = ArrowName>) {
        let (nearest, source) = ((subject.fletcher)(), (subject.source)());
        let placed = |name: ArrowName| Some((name.fletcher.clone().or_else(|| nearest.clone())?, name, source.clone()));
        self.uses.extend(names.into_iter().filter_map(placed));
    }

    fn is_set(&self, flag: &Word) -> bool {
        self.set.contains(flag) || self.kept.contains(flag)
    }

    fn check_rules(&mut self, cx: &mut Checking<'_>) {
        let (mut types, mut unset) = (FlagTypes::default(), BTreeSet::new());
        for quiver in &self.quivers {
            quiver.faults.iter().for_each(|faults| cx.error(faults.clone()));
            quiver.warnings().iter().for_each(|warning| cx.warn(warning));
            for arrow in quiver.arrows() {
                library::admit(&mut types, arrow).unwrap_or_else(|fault| cx.error(fault));
                let fault = |cause: String| arrow.place.fault(Place::RULE, cause);
                arrow.rule.never_passes().into_iter().for_each(|cause| cx.error(fault(cause)));
                for (flag, _) in arrow.demands.iter().filter(|(flag, _)| !self.is_set(flag)) {
                    if unset.insert(flag.clone()) && !cx.missed_a_prefab() {
                        cx.warn(fault(never_set(flag)));
                    }
                }
            }
        }
        self.check_graphs(&mut types, cx);
        for (name, value, source) in self.values.iter().chain(&self.scripted) {
            let given = value.flag_type();
            if let Some(ruled) = types.get(&name.to_name()).filter(|&ruled| ruled != given) {
                let cause = format!("`{name}` is a {given} here, so rules that take it for a {ruled} fail");
                self.told.warn(cx, source, name, cause);
            }
        }
        // A slip is as likely where a flag is set as where it is asked about. Any type will do to compare names.
        self.set.iter().for_each(|name| _ = types.declare(&name.to_name(), FlagType::Bool));
        types.near_duplicates().into_iter().for_each(|warning| cx.warn(warning));
    }

    fn check_names(&mut self, cx: &mut Checking<'_>) {
        let ids = |quivers: &[AssetRef<Quiver>]| -> BTreeSet<String> {
            quivers.iter().flat_map(|quiver| quiver.arrows()).map(|arrow| fold(arrow.id.as_str())).collect()
        };
        let ids = BTreeMap::from_iter(self.fletchers.iter().map(|(name, quivers)| (name, ids(quivers))));
        for (fletcher, name, source) in &self.uses {
            let Some(ids) = ids.get(fletcher) else {
                self.told.warn(cx, source, fletcher, format!("no fletcher is called `{fletcher}`"));
                continue;
            };
            let exists = match name.prefix() {
                Some(prefix) => prefix.is_empty() || ids.iter().any(|id| id.starts_with(&prefix)),
                None => ids.contains(&fold(name.id.as_str())),
            };
            if !exists {
                let among = self.fletchers[fletcher].iter().flat_map(|quiver| quiver.arrows());
                self.told.fault(cx, source, &name.id, library::no_such_arrow(name, among));
            }
        }
    }
}

fn never_set(flag: &Word) -> String {
    format!("nothing sets the flag `{flag}`. If code does, add it to the goddess's `keep`")
}
