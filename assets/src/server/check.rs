//! Loading every file, to find the broken ones.

#[cfg(feature = "wgsl")]
use std::any::TypeId;

use leveret_core::World;

use super::table::Kind;
use super::{folder, path};
#[cfg(feature = "wgsl")]
use crate::Prefab;
use crate::{LoadError, WorldAssets};

/// So many files are in memory at a time, with all that they use.
const BATCH: usize = 64;

/// What [`check_assets`](crate::WorldAssets::check_assets) found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checked {
    /// How many files in the asset folder are of a known kind.
    pub files: usize,
    /// Every fault, once each.
    pub outcome: Result<(), LoadError>,
    /// What loaders warned of, and the parameters in prefabs and entities that do not fit their shaders, once each.
    pub warnings: Vec<String>,
}

pub(super) fn run(world: &World) -> Checked {
    let assets = world.assets();
    let kinds = assets.state().kinds.clone();
    let files = folder::files(assets.folder()).map(|file| (kinds_of(&file, &kinds), file));
    let mut files: Vec<_> = files.filter(|(kinds, _)| !kinds.is_empty()).collect();
    let count = files.len();

    let server = &assets.0.server;
    let asked = Vec::from_iter(server.lock().unpublished.iter().copied());
    let mut report = assets.finish(&asked);
    files.retain(|(_, file)| {
        let Some(cause) = path::why_unnameable(assets.folder(), file) else { return true };
        report.errors.push(LoadError::new(file, format_args!("no path can name it, since {cause}; rename it")));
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
        report.warnings.append(&mut assets.finish(&ids).warnings);
        #[cfg(feature = "wgsl")]
        for (_, file) in batch.iter().filter(|(kinds, _)| kinds.iter().any(|kind| kind.id == TypeId::of::<Prefab>())) {
            assets.load::<Prefab>(file).get().inspect(|prefab| prefab.find_misfits(&mut misfits));
        }
        let table = server.lock();
        report.errors.extend(ids.iter().filter_map(|&id| table[id].cell.error()));
        assets.0.free_unused(table);
    }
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
