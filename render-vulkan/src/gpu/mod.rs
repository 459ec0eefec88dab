//! Vulkan objects that destroy themselves.
//!
//! Each holds an `Rc` of what it was made from, so teardown runs resources, allocator, device,
//! surface, instance, whatever the order of fields. `Rc` also keeps them all on one thread, which
//! is the external synchronisation that Vulkan asks for.
//!
//! One rule is left to the rest of the crate, and the `SAFETY` comments call it *the idle rule*: an
//! object is dropped or written by the CPU only when no submitted work uses it. That holds after
//! [`Device::wait_idle`], for what belongs to one [`Commands`] after its `begin`, and for whatever
//! is handed to [`Commands::retire`].

mod adapter;
mod arena;
mod buffer;
mod commands;
mod device;
mod image;
mod instance;
mod library;
mod pipeline_cache;
mod portability;
#[cfg(test)]
pub(crate) mod tests;
mod timer;
mod transfer;
mod validation;

pub(crate) use adapter::Adapter;
pub(crate) use arena::Arena;
pub(crate) use buffer::{Buffer, BufferSlice};
pub(crate) use commands::{Commands, Handoff};
pub(crate) use device::{Device, Owned};
pub(crate) use image::{Access, Barrier, Image, ImageShape, Layering, color_layers, extent_2d};
pub(crate) use instance::Instance;
pub(crate) use pipeline_cache::PipelineCache;
pub(crate) use timer::Timer;
pub(crate) use validation::ValidationLog;
