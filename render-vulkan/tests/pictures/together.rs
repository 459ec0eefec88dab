//! Features where they meet.

use leveret_assets::prelude::*;
use leveret_assets::{AlphaMode, Deformation, Fog, Influence, ShadowSettings, Skin, Skinned};
use leveret_core::math::{Affine3A, UVec2, Vec2};
use leveret_core::{Game, Time, Transform};

use crate::particles::{place, square, stage};
use crate::shader_materials::surface;
use crate::stage::*;

fn glass(material: Material) -> Material {
    let mut glass = material.with_alpha_mode(AlphaMode::Blend);
    glass.base_color.a = 0.6;
    glass
}

#[test]
fn lamps_reach_lit_particles_beyond_the_last_mesh() {
    let mut stage = stage();
    stage.card(1.0, matt_grey(), [3.0, 3.0, 10.0]);
    stage.world().spawn((PointLight::default().with_range(2.0), Transform::from_xyz(3.0, 3.0, 11.0)));
    place(&mut stage, square(0xffffff).with_lit(true), [0.0, 0.0, -20.0]);
    let lamp = PointLight::default().with_intensity(1.0).with_range(3.0);
    stage.world().spawn((lamp, Transform::from_xyz(0.0, 0.0, -19.0)));
    let found = stage.last_picture().at(0.0, 0.0);
    assert!(found[0] > 150, "{found:?}");
}

#[test]
fn a_far_wall_shadows_lit_particles_near_the_camera() {
    let mut stage = stage();
    stage.sun([1.0, 0.0, -1.0]);
    let emitter = square(0xffffff).with_lit(true).with_size(4.0);
    place(&mut stage, emitter, [0.0, 0.0, 15.0]);
    assert!(stage.picture().at(1.9, 0.0)[0] > 80, "its rim is lit");
    let wall = MeshRenderer::new(Mesh::sphere(15.0), matt_grey());
    stage.world().spawn((wall, Transform::from_xyz(60.0, 0.0, -45.0)));
    stage.last_picture().expect(1.9, 0.0, BLACK, "the sun is hidden from it");
}

#[test]
fn an_orthographic_camera_sorts_particles_among_sprites_by_depth_alone() {
    let mut stage = stage();
    stage.card(8.0, unlit(0xffffff).with_alpha_mode(AlphaMode::Blend), [0.0; 3]);
    place(&mut stage, square(0xff0000), [3.0, 3.0, 0.1]);
    place(&mut stage, square(0xff0000), [-3.0, 3.0, -0.1]);
    let picture = stage.last_picture();
    picture.expect(3.0, 3.0, [188, 0, 0], "it is in front, though farther from the camera");
    picture.expect(-3.0, 3.0, WHITE, "and this one is behind");
}

#[test]
fn what_is_blended_vanishes_in_thick_fog_whether_or_not_that_is_tone_mapped() {
    let mut stage = stage();
    let camera = stage.camera;
    stage.world().insert(camera, (ToneMapping::Agx, Exposure::new(1.0))).unwrap();
    stage.card(1.0, glass(matt_grey()), [-2.0, 0.0, 0.0]);
    stage.card(1.0, glass(unlit(0xff0000)), [0.0; 3]);
    place(&mut stage, square(0xff0000), [2.0, 0.0, 0.0]);
    let (fog, grey) = (Fog::new(0.1), Color::WHITE * 0.5);
    let plain = Environment::default().with_fog(fog.with_color(Color::WHITE));
    for environment in [plain, Environment::default().with_fog(fog).with_sky(Sky::gradient(grey, grey, grey))] {
        stage.world().insert_resource(environment);
        let picture = stage.picture();
        for x in [-2.0, 0.0, 2.0] {
            picture.expect(x, 0.0, picture.at(x, 2.0), "it looks like the fog beside it");
        }
    }
    stage.renderer.finish().unwrap();
}

#[test]
fn a_shader_can_read_what_a_camera_draws_as_plain_numbers() {
    let mut stage = Stage::new();
    let texture = Handle::new(Texture::from_fn(8, 8, |_, _| [0, 0, 0, 255]));
    let shader = surface("@linear var map: texture_2d<f32>;", "out.color = textureLoad(map, vec2(4), 0).rgb;");
    stage.card(4.0, unlit(0).with_shader(shader).with_parameter("map", texture.clone()), [0.0; 3]);
    stage.card(30.0, unlit(0x800000), [50.0, 0.0, 0.0]);
    let eye = (Camera::default(), Transform::from_xyz(50.0, 0.0, 5.0), RenderTarget::new(texture));
    let eye = stage.world().spawn(eye);
    stage.picture().expect(0.0, 0.0, [188, 0, 0], "128 of 255 is half of the light, from the first frame");
    stage.world().insert(eye, Transform::from_xyz(500.0, 0.0, 5.0)).unwrap();
    stage.last_picture().expect(0.0, 0.0, BACKGROUND, "and it follows");
}

#[test]
fn a_sky_whose_colours_are_not_numbers_is_black_and_is_filtered_once() {
    let mut stage = Stage::new();
    let odd = Color::linear(f32::NAN, -1.0, f32::NEG_INFINITY);
    stage.world().insert_resource(Environment::default().with_sky(Sky::gradient(odd, odd, odd)));
    let [.., stats] = [(); 4].map(|()| stage.draw());
    assert!(stats.passes.iter().all(|pass| pass.name != "sky light"));
    stage.last_picture().expect(0.0, 0.0, BLACK, "it has no light");
}

/// Every feature at once, with as many textures as a material can have.
fn everything() -> Stage {
    let mut stage = stage();
    stage.sun([1.0, 2.0, 3.0]);
    stage.sun([-1.0, 0.0, 3.0]);
    let (camera, world) = (stage.camera, stage.world());
    world.insert_resource(Environment::default().with_sky(Sky::daylight()).with_fog(Fog::new(90.0)));
    world.insert_resource(ShadowSettings::default().with_cascades(2, 64).with_lamp_maps(7, 64));
    let screen = Handle::new(Texture::from_fn(9, 5, |_, _| [255; 4]));
    let spot = (SpotLight::default().with_shadows(), ProjectedTexture::new(screen.clone()));
    world.spawn((spot, Transform::from_xyz(0.0, 0.0, 4.0)));
    world.spawn((PointLight::default().with_shadows(), Transform::from_xyz(1.0, 1.0, 3.0)));

    let names = ["a", "b", "c", "d"];
    let declarations = names.map(|name| format!("var {name}: texture_2d<f32>; var {name}_sampler: sampler;")).concat();
    let reads = names.map(|name| format!("out.color *= textureSample({name}, {name}_sampler, point.uv).rgb;"));
    let white = Some(TextureMap::new(Texture::from_fn(1, 1, |_, _| [255; 4])));
    let mut material = glass(matt_grey()).with_shader(surface(&declarations, &reads.concat()));
    (material.normal_texture, material.emissive_texture) = (white.clone(), white.clone());
    (material.occlusion_texture, material.metallic_roughness_texture) = (white.clone(), white.clone());
    material.base_color_texture = white;
    let ball = Mesh::sphere(1.0);
    let influences = vec![Influence::only(0); ball.vertices().len()];
    let ball = Handle::new(ball.with_deformation(Deformation::default().with_influences(influences)).unwrap());
    let joints = vec![world.spawn(Transform::from_xyz(-1.0, 0.0, 1.5))];
    let skinned = Skinned::new(Skin::new(vec![Affine3A::IDENTITY]), joints);
    let details = DetailLevels::default().with_level(DetailLevel::new(10.0, ball.clone()));
    world.spawn((MeshRenderer::new(ball, material), skinned, details));

    let source = "@effect fn tint(pixel: Pixel) -> vec3f { return pixel.color + 0.1 / depth_at(pixel.uv); }";
    let own = ScreenEffects(vec![ScreenEffect::new(Shader::new(source).unwrap())]);
    let effects = (Bloom::default(), AmbientOcclusion::default(), ToneMapping::Aces, own);
    world.insert(camera, effects.clone()).unwrap();
    let eye = (Camera::default(), Transform::from_xyz(0.0, 0.0, 8.0), effects);
    world.spawn((eye.clone(), Viewport::new(Vec2::splat(0.6), Vec2::ONE)));
    world.spawn((eye, RenderTarget::new(screen), AntiAliasing::Fxaa));
    stage.card(6.0, matt_grey().with_alpha_mode(AlphaMode::Mask { cutoff: 0.5 }), [0.0; 3]);
    place(&mut stage, square(0xffffff).with_lit(true).with_softness(1.0), [1.0, 1.0, 0.5]);
    stage
}

#[test]
fn with_everything_on_a_picture_survives_resizing_another_world_an_error_and_a_load() {
    let mut stage = everything();
    stage.renderer.resize(UVec2::new(47, 31));
    stage.draw();
    let show = |stage: &mut Stage| {
        // The screen that lights its own scene takes a few frames to settle.
        for _ in 0..3 {
            stage.renderer.draw(stage.game.world()).unwrap();
        }
        Vec::from(stage.renderer.screenshot().unwrap().pixels())
    };
    let (first, save) = (show(&mut stage), stage.game.save_to_bytes().unwrap());
    let check = |stage: &mut Stage, after: &str| {
        let most = show(stage).into_iter().zip(&first).map(|(now, first)| now.abs_diff(*first)).max();
        assert!(most <= Some(2), "it is out by {most:?} after {after}");
    };
    for size in [[1, 1], [2, 33], [47, 31]] {
        stage.renderer.resize(size.into());
        stage.renderer.draw(stage.game.world()).unwrap();
    }
    check(&mut stage, "resizing");

    let mut other = Game::new();
    other.add_module(leveret_systems::Transforms).world_mut().spawn(Camera::default());
    for x in 0..9 {
        other.world_mut().spawn((MeshRenderer::default(), Transform::from_xyz(x as f32, 0.0, -5.0)));
    }
    other.frame(Time::DEFAULT_STEP).unwrap();
    stage.renderer.draw(other.world()).unwrap();
    check(&mut stage, "another world");

    let camera = stage.camera;
    stage.world().get_mut::<Camera>(camera).unwrap().near = -1.0;
    stage.card(3.0, matt_grey(), [0.0, 0.0, 5.0]);
    stage.game.frame(Time::DEFAULT_STEP).unwrap();
    stage.renderer.draw(stage.game.world()).unwrap_err();
    stage.game.load_from_bytes(&save).unwrap();
    check(&mut stage, "an error and a load");
    assert_eq!(stage.renderer.take_faults(), [""; 0]);
    stage.renderer.finish().unwrap();
}
