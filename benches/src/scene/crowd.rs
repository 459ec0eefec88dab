//! A crowd of skeletons and what happens to it in a step.

use super::{BONES, Loop, Rig, Volley};
use crate::components::Countdown;

#[derive(Clone, Copy)]
pub struct Crowd {
    pub skeletons: usize,
    pub one_root: bool,
    pub aged: bool,
    /// `None` where world transforms are not computed at all.
    pub motion: Option<Motion>,
    /// `None` where nothing is inherited.
    pub teams: Option<Teams>,
    /// How many types of team there are, each with its own system and its share of the skeletons.
    pub factions: usize,
    pub change: Change,
    pub company: Option<Company>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Still,
    /// A different hundredth of the roots turns in each frame.
    Few,
    /// Every transform turns.
    All,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Teams {
    Constant,
    /// Each gains one in every frame.
    Changing,
}

/// What is done to the hierarchy before each frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    None,
    /// A tenth as many limbs as there are skeletons change skeleton.
    Reparent,
    /// A hundredth of the skeletons are despawned and spawned anew.
    Replace,
    /// All are despawned, a frame passes, and all are spawned anew.
    Respawn,
}

/// The rest of a game. These entities have no parent, since Bevy would visit every child of the
/// root in search of transforms.
#[derive(Clone, Copy)]
pub struct Company {
    pub entities_per_system: usize,
    pub volley: Volley,
}

impl Company {
    pub const WORK: Loop = Loop::MultiplyAdd { rounds: 1 };
}

impl Crowd {
    /// Skeletons that no system runs on.
    pub fn new(skeletons: usize) -> Self {
        Self {
            skeletons,
            one_root: false,
            aged: false,
            motion: None,
            teams: None,
            factions: 1,
            change: Change::None,
            company: None,
        }
    }

    pub fn bones(&self) -> usize {
        self.skeletons * BONES
    }

    pub fn initial_team(skeleton: usize) -> f32 {
        (1 + skeleton % 1009) as f32
    }

    pub fn initial_countdown(skeleton: usize) -> Countdown {
        Countdown((skeleton % Countdown::PERIOD) as f32)
    }
}

/// A limb and where it is to hang. Bones are numbered across the crowd, skeleton by skeleton.
#[derive(Clone, Copy)]
pub struct Move {
    pub limb: usize,
    pub parent: usize,
}

/// The random choices behind a [`Change`], drawn before timing starts.
#[derive(Default)]
pub struct Script {
    moves: Vec<Move>,
    replacements: Vec<usize>,
    per_step: usize,
    next: usize,
}

impl Script {
    pub fn new(crowd: &Crowd) -> Self {
        let mut random = fastrand::Rng::with_seed(2);
        let mut script = Self::default();
        match crowd.change {
            Change::None | Change::Respawn => {}
            Change::Reparent => {
                for home in 0..crowd.skeletons {
                    script.moves.extend(Rig::limbs().map(|limb| {
                        let host = (home + random.usize(1..crowd.skeletons)) % crowd.skeletons;
                        Move { limb: home * BONES + limb, parent: host * BONES + Rig::parent(limb) }
                    }));
                }
                random.shuffle(&mut script.moves);
                script.per_step = crowd.skeletons.div_ceil(20);
            }
            Change::Replace => {
                script.replacements.extend(0..crowd.skeletons);
                random.shuffle(&mut script.replacements);
                script.per_step = crowd.skeletons.div_ceil(100);
            }
        }
        script
    }

    /// Half the limbs leave home and half return from the step before. The crowd thus stays as
    /// mixed for a slow contender, which takes few steps, as for a fast one.
    pub fn next_moves(&mut self) -> impl Iterator<Item = Move> {
        let leaving = self.advance();
        let returning = leaving.start.saturating_sub(self.per_step)..leaving.start;
        let moves = &self.moves;
        let returns = returning.map(move |index| {
            let limb = moves[index % moves.len()].limb;
            let bone = limb % BONES;
            Move { limb, parent: limb - bone + Rig::parent(bone) }
        });
        returns.chain(leaving.map(move |index| moves[index % moves.len()]))
    }

    pub fn next_replacements(&mut self) -> impl Iterator<Item = usize> {
        self.advance().map(|index| self.replacements[index % self.replacements.len()])
    }

    fn advance(&mut self) -> std::ops::Range<usize> {
        self.next += self.per_step;
        self.next - self.per_step..self.next
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_hundred_limbs_of_the_full_crowd_change_skeleton_in_a_step() {
        let crowd = Crowd { change: Change::Reparent, ..Crowd::new(2000) };
        let mut script = Script::new(&crowd);
        let mut hosts: Vec<_> = (0..crowd.bones()).map(|bone| bone / BONES).collect();
        // Enough steps to come round to the first limbs again.
        for step in 0..400 {
            let changed = script
                .next_moves()
                .filter(|Move { limb, parent }| std::mem::replace(&mut hosts[*limb], parent / BONES) != parent / BONES);
            assert_eq!(changed.count(), if step == 0 { 100 } else { 200 });
        }
    }
}
