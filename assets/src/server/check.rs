//! Loading every file, to find the broken ones.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::fmt::Display;

use leveret_core::World;

use super::publish::Report;
use super::table::Kind;
use super::{folder, path};
use crate::{Asset, AssetRef, Assets, LoadError, Prefab, WorldAssets};

/// So many files are in memory at a time, with all that they use.
const BATCH: usize = 64;

/// What [`check_assets`](crate::WorldAssets::check_assets) found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checked {
    /// How many files in the asset folder were checked.
    pub files: usize,
    /// Every fault, once each.
    pub outcome: Result<(), LoadError>,
    /// What loaders and modules warned of, and the parameters that do not fit their shaders, once each.
    pub warnings: Vec<String>,
}

/// A module's part in `--check`, for what no loader can tell from one file.
///
/// Add it with [`add_check`](crate::Assets::add_check).
pub trait GameCheck: 'static {
    /// Looks at a sound prefab or model from the asset folder, while all that it names is loaded.
    fn prefab(&mut self, _prefab: &Prefab, _cx: &mut Checking<'_>) {}

    /// Called once, after the last prefab.
    fn finish(&mut self, _cx: &mut Checking<'_>) {}
}

pub(super) type NewCheck = fn() -> Box<dyn GameCheck>;

/// What a [`GameCheck`] can see, and where it puts what it finds.
pub struct Checking<'a> {
    world: &'a World,
    files: &'a [String],
    checked: BTreeSet<&'a str>,
    missed_a_prefab: bool,
    report: Report,
}

leveret_core::brief_debug!(Checking<'_> { files });

impl<'a> Checking<'a> {
    /// The world as the game's set-up left it.
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// Every file in the asset folder but the hidden ones, of a known kind or not: `/levels/cave.yaml`.
    pub fn files(&self) -> &'a [String] {
        self.files
    }

    /// Whether a prefab was too broken to be shown. What seems to be given nowhere may then be in that.
    pub fn missed_a_prefab(&self) -> bool {
        self.missed_a_prefab
    }

    /// Waits for a file. If it cannot be loaded, its faults are reported.
    pub fn load<T: Asset>(&mut self, file: &str) -> Option<AssetRef<T>> {
        let (assets, file) = (self.world.assets(), path::resolve("/", file));
        let (id, handle) = assets.request::<T>(&file);
        self.report.warnings.append(&mut assets.finish(&[id]).warnings);
        self.report.errors.extend(handle.error());
        self.checked.extend(self.files.iter().map(String::as_str).find(|known| *known == file));
        handle.get()
    }

    /// Reports faults, which fail the check.
    pub fn error(&mut self, error: LoadError) {
        self.report.errors.push(error);
    }

    /// Reports what may be meant as it is.
    pub fn warn(&mut self, warning: impl Display) {
        self.report.warnings.push(warning.to_string());
    }
}

pub(super) fn run(world: &World) -> Checked {
    let assets = world.assets();
    let (kinds, checks) = {
        let state = assets.state();
        (state.kinds.clone(), state.checks.clone())
    };
    let mut checks = Vec::from_iter(checks.iter().map(|new| new()));
    let all_files = Vec::from_iter(folder::files(assets.folder()));
    let files = all_files.iter().map(|file| (kinds_of(file, &kinds), file.as_str()));
    let mut files: Vec<_> = files.filter(|(kinds, _)| !kinds.is_empty()).collect();
    let checked = files.iter().map(|(_, file)| *file).collect();

    let server = &assets.0.server;
    let asked = Vec::from_iter(server.lock().unpublished.iter().copied());
    let mut cx = Checking { world, files: &all_files, checked, missed_a_prefab: false, report: assets.finish(&asked) };
    files.retain(|(_, file)| {
        let Some(cause) = path::why_unnameable(assets.folder(), file) else { return true };
        cx.error(LoadError::new(file, format_args!("no path can name it, since {cause}; rename it")));
        false
    });
    #[cfg(feature = "wgsl")]
    let mut misfits = Vec::new();
    for batch in files.chunks(BATCH) {
        let mut table = server.lock();
        let loads = batch.iter().flat_map(|(kinds, file)| kinds.iter().map(move |&kind| (file, kind)));
        let ids: Vec<_> = loads.map(|(file, kind)| table.request(file, kind)).collect();
        server.wake(&mut table);
        drop(table);
        cx.report.warnings.append(&mut assets.finish(&ids).warnings);
        for (_, file) in batch.iter().filter(|(kinds, _)| kinds.iter().any(|kind| kind.id == TypeId::of::<Prefab>())) {
            let Some(prefab) = assets.load::<Prefab>(file).get() else {
                cx.missed_a_prefab = true;
                continue;
            };
            #[cfg(feature = "wgsl")]
            prefab.find_misfits(&mut misfits);
            cx.report.errors.extend(prefab.doubts.iter().cloned());
            checks.iter_mut().for_each(|check| check.prefab(&prefab, &mut cx));
        }
        let table = server.lock();
        cx.report.errors.extend(ids.iter().filter_map(|&id| table[id].cell.error()));
        assets.0.free_unused(table);
    }
    checks.iter_mut().for_each(|check| check.finish(&mut cx));
    let (count, mut report) = (cx.checked.len(), cx.report);
    #[cfg(feature = "wgsl")]
    {
        let is_new = |cause: &String| misfits.iter().all(|misfit| misfit.cause != *cause);
        report.warnings.extend(crate::shader::wgsl::faults_in_world(world).into_iter().filter(is_new));
        report.warnings.extend(misfits.iter().map(|misfit| format!("{}: {}", misfit.place, misfit.cause)));
    }
    report.warnings.sort();
    report.warnings.dedup();
    Checked { files: count, outcome: LoadError::gather(report.errors), warnings: report.warnings }
}

/// The longest extension wins, so a kind for `graph.yaml` takes those files from the kind for `yaml`.
fn kinds_of(file: &str, kinds: &[Kind]) -> Vec<Kind> {
    let file = file.to_lowercase();
    let fits = |extension: &&&str| file.strip_suffix(&extension.to_lowercase()).is_some_and(|stem| stem.ends_with('.'));
    let fit = |kind: &Kind| kind.extensions.iter().filter(fits).map(|extension| extension.len()).max();
    let best = kinds.iter().filter_map(fit).max();
    kinds.iter().filter(|kind| best.is_some() && fit(kind) == best).copied().collect()
}

impl Assets {
    /// Every file in the asset folder that is not hidden, by its path from there. It reads the disk.
    pub fn files(&self) -> Vec<String> {
        folder::files(self.folder()).map(|file| file.trim_start_matches('/').to_owned()).collect()
    }

    /// Those of [`Self::files`] that `--check` would load as a `T`, which must be an [added kind](Self::add_kind).
    pub fn files_of<T: Asset>(&self) -> Vec<String> {
        let (kinds, mut files) = (self.state().kinds.clone(), self.files());
        files.retain(|file| kinds_of(file, &kinds).iter().any(|kind| kind.id == TypeId::of::<T>()));
        files
    }
}
