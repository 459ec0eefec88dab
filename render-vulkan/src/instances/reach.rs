//! Bounds that follow a mesh's pose.
//!
//! A skinned vertex is an average of the places where its joints would put it, so it stays within the box around
//! what each joint would do to all of its vertices.

use leveret_assets::{Aabb, Deformation};
use leveret_core::math::Vec3A;

use super::bounds::Extent;

/// Boxes in the space of the unposed mesh.
pub(super) struct Reach {
    pub whole: Extent,
    /// Around the vertices that follow each joint, up to the last that any does.
    pub joints: Vec<Option<Extent>>,
    /// Around the vertices that follow none.
    pub loose: Option<Extent>,
    /// Around the shifts of each morph target.
    pub targets: Vec<Extent>,
}

impl Reach {
    pub fn new(deformation: &Deformation) -> Self {
        let (mut joints, mut loose) = (Vec::new(), Aabb::EMPTY);
        for (index, vertex) in deformation.unposed.iter().enumerate() {
            let point = Aabb { min: vertex.position, max: vertex.position };
            let influences = deformation.influences.iter().map(|set| set[index]);
            let mut is_loose = true;
            for (joint, weight) in influences.flat_map(|four| four.joints.into_iter().zip(four.weights)) {
                if weight > 0.0 {
                    let joint = usize::from(joint);
                    joints.resize(joints.len().max(joint + 1), Aabb::EMPTY);
                    (joints[joint], is_loose) = (joints[joint].union(point), false);
                }
            }
            if is_loose {
                loose = loose.union(point);
            }
        }
        let filled = |bounds: Aabb| bounds.is_finite().then(|| Extent::of(bounds));
        let shifts = deformation.morph_targets.iter().map(|target| Aabb::around(target.positions.iter().copied()));
        Self {
            whole: Extent::of(joints.iter().copied().fold(loose, Aabb::union)),
            joints: joints.into_iter().map(filled).collect(),
            loose: filled(loose),
            targets: shifts.map(|shifts| filled(shifts).unwrap_or(NO_SHIFT)).collect(),
        }
    }

    /// Around all that these weights can add to a vertex.
    pub fn shift(&self, weights: impl Iterator<Item = (usize, f32)>) -> Extent {
        let parts = weights.filter_map(|(target, weight)| Some((self.targets.get(target)?, weight)));
        parts.fold(NO_SHIFT, |sum, (target, weight)| Extent {
            center: sum.center + target.center * weight,
            reach: sum.reach + target.reach * weight.abs(),
        })
    }
}

const NO_SHIFT: Extent = Extent { center: Vec3A::ZERO, reach: Vec3A::ZERO };

#[inline]
pub(super) fn shifted(extent: Extent, shift: Extent) -> Extent {
    Extent { center: extent.center + shift.center, reach: extent.reach + shift.reach }
}
