//! The shadows of point and spot lights.

use leveret_assets::prelude::*;
use leveret_core::Transform;
use leveret_core::math::{Vec2, Vec3};

use crate::lamps::{dark_wall, lit_by, row};
use crate::stage::*;

#[test]
fn only_a_chosen_spot_casts_shadows_whether_narrow_or_wide() {
    let mut stage = dark_wall();
    stage.card(0.5, matt_grey(), [0.5, 0.5, 3.0]);
    let spot = stage.world().spawn(Transform::from_xyz(0.0, 0.0, 4.0));
    let lit = lit_by(16.0, Vec3::new(2.0, 2.0, 4.0), 1.0);
    for angle in [0.8, 1.5] {
        let light = SpotLight::default().with_intensity(16.0).with_angles(0.7, angle);
        stage.world().insert(spot, light).unwrap();
        stage.picture().expect(2.0, 2.0, lit, "shadows are off by default");
        stage.world().insert(spot, light.with_shadows()).unwrap();
        let picture = stage.picture();
        for (x, y) in [(1.2, 1.2), (2.0, 2.0), (2.8, 2.8)] {
            picture.expect(x, y, BLACK, "the card's shadow is four times its size");
        }
        for (x, y) in [(-2.0, 2.0), (2.0, -2.0), (-2.0, -2.0)] {
            picture.expect(x, y, lit, "and is not mirrored");
        }
    }
    stage.renderer.finish().unwrap();
}

#[test]
fn a_point_light_casts_on_every_face_with_no_seam_and_no_acne() {
    let mut stage = dark_wall();
    let lamp = Vec3::Z * 1.5;
    stage.world().spawn((PointLight::default().with_intensity(2.25).with_shadows(), Transform::from_translation(lamp)));
    let picture = stage.picture();
    for place in row().flat_map(|place| [place, Vec2::new(place.x, -place.x)]) {
        picture.expect(place.x, place.y, lit_by(2.25, lamp - place.extend(0.0), 1.0), "nothing is in the way");
    }

    let places = [[3.0, 1.0], [-3.0, 1.5], [1.0, 3.0], [-1.5, -3.0], [0.5, -0.8]].map(Vec2::from);
    let pebble = MeshRenderer::new(Mesh::sphere(0.05), matt_grey());
    let pebbles = places.map(|place| lamp + (place.extend(0.0) - lamp).normalize() * 0.3);
    for place in pebbles {
        stage.world().spawn((pebble.clone(), Transform::from_translation(place)));
    }
    let picture = stage.picture();
    for place in places {
        picture.expect(place.x, place.y, BLACK, "a pebble beside the lamp hides it");
    }

    // Seen from the wall, a ceiling catches the shadow on the sixth face.
    stage.world().spawn((pebble, Transform::from_xyz(0.1, 0.0, 1.7)));
    let ceiling = MeshRenderer::new(Mesh::cuboid(Vec3::new(20.0, 20.0, 0.2)), matt_grey());
    stage.world().spawn((ceiling, Transform::from_xyz(0.0, 0.0, 3.6)));
    let camera = stage.camera;
    stage.world().get_mut::<Camera>(camera).unwrap().orthographic_height = Some(8.0);
    stage.world().insert(camera, Transform::from_xyz(0.0, 0.0, 2.0).looking_at(Vec3::Z * 4.0, Vec3::Y)).unwrap();
    let picture = stage.picture();
    picture.expect(-1.0, 0.0, BLACK, "the ceiling is shadowed");
    picture.expect(1.03, 0.0, lit_by(2.25, Vec3::new(1.03, 0.0, 2.0), 1.0), "on one side only");

    let bulb =
        stage.world().spawn((MeshRenderer::new(Mesh::sphere(0.1), matt_grey()), Transform::from_translation(lamp)));
    assert_eq!(stage.picture().at(1.03, 0.0), picture.at(1.03, 0.0), "a bulb has no inside to block its lamp");
    let mut shade = matt_grey();
    shade.double_sided = true;
    stage.world().insert(bulb, MeshRenderer::new(Mesh::sphere(0.1), shade)).unwrap();
    let picture = stage.last_picture();
    assert!(picture.0.pixels().chunks(4).all(|pixel| pixel[0] == 0), "no light leaks from a closed shade");
}

#[test]
fn beyond_the_budget_the_fainter_lamp_loses_its_shadow_and_keeps_its_light() {
    let mut stage = dark_wall();
    for (y, intensity) in [(2.0, 8.0), (-2.0, 16.0)] {
        let light = SpotLight::default().with_intensity(intensity).with_angles(0.3, 0.4).with_shadows();
        stage.world().spawn((light, Transform::from_xyz(0.0, y, 4.0)));
        stage.card(0.25, matt_grey(), [0.25, y, 3.0]);
    }
    let [faint, bright] = [8.0, 16.0].map(|intensity| lit_by(intensity, Vec3::new(1.0, 0.0, 4.0), 1.0));
    for (budget, above, below) in [(u32::MAX, BLACK, BLACK), (1, faint, BLACK), (0, faint, bright)] {
        stage.world().insert_resource(ShadowSettings::default().with_lamp_maps(budget, 128));
        assert_eq!(stage.draw().shadow_maps, budget.min(2) as usize);
        let picture = stage.picture();
        picture.expect(1.0, 2.0, above, &format!("the faint one with {budget} maps"));
        picture.expect(1.0, -2.0, below, &format!("the bright one with {budget} maps"));
    }
    stage.renderer.finish().unwrap();
}

#[test]
fn a_ring_of_posts_at_night_looks_as_it_should() {
    let mut stage = dark_wall();
    let post = MeshRenderer::new(Mesh::cuboid(Vec3::new(0.3, 0.3, 1.0)), matt_grey());
    for number in 0..7 {
        let place = Vec2::from_angle(number as f32 * 0.9) * 1.3;
        stage.world().spawn((post.clone(), Transform::from_translation(place.extend(0.5))));
    }
    let fire = PointLight::default().with_color(Color::hex(0xffb060)).with_intensity(4.0).with_shadows();
    stage.world().spawn((fire, Transform::from_xyz(0.0, 0.0, 1.4)));
    let torch = SpotLight::default().with_color(Color::hex(0x60a0ff)).with_intensity(90.0).with_angles(0.25, 0.35);
    let stripes = Texture::from_fn(32, 32, |x, _| [if x / 4 % 2 == 0 { 255 } else { 60 }; 4]);
    let above = Transform::from_xyz(-5.0, -5.0, 5.0).looking_at(Vec3::ZERO, Vec3::Z);
    stage.world().spawn((torch.with_shadows(), ProjectedTexture::new(stripes), above));
    stage.last_picture().resembles("posts");
}
