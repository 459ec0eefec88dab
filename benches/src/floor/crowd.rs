//! The crowd as arrays in which parents come first. It never ages.

use std::ops::Range;

use leveret_core::math::Affine3A;

use super::{events, flat};
use crate::components::Countdown;
use crate::contender::Contender;
use crate::scene::{BONES, Change, Company, Crowd, Flat, LIMB_BONES, Motion, Pose, Rig, Script, TURN, Teams};

pub struct Bones {
    crowd: Crowd,
    rig: Rig,
    script: Script,
    company: Vec<Box<dyn Contender>>,
    scene_root: Pose,

    // For each skeleton.
    teams: Vec<f32>,
    countdowns: Vec<Countdown>,

    // For each bone.
    parents: Vec<u32>,
    hosts: Vec<u32>,
    poses: Vec<Pose>,
    scores: Vec<f32>,
    /// Has one more at the end, which is the parent of every root.
    transforms: Vec<Affine3A>,
}

impl Bones {
    pub fn new(crowd: Crowd) -> Self {
        let count = crowd.bones();
        let company = crowd.company.into_iter().flat_map(|company| {
            let loops = Flat::Loop(Company::WORK, company.entities_per_system);
            [flat::build(loops), events::build(company.volley)]
        });
        let mut bones = Self {
            crowd,
            rig: Rig::new(),
            script: Script::new(&crowd),
            company: company.collect(),
            scene_root: Pose::IDENTITY,
            teams: vec![0.0; crowd.skeletons],
            countdowns: (0..crowd.skeletons).map(Crowd::initial_countdown).collect(),
            parents: vec![0; count],
            hosts: vec![0; count],
            poses: vec![Pose::IDENTITY; count],
            scores: vec![0.0; count],
            transforms: vec![Affine3A::IDENTITY; count + 1],
        };
        (0..crowd.skeletons).for_each(|skeleton| bones.spawn(skeleton));
        bones.propagate(0..count);
        bones
    }

    fn spawn(&mut self, skeleton: usize) {
        let root = skeleton * BONES;
        self.teams[skeleton] = Crowd::initial_team(skeleton);
        self.hosts[root..root + BONES].fill(skeleton as u32);
        self.scores[root..root + BONES].fill(0.0);
        for bone in 0..BONES {
            let parent = if bone == 0 { self.poses.len() } else { root + Rig::parent(bone) };
            self.parents[root + bone] = parent as u32;
            self.poses[root + bone] = self.rig.pose(skeleton, bone);
        }
    }

    fn propagate(&mut self, bones: Range<usize>) {
        self.move_and_propagate(bones, |_| {});
    }

    fn move_and_propagate(&mut self, bones: Range<usize>, motion: impl Fn(&mut Pose)) {
        let transforms = &mut self.transforms[..];
        let locals = self.poses[bones.clone()].iter_mut().zip(&self.parents[bones.clone()]);
        for (bone, (pose, &parent)) in bones.zip(locals) {
            motion(pose);
            transforms[bone] = transforms[parent as usize] * pose.affine();
        }
    }

    fn change_hierarchy(&mut self) {
        let mut script = std::mem::take(&mut self.script);
        match self.crowd.change {
            Change::None => {}
            Change::Reparent => {
                for moved in script.next_moves() {
                    let limb = moved.limb..moved.limb + LIMB_BONES;
                    self.parents[moved.limb] = moved.parent as u32;
                    self.hosts[limb.clone()].fill((moved.parent / BONES) as u32);
                    self.propagate(limb);
                }
            }
            // Such a crowd is in full motion, which computes the new bones' transforms.
            Change::Replace => script.next_replacements().for_each(|skeleton| self.spawn(skeleton)),
            Change::Respawn => {
                (0..self.crowd.skeletons).for_each(|skeleton| self.spawn(skeleton));
                self.propagate(0..self.poses.len());
            }
        }
        self.script = script;
    }

    fn move_bones(&mut self, motion: Motion) {
        match motion {
            Motion::Still => {}
            Motion::Few => {
                for skeleton in 0..self.crowd.skeletons {
                    if self.countdowns[skeleton].tick() {
                        self.poses[skeleton * BONES].rotation *= TURN;
                        self.propagate(skeleton * BONES..(skeleton + 1) * BONES);
                    }
                }
            }
            Motion::All => {
                if self.crowd.one_root {
                    self.scene_root.rotation *= TURN;
                    self.transforms[self.poses.len()] = self.scene_root.affine();
                }
                self.move_and_propagate(0..self.poses.len(), |pose| pose.rotation *= TURN);
            }
        }
    }

    fn inherit(&mut self, teams: Teams) {
        if teams == Teams::Changing {
            self.teams.iter_mut().for_each(|team| *team += 1.0);
        }
        let teams = &self.teams[..];
        for (score, &host) in self.scores.iter_mut().zip(&self.hosts) {
            *score += teams[host as usize];
        }
    }
}

impl Contender for Bones {
    fn step(&mut self) {
        self.change_hierarchy();
        if let Some(motion) = self.crowd.motion {
            self.move_bones(motion);
        }
        if let Some(teams) = self.crowd.teams {
            self.inherit(teams);
        }
        self.company.iter_mut().for_each(|part| part.step());
    }

    fn result(&mut self) -> Vec<f32> {
        let mut numbers = vec![self.scores.len() as f32];
        numbers.extend(&self.scores);
        if self.crowd.motion.is_some() {
            numbers.extend(self.transforms[..self.poses.len()].iter().flat_map(Affine3A::to_cols_array));
        }
        numbers.extend(self.company.iter_mut().flat_map(|part| part.result()));
        numbers
    }
}
