//! The room that a model takes as it moves.

use leveret::assets::{Deformation, ModelClip, Skinned};
use leveret::prelude::*;

use super::clips;

/// How many moments of an animation are looked at.
const POSES: u32 = 24;
/// About how many bending vertices are followed in each.
const MOST_VERTICES: usize = 5000;

/// The box around the model at rest and while these clips play. It is empty if there is nothing to draw.
pub fn bounds(model: &Model, playing: &[&ModelClip]) -> Result<Aabb, SetupError> {
    let mut bounds = model.bounds();
    if playing.is_empty() {
        return Ok(bounds);
    }
    let mut game = Game::with_settings(Settings::default().with_threads(1));
    let root = model.spawn(game.add_module(Animations).world_mut());
    let mut animator = clips::animator(playing);
    animator.speed = 0.0;
    game.world_mut().insert(root, animator)?;
    for pose in 0..=POSES {
        let layers = game.world_mut().get_mut::<Animator>(root).into_iter().flat_map(|animator| &mut animator.layers);
        layers.for_each(|layer| layer.seek(pose as f32 / POSES as f32));
        game.frame(Time::DEFAULT_STEP)?;
        let grown = bounds.union(posed_bounds(game.world()));
        if grown.size().is_finite() {
            bounds = grown;
        }
    }
    Ok(bounds)
}

fn posed_bounds(world: &World) -> Aabb {
    let parts = || {
        let parts = world.query::<(&MeshRenderer, &WorldTransform)>();
        parts.filter_map(|(entity, (renderer, place))| Some((entity, renderer.mesh.get()?, place.affine())))
    };
    let bending: usize = parts().filter_map(|(_, mesh, _)| Some(mesh.deformation()?.unposed.len())).sum();
    let boxes = parts().map(|(entity, mesh, place)| {
        let Some(deformation) = mesh.deformation() else { return mesh.bounds().transformed(place) };
        let weights = world.get::<MorphWeights>(entity).map_or(&[][..], |weights| &weights.0);
        let joints = world.get::<Skinned>(entity).and_then(|skinned| joint_matrices(world, skinned));
        Aabb::around((0..deformation.unposed.len()).step_by(bending / MOST_VERTICES + 1).map(|vertex| {
            let position = morphed(deformation, vertex, weights);
            match &joints {
                Some(joints) => skinned(deformation, vertex, position, joints),
                None => place.transform_point3(position),
            }
        }))
    });
    boxes.fold(Aabb::EMPTY, Aabb::union)
}

fn joint_matrices(world: &World, skinned: &Skinned) -> Option<Vec<Affine3A>> {
    let skin = skinned.skin.get()?;
    let joints = skinned.joints.iter().zip(&skin.inverse_bind_matrices);
    joints.map(|(&joint, &bind)| Some(world.get::<WorldTransform>(joint)?.affine() * bind)).collect()
}

fn morphed(deformation: &Deformation, vertex: usize, weights: &[f32]) -> Vec3 {
    let targets = deformation.morph_targets.iter().zip(weights);
    let shifts = targets.filter_map(|(target, &weight)| Some(*target.positions.get(vertex)? * weight));
    deformation.unposed[vertex].position + shifts.sum::<Vec3>()
}

fn skinned(deformation: &Deformation, vertex: usize, position: Vec3, joints: &[Affine3A]) -> Vec3 {
    let pulls = deformation.influences.iter().flat_map(|set| set[vertex].joints.into_iter().zip(set[vertex].weights));
    pulls.filter_map(|(joint, weight)| Some(joints.get(usize::from(joint))?.transform_point3(position) * weight)).sum()
}
