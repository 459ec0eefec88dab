//! The frame loop with no window.

use leveret_core::Time;

use crate::error::RunError;
use crate::session::Session;

pub(crate) fn run(session: &mut Session) -> Result<(), RunError> {
    if session.flags.screenshot.is_some() || session.flags.validate {
        simulate_and_draw(session)
    } else {
        simulate(session)
    }
}

fn simulate(session: &mut Session) -> Result<(), RunError> {
    loop {
        session.frame(Time::DEFAULT_STEP)?;
        if session.is_over() {
            return Ok(());
        }
    }
}

/// Vulkan starts first, so that a missing driver is found at once. Only the last frame is drawn.
#[cfg(feature = "render")]
fn simulate_and_draw(session: &mut Session) -> Result<(), RunError> {
    let size = session.flags.size_or_default();
    let mut renderer = leveret_render_vulkan::Renderer::offscreen(size, session.render_options())?;
    simulate(session)?;
    session.draw(&mut renderer)?;
    session.finish_drawing(renderer)
}

#[cfg(not(feature = "render"))]
fn simulate_and_draw(_: &mut Session) -> Result<(), RunError> {
    Err(RunError::CannotDraw)
}
