//! Point and spot lights.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use leveret_assets::prelude::*;
use leveret_core::math::{Quat, Vec2, Vec3};
use leveret_core::{StepMotion, Transform};

use crate::stage::*;

/// A grey wall in the plane z = 0, with no light.
pub fn dark_wall() -> Stage {
    let mut stage = Stage::new();
    stage.card(8.0, matt_grey(), [0.0; 3]);
    stage
}

/// The wall, where a white lamp of some intensity arrives from `offset` with this share of its light left.
pub fn lit_by(intensity: f32, offset: Vec3, share: f32) -> [u8; 3] {
    let light = 0.51 * intensity * share * offset.normalize().z / offset.length_squared();
    [(255.0 * if light > 0.003 { 1.055 * light.powf(1.0 / 2.4) - 0.055 } else { light * 12.92 }).round() as u8; 3]
}

/// The middles of the pixels along the wall's X axis.
pub fn row() -> impl Iterator<Item = Vec2> {
    (-64..64).map(|column| Vec2::new(column as f32 + 0.5, -0.5) / 16.0)
}

fn plain(rgba: [u8; 4]) -> ProjectedTexture {
    ProjectedTexture::new(Texture::from_fn(1, 1, |_, _| rgba))
}

#[test]
fn a_point_light_falls_off_with_the_square_of_distance_and_ends_at_its_range() {
    let mut stage = dark_wall();
    let bulb = stage.world().spawn(Transform::from_xyz(0.0, 0.0, 2.0).with_scale(Vec3::splat(0.1)));
    for (range, end) in [(None, 32.0), (Some(4.0), 4.0_f32)] {
        let mut light = PointLight::default().with_intensity(4.0);
        light.range = range;
        stage.world().insert(bulb, light).unwrap();
        let picture = stage.picture();
        for place in row() {
            let offset = (-place).extend(2.0);
            let left = (1.0 - (offset.length() / end).powi(4)).max(0.0);
            picture.expect(place.x, place.y, lit_by(4.0, offset, left), "glTF's falloff, whatever the lamp's scale");
        }
    }
    stage.renderer.finish().unwrap();
}

#[test]
fn a_spot_light_fades_between_its_two_angles() {
    let mut stage = dark_wall();
    let spot = SpotLight::default().with_intensity(16.0).with_angles(0.3, 0.6);
    stage.world().spawn((spot, Transform::from_xyz(0.0, 0.0, 4.0)));
    let picture = stage.last_picture();
    for place in row() {
        let offset = (-place).extend(4.0);
        let within = ((offset.normalize().z - 0.6_f32.cos()) / (0.3_f32.cos() - 0.6_f32.cos())).clamp(0.0, 1.0);
        picture.expect(place.x, place.y, lit_by(16.0, offset, within * within), "glTF's cone");
    }
}

#[test]
fn a_spot_light_beside_the_view_counts_only_while_it_points_into_it() {
    let mut stage = dark_wall();
    let place = Transform::from_xyz(6.0, 0.0, 2.0);
    let light = SpotLight::default().with_intensity(100.0).with_range(100.0).with_angles(0.2, 0.3).with_shadows();
    let spot = stage.world().spawn((light, place.looking_at(Vec3::X * 12.0, Vec3::Y)));
    let stats = stage.draw();
    assert_eq!((stats.lights, stats.shadow_maps), (0, 0), "though its range holds the camera and the wall");
    stage.world().insert(spot, place.looking_at(Vec3::ZERO, Vec3::Y)).unwrap();
    let stats = stage.draw();
    assert_eq!((stats.lights, stats.shadow_maps), (1, 1));
    stage.last_picture().expect(0.0, 0.0, lit_by(100.0, place.translation, 1.0), "it shines in from outside");
}

#[test]
fn each_of_a_thousand_lamps_lights_its_own_patch_for_either_kind_of_camera() {
    let mut stage = dark_wall();
    let places = || (0..1024).map(|at| (at % 3, Vec2::new((at % 32) as f32, (at / 32) as f32) * 0.25 - 3.906_25));
    for (channel, place) in places() {
        let light = PointLight::default().with_color(Color::hex(0xff0000 >> (8 * channel))).with_intensity(0.01);
        stage.world().spawn((light.with_range(0.2), Transform::from_translation(place.extend(0.1))));
    }
    let (camera, [red, ..]) = (stage.camera, lit_by(0.01, Vec3::Z * 0.1, 15.0 / 16.0));
    for height in [None, Some(8.0)] {
        stage.world().get_mut::<Camera>(camera).unwrap().orthographic_height = height;
        assert_eq!(stage.draw().lights, 1024);
        let picture = stage.picture();
        for (channel, place) in places() {
            let expected = [0, 1, 2].map(|at| if at == channel { red } else { 0 });
            picture.expect(place.x, place.y, expected, "only the lamp above reaches here");
        }
    }
    stage.renderer.finish().unwrap();
}

#[test]
fn beyond_the_limit_the_faintest_lamps_go_out() {
    let mut stage = dark_wall();
    for _ in 0..5000 {
        let glimmer = PointLight::default().with_intensity(1e-6).with_range(0.1).with_shadows();
        stage.world().spawn((glimmer, Transform::from_xyz(3.5, 3.5, 1.0)));
    }
    stage.world().spawn((PointLight::default().with_intensity(4.0), Transform::from_xyz(0.0, 0.0, 2.0)));
    assert_eq!(stage.draw().lights, 4096);
    stage.last_picture().expect(0.0, 0.0, [189; 3], "the bright one stays, though it came last");
}

#[test]
fn lights_with_senseless_numbers_leave_the_others_alone() {
    let mut stage = dark_wall();
    stage.world().spawn((PointLight::default().with_intensity(4.0), Transform::from_xyz(0.0, 0.0, 2.0)));
    let (here, spot) = (Transform::from_xyz(0.0, 0.0, 1.0), SpotLight::default().with_shadows());
    let away = here.with_rotation(Quat::from_rotation_x(2.0 * FRAC_PI_2));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -1.0, 1e-40, f32::MAX] {
        for light in [spot.with_intensity(bad), spot.with_range(bad), spot.with_angles(bad, bad)] {
            stage.world().spawn((light, away));
        }
        stage.world().spawn((spot, Transform::from_xyz(bad, 0.0, -1.0).with_scale(Vec3::splat(bad))));
        stage.world().spawn((DirectionalLight::default().with_intensity(bad).with_shadow_distance(bad), away));
    }
    stage.last_picture().expect(0.0, 0.0, [189; 3], "only the sound lamp faces the wall");
}

#[test]
fn a_lamp_moves_smoothly_between_steps_and_shines_for_each_camera() {
    const STEP: Duration = Duration::from_millis(20);
    let mut stage = dark_wall();
    stage.world().time_mut().set_fixed_step(STEP);
    stage.game.frame(STEP).unwrap();
    let motion = StepMotion::new(Vec3::X * 4.0, Quat::IDENTITY, stage.world().time());
    let spot = SpotLight::default().with_intensity(4.0).with_angles(0.3, 0.4);
    stage.world().spawn((spot, Transform::from_xyz(2.0, 0.0, 2.0), motion));
    let corner = Viewport::new(Vec2::ZERO, Vec2::splat(0.25));
    stage.world().spawn((Camera::default(), corner, Transform::from_xyz(0.0, 0.0, 5.0)));
    let picture = stage.picture_after(STEP / 2);
    picture.expect(0.0, 0.0, [189; 3], "it is halfway");
    picture.expect(2.0, 0.0, BLACK, "and not yet where the step left it");
    picture.expect(-3.0, 3.0, [189; 3], "the second camera sees the same");
    stage.renderer.finish().unwrap();
}

#[test]
fn a_projected_texture_is_upright_and_follows_changes() {
    let mut stage = dark_wall();
    let quarters = [[255, 0, 0, 255], [0, 255, 0, 255], [255; 4], [255, 255, 255, 0]];
    let slide = ProjectedTexture::new(Texture::from_fn(16, 16, |x, y| quarters[(x / 8 + y / 8 * 2) as usize]));
    let light = SpotLight::default().with_intensity(100.0).with_angles(0.35, 0.36);
    let spot = stage.world().spawn((light, slide, Transform::from_xyz(0.0, 0.0, 10.0)));
    let (picture, [lit, ..]) = (stage.picture(), lit_by(100.0, Vec3::new(1.0, 1.0, 10.0), 1.0));
    picture.expect(-1.0, 1.0, [lit, 0, 0], "the top left is red");
    picture.expect(1.0, 1.0, [0, lit, 0], "the top right is green");
    picture.expect(-1.0, -1.0, [lit; 3], "the bottom left is white");
    picture.expect(1.0, -1.0, BLACK, "what is transparent gives no light");

    let screen = Handle::new(Texture::from_fn(16, 16, |_, _| [255; 4]));
    stage.world().insert(spot, ProjectedTexture::new(screen.clone())).unwrap();
    stage.picture().expect(1.0, -1.0, [lit; 3], "the slide was swapped");
    stage.world().spawn((Camera::default().with_layers(RenderLayers::NONE), RenderTarget::new(screen)));
    stage.last_picture().expect(1.0, -1.0, [0, 0, lit], "a camera draws the background into the slide");
}

#[test]
fn thirty_two_textures_are_projected_and_further_ones_give_plain_light() {
    let mut stage = dark_wall();
    let place = |number: u32| Vec2::new((number % 6) as f32, (number / 6) as f32) - 2.5;
    for number in 0..36 {
        let slide = plain(if number % 2 == 0 { [255, 0, 0, 255] } else { [0, 255, 0, 255] });
        let light = SpotLight::default().with_angles(0.3, 0.4);
        stage.world().spawn((light, slide, Transform::from_translation(place(number).extend(1.0))));
    }
    let picture = stage.last_picture();
    for number in 0..36 {
        let expected = if number < 32 { [[189, 0, 0], [0, 189, 0]][number as usize % 2] } else { [189; 3] };
        picture.expect(place(number).x, place(number).y, expected, &format!("spot {number}"));
    }
}
