//! A frame while it is being described: all that passes work with.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use ash::vk;
use bytemuck::{NoUninit, cast_slice};
use leveret_assets::{AssetId, AssetRef, Environment, FrameStats, Sampler, Texture, Wrap};
use leveret_core::World;
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::gpu::{Adapter, Arena, Commands};
use crate::graph::{BufferId, Graph, ImageId, Program};
use crate::instances::Instances;
use crate::resident::{Encoding, Resident, Sampling};

const COPY_TO_TEXTURE: &str = "copy to texture";

/// A shader's name, and the files that it is made of.
pub(crate) type Source = (&'static str, &'static [&'static str]);

/// Each is compiled when a frame first needs it.
pub(crate) type Programs = FxHashMap<&'static str, Rc<Program>>;

pub(crate) struct Frame<'a> {
    pub world: &'a World,
    pub environment: Environment,
    pub graph: Graph,
    /// For uploads, which all come before the graph's first pass.
    pub commands: &'a mut Commands,
    pub arena: &'a mut Arena,
    pub resident: &'a mut Resident,
    pub instances: &'a mut Instances,
    pub programs: &'a mut Programs,
    /// For each pixel of a camera that does not choose its own anti-aliasing.
    pub samples: vk::SampleCountFlags,
    pub stats: FrameStats,
    /// What cameras have drawn to textures that nothing has yet read as [`Encoding::Linear`].
    pub drawn_textures: FxHashMap<AssetId, ImageId>,
}

impl Frame<'_> {
    pub fn adapter(&self) -> &Adapter {
        &self.commands.device.adapter
    }

    /// A buffer for this frame alone, good as uniforms, storage, vertices or indices.
    pub fn buffer<T: NoUninit>(&mut self, items: &[T]) -> Result<BufferId> {
        Ok(self.graph.buffer(self.arena.push(cast_slice(items))?))
    }

    pub fn texture(&mut self, texture: &AssetRef<Texture>, encoding: Encoding) -> Result<ImageId> {
        let image = self.graph.import(self.resident.texture(self.commands, texture, encoding)?);
        if encoding == Encoding::Linear
            && let Some(drawn) = self.drawn_textures.remove(&texture.id())
        {
            self.graph.copy(COPY_TO_TEXTURE, drawn, image);
        }
        Ok(image)
    }

    /// Has `texture` hold the bytes of `drawn` from here on, in each encoding.
    pub fn replace_texture(&mut self, texture: &AssetRef<Texture>, drawn: ImageId) -> Result<()> {
        let colors = self.texture(texture, Encoding::Srgb)?;
        self.graph.copy(COPY_TO_TEXTURE, drawn, colors);
        self.drawn_textures.insert(texture.id(), drawn);
        if self.resident.has_texture(texture, Encoding::Linear) {
            self.texture(texture, Encoding::Linear)?;
        }
        Ok(())
    }

    pub fn white(&mut self) -> Result<ImageId> {
        Ok(self.graph.import(self.resident.white(self.commands)?))
    }

    pub fn sampler(&mut self, sampler: Sampler) -> Result<vk::Sampler> {
        self.sampling(Sampling::Surface(sampler))
    }

    pub fn sampling(&mut self, sampling: Sampling) -> Result<vk::Sampler> {
        self.resident.samplers.get(&self.commands.device, sampling)
    }

    /// Smooth, and repeating nothing.
    pub fn clamping_sampler(&mut self) -> Result<vk::Sampler> {
        let mut sampler = Sampler::LINEAR;
        (sampler.wrap_u, sampler.wrap_v) = (Wrap::Clamp, Wrap::Clamp);
        self.sampling(Sampling::Exact(sampler))
    }

    pub fn program(&mut self, (name, files): Source) -> Result<Rc<Program>> {
        Ok(Rc::clone(match self.programs.entry(name) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(Program::parse(&files.concat(), &self.commands.device.adapter)?),
        }))
    }
}
