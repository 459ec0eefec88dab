//! The render graph. A frame is first described, as passes of draws over named inputs, and then run.
//!
//! A pass declares what it writes by its attachments, and what it reads by what its shaders use of its draws' groups.
//! From that the graph derives barriers, load and store operations, the usage and lifetime of each transient image,
//! pipelines and descriptor sets. Passes run in the order in which they were added, and need no `unsafe`.

mod descriptors;
mod draw;
mod pipeline;
mod plan;
mod program;
mod record;
#[cfg(test)]
mod tests;
mod transient;

use std::rc::Rc;

use ash::vk;
use rustc_hash::FxHashMap;

pub(crate) use descriptors::Descriptors;
pub(crate) use draw::{Blend, Depth, DrawCall, DrawState, Indices, VertexLayout};
pub(crate) use pipeline::Pipelines;
pub(crate) use program::{Program, Switches};
pub(crate) use record::Runner;
pub(crate) use transient::Transients;

use crate::gpu::{BufferSlice, Image, ImageShape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ImageId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BufferId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GroupId(u32);

/// What a shader's variable of some name stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Input {
    Buffer(BufferId),
    Image(ImageId),
    Sampler(vk::Sampler),
}

impl From<BufferId> for Input {
    fn from(buffer: BufferId) -> Self {
        Self::Buffer(buffer)
    }
}

impl From<ImageId> for Input {
    fn from(image: ImageId) -> Self {
        Self::Image(image)
    }
}

impl From<vk::Sampler> for Input {
    fn from(sampler: vk::Sampler) -> Self {
        Self::Sampler(sampler)
    }
}

/// Inputs by the names of their variables. A shader may use any few of them.
#[derive(Clone, Default)]
pub(crate) struct Group(Vec<(std::borrow::Cow<'static, str>, Input)>);

impl Group {
    pub fn set(&mut self, name: impl Into<std::borrow::Cow<'static, str>>, input: impl Into<Input>) {
        self.0.push((name.into(), input.into()));
    }

    pub fn with(mut self, name: &'static str, input: impl Into<Input>) -> Self {
        self.set(name, input);
        self
    }

    pub fn extend(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    /// The last that was set.
    fn get(&self, name: &str) -> Option<Input> {
        self.0.iter().rev().find(|(known, _)| known == name).map(|(_, input)| *input)
    }
}

/// What an attachment holds as its pass starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Start {
    /// Anything, for a pass that covers every pixel.
    Blank,
    /// This colour. Depth takes its first number.
    Clear([f32; 4]),
    /// What it held before.
    Keep,
}

impl Start {
    /// The far end of reversed depth.
    pub const FAR: Self = Self::Clear([0.0; 4]);
}

/// One level of one layer of an image.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub image: ImageId,
    pub level: u32,
    pub layer: u32,
}

impl From<ImageId> for Target {
    fn from(image: ImageId) -> Self {
        Self { image, level: 0, layer: 0 }
    }
}

/// Draws into attachments of one size.
pub(crate) struct Pass {
    name: &'static str,
    color: Option<(Target, Start)>,
    resolve: Option<ImageId>,
    depth: Option<(Target, Start)>,
    pub calls: Vec<DrawCall>,
}

impl Pass {
    /// Times are reported by `name`, and added up over the passes that share it.
    pub fn new(name: &'static str) -> Self {
        Self { name, color: None, resolve: None, depth: None, calls: Vec::new() }
    }

    pub fn color(self, target: impl Into<Target>, start: Start) -> Self {
        Self { color: Some((target.into(), start)), ..self }
    }

    /// Ends by averaging the colour's samples into `image`.
    pub fn resolve(self, image: ImageId) -> Self {
        Self { resolve: Some(image), ..self }
    }

    pub fn depth(self, target: impl Into<Target>, start: Start) -> Self {
        Self { depth: Some((target.into(), start)), ..self }
    }

    pub fn with(mut self, call: DrawCall) -> Self {
        self.calls.push(call);
        self
    }
}

enum Step {
    Pass(Pass),
    Copy { name: &'static str, from: ImageId, to: ImageId },
}

struct Node {
    shape: ImageShape,
    /// `None` for a transient image.
    imported: Option<Rc<Image>>,
}

#[derive(Default)]
pub(crate) struct Graph {
    images: Vec<Node>,
    imports: FxHashMap<vk::Image, ImageId>,
    buffers: Vec<Option<BufferSlice>>,
    groups: Vec<Group>,
    steps: Vec<Step>,
}

impl Graph {
    /// An image that exists only from the first pass that uses it to the last, and shares its memory with others.
    pub fn image(&mut self, shape: ImageShape) -> ImageId {
        self.images.push(Node { shape, imported: None });
        ImageId(self.images.len() as u32 - 1)
    }

    /// An image that outlives the frame. The graph keeps it until the frame has run.
    pub fn import(&mut self, image: &Rc<Image>) -> ImageId {
        *self.imports.entry(image.raw()).or_insert_with(|| {
            self.images.push(Node { shape: image.shape, imported: Some(Rc::clone(image)) });
            ImageId(self.images.len() as u32 - 1)
        })
    }

    pub fn shape(&self, image: ImageId) -> ImageShape {
        self.images[image.0 as usize].shape
    }

    /// Passes only read buffers. Its owner keeps this one until the frame has run.
    pub fn buffer(&mut self, slice: BufferSlice) -> BufferId {
        self.buffers.push(Some(slice));
        BufferId(self.buffers.len() as u32 - 1)
    }

    /// A buffer that draws can name before it exists. [`Graph::supply`] must follow.
    pub fn promise_buffer(&mut self) -> BufferId {
        self.buffers.push(None);
        BufferId(self.buffers.len() as u32 - 1)
    }

    pub fn supply(&mut self, promised: BufferId, slice: BufferSlice) {
        self.buffers[promised.0 as usize] = Some(slice);
    }

    pub fn group(&mut self, group: Group) -> GroupId {
        self.groups.push(group);
        GroupId(self.groups.len() as u32 - 1)
    }

    pub fn add(&mut self, pass: Pass) {
        self.steps.push(Step::Pass(pass));
    }

    /// Copies the bytes of the first level to an image of the same size, and makes its other levels from them.
    pub fn copy(&mut self, name: &'static str, from: ImageId, to: ImageId) {
        self.steps.push(Step::Copy { name, from, to });
    }

    fn slice(&self, buffer: BufferId) -> BufferSlice {
        self.buffers[buffer.0 as usize].expect("promised buffers are supplied before the graph runs")
    }
}
