//! The row of controls above the canvas, and the line of news below it.

use egui::{Align, Button, Frame, Label, Layout, Margin, RichText, Ui};
use leveret_core::reflect::Value;
use leveret_core::{AnyEvent, World};
use leveret_systems::microscenes::{ControlGraph, GraphRun, GraphState};

use super::GraphPanel;
use super::adding::Spot;
use super::parts::Part;
use super::wiring::Changed;
use crate::{Desk, Mode, Refusal, look};

impl GraphPanel {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal_wrapped(|ui| {
            let is_locked = self.is_locked;
            let lock = ui.add(Button::new(if is_locked { "🔒" } else { "🔓" }).selected(is_locked));
            look::label(&lock, "Lock the graph");
            if lock.on_hover_text("Stay on this graph, whatever is selected.").clicked() {
                self.is_locked = !is_locked;
            }
            ui.strong(look::name_of(desk.world(), self.entity));
            ui.separator();
            self.run_controls(ui, desk);
            ui.separator();
            self.layout_controls(ui, desk);
        });
    }

    fn run_controls(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let state = desk.world().get(self.entity).map_or(GraphState::NotStarted, GraphRun::state);
        let is_enabled = self.sheet.graph.enabled && desk.world().is_enabled(self.entity);
        let (words, color) = match state {
            _ if !is_enabled => ("Disabled", look::WARNING),
            GraphState::Executing => ("Executing", look::ACCENT),
            GraphState::Finishing => ("Finishing", look::ACCENT),
            GraphState::Finished => ("Finished", look::GOOD),
            _ => ("Not started", ui.visuals().weak_text_color()),
        };
        ui.add_sized([68.0, ui.spacing().interact_size.y], Label::new(RichText::new(words).color(color)));
        let plays = desk.mode() != Mode::Stopped;
        let start = ui.add_enabled(plays, Button::new("▶ Start"));
        let skip = ui.add_enabled(plays && state == GraphState::Executing, Button::new("⏭ Skip"));
        look::label(&start, "Start the graph");
        look::label(&skip, "Skip the graph");
        let start = start.on_hover_text("Run it afresh from Entry.").on_disabled_hover_text("Play the game first.");
        let skip = skip.on_hover_text("Cancel what is running, and go on from Exit.");
        let skip = skip.on_disabled_hover_text("Only a graph that is executing can be skipped.");
        if start.clicked() || skip.clicked() {
            let request = if skip.clicked() { Ok(ControlGraph::Skip) } else { self.start_request(desk.world()) };
            let outcome = request.and_then(|it| it.carry_out(desk.game.world_mut(), self.entity).map_err(Refusal::new));
            self.notice = outcome.err().map(Err);
        }
        let mut skips = self.sheet.graph.skip;
        if ui
            .checkbox(&mut skips, "Always skip")
            .on_hover_text("Starting goes straight to Exit. This is saved.")
            .changed()
        {
            self.edit(desk, |graph| {
                graph.skip = skips;
                Ok(())
            });
        }
    }

    fn start_request(&self, world: &World) -> Changed<ControlGraph> {
        let Some(context) = self.sheet.graph.context else { return Ok(ControlGraph::Start) };
        let fields =
            context.shape().complete(&self.start_with.clone().unwrap_or(Value::Struct(Default::default())), world)?;
        Ok(ControlGraph::StartWith(
            Value::Variant(context.name().into(), [("0".into(), fields)].into()).to::<AnyEvent>()?,
        ))
    }

    fn layout_controls(&mut self, ui: &mut Ui, desk: &mut Desk) {
        if ui.button("Add a step…").on_hover_text("Or right-click the canvas.").clicked() {
            let mut at = self.middle() - egui::vec2(60.0, 25.0);
            while let Some(card) = self.sheet.card_at(at, 10.0) {
                at.y = card.rect.bottom() + 20.0;
            }
            self.open_catalogue(desk, Spot::Canvas(at, None), self.middle());
        }
        if ui
            .button("Arrange")
            .on_hover_text("Forget where the steps were put, and lay them out automatically.")
            .clicked()
        {
            self.edit(desk, |graph| {
                graph.steps.values_mut().for_each(|step| step.at = None);
                if let Some(canvas) = &mut graph.canvas {
                    (canvas.entry, canvas.exit, canvas.center, canvas.zoom) = (None, None, None, None);
                }
                graph.canvas.take_if(|canvas| **canvas == Default::default());
                Ok(())
            });
            self.camera = None;
        }
        if ui.button("Show all").on_hover_text("F shows what is selected.").clicked() {
            self.frame(self.sheet.bounds());
        }
        ui.menu_button("More", |ui| {
            let keep = ui.button("Keep this view").on_hover_text("Have the graph open as it shows now.");
            if let Some(camera) = self.camera.filter(|_| keep.clicked()) {
                self.edit(desk, |graph| {
                    camera.save(graph);
                    Ok(())
                });
            }
            if ui
                .add_enabled(!self.sheet.graph.steps.is_empty(), Button::new("Save the graph as a template…"))
                .clicked()
            {
                self.select([]);
                (self.template_name, self.wants_typing) = (Some(String::new()), true);
            }
            let mut draws = !self.lasting.hides_lines;
            ui.checkbox(&mut draws, "Draw nodes in the world");
            self.lasting.hides_lines = !draws;
        });
    }

    /// What came of the last thing tried, or else the run's last error. It lies over the canvas, which keeps its size.
    pub(super) fn news(&mut self, ui: &mut Ui, world: &World) {
        let error = world.get::<GraphRun>(self.entity).and_then(|run| run.errors().last());
        let (text, color, step) = match (&self.notice, error) {
            (Some(Ok(text)), _) => (text.clone(), look::GOOD, None),
            (Some(Err(refusal)), _) => (format!("Not done: {refusal}"), look::FAULT, None),
            (None, Some(error)) => (format!("Last error: {error}"), look::FAULT, error.step.clone()),
            (None, None) => return,
        };
        let ui = &mut ui.new_child(
            egui::UiBuilder::new().max_rect(ui.clip_rect().shrink(6.0)).layout(Layout::bottom_up(Align::Max)),
        );
        let frame = Frame::NONE.fill(look::PANEL).corner_radius(3).inner_margin(Margin::symmetric(8, 4));
        let label = Label::new(RichText::new(text).color(color)).truncate().sense(egui::Sense::click());
        if frame.show(ui, |ui| ui.add(label)).inner.clicked() {
            step.into_iter().for_each(|name| self.go_to(Part::Step(name)));
        }
    }

    pub(super) fn go_to(&mut self, part: Part) {
        if let Some((camera, rect)) = self.camera.as_mut().zip(self.sheet.rect_of(&part)) {
            camera.centre = rect.center();
            self.select([part]);
        }
    }
}
