//! A game with one character, whose bones are a chain up Y.

use std::time::Duration;

pub use leveret_assets::prelude::*;
pub use leveret_assets::{AnimatedProperty, Channel, Interpolation};
pub use leveret_core::prelude::*;
pub use leveret_systems::animation::*;
use tempfile::TempDir;

pub const BONES: [&str; 4] = ["hips", "spine", "arm", "hand"];

#[derive(Default, Resource)]
struct Heard(Vec<String>);

#[system]
mod listen {
    use super::*;

    struct Inputs {
        _animator: Required<Animator>,
    }

    struct Outputs {
        heard: Res<Heard>,
    }

    fn on_event(outputs: &mut Outputs, event: &ClipEvent) {
        outputs.heard.0.push(event.name.to_string());
    }

    fn on_finished(outputs: &mut Outputs, event: &ClipFinished) {
        outputs.heard.0.push(format!("finished{}", event.layer));
    }
}

pub struct Stage {
    pub game: Game,
    pub root: Entity,
    pub folder: TempDir,
}

pub fn new_game(folder: &std::path::Path, settings: Settings) -> Game {
    let mut game = Game::with_settings(settings);
    game.add_module(AssetServer::new(folder)).add_module(Prefabs).add_module(Animations);
    game
}

/// The hips are at the root, and each further bone a metre above the last.
pub fn spawn_character(world: &mut World, animator: Animator) -> Entity {
    let root = world.spawn((Name::new("hero"), Transform::IDENTITY, animator));
    BONES.into_iter().fold(root, |parent, name| {
        let height = if parent == root { 0.0 } else { 1.0 };
        world.spawn_child(parent, (Name::new(name), Transform::from_xyz(0.0, height, 0.0))).unwrap()
    });
    root
}

impl Stage {
    pub fn new(animator: Animator) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut game = new_game(folder.path(), Settings::default().with_threads(1));
        game.add_system(listen).world_mut().insert_resource(Heard::default());
        Self { root: spawn_character(game.world_mut(), animator), game, folder }
    }

    pub fn write(&self, file: &str, text: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(file), text).unwrap();
        self.game.world().assets().reload(file);
    }

    /// One frame of this length.
    pub fn run(&mut self, seconds: f32) -> &mut Self {
        self.game.frame(Duration::from_secs_f32(seconds)).unwrap();
        self
    }

    pub fn animator(&mut self) -> &mut Animator {
        self.game.world_mut().get_mut(self.root).unwrap()
    }

    pub fn bone(&self, name: &str) -> Entity {
        let world = self.game.world();
        let is_named = |&entity: &Entity| world.get::<Name>(entity).is_some_and(|it| it.as_str() == name);
        world.descendants(self.root).chain([self.root]).find(is_named).unwrap()
    }

    pub fn insert(&mut self, name: &str, component: impl Component) {
        let bone = self.bone(name);
        self.game.world_mut().insert(bone, component).unwrap();
    }

    pub fn local(&self, name: &str) -> Transform {
        *self.game.world().get(self.bone(name)).unwrap()
    }

    pub fn x(&self, name: &str) -> f32 {
        self.local(name).translation.x
    }

    pub fn place(&self, name: &str) -> Affine3A {
        self.game.world().get::<WorldTransform>(self.bone(name)).unwrap().affine()
    }

    pub fn at(&self, name: &str) -> Vec3 {
        self.place(name).translation.into()
    }

    /// The events since the last call.
    pub fn heard(&mut self) -> String {
        std::mem::take(&mut self.game.world_mut().resource_mut::<Heard>().unwrap().0).join(" ")
    }
}

pub fn clip(channels: impl IntoIterator<Item = Channel>) -> Handle<Clip> {
    Clip::new(channels).unwrap().into()
}

/// Moves a bone along X.
pub fn slide(bone: &str, from: f32, to: f32, seconds: f32) -> Channel {
    Channel::translation(bone, [(0.0, Vec3::X * from), (seconds, Vec3::X * to)])
}

/// Keeps the hips at one X for a second.
pub fn hold(x: f32) -> Handle<Clip> {
    clip([slide("hips", x, x, 1.0)])
}

pub fn about_z(degrees: f32) -> Quat {
    Quat::from_rotation_z(degrees.to_radians())
}

#[track_caller]
pub fn near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
}

#[track_caller]
pub fn near_point(found: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, 2e-3), "{found} is not {expected}");
}

#[track_caller]
pub fn near_turn(found: Quat, expected: Quat) {
    assert!(found.abs_diff_eq(expected, 1e-3) || found.abs_diff_eq(-expected, 1e-3), "{found} is not {expected}");
}
