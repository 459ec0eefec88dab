//! A primitive's joint weights and morph targets, and the pose that they give it in the file.

use gltf_json::accessor::Type;
use gltf_json::mesh::Semantic;
use leveret_core::math::{Affine3A, Mat4, Vec3, Vec4};

use super::primitive::Attributes;
use super::skin::{affine, inverse};
use crate::error::{At, Fault, refuse};
use crate::{Deformation, Influence, MorphTarget, Vertex};

/// How a node deforms its mesh before any animation.
#[derive(Clone, Copy)]
pub(super) struct Pose<'a> {
    pub morph_weights: &'a [f32],
    /// For each joint of the node's skin, from the mesh's space to the node's.
    pub joints: Option<&'a [Affine3A]>,
}

/// `vertices` are numbered `sources` in the file.
pub(super) fn read(
    attributes: &Attributes,
    sources: &[usize],
    vertices: &[Vertex],
) -> Result<Option<Deformation>, Fault> {
    let (influences, morph_targets) = (influences(attributes, sources)?, morph_targets(attributes, sources)?);
    let is_rigid = influences.is_empty() && morph_targets.is_empty();
    Ok((!is_rigid).then(|| Deformation { unposed: vertices.to_vec(), influences, morph_targets }))
}

fn influences(attributes: &Attributes, sources: &[usize]) -> Result<Vec<Vec<Influence>>, Fault> {
    let mut sets: Vec<Vec<_>> = Vec::new();
    for set in 0.. {
        let Some(joints) = attributes.get(Semantic::Joints(set), &[Type::Vec4])? else { break };
        let Some(weights) = attributes.get(Semantic::Weights(set), &[Type::Vec4])? else {
            refuse!("it has JOINTS_{set} but no WEIGHTS_{set}");
        };
        attributes.document.geometry.spend(sources.len())?;
        let weights = weights.normalized();
        let influence = |&source: &usize| {
            let weights = weights.floats(source).map(|weight| if weight.is_normal() { weight.max(0.0) } else { 0.0 });
            // A joint with no weight may be any number, which a shader would still look up.
            let numbers = joints.floats::<4>(source);
            let joints = [0, 1, 2, 3].map(|slot| if weights[slot] > 0.0 { numbers[slot] as u16 } else { 0 });
            Influence { joints, weights }
        };
        sets.push(sources.iter().map(influence).collect());
    }
    // Exported weights often fall a little short of 1.
    for vertex in 0..sources.len() {
        let total: f32 = sets.iter().flat_map(|set| set[vertex].weights).sum();
        for set in sets.iter_mut().filter(|_| total > 0.0) {
            set[vertex].weights = set[vertex].weights.map(|weight| weight / total);
        }
    }
    Ok(sets)
}

fn morph_targets(attributes: &Attributes, sources: &[usize]) -> Result<Vec<MorphTarget>, Fault> {
    let shifts = |index, name| {
        let Some(accessor) = attributes.open(index, &[Type::Vec3]).at(name)? else { return Ok(Vec::new()) };
        match sources.iter().find(|&&source| !accessor.vec3(source).is_finite()) {
            Some(source) => refuse!("{name}: vertex {source} is not finite"),
            None => Ok(sources.iter().map(|&source| accessor.vec3(source)).collect()),
        }
    };
    let read = |json: &gltf_json::mesh::MorphTarget| -> Result<_, Fault> {
        attributes.document.geometry.spend(sources.len())?;
        Ok(MorphTarget {
            positions: shifts(json.positions, "POSITION")?,
            normals: shifts(json.normals, "NORMAL")?,
            tangents: shifts(json.tangents, "TANGENT")?,
        })
    };
    let targets = attributes.primitive.targets.iter().flatten().enumerate();
    targets.map(|(number, json)| read(json).at(format_args!("targets[{number}]"))).collect()
}

/// Moves `vertices` into `pose`, and tells for each whether its joints mirror it.
pub(super) fn apply(
    deformation: &Deformation,
    pose: Pose,
    sources: &[usize],
    vertices: &mut [Vertex],
) -> Result<Vec<bool>, Fault> {
    for (target, &weight) in deformation.morph_targets.iter().zip(pose.morph_weights) {
        for (index, vertex) in vertices.iter_mut().enumerate() {
            let shift = |shifts: &[Vec3]| shifts.get(index).map_or(Vec3::ZERO, |&shift| shift * weight);
            vertex.position += shift(&target.positions);
            vertex.normal += shift(&target.normals);
            vertex.tangent = (Vec4::from(vertex.tangent) + shift(&target.tangents).extend(0.0)).into();
        }
    }
    let mut mirrored = vec![false; vertices.len()];
    let Some(joints) = pose.joints else { return Ok(mirrored) };
    for (index, vertex) in vertices.iter_mut().enumerate() {
        let influences =
            deformation.influences.iter().flat_map(|set| set[index].joints.into_iter().zip(set[index].weights));
        let mut sum = None;
        for (number, weight) in influences.filter(|&(_, weight)| weight > 0.0) {
            let Some(&joint) = joints.get(usize::from(number)) else {
                refuse!("vertex {} follows joint {number}, but its skin has {}", sources[index], joints.len());
            };
            *sum.get_or_insert(Mat4::ZERO) += Mat4::from(joint) * weight;
        }
        let Some(blend) = sum.map(affine) else { continue };
        mirrored[index] = blend.matrix3.determinant() < 0.0;
        let side = if mirrored[index] { -vertex.tangent[3] } else { vertex.tangent[3] };
        vertex.position = blend.transform_point3(vertex.position);
        vertex.normal = inverse(blend).map_or(Vec3::ZERO, |inverse| inverse.matrix3.transpose() * vertex.normal);
        vertex.tangent = blend.transform_vector3(Vec3::from_slice(&vertex.tangent)).extend(side).into();
    }
    Ok(mirrored)
}
