//! The panel of clips and figures.

use std::collections::HashSet;

use leveret::assets::Topology;
use leveret::prelude::*;

use super::CONTROLS;
use super::clips::Playing;
use super::subject::Subject;

const WIDTH: f32 = 190.0;

#[system]
pub mod show_panel {
    use super::*;

    pub struct Outputs {
        gui: Res<Gui>,
        subject: Res<Subject>,
    }

    fn update(outputs: &mut Outputs) {
        let Some(model) = outputs.subject.model.get() else { return };
        let window = egui::Window::new(model.name()).default_pos([8.0, 8.0]).resizable(false).fade_in(false);
        window.default_width(WIDTH).show(outputs.gui.context(), |ui| {
            ui.set_width(WIDTH);
            show_figures(ui, &model);
            if !model.clips().is_empty() {
                ui.separator();
                show_clips(ui, &model, outputs.subject);
            }
            if let Some(error) = outputs.subject.model.error() {
                ui.separator();
                ui.colored_label(ui.visuals().error_fg_color, error.to_string());
            }
            ui.separator();
            ui.collapsing("Controls", |ui| ui.label(CONTROLS));
        });
    }
}

fn show_figures(ui: &mut egui::Ui, model: &Model) {
    let nodes = &model.default_scene().nodes;
    let parts = || nodes.iter().filter_map(|node| Some(&node.part.as_ref()?.renderer));
    let meshes = || parts().filter_map(|part| part.mesh.get());
    let corners = meshes().filter(|mesh| mesh.topology() == Topology::Triangles).map(|mesh| mesh.indices().len());
    let joints: HashSet<_> = model.skins().iter().flat_map(|skin| &skin.joints).collect();
    let counts = [
        ("Nodes", nodes.iter().filter(|node| node.number.is_some()).count()),
        ("Triangles", corners.sum::<usize>() / 3),
        ("Vertices", meshes().map(|mesh| mesh.vertices().len()).sum()),
        ("Materials", parts().map(|part| part.material.id()).collect::<HashSet<_>>().len()),
        ("Joints", joints.len()),
    ];
    egui::Grid::new("figures").show(ui, |ui| {
        ui.label("Metres");
        ui.label(model.bounds().size().max(Vec3::ZERO).to_array().map(three_digits).join(" × "));
        ui.end_row();
        for (name, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            ui.label(name);
            ui.label(count.to_string());
            ui.end_row();
        }
    });
}

fn three_digits(length: f32) -> String {
    format!("{length:.2e}").parse().unwrap_or(length).to_string()
}

fn show_clips(ui: &mut egui::Ui, model: &Model, subject: &mut Subject) {
    ui.checkbox(&mut subject.paused, "Pause");
    egui::ScrollArea::vertical().max_height(220.0).auto_shrink([false, true]).show(ui, |ui| {
        let playing = subject.playing.clips(model);
        if ui.selectable_label(playing.is_empty(), "Rest pose").clicked() {
            subject.playing = Playing::Nothing;
        }
        for (index, clip) in model.clips().iter().enumerate() {
            let label = format!("{}, {:.2} s", clip.name, clip.clip.get().map_or(0.0, |clip| clip.duration()));
            if ui.selectable_label(playing.iter().any(|it| it.clip == clip.clip), label).clicked() {
                subject.playing = Playing::Only(index);
            }
        }
    });
}
