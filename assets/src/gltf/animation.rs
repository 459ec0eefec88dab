//! From glTF animations to [`Clip`]s.

use std::collections::{HashMap, HashSet};

use gltf_json::accessor::Type;
use gltf_json::animation::{self, Property};
use gltf_json::validation::Checked;
use gltf_json::{Animation, Node};

use super::accessor::Accessor;
use super::document::Document;
use super::labels::{self, Labels};
use super::limits::BYTES_PER_ELEMENT;
use super::{ABSENT, known, lookup, name_or};
use crate::error::{At, Fault, refuse};
use crate::{AnimatedProperty, Channel, Clip, Handle, Interpolation, ModelClip, ModelScene};

pub(super) fn read_all(
    document: &Document,
    scenes: &[ModelScene],
    default_scene: usize,
) -> Result<(Vec<ModelClip>, Labels<Handle<Clip>>), Fault> {
    let (mut clips, mut labels) = (Vec::new(), Labels::default());
    let animations = &document.json.animations;
    let targets = targets(document, [&scenes[default_scene]].into_iter().chain(scenes))?;
    let keys = labels::keys(animations.iter().map(|clip| clip.name.as_deref()));
    for (index, (json, key)) in animations.iter().zip(keys).enumerate() {
        let mut channels = Vec::new();
        for (number, channel) in json.channels.iter().enumerate() {
            let channel = read(document, json, channel, &targets);
            channels.extend(channel.at(format_args!("animations[{index}].channels[{number}]"))?);
        }
        let clip = Handle::new(Clip::new(channels).map_err(Fault::new).at(format_args!("animations[{index}]"))?);
        let label = labels.add(format!("clip/{key}"), format!("clip/{index}"), clip.clone());
        clips.push(ModelClip { name: name_or(&json.name, "clip", index), clip, label });
    }
    Ok((clips, labels))
}

/// What a clip calls each animated node that is in a scene: its name, or its path where that is not enough.
fn targets<'a>(
    document: &Document,
    scenes: impl Iterator<Item = &'a ModelScene>,
) -> Result<HashMap<usize, String>, Fault> {
    let channels = document.json.animations.iter().flat_map(|clip| &clip.channels);
    let mut nameless: HashSet<_> = channels.map(|channel| channel.target.node.value()).collect();
    let mut targets = HashMap::new();
    for scene in scenes {
        if nameless.is_empty() {
            break;
        }
        let (names, mut uses) = (scene.distinct_names(), HashMap::new());
        names.iter().for_each(|name| *uses.entry(name).or_insert(0_usize) += 1);
        for (index, node) in scene.nodes.iter().enumerate() {
            let Some(number) = node.number.filter(|number| nameless.remove(number)) else { continue };
            let steps = if uses[&names[index]] == 1 { 1 } else { usize::MAX };
            let mut path = Vec::from_iter(scene.lineage(index).take(steps).map(|step| &*names[step]));
            document.geometry.spend(path.iter().map(|name| 1 + name.len() / BYTES_PER_ELEMENT).sum())?;
            path.reverse();
            targets.insert(number, path.join("/"));
        }
    }
    Ok(targets)
}

/// `None` for a channel whose target only an extension defines, which glTF says to pass over, or is in no scene.
fn read(
    document: &Document,
    clip: &Animation,
    json: &animation::Channel,
    targets: &HashMap<usize, String>,
) -> Result<Option<Channel>, Fault> {
    let Checked::Valid(path) = json.target.path else { return Ok(None) };
    if json.target.node.value() == ABSENT {
        return Ok(None);
    }
    let node = lookup(&document.json.nodes, json.target.node, "nodes")?;
    let (property, kind, elements_per_value) = match path {
        Property::Translation => (AnimatedProperty::Translation, Type::Vec3, 1),
        Property::Rotation => (AnimatedProperty::Rotation, Type::Vec4, 1),
        Property::Scale => (AnimatedProperty::Scale, Type::Vec3, 1),
        Property::MorphTargetWeights => match morph_targets(document, node) {
            // Exporters leave these behind when they drop a mesh's targets.
            0 => return Ok(None),
            targets => (AnimatedProperty::MorphWeights, Type::Scalar, targets),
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
    let is_fraction = matches!(property, AnimatedProperty::Rotation | AnimatedProperty::MorphWeights);
    let values = if is_fraction { output.normalized() } else { output }.all_finite().at("output")?;
    let Some(target) = targets.get(&json.target.node.value()) else { return Ok(None) };
    document.geometry.spend(target.len() / BYTES_PER_ELEMENT)?;
    Ok(Some(Channel::new(target, property, interpolation, times, values)))
}

pub(super) fn morph_targets(document: &Document, node: &Node) -> usize {
    let mesh = node.mesh.and_then(|mesh| document.json.meshes.get(mesh.value()));
    mesh.and_then(|mesh| mesh.primitives.first()?.targets.as_ref()).map_or(0, Vec::len)
}
