use std::path::Path;

use leveret_assets::prelude::*;
use leveret_core::Transform;
use leveret_core::math::Vec3;

use crate::stage::*;

fn blender_level() -> Model {
    Model::load(Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/tests/fixtures/blender/level.glb")).unwrap()
}

#[test]
fn an_orthographic_view_keeps_sizes_and_order_at_any_distance() {
    let mut stage = Stage::new();
    let camera = stage.camera;
    stage.world().insert(camera, Camera::default().with_orthographic_height(8.0)).unwrap();
    stage.card(2.0, unlit(0xff0000), [-2.0, 2.0, 15.0]);
    stage.card(4.0, unlit(0x00ff00), [-2.0, 2.0, -500.0]);
    let picture = stage.last_picture();
    picture.expect(-1.1, 1.1, RED, "the near card is in front, and +Y is up");
    picture.expect(-0.9, 0.9, GREEN, "the near card is no larger than it is");
    picture.expect(-0.1, 0.1, GREEN, "the far card is no smaller");
    picture.expect(0.1, 0.1, BACKGROUND, "nor larger");
}

#[test]
fn an_orthographic_view_has_shadows() {
    let mut stage = Stage::new();
    let camera = stage.camera;
    stage.world().insert(camera, Camera::default().with_orthographic_height(8.0)).unwrap();
    stage.sun([-1.0, 0.0, 1.0]);
    stage.card(8.0, matt_grey(), [0.0; 3]);
    stage.card(1.0, matt_grey(), [0.0, 3.0, 3.0]);
    let picture = stage.last_picture();
    picture.expect(3.0, 3.0, BLACK, "the small card's shadow falls here");
    assert!(picture.at(-3.0, 3.0)[0] > 100);
}

#[test]
fn nothing_beyond_the_far_plane_is_drawn() {
    for orthographic_height in [None, Some(8.0)] {
        let mut stage = Stage::new();
        let camera = stage.camera;
        let camera = stage.world().get_mut::<Camera>(camera).unwrap();
        (camera.far, camera.orthographic_height) = (Some(20.0), orthographic_height);
        stage.card(2.0, unlit(0xff0000), [-2.0, 0.0, 0.1]);
        stage.card(2.0, unlit(0xff0000), [2.0, 0.0, -0.1]);
        let picture = stage.last_picture();
        picture.expect(-2.0, 0.0, RED, "just inside");
        picture.expect(2.0, 0.0, BACKGROUND, "just beyond");
    }
}

#[test]
fn a_models_camera_and_sun_serve_only_until_the_game_has_its_own() {
    let mut stage = Stage::new();
    let camera = stage.camera;
    stage.world().remove::<Camera>(camera).unwrap();
    blender_level().spawn(stage.world());
    let through_the_model = stage.picture();
    let [red, _, blue] = through_the_model.at(0.0, -1.0);
    assert!((60..200).contains(&red) && blue < 200, "the floor is lit, and not burnt out: {red}");

    // These come after the model's in every order but that of priority.
    stage.world().spawn((Camera::default(), Tint::default(), Transform::from_xyz(0.0, 0.0, 120.0)));
    stage.card(50.0, matt_grey(), [0.0, 0.0, 100.0]);
    let red_sun = DirectionalLight::default().with_color(Color::hex(0xff0000));
    stage.world().spawn((red_sun, Tint::default(), Transform::from_translation(Vec3::ZERO)));
    stage.last_picture().expect(0.0, 0.0, [189, 0, 0], "the game's camera sees the card in the game's sun");
}
