//! The light that comes from all around.

use super::scene::Lighting;
use crate::error::Result;
use crate::frame::Frame;

pub(super) fn add(frame: &mut Frame, lighting: &mut Lighting) -> Result<()> {
    let colors = [frame.environment.sky_light, frame.environment.ground_light].map(|color| color.to_array());
    lighting.group.set("ambient", frame.buffer(&colors)?);
    Ok(())
}
