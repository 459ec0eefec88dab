use leveret_assets::Aabb;
use leveret_core::math::{Mat4, Vec4};

/// The planes that bound a view, facing inwards.
pub(crate) struct Frustum([Vec4; 6]);

impl Frustum {
    pub fn new(clip_from_world: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z])
    }

    /// False only if all of `bounds` lies outside one plane.
    pub fn may_contain(&self, bounds: Aabb) -> bool {
        let (center, reach) = (bounds.center().extend(1.0), bounds.size() * 0.5);
        self.0.iter().all(|plane| plane.dot(center) + plane.truncate().abs().dot(reach) >= 0.0)
    }
}
