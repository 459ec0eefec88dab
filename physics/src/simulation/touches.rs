//! Turns PhysX's contact reports into events that pair up: one end for each beginning.
//!
//! PhysX cannot say whose contact ended once a shape is gone, so who touches whom is kept here.

use std::collections::BTreeMap;

use leveret_core::prelude::*;
use rustc_hash::FxHashMap;

use crate::native::{Owner, Touch, TouchReport};
use crate::{ContactBegan, ContactEnded};

#[derive(Default)]
pub(super) struct Touches {
    /// For each collider, the body of each collider that touches it.
    touching: FxHashMap<Entity, BTreeMap<Entity, Entity>>,
    /// The pairs severed since the last step, followed by the reports of the step.
    pub(super) reports: Vec<TouchReport>,
}

impl Touches {
    /// Ends every contact of a collider whose shape is being released.
    pub(super) fn sever(&mut self, owner: Owner) {
        for (collider, body) in self.touching.remove(&owner.collider).into_iter().flatten() {
            let other = Owner { collider, body };
            self.record(other, owner, false);
            let mut owners = [owner, other];
            owners.sort_by_key(|owner| owner.collider);
            self.reports.push(TouchReport { owners, touch: None });
        }
    }

    /// Sends the step's events, ordered by the entities of each pair.
    pub(super) fn send(&mut self, world: &mut World) {
        let mut reports = std::mem::take(&mut self.reports);
        // Stable, so that the reports of one pair stay in the order that they happened.
        reports.sort_by_key(|report| report.owners.map(|owner| owner.collider));
        for history in reports.chunk_by(|a, b| a.owners == b.owners) {
            let [a, b] = history[0].owners;
            let is_touching = history[history.len() - 1].touch.is_some();
            self.record(a, b, is_touching);
            self.record(b, a, is_touching);
            // A shape that was rebuilt in place parts and meets again, which is no news.
            if history[0].touch.is_none() && is_touching {
                continue;
            }
            for report in history {
                tell(world, a, b, report.touch);
                let reversed = report.touch.map(|touch| Touch { normal: -touch.normal, ..touch });
                tell(world, b, a, reversed);
            }
        }
        reports.clear();
        self.reports = reports;
    }

    fn record(&mut self, side: Owner, other: Owner, is_touching: bool) {
        if is_touching {
            let others = self.touching.entry(side.collider).or_default();
            others.insert(other.collider, other.body);
        } else if let Some(others) = self.touching.get_mut(&side.collider) {
            others.remove(&other.collider);
        }
    }
}

fn tell(world: &mut World, side: Owner, other: Owner, touch: Option<Touch>) {
    let (collider, other_body, other) = (side.collider, other.body, other.collider);
    let body = (side.body != collider).then_some(side.body);
    for target in [Some(collider), body].into_iter().flatten() {
        match touch {
            _ if !world.contains(target) => {}
            Some(Touch { point, normal, impulse }) => {
                world.send(target, ContactBegan { collider, other, other_body, point, normal, impulse });
            }
            None => world.send(target, ContactEnded { collider, other, other_body }),
        }
    }
}
