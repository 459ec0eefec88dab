//! The line that is being said, on the screen and in the log.

use leveret::LogLevel;
use leveret::prelude::*;

const CONTROLS: &str = "R: rain    F: douse the fire    Space: next line    Escape: quit";

#[system(stage = Presentation)]
pub mod draw {
    use super::*;

    struct Inputs {
        dialogue: Required<Dialogue>,
    }

    struct Outputs {
        gui: Res<Gui>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs) {
        let gui = outputs.gui.context();
        let area = |name: &str| egui::Area::new(egui::Id::new(name)).interactable(false).fade_in(false);
        area("controls").anchor(egui::Align2::LEFT_TOP, [12.0, 8.0]).show(gui, |ui| ui.label(CONTROLS));

        let Some(line) = &inputs.dialogue.line else { return };
        let width = (0.8 * gui.content_rect().width()).min(760.0);
        area("subtitle").anchor(egui::Align2::CENTER_BOTTOM, [0.0, -28.0]).show(gui, |ui| {
            let frame = egui::Frame::new().fill(egui::Color32::from_black_alpha(190)).corner_radius(8).inner_margin(12);
            frame.show(ui, |ui| {
                ui.set_width(width);
                let name = egui::RichText::new(line.name.as_deref().unwrap_or_default());
                ui.label(name.size(18.0).color(egui::Color32::from_rgb(255, 190, 110)));
                ui.label(egui::RichText::new(&line.text).size(24.0).color(egui::Color32::WHITE));
            });
        });
    }
}

#[system]
pub mod print {
    use super::*;

    fn on_line(shown: &LineShown, cx: &mut Context) {
        let said = format!("{}: {}", shown.line.name.as_deref().unwrap_or_default(), shown.line.text);
        cx.defer(move |world| world.log(LogLevel::Info, said));
    }
}
