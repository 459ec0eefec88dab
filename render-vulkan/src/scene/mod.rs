//! From a world to lists of draws, on the CPU alone and through the world's public API.

mod extract;
mod frustum;
mod lines;
mod motion;
mod shadow;
mod view;

pub(crate) use extract::{Draw, Instance, Scene};
pub(crate) use frustum::Frustum;
pub(crate) use lines::LineEnd;
pub(crate) use shadow::ShadowView;
pub(crate) use view::View;
