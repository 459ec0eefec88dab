//! From glTF animations to [`Clip`]s.

use gltf_json::accessor::Type;
use gltf_json::animation::{self, Property};
use gltf_json::validation::Checked;
use gltf_json::{Animation, Node};

use super::accessor::Accessor;
use super::document::Document;
use super::{ABSENT, known, lookup, name_or};
use crate::error::{At, Fault, refuse};
use crate::{Animated, Channel, Clip, Interpolation};

pub(super) fn read_all(document: &Document) -> Result<Vec<Clip>, Fault> {
    let clip = |(index, json): (usize, &Animation)| {
        let mut channels = Vec::new();
        for (number, channel) in json.channels.iter().enumerate() {
            channels.extend(read(document, json, channel).at(format_args!("animations[{index}].channels[{number}]"))?);
        }
        let duration = channels.iter().filter_map(|channel| channel.times.last().copied()).fold(0.0, f32::max);
        Ok(Clip { name: name_or(&json.name, "clip", index), duration, channels })
    };
    document.json.animations.iter().enumerate().map(clip).collect()
}

/// `None` for a channel whose target only an extension defines, which glTF says to pass over.
fn read(document: &Document, clip: &Animation, json: &animation::Channel) -> Result<Option<Channel>, Fault> {
    let Checked::Valid(path) = json.target.path else { return Ok(None) };
    if json.target.node.value() == ABSENT {
        return Ok(None);
    }
    let node = lookup(&document.json.nodes, json.target.node, "nodes")?;
    let (property, kind, elements_per_value) = match path {
        Property::Translation => (Animated::Translation, Type::Vec3, 1),
        Property::Rotation => (Animated::Rotation, Type::Vec4, 1),
        Property::Scale => (Animated::Scale, Type::Vec3, 1),
        Property::MorphTargetWeights => match morph_targets(document, node) {
            // Exporters leave these behind when they drop a mesh's targets.
            0 => return Ok(None),
            targets => (Animated::MorphWeights, Type::Scalar, targets),
        },
    };
    let sampler = lookup(&clip.samplers, json.sampler, "samplers")?;
    let (interpolation, values_per_key) = match known(sampler.interpolation, "interpolation")? {
        animation::Interpolation::Step => (Interpolation::Step, 1),
        animation::Interpolation::Linear => (Interpolation::Linear, 1),
        animation::Interpolation::CubicSpline => (Interpolation::CubicSpline, 3),
    };

    let input = Accessor::open(document, sampler.input, &[Type::Scalar]).at("input")?;
    let output = Accessor::open(document, sampler.output, &[kind]).at("output")?;
    let needed = input.count.saturating_mul(values_per_key * elements_per_value);
    if input.count == 0 {
        refuse!("input: it has no keys");
    }
    if output.count != needed {
        refuse!("output: it has {} elements, where {} keys need {needed}", output.count, input.count);
    }
    document.geometry.spend(needed)?;
    let times = input.all_finite().at("input")?;
    if let Some(key) = times.windows(2).position(|pair| pair[1] < pair[0]) {
        refuse!("input: key {} is earlier than the one before it", key + 1);
    }
    let is_fraction = matches!(property, Animated::Rotation | Animated::MorphWeights);
    let values = if is_fraction { output.normalized() } else { output }.all_finite().at("output")?;
    Ok(Some(Channel { node: json.target.node.value(), property, interpolation, times, values }))
}

fn morph_targets(document: &Document, node: &Node) -> usize {
    let mesh = node.mesh.and_then(|mesh| document.json.meshes.get(mesh.value()));
    mesh.and_then(|mesh| mesh.primitives.first()?.targets.as_ref()).map_or(0, Vec::len)
}
