//! Convex hulls, shared between colliders.

use std::any::Any;
use std::f32::consts::TAU;
use std::fmt;
use std::sync::{Arc, OnceLock};

use leveret_core::Data;
use leveret_core::math::Vec3;
use leveret_core::reflect::{DataError, Share, fingerprint};

use crate::native::ConvexMesh;
use crate::refusal::Cause;

/// The least thickness of a hull, as a share of its length. PhysX merges faces closer than 0.0007.
const MIN_THICKNESS: f32 = 0.002;

/// The smallest convex solid around some points.
///
/// Clones are cheap and share one cooked hull, across colliders, scales and worlds. PhysX
/// approximates a hull of more than 255 corners or faces.
#[derive(Clone, Data)]
pub struct Hull(Arc<Shared>);

/// A convex solid.
#[derive(Data)]
enum HullContent {
    /// Around these points, which may repeat or lie inside it.
    Points(Vec<Vec3>),
    /// Upright and centred, with the corners of the mesh of that name.
    Prism {
        #[data(default = 6, range(3, 127))]
        sides: u32,
        /// From its axis to a corner.
        #[data(default = 0.5, positive)]
        radius: f32,
        #[data(default = 1.0, positive)]
        height: f32,
    },
}

struct Shared {
    points: Vec<Vec3>,
    centre: Vec3,
    size: Vec3,
    digest: u64,
    /// The hull and its mirror image, as PhysX cannot scale one by a negative number.
    cooked: [OnceLock<Result<Arc<ConvexMesh>, Cause>>; 2],
}

impl Hull {
    /// The hull of `points`, which may repeat or lie inside it. It is cooked when first simulated.
    pub fn new(points: impl IntoIterator<Item = Vec3>) -> Self {
        let mut points: Vec<_> = points.into_iter().collect();
        let bits = |point: &Vec3| point.to_array().map(f32::to_bits);
        points.sort_unstable_by_key(bits);
        points.dedup_by_key(|point| bits(point));
        let digest = fingerprint(&points);

        let min = points.iter().copied().fold(Vec3::MAX, Vec3::min);
        let max = points.iter().copied().fold(Vec3::MIN, Vec3::max);
        let (centre, size) = (min.midpoint(max), max - min);
        Self(Arc::new(Shared { points, centre, size, digest, cooked: Default::default() }))
    }

    /// Upright and centred.
    pub(crate) fn prism(sides: u32, radius: f32, height: f32) -> Self {
        let angles = (0..sides).map(|side| (side as f32 / sides as f32 * TAU).sin_cos());
        Self::new(angles.flat_map(|(x, z)| [-0.5, 0.5].map(|y| Vec3::new(x * radius, y * height, z * radius))))
    }

    /// Centred and scaled to a length of one, since cooking has fixed tolerances.
    fn unit_points(&self) -> Vec<Vec3> {
        let length = self.0.size.max_element().max(f32::MIN_POSITIVE);
        self.0.points.iter().map(|&point| (point - self.0.centre) / length).collect()
    }

    /// Whether the points are finite and enclose a volume. A collider with any other hull is refused.
    pub fn is_solid(&self) -> bool {
        self.check().is_ok()
    }

    pub(crate) fn check(&self) -> Result<(), Cause> {
        let points = self.unit_points();
        if !points.iter().all(|point| point.is_finite()) {
            return Err(Cause::HullNotFinite);
        }
        // Three times, find the point furthest from all that is spanned so far.
        let origin = *points.first().ok_or(Cause::FlatHull)?;
        let mut offsets: Vec<_> = points.iter().map(|&point| point - origin).collect();
        for _ in 0..3 {
            let furthest = (offsets.iter().copied())
                .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
                .filter(|offset| offset.length() >= MIN_THICKNESS)
                .ok_or(Cause::FlatHull)?;
            for offset in &mut offsets {
                *offset = offset.reject_from(furthest);
            }
        }
        Ok(())
    }

    pub(crate) fn centre(&self) -> Vec3 {
        self.0.centre
    }

    pub(crate) fn size(&self) -> Vec3 {
        self.0.size
    }

    /// The hull, centred and one unit long; if `mirrored`, with its X axis reversed.
    pub(crate) fn cooked(&self, mirrored: bool) -> Result<Arc<ConvexMesh>, Cause> {
        let cook = || {
            self.check()?;
            let flip = Vec3::new(if mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
            let points: Vec<_> = self.unit_points().into_iter().map(|point| point * flip).collect();
            ConvexMesh::around(&points).map(Arc::new)
        };
        self.0.cooked[usize::from(mirrored)].get_or_init(cook).clone()
    }
}

/// Hulls are equal if they were made from the same points.
impl PartialEq for Hull {
    fn eq(&self, other: &Self) -> bool {
        self.0.digest == other.0.digest
    }
}

impl Share for Shared {
    type Content = HullContent;

    fn fingerprint(&self) -> u64 {
        self.digest
    }

    fn content(&self) -> Result<HullContent, DataError> {
        Ok(HullContent::Points(self.points.clone()))
    }

    fn make(content: HullContent, _: &dyn Any) -> Result<Arc<Self>, DataError> {
        Ok(match content {
            HullContent::Points(points) => Hull::new(points).0,
            HullContent::Prism { sides, radius, height } => Hull::prism(sides.min(127), radius, height).0,
        })
    }
}

impl fmt::Debug for Hull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hull({} points)", self.0.points.len())
    }
}
