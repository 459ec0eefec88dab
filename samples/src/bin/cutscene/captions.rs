//! A node of the game's own, which needs its graph's context, and the system that shows what it wrote.

use std::time::Duration;

use leveret::prelude::*;
use leveret::{EventType, LogLevel};

pub struct Captions;

impl Module for Captions {
    fn build(self, game: &mut Game) {
        game.add_node::<Caption>().add_system(show_captions);
    }
}

/// Somebody has come to the gate.
#[derive(Event)]
struct Arrival {
    name: String,
}

/// What the entity's graph is showing, if anything.
#[derive(Component, Default)]
pub struct Showing {
    #[data(internal)]
    pub text: String,
}

/// Shows a line for a while. `NAME` in it stands for whoever has arrived.
#[derive(Node)]
struct Caption {
    text: String,
    #[data(default = Duration::from_secs(3))]
    seconds: Duration,
}

impl Node for Caption {
    fn declare(access: &mut Access) {
        access.write::<Showing>();
    }

    fn context(&self) -> Option<EventType> {
        EventType::of::<Arrival>()
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let text = self.text.replace("NAME", &cx.context_data::<Arrival>().ok_or("nobody has arrived")?.name);
        cx.get_mut::<Showing>().ok_or("its entity has no `Showing`")?.text.clone_from(&text);
        cx.defer(move |world| world.log(LogLevel::Info, text));
        Ok(Progress::Sleeping(self.seconds))
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        self.cancel(cx).map(|()| Progress::Finished)
    }

    fn cancel(&mut self, cx: &mut NodeContext) -> Outcome {
        cx.get_mut::<Showing>().into_iter().for_each(|showing| showing.text.clear());
        Ok(())
    }
}

#[system]
mod show_captions {
    use super::*;
    use egui::{Align2, Color32, FontId};

    struct Inputs {
        showing: Required<Showing>,
        status: Required<GraphStatus>,
    }

    struct Outputs {
        gui: Res<Gui>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs) {
        let ui = outputs.gui.ui();
        let (screen, painter) = (ui.ctx().viewport_rect(), ui.painter());
        let bar = screen.height() / 9.0;
        let write = |place, size, text: &str, color| {
            painter.text(place, Align2::CENTER_CENTER, text, FontId::proportional(bar * size), color);
        };
        let (top, bottom) = (screen.with_max_y(bar), screen.with_min_y(screen.bottom() - bar));
        if inputs.status.is_executing {
            painter.rect_filled(top, 0.0, Color32::BLACK);
            painter.rect_filled(bottom, 0.0, Color32::BLACK);
            write(top.center(), 0.22, "Space skips", Color32::GRAY);
            write(bottom.center(), 0.32, &inputs.showing.text, Color32::WHITE);
        } else if inputs.status.state == GraphState::Finished {
            write(bottom.center(), 0.28, "R plays it again, and Escape quits", Color32::WHITE);
        }
    }
}
