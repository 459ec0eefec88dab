//! A character's shape in the world, and the probes that it is moved by.
//!
//! What is swept is the *core*, which is a skin smaller all round, and it stops a skin short of what it hits. So no
//! sweep starts in contact, where it could tell nothing of what lies ahead.

use leveret_core::LookupAccess;
use leveret_core::prelude::*;

use super::slide::Obstacle;
use super::{Character, flat};
use crate::{BodyKind, Collider, Hit, Mask, Probe, Shape, Space};

/// How many skins a sweep looks beyond its end, to see what it would come too close to at a shallow angle.
const LOOK_AHEAD: f32 = 8.0;

#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub(super) space: &'a Space,
    pub(super) colliders: LookupAccess<'a, Collider>,
    pub(super) characters: LookupAccess<'a, Character>,
}

pub(super) struct Capsule<'a> {
    pub(super) around: Surroundings<'a>,
    pub(super) character: &'a Character,
    pub(super) feet: Vec3,
    pub(super) radius: f32,
    pub(super) skin: f32,
    /// What has stood in its way.
    pub(super) obstacles: Vec<Obstacle>,
    /// The normal of the slope, too steep to stand on, that it last failed to settle on.
    pub(super) steep_slope: Option<Vec3>,
    pub(super) meets_only_static: bool,
    entity: Entity,
    height: f32,
    /// Kept, so that its mask is copied once.
    probe: Probe,
}

impl<'a> Capsule<'a> {
    /// None for a placement that physics refuses, and reports, as it does any body's.
    pub(super) fn new(
        around: Surroundings<'a>,
        entity: Entity,
        character: &'a Character,
        placement: Affine3A,
    ) -> Option<Self> {
        let axes = placement.matrix3;
        let scale = Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        let (feet, across) = (Vec3::from(placement.translation), scale.x.max(scale.z));
        let radius = character.radius * across;
        (placement.is_finite() && scale.min_element() > 1e-6 && around.space.body(entity).is_some()).then(|| Self {
            around,
            character,
            feet,
            radius,
            skin: character.skin() * across,
            obstacles: Vec::new(),
            steep_slope: None,
            meets_only_static: false,
            entity,
            height: (character.full_height() * scale.y).max(2.0 * radius),
            probe: Probe::ray(feet, Vec3::NEG_Y, 0.0).with_mask(character.mask.clone()).ignoring(entity),
        })
    }

    /// Moves until something is a skin away. If so, gives that and the share of `motion` that is left.
    pub(super) fn advance(&mut self, motion: Vec3) -> Option<(Hit, f32)> {
        let (direction, length) = motion.normalize_and_length();
        if length < 1e-6 {
            return None;
        }
        let stop = self.sweep(direction, length + LOOK_AHEAD * self.skin).and_then(|hit| {
            let travel = (hit.distance - self.skin / (-hit.normal.dot(direction)).max(1e-3)).max(0.0);
            (travel < length).then_some((hit, travel))
        });
        self.feet += stop.map_or(motion, |(_, travel)| direction * travel);
        stop.map(|(hit, travel)| (hit, 1.0 - travel / length))
    }

    /// What the core would hit, passing over anything that it starts in and is leaving.
    pub(super) fn sweep(&mut self, direction: Vec3, distance: f32) -> Option<Hit> {
        self.aim(self.skin, direction, distance);
        let is_ahead = |hit: &Hit| hit.distance > 0.0 || hit.normal.dot(direction) < -1e-3;
        let hit = self.first(is_ahead)?;
        if hit.distance > 0.0 || hit.depth > 0.0 {
            return Some(hit);
        }
        // PhysX can take a capsule to start in an upright triangle when it is merely in its plane.
        self.probe.origin += Vec3::new(0.03, 0.0, 0.02) * self.skin;
        self.first(is_ahead)
    }

    /// The surface below a point that is in the open.
    pub(super) fn ray_down(&mut self, origin: Vec3, distance: f32) -> Option<Hit> {
        let probe = &mut self.probe;
        (probe.shape, probe.origin, probe.direction, probe.distance) = (None, origin, Vec3::NEG_Y, distance);
        self.first(|_| true).filter(|hit| hit.distance > 0.0)
    }

    /// Gets out of what it was put in or what has moved into it, but never by going through something else.
    pub(super) fn depenetrate(&mut self) {
        for round in 0..4 {
            self.aim(self.skin / 4.0, Vec3::ZERO, 0.0);
            let hits = self.around.space.all(&self.probe);
            let start = self.feet;
            for hit in hits {
                let Some(way_out) = self.way_out(&hit, round == 0) else { continue };
                let (direction, depth) = way_out.normalize_and_length();
                self.shove(direction * (depth - (self.feet - start).dot(direction)).max(0.0));
            }
            if self.feet.abs_diff_eq(start, 1e-4) {
                break;
            }
        }
    }

    fn way_out(&self, hit: &Hit, heeds_characters: bool) -> Option<Vec3> {
        let body = self.around.space.body(hit.body).filter(|_| self.is_solid(hit))?;
        let is_floor = self.is_walkable(hit.normal);
        if self.around.characters.get(hit.body).is_some() {
            let apart = self.feet - body.position;
            if !is_floor || apart.y < self.radius {
                // The other does its half at the same time, and two in one place must choose different ways.
                let aside = if self.entity.to_bits() < hit.body.to_bits() { Vec3::X } else { Vec3::NEG_X };
                let is_beside = heeds_characters && (hit.normal.y > -0.7 || apart.y > -self.radius);
                return is_beside.then(|| flat(apart).normalize_or(aside) * hit.depth / 2.0);
            }
        }
        // A dynamic body rests against the core, and must not nudge it along by that.
        let depth = if body.kind == BodyKind::Dynamic && !is_floor { hit.depth - 2.0 * self.skin } else { hit.depth };
        // Straight up from a floor, or it would creep downhill.
        (depth > 1e-4).then(|| if is_floor { Vec3::Y * depth / hit.normal.y } else { hit.normal * depth })
    }

    pub(super) fn is_walkable(&self, normal: Vec3) -> bool {
        normal.y >= self.character.max_slope.cos() - 1e-4
    }

    fn aim(&mut self, inset: f32, direction: Vec3, distance: f32) {
        let probe = &mut self.probe;
        probe.shape = Some(Shape::Capsule { radius: self.radius - inset, height: self.height - 2.0 * inset });
        (probe.origin, probe.direction, probe.distance) =
            (self.feet + Vec3::Y * self.height / 2.0, direction, distance);
    }

    fn first(&self, counts: impl Fn(&Hit) -> bool) -> Option<Hit> {
        let counts = |hit: &Hit| counts(hit) && self.is_solid(hit);
        let nearest = self.around.space.first(&self.probe)?;
        if counts(&nearest) { Some(nearest) } else { self.around.space.all(&self.probe).into_iter().find(counts) }
    }

    /// A probe heeds only its own mask, and colliders meet only if both masks agree.
    fn is_solid(&self, hit: &Hit) -> bool {
        let admits = self.around.colliders.get(hit.collider).is_none_or(|collider| match &collider.mask {
            Mask::All => true,
            Mask::Only(layers) => layers.contains(&self.character.layer),
            Mask::Except(layers) => !layers.contains(&self.character.layer),
        });
        let is_static = || self.around.space.body(hit.body).is_some_and(|body| body.kind == BodyKind::Static);
        admits && (!self.meets_only_static || is_static())
    }
}
