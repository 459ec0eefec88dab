//! The components and the arithmetic that every contender shares.

use leveret_core::math::{Mat4, Vec3};

#[cfg(feature = "peers")]
use crate::peers::PeerComponent;

#[cfg(not(feature = "peers"))]
pub trait PeerComponent {}
#[cfg(not(feature = "peers"))]
impl<T> PeerComponent for T {}

/// A component of every framework at once.
pub trait Shared: leveret_core::prelude::Component + PeerComponent + Copy + PartialEq {
    /// What is compared between contenders.
    fn numbers(self) -> impl IntoIterator<Item = f32>;
}

/// A shared component that holds one number.
pub trait Float: Shared {
    fn new(value: f32) -> Self;
    fn get(self) -> f32;
    fn get_mut(&mut self) -> &mut f32;
}

macro_rules! shared {
    ($name:ident($inner:ty), $numbers:expr) => {
        #[derive(Clone, Copy, PartialEq, leveret_core::prelude::Component)]
        #[cfg_attr(feature = "peers", derive(bevy_ecs::component::Component))]
        #[cfg_attr(feature = "peers", derive(flecs_ecs::macros::Component))]
        pub struct $name(pub $inner);

        impl Shared for $name {
            fn numbers(self) -> impl IntoIterator<Item = f32> {
                $numbers(&self.0)
            }
        }
    };
}

macro_rules! floats {
    ($($name:ident)*) => {$(
        shared!($name(f32), |value: &f32| [*value]);

        impl Float for $name {
            #[inline]
            fn new(value: f32) -> Self {
                Self(value)
            }
            #[inline]
            fn get(self) -> f32 {
                self.0
            }
            #[inline]
            fn get_mut(&mut self) -> &mut f32 {
                &mut self.0
            }
        }
    )*};
}

/// Calls `$then!` with the 26 types that fragment a world.
macro_rules! with_letters {
    ($then:ident) => {
        $then! { A B C D E F G H I J K L M N O P Q R S T U V W X Y Z }
    };
}

/// Calls `$then!` with the types that are multiplied and added to, each after a module name.
macro_rules! with_gauges {
    ($then:ident) => {
        $then! {
            a A, b B, c C, d D, e E, f F, g G, h H, i I, j J,
            k K, l L, m M, n N, o O, p P, q Q, r R, s S, t T
        }
    };
}
pub const GAUGES: usize = 20;

/// Calls `$then!` with each faction: its number, a module name, what its roots provide and what
/// its bones add that to.
macro_rules! with_factions {
    ($then:ident) => {
        $then! {
            0 faction0 Team0 Score0, 1 faction1 Team1 Score1, 2 faction2 Team2 Score2,
            3 faction3 Team3 Score3, 4 faction4 Team4 Score4, 5 faction5 Team5 Score5,
            6 faction6 Team6 Score6, 7 faction7 Team7 Score7, 8 faction8 Team8 Score8,
            9 faction9 Team9 Score9
        }
    };
}
pub const FACTIONS: usize = 10;

pub(crate) use {with_factions, with_gauges, with_letters};

macro_rules! factions {
    ($($number:literal $module:ident $team:ident $score:ident),*) => { floats!($($team $score)*); };
}

with_letters!(floats);
with_factions!(factions);
floats!(Doubled Health Countdown Skinned Collider Socket Muscle Bruise);
shared!(Matrix(Mat4), Mat4::to_cols_array);
shared!(Position(Vec3), Vec3::to_array);
shared!(Rotation(Vec3), Vec3::to_array);
shared!(Velocity(Vec3), Vec3::to_array);

/// The entity of the public suite: a matrix and three vectors.
pub type Body = (Matrix, Position, Rotation, Velocity);

impl Position {
    #[inline]
    pub fn advance(&mut self, velocity: &Velocity) {
        self.0 += velocity.0;
    }
}

impl Doubled {
    /// Starts again from one long before it would reach infinity.
    #[inline]
    pub fn double(&mut self) {
        self.0 = if self.0 < 1e9 { self.0 * 2.0 } else { 1.0 };
    }
}

impl Countdown {
    pub const PERIOD: usize = 100;

    /// True once in [`Self::PERIOD`] calls.
    #[inline]
    pub fn tick(&mut self) -> bool {
        let due = self.0 == 0.0;
        self.0 = if due { Self::PERIOD as f32 } else { self.0 } - 1.0;
        due
    }
}

/// Each round adds its own amount, so systems that ran out of order show in the result.
#[inline]
pub fn multiply_add(value: &mut f32, round: usize) {
    *value = *value * 0.999 + (round + 1) as f32;
}

/// What a bone does with the team that it inherits.
#[inline]
pub fn gain(score: &mut impl Float, team: &impl Float) {
    *score.get_mut() += team.get();
}

#[inline]
pub fn swap(first: &mut impl Float, second: &mut impl Float) {
    std::mem::swap(first.get_mut(), second.get_mut());
}

#[inline]
pub fn invert_often(matrix: &mut Matrix, position: &mut Position) {
    for _ in 0..100 {
        matrix.0 = matrix.0.inverse();
    }
    // Normalised, or rounding would compound over a long run.
    position.0 = matrix.0.transform_vector3(position.0).normalize();
}

/// The numbers of some components, in an order that does not depend on how they were stored.
pub fn sorted_numbers<T: Shared>(components: impl IntoIterator<Item = T>) -> Vec<f32> {
    let mut numbers: Vec<f32> = components.into_iter().flat_map(T::numbers).collect();
    numbers.sort_unstable_by(f32::total_cmp);
    numbers
}
