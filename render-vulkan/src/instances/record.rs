//! What a vertex shader reads about each entity.

use bytemuck::{Pod, Zeroable, cast};
use half::f16;
use leveret_assets::Color;
use leveret_core::math::{Affine3A, Vec3A};

/// Stands for no place among the poses.
pub(super) const UNPOSED: u32 = u32::MAX;

/// The three axes and the origin, each followed by a word: the tint's two, then the places of joints and of morphs.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Record(pub [[u32; 4]; 4]);

impl Record {
    #[inline]
    pub fn new(transform: Affine3A, tint: PackedTint, [joints, morphs]: [u32; 2]) -> Self {
        let column = |axis: Vec3A, word| cast(axis.extend(f32::from_bits(word)));
        let Affine3A { matrix3, translation } = transform;
        Self([
            column(matrix3.x_axis, tint.0[0]),
            column(matrix3.y_axis, tint.0[1]),
            column(matrix3.z_axis, joints),
            column(translation, morphs),
        ])
    }
}

/// Four half floats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PackedTint(pub [u32; 2]);

impl PackedTint {
    pub const WHITE: Self = Self([f16::ONE.to_bits() as u32 * 0x1_0001; 2]);

    pub fn new(color: Color) -> Self {
        // Bloom would spread one infinite pixel over the picture.
        let finite = |value: f32| if value > 0.0 { value.min(f16::MAX.to_f32()) } else { 0.0 };
        let [r, g, b, a] = color.to_array().map(|value| u32::from(f16::from_f32(finite(value)).to_bits()));
        Self([r | g << 16, b | a << 16])
    }
}
