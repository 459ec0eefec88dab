mod scene;

use std::path::Path;
use std::sync::Arc;

use bytemuck::cast_slice;
use leveret_core::math::{Affine3A, Vec3};
use leveret_core::{Entity, Name, Transform, World, WorldError};

use crate::error::{Fault, refuse};
use crate::gltf::{self, Contents};
use crate::handle::fingerprint;
use crate::yaml::{brief, hint};
use crate::{
    Aabb, Asset, AssetRef, Clip, Handle, InheritsMorphWeights, LoadError, Loading, Mesh, MorphWeights, Skinned,
};

pub use scene::{Extras, ModelLight, ModelNode, ModelPart, ModelScene, ModelSkin};

/// Above this, bounds come from boxes: a small file can place a large mesh a great many times.
const MAX_POINTS_FOR_EXACT_BOUNDS: u64 = 4_000_000;

/// The scenes of a glTF file: trees of meshes, cameras and lights, read once and spawned any number of times.
///
/// ```no_run
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # use leveret_core::{Game, Transform};
/// # let mut game = Game::new();
/// # let world = game.world_mut();
/// let model = leveret_assets::Model::load("models/robot.glb")?;
/// let robot = model.spawn(world);
/// world.insert(robot, Transform::from_xyz(0.0, -model.bounds().min.y, 0.0))?;
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    name: String,
    pub(crate) contents: Contents,
    bounds: Aabb,
}

/// One of a model's animations.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelClip {
    /// As in the file. Unnamed clip 2 is `clip2`.
    pub name: String,
    /// This version of it.
    pub clip: Handle<Clip>,
    /// What follows `#` in the path of a handle that keeps up with the file, such as `clip/Run`.
    pub label: Arc<str>,
}

impl Model {
    /// Reads a glTF 2.0 or GLB file, and the files that it names, at once and from any path.
    ///
    /// # Errors
    /// If a file is missing or broken, requires an unsupported extension or exceeds a limit given
    /// in `docs/models.md`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let folder = path.parent().unwrap_or(Path::new(""));
        let neighbour = |name: &str| crate::file::read(&folder.join(name));
        crate::file::read(path)
            .and_then(|bytes| Self::read(path, &bytes, &neighbour))
            .map_err(|fault| fault.in_file(path))
    }

    pub(crate) fn read(path: &Path, bytes: &[u8], neighbour: gltf::Neighbour) -> Result<Self, Fault> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut model = Self { name, contents: gltf::read(bytes, neighbour)?, bounds: Aabb::EMPTY };
        let points: u64 = model.meshes().map(|(mesh, _)| mesh.vertices().len() as u64).sum();
        let boxes = || model.meshes().map(|(mesh, to_model)| mesh.bounds().transformed(to_model));
        model.bounds = match points {
            ..=MAX_POINTS_FOR_EXACT_BOUNDS => Aabb::around(model.points()),
            _ => boxes().fold(Aabb::EMPTY, Aabb::union),
        };
        if points > 0 && !model.bounds.size().is_finite() {
            refuse!("its transforms put vertices beyond the range of 32-bit numbers");
        }
        Ok(model)
    }

    /// The file's name without its extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Every scene. A file that lists none has one, of all its nodes.
    #[doc(hidden)]
    pub fn scenes(&self) -> &[ModelScene] {
        &self.contents.scenes
    }

    /// The scene that the file marks, or else the first that has nodes.
    #[doc(hidden)]
    pub fn default_scene(&self) -> &ModelScene {
        &self.contents.scenes[self.contents.default_scene]
    }

    /// The first scene with this name.
    #[doc(hidden)]
    pub fn scene(&self, name: &str) -> Option<&ModelScene> {
        self.scenes().iter().find(|scene| scene.name == name)
    }

    /// The file's skins, in its order.
    #[doc(hidden)]
    pub fn skins(&self) -> &[ModelSkin] {
        &self.contents.skins
    }

    /// The file's animations, in its order.
    pub fn clips(&self) -> &[ModelClip] {
        &self.contents.clips
    }

    /// The first animation with this name.
    ///
    /// # Errors
    /// If there is none. It says which may have been meant.
    pub fn clip(&self, name: &str) -> Result<Handle<Clip>, LoadError> {
        let found = self.clips().iter().find(|clip| clip.name == name);
        found.map(|found| found.clip.clone()).ok_or_else(|| {
            let hint = hint(name, self.clips().iter().map(|clip| clip.name.as_str()));
            Fault::new(format_args!("it has no clip `{}`{hint}", brief(name))).in_file(Path::new(&self.name))
        })
    }

    /// The box around [`Model::points`]: the smallest one up to four million points, and [`Aabb::EMPTY`] for none.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Every vertex that the default scene draws, in the space of the model's root, as a convex hull
    /// needs them. A position comes once for each vertex that has it.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.meshes().flat_map(|(mesh, to_model)| {
            (0..mesh.vertices().len()).map(move |index| to_model.transform_point3(mesh.vertices()[index].position))
        })
    }

    fn meshes(&self) -> impl Iterator<Item = (AssetRef<Mesh>, Affine3A)> {
        let nodes = self.default_scene().nodes.iter();
        nodes.filter_map(|node| Some((node.part.as_ref()?.renderer.mesh.get()?, node.to_model)))
    }

    /// Spawns a copy of the default scene and returns its root, which is named after the file and
    /// sits at the origin. All copies share their meshes and materials.
    ///
    /// They stay as this version of the file has them, and get nothing from `extras`. To have
    /// either, load the file as a prefab.
    pub fn spawn(&self, world: &mut World) -> Entity {
        let root = world.spawn(self.root());
        // Only a hook of the game's that despawns part of the new tree can make this fail.
        if let Err(error) = self.spawn_nodes(world, root) {
            world.report(error);
        }
        root
    }

    /// As [`Model::spawn`], with the root a child of `parent`.
    ///
    /// # Errors
    /// If `parent` is dead, in which case nothing is spawned.
    pub fn spawn_child(&self, world: &mut World, parent: Entity) -> Result<Entity, WorldError> {
        let root = world.spawn_child(parent, self.root())?;
        self.spawn_nodes(world, root)?;
        Ok(root)
    }

    fn root(&self) -> (Name, Transform) {
        (Name::new(self.name.clone()), Transform::IDENTITY)
    }

    fn spawn_nodes(&self, world: &mut World, root: Entity) -> Result<(), WorldError> {
        let nodes = &self.default_scene().nodes;
        let mut entities = Vec::with_capacity(nodes.len());
        for (node, name) in nodes.iter().zip(self.default_scene().distinct_names()) {
            let parent = node.parent.map_or(root, |parent| entities[parent]);
            let name = Name::new(name.to_string());
            let entity = match &node.part {
                Some(part) => world.spawn_child(parent, (name, node.transform, part.renderer.clone()))?,
                None => world.spawn_child(parent, (name, node.transform))?,
            };
            if let Some(camera) = node.camera {
                world.insert(entity, camera)?;
            }
            match node.light {
                Some(ModelLight::Directional(light)) => world.insert(entity, light)?,
                Some(ModelLight::Point(light)) => world.insert(entity, light)?,
                Some(ModelLight::Spot(light)) => world.insert(entity, light)?,
                None => {}
            }
            if !node.morph_weights.is_empty() {
                world.insert(entity, MorphWeights(node.morph_weights.clone()))?;
                if node.number.is_none() {
                    world.insert(entity, InheritsMorphWeights)?;
                }
            }
            entities.push(entity);
        }
        for (node, skin, joints) in self.default_scene().skinned(self) {
            let joints = joints.into_iter().map(|joint| entities[joint]).collect();
            world.insert(entities[node], Skinned { skin: skin.skin.clone(), joints })?;
        }
        Ok(())
    }
}

impl Asset for Model {
    type Content = ();

    const EXTENSIONS: &'static [&'static str] = &["glb", "gltf"];

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        gltf::loaders::model(cx)
    }

    fn fingerprint(&self) -> u64 {
        fingerprint(&[self.name.as_bytes(), cast_slice(&[self.contents.fingerprint])])
    }
}
