//! Freeing the assets that the game can no longer reach, cycles included.
//!
//! A lease that is inside no asset is the game's, and keeps its asset; dropping it asks for a sweep. But the game may
//! also have cloned a handle out of an asset, or kept an `AssetRef`. Those loans are seen only in reference
//! counts, so the few that alone keep an asset are looked at every frame.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cell::Cell;
use super::table::{Id, Table, WeakLease};

pub(super) enum Loan {
    Handle { lease: WeakLease, inside: usize },
    Version(Arc<Cell>),
}

impl Loan {
    fn lasts(&self) -> bool {
        match self {
            Self::Handle { lease, inside } => lease.strong_count() > *inside,
            Self::Version(cell) => cell.is_borrowed(),
        }
    }
}

impl Table {
    /// Whether a frame has nothing to start, publish, forget or free.
    pub fn is_at_rest(&self) -> bool {
        let no_news = self.fresh.is_empty() && self.news.is_empty() && self.trash.is_empty();
        let none_released = !self.released.load(Ordering::Acquire) && self.loans.iter().all(Loan::lasts);
        self.unpublished.is_empty() && self.edited.is_empty() && no_news && none_released
    }

    /// Moves unused assets to the trash. Dropping that may leave more of them unused.
    pub fn sweep(&mut self) {
        if !self.released.swap(false, Ordering::AcqRel) && self.loans.iter().all(Loan::lasts) {
            return;
        }
        let inner_leases = || self.entries.values().flat_map(|entry| &entry.inner_leases);
        let mut inner = FxHashMap::<Id, usize>::default();
        for (&target, _) in inner_leases().filter(|(_, (lease, inside))| *inside > 0 && lease.strong_count() > 0) {
            *inner.entry(target).or_default() += 1;
        }
        let held = self.entries.iter().filter(|(id, entry)| entry.cell.leases() > inner.get(id).copied().unwrap_or(0));
        let uses = |id: Id| {
            let edges = self[id].attempt.edges.iter().map(|edge| edge.target);
            edges.chain(self[id].inner_leases.keys().copied())
        };
        let mut kept = Self::reach(held.map(|(&id, _)| id).chain(self.unpublished.iter().copied()), uses);

        let handles =
            inner_leases().map(|(&id, (lease, inside))| (id, Loan::Handle { lease: lease.clone(), inside: *inside }));
        let versions = self.entries.iter().map(|(&id, entry)| (id, Loan::Version(Arc::clone(&entry.cell))));
        let (lent, loans): (Vec<_>, _) =
            handles.chain(versions).filter(|(id, loan)| !kept.contains(id) && loan.lasts()).unzip();
        kept.extend(Self::reach(lent, uses));
        self.loans = loans;

        if kept.len() < self.entries.len() {
            for (_, entry) in self.entries.extract_if(|id, _| !kept.contains(id)) {
                self.ids.remove(&(Arc::clone(&entry.cell.path), entry.kind.id));
                // Taking the version out of the cell is what breaks a cycle.
                self.trash.extend(entry.cell.publish(Ok(None)));
            }
            for news in [&mut self.fresh, &mut self.news] {
                let gone = news.extract_if(.., |news| !kept.contains(&news.id));
                self.trash.extend(gone.filter_map(|news| news.outcome.ok()?));
            }
        }
        let read: FxHashSet<_> = self.entries.values().flat_map(|entry| &entry.attempt.files).collect();
        self.files.retain(|file, _| read.contains(file));
    }
}
