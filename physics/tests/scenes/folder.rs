//! A game with an asset folder of its own.

use std::time::Duration;

use leveret_assets::prelude::{AssetServer, Prefabs, WorldAssets, WorldPrefabs};
use tempfile::TempDir;

use crate::kit::*;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    /// `rock.gltf`, whose mesh `Rock` is a cube of this size.
    pub fn write_rock(&self, size: f32) {
        let (cube, half) = (Mesh::cuboid(Vec3::splat(size)), size / 2.0);
        let numbers = cube.indices().iter().flat_map(|&index| cube.vertices()[index as usize].position.to_array());
        self.write("rock.bin", Vec::from_iter(numbers.flat_map(f32::to_le_bytes)));
        let document = r#"{"asset": {"version": "2.0"},
            "buffers": [{"uri": "rock.bin", "byteLength": 432}], "bufferViews": [{"buffer": 0, "byteLength": 432}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3",
                "min": [-HALF, -HALF, -HALF], "max": [HALF, HALF, HALF]}],
            "meshes": [{"name": "Rock", "primitives": [{"attributes": {"POSITION": 0}}]}]}"#;
        self.write("rock.gltf", document.replace("HALF", &half.to_string()));
    }

    /// `land.png`, all of one grey.
    pub fn write_land(&self, grey: u8) {
        image::GrayImage::from_pixel(3, 2, [grey].into()).save(self.0.path().join("land.png")).unwrap();
    }

    pub fn rig(&self) -> Rig {
        let mut rig = Rig::new();
        rig.game.add_module(AssetServer::new(self.0.path()).with_threads(1)).add_module(Prefabs);
        rig
    }

    /// A game that has run one step of a scene.
    pub fn play(&self, scene: &str) -> Rig {
        self.write("level.yaml", scene);
        let mut rig = self.rig();
        let level = rig.load_now("level.yaml").unwrap_or_else(|error| panic!("{error}"));
        rig.load_scene(&level);
        rig.run(1);
        rig
    }
}

impl Rig {
    #[track_caller]
    pub fn named(&self, name: &str) -> Entity {
        self.query::<&Name>().find(|(_, found)| found.as_str() == name).expect(name).0
    }

    /// Reloads a file, and runs one step: in the same frame, or after a frame that has none.
    pub fn reload(&mut self, name: &str, between_steps: bool) -> Vec<String> {
        self.assets().reload(name);
        if between_steps {
            self.game.frame(Duration::from_millis(1)).unwrap();
        }
        self.faults_in(1)
    }
}
