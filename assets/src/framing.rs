//! How a tool that surrounds the game has it drawn.

use leveret_core::math::UVec2;
use leveret_core::prelude::*;

use crate::Camera;

/// Has a renderer draw the game in a part of the picture, and perhaps from a place where it has no camera.
///
/// The editor keeps this resource while it is open. Meanwhile a camera that cannot be drawn is left out, and is no error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Resource)]
#[data(transient)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Framing {
    /// The pixel at the top left of the game's part.
    pub corner: UVec2,
    /// The size of that part, in pixels. It is the screen that a [`Viewport`](crate::Viewport) is measured in.
    pub size: UVec2,
    /// Takes the place of all cameras that draw to the screen.
    pub viewpoint: Option<Viewpoint>,
}

impl Framing {
    /// The game's own cameras, in this part of the picture.
    pub fn new(corner: UVec2, size: UVec2) -> Self {
        Self { corner, size, viewpoint: None }
    }
}

/// A camera that is no entity. It has the exposure, tone mapping and bloom of the game's, but no screen effects.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Viewpoint {
    /// Its lens.
    pub camera: Camera,
    /// Where it is in the world.
    pub transform: Transform,
    /// Whether it sees a grid on the plane where Y is 0.
    pub grid: bool,
}
