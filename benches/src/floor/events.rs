//! Events as a queue of indices.

use super::arrays;
use crate::components::sorted_numbers;
use crate::contender::Contender;
use crate::scene::{FULL_HEALTH, Volley};

pub fn build(volley: Volley) -> Box<dyn Contender> {
    let aims: Vec<_> = volley.aims().map(|(target, damage)| (target as u32, damage)).collect();
    arrays(
        (vec![FULL_HEALTH; volley.0], Vec::new()),
        move |(healths, queue)| {
            queue.extend_from_slice(&aims);
            for (target, damage) in queue.drain(..) {
                healths[target as usize].0 -= damage;
            }
        },
        |(healths, _)| sorted_numbers(healths.iter().copied()),
    )
}
