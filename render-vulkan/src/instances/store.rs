//! Keeping the pages in step with the world, at a cost that follows what changed.

use std::ops::Range;

use leveret_assets::Aabb;
use leveret_core::{Moment, World};

use super::cache::Stream;
use super::jobs::share;
use super::looks::Looks;
use super::masks::Masks;
use super::motion::Motion;
use super::page::{Page, Shared, prefetch_next, take_front};
use super::pose::Quad;
use super::record::Record;
use super::rows::{self, ROWS};
use super::sources::Sources;

/// How many records and items of poses are worth waking a thread for.
const WRITES_A_JOB: usize = 2048;
const PAGES_A_SURVEY: usize = 8;

/// The CPU's side of extraction: [`Store::survey`], then [`Store::plan`], then [`Store::write`].
#[derive(Default)]
pub(super) struct Store {
    /// In entity order.
    #[expect(clippy::vec_box, reason = "pages are large, and move whenever one comes or goes")]
    pub pages: Vec<Box<Page>>,
    pub looks: Looks,
    pub motion: Motion,
    /// How many records the buffer needs room for.
    pub record_space: usize,
    /// How many items the buffer of poses needs room for.
    pub pose_space: usize,
    /// Around all that is drawn.
    pub bounds: Option<Aabb>,
    /// How many entities are drawn.
    pub count: usize,
    /// Moves on whenever culling may give another result.
    pub revision: u64,
    /// The first records of pages that are gone.
    free: Vec<usize>,
    since: Moment,
    has_poses: bool,
    /// False only if no page has dirty rows and the totals are right.
    may_be_dirty: bool,
}

/// What to write, and where in the GPU's buffers it belongs.
#[derive(Default)]
pub(super) struct Plan {
    pub records: Ranges,
    pub poses: Ranges,
    /// Where each job ends among the pages, the records and the poses.
    pub jobs: Vec<[usize; 3]>,
}

/// Places in a buffer, for items that are staged end to end.
#[derive(Default)]
pub(super) struct Ranges {
    pub each: Vec<Range<usize>>,
    pub items: usize,
}

impl Ranges {
    pub fn push(&mut self, range: Range<usize>) {
        self.items += range.len();
        match self.each.last_mut() {
            _ if range.is_empty() => {}
            Some(last) if last.end == range.start => last.end = range.end,
            _ => self.each.push(range),
        }
    }
}

impl Store {
    /// Finds the rows that have changed, and how much room all of them need.
    pub fn survey(&mut self, world: &World) {
        let since = std::mem::replace(&mut self.since, world.moment());
        let (sources, mut masks) = (Sources::new(world, since), Masks::new(world, since));
        self.motion.advance(world);
        let is_regrouped = world.regrouped_since(since);
        if is_regrouped {
            self.regroup(&sources);
        }
        let may_move = is_regrouped || sources.any_changed(sources.transforms);
        let may_differ = is_regrouped
            || masks.may_have_changed()
            || sources.any_changed(sources.renderers)
            || sources.any_changed(sources.tints)
            || sources.any_changed(sources.details)
            || sources.any_changed(sources.skins)
            || sources.any_changed(sources.weights);
        if may_move {
            self.pages.iter_mut().for_each(|page| page.dirty |= sources.changed_rows(sources.transforms, page.id));
        }
        if may_differ {
            self.has_poses = false;
            for (page, chunk) in self.pages.iter_mut().zip(sources.renderers.chunks()) {
                page.survey(&chunk, &sources, &mut self.looks);
                self.revision += u64::from(masks.refresh(page));
                page.newcomers = 0;
                self.has_poses |= !page.poses.is_empty();
            }
        }

        // From the end, since the newest entities tend to be the last to go.
        let has_new_assets = self.looks.resolve(&sources, self.pages.iter().rev().flat_map(|page| page.users()));
        if has_new_assets {
            self.pages.iter_mut().for_each(|page| page.survey_assets(&self.looks));
        }
        let has_followers = self.has_poses || !self.motion.is_still();
        if has_followers {
            self.survey_followers(world, &sources, may_move);
        }
        self.may_be_dirty |= may_move || may_differ || has_new_assets || has_followers;
        if self.may_be_dirty {
            self.lay_out_poses();
        }
    }

    /// Gives each chunk a page. A page keeps its records for as long as its chunk lasts.
    fn regroup(&mut self, sources: &Sources<'_>) {
        let mut old = std::mem::take(&mut self.pages).into_iter().peekable();
        let mut free = Vec::new();
        for chunk in sources.renderers.chunks() {
            free.extend(std::iter::from_fn(|| old.next_if(|page| page.id < chunk.id())).map(|page| page.first_record));
            let mut page = old.next_if(|page| page.id == chunk.id()).unwrap_or_else(|| {
                let first_record = self.free.pop().unwrap_or(self.record_space);
                self.record_space = self.record_space.max(first_record + ROWS);
                Box::new(Page::new(chunk.id(), first_record))
            });
            page.regroup(chunk.entities());
            self.pages.push(page);
        }
        free.extend(old.map(|page| page.first_record));
        self.revision += free.len() as u64;
        self.free.extend(free.iter().rev());
        if self.free.len() > self.pages.len() * 2 {
            self.free.clear();
            self.record_space = self.pages.len() * ROWS;
            self.pages.iter_mut().enumerate().for_each(|(number, page)| page.first_record = number * ROWS);
            self.touch_all();
        }
    }

    fn survey_followers(&mut self, world: &World, sources: &Sources<'_>, may_move: bool) {
        let shared = Shared { sources, looks: &self.looks, motion: &self.motion };
        let is_carried = !self.motion.is_still();
        let mut pages = Vec::from_iter(self.pages.iter_mut().filter(|page| is_carried || !page.poses.is_empty()));
        share(world.pool(), pages.chunks_mut(PAGES_A_SURVEY), |_, pages| {
            pages.iter_mut().for_each(|page| page.survey_followers(shared, may_move || is_carried));
        });
    }

    fn lay_out_poses(&mut self) {
        self.pose_space = 0;
        for page in self.pages.iter_mut().take_while(|_| self.has_poses) {
            for (row, pose) in page.poses.iter_mut().enumerate() {
                page.dirty |= u64::from(pose.len() > 0 && pose.start != self.pose_space) << row;
                pose.start = self.pose_space;
                self.pose_space += pose.len();
            }
        }
    }

    /// Has everything written again, for buffers that have lost what they held.
    pub fn touch_all(&mut self) {
        self.pages.iter_mut().for_each(|page| page.dirty = page.all_rows());
        self.may_be_dirty = true;
    }

    pub fn plan(&mut self) -> Plan {
        let (mut plan, mut planned) = (Plan::default(), 0);
        let pages = self.pages.iter_mut().take_while(|_| self.may_be_dirty).enumerate();
        for (number, page) in pages.filter(|(_, page)| page.dirty != 0) {
            if page.poses.is_empty() {
                page.dirty = rows::bridged(page.dirty);
            }
            let first = page.first_record;
            rows::runs(page.dirty).for_each(|run| plan.records.push(first + run.start..first + run.end));
            page.dirty_poses().for_each(|pose| plan.poses.push(pose.start..pose.start + pose.len()));
            let end = [number + 1, plan.records.items, plan.poses.items];
            match plan.jobs.last_mut() {
                Some(last) if last[1] + last[2] - planned < WRITES_A_JOB => *last = end,
                last => {
                    planned = last.map_or(0, |last| last[1] + last[2]);
                    plan.jobs.push(end);
                }
            }
        }
        plan
    }

    /// Does the plan's jobs. `records` and `poses` are as long as it says.
    pub fn write(&mut self, world: &World, ends: &[[usize; 3]], mut records: &mut [Record], mut poses: &mut [Quad]) {
        let sources = Sources::new(world, self.since);
        let shared = Shared { sources: &sources, looks: &self.looks, motion: &self.motion };
        let (mut pages, mut start) = (&mut self.pages[..], [0; 3]);
        let jobs = ends.iter().map(|&end| {
            let [page, record, pose] = std::mem::replace(&mut start, end);
            let outputs = (take_front(&mut records, end[1] - record), take_front(&mut poses, end[2] - pose));
            (take_front(&mut pages, end[0] - page), outputs)
        });
        share(world.pool(), jobs, |_, (pages, (records, mut poses))| {
            Stream::over(records, |records| {
                for index in 0..pages.len() {
                    if pages[index].dirty != 0 {
                        prefetch_next(pages, index);
                        pages[index].write(shared, records, &mut poses);
                    }
                }
            });
        });
        self.revision += ends.len() as u64;
        if std::mem::take(&mut self.may_be_dirty) {
            let add = |(bounds, count): (Aabb, usize), page: &Page| {
                (bounds.union(page.bounds), count + page.drawn.count_ones() as usize)
            };
            let (bounds, count) = self.pages.iter().map(Box::as_ref).fold((Aabb::EMPTY, 0), add);
            (self.bounds, self.count) = (Some(bounds), count);
        }
    }
}
