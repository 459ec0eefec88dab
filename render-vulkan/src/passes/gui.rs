//! egui, over the finished picture.

use std::mem::offset_of;
use std::rc::Rc;

use ash::vk;
use bytemuck::cast_slice;
use egui::epaint::{ImageDelta, Primitive, Vertex};
use egui::{
    ClippedPrimitive, ImageData, Rect, TextureFilter, TextureId, TextureOptions, TextureWrapMode, TexturesDelta,
};
use leveret_assets::{Filter, Handle, Sampler, Texture, Wrap};
use leveret_core::math::{USizeVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::frame::{Frame, Source};
use crate::gpu::{Image, ImageShape, extent_2d};
use crate::graph::{Blend, BufferId, DrawCall, DrawState, Group, GroupId, ImageId, Indices, Pass, Start, VertexLayout};
use crate::resident::Encoding;

const SHADER: Source = ("gui", &[include_str!("../shaders/gui.wgsl")]);

const LAYOUT: &[VertexLayout] = &[VertexLayout {
    stride: size_of::<Vertex>(),
    rate: vk::VertexInputRate::VERTEX,
    attributes: &[
        (0, vk::Format::R32G32_SFLOAT, offset_of!(Vertex, pos)),
        (1, vk::Format::R32G32_SFLOAT, offset_of!(Vertex, uv)),
        (2, vk::Format::R8G8B8A8_UNORM, offset_of!(Vertex, color)),
    ],
}];

/// The picture stays opaque.
const BLEND: Blend = Blend { alpha: (vk::BlendFactor::ZERO, vk::BlendFactor::ONE), ..Blend::OVER };

/// One frame of egui, for [`Renderer::draw_with_gui`](crate::Renderer::draw_with_gui).
///
/// Left out are paint callbacks, meshes with a missing texture or an index out of range, and changes that do not fit
/// their texture or the device.
#[derive(Clone, Copy, Debug)]
pub struct GuiFrame<'a> {
    primitives: &'a [ClippedPrimitive],
    pixels_per_point: f32,
    textures: &'a TexturesDelta,
    images: &'a [Handle<Texture>],
}

impl<'a> GuiFrame<'a> {
    /// `textures` has every change since the last frame that was drawn.
    pub fn new(primitives: &'a [ClippedPrimitive], pixels_per_point: f32, textures: &'a TexturesDelta) -> Self {
        Self { primitives, pixels_per_point, textures, images: &[] }
    }

    /// Makes `TextureId::User(n)` the game's texture at `n`.
    #[must_use]
    pub fn with_images(self, images: &'a [Handle<Texture>]) -> Self {
        Self { images, ..self }
    }
}

/// egui's own textures. A frame in flight holds those that it uses, so they can be dropped at any time.
#[derive(Default)]
pub(crate) struct GuiPass(FxHashMap<TextureId, (Rc<Image>, Sampler)>);

impl GuiPass {
    pub fn add(&mut self, frame: &mut Frame, gui: GuiFrame, picture: &Rc<Image>) -> Result<()> {
        for (&id, changes) in &gui.textures.set {
            changes.iter().try_for_each(|change| self.update(frame, id, change))?;
        }
        let picture = frame.graph.import(picture);
        self.draw(frame, gui, picture)?;
        self.0.retain(|id, _| !gui.textures.free.contains(id));
        Ok(())
    }

    fn update(&mut self, frame: &mut Frame, id: TextureId, change: &ImageDelta) -> Result<()> {
        let ImageData::Color(image) = &change.image;
        let clamped = |pair: [usize; 2]| UVec2::try_from(USizeVec2::from(pair)).unwrap_or(UVec2::MAX);
        let (size, pixels) = (clamped(image.size), cast_slice(&image.pixels));
        let is_sound = size.max_element() <= frame.adapter().limits.max_image_dimension2_d
            && !image.pixels.is_empty()
            && image.pixels.len() == image.width() * image.height();
        match (change.pos.map(clamped), self.0.get(&id)) {
            (None, _) if is_sound => {
                let shape = ImageShape::new(size, vk::Format::R8G8B8A8_UNORM);
                let shape = if change.options.mipmap_mode.is_some() { shape.mipmapped() } else { shape };
                self.0.insert(id, (frame.commands.upload_image(shape, pixels)?, sampler(change.options)));
            }
            (None, _) => _ = self.0.remove(&id),
            (Some(corner), Some((old, _))) if is_sound && corner.saturating_add(size).cmple(old.shape.size).all() => {
                frame.commands.write_image(old, corner, size, pixels)?;
            }
            (Some(_), _) => {}
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, gui: GuiFrame, picture: ImageId) -> Result<()> {
        let size = frame.graph.shape(picture).size;
        let meshes = Vec::from_iter(gui.primitives.iter().filter_map(|clipped| match &clipped.primitive {
            Primitive::Mesh(mesh) if !mesh.indices.is_empty() && mesh.is_valid() => {
                Some((mesh, scissor(clipped.clip_rect * gui.pixels_per_point, size)?))
            }
            _ => None,
        }));
        if meshes.is_empty() {
            return Ok(());
        }
        let vertices =
            frame.buffer(&Vec::from_iter(meshes.iter().flat_map(|(mesh, _)| mesh.vertices.iter().copied())))?;
        let indices =
            frame.buffer(&Vec::from_iter(meshes.iter().flat_map(|(mesh, _)| mesh.indices.iter().copied())))?;
        let screen = frame.buffer(&[size.as_vec2() / gui.pixels_per_point, Vec2::ZERO])?;

        let (program, mut pass) = (frame.program(SHADER)?, Pass::new("gui").color(picture, Start::Keep));
        let (mut groups, mut first_vertex, mut first_index) = (FxHashMap::default(), 0, 0);
        for (mesh, scissor) in meshes {
            let bound = match groups.get(&mesh.texture_id) {
                Some(&known) => known,
                None => self.bind(frame, gui, mesh.texture_id, screen)?,
            };
            groups.insert(mesh.texture_id, bound);
            let range = first_index..first_index + mesh.indices.len() as u32;
            first_index = range.end;
            if let Some((group, fragment)) = bound {
                let state =
                    DrawState { layouts: LAYOUT, blend: Some(BLEND), ..DrawState::new("gui_vertex", Some(fragment)) };
                pass.calls.push(DrawCall {
                    vertex_buffers: [Some(vertices), None],
                    indices: Some(Indices { buffer: indices, first_vertex }),
                    range,
                    scissor: Some(scissor),
                    ..DrawCall::new(&program, state, &[group], 0)
                });
            }
            first_vertex += mesh.vertices.len() as i32;
        }
        frame.graph.add(pass);
        Ok(())
    }

    /// A texture's group, and the fragment shader that reads it.
    fn bind(
        &self,
        frame: &mut Frame,
        gui: GuiFrame,
        id: TextureId,
        screen: BufferId,
    ) -> Result<Option<(GroupId, &'static str)>> {
        let (image, sampler, fragment) = if let Some((image, sampler)) = self.0.get(&id) {
            (frame.graph.import(image), frame.sampler(*sampler)?, "gui_fragment")
        } else if let TextureId::User(index) = id
            && let Some(texture) = gui.images.get(index as usize).and_then(Handle::get)
        {
            (frame.texture(&texture, Encoding::Srgb)?, frame.clamping_sampler()?, "game_texture_fragment")
        } else {
            return Ok(None);
        };
        let group = Group::default().with("screen", screen).with("image", image).with("image_sampler", sampler);
        Ok(Some((frame.graph.group(group), fragment)))
    }
}

/// The part of `pixels` that lies in a picture of this size, if any does.
fn scissor(pixels: Rect, size: UVec2) -> Option<vk::Rect2D> {
    let [start, end] =
        [pixels.min, pixels.max].map(|corner| Vec2::new(corner.x, corner.y).round().as_uvec2().min(size));
    let offset = vk::Offset2D { x: start.x as i32, y: start.y as i32 };
    start.cmplt(end).all().then(|| vk::Rect2D { offset, extent: extent_2d(end - start) })
}

fn sampler(options: TextureOptions) -> Sampler {
    let filter = |filter| match filter {
        TextureFilter::Nearest => Filter::Nearest,
        TextureFilter::Linear => Filter::Linear,
    };
    let wrap = match options.wrap_mode {
        TextureWrapMode::ClampToEdge => Wrap::Clamp,
        TextureWrapMode::Repeat => Wrap::Repeat,
        TextureWrapMode::MirroredRepeat => Wrap::Mirror,
    };
    let mut sampler = Sampler::LINEAR;
    (sampler.magnify, sampler.minify) = (filter(options.magnification), filter(options.minification));
    (sampler.mipmaps, sampler.wrap_u, sampler.wrap_v) = (options.mipmap_mode.map(filter), wrap, wrap);
    sampler
}
