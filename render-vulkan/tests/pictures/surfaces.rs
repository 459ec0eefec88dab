use leveret_assets::prelude::*;
use leveret_assets::{AlphaMode, Topology, Vertex, Wrap};
use leveret_core::Transform;
use leveret_core::math::{Vec2, Vec3};
use leveret_render_vulkan::RenderOptions;

use crate::stage::*;

#[test]
fn srgb_grey_comes_out_as_it_went_in() {
    let mut stage = Stage::new();
    stage.card(2.0, unlit(0x808080), [-2.0, 2.0, 0.0]);
    stage.card(2.0, unlit(0xffffff).with_texture(Texture::from_fn(1, 1, |_, _| [128; 4])), [2.0, 2.0, 0.0]);
    let picture = stage.last_picture();
    picture.expect(-2.0, 2.0, [128; 3], "a colour is decoded once and encoded once");
    picture.expect(2.0, 2.0, [128; 3], "so is a texture, and an opaque material ignores its alpha");
    picture.expect(2.0, -2.0, BACKGROUND, "+Y is up, so the lower half is empty");
}

#[test]
fn textures_are_upright_transformed_and_wrapped() {
    let corners = [[RED, GREEN], [BLACK, WHITE]];
    let texture = Texture::from_fn(2, 2, |x, y| {
        let [r, g, b] = corners[y as usize][x as usize];
        [r, g, b, 255]
    });
    let mut map = TextureMap::new(texture).with_sampler(Sampler::NEAREST).with_tiling(Vec2::splat(2.0));
    map.sampler.wrap_v = Wrap::Clamp;
    let mut stage = Stage::new();
    stage.card(8.0, unlit(0xffffff).with_texture(map), [0.0; 3]);
    let picture = stage.last_picture();
    picture.expect(-3.0, 3.0, RED, "the first pixel is at the top left");
    picture.expect(-1.0, 3.0, GREEN, "tiling halves the picture's width");
    picture.expect(1.0, 3.0, RED, "U repeats");
    picture.expect(-3.0, -1.0, BLACK, "V clamps to the last row");
}

#[test]
fn a_distant_checkerboard_averages_in_linear_light() {
    let checks = Texture::from_fn(512, 512, |x, y| [if (x + y) % 2 == 0 { 255 } else { 0 }; 4]);
    let mut stage = Stage::new();
    stage.card(3.3, unlit(0xffffff).with_texture(checks), [0.0; 3]);
    let picture = stage.last_picture();
    for x in [-1.0, -0.3, 0.1, 0.7] {
        picture.expect(x, x, [188; 3], "mipmaps give half the light, which sRGB writes as 188");
    }
}

#[test]
fn a_texture_wider_than_any_device_takes_is_shrunk() {
    let wide = Texture::from_fn(100_000, 1, |x, _| if x < 50_000 { [255, 0, 0, 255] } else { [0, 255, 0, 255] });
    let mut stage = Stage::new();
    stage.card(8.0, unlit(0xffffff).with_texture(wide), [0.0; 3]);
    let picture = stage.last_picture();
    picture.expect(-2.0, 0.0, RED, "the left half is kept");
    picture.expect(2.0, 0.0, GREEN, "so is the right");
}

#[test]
fn material_vertex_colour_and_tint_multiply() {
    let mut corners = [Vec3::new(-3.0, -3.0, 0.0), Vec3::new(3.0, -3.0, 0.0), Vec3::Y * 3.0].map(Vertex::at);
    corners.iter_mut().for_each(|vertex| vertex.color = [1.0, 0.5, 1.0, 1.0]);
    let triangle = MeshRenderer::new(Mesh::new(corners.into(), vec![0, 1, 2]).unwrap(), unlit(0x80ffff));
    let mut stage = Stage::new();
    stage.world().spawn((triangle, Tint(Color::hex(0xffff40))));
    stage.last_picture().expect(0.0, 0.0, [128, 188, 64], "each of the three dims one channel");
}

#[test]
fn nearer_things_hide_farther_ones_except_through_masked_holes() {
    let mut masked = unlit(0xff0000).with_texture(half_clear());
    masked.alpha_mode = AlphaMode::Mask { cutoff: 0.5 };
    let mut stage = Stage::new();
    stage.card(4.0, masked, [0.0; 3]);
    stage.card(6.0, unlit(0x00ff00), [0.0, 0.0, -0.01]);
    let picture = stage.last_picture();
    picture.expect(-1.0, 0.0, RED, "the nearer card wins, though it is drawn first");
    picture.expect(1.0, 0.0, GREEN, "a hole leaves neither colour nor depth");
}

#[test]
fn a_back_face_is_culled_unless_double_sided_and_then_lit_as_a_front() {
    let mut both_sides = matt_grey();
    both_sides.double_sided = true;
    let mut stage = Stage::new();
    stage.sun([0.0, 0.0, 1.0]);
    for (x, material) in [(-2.0, matt_grey()), (2.0, both_sides)] {
        let card = stage.card(2.0, material, [x, 0.0, 0.0]);
        let transform = stage.world().get_mut::<Transform>(card).unwrap();
        transform.rotation = transform.rotation.inverse();
    }
    let picture = stage.last_picture();
    picture.expect(-2.0, 0.0, BACKGROUND, "one-sided, and facing away");
    picture.expect(2.0, 0.0, [189; 3], "its normal is turned to the camera, and so to the sun");
}

#[test]
fn antialiasing_blends_an_edge_that_halves_a_pixel() {
    let red_at_edge = |antialias| {
        let mut stage = Stage::with_options(RenderOptions::default().with_anti_aliasing(antialias));
        stage.card(2.0, unlit(0xff0000), [-1.0 + 4.0 / SIDE as f32, 0.0, 0.0]);
        stage.last_picture().at(0.01, 0.0)[0]
    };
    assert!(matches!(red_at_edge(false), 0 | 255));
    // Two samples of four are red. Devices may average before or after encoding as sRGB.
    assert!(matches!(red_at_edge(true), 126..=190));
}

#[test]
fn points_and_lines_without_normals_are_drawn_unlit_and_cast_no_shadows() {
    // The middle of a pixel, so that each thing covers exactly the pixels that are looked at.
    let nudge = 4.0 / SIDE as f32;
    let vertices = [(-3.0, 2.0), (3.0, 2.0), (-2.0, -3.0), (-2.0, 0.0)].map(|(x, y)| {
        let mut vertex = Vertex::at(Vec3::new(x + nudge, y - nudge, 0.0));
        vertex.normal = Vec3::ZERO;
        vertex
    });
    let mut stage = Stage::with_options(RenderOptions::default().with_anti_aliasing(false));
    stage.sun([1.0, 0.0, -1.0]);
    for (topology, indices, color) in [(Topology::Lines, [0, 1], 0xff0000), (Topology::Points, [2, 3], 0x00ff00)] {
        let mesh = Mesh::from_topology(topology, vertices.into(), indices.into()).unwrap();
        stage.world().spawn(MeshRenderer::new(mesh, Material::new(Color::hex(color))));
    }
    let stats = stage.draw();
    assert_eq!((stats.draw_calls, stats.shadow_draw_calls, stats.triangles), (2, 0, 0));
    let picture = stage.last_picture();
    picture.expect(0.0, 2.0, RED, "the line runs between its ends");
    picture.expect(0.0, 1.8, BACKGROUND, "and is thin");
    picture.expect(-2.0, -3.0, GREEN, "one point");
    picture.expect(-2.0, 0.0, GREEN, "the other");
    picture.expect(-2.0, -1.5, BACKGROUND, "points are not joined");
}

#[test]
fn a_map_may_follow_the_second_texture_coordinates() {
    let corners = [Vec3::new(-3.0, -3.0, 0.0), Vec3::new(3.0, -3.0, 0.0), Vec3::Y * 3.0].map(|position| {
        let mut vertex = Vertex::at(position);
        (vertex.uv, vertex.second_uv) = (Vec2::splat(0.25), Vec2::splat(0.75));
        vertex
    });
    let mut map = TextureMap::new(Texture::from_fn(2, 1, |x, _| [[255, 0, 0, 255], [0, 255, 0, 255]][x as usize]));
    map.second_uv = true;
    let mesh = Mesh::new(corners.into(), vec![0, 1, 2]).unwrap();
    let mut stage = Stage::new();
    stage.world().spawn(MeshRenderer::new(mesh, unlit(0xffffff).with_texture(map)));
    stage.last_picture().expect(0.0, 0.0, GREEN, "the second coordinates lie in the right half");
}
