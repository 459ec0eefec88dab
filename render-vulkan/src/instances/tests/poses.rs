use leveret_assets::{Deformation, Influence, MorphTarget, MorphWeights, Skin, Skinned, Vertex};

use super::*;

/// A triangle whose corners follow joint 0, joint 1 and both, and whose second target lifts it by 10.
fn bendable() -> Handle<Mesh> {
    let vertices = [Vec3::ZERO, Vec3::X, Vec3::Y].map(Vertex::at);
    let both = Influence { joints: [0, 1, 0, 0], weights: [0.5, 0.5, 0.0, 0.0] };
    let deformation = Deformation::default()
        .with_influences(vec![Influence::only(0), Influence::only(1), both])
        .with_morph_target(MorphTarget::default())
        .with_morph_target(MorphTarget::new(vec![Vec3::Y * 10.0; 3]));
    Mesh::new(vertices.into(), vec![0, 1, 2]).unwrap().with_deformation(deformation).unwrap().into()
}

/// Its mesh's entity is far away, which should not matter.
fn character(world: &mut World, part: &MeshRenderer, x: f32) -> (Entity, [Entity; 2]) {
    let hip = world.spawn(Transform::from_xyz(x, 0.0, 0.0));
    let knee = world.spawn_child(hip, Transform::from_xyz(1.0, 0.0, 0.0)).unwrap();
    let skin = Skin::new(vec![Affine3A::IDENTITY, Affine3A::from_translation(-Vec3::X)]);
    let skinned = Skinned::new(skin, vec![hip, knee]);
    (world.spawn((part.clone(), skinned, Transform::from_xyz(0.0, 0.0, -500.0))), [hip, knee])
}

fn one_character() -> (Rehearsal, Entity, [Entity; 2]) {
    let mut rehearsal = Rehearsal::new(1);
    let (body, joints) = character(rehearsal.world(), &MeshRenderer::new(bendable(), Material::default()), 0.0);
    (rehearsal, body, joints)
}

impl Rehearsal {
    /// The first instance in view around a point.
    fn near(&mut self, center: [f32; 3]) -> Option<(Batch, Record)> {
        let draw = self.frame(&[sight(center.into(), 2.0)]).remove(0).solid.pop()?;
        Some((Batch::of(&self.store, draw.batch), self.records[self.slots[draw.instances.start as usize] as usize]))
    }

    /// The translation of each joint's matrix.
    fn joints(&self, record: Record) -> Vec<[f32; 3]> {
        let (count, rows) = self.poses[record.0[2][3] as usize..].split_first().unwrap();
        rows.as_chunks::<3>().0[..count[0] as usize].iter().map(|rows| rows.map(|row| row[3])).collect()
    }
}

#[test]
fn bounds_and_matrices_follow_the_joints() {
    let (mut rehearsal, _, [hip, knee]) = one_character();
    assert!(rehearsal.near([0.0; 3]).unwrap().0.is_deformed);
    assert!(rehearsal.near([0.0, 0.0, -500.0]).is_none() && rehearsal.near([0.0, 50.0, 0.0]).is_none());
    assert_eq!(rehearsal.uploaded[..2], [0, 0]);
    rehearsal.world().get_mut::<Transform>(knee).unwrap().translation.y = 50.0;
    let (_, record) = rehearsal.near([0.0, 50.0, 0.0]).unwrap();
    assert_eq!(rehearsal.joints(record), [[0.0; 3], [0.0, 50.0, 0.0]]);

    rehearsal.world().get_mut::<Transform>(hip).unwrap().scale.x = -1.0;
    assert!(rehearsal.near([0.0; 3]).unwrap().0.is_mirrored);
    rehearsal.world().despawn(knee).unwrap();
    let (_, record) = rehearsal.near([0.0; 3]).unwrap();
    assert_eq!(rehearsal.joints(record)[1], [0.0, 0.0, -500.0], "a lost joint leaves its vertices unposed");
}

#[test]
fn joints_are_drawn_between_fixed_steps() {
    let (mut rehearsal, _, [hip, _]) = one_character();
    rehearsal.frame(&[]);
    let motion = leveret_core::StepMotion::new(Vec3::Y * 8.0, Quat::IDENTITY, rehearsal.world().time());
    rehearsal.world().insert(hip, motion).unwrap();
    for y in [-6.0, -4.0] {
        rehearsal.game.frame(Time::DEFAULT_STEP / 4).unwrap();
        rehearsal.draw(&[]);
        assert!(rehearsal.joints(rehearsal.records[0]).iter().all(|joint| (joint[1] - y).abs() < 0.01));
    }
}

#[test]
fn bounds_follow_morph_weights_of_either_sign_and_only_useful_weights_are_listed() {
    let mut rehearsal = Rehearsal::new(1);
    let face = rehearsal.world().spawn(MeshRenderer::new(bendable(), Material::default()));
    assert!(!rehearsal.near([0.0; 3]).unwrap().0.is_deformed);
    for (weights, y) in [(vec![0.0, 2.0], 20.0), (vec![f32::NAN, -1.0, 7.0], -10.0)] {
        rehearsal.world().insert(face, MorphWeights(weights)).unwrap();
        assert!(rehearsal.near([0.0; 3]).is_none());
        let (_, record) = rehearsal.near([0.0, y, 0.0]).unwrap();
        assert_eq!(record.0[2][3], u32::MAX);
        assert_eq!(rehearsal.poses[record.0[3][3] as usize..][..2], [[1.0, 0.0, 0.0, 0.0], [1.0, y / 10.0, 0.0, 0.0]]);
    }
}

#[test]
fn a_skin_that_does_not_fit_its_mesh_is_drawn_with_the_joints_that_it_has() {
    let (mut rehearsal, body, [hip, knee]) = one_character();
    for (joints, count) in [(vec![hip], 1), (vec![hip, knee, knee], 2)] {
        rehearsal.world().get_mut::<Skinned>(body).unwrap().joints = joints;
        let (_, record) = rehearsal.near([0.0; 3]).unwrap();
        assert_eq!(rehearsal.joints(record).len(), count);
    }
    rehearsal.world().get_mut::<Transform>(knee).unwrap().translation.x = f32::NAN;
    assert!(rehearsal.near([0.0; 3]).is_none());
    rehearsal.world().get_mut::<Skinned>(body).unwrap().joints.clear();
    assert!(!rehearsal.near([0.0, 0.0, -500.0]).unwrap().0.is_deformed);
}

#[test]
fn a_thousand_characters_are_one_draw_and_only_those_that_move_are_uploaded() {
    let mut rehearsal = Rehearsal::new(4);
    let part = MeshRenderer::new(bendable(), Material::default());
    let crowd = Vec::from_iter((0..1000).map(|x| character(rehearsal.world(), &part, x as f32)));
    let all = [sight(Vec3::ZERO, 2000.0)];
    rehearsal.frame(&all);
    rehearsal.world().get_mut::<Transform>(crowd[700].1[1]).unwrap().translation.z = 1.0;
    rehearsal.frame(&all);
    assert_eq!(rehearsal.uploaded, [1, 7, 0]);

    // This moves the poses of all that follow it in the buffer.
    rehearsal.world().get_mut::<Skinned>(crowd[3].0).unwrap().joints.pop();
    let seen = rehearsal.frame(&all).remove(0);
    assert_eq!(seen.solid.len(), 1);
    let hips = rehearsal.instances(&seen.solid).map(|(_, record)| rehearsal.joints(record)[0][0]);
    assert!(hips.eq((0..1000).map(|x| x as f32)));
}
