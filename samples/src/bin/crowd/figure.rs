//! A little jointed figure: its skeleton, and one mesh that the skeleton bends. It faces -Z.

use std::f32::consts::{FRAC_PI_2, TAU};

use leveret::assets::{Deformation, Influence, Skin, Skinned, Vertex};
use leveret::prelude::*;

pub const HIPS: Vec3 = Vec3::new(0.0, 0.5, 0.0);

/// Each bone's name, its parent's, and where it turns while the figure stands. Parents come first.
const BONES: [(&str, &str, Vec3); 13] = [
    ("hips", "", HIPS),
    ("chest", "hips", Vec3::new(0.0, 0.66, 0.0)),
    ("head", "chest", Vec3::new(0.0, 0.92, 0.0)),
    ("arm.l", "chest", Vec3::new(-0.185, 0.82, 0.0)),
    ("forearm.l", "arm.l", Vec3::new(-0.185, 0.66, 0.0)),
    ("thigh.l", "hips", Vec3::new(-0.085, 0.48, 0.0)),
    ("shin.l", "thigh.l", Vec3::new(-0.085, 0.27, 0.0)),
    ("foot.l", "shin.l", Vec3::new(-0.085, 0.07, 0.0)),
    ("arm.r", "chest", Vec3::new(0.185, 0.82, 0.0)),
    ("forearm.r", "arm.r", Vec3::new(0.185, 0.66, 0.0)),
    ("thigh.r", "hips", Vec3::new(0.085, 0.48, 0.0)),
    ("shin.r", "thigh.r", Vec3::new(0.085, 0.27, 0.0)),
    ("foot.r", "shin.r", Vec3::new(0.085, 0.07, 0.0)),
];

/// The length over which skin passes from one bone to the next.
const BLEND: f32 = 0.14;

// Shades of each figure's tint.
const LIGHT: f32 = 1.0;
const COAT: f32 = 0.7;
const TROUSERS: f32 = 0.22;
const DARK: f32 = 0.02;

/// What all figures share.
pub struct Figure {
    body: MeshRenderer,
    skin: Handle<Skin>,
}

impl Figure {
    pub fn new() -> Result<Self, SetupError> {
        let skin = Skin::new(BONES.map(|(_, _, pivot)| Affine3A::from_translation(-pivot)).into());
        let body = MeshRenderer::new(mesh()?, Material::default().with_roughness(0.5));
        Ok(Self { body, skin: Handle::new(skin) })
    }

    /// Gives `root` a skeleton and a body of this colour.
    pub fn dress(&self, world: &mut World, root: Entity, color: Color) -> Result<(), SetupError> {
        let mut joints = Vec::with_capacity(BONES.len());
        for (name, parent, pivot) in BONES {
            let (parent, origin) = bone(parent).map_or((root, Vec3::ZERO), |index| (joints[index], BONES[index].2));
            joints.push(world.spawn_child(parent, (Name::new(name), Transform::from_translation(pivot - origin)))?);
        }
        Ok(world.insert(root, (self.body.clone(), Tint(color), Skinned::new(self.skin.clone(), joints)))?)
    }
}

fn bone(name: &str) -> Option<usize> {
    BONES.iter().position(|bone| bone.0 == name)
}

fn mesh() -> Result<Mesh, SetupError> {
    let mut body = Body::default();
    let ball = |x, y, z, radii: [f32; 3]| Pill { top: Vec3::new(x, y, z), length: 0.0, radii: radii.into() };
    let limb = |x, y, length, radius| Pill { top: Vec3::new(x, y, 0.0), length, radii: Vec3::splat(radius) };
    body.add(Pill { length: 0.22, ..ball(0.0, 0.78, 0.0, [0.16, 0.13, 0.125]) }, 10, COAT, "hips", "chest");
    body.add(ball(0.0, 1.08, 0.0, [0.21, 0.19, 0.19]), 14, LIGHT, "head", "head");
    for (side, x) in [("l", -1.0), ("r", 1.0)] {
        let [arm, forearm, thigh, shin, foot] =
            ["arm", "forearm", "thigh", "shin", "foot"].map(|it| format!("{it}.{side}"));
        body.add(ball(x * 0.072, 1.09, -0.17, [0.027, 0.046, 0.02]), 6, DARK, "head", "head");
        body.add(limb(x * 0.185, 0.82, 0.28, 0.052), 6, COAT, &arm, &forearm);
        body.add(ball(x * 0.185, 0.49, 0.0, [0.06; 3]), 6, LIGHT, &forearm, &forearm);
        body.add(limb(x * 0.085, 0.48, 0.38, 0.066), 6, TROUSERS, &thigh, &shin);
        body.add(ball(x * 0.085, 0.05, -0.035, [0.07, 0.055, 0.115]), 6, DARK, &foot, &foot);
    }
    let deformation = Deformation::default().with_influences(body.influences);
    Ok(Mesh::new(body.vertices, body.indices)?.with_deformation(deformation)?)
}

/// A squashed ball around `top`, whose lower half is pulled down by `length`.
struct Pill {
    top: Vec3,
    length: f32,
    radii: Vec3,
}

#[derive(Default)]
struct Body {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    influences: Vec<Influence>,
}

impl Body {
    /// Adds a pill that follows the bone `inner`, and `outer` from where that begins.
    fn add(&mut self, pill: Pill, sides: u32, shade: f32, inner: &str, outer: &str) {
        // Each ring has a latitude, and a share of the length.
        let (cap, straight) = (sides.div_ceil(4), if pill.length > 0.0 { 4 } else { 0 });
        let latitude = |ring: u32| FRAC_PI_2 * ring as f32 / cap as f32;
        let rings = ((0..=cap).rev().map(|ring| (latitude(ring), 0.0)))
            .chain((1..=straight).map(|ring| (0.0, ring as f32 / straight as f32)))
            .chain((1..=cap).map(|ring| (-latitude(ring), 1.0)));
        let joints = [inner, outer].map(|name| bone(name).expect("the skeleton has it"));
        let [start, pivot] = joints.map(|joint| BONES[joint].2);

        for (ring, (latitude, share)) in rings.enumerate() {
            let first = self.vertices.len() as u32;
            for side in 0..sides {
                let outward = Quat::from_rotation_y(TAU * side as f32 / sides as f32)
                    * Vec3::new(0.0, latitude.sin(), latitude.cos());
                let position = pill.top + outward * pill.radii - Vec3::Y * pill.length * share;
                let mut vertex = Vertex::at(position);
                (vertex.normal, vertex.color) = ((outward / pill.radii).normalize(), [shade, shade, shade, 1.0]);
                self.vertices.push(vertex);

                let pull = (0.5 + (position - pivot).dot((pivot - start).normalize_or_zero()) / BLEND).clamp(0.0, 1.0);
                let joints = [joints[0] as u16, joints[1] as u16, 0, 0];
                self.influences.push(Influence { joints, weights: [1.0 - pull, pull, 0.0, 0.0] });

                if ring > 0 {
                    let (here, next) = (first + side, first + (side + 1) % sides);
                    self.indices.extend([here - sides, here, next, here - sides, next, next - sides]);
                }
            }
        }
    }
}
