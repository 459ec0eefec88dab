use leveret_assets::prelude::*;
use leveret_core::Transform;
use leveret_core::math::Vec3;

use crate::stage::*;

fn glass(rgb: u32) -> Material {
    let mut material = unlit(rgb).with_alpha_mode(AlphaMode::Blend);
    material.base_color.a = 0.5;
    material
}

#[test]
fn panes_blend_from_far_to_near_whatever_their_order_and_materials() {
    let (pane, material) = (Handle::new(Mesh::cuboid(Vec3::new(2.0, 2.0, 0.1))), Handle::new(glass(0xffffff)));
    let (red, green) = (Color::hex(0xff0000), Color::hex(0x00ff00));
    let mut stage = Stage::new();
    // Two of one batch on either side of another batch.
    for (z, tint) in [(2.0, red), (0.0, green)] {
        stage.world().spawn((
            MeshRenderer::new(pane.clone(), material.clone()),
            Transform::from_xyz(0.0, 0.0, z),
            Tint(tint),
        ));
    }
    stage.card(4.0, glass(0x000000), [0.0, 0.0, 1.0]);
    stage.card(0.5, unlit(0xffffff), [0.6, 0.6, 1.5]);
    let picture = stage.picture();
    picture.expect(0.0, 0.0, [188, 99, 99], "half red, then an eighth each of green and the background");
    picture.expect(0.65, 0.65, [255, 188, 188], "a solid card hides the panes behind it, and not the one in front");

    let camera = stage.camera;
    stage.world().insert(camera, Transform::from_xyz(0.0, 0.0, -20.0).looking_at(Vec3::ZERO, Vec3::Y)).unwrap();
    stage.last_picture().expect(0.0, 0.0, [137, 188, 137], "from behind, green comes last, and the card is culled");
}

#[test]
fn a_double_sided_shell_shows_its_far_side_through_its_near_one() {
    let mut material =
        Material::new(Color::WHITE.with_alpha(0.5)).with_roughness(1.0).with_alpha_mode(AlphaMode::Blend);
    material.double_sided = true;
    let texture = Texture::from_fn(2, 1, |x, _| [[255, 0, 0, 255], [0, 255, 0, 255]][x as usize]);
    material = material.with_texture(TextureMap::new(texture).with_sampler(Sampler::NEAREST));
    material.unlit = true;
    let mut stage = Stage::new();
    let ball = stage.world().spawn(MeshRenderer::new(Mesh::sphere(2.0), material));
    let colors = [0.5, -0.5].map(|turn| {
        let turned = leveret_core::math::Quat::from_rotation_y(turn * std::f32::consts::PI + 0.7);
        stage.world().insert(ball, Transform::default().with_rotation(turned)).unwrap();
        stage.picture().at(0.0, 0.0)
    });
    let is_like = |expected: [u8; 3]| colors.iter().any(|found| (0..3).all(|at| found[at].abs_diff(expected[at]) <= 2));
    assert!(is_like([188, 137, 137]) && is_like([137, 188, 137]), "the nearer half counts double: {colors:?}");
    stage.renderer.finish().unwrap();
}
