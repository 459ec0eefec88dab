//! Builds, ages and steps a crowd in any framework.

use super::{BONES, Change, Company, Crowd, LIMB_BONES, Motion, Rig, Script, Volley};
use crate::components::*;
use crate::contender::Contender;
use crate::ecs::Hierarchy;

const BRUISING_FRAMES: usize = 100;

pub struct CrowdRun<World: Hierarchy> {
    script: Script,
    pub skeletons: Skeletons<World>,
}

pub struct Skeletons<World: Hierarchy> {
    pub ecs: World,
    /// Skeleton by skeleton.
    pub bones: Vec<World::Entity>,
    crowd: Crowd,
    rig: Rig,
    scene_root: Option<World::Entity>,
}

impl<World: Hierarchy> CrowdRun<World> {
    pub fn new(crowd: Crowd, mut ecs: World) -> Self {
        ecs.add_crowd_systems(&crowd);
        if let Some(company) = crowd.company {
            Company::WORK.install(&mut ecs, company.entities_per_system);
            company.volley.install(&mut ecs);
        }
        let scene_root = crowd.one_root.then(|| ecs.spawn_scene_root());
        let bones = Vec::with_capacity(crowd.bones());
        let mut skeletons = Skeletons { ecs, bones, crowd, rig: Rig::new(), scene_root };
        for skeleton in 0..crowd.skeletons {
            let bones = skeletons.spawn(skeleton);
            skeletons.bones.extend(bones);
        }
        if crowd.aged {
            skeletons.age();
        }
        Self { script: Script::new(&crowd), skeletons }
    }

    /// The part of a step that comes before its frame.
    pub fn change_hierarchy(&mut self) {
        let skeletons = &mut self.skeletons;
        match skeletons.crowd.change {
            Change::None => {}
            Change::Reparent => {
                for moved in self.script.next_moves() {
                    skeletons.ecs.reparent(skeletons.bones[moved.limb], skeletons.bones[moved.parent]);
                }
            }
            Change::Replace => {
                for skeleton in self.script.next_replacements() {
                    skeletons.despawn(skeleton);
                    skeletons.respawn(skeleton);
                }
            }
            // Despawning comes first, so that a step leaves something to check.
            Change::Respawn => {
                (0..skeletons.crowd.skeletons).for_each(|skeleton| skeletons.despawn(skeleton));
                skeletons.ecs.frame();
                (0..skeletons.crowd.skeletons).for_each(|skeleton| skeletons.respawn(skeleton));
            }
        }
    }
}

impl<World: Hierarchy> Contender for CrowdRun<World> {
    fn step(&mut self) {
        self.change_hierarchy();
        self.skeletons.ecs.frame();
    }

    fn result(&mut self) -> Vec<f32> {
        self.skeletons.read()
    }
}

impl<World: Hierarchy> Skeletons<World> {
    fn spawn(&mut self, skeleton: usize) -> [World::Entity; BONES] {
        macro_rules! spawn {
            ($($number:literal $module:ident $team:ident $score:ident),*) => {
                [$(Self::spawn_as::<$team, $score>),*]
            };
        }
        with_factions!(spawn)[skeleton % self.crowd.factions](self, skeleton)
    }

    /// The limbs take turns among four archetypes. Taking turns bone by bone would cost Bevy half as
    /// much again in cache misses, and flatter the ratio.
    fn spawn_as<Team: Float, Score: Float>(&mut self, skeleton: usize) -> [World::Entity; BONES] {
        let (ecs, score) = (&mut self.ecs, Score::new(0.0));
        let team = Team::new(Crowd::initial_team(skeleton));
        let root = ecs.spawn_root(self.scene_root, &self.rig.pose(skeleton, 0), (team, score));
        if self.crowd.motion == Some(Motion::Few) {
            ecs.insert(root, Crowd::initial_countdown(skeleton));
        }
        let mut bones = [root; BONES];
        for bone in 1..BONES {
            let (parent, pose) = (bones[Rig::parent(bone)], &self.rig.pose(skeleton, bone));
            bones[bone] = match bone / LIMB_BONES % 4 {
                0 => ecs.spawn_bone(parent, pose, (Skinned(1.0), score)),
                1 => ecs.spawn_bone(parent, pose, (Collider(1.0), score)),
                2 => ecs.spawn_bone(parent, pose, (Socket(1.0), score)),
                _ => ecs.spawn_bone(parent, pose, (Muscle(1.0), score)),
            };
        }
        bones
    }

    fn despawn(&mut self, skeleton: usize) {
        self.ecs.despawn_tree(self.bones[skeleton * BONES]);
    }

    fn respawn(&mut self, skeleton: usize) {
        let bones = self.spawn(skeleton);
        self.bones[skeleton * BONES..][..BONES].copy_from_slice(&bones);
    }

    fn age(&mut self) {
        let mut random = fastrand::Rng::with_seed(3);
        let mut order: Vec<_> = (0..self.crowd.skeletons).collect();
        random.shuffle(&mut order);
        for batch in order.chunks(World::REPLACEMENTS_PER_FRAME) {
            self.ecs.frame();
            for &skeleton in batch {
                self.despawn(skeleton);
                self.respawn(skeleton);
            }
        }

        let mut bruised = vec![false; self.bones.len()];
        for _ in 0..BRUISING_FRAMES {
            for bone in random.choose_multiple(0..self.bones.len(), self.bones.len() / 10) {
                bruised[bone] = !bruised[bone];
                if bruised[bone] {
                    self.ecs.insert(self.bones[bone], Bruise(1.0));
                } else {
                    self.ecs.remove::<Bruise>(self.bones[bone]);
                }
            }
            self.ecs.frame();
        }
        self.restore_values();
    }

    /// Undoes what the frames of ageing wrote, and leaves every entity where ageing put it.
    fn restore_values(&mut self) {
        assert!(self.crowd.factions == 1 && !self.crowd.one_root, "only the plain crowd ages");
        for (index, &entity) in self.bones.iter().enumerate() {
            let (skeleton, bone) = (index / BONES, index % BONES);
            self.ecs.set_pose(entity, &self.rig.pose(skeleton, bone));
            self.ecs.insert(entity, Score0(0.0));
            if bone == 0 {
                self.ecs.set_team(entity, Team0(Crowd::initial_team(skeleton)));
            }
        }
    }

    fn read(&mut self) -> Vec<f32> {
        macro_rules! alive {
            ($($number:literal $module:ident $team:ident $score:ident),*) => {
                0 $(+ self.ecs.all::<$score>().len())*
            };
        }
        macro_rules! score {
            ($($number:literal $module:ident $team:ident $score:ident),*) => {
                [$(|ecs: &World, bone| ecs.get::<$score>(bone).0),*]
            };
        }
        let mut numbers = vec![(with_factions!(alive)) as f32];
        let scores: [fn(&World, World::Entity) -> f32; FACTIONS] = with_factions!(score);
        for (index, &bone) in self.bones.iter().enumerate() {
            numbers.push(scores[index / BONES % self.crowd.factions](&self.ecs, bone));
        }
        if self.crowd.motion.is_some() {
            let transforms = self.bones.iter().map(|&bone| self.ecs.world_transform(bone));
            numbers.extend(transforms.flat_map(|affine| affine.to_cols_array()));
        }
        if self.crowd.company.is_some() {
            numbers.extend(Company::WORK.read(&mut self.ecs));
            numbers.extend(Volley::read(&mut self.ecs));
        }
        numbers
    }
}
