//! A pass of egui that stays open while systems run.
//!
//! `Context::run_ui` wants all the drawing in one closure, so this does its work in two halves: the root `Ui`, and the
//! calls to egui's built-in plugins.

use egui::debug_text::DebugTextPlugin;
use egui::text_selection::LabelSelectionState;
use egui::{Context, DragAndDrop, FullOutput, Id, LayerId, Plugin, RawInput, Rect, Ui, UiBuilder};

pub(crate) struct Pass {
    pub root: Ui,
}

impl Pass {
    pub fn begin(context: &Context, input: RawInput) -> Self {
        context.begin_pass(input);
        let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
        let mut root = Ui::new(context.clone(), Id::new("leveret root"), whole);
        each_plugin(context, |plugin| plugin.on_begin_pass(&mut root));
        Self { root }
    }

    /// Also returns the part of the picture that panels left free.
    pub fn end(self) -> (FullOutput, Rect) {
        let Self { mut root } = self;
        let context = root.ctx().clone();
        each_plugin(&context, |plugin| plugin.on_end_pass(&mut root));
        let between_panels = root.available_rect_before_wrap();
        drop(root);
        (context.end_pass(), between_panels)
    }
}

fn each_plugin(context: &Context, mut call: impl FnMut(&mut dyn Plugin)) {
    context.with_plugin(|plugin: &mut DebugTextPlugin| call(plugin));
    context.with_plugin(|plugin: &mut LabelSelectionState| call(plugin));
    context.with_plugin(|plugin: &mut DragAndDrop| call(plugin));
}
