//! Checks probes, and puts their hits in an order that owes nothing to PhysX's trees.

use leveret_core::prelude::*;

use super::Simulation;
use crate::native::{Cast, Filter, Geometry};
use crate::pose::Pose;
use crate::refusal::{Cause, MAX_DISTANCE, SIZES, check_length, check_range, check_rotation};
use crate::{Hit, Probe};

impl Simulation {
    pub(crate) fn first_hit(&self, probe: &Probe) -> Option<Hit> {
        let (cast, filter) = self.aim(probe)?;
        if !matches!(cast, Cast::Overlap { .. }) {
            let nearest = self.scene.nearest(&cast, &filter)?;
            if nearest.distance > 0.0 {
                return Some(nearest);
            }
        }
        self.every_hit(probe, &cast, &filter).into_iter().min_by(order)
    }

    pub(crate) fn all_hits(&self, probe: &Probe) -> Vec<Hit> {
        let mut hits = self.aim(probe).map_or_else(Vec::new, |(cast, filter)| self.every_hit(probe, &cast, &filter));
        hits.sort_unstable_by(order);
        hits
    }

    fn every_hit(&self, probe: &Probe, cast: &Cast, filter: &Filter) -> Vec<Hit> {
        let mut hits = self.scene.every(cast, filter);
        // What PhysX gives for these depends on the two shapes.
        hits.iter_mut().filter(|hit| hit.distance == 0.0).for_each(|hit| hit.point = probe.origin);
        hits
    }

    fn aim(&self, probe: &Probe) -> Option<(Cast, Filter)> {
        let &Probe { ignored, finds_triggers, finds_dynamic, finds_kinematic, .. } = probe;
        let filter = self.layers.bits(&probe.mask).map(|mask| Filter {
            mask,
            ignored,
            finds_triggers,
            finds_dynamic,
            finds_kinematic,
        });
        match filter.and_then(|filter| Ok((self.cast(probe)?, filter))) {
            Ok(aimed) => return Some(aimed),
            Err(Cause::Waiting) => {}
            Err(cause) => self.faults.refuse_probe(&cause),
        }
        None
    }

    fn cast(&self, probe: &Probe) -> Result<Cast, Cause> {
        let &Probe { origin, distance, .. } = probe;
        check_length("distance from the origin", origin, MAX_DISTANCE)?;
        check_range("distance", distance, 0.0..=f32::INFINITY)?;
        let start = Pose { position: origin, rotation: check_rotation(probe.rotation)? };
        let shape = probe.shape.as_ref().map(|shape| {
            shape.check_volume("a probe")?;
            self.kitchen.prepare(shape, Vec3::ONE).map(|(geometry, within)| (geometry, start * within))
        });
        let shape = shape.transpose()?;
        if distance == 0.0 {
            let (geometry, pose) = shape.unwrap_or((Geometry::Sphere { radius: *SIZES.start() }, start));
            return Ok(Cast::Overlap { geometry, pose });
        }
        // Scaling first lets a very short or very long direction be squared.
        let direction = (probe.direction / probe.direction.abs().max_element()).try_normalize();
        let (direction, distance) = (direction.ok_or(Cause::NoDirection)?, distance.min(MAX_DISTANCE));
        Ok(match shape {
            None => Cast::Ray { origin, direction, distance },
            Some((geometry, pose)) => Cast::Sweep { geometry, pose, direction, distance },
        })
    }
}

fn order(a: &Hit, b: &Hit) -> std::cmp::Ordering {
    // Adding zero makes the two zeros equal.
    let key = |hit: &Hit| hit.distance - hit.depth + 0.0;
    key(a).total_cmp(&key(b)).then(a.collider.cmp(&b.collider))
}
