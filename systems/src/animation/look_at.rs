//! Turning a bone towards an entity, and what all inverse kinematics shares.

use leveret_core::prelude::*;

use super::share;

/// Turns this entity towards another, after clips have posed it. Several down a spine each add their part.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[component(requires(Transform, AimCorrection))]
#[non_exhaustive]
pub struct LookAt {
    /// What to face. Without one, or if it is gone, nothing turns.
    pub target: Option<Entity>,
    /// The direction that is to point at the target, in this entity's own space.
    #[data(default = Vec3::NEG_Z)]
    pub forward: Vec3,
    /// The most that it may turn from its pose, in radians.
    #[data(default = std::f32::consts::PI, positive_or_zero)]
    pub limit: f32,
    /// How much of the turn it makes.
    #[data(default = 1.0, range(0.0, 1.0))]
    pub weight: f32,
}

impl LookAt {
    /// Points -Z at `target`, however far round that is.
    pub fn new(target: Entity) -> Self {
        Self { target: Some(target), forward: Vec3::NEG_Z, limit: std::f32::consts::PI, weight: 1.0 }
    }

    /// Sets [`LookAt::forward`].
    #[must_use]
    pub fn with_forward(self, forward: Vec3) -> Self {
        Self { forward, ..self }
    }

    /// Sets [`LookAt::limit`].
    #[must_use]
    pub fn with_limit(self, limit: f32) -> Self {
        Self { limit, ..self }
    }

    /// Sets [`LookAt::weight`].
    #[must_use]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// `target` is in the space of the entity's parent.
    fn turn(&self, transform: &Transform, target: Vec3) -> Option<Turn> {
        let facing = (transform.rotation * (transform.scale * self.forward)).try_normalize()?;
        let (axis, angle) = arc(facing, target - transform.translation)?.to_axis_angle();
        let angle = angle.min(self.limit.max(0.0)) * share(self.weight);
        Turn::new(transform.rotation, Quat::from_axis_angle(axis.normalize(), angle)).filter(|_| angle > 0.0)
    }
}

/// What [`aim_bones()`] did to this entity and those above it, which world transforms do not show until the world settles.
#[derive(Clone, Copy, Default, Component)]
#[data(internal)]
pub(super) struct AimCorrection {
    /// Goes before the entity's world transform.
    pub matrix: Affine3A,
    turn: Option<Turn>,
}

/// A change to a bone's rotation. The next frame takes it back, or on a bone that no clip turns it would build up.
#[derive(Clone, Copy, PartialEq, Data)]
pub(super) struct Turn {
    before: Quat,
    pub after: Quat,
}

impl Turn {
    /// `by` is in the space of the bone's parent.
    pub fn new(before: Quat, by: Quat) -> Option<Self> {
        Some(Self { before, after: (by * before).normalize() }).filter(|turn| turn.after.is_finite())
    }

    /// A rotation that the game has set since then stays.
    pub fn undone(self, transform: Transform) -> Transform {
        if transform.rotation == self.after { transform.with_rotation(self.before) } else { transform }
    }
}

/// The least turn from one direction to another.
pub(super) fn arc(from: Vec3, to: Vec3) -> Option<Quat> {
    Some(Quat::from_rotation_arc(from.try_normalize()?, to.try_normalize()?))
}

/// From the world to the space of an entity's parent.
pub(super) fn to_parent(local: &Transform, world: Affine3A) -> Affine3A {
    local.to_affine() * world.inverse()
}

/// Turns each entity that has a [`LookAt`], parents first, in `late_update`.
#[system(stage = Animation)]
pub mod aim_bones {
    use super::*;

    struct Inputs {
        look_at: Optional<LookAt>,
        world: Required<WorldTransform>,
        above: Optional<AimCorrection, FromParents>,
        places: Lookup<WorldTransform>,
    }

    struct Outputs {
        transform: Required<Transform>,
        correction: Required<AimCorrection>,
    }

    fn update(outputs: &mut Outputs) {
        if let Some(turn) = outputs.correction.turn.take() {
            *outputs.transform = turn.undone(*outputs.transform);
        }
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs) {
        let matrix = inputs.above.map_or(Affine3A::IDENTITY, |above| above.matrix);
        *outputs.correction = AimCorrection { matrix, turn: None };
        let Some(look_at) = inputs.look_at else { return };
        let Some(target) = look_at.target.and_then(|target| inputs.places.get(target)) else { return };
        let to_parent = to_parent(&outputs.transform, matrix * inputs.world.affine());
        if let Some(turn) = look_at.turn(&outputs.transform, to_parent.transform_point3(target.translation())) {
            outputs.transform.rotation = turn.after;
            let matrix = to_parent.inverse() * outputs.transform.to_affine() * inputs.world.affine().inverse();
            *outputs.correction = AimCorrection { matrix, turn: Some(turn) };
        }
    }
}
