//! Answers requests for paths, with a fixed amount of work in each frame.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use leveret_core::prelude::*;
use leveret_physics::Space;

use super::ground::Search;
use super::upkeep::keep_up_navigation;
use super::{FindPath, Navigation, NoPath, Path, PathFailed, PathFound};
use crate::flight::FlightSearch;

/// This many requests at most are searched at once, and share the budget evenly.
const MOST_AT_ONCE: u32 = 64;
/// Fewer are, if each would get less work than this.
const LEAST_SHARE: u32 = 128;
/// What finding the two ends counts as.
const BEGINNING: u32 = 16;
/// What a flyer's step counts as, for its sweep.
const SWEEP: u32 = 16;

/// How much searching for paths a frame does at most. Requests that it does not finish go on in the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Resource)]
#[non_exhaustive]
pub struct PathBudget {
    /// A look across one polygon counts as 1. A flyer's sweep, and the start of a search, count as 16.
    #[data(range(1, 1_000_000_000))]
    pub work: u32,
}

impl PathBudget {
    /// So much [`work`](Self::work).
    pub const fn new(work: u32) -> Self {
        Self { work }
    }
}

impl Default for PathBudget {
    fn default() -> Self {
        Self { work: 8192 }
    }
}

#[derive(Data)]
enum Progress {
    Waiting,
    Walking(Entity, Box<Search>),
    Flying(Box<FlightSearch>),
    Found(Path),
    Failed(NoPath),
}

#[derive(Data)]
struct Request {
    asker: Entity,
    asked: FindPath,
    progress: Progress,
    /// The revision of the ground or the waypoints that its progress was made on.
    revision: u32,
    /// How often it has had to start again.
    restarts: u32,
}

/// Those that are not answered yet, oldest first.
#[derive(Default, Resource)]
#[data(internal)]
pub(super) struct PathRequests(VecDeque<Request>);

impl Request {
    fn restart_if_outdated(&mut self, navigation: &Navigation) {
        if std::mem::replace(&mut self.revision, navigation.revision(self.asked.flies)) != self.revision
            && !matches!(std::mem::replace(&mut self.progress, Progress::Waiting), Progress::Waiting)
        {
            self.restarts += 1;
        }
    }

    /// Gives the work that it did, which may be up to one step more than `share`.
    fn advance(&mut self, navigation: &Navigation, space: Option<&Space>, share: u32) -> u32 {
        let FindPath { from, flies, radius, navmesh, .. } = self.asked;
        let mut work = 0;
        while work < share {
            let (cost, outcome) = match &mut self.progress {
                Progress::Found(_) | Progress::Failed(_) => break,
                Progress::Waiting => {
                    let begun = if flies {
                        FlightSearch::begin(space, &self.asked).map(|search| Progress::Flying(Box::new(search)))
                    } else {
                        navigation.choose(navmesh, radius, from).ok_or(NoPath::NoNavMesh).and_then(|ground| {
                            Ok(Progress::Walking(ground.navmesh, Box::new(Search::begin(ground, &self.asked)?)))
                        })
                    };
                    self.progress = begun.unwrap_or_else(Progress::Failed);
                    (BEGINNING, None)
                }
                Progress::Walking(navmesh, search) => {
                    (1, navigation.ground(*navmesh).map_or(Some(Err(NoPath::NoNavMesh)), |ground| search.step(ground)))
                }
                Progress::Flying(search) => (SWEEP, search.step(&navigation.airways, space, &self.asked.walls)),
            };
            work += cost;
            if let Some(outcome) = outcome {
                self.progress = outcome.map_or_else(Progress::Failed, Progress::Found);
            }
        }
        work
    }

    /// A disabled entity would not hear its answer.
    fn can_advance(&self, world: &World, navigation: &Navigation) -> bool {
        world.is_enabled(self.asker) && (self.asked.flies || !navigation.is_awaiting_files)
    }
}

/// Advances the oldest requests side by side, and gives the work that they did. That is the same on any number of threads.
fn advance_some(world: &World, requests: &mut VecDeque<Request>, budget: u32) -> Option<u32> {
    let (navigation, space) = (world.resource::<Navigation>()?, world.resource::<Space>());
    let mut ready = requests.iter_mut().filter(|request| request.can_advance(world, navigation)).peekable();
    // Beside a link or a waypoint that moves, a search ends within one frame or never.
    if let Some(oldest) = ready.next_if(|request| request.restarts > 0) {
        return Some(oldest.advance(navigation, space, budget.saturating_mul(1 << (oldest.restarts - 1).min(20))));
    }
    let most = (budget / LEAST_SHARE).clamp(1, MOST_AT_ONCE) as usize;
    let mut jobs: Vec<_> = ready.take(most).map(|request| (request, 0)).collect();
    let (share, is_worth_sharing) = (budget.checked_div(jobs.len() as u32)?, jobs.len() > 1);
    let queue = Mutex::new(jobs.iter_mut());
    let next_job = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = |_| {
        while let Some((request, work)) = next_job() {
            *work = request.advance(navigation, space, share);
        }
    };
    if is_worth_sharing {
        world.pool().share(&work);
    } else {
        work(0);
    }
    Some(jobs.iter().map(|(_, work)| work).sum())
}

#[system(stage = First)]
pub(super) mod hear_path_requests {
    use super::*;

    struct Inputs {
        /// Being optional, it matches every entity.
        _any: Optional<Transform>,
    }

    struct Outputs {
        requests: Res<PathRequests>,
    }

    fn on_find_path(outputs: &mut Outputs, asked: &FindPath, cx: &mut Context) {
        let request =
            Request { asker: cx.entity(), asked: asked.clone(), progress: Progress::Waiting, revision: 0, restarts: 0 };
        outputs.requests.0.push_back(request);
    }
}

#[system(stage = First, after = keep_up_navigation)]
pub(super) mod answer_path_requests {
    use super::*;

    fn update(world: &mut World) {
        let Some(mut requests) = world.resource_mut().map(|PathRequests(all)| std::mem::take(all)) else { return };
        requests.retain(|request| world.contains(request.asker));
        if let Some(navigation) = world.resource::<Navigation>() {
            requests.iter_mut().for_each(|request| request.restart_if_outdated(navigation));
        }
        let mut budget = world.resource::<PathBudget>().copied().unwrap_or_default().work.clamp(1, 1_000_000_000);
        while budget > 0
            && let Some(work) = advance_some(world, &mut requests, budget)
        {
            budget = budget.saturating_sub(work);
            requests.retain_mut(|Request { asker, asked: FindPath { tag, .. }, progress, .. }| {
                match progress {
                    Progress::Found(path) => world.send(*asker, PathFound { tag: *tag, path: std::mem::take(path) }),
                    Progress::Failed(why) => world.send(*asker, PathFailed { tag: *tag, why: *why }),
                    _ => return true,
                }
                false
            });
        }
        if let Some(PathRequests(kept)) = world.resource_mut() {
            *kept = requests;
        }
    }
}
