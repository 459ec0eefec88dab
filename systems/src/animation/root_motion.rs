//! Moving a character by the steps that its clips take.

use std::f32::consts::{PI, TAU};

use leveret_assets::{AnimatedProperty, Channel, Clip};
use leveret_core::prelude::*;

use super::playhead::Travel;
use super::pose::Entities;
use super::rig::AnimationRig;
use super::sample::Moment;
use super::symbol::Symbol;

/// Beside an [`Animator`](super::Animator): takes one bone's travel over the ground out of the pose, and moves this
/// entity by it instead.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Transform))]
pub struct RootMotion {
    /// The name of the bone that travels.
    #[data(shown)]
    pub(super) bone: Symbol,
    /// Whether its rise and fall are taken too.
    pub vertical: bool,
    /// Whether its turning about Y is taken too.
    pub turning: bool,
    /// Whether to write this entity's `Transform`. Turn it off to hand the steps to physics.
    #[data(default = true)]
    pub moves_entity: bool,
    #[data(internal)]
    pub(super) stride: Stride,
}

impl RootMotion {
    /// Follows the bone of this name in X and Z.
    pub fn new(bone: &str) -> Self {
        Self { bone: bone.into(), vertical: false, turning: false, moves_entity: true, stride: Stride::default() }
    }

    /// Sets [`RootMotion::turning`].
    #[must_use]
    pub fn with_turning(self, turning: bool) -> Self {
        Self { turning, ..self }
    }

    /// Sets [`RootMotion::vertical`].
    #[must_use]
    pub fn with_vertical(self, vertical: bool) -> Self {
        Self { vertical, ..self }
    }

    /// Sets [`RootMotion::moves_entity`].
    #[must_use]
    pub fn with_moves_entity(self, moves_entity: bool) -> Self {
        Self { moves_entity, ..self }
    }

    /// The latest frame's step, in this entity's own space as it was before that step.
    pub fn shift(&self) -> Vec3 {
        self.stride.shift
    }

    /// The latest frame's turn about this entity's Y, in radians.
    pub fn turn(&self) -> f32 {
        self.stride.turn
    }

    pub(super) fn moved(&self, mut transform: Transform) -> Transform {
        if self.moves_entity {
            transform.translation += transform.rotation * (transform.scale * self.stride.shift);
            if self.stride.turn != 0.0 {
                let turn = self.stride.turn * (transform.scale.x * transform.scale.z).signum();
                transform.rotation = (transform.rotation * Quat::from_rotation_y(turn)).normalize();
            }
        }
        transform
    }
}

/// A move, and a turn about Y at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(super) struct Stride {
    shift: Vec3,
    turn: f32,
}

impl Stride {
    fn then(self, next: Self) -> Self {
        Self { shift: self.shift + next.shift.rotate_y(self.turn), turn: self.turn + next.turn }
    }

    fn until(self, later: Self) -> Self {
        Self { shift: (later.shift - self.shift).rotate_y(-self.turn), turn: shortest(later.turn - self.turn) }
    }

    /// Puts so much of `new` in the place of as much of `old`.
    pub fn mix(&mut self, old: Self, new: Self, weight: f32) {
        self.shift += (new.shift - old.shift) * weight;
        self.turn += (new.turn - old.turn) * weight;
    }

    pub fn finite(self) -> Self {
        if self.shift.is_finite() && self.turn.is_finite() { self } else { Self::default() }
    }
}

fn shortest(angle: f32) -> f32 {
    if angle.abs() > PI { angle - TAU * (angle / TAU).round() } else { angle }
}

/// The animator's ground, as the travelling bone's parent sees it. A skeleton is often turned or scaled within a model.
pub(super) struct Ground {
    joint: usize,
    /// The bone's, for a clip that only turns it.
    translation: Vec3,
    to_owner: Affine3A,
    from_owner: Affine3A,
    /// The axis about which the bone turns as the owner would about Y.
    up: Vec3,
    /// 1 for each of the owner's axes along which travel is taken.
    taken: Vec3,
    turning: bool,
}

/// One clip's way over the ground.
pub(super) struct Path<'a> {
    ground: &'a Ground,
    duration: f32,
    translation: Option<&'a Channel>,
    rotation: Option<&'a Channel>,
    /// The bone's in the first frame.
    start: (Vec3, Quat),
}

impl Ground {
    pub fn new(root: &RootMotion, rig: &AnimationRig, entities: &impl Entities) -> Option<Self> {
        let joint = (*rig.names.get(&root.bone)?)? as usize;
        let bone = Some(rig.joints[joint].entity).filter(|&bone| Some(bone) != rig.owner)?;
        let between = rig.root.as_ref()?.1.iter().map(|&entity| entities.transform(entity).to_affine());
        let to_owner = between.fold(Affine3A::IDENTITY, |above, local| above * local);
        let from_owner = to_owner.inverse();
        let up = from_owner.transform_vector3(Vec3::Y).try_normalize()? * to_owner.matrix3.determinant().signum();
        let (translation, taken) = (entities.transform(bone).translation, Vec3::new(1.0, root.vertical.into(), 1.0));
        Some(Self { joint, translation, to_owner, from_owner, up, taken, turning: root.turning })
    }

    /// `None` if the clip does not move the bone.
    pub fn path<'a>(&'a self, clip: &'a Clip, joints: &[Option<u32>]) -> Option<Path<'a>> {
        let channels = clip.channels().iter().zip(joints).filter(|(_, joint)| **joint == Some(self.joint as u32));
        let find = |property| channels.clone().map(|(channel, _)| channel).find(|it| it.property == property);
        let (translation, rotation) =
            (find(AnimatedProperty::Translation), find(AnimatedProperty::Rotation).filter(|_| self.turning));
        translation.or(rotation)?;
        let mut path =
            Path { ground: self, duration: clip.duration(), translation, rotation, start: Default::default() };
        path.start = path.bone_at(0.0);
        Some(path)
    }
}

impl Path<'_> {
    pub fn joint(&self) -> usize {
        self.ground.joint
    }

    fn bone_at(&self, phase: f64) -> (Vec3, Quat) {
        let sample = |channel| Moment::new(channel, (phase * f64::from(self.duration)) as f32).value();
        let translation = self.translation.map(sample).map_or(self.ground.translation, Vec4::truncate);
        (translation, self.rotation.map(sample).map_or(Quat::IDENTITY, Quat::from_vec4))
    }

    /// How far a rotation of the bone has turned about the vertical since the first frame.
    fn heading(&self, rotation: Quat) -> f32 {
        let turn = rotation * self.start.1.conjugate();
        2.0 * turn.xyz().dot(self.ground.up).atan2(turn.w)
    }

    /// Where the owner must have gone for the pinned bone to be where the clip has it.
    fn owner_at(&self, phase: f64) -> Stride {
        let ((translation, rotation), Ground { to_owner, taken, .. }) = (self.bone_at(phase), self.ground);
        let [start, now] = [self.start.0, translation].map(|point| to_owner.transform_point3(point) * *taken);
        let turn = self.heading(rotation);
        Stride { shift: now - start.rotate_y(turn), turn }
    }

    pub fn stride(&self, travel: Travel) -> Stride {
        let strides = travel.stretches().map(|stretch| self.owner_at(stretch.from).until(self.owner_at(stretch.to)));
        strides.fold(Stride::default(), Stride::then)
    }

    /// A sample of the clip, without what the owner does in the bone's stead.
    #[inline]
    pub fn pin(&self, joint: usize, property: AnimatedProperty, value: Vec4) -> Vec4 {
        let Ground { to_owner, from_owner, up, taken, turning, .. } = self.ground;
        match property {
            AnimatedProperty::Translation if joint == self.joint() => {
                let gone = to_owner.transform_vector3(value.truncate() - self.start.0) * *taken;
                value - from_owner.transform_vector3(gone).extend(0.0)
            }
            AnimatedProperty::Rotation if joint == self.joint() && *turning => {
                let rotation = Quat::from_vec4(value);
                (Quat::from_axis_angle(*up, -self.heading(rotation)) * rotation).into()
            }
            _ => value,
        }
    }
}

/// Moves each entity that has a [`RootMotion`] by this frame's step.
#[system(stage = Animation)]
pub mod follow_root_motion {
    use super::*;

    struct Inputs {
        rig: Optional<AnimationRig>,
    }

    struct Outputs {
        root: Required<RootMotion>,
        transform: Required<Transform>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        if inputs.rig.is_some() {
            let moved = outputs.root.moved(*outputs.transform);
            outputs.transform.set_if_different(moved);
        } else if outputs.root.stride != Stride::default() {
            // Whatever reads the step would otherwise take the last one for ever.
            outputs.root.stride = Stride::default();
        }
    }
}
