//! Where entities are.

use glam::{Affine3A, Mat3, Quat, Vec3, Vec3A, Vec3Swizzles};

use crate::Component;

/// Position, rotation and scale relative to the nearest ancestor that has a transform.
///
/// Y is up and forward is -Z. Adding one adds a [`WorldTransform`], and removing it removes that.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(owns(WorldTransform))]
pub struct Transform {
    /// Position, in metres.
    pub translation: Vec3,
    /// Must be of unit length.
    pub rotation: Quat,
    /// Applied before the rotation.
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Transform {
    /// Exactly where the parent is.
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// At a position.
    pub const fn from_xyz(x: f32, y: f32, z: f32) -> Self {
        Self::from_translation(Vec3::new(x, y, z))
    }

    /// At a position.
    pub const fn from_translation(translation: Vec3) -> Self {
        Self::IDENTITY.with_translation(translation)
    }

    /// Only turned.
    pub const fn from_rotation(rotation: Quat) -> Self {
        Self::IDENTITY.with_rotation(rotation)
    }

    /// Only scaled.
    pub const fn from_scale(scale: Vec3) -> Self {
        Self::IDENTITY.with_scale(scale)
    }

    /// The transform nearest to a matrix. Shear is lost.
    pub fn from_affine(affine: Affine3A) -> Self {
        let (scale, rotation, translation) = affine.to_scale_rotation_translation();
        // A zero scale leaves no axis to read the rotation from.
        let rotation = Some(rotation.normalize()).filter(|rotation| rotation.is_finite());
        Self { translation, rotation: rotation.unwrap_or_default(), scale }
    }

    /// The same at another position.
    #[must_use]
    pub const fn with_translation(self, translation: Vec3) -> Self {
        Self { translation, ..self }
    }

    /// The same with another rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same with another scale.
    #[must_use]
    pub const fn with_scale(self, scale: Vec3) -> Self {
        Self { scale, ..self }
    }

    /// The same, turned so that forward points at `target`. Unchanged if it stands on the target.
    #[must_use]
    pub fn looking_at(self, target: Vec3, up: Vec3) -> Self {
        let Some(back) = (self.translation - target).try_normalize() else { return self };
        let right = up.cross(back).try_normalize().unwrap_or_else(|| back.any_orthonormal_vector());
        self.with_rotation(Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)))
    }

    /// The direction it faces, in its parent's space.
    #[inline]
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// As a matrix.
    #[inline(always)]
    pub fn to_affine(&self) -> Affine3A {
        // The same sums as glam's `from_scale_rotation_translation`, three at a time, in half the instructions.
        let once = Vec3A::from_vec4(self.rotation.into());
        let twice = once + once;
        let squares = once * twice;
        let diagonal = Vec3A::ONE - (squares.yxx() + squares.zzy());
        let (even, odd) = (once.xxy() * twice.zyz(), self.rotation.w * twice.yzx());
        let (sum, difference) = (even + odd, even - odd);
        Affine3A::from_cols(
            Vec3A::new(diagonal.x, sum.y, difference.x) * self.scale.x,
            Vec3A::new(difference.y, diagonal.y, sum.z) * self.scale.y,
            Vec3A::new(sum.x, difference.z, diagonal.z) * self.scale.z,
            self.translation.into(),
        )
    }
}

/// Where an entity is in the world. The transform system computes it whenever the world settles.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldTransform(Affine3A);

impl WorldTransform {
    /// For the system that computes these. To move an entity, write its [`Transform`].
    #[inline(always)]
    pub const fn new(affine: Affine3A) -> Self {
        Self(affine)
    }

    /// From the entity's space to the world's.
    #[inline(always)]
    pub fn affine(&self) -> Affine3A {
        self.0
    }

    /// Its position.
    #[inline]
    pub fn translation(&self) -> Vec3 {
        self.0.translation.into()
    }

    /// The direction it faces.
    #[inline]
    pub fn forward(&self) -> Vec3 {
        (-self.0.matrix3.z_axis).normalize_or_zero().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn the_matrix_is_exactly_glams() {
        let mut random = Random::new(1);
        for _ in 0..100 {
            let rotation = Quat::from_axis_angle(random.direction(), random.range(-4.0..4.0));
            let (translation, scale) = (random.direction() * 9.0, random.direction() * 3.0);
            let expected = Affine3A::from_scale_rotation_translation(scale, rotation, translation);
            assert_eq!(Transform { translation, rotation, scale }.to_affine(), expected);
        }
    }
}
