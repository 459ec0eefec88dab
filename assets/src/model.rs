use std::path::Path;

use bytemuck::cast_slice;
use leveret_core::math::{Affine3A, Vec3};
use leveret_core::{Entity, Name, Transform, World, WorldError};

use crate::error::{Fault, refuse};
use crate::handle::fingerprint;
use crate::{Aabb, Asset, LoadError, MeshRenderer, gltf};

/// Above this, bounds come from boxes: a small file can place a large mesh a great many times.
const MAX_POINTS_FOR_EXACT_BOUNDS: u64 = 4_000_000;

/// A tree of named, placed meshes, read from a file once and spawned any number of times.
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
    /// Parents come before their children.
    nodes: Vec<Node>,
    bounds: Aabb,
}

/// What becomes one entity.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub name: String,
    /// An index into the model's nodes, or `None` for a child of the model's root.
    pub parent: Option<usize>,
    pub transform: Transform,
    pub to_model: Affine3A,
    pub renderer: Option<MeshRenderer>,
}

impl Model {
    /// Reads the default scene of a glTF 2.0 or GLB file, and the files that it names.
    ///
    /// # Errors
    /// If a file is missing or broken, requires an unsupported extension, has no triangles or
    /// exceeds a limit given in `docs/models.md`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        gltf::read(path).and_then(|nodes| Self::new(name, nodes)).map_err(|fault| fault.in_file(path))
    }

    fn new(name: String, nodes: Vec<Node>) -> Result<Self, Fault> {
        let mut model = Self { name, nodes, bounds: Aabb::EMPTY };
        let points: u64 =
            model.parts().map(|(part, _)| part.mesh.get().map_or(0, |mesh| mesh.vertices().len()) as u64).sum();
        model.bounds = match points {
            0 => refuse!("its scene has no triangles; points and lines are not drawn"),
            1..=MAX_POINTS_FOR_EXACT_BOUNDS => Aabb::around(model.points()),
            _ => model
                .parts()
                .filter_map(|(part, to_model)| Some(part.mesh.get()?.bounds().transformed(to_model)))
                .fold(Aabb::EMPTY, Aabb::union),
        };
        if !model.bounds.size().is_finite() {
            refuse!("its transforms put vertices beyond the range of 32-bit numbers");
        }
        Ok(model)
    }

    /// The box around [`Model::points`]: the smallest one, up to four million points.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Every vertex that is drawn, in the space of the model's root, as a convex hull needs them.
    /// A position comes once for each vertex that has it.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.parts().filter_map(|(part, to_model)| Some((part.mesh.get()?, to_model))).flat_map(|(mesh, to_model)| {
            (0..mesh.vertices().len()).map(move |index| to_model.transform_point3(mesh.vertices()[index].position))
        })
    }

    fn parts(&self) -> impl Iterator<Item = (&MeshRenderer, Affine3A)> {
        self.nodes.iter().filter_map(|node| Some((node.renderer.as_ref()?, node.to_model)))
    }

    /// Spawns a copy and returns its root, which is named after the file and sits at the origin.
    /// All copies share their meshes and materials.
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
        let mut entities = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let parent = node.parent.map_or(root, |parent| entities[parent]);
            let name = Name::new(node.name.clone());
            entities.push(match &node.renderer {
                Some(renderer) => world.spawn_child(parent, (name, node.transform, renderer.clone()))?,
                None => world.spawn_child(parent, (name, node.transform))?,
            });
        }
        Ok(())
    }
}

impl Asset for Model {
    type Content = ();

    fn fingerprint(&self) -> u64 {
        self.nodes.iter().fold(fingerprint(&[self.name.as_bytes()]), |so_far, node| {
            let drawn = node.renderer.as_ref().map(|part| [part.mesh.fingerprint(), part.material.fingerprint()]);
            fingerprint(&[
                &so_far.to_le_bytes(),
                node.name.as_bytes(),
                cast_slice(node.parent.map(|parent| parent as u64).as_slice()),
                cast_slice(&node.transform.to_affine().to_cols_array()),
                cast_slice(drawn.as_slice()),
            ])
        })
    }
}
