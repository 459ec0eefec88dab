//! An overlay that shows what frames cost.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Align, Align2, Area, Color32, Frame, Id, Layout, Order, Rect, RichText, Sense, Stroke, Ui, vec2};
use leveret_assets::FrameStats;
use leveret_core::prelude::*;

use crate::{Gui, GuiDrawing};

/// How many frames the graph shows.
const HISTORY: usize = 100;
/// How many of them each figure is the mean of, so that it can be read.
const AVERAGED: usize = 30;
const WIDTH: f32 = 200.0;
const GRAPH_HEIGHT: f32 = 40.0;
/// A frame at 60 a second, which the graph marks with a line.
const BUDGET: Duration = Time::DEFAULT_STEP;

const FRAME: Color32 = Color32::from_gray(235);
const SIMULATION: Color32 = Color32::from_rgb(110, 200, 255);
const DRAWING: Color32 = Color32::from_rgb(255, 185, 90);
const OTHER: Color32 = Color32::from_gray(175);

/// What the last frame took by the wall clock. An `App` keeps this resource, which is not game state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Resource)]
#[data(transient)]
#[non_exhaustive]
pub struct FrameTimes {
    /// From its start to the start of this one.
    pub frame: Duration,
    /// The part spent in systems and physics.
    pub simulation: Duration,
    /// The part spent handing it to the device, including waits for that and for the display.
    pub drawing: Duration,
}

/// The module that shows [`FrameTimes`] and [`FrameStats`] in the top right corner. Clicks pass through it.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameTimesOverlay;

impl Module for FrameTimesOverlay {
    fn build(self, game: &mut Game) {
        game.add_module(GuiDrawing).add_system(show_frame_times).world_mut().insert_resource(RecentFrames::default());
    }
}

/// Oldest first.
#[derive(Default, Resource)]
#[data(transient)]
struct RecentFrames(VecDeque<FrameTimes>);

#[system(stage = Last)]
mod show_frame_times {
    use super::*;

    struct Inputs {
        times: Option<Res<FrameTimes>>,
        stats: Option<Res<FrameStats>>,
    }

    struct Outputs {
        gui: Res<Gui>,
        recent: Res<RecentFrames>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs) {
        let RecentFrames(recent) = &mut *outputs.recent;
        recent.extend(inputs.times.copied());
        recent.drain(..recent.len().saturating_sub(HISTORY));

        let area = Area::new(Id::new("frame times")).anchor(Align2::RIGHT_TOP, [-8.0, 8.0]).order(Order::Foreground);
        area.interactable(false).fade_in(false).show(outputs.gui.context(), |ui| {
            Frame::new().fill(Color32::from_black_alpha(205)).corner_radius(4).inner_margin(8).show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.spacing_mut().interact_size.y = 0.0;
                ui.style_mut().interaction.selectable_labels = false;
                show_times(ui, recent);
                show_graph(ui, recent);
                inputs.stats.inspect(|stats| show_stats(ui, stats));
            });
        });
    }
}

fn show_times(ui: &mut Ui, recent: &VecDeque<FrameTimes>) {
    let latest = || recent.iter().rev().take(AVERAGED);
    let mean = |part: fn(&FrameTimes) -> Duration| latest().map(part).sum::<Duration>() / latest().len().max(1) as u32;
    let frame = mean(|times| times.frame);
    let rate = if frame.is_zero() { 0.0 } else { frame.as_secs_f64().recip() };
    row(ui, FRAME, &format!("Frame, {rate:.0} a second"), milliseconds(frame));
    row(ui, SIMULATION, "Simulation", milliseconds(mean(|times| times.simulation)));
    row(ui, DRAWING, "Drawing", milliseconds(mean(|times| times.drawing)));
}

/// A bar for each frame, in the colours of its parts.
fn show_graph(ui: &mut Ui, recent: &VecDeque<FrameTimes>) {
    ui.add_space(4.0);
    let (graph, _) = ui.allocate_exact_size(vec2(WIDTH, GRAPH_HEIGHT), Sense::hover());
    ui.painter().rect_filled(graph, 0, Color32::from_white_alpha(12));
    let slowest = recent.iter().map(|times| times.frame).fold(BUDGET * 2, Duration::max);
    let level = |time: Duration| graph.bottom() - time.div_duration_f32(slowest).min(1.0) * GRAPH_HEIGHT;
    let width = WIDTH / HISTORY as f32;
    for (age, times) in recent.iter().rev().enumerate() {
        let right = graph.right() - age as f32 * width;
        let busy = times.simulation + times.drawing;
        for (top, color) in [(times.frame, Color32::from_gray(90)), (busy, DRAWING), (times.simulation, SIMULATION)] {
            let bar = Rect::from_x_y_ranges(right - width..=right, level(top)..=graph.bottom());
            ui.painter().rect_filled(bar, 0, color);
        }
    }
    ui.painter().hline(graph.x_range(), level(BUDGET), Stroke::new(1.0, Color32::from_white_alpha(140)));
}

fn show_stats(ui: &mut Ui, stats: &FrameStats) {
    ui.add_space(4.0);
    row(ui, OTHER, "Draw calls", grouped(stats.draw_calls as u64));
    row(ui, OTHER, "Instances", grouped(stats.instances as u64));
    row(ui, OTHER, "Triangles", grouped(stats.triangles));
    row(ui, OTHER, "GPU memory", format!("{:.1} MiB", stats.gpu_bytes as f64 / f64::from(1 << 20)));
    if !stats.passes.is_empty() {
        ui.add_space(4.0);
        row(ui, FRAME, "GPU time", milliseconds(stats.passes.iter().map(|pass| pass.time).sum()));
    }
    for pass in &stats.passes {
        row(ui, OTHER, pass.name, milliseconds(pass.time));
    }
}

fn row(ui: &mut Ui, color: Color32, name: &str, value: String) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(name).color(color));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(value).monospace().color(color))
        });
    });
}

fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1000.0)
}

fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}
