//! From pages to the draws that one view needs.
//!
//! Each job culls a fixed run of pages and groups what it finds by batch. The groups are joined in the jobs' order, so
//! the result does not depend on which thread did what.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use leveret_core::Pool;
use leveret_core::math::{Vec3A, Vec4};

use super::bounds::{Boxes, Frustum};
use super::cache::prefetch;
use super::jobs::share;
use super::looks::Facts;
use super::page::Page;
use super::rows::{self, ROWS};
use super::slots::Slots;
use super::store::Store;
use super::{Draw, Seen, Sight};

const PAGES_A_JOB: usize = 128;

/// A batch's number is its pair's times this, plus the flags below.
pub(super) const BATCHES_A_PAIR: u32 = 4;
pub(super) const MIRRORED: u32 = 1;
pub(super) const DEFORMED: u32 = 2;

#[derive(Default)]
pub(super) struct Culler {
    pub slots: Slots,
    /// One for each call of the last frame, replaced by those of this one as they are made.
    answers: Vec<Answer>,
    calls: usize,
    finds: Vec<Finds>,
    workers: Vec<Mutex<Worker>>,
    tally: Tally,
}

struct Answer {
    sight: Sight,
    revision: u64,
    slots: Range<usize>,
    seen: Seen,
}

#[derive(Clone, Copy)]
struct Found {
    batch: u32,
    record: u32,
}

/// What one job found.
#[derive(Default)]
struct Finds {
    /// Of what is solid, batch after batch.
    records: Vec<u32>,
    /// Each batch, and how many of `records` it has.
    groups: Vec<(u32, u32)>,
    /// With their distances.
    blended: Vec<(f32, Found)>,
}

#[derive(Default)]
struct Worker {
    solid: Vec<Found>,
    tally: Tally,
}

/// A number for each batch, which costs nothing for those that are not used.
#[derive(Default)]
struct Tally {
    numbers: Vec<u32>,
    used: Vec<u32>,
}

impl Tally {
    fn reset(&mut self, pairs: usize) {
        self.used.drain(..).for_each(|batch| self.numbers[batch as usize] = 0);
        self.numbers.resize(pairs * BATCHES_A_PAIR as usize, 0);
    }

    /// Returns the number before.
    #[inline]
    fn add(&mut self, batch: u32, count: u32) -> u32 {
        let number = &mut self.numbers[batch as usize];
        std::mem::replace(number, *number + count)
    }

    #[inline]
    fn count(&mut self, batch: u32, count: u32) {
        if self.add(batch, count) == 0 {
            self.used.push(batch);
        }
    }
}

impl Culler {
    pub fn begin_frame(&mut self) {
        self.answers.truncate(self.calls);
        (self.calls, self.slots.used) = (0, 0);
    }

    /// If nothing has changed since the same call of the last frame, its slots are still in place.
    pub fn cull(&mut self, pool: &Pool, store: &Store, sight: &Sight) -> Seen {
        let (call, start, revision) = (self.calls, self.slots.used, store.revision);
        self.calls += 1;
        let holds = |old: &&Answer| (old.revision, old.slots.start) == (revision, start) && old.sight == *sight;
        if let Some(answer) = self.answers.get(call).filter(holds) {
            self.slots.used = answer.slots.end;
            return answer.seen.clone();
        }
        self.search(pool, store, sight);
        let (solid, blended) = (self.join_solid(store.looks.facts.len()), self.join_blended());
        let mut seen = Seen { solid, blended, culled: store.count };
        seen.culled -= seen.count();
        let answer = Answer { sight: *sight, revision, slots: start..self.slots.used, seen: seen.clone() };
        match self.answers.get_mut(call) {
            Some(old) => *old = answer,
            None => self.answers.push(answer),
        }
        seen
    }

    fn search(&mut self, pool: &Pool, store: &Store, sight: &Sight) {
        let view = View::new(sight, &store.looks.facts);
        let jobs = store.pages.chunks(PAGES_A_JOB);
        self.finds.resize_with(jobs.len(), Finds::default);
        self.workers.resize_with(pool.threads(), Mutex::default);
        share(pool, jobs.zip(&mut self.finds), |worker, (pages, shared_finds)| {
            // Both are moved out, or threads would fight over the cache lines that hold their lengths.
            let mut shared_worker = self.workers[worker].lock().unwrap_or_else(PoisonError::into_inner);
            let (mut worker, mut finds) = (std::mem::take(&mut *shared_worker), std::mem::take(shared_finds));
            worker.solid.clear();
            finds.blended.clear();
            for (index, page) in pages.iter().enumerate() {
                pages.get(index + 2).into_iter().for_each(|later| later.prefetch_summary());
                let visible = view.visible_rows(page, pages.get(index + 1).map(|next| &next.boxes));
                if visible != 0 {
                    pages.get(index + 1).into_iter().for_each(|next| prefetch(&next.looks));
                    view.search(page, visible, &mut worker.solid, &mut finds.blended);
                }
            }
            worker.group(view.facts.len(), &mut finds);
            (*shared_worker, *shared_finds) = (worker, finds);
        });
    }

    fn join_solid(&mut self, pairs: usize) -> Vec<Draw> {
        let Self { tally, finds, slots, .. } = self;
        tally.reset(pairs);
        finds.iter().flat_map(|finds| &finds.groups).for_each(|&(batch, count)| tally.count(batch, count));
        let draws = Vec::from_iter(tally.used.iter().map(|&batch| {
            let number = &mut tally.numbers[batch as usize];
            let start = slots.reserve(*number as usize) as u32;
            Draw { batch, instances: start..start + std::mem::replace(number, start), distance: 0.0 }
        }));
        for finds in finds {
            finds.groups.iter().fold(&finds.records[..], |records, &(batch, count)| {
                let (group, rest) = records.split_at(count as usize);
                slots.write(tally.add(batch, count) as usize, group);
                rest
            });
        }
        draws
    }

    /// Neighbours in the order share a draw if they can.
    fn join_blended(&mut self) -> Vec<Draw> {
        let mut all = Vec::from_iter(self.finds.iter().flat_map(|finds| &finds.blended).copied());
        all.sort_by(|a, b| b.0.total_cmp(&a.0));
        let start = self.slots.reserve(all.len());
        self.slots.write(start, &Vec::from_iter(all.iter().map(|(_, found)| found.record)));
        let mut end = start as u32;
        let draws = all.chunk_by(|a, b| a.1.batch == b.1.batch).map(|run| {
            let ((distance, Found { batch, .. }), start) = (run[0], end);
            end += run.len() as u32;
            Draw { batch, instances: start..end, distance }
        });
        draws.collect()
    }
}

impl Worker {
    fn group(&mut self, pairs: usize, finds: &mut Finds) {
        let Self { solid, tally } = self;
        tally.reset(pairs);
        solid.iter().for_each(|found| tally.count(found.batch, 1));
        finds.groups.clear();
        tally.used.iter().fold(0, |start, &batch| {
            let count = std::mem::replace(&mut tally.numbers[batch as usize], start);
            finds.groups.push((batch, count));
            start + count
        });
        finds.records.resize(solid.len(), 0);
        solid.iter().for_each(|found| finds.records[tally.add(found.batch, 1) as usize] = found.record);
    }
}

/// A [`Sight`], ready for use.
struct View<'a> {
    sight: &'a Sight,
    facts: &'a [Facts],
    frustum: Frustum,
    may_blend: bool,
    /// The way that an orthographic view looks.
    forward: Option<Vec3A>,
}

impl<'a> View<'a> {
    fn new(sight: &'a Sight, facts: &'a [Facts]) -> Self {
        let [depth, w] = [2, 3].map(|row| sight.clip_from_world.row(row));
        // Depth is reversed: it grows toward the eye.
        let forward = (w == Vec4::W).then(|| -Vec3A::from_vec4(depth).normalize_or_zero());
        let may_blend = !sight.is_shadow && facts.iter().any(|facts| facts.is_blended);
        Self { sight, facts, frustum: Frustum::new(sight.clip_from_world), may_blend, forward }
    }

    fn visible_rows(&self, page: &Page, next: Option<&Boxes>) -> u64 {
        let mut rows = page.drawn & if self.sight.is_shadow { page.casters } else { u64::MAX };
        if page.common_layers & self.sight.layers.bits() == 0 {
            rows &= rows::those(page.layers.iter().map(|layers| layers & self.sight.layers.bits() != 0));
        }
        if rows == 0 { 0 } else { rows & self.frustum.rows_within(&page.boxes, page.bounds, next) }
    }

    fn search(&self, page: &Page, visible: u64, solid: &mut Vec<Found>, blended: &mut Vec<(f32, Found)>) {
        if page.ladders.is_empty() && !self.may_blend && (page.mirrored | page.posed) & visible == 0 {
            let mut rest = visible;
            // Counting, unlike `rows::each`, lets the vector check its room once.
            return solid.extend((0..visible.count_ones()).map(|_| {
                let row = rest.trailing_zeros() as usize % ROWS;
                rest &= rest - 1;
                Found { batch: page.looks[row] * BATCHES_A_PAIR, record: (page.first_record + row) as u32 }
            }));
        }
        let offset = |row| page.boxes.center(row) - Vec3A::from(self.sight.eye);
        for row in rows::each(visible) {
            let pair = match page.ladders.get(row) {
                Some(ladder) => ladder.choose(page.looks[row], offset(row).length(), self.facts),
                None => Some(page.looks[row]),
            };
            let Some(pair) = pair else { continue };
            let facts = &self.facts[pair as usize];
            let batch = pair * BATCHES_A_PAIR
                + MIRRORED * u32::from(rows::has(page.mirrored, row))
                + DEFORMED * u32::from(rows::has(page.posed, row) & facts.can_deform);
            let found = Found { batch, record: (page.first_record + row) as u32 };
            if facts.is_blended && self.may_blend {
                blended.push((self.forward.map_or_else(|| offset(row).length(), |way| way.dot(offset(row))), found));
            } else {
                solid.push(found);
            }
        }
    }
}
