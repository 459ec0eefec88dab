//! The resource that systems draw through.
//!
//! egui sleeps until a system first asks for it. From then on each frame is one of its passes, which begins with the
//! frame and ends when its outcome is asked for, so that even the frame's last handler can draw.

use egui::emath::TSTransform;
use egui::epaint::{ClippedShape, Primitive};
use egui::{ClippedPrimitive, FullOutput, Order, PlatformOutput, Pos2, RawInput, Rect, TextureId, TexturesDelta};
use leveret_assets::{Handle, Texture};
use leveret_core::math::UVec2;
use leveret_core::prelude::*;

use crate::images;
use crate::pass::Pass;
use crate::textures::Textures;

const DEFAULT_SIZE: UVec2 = UVec2::new(1280, 720);
/// Every Vulkan device takes images of this size.
const MAX_TEXTURE_SIDE: usize = 4096;
/// Set in the ids of a tool's textures, since each context counts its own from 0.
const TOOL_TEXTURE: u64 = 1 << 63;

/// The module that keeps [`Gui`]. Every `App` has it.
#[derive(Clone, Copy, Debug, Default)]
pub struct GuiDrawing;

impl Module for GuiDrawing {
    fn build(self, game: &mut Game) {
        game.add_system(begin_gui).world_mut().insert_resource(Gui::new());
    }
}

#[system(stage = First)]
mod begin_gui {
    use super::*;

    struct Outputs {
        gui: Res<Gui>,
    }

    fn frame_start(outputs: &mut Outputs) {
        outputs.gui.begin_frame();
    }
}

/// What is drawn over this frame. A system takes it as a `Res<Gui>` output, and draws in `update` or `late_update`.
///
/// It is not game state. Until a system draws, no font is loaded and egui does not run.
#[derive(Resource)]
#[data(transient)]
pub struct Gui {
    context: egui::Context,
    size: UVec2,
    input: RawInput,
    in_frame: bool,
    is_awake: bool,
    is_held: bool,
    pass: Option<Pass>,
    last: Outcome,
    textures: Textures,
}

leveret_core::brief_debug!(Gui { size });

/// What the latest pass left.
#[derive(Default)]
struct Outcome {
    shapes: Vec<ClippedShape>,
    pixels_per_point: f32,
    images: Vec<Handle<Texture>>,
    platform: Option<PlatformOutput>,
    between_panels: Option<Rect>,
}

/// All that a renderer needs to draw one frame of a [`Gui`].
#[derive(Debug)]
#[non_exhaustive]
pub struct GuiOutput {
    /// Triangles, in points and from back to front.
    pub primitives: Vec<ClippedPrimitive>,
    /// How many pixels a point is.
    pub pixels_per_point: f32,
    /// How egui's own textures have changed since [`Gui::mark_drawn`].
    pub textures: TexturesDelta,
    /// The game's textures that show: `TextureId::User(n)` is the one at `n`.
    pub images: Vec<Handle<Texture>>,
}

impl Drop for GuiOutput {
    /// egui panics at a delta that is dropped, but these are offered again until they are drawn.
    fn drop(&mut self) {
        self.textures.clear();
    }
}

impl GuiOutput {
    /// A tool's frame, with the game's beneath it in the part of the picture that has this corner and size in pixels.
    /// The tool's textures get ids that no game's have, so call it even in a frame in which the game has none.
    #[must_use]
    #[doc(hidden)]
    pub fn around(mut self, game: Option<Self>, corner: UVec2, size: UVec2) -> Self {
        let game_images = game.as_ref().map_or(0, |game| game.images.len() as u64);
        let renamed = |id| match id {
            TextureId::Managed(number) => TextureId::Managed(number | TOOL_TEXTURE),
            TextureId::User(number) => TextureId::User(number.saturating_add(game_images)),
        };
        self.textures.set = self.textures.set.drain().map(|(id, changes)| (renamed(id), changes)).collect();
        self.textures.free = self.textures.free.drain().map(renamed).collect();
        for clipped in &mut self.primitives {
            if let Primitive::Mesh(mesh) = &mut clipped.primitive {
                mesh.texture_id = renamed(mesh.texture_id);
            }
        }
        let Some(mut game) = game else { return self };

        let [corner, size] = [corner, size].map(|pixels| egui::Vec2::from(pixels.as_vec2().to_array()));
        let area = Rect::from_min_size(corner.to_pos2(), size) / self.pixels_per_point;
        let placing = TSTransform::new(area.min.to_vec2(), game.pixels_per_point / self.pixels_per_point);
        for ClippedPrimitive { clip_rect, primitive } in &mut game.primitives {
            *clip_rect = (placing * *clip_rect).intersect(area);
            if let Primitive::Mesh(mesh) = primitive {
                mesh.transform(placing);
            }
        }
        self.primitives.splice(..0, game.primitives.drain(..));
        self.images.splice(..0, game.images.drain(..));
        self.textures.append(std::mem::take(&mut game.textures));
        self
    }
}

impl Gui {
    fn new() -> Self {
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        context.options_mut(|options| {
            // A pass is a frame of the game, which cannot run twice.
            options.max_passes = std::num::NonZero::<usize>::MIN;
            // The keyboard is the game's.
            options.zoom_with_keyboard = false;
            options.quit_shortcuts.clear();
        });
        Self {
            context,
            size: DEFAULT_SIZE,
            input: RawInput::default(),
            in_frame: false,
            is_awake: false,
            is_held: false,
            pass: None,
            last: Outcome::default(),
            textures: Textures::default(),
        }
    }

    /// The whole picture, less the panels shown so far in this frame. Show panels and windows in it.
    pub fn ui(&mut self) -> &mut egui::Ui {
        let pass = self.pass.take().unwrap_or_else(|| self.begin_pass());
        &mut self.pass.insert(pass).root
    }

    /// egui's context: in a frame to draw, and at any time to set styles, fonts and zoom.
    pub fn context(&mut self) -> &egui::Context {
        if self.in_frame {
            self.ui();
        }
        &self.context
    }

    /// The size of the window or picture, in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Whether the pointer belongs to the GUI when it is at this pixel: it is over a panel or window of the last
    /// frame. An area that is not `interactable` lets it through.
    pub fn covers(&self, pixel: Vec2) -> bool {
        let Some(between_panels) = self.last.between_panels else { return false };
        let point = Pos2::new(pixel.x, pixel.y) / self.last.pixels_per_point;
        let is_floating = self.context.layer_id_at(point).is_some_and(|layer| layer.order != Order::Background);
        is_floating || (self.context.viewport_rect().contains(point) && !between_panels.contains(point))
    }

    fn begin_frame(&mut self) {
        self.end_frame();
        self.in_frame = !self.is_held;
        if self.in_frame && self.is_awake {
            self.ui();
        }
    }

    fn begin_pass(&mut self) -> Pass {
        let input = self.input_of_new_pass();
        Pass::begin(&self.context, input)
    }

    fn input_of_new_pass(&mut self) -> RawInput {
        self.is_awake = true;
        self.textures.begin_pass();
        let mut input = self.input.take();
        let scale = input.viewport().native_pixels_per_point.unwrap_or(1.0) * self.context.zoom_factor();
        let points = egui::vec2(self.size.x as f32, self.size.y as f32) / scale;
        input.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, points));
        input.max_texture_side = Some(MAX_TEXTURE_SIDE);
        input
    }

    fn end_frame(&mut self) {
        if std::mem::take(&mut self.in_frame) && !self.is_awake {
            self.input.events.clear();
            self.input.dropped_files.clear();
        }
        let Some(pass) = self.pass.take() else { return };
        let (output, between_panels) = pass.end();
        self.keep(output, Some(between_panels));
    }

    fn keep(&mut self, output: FullOutput, between_panels: Option<Rect>) {
        self.textures.apply(output.textures_delta);
        self.last = Outcome {
            shapes: output.shapes,
            pixels_per_point: output.pixels_per_point,
            images: images::take(&self.context),
            platform: Some(output.platform_output),
            between_panels,
        };
    }
}

/// For whoever runs the frames, between them. `App` does all this, and a test can too.
impl Gui {
    /// Sets the size of later frames, in pixels. A window of no size keeps its layout.
    pub fn resize(&mut self, size: UVec2) {
        if size.min_element() > 0 {
            self.size = size;
        }
    }

    /// While it is held, a frame draws nothing new and the last one goes on showing. That suits an idle frame.
    #[doc(hidden)]
    pub fn set_held(&mut self, is_held: bool) {
        self.is_held = is_held;
    }

    /// Adds to what the next frame hears. Its `screen_rect` is replaced by [`Gui::size`].
    pub fn feed(&mut self, input: RawInput) {
        // Each input lists all the files that hover.
        self.input.hovered_files.clear();
        self.input.append(input);
    }

    /// What the last frame asks of the window, such as a cursor icon. `None` if egui did not run.
    pub fn take_platform_output(&mut self) -> Option<PlatformOutput> {
        self.end_frame();
        self.last.platform.take()
    }

    /// The last frame, ready for a renderer. `None` if no system has ever drawn.
    pub fn output(&mut self) -> Option<GuiOutput> {
        self.end_frame();
        let Outcome { shapes, pixels_per_point, images, .. } = &self.last;
        self.is_awake.then(|| GuiOutput {
            primitives: self.context.tessellate(shapes.clone(), *pixels_per_point),
            pixels_per_point: *pixels_per_point,
            textures: self.textures.changes(),
            images: images.clone(),
        })
    }

    /// Says that the renderer took the latest [`Gui::output`]. Until then, each output has all the changes to
    /// textures, merged, so frames can go undrawn for any length of time.
    pub fn mark_drawn(&mut self) {
        self.textures.mark_sent();
    }
}

/// For a tool that surrounds the game, and must share neither its style nor its zoom.
impl Gui {
    /// One that belongs to no world. It is drawn by [`Gui::run`], and joined to the game's by [`GuiOutput::around`].
    #[doc(hidden)]
    pub fn for_tool() -> Self {
        let gui = Self::new();
        gui.context.options_mut(|options| {
            (options.max_passes, options.zoom_with_keyboard) = (egui::Options::default().max_passes, true);
        });
        gui
    }

    /// Makes a whole frame. egui calls `draw` a second time if the first was needed to measure something.
    #[doc(hidden)]
    pub fn run(&mut self, draw: impl FnMut(&mut egui::Ui)) {
        self.end_frame();
        let input = self.input_of_new_pass();
        let output = self.context.run_ui(input, draw);
        self.keep(output, None);
    }
}
