//! The joints' matrices and the morph weights of one entity.
//!
//! In the buffer, joints are a count and then three rows for each. Morphs are a count and then a target and its
//! weight for each that is not 0.

use leveret_assets::{MorphWeights, Skin, Skinned};
use leveret_core::math::{Affine3A, Mat4};

use super::bounds::{Extent, Hull};
use super::looks::{Looks, Version};
use super::motion::Motion;
use super::reach::shifted;
use super::record::UNPOSED;
use super::sources::Sources;

/// One item of the buffer of poses.
pub(super) type Quad = [f32; 4];

pub(super) struct Pose {
    /// Its place in the buffer.
    pub start: usize,
    skin: Version<Skin>,
    joints: usize,
    targets: usize,
    /// Joints that are despawned or have no transform.
    lost: usize,
}

/// What poses one entity.
pub(super) struct Rig<'a, Pairs> {
    pub skinned: Option<&'a Skinned>,
    pub weights: Option<&'a MorphWeights>,
    /// Those of all its levels of detail.
    pub pairs: Pairs,
    pub looks: &'a Looks,
    pub sources: &'a Sources<'a>,
    pub motion: &'a Motion,
}

/// Where a pose has put a mesh.
pub(super) struct Placed {
    pub extent: Extent,
    pub is_mirrored: bool,
    /// Of its joints and of its morphs, in the buffer.
    pub places: [u32; 2],
}

impl Pose {
    pub const NONE: Self = Self { start: 0, skin: Version::NONE, joints: 0, targets: 0, lost: 0 };

    /// How many items it has room for in the buffer.
    pub fn len(&self) -> usize {
        self.joints_len() + self.targets + self.targets.min(1)
    }

    fn joints_len(&self) -> usize {
        3 * self.joints + self.joints.min(1)
    }

    /// Returns whether it must be written again. `is_dirty` says that it must anyway, and `may_move` that the world is
    /// not quite as it was.
    pub fn survey(&mut self, rig: Rig<'_, impl Iterator<Item = u32>>, is_dirty: bool, may_move: bool) -> bool {
        let skin = rig.skinned.and_then(|skinned| skinned.skin.get());
        let joints = rig.skinned.map_or(&[][..], |skinned| &skinned.joints);
        if self.skin.update(skin.as_ref()) || is_dirty {
            let needs = rig.pairs.filter_map(|pair| rig.looks.reach(pair));
            let (most_joints, most_targets) =
                needs.fold((0, 0), |most, reach| (reach.joints.len().max(most.0), reach.targets.len().max(most.1)));
            self.joints = skin.map_or(0, |skin| skin.inverse_bind_matrices.len()).min(joints.len()).min(most_joints);
            self.targets = rig.weights.map_or(0, |weights| weights.0.len()).min(most_targets);
            return true;
        }
        let (joints, Sources { transforms, since, .. }) = (&joints[..self.joints], *rig.sources);
        may_move
            && (joints.iter().any(|&joint| transforms.has_changed(joint, since) || rig.motion.has_changed(joint))
                || joints.iter().filter(|&&joint| transforms.get(joint).is_none()).count() != self.lost)
    }

    /// Fills `out`, which has [`Self::len`] items. `matrices` is room to work in.
    pub fn write(
        &mut self,
        rig: Rig<'_, impl Iterator<Item = u32>>,
        own: &Affine3A,
        matrices: &mut Vec<Affine3A>,
        out: &mut [Quad],
    ) -> Placed {
        self.find_matrices(&rig, own, matrices);
        let (joints_out, morphs_out) = out.split_at_mut(self.joints_len());
        let mut places = [UNPOSED; 2];
        if let Some((count, rows)) = joints_out.split_first_mut() {
            (*count, places[0]) = ([matrices.len() as f32, 0.0, 0.0, 0.0], self.start as u32);
            for (matrix, rows) in matrices.iter().zip(rows.as_chunks_mut().0) {
                let [x, y, z, _] = Mat4::from(*matrix).transpose().to_cols_array_2d();
                *rows = [x, y, z];
            }
        }
        let weights = rig.weights.map_or(&[][..], |weights| &weights.0[..self.targets]);
        let weights = weights.iter().copied().enumerate().filter(|(_, weight)| weight.is_finite() && *weight != 0.0);
        if let Some((count, pairs)) = morphs_out.split_first_mut() {
            (*count, places[1]) =
                ([weights.clone().count() as f32, 0.0, 0.0, 0.0], (self.start + joints_out.len()) as u32);
            let mut weights = weights.clone().map(|(target, weight)| [target as f32, weight, 0.0, 0.0]);
            pairs.fill_with(|| weights.next().unwrap_or_default());
        }

        let (mut hull, mut mirror) = (Hull::EMPTY, None);
        for pair in rig.pairs {
            let Some(reach) = rig.looks.reach(pair).filter(|_| self.len() > 0) else {
                rig.looks.add_rigid(pair, own, &mut hull);
                continue;
            };
            let shift = reach.shift(weights.clone());
            let Some(last) = matrices.last() else {
                hull.add(shifted(reach.whole, shift).transformed(own));
                continue;
            };
            reach.loose.into_iter().for_each(|loose| hull.add(shifted(loose, shift).transformed(own)));
            for (joint, extent) in reach.joints.iter().enumerate() {
                let (Some(extent), matrix) = (extent, matrices.get(joint).unwrap_or(last)) else { continue };
                hull.add(shifted(*extent, shift).transformed(matrix));
                mirror.get_or_insert(matrix);
            }
        }
        Placed { extent: hull.extent(), is_mirrored: mirror.unwrap_or(own).matrix3.determinant() < 0.0, places }
    }

    /// What follows a lost joint stays where it is in the unposed mesh.
    fn find_matrices<Pairs>(&mut self, rig: &Rig<'_, Pairs>, own: &Affine3A, matrices: &mut Vec<Affine3A>) {
        matrices.clear();
        self.lost = 0;
        let Some((skinned, skin)) = rig.skinned.and_then(|skinned| Some((skinned, skinned.skin.get()?))) else {
            return;
        };
        let bound = skinned.joints.iter().zip(&skin.inverse_bind_matrices).take(self.joints);
        matrices.extend(bound.map(|(&joint, inverse_bind)| {
            let transform = rig.sources.transforms.get(joint);
            self.lost += usize::from(transform.is_none());
            transform.map_or(*own, |transform| rig.motion.now.apply(joint, transform) * *inverse_bind)
        }));
    }
}
