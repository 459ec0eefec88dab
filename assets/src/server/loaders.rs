//! The threads that run loaders. They are not the frame's workers, which a long load would hold up, and they
//! exist only while there is work.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use leveret_core::reflect::{Role, Types};

use super::cell::Version;
use super::path;
use super::table::{Attempt, Id, Table, Work};
use crate::{LoadError, Loading};

const STACK_BYTES: usize = 16 << 20;
/// After so many loaders inside one another the next gets a new stack, so a chain of files may be of any length.
const LOADERS_PER_STACK: usize = 16;

pub(super) type Locked<'a> = MutexGuard<'a, Table>;

pub(super) struct Server {
    pub folder: PathBuf,
    /// Changed only with the table locked.
    types: Mutex<Types>,
    table: Mutex<Table>,
    /// Signalled whenever a load ends.
    ended: Condvar,
    most_threads: usize,
}

impl Server {
    pub fn new(folder: PathBuf, most_threads: usize, types: Types) -> Self {
        Self { folder, types: Mutex::new(types), table: Mutex::default(), ended: Condvar::new(), most_threads }
    }

    pub fn lock(&self) -> Locked<'_> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn wait<'a>(&self, table: Locked<'a>) -> Locked<'a> {
        self.ended.wait(table).unwrap_or_else(PoisonError::into_inner)
    }

    fn types(&self) -> MutexGuard<'_, Types> {
        self.types.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A game comes to know generic types as it uses them. Loads that began without some start over, so that it
    /// does not matter how early they ran.
    pub fn learn_types(self: &Arc<Self>, table: &mut Table, types: Types) {
        let count = |types: &Types| [Role::Component, Role::Resource, Role::Event].map(|role| types.all(role).count());
        if count(&types) != count(&self.types()) {
            *self.types() = types;
            Vec::from_iter(table.unpublished.iter().copied()).into_iter().for_each(|id| table.restart(id));
            self.wake(table);
        }
    }

    /// Starts threads for what is queued.
    pub fn wake(self: &Arc<Self>, table: &mut Table) {
        while !table.queue.is_empty() && table.threads < self.most_threads.min(table.busy) {
            let server = Arc::clone(self);
            match new_thread().spawn(move || server.work()) {
                Ok(_) => table.threads += 1,
                Err(_) if table.threads > 0 => return,
                Err(error) => {
                    while let Some(id) = next(table) {
                        self.finish(table, id, Err(no_thread(&table[id].cell.path, &error)));
                    }
                }
            }
        }
    }

    fn work(self: Arc<Self>) {
        let mut table = self.lock();
        while let Some(id) = next(&mut table) {
            table = self.run(table, id, 0);
        }
        table.threads -= 1;
    }

    /// Runs a queued entry's loader, with the lock free meanwhile. `depth` counts the loaders that wait below it.
    pub fn run<'a>(self: &'a Arc<Self>, mut table: Locked<'a>, id: Id, depth: usize) -> Locked<'a> {
        let entry = &mut table[id];
        (entry.work, entry.attempt) = (Work::Running, Attempt::default());
        let (path, kind) = (Arc::clone(&entry.cell.path), entry.kind);
        let cx = Loading::new(Arc::clone(self), id, Arc::clone(&path), depth, self.types().clone());
        drop(table);

        let load = || {
            catch_unwind(AssertUnwindSafe(|| (kind.load)(&cx))).unwrap_or_else(|panic| {
                let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                Err(cx.error(format_args!("the {} loader panicked: {}", kind.name, message.unwrap_or("(no message)"))))
            })
        };
        let outcome = match depth % LOADERS_PER_STACK == LOADERS_PER_STACK - 1 {
            false => load(),
            true => thread::scope(|scope| match new_thread().spawn_scoped(scope, load) {
                Ok(thread) => thread.join().unwrap_or_else(|_| Err(cx.error("its loader panicked"))),
                Err(error) => Err(no_thread(&path, &error)),
            }),
        };

        let mut table = self.lock();
        self.finish(&mut table, id, outcome);
        if std::mem::take(&mut table[id].attempt.stale) {
            table.restart(id);
        }
        table
    }

    fn finish(&self, table: &mut Table, id: Id, outcome: Result<Version, LoadError>) {
        let entry = &mut table[id];
        // Nobody else has seen the asset yet, so the handles that are left are inside it.
        entry.attempt.leases.values_mut().for_each(|(lease, inside)| *inside = lease.strong_count());
        entry.work = Work::Done(outcome);
        table.busy -= 1;
        table.finished += 1;
        self.ended.notify_all();
    }
}

fn next(table: &mut Table) -> Option<Id> {
    loop {
        let id = table.queue.pop_front()?;
        if table.entries.get(&id).is_some_and(|entry| matches!(entry.work, Work::Queued)) {
            return Some(id);
        }
    }
}

fn new_thread() -> thread::Builder {
    thread::Builder::new().name("leveret loader".into()).stack_size(STACK_BYTES)
}

fn no_thread(path: &str, error: &std::io::Error) -> LoadError {
    LoadError::new(path::split_label(path).0, format_args!("no thread could be started to read it: {error}"))
}
