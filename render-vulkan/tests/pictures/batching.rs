use leveret_assets::prelude::*;
use leveret_core::Transform;
use leveret_core::math::Vec3;

use crate::stage::*;

#[test]
fn draw_calls_follow_meshes_and_materials_and_not_entities() {
    let meshes = [0.04, 0.05].map(|side| Handle::new(Mesh::cuboid(Vec3::splat(side))));
    let materials = [0xffffff, 0xffff00, 0xff00ff].map(|rgb| Handle::new(unlit(rgb)));
    let mut stage = Stage::new();
    let mut total = 0;
    // The second round outgrows the instance buffers while the first is in flight.
    for count in [6, 20_000] {
        for number in 0..count {
            let part = MeshRenderer::new(meshes[number % 2].clone(), materials[number % 3].clone());
            let place = Transform::from_xyz((number % 200) as f32 * 0.02 - 2.0, (number / 200) as f32 * 0.02, 0.0);
            stage.world().spawn((part, place, Tint(Color::hex(0xff0000))));
        }
        total += count;
        let stats = stage.draw();
        assert_eq!((stats.draw_calls, stats.instances, stats.triangles), (6, total, total as u64 * 12));
    }
    stage.last_picture().expect(1.9, 1.9, RED, "the last instances are drawn too, with their tint");
}

#[test]
fn only_what_is_wholly_out_of_view_or_disabled_is_skipped() {
    let mut stage = Stage::new();
    for outside in [[6.0, 0.0, 0.0], [-6.0, 0.0, 0.0], [0.0, 6.0, 0.0], [0.0, -6.0, 0.0], [0.0, 0.0, 25.0]] {
        stage.card(2.0, unlit(0xffffff), outside);
    }
    stage.card(2.0, unlit(0xff0000), [4.7, 0.0, 0.0]);
    stage.card(1e5, unlit(0x00ff00), [0.0, 0.0, -1e6]);
    let disabled = stage.card(2.0, unlit(0xffffff), [0.0; 3]);
    stage.world().set_enabled(disabled, false).unwrap();
    let stats = stage.draw();
    assert_eq!((stats.draw_calls, stats.instances, stats.culled), (2, 2, 5));
    let picture = stage.last_picture();
    picture.expect(3.9, 0.0, RED, "its centre is out of view, but its edge is in");
    picture.expect(0.0, 0.0, GREEN, "there is no far plane, and the disabled card is not in the way");
}

#[test]
fn a_thousand_different_textures_fit_in_one_frame() {
    let mut stage = Stage::new();
    for number in 0..1000 {
        let texture = Texture::from_fn(1, 1, |_, _| [(number / 4) as u8, 0, 0, 255]);
        stage.card(0.5, unlit(0xffffff).with_texture(texture), [0.0, 0.0, number as f32 * 1e-3]);
    }
    assert_eq!(stage.draw().draw_calls, 1000);
    stage.last_picture().expect(0.0, 0.0, [249, 0, 0], "the last card is the nearest");
}
