//! Where things that move in fixed steps are drawn.

use leveret_core::math::Affine3A;
use leveret_core::{Entity, StepMotion, World, WorldTransform};

use super::jobs::share;
use super::rows::ROWS;
use super::sources::values;

const CHUNKS_A_JOB: usize = 16;

/// [`World::drawn_transform`] for every enabled entity at once. It works down from what moved in the latest
/// step, so it visits no entity twice, and none in a still world.
#[derive(Default)]
pub(super) struct Corrections {
    /// For each row of each chunk of movers.
    each: Vec<[Affine3A; ROWS]>,
    /// By entity index, a place in `each`.
    places: Vec<Option<u32>>,
}

impl Corrections {
    pub fn find(&mut self, world: &World) {
        let (transforms, time) = (world.reader::<WorldTransform>(), world.time());
        let chunks = Vec::from_iter(world.reader::<StepMotion>().chunks());
        self.each.resize(chunks.len(), [Affine3A::IDENTITY; ROWS]);
        let mut moving = vec![0_u64; chunks.len()];
        let outputs = self.each.chunks_mut(CHUNKS_A_JOB).zip(moving.chunks_mut(CHUNKS_A_JOB));
        share(world.pool(), chunks.chunks(CHUNKS_A_JOB).zip(outputs), |_, (chunks, (each, moving))| {
            for ((chunk, each), moving) in chunks.iter().zip(each).zip(moving) {
                for (row, (motion, mover)) in chunk.values().iter().zip(values(transforms, chunk.id())).enumerate() {
                    each[row] = motion.correction(mover, time);
                    *moving |= u64::from(each[row] != Affine3A::IDENTITY) << row;
                }
            }
        });

        self.places.clear();
        let (motions, mut waiting) = (world.reader::<StepMotion>(), Vec::new());
        for (number, (chunk, moving)) in chunks.iter().zip(moving).enumerate() {
            for row in super::rows::each(moving) {
                waiting.push(chunk.entities()[row]);
                while let Some(entity) = waiting.pop() {
                    let index = entity.index() as usize;
                    if index >= self.places.len() {
                        self.places.resize(index + ROWS, None);
                    }
                    self.places[index] = Some((number * ROWS + row) as u32);
                    waiting.extend(world.children(entity).filter(|&child| motions.get(child).is_none()));
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    #[inline]
    pub fn of(&self, entity: Entity) -> Option<&Affine3A> {
        let place = (*self.places.get(entity.index() as usize)?)?;
        Some(&self.each.as_flattened()[place as usize])
    }

    #[inline]
    pub fn apply(&self, entity: Entity, transform: &WorldTransform) -> Affine3A {
        self.of(entity).map_or(transform.affine(), |correction| *correction * transform.affine())
    }
}

/// The corrections of this frame and of the one before.
#[derive(Default)]
pub(super) struct Motion {
    pub now: Corrections,
    before: Corrections,
}

impl Motion {
    pub fn advance(&mut self, world: &World) {
        std::mem::swap(&mut self.now, &mut self.before);
        self.now.find(world);
    }

    pub fn is_still(&self) -> bool {
        self.now.is_empty() && self.before.is_empty()
    }

    #[inline]
    pub fn has_changed(&self, entity: Entity) -> bool {
        self.now.of(entity) != self.before.of(entity)
    }
}
