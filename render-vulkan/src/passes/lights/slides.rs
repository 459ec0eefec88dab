//! The textures that spot lights project, copied into one array so that a shader can choose among them.

use std::rc::Rc;

use ash::vk;
use leveret_assets::{AssetId, AssetRef, RenderTarget, Texture};

use super::array;
use crate::error::Result;
use crate::frame::{Frame, Source};
use crate::gpu::{Access, Image};
use crate::graph::{DrawCall, Group, ImageId, Pass, Start, Target};
use crate::resident::Encoding;

pub(super) const FORMAT: vk::Format = vk::Format::R8G8B8A8_SRGB;
const MOST: usize = 32;
const MOST_SIDE: u32 = 1024;

const SHADER: Source =
    ("slide", &[include_str!("../../shaders/fullscreen.wgsl"), include_str!("../../shaders/slide.wgsl")]);

#[derive(Default)]
pub(super) struct Slides {
    image: Option<Rc<Image>>,
    /// What each layer holds.
    layers: Vec<AssetId>,
}

impl Slides {
    /// Returns an array of the first so many different ones of `wanted`, copying only those that it lacks.
    pub fn update<'a>(
        &mut self,
        frame: &mut Frame,
        wanted: impl Iterator<Item = &'a AssetRef<Texture>>,
    ) -> Result<Option<ImageId>> {
        let mut textures = Vec::<&AssetRef<Texture>>::new();
        for texture in wanted {
            if textures.len() < MOST && textures.iter().all(|known| known.id() != texture.id()) {
                textures.push(texture);
            }
        }
        let mut held = std::mem::replace(&mut self.layers, textures.iter().map(|texture| texture.id()).collect());
        // Frames that still read an old array keep it alive.
        let old = self.image.take();
        let Some(side) = textures.iter().map(|texture| texture.size().max_element()).max() else { return Ok(None) };
        let shape = array(side.min(MOST_SIDE), textures.len().next_power_of_two() as u32, FORMAT).mipmapped();
        let image = match old.filter(|old| old.shape == shape) {
            Some(old) => old,
            None => {
                held.clear();
                Image::new(&frame.commands.device, shape, Access::DRAW_COLOR.usage() | Access::SAMPLE.usage())?
            }
        };
        let image = frame.graph.import(self.image.insert(image));

        let targets = frame.world.query::<&RenderTarget>();
        let live = Vec::from_iter(targets.filter_map(|(_, target)| Some(target.texture.get()?.id())));
        for (layer, texture) in textures.into_iter().enumerate() {
            if held.get(layer) != Some(&texture.id()) || live.contains(&texture.id()) {
                copy(frame, texture, image, layer as u32)?;
            }
        }
        Ok(Some(image))
    }

    pub fn layer(&self, texture: &AssetRef<Texture>) -> Option<u32> {
        self.layers.iter().position(|&held| held == texture.id()).map(|layer| layer as u32)
    }
}

fn copy(frame: &mut Frame, texture: &AssetRef<Texture>, image: ImageId, layer: u32) -> Result<()> {
    let group = Group::default().with("slide", frame.texture(texture, Encoding::Srgb)?);
    let group = group.with("slide_sampler", frame.clamping_sampler()?);
    let call = DrawCall::fullscreen(&frame.program(SHADER)?, "copy_slide", &[frame.graph.group(group)]);
    for level in 0..frame.graph.shape(image).levels {
        let pass = Pass::new("projected textures").color(Target { image, level, layer }, Start::Blank);
        frame.graph.add(pass.with(call.clone()));
    }
    Ok(())
}
