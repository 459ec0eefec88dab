use leveret_assets::prelude::*;
use leveret_assets::{Deformation, Influence, MorphTarget, MorphWeights, Skin, Skinned, Vertex};
use leveret_core::math::{Affine3A, Vec3};
use leveret_core::{Entity, Transform};

use crate::stage::*;

#[test]
fn draw_calls_follow_meshes_and_materials_and_not_entities() {
    let meshes = [0.04, 0.05].map(|side| Handle::new(Mesh::cuboid(Vec3::splat(side))));
    let materials = [0xffffff, 0xffff00, 0xff00ff].map(|rgb| Handle::new(unlit(rgb)));
    let mut stage = Stage::new();
    let mut total = 0;
    // The second round outgrows the instance buffers while the first is in flight.
    for count in [6, 20_000] {
        for number in 0..count {
            let part = MeshRenderer::new(meshes[number % 2].clone(), materials[number % 3].clone());
            let place = Transform::from_xyz((number % 200) as f32 * 0.02 - 2.0, (number / 200) as f32 * 0.02, 0.0);
            stage.world().spawn((part, place, Tint(Color::hex(0xff0000))));
        }
        total += count;
        let stats = stage.draw();
        assert_eq!((stats.draw_calls, stats.instances, stats.triangles), (6, total, total as u64 * 12));
    }
    stage.last_picture().expect(1.9, 1.9, RED, "the last instances are drawn too, with their tint");
}

#[test]
fn only_what_is_wholly_out_of_view_or_disabled_is_skipped() {
    let mut stage = Stage::new();
    for outside in [[6.0, 0.0, 0.0], [-6.0, 0.0, 0.0], [0.0, 6.0, 0.0], [0.0, -6.0, 0.0], [0.0, 0.0, 25.0]] {
        stage.card(2.0, unlit(0xffffff), outside);
    }
    stage.card(2.0, unlit(0xff0000), [4.7, 0.0, 0.0]);
    stage.card(1e5, unlit(0x00ff00), [0.0, 0.0, -1e6]);
    let disabled = stage.card(2.0, unlit(0xffffff), [0.0; 3]);
    stage.world().set_enabled(disabled, false).unwrap();
    let stats = stage.draw();
    assert_eq!((stats.draw_calls, stats.instances, stats.culled), (2, 2, 5));
    let picture = stage.last_picture();
    picture.expect(3.9, 0.0, RED, "its centre is out of view, but its edge is in");
    picture.expect(0.0, 0.0, GREEN, "there is no far plane, and the disabled card is not in the way");
}

#[test]
fn a_thousand_different_textures_fit_in_one_frame() {
    let mut stage = Stage::new();
    for number in 0..1000 {
        let texture = Texture::from_fn(1, 1, |_, _| [(number / 4) as u8, 0, 0, 255]);
        stage.card(0.5, unlit(0xffffff).with_texture(texture), [0.0, 0.0, number as f32 * 1e-3]);
    }
    assert_eq!(stage.draw().draw_calls, 1000);
    stage.last_picture().expect(0.0, 0.0, [249, 0, 0], "the last card is the nearest");
}

#[test]
fn a_still_scene_uploads_nothing_and_a_few_movers_upload_little() {
    let mut stage = Stage::new();
    let speck = MeshRenderer::new(Mesh::cuboid(Vec3::splat(0.01)), unlit(0xffffff));
    stage.world().spawn_batch((0..2000).map(|_| (speck.clone(), Transform::from_xyz(0.0, 3.0, 0.0))));
    let mover = stage.card(1.0, unlit(0xffffff), [-3.0, 0.0, 0.0]);
    assert!(stage.draw().uploaded_instance_bytes > 2000 * 64);
    assert_eq!([(); 3].map(|()| stage.draw().uploaded_instance_bytes), [0; 3]);
    // With no picture between them, each of these is recorded while the last may still run.
    for x in [-1.0, 1.0, 3.0] {
        stage.world().get_mut::<Transform>(mover).unwrap().translation.x = x;
        assert_eq!(stage.draw().uploaded_instance_bytes, 64);
    }
    stage.world().insert(mover, Tint(Color::hex(0x00ff00))).unwrap();
    let picture = stage.last_picture();
    picture.expect(3.0, 0.0, GREEN, "its last place and tint are on the GPU");
    picture.expect(1.0, 0.0, BACKGROUND, "the place before is not");
}

#[test]
fn what_changed_before_a_frame_that_failed_is_in_the_next() {
    let mut stage = Stage::new();
    let (camera, card) = (stage.camera, stage.card(1.0, unlit(0xff0000), [0.0; 3]));
    stage.draw();
    let lens = *stage.world().get::<Camera>(camera).unwrap();
    stage.world().insert(camera, lens.with_vertical_fov(60.0)).unwrap();
    stage.world().get_mut::<Transform>(card).unwrap().translation.x = 2.0;
    stage.game.settle().unwrap();
    assert!(stage.renderer.draw(stage.game.world()).is_err());
    stage.world().insert(camera, lens).unwrap();
    stage.last_picture().expect(2.0, 0.0, RED, "the move was extracted, but never uploaded");
}

#[test]
fn buffers_shrink_with_the_world_and_keep_what_is_left() {
    let mut stage = Stage::new();
    stage.card(1.0, unlit(0xff0000), [0.0; 3]);
    let [.., before] = [(); 4].map(|()| stage.draw().gpu_bytes);
    let hidden = (MeshRenderer::default(), Transform::from_xyz(100.0, 0.0, 0.0));
    let crowd = stage.world().spawn_batch((0..5000).map(|_| hidden.clone())).to_vec();
    assert!(stage.draw().gpu_bytes > before + 5000 * 64);
    crowd.into_iter().for_each(|entity| stage.world().despawn(entity).unwrap());
    let [.., after] = [(); 4].map(|()| stage.draw().gpu_bytes);
    assert_eq!(after, before);
    stage.last_picture().expect(0.0, 0.0, RED, "it was copied to each new buffer");
}

#[test]
fn one_renderer_draws_two_worlds_in_turn() {
    let [mut stage, mut other] = [0xff0000, 0x00ff00].map(|rgb| {
        let mut stage = Stage::new();
        stage.card(1.0, unlit(rgb), [0.0; 3]);
        stage
    });
    for color in [RED, GREEN, RED] {
        stage.picture().expect(0.0, 0.0, color, "the same entity and place in another world");
        std::mem::swap(&mut stage.game, &mut other.game);
    }
}

#[test]
fn preparing_counts_what_drawing_does_and_saves_it_the_upload() {
    let mut stage = Stage::new();
    stage.card(1.0, unlit(0xff0000), [0.0; 3]);
    stage.card(1.0, unlit(0xff0000), [9.0, 0.0, 0.0]);
    stage.game.settle().unwrap();
    let prepared = stage.renderer.prepare(stage.game.world()).unwrap();
    let drawn = stage.draw();
    assert_eq!([prepared.instances, prepared.culled, drawn.instances, drawn.culled], [1; 4]);
    assert!(prepared.uploaded_instance_bytes > 0 && drawn.uploaded_instance_bytes == 0);
    stage.last_picture().expect(0.0, 0.0, RED, "it is drawn from what was prepared");
}

#[test]
fn posed_meshes_share_a_draw_and_are_seen_where_their_poses_put_them() {
    let corners = [Vec3::new(-0.5, -0.5, 0.0), Vec3::new(0.5, -0.5, 0.0), Vec3::new(0.0, 0.5, 0.0)].map(Vertex::at);
    let deformation = Deformation::default()
        .with_influences(vec![Influence::only(1); 3])
        .with_morph_target(MorphTarget::new(vec![Vec3::Y * 50.0; 3]));
    let mesh = Mesh::new(corners.into(), vec![0, 1, 2]).unwrap().with_deformation(deformation).unwrap();
    let (part, skin) = (MeshRenderer::new(mesh, unlit(0xff0000)), Handle::new(Skin::new(vec![Affine3A::IDENTITY; 2])));
    let mut stage = Stage::new();
    // Each is placed out of view, and only its pose can bring it in.
    let [_, walker, _] = [(-2.0, 0.0, 0.0), (0.0, 50.0, 0.0), (2.0, -50.0, 1.0)].map(|(x, y, weight)| {
        let joint = stage.world().spawn(Transform::from_xyz(x, y, 0.0));
        let skinned = Skinned::new(skin.clone(), vec![Entity::NONE, joint]);
        stage.world().spawn((part.clone(), skinned, MorphWeights(vec![weight]), Transform::from_xyz(99.0, 0.0, 0.0)));
        joint
    });
    let stats = stage.draw();
    assert_eq!((stats.draw_calls, stats.instances, stats.culled), (1, 2, 1));
    assert_eq!(stage.draw().uploaded_instance_bytes, 0);
    stage.world().get_mut::<Transform>(walker).unwrap().translation.y = 2.0;
    let picture = stage.last_picture();
    picture.expect(-2.0, 0.0, RED, "it follows its joint");
    picture.expect(0.0, 2.0, RED, "its joint has come into view");
    picture.expect(2.0, 0.0, RED, "its morph target has lifted it into view");
}
