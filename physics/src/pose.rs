//! Between the transforms of entities, which scale, and the poses of PhysX, which do not.

use std::ops::Mul;

use leveret_core::math::{Affine3A, Mat3A, Quat, Vec3};
use leveret_core::{Data, Transform};

use crate::refusal::{Cause, MAX_DISTANCE, check_length, check_range};

#[derive(Clone, Copy, Debug, PartialEq, Data)]
pub(crate) struct Pose {
    pub(crate) position: Vec3,
    pub(crate) rotation: Quat,
}

impl Mul for Pose {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        let rotation = (self.rotation * inner.rotation).normalize();
        Self { position: self.position + self.rotation * inner.position, rotation }
    }
}

impl Pose {
    pub(crate) const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY };

    pub(crate) fn inverse(self) -> Self {
        let rotation = self.rotation.inverse();
        Self { position: rotation * -self.position, rotation }
    }

    /// For one that comes from a file, or from a solver that may have blown up.
    pub(crate) fn is_valid(self) -> bool {
        self.position.length() <= MAX_DISTANCE * 4.0 && self.rotation.is_normalized()
    }

    /// Whether they differ by no more than rounding.
    pub(crate) fn is_near(self, other: Self) -> bool {
        let slack = 1e-4 * self.position.length().max(1.0);
        let is_turned = |rotation: Quat| !self.rotation.abs_diff_eq(rotation, 1e-4);
        self.position.abs_diff_eq(other.position, slack) && !(is_turned(other.rotation) && is_turned(-other.rotation))
    }

    /// Splits a transform into a pose and a scale, dropping shear. A mirror makes X's scale negative.
    pub(crate) fn split(transform: Affine3A) -> Result<(Self, Vec3), Cause> {
        let position = Vec3::from(transform.translation);
        check_length("distance from the origin", position, MAX_DISTANCE)?;
        let matrix = transform.matrix3;
        let axes = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
        let mut scale = Vec3::from_array(axes.map(|axis| axis.length()));
        for along_axis in scale.to_array() {
            check_range("scale", along_axis, 1e-6..=1e6)?;
        }
        scale.x = scale.x.copysign(matrix.determinant());
        let rotation = rotation_of(matrix, scale);
        if !rotation.is_finite() {
            return Err(Cause::Skewed);
        }
        Ok((Self { position, rotation }, scale))
    }

    /// The transform under `parent`, of local scale `scale`, that gives a body of `world_scale`
    /// this pose in the world.
    pub(crate) fn to_local(self, parent: Option<Affine3A>, scale: Vec3, world_scale: Vec3) -> Transform {
        let (translation, rotation) = match parent {
            None if scale.is_negative_bitmask() == 0 => (self.position, self.rotation),
            _ => {
                let world = Mat3A::from_quat(self.rotation) * Mat3A::from_diagonal(world_scale);
                let parent = parent.unwrap_or(Affine3A::IDENTITY);
                let to_parent = parent.matrix3.inverse();
                let offset = self.position - Vec3::from(parent.translation);
                (to_parent * offset, rotation_of(to_parent * world, scale))
            }
        };
        Transform { translation, rotation, scale }
    }
}

/// The rotation of `matrix`, whose axes are scaled with the signs of `scale`.
fn rotation_of(matrix: Mat3A, scale: Vec3) -> Quat {
    // Squaring up the axes removes the shear that an unevenly scaled parent gives.
    let x = (matrix.x_axis * scale.x.signum()).normalize();
    let z = x.cross(matrix.y_axis * scale.y.signum()).normalize();
    Quat::from_mat3a(&Mat3A::from_cols(x, z.cross(x), z)).normalize()
}

/// A scale read from a turning matrix wavers by rounding, which must not rebuild shapes.
pub(crate) fn is_same_scale(a: Vec3, b: Vec3) -> bool {
    (a / b).abs_diff_eq(Vec3::ONE, 1e-4)
}
