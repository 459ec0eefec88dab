//! Boxes, and which of them a view may see.

use leveret_assets::Aabb;
use leveret_core::math::{Affine3A, BVec4A, Mat4, Vec3, Vec3A, Vec4};

use super::cache::prefetch;
use super::rows::ROWS;

/// An [`Aabb`] in the form that is quickest to transform and to test.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub center: Vec3A,
    pub reach: Vec3A,
}

impl Extent {
    /// Holds nothing, and is not finite however it is transformed.
    pub const EMPTY: Self = Self { center: Vec3A::ZERO, reach: Vec3A::NEG_INFINITY };

    #[inline]
    pub fn between(min: Vec3A, max: Vec3A) -> Self {
        Self { center: min * 0.5 + max * 0.5, reach: max * 0.5 - min * 0.5 }
    }

    #[inline]
    pub fn of(bounds: Aabb) -> Self {
        if bounds.is_finite() { Self::between(bounds.min.into(), bounds.max.into()) } else { Self::EMPTY }
    }

    #[inline]
    pub fn widened(self, margin: f32) -> Self {
        Self { reach: self.reach + margin, ..self }
    }

    #[inline]
    pub fn transformed(self, transform: &Affine3A) -> Self {
        Self { center: transform.transform_point3a(self.center), reach: transform.matrix3.abs() * self.reach }
    }

    #[inline]
    pub fn is_finite(self) -> bool {
        (self.center + self.reach).is_finite()
    }
}

/// The box around some others. One that is not finite spoils it.
pub(super) struct Hull {
    min: Vec3A,
    max: Vec3A,
    is_sound: bool,
}

impl Hull {
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY, is_sound: true };

    #[inline]
    pub fn add(&mut self, extent: Extent) {
        self.min = self.min.min(extent.center - extent.reach);
        self.max = self.max.max(extent.center + extent.reach);
        self.is_sound &= extent.is_finite();
    }

    pub fn extent(&self) -> Extent {
        if self.is_sound { Extent::between(self.min, self.max) } else { Extent::EMPTY }
    }
}

/// A box for each row of a page, laid out so that four are tested at once.
pub(super) struct Boxes([Four; ROWS / 4]);

/// By axis, then by row.
#[derive(Clone, Copy)]
struct Four {
    centers: [Vec4; 3],
    reaches: [Vec4; 3],
}

impl Boxes {
    pub const EMPTY: Self = Self([Four { centers: [Vec4::ZERO; 3], reaches: [Vec4::NEG_INFINITY; 3] }; ROWS / 4]);

    #[inline]
    pub fn set(&mut self, row: usize, extent: Extent) {
        let four = &mut self.0[row / 4];
        for axis in 0..3 {
            four.centers[axis].as_mut()[row % 4] = extent.center[axis];
            four.reaches[axis].as_mut()[row % 4] = extent.reach[axis];
        }
    }

    #[inline]
    pub fn center(&self, row: usize) -> Vec3A {
        self.0[row / 4].centers.map(|axis| axis.as_ref()[row % 4]).into()
    }

    /// Returns the rows whose box is finite, and the box around those.
    pub fn finite(&self) -> (u64, Aabb) {
        let (mut rows, mut min, mut max) = (0, [Vec4::INFINITY; 3], [Vec4::NEG_INFINITY; 3]);
        for Four { centers, reaches } in self.0.iter().rev() {
            let lows = [0, 1, 2].map(|axis| centers[axis] - reaches[axis]);
            let highs = [0, 1, 2].map(|axis| centers[axis] + reaches[axis]);
            let is_finite = ((highs[0] - lows[0]) + (highs[1] - lows[1]) + (highs[2] - lows[2])).is_finite_mask();
            for axis in 0..3 {
                min[axis] = Vec4::select(is_finite, min[axis].min(lows[axis]), min[axis]);
                max[axis] = Vec4::select(is_finite, max[axis].max(highs[axis]), max[axis]);
            }
            rows = rows << 4 | u64::from(is_finite.bitmask());
        }
        (rows, Aabb { min: Vec3::from(min.map(Vec4::min_element)), max: Vec3::from(max.map(Vec4::max_element)) })
    }
}

/// The planes that bound a view, facing inwards.
pub(crate) struct Frustum([Vec4; 6]);

impl Frustum {
    pub fn new(clip_from_world: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z])
    }

    /// False only if all of `bounds` lies outside one plane.
    pub fn may_contain(&self, bounds: Aabb) -> bool {
        let extent = Extent::of(bounds);
        self.0.iter().all(|&plane| heights(plane, extent).1 >= 0.0)
    }

    /// [`Self::may_contain`] for each row. `all` holds every box, and `next` will be asked about next.
    pub(super) fn rows_within(&self, boxes: &Boxes, all: Aabb, next: Option<&Boxes>) -> u64 {
        let all = Extent::of(all);
        let (mut cutting, mut count) = ([Side::default(); 6], 0);
        for plane in self.0 {
            let (lowest, highest) = heights(plane, all);
            if highest < 0.0 || highest.is_nan() {
                return 0;
            }
            cutting[count] = Side::new(plane);
            count += usize::from(lowest < 0.0);
        }
        if count == 0 {
            return u64::MAX;
        }
        boxes.0.iter().enumerate().fold(0, |rows, (index, four)| {
            // A little at a time, so that the waiting hides behind the sums.
            next.into_iter().for_each(|next| prefetch(&next.0[index]));
            let inside = cutting[..count].iter().fold(BVec4A::TRUE, |inside, side| inside & side.may_hold(four));
            rows >> 4 | u64::from(inside.bitmask()) << (ROWS - 4)
        })
    }
}

/// Those of a box's lowest and highest corners.
#[inline]
fn heights(plane: Vec4, extent: Extent) -> (f32, f32) {
    let normal = Vec3A::from_vec4(plane);
    let (height, reach) = (normal.dot(extent.center) + plane.w, normal.abs().dot(extent.reach));
    (height - reach, height + reach)
}

/// A plane, with each number ready for four boxes at once.
#[derive(Clone, Copy, Default)]
struct Side {
    normal: [Vec4; 3],
    spread: [Vec4; 3],
    floor: Vec4,
}

impl Side {
    #[inline]
    fn new(plane: Vec4) -> Self {
        let normal = [plane.x, plane.y, plane.z].map(Vec4::splat);
        Self { normal, spread: normal.map(Vec4::abs), floor: Vec4::splat(-plane.w) }
    }

    #[inline]
    fn may_hold(&self, Four { centers, reaches }: &Four) -> BVec4A {
        let height = centers[0] * self.normal[0] + centers[1] * self.normal[1] + centers[2] * self.normal[2];
        let reach = reaches[0] * self.spread[0] + reaches[1] * self.spread[1] + reaches[2] * self.spread[2];
        (height + reach).cmpge(self.floor)
    }
}
