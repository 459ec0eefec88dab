//! Compiles WGSL to SPIR-V, so that no shader SDK is needed, and finds out what its entry points use.

use std::cell::RefCell;
use std::ops::{BitOr, BitOrAssign};
use std::rc::Rc;

use ash::vk;
use leveret_assets::linking::with_deep_stack;
use naga::back::{PipelineConstants, pipeline_constants::process_overrides, spv};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, Binding, Module, ShaderStage, TypeInner};
use rustc_hash::FxHashMap;

use super::pipeline::{Pipeline, PipelineKey};
use crate::error::{RenderError, Result};
use crate::gpu::Adapter;

/// Which of a program's `override NAME = false;` are true, so that the driver leaves out the code of the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Switches(u64);

impl Switches {
    pub const NONE: Self = Self(0);
}

impl BitOr for Switches {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Switches {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// A variable that a descriptor stands behind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variable {
    pub name: String,
    pub binding: u32,
    pub kind: vk::DescriptorType,
    pub stages: vk::ShaderStageFlags,
}

/// A checked shader. Its pipelines are made as draws need them, and go when it does.
pub(crate) struct Program {
    module: Module,
    info: ModuleInfo,
    /// By their bits.
    switches: Vec<String>,
    pub(super) pipelines: RefCell<FxHashMap<PipelineKey, Rc<Pipeline>>>,
}

fn failed(cause: impl ToString) -> RenderError {
    RenderError::Vulkan { action: "compile a shader", cause: cause.to_string() }
}

impl Program {
    pub fn parse(source: &str, adapter: &Adapter) -> Result<Rc<Self>> {
        let most_uniforms = adapter.most_uniforms();
        let check = || {
            let mut module = naga::front::wgsl::parse_str(source).map_err(|error| error.emit_to_string(source))?;
            spare_uniforms(&mut module, most_uniforms);
            let info = Validator::new(ValidationFlags::all(), Capabilities::DUAL_SOURCE_BLENDING).validate(&module);
            Ok((module, info.map_err(|error| error.emit_to_string(source))?))
        };
        let (module, info) = with_deep_stack(check).flatten().map_err(failed)?;
        let is_bool = |switch: &&naga::Override| module.types[switch.ty].inner == TypeInner::Scalar(naga::Scalar::BOOL);
        let switches = module.overrides.iter().map(|(_, switch)| switch).filter(is_bool);
        let mut switches = Vec::from_iter(switches.filter_map(|switch| switch.name.clone()).take(u64::BITS as usize));
        // So that programs with the same switches agree on their bits.
        switches.sort();
        Ok(Rc::new(Self { module, info, switches, pipelines: RefCell::default() }))
    }

    /// Those of these names that are paired with `true`.
    pub fn switches<'a>(&self, names: impl IntoIterator<Item = (&'a str, bool)>) -> Switches {
        let bit = |name| self.switches.iter().position(|known| known == name).expect("the shader has this switch");
        Switches(names.into_iter().filter(|(_, is_on)| *is_on).fold(0, |bits, (name, _)| bits | 1 << bit(name)))
    }

    fn entry_point(&self, name: &str) -> usize {
        self.module.entry_points.iter().position(|entry| entry.name == name).expect("the shader has this entry point")
    }

    /// What these entry points use of a group.
    pub(super) fn variables(&self, group: u32, entry_points: &[(&str, vk::ShaderStageFlags)]) -> Vec<Variable> {
        let variables = self.module.global_variables.iter().filter_map(|(handle, variable)| {
            let place = variable.binding.as_ref().filter(|place| place.group == group)?;
            let uses = |name| !self.info.get_entry_point(self.entry_point(name))[handle].is_empty();
            let users = entry_points.iter().filter(|(name, _)| uses(name));
            let stages = users.map(|(_, stage)| *stage).reduce(BitOr::bitor)?;
            let kind = match (variable.space, &self.module.types[variable.ty].inner) {
                (AddressSpace::Uniform, _) => vk::DescriptorType::UNIFORM_BUFFER,
                (AddressSpace::Storage { .. }, _) => vk::DescriptorType::STORAGE_BUFFER,
                (_, TypeInner::Sampler { .. }) => vk::DescriptorType::SAMPLER,
                _ => vk::DescriptorType::SAMPLED_IMAGE,
            };
            Some(Variable { name: variable.name.clone()?, binding: place.binding, kind, stages })
        });
        variables.collect()
    }

    /// Whether an entry point has an argument, or a field of one, at this location.
    pub(super) fn reads_location(&self, entry_point: &str, wanted: u32) -> bool {
        let is_it = |binding: &Option<Binding>| matches!(binding, Some(Binding::Location { location, .. }) if *location == wanted);
        self.module.entry_points[self.entry_point(entry_point)].function.arguments.iter().any(|argument| {
            match &self.module.types[argument.ty].inner {
                TypeInner::Struct { members, .. } => members.iter().any(|member| is_it(&member.binding)),
                _ => is_it(&argument.binding),
            }
        })
    }

    /// Finds out whether SPIR-V can be written of all its functions.
    pub fn try_translating(&self) -> Result<()> {
        self.translate(None, Switches::NONE, false).map(drop)
    }

    /// A module that holds this one entry point.
    pub(super) fn spirv(&self, stage: ShaderStage, name: &str, on: Switches, draws_points: bool) -> Result<Vec<u32>> {
        self.translate(Some((stage, name)), on, draws_points)
    }

    fn translate(&self, entry: Option<(ShaderStage, &str)>, on: Switches, draws_points: bool) -> Result<Vec<u32>> {
        let values = self.switches.iter().enumerate().map(|(bit, name)| (name.clone(), (on.0 >> bit & 1) as f64));
        let values = PipelineConstants::from_iter(values);
        let (module, info) = (&self.module, &self.info);
        let write = || {
            let (module, info) = process_overrides(module, info, entry, &values).map_err(failed)?;
            let entry =
                entry.map(|(shader_stage, name)| spv::PipelineOptions { shader_stage, entry_point: name.into() });
            spv::write_vec(&module, &info, &spirv_options(draws_points), entry.as_ref()).map_err(failed)
        };
        with_deep_stack(write).map_err(failed)?
    }
}

/// Where there are too many uniform buffers, the lighting's become storage: those of group 0 after the view. No others
/// can, since old lavapipe reads no storage for pixels beyond a triangle's edge, which spoils derivatives.
fn spare_uniforms(module: &mut Module, most: usize) {
    let variables = module.global_variables.iter_mut().map(|(_, variable)| variable);
    let uniforms = Vec::from_iter(variables.filter(|variable| variable.space == AddressSpace::Uniform));
    let is_too_many = uniforms.len() > most;
    for uniform in uniforms {
        if is_too_many && uniform.binding.as_ref().is_some_and(|place| place.group == 0 && place.binding > 0) {
            uniform.space = AddressSpace::Storage { access: naga::StorageAccess::LOAD };
        }
    }
}

fn spirv_options(draws_points: bool) -> spv::Options<'static> {
    // No index in a shader, a game's included, can reach beyond its array or image.
    let restrict = BoundsCheckPolicy::Restrict;
    spv::Options {
        lang_version: (1, 3),
        // No other flags, because the projections already use Vulkan's clip space.
        flags: if draws_points { spv::WriterFlags::FORCE_POINT_SIZE } else { spv::WriterFlags::empty() },
        bounds_check_policies: BoundsCheckPolicies {
            index: restrict,
            buffer: restrict,
            // The device guards these itself. naga's guard is invalid SPIR-V for unsigned coordinates.
            image_load: BoundsCheckPolicy::Unchecked,
            ..BoundsCheckPolicies::default()
        },
        force_loop_bounding: false,
        ..spv::Options::default()
    }
}
