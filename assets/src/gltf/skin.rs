//! Skins, and where their joints put a mesh.

use gltf_json::accessor::Type;
use leveret_core::math::{Affine3A, Mat3A, Mat4};

use super::accessor::Accessor;
use super::document::Document;
use super::hierarchy::Hierarchy;
use super::labels::{self, Labels};
use super::lookup;
use crate::error::{At, Fault, refuse};
use crate::{Handle, ModelSkin, Skin};

pub(super) fn read_all(document: &Document) -> Result<(Vec<ModelSkin>, Labels<Handle<Skin>>), Fault> {
    let (mut skins, mut labels) = (Vec::new(), Labels::default());
    let keys = labels::keys(document.json.skins.iter().map(|skin| skin.name.as_deref()));
    for (index, (json, key)) in document.json.skins.iter().zip(keys).enumerate() {
        let skin = Handle::new(read(document, json).at(format_args!("skins[{index}]"))?);
        let label = labels.add(format!("skin/{key}"), format!("skin/{index}"), skin.clone());
        skins.push(ModelSkin { joints: json.joints.iter().map(|joint| joint.value()).collect(), skin, label });
    }
    Ok((skins, labels))
}

fn read(document: &Document, json: &gltf_json::Skin) -> Result<Skin, Fault> {
    document.geometry.spend(json.joints.len())?;
    let binds = json.inverse_bind_matrices.map(|binds| Accessor::open(document, binds, &[Type::Mat4]));
    let binds = binds.transpose().at("inverseBindMatrices")?;
    if let Some(binds) = binds.as_ref().filter(|binds| binds.count < json.joints.len()) {
        refuse!("it has {} joints but {} inverseBindMatrices", json.joints.len(), binds.count);
    }
    let mut skin = Skin::default();
    for (number, &joint) in json.joints.iter().enumerate() {
        lookup(&document.json.nodes, joint, "nodes").at("joints")?;
        let bind = affine(binds.as_ref().map_or(Mat4::IDENTITY, |binds| Mat4::from_cols_array(&binds.floats(number))));
        if !bind.is_finite() {
            refuse!("inverseBindMatrices: matrix {number} is not finite");
        }
        skin.inverse_bind_matrices.push(bind);
    }
    Ok(skin)
}

/// For each joint, the transform from the mesh's space to that of `node`, which draws it.
pub(super) fn joint_matrices(skin: &ModelSkin, hierarchy: &Hierarchy, node: usize) -> Vec<Affine3A> {
    // glTF places a skinned mesh by its joints alone, so the node's own transform is undone.
    let model_to_node = inverse(hierarchy.nodes[node].to_model).unwrap_or(Affine3A::IDENTITY);
    let binds = skin.skin.get();
    let joints = skin.joints.iter().zip(binds.iter().flat_map(|binds| &binds.inverse_bind_matrices));
    joints.map(|(&joint, &bind)| model_to_node * hierarchy.nodes[joint].to_model * bind).collect()
}

/// Leaves out the last row, whatever it holds.
pub(super) fn affine(matrix: Mat4) -> Affine3A {
    Affine3A { matrix3: Mat3A::from_mat4(matrix), translation: matrix.w_axis.truncate().into() }
}

pub(super) fn inverse(transform: Affine3A) -> Option<Affine3A> {
    transform.matrix3.determinant().is_normal().then(|| transform.inverse())
}
