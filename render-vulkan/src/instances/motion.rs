//! Where things that move in fixed steps are drawn.

use leveret_core::math::Affine3A;
use leveret_core::{Entity, StepMotion, World, WorldTransform};

/// [`World::drawn_transform`] for every enabled entity at once. It works down from what moved in the latest
/// step, so it visits no entity twice, and none in a still world.
#[derive(Default)]
pub(super) struct Corrections {
    each: Vec<Affine3A>,
    /// By entity index, a place in `each`.
    places: Vec<Option<u32>>,
}

impl Corrections {
    pub fn find(world: &World) -> Self {
        let (mut corrections, mut waiting) = (Self::default(), Vec::new());
        for (mover, (motion, transform)) in world.query::<(&StepMotion, &WorldTransform)>() {
            let correction = motion.correction(transform, world.time());
            if correction == Affine3A::IDENTITY {
                continue;
            }
            waiting.push(mover);
            while let Some(entity) = waiting.pop() {
                let index = entity.index() as usize;
                if index >= corrections.places.len() {
                    corrections.places.resize(index + 1, None);
                }
                corrections.places[index] = Some(corrections.each.len() as u32);
                waiting.extend(world.children(entity).filter(|&child| !world.has::<StepMotion>(child)));
            }
            corrections.each.push(correction);
        }
        corrections
    }

    pub fn apply(&self, entity: Entity, transform: &WorldTransform) -> Affine3A {
        match self.places.get(entity.index() as usize) {
            Some(&Some(place)) => self.each[place as usize] * transform.affine(),
            _ => transform.affine(),
        }
    }
}
