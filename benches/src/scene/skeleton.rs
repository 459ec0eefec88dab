//! The shape of one skeleton: a spine of five bones, and nine limbs of five hung along it.

use leveret_core::math::{Affine3A, Quat, Vec3};

pub const SPINE_BONES: usize = 5;
pub const LIMB_BONES: usize = 5;
pub const LIMBS: usize = 9;
pub const BONES: usize = SPINE_BONES + LIMBS * LIMB_BONES;

/// What a moving bone turns by in a frame.
pub const TURN: Quat = Quat::from_xyzw(0.006, 0.008, 0.0, 0.99995);

/// A local transform that belongs to no framework.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "peers", derive(flecs_ecs::macros::Component))]
pub struct Pose {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Pose {
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    #[inline]
    pub fn affine(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

/// The rest pose, worked out once so that spawning is not timed with trigonometry in it.
pub struct Rig([Pose; BONES]);

impl Rig {
    pub fn new() -> Self {
        Self(std::array::from_fn(|bone| Pose {
            translation: Vec3::new(0.01 * bone as f32, 0.25, 0.0),
            rotation: Quat::from_rotation_z(0.1 + 0.02 * bone as f32),
            scale: Vec3::splat(0.98),
        }))
    }

    #[inline]
    pub fn pose(&self, skeleton: usize, bone: usize) -> Pose {
        let mut pose = self.0[bone];
        if bone == 0 {
            pose.translation = Vec3::new((skeleton % 50) as f32, 0.0, (skeleton / 50 % 50) as f32);
        }
        pose
    }

    /// The parent of any bone but the root, which is bone 0. Parents come before their children.
    #[inline]
    pub fn parent(bone: usize) -> usize {
        match bone.checked_sub(SPINE_BONES) {
            Some(offset) if offset % LIMB_BONES == 0 => offset / LIMB_BONES % SPINE_BONES,
            _ => bone - 1,
        }
    }

    /// The first bone of each limb.
    pub fn limbs() -> impl Iterator<Item = usize> {
        (SPINE_BONES..BONES).step_by(LIMB_BONES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nine_limbs_of_five_hang_along_the_whole_spine() {
        let hung_from: Vec<_> = Rig::limbs().map(Rig::parent).collect();
        assert_eq!(hung_from, [0, 1, 2, 3, 4, 0, 1, 2, 3]);
        let is_tip = |bone: &usize| (1..BONES).all(|child| Rig::parent(child) != *bone);
        let tips: Vec<_> = (0..BONES).filter(is_tip).collect();
        assert_eq!(tips, Rig::limbs().map(|first| first + 4).collect::<Vec<_>>());
    }
}
