//! Compiles WGSL to SPIR-V, so that no shader SDK is needed.

#![allow(unsafe_code, reason = "creates Vulkan shader modules")]

use std::rc::Rc;

use ash::vk;
use naga::back::spv;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use crate::error::{RenderError, Result};
use crate::gpu::{Device, Owned};

pub(super) struct Shader {
    module: naga::Module,
    info: ModuleInfo,
}

fn failed(cause: String) -> RenderError {
    RenderError::Vulkan { action: "compile a shader", cause }
}

impl Shader {
    pub fn parse(source: &str) -> Result<Self> {
        let module = naga::front::wgsl::parse_str(source).map_err(|error| failed(error.emit_to_string(source)))?;
        let info = Validator::new(ValidationFlags::all(), Capabilities::IMMEDIATES)
            .validate(&module)
            .map_err(|error| failed(error.emit_to_string(source)))?;
        Ok(Self { module, info })
    }

    /// A module that holds this one entry point.
    pub fn compile(
        &self,
        device: &Rc<Device>,
        shader_stage: naga::ShaderStage,
        entry_point: &str,
        draws_points: bool,
    ) -> Result<Owned<vk::ShaderModule>> {
        // No other flags, because the projections already use Vulkan's clip space.
        let flags = if draws_points { spv::WriterFlags::FORCE_POINT_SIZE } else { spv::WriterFlags::empty() };
        let options = spv::Options { lang_version: (1, 3), flags, ..spv::Options::default() };
        let entry = spv::PipelineOptions { shader_stage, entry_point: entry_point.to_owned() };
        let words = spv::write_vec(&self.module, &self.info, &options, Some(&entry))
            .map_err(|error| failed(error.to_string()))?;
        let info = vk::ShaderModuleCreateInfo::default().code(&words);
        // SAFETY: naga validated the module that this SPIR-V was written from.
        unsafe {
            device.own(device.create_shader_module(&info, None), ash::Device::destroy_shader_module, "load a shader")
        }
    }
}
