//! Puts a skinned mesh in the pose that the file's joints are in.

use gltf_json::accessor::Type;
use gltf_json::mesh::Semantic;
use gltf_json::{Index, Skin};
use leveret_core::math::{Affine3A, Mat3A, Mat4, Vec3};

use super::accessor::Accessor;
use super::document::Document;
use super::hierarchy::Hierarchy;
use super::lookup;
use super::primitive::Attributes;
use crate::Vertex;
use crate::error::{At, Fault, refuse};

/// For each joint, the transform from the mesh's space to that of the node which draws it.
pub(super) fn joint_matrices(
    document: &Document,
    hierarchy: &Hierarchy,
    index: Index<Skin>,
    node_to_model: Affine3A,
) -> Result<Vec<Affine3A>, Fault> {
    let skin = lookup(&document.json.skins, index, "skins")?;
    // glTF places a skinned mesh by its joints alone, so the node's own transform is undone.
    let model_to_node = inverse(node_to_model).unwrap_or(Affine3A::IDENTITY);
    let matrices = || -> Result<_, Fault> {
        document.geometry.spend(skin.joints.len())?;
        let binds = skin.inverse_bind_matrices.map(|binds| Accessor::open(document, binds, &[Type::Mat4]));
        let binds = binds.transpose().at("inverseBindMatrices")?;
        if let Some(binds) = binds.as_ref().filter(|binds| binds.count < skin.joints.len()) {
            refuse!("it has {} joints but {} inverseBindMatrices", skin.joints.len(), binds.count);
        }
        let matrix = |(number, &joint): (usize, &Index<_>)| {
            lookup(&document.json.nodes, joint, "nodes").at("joints")?;
            let bind = binds.as_ref().map_or(Mat4::IDENTITY, |binds| Mat4::from_cols_array(&binds.floats(number)));
            Ok(model_to_node * hierarchy.nodes[joint.value()].to_model * affine(bind))
        };
        skin.joints.iter().enumerate().map(matrix).collect()
    };
    matrices().at(format_args!("skins[{index}]"))
}

/// Leaves out the last row, whatever it holds.
pub(super) fn affine(matrix: Mat4) -> Affine3A {
    Affine3A { matrix3: Mat3A::from_mat4(matrix), translation: matrix.w_axis.truncate().into() }
}

fn inverse(transform: Affine3A) -> Option<Affine3A> {
    transform.matrix3.determinant().is_normal().then(|| transform.inverse())
}

/// Moves `vertices`, which are numbered `used` in the file, by their weighted joints.
pub(super) fn pose(
    attributes: &Attributes,
    joints: &[Affine3A],
    used: &[usize],
    vertices: &mut [Vertex],
    indices: &mut [u32],
) -> Result<(), Fault> {
    let mut sets = Vec::new();
    for set in 0.. {
        let Some(numbers) = attributes.get(Semantic::Joints(set), &[Type::Vec4])? else { break };
        let Some(weights) = attributes.get(Semantic::Weights(set), &[Type::Vec4])? else {
            refuse!("it has JOINTS_{set} but no WEIGHTS_{set}");
        };
        attributes.document.geometry.spend(used.len())?;
        sets.push((numbers, weights.normalized()));
    }

    let mut mirrored = vec![false; vertices.len()];
    for ((vertex, &index), mirrored) in vertices.iter_mut().zip(used).zip(&mut mirrored) {
        let influences = sets
            .iter()
            .flat_map(|(numbers, weights)| numbers.floats::<4>(index).into_iter().zip(weights.vec4(index).to_array()));
        let (mut sum, mut total) = (Mat4::ZERO, 0.0);
        for (number, weight) in influences.filter(|&(_, weight)| weight > 0.0) {
            let Some(&joint) = joints.get(number as usize) else {
                refuse!("vertex {index} follows joint {number}, but its skin has {}", joints.len());
            };
            sum += Mat4::from(joint) * weight;
            total += weight;
        }
        if total > 0.0 {
            // Exported weights often fall a little short of 1.
            let blend = affine(sum / total);
            vertex.position = blend.transform_point3(vertex.position);
            vertex.normal = inverse(blend).map_or(Vec3::ZERO, |inverse| inverse.matrix3.transpose() * vertex.normal);
            *mirrored = blend.matrix3.determinant() < 0.0;
        }
    }
    for triangle in indices.as_chunks_mut::<3>().0 {
        if mirrored[triangle[0] as usize] {
            triangle.swap(1, 2);
        }
    }
    Ok(())
}
