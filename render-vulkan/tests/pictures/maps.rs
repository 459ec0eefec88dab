use leveret_assets::Vertex;
use leveret_assets::prelude::*;
use leveret_core::Transform;
use leveret_core::math::Vec3;

use crate::stage::*;

fn halves(left: [u8; 3], right: [u8; 3]) -> Option<TextureMap> {
    let texture = Texture::from_fn(2, 1, |x, _| [left, right].map(|[r, g, b]| [r, g, b, 255])[x as usize]);
    Some(TextureMap::new(texture).with_sampler(Sampler::NEAREST))
}

/// Two metres wide, facing +Z, with an upright texture.
fn square(tangent: [f32; 4]) -> Mesh {
    let corners = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]].map(|[u, v]| {
        let mut corner = Vertex::at(Vec3::new(u * 2.0 - 1.0, 1.0 - v * 2.0, 0.0));
        (corner.normal, corner.uv, corner.tangent) = (Vec3::Z, [u, v].into(), tangent);
        corner
    });
    Mesh::new(corners.into(), vec![0, 1, 2, 0, 2, 3]).unwrap()
}

#[test]
fn a_normal_map_leans_right_and_up_with_or_without_tangents_and_in_a_mirror() {
    let mut material = matt_grey();
    // 45° to the right, and 45° up.
    material.normal_texture = halves([218, 128, 218], [128, 218, 218]);
    let mut stage = Stage::new();
    for (y, tangent) in [(2.0, [1.0, 0.0, 0.0, 1.0]), (-2.0, [0.0; 4])] {
        for (x, mirror) in [(2.0, 1.0), (-2.0, -1.0)] {
            let place = Transform::from_xyz(x, y, 0.0).with_scale(Vec3::new(mirror, 1.0, 1.0));
            stage.world().spawn((MeshRenderer::new(square(tangent), material.clone()), place));
        }
    }
    let sun = stage.sun([1.0, 0.0, 1.0]);
    let from_the_right = stage.picture();
    stage.world().despawn(sun).unwrap();
    stage.sun([0.0, 1.0, 1.0]);
    let from_above = stage.last_picture();
    for y in [2.0, -2.0] {
        from_the_right.expect(1.5, y, [190; 3], "what leans right faces the sun");
        from_the_right.expect(2.5, y, [139; 3], "what leans up is 60° from it");
        assert!(from_the_right.at(-1.5, y)[0] < 20, "mirrored, it leans left, and the sun grazes it");
        from_above.expect(2.5, y, [190; 3], "what leans up faces a sun above");
        from_above.expect(-2.5, y, [190; 3], "and still does when mirrored");
    }
}

#[test]
fn an_emissive_map_is_srgb_and_its_strength_multiplies_it() {
    let mut material = Material::new(Color::BLACK).with_emissive(Color::WHITE * 0.125);
    (material.emissive_strength, material.emissive_texture) = (4.0, halves(WHITE, [188, 0, 0]));
    let mut stage = Stage::new();
    stage.card(4.0, material, [0.0; 3]);
    let picture = stage.last_picture();
    picture.expect(-1.0, 0.0, [188; 3], "0.125 times 4");
    picture.expect(1.0, 0.0, [137, 0, 0], "times the 0.5 that 188 stands for");
}

#[test]
fn an_occlusion_map_is_linear_and_dims_only_ambient_light() {
    let mut material = Material::default().with_roughness(1.0);
    (material.occlusion_strength, material.occlusion_texture) = (0.8, halves(WHITE, [128, 0, 0]));
    let mut stage = Stage::new();
    let red = Color::linear(0.5, 0.0, 0.0);
    stage.world().insert_resource(Environment::default().with_sky(Sky::gradient(red, red, red)));
    stage.world().spawn(DirectionalLight::default().with_color(Color::linear(0.0, 0.5, 0.0)));
    stage.card(4.0, material, [0.0; 3]);
    let picture = stage.last_picture();
    picture.expect(-1.0, 0.0, [188, 188, 0], "red ambient light and a green sun");
    picture.expect(1.0, 0.0, [149, 188, 0], "0.8 of a half takes the red to 0.3");
}

#[test]
fn green_is_roughness_and_blue_is_metal() {
    let mut stage = Stage::new();
    stage.sun([0.0, 0.0, 1.0]);
    let mut material = matt_grey().with_metallic(1.0);
    material.metallic_roughness_texture = halves([0, 255, 0], [0, 0, 255]);
    stage.card(8.0, material, [0.0; 3]);
    let picture = stage.last_picture();
    picture.expect(-3.0, 3.0, [189; 3], "rough paint scatters the sun");
    assert!(picture.at(3.0, 3.0)[0] < 45, "polished metal sends it one way only");
    assert!(picture.at(0.03, 0.0)[0] > 250, "which is here");
}
