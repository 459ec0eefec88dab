use std::f32::consts::FRAC_PI_2;

use leveret_assets::Panorama;
use leveret_assets::prelude::*;
use leveret_core::Transform;
use leveret_core::math::{Vec2, Vec3};

use crate::stage::*;

fn environment(stage: &mut Stage) -> &mut Environment {
    stage.world().resource_mut::<Environment>().unwrap()
}

fn ball(stage: &mut Stage, radius: f32, material: Material, x: f32, y: f32) {
    stage.world().spawn((MeshRenderer::new(Mesh::sphere(radius), material), Transform::from_xyz(x, y, 0.0)));
}

/// Red toward +X, green toward +Y and blue toward +Z, at half strength, and black the other ways.
fn compass() -> Sky {
    Sky::panorama(Panorama::from_fn(64, |way| way.to_array().map(|part| if part > 0.75 { 0.5 } else { 0.0 }).into()))
}

#[test]
fn white_things_vanish_in_an_even_sky_because_no_light_is_lost_or_made() {
    let (mut stage, grey) = (Stage::new(), Color::WHITE * 0.25);
    environment(&mut stage).sky = Some(Sky::gradient(grey, grey, grey).with_intensity(2.0));
    for (x, roughness) in [(-2.6, 0.0), (0.0, 0.5), (2.6, 1.0)] {
        for (y, metallic) in [(-2.0, 0.0), (2.0, 1.0)] {
            ball(&mut stage, 1.2, Material::default().with_roughness(roughness).with_metallic(metallic), x, y);
        }
    }
    let picture = stage.last_picture();
    let off = picture.0.pixels().as_chunks::<4>().0.iter().filter(|pixel| pixel[0].abs_diff(188) > 2).count();
    // Debian's lavapipe gets a handful on the rims slightly wrong.
    assert!(off < 12, "{off} of the balls' 7,000 pixels differ from the sky's own 188");
}

#[test]
fn a_mirror_shows_each_direction_of_a_panorama_and_follows_its_rotation() {
    let mut stage = Stage::new();
    environment(&mut stage).sky = Some(compass());
    ball(&mut stage, 3.0, Material::default().with_roughness(0.0).with_metallic(1.0), 0.0, 0.0);
    let picture = stage.picture();
    picture.expect(0.0, 0.0, [0, 0, 188], "the middle reflects what is behind the camera");
    picture.expect(2.2, 0.0, [188, 0, 0], "the right reflects +X");
    picture.expect(0.0, 2.2, [0, 188, 0], "the top reflects +Y");
    picture.expect(-2.2, 0.0, BLACK, "the left reflects -X");
    picture.expect(3.8, 3.8, BLACK, "the background is -Z");

    environment(&mut stage).sky.as_mut().unwrap().rotation = FRAC_PI_2;
    let picture = stage.picture();
    picture.expect(3.8, 3.8, [188, 0, 0], "a quarter turn takes +X to -Z");
    picture.expect(2.2, 0.0, [0, 0, 188], "and +Z to +X");

    environment(&mut stage).sky.as_mut().unwrap().visible = false;
    let picture = stage.last_picture();
    picture.expect(3.8, 3.8, BACKGROUND, "a hidden sky leaves the clear colour");
    picture.expect(2.2, 0.0, [0, 0, 188], "and is still reflected");
}

#[test]
fn a_matt_surface_takes_the_share_of_the_sky_that_it_faces() {
    let mut stage = Stage::new();
    let above = Panorama::from_fn(32, |way| if way.y > 0.0 { Color::WHITE * 0.5 } else { Color::BLACK });
    environment(&mut stage).sky = Some(Sky::panorama(above));
    stage.card(4.0, Material::default().with_roughness(1.0), [0.0; 3]);
    stage.last_picture().expect(0.0, 0.0, [137; 3], "a wall sees half of the lit half, so it returns 0.25");
}

#[test]
fn daylight_shows_the_sun_where_it_is_and_darkens_when_it_sets() {
    let mut stage = Stage::new();
    environment(&mut stage).sky = Some(Sky::daylight());
    ball(&mut stage, 1.0, matt_grey(), 0.0, -2.0);
    let sun = stage.sun([2.0, 2.0, -20.0]);
    let dusk = stage.picture();
    assert!(dusk.at(2.0, 2.0)[0] > 250 && dusk.at(2.0, 3.0)[0] < 250, "the disc is at (2, 2) and no larger");
    assert!(dusk.at(-2.0, 0.3)[0] > dusk.at(-2.0, 0.3)[2] + 40, "a low sun reddens the horizon");

    stage.world().insert(sun, Transform::from_xyz(0.0, -1.0, -1.0).looking_at(Vec3::ZERO, Vec3::Y)).unwrap();
    let night = stage.last_picture();
    assert!(night.at(2.0, 2.0)[2] < 60, "the sky is dark");
    assert!(night.at(0.0, -1.4)[2] < 30 && dusk.at(0.0, -1.4)[2] > 80, "and so is the light that it gives");
}

#[test]
fn fog_hides_half_at_its_half_distance_and_less_higher_up() {
    let mut stage = Stage::new();
    let camera = stage.camera;
    stage.world().insert(camera, Camera::default().with_orthographic_height(8.0)).unwrap();
    stage.card(6.0, unlit(0xff0000), [0.0; 3]);
    environment(&mut stage).fog = Some(Fog::new(15.0).with_start(5.0));
    let picture = stage.picture();
    picture.expect(0.0, 0.0, [188, 0, 188], "15 of the 20 metres are fog of the clear colour");
    picture.expect(3.5, 0.0, BACKGROUND, "which leaves the background as it is");

    let low = Fog::new(20.0).with_color(Color::hex(0x00ff00)).with_half_height(2.0).with_base_height(-2.0);
    environment(&mut stage).fog = Some(low);
    let picture = stage.picture();
    picture.expect(0.0, -2.0, [188, 188, 0], "half at the base");
    picture.expect(0.0, 2.0, [236, 111, 0], "a quarter as thick two half heights up, so 2^-0.25 gets through");
    picture.expect(3.5, 0.0, GREEN, "a colour of its own hides the background");

    environment(&mut stage).fog = Some(Fog::new(f32::NAN).with_half_height(0.0).with_start(f32::INFINITY));
    stage.last_picture().expect(0.0, 0.0, RED, "numbers that mean nothing give no fog");
}

#[test]
fn metals_and_paints_in_a_misty_afternoon_look_as_they_did() {
    let mut stage = Stage::new();
    let camera = stage.camera;
    let view = Transform::from_xyz(0.0, 2.5, 8.0).looking_at(Vec3::new(0.0, 1.0, 0.0), Vec3::Y);
    stage.world().insert(camera, (Camera::default(), view)).unwrap();
    stage
        .world()
        .insert_resource(Environment::default().with_sky(Sky::daylight()).with_fog(Fog::new(40.0).with_start(10.0)));
    stage.sun([-3.0, 2.0, 1.0]);
    stage.world().spawn(MeshRenderer::new(Mesh::plane(Vec2::splat(400.0)), Material::new(Color::hex(0x6f8f4f))));
    for (x, roughness) in [(-2.1, 0.05), (-0.7, 0.3), (0.7, 0.6), (2.1, 1.0)] {
        ball(&mut stage, 0.6, Material::new(Color::hex(0xc03020)).with_roughness(roughness), x, 0.6);
        ball(&mut stage, 0.6, Material::new(Color::hex(0xffd890)).with_roughness(roughness).with_metallic(1.0), x, 2.0);
    }
    stage.last_picture().resembles("afternoon");
}
