use leveret_assets::prelude::*;
use leveret_core::Transform;
use leveret_core::math::{Vec2, Vec3};

use super::glowing;
use crate::stage::*;

const QUALITIES: [OcclusionQuality; 3] = [OcclusionQuality::Low, OcclusionQuality::Medium, OcclusionQuality::High];

/// Even white light from all around.
fn overcast() -> Stage {
    let mut stage = Stage::new();
    stage.world().insert_resource(Environment::default().with_sky_light(Color::WHITE).with_ground_light(Color::WHITE));
    stage
}

fn block(stage: &mut Stage, size: [f32; 3], center: [f32; 3]) {
    let block = MeshRenderer::new(Mesh::cuboid(size.into()), matt_grey());
    stage.world().spawn((block, Transform::from_translation(center.into())));
}

/// Calls `check` with the picture without occlusion and with it, for each quality and both projections.
fn compare(mut stage: Stage, check: impl Fn(&Picture, &Picture, String)) {
    for height in [None, Some(8.0)] {
        let camera = stage.camera;
        stage.world().get_mut::<Camera>(camera).unwrap().orthographic_height = height;
        let plain = stage.give_camera(AmbientOcclusion::default().with_intensity(0.0)).picture();
        for quality in QUALITIES {
            let occluded = stage.give_camera(AmbientOcclusion::default().with_quality(quality)).picture();
            check(&plain, &occluded, format!("{quality:?}, orthographic height {height:?}"));
        }
    }
    stage.renderer.finish().unwrap();
}

fn assert_unchanged(plain: &Picture, occluded: &Picture, case: String) {
    let change = plain.0.pixels().iter().zip(occluded.0.pixels()).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(change <= Some(2), "{case}: a pixel changed by {change:?}");
}

#[test]
fn a_wall_darkens_toward_what_stands_on_it() {
    let mut stage = overcast();
    stage.card(9.0, matt_grey(), [0.0; 3]);
    block(&mut stage, [2.0, 2.0, 0.5], [0.0, 0.0, 0.25]);
    compare(stage, |plain, occluded, case| {
        for way in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            let [near, farther] = [1.15, 1.6].map(|reach| occluded.at(way.x * reach, way.y * reach)[0]);
            assert!(near + 12 < plain.at(way.x * 1.15, way.y * 1.15)[0] && near < farther, "{case}: {near}, {farther}");
        }
        occluded.expect(2.3, 0.0, plain.at(2.3, 0.0), &format!("{case}: it is beyond the radius"));
        occluded.expect(0.9, 0.0, plain.at(0.9, 0.0), &format!("{case}: the block's own face is open"));
    });
}

#[test]
fn planes_at_any_slant_and_balls_do_not_shade_themselves() {
    let mut stage = overcast();
    for (x, y, normal) in [(-2.0, 2.0, [0.0, 0.0, 1.0]), (2.0, 2.0, [1.0, -1.0, 1.0]), (-2.0, -2.0, [0.3, 1.0, 0.1])] {
        let turn = leveret_core::math::Quat::from_rotation_arc(Vec3::Y, Vec3::from(normal).normalize());
        let plane = MeshRenderer::new(Mesh::plane(Vec2::splat(2.2)), matt_grey());
        stage.world().spawn((plane, Transform::from_xyz(x, y, 0.0).with_rotation(turn)));
    }
    stage.world().spawn((MeshRenderer::new(Mesh::sphere(1.2), matt_grey()), Transform::from_xyz(2.0, -2.0, 0.0)));
    compare(stage, assert_unchanged);
}

#[test]
fn what_is_far_in_front_of_a_wall_has_no_halo() {
    let mut stage = overcast();
    stage.card(9.0, matt_grey(), [0.0; 3]);
    block(&mut stage, [2.0, 2.0, 0.5], [0.3, 0.2, 2.0]);
    compare(stage, assert_unchanged);
}

#[test]
fn sunlight_and_blended_things_are_not_dimmed() {
    let mut sunny = Stage::new();
    sunny.sun([0.0, 0.0, 1.0]);
    sunny.card(9.0, matt_grey().with_emissive(Color::WHITE * 0.1), [0.0; 3]);
    block(&mut sunny, [2.0, 2.0, 0.5], [0.0, 0.0, 0.25]);
    compare(sunny, assert_unchanged);

    let mut veiled = overcast();
    veiled.card(9.0, glowing(Color::WHITE), [0.0; 3]);
    veiled.card(9.0, matt_grey().with_alpha_mode(AlphaMode::Blend), [0.0, 0.0, 0.01]);
    block(&mut veiled, [2.0, 2.0, 0.5], [0.0, 0.0, 0.25]);
    compare(veiled, assert_unchanged);
}

#[test]
fn a_corner_of_a_room_resembles_its_reference() {
    let mut stage = overcast();
    block(&mut stage, [20.0, 1.0, 20.0], [0.0, -0.5, 0.0]);
    block(&mut stage, [20.0, 20.0, 1.0], [0.0, 0.0, -2.5]);
    block(&mut stage, [1.0, 20.0, 20.0], [-2.5, 0.0, 0.0]);
    block(&mut stage, [1.2; 3], [-1.0, 0.6, 0.8]);
    stage.world().spawn((MeshRenderer::new(Mesh::sphere(0.8), matt_grey()), Transform::from_xyz(0.8, 0.8, -0.8)));
    let eye = Transform::from_xyz(7.0, 6.0, 9.0).looking_at(Vec3::new(-0.5, 0.7, -0.5), Vec3::Y);
    stage.give_camera((eye, AmbientOcclusion::default().with_quality(OcclusionQuality::High)));
    stage.last_picture().resembles("occlusion");
}
