//! The scene that both sides build, and what is compared afterwards.

use leveret_core::math::{Quat, Vec3};

pub const STEPS: u32 = 200;
pub const BOX_SIZE: Vec3 = Vec3::ONE;
pub const GROUND_SIZE: Vec3 = Vec3::new(400.0, 4.0, 400.0);
/// Puts its top at a height of zero.
pub const GROUND_CENTRE: Vec3 = Vec3::new(0.0, -GROUND_SIZE.y / 2.0, 0.0);

/// Boxes along each side of a layer.
const WIDTH: usize = 2;
const LAYERS: usize = 10;
/// More than a box's diagonal, so that none overlap at the start, however they are turned.
const SPACING: f32 = 1.75;
const PILES_IN_A_ROW: usize = 10;
const PILE_SPACING: f32 = 16.0;
/// The first box is still falling at the end, so its height tells how many steps were taken.
const LONE_BOX: Vec3 = Vec3::new(-PILE_SPACING, 60.0, 0.0);

/// This many boxes, in columns that hang over the ground.
#[derive(Clone, Copy)]
pub struct Piles(pub usize);

impl Piles {
    /// Where each box starts.
    pub fn poses(self) -> impl Iterator<Item = (Vec3, Quat)> {
        let mut random = fastrand::Rng::with_seed(1);
        let piled = (0..self.0 - 1).map(move |index| {
            let (layer, pile) = (index / (WIDTH * WIDTH), index / (WIDTH * WIDTH * LAYERS));
            let cell = Vec3::new((index % WIDTH) as f32, (layer % LAYERS + 1) as f32, (index / WIDTH % WIDTH) as f32);
            let site = Vec3::new((pile % PILES_IN_A_ROW) as f32, 0.0, (pile / PILES_IN_A_ROW) as f32);
            let rotation = Quat::from_array(std::array::from_fn(|_| random.f32() - 0.5)).normalize();
            (site * PILE_SPACING + cell * SPACING, rotation)
        });
        std::iter::once((LONE_BOX, Quat::IDENTITY)).chain(piled)
    }

    /// Tumbling is chaotic, so single boxes cannot be compared. This gives their mean height, the
    /// mean distance that they went sideways, how many are under the ground, and the lone box's height.
    pub fn summarise(self, positions: &[Vec3]) -> Vec<f32> {
        let height: f32 = positions.iter().map(|position| position.y).sum();
        let moves = positions.iter().zip(self.poses()).map(|(&end, (start, _))| end - start);
        let sideways: f32 = moves.map(|moved| moved.x.hypot(moved.z)).sum();
        let sunken = positions.iter().filter(|position| position.y < 0.0).count();
        vec![height / self.0 as f32, sideways / self.0 as f32, sunken as f32, positions[0].y]
    }

    /// How far the two means may differ, in metres: about five times what it changes them to start
    /// each box a millimetre away.
    pub fn tolerances(self) -> [f32; 2] {
        [10.0 / (self.0 as f32).sqrt(); 2]
    }
}
