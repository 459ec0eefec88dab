//! How a tween's pace changes.

use leveret_core::Data;

/// How a tween gathers and loses speed.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Easing {
    /// At one speed.
    #[default]
    Linear,
    /// Starts slowly.
    In,
    /// Ends slowly.
    Out,
    /// Starts and ends slowly.
    InOut,
    /// Draws back before it sets off.
    BackIn,
    /// Goes a little too far, and returns.
    BackOut,
    /// Lands, and bounces three times.
    Bounce,
    /// Springs past its end, and wobbles to rest.
    Elastic,
}

impl Easing {
    /// The share of the way that is covered after a share `t` of the time. It is exactly 0 and 1 at the ends.
    pub fn at(self, t: f32) -> f32 {
        // Each curve is a polynomial, so it gives the same on every machine.
        let back = |t: f32| t * t * (2.7 * t - 1.7);
        let left = 1.0 - t;
        match self {
            _ if t >= 1.0 => 1.0,
            _ if t <= 0.0 || t.is_nan() => 0.0,
            Self::Linear => t,
            Self::In => t * t,
            Self::Out => 1.0 - left * left,
            Self::InOut => t * t * (3.0 - 2.0 * t),
            Self::BackIn => back(t),
            Self::BackOut => 1.0 - back(left),
            Self::Bounce => bounce(t),
            Self::Elastic => {
                // Three and a half swings of a cosine, drawn with cubics.
                let phase = 1.0 - ((t * 3.5).fract() * 2.0 - 1.0).abs();
                1.0 - left.powi(4) * (1.0 - 2.0 * Self::InOut.at(phase))
            }
        }
    }
}

/// A fall that takes one unit of time, and then hops that each take half as long as the fall or hop before.
fn bounce(t: f32) -> f32 {
    let mut time = t * 2.75;
    let (mut half, mut start) = (1.0, -1.0);
    while time > start + 2.0 * half && half > 0.125 {
        start += 2.0 * half;
        half /= 2.0;
    }
    time -= start + half;
    1.0 - (half * half - time * time)
}
