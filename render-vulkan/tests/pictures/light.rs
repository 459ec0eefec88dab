use leveret_assets::AlphaMode;
use leveret_assets::prelude::*;
use leveret_core::Transform;
use leveret_core::math::Vec3;

use crate::stage::*;

/// Half of the light times the cosine of 45°, and a hundredth more of highlight, in sRGB.
const LIT_AT_45_DEGREES: [u8; 3] = [162; 3];

#[test]
fn ambient_light_runs_from_the_sky_to_the_ground() {
    let mut stage = Stage::new();
    stage.world().insert_resource(
        Environment::default().with_sky_light(Color::hex(0xff0000)).with_ground_light(Color::hex(0x00ff00)),
    );
    stage.world().spawn(MeshRenderer::new(Mesh::sphere(3.0), matt_grey()));
    let picture = stage.last_picture();
    let ([top_red, top_green, _], [bottom_red, bottom_green, _]) = (picture.at(0.0, 2.8), picture.at(0.0, -2.8));
    assert!(top_red > top_green + 80 && bottom_green > bottom_red + 80);
}

#[test]
fn an_emissive_surface_shows_in_the_dark() {
    let mut stage = Stage::new();
    stage.card(2.0, matt_grey().with_emissive(Color::hex(0x804020)), [0.0; 3]);
    stage.last_picture().expect(0.0, 0.0, [128, 64, 32], "there is no other light");
}

#[test]
fn a_shadow_falls_away_from_the_sun_and_keeps_its_casters_holes() {
    let mut masked = matt_grey().with_texture(half_clear());
    masked.alpha_mode = AlphaMode::Mask { cutoff: 0.5 };
    let mut stage = Stage::new();
    let sun = stage.sun([1.0, 0.0, 1.0]);
    stage.card(8.0, matt_grey(), [0.0; 3]);
    // Both casters are out of view, 8 along each axis toward the sun from where they cast.
    stage.card(2.0, matt_grey(), [8.0, 2.0, 8.0]);
    stage.card(2.0, masked, [8.0, -2.0, 8.0]);
    let lost = stage.card(2.0, matt_grey(), [f32::NAN; 3]);
    assert_eq!(stage.draw().instances, 1);

    let picture = stage.picture();
    picture.expect(0.5, 2.0, BLACK, "the solid card blocks the only light");
    picture.expect(-0.5, -2.0, BLACK, "so does the solid half of the masked card");
    picture.expect(0.5, -2.0, LIT_AT_45_DEGREES, "light passes through its hole");
    for step in -60..60 {
        picture.expect(step as f32 / 16.0, 0.0, LIT_AT_45_DEGREES, "the wall does not shadow itself");
    }

    stage.world().get_mut::<Transform>(lost).unwrap().translation = Vec3::NEG_Y * 1e6;
    stage.picture().expect(0.5, 2.0, BLACK, "a body far away does not blur the shadows");

    stage.world().get_mut::<DirectionalLight>(sun).unwrap().shadow_distance = 0.0;
    assert_eq!(stage.draw().shadow_draw_calls, 0);
    stage.last_picture().expect(0.5, 2.0, LIT_AT_45_DEGREES, "shadows are off");
}

#[test]
fn a_surface_with_its_back_to_the_sun_casts_only_if_it_is_double_sided() {
    let mut stage = Stage::new();
    stage.sun([1.0, 0.0, 1.0]);
    stage.card(8.0, matt_grey(), [0.0; 3]);
    for (y, double_sided) in [(2.0, true), (-2.0, false)] {
        let mut material = matt_grey();
        material.double_sided = double_sided;
        let card = stage.card(2.0, material, [8.0, y, 8.0]);
        stage.world().get_mut::<Transform>(card).unwrap().scale.y = -1.0;
    }
    let picture = stage.last_picture();
    picture.expect(0.0, 2.0, BLACK, "the sun sees this one's back");
    picture.expect(0.0, -2.0, LIT_AT_45_DEGREES, "and through this one, as it must through a sky dome");
}

#[test]
fn one_mesh_at_scale_1_and_mirrored_is_culled_and_lit_alike() {
    let cube = MeshRenderer::new(Mesh::cuboid(Vec3::splat(1.5)), matt_grey());
    let scales =
        [(-3.0, Vec3::ONE), (-1.0, Vec3::NEG_ONE), (1.0, Vec3::new(-1.0, 1.0, 1.0)), (3.0, Vec3::new(-1.0, -1.0, 1.0))];
    let mut stage = Stage::new();
    stage.sun([0.0, 1.0, 1.0]);
    for (x, scale) in scales {
        stage.world().spawn((cube.clone(), Transform::from_xyz(x, 0.0, 0.0).with_scale(scale)));
    }
    // This shows if a cube's near face is culled instead of its far one.
    stage.card(8.0, unlit(0xff0000), [0.0; 3]);
    assert_eq!(stage.draw().draw_calls, 3);
    let picture = stage.last_picture();
    for (x, scale) in scales {
        picture.expect(x, 0.0, LIT_AT_45_DEGREES, &format!("the near face is lit at scale {scale}"));
    }
}

#[test]
fn normals_stay_square_to_a_squashed_surface() {
    let mut stage = Stage::new();
    stage.sun([0.0, 0.0, 1.0]);
    let disc = Transform::from_scale(Vec3::new(3.0, 3.0, 0.01));
    stage.world().spawn((MeshRenderer::new(Mesh::sphere(1.0), matt_grey()), disc));
    stage.last_picture().expect(2.2, 0.0, [189; 3], "a flattened ball faces the sun out to its rim");
}

#[test]
fn suns_of_one_priority_shine_together_and_the_brightest_casts_shadows() {
    let mut stage = Stage::new();
    stage.card(8.0, matt_grey(), [0.0; 3]);
    stage.card(2.0, matt_grey(), [8.0, 0.0, 8.0]);
    stage.card(2.0, matt_grey(), [-8.0, 2.0, 8.0]);
    for (x, rgb, intensity, priority) in [(-1.0, 0x00ff00, 0.5, 0), (1.0, 0xff0000, 1.0, 0), (0.0, 0x0000ff, 9.0, -1)] {
        let mut light = DirectionalLight::default().with_color(Color::hex(rgb)).with_intensity(intensity);
        light.priority = priority;
        stage.world().spawn((light, Transform::from_xyz(x, 0.0, 1.0).looking_at(Vec3::ZERO, Vec3::Y)));
    }
    let picture = stage.last_picture();
    picture.expect(0.0, -2.0, [162, 118, 0], "red and green add up, and blue has a lower priority");
    picture.expect(0.0, 0.0, [0, 118, 0], "the fill light shines into the main one's shadow");
    picture.expect(0.0, 2.0, [162, 118, 0], "and casts none itself");
}
