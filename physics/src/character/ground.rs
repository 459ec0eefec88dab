//! What counts as ground: gentle slopes, the edges of steps, and the bottoms of steep gullies.

use leveret_core::prelude::*;

use super::capsule::Capsule;
use super::flat;
use super::slide::Barriers;
use crate::Hit;

/// The share of a skin by which a step may exceed the step height, so that rounding does not refuse one that equals it.
const STEP_TOLERANCE: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Data)]
pub(super) struct Ground {
    pub(super) collider: Entity,
    pub(super) body: Entity,
    pub(super) point: Vec3,
    /// That of the surface, even at its edge, where a round foot meets it at another angle.
    pub(super) normal: Vec3,
}

impl Capsule<'_> {
    /// Comes to rest on ground that is at most `reach` below. Without any it stays where it is.
    pub(super) fn settle(&mut self, reach: f32) -> Option<Ground> {
        let (hit, drop) = self.look_down(reach)?;
        let start = self.feet;
        self.feet.y -= drop;
        let ground = self.ground_at(&hit).or_else(|| self.ground_at_foot_of(&hit));
        self.steep_slope = ground.is_none().then_some(hit.normal);
        if ground.is_none() || self.feet.abs_diff_eq(start, 1e-4) {
            self.feet = start;
        }
        ground
    }

    pub(super) fn highest_step(&self) -> f32 {
        self.character.step_height + STEP_TOLERANCE * self.skin
    }

    /// What is below, and how far down it leaves a skin between them.
    fn look_down(&mut self, reach: f32) -> Option<(Hit, f32)> {
        let (outer, core) = (self.radius, self.radius - self.skin);
        // Exact for an edge, close for a slope, and bounded where either is only grazed.
        let clearance = |up: f32| (outer * outer - core * core * (1.0 - up * up)).sqrt() - core * up;
        let hit = self.sweep(Vec3::NEG_Y, reach + clearance(0.0))?;
        let drop = hit.distance - clearance(hit.normal.y.clamp(0.0, 1.0));
        (drop <= reach).then_some((hit, drop))
    }

    fn ground_at(&mut self, hit: &Hit) -> Option<Ground> {
        // A sweep that starts inside something has no point of contact.
        let point = if hit.distance > 0.0 { hit.point } else { self.feet };
        let outward = flat(hit.normal).normalize_or_zero();
        let normal = if hit.normal.y > 0.9999 {
            hit.normal
        } else if self.is_walkable(hit.normal) {
            let above = point + (Vec3::Y * 3.0 - outward) * self.skin;
            self.floor_below(above, 6.0 * self.skin).map_or(hit.normal, |top| top.normal)
        } else {
            self.tread_above(point, outward)?.normal
        };
        Some(Ground { collider: hit.collider, body: hit.body, point, normal })
    }

    /// The top of the step that `point` is on the edge or the face of, if that has a floor near enough below it.
    fn tread_above(&mut self, point: Vec3, outward: Vec3) -> Option<Hit> {
        let (rise, skin) = (self.highest_step(), self.skin);
        let before = [point + outward * skin, self.feet.with_y(point.y)];
        let floor = before.into_iter().find_map(|origin| self.floor_below(origin, rise))?;
        let ceiling = floor.point.y + rise + STEP_TOLERANCE * skin;
        // The second is for a step whose edge is bevelled.
        [skin / 2.0, self.radius / 2.0]
            .into_iter()
            .find_map(|inset| self.floor_below((point - outward * inset).with_y(ceiling), ceiling - point.y + skin))
    }

    /// Slips a little down a steep face, to a floor, or to other faces that leave it no steep way down.
    fn ground_at_foot_of(&mut self, face: &Hit) -> Option<Ground> {
        let mut barriers = Barriers::default();
        barriers.add(face.normal);
        for _ in 0..3 {
            let (other, _) = self.advance(barriers.clip(Vec3::NEG_Y).normalize_or_zero() * 2.0 * self.skin)?;
            if let Some(ground) = self.ground_at(&other) {
                return Some(ground);
            }
            barriers.add(other.normal);
            let normal = (Vec3::Y + barriers.clip(Vec3::NEG_Y)).normalize_or_zero();
            if self.is_walkable(normal) {
                return Some(Ground { collider: face.collider, body: face.body, point: face.point, normal });
            }
        }
        None
    }

    fn floor_below(&mut self, origin: Vec3, distance: f32) -> Option<Hit> {
        self.ray_down(origin, distance).filter(|hit| self.is_walkable(hit.normal))
    }
}
