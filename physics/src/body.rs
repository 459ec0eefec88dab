//! Rigid bodies.

use std::convert::Infallible;

use leveret_core::StepMotion;
use leveret_core::native::{Initialising, Native, Owner};
use leveret_core::prelude::*;
use leveret_core::reflect::DataError;

use crate::refusal::{Cause, MASSES, Refusal, SIZES, check_length, check_range};
use crate::{Space, Velocity};

/// What moves a [`Body`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Data)]
pub enum BodyKind {
    /// Nothing: floors and walls.
    Static,
    /// The simulation, which writes its [`Transform`] and [`Velocity`].
    Dynamic,
    /// The game. It follows its world transform and pushes dynamic bodies out of its way.
    /// Move it in `fixed_update`, so that it travels evenly.
    Kinematic,
}

/// Some of the world's axes. A file may list them: `[x, z]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[data(from(Vec<char>))]
#[allow(missing_docs, reason = "named for their axes")]
pub struct Axes {
    pub x: bool,
    pub y: bool,
    pub z: bool,
}

#[allow(missing_docs, reason = "named for their axes")]
impl Axes {
    pub const NONE: Self = Self { x: false, y: false, z: false };
    pub const X: Self = Self { x: true, ..Self::NONE };
    pub const Y: Self = Self { y: true, ..Self::NONE };
    pub const Z: Self = Self { z: true, ..Self::NONE };
    pub const XY: Self = Self { z: false, ..Self::ALL };
    pub const XZ: Self = Self { y: false, ..Self::ALL };
    pub const YZ: Self = Self { x: false, ..Self::ALL };
    pub const ALL: Self = Self { x: true, y: true, z: true };
}

impl TryFrom<Vec<char>> for Axes {
    type Error = DataError;

    fn try_from(names: Vec<char>) -> Result<Self, DataError> {
        let [x, y, z] = ['x', 'y', 'z'].map(|name| names.contains(&name));
        match names.iter().find(|name| !matches!(name, 'x'..='z')) {
            Some(name) => Err(DataError::new(format_args!("`{name}` is not an axis; use x, y or z"))),
            None => Ok(Self { x, y, z }),
        }
    }
}

/// A rigid body, made of the [`Collider`](crate::Collider)s on this entity and below it.
///
/// Changing the transform of a static or dynamic body, or of an ancestor, teleports it.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Transform, Velocity, StepMotion))]
#[data(from(BodyKind))]
#[non_exhaustive]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// Kilograms. Without this it weighs what its colliders do if any has a density, and otherwise 1.
    #[data(set = Self::set_mass)]
    mass: Option<f32>,
    /// Where it balances, in its own space. Without this its colliders decide.
    pub center_of_mass: Option<Vec3>,
    /// How fast it loses speed, per second.
    #[data(range(0.0, 1e6))]
    pub linear_damping: f32,
    /// How fast it loses spin, per second.
    #[data(range(0.0, 1e6))]
    pub angular_damping: f32,
    /// The world's axes that it cannot move along.
    pub locked_movement: Axes,
    /// The world's axes that it cannot turn about.
    pub locked_rotation: Axes,
    /// Whether it falls.
    pub feels_gravity: bool,
    /// Whether it stops being simulated once it has come to rest, until something disturbs it.
    pub can_sleep: bool,
    /// Whether its whole path in each step is checked, so that it cannot pass through thin things.
    pub continuous: bool,
    /// Whether it is drawn between steps. Clear it for a kinematic body that is moved in `update`.
    pub interpolated: bool,
    /// How many times a step refines the contacts and joints of all that it is connected to. More is stiffer.
    #[data(range(1, 255))]
    pub solver_iterations: u8,
    #[data(native = Self::create)]
    native: Native<()>,
}

impl Default for Body {
    fn default() -> Self {
        Self::DYNAMIC
    }
}

impl From<BodyKind> for Body {
    fn from(kind: BodyKind) -> Self {
        Self::new(kind)
    }
}

impl Body {
    /// A body that stays where it is put.
    pub const STATIC: Self = Self::new(BodyKind::Static);
    /// A body that falls and collides.
    pub const DYNAMIC: Self = Self::new(BodyKind::Dynamic);
    /// A body that the game moves.
    pub const KINEMATIC: Self = Self::new(BodyKind::Kinematic);

    const fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            mass: None,
            center_of_mass: None,
            linear_damping: 0.0,
            angular_damping: 0.05,
            locked_movement: Axes::NONE,
            locked_rotation: Axes::NONE,
            feels_gravity: true,
            can_sleep: true,
            continuous: false,
            interpolated: true,
            solver_iterations: 8,
            native: Native::PENDING,
        }
    }

    /// The mass that it was given, in kilograms. [`Space::body`] tells what it weighs either way.
    pub fn mass(&self) -> Option<f32> {
        self.mass
    }

    /// Gives it a mass, or with `None` leaves that to its colliders.
    ///
    /// # Errors
    /// If that cannot be simulated, as zero and NaN cannot. Nothing is changed.
    pub fn set_mass(&mut self, mass: Option<f32>) -> Result<(), Refusal> {
        check_mass(mass)?;
        self.mass = mass;
        Ok(())
    }

    /// What ties a [step listener](crate::StepListeners) to this component, once the world has settled.
    pub fn owner(&self) -> Owner {
        self.native.owner()
    }

    /// Gives it a mass, in kilograms.
    #[must_use]
    pub const fn with_mass(mut self, mass: f32) -> Self {
        self.mass = Some(mass);
        self
    }

    /// Sets [`center_of_mass`](Self::center_of_mass).
    #[must_use]
    pub const fn with_center_of_mass(mut self, center: Vec3) -> Self {
        self.center_of_mass = Some(center);
        self
    }

    /// Sets how fast it loses speed and spin.
    #[must_use]
    pub const fn with_damping(mut self, linear: f32, angular: f32) -> Self {
        (self.linear_damping, self.angular_damping) = (linear, angular);
        self
    }

    /// Sets the axes that it cannot move along, and those that it cannot turn about.
    #[must_use]
    pub const fn with_locks(mut self, movement: Axes, rotation: Axes) -> Self {
        (self.locked_movement, self.locked_rotation) = (movement, rotation);
        self
    }

    /// Sets [`solver_iterations`](Self::solver_iterations).
    #[must_use]
    pub const fn with_solver_iterations(mut self, iterations: u8) -> Self {
        self.solver_iterations = iterations;
        self
    }

    /// Clears [`feels_gravity`](Self::feels_gravity).
    #[must_use]
    pub const fn without_gravity(mut self) -> Self {
        self.feels_gravity = false;
        self
    }

    /// Clears [`can_sleep`](Self::can_sleep).
    #[must_use]
    pub const fn without_sleep(mut self) -> Self {
        self.can_sleep = false;
        self
    }

    /// Sets [`continuous`](Self::continuous).
    #[must_use]
    pub const fn continuous(mut self) -> Self {
        self.continuous = true;
        self
    }

    fn create(cx: &mut Initialising<Self>) -> Result<(), Infallible> {
        let entity = cx.entity();
        Space::edit(cx, |simulation, world| simulation.initialise_body(world, entity));
        Ok(())
    }

    /// Takes the values of `other`, and stays the same native object.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        *self = Self { native: std::mem::take(&mut self.native), ..other.clone() };
    }

    pub(crate) fn check(&self) -> Result<(), Cause> {
        check_mass(self.mass)?;
        check_length("centre of mass's distance", self.center_of_mass.unwrap_or_default(), *SIZES.end())?;
        check_range("linear damping", self.linear_damping, 0.0..=1e6)?;
        check_range("angular damping", self.angular_damping, 0.0..=1e6)?;
        check_range("number of solver iterations", self.solver_iterations.into(), 1.0..=255.0)
    }
}

fn check_mass(mass: Option<f32>) -> Result<(), Cause> {
    mass.map_or(Ok(()), |mass| check_range("mass", mass, MASSES))
}

/// Makes the bodies on this entity and below it one group, such as a ragdoll, which is cheaper to collide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Component)]
#[non_exhaustive]
pub struct Aggregate {
    /// Whether its bodies collide with one another.
    pub collides_with_itself: bool,
}

impl Aggregate {
    /// The most bodies that one can have.
    pub const MAX_BODIES: u32 = 256;

    /// One whose bodies do, or do not, collide with one another.
    pub const fn new(collides_with_itself: bool) -> Self {
        Self { collides_with_itself }
    }
}
