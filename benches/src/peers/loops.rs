//! The systems of the flat scenes, in terms of three shapes of loop that each peer supplies.

use crate::components::*;
use crate::scene::Loop;

/// A function that any peer can run on any thread.
pub trait Kernel: Copy + Send + Sync + 'static {}
impl<T: Copy + Send + Sync + 'static> Kernel for T {}

/// Each method adds a system. Those from `write` run in order where they share a type.
pub trait Loops {
    fn write<Out: Shared>(&mut self, body: impl Fn(&mut Out) + Kernel);
    fn write_and_read<Out: Shared, In: Shared>(&mut self, body: impl Fn(&mut Out, &In) + Kernel);
    fn write_both<First: Shared, Second: Shared>(&mut self, body: impl Fn(&mut First, &mut Second) + Kernel);
}

pub fn add(peer: &mut impl Loops, work: Loop) {
    match work {
        Loop::Iterate | Loop::IterateBodies => peer.write_and_read(Position::advance),
        Loop::Fragmented => peer.write(Doubled::double),
        Loop::Swaps => {
            peer.write_both::<A, B>(swap);
            peer.write_both::<C, D>(swap);
            peer.write_both::<C, E>(swap);
        }
        Loop::Heavy => peer.write_both(invert_often),
        Loop::MultiplyAdd { rounds } => {
            macro_rules! add_systems {
                ($($module:ident $gauge:ident),*) => {$(
                    for round in 0..rounds {
                        peer.write(move |gauge: &mut $gauge| multiply_add(&mut gauge.0, round));
                    }
                )*};
            }
            with_gauges!(add_systems);
        }
    }
}

/// Applies `body` down two columns. As parameters, the slices are known not to overlap, which
/// lets the loop vectorise.
#[inline]
pub fn zip_read<Out, In>(outs: &mut [Out], ins: &[In], body: impl Fn(&mut Out, &In)) {
    outs.iter_mut().zip(ins).for_each(|(out, input)| body(out, input));
}

/// As [`zip_read`], writing both.
#[inline]
pub fn zip_write<First, Second>(firsts: &mut [First], seconds: &mut [Second], body: impl Fn(&mut First, &mut Second)) {
    firsts.iter_mut().zip(seconds).for_each(|(first, second)| body(first, second));
}
