//! Characters: upright capsules that walk, jump, ride and push.
//!
//! In `fixed_update` each moves through the space that the last step left. In `simulate`, once it is known where
//! platforms are going, each is carried by its ground. Physics then sees an ordinary kinematic body.

mod capsule;
mod carry;
mod events;
mod footing;
mod ground;
mod push;
mod slide;
mod stride;
mod systems;

use leveret_core::prelude::*;

pub(crate) use carry::carry_characters;
pub use events::{Bumped, Jump, Jumped, Landed};
pub use footing::Footing;
pub(crate) use systems::{fit_characters, move_characters};

use crate::refusal::{Cause, check_range};
use crate::{Body, BodyKind, Collider, Layer, Layers, Mask, Shape};

/// Something that walks: it goes where its [`Walk`] says, as far as the world lets it. Its origin is at its feet.
///
/// It makes its entity's [`Body`] kinematic, and sets the shape, offset, layer and mask of its [`Collider`].
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Transform, Walk, Body, Collider), owns(Footing), on_add = Self::added)]
#[non_exhaustive]
pub struct Character {
    /// Half of its width.
    #[data(range(0.01, 100.0))]
    pub radius: f32,
    /// From its feet to the top of its head. It is never less than its width.
    #[data(range(0.02, 1e3))]
    pub height: f32,
    /// The highest step that it walks up, and the deepest that it keeps its footing down.
    #[data(range(0.0, 100.0))]
    pub step_height: f32,
    /// The steepest ground that it can stand on, in radians.
    #[data(range(0.0, 1.5))]
    pub max_slope: f32,
    /// How fast it gains and loses speed on the ground, in metres a second each second.
    #[data(range(0.0, 1e6))]
    pub acceleration: f32,
    /// The same, in the air.
    #[data(range(0.0, 1e6))]
    pub air_acceleration: f32,
    /// What the strength of [`Gravity`](crate::Gravity) is multiplied by. It always falls down the Y axis.
    #[data(range(0.0, 1e3))]
    pub gravity_scale: f32,
    /// The fastest that it falls.
    #[data(range(0.0, 1e4))]
    pub max_fall_speed: f32,
    /// The seconds after walking off an edge in which it can still jump.
    #[data(range(0.0, 10.0))]
    pub coyote_time: f32,
    /// The seconds for which a [`Jump`] waits for it to land.
    #[data(range(0.0, 10.0))]
    pub jump_buffer: f32,
    /// The most newtons with which it pushes a dynamic body.
    #[data(range(0.0, 1e9))]
    pub push_force: f32,
    /// The kilograms that it lays on a dynamic body that it stands on, and that an [`Impulse`](crate::Impulse) meets.
    #[data(range(1e-3, 1e6))]
    pub mass: f32,
    /// The layer that it is on.
    pub layer: Layer,
    /// The layers that it meets.
    pub mask: Mask,
}

/// A person.
impl Default for Character {
    fn default() -> Self {
        Self::new(0.35, 1.8)
    }
}

impl Character {
    /// One of this radius and full height, that is otherwise a person.
    pub const fn new(radius: f32, height: f32) -> Self {
        Self {
            radius,
            height,
            step_height: 0.35,
            max_slope: 46f32.to_radians(),
            acceleration: 40.0,
            air_acceleration: 10.0,
            gravity_scale: 1.0,
            max_fall_speed: 55.0,
            coyote_time: 0.1,
            jump_buffer: 0.1,
            push_force: 500.0,
            mass: 80.0,
            layer: Layer::DEFAULT,
            mask: Mask::All,
        }
    }

    fn full_height(&self) -> f32 {
        self.height.max(2.0 * self.radius)
    }

    /// How much smaller its collider is all round. Sweeps need the gap, and it spares bodies the collider's
    /// irresistible push.
    fn skin(&self) -> f32 {
        (self.radius * 0.1).min(0.02)
    }

    /// A command runs before the body is created, which therefore never is a dynamic box.
    fn added(&mut self, hook: &mut Hook) {
        let entity = hook.entity();
        hook.apply(entity, |world, entity| {
            let Some((character, collider)) = world.get::<Self>(entity).zip(world.get(entity)) else { return };
            let fitted = character.fitted(collider, world.resource());
            if let Some(collider) = world.get_mut::<Collider>(entity) {
                *collider = fitted;
            }
            if let Some(body) = world.get_mut::<Body>(entity) {
                body.kind = BodyKind::Kinematic;
            }
        });
    }

    /// `collider` as this character needs it. One that is refused leaves it as it is.
    fn fitted(&self, collider: &Collider, layers: Option<&Layers>) -> Collider {
        if self.check(layers).is_err() {
            return collider.clone();
        }
        let (height, skin) = (self.full_height(), self.skin());
        Collider {
            shape: Shape::Capsule { radius: self.radius - skin, height: height - 2.0 * skin },
            offset: Vec3::Y * height / 2.0,
            layer: self.layer.clone(),
            mask: self.mask.clone(),
            ..collider.clone()
        }
    }

    fn check(&self, layers: Option<&Layers>) -> Result<(), Cause> {
        check_range("radius", self.radius, 0.01..=100.0)?;
        check_range("height", self.height, 0.02..=1e3)?;
        check_range("step height", self.step_height, 0.0..=100.0)?;
        check_range("steepest slope, in radians,", self.max_slope, 0.0..=1.5)?;
        check_range("acceleration", self.acceleration, 0.0..=1e6)?;
        check_range("air acceleration", self.air_acceleration, 0.0..=1e6)?;
        check_range("gravity scale", self.gravity_scale, 0.0..=1e3)?;
        check_range("fastest fall", self.max_fall_speed, 0.0..=MAX_SPEED)?;
        check_range("coyote time", self.coyote_time, 0.0..=10.0)?;
        check_range("jump buffer", self.jump_buffer, 0.0..=10.0)?;
        check_range("push force", self.push_force, 0.0..=1e9)?;
        check_range("mass", self.mass, 1e-3..=1e6)?;
        let none = Layers::default();
        let layers = layers.unwrap_or(&none);
        layers.bit(&self.layer).and(layers.bits(&self.mask)).map(|_| ())
    }
}

/// Where a [`Character`] wants to go. The game writes it, and it holds until it is written again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Component)]
#[non_exhaustive]
pub struct Walk {
    /// Metres a second in world space, over whatever it stands on. Y is ignored.
    pub velocity: Vec3,
}

impl Walk {
    /// At this velocity.
    pub const fn new(velocity: Vec3) -> Self {
        Self { velocity }
    }
}

const MAX_SPEED: f32 = 1e4;

fn flat(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}
