//! What a camera's effects do to its picture.

mod bloom;
mod edges;
mod occlusion;
mod tone;

use leveret_assets::prelude::*;
use leveret_core::Bundle;
use leveret_core::math::Vec2;

use crate::stage::*;

impl Stage {
    fn give_camera(&mut self, effects: impl Bundle) -> &mut Self {
        let camera = self.camera;
        self.world().insert(camera, effects).unwrap();
        self
    }

    fn at_night() -> Self {
        let mut stage = Self::new();
        stage.world().resource_mut::<Environment>().unwrap().clear_color = Color::BLACK;
        stage
    }
}

/// Gives off this light, and reflects next to none.
fn glowing(light: Color) -> Material {
    Material::new(Color::BLACK).with_emissive(light)
}

#[test]
fn a_camera_pays_only_for_the_effects_that_it_has() {
    let mut stage = Stage::new();
    stage.card(2.0, matt_grey(), [0.0; 3]);
    let effects = |stage: &mut Stage| {
        let stats = (0..3).map(|_| stage.draw()).last().unwrap();
        let names = ["depth", "ambient occlusion", "anti-aliasing", "bloom"];
        Vec::from_iter(names.into_iter().filter(|name| stats.passes.iter().any(|pass| pass.name == *name)))
    };
    assert_eq!(effects(stage.give_camera(AntiAliasing::Off)), [""; 0]);
    assert_eq!(effects(stage.give_camera(Bloom::default())), ["bloom"]);
    stage.give_camera((Bloom::default().with_intensity(0.0), AmbientOcclusion::default()));
    assert_eq!(effects(&mut stage), ["depth", "ambient occlusion"]);
}

#[test]
fn each_viewport_has_its_own_effects() {
    let mut stage = Stage::at_night();
    stage.card(1.0, glowing(Color::WHITE * 20.0), [0.0; 3]);
    let eye = stage.camera;
    let camera = *stage.world().get::<Camera>(eye).unwrap();
    let transform = *stage.world().get::<leveret_core::Transform>(eye).unwrap();
    stage.give_camera(Viewport::new(Vec2::ZERO, Vec2::new(0.5, 1.0)));
    let effects = (Bloom::default(), AntiAliasing::Fxaa, AmbientOcclusion::default());
    stage.world().spawn((camera, transform, Viewport::new(Vec2::new(0.5, 0.0), Vec2::ONE), effects));
    let picture = stage.last_picture();
    picture.expect(-2.0, 0.8, BLACK, "the left camera has no bloom");
    let (above, below) = (picture.at(2.0, 0.78), picture.at(2.0, -0.78));
    assert!(above[0] > 60 && above[0].abs_diff(below[0]) <= 2, "the right one's surrounds its card: {above:?}");
}

#[test]
fn no_number_and_no_size_spoils_the_picture() {
    let mut stage = Stage::new();
    stage.card(2.0, glowing(Color::WHITE * 0.5), [0.0; 3]);
    stage.card(1.0, unlit(0xff0000), [3.0, 3.0, 0.0]);
    for odd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, 1e-40] {
        let (bloom, occlusion) = (Bloom::default(), AmbientOcclusion::default());
        for effects in [
            (bloom.with_intensity(odd), occlusion.with_intensity(odd), Exposure::default()),
            (bloom.with_radius(odd), occlusion.with_radius(odd), Exposure::default()),
        ] {
            stage.give_camera(effects).picture().expect(0.0, 0.0, [188; 3], &format!("{effects:?}"));
        }
        let effects = (bloom.with_threshold(odd).with_radius(0.01), Exposure::new(odd));
        stage.give_camera(effects).picture().expect(3.0, 3.0, RED, &format!("{effects:?}"));
    }
    stage.give_camera((Bloom::default(), AmbientOcclusion::default(), Exposure::default(), AntiAliasing::Fxaa));
    for (width, height) in [(1, 1), (3, 1), (1, 33), (17, 15)] {
        stage.renderer.resize([width, height].into());
        let middle = stage.picture().0.pixel(width / 2, height / 2);
        assert!(middle[0] > 130, "{width}x{height} shows the card: {middle:?}");
    }
    stage.renderer.finish().unwrap();
}
