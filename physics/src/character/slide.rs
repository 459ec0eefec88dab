//! Moving a capsule along what is in its way: on foot, through the air, or shoved.

use leveret_core::prelude::*;

use super::capsule::Capsule;
use super::flat;
use super::ground::Ground;
use crate::Hit;

/// The most surfaces that one move turns along.
const MAX_TURNS: usize = 5;
/// A dynamic body that is less than this share of a character's mass is kicked, and not climbed.
const KICKED_SHARE: f32 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub(super) hit: Hit,
    /// The direction that it cannot be moved against. On foot that is level.
    pub(super) barrier: Vec3,
}

/// The directions that a move has been stopped from going against.
#[derive(Default)]
pub(super) struct Barriers {
    normals: [Vec3; MAX_TURNS],
    count: usize,
}

impl Barriers {
    pub(super) fn add(&mut self, normal: Vec3) {
        self.normals[self.count % MAX_TURNS] = normal;
        self.count += 1;
    }

    /// The nearest to `motion` that goes against none. Heeding all at once is what keeps it still in a corner.
    pub(super) fn clip(&self, motion: Vec3) -> Vec3 {
        let normals = &self.normals[..self.count.min(MAX_TURNS)];
        let slack = -1e-4 * motion.length();
        let along_one = normals.iter().map(|&normal| motion.reject_from_normalized(normal));
        let pairs = normals.iter().enumerate().flat_map(|(at, a)| normals[..at].iter().map(|&b| a.cross(b)));
        let along_two = pairs.filter_map(Vec3::try_normalize).map(|crease| motion.project_onto_normalized(crease));
        (std::iter::once(motion).chain(along_one).chain(along_two))
            .filter(|free| normals.iter().all(|normal| free.dot(*normal) >= slack))
            .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .unwrap_or_default()
    }
}

impl Capsule<'_> {
    /// Walks by a level `motion` from `ground`, up slopes and steps, and then finds the ground again.
    pub(super) fn walk(&mut self, motion: Vec3, ground: &Ground) -> Option<Ground> {
        let step_limit = ground.point.y.max(self.feet.y) + self.highest_step();
        self.tread(motion, ground.normal, Some(step_limit));
        self.settle((self.highest_step() + self.skin).max(motion.length() * self.character.max_slope.tan()))
    }

    /// Moves through the air, and says whether it met a floor.
    pub(super) fn fly(&mut self, mut motion: Vec3) -> bool {
        let (mut barriers, mut met_floor) = (Barriers::default(), false);
        for _ in 0..MAX_TURNS {
            let Some((hit, left)) = self.advance(barriers.clip(motion)) else { break };
            motion *= left;
            if self.is_walkable(hit.normal) {
                (motion, met_floor) = (over(hit.normal, motion), true);
            } else {
                motion = without_climbing(hit.normal, motion);
                self.obstacles.push(Obstacle { hit, barrier: hit.normal });
            }
            barriers.add(hit.normal);
        }
        met_floor
    }

    /// Is carried by its ground. Whatever else can move may be riding too, and has not moved yet.
    pub(super) fn ride(&mut self, motion: Vec3) {
        self.meets_only_static = true;
        self.shove(motion);
        self.meets_only_static = false;
    }

    /// Is moved by something else.
    pub(super) fn shove(&mut self, mut motion: Vec3) {
        let mut barriers = Barriers::default();
        for _ in 0..MAX_TURNS {
            let Some((hit, left)) = self.advance(barriers.clip(motion)) else { break };
            motion *= left;
            barriers.add(hit.normal);
        }
    }

    /// `step_limit` is the height in the world of the highest edge that it may climb.
    fn tread(&mut self, mut motion: Vec3, mut floor: Vec3, step_limit: Option<f32>) {
        let mut barriers = Barriers::default();
        for _ in 0..MAX_TURNS {
            let Some((hit, left)) = self.advance(over(floor, barriers.clip(motion))) else { break };
            motion *= left;
            if self.is_walkable(hit.normal) {
                floor = hit.normal;
                continue;
            }
            if step_limit.is_some_and(|limit| self.step_up(barriers.clip(motion), &hit, limit)) {
                break;
            }
            // Square to the line where it meets the floor, which holds for a ceiling over a ramp too.
            let Some(barrier) = (hit.normal - floor * (hit.normal.y / floor.y)).try_normalize() else { break };
            barriers.add(flat(barrier));
            self.obstacles.push(Obstacle { hit, barrier: flat(barrier) });
        }
    }

    /// Tries to get past `riser` by going up, on and down. If that fails nothing has changed.
    fn step_up(&mut self, motion: Vec3, riser: &Hit, limit: f32) -> bool {
        let Some(inward) = flat(-riser.normal).try_normalize() else { return false };
        let mass = self.around.space.body(riser.body).map_or(f32::INFINITY, |body| body.mass);
        if mass < KICKED_SHARE * self.character.mass {
            return false;
        }
        let (start, known, core) = (self.feet, self.obstacles.len(), self.radius - self.skin);
        // However slowly it walks, the core must get far enough over the edge to meet that before the floor.
        let rise = (riser.point.y - start.y).clamp(0.0, core);
        let overhang = (rise * (2.0 * core - rise)).sqrt() - self.skin / 2.0;
        let shortfall = (riser.point - start).dot(inward) - overhang - motion.dot(inward);
        let motion = motion + inward * shortfall.clamp(0.0, 2.0 * self.skin);
        let needed = (riser.point.y + self.skin).min(limit);
        // The second is for a doorway whose lintel is in the way of the first.
        for height in [limit, needed] {
            self.feet = start;
            self.obstacles.truncate(known);
            self.advance(Vec3::Y * (height - start.y).max(0.0));
            self.tread(motion, Vec3::Y, None);
            if self.obstacles[known..].iter().all(|obstacle| obstacle.hit.normal.y > -0.05) {
                break;
            }
        }
        let has_got_on = |feet: Vec3| (feet - start).dot(inward) > 0.1 * motion.dot(inward).max(1e-3);
        let is_up = has_got_on(self.feet)
            && self.settle(self.feet.y - start.y + self.skin).is_some_and(|ground| ground.point.y <= limit)
            && has_got_on(self.feet);
        if !is_up {
            self.feet = start;
            self.obstacles.truncate(known);
        }
        is_up
    }
}

/// The level part of `motion`, rising or falling with a floor.
fn over(floor: Vec3, motion: Vec3) -> Vec3 {
    motion.with_y(-flat(motion).dot(floor) / floor.y)
}

/// Takes away what a steep slope would turn into height.
pub(super) fn without_climbing(normal: Vec3, motion: Vec3) -> Vec3 {
    let outward = if normal.y > 0.0 { flat(normal).normalize_or_zero() } else { Vec3::ZERO };
    motion - outward * motion.dot(outward).min(0.0)
}
