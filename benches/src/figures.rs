//! Measurements of Leveret alone that are not rows of the comparison.

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use leveret_core::prelude::*;

use crate::check::compare;
use crate::components::{Position, Score0, Score1, Skinned, Team0, Velocity};
use crate::contender::Contender;
use crate::ecs::{Ecs, Hierarchy};
use crate::measure::{Sampler, median, take_turns};
use crate::ours::Leveret;
use crate::scene::{BONES, Change, Crowd, CrowdRun, Loop, Motion, Pose, Rig, TURN};
use crate::workloads::{Scale, Workload, game_frame, restructure};

/// Microseconds a step on one thread and on `threads`, sampled in turn.
pub fn against_one_thread(workload: &Workload, threads: usize) -> [f64; 2] {
    let mut samplers = [1, threads].map(|threads| Sampler::new(workload.ours(1.0, threads).build()));
    take_turns(samplers.iter_mut().collect());
    samplers.each_ref().map(Sampler::micros)
}

fn single_rooted(entities: usize, threads: usize) -> CrowdRun<Leveret> {
    let crowd = Crowd { one_root: true, motion: Some(Motion::Still), ..Crowd::new(entities / BONES) };
    CrowdRun::new(crowd, Leveret::new(threads))
}

/// Runs on the leaf alone, so the frame binds an inherited input without visiting the crowd.
#[system]
mod leaf_inherits {
    use super::*;

    pub struct Inputs {
        team: Required<Team0, FromParents>,
    }

    pub struct Outputs {
        score: Required<Score1>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.score.0 += inputs.team.0;
    }
}

/// Each step despawns the last leaf, spawns another and runs a frame.
struct Leaves {
    ours: Leveret,
    /// Few enough to stay in the cache, so that the figure shows work done and not misses.
    parents: Vec<Entity>,
    leaf: Entity,
    pose: Pose,
}

impl Leaves {
    fn new(entities: usize, threads: usize) -> Self {
        let skeletons = single_rooted(entities, threads).skeletons;
        let parents: Vec<_> = skeletons.bones.iter().copied().step_by(entities / 16 + 1).collect();
        let (mut ours, pose) = (skeletons.ecs, Rig::new().pose(0, 1));
        ours.game.add_system(leaf_inherits);
        let leaf = ours.spawn_bone(parents[0], &pose, (Skinned(1.0), Score1(0.0)));
        Self { ours, parents, leaf, pose }
    }
}

impl Contender for Leaves {
    fn step(&mut self) {
        self.parents.rotate_left(1);
        self.ours.despawn_tree(self.leaf);
        self.leaf = self.ours.spawn_bone(self.parents[0], &self.pose, (Skinned(1.0), Score1(0.0)));
        self.ours.frame();
    }

    /// How far the leaf's score and world transform are from what its ancestors make them.
    fn result(&mut self) -> Vec<f32> {
        let world = self.ours.game.world();
        let team = world.ancestors(self.leaf).find_map(|ancestor| world.get::<Team0>(ancestor));
        let expected = self.ours.world_transform(self.parents[0]) * self.pose.affine();
        let offset = self.ours.world_transform(self.leaf).translation - expected.translation;
        vec![self.ours.get::<Score1>(self.leaf).0 - team.map_or(f32::NAN, |team| team.0), offset.length()]
    }
}

/// Microseconds to replace one leaf and run a frame, in single-rooted worlds of these sizes.
///
/// # Errors
/// If a leaf is left with the wrong inherited value or world transform.
pub fn leaf_micros(sizes: &[usize], threads: usize) -> Result<Vec<f64>, String> {
    let build = |&entities| Sampler::new(Box::new(Leaves::new(entities, threads)));
    let mut samplers: Vec<_> = sizes.iter().map(build).collect();
    take_turns(samplers.iter_mut().collect());
    for sampler in &mut samplers {
        compare(&sampler.contender.result(), &[0.0; 2]).map_err(|mismatch| format!("a leaf is wrong: {mismatch}"))?;
    }
    Ok(samplers.iter().map(Sampler::micros).collect())
}

/// Bytes an entity beyond its components, in a flat world and in the crowd, each of 100,000
/// entities with its systems running. Spare capacity counts.
///
/// `heap` tells how many bytes are allocated.
pub fn overhead_bytes(threads: usize, heap: impl Fn() -> isize) -> [f64; 2] {
    const ENTITIES: usize = 100_000;
    let measure = |payload: usize, fill: fn(Leveret) -> Leveret| {
        let empty = Leveret::new(threads);
        let before = heap();
        let mut ours = fill(empty);
        (0..3).for_each(|_| ours.frame());
        (heap() - before) as f64 / ENTITIES as f64 - payload as f64
    };
    let flat = measure(size_of::<Position>() + size_of::<Velocity>(), |mut ours| {
        Loop::Iterate.install(&mut ours, ENTITIES);
        ours
    });
    // A root has a team in place of a kind, of the same size.
    let bone = size_of::<Transform>() + size_of::<WorldTransform>() + size_of::<(Skinned, Score0)>();
    let crowd = measure(bone, |ours| {
        let crowd =
            Crowd { skeletons: ENTITIES / BONES, motion: Some(Motion::All), ..restructure(Scale(1.0), Change::None) };
        CrowdRun::new(crowd, ours).skeletons.ecs
    });
    [flat, crowd]
}

#[system]
mod turn_while_playing {
    use super::*;

    pub struct Outputs {
        transform: Required<Transform>,
    }

    fn fixed_update(outputs: &mut Outputs) {
        outputs.transform.rotation *= TURN;
    }
}

/// The share of one core that a paused game uses at 60 frames a second. Until it was paused, it
/// moved the whole crowd in every fixed step.
pub fn paused_cpu_share(threads: usize) -> f64 {
    let mut ours = single_rooted(100_000, threads).skeletons.ecs;
    ours.game.add_system(turn_while_playing);
    (0..10).for_each(|_| ours.frame());
    ours.game.world_mut().time_mut().set_paused(true);

    let (start, cpu) = (Instant::now(), ProcessTime::now());
    for frame in 1..=120 {
        ours.frame();
        std::thread::sleep((Time::DEFAULT_STEP * frame).saturating_sub(start.elapsed()));
    }
    cpu.elapsed().div_duration_f64(start.elapsed())
}

/// Medians over traced frames of `game-frame`, in microseconds: the total work, the critical
/// path, and the spawning and despawning that one thread does before the frame.
pub fn game_frame_micros(threads: usize) -> [f64; 3] {
    let mut run = CrowdRun::new(game_frame(Scale(1.0)), Leveret::new(threads));
    run.time(20);
    let frames: Vec<[Duration; 3]> = std::iter::repeat_with(|| {
        let start = Instant::now();
        run.change_hierarchy();
        let spawning = start.elapsed();
        let ours = &mut run.skeletons.ecs;
        ours.game.start_trace();
        ours.frame();
        let trace = ours.game.take_trace();
        [trace.work(), trace.critical_path(), spawning]
    })
    .take(101)
    .collect();
    std::array::from_fn(|part| median(frames.iter().map(|frame| frame[part].as_secs_f64() * 1e6)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_leaf_inherits_and_is_placed_within_its_frame() {
        let mut leaves = Leaves::new(1000, 2);
        for _ in 0..20 {
            leaves.step();
            assert_eq!(compare(&leaves.result(), &[0.0; 2]), Ok(()));
        }
    }
}
