//! Bending an arm or a leg to reach an entity.

use leveret_core::prelude::*;

use super::look_at::{AimCorrection, Turn, arc, to_parent};
use super::share;

/// On a thigh or upper arm: turns it and the joint below, after clips have posed them, so that the limb's end reaches
/// an entity or points at it.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[component(requires(Transform, LimbTurns))]
#[non_exhaustive]
pub struct TwoBoneIk {
    /// The knee or elbow, at any depth below this entity.
    pub middle: Entity,
    /// The foot or hand, at any depth below that.
    pub end: Entity,
    /// What to reach. Without one, or if it is gone, nothing turns.
    pub target: Option<Entity>,
    /// What the knee or elbow points towards. Without one it keeps the side that the pose gives it.
    pub pole: Option<Entity>,
    /// How much of the turns it makes.
    #[data(default = 1.0, range(0.0, 1.0))]
    pub weight: f32,
}

impl TwoBoneIk {
    /// Reaches for `target` in full.
    pub fn new(middle: Entity, end: Entity, target: Entity) -> Self {
        Self { middle, end, target: Some(target), pole: None, weight: 1.0 }
    }

    /// Sets [`TwoBoneIk::pole`].
    #[must_use]
    pub fn with_pole(self, pole: Entity) -> Self {
        Self { pole: Some(pole), ..self }
    }

    /// Sets [`TwoBoneIk::weight`].
    #[must_use]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }
}

/// The two bones of a solved limb, each with its turn.
#[derive(Clone, Copy, Default, Component)]
#[data(internal)]
pub(super) struct LimbTurns(Option<[(Entity, Turn); 2]>);

/// With the limb's top at the origin: the turn of the whole limb, and where its end must be before that turn.
fn solve(middle: Vec3, end: Vec3, target: Vec3, pole: Option<Vec3>) -> Option<(Quat, Vec3)> {
    let (upper, lower, way) = (middle.length(), middle.distance(end), target.try_normalize()?);
    let reach = target.length().max((upper - lower).abs()).min(upper + lower);
    let along = (reach * reach + upper * upper - lower * lower) / (2.0 * reach);
    let out = (upper * upper - along * along).max(0.0).sqrt();

    let swing = arc(end, way).or_else(|| arc(middle, way))?;
    let side_of = |point: Vec3| {
        let side = point.reject_from_normalized(way);
        (side.length() > 1e-3 * point.length()).then(|| side.normalize())
    };
    let (posed, asked) = (side_of(swing * middle), pole.and_then(side_of));
    let side = asked.or(posed).unwrap_or_else(|| way.any_orthonormal_vector());
    // The limb rolls to face the pole, so that its joint stays a hinge.
    let roll = posed.map_or(0.0, |posed| posed.cross(side).dot(way).atan2(posed.dot(side)));
    let aimed = Quat::from_axis_angle(way, roll) * swing;
    let turn = arc(aimed * middle, way * along + side * out)? * aimed;
    Some((turn, turn.conjugate() * (way * reach)))
}

/// Reports a limb whose entities are not in a line of descent, as when a file leaves one out.
#[system(stage = Animation)]
pub(super) mod check_limbs {
    use super::*;

    struct Inputs {
        _limb: Required<TwoBoneIk>,
    }

    fn on_match(cx: &mut Context) {
        cx.apply(cx.entity(), |world, top| {
            let Some(&TwoBoneIk { middle, end, .. }) = world.get(top) else { return };
            let is_below = |lower, upper| world.ancestors(lower).any(|above| above == upper);
            if !is_below(middle, top) || !is_below(end, middle) {
                let path = world.path(top);
                world.report(format_args!(
                    "the `TwoBoneIk` on `{path}` needs a `middle` below it and an `end` below that"
                ));
            }
        });
    }
}

#[system(stage = Animation)]
pub(super) mod solve_limbs {
    use super::*;

    struct Inputs {
        limb: Optional<TwoBoneIk>,
        correction: Optional<AimCorrection, FromSelfOrParents>,
        corrections: Lookup<AimCorrection>,
        transforms: Lookup<Transform>,
        places: Lookup<WorldTransform>,
    }

    struct Outputs {
        turns: Required<LimbTurns>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        outputs.turns.0 = inputs.limb.filter(|limb| limb.weight > 0.0).and_then(|limb| turns(inputs, limb, cx));
    }

    fn turns(inputs: &Inputs, limb: &TwoBoneIk, cx: &mut Context) -> Option<[(Entity, Turn); 2]> {
        let top = cx.entity();
        // The limb is solved where its world transforms still are, so the goals are taken back there.
        let mut goal = |entity| {
            let place = inputs.places.get(entity)?.translation();
            let Some(ours) = inputs.correction else { return Some(place) };
            let its = inputs.corrections.get(entity).map(|its| its.matrix);
            if its.is_none() {
                // It may be turned along with the limb, as the grip of an aimed gun is.
                cx.insert(entity, AimCorrection::default());
            }
            Some((ours.matrix.inverse() * its.unwrap_or_default()).transform_point3(place))
        };
        let (target, pole) = (goal(limb.target?)?, limb.pole.and_then(goal));
        let bone = |entity| Some((inputs.transforms.get(entity)?, inputs.places.get(entity)?));
        let ((upper, upper_place), (lower, lower_place)) = (bone(top)?, bone(limb.middle)?);
        let (middle, end) = (lower_place.translation(), inputs.places.get(limb.end)?.translation());

        // Each turn is found in its bone's parent's space, which may be scaled or mirrored.
        let from_top = Affine3A::from_translation(-upper.translation) * to_parent(upper, upper_place.affine());
        let seen = |point| from_top.transform_point3(point);
        let (turn, bent_end) = solve(seen(middle), seen(end), seen(target), pole.map(seen))?;
        let ends = [end, from_top.inverse().transform_point3(bent_end)];
        let [end, bent_end] = ends.map(|end| to_parent(lower, lower_place.affine()).transform_vector3(end - middle));
        let part = |bone: &Transform, by| Turn::new(bone.rotation, Quat::IDENTITY.slerp(by, share(limb.weight)));
        Some([(top, part(upper, turn)?), (limb.middle, part(lower, arc(end, bent_end)?)?)])
    }
}

/// Turns the two bones of each [`TwoBoneIk`], in `late_update`.
#[system(stage = Animation)]
pub mod bend_limbs {
    use super::*;

    struct Inputs {
        own: Optional<LimbTurns>,
        above: Optional<LimbTurns, FromParents>,
        _limb: Required<LimbTurns, FromSelfOrParents>,
    }

    struct Outputs {
        transform: Required<Transform>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        if let Some(turn) = turn_of(inputs, cx.entity()) {
            *outputs.transform = turn.undone(*outputs.transform);
        }
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        if let Some(turn) = turn_of(inputs, cx.entity()) {
            outputs.transform.rotation = turn.after;
        }
    }

    fn turn_of(inputs: &Inputs, entity: Entity) -> Option<Turn> {
        let mut turns = [inputs.own, inputs.above].into_iter().filter_map(|limb| limb?.0).flatten();
        turns.find(|(bone, _)| *bone == entity).map(|(_, turn)| turn)
    }
}
