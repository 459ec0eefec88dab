//! Meshes made from a few numbers, each centred on the origin.

use std::f32::consts::{PI, TAU};

use leveret_core::Data;
use leveret_core::math::{Vec2, Vec3};

use crate::mesh::Geometry;
use crate::{Deformation, Mesh, MeshError, Topology, Vertex};

const SPHERE_SEGMENTS: u32 = 24;
const SPHERE_RINGS: u32 = 16;
const MIN_SIDES: u32 = 3;
const MAX_SIDES: u32 = 1024;

/// A [`Mesh`] as a prefab writes it in place of a path, and as a save keeps one that was made in code.
#[derive(Clone, Debug, PartialEq, Data)]
#[non_exhaustive]
pub enum MeshContent {
    /// A box, with the whole texture on each face.
    Cuboid {
        /// Its full width, height and depth.
        #[data(default = Vec3::ONE, positive)]
        size: Vec3,
    },
    /// A ball, with the texture wrapped around its Y axis.
    Sphere {
        /// Half of its width.
        #[data(default = 0.5, positive)]
        radius: f32,
    },
    /// A rectangle that faces up.
    Plane {
        /// Its full size along X and Z.
        #[data(default = Vec2::ONE, positive)]
        size: Vec2,
    },
    /// An upright column with flat sides, and an edge toward +Z.
    Prism {
        /// How many sides it has.
        #[data(default = 6, range(MIN_SIDES, MAX_SIDES))]
        sides: u32,
        /// From its axis to an edge.
        #[data(default = 0.5, positive)]
        radius: f32,
        /// Its full height.
        #[data(default = 1.0, positive)]
        height: f32,
    },
    /// An upright column that is shaded as if it were round.
    Cylinder {
        /// How many sides it has.
        #[data(default = 24, range(MIN_SIDES, MAX_SIDES))]
        sides: u32,
        /// Half of its width.
        #[data(default = 0.5, positive)]
        radius: f32,
        /// Its full height.
        #[data(default = 1.0, positive)]
        height: f32,
    },
    /// Flat-shaded triangles, each counter-clockwise when seen from its front.
    Triangles {
        /// The corners.
        positions: Vec<Vec3>,
        /// Three for each triangle. With none, the corners are taken in order.
        indices: Vec<u32>,
    },
    /// Any mesh, in full.
    Vertices {
        /// The vertices.
        vertices: Vec<Vertex>,
        /// With none, the vertices are taken in order.
        indices: Vec<u32>,
        /// What the indices make.
        topology: Topology,
        /// Its joint weights and morph targets.
        deformation: Option<Deformation>,
    },
    /// An upright column with half a ball on each end.
    Capsule {
        /// Half of its width.
        #[data(default = 0.5, positive)]
        radius: f32,
        /// Its full height, with both ends. It is never less than its width.
        #[data(default = 2.0, positive)]
        height: f32,
    },
}

impl MeshContent {
    pub(crate) fn build(self) -> Result<Mesh, MeshError> {
        let or_in_order =
            |indices: Vec<u32>, count| if indices.is_empty() { (0..).take(count).collect() } else { indices };
        match self {
            Self::Triangles { positions, indices } => {
                let indices = or_in_order(indices, positions.len());
                Mesh::flat_shaded(positions.into_iter().map(Vertex::at).collect(), indices)
            }
            Self::Vertices { vertices, indices, topology, deformation } => {
                let indices = or_in_order(indices, vertices.len());
                let mesh = Mesh::from_topology(topology, vertices, indices);
                mesh.and_then(|mesh| deformation.into_iter().try_fold(mesh, Mesh::with_deformation))
            }
            recipe => Ok(Mesh::from_recipe(recipe)),
        }
    }

    /// What a recipe describes.
    pub(crate) fn shape(&self) -> Geometry {
        let Grids { vertices, indices } = match *self {
            Self::Cuboid { size } => Grids::cuboid(size),
            Self::Sphere { radius } => Grids::sphere(radius),
            Self::Plane { size } => Grids::plane(size),
            Self::Prism { sides, radius, height } => Grids::column(sides, radius, height, false),
            Self::Cylinder { sides, radius, height } => Grids::column(sides, radius, height, true),
            Self::Capsule { radius, height } => Grids::capsule(radius, height),
            Self::Triangles { .. } | Self::Vertices { .. } => unreachable!("these are built at once"),
        };
        Geometry::new(vertices, indices)
    }
}

impl Mesh {
    /// A box of this full width, height and depth, with the whole texture on each face.
    pub fn cuboid(size: Vec3) -> Self {
        Self::from_recipe(MeshContent::Cuboid { size })
    }

    /// A ball, with the texture wrapped around its Y axis.
    pub fn sphere(radius: f32) -> Self {
        Self::from_recipe(MeshContent::Sphere { radius })
    }

    /// A rectangle of this full size along X and Z, facing up.
    pub fn plane(size: Vec2) -> Self {
        Self::from_recipe(MeshContent::Plane { size })
    }

    /// An upright column with from 3 to 1024 flat sides, and an edge toward +Z.
    pub fn prism(sides: u32, radius: f32, height: f32) -> Self {
        Self::from_recipe(MeshContent::Prism { sides, radius, height })
    }

    /// As [`Mesh::prism`], but shaded as if it were round.
    pub fn cylinder(sides: u32, radius: f32, height: f32) -> Self {
        Self::from_recipe(MeshContent::Cylinder { sides, radius, height })
    }

    /// An upright column with half a ball on each end. `height` includes both, and is at least twice `radius`.
    pub fn capsule(radius: f32, height: f32) -> Self {
        Self::from_recipe(MeshContent::Capsule { radius, height })
    }
}

/// The point of a unit ball that has these texture coordinates.
fn on_ball(uv: Vec2) -> Vec3 {
    // Taking the fraction gives both sides of the seam exactly the same positions.
    let (x, z) = (uv.x.fract() * TAU).sin_cos();
    let (ring_radius, y) = (uv.y * PI).sin_cos();
    Vec3::new(x * ring_radius, y, z * ring_radius)
}

#[derive(Default)]
struct Grids {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Grids {
    /// Adds quads over `surface`, which gives a position and a normal for texture coordinates
    /// that run right and down when seen from the front.
    fn add(&mut self, columns: u32, rows: u32, surface: impl Fn(Vec2) -> (Vec3, Vec3)) {
        for row in 0..=rows {
            for column in 0..=columns {
                if row < rows && column < columns {
                    let here = self.vertices.len() as u32;
                    let below = here + columns + 1;
                    self.indices.extend([here, below, below + 1, here, below + 1, here + 1]);
                }
                let uv = Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32);
                let (position, normal) = surface(uv);
                self.vertices.push(Vertex { normal, uv, ..Vertex::at(position) });
            }
        }
    }

    fn cuboid(size: Vec3) -> Self {
        let mut grids = Grids::default();
        for normal in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
            let down = if normal.y == 0.0 { Vec3::NEG_Y } else { Vec3::Z * normal.y };
            let right = normal.cross(down);
            grids.add(1, 1, |uv| {
                let position = normal * 0.5 + right * (uv.x - 0.5) + down * (uv.y - 0.5);
                (position * size.abs(), normal)
            });
        }
        grids
    }

    fn sphere(radius: f32) -> Self {
        let mut grids = Grids::default();
        grids.add(SPHERE_SEGMENTS, SPHERE_RINGS, |uv| {
            let normal = on_ball(uv);
            (normal * radius.abs(), normal)
        });
        grids
    }

    /// A ball whose equator is doubled and pulled apart. The texture is spread evenly from pole to pole.
    fn capsule(radius: f32, height: f32) -> Self {
        let radius = radius.abs();
        let (straight, rings) = ((height.abs() - 2.0 * radius).max(0.0), SPHERE_RINGS as f32);
        let mut grids = Grids::default();
        grids.add(SPHERE_SEGMENTS, SPHERE_RINGS + 1, |uv| {
            let is_lower = f32::from(uv.y > 0.5);
            let normal = on_ball(uv.with_y(((uv.y * (rings + 1.0)).round() - is_lower) / rings));
            (normal * radius + Vec3::Y * (0.5 - is_lower) * straight, normal)
        });
        let length = (PI * radius + straight).max(f32::MIN_POSITIVE);
        for Vertex { normal, uv, .. } in &mut grids.vertices {
            uv.y = (normal.y.acos() * radius + f32::from(uv.y > 0.5) * straight) / length;
        }
        grids
    }

    fn plane(size: Vec2) -> Self {
        let mut grids = Grids::default();
        grids.add(1, 1, |uv| {
            let offset = (uv - 0.5) * size.abs();
            (Vec3::new(offset.x, 0.0, offset.y), Vec3::Y)
        });
        grids
    }

    /// The texture is wrapped once around it, and laid flat on each end.
    fn column(sides: u32, radius: f32, height: f32, is_round: bool) -> Self {
        let (sides, radius, height) = (sides.clamp(MIN_SIDES, MAX_SIDES), radius.abs(), height.abs());
        let outward = |edge: f32| {
            let (x, z) = ((edge / sides as f32).fract() * TAU).sin_cos();
            Vec3::new(x, 0.0, z)
        };
        let edges = || (0..sides).map(|edge| edge as f32);
        let mut grids = Self::default();
        for edge in edges() {
            let first = grids.vertices.len();
            grids.add(1, 1, |uv| {
                let position = outward(edge + uv.x) * radius + Vec3::Y * (0.5 - uv.y) * height;
                (position, outward(edge + if is_round { uv.x } else { 0.5 }))
            });
            for vertex in &mut grids.vertices[first..] {
                vertex.uv.x = (edge + vertex.uv.x) / sides as f32;
            }
        }
        for up in [1.0, -1.0] {
            let first = grids.vertices.len() as u32;
            grids.indices.extend((first + 2..first + sides).flat_map(|last| [first, last - 1, last]));
            grids.vertices.extend(edges().map(|edge| {
                // The underside runs the other way round, so that it faces down.
                let rim = outward(if up > 0.0 { edge } else { sides as f32 - edge });
                let (normal, uv) = (Vec3::Y * up, Vec2::new(rim.x, rim.z * up) * 0.5 + 0.5);
                Vertex { normal, uv, ..Vertex::at(rim * radius + normal * height * 0.5) }
            }));
        }
        grids
    }
}
