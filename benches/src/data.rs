//! Saves and prefabs, each against spawning the same entities in code.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::time::Instant;

use leveret_assets::prelude::*;
use leveret_core::prelude::*;
use leveret_systems::Transforms;

use crate::components::{Position, Score0, Team0, Velocity};
use crate::measure::median;
use crate::scene::{BONES, Rig};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SAMPLES: usize = 9;

/// What is spawned.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub enum Population {
    /// Skeletons of 50 named bones with transforms and a score, under roots with a team.
    Crowd,
    /// Roots with a position and a velocity.
    Flat,
}

impl Population {
    /// All of them.
    pub const ALL: [Self; 2] = [Self::Crowd, Self::Flat];

    /// In tables.
    pub fn name(self) -> &'static str {
        ["Crowd", "Flat"][self as usize]
    }

    /// How many entities each copy has.
    fn size(self) -> usize {
        [BONES, 1][self as usize]
    }

    fn spawn(self, world: &mut World, entities: usize, names: &[Name]) -> Result<()> {
        for _ in 0..entities / self.size() {
            let Self::Crowd = self else {
                world.spawn((Position(Vec3::X), Velocity(Vec3::Y)));
                continue;
            };
            let bone =
                |number: usize| (names[number].clone(), Transform::from_xyz(number as f32, 0.25, 0.0), Score0(0.0));
            let mut bones = [world.spawn((bone(0), Team0(1.0))); BONES];
            for number in 1..BONES {
                bones[number] = world.spawn_child(bones[Rig::parent(number)], bone(number))?;
            }
        }
        Ok(())
    }

    /// One copy, as a prefab.
    fn yaml(self) -> String {
        match self {
            Self::Crowd => format!("{{name: bone0, Team0: 1, {}}}", bone_yaml(0)),
            // Physics has a `Velocity` too.
            Self::Flat => "{Position: [1, 0, 0], components::Velocity: [0, 1, 0]}".into(),
        }
    }
}

fn bone_yaml(number: usize) -> String {
    let children = (1..BONES).filter(|&child| Rig::parent(child) == number);
    let children: Vec<_> = children.map(|child| format!("bone{child}: {{{}}}", bone_yaml(child))).collect();
    format!("Transform: {{translation: [{number}, 0.25, 0]}}, Score0: 0, children: {{{}}}", children.join(", "))
}

/// As cheap to clone as names written in code.
fn bone_names() -> Vec<Name> {
    (0..BONES).map(|number| Name::new(&*format!("bone{number}").leak())).collect()
}

fn empty_game(folder: &Path, threads: usize) -> Result<Game> {
    let mut game = Game::with_settings(Settings::default().with_threads(threads));
    game.add_module(AssetServer::new(folder)).add_module(Prefabs).add_module(Transforms).start()?;
    Ok(game)
}

fn millis<T>(time: &mut f64, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let outcome = work();
    *time = start.elapsed().as_secs_f64() * 1e3;
    outcome
}

fn medians<const N: usize>(mut sample: impl FnMut(&mut [f64; N]) -> Result<()>) -> Result<[f64; N]> {
    let mut samples = [[0.0; N]; SAMPLES];
    samples.iter_mut().try_for_each(&mut sample)?;
    Ok(std::array::from_fn(|position| median(samples.iter().map(|times| times[position]))))
}

/// Milliseconds to spawn in a new game, save to a file, load that in another new game, take a snapshot and
/// restore it; then the file's size in megabytes.
///
/// # Errors
/// If what is loaded or restored differs from what was saved.
pub fn saves(population: Population, entities: usize, threads: usize) -> Result<[f64; 6]> {
    let (folder, names) = (tempfile::tempdir()?, bone_names());
    let path = folder.path().join("bench.save");
    medians(|[spawn, save, load, snapshot, restore, size]| {
        let (mut saved, mut loaded) = (empty_game(folder.path(), threads)?, empty_game(folder.path(), threads)?);
        millis(spawn, || population.spawn(saved.world_mut(), entities, &names))?;
        saved.frame(Time::DEFAULT_STEP)?;
        let hash = saved.world().state_hash();
        millis(save, || saved.save(&path))?;
        millis(load, || loaded.load(&path))?;
        let moment = millis(snapshot, || saved.snapshot())?;
        saved.frame(Time::DEFAULT_STEP)?;
        millis(restore, || saved.restore(&moment))?;
        *size = std::fs::metadata(&path)?.len() as f64 / 1e6;
        match [saved, loaded].map(|game| (game.world().len(), game.world().state_hash())) == [(entities, hash); 2] {
            true => Ok(()),
            false => Err("a loaded or restored world differs from the saved one".into()),
        }
    })
}

/// What both ways of spawning must agree on. A prefab's root has a name and an instance besides.
fn census(world: &World) -> (usize, usize, f32) {
    let places = world
        .query::<&Transform>()
        .map(|(entity, transform)| transform.translation.x * world.ancestors(entity).count() as f32);
    let motions = world.query::<(&Position, &Velocity)>().map(|(_, (position, velocity))| position.0.x + velocity.0.y);
    (world.len(), world.roots().count(), places.chain(motions).map(f64::from).sum::<f64>() as f32)
}

/// Milliseconds to spawn in a new game by code and from a prefab, and to load a scene with a tenth as many
/// entities all written out.
///
/// # Errors
/// If the two worlds differ.
pub fn prefabs(population: Population, entities: usize, threads: usize) -> Result<[f64; 3]> {
    let (folder, names, copies) = (tempfile::tempdir()?, bone_names(), entities / population.size());
    let mut scene = String::from("children:\n");
    for copy in 0..copies / 10 {
        writeln!(scene, "  copy{copy}: {}", population.yaml().replace("name: bone0, ", ""))?;
    }
    std::fs::write(folder.path().join("scene.yaml"), scene)?;
    std::fs::write(folder.path().join("one.yaml"), population.yaml())?;
    medians(|[by_code, by_prefab, load]| {
        let (mut coded, mut copied) = (empty_game(folder.path(), threads)?, empty_game(folder.path(), threads)?);
        let (world, prefab) = (coded.world_mut(), copied.world_mut().load_now::<Prefab>("one.yaml")?);
        millis(by_code, || population.spawn(world, entities, &names))?;
        millis(by_prefab, || (0..copies).for_each(|_| _ = copied.world_mut().spawn_prefab(&prefab, ())));
        millis(load, || coded.world_mut().load_now::<Prefab>("scene.yaml"))?;
        match census(coded.world()) == census(copied.world()) {
            true => Ok(()),
            false => Err("the prefab's copies differ from what the code spawned".into()),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_give_the_same_world() {
        for population in Population::ALL {
            assert!(saves(population, 500, 1).unwrap().iter().all(|&figure| figure > 0.0));
            assert!(prefabs(population, 500, 1).unwrap().iter().all(|&figure| figure > 0.0));
        }
    }
}
